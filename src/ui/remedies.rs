//! Asks for a repair, a fix or a reduction, and lets the user look before applying it.

use eframe::egui::{Align2, Area, Frame, Id, Label, Margin, RichText, Ui, vec2};
use rayon::prelude::*;

use super::jobs::Hold;
use super::{App, widgets};
use crate::document::{LiveShape, Remedy, ShapeId};
use crate::editor::Command;
use crate::geometry::wording::counted;
use crate::geometry::{FillRule, Fix};

/// How many shapes' changes are spelled out.
const MOST_DESCRIBED: usize = 3;

impl App {
    /// Previews a fix of the current fault: the one given, or the likeliest.
    pub(super) fn propose_fix(&mut self, fix: Option<Fix>) {
        let Some((shape, fault)) = self.editor.current_fault().and_then(|id| self.editor.fault(id)) else { return };
        let fix = fix.or(Fix::offered_for(fault).first().copied());
        let remedy = fix.map_or(Remedy::Repair(FillRule::NonZero), |fix| Remedy::Fix(fault.clone(), fix));
        self.propose(remedy, vec![shape.id()]);
    }

    pub(super) fn propose_repair(&mut self, rule: FillRule) {
        self.editor.cancel_gesture();
        self.propose(Remedy::Repair(rule), self.editor.document().refused().map(LiveShape::id).collect());
    }

    pub(super) fn propose_reduction(&mut self) {
        self.propose(Remedy::Reduce, self.editor.current_fault().map(|id| id.shape).into_iter().collect());
    }

    fn propose(&mut self, remedy: Remedy, ids: Vec<ShapeId>) {
        let shapes: Vec<_> = ids.into_iter().map(|id| (id, self.editor.document()[id].to_shape())).collect();
        self.spawn(Hold::Document, move |progress| {
            progress.report(format!("{}…", remedy.label()), 0.3);
            let proposals = shapes.par_iter().map(|(id, shape)| match remedy.propose(shape) {
                Ok(proposal) => {
                    let summary = if shapes.len() == 1 {
                        proposal.summary
                    } else {
                        format!("“{}”: {}", shape.details.name, proposal.summary)
                    };
                    Ok((summary, (*id, proposal.shapes.into_iter().map(LiveShape::new).collect())))
                }
                Err(error) => Err(format!("“{}” cannot be repaired: {error}.", shape.details.name)),
            });
            let proposals: Result<(Vec<String>, Vec<_>), _> = proposals.collect();
            move |app: &mut App| match proposals {
                Ok((mut lines, changes)) => {
                    let more = lines.split_off(lines.len().min(MOST_DESCRIBED)).len();
                    lines.extend((more > 0).then(|| format!("And {}.", counted(more, "more shape"))));
                    app.toast = None;
                    app.editor.begin_preview(remedy, lines.join("\n"), changes);
                    if matches!(app.editor.preview().map(|preview| &preview.remedy), Some(Remedy::Reduce)) {
                        app.canvas.to_fit = Some(app.editor.selection_bounds());
                    }
                }
                Err(error) => app.fail(error),
            }
        });
    }

    pub(super) fn preview_bar(&mut self, ui: &Ui) {
        let Some(preview) = self.editor.preview() else { return };
        let (remedy, summary, canvas) = (preview.remedy.clone(), preview.summary.clone(), self.canvas.rect());
        let foot = canvas.center_bottom() - vec2(0.0, self.covered_height() + 14.0);
        Area::new(Id::unique("preview")).pivot(Align2::CENTER_BOTTOM).fixed_pos(foot).fade_in(false).show(ui, |ui| {
            Frame::popup(ui.style()).inner_margin(Margin::symmetric(16, 12)).show(ui, |ui| {
                ui.set_width((canvas.width() - 60.0).clamp(280.0, 480.0));
                ui.label(RichText::new(format!("Preview: {}", remedy.label())).weak());
                ui.add(Label::new(summary).wrap());
                widgets::trailing(ui, |ui| {
                    if widgets::primary_button(ui, "Apply").clicked() {
                        self.run(Command::Finish);
                    }
                    if ui.button("Cancel").clicked() {
                        self.run(Command::Cancel);
                    }
                    let Remedy::Repair(rule) = remedy else { return };
                    let mut is_even_odd = rule == FillRule::EvenOdd;
                    ui.add_space(12.0);
                    let hint =
                        "Fill what an odd number of rings surround, instead of cutting the holes from the outline.";
                    if ui.checkbox(&mut is_even_odd, "Even-odd").on_hover_text(hint).changed() {
                        self.propose_repair(if is_even_odd { FillRule::EvenOdd } else { FillRule::NonZero });
                    }
                });
            });
        });
    }
}
