//! The lock on the index buffer, the poses, and the blend between them.

use eframe::egui::{Button, Id, Label, RichText, Sense, Slider, Ui, vec2};

use crate::document::ShapeId;
use crate::editor::{Command, Editor};
use crate::ui::blends::Blends;
use crate::ui::command_widgets::command_button;
use crate::ui::theme::Palette;
use crate::ui::{fields, widgets};

/// How long the play button takes from rest to the pose and back.
const PERIOD_SECONDS: f64 = 2.0;
#[derive(Default)]
pub(super) struct Poses {
    /// How far to blend in this frame, while the slider is held or the blend plays.
    pub share: Option<f64>,
    /// Where the slider was in the last frame, while it is held.
    held: Option<f64>,
    playing: Option<ShapeId>,
}

impl Poses {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, blends: &Blends) {
        let Some(shape) = editor.only_figure() else {
            return;
        };
        let is_posed = shape.is_posed();
        if !is_posed && (shape.is_open() || shape.is_operand()) {
            return;
        }
        let is_locked = shape.is_topology_locked();
        let can_lock = shape.mesh().is_some();
        widgets::heading(ui, "Poses");
        let lock = |ui: &mut Ui| {
            let switch = ui.add_enabled_ui(can_lock && !is_posed, |ui| {
                fields::switch(ui, "Lock topology", is_locked)
            });
            switch
                .response
                .on_hover_text("Drags never change the triangles, and one that folds is a fault.");
            switch.inner
        };
        if fields::pair(ui, lock, |ui| command_button(ui, editor, Command::AddPose))
            .0
            .is_some()
        {
            editor.run(Command::ToggleTopologyLock);
        }
        if is_posed {
            pose_list(ui, editor);
            self.blend_controls(ui, editor);
            blend_verdict(ui, editor, blends);
        }
    }

    fn blend_controls(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(shape) = editor.only_figure() else {
            return;
        };

        let is_playing = self.playing == Some(shape.id()) && editor.is_idle();
        let played = 0.5
            - 0.5 * (ui.input(|input| input.time) * std::f64::consts::TAU / PERIOD_SECONDS).cos();
        let mut share = if is_playing {
            played
        } else {
            shape.shown_pose().min(1) as f64
        };
        ui.horizontal(|ui| {
            let button = ui.add_sized(
                vec2(52.0, 24.0),
                Button::new(if is_playing { "Stop" } else { "Play" }),
            );
            let label = ui.add_sized(
                vec2(72.0, 24.0),
                Label::new(
                    RichText::new(format!("Blend {:.0}%", 100.0 * self.held.unwrap_or(share)))
                        .weak(),
                ),
            );
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = ui.add(
                Slider::new(&mut share, 0.0..=1.0)
                    .show_value(false)
                    .trailing_fill(true),
            );
            let is_held = slider.labelled_by(label.id).is_pointer_button_down_on();
            self.playing = (is_playing != button.clicked() && !is_held).then_some(shape.id());
            self.share = (is_held || is_playing).then_some(share);
            self.held = is_held.then_some(share);
        });
        if self.playing.is_some() {
            ui.request_repaint();
        }
    }
}

fn pose_list(ui: &mut Ui, editor: &mut Editor) {
    let Some(shape) = editor.only_figure() else {
        return;
    };
    let names: Vec<String> = shape.pose_names().into_iter().map(str::to_owned).collect();
    let shown = shape.shown_pose();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (number, name) in names.iter().enumerate() {
            let row = widgets::list_row(
                ui,
                Id::unique(("pose", number)),
                name,
                number == shown,
                Sense::click(),
            );
            widgets::line_of_text(
                ui,
                row.rect.shrink2(vec2(8.0, 0.0)),
                name,
                Palette::of(ui).text,
            );
            if row.clicked() {
                editor.commit_field();
                editor.show_pose(number);
            }
        }
    });
    if shown > 0 {
        let field = |ui: &mut Ui| {
            fields::boxed(ui, "Name", |ui| {
                fields::text(ui, "Pose name", "", Some(names[shown].clone()))
            })
        };
        let (name, deletes) = ui
            .push_id(shown, |ui| {
                fields::pair(ui, field, |ui| ui.button("Delete Pose").clicked())
            })
            .inner;
        if let Some(name) = name {
            editor.edit_poses("Rename pose", |document, id| {
                document.rename_pose(id, shown, name.trim());
            });
        }
        if deletes {
            editor.edit_poses("Delete pose", |document, id| {
                document.delete_pose(id, shown);
            });
        }
    }
}

fn blend_verdict(ui: &mut Ui, editor: &mut Editor, blends: &Blends) {
    let Some(shape) = editor.only_figure().filter(|shape| shape.is_posed()) else {
        return;
    };
    let palette = Palette::of(ui);
    let faults = blends.faults(editor);
    let fault = faults
        .and_then(|faults| faults.iter().find(|found| found.shape == shape.id()))
        .map(|found| &found.fault);
    let text = match (fault, faults) {
        (Some(fault), _) => RichText::new(fault.to_string()).color(palette.fault),
        (_, Some(_)) => RichText::new("One index buffer holds in every blend.").color(palette.good),
        (_, None) => RichText::new("Checking the blends…").weak(),
    };
    ui.add(Label::new(text).wrap());
    if fault.is_some_and(|fault| fault.kind() == "folded") {
        command_button(ui, editor, Command::FitTriangles);
    }
}
