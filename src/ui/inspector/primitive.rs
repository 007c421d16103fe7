//! The numbers of a rectangle, an ellipse, a regular polygon or a star.

use eframe::egui::Ui;

use crate::document::{Figure, MAX_CORNERS, Primitive};
use crate::geometry::Point;
use crate::ui::fields::{self, NOT_NEGATIVE, POSITIVE, set};

pub(super) const CORNERS: [(bool, &str); 2] = [(false, "Round"), (true, "Chamfer")];

pub(super) fn primitive_fields(ui: &mut Ui, shown: Primitive, step: f64) -> Option<Primitive> {
    let mut new = shown;
    let degrees =
        |ui: &mut Ui, name: &str, value: f64| fields::number(ui, name, value, 8.0, -360.0..=360.0);
    let share = |ui: &mut Ui, value: f64| {
        fields::number(ui, "Inner %", (value * 1e8).round() / 1e6, 4.0, 0.0..=99.0)
            .map(|percent| percent / 100.0)
    };
    set(
        &mut new.size,
        fields::point(ui, ["W", "H"], shown.size, step, POSITIVE),
    );
    let has_corners = !matches!(
        shown.figure,
        Figure::Ellipse { sweep: 360.0.., .. }
            | Figure::Ellipse {
                round_ends: true,
                inner: 1e-9..,
                ..
            }
    );
    let radius = |ui: &mut Ui| {
        has_corners
            .then(|| fields::number(ui, "Radius", shown.radii[0], step / 2.0, NOT_NEGATIVE))
            .flatten()
    };
    let (rotation, radius) = fields::pair(ui, |ui| degrees(ui, "Turn", shown.rotation), radius);
    set(&mut new.rotation, rotation);
    set(&mut new.radii, radius.map(|radius| [radius; 4]));
    match &mut new.figure {
        Figure::Rectangle if shown.radii != [0.0; 4] => {
            for ([left, right], names) in [
                ([3, 2], ["Top left", "Top right"]),
                ([0, 1], ["Low left", "Low right"]),
            ] {
                let typed = fields::point(
                    ui,
                    names,
                    Point::new(shown.radii[left], shown.radii[right]),
                    step / 2.0,
                    NOT_NEGATIVE,
                );
                if let Some(typed) = typed {
                    new.radii[left] = typed.x;
                    new.radii[right] = typed.y;
                }
            }
        }
        Figure::Rectangle => {}
        Figure::Regular { sides } => {
            let typed = fields::pair(
                ui,
                |ui| fields::count(ui, "Sides", *sides, 3..=MAX_CORNERS),
                |_| (),
            )
            .0;
            set(sides, typed);
        }
        Figure::Star { points, inner } => {
            let typed = fields::pair(
                ui,
                |ui| fields::count(ui, "Points", *points, 3..=MAX_CORNERS),
                |ui| share(ui, *inner),
            );
            set(points, typed.0);
            set(inner, typed.1);
        }
        Figure::Ellipse {
            inner,
            start,
            sweep,
            round_ends,
        } => {
            let typed = fields::pair(
                ui,
                |ui| degrees(ui, "Start", *start),
                |ui| fields::number(ui, "Sweep", *sweep, 8.0, 1.0..=360.0),
            );
            set(start, typed.0);
            set(sweep, typed.1);
            let has_ends = *sweep < 360.0 && *inner > 0.0;
            let typed = fields::pair(
                ui,
                |ui| share(ui, *inner),
                |ui| {
                    has_ends
                        .then(|| fields::switch(ui, "Round ends", *round_ends))
                        .flatten()
                },
            );
            set(inner, typed.0);
            set(round_ends, typed.1);
        }
    }
    if has_corners && shown.radii != [0.0; 4] {
        set(
            &mut new.is_chamfer,
            fields::choice(ui, shown.is_chamfer, &CORNERS),
        );
    }
    // NaN differs from itself, and must not count as an edit in every frame.
    (format!("{new:?}") != format!("{shown:?}")).then_some(new)
}
