//! `shapewright export`.

use std::path::PathBuf;

use super::output::{self, Failure};
use crate::document::MeshError;
use crate::formats::{export, files, mesh_json, report};
use crate::geometry::Quality;
use crate::geometry::wording::counted;

/// Extensions that promise something other than mesh JSON.
const OTHER_EXTENSIONS: [&str; 5] = ["glb", "gltf", "obj", "shapes", "svg"];

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Mesh JSON
    Json,
}

#[derive(clap::Args)]
pub(super) struct Export {
    /// A file in any supported format
    file: PathBuf,
    /// Where to write, instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// What to write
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
}

impl Export {
    pub fn run(self) -> Result<(), Failure> {
        let destination = output::destination(self.output.as_deref(), std::slice::from_ref(&self.file))?;
        let extension = destination.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if self.format.is_none() && OTHER_EXTENSIONS.contains(&extension.as_str()) {
            return Err(Failure::Usage(format!("Cannot export a .{extension} file. Use .json for mesh JSON.")));
        }
        let mut shapes = output::open(&self.file)?.shapes;
        let hidden = shapes.iter().filter(|shape| shape.details.hidden).count();
        if hidden > 0 {
            output::note(&format!(
                "{}: Left out {}.",
                files::display_name(&self.file),
                counted(hidden, "hidden shape")
            ));
        }
        if self.repair {
            shapes.retain(|shape| shape.details.is_exported());
            shapes = super::rewrite::repair_all(&self.file, shapes, self.even_odd)?;
        }
        if self.delaunay {
            shapes.iter_mut().for_each(|shape| shape.retriangulate(Quality::Delaunay));
        }
        match output::with_spinner("Triangulating", || export::parts(&shapes)) {
            Ok(parts) => Ok(files::write(destination, |out| {
                mesh_json::write(out, &parts, files::folder_of(destination).as_deref())
            })?),
            Err(refusals) => {
                let refused = counted(refusals.len(), "refused shape");
                output::note(&format!(
                    "{}: nothing was exported, because of {refused}",
                    files::display_name(&self.file)
                ));
                for (name, error) in refusals {
                    match error {
                        MeshError::Refused(refusal) => output::note(&report::describe(name, &refusal)),
                        MeshError::Border(_) => output::note(&format!("  {name:?}: {error}")),
                    }
                }
                Err(Failure::Refused)
            }
        }
    }
}
