//! Questions and messages that wait for an answer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Key, TextEdit, Ui, vec2};

use super::examples::Gallery;
use super::export_form::ExportForm;
use super::palette::Search;
use super::session::{Intent, Purpose, Recent};
use super::{shortcut_sheet, widgets};
use crate::editor::Editor;
use crate::formats::recovery::Slot;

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
    Export(Box<ExportForm>),
    Examples(Gallery),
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

pub(super) fn desktop_dialog(purpose: &Purpose, suggestion: &Path) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_title(purpose.verb());
    let (kind, extension) = match purpose {
        Purpose::Open => return dialog.set_directory(suggestion).pick_file(),
        Purpose::Image { .. } => {
            return dialog
                .set_directory(suggestion)
                .add_filter("Images", &["png", "jpg", "jpeg"])
                .pick_file();
        }
        Purpose::Save(_) => ("Shapewright document", "shapes"),
        Purpose::Export => ("Meshes", suggestion.extension()?.to_str()?),
    };
    let dialog = dialog
        .set_directory(suggestion.parent()?)
        .set_file_name(suggestion.file_name()?.to_string_lossy());
    dialog.add_filter(kind, &[extension]).save_file()
}

/// Takes a path as people paste or type it: perhaps quoted, and perhaps from `~`.
pub(super) fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    path.strip_prefix("~")
        .ok()
        .zip(std::env::home_dir())
        .map_or(path.to_owned(), |(rest, home)| home.join(rest))
}

fn ask(ui: &mut Ui, title: &str, text: &str, answers: &[&str]) -> Option<usize> {
    ui.heading(title);
    ui.label(text);
    buttons(ui, answers)
}

/// The number of the answer given. The first is the default, which Enter gives.
fn buttons(ui: &mut Ui, answers: &[&str]) -> Option<usize> {
    ui.add_space(6.0);
    let mut given = ui.input(|input| input.key_pressed(Key::Enter)).then_some(0);
    widgets::trailing(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(16.0, 6.0);
        for (number, &answer) in answers.iter().enumerate() {
            let button = if number == 0 {
                widgets::primary_button(ui, answer)
            } else {
                ui.button(answer)
            };
            if button.clicked() {
                given = Some(number);
            }
        }
    });
    given
}

impl Dialog {
    /// Returns the number of the answer that was given. `name` is the document's.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        name: &str,
        recent: &Recent,
    ) -> Option<usize> {
        match self {
            Self::Error(text) => ask(ui, "That did not work", text, &["OK"]),
            Self::Refused(text) => ask(
                ui,
                "There are faults",
                text,
                &["Show the First", "Cancel", "Repair All…"],
            ),
            Self::Unsaved(_) => {
                let text = format!("{name} has changes that are not saved.");
                ask(
                    ui,
                    "Save your changes?",
                    &text,
                    &["Save", "Cancel", "Discard"],
                )
            }
            Self::ChangedOnDisk => {
                let text =
                    format!("{name} has changed on disk, and you have edits that are not saved.");
                ask(ui, "Reload the file?", &text, &["Keep My Edits", "Reload"])
            }
            Self::SaveOver(_) => {
                let text =
                    format!("Another program has changed {name} since you opened or saved it.");
                ask(
                    ui,
                    "Save over those changes?",
                    &text,
                    &["Save As…", "Cancel", "Save Over Them"],
                )
            }
            Self::Recover(_) => {
                let text = "Shapewright closed with changes that were not saved.";
                ask(
                    ui,
                    "Recover your work?",
                    text,
                    &["Recover", "Later", "Discard"],
                )
            }
            Self::Replace(path, _) => ask(
                ui,
                "Replace the file?",
                &format!("{} already exists.", path.display()),
                &["Replace", "Cancel"],
            ),
            Self::TypePath {
                purpose,
                text,
                is_new,
            } => {
                ui.heading(format!("{} a file", purpose.verb()));
                let label = ui.weak("Path");
                let field = TextEdit::singleline(text)
                    .desired_width(f32::INFINITY)
                    .margin(vec2(8.0, 6.0))
                    .show(ui);
                if std::mem::take(is_new) {
                    widgets::take_keyboard(ui, &field, text);
                }
                field.response.response.labelled_by(label.id);
                buttons(ui, &[purpose.verb(), "Cancel"])
                    .filter(|&answer| answer != 0 || !text.trim().is_empty())
            }
            Self::Export(form) => {
                // Enter in a field only ends the typing.
                let was_typing = ui.text_edit_focused();
                let is_usable = form.show(ui, editor);
                buttons(ui, &["Export…", "Cancel"]).filter(|&answer| {
                    answer != 0
                        || (is_usable
                            && !(was_typing && ui.input(|input| input.key_pressed(Key::Enter))))
                })
            }
            Self::Examples(gallery) => {
                ui.heading("Examples");
                let is_chosen = gallery.show(ui, editor);
                buttons(ui, &["Cancel"]).or(is_chosen.then_some(0))
            }
            Self::Palette(search) => search.show(ui, editor, recent).then_some(0),
            Self::Shortcuts => {
                shortcut_sheet::show(ui);
                buttons(ui, &["Close"])
            }
        }
    }
}
