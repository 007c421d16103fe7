//! The inspector's sections, in their order.

use eframe::egui::{ScrollArea, Ui};

use super::poses::Poses;
use super::summary::Summary;
use super::table::PointTable;
use super::{fill, geometry, mesh, stroke, texture};
use crate::document::Color;
use crate::editor::Editor;
use crate::scene::SceneShape;
use crate::ui::blends::Blends;
use crate::ui::images::Images;
use crate::ui::{fields, widgets};

#[derive(Default)]
pub(in crate::ui) struct Inspector {
    summary: Summary,
    poses: Poses,
    table: PointTable,
}

impl Inspector {
    /// How far to blend the selected shape in this frame.
    pub fn take_blend(&mut self) -> Option<f64> {
        self.poses.share.take()
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, images: &Images, blends: &Blends) {
        self.summary.refresh(editor);
        ui.add_space(4.0);
        let height = ui.available_height();
        ScrollArea::vertical()
            .id_salt("inspector")
            .auto_shrink(false)
            .show(ui, |ui| {
                // Room for the scroll bar.
                ui.set_max_width(ui.available_width() - 6.0);
                // A half-typed number must never land on another selection.
                ui.push_id(editor.selection_generation(), |ui| {
                    self.sections(ui, editor, images, blends);
                });
                self.table.show(ui, editor, height);
            });
        if !ui.input(|input| input.pointer.any_down()) {
            editor.commit_field();
        }
    }

    fn sections(&mut self, ui: &mut Ui, editor: &mut Editor, images: &Images, blends: &Blends) {
        let is_posed = editor.only_figure().is_some_and(SceneShape::is_posed);
        if !editor.selection().is_empty() {
            let is_free = editor.selected().any(|shape| !shape.is_locked());
            ui.add_enabled_ui(is_free, |ui| geometry::show(ui, editor, &self.summary));
            ui.separator();
        }
        if is_posed {
            self.poses.show(ui, editor, blends);
            ui.separator();
        }
        let styles = &self.summary.styles;
        if !styles.all.is_empty() && !editor.selection().has_vertices() {
            widgets::heading(ui, "Style");
            fill::show(ui, editor, styles);
            stroke::show(ui, editor, &self.summary);
            fill::fringe(ui, editor, styles);
            if styles.common(|style| style.is_unfilled) != Some(true) {
                texture::show(ui, editor, styles, images);
            }
            ui.separator();
        }
        if editor.view.is_clean {
            backdrop(ui, &mut editor.view.backdrop);
            ui.separator();
        }
        mesh::show(ui, editor, self.summary.totals);
        if !is_posed {
            self.poses.show(ui, editor, blends);
        }
    }
}

fn backdrop(ui: &mut Ui, backdrop: &mut [u8; 3]) {
    widgets::heading(ui, "Preview background");
    let [red, green, blue] = *backdrop;
    let shown = Color([red, green, blue, u8::MAX]);
    if let Some(Color([red, green, blue, _])) = ui
        .horizontal(|ui| fields::color(ui, "Background", Some(shown)))
        .inner
    {
        *backdrop = [red, green, blue];
    }
}
