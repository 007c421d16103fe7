//! The lock on the index buffer, the poses, and the blend between them.

use eframe::egui::{Button, Id, Key, Label, RichText, Sense, Slider, TextEdit, Ui, vec2};

use crate::document::{Document, ShapeId};
use crate::editor::Command;

use crate::ui::theme::Palette;
use crate::ui::{App, fields, widgets};

/// How long the play button takes from rest to the pose and back.
const PERIOD_SECONDS: f64 = 2.0;
#[derive(Default)]
pub(in crate::ui) struct Posing {
    /// How far to blend in this frame, while the slider is held or the blend plays.
    pub share: Option<f64>,
    /// Where the slider was in the last frame, while it is held.
    held: Option<f64>,
    playing: Option<ShapeId>,
    name: String,
}

impl App {
    pub(super) fn pose_settings(&mut self, ui: &mut Ui) {
        let Some(shape) = self.editor.posable() else { return };
        let (is_posed, is_locked, can_lock) = (shape.is_posed(), shape.is_topology_locked(), shape.mesh().is_some());
        widgets::heading(ui, "Poses");
        let lock = |ui: &mut Ui| {
            let switch = ui.add_enabled_ui(can_lock && !is_posed, |ui| fields::switch(ui, "Lock topology", is_locked));
            switch.response.on_hover_text("Drags never change the triangles, and one that folds is a fault.");
            switch.inner
        };
        if fields::pair(ui, lock, |ui| self.command_button(ui, Command::AddPose)).0.is_some() {
            self.run(Command::ToggleTopologyLock);
        }
        if is_posed {
            self.pose_list(ui);
            self.blend_controls(ui);
            self.blend_verdict(ui);
        }
    }

    fn pose_list(&mut self, ui: &mut Ui) {
        let Some(shape) = self.editor.posable() else { return };
        let (names, shown): (Vec<String>, _) = (shape.pose_names().map(str::to_owned).collect(), shape.shown_pose());
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (number, name) in names.iter().enumerate() {
                let row = widgets::list_row(ui, Id::unique(("pose", number)), name, number == shown, Sense::click());
                widgets::line_of_text(ui, row.rect.shrink2(vec2(8.0, 0.0)), name, Palette::of(ui).text);
                if row.clicked() {
                    self.commit_field();
                    self.editor.show_pose(number);
                }
            }
        });
        if shown > 0 {
            let (id, text) = (ui.scope_id().with(("pose name", shown)), &mut self.inspector.posing.name);
            if !ui.memory(|memory| memory.had_focus_last_frame(id)) {
                text.clone_from(&names[shown]);
            }
            let field = |ui: &mut Ui| {
                fields::boxed(ui, "Name", |ui| {
                    widgets::named(ui.add(TextEdit::singleline(text).id(id).margin(vec2(6.0, 4.0))), "Pose name")
                })
            };
            let (field, deletes) = fields::pair(ui, field, |ui| ui.button("Delete Pose").clicked());
            if field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape)) {
                let name = self.inspector.posing.name.trim();
                self.editor.edit_poses("Rename pose", |document, id| document.rename_pose(id, name));
            }
            if deletes {
                self.editor.edit_poses("Delete pose", Document::delete_pose);
            }
        }
    }

    fn blend_controls(&mut self, ui: &mut Ui) {
        let Some(shape) = self.editor.posable() else { return };
        let posing = &mut self.inspector.posing;
        let is_playing = posing.playing == Some(shape.id()) && self.editor.is_idle();
        let played = 0.5 - 0.5 * (ui.input(|input| input.time) * std::f64::consts::TAU / PERIOD_SECONDS).cos();
        let mut share = if is_playing { played } else { shape.shown_pose().min(1) as f64 };
        ui.horizontal(|ui| {
            let button = ui.add_sized(vec2(52.0, 24.0), Button::new(if is_playing { "Stop" } else { "Play" }));
            let label = ui.add_sized(
                vec2(72.0, 24.0),
                Label::new(RichText::new(format!("Blend {:.0}%", 100.0 * posing.held.unwrap_or(share))).weak()),
            );
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = ui.add(Slider::new(&mut share, 0.0..=1.0).show_value(false).trailing_fill(true));
            let is_held = slider.labelled_by(label.id).is_pointer_button_down_on();
            posing.playing = (is_playing != button.clicked() && !is_held).then_some(shape.id());
            posing.share = (is_held || is_playing).then_some(share);
            posing.held = is_held.then_some(share);
        });
        if posing.playing.is_some() {
            ui.request_repaint();
        }
    }

    fn blend_verdict(&mut self, ui: &mut Ui) {
        let Some(shape) = self.editor.posable().filter(|shape| shape.is_posed()) else { return };
        let (palette, faults) = (Palette::of(ui), self.blends.faults());
        let fault = faults.and_then(|faults| faults.iter().find(|found| found.0 == shape.id())).map(|found| &found.1);
        let text = match (fault, faults) {
            (Some(fault), _) => RichText::new(fault.to_string()).color(palette.fault),
            (_, Some(_)) => RichText::new("One index buffer holds in every blend.").color(palette.good),
            (_, None) => RichText::new("Checking the blends…").weak(),
        };
        ui.add(Label::new(text).wrap());
        if fault.is_some_and(|fault| fault.kind() == "folded") {
            self.command_button(ui, Command::FitTriangles);
        }
    }
}
