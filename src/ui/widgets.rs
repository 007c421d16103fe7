//! Small widgets that several panels share.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{
    self, Align, Align2, Button, Color32, LayerId, Layout, Order, Rect, Response, RichText, Role,
    Sense, Stroke, StrokeKind, TextStyle, Ui, Vec2, WidgetInfo, text,
};

use super::icons::{self, Icon};
use super::theme::Palette;

pub(super) const ROW_HEIGHT: f32 = 26.0;

/// A square button with an icon and an accessible name. `on` is its state, if it has one.
pub(super) fn icon_button(
    ui: &mut Ui,
    icon: Icon,
    name: &str,
    on: Option<bool>,
    side: f32,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| match on {
        Some(on) => WidgetInfo::selected(Role::Button, ui.is_enabled(), on, name),
        None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), name),
    });
    let palette = Palette::of(ui);
    let on = on == Some(true);
    highlight(ui, rect, &response, on);
    let color = match on {
        true => palette.accent,
        false if response.hovered() => palette.text,
        false => palette.weak,
    };
    icons::paint(ui.painter(), icon, rect.center(), side * 0.58, color);
    response
}

/// The background of something that is selected, hovered or focused.
pub(super) fn highlight(ui: &Ui, rect: Rect, response: &Response, selected: bool) {
    let palette = Palette::of(ui);
    if selected || response.contains_pointer() || response.has_focus() {
        ui.painter().rect_filled(
            rect,
            6,
            if selected {
                palette.selected()
            } else {
                palette.field
            },
        );
    }
}

/// A clickable, full-width row of a list.
pub(super) fn list_row(
    ui: &mut Ui,
    id: egui::Id,
    name: &str,
    selected: bool,
    sense: Sense,
) -> Response {
    let (_, rect) = ui.allocate_space(Vec2::new(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(rect, id, sense);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, name));
    highlight(ui, rect, &response, selected);
    response
}

/// One line of text at the left of `rect`, cut short with an ellipsis.
pub(super) fn line_of_text(ui: &Ui, rect: Rect, text: &str, color: Color32) {
    let mut job = text::LayoutJob::simple_singleline(
        text.to_owned(),
        TextStyle::Body.resolve(ui.style()),
        color,
    );
    job.wrap = text::TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(
        rect.left_center() - Vec2::Y * galley.size().y / 2.0,
        galley,
        color,
    );
}

pub(super) fn heading(ui: &mut Ui, title: &str) -> Response {
    ui.add_space(6.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .small()
            .weak()
            .extra_letter_spacing(0.8),
    )
}

/// A name at the left and a value at the right.
pub(super) fn figure(ui: &mut Ui, name: &str, value: impl Into<RichText>) -> Response {
    let row = Vec2::new(ui.available_width(), 17.0);
    let contents = |ui: &mut Ui| {
        let name = ui.weak(name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(value.into()).labelled_by(name.id)
        });
    };
    ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), contents)
        .response
}

/// The button that a dialog is for.
pub(super) fn primary_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(RichText::new(label).color(Color32::WHITE)).fill(Palette::of(ui).accent))
}

/// A row that is filled from the right.
pub(super) fn trailing<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui_with_layout(
        Vec2::new(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        contents,
    )
    .inner
}

/// Gives a field the keyboard, with all of its text selected.
pub(super) fn take_keyboard(ui: &Ui, field: &TextEditOutput, text: &str) {
    let mut state = field.state.clone();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ui, field.response.id);
    field.response.request_focus();
}

/// Scrolls a list to a row that may not have been built. The cursor is at row `first`.
pub(super) fn scroll_to_row(ui: &Ui, row: usize, first: usize, pitch: f32) {
    let top = ui.cursor().top() + (row as f32 - first as f32) * pitch;
    ui.scroll_to_rect(
        Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + pitch),
        None,
    );
}

/// Rings the control that has the keyboard. Text fields show that themselves.
pub(super) fn focus_ring(ui: &Ui) {
    let focused = ui
        .memory(|memory| memory.focused())
        .filter(|_| !ui.text_edit_focused());
    if let Some(control) = focused
        .and_then(|id| ui.read_response(id))
        .filter(|control| control.interact_rect.is_positive())
    {
        let painter = ui
            .ctx()
            .layer_painter(LayerId::new(Order::Tooltip, egui::Id::unique("focus")));
        painter.rect_stroke(
            control.interact_rect,
            6,
            Stroke::new(1.5, Palette::of(ui).accent),
            StrokeKind::Outside,
        );
    }
}

/// A heading with a remark at its right.
pub(super) fn heading_with(ui: &mut Ui, title: &str, remark: &str) {
    let row = heading(ui, title).rect.with_max_x(ui.max_rect().right());
    let font = TextStyle::Small.resolve(ui.style());
    ui.painter().text(
        row.right_center(),
        Align2::RIGHT_CENTER,
        remark,
        font,
        Palette::of(ui).weak,
    );
}

/// Names a control that has no label beside it.
pub(super) fn named(response: Response, name: &str) -> Response {
    response
        .ctx
        .accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}
