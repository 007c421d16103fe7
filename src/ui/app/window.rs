//! The native window around the [`App`], and what to say when there cannot be one.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui;

use super::App;
use crate::render::Gpu;
use crate::ui::session::Intent;

const APP_ID: &str = "shapewright";
const ICON: &[u8] = include_bytes!("../../../assets/shapewright.png");
const VIEW_KEY: &str = "view";
const Y_DOWN_KEY: &str = "y down";
const RECENT_KEY: &str = "recent files";
const NEEDS: &str = "\
The editor needs a display (X11 or Wayland) and OpenGL 3.3 or OpenGL ES 3.0. On Debian or Ubuntu, install:
  libgl1 libegl1 libgl1-mesa-dri libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2
The subcommands need none of this: see `shapewright --help`.";

static WINDOW_IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Opens the editor on `files`, and returns when it is closed.
pub fn run(files: Vec<PathBuf>) -> Result<(), String> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([720.0, 480.0]);
    let options = eframe::NativeOptions {
        viewport,
        depth_buffer: 24,
        ..Default::default()
    };
    let create: eframe::AppCreator = Box::new(|creation| {
        let gpu = Gpu::new(creation.gl.as_deref().ok_or("there is no OpenGL context")?)?;
        WINDOW_IS_OPEN.store(true, Ordering::Relaxed);
        let mut app = App::default();
        if let Some(storage) = creation.storage {
            app.restore(storage);
        }
        app.start(&creation.egui_ctx, files);
        app.canvas.renderer.gpu = Some(Arc::new(gpu));

        if let Some(folder) = eframe::storage_dir(APP_ID) {
            app.keep_recovery_in(folder.join("recovery"));
        }
        Ok(Box::new(app))
    });

    // winit and glutin panic when a system library is missing. Until the window is open, that is not a bug to report.
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if WINDOW_IS_OPEN.load(Ordering::Relaxed) {
            report_bug(info);
        }
    }));
    let cause = match panic::catch_unwind(AssertUnwindSafe(|| {
        eframe::run_native("Shapewright", options, create)
    })) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(error)) if WINDOW_IS_OPEN.load(Ordering::Relaxed) => {
            return Err(format!(
                "The window was lost ({error}). The next start offers any unsaved work."
            ));
        }
        Ok(Err(error)) => error.to_string(),
        Err(payload) if WINDOW_IS_OPEN.load(Ordering::Relaxed) => panic::resume_unwind(payload),
        Err(payload) => payload
            .downcast_ref::<String>()
            .cloned()
            .unwrap_or("a system library is missing".to_owned()),
    };
    // winit starts its messages with the place in its own source.
    let cause = cause
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*cause, |split| split.1);
    Err(format!(
        "Cannot open a window: {}.\n{NEEDS}",
        cause.trim_end_matches('.')
    ))
}

/// eframe shrinks a window to the screen, but forgets its title bar, which pushes the status line off.
fn fit_small_screen(context: &egui::Context) {
    let screen = context.input(|input| input.viewport().monitor_size);
    if screen.is_some_and(|screen| context.content_rect().height() >= screen.y) {
        context.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
    }
}

impl App {
    /// eframe itself remembers the window's place, the panels' sizes and the theme.
    fn restore(&mut self, storage: &dyn eframe::Storage) {
        self.editor.view = eframe::get_value(storage, VIEW_KEY).unwrap_or_default();
        self.editor.camera.y_down = eframe::get_value(storage, Y_DOWN_KEY).unwrap_or_default();
        self.recent = eframe::get_value(storage, RECENT_KEY).unwrap_or_default();
    }
}

impl eframe::App for App {
    /// A minimised window never runs `ui`, so a close has to be caught here.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        // Wayland names the screen only once the window is on it.
        if context.cumulative_frame_nr() < 8 {
            fit_small_screen(context);
        }
        self.collect_jobs();
        self.keep_recovery();
        if context.input(|input| input.viewport().close_requested()) && !self.session.is_closing {
            context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            context.send_viewport_cmd(egui::ViewportCommand::Minimized(false));
            self.request(Intent::Quit);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, VIEW_KEY, &self.editor.view);
        eframe::set_value(storage, Y_DOWN_KEY, &self.editor.camera.y_down);
        eframe::set_value(storage, RECENT_KEY, &self.recent);
    }

    fn on_exit(&mut self, gl: Option<&glow::Context>) {
        // The window may also be going because the display has, and then its work is still wanted.
        if self.session.is_closing {
            self.recovery.discard();
        }
        self.recovery.finish();
        if let Some((gpu, gl)) = self.canvas.renderer.gpu.take().zip(gl) {
            gpu.destroy(gl);
        }
    }
}
