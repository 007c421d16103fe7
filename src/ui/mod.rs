//! The window: events in, drawing out. What things mean is decided in [`crate::editor`].

mod blends;
mod canvas;
mod clipboard;
mod color_picker;
mod dialogs;
mod examples;
mod exporting;
mod fields;
mod icons;
mod images;
mod inspector;
mod jobs;
mod keys;
mod menus;
mod operations;
mod palette;
mod preview_bar;
mod problems;

mod session;
mod shape_list;
mod shortcut_sheet;
mod solid_view;
mod status;
mod studies;
mod theme;

mod widgets;
mod window;

use std::path::PathBuf;

use eframe::egui::{self, CentralPanel, Frame, Margin, Panel, Ui};

use self::canvas::Canvas;
use self::dialogs::Dialog;
use self::jobs::Jobs;
use self::session::{Intent, Purpose, Session};
use self::status::Toast;
use self::studies::Author;
use self::theme::Palette;
pub use self::window::run;
use crate::editor::{Command, Editor};
use crate::formats::snippet::Notation;
use crate::geometry::{Boolean, FillRule};
use crate::render::Scene;

/// The whole interface. It needs no window or GL context, so tests and benchmarks can drive it.
#[derive(Default)]
pub struct App {
    /// The document and the tools.
    pub editor: Editor,
    /// Ask for paths in a text field instead of the desktop's file dialog.
    pub types_paths: bool,
    context: egui::Context,
    scene: Scene,
    canvas: Canvas,
    session: Session,
    recovery: session::Recovery,
    recent: session::Recent,
    jobs: Jobs,
    dialog: Option<Dialog>,
    toast: Option<Toast>,
    list: shape_list::ListState,
    inspector: inspector::InspectorState,
    problems: problems::ProblemsState,
    studies: studies::Studies,
    blends: blends::Blends,
    images: images::Images,
    gallery: examples::Gallery,
    solid_view: Option<solid_view::SolidView>,
    /// Where a job leaves its answer for the export dialog.
    export_preview: Option<exporting::Preview>,
    /// What Copy As did last.
    copies_as: Option<(Command, Notation)>,
    /// Whether a field or a menu had the keyboard when the last frame ended.
    keyboard_was_taken: bool,
}

impl App {
    /// Opens `files`, or the example if there are none.
    pub fn new(context: &egui::Context, files: Vec<PathBuf>) -> Self {
        let mut app = Self::default();
        app.start(context, files);
        app
    }

    fn start(&mut self, context: &egui::Context, files: Vec<PathBuf>) {
        theme::install(context);
        self.context = context.clone();
        self.carry_out(if files.is_empty() { Intent::Example(examples::WELCOME) } else { Intent::OpenFiles(files) });
    }

    /// Handles one frame's input and draws it.
    pub fn show(&mut self, ui: &mut Ui) {
        self.collect_jobs();
        let after_field = self.leave_field_to_save(ui);
        self.handle_keys(ui);
        let dropped: Vec<PathBuf> = ui.input(|input| input.raw.dropped_files.iter().map(|f| f.path().into()).collect());
        if !dropped.is_empty() && self.dialog.is_none() {
            self.take_drop(dropped);
        }
        // The canvas takes its input first, so that the panels show this frame's faults and figures.
        self.canvas_input(ui);
        self.follow_files();
        self.refresh_studies();
        self.check_blends();

        // Tab goes through controls in the order that they are made, so those most wanted come first.
        self.preview_bar(ui);
        let palette = Palette::of(ui);
        let bar = |x, y| Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(x, y));
        Panel::top("menus").frame(bar(8, 5)).show(ui, |ui| self.menu_bar(ui));
        Panel::bottom("status").frame(bar(12, 3)).show(ui, |ui| self.status_line(ui));
        let side = Panel::right("side").default_size(280.0).size_range(268.0..=440.0);
        side.frame(bar(12, 6).inner_margin(Margin { left: 12, right: 6, top: 6, bottom: 6 })).show(ui, |ui| {
            ui.add_enabled_ui(self.is_editable() && self.editor.preview().is_none(), |ui| {
                self.shape_list(ui);
                self.inspector(ui);
            });
        });
        Panel::left("tools").resizable(false).exact_size(46.0).frame(bar(8, 8)).show(ui, |ui| self.toolbar(ui));
        CentralPanel::no_frame().show(ui, |ui| {
            self.canvas(ui);
            self.problems(ui);
        });

        after_field.into_iter().for_each(|command| self.run(command));
        self.invite(ui);
        self.show_solid(ui);

