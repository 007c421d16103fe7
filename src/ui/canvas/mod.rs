//! The canvas: the grid, the GPU's drawing of the document, and the marks over it.

mod backdrop;
mod close_up;
mod faults;
mod findings;
mod handles;
mod input;
mod leeway;
mod marks;
mod meshes;
mod pen;

use std::sync::{Arc, Mutex};

use eframe::egui::{Color32, Pos2, Rect, Role, Sense, Ui, WidgetInfo};

pub(super) use self::meshes::painted;
use self::pen::Pen;
use super::theme::Palette;
use super::{App, problems};
use crate::editor::View;
use crate::geometry::{Bounds, Point};
use crate::render::{Gpu, Upload};

#[derive(Default)]
pub(super) struct Canvas {
    pub gpu: Option<Arc<Gpu>>,
    /// Uploads wait here for a frame that really gets painted.
    uploads: Arc<Mutex<Vec<Upload>>>,
    pub uploaded_bytes: (usize, usize),
    /// What to fit in view once the canvas's size is known.
    pub to_fit: Option<Bounds>,
    /// What was last fitted, and the camera then. Until that moves, the fit follows the size of the canvas.
    fitted: Option<(Bounds, Point, f64)>,
    /// How tall the bar under a preview is.
    pub bar_height: f32,
    rect: Option<Rect>,
    pointer: input::PointerState,
    close_ups: close_up::Cache,
    foreign: findings::ForeignTriangles,
}

impl Canvas {
    pub fn rect(&self) -> Rect {
        self.rect.unwrap_or(Rect::from_min_max(Pos2::ZERO, Pos2::ZERO))
    }
}

impl App {
    /// How much of the canvas's foot the problems panel covers.
    pub(super) fn covered_height(&self) -> f32 {
        if self.shows_problems() { problems::HEIGHT } else { 0.0 }
    }

    pub(super) fn canvas(&mut self, ui: &mut Ui) {
        let (rect, palette) = (ui.available_rect_before_wrap(), Palette::of(ui));
        let open = rect.with_max_y(rect.bottom() - self.covered_height());
        let is_resized = self.canvas.rect.replace(rect) != Some(rect);
        self.editor.camera.viewport = Point::new(rect.width().max(1.0).into(), rect.height().max(1.0).into());
        self.editor.camera.covered = (self.covered_height() + self.canvas.bar_height).min(rect.height() * 0.6).into();
        let (is_untouched, camera) = (self.editor.document().undo_label().is_none(), &mut self.editor.camera);
        let refit = self
            .canvas
            .fitted
            .filter(|&(_, center, zoom)| is_resized && is_untouched && (center, zoom) == (camera.center, camera.zoom));
        if let Some(area) = self.canvas.to_fit.take().or(refit.map(|fitted| fitted.0)) {
            camera.fit(area);
            self.canvas.fitted = Some((area, camera.center, camera.zoom));
        }

        let response = ui.interact(open, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
        if response.hovered() || self.editor.is_dragging() {
            ui.set_cursor_icon(self.cursor());
        }
        if self.editor.is_idle() {
            response.context_menu(|ui| self.context_menu(ui));
        }

        let pen = Pen::new(ui.painter_at(rect), self.editor.camera, palette);
        let View { is_clean, backdrop: [red, green, blue], .. } = self.editor.view;
        if is_clean {
            pen.painter.rect_filled(rect, 0, Color32::from_rgb(red, green, blue));
        } else {
            backdrop::paint(&pen, &self.editor);
        }
        let is_blended = self.inspector.posing.share.take().is_some_and(|share| self.editor.begin_blend(share));
        self.paint_meshes(&pen);
        if is_blended {
            faults::paint(&pen, &self.editor, None);
            if !is_clean {
                backdrop::paint_numbers(&pen, &self.editor);
            }
            return self.editor.abort();
        }
        self.canvas.foreign.paint(&pen, self.studies.audited.as_ref());
        findings::paint(&pen, self.listed_findings(), self.problems.emphasised_finding());
        faults::paint(&pen, &self.editor, self.problems.hovered_fault.or(self.editor.focused_fault()));
        if !is_clean {
            leeway::paint(&pen, &self.editor);
            marks::paint(&pen, &self.editor);
            handles::paint(&pen, &self.editor);
            backdrop::paint_numbers(&pen, &self.editor);
        }
        faults::paint_badges(&pen, &self.editor);
    }
}
