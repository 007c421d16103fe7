//! The figures of the mesh, and how it is made.

use eframe::egui::{RichText, Ui};

use super::summary::Totals;
use crate::document::ShapeId;
use crate::editor::{Command, Editor};
use crate::formats::report::fault_count;
use crate::geometry::wording::{capitalised, rounded};
use crate::geometry::{Quality, Triangulator};
use crate::mesh::Outcome;
use crate::scene::SceneShape;
use crate::ui::command_widgets::command_button;
use crate::ui::theme::Palette;
use crate::ui::{fields, widgets};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, totals: Totals) {
    widgets::heading(
        ui,
        if editor.selection().is_empty() {
            "Document"
        } else {
            "Mesh"
        },
    );
    let only = editor
        .selection()
        .only_shape()
        .and_then(|id| editor.scene().get(id))
        .filter(|shape| shape.is_figure());
    if editor
        .selection()
        .only_shape()
        .is_some_and(|id| editor.scene()[id].is_operand())
    {
        ui.weak("It shapes the boolean or the clip that it is in, and is not painted itself.");
    } else {
        show_totals(ui, totals, only.is_none());
    }
    let Some(shape) = only else { return };
    if !shape.triangles().is_empty() || shape.refusal().is_some() || shape.mesh().is_some() {
        show_outcome(ui, shape);
    }
    settings(ui, editor, shape.id());
}

fn show_totals(ui: &mut Ui, totals: Totals, are_several: bool) {
    if are_several {
        widgets::figure(ui, "Shapes", totals.shapes.to_string());
    }
    widgets::figure(ui, "Vertices", totals.vertices.to_string());
    widgets::figure(ui, "Triangles", totals.triangles.to_string());
    widgets::figure(
        ui,
        "Area",
        totals
            .smallest_angle
            .map_or("–".to_owned(), |_| rounded(totals.area)),
    );
    let degrees = |angle: f64| match angle {
        0.1.. => format!("{angle:.1}°"),
        0.001.. => format!("{angle:.3}°"),
        _ => format!("{angle:.1e}°"),
    };
    widgets::figure(
        ui,
        "Smallest angle",
        totals.smallest_angle.map_or("–".to_owned(), degrees),
    );
}

fn show_outcome(ui: &mut Ui, shape: &SceneShape) {
    let triangulator = match shape.mesh().map(|mesh| mesh.triangulator()) {
        None if shape.circle().is_some() => "circle slices",
        _ if shape.triangles().is_empty() => "–",
        None => "–",
        Some(Triangulator::Earcutr) => "earcutr, certified",
        Some(Triangulator::Sweep) => "plane sweep",
        Some(Triangulator::Stored) => "saved buffer, certified",
    };
    widgets::figure(ui, "Triangulator", triangulator);
    let palette = Palette::of(ui);
    let (state, color) = match shape.outcome() {
        Outcome::Kept => ("kept".to_owned(), palette.good),
        Outcome::Mended => ("mended nearby".to_owned(), palette.caution),
        Outcome::Rebuilt => ("fresh".to_owned(), palette.text),
        Outcome::Deferred => ("being built".to_owned(), palette.weak),
        Outcome::Refused => (
            format!(
                "refused, {}",
                shape.refusal().map(fault_count).unwrap_or_default()
            ),
            palette.fault,
        ),
    };
    widgets::figure(ui, "Index buffer", RichText::new(capitalised(&state)).color(color))
        .on_hover_text("What the last edit did to the triangles. A drag keeps them for as long as none would fold.");
}

fn settings(ui: &mut Ui, editor: &mut Editor, id: ShapeId) {
    let shape = &editor.scene()[id];
    let has_mesh = shape.mesh().is_some();
    let quality = shape.quality();
    let tolerance = shape.path().map(|path| path.tolerance);
    if let Some(typed) = tolerance.and_then(|shown| {
        ui.horizontal(|ui| {
            fields::number(ui, "Curve tolerance", shown, shown / 4.0, fields::POSITIVE)
        })
        .inner
    }) {
        editor.edit_field("Change tolerance", |editor| {
            editor.edit().edit_path(id, |path| {
                path.tolerance = typed;
                path.steps = Vec::new();
            });
        });
    }
    if has_mesh {
        let switch = |ui: &mut Ui| {
            ui.scope(|ui| fields::switch(ui, "Delaunay", quality == Quality::Delaunay))
        };
        let (delaunay, ()) = fields::pair(ui, switch, |ui| {
            command_button(ui, editor, Command::Retriangulate);
        });
        delaunay.response.on_hover_text(
            "The fattest triangles on the same vertices. They survive longer drags.",
        );
        if let Some(is_on) = delaunay.inner.filter(|_| editor.is_idle()) {
            editor.retriangulate_selection(Some(if is_on {
                Quality::Delaunay
            } else {
                Quality::Fast
            }));
        }
    }
}
