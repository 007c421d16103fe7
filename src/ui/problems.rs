//! The problems panel: faults, hazards and an audit's flaws, with what one of them means beside the list.
//! It lies over the foot of the canvas, so that the view never shifts when it comes or goes.

use eframe::egui::{
    Button, Color32, Frame, Id, Label, Margin, Panel, Rect, Response, RichText, ScrollArea, Sense, Ui, vec2,
};

use super::App;
use super::icons::{self, Icon};
use super::theme::Palette;
use super::widgets::{self, ROW_HEIGHT};
use crate::editor::{Command, FaultId, stepped};
use crate::geometry::wording::capitalised;
use crate::geometry::{Finding, Fix};

pub(super) const HEIGHT: f32 = 212.0;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub(super) enum Tab {
    #[default]
    Faults,
    Hazards,
    Audit,
}

#[derive(Default)]
pub(super) struct ProblemsState {
    pub tab: Tab,
    /// The rows under the pointer, which the canvas highlights.
    pub hovered_fault: Option<FaultId>,
    hovered_finding: Option<usize>,
    focused_finding: Option<usize>,
    /// The row that the list last scrolled to.
    followed: Option<usize>,
}

impl ProblemsState {
    pub fn open(&mut self, tab: Tab) {
        *self = Self { tab, ..Self::default() };
    }

    pub fn emphasised_finding(&self) -> Option<usize> {
        self.hovered_finding.or(self.focused_finding)
    }
}

impl App {
    pub(super) fn shows_problems(&self) -> bool {
        self.problems.tab != Tab::Faults
            || self.studies.author.is_some()
            || self.editor.document().refused().next().is_some()
    }

    /// The rows of the open tab, unless they are faults.
    pub(super) fn listed_findings(&self) -> &[Finding] {
        match self.problems.tab {
            Tab::Faults => &[],
            Tab::Hazards => self.hazards().unwrap_or_default(),
            Tab::Audit => self.studies.audited.as_ref().map_or(&[], |audited| &audited.findings),
        }
    }

    pub(super) fn step_finding(&mut self, forward: bool) {
        let next = stepped(self.problems.focused_finding, self.listed_findings().len(), forward);
        next.into_iter().for_each(|number| self.focus_finding(number));
    }

    fn focus_finding(&mut self, number: usize) {
        self.canvas.to_fit =
            self.listed_findings().get(number).map(|finding| finding.view.padded(finding.view.extent() / 4.0));
        self.problems.focused_finding = Some(number);
        self.context.request_repaint();
    }

    pub(super) fn problems(&mut self, ui: &mut Ui) {
        let hovered = (self.problems.hovered_fault.take(), self.problems.hovered_finding.take());
        if self.problems.tab == Tab::Hazards && self.editor.subject().is_some_and(|shape| shape.refusal().is_some()) {
            self.problems.open(Tab::Faults);
        }
        if self.shows_problems() {
            let frame = Frame::new().fill(Palette::of(ui).panel).inner_margin(Margin::symmetric(12, 6));
            Panel::bottom("problems").resizable(false).exact_size(HEIGHT).frame(frame).show(ui, |ui| {
                self.problems_header(ui);
                let frame = Frame::new().inner_margin(Margin { left: 14, top: 4, ..Margin::ZERO });
                let detail =
                    Panel::right("detail").resizable(false).exact_size((0.46 * ui.available_width()).min(480.0));
                detail.frame(frame).show(ui, |ui| {
                    ScrollArea::vertical().id_salt("detail").auto_shrink(false).show(ui, |ui| {
                        match self.problems.tab {
                            Tab::Faults => self.fault_detail(ui),
                            _ => self.finding_detail(ui),
                        }
                    });
                });
                ui.scope(|ui| self.problem_rows(ui));
            });
        }
        if hovered != (self.problems.hovered_fault, self.problems.hovered_finding) {
            ui.request_repaint();
        }
    }

