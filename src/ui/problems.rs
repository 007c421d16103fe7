//! The problems panel. It lies over the foot of the canvas, so that the view never shifts when it comes or goes.

use eframe::egui::{Align, Frame, Id, Layout, Margin, Panel, Rect, ScrollArea, Sense, Ui, vec2};

use super::App;
use super::icons::{self, Icon};
use super::theme::Palette;
use super::widgets::{self, ROW_HEIGHT};
use crate::editor::{Command, FaultId};
use crate::geometry::wording::counted;

pub(super) const HEIGHT: f32 = 172.0;

#[derive(Default)]
pub(super) struct ProblemsState {
    /// The row under the pointer, which the canvas highlights.
    pub hovered: Option<FaultId>,
    followed: Option<FaultId>,
}

impl App {
    pub(super) fn has_problems(&self) -> bool {
        self.editor.document().refused().next().is_some()
    }

    pub(super) fn problems(&mut self, ui: &mut Ui) {
        let hovered = self.problems.hovered.take();
        if self.has_problems() {
            let frame = Frame::new().fill(Palette::of(ui).panel).inner_margin(Margin::symmetric(12, 6));
            Panel::bottom("problems").resizable(false).exact_size(HEIGHT).frame(frame).show(ui, |ui| {
                self.problems_header(ui);
                self.problem_rows(ui);
            });
        }
        if hovered != self.problems.hovered {
            ui.request_repaint();
        }
    }

    fn problems_header(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let cut_short = self.editor.document().refused().any(|shape| shape.refusal().is_some_and(|r| r.truncated));
            ui.label("Problems");
            ui.weak(
                counted(self.editor.fault_count(), "fault")
                    + if cut_short { ", and more that are not listed" } else { "" },
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.command_icon(ui, Command::NextFault, Icon::Right, 24.0);
                self.command_icon(ui, Command::PreviousFault, Icon::Left, 24.0);
            });
        });
    }

    fn problem_rows(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("faults").auto_shrink(false).animated(false);
        area.show_rows(ui, ROW_HEIGHT, self.editor.fault_count(), |ui, rows| {
            let focused = self.editor.focused_fault();
            if let Some(id) = focused.filter(|_| std::mem::replace(&mut self.problems.followed, focused) != focused) {
                let y = ui.cursor().top() + (self.editor.fault_row(id) as f32 - rows.start as f32) * ROW_HEIGHT;
                ui.scroll_to_rect(Rect::from_x_y_ranges(ui.max_rect().x_range(), y..=y + ROW_HEIGHT), None);
            }
            let ids: Vec<FaultId> = self.editor.faults_from(rows.start).take(rows.len()).collect();
            ids.into_iter().for_each(|id| self.problem_row(ui, id));
        });
    }

    fn problem_row(&mut self, ui: &mut Ui, id: FaultId) {
        let Some((shape, fault)) = self.editor.fault(id) else { return };
        let (message, palette, focused) = (fault.to_string(), Palette::of(ui), self.editor.focused_fault() == Some(id));
        let row = widgets::list_row(ui, Id::unique((id.shape, id.number)), &message, focused, Sense::click());
        let column = |from: f32, to: f32| {
            Rect::from_x_y_ranges(row.rect.left() + from..=row.rect.left() + to, row.rect.y_range())
        };
        icons::paint(ui.painter(), Icon::Fault, row.rect.left_center() + vec2(13.0, 0.0), 14.0, palette.fault);
        widgets::line_of_text(ui, column(28.0, 128.0), fault.kind(), palette.fault);
        let named = self.editor.document().shapes().len() > 1;
        if named {
            widgets::line_of_text(ui, column(132.0, 222.0), &shape.details().name, palette.weak);
        }
        widgets::line_of_text(
            ui,
            column(if named { 228.0 } else { 132.0 }, row.rect.width() - 8.0),
            &message,
            palette.text,
        );
        if row.hovered() {
            self.problems.hovered = Some(id);
        }
        if row.on_hover_text(message).clicked() {
            self.editor.focus_fault(id);
        }
    }
}
