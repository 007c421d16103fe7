//! The bar under a change that is on show: its numbers, what it does, Apply and Cancel.

use eframe::egui::{Align2, Area, Frame, Id, Label, Margin, Rect, RichText, Ui, vec2};

use super::fields::{self, ANY, JOINS, NOT_NEGATIVE};
use super::widgets;
use crate::editor::{Adjustment, Command, Editor, MAX_REPEATS, Pending};
use crate::geometry::FillRule;
use crate::scene::FixPlan;

/// Returns its height.
pub(super) fn show(ui: &Ui, editor: &mut Editor, canvas: Rect) -> f32 {
    let Some(preview) = editor.preview() else {
        return 0.0;
    };
    let pending = preview.pending.clone();
    let summary = preview.summary.clone();
    let foot = canvas.center_bottom() - vec2(0.0, 14.0);
    let bar = Area::new(Id::unique("preview"))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(foot)
        .fade_in(false)
        .show(ui, |ui| {
            Frame::popup(ui.style())
                .inner_margin(Margin::symmetric(16, 12))
                .show(ui, |ui| {
                    ui.set_width((canvas.width() - 60.0).clamp(280.0, 440.0));
                    ui.label(RichText::new(format!("Preview: {}", pending.label())).weak());
                    if let Pending::Adjustment(shown) = pending
                        && let Some(changed) = adjustment_fields(ui, shown, editor.grid().step())
                    {
                        editor.adjust(changed);
                    }
                    ui.add(Label::new(summary).wrap());
                    widgets::trailing(ui, |ui| preview_buttons(ui, editor, &pending));
                });
        });
    bar.response.rect.height()
}

fn preview_buttons(ui: &mut Ui, editor: &mut Editor, pending: &Pending) {
    if ui
        .add_enabled_ui(editor.has_open_edits(), |ui| {
            widgets::primary_button(ui, "Apply")
        })
        .inner
        .clicked()
    {
        editor.run(Command::Finish);
    }
    if ui.button("Cancel").clicked() {
        editor.run(Command::Cancel);
    }
    let Pending::FixPlan(FixPlan::Repair(rule)) = *pending else {
        return;
    };

    ui.add_space(12.0);
    let hint =
        "Fill what an odd number of rings surround, instead of cutting the holes from the outline.";
    let switch = ui.scope(|ui| fields::switch(ui, "Even-odd", rule == FillRule::EvenOdd));
    switch.response.on_hover_text(hint);
    if let Some(is_even_odd) = switch.inner {
        editor.ask_to_repair(if is_even_odd {
            FillRule::EvenOdd
        } else {
            FillRule::NonZero
        });
    }
}

fn adjustment_fields(ui: &mut Ui, shown: Adjustment, step: f64) -> Option<Adjustment> {
    let mut new = shown;
    let angles = -360.0..=360.0;
    let counted = |ui: &mut Ui, count: u32| {
        fields::count(ui, "Count", count, 2..=MAX_REPEATS).unwrap_or(count)
    };
    let length = |ui: &mut Ui, name: &str, value: f64, step: f64, range| {
        fields::number(ui, name, value, step, range).unwrap_or(value)
    };
    match &mut new {
        Adjustment::Offset { distance, join } => {
            (*distance, *join) = fields::pair(
                ui,
                |ui| length(ui, "Distance", *distance, step / 2.0, ANY),
                |ui| fields::choice(ui, *join, &JOINS).unwrap_or(*join),
            );
        }
        Adjustment::Simplify { tolerance } => {
            *tolerance = fields::pair(
                ui,
                |ui| length(ui, "Tolerance", *tolerance, step / 20.0, NOT_NEGATIVE),
                |_| (),
            )
            .0;
        }
        Adjustment::Row { count, step: by } => {
            *count = fields::pair(ui, |ui| counted(ui, *count), |_| ()).0;
            *by = fields::point(ui, ["Step X", "Step Y"], *by, step, ANY).unwrap_or(*by);
        }
        Adjustment::Around {
            count,
            center,
            sweep,
        } => {
            (*count, *sweep) = fields::pair(
                ui,
                |ui| counted(ui, *count),
                |ui| length(ui, "Over degrees", *sweep, 8.0, angles),
            );
            *center =
                fields::point(ui, ["Centre X", "Centre Y"], *center, step, ANY).unwrap_or(*center);
        }
        Adjustment::Transform {
            pivot,
            by,
            percent,
            degrees,
        } => {
            *pivot = fields::point(ui, ["About X", "About Y"], *pivot, step, ANY).unwrap_or(*pivot);
            *by = fields::point(ui, ["Move X", "Move Y"], *by, step, ANY).unwrap_or(*by);
            *percent = fields::point(ui, ["Width %", "Height %"], *percent, 8.0, -1e9..=1e9)
                .unwrap_or(*percent);
            *degrees = fields::pair(
                ui,
                |ui| length(ui, "Turn by degrees", *degrees, 8.0, angles),
                |_| (),
            )
            .0;
        }
    }
    (new != shown).then_some(new)
}
