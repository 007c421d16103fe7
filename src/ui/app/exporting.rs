//! Exporting, and exporting again.

use std::path::PathBuf;

use super::App;
use crate::document::{Layer, SharedList};
use crate::formats::export::{Export, Settings};
use crate::formats::files;
use crate::geometry::wording::listed;
use crate::ui::dialogs::Dialog;
use crate::ui::export_form::ExportForm;
use crate::ui::jobs::Hold;
use crate::ui::session::{Purpose, file_name};

impl App {
    /// Opens the dialog, or with `again` repeats the last export if there was one.
    pub(super) fn begin_export(&mut self, again: bool) {
        let refused = self
            .editor
            .scene()
            .refused()
            .filter(|shape| shape.is_exported());
        let names: Vec<String> = refused
            .map(|shape| format!("“{}”", shape.details().name))
            .collect();
        if !names.is_empty() {
            let (verb, them) = if names.len() == 1 {
                ("is", "it")
            } else {
                ("are", "them")
            };
            let text = format!(
                "Nothing was exported, because {} {verb} refused. Fix the faults, or hide {them}.",
                listed(names.into_iter())
            );
            self.dialog = Some(Dialog::Refused(text));
            return;
        }
        match self.session.last_export.is_some() && again {
            true => self.use_path(
                self.session.suggestion(&Purpose::Export),
                Purpose::Export,
                false,
            ),
            false => {
                let form = ExportForm::new(self.session.export.clone());
                self.dialog = Some(Dialog::Export(Box::new(form)));
            }
        }
    }

    pub(super) fn set_export_settings(&mut self, settings: Settings) {
        self.session.has_other_changes |= settings != self.session.export;
        self.session.export = settings;
        self.recovery.touch();
    }

    pub(super) fn export_to(&mut self, path: PathBuf, shapes: SharedList<Layer>) {
        let settings = self.session.export.clone();
        self.spawn(Hold::Nothing, move |progress| {
            progress.report("Certifying the meshes…", 0.1);
            let written = Export::of(&shapes.to_vec(), &settings)
                .map_err(|error| error.to_string())
                .and_then(|export| {
                    progress.report(format!("Writing {}…", file_name(&path)), 0.5);
                    let folder = files::folder_of(&path);
                    files::write(&path, |out| {
                        export.write(&mut progress.guard(out), folder.as_deref())
                    })
                    .map_err(|error| error.to_string())?;
                    Ok(format!(
                        "Exported {} to {}. {}",
                        export.summary(),
                        file_name(&path),
                        export.notes.join(" ")
                    ))
                });
            move |app: &mut App| match written {
                Ok(message) => {
                    app.editor.tell(message.trim_end());
                    app.session.last_export = std::path::absolute(path).ok();
                    app.session.has_exported = true;
                }
                Err(error) => app.fail(error),
            }
        });
    }
}