        self.show_toast(ui);
        self.show_dialog(ui);
        widgets::focus_ring(ui);
        self.rebuild_deferred();
        self.update_title();
        self.keep_recovery();
        self.keyboard_was_taken = ui.text_edit_focused() || ui.any_popup_open();
    }

    /// An image becomes the selection's texture, or a reference if nothing is selected. Other files are opened.
    fn take_drop(&mut self, mut paths: Vec<PathBuf>) {
        match paths.pop_if(|path| image::ImageFormat::from_path(path).is_ok()) {
            Some(image) => self.use_image(image, self.editor.selection().is_empty()),
            None => self.request(Intent::OpenFiles(paths)),
        }
    }

    /// The canvas's place in the window.
    pub fn canvas_rect(&self) -> egui::Rect {
        self.canvas.rect()
    }

    /// Whether a file is being read or written, or a mesh built, on another thread.
    pub fn is_working(&self) -> bool {
        self.jobs.current().is_some()
    }

    /// How many bytes the last frame sent to the GPU: in all, and to the index buffer.
    pub fn uploaded_bytes(&self) -> (usize, usize) {
        self.canvas.uploaded_bytes
    }

    fn is_editable(&self) -> bool {
        !self.jobs.holds_the_document()
    }

    fn shows_earcut(&self) -> bool {
        matches!(self.studies.author, Some(Author::Earcut))
    }

    fn is_enabled(&self, command: Command) -> bool {
        let applies = match command {
            Command::NextFault | Command::PreviousFault if self.problems.tab != problems::Tab::Faults => {
                !self.listed_findings().is_empty()
            }
            Command::ToggleEarcut if self.shows_earcut() => true,
            Command::Reload if !self.can_reload() => false,
            _ => command.is_enabled(&self.editor),
        };
        applies && (self.is_editable() || command == Command::Quit)
    }

    /// Runs a command, if it is enabled.
    pub fn run(&mut self, command: Command) {
        if !self.is_enabled(command) {
            return;
        }
        self.commit_field();
        if command.previews() {
            self.keep_recovery_now();
        }
        match command {
            Command::New => self.request(Intent::New),
            Command::Open => self.request(Intent::Choose),
            Command::Save | Command::SaveAs => {
                self.editor.keep_draft();
                if command == Command::Save { self.save(None) } else { self.ask_for_path(Purpose::Save(None)) }
            }
            Command::Export | Command::ExportAgain => self.begin_export(command == Command::ExportAgain),
            Command::ToggleSolid => self.solid_view = self.solid_view.is_none().then(Default::default),
            Command::ToggleTypedPaths => self.types_paths ^= true,
            Command::Quit => self.request(Intent::Quit),
            Command::Undo | Command::Redo => self.step_history(command),
            Command::Reload => self.request(Intent::Reload),
            Command::Paste => self.context.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Copy => self.copy(),
            Command::Cut => {
                self.copy();
                self.editor.run(Command::Delete);
            }
            _ if command == Command::CopyAgain || clipboard::COPY_AS.iter().any(|copy| copy.0 == command) => {
                self.copy_as(command)
            }
            Command::Union => self.combine(command, Boolean::Union),
            Command::Subtract => self.combine(command, Boolean::Subtract),
            Command::Intersect => self.combine(command, Boolean::Intersect),
            Command::Exclude => self.combine(command, Boolean::Exclude),
            Command::AddReference => self.ask_for_path(Purpose::Image { is_reference: true }),
            Command::ShowExamples => self.dialog = Some(Dialog::Examples),
            Command::ShowPalette => self.dialog = Some(Dialog::Palette(palette::Search::default())),
            Command::FixFault => self.propose_fix(None),
            Command::Repair => self.propose_repair(FillRule::NonZero),
            Command::Reduce => self.propose_reduction(),
            Command::ToggleEarcut => self.set_author((!self.shows_earcut()).then_some(Author::Earcut)),
            Command::ShowHazards => {
                self.studies.wants_hazards = true;
                self.problems.open(problems::Tab::Hazards);
            }
            Command::NextFault | Command::PreviousFault if self.problems.tab != problems::Tab::Faults => {
                self.step_finding(command == Command::NextFault)
            }
            Command::Rename => self.begin_rename(self.editor.selection().only_shape()),
            Command::ShowShortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::ToggleTheme if self.context.theme() == egui::Theme::Dark => {
                self.context.set_theme(egui::Theme::Light)
            }
            Command::ToggleTheme => self.context.set_theme(egui::Theme::Dark),
            Command::RepeatInRow | Command::RepeatAround => {
                self.editor.run(command);
                let (all, view) = (self.editor.selection_bounds(), self.editor.camera.visible());
                self.canvas.to_fit = (view.union(all) != view).then_some(all);
            }
            _ => self.editor.run(command),
        }
        self.context.request_repaint();
    }
}
