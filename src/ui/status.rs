//! The status line.

use eframe::egui::{Align, Button, Label, Layout, ProgressBar, RichText, Ui, vec2};

use super::analysis::Analysis;
use super::blends::Blends;
use super::icons::{self, Icon};
use super::task::Progress;
use super::theme::Palette;
use crate::editor::{Command, Editor};
use crate::geometry::wording::{counted, rounded};

/// Returns whether the work in progress is to be cancelled.
pub(super) fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    blends: &Blends,
    analysis: &Analysis,
    progress: Option<&Progress>,
) -> bool {
    let mut is_cancelled = false;
    let palette = Palette::of(ui);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 24.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let (icon, color, verdict) = match (editor.fault_count(), blends.faults(editor)) {
                (0, None) => (Icon::Check, palette.weak, "Checking the blends…".to_owned()),
                (0, Some([])) => (Icon::Check, palette.good, "No faults".to_owned()),
                (0, Some([first, ..])) => {
                    let name = editor
                        .scene()
                        .get(first.shape)
                        .map_or("", |shape| &shape.details().name);
                    (
                        Icon::Fault,
                        palette.fault,
                        format!("A blend of “{name:.24}” fails"),
                    )
                }
                (count, _) => (Icon::Fault, palette.fault, counted(count, "fault")),
            };
            ui.colored_label(color, verdict);
            let (_, place) = ui.allocate_space(vec2(14.0, 14.0));
            icons::paint(ui.painter(), icon, place.center(), 14.0, color);
            if let Some(count @ 1..) = analysis.hazards(editor).map(<[_]>::len) {
                ui.add_space(6.0);
                let text = RichText::new(counted(count, "hazard")).color(palette.caution);
                if ui
                    .add(Button::new(text).frame_when_inactive(false))
                    .clicked()
                {
                    editor.run(Command::ShowHazards);
                }
            }
            ui.add_space(12.0);
            ui.weak(format!(
                "Grid {}{}",
                rounded(editor.grid().step()),
                if editor.camera.y_down {
                    " · Y down"
                } else {
                    ""
                }
            ));
            if let Some(at) = editor.pointer_position() {
                let decimals = editor.camera.zoom.log10().ceil().clamp(0.0, 17.0) as usize;
                let spell = |c: f64| {
                    if c.abs() < 1e15 {
                        format!("{c:.decimals$}")
                    } else {
                        format!("{c:.3e}")
                    }
                };
                ui.add_space(12.0);
                ui.weak(format!("{}, {}", spell(at.x), spell(at.y)));
            }
            ui.add_space(12.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| match progress {
                None => _ = ui.add(Label::new(RichText::new(editor.hint()).weak()).truncate()),
                Some(progress) => {
                    let stage = progress.read();
                    ui.add(
                        ProgressBar::new(stage.share)
                            .desired_width(140.0)
                            .desired_height(6.0)
                            .fill(palette.accent),
                    );
                    ui.spinner();
                    ui.label(stage.name);
                    is_cancelled = ui.button("Cancel").clicked();
                }
            });
        },
    );
    is_cancelled
}
