//! Saving, and deciding whether a path may be written to.

use std::path::PathBuf;
use std::sync::{Arc, PoisonError};

use super::App;
use crate::formats::watch::Stamp;
use crate::formats::{files, shapes_file};
use crate::ui::dialogs::Dialog;
use crate::ui::jobs::Hold;
use crate::ui::session::{Intent, Purpose, file_name, watch};

impl App {
    pub(super) fn save(&mut self, then: Option<Intent>) {
        match self.session.path.clone() {
            Some(path) => self.write_to(path, Purpose::Save(then)),
            None => self.ask_for_path(Purpose::Save(then)),
        }
    }

    /// Saves although the document's file has changed on disk.
    pub(super) fn save_anyway(&mut self, then: Option<Intent>) {
        self.session.stamp = Arc::new(
            self.session
                .path
                .as_deref()
                .map(Stamp::of)
                .unwrap_or_default()
                .into(),
        );
        self.save(then);
    }

    /// Goes on with a path that the user gave. `confirmed` says that they have agreed to replace that file.
    pub(super) fn use_path(&mut self, given: PathBuf, purpose: Purpose, confirmed: bool) {
        let extension = match purpose {
            Purpose::Open => return self.carry_out(Intent::OpenFiles(vec![given])),
            Purpose::Image { is_reference } => return self.use_image(given, is_reference),
            Purpose::Save(_) => "shapes",
            Purpose::Export => self.session.export.format.extension(),
        };
        let has_extension = given
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(extension));
        let path = if has_extension {
            given
        } else {
            given.with_added_extension(extension)
        };
        let is = |other: &PathBuf| files::is_same_file(other, &path);
        let own = self.session.path.iter().any(is);
        let may_replace = own
            || (confirmed && has_extension)
            || (self.session.has_exported && self.session.last_export.iter().any(is));
        let is_source = self.session.sources.iter().any(is)
            || (matches!(purpose, Purpose::Export) && self.session.originals.iter().any(is));
        if (own || is_source) && !(own && matches!(purpose, Purpose::Save(_))) {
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
        let shapes = self.editor.document().shapes().clone();
        let state = self.editor.document().state();
        let Purpose::Save(then) = purpose else {
            return self.export_to(path, shapes);
        };
        let extras = self.session.extras_for(files::folder_of(&path).as_deref());
        let settings = self.session.export.clone();
        let stamp = Arc::clone(&self.session.stamp);
        let is_own = self
            .session
            .path
            .iter()
            .any(|own| files::is_same_file(own, &path));
        self.spawn(
            if then.is_some() {
                Hold::Intent
            } else {
                Hold::Nothing
            },
            move |progress| {
                progress.report(format!("Saving {}…", file_name(&path)), 0.3);
                let mut stamp = stamp.lock().unwrap_or_else(PoisonError::into_inner);
                let folder = files::folder_of(&path);
                let is_free = !is_own || !path.exists() || *stamp == Stamp::of(&path);
                let write = || {
                    files::write(&path, |out| {
                        shapes_file::write(
                            &mut progress.guard(out),
                            &shapes.to_vec(),
                            &extras,
                            folder.as_deref(),
                        )
                    })
                    .map(|()| *stamp = Stamp::of(&path))
                };
                let written = is_free.then(write);
                move |app: &mut App| match written {
                    None => {
                        app.jobs.drop_intents();
                        app.dialog = Some(Dialog::SaveOver(then));
                    }
                    Some(Ok(())) => {
                        app.recent.note(&path);
                        app.editor.tell(format!("Saved {}.", file_name(&path)));
                        app.session.watch = watch(std::slice::from_ref(&path), &app.context);
                        app.session.has_diverged = false;
                        app.session.has_other_changes = app.session.export != settings;
                        app.session.path = Some(path);
                        app.session.saved_state = state;
                        if let Some(intent) = then {
                            app.carry_out(intent);
                        }
                    }
                    Some(Err(error)) => app.fail(error),
                }
            },
        );
    }
}
