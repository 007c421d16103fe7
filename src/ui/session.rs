//! New, Open, Save, Export and Quit. Nothing here discards work or writes over a file without asking.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Context, ViewportCommand};
use rayon::prelude::*;

use super::dialogs::Dialog;
use super::jobs::{Hold, Progress};
use super::studies::{Author, mesh_to_show};
use super::{App, examples, recovery};
use crate::document::{Document, Extras, LiveShape, Shape};
use crate::formats::export::{Format, Settings};
use crate::formats::files::{self, FileError};
use crate::formats::recovery::Slot;
use crate::formats::watch::Watch;
use crate::formats::{ForeignMesh, shapes_file};
use crate::render::Scene;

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
    /// The file that recovered work belongs to. It may have changed since, so it is only suggested.
    original: Option<PathBuf>,
    /// Where the last export went, in this window or an earlier one.
    pub last_export: Option<PathBuf>,
    /// Whether that was in this window, so that it is written over without asking.
    pub has_exported: bool,
    pub export: Settings,
    /// Whether there is unsaved work that the history does not show: new settings, or a recovered document.
    pub has_other_changes: bool,
    extras: Extras,
    saved_state: u64,
    watch: Watch,
    /// Whether the user has been asked about a change on disk, and has not reloaded or saved since.
    has_diverged: bool,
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
            .or(self.original.as_deref())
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

/// A document that is ready to show, made off the drawing thread.
struct Loaded {
    document: Document,
    scene: Scene,
    session: Session,
    messages: Vec<String>,
    mesh: Option<ForeignMesh>,
}

impl Loaded {
    fn of(shapes: Vec<Shape>, session: Session, messages: Vec<String>) -> Self {
        let (mut document, mut scene) =
            (Document::new(shapes.into_par_iter().map(LiveShape::new).collect()), Scene::default());
        let damage = document.take_damage();
        scene.update(&document, damage);
        Self { document, scene, session, messages, mesh: None }
    }

