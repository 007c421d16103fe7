//! `shapewright check`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::output::{self, Failure};
use crate::formats::files::{self, FileError, STANDARD_STREAM};
use crate::formats::picture;
use crate::formats::report::{self, Verdict};
use crate::scene::Scene;

#[derive(clap::Args)]
pub(super) struct Check {
    /// Files in any supported format
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Also draw the faults, as an SVG file
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

struct Checked {
    report: String,
    notes: Vec<String>,
    refused: bool,
    /// Kept only if it is to be drawn.
    scene: Option<Scene>,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let picture_path = self
            .svg
            .as_deref()
            .map(|path| output::destination(Some(path), &self.files))
            .transpose()?;
        let bar = output::progress_bar("Checking", self.files.len());
        let results: Vec<_> = self
            .files
            .par_iter()
            .map(|path| self.check(path))
            .inspect(|_| bar.inc(1))
            .collect();
        drop(bar);
        let mut outcome = Ok(());
        let mut drawn = Vec::new();
        for (path, result) in self.files.iter().zip(results) {
            match result {
                Ok(Checked {
                    report,
                    notes,
                    refused,
                    scene,
                }) => {
                    output::print_notes(path, &notes);
                    match picture_path.is_some_and(|path| path == STANDARD_STREAM) {
                        true => output::note(&report),
                        false => output::print(&report)?,
                    }
                    outcome = outcome.and(if refused {
                        Err(Failure::Refused)
                    } else {
                        Ok(())
                    });
                    drawn.extend(scene.map(|scene| (path, scene)));
                }
                Err(error) => {
                    output::note(&error.to_string());
                    outcome = Err(Failure::Unreadable);
                }
            }
        }
        if let Some(destination) = picture_path.filter(|_| !drawn.is_empty() || outcome.is_ok()) {
            let title = |path: &Path, name: &str| match files::shape_name(path) == name {
                true => files::display_name(path),
                false => format!("{}, {name}", files::display_name(path)),
            };
            let mut verdicts = Vec::new();
            for (path, scene) in &drawn {
                for verdict in Verdict::all_of(scene) {
                    verdicts.push((title(path, &verdict.shape.details().name), verdict));
                }
            }
            let svg = picture::draw(&verdicts);
            files::write(destination, |out| out.write_all(svg.as_bytes()))?;
        }
        outcome
    }

    fn check(&self, path: &Path) -> Result<Checked, FileError> {
        let import = output::with_rings(path, files::open(path)?)?;
        let scene = Scene::of(&import.shapes);
        let verdicts = Verdict::all_of(&scene);
        let report = match self.json {
            true => report::as_json(&path.to_string_lossy(), &verdicts),
            false => report::as_text(&files::display_name(path), &verdicts),
        };
        let refused = verdicts.iter().any(Verdict::is_refused);
        Ok(Checked {
            report,
            notes: output::notes_of(&import),
            refused,
            scene: self.svg.is_some().then_some(scene),
        })
    }
}
