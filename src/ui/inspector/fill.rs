//! The fill's colour and gradient, and the fringe.

use eframe::egui::Ui;

use super::summary::Styles;
use crate::document::{Color, Gradient, Style};
use crate::editor::{Editor, Grid};
use crate::ui::fields::{self, POSITIVE, common};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, styles: &Styles) {
    let is_filled = styles.common(|style| !style.is_unfilled);
    let color_field = |ui: &mut Ui| {
        (is_filled != Some(false))
            .then(|| fields::color(ui, "Fill colour", styles.common(Style::fill)))
            .flatten()
    };
    let (switch, color) = fields::pair(ui, |ui| fields::switch(ui, "Fill", is_filled), color_field);
    editor.restyle("Change fill", switch, |style, is_on| {
        style.is_unfilled = !is_on;
    });
    editor.restyle("Change colour", color, |style, color| {
        style.color = Some(color);
    });
    if is_filled != Some(false) {
        gradient(ui, editor, styles);
    }
}

fn gradient(ui: &mut Ui, editor: &mut Editor, styles: &Styles) {
    let has_gradient = styles.common(|style| style.gradient.is_some());
    let gradients = styles.all.iter().filter_map(|style| style.gradient);
    let end_field = |ui: &mut Ui| {
        (has_gradient != Some(false))
            .then(|| {
                fields::color(
                    ui,
                    "Gradient end",
                    common(gradients.clone().map(|gradient| gradient.to)),
                )
            })
            .flatten()
    };
    let (switch, end) = fields::pair(
        ui,
        |ui| fields::switch(ui, "Gradient", has_gradient),
        end_field,
    );
    editor.restyle("Change gradient", switch, |style, is_on| {
        let Color([red, green, blue, alpha]) = style.fill();
        let darkening = Gradient {
            to: Color([red / 2, green / 2, blue / 2, alpha]),
            degrees: -90.0,
        };
        style.gradient = is_on.then(|| style.gradient.unwrap_or(darkening));
    });
    editor.restyle("Change gradient", end, |style, to| {
        style.gradient = style.gradient.map(|gradient| Gradient { to, ..gradient });
    });
    if has_gradient != Some(false) {
        let shown = common(gradients.map(|gradient| gradient.degrees));
        let ((), angle) = fields::pair(
            ui,
            |_| (),
            |ui| fields::number(ui, "Angle", shown, 8.0, -360.0..=360.0),
        );
        editor.restyle("Change gradient", angle, |style, degrees| {
            style.gradient = style.gradient.map(|gradient| Gradient {
                degrees,
                ..gradient
            });
        });
    }
}

pub(super) fn fringe(ui: &mut Ui, editor: &mut Editor, styles: &Styles) {
    let has_fringe = styles.common(|style| style.fringe > 0.0);
    let width = styles.common(|style| style.fringe);
    let switch = |ui: &mut Ui| ui.scope(|ui| fields::switch(ui, "Fringe", has_fringe));
    let field = |ui: &mut Ui| {
        (has_fringe != Some(false))
            .then(|| fields::number(ui, "Fade", width, width.unwrap_or(0.0) / 4.0, POSITIVE))
            .flatten()
    };
    let (switch, typed) = fields::pair(ui, switch, field);
    switch.response.on_hover_text(
        "A thin band that fades out, to smooth the edge in an engine without multisampling. Make it a pixel wide.",
    );
    let pixel = Grid::at_zoom(10.0 * editor.camera.zoom).step();
    let fringe = switch
        .inner
        .map(|is_on| if is_on { pixel } else { 0.0 })
        .or(typed);
    editor.restyle("Change fringe", fringe, |style, fringe| {
        style.fringe = fringe;
    });
}
