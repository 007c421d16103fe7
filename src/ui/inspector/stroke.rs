//! The stroke: its colour, width, side, joins, caps and dashes.

use eframe::egui::Ui;

use super::summary::Summary;
use crate::document::{Color, Stroke};
use crate::editor::{Editor, Grid};
use crate::geometry::{Cap, Exact, Join, MAX_COORDINATE, Side, StrokeGeometry};
use crate::scene::MeshError;
use crate::ui::fields::{self, ANY, JOINS, NOT_NEGATIVE, POSITIVE, common};
use crate::ui::theme::Palette;

const SIDES: [(Side, &str); 3] = [
    (Side::Inside, "Inside"),
    (Side::Centred, "Centred"),
    (Side::Outside, "Outside"),
];
const CAPS: [(Cap, &str); 3] = [
    (Cap::Butt, "Butt"),
    (Cap::Round, "Round"),
    (Cap::Square, "Square"),
];

/// Changes every stroke of the selection, if a field has returned a value.
fn change<T: Clone>(editor: &mut Editor, given: Option<T>, edit: impl Fn(&mut Stroke, T)) {
    editor.restyle("Change stroke", given, |style, value| {
        if let Some(stroke) = &mut style.stroke {
            edit(stroke, value);
        }
    });
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, summary: &Summary) {
    let styles = &summary.styles;
    let strokes: Vec<&Stroke> = styles
        .all
        .iter()
        .filter_map(|style| style.stroke.as_ref())
        .collect();
    let shown = common(strokes.iter().map(|stroke| stroke.color));
    let color_field = |ui: &mut Ui| {
        (!strokes.is_empty())
            .then(|| fields::color(ui, "Stroke colour", shown))
            .flatten()
    };
    let (switch, color) = fields::pair(
        ui,
        |ui| fields::switch(ui, "Stroke", styles.common(|style| style.stroke.is_some())),
        color_field,
    );
    editor.restyle("Change stroke", switch, |style, is_on| {
        // A round width that suits the shapes.
        let width = Grid::at_zoom(800.0 / summary.bounds.extent().max(1e-20)).step();
        let side = if styles.are_closed {
            Side::Inside
        } else {
            Side::Centred
        };
        let fresh = Stroke {
            color: Color::WHITE,
            geometry: StrokeGeometry {
                side,
                ..StrokeGeometry::new(width)
            },
        };
        style.stroke = is_on.then(|| style.stroke.take().unwrap_or(fresh));
    });
    change(editor, color, |stroke, color| stroke.color = color);
    if strokes.is_empty() {
        return;
    }
    let geometries: Vec<&StrokeGeometry> = strokes.iter().map(|stroke| &stroke.geometry).collect();
    outline_fields(ui, editor, &geometries);
    dash_fields(ui, editor, &geometries, styles.are_closed);
    if let Some(shape) = editor
        .selection()
        .only_shape()
        .map(|id| &editor.scene()[id])
        && let Err(error @ MeshError::Stroke(_)) = shape.meshes()
    {
        ui.colored_label(Palette::of(ui).fault, error.to_string());
    }
}

fn outline_fields(ui: &mut Ui, editor: &mut Editor, all: &[&StrokeGeometry]) {
    let width = common(all.iter().map(|geometry| geometry.width));
    let side = common(all.iter().map(|geometry| geometry.side));
    let (width, side) = fields::pair(
        ui,
        |ui| fields::number(ui, "Width", width, all[0].width / 4.0, POSITIVE),
        |ui| fields::menu(ui, "Side", side, &SIDES),
    );
    change(editor, width, |stroke, width| stroke.geometry.width = width);
    change(editor, side, |stroke, side| stroke.geometry.side = side);

    let join = common(all.iter().map(|geometry| geometry.join));
    let limit = common(all.iter().map(|geometry| geometry.mitre_limit));
    let limit_field = |ui: &mut Ui| {
        (join == Some(Join::Mitre))
            .then(|| fields::number(ui, "Mitre limit", limit, 0.5, 1.0..=MAX_COORDINATE))
            .flatten()
    };
    let (join, limit) = fields::pair(ui, |ui| fields::menu(ui, "Join", join, &JOINS), limit_field);
    change(editor, join, |stroke, join| stroke.geometry.join = join);
    change(editor, limit, |stroke, limit| {
        stroke.geometry.mitre_limit = limit;
    });
}

fn dash_fields(ui: &mut Ui, editor: &mut Editor, all: &[&StrokeGeometry], are_closed: bool) {
    let is_dashed = all.iter().any(|geometry| !geometry.dashes.is_empty());
    let spell = |dashes: &Vec<f64>| {
        dashes
            .iter()
            .map(|&length| Exact(length).to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let dashes = common(all.iter().map(|geometry| &geometry.dashes)).map(spell);
    let cap = common(all.iter().map(|geometry| geometry.cap));
    let dash_field = |ui: &mut Ui| {
        fields::boxed(ui, "Dashes", |ui| {
            fields::text(ui, "Dashes", "None", dashes)
        })
    };
    let cap_field = |ui: &mut Ui| {
        (is_dashed || !are_closed)
            .then(|| fields::menu(ui, "Cap", cap, &CAPS))
            .flatten()
    };
    let (typed, cap) = fields::pair(ui, dash_field, cap_field);
    match typed.as_deref().map(parse_dashes) {
        Some(None) => {
            editor.tell("Dashes are the lengths of a dash and of a gap in turn, such as “4 2”. None may be negative.");
        }
        dashes => change(editor, dashes.flatten(), |stroke, dashes| {
            stroke.geometry.dashes = dashes;
        }),
    }
    change(editor, cap, |stroke, cap| stroke.geometry.cap = cap);
    if is_dashed {
        let offset = common(all.iter().map(|geometry| geometry.dash_offset));
        let (offset, ()) = fields::pair(
            ui,
            |ui| fields::number(ui, "Dash offset", offset, all[0].width, ANY),
            |_| (),
        );
        change(editor, offset, |stroke, offset| {
            stroke.geometry.dash_offset = offset;
        });
    }
}

/// Lengths between spaces or commas, as in SVG.
fn parse_dashes(text: &str) -> Option<Vec<f64>> {
    let words = text
        .split([' ', ',', ';'])
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("none"));
    words
        .map(|word| {
            word.parse()
                .ok()
                .filter(|length| NOT_NEGATIVE.contains(length))
        })
        .collect()
}
