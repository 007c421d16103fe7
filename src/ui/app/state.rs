//! The parts of the window, and what programs may ask of it.

use std::path::PathBuf;

use eframe::egui::{Context, Rect};

use crate::editor::{Editor, WindowState};
use crate::formats::snippet::Notation;
use crate::ui::blends::Blends;
use crate::ui::canvas::Canvas;
use crate::ui::dialogs::Dialog;
use crate::ui::examples::{self, Gallery};
use crate::ui::images::Images;
use crate::ui::inspector::Inspector;
use crate::ui::jobs::Jobs;
use crate::ui::layers::Layers;
use crate::ui::problems::Problems;
use crate::ui::session::{Intent, Recent, Recovery, Session};
use crate::ui::solid_view::SolidView;
use crate::ui::theme;
use crate::ui::toast::Toast;

/// The whole interface. It needs no window or GL context, so tests and benchmarks can drive it.
#[derive(Default)]
pub struct App {
    /// The document and the tools.
    pub editor: Editor,
    /// Ask for paths in a text field instead of the desktop's file dialog.
    pub types_paths: bool,
    pub(super) context: Context,
    pub(super) canvas: Canvas,
    pub(super) layers: Layers,
    pub(super) inspector: Inspector,
    pub(super) problems: Problems,
    pub(super) solid_view: Option<SolidView>,
    pub(super) gallery: Gallery,
    pub(super) dialog: Option<Dialog>,
    pub(super) toast: Toast,
    pub(super) session: Session,
    pub(super) recovery: Recovery,
    pub(super) recent: Recent,
    pub(super) jobs: Jobs<Self>,
    pub(super) blends: Blends,
    pub(super) images: Images,
    /// What Copy As used last.
    pub(super) last_notation: Option<Notation>,
    /// Whether a field or a menu had the keyboard when the last frame ended.
    pub(super) keyboard_was_taken: bool,
}

impl App {
    /// Opens `files`, or the example if there are none.
    pub fn new(context: &Context, files: Vec<PathBuf>) -> Self {
        let mut app = Self::default();
        app.start(context, files);
        app
    }

    pub(super) fn start(&mut self, context: &Context, files: Vec<PathBuf>) {
        theme::install(context);
        self.context = context.clone();
        self.carry_out(if files.is_empty() {
            Intent::Example(examples::WELCOME)
        } else {
            Intent::OpenFiles(files)
        });
    }

    /// Keeps unsaved work in `folder` from now on, and offers any that was left there.
    pub fn keep_recovery_in(&mut self, folder: PathBuf) {
        self.recovery.keep_in(folder);
    }

    /// The canvas's place in the window.
    pub fn canvas_rect(&self) -> Rect {
        self.canvas.rect()
    }

    /// Whether a file is being read or written, or a mesh built, on another thread.
    pub fn is_working(&self) -> bool {
        let is_measuring =
            matches!(&self.dialog, Some(Dialog::Export(form)) if form.is_measuring());
        self.jobs.current().is_some() || self.problems.analysis.progress().is_some() || is_measuring
    }

    /// How many bytes the last frame sent to the GPU: in all, and to the index buffer.
    pub fn uploaded_bytes(&self) -> (usize, usize) {
        self.canvas.renderer.uploaded_bytes
    }

    /// Tells the editor what its commands need to know about the window.
    pub(super) fn describe_window(&mut self) {
        self.editor.window = WindowState {
            is_busy: self.jobs.holds_the_document(),
            can_reload: !self.session.reloadable().is_empty(),
            findings: self.problems.listed_findings(&self.editor).map(<[_]>::len),
            shows_earcut: self.problems.analysis.shows_earcut(),
            shows_solid: self.solid_view.is_some(),
            types_paths: self.types_paths,
        };
    }
}
