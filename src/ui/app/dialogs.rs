//! Asking the user, and acting on the answer.

use std::time::{Duration, Instant};

use eframe::egui::{Frame, Id, Modal, Ui};

use super::App;
use crate::editor::Command;
use crate::ui::dialogs::{Dialog, desktop_dialog, typed_path};
use crate::ui::jobs::Hold;
use crate::ui::session::{Intent, Purpose};

/// rfd answers "cancelled" also when the desktop has no file dialog. No person cancels this fast.
const QUICKER_THAN_A_PERSON: Duration = Duration::from_millis(600);

impl App {
    pub(super) fn fail(&mut self, error: impl ToString) {
        self.jobs.drop_intents();
        self.dialog = Some(Dialog::Error(error.to_string()));
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        let suggestion = self.session.suggestion(&purpose);
        if self.types_paths {
            self.dialog = Some(Dialog::TypePath {
                purpose,
                text: suggestion.display().to_string(),
                is_new: true,
            });
            return;
        }
        self.spawn(Hold::Document, move |progress| {
            progress.report("Waiting for the file dialog…", 0.0);
            let started = Instant::now();
            let chosen = desktop_dialog(&purpose, &suggestion);
            let is_missing = started.elapsed() < QUICKER_THAN_A_PERSON;
            move |app: &mut App| match chosen {
                Some(path) => app.use_path(path, purpose, true),
                None if is_missing => {
                    app.types_paths = true;
                    app.ask_for_path(purpose);
                }
                None => {}
            }
        });
    }

    pub(super) fn show_dialog(&mut self, ui: &Ui) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let modal = Modal::new(Id::unique("dialog"))
            .frame(Frame::popup(ui.style()).inner_margin(20).corner_radius(12));
        let shown = modal.show(ui, |ui| {
            ui.set_width(440.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            dialog.show(ui, &mut self.editor, &self.session.name(), &self.recent)
        });
        if shown.inner.is_some() || shown.should_close() {
            ui.request_repaint();
            self.act_on(dialog, shown.inner);
        } else {
            self.dialog.get_or_insert(dialog);
        }
    }

    /// Carries out an answer, given by its number.
    fn act_on(&mut self, dialog: Dialog, answer: Option<usize>) {
        match (dialog, answer) {
            (Dialog::Refused(_), Some(0)) => self.editor.run(Command::NextFault),
            (Dialog::Refused(_), Some(2)) => self.run(Command::Repair),
            (Dialog::Unsaved(intent), Some(0)) => self.save(Some(intent)),
            (Dialog::Unsaved(intent), Some(2)) => self.carry_out(intent),
            (Dialog::SaveOver(then), Some(0)) => self.ask_for_path(Purpose::Save(then)),
            (Dialog::SaveOver(then), Some(2)) => self.save_anyway(then),
            (Dialog::Export(form), Some(0)) => {
                self.set_export_settings(form.settings);
                self.ask_for_path(Purpose::Export);
            }
            (Dialog::Recover(slot), Some(0)) => self.recover(slot),
            (Dialog::Recover(slot), Some(2)) => slot.discard(),
            (Dialog::ChangedOnDisk, Some(1)) => self.carry_out(Intent::Reload),
            (Dialog::Replace(path, purpose), Some(0)) => self.use_path(path, purpose, true),
            (Dialog::TypePath { purpose, text, .. }, Some(0)) => {
                self.use_path(typed_path(&text), purpose, false);
            }
            _ => {}
        }
    }
}
