//! The status line, and passing messages over the canvas.

use std::time::Duration;

use eframe::egui::{Align, Align2, Area, Button, Frame, Id, Label, Layout, Margin, ProgressBar, RichText, Ui, vec2};

use super::icons::{self, Icon};
use super::theme::Palette;
use super::{App, widgets};
use crate::editor::Command;
use crate::geometry::wording::{counted, rounded};

pub(super) struct Toast {
    text: String,
    /// When it goes, on egui's clock. It is set when the toast is first shown.
    until: Option<f64>,
}

impl App {
    /// Shows a message for long enough to read it.
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.toast = Some(Toast { text: text.into(), until: None });
        self.context.request_repaint();
    }

    pub(super) fn status_line(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let (icon, color, verdict) = match (self.editor.fault_count(), self.blends.faults().map(Vec::as_slice)) {
                (0, None) => (Icon::Check, palette.weak, "Checking the blends…".to_owned()),
                (0, Some([])) => (Icon::Check, palette.good, "No faults".to_owned()),
                (0, Some([(id, _), ..])) => {
                    let name = self.editor.document().get(*id).map_or("", |shape| &shape.details().name);
                    (Icon::Fault, palette.fault, format!("A blend of “{name:.24}” fails"))
                }
                (count, _) => (Icon::Fault, palette.fault, counted(count, "fault")),
            };
            ui.colored_label(color, verdict);
            let (_, place) = ui.allocate_space(vec2(14.0, 14.0));
            icons::paint(ui.painter(), icon, place.center(), 14.0, color);
            if let Some(count @ 1..) = self.hazards().map(<[_]>::len) {
                ui.add_space(6.0);
                let text = RichText::new(counted(count, "hazard")).color(palette.caution);
                if ui.add(Button::new(text).frame_when_inactive(false)).clicked() {
                    self.run(Command::ShowHazards);
                }
            }
            ui.add_space(12.0);
            ui.weak(format!(
                "Grid {}{}",
                rounded(self.editor.grid().step()),
                if self.editor.camera.y_down { " · Y down" } else { "" }
            ));
            if let Some(at) = self.editor.pointer_position() {
                let decimals = self.editor.camera.zoom.log10().ceil().clamp(0.0, 17.0) as usize;
                let spell = |c: f64| if c.abs() < 1e15 { format!("{c:.decimals$}") } else { format!("{c:.3e}") };
                ui.add_space(12.0);
                ui.weak(format!("{}, {}", spell(at.x), spell(at.y)));
            }
            ui.add_space(12.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| match self.jobs.current() {
                None => _ = ui.add(Label::new(RichText::new(self.editor.hint()).weak()).truncate()),
                Some(progress) => {
                    let (stage, share) = progress.read();
                    ui.add(ProgressBar::new(share).desired_width(140.0).desired_height(6.0).fill(palette.accent));
                    ui.spinner();
                    ui.label(stage);
                    if ui.button("Cancel").clicked() {
                        self.cancel_job();
                    }
                }
            });
        });
    }

    pub(super) fn show_toast(&mut self, ui: &Ui) {
        self.editor.take_notice().into_iter().for_each(|notice| self.tell(notice));
        let covered = self.covered_height();
        let Some(toast) = &mut self.toast else { return };
        let now = ui.input(|input| input.time);
        let left = *toast.until.get_or_insert(now + 2.5 + 0.05 * toast.text.len() as f64) - now;
        let canvas = self.canvas.rect();
        // The foot of the canvas hides the least, unless a preview's bar is there.
        let (pivot, place) = match self.editor.preview() {
            Some(_) => (Align2::CENTER_TOP, canvas.center_top() + vec2(0.0, 24.0)),
            None => (Align2::CENTER_BOTTOM, canvas.center_bottom() - vec2(0.0, covered + 10.0)),
        };
        let area = Area::new(Id::unique("toast")).pivot(pivot).fixed_pos(place);
        let dismissed = area.fade_in(false).show(ui, |ui| {
            let frame = Frame::popup(ui.style()).inner_margin(Margin { left: 14, right: 6, top: 6, bottom: 6 });
            let contents = |ui: &mut Ui| {
                let text = RichText::new(&toast.text).color(Palette::of(ui).text);
                let width = (canvas.width() - 120.0).clamp(200.0, 640.0);
                let galley = eframe::egui::WidgetText::from(text).into_galley(
                    ui,
                    Some(eframe::egui::TextWrapMode::Wrap),
                    width,
                    eframe::egui::TextStyle::Body,
                );
                ui.label(galley);
                widgets::icon_button(ui, Icon::Close, "Dismiss", None, 22.0).clicked()
            };
            frame.show(ui, |ui| ui.horizontal(contents).inner).inner
        });
        if dismissed.inner || left <= 0.0 {
            self.toast = None;
        }
        ui.request_repaint_after(Duration::from_secs_f64(left.max(0.0)));
    }
}
