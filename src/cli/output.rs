//! What subcommands print, and how they end.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::document::Shape;
use crate::formats::Import;
use crate::formats::files::{self, FileError, STANDARD_STREAM};
use crate::geometry::Rings;
use crate::geometry::wording::counted;
use crate::scene::Scene;

pub(super) enum Failure {
    /// A shape was refused, and its faults have been printed.
    Refused,
    /// A file could not be read, and that has been printed.
    Unreadable,
    Usage(String),
    File(FileError),
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl Failure {
    /// Prints what has not been printed, and returns the exit status.
    pub fn report(self) -> u8 {
        match self {
            Self::Refused => return 1,
            Self::Unreadable => {}
            Self::File(FileError::Write(_, error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            }
            Self::File(error) => note(&error.to_string()),
            Self::Usage(message) => note(&message),
        }
        2
    }
}

/// Prints a line on standard error. If even that is closed, there is nobody left to tell.
pub(super) fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", text.trim_end());
}

pub(super) fn print(text: &str) -> Result<(), FileError> {
    files::write(Path::new(STANDARD_STREAM), |out| {
        out.write_all(text.as_bytes())
    })
}

pub(super) fn print_notes(path: &Path, notes: &[String]) {
    for text in notes {
        note(&format!("{}: {text}", files::display_name(path)));
    }
}

/// Says how many of the shapes are hidden, for a subcommand that leaves those out.
pub(super) fn note_hidden(path: &Path, shapes: &[Shape]) {
    let mut hidden = 0;
    for shape in shapes {
        shape.visit(&mut |shape| hidden += usize::from(shape.details.hidden));
    }
    if hidden > 0 {
        print_notes(
            path,
            &[format!("Left out {}.", counted(hidden, "hidden shape"))],
        );
    }
}

/// How the text was read, unless that is beyond doubt, and what was left out.
pub(super) fn notes_of(import: &Import) -> Vec<String> {
    let summary = (!import.is_native()).then(|| format!("{}.", import.summary()));
    summary
        .into_iter()
        .chain(import.notes.iter().cloned())
        .collect()
}

pub(super) fn with_rings(path: &Path, import: Import) -> Result<Import, FileError> {
    import
        .needing_rings()
        .map_err(|error| FileError::Read(path.to_owned(), error))
}

/// Reads a file of shapes or triangles, and prints its notes.
pub(super) fn open_any(path: &Path) -> Result<Import, FileError> {
    with_spinner("Reading", || files::open(path))
        .inspect(|import| print_notes(path, &notes_of(import)))
}

/// Reads a file of shapes, and prints its notes.
pub(super) fn open(path: &Path) -> Result<Import, FileError> {
    with_rings(path, open_any(path)?)
}

/// Where to write: `output` or standard output, but never over an input.
pub(super) fn destination<'a>(
    output: Option<&'a Path>,
    inputs: &[PathBuf],
) -> Result<&'a Path, Failure> {
    match output {
        Some(path) if inputs.iter().any(|input| files::is_same_file(input, path)) => {
            Err(Failure::Usage(format!(
                "Will not write over the input {}. Choose another output.",
                path.display()
            )))
        }
        _ => Ok(output.unwrap_or(Path::new(STANDARD_STREAM))),
    }
}

/// Shows a spinner on a terminal, once `work` has taken long enough to be noticed.
pub(super) fn with_spinner<T>(message: &'static str, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner()
        .with_message(message)
        .with_finish(indicatif::ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    work()
}

/// A bar on a terminal, and nothing elsewhere.
pub(super) fn progress_bar(message: &'static str, count: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
        .expect("the template is well formed");
    ProgressBar::new(count as u64)
        .with_style(style)
        .with_message(message)
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// The polygons that a file's shapes fill, with their names.
pub(super) fn filled_polygons(import: &Import) -> Result<Vec<(String, Rings)>, Failure> {
    match crate::scene::filled_polygons(&Scene::of(&import.shapes), import.is_svg()) {
        Ok(polygons) => Ok(polygons
            .into_iter()
            .map(|(name, rings)| (name.to_owned(), rings))
            .collect()),
        Err((name, error)) => {
            note(&format!("{name:?}: {error}"));
            Err(Failure::Refused)
        }
    }
}
