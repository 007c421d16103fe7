//! New, Open, Save, Export and Quit. Nothing here discards work or writes over a file without asking.

mod loading;
mod recent;
mod recovery;
mod reloading;
mod saving;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use eframe::egui::{Context, ViewportCommand};

pub(super) use self::recent::Recent;
pub(super) use self::recovery::Recovery;
use super::App;
use super::dialogs::Dialog;
use super::jobs::Hold;
use crate::document::Extras;
use crate::formats::export::{Format, Settings};
use crate::formats::files;
use crate::formats::watch::{Stamp, Watch};

/// Something that would discard unsaved work.
#[derive(Clone)]
pub(super) enum Intent {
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
pub(super) enum Purpose {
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
pub(super) struct Session {
    /// The document's own file, which Save writes to.
    path: Option<PathBuf>,
    /// The files that were opened.
    sources: Vec<PathBuf>,
    /// The files that recovered work came from. They may have changed since, so the first is only suggested.
    originals: Vec<PathBuf>,
    /// Where the last export went, in this window or an earlier one.
    pub last_export: Option<PathBuf>,
    /// Whether that was in this window, so that it is written over without asking.
    pub has_exported: bool,
    pub export: Settings,
    /// Whether there is unsaved work that the history does not show: new settings, or a recovered document.
    pub has_other_changes: bool,
    extras: Extras,
    saved_state: u64,
    /// The document's own file as it was last read or written here. Saves take turns at it on their own thread.
    stamp: Arc<Mutex<Stamp>>,
    watch: Watch,
    /// Whether the user has been asked about a change on disk, and has not reloaded or saved since.
    has_diverged: bool,
    /// What is on the other side of each reload in the history, by the state that the reload led to.
    reloads: HashMap<u64, reloading::Fields>,
    is_example: bool,
    title: String,
    pub is_closing: bool,
}

impl Session {
    /// The document's fields besides its shapes, for a file in `folder`.
    pub fn extras_for(&self, folder: Option<&Path>) -> Extras {
        let (mut extras, path) =
            (self.extras.clone(), self.last_export.as_ref().map(|last| files::relative(last, folder)));
        Settings { path, ..self.export.clone() }.store(&mut extras);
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
    fn reloadable(&self) -> Vec<PathBuf> {
        let paths = self.path.clone().map_or_else(|| self.sources.clone(), |path| vec![path]);
        if paths.iter().any(|path| path == files::STANDARD_STREAM) { Vec::new() } else { paths }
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
                let fresh =
                    || file.with_extension(if self.export.format == Format::Json { "mesh.json" } else { extension });
                self.last_export.as_ref().map_or_else(fresh, |last| last.with_extension(extension))
            }
        }
    }
}

fn watch(paths: &[PathBuf], context: &Context) -> Watch {
    let context = context.clone();
    Watch::new(paths, move || context.request_repaint())
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl App {
    /// Makes way for something pasted, if the example has not been touched.
    pub(super) fn clear_example(&mut self) {
        let document = self.editor.document();
        if self.session.is_example
            && self.session.path.is_none()
            && document.state() == 0
            && document.redo_label().is_none()
        {
            self.carry_out(Intent::New);
        }
    }

    pub(super) fn is_modified(&self) -> bool {
        self.editor.document().state() != self.session.saved_state || self.session.has_other_changes
    }

    pub(super) fn document_name(&self) -> String {
        self.session.file().map_or("Untitled".to_owned(), file_name)
    }

    /// The name, marked if there is unsaved work.
    pub(super) fn document_label(&self) -> String {
        self.document_name() + if self.is_modified() { " •" } else { "" }
    }

    pub(super) fn update_title(&mut self) {
        let title = format!("{} – Shapewright", self.document_label());
        if title != self.session.title {
            self.session.title.clone_from(&title);
            self.context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// Carries out `intent`, after asking about unsaved work.
    pub(super) fn request(&mut self, intent: Intent) {
        self.cancel_changes();
        self.commit_field();
        self.editor.keep_draft();
        // Behind any save that is under way, whose success decides whether there is something to ask.
        self.spawn(Hold::Intent, |_| {
            move |app: &mut App| match app.is_modified() || app.session.path.as_ref().is_some_and(|path| !path.exists())
            {
                true => app.dialog = Some(Dialog::Unsaved(intent)),
                false => app.carry_out(intent),
            }
        });
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::New => self.open_blank(),
            Intent::Example(text) => self.open_example(text),
            Intent::Choose => self.ask_for_path(Purpose::Open),
            Intent::OpenFiles(paths) => self.open_files(paths),
            Intent::Reload => self.reload(),
            Intent::Quit => {
                self.session.is_closing = true;
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }
}