    fn problems_header(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let is_cut_short =
                self.editor.document().refused().any(|shape| shape.refusal().is_some_and(|r| r.truncated));
            let faults = format!("Faults {}{}", self.editor.fault_count(), if is_cut_short { "+" } else { "" });
            let hazards = self.hazards().map(|hazards| format!("Hazards {}", hazards.len()));
            let audit = self.studies.audited.as_ref().map(|audited| format!("Audit {}", audited.findings.len()));
            for (tab, title) in [(Tab::Faults, Some(faults)), (Tab::Hazards, hazards), (Tab::Audit, audit)] {
                let title = title.or_else(|| (self.problems.tab == tab).then(|| format!("{tab:?}")));
                if title.is_some_and(|title| ui.add(Button::selectable(self.problems.tab == tab, title)).clicked()) {
                    self.problems.open(tab);
                }
            }
            widgets::trailing(ui, |ui| {
                let can_close = self.problems.tab != Tab::Faults || self.studies.author.is_some();
                if can_close && widgets::icon_button(ui, Icon::Close, "Close the study", None, 24.0).clicked() {
                    self.set_author(None);
                }
                self.command_icon(ui, Command::NextFault, Icon::Right, 24.0);
                self.command_icon(ui, Command::PreviousFault, Icon::Left, 24.0);
                for command in [Command::Repair, Command::ToggleEarcut] {
                    if self.is_enabled(command) && ui.available_width() > 150.0 {
                        self.command_button(ui, command);
                    }
                }
            });
        });
    }

    fn problem_rows(&mut self, ui: &mut Ui) {
        let (count, focused) = match self.problems.tab {
            Tab::Faults => (self.editor.fault_count(), self.editor.focused_fault().map(|id| self.editor.fault_row(id))),
            _ => (self.listed_findings().len(), self.problems.focused_finding),
        };
        if count == 0 {
            ui.add_space(4.0);
            ui.weak(match self.problems.tab {
                Tab::Hazards if self.hazards().is_none() => "Select a valid shape, and look for its hazards.",
                Tab::Audit if self.studies.audited.is_none() => "Select a shape to see what earcut draws for it.",
                _ => "None.",
            });
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt(self.problems.tab).auto_shrink(false).animated(false);
        area.max_width(ui.available_width() - 8.0).show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
            if let Some(row) = focused.filter(|_| std::mem::replace(&mut self.problems.followed, focused) != focused) {
                widgets::scroll_to_row(ui, row, rows.start, ROW_HEIGHT);
            }
            if self.problems.tab == Tab::Faults {
                let ids: Vec<FaultId> = self.editor.faults_from(rows.start).take(rows.len()).collect();
                ids.into_iter().for_each(|id| self.fault_row(ui, id));
            } else {
                rows.for_each(|number| self.finding_row(ui, number));
            }
        });
    }

    fn fault_row(&mut self, ui: &mut Ui, id: FaultId) {
        let Some((shape, fault)) = self.editor.fault(id) else { return };
        let is_named = self.editor.document().refused().nth(1).is_some();
        let text =
            if is_named { format!("{}: {}", shape.details().name, fault.statement()) } else { fault.statement() };
        let (mark, is_current) = ((Icon::Fault, Palette::of(ui).fault), self.editor.current_fault() == Some(id));
        let row = row(ui, Id::unique((id.shape, id.number)), mark, fault.kind(), &capitalised(&text), is_current);
        self.problems.hovered_fault = row.hovered().then_some(id).or(self.problems.hovered_fault);
        if row.clicked() {
            self.editor.focus_fault(id);
        }
    }

    fn finding_row(&mut self, ui: &mut Ui, number: usize) {
        let Some(Finding { concern, message, .. }) = self.listed_findings().get(number) else { return };
        let (mark, is_current) =
            ((Icon::Caution, Palette::of(ui).caution), self.problems.focused_finding == Some(number));
        let row = row(ui, Id::unique(("finding", number)), mark, concern.kind(), message, is_current);
        self.problems.hovered_finding = row.hovered().then_some(number).or(self.problems.hovered_finding);
        if row.clicked() {
            self.focus_finding(number);
        }
    }

    fn fault_detail(&mut self, ui: &mut Ui) {
        let Some((shape, fault)) = self.editor.current_fault().and_then(|id| self.editor.fault(id)) else { return };
        let statement = capitalised(&fault.statement());
        let (size, explanation) = (fault.size(shape.rings()).unwrap_or_default(), fault.explanation());
        let fixes = Fix::offered_for(fault);
        ui.add(Label::new(format!("{statement}. {size}")).wrap());
        ui.add_enabled_ui(self.is_enabled(Command::FixFault), |ui| {
            ui.horizontal(|ui| {
                for &fix in fixes {
                    if ui.button(fix.names().1).clicked() {
                        self.keep_recovery_now();
                        self.propose_fix(Some(fix));
                    }
                }
            });
        });
        ui.add(Label::new(RichText::new(explanation).weak()).wrap());
    }

    fn finding_detail(&mut self, ui: &mut Ui) {
        let findings = self.listed_findings();
        let focused = self.problems.focused_finding.and_then(|number| findings.get(number));
        let audited = self.studies.audited.as_ref().filter(|_| self.problems.tab == Tab::Audit);
        let current = focused.or(findings.first());
        let summary = audited.filter(|_| focused.is_none()).map(|audited| &audited.summary);
        summary
            .or(current.map(|finding| &finding.message))
            .into_iter()
            .for_each(|text| _ = ui.add(Label::new(text).wrap()));
        if let Some(Finding { concern, .. }) = current {
            let text = if summary.is_some() {
                format!("About {}: {}", concern.kind(), concern.explanation())
            } else {
                concern.explanation().to_owned()
            };
            ui.add(Label::new(RichText::new(text).weak()).wrap());
        }
    }
}

fn row(ui: &mut Ui, id: Id, (icon, color): (Icon, Color32), kind: &str, text: &str, is_current: bool) -> Response {
    let row = widgets::list_row(ui, id, text, is_current, Sense::click());
    let column =
        |from: f32, to: f32| Rect::from_x_y_ranges(row.rect.left() + from..=row.rect.left() + to, row.rect.y_range());
    icons::paint(ui.painter(), icon, row.rect.left_center() + vec2(13.0, 0.0), 14.0, color);
    widgets::line_of_text(ui, column(28.0, 126.0), kind, color);
    widgets::line_of_text(ui, column(130.0, row.rect.width() - 8.0), text, Palette::of(ui).text);
    row.on_hover_text(text)
}
