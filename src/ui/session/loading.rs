//! Opening files, examples and recovered work.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::Context;
use rayon::prelude::*;

use super::{Session, file_name, recovery, watch};
use crate::document::{Document, Limit, LiveShape, Shape, ShapeId};
use crate::formats::export::Settings;
use crate::formats::files::{self, FileError};
use crate::formats::recovery::Slot;
use crate::formats::watch::Stamp;
use crate::formats::{ForeignMesh, ReadError};
use crate::render::Scene;
use crate::ui::jobs::{Hold, Progress};
use crate::ui::studies::{Author, mesh_to_show};
use crate::ui::{App, examples};

/// A document that is ready to show, made off the drawing thread.
pub(super) struct Loaded {
    pub document: Document,
    pub session: Session,
    pub derived: Derived,
}

/// What comes with a document's shapes, and is only shown.
#[derive(Default)]
pub(super) struct Derived {
    scene: Scene,
    pub messages: Vec<String>,
    mesh: Option<ForeignMesh>,
    /// The shapes that were given in an upright plane.
    upright: Vec<ShapeId>,
}

impl Loaded {
    fn of(shapes: Vec<Shape>, session: Session, messages: Vec<String>) -> Self {
        let (mut document, mut scene) =
            (Document::new(shapes.into_par_iter().map(LiveShape::new).collect()), Scene::default());
        let damage = document.take_damage();
        scene.update(&document, damage);
        Self { document, session, derived: Derived { scene, messages, ..Derived::default() } }
    }

    pub fn from_files(paths: Vec<PathBuf>, progress: &Progress, context: &Context) -> Result<Self, FileError> {
        let mut session = Session { watch: watch(&paths, context), ..Session::default() };
        let (mut shapes, mut meshes, mut messages, mut points) = (Vec::new(), Vec::new(), Vec::new(), 0);
        let mut upright = Vec::new();
        for (number, path) in paths.iter().enumerate().take_while(|_| !progress.is_cancelled()) {
            progress.report(format!("Reading {}…", file_name(path)), 0.5 * number as f32 / paths.len() as f32);
            let (stamp, import) = (Stamp::of(path), files::open(path)?);
            match import.document.clone().filter(|_| paths.len() == 1 && path != files::STANDARD_STREAM) {
                Some(extras) => {
                    session.export = Settings::of(&extras).map_err(|error| FileError::Read(path.clone(), error))?;
                    session.last_export =
                        session.export.path.take().zip(files::folder_of(path)).map(|(last, folder)| folder.join(last));
                    (session.path, session.extras, session.stamp) =
                        (Some(path.clone()), extras, Arc::new(stamp.into()));
                }
                None => messages.push(format!("{}: {}.", file_name(path), import.summary())),
            }
            messages.extend(import.notes);
            points += import.shapes.iter().map(Shape::weight).sum::<usize>();
            if import.is_upright {
                upright.extend(shapes.len()..shapes.len() + import.shapes.len());
            }
            shapes.extend(import.shapes);
            let with_others = |limit| ReadError::new(format!("with the files before it there are {limit}"));
            Limit::check(shapes.len(), points).map_err(|limit| FileError::Read(path.clone(), with_others(limit)))?;
            meshes.extend(import.meshes);
        }
        progress.report("Triangulating…", 0.5);
        let mesh = mesh_to_show(meshes, !shapes.is_empty());
        let mut loaded = Self::of(shapes, Session { sources: paths, ..session }, messages);
        loaded.derived.mesh = mesh;
        loaded.derived.upright = upright.into_iter().map(|position| loaded.document.shapes()[position].id()).collect();
        Ok(loaded)
    }
}

impl App {
    pub(super) fn open_blank(&mut self) {
        self.adopt(Loaded::of(Vec::new(), Session::default(), Vec::new()));
    }

    pub(super) fn open_example(&mut self, text: &str) {
        match examples::shapes_of(text) {
            Ok(shapes) => {
                self.adopt(Loaded::of(shapes, Session { is_example: true, ..Session::default() }, Vec::new()))
            }
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn open_files(&mut self, paths: Vec<PathBuf>) {
        let context = self.context.clone();
        self.spawn(Hold::Document, move |progress| {
            let loaded = Loaded::from_files(paths.clone(), progress, &context);
            move |app: &mut App| {
                paths.iter().for_each(|path| app.recent.note(path));
                match loaded {
                    Ok(loaded) => app.adopt(loaded),
                    Err(error) => app.fail(error),
                }
            }
        });
    }

    /// Opens work that a crash has left. Its file stays, as this window's own, until the work is saved.
    pub(in crate::ui) fn recover(&mut self, slot: Arc<Slot>) {
        let context = self.context.clone();
        self.spawn(Hold::Document, move |progress| {
            let loaded = Loaded::from_files(vec![slot.path.clone()], progress, &context);
            move |app: &mut App| match loaded {
                Ok(mut loaded) => {
                    let Session { export, last_export, mut extras, .. } = loaded.session;
                    let originals = extras
                        .remove(recovery::ORIGINALS)
                        .and_then(|paths| serde_json::from_str(&paths).ok())
                        .unwrap_or_default();
                    loaded.session = Session {
                        export,
                        last_export,
                        extras,
                        originals,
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

    fn adopt(&mut self, Loaded { document, session, derived }: Loaded) {
        self.recovery.discard();
        self.editor.open(document);
        self.session = session;
        self.canvas.to_fit = Some(self.editor.document().bounds());
        self.show_loaded(derived);
    }

    /// Forgets what was derived from the shapes that have just been replaced.
    pub(super) fn show_loaded(&mut self, Derived { scene, messages, mesh, upright }: Derived) {
        self.studies.upright.extend(upright);
        (self.images, self.blends, self.inspector) = Default::default();
        self.scene = scene;
        self.toast = None;
        self.set_author(mesh.map(|mesh| Author::Other(mesh.into())));
        self.studies.wants_hazards = true;
        if !messages.is_empty() {
            self.tell(messages[..messages.len().min(8)].join("\n"));
        }
    }
}
