//! Opening files, examples and recovered work.

use std::path::PathBuf;
use std::sync::Arc;

use super::App;
use crate::document::Shape;
use crate::formats::recovery::Slot;
use crate::ui::analysis::Author;
use crate::ui::examples;
use crate::ui::jobs::Hold;
use crate::ui::session::{Extra, Loaded, Session};

impl App {
    pub(super) fn open_blank(&mut self) {
        self.adopt(Loaded::of(Vec::<Shape>::new(), Session::default()));
    }

    pub(super) fn open_example(&mut self, text: &str) {
        match examples::shapes_of(text) {
            Ok(shapes) => self.adopt(Loaded::of(
                shapes,
                Session {
                    is_example: true,
                    ..Session::default()
                },
            )),
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn open_files(&mut self, paths: Vec<PathBuf>) {
        let context = self.context.clone();
        self.spawn(Hold::Document, move |progress| {
            let loaded = Loaded::from_files(paths.clone(), progress, &context);
            move |app: &mut App| {
                for path in &paths {
                    app.recent.note(path);
                }
                match loaded {
                    Ok(loaded) => app.adopt(loaded),
                    Err(error) => app.fail(error),
                }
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
                    loaded.session = loaded.session.recovered();
                    app.adopt(loaded);
                    app.recovery.slot = Some(slot);
                }
                Err(error) => app.fail(error),
            }
        });
    }

    fn adopt(
        &mut self,
        Loaded {
            document,
            scene,
            session,
            extra,
        }: Loaded,
    ) {
        self.recovery.discard();
        self.editor.open_with(document, scene);
        self.editor.take_damage();
        self.layers = Default::default();
        self.session = session;
        self.editor.to_fit = Some(self.editor.scene().bounds());
        self.show_loaded(extra);
    }

    /// Forgets what was derived from the shapes that have just been replaced.
    pub(super) fn show_loaded(
        &mut self,
        Extra {
            layout,
            messages,
            mesh,
            upright,
        }: Extra,
    ) {
        self.problems.analysis.upright.extend(upright);
        self.images = Default::default();
        self.blends = Default::default();
        self.inspector = Default::default();
        self.canvas.renderer.layout = layout;
        self.toast.dismiss();
        self.problems.set_author(
            &mut self.editor,
            mesh.map(|mesh| Author::Other(mesh.into())),
        );
        self.problems.analysis.wants_hazards = true;
        if !messages.is_empty() {
            self.editor
                .tell(messages[..messages.len().min(8)].join("\n"));
        }
    }
}
