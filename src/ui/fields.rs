//! Labelled fields. Each takes the present value and returns a new one if the user gave one.

use std::ops::RangeInclusive;

use eframe::egui::{Align, Button, ComboBox, DragValue, Key, Layout, Stroke, TextEdit, Ui, vec2};

use super::theme::Palette;
use super::{color_picker, widgets};
use crate::document::Color;
use crate::geometry::wording::rounded;
use crate::geometry::{Exact, Join, MAX_COORDINATE, Point};

pub(super) const ANY: RangeInclusive<f64> = -MAX_COORDINATE..=MAX_COORDINATE;
pub(super) const NOT_NEGATIVE: RangeInclusive<f64> = 0.0..=MAX_COORDINATE;
pub(super) const POSITIVE: RangeInclusive<f64> = 1e-30..=MAX_COORDINATE;
pub(super) const JOINS: [(Join, &str); 3] = [(Join::Mitre, "Mitre"), (Join::Round, "Round"), (Join::Bevel, "Bevel")];

/// Two fields side by side.
pub(super) fn pair<A, B>(ui: &mut Ui, left: impl FnOnce(&mut Ui) -> A, right: impl FnOnce(&mut Ui) -> B) -> (A, B) {
    ui.columns(2, |columns| (columns[0].horizontal(left).inner, columns[1].horizontal(right).inner))
}

/// A name inside its field's box, at the left, so that the boxes line up however long the names are.
pub(super) fn boxed<T>(ui: &mut Ui, name: &str, field: impl FnOnce(&mut Ui) -> T) -> T {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let contents = |ui: &mut Ui| {
        ui.painter().rect_filled(ui.max_rect(), 5, Palette::of(ui).field);
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 7.0);
        ui.add_space(7.0);
        ui.weak(name);
        ui.spacing_mut().interact_size.x = ui.available_width();
        field(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center).with_main_align(Align::Max), contents).inner
}

/// A number that is typed exactly, and kept within `range`. A drag of eight pixels changes it by `step`.
pub(super) fn number(ui: &mut Ui, name: &str, shown: f64, step: f64, range: RangeInclusive<f64>) -> Option<f64> {
    boxed(ui, name, |ui| cell(ui, name, shown, step, range))
}

/// The same with its name unseen, for a table.
pub(super) fn cell(ui: &mut Ui, name: &str, shown: f64, step: f64, range: RangeInclusive<f64>) -> Option<f64> {
    let mut typed = None;
    let field = DragValue::from_get_set(|new| {
        typed = new.or(typed);
        typed.unwrap_or(shown)
    });
    let parse = |text: &str| {
        text.trim().replace('−', "-").replacen(',', ".", 1).parse().ok().filter(|value: &f64| value.is_finite())
    };
    // Digits that do not fit would widen the panel. They all show once the field has the keyboard.
    let (is_edited, room) =
        (ui.memory(|memory| memory.has_focus(ui.next_auto_id())), ((ui.available_width() - 14.0) / 7.6) as usize);
    let spell = |value: f64, _| match Exact(value).to_string() {
        long if !is_edited && long.len() > room.max(5) => match rounded(value) {
            // 99.9999999 must not pass for 100.
            short if short.bytes().filter(u8::is_ascii_digit).count() < 4 => short + "…",
            short => short,
        },
        text => text,
    };
    let field = field.speed(step / 8.0).custom_formatter(spell).custom_parser(parse);
    ui.spacing_mut().button_padding.x = 7.0;
    ui.spacing_mut().interact_size.x = ui.available_width();
    widgets::named(ui.add(field.update_while_editing(false).clip_text(true)), name);
    typed.filter(|&value| value != shown && value.is_finite()).map(|value| value.clamp(*range.start(), *range.end()))
}

pub(super) fn count(ui: &mut Ui, name: &str, shown: u32, range: RangeInclusive<u32>) -> Option<u32> {
    // egui rounds a drag to what the field can show, so whole numbers need a field of their own.
    let mut value = shown;
    let field =
        DragValue::new(&mut value).range(range).clamp_existing_to_range(false).speed(0.15).update_while_editing(false);
    boxed(ui, name, |ui| widgets::named(ui.add(field), name));
    (value != shown).then_some(value)
}

pub(super) fn point(
    ui: &mut Ui,
    [x, y]: [&str; 2],
    shown: Point,
    step: f64,
    range: RangeInclusive<f64>,
) -> Option<Point> {
    let typed =
        pair(ui, |ui| number(ui, x, shown.x, step, range.clone()), |ui| number(ui, y, shown.y, step, range.clone()));
    retyped(shown, typed)
}

/// `shown` with the coordinates that were typed, if any was.
pub(super) fn retyped(shown: Point, (x, y): (Option<f64>, Option<f64>)) -> Option<Point> {
    x.or(y).map(|_| Point::new(x.unwrap_or(shown.x), y.unwrap_or(shown.y)))
}

pub(super) fn switch(ui: &mut Ui, name: &str, mut is_on: bool) -> Option<bool> {
    let outlined = |ui: &mut Ui| {
        let (rim, widgets) =
            (Stroke::new(1.0, Palette::of(ui).weak.gamma_multiply(0.8)), &mut ui.visuals_mut().widgets);
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            (state.bg_stroke, state.corner_radius) = (rim, 3.into());
        }
        ui.checkbox(&mut is_on, name).changed()
    };
    ui.scope(outlined).inner.then_some(is_on)
}

/// A row of a few choices.
pub(super) fn choice<T: Copy + PartialEq>(ui: &mut Ui, shown: T, choices: &[(T, &str)]) -> Option<T> {
    let row = |columns: &mut [Ui]| {
        let clicked = columns.iter_mut().zip(choices).map(|(ui, &(value, name))| {
            ui.add_sized(vec2(ui.available_width(), 22.0), Button::new(name).selected(value == shown).truncate())
                .clicked()
                .then_some(value)
        });
        clicked.flatten().last()
    };
    let tight = |ui: &mut Ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding) = (3.0, vec2(2.0, 2.0));
        ui.columns(choices.len(), row)
    };
    ui.scope(tight).inner
}

/// One of several names, in a drop-down list.
pub(super) fn menu(ui: &mut Ui, name: &str, shown: usize, choices: &[&str]) -> Option<usize> {
    let mut chosen = shown;
    boxed(ui, name, |ui| {
        let list = ComboBox::from_id_salt(name).width(ui.available_width());
        widgets::named(list.show_index(ui, &mut chosen, choices.len(), |number| choices[number]), name)
    });
    (chosen != shown).then_some(chosen)
}

/// A swatch that opens a picker, and the colour in hexadecimal.
pub(super) fn color(ui: &mut Ui, name: &str, shown: Color) -> Option<Color> {
    let (picked, id) = (color_picker::swatch(ui, name, shown), ui.scope_id().with(name));
    let mut text = ui
        .data(|data| data.get_temp(id))
        .filter(|_| ui.memory(|memory| memory.had_focus_last_frame(id)))
        .unwrap_or_else(|| shown.to_string());
    let field = ui.add(
        TextEdit::singleline(&mut text)
            .id(id)
            .hint_text(name)
            .desired_width(ui.available_width())
            .margin(vec2(6.0, 4.0)),
    );
    let field = widgets::named(field, &format!("{name}, in hexadecimal"));
    let is_given = field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    let typed = is_given.then(|| format!("#{}", text.trim().trim_start_matches('#')).parse().ok()).flatten();
    ui.data_mut(|data| data.insert_temp(id, text));
    typed.or(picked).filter(|&color| color != shown)
}
