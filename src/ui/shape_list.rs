//! The list of shapes, front first. Only the rows in view are built.

use eframe::egui::{
    Frame, Id, Key, Panel, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui, UiBuilder, Vec2, vec2,
};

use super::App;
use super::icons::{self, Icon};
use super::theme::{Palette, color32};
use super::widgets::{self, ROW_HEIGHT};
use crate::document::ShapeId;
use crate::editor::{Editor, Selection};

#[derive(Default)]
pub(super) struct ListState {
    renaming: Option<Renaming>,
    /// The selection that the list last scrolled to.
    followed: u64,
    /// Where a Shift-click's range starts.
    anchor: Option<ShapeId>,
}

struct Renaming {
    id: ShapeId,
    text: String,
    is_new: bool,
}

impl App {
    pub(super) fn begin_rename(&mut self, id: Option<ShapeId>) {
        let text = |id| self.editor.document()[id].details().name.clone();
        (self.list.renaming, self.list.followed) = (id.map(|id| Renaming { id, text: text(id), is_new: true }), 0);
    }

    pub(super) fn shape_list(&mut self, ui: &mut Ui) {
        let (count, room) = (self.editor.document().shapes().len(), ui.available_height());
        // Only the user changes its height, so the inspector does not jump as shapes come and go.
        let height = 32.0 + (room * 0.2 / ROW_HEIGHT).floor().max(3.0) * ROW_HEIGHT;
        let panel = Panel::top("shapes")
            .resizable(true)
            .default_size(height)
            .size_range((0.17 * room).max(84.0)..=(0.7 * room).max(84.0));
        panel.frame(Frame::new()).show(ui, |ui| {
            widgets::heading(ui, "Shapes");
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().id_salt("shapes").auto_shrink(false).animated(false);
            area.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
                let top = ui.cursor().top() - rows.start as f32 * ROW_HEIGHT;
                if count == 0 {
                    ui.weak("None yet. Press P and click to draw one.");
                }
                self.follow_selection(ui, rows.start);
                // A row can reorder or delete shapes, so the ids are taken first.
                let in_view = self.editor.document().shapes().iter().rev().skip(rows.start).take(rows.len());
                in_view
                    .map(|shape| shape.id())
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|id| self.shape_row(ui, id, top));
            });
        });
    }

    fn follow_selection(&mut self, ui: &Ui, first_row: usize) {
        let (document, generation) = (self.editor.document(), self.editor.selection_generation());
        if std::mem::replace(&mut self.list.followed, generation) != generation
            && let Some(position) = self.editor.selection().only_shape().and_then(|id| document.position(id))
        {
            widgets::scroll_to_row(ui, document.shapes().len() - 1 - position, first_row, ROW_HEIGHT);
        }
    }

    fn shape_row(&mut self, ui: &mut Ui, id: ShapeId, top: f32) {
        let (Some(shape), palette) = (self.editor.document().get(id), Palette::of(ui)) else { return };
        let (details, selected) = (shape.details(), self.editor.selection().has(id));
        let row = widgets::list_row(ui, Id::unique(id), &details.name, selected, Sense::click_and_drag());
        let (rect, hidden, locked, fill) = (row.rect, details.hidden, details.locked, color32(details.style.fill()));

        let swatch = Rect::from_center_size(rect.left_center() + vec2(14.0, 0.0), Vec2::splat(12.0));
        if shape.refusal().is_some() {
            icons::paint(ui.painter(), Icon::Fault, swatch.center(), 16.0, palette.fault);
        } else {
            let color = fill.gamma_multiply(if hidden { 0.35 } else { 1.0 });
            let (corner, rim) =
                (if shape.circle().is_some() { 6 } else { 3 }, Stroke::new(1.0, palette.weak.gamma_multiply(0.4)));
            ui.painter().rect(swatch, corner, color, rim, StrokeKind::Inside);
        }
        let name_rect = Rect::from_x_y_ranges(rect.left() + 30.0..=rect.right() - 58.0, rect.y_range());
        let lock_name = format!("{} {}", if locked { "Unlock" } else { "Lock" }, details.name);
        let eye_name = format!("{} {}", if hidden { "Show" } else { "Hide" }, details.name);
        if self.list.renaming.as_ref().is_some_and(|renaming| renaming.id == id) {
            self.rename_field(ui, name_rect);
        } else {
            widgets::line_of_text(ui, name_rect, &details.name, if hidden { palette.weak } else { palette.text });
        }
        let eye = if hidden { Icon::ClosedEye } else { Icon::Eye };
        let buttons = [
            (19.0, hidden || selected, eye, eye_name, Editor::toggle_hidden as fn(&mut Editor, &[ShapeId])),
            (43.0, locked, Icon::Lock, lock_name, Editor::toggle_locked),
        ];
        for (inset, _, icon, name, toggle) in buttons.into_iter().filter(|button| button.1 || row.contains_pointer()) {
            let place = Rect::from_center_size(rect.right_center() - vec2(inset, 0.0), Vec2::splat(24.0));
            let mut ui = ui.new_child(UiBuilder::new().max_rect(place).id_salt((id, inset as u8)));
            if widgets::icon_button(&mut ui, icon, &name, (icon == Icon::Lock).then_some(locked), 24.0).clicked()
                && self.editor.is_idle()
            {
                toggle(&mut self.editor, &[id]);
            }
        }
        self.row_input(ui, &row, id, top);
    }

    fn row_input(&mut self, ui: &Ui, row: &Response, id: ShapeId, top: f32) {
        let takes_hold = (row.secondary_clicked() || row.drag_started()) && !self.editor.selection().has(id);
        if row.double_clicked() {
            self.begin_rename(Some(id));
        } else if row.clicked() || takes_hold {
            self.editor.cancel_gesture();
            self.click_row(id, ui.input(|input| input.modifiers));
        }
        if let Some(pointer) = row.interact_pointer_pos().filter(|_| row.dragged() || row.drag_stopped()) {
            let (document, count) = (self.editor.document(), self.editor.document().shapes().len());
            let gap = (((pointer.y - top) / ROW_HEIGHT).round().max(0.0) as usize).min(count);
            ui.painter().hline(
                row.rect.x_range(),
                top + gap as f32 * ROW_HEIGHT,
                Stroke::new(2.0, Palette::of(ui).accent),
            );
            if let Some(from) = document.position(id).filter(|_| row.drag_stopped()) {
                self.editor.edit().reorder(id, count - gap - usize::from(count - gap > from));
                self.editor.commit("Reorder");
            }
        }
        row.context_menu(|ui| self.context_menu(ui));
    }

    fn click_row(&mut self, id: ShapeId, modifiers: eframe::egui::Modifiers) {
        let document = self.editor.document();
        let range = self.list.anchor.and_then(|anchor| document.position(anchor)).zip(document.position(id));
        let selection = match range.filter(|_| modifiers.shift) {
            Some((a, b)) => Selection::of_shapes(document.shapes()[a.min(b)..=a.max(b)].iter().map(|shape| shape.id())),
            None => {
                let mut selection =
                    if modifiers.command { self.editor.selection().clone() } else { Selection::default() };
                selection.toggle(Selection::of_shapes([id]));
                self.list.anchor = Some(id);
                selection
            }
        };
        self.editor.select(selection);
    }

    fn rename_field(&mut self, ui: &mut Ui, rect: Rect) {
        let Some(renaming) = &mut self.list.renaming else { return };
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(0.0, 2.0)).translate(vec2(-4.0, 0.0))));
        let field = TextEdit::singleline(&mut renaming.text).id(Id::unique("rename")).hint_text("Name").show(&mut ui);
        widgets::named(field.response.response.clone(), "Shape name");
        if std::mem::take(&mut renaming.is_new) {
            widgets::take_keyboard(&ui, &field, &renaming.text);
        } else if !field.response.has_focus() {
            let (id, name) = (renaming.id, renaming.text.trim().to_owned());
            self.list.renaming = None;
            if !name.is_empty() && !ui.input(|input| input.key_pressed(Key::Escape)) {
                self.editor.edit().edit_details(id, |details| details.name = name);
                self.editor.commit("Rename");
            }
        }
    }
}
