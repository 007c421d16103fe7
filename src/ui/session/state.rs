//! Where the document came from, where it is saved and exported to, and whether it has been.

use std::collections::HashMap;
use std::mem::swap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use eframe::egui::Context;

use crate::document::{Document, Extras};
use crate::formats::export::{Format, Settings};
use crate::formats::files;
use crate::formats::watch::{Stamp, Watch};

/// Something that would discard unsaved work.
#[derive(Clone)]
pub(in crate::ui) enum Intent {
    New,
    /// Open this built-in document.
    Example(&'static str),
    /// Choose a file, and open it.
    Choose,
    OpenFiles(Vec<PathBuf>),
    /// Read the same files again, and keep the view.
    Reload,
    Quit,
}

/// What a path is being asked for.
#[derive(Clone)]
pub(in crate::ui) enum Purpose {
    Open,
    /// Saving, and then perhaps what the saving made way for.
    Save(Option<Intent>),
    Export,
    /// A texture for the selection, or a picture to draw over.
    Image {
        is_reference: bool,
    },
}

/// Where the document came from, and whether it has been saved.
#[derive(Default)]
pub(in crate::ui) struct Session {
    /// The document's own file, which Save writes to.
    pub path: Option<PathBuf>,
    /// The files that were opened.
    pub sources: Vec<PathBuf>,
    /// The files that recovered work came from. They may have changed since, so the first is only suggested.
    pub originals: Vec<PathBuf>,
    /// Where the last export went, in this window or an earlier one.
    pub last_export: Option<PathBuf>,
    /// Whether that was in this window, so that it is written over without asking.
    pub has_exported: bool,
    pub export: Settings,
    /// Whether there is unsaved work that the history does not show: new settings, or a recovered document.
    pub has_other_changes: bool,
    pub extras: Extras,
    pub saved_state: u64,
    /// The document's own file as it was last read or written here. Saves take turns at it on their own thread.
    pub stamp: Arc<Mutex<Stamp>>,
    pub watch: Watch,
    /// Whether the user has been asked about a change on disk, and has not reloaded or saved since.
    pub has_diverged: bool,
    /// What is on the other side of each reload in the history, by the state that the reload led to.
    pub reloads: HashMap<u64, Fields>,
    pub is_example: bool,
    pub title: String,
    pub is_closing: bool,
}

/// What a document holds besides its shapes, and the history does not.
pub(in crate::ui) struct Fields {
    pub export: Settings,
    pub last_export: Option<PathBuf>,
    pub extras: Extras,
}

impl Session {
    pub fn is_modified(&self, document: &Document) -> bool {
        document.state() != self.saved_state || self.has_other_changes
    }

    pub fn name(&self) -> String {
        self.file().map_or("Untitled".to_owned(), file_name)
    }

    /// The name, marked if there is unsaved work.
    pub fn label(&self, document: &Document) -> String {
        self.name()
            + if self.is_modified(document) {
                " •"
            } else {
                ""
            }
    }

    /// An undo or a redo has crossed the step that led to `state`. If that is a reload, the settings and the unknown
    /// fields go with the shapes.
    pub fn note_step(&mut self, state: u64) {
        let Some(other) = self.reloads.get_mut(&state) else {
            return;
        };
        // Another file than the one that this window has written is not written over without asking.
        self.has_exported &= self.last_export == other.last_export;
        swap(&mut self.export, &mut other.export);
        swap(&mut self.last_export, &mut other.last_export);
        swap(&mut self.extras, &mut other.extras);
    }

    /// The document's fields besides its shapes, for a file in `folder`.
    pub fn extras_for(&self, folder: Option<&Path>) -> Extras {
        let mut extras = self.extras.clone();
        let path = self
            .last_export
            .as_ref()
            .map(|last| files::relative(last, folder));
        Settings {
            path,
            ..self.export.clone()
        }
        .store(&mut extras);
        extras
    }

    pub fn file(&self) -> Option<&Path> {
        self.path
            .as_deref()
            .or(self.originals.first().map(PathBuf::as_path))
            .or(self.sources.first().map(PathBuf::as_path))
            .filter(|&path| path != files::STANDARD_STREAM)
    }

    /// The document's own file, or else the files that it was imported from.
    pub fn reloadable(&self) -> Vec<PathBuf> {
        let paths = self
            .path
            .clone()
            .map_or_else(|| self.sources.clone(), |path| vec![path]);
        if paths.iter().any(|path| path == files::STANDARD_STREAM) {
            Vec::new()
        } else {
            paths
        }
    }

    /// The path to offer.
    pub fn suggestion(&self, purpose: &Purpose) -> PathBuf {
        let file = self.file().unwrap_or(Path::new("untitled"));
        let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
        match purpose {
            Purpose::Open | Purpose::Image { .. } => file.with_file_name(""),
            Purpose::Save(_) => file.with_extension("shapes"),
            Purpose::Export => {
                let extension = self.export.format.extension();
                let fresh = || {
                    file.with_extension(if self.export.format == Format::Json {
                        "mesh.json"
                    } else {
                        extension
                    })
                };
                self.last_export
                    .as_ref()
                    .map_or_else(fresh, |last| last.with_extension(extension))
            }
        }
    }
}

pub(in crate::ui) fn watch(paths: &[PathBuf], context: &Context) -> Watch {
    let context = context.clone();
    Watch::new(paths, move || context.request_repaint())
}

pub(in crate::ui) fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
