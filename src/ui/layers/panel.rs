//! Showing the rows that are in view, and what a click or a drag on one does.

use eframe::egui::style::ScrollAnimation;
use eframe::egui::{
    Id, Key, Modifiers, PointerButton, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind,
    TextEdit, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::drop::{Landing, Mark};
use super::rows::{Row, Rows};
use crate::document::{GroupKind, ShapeId};
use crate::editor::{Editor, Selection};
use crate::scene::SceneShape;
use crate::ui::icons::{self, Icon};
use crate::ui::menus;
use crate::ui::theme::{Palette, color32};
use crate::ui::widgets::{self, ROW_HEIGHT};

const INDENT: f32 = 14.0;
/// The room at the left of a row for the arrow that opens a group.
const ARROW_WIDTH: f32 = 18.0;
const BUTTON_SIDE: f32 = 24.0;

#[derive(Default)]
pub(in crate::ui) struct Layers {
    rows: Rows,
    search: String,
    wants_keyboard: bool,
    renaming: Option<Renaming>,
    /// The selection that the list last scrolled to.
    followed: u64,
    /// Where a Shift-click's range starts.
    anchor: Option<ShapeId>,
    is_dragging: bool,
}

struct Renaming {
    id: ShapeId,
    text: String,
    is_new: bool,
}

/// However deep a shape is, its name keeps half of the row.
fn indent(depth: usize, width: f32) -> f32 {
    (depth as f32 * INDENT).min(width / 2.0 - ARROW_WIDTH)
}

impl Layers {
    pub fn is_dragging(&self) -> bool {
        self.is_dragging
    }

    pub fn begin_search(&mut self) {
        self.wants_keyboard = true;
    }

    pub fn begin_rename(&mut self, editor: &Editor, id: ShapeId) {
        if self.rows.position(id).is_none() {
            self.search.clear();
            self.rows.search_for("");
        }
        self.renaming = Some(Renaming {
            id,
            text: editor.document()[id].details.name.clone(),
            is_new: true,
        });
        self.followed = 0;
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.search_field(ui);
        let followed = self.reveal_selection(editor);
        self.rows.refresh(editor.document());
        if self.rows.list().is_empty() {
            ui.weak(if self.search.trim().is_empty() {
                "None yet. Press P and click to draw one."
            } else {
                "No layer has that name."
            });
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .id_salt("layers")
            .auto_shrink(false)
            .animated(false);
        area.show_rows(ui, ROW_HEIGHT, self.rows.list().len(), |ui, in_view| {
            let top = ui.cursor().top() - in_view.start as f32 * ROW_HEIGHT;
            if followed
                && let Some(number) = self
                    .rows
                    .list()
                    .iter()
                    .position(|row| editor.selection().has(row.id))
            {
                widgets::scroll_to_row(ui, number, in_view.start, ROW_HEIGHT);
            }
            for number in in_view {
                self.row(ui, editor, self.rows.list()[number]);
            }
            if self.is_dragging {
                self.drag(ui, editor, top);
            }
        });
    }

    fn search_field(&mut self, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.search)
            .id(Id::unique("layer search"))
            .hint_text("Find a layer");
        let field = field
            .desired_width(f32::INFINITY)
            .margin(vec2(8.0, 5.0))
            .show(ui);
        if std::mem::take(&mut self.wants_keyboard) {
            widgets::take_keyboard(ui, &field, &self.search);
        }
        let field = widgets::named(field.response.response, "Find a layer");
        let is_given_up = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
        if is_given_up {
            self.search.clear();
        }
        if field.changed() || is_given_up {
            self.rows.search_for(&self.search);
            self.followed = 0;
        }
    }

    /// Opens the groups around a new selection, and returns whether there is one.
    fn reveal_selection(&mut self, editor: &Editor) -> bool {
        if editor.is_dragging() || self.followed == editor.selection_generation() {
            return false;
        }
        self.followed = editor.selection_generation();
        for group in editor
            .selection()
            .ids()
            .flat_map(|id| editor.document().ancestors(id))
        {
            self.rows.set_open(group, true);
        }
        true
    }

    fn row(&mut self, ui: &mut Ui, editor: &mut Editor, row: Row) {
        // The menu of a row above may have deleted it.
        let Some(shape) = editor.scene().get(row.id) else {
            return;
        };
        let palette = Palette::of(ui);
        let details = shape.details();
        let is_selected = editor.selection().has(row.id);
        if !is_selected && editor.is_in_selection(row.id) {
            let rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
            ui.painter()
                .rect_filled(rect, 0, palette.accent.gamma_multiply(0.08));
        }
        let response = widgets::list_row(
            ui,
            Id::unique(row.id),
            &details.name,
            is_selected,
            Sense::click_and_drag(),
        );
        let rect = response.rect;
        let left = rect.left() + indent(row.depth, rect.width());
        let at = |x: f32| pos2(x, rect.center().y);
        paint_kind(
            ui,
            editor,
            shape,
            Rect::from_center_size(at(left + ARROW_WIDTH + 7.0), Vec2::splat(12.0)),
        );

        let is_pointed_at = response.contains_pointer() && !self.is_dragging;
        let has_lock = details.locked || is_pointed_at;
        let has_eye = details.hidden || is_selected || is_pointed_at;
        let buttons = if has_lock { 2.0 } else { f32::from(has_eye) };
        let name_rect = Rect::from_x_y_ranges(
            left + ARROW_WIDTH + 20.0..=rect.right() - 6.0 - buttons * BUTTON_SIDE,
            rect.y_range(),
        );
        let is_renamed = self
            .renaming
            .as_ref()
            .is_some_and(|renaming| renaming.id == row.id);
        if !is_renamed {
            widgets::line_of_text(
                ui,
                name_rect,
                &details.name,
                if shape.is_hidden() {
                    palette.weak
                } else {
                    palette.text
                },
            );
        }
        let mut button = |x: f32, icon: Icon, verb: &str, side: f32| {
            let place = UiBuilder::new().max_rect(Rect::from_center_size(at(x), Vec2::splat(side)));
            let mut ui = ui.new_child(place.id_salt((row.id, (x - rect.left()) as i32)));
            widgets::icon_button(
                &mut ui,
                icon,
                &format!("{verb} {}", details.name),
                None,
                side,
            )
            .clicked()
        };
        if shape.layer().children().next().is_some() {
            let (icon, verb) = if row.is_open {
                (Icon::Down, "Collapse")
            } else {
                (Icon::Right, "Expand")
            };
            if button(left + ARROW_WIDTH / 2.0, icon, verb, ARROW_WIDTH) {
                self.rows.set_open(row.id, !row.is_open);
            }
        }
        let (icon, verb) = if details.hidden {
            (Icon::ClosedEye, "Show")
        } else {
            (Icon::Eye, "Hide")
        };
        let hides = has_eye && !is_renamed && button(rect.right() - 17.0, icon, verb, BUTTON_SIDE);
        let (icon, verb) = if details.locked {
            (Icon::Lock, "Unlock")
        } else {
            (Icon::OpenLock, "Lock")
        };
        let locks = has_lock
            && !is_renamed
            && button(rect.right() - 17.0 - BUTTON_SIDE, icon, verb, BUTTON_SIDE);
        if hides && editor.is_idle() {
            editor.toggle_hidden(&[row.id]);
        }
        if locks && editor.is_idle() {
            editor.toggle_locked(&[row.id]);
        }
        if is_renamed {
            self.rename_field(ui, editor, name_rect.with_max_x(rect.right()));
        }
        self.row_input(ui, editor, &response, row.id);
    }

    fn row_input(&mut self, ui: &Ui, editor: &mut Editor, row: &Response, id: ShapeId) {
        let begins_drag = row.drag_started_by(PointerButton::Primary);
        let takes_hold = (row.secondary_clicked() || begins_drag) && !editor.selection().has(id);
        let modifiers = ui.input(|input| input.modifiers);
        if row.double_clicked() && editor.selection().only_shape() == Some(id) && !modifiers.any() {
            self.begin_rename(editor, id);
        } else if row.clicked() || takes_hold {
            editor.cancel_gesture();
            if editor.scene().get(id).is_some() {
                self.click(editor, id, modifiers);
            }
        }
        self.is_dragging |= begins_drag;
        row.context_menu(|ui| menus::context_menu(ui, editor));
    }

    fn click(&mut self, editor: &mut Editor, id: ShapeId, modifiers: Modifiers) {
        let range = self
            .anchor
            .and_then(|anchor| self.rows.position(anchor))
            .zip(self.rows.position(id));
        if let Some((from, to)) = range.filter(|_| modifiers.shift) {
            let rows = &self.rows.list()[from.min(to)..=from.max(to)];
            let ids = rows
                .iter()
                .map(|row| row.id)
                .filter(|&id| editor.scene().get(id).is_some());
            editor.select(Selection::of_shapes(ids));
        } else {
            let kept = editor.selection().ids().filter(|_| modifiers.command);
            let mut selection = Selection::of_shapes(kept);
            selection.toggle(Selection::of_shapes([id]));
            editor.select(selection);
            self.anchor = Some(id);
        }
        self.followed = editor.selection_generation();
    }

    /// Shows where the selection would land, and puts it there when the button comes up.
    fn drag(&mut self, ui: &Ui, editor: &mut Editor, top: f32) {
        let pointer = ui.input(|input| {
            input
                .pointer
                .latest_pos()
                .filter(|_| !input.key_pressed(Key::Escape))
        });
        self.is_dragging = pointer.is_some() && ui.input(|input| input.pointer.primary_down());
        let view = ui.clip_rect();
        let Some(pointer) =
            pointer.filter(|pointer| view.x_range().contains(pointer.x) && editor.is_idle())
        else {
            return;
        };
        let beyond = pointer.y
            - pointer.y.clamp(
                view.top() + 12.0,
                (view.bottom() - 12.0).max(view.top() + 12.0),
            );
        if beyond != 0.0 {
            let seconds = ui.input(|input| input.stable_dt).min(0.1);
            ui.scroll_with_delta_animation(
                vec2(0.0, -50.0 * seconds * beyond),
                ScrollAnimation::none(),
            );
            ui.request_repaint();
        }
        let span = ui.max_rect().x_range();
        let height = (view.clamp(pointer).y - top) / ROW_HEIGHT;
        let depth = ((pointer.x - span.min - ARROW_WIDTH) / INDENT) as usize;
        self.rows.refresh(editor.document());
        let Landing { slot, mark } =
            Landing::at(editor.document(), self.rows.list(), height, depth);
        if slot
            .parent
            .is_some_and(|parent| editor.is_in_selection(parent))
        {
            return;
        }
        let stroke = Stroke::new(2.0, Palette::of(ui).accent);
        let top_of = |row: usize| top + row as f32 * ROW_HEIGHT;
        match mark {
            Mark::Into(row) => ui.painter().rect_stroke(
                Rect::from_x_y_ranges(span, top_of(row)..=top_of(row + 1)),
                6,
                stroke,
                StrokeKind::Inside,
            ),
            Mark::Line { gap, depth } => ui.painter().hline(
                span.min + ARROW_WIDTH + indent(depth, span.span())..=span.max,
                top_of(gap),
                stroke,
            ),
        };
        if !self.is_dragging {
            editor.move_selection_to(slot);
        }
    }

    fn rename_field(&mut self, ui: &mut Ui, editor: &mut Editor, rect: Rect) {
        let Some(renaming) = &mut self.renaming else {
            return;
        };
        let mut ui = ui.new_child(
            UiBuilder::new().max_rect(rect.shrink2(vec2(0.0, 2.0)).translate(vec2(-4.0, 0.0))),
        );
        let field = TextEdit::singleline(&mut renaming.text)
            .id(Id::unique("rename"))
            .hint_text("Name")
            .show(&mut ui);
        widgets::named(field.response.response.clone(), "Shape name");
        if std::mem::take(&mut renaming.is_new) {
            widgets::take_keyboard(&ui, &field, &renaming.text);
        } else if !field.response.has_focus() {
            let id = renaming.id;
            let name = renaming.text.trim().to_owned();
            self.renaming = None;
            if !name.is_empty() && !ui.input(|input| input.key_pressed(Key::Escape)) {
                editor.rename_shape(id, name);
            }
        }
    }
}

/// A fault's mark, a group's icon, or a swatch of a shape's colours.
fn paint_kind(ui: &Ui, editor: &Editor, shape: &SceneShape, rect: Rect) {
    let palette = Palette::of(ui);
    let is_within = |refused: &SceneShape| {
        editor
            .document()
            .ancestors(refused.id())
            .any(|group| group == shape.id())
    };
    let has_faults = shape.refusal().is_some()
        || (!shape.is_figure() && editor.scene().refused().any(is_within));
    let style = &shape.details().style;
    let parent = editor.document().parent(shape.id());
    let icon = match shape.group_kind() {
        _ if parent.is_some_and(|group| shape.is_clip_shape_of(&editor.scene()[group])) => {
            Some(Icon::Scissors)
        }
        Some(GroupKind::Plain) => Some(Icon::Group),
        Some(GroupKind::Clip) => Some(Icon::Clip),
        Some(GroupKind::Frame { .. }) => Some(Icon::Frame),
        Some(GroupKind::Boolean(_)) => Some(Icon::Boolean),
        None if has_faults => Some(Icon::Fault),
        None => shape.is_open().then_some(Icon::Line),
    };
    if let Some(icon) = icon {
        return icons::paint(
            ui.painter(),
            icon,
            rect.center(),
            15.0,
            if has_faults {
                palette.fault
            } else {
                palette.weak
            },
        );
    }
    let strength = if shape.is_hidden() { 0.35 } else { 1.0 };
    let fill = color32(style.fill()).gamma_multiply(if style.is_unfilled { 0.0 } else { strength });
    let rim = match &style.stroke {
        Some(stroke) => Stroke::new(1.5, color32(stroke.color).gamma_multiply(strength)),
        None if fill.is_opaque() && (fill.intensity() - palette.panel.intensity()).abs() > 0.2 => {
            Stroke::NONE
        }
        None => Stroke::new(1.0, palette.weak.gamma_multiply(0.4)),
    };
    ui.painter().rect(
        rect,
        if shape.is_round() { 6 } else { 3 },
        fill,
        rim,
        StrokeKind::Inside,
    );
}
