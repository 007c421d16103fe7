//! A document that is ready to show, made off the drawing thread.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::Context;

use super::state::{Session, file_name, watch};
use crate::document::{Document, Layer, Limit, ShapeId};
use crate::formats::export::Settings;
use crate::formats::files::{self, FileError};
use crate::formats::watch::Stamp;
use crate::formats::{ForeignMesh, ReadError};
use crate::render::Layout;
use crate::scene::Scene;
use crate::ui::analysis::mesh_to_show;
use crate::ui::task::Progress;

pub(in crate::ui) struct Loaded {
    pub document: Document,
    pub scene: Scene,
    pub session: Session,
    pub extra: Extra,
}

/// What comes with a document's shapes, and is only shown.
#[derive(Default)]
pub(in crate::ui) struct Extra {
    pub layout: Layout,
    pub messages: Vec<String>,
    pub mesh: Option<ForeignMesh>,
    /// The shapes that were given in an upright plane.
    pub upright: Vec<ShapeId>,
}

impl Loaded {
    pub fn of(shapes: Vec<impl Into<Layer>>, session: Session) -> Self {
        let document = Document::new(shapes);
        let mut scene = Scene::following(&document);
        let mut extra = Extra::default();
        let damage = scene.take_damage();
        extra.layout.update(&scene, damage);
        Self {
            document,
            scene,
            session,
            extra,
        }
    }

    pub fn from_files(
        paths: Vec<PathBuf>,
        progress: &Progress,
        context: &Context,
    ) -> Result<Self, FileError> {
        let mut session = Session {
            watch: watch(&paths, context),
            ..Session::default()
        };
        let mut layers = Vec::new();
        let mut meshes = Vec::new();
        let mut messages = Vec::new();
        let mut upright = Vec::new();
        let mut shape_count = 0;
        let mut point_count = 0;
        for (number, path) in paths
            .iter()
            .enumerate()
            .take_while(|_| !progress.is_cancelled())
        {
            progress.report(
                format!("Reading {}…", file_name(path)),
                0.5 * number as f32 / paths.len() as f32,
            );
            let stamp = Stamp::of(path);
            let import = files::open(path)?;
            match import
                .document
                .clone()
                .filter(|_| paths.len() == 1 && path != files::STANDARD_STREAM)
            {
                Some(extras) => {
                    session.export = Settings::of(&extras)
                        .map_err(|error| FileError::Read(path.clone(), error))?;
                    session.last_export = session
                        .export
                        .path
                        .take()
                        .zip(files::folder_of(path))
                        .map(|(last, folder)| folder.join(last));
                    session.path = Some(path.clone());
                    session.extras = extras;
                    session.stamp = Arc::new(stamp.into());
                }
                None => messages.push(format!("{}: {}.", file_name(path), import.summary())),
            }
            shape_count += import.size().shapes;
            point_count += import.size().weight;
            let with_others =
                |limit| ReadError::new(format!("with the files before it there are {limit}"));
            Limit::check(shape_count, point_count)
                .map_err(|limit| FileError::Read(path.clone(), with_others(limit)))?;
            for layer in import.shapes.into_iter().map(Layer::from) {
                upright.extend(import.is_upright.then_some(layer.id()));
                layers.push(layer);
            }
            messages.extend(import.notes);
            meshes.extend(import.meshes);
        }
        progress.report("Triangulating…", 0.5);
        let mesh = mesh_to_show(meshes, !layers.is_empty());
        let mut loaded = Self::of(
            layers,
            Session {
                sources: paths,
                ..session
            },
        );
        loaded.extra = Extra {
            messages,
            mesh,
            upright,
            ..loaded.extra
        };
        Ok(loaded)
    }
}
