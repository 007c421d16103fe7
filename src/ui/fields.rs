//! Labelled fields. Each takes the present value and returns a new one if the user gave one.
//! Where several shapes differ there is no present value, and the field says so.

use std::ops::RangeInclusive;

use eframe::egui::{
    Align, Button, Checkbox, ComboBox, DragValue, Key, Layout, Stroke, TextEdit, Ui, vec2,
};

use super::theme::Palette;
use super::{color_picker, widgets};
use crate::document::Color;
use crate::geometry::wording::rounded;
use crate::geometry::{Exact, Join, MAX_COORDINATE, Point};

pub(super) const ANY: RangeInclusive<f64> = -MAX_COORDINATE..=MAX_COORDINATE;
pub(super) const NOT_NEGATIVE: RangeInclusive<f64> = 0.0..=MAX_COORDINATE;
pub(super) const POSITIVE: RangeInclusive<f64> = 1e-30..=MAX_COORDINATE;
pub(super) const JOINS: [(Join, &str); 3] = [
    (Join::Mitre, "Mitre"),
    (Join::Round, "Round"),
    (Join::Bevel, "Bevel"),
];

pub(super) const MIXED: &str = "Mixed";

/// Takes what a field returned, if it did.
pub(super) fn set<T>(value: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *value = given;
    }
}

/// The value that all have, if there is one.
pub(super) fn common<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    values
        .next()
        .filter(|first| values.all(|value| value == *first))
}

/// Two fields side by side.
pub(super) fn pair<A, B>(
    ui: &mut Ui,
    left: impl FnOnce(&mut Ui) -> A,
    right: impl FnOnce(&mut Ui) -> B,
) -> (A, B) {
    ui.columns(2, |columns| {
        (
            columns[0].horizontal(left).inner,
            columns[1].horizontal(right).inner,
        )
    })
}

/// A name inside its field's box, at the left, so that the boxes line up however long the names are.
pub(super) fn boxed<T>(ui: &mut Ui, name: &str, field: impl FnOnce(&mut Ui) -> T) -> T {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let contents = |ui: &mut Ui| {
        ui.painter()
            .rect_filled(ui.max_rect(), 5, Palette::of(ui).field);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 7.0;
        ui.add_space(7.0);
        ui.weak(name);
        ui.spacing_mut().interact_size.x = ui.available_width();
        field(ui)
    };
    ui.allocate_ui_with_layout(
        size,
        Layout::left_to_right(Align::Center).with_main_align(Align::Max),
        contents,
    )
    .inner
}

/// A number that is typed exactly, and kept within `range`. A drag of eight pixels changes it by `step`.
pub(super) fn number(
    ui: &mut Ui,
    name: &str,
    shown: impl Into<Option<f64>>,
    step: f64,
    range: RangeInclusive<f64>,
) -> Option<f64> {
    boxed(ui, name, |ui| cell(ui, name, shown, step, range))
}

/// The same with its name unseen, for a table.
pub(super) fn cell(
    ui: &mut Ui,
    name: &str,
    shown: impl Into<Option<f64>>,
    step: f64,
    range: RangeInclusive<f64>,
) -> Option<f64> {
    let shown = shown.into();
    let mut typed = None;
    let field = DragValue::from_get_set(|new| {
        typed = new.or(typed);
        typed.or(shown).unwrap_or_default()
    });
    let parse = |text: &str| {
        text.trim()
            .replace('−', "-")
            .replacen(',', ".", 1)
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite())
    };
    // Digits that do not fit would widen the panel. They all show once the field has the keyboard.
    let is_edited = ui.memory(|memory| memory.has_focus(ui.next_auto_id()));
    let room = ((ui.available_width() - 14.0) / 7.6) as usize;
    let spell = |value: f64, _| match Exact(value).to_string() {
        _ if shown.is_none() => MIXED.to_owned(),
        long if !is_edited && long.len() > room.max(5) => match rounded(value) {
            // 99.9999999 must not pass for 100.
            short if short.bytes().filter(u8::is_ascii_digit).count() < 4 => short + "…",
            short => short,
        },
        text => text,
    };
    let field = field
        .speed(if shown.is_some() { step / 8.0 } else { 0.0 })
        .custom_formatter(spell)
        .custom_parser(parse);
    ui.spacing_mut().button_padding.x = 7.0;
    ui.spacing_mut().interact_size.x = ui.available_width();
    widgets::named(
        ui.add(field.update_while_editing(false).clip_text(true)),
        name,
    );
    typed
        .filter(|&value| Some(value) != shown && value.is_finite())
        .map(|value| value.clamp(*range.start(), *range.end()))
}

