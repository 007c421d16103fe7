//! `shapewright export`.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use super::direction::Direction;
use super::output::{self, Failure};
use crate::formats::export::{self, ExportError, Format, Origin, Preset, Settings};
use crate::formats::files::{self, FileError};
use crate::formats::report;
use crate::formats::watch::Watch;
use crate::geometry::Quality;
use crate::geometry::wording::counted;
use crate::scene::{MeshError, SceneShape};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Winding {
    Ccw,
    Cw,
}

#[derive(clap::Args)]
pub(super) struct Export {
    /// A file in any supported format. A document's own export settings apply, unless an option says otherwise
    file: PathBuf,
    /// Where to write, instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// What to write, if not what the extension of OUT says
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Make every polygon's triangles constrained Delaunay, in place of any that were saved
    #[arg(long)]
    delaunay: bool,
    /// Repair refused shapes first
    #[arg(long)]
    repair: bool,
    /// Repair by the even-odd rule
    #[arg(long, requires = "repair")]
    even_odd: bool,
    /// Give the shapes a depth, with walls and normals
    #[arg(long, value_name = "DEPTH", allow_negative_numbers = true)]
    extrude: Option<f64>,
    /// Join everything into one vertex and index buffer
    #[arg(long)]
    merge: bool,
    /// Take an engine's conventions
    #[arg(long, ignore_case = true)]
    preset: Option<Preset>,
    /// Multiply every length
    #[arg(long, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// The point of the shapes' box that becomes (0, 0)
    #[arg(long, ignore_case = true)]
    origin: Option<Origin>,
    /// Which way Y runs where the mesh will be drawn
    #[arg(long, value_name = "DIRECTION", ignore_case = true)]
    y: Option<Direction>,
    /// Which way v runs in a texture
    #[arg(long, value_name = "DIRECTION", ignore_case = true)]
    v: Option<Direction>,
    /// Which way triangles wind
    #[arg(long, ignore_case = true)]
    winding: Option<Winding>,
    /// In SVG, draw each triangle
    #[arg(long)]
    triangles: bool,
    /// Export again whenever the file changes, until interrupted
    #[arg(long, requires = "output")]
    watch: bool,
}

impl Export {
    pub fn run(self) -> Result<(), Failure> {
        let destination =
            output::destination(self.output.as_deref(), std::slice::from_ref(&self.file))?;
        let is_named = |extension: &str| {
            destination
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(extension))
        };
        if let Some(extension) = ["gltf", "shapes"]
            .into_iter()
            .find(|&extension| self.format.is_none() && is_named(extension))
        {
            return Err(Failure::Usage(format!(
                "Cannot export a .{extension} file. Use .json, .glb, .obj or .svg."
            )));
        }
        if !self.watch {
            return self.export(destination);
        }
        if !self.file.is_file() {
            return Err(Failure::Usage(format!(
                "Cannot watch {}, which is not a file.",
                files::display_name(&self.file)
            )));
        }
        let (sender, wakes) = mpsc::channel();
        let mut watch = Watch::new(std::slice::from_ref(&self.file), move || {
            _ = sender.send(());
        });
        loop {
            match self.export(destination) {
                Ok(()) => output::note(&format!("Wrote {}.", destination.display())),
                Err(failure) => drop(failure.report()),
            }
            let mut wait = Duration::MAX;
            while !watch.take_change(|soon| wait = soon) {
                if wakes.recv_timeout(std::mem::replace(&mut wait, Duration::MAX))
                    == Err(mpsc::RecvTimeoutError::Disconnected)
                {
                    return Err(Failure::Usage(
                        "The system will not watch this file.".to_owned(),
                    ));
                }
            }
        }
    }

    fn settings(&self, saved: Settings, destination: &Path) -> Settings {
        // Two formats end in .json, and there the preset or the document says which.
        let by_name = |usual: Format| {
            Format::of_path(destination).map(|named| {
                if named.extension() == usual.extension() {
                    usual
                } else {
                    named
                }
            })
        };
        let base = match self.preset {
            Some(preset) => saved.clone().with_preset(
                preset,
                self.format
                    .or(by_name(saved.with_preset(preset, None).format)),
            ),
            None => Settings {
                format: self.format.or(by_name(saved.format)).unwrap_or_default(),
                ..saved
            },
        };
        Settings {
            scale: self.scale.unwrap_or(base.scale),
            origin: self.origin.unwrap_or(base.origin),
            y_down: self.y.map_or(base.y_down, |y| y == Direction::Down),
            clockwise: self
                .winding
                .map_or(base.clockwise, |winding| winding == Winding::Cw),
            v_down: self.v.map(|v| v == Direction::Down).or(base.v_down),
            extrude: self.extrude.or(base.extrude),
            merge: self.merge || base.merge,
            svg_triangles: self.triangles || base.svg_triangles,
            ..base
        }
    }

    fn export(&self, destination: &Path) -> Result<(), Failure> {
        let import = output::open(&self.file)?;
        let saved = Settings::of(&import.document.unwrap_or_default())
            .map_err(|error| FileError::Read(self.file.clone(), error))?;
        let settings = self.settings(saved, destination);
        let mut shapes = import.shapes;
        output::note_hidden(&self.file, &shapes);
        let mut textures = Vec::new();
        for shape in &shapes {
            shape.visit(&mut |shape| textures.extend(shape.details.style.texture.clone()));
        }
        output::destination(Some(destination), &textures)?;
        if self.repair {
            shapes.retain(|shape| shape.details.is_exported());
            shapes = super::repair::repair_all(
                &self.file,
                shapes,
                self.even_odd,
                SceneShape::is_exported,
            )?;
        }
        if self.delaunay {
            for shape in &mut shapes {
                shape.visit_mut(&mut |shape| shape.retriangulate(Quality::Delaunay));
            }
        }
        match output::with_spinner("Triangulating", || export::Export::of(&shapes, &settings)) {
            Ok(export) => {
                output::print_notes(&self.file, &export.notes);
                Ok(files::write(destination, |out| {
                    export.write(out, files::folder_of(destination).as_deref())
                })?)
            }
            Err(ExportError::Unfit(why)) => Err(Failure::Usage(why)),
            Err(ExportError::Shapes(errors)) => {
                output::print_notes(
                    &self.file,
                    &[format!(
                        "nothing was exported, because of {}",
                        counted(errors.len(), "refused shape")
                    )],
                );
                for (name, error) in errors {
                    match error {
                        MeshError::Refused(refusal) => {
                            output::note(&report::describe(&name, &refusal));
                        }
                        _ => output::note(&format!("  {name:?}: {error}")),
                    }
                }
                Err(Failure::Refused)
            }
        }
    }
}
