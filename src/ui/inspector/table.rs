//! The selected shape's points, linked both ways to the canvas. Only the rows in view are built.

use eframe::egui::{Button, CollapsingHeader, Label, RichText, ScrollArea, Ui, vec2};

use crate::document::ShapeId;
use crate::editor::{Editor, Selection, free_nodes};
use crate::geometry::Transform;
use crate::scene::SceneShape;
use crate::ui::{fields, widgets};

const ROW_HEIGHT: f32 = 24.0;
const ROW_PITCH: f32 = ROW_HEIGHT + 2.0;

#[derive(Default)]
pub(super) struct PointTable {
    /// The selection that it last scrolled to.
    followed: u64,
}

impl PointTable {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, panel_height: f32) {
        let selected = editor
            .selection()
            .only_shape()
            .map(|id| &editor.scene()[id]);
        let is_listed = |shape: &&SceneShape| {
            shape.is_figure() && (shape.is_polygon() || free_nodes(shape).next().is_some())
        };
        let Some((id, count)) = selected
            .filter(is_listed)
            .map(|shape| (shape.id(), shape.nodes().points().len()))
        else {
            return;
        };
        ui.separator();
        let spare = panel_height - ui.min_rect().height();
        CollapsingHeader::new("Points").show_unindented(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, ROW_PITCH - ROW_HEIGHT);
            // It takes what the inspector has to spare.
            let height = ((spare - 3.0 * ROW_PITCH) / ROW_PITCH).floor().max(8.0) * ROW_PITCH;
            let rings = editor.scene()[id].nodes().ring_count() as usize;
            let width = 12.0 + 8.0 * format!("{rings}:{count}").len() as f32;
            ui.horizontal(|ui| {
                ui.set_max_width(ui.available_width() - 8.0);
                ui.add_space(width + 4.0);
                let title = |ui: &mut Ui, name| {
                    ui.add_sized(
                        vec2(ui.available_width(), 14.0),
                        Label::new(RichText::new(name).weak()),
                    )
                };
                fields::pair(ui, |ui| title(ui, "X"), |ui| title(ui, "Y"))
            });
            let area = ScrollArea::vertical()
                .id_salt("points")
                .max_height(height)
                .min_scrolled_height(height)
                .animated(false);
            area.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
                // Room for the scroll bar.
                ui.set_max_width(ui.available_width() - 8.0);
                let generation = editor.selection_generation();
                let first = editor
                    .selection()
                    .vertices(id)
                    .and_then(|nodes| nodes.first().copied());
                if let Some(node) = first
                    .filter(|_| std::mem::replace(&mut self.followed, generation) != generation)
                {
                    widgets::scroll_to_row(ui, node as usize, rows.start, ROW_PITCH);
                }
                // A half-typed number must never land on another row.
                for node in rows {
                    ui.push_id((id, node, count), |ui| {
                        ui.horizontal(|ui| self.point_row(ui, editor, id, node as u32, width))
                    });
                }
            });
        });
    }

    fn point_row(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        id: ShapeId,
        node: u32,
        label_width: f32,
    ) {
        ui.spacing_mut().button_padding.x = 2.0;
        let nodes = editor.scene()[id].nodes();
        let place = nodes.place(node);
        let at = nodes.point(node);
        let is_selected = editor
            .selection()
            .vertices(id)
            .is_some_and(|held| held.contains(&node));
        let row = Selection::of_vertices(id, [node]);
        let step = editor.grid().step();
        if ui
            .add_sized(
                vec2(label_width, ROW_HEIGHT),
                Button::selectable(is_selected, place.to_string()).truncate(),
            )
            .clicked()
            && editor.is_idle()
        {
            let mut selection = if ui.input(|input| input.modifiers.any()) {
                editor.selection().clone()
            } else {
                Selection::default()
            };
            selection.toggle(row.clone());
            editor.select(selection);
            self.followed = editor.selection_generation();
            editor.bring_into_view(at);
        }
        let cell = |ui: &mut Ui, axis: &str, value: f64| {
            fields::cell(
                ui,
                &format!("{axis} of point {place}"),
                value,
                step,
                fields::ANY,
            )
        };
        let typed = fields::pair(ui, |ui| cell(ui, "X", at.x), |ui| cell(ui, "Y", at.y));
        if let Some(target) = fields::retyped(at, typed) {
            editor.edit_field("Move", |editor| {
                editor.transform_part(&row, Transform::carrying(at, target));
            });
        }
    }
}