pub(super) fn count(
    ui: &mut Ui,
    name: &str,
    shown: u32,
    range: RangeInclusive<u32>,
) -> Option<u32> {
    // egui rounds a drag to what the field can show, so whole numbers need a field of their own.
    let mut value = shown;
    let field = DragValue::new(&mut value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(0.15)
        .update_while_editing(false);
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
    let typed = pair(
        ui,
        |ui| number(ui, x, shown.x, step, range.clone()),
        |ui| number(ui, y, shown.y, step, range.clone()),
    );
    retyped(shown, typed)
}

/// `shown` with the coordinates that were typed, if any was.
pub(super) fn retyped(shown: Point, (x, y): (Option<f64>, Option<f64>)) -> Option<Point> {
    x.or(y)
        .map(|_| Point::new(x.unwrap_or(shown.x), y.unwrap_or(shown.y)))
}

pub(super) fn switch(ui: &mut Ui, name: &str, shown: impl Into<Option<bool>>) -> Option<bool> {
    let shown = shown.into();
    let mut is_on = shown.unwrap_or_default();
    let outlined = |ui: &mut Ui| {
        let rim = Stroke::new(1.0, Palette::of(ui).weak.gamma_multiply(0.8));
        let widgets = &mut ui.visuals_mut().widgets;
        for state in [
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
        ] {
            state.bg_stroke = rim;
            state.corner_radius = 3.into();
        }
        ui.add(Checkbox::new(&mut is_on, name).indeterminate(shown.is_none()))
            .changed()
    };
    ui.scope(outlined).inner.then_some(is_on)
}

/// A row of a few choices.
pub(super) fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    shown: impl Into<Option<T>>,
    choices: &[(T, &str)],
) -> Option<T> {
    let shown = shown.into();
    let mut chosen = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding = vec2(2.0, 2.0);
        ui.columns(choices.len(), |columns| {
            for (ui, &(value, name)) in columns.iter_mut().zip(choices) {
                let button = Button::new(name).selected(Some(value) == shown).truncate();
                if ui
                    .add_sized(vec2(ui.available_width(), 22.0), button)
                    .clicked()
                {
                    chosen = Some(value);
                }
            }
        });
    });
    chosen
}

/// One of several choices, in a drop-down list.
pub(super) fn menu<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    shown: Option<T>,
    choices: &[(T, &str)],
) -> Option<T> {
    let mut chosen = shown;
    let text = choices
        .iter()
        .find(|&&(value, _)| Some(value) == shown)
        .map_or(MIXED, |&(_, text)| text);
    boxed(ui, name, |ui| {
        let list = ComboBox::from_id_salt(name)
            .width(ui.available_width())
            .selected_text(text)
            .truncate();
        let list = list.show_ui(ui, |ui| {
            for &(value, text) in choices {
                ui.selectable_value(&mut chosen, Some(value), text);
            }
        });
        widgets::named(list.response, name);
    });
    chosen.filter(|_| chosen != shown)
}

/// A line of text, which is given when the field is left by any way but Escape.
pub(super) fn text(ui: &mut Ui, name: &str, hint: &str, shown: Option<String>) -> Option<String> {
    let id = ui.scope_id().with(name);
    let is_edited = ui.memory(|memory| memory.had_focus_last_frame(id));
    let mut text = ui
        .data(|data| data.get_temp(id))
        .filter(|_| is_edited)
        .or(shown.clone())
        .unwrap_or_default();
    let field = TextEdit::singleline(&mut text)
        .id(id)
        .hint_text(if shown.is_some() { hint } else { MIXED });
    let field = widgets::named(
        ui.add(
            field
                .desired_width(ui.available_width())
                .margin(vec2(6.0, 4.0)),
        ),
        name,
    );
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    let is_given = field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    (is_given && text != shown.unwrap_or_default()).then_some(text)
}

/// A swatch that opens a picker, and the colour in hexadecimal.
pub(super) fn color(ui: &mut Ui, name: &str, shown: Option<Color>) -> Option<Color> {
    let picked = color_picker::swatch(ui, name, shown.unwrap_or(Color([128, 128, 128, 128])));
    let typed = text(
        ui,
        &format!("{name}, in hexadecimal"),
        name,
        shown.map(|color| color.to_string()),
    );
    let typed = typed.and_then(|text| {
        format!("#{}", text.trim().trim_start_matches('#'))
            .parse()
            .ok()
    });
    typed.or(picked).filter(|&color| Some(color) != shown)
}
