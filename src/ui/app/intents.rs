//! New, Open and Quit. Nothing here discards work without asking.

use eframe::egui::ViewportCommand;

use super::App;
use crate::ui::dialogs::Dialog;
use crate::ui::jobs::Hold;
use crate::ui::session::{Intent, Purpose};

impl App {
    /// Makes way for something pasted, if the example has not been touched.
    pub(super) fn clear_example(&mut self) {
        let document = self.editor.document();
        if self.session.is_example
            && self.session.path.is_none()
            && document.state() == 0
            && document.redo_label().is_none()
        {
            self.carry_out(Intent::New);
        }
    }

    pub(super) fn is_modified(&self) -> bool {
        self.session.is_modified(self.editor.document())
    }

    pub(super) fn update_title(&mut self) {
        let title = format!(
            "{} – Shapewright",
            self.session.label(self.editor.document())
        );
        if title != self.session.title {
            self.session.title.clone_from(&title);
            self.context
                .send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// Carries out `intent`, after asking about unsaved work.
    pub(super) fn request(&mut self, intent: Intent) {
        self.jobs.cancel_changes();
        self.editor.commit_field();
        self.editor.keep_draft();
        // Behind any save that is under way, whose success decides whether there is something to ask.
        self.spawn(Hold::Intent, |_| {
            move |app: &mut App| match app.is_modified()
                || app.session.path.as_ref().is_some_and(|path| !path.exists())
            {
                true => app.dialog = Some(Dialog::Unsaved(intent)),
                false => app.carry_out(intent),
            }
        });
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::New => self.open_blank(),
            Intent::Example(text) => self.open_example(text),
            Intent::Choose => self.ask_for_path(Purpose::Open),
            Intent::OpenFiles(paths) => self.open_files(paths),
            Intent::Reload => self.reload(),
            Intent::Quit => {
                self.session.is_closing = true;
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }
}