    fn from_files(paths: Vec<PathBuf>, progress: &Progress, context: &Context) -> Result<Self, FileError> {
        let mut session = Session { watch: watch(&paths, context), ..Session::default() };
        let (mut shapes, mut meshes, mut messages) = (Vec::new(), Vec::new(), Vec::new());
        for (number, path) in paths.iter().enumerate().take_while(|_| !progress.is_cancelled()) {
            progress.report(format!("Reading {}…", file_name(path)), 0.5 * number as f32 / paths.len() as f32);
            let import = files::open(path)?;
            match import.document.clone().filter(|_| paths.len() == 1 && path != files::STANDARD_STREAM) {
                Some(extras) => {
                    session.export = Settings::of(&extras).map_err(|error| FileError::Read(path.clone(), error))?;
                    session.last_export =
                        session.export.path.take().zip(files::folder_of(path)).map(|(last, folder)| folder.join(last));
                    (session.path, session.extras) = (Some(path.clone()), extras);
                }
                None => messages.push(format!("{}: {}.", file_name(path), import.summary())),
            }
            messages.extend(import.notes);
            shapes.extend(import.shapes);
            meshes.extend(import.meshes);
        }
        progress.report("Triangulating…", 0.5);
        let mesh = mesh_to_show(meshes, !shapes.is_empty());
        Ok(Self { mesh, ..Self::of(shapes, Session { sources: paths, ..session }, messages) })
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

    pub(super) fn can_reload(&self) -> bool {
        !self.session.reloadable().is_empty()
    }

    /// Reloads a file that has changed on disk, asking first if that would lose edits.
    pub(super) fn follow_files(&mut self) {
        let is_free =
            self.editor.is_settled() && self.dialog.is_none() && !self.is_working() && !self.keyboard_was_taken;
        if is_free && self.session.watch.take_change(|wait| self.context.request_repaint_after(wait)) {
            if !self.is_modified() {
                self.carry_out(Intent::Reload);
            } else if !std::mem::replace(&mut self.session.has_diverged, true) {
                self.dialog = Some(Dialog::ChangedOnDisk);
            }
        }
    }

    /// The file may be half written, so a failure is only mentioned.
    fn reload(&mut self) {
        let (paths, context) = (self.session.reloadable(), self.context.clone());
        self.spawn(Hold::Document, move |progress| {
            let loaded = Loaded::from_files(paths, progress, &context);
            move |app: &mut App| match loaded {
                Ok(mut loaded) => {
                    let is_in_view = loaded.document.bounds().meets(app.editor.camera.visible());
                    let shows_earcut = app.shows_earcut();
                    if loaded.session.path.is_none() {
                        let Session { export, last_export, has_exported, .. } = std::mem::take(&mut app.session);
                        loaded.session = Session { export, last_export, has_exported, ..loaded.session };
                    }
                    loaded.messages.insert(0, "Reloaded.".to_owned());
                    app.adopt(loaded);
                    app.canvas.to_fit.take_if(|_| is_in_view);
                    if shows_earcut {
                        app.set_author(Some(Author::Earcut));
                    }
                }
                Err(error) => app.tell(error.to_string()),
            }
        });
    }

    /// Opens work that a crash has left. Its file stays, as this window's own, until the work is saved.
    pub(super) fn recover(&mut self, slot: Arc<Slot>) {
        let context = self.context.clone();
        self.spawn(Hold::Document, move |progress| {
            let loaded = Loaded::from_files(vec![slot.path.clone()], progress, &context);
            move |app: &mut App| match loaded {
                Ok(mut loaded) => {
                    let Session { export, last_export, mut extras, .. } = loaded.session;
                    let original = extras.remove(recovery::ORIGINAL).and_then(|path| Some(path.as_str()?.into()));
                    loaded.session = Session {
                        export,
                        last_export,
                        extras,
                        original,
                        has_other_changes: true,
                        ..Session::default()
                    };
                    app.adopt(loaded);
                    app.recovery.slot = Some(slot);
                }
                Err(error) => app.fail(error),
            }
        });
    }

    fn adopt(&mut self, Loaded { document, scene, session, messages, mesh }: Loaded) {
        self.recovery.discard();
        self.editor.open(document);
        self.images = Default::default();
        self.forget_blends();
        (self.scene, self.session, self.toast) = (scene, session, None);
        self.canvas.to_fit = Some(self.editor.document().bounds());
        self.set_author(mesh.map(|mesh| Author::Other(mesh.into())));
        self.studies.wants_hazards = true;
        if !messages.is_empty() {
            self.tell(messages[..messages.len().min(8)].join("\n"));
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
        if self.jobs.holds_the_document() {
            self.cancel_job();
        }
        self.commit_field();
        self.editor.cancel_gesture();
        // Behind any save that is under way, whose success decides whether there is something to ask.
        self.spawn(Hold::Nothing, |_| {
            move |app: &mut App| match app.is_modified() {
                true => app.dialog = Some(Dialog::Unsaved(intent)),
                false => app.carry_out(intent),
            }
        });
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::New => self.adopt(Loaded::of(Vec::new(), Session::default(), Vec::new())),
            Intent::Example(text) => match examples::shapes_of(text) {
                Ok(shapes) => {
                    self.adopt(Loaded::of(shapes, Session { is_example: true, ..Session::default() }, Vec::new()))
                }
                Err(error) => self.fail(error),
            },
            Intent::Choose => self.ask_for_path(Purpose::Open),
            Intent::OpenFiles(paths) => {
                let context = self.context.clone();
                self.spawn(Hold::Document, move |progress| {
                    let loaded = Loaded::from_files(paths, progress, &context);
                    move |app: &mut App| match loaded {
                        Ok(loaded) => app.adopt(loaded),
                        Err(error) => app.fail(error),
                    }
                });
            }
            Intent::Reload => self.reload(),
            Intent::Quit => {
                self.session.is_closing = true;
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn save(&mut self, then: Option<Intent>) {
        match self.session.path.clone() {
            Some(path) => self.write_to(path, Purpose::Save(then)),
            None => self.ask_for_path(Purpose::Save(then)),
        }
    }

    /// Goes on with a path that the user gave. `confirmed` says that they have agreed to replace that file.
    pub(super) fn use_path(&mut self, given: PathBuf, purpose: Purpose, confirmed: bool) {
        let extension = match purpose {
            Purpose::Open => return self.carry_out(Intent::OpenFiles(vec![given])),
            Purpose::Image { is_reference } => return self.use_image(given, is_reference),
            Purpose::Save(_) => "shapes",
            Purpose::Export => self.session.export.format.extension(),
        };
        let has_extension = given.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        let path = if has_extension { given } else { given.with_added_extension(extension) };
        let is = |other: &PathBuf| files::is_same_file(other, &path);
        let own = self.session.path.iter().any(is);
        let may_replace = own
            || (confirmed && has_extension)
            || (self.session.has_exported && self.session.last_export.iter().any(is));
        if (own || self.session.sources.iter().any(is)) && !(own && matches!(purpose, Purpose::Save(_))) {
            self.fail(format!(
                "These shapes came from {}, so it was not written over. Choose another name.",
                file_name(&path)
            ));
        } else if path.exists() && !may_replace {
            self.dialog = Some(Dialog::Replace(path, purpose));
        } else {
            self.write_to(path, purpose);
        }
    }

    fn write_to(&mut self, path: PathBuf, purpose: Purpose) {
        let (shapes, state) = (self.editor.document().snapshot(), self.editor.document().state());
        let Purpose::Save(then) = purpose else { return self.export_to(path, shapes) };
        let (extras, settings) =
            (self.session.extras_for(files::folder_of(&path).as_deref()), self.session.export.clone());
        self.spawn(if then.is_some() { Hold::Document } else { Hold::Nothing }, move |progress| {
            progress.report(format!("Saving {}…", file_name(&path)), 0.3);
            let written = files::write(&path, |out| {
                shapes_file::write(&mut progress.guard(out), &shapes, &extras, files::folder_of(&path).as_deref())
            });
            move |app: &mut App| match written {
                Ok(()) => {
                    app.tell(format!("Saved {}.", file_name(&path)));
                    (app.session.watch, app.session.has_diverged) =
                        (watch(std::slice::from_ref(&path), &app.context), false);
                    app.session.has_other_changes = app.session.export != settings;
                    (app.session.path, app.session.saved_state) = (Some(path), state);
                    then.into_iter().for_each(|intent| app.carry_out(intent));
                }
                Err(error) => app.fail(error),
            }
        });
    }
}
