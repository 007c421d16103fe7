//! Following a file that changes on disk. A reload is an undo step, so what was there before is never lost.

use std::mem::replace;

use super::App;
use crate::editor::Command;
use crate::ui::analysis::Author;
use crate::ui::dialogs::Dialog;
use crate::ui::jobs::Hold;
use crate::ui::keys;
use crate::ui::session::{Fields, Intent, Loaded};

impl App {
    /// Reloads a file that has changed on disk, asking first if there are unsaved edits.
    pub(super) fn follow_files(&mut self) {
        let is_free = self.editor.is_between_edits()
            && self.dialog.is_none()
            && self.jobs.current().is_none()
            && !self.keyboard_was_taken;
        if is_free
            && self
                .session
                .watch
                .take_change(|wait| self.context.request_repaint_after(wait))
        {
            if !self.is_modified() {
                self.carry_out(Intent::Reload);
            } else if !replace(&mut self.session.has_diverged, true) {
                self.dialog = Some(Dialog::ChangedOnDisk);
            }
        }
    }

    /// The file may be half written, so a failure is only mentioned.
    pub(super) fn reload(&mut self) {
        let paths = self.session.reloadable();
        let context = self.context.clone();
        self.spawn(Hold::Document, move |progress| {
            let loaded = Loaded::from_files(paths, progress, &context);
            move |app: &mut App| match loaded {
                Ok(loaded) => app.take_reloaded(loaded),
                Err(error) => app.editor.tell(error.to_string()),
            }
        });
    }

    fn take_reloaded(
        &mut self,
        Loaded {
            document,
            scene,
            session,
            mut extra,
        }: Loaded,
    ) {
        let bounds = scene.bounds();
        self.editor.reload(&document, scene);
        // The layout that came with the shapes has them already.
        self.editor.take_damage();
        if !bounds.meets(self.editor.camera.visible()) {
            self.editor.to_fit = Some(bounds);
        }

        let old = replace(&mut self.session, session);
        let state = self.editor.document().state();
        self.session.saved_state = state;
        self.session.reloads = old.reloads;
        self.session.has_exported = old.has_exported && old.last_export == self.session.last_export;
        // An imported file has no settings, so those of the window stay.
        if self.session.path.is_none() {
            self.session.export = old.export.clone();
            self.session.last_export = old.last_export.clone();
            self.session.has_exported = old.has_exported;
        }
        self.session.reloads.insert(
            state,
            Fields {
                export: old.export,
                last_export: old.last_export,
                extras: old.extras,
            },
        );

        let shows_earcut = self.problems.analysis.shows_earcut();
        let undo = keys::shortcut_text(&self.context, Command::Undo);
        extra.messages.insert(
            0,
            format!(
                "Reloaded {}. {undo} brings back what was here.",
                self.session.name()
            ),
        );
        self.show_loaded(extra);
        if shows_earcut {
            self.problems
                .set_author(&mut self.editor, Some(Author::Earcut));
        }
    }
}
