//! Passing messages over the canvas.

use std::time::Duration;

use eframe::egui::{
    Align2, Area, Frame, Id, Margin, Rect, RichText, TextStyle, TextWrapMode, Ui, WidgetText, vec2,
};

use super::icons::Icon;
use super::theme::Palette;
use super::widgets;
use crate::editor::Editor;

#[derive(Default)]
pub(super) struct Toast {
    text: String,
    /// When it goes, on egui's clock.
    until: f64,
}

impl Toast {
    pub fn dismiss(&mut self) {
        self.until = 0.0;
    }

    /// Shows the editor's latest notice for long enough to read it.
    pub fn show(&mut self, ui: &Ui, editor: &mut Editor, canvas: Rect) {
        let now = ui.input(|input| input.time);
        if let Some(text) = editor.take_notice() {
            self.until = now + 2.5 + 0.05 * text.len() as f64;
            self.text = text;
        }
        if now >= self.until {
            return;
        }
        // The foot of the canvas hides the least, unless a preview's bar is there.
        let area = Area::new(Id::unique("toast")).fade_in(false);
        let area = match editor.preview() {
            Some(_) => area
                .pivot(Align2::CENTER_TOP)
                .fixed_pos(canvas.center_top() + vec2(0.0, 24.0)),
            None => area
                .pivot(Align2::CENTER_BOTTOM)
                .fixed_pos(canvas.center_bottom() - vec2(0.0, 10.0)),
        };
        let frame = Frame::popup(ui.style()).inner_margin(Margin {
            left: 14,
            right: 6,
            top: 6,
            bottom: 6,
        });
        area.show(ui, |ui| {
            frame.show(ui, |ui| {
                ui.horizontal(|ui| self.contents(ui, canvas.width()))
            })
        });
        ui.request_repaint_after(Duration::from_secs_f64((self.until - now).max(0.0)));
    }

    fn contents(&mut self, ui: &mut Ui, canvas_width: f32) {
        let text = WidgetText::from(RichText::new(&self.text).color(Palette::of(ui).text));
        let width = (canvas_width - 120.0).clamp(200.0, 640.0);
        ui.label(text.into_galley(ui, Some(TextWrapMode::Wrap), width, TextStyle::Body));
        if widgets::icon_button(ui, Icon::Close, "Dismiss", None, 22.0).clicked() {
            self.dismiss();
        }
    }
}
