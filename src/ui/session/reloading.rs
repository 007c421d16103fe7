//! Following a file that changes on disk. A reload is an undo step, so what was there before is never lost.

use std::mem::{replace, swap, take};
use std::path::PathBuf;

use super::loading::Loaded;
use super::{Intent, Session};
use crate::document::Extras;
use crate::editor::Command;
use crate::formats::export::Settings;
use crate::ui::dialogs::Dialog;
use crate::ui::jobs::Hold;
use crate::ui::studies::Author;
use crate::ui::{App, keys};

/// What a document holds besides its shapes, and the history does not.
pub(super) struct Fields {
    export: Settings,
    last_export: Option<PathBuf>,
    extras: Extras,
}

impl Session {
    fn swap_fields(&mut self, other: &mut Fields) {
        // Another file than the one that this window has written is not written over without asking.
        self.has_exported &= self.last_export == other.last_export;
        swap(&mut self.export, &mut other.export);
        swap(&mut self.last_export, &mut other.last_export);
        swap(&mut self.extras, &mut other.extras);
    }
}

impl App {
    pub(in crate::ui) fn can_reload(&self) -> bool {
        !self.session.reloadable().is_empty()
    }

    /// Reloads a file that has changed on disk, asking first if there are unsaved edits.
    pub(in crate::ui) fn follow_files(&mut self) {
        let is_free =
            self.editor.is_settled() && self.dialog.is_none() && !self.is_working() && !self.keyboard_was_taken;
        if is_free && self.session.watch.take_change(|wait| self.context.request_repaint_after(wait)) {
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
                Err(error) => app.tell(error.to_string()),
            }
        });
    }

    fn take_reloaded(&mut self, Loaded { document, session, mut derived }: Loaded) {
        let bounds = document.bounds();
        self.editor.reload(document);
        // The scene that came with the shapes has them already.
        self.editor.take_damage();
        if !bounds.meets(self.editor.camera.visible()) {
            self.canvas.to_fit = Some(bounds);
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
        self.session
            .reloads
            .insert(state, Fields { export: old.export, last_export: old.last_export, extras: old.extras });

        let shows_earcut = self.shows_earcut();
        let undo = keys::shortcut_text(&self.context, Command::Undo);
        derived.messages.insert(0, format!("Reloaded {}. {undo} brings back what was here.", self.document_name()));
        self.show_loaded(derived);
        if shows_earcut {
            self.set_author(Some(Author::Earcut));
        }
    }

    /// Undoes or redoes a step. If that is a reload, the settings and the unknown fields go with the shapes.
    pub(in crate::ui) fn step_history(&mut self, command: Command) {
        let before = self.editor.document().committed_state();
        self.editor.run(command);
        let after = self.editor.document().committed_state();
        let mut reloads = take(&mut self.session.reloads);
        // A step is named by the later of the two states that it joins.
        if let Some(fields) = reloads.get_mut(&before.max(after)).filter(|_| before != after) {
            self.session.swap_fields(fields);
        }
        self.session.reloads = reloads;
    }
}
