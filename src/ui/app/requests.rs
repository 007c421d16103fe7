//! Doing what a command has left to the window.

use eframe::egui::{Theme, ViewportCommand};

use super::App;
use crate::editor::{Command, Request};
use crate::ui::analysis::Author;
use crate::ui::dialogs::Dialog;
use crate::ui::session::{Intent, Purpose};

impl App {
    /// Runs a command, if it is enabled.
    pub fn run(&mut self, command: Command) {
        self.describe_window();
        self.editor.run(command);
        self.serve_requests();
        self.context.request_repaint();
    }

    pub(super) fn serve_requests(&mut self) {
        for request in self.editor.take_requests() {
            self.serve(request);
            self.context.request_repaint();
        }
        self.describe_window();
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::New => self.request(Intent::New),
            Request::Open => self.request(Intent::Choose),
            Request::OpenFiles(paths) => self.request(Intent::OpenFiles(paths)),
            Request::OpenExample(text) => self.request(Intent::Example(text)),
            Request::Reload => self.request(Intent::Reload),
            Request::Quit => self.request(Intent::Quit),
            Request::Save => {
                self.editor.keep_draft();
                self.save(None);
            }
            Request::SaveAs => {
                self.editor.keep_draft();
                self.ask_for_path(Purpose::Save(None));
            }
            Request::Export => self.begin_export(false),
            Request::ExportAgain => self.begin_export(true),
            Request::Copy(layers) => self.copy(layers),
            Request::CopyAs(notation) => self.copy_as(notation),
            Request::Paste => self
                .context
                .send_viewport_cmd(ViewportCommand::RequestPaste),
            Request::AddReference => self.ask_for_path(Purpose::Image { is_reference: true }),
            Request::ChooseTexture => self.ask_for_path(Purpose::Image {
                is_reference: false,
            }),
            Request::Rename(id) => self.layers.begin_rename(&self.editor, id),
            Request::FindLayer => self.layers.begin_search(),
            Request::Propose(plan, ids) => self.propose(plan, &ids),
            Request::Convert(conversion, ids) => self.convert(conversion, &ids),
            Request::StepFinding { forward } => {
                self.problems.step_finding(&mut self.editor, forward);
            }
            Request::NoteStep(state) => self.session.note_step(state),
            Request::ShowExamples => self.dialog = Some(Dialog::Examples(Default::default())),
            Request::ShowHazards => self.problems.show_hazards(),
            Request::ShowPalette => self.dialog = Some(Dialog::Palette(Default::default())),
            Request::ShowShortcuts => self.dialog = Some(Dialog::Shortcuts),
            Request::ToggleEarcut => {
                let author = (!self.problems.analysis.shows_earcut()).then_some(Author::Earcut);
                self.problems.set_author(&mut self.editor, author);
            }
            Request::ToggleSolid => {
                self.solid_view = self.solid_view.is_none().then(Default::default);
            }
            Request::ToggleTheme => {
                self.context
                    .set_theme(if self.context.theme() == Theme::Dark {
                        Theme::Light
                    } else {
                        Theme::Dark
                    });
            }
            Request::ToggleTypedPaths => self.types_paths ^= true,
        }
    }
}
