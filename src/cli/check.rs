//! `shapewright check`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::output::{self, Failure};
use crate::formats::files::{self, FileError};
use crate::formats::report::{self, Verdict};

#[derive(clap::Args)]
pub(super) struct Check {
    /// Files in any supported format
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
}

struct Checked {
    report: String,
    notes: Vec<String>,
    refused: bool,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let bar = output::progress_bar("Checking", self.files.len());
        let results: Vec<_> = self.files.par_iter().map(|path| self.check(path)).inspect(|_| bar.inc(1)).collect();
        drop(bar);
        let mut outcome = Ok(());
        for (path, result) in self.files.iter().zip(results) {
            match result {
                Ok(Checked { report, notes, refused }) => {
                    output::print_notes(path, &notes);
                    output::print(&report)?;
                    outcome = outcome.and(if refused { Err(Failure::Refused) } else { Ok(()) });
                }
                Err(error) => {
                    output::note(&error.to_string());
                    outcome = Err(Failure::Unreadable);
                }
            }
        }
        outcome
    }

    fn check(&self, path: &Path) -> Result<Checked, FileError> {
        let import = files::open(path)?;
        let verdicts: Vec<Verdict> = import.shapes.par_iter().map(Verdict::of).collect();
        let render = if self.json { report::as_json } else { report::as_text };
        let refused = verdicts.iter().any(Verdict::is_refused);
        Ok(Checked { report: render(&path.to_string_lossy(), &verdicts), notes: import.notes, refused })
    }
}
