//! Questions and messages that wait for an answer.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{Frame, Id, Key, Modal, TextEdit, Ui, vec2};

use super::exporting::Form;
use super::jobs::Hold;

use super::palette::Search;
use super::session::{Intent, Purpose};
use super::{App, shortcut_sheet, widgets};
use crate::editor::Command;
use crate::formats::recovery::Slot;

/// rfd answers "cancelled" also when the desktop has no file dialog. No person cancels this fast.
const QUICKER_THAN_A_PERSON: Duration = Duration::from_millis(600);

pub(super) enum Dialog {
    Error(String),
    /// An export has met faults.
    Refused(String),
    Unsaved(Intent),
    TypePath {
        purpose: Purpose,
        text: String,
        is_new: bool,
    },
    Replace(PathBuf, Purpose),
    ChangedOnDisk,
    /// Saving has found the file changed. The intent is what the saving was to make way for.
    SaveOver(Option<Intent>),
    Recover(Arc<Slot>),
    Export(Box<Form>),
    Examples,
    Palette(Search),
    Shortcuts,
}

impl Purpose {
    fn verb(&self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Image { .. } => "Choose",
            Self::Save(_) => "Save",
            Self::Export => "Export",
        }
    }
}

impl App {
    pub(super) fn fail(&mut self, error: impl ToString) {
        self.jobs.drop_intents();
        self.dialog = Some(Dialog::Error(error.to_string()));
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        let suggestion = self.session.suggestion(&purpose);
        if self.types_paths {
            self.dialog = Some(Dialog::TypePath { purpose, text: suggestion.display().to_string(), is_new: true });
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
        let Some(mut dialog) = self.dialog.take() else { return };
        let modal = Modal::new(Id::unique("dialog")).frame(Frame::popup(ui.style()).inner_margin(20).corner_radius(12));
        let shown = modal.show(ui, |ui| {
            ui.set_width(440.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            self.dialog_contents(ui, &mut dialog)
        });
        if shown.inner || shown.should_close() {
            ui.request_repaint();
        } else {
            self.dialog.get_or_insert(dialog);
        }
    }

    /// Returns whether the dialog has been answered.
    fn dialog_contents(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> bool {
        let answer = match dialog {
            Dialog::Error(text) => ask(ui, "That did not work", text, &["OK"]),
            Dialog::Refused(text) => ask(ui, "There are faults", text, &["Show the First", "Cancel", "Repair All…"]),
            Dialog::Unsaved(_) => {
                let text = format!("{} has changes that are not saved.", self.document_name());
                ask(ui, "Save your changes?", &text, &["Save", "Cancel", "Discard"])
            }
            Dialog::ChangedOnDisk => {
                let text =
                    format!("{} has changed on disk, and you have edits that are not saved.", self.document_name());
                ask(ui, "Reload the file?", &text, &["Keep My Edits", "Reload"])
            }
            Dialog::SaveOver(_) => {
                let text =
                    format!("Another program has changed {} since you opened or saved it.", self.document_name());
                ask(ui, "Save over those changes?", &text, &["Save As…", "Cancel", "Save Over Them"])
            }
            Dialog::Recover(_) => {
                let text = "Shapewright closed with changes that were not saved.";
                ask(ui, "Recover your work?", text, &["Recover", "Later", "Discard"])
            }
            Dialog::Replace(path, _) => {
                ask(ui, "Replace the file?", &format!("{} already exists.", path.display()), &["Replace", "Cancel"])
            }
            Dialog::TypePath { purpose, text, is_new } => {
                ui.heading(format!("{} a file", purpose.verb()));
                let label = ui.weak("Path");
                let field = TextEdit::singleline(text).desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)).show(ui);
                if std::mem::take(is_new) {
                    widgets::take_keyboard(ui, &field, text);
                }
                field.response.response.labelled_by(label.id);
                buttons(ui, &[purpose.verb(), "Cancel"]).filter(|&answer| answer != 0 || !text.trim().is_empty())
            }
            Dialog::Export(form) => {
                // Enter in a field only ends the typing.
                let (was_typing, is_usable) = (ui.text_edit_focused(), self.export_form(ui, form));
                buttons(ui, &["Export…", "Cancel"]).filter(|&answer| {
                    answer != 0 || (is_usable && !(was_typing && ui.input(|input| input.key_pressed(Key::Enter))))
                })
            }
            Dialog::Examples => {
                ui.heading("Examples");
                let chosen = self.gallery.show(ui);
                chosen.into_iter().for_each(|text| self.request(Intent::Example(text)));
                buttons(ui, &["Cancel"]).or(chosen.map(|_| 0))
            }
            Dialog::Palette(search) => self.command_palette(ui, search).then_some(0),
            Dialog::Shortcuts => {
                shortcut_sheet::show(ui);
                buttons(ui, &["Close"])
            }
        };
        match (dialog, answer) {
            (Dialog::Refused(_), Some(0)) => self.editor.run(Command::NextFault),
            (Dialog::Refused(_), Some(2)) => self.run(Command::Repair),
            (Dialog::Unsaved(intent), Some(0)) => self.save(Some(intent.clone())),
            (Dialog::Unsaved(intent), Some(2)) => self.carry_out(intent.clone()),
            (Dialog::SaveOver(then), Some(0)) => self.ask_for_path(Purpose::Save(then.clone())),
            (Dialog::SaveOver(then), Some(2)) => self.save_anyway(then.clone()),
            (Dialog::Export(form), Some(0)) => {
                self.set_export_settings(form.settings.clone());
                self.ask_for_path(Purpose::Export);
            }
            (Dialog::Recover(slot), Some(0)) => self.recover(Arc::clone(slot)),
            (Dialog::Recover(slot), Some(2)) => slot.discard(),
            (Dialog::ChangedOnDisk, Some(1)) => self.carry_out(Intent::Reload),
            (Dialog::Replace(path, purpose), Some(0)) => self.use_path(path.clone(), purpose.clone(), true),
            (Dialog::TypePath { purpose, text, .. }, Some(0)) => {
                self.use_path(typed_path(text), purpose.clone(), false)
            }
            _ => {}
        }
        answer.is_some()
    }
}

fn desktop_dialog(purpose: &Purpose, suggestion: &Path) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_title(purpose.verb());
    let (kind, extension) = match purpose {
        Purpose::Open => return dialog.set_directory(suggestion).pick_file(),
        Purpose::Image { .. } => {
            return dialog.set_directory(suggestion).add_filter("Images", &["png", "jpg", "jpeg"]).pick_file();
        }
        Purpose::Save(_) => ("Shapewright document", "shapes"),
        Purpose::Export => ("Meshes", suggestion.extension()?.to_str()?),
    };
    let dialog = dialog.set_directory(suggestion.parent()?).set_file_name(suggestion.file_name()?.to_string_lossy());
    dialog.add_filter(kind, &[extension]).save_file()
}

/// Takes a path as people paste or type it: perhaps quoted, and perhaps from `~`.
fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.to_owned(), |(rest, home)| home.join(rest))
}

fn ask(ui: &mut Ui, title: &str, text: &str, answers: &[&str]) -> Option<usize> {
    ui.heading(title);
    ui.label(text);
    buttons(ui, answers)
}

/// The number of the answer given. The first is the default, which Enter gives.
fn buttons(ui: &mut Ui, answers: &[&str]) -> Option<usize> {
    ui.add_space(6.0);
    let row = widgets::trailing(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(16.0, 6.0);
        let mut button = |(number, &answer): (usize, &&str)| match number {
            0 => widgets::primary_button(ui, answer).clicked(),
            _ => ui.button(answer).clicked(),
        };
        answers.iter().enumerate().map(&mut button).collect::<Vec<bool>>().into_iter().position(|clicked| clicked)
    });
    row.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}
