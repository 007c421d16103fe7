//! Where the canvas is, and the order in which it is painted.

use eframe::egui::{Color32, Rect, Role, Sense, Ui, WidgetInfo};

use super::input::{PointerState, Surface};
use super::pen::Pen;
use super::renderer::Renderer;
use super::{backdrop, close_up, faults, findings, handles, kernel, marks};
use crate::editor::Editor;
use crate::geometry::{Bounds, Point};
use crate::ui::images::Images;
use crate::ui::menus;
use crate::ui::problems::Problems;
use crate::ui::theme::Palette;

/// The side panels' resize handles reach this far into the canvas.
const RESIZE_REACH: f32 = 5.0;

/// An area that was fitted in view, and where that put the camera.
#[derive(Clone, Copy)]
struct Fit {
    area: Bounds,
    center: Point,
    zoom: f64,
}

#[derive(Default)]
pub(in crate::ui) struct Canvas {
    pub renderer: Renderer,
    /// How tall the bar under a preview is.
    pub bar_height: f32,
    rect: Option<Rect>,
    /// How much of its foot a panel covers.
    covered: f32,
    /// Until the camera moves, the last fit follows the size of the canvas.
    fit: Option<Fit>,
    pointer: PointerState,
    close_ups: close_up::Cache,
    foreign: findings::ForeignTriangles,
}

impl Canvas {
    pub fn rect(&self) -> Rect {
        self.rect.unwrap_or(Rect::ZERO)
    }

    /// The part that no panel covers.
    pub fn open_rect(&self) -> Rect {
        self.rect().with_max_y(self.rect().bottom() - self.covered)
    }

    pub fn take_input(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        has_pointer: bool,
        has_keyboard: bool,
    ) {
        let open = if has_pointer {
            self.open_rect().shrink2([RESIZE_REACH, 0.0].into())
        } else {
            Rect::NOTHING
        };
        self.pointer.take_input(
            &Surface {
                ui,
                origin: self.rect().min,
                open,
            },
            editor,
            has_keyboard,
        );
    }

    /// Takes the room that is left, and has the camera follow.
    pub fn lay_out(&mut self, ui: &mut Ui, editor: &mut Editor, covered: f32) {
        let rect = ui.available_rect_before_wrap();
        let is_resized = self.rect.replace(rect) != Some(rect);
        self.covered = covered;
        let is_untouched = editor.document().undo_label().is_none();
        let camera = &mut editor.camera;
        camera.viewport = Point::new(rect.width().max(1.0).into(), rect.height().max(1.0).into());
        camera.covered = (covered + self.bar_height).min(rect.height() * 0.6).into();
        let refit = self.fit.filter(|fit| {
            is_resized && is_untouched && fit.center == camera.center && fit.zoom == camera.zoom
        });
        if let Some(area) = editor.to_fit.take().or(refit.map(|fit| fit.area)) {
            camera.fit(area);
            self.fit = Some(Fit {
                area,
                center: camera.center,
                zoom: camera.zoom,
            });
        }
        let response = ui.interact(
            self.open_rect(),
            ui.scope_id().with("canvas"),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
        if response.hovered() || editor.is_dragging() {
            ui.set_cursor_icon(self.pointer.cursor(editor));
        }
        if editor.is_idle() {
            response.context_menu(|ui| menus::context_menu(ui, editor));
        }
    }

    pub fn paint(&mut self, ui: &Ui, editor: &mut Editor, problems: &Problems, images: &Images) {
        let pen = Pen::new(ui.painter_at(self.rect()), editor.camera, Palette::of(ui));
        let is_clean = editor.view.is_clean;
        if is_clean {
            let [red, green, blue] = editor.view.backdrop;
            pen.painter
                .rect_filled(self.rect(), 0, Color32::from_rgb(red, green, blue));
        } else {
            backdrop::paint(&pen, editor);
        }
        let audited = problems.analysis.audited.as_ref();
        self.renderer.paint(&pen, editor, images, audited.is_none());
        let close_ups = self
            .renderer
            .layout
            .close_ups(editor.scene(), &editor.camera);
        self.close_ups
            .paint(&pen, editor, &close_ups, audited.is_none());
        if editor.is_blending() {
            faults::paint(&pen, editor, None);
        } else {
            self.foreign.paint(&pen, audited);
            findings::paint(
                &pen,
                problems.listed_findings(editor).unwrap_or_default(),
                problems.emphasised_finding(),
            );
            faults::paint(
                &pen,
                editor,
                problems.hovered_fault.or(editor.focused_fault()),
            );
            if !is_clean {
                kernel::paint(&pen, editor);
                marks::paint(&pen, editor);
                handles::paint(&pen, editor);
            }
        }
        if !is_clean {
            backdrop::paint_numbers(&pen, editor);
        }
        faults::paint_badges(&pen, editor);
    }
}
