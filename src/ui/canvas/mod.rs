//! The canvas: the grid, the GPU's drawing of the document, and the marks over it.

mod backdrop;
mod close_up;
mod faults;
mod findings;
mod input;
mod marks;
mod pen;

use std::sync::{Arc, Mutex, PoisonError};

use eframe::egui::{Color32, PaintCallback, Pos2, Rect, Role, Sense, Ui, WidgetInfo};

use self::pen::Pen;
use super::theme::Palette;
use super::{App, problems};
use crate::geometry::{Bounds, Point};
use crate::render::{Gpu, Inks, Upload};

#[derive(Default)]
pub(super) struct Canvas {
    pub gpu: Option<Arc<Gpu>>,
    /// Uploads wait here for a frame that really gets painted.
    uploads: Arc<Mutex<Vec<Upload>>>,
    pub uploaded_bytes: (usize, usize),
    /// What to fit in view once the canvas's size is known.
    pub to_fit: Option<Bounds>,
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
        self.canvas.rect = Some(rect);
        self.editor.camera.viewport = Point::new(rect.width().max(1.0).into(), rect.height().max(1.0).into());
        self.editor.camera.covered = self.covered_height().min(rect.height() * 0.6).into();
        if let Some(area) = self.canvas.to_fit.take() {
            self.editor.camera.fit(area);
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
        backdrop::paint(&pen, &self.editor);
        self.paint_meshes(&pen);
        let close_ups = self.scene.close_ups(self.editor.document(), &self.editor.camera);
        self.canvas.close_ups.paint(&pen, &self.editor, &close_ups, self.studies.audited.is_none());
        self.canvas.foreign.paint(&pen, self.studies.audited.as_ref());
        findings::paint(&pen, self.listed_findings(), self.problems.emphasised_finding());
        faults::paint(&pen, &self.editor, self.problems.hovered_fault.or(self.editor.focused_fault()));
        marks::paint(&pen, &self.editor);
        if self.editor.document().shapes().is_empty() && self.editor.is_idle() && self.studies.author.is_none() {
            marks::invite(&pen);
        }
        backdrop::paint_numbers(&pen, &self.editor);
    }

    fn paint_meshes(&mut self, pen: &Pen) {
        let damage = self.editor.take_damage();
        self.scene.update(self.editor.document(), damage);
        self.scene.show_selection(self.editor.document(), self.editor.selection(), self.editor.selection_generation());
        let uploads = self.scene.take_uploads();
        let indices = uploads.iter().filter(|upload| upload.is_indices());
        self.canvas.uploaded_bytes = (uploads.iter().map(Upload::bytes).sum(), indices.map(Upload::bytes).sum());

        let Some(gpu) = self.canvas.gpu.clone() else { return };
        let queue = Arc::clone(&self.canvas.uploads);
        queue.lock().unwrap_or_else(PoisonError::into_inner).extend(uploads);
        let ink = |color: Color32| [color.r(), color.g(), color.b()].map(|channel| f32::from(channel) / 255.0);
        let inks = Inks { accent: ink(pen.palette.accent), unfilled: ink(pen.palette.weak) };
        let frame = self.scene.frame(&self.editor.camera, self.editor.view, inks);
        let frame = if self.studies.audited.is_some() { frame.without_fills() } else { frame };
        let callback = egui_glow::CallbackFn::new(move |info, painter| {
            let uploads = std::mem::take(&mut *queue.lock().unwrap_or_else(PoisonError::into_inner));
            uploads.iter().for_each(|upload| gpu.upload(painter.gl(), upload));
            gpu.draw(painter.gl(), &frame, info.pixels_per_point);
        });
        pen.painter.add(PaintCallback { rect: self.canvas.rect(), callback: Arc::new(callback) });
    }
}
