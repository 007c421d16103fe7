//! The problems panel: faults, hazards and an audit's flaws, with what one of them means beside the list.
//! It lies over the foot of the canvas, so that the view never shifts when it comes or goes.

use eframe::egui::{
    Button, Color32, Frame, Id, Label, Margin, Panel, Rect, Response, RichText, ScrollArea, Sense,
    Ui, vec2,
};

use super::analysis::{Analysis, Author};
use super::command_widgets::{command_button, command_icon};
use super::icons::{self, Icon};
use super::theme::Palette;
use super::widgets::{self, ROW_HEIGHT};
use crate::editor::{Command, Editor, FaultId, stepped};
use crate::geometry::wording::capitalised;
use crate::geometry::{Bounds, Finding};
use crate::scene::FixPlan;

const HEIGHT: f32 = 212.0;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
enum Tab {
    #[default]
    Faults,
    Hazards,
    Audit,
}

#[derive(Default)]
pub(super) struct Problems {
    pub analysis: Analysis,
    tab: Tab,
    /// The rows under the pointer, which the canvas highlights.
    pub hovered_fault: Option<FaultId>,
    hovered_finding: Option<usize>,
    focused_finding: Option<usize>,
    /// The row that the list last scrolled to.
    followed: Option<usize>,
}

impl Problems {
    fn open(&mut self, tab: Tab) {
        *self = Self {
            tab,
            analysis: std::mem::take(&mut self.analysis),
            ..Self::default()
        };
    }

    pub fn show_hazards(&mut self) {
        self.analysis.wants_hazards = true;
        self.open(Tab::Hazards);
    }

    /// Shows someone's triangles in place of the shapes' own, or stops showing any.
    pub fn set_author(&mut self, editor: &mut Editor, author: Option<Author>) {
        if let Some(Author::Other(mesh)) = &author {
            editor.to_fit = Some(Bounds::of(mesh.positions.iter().copied()));
        }
        self.open(if author.is_some() {
            Tab::Audit
        } else {
            Tab::Faults
        });
        self.analysis.set_author(author);
    }

    pub fn emphasised_finding(&self) -> Option<usize> {
        self.hovered_finding.or(self.focused_finding)
    }

    /// How much of the canvas's foot the panel covers.
    pub fn height(&self, editor: &Editor) -> f32 {
        let is_shown = self.tab != Tab::Faults
            || self.analysis.author().is_some()
            || editor.scene().refused().next().is_some();
        if is_shown { HEIGHT } else { 0.0 }
    }

    /// The rows of the open tab, unless they are faults.
    pub fn listed_findings(&self, editor: &Editor) -> Option<&[Finding]> {
        match self.tab {
            Tab::Faults => None,
            Tab::Hazards => Some(self.analysis.hazards(editor).unwrap_or_default()),
            Tab::Audit => Some(
                self.analysis
                    .audited
                    .as_ref()
                    .map_or(&[], |audited| &audited.findings),
            ),
        }
    }

    pub fn step_finding(&mut self, editor: &mut Editor, forward: bool) {
        let count = self.listed_findings(editor).map_or(0, <[_]>::len);
        if let Some(number) = stepped(self.focused_finding, count, forward) {
            self.focus_finding(editor, number);
        }
    }

    fn focus_finding(&mut self, editor: &mut Editor, number: usize) {
        let finding = self
            .listed_findings(editor)
            .and_then(|findings| findings.get(number));
        editor.to_fit = finding.map(|finding| finding.view.padded(finding.view.extent() / 4.0));
        self.focused_finding = Some(number);
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let hovered = (self.hovered_fault.take(), self.hovered_finding.take());
        if self.tab == Tab::Hazards
            && editor
                .subject()
                .is_some_and(|shape| shape.refusal().is_some())
        {
            self.open(Tab::Faults);
        }
        if self.height(editor) > 0.0 {
            let frame = Frame::new()
                .fill(Palette::of(ui).panel)
                .inner_margin(Margin::symmetric(12, 6));
            Panel::bottom("problems")
                .resizable(false)
                .exact_size(HEIGHT)
                .frame(frame)
                .show(ui, |ui| {
                    self.problems_header(ui, editor);
                    let frame = Frame::new().inner_margin(Margin {
                        left: 14,
                        top: 4,
                        ..Margin::ZERO
                    });
                    let detail = Panel::right("detail")
                        .resizable(false)
                        .exact_size((0.46 * ui.available_width()).min(480.0));
                    detail.frame(frame).show(ui, |ui| {
                        ScrollArea::vertical()
                            .id_salt("detail")
                            .auto_shrink(false)
                            .show(ui, |ui| match self.tab {
                                Tab::Faults => self.fault_detail(ui, editor),
                                _ => self.finding_detail(ui, editor),
                            });
                    });
                    ui.scope(|ui| self.problem_rows(ui, editor));
                });
        }
        if hovered != (self.hovered_fault, self.hovered_finding) {
            ui.request_repaint();
        }
    }

    fn problems_header(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let is_cut_short = editor
                .scene()
                .refused()
                .any(|shape| shape.refusal().is_some_and(|r| r.truncated));
            let faults = format!(
                "Faults {}{}",
                editor.fault_count(),
                if is_cut_short { "+" } else { "" }
            );
            let hazards = self
                .analysis
                .hazards(editor)
                .map(|hazards| format!("Hazards {}", hazards.len()));
            let audit = self
                .analysis
                .audited
                .as_ref()
                .map(|audited| format!("Audit {}", audited.findings.len()));
            for (tab, title) in [
                (Tab::Faults, Some(faults)),
                (Tab::Hazards, hazards),
                (Tab::Audit, audit),
            ] {
                let title = title.or_else(|| (self.tab == tab).then(|| format!("{tab:?}")));
                if title.is_some_and(|title| {
                    ui.add(Button::selectable(self.tab == tab, title)).clicked()
                }) {
                    self.open(tab);
                }
            }
            widgets::trailing(ui, |ui| {
                let can_close = self.tab != Tab::Faults || self.analysis.author().is_some();
                if can_close
                    && widgets::icon_button(ui, Icon::Close, "Close the analysis", None, 24.0)
                        .clicked()
                {
                    self.set_author(editor, None);
                }
                command_icon(ui, editor, Command::NextFault, Icon::Right, 24.0);
                command_icon(ui, editor, Command::PreviousFault, Icon::Left, 24.0);
                for command in [Command::Repair, Command::ToggleEarcut] {
                    if command.is_enabled(editor) && ui.available_width() > 150.0 {
                        command_button(ui, editor, command);
                    }
                }
            });
        });
    }

    fn problem_rows(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (count, focused) = match self.tab {
            Tab::Faults => (
                editor.fault_count(),
                editor.focused_fault().map(|id| editor.fault_row(id)),
            ),
            _ => (
                self.listed_findings(editor).unwrap_or_default().len(),
                self.focused_finding,
            ),
        };
        if count == 0 {
            ui.add_space(4.0);
            ui.weak(match self.tab {
                Tab::Hazards if self.analysis.hazards(editor).is_none() => {
                    "Select a valid shape, and look for its hazards."
                }
                Tab::Audit if self.analysis.audited.is_none() => {
                    "Select a shape to see what earcut draws for it."
                }
                _ => "None.",
            });
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .id_salt(self.tab)
            .auto_shrink(false)
            .animated(false);
        area.max_width(ui.available_width() - 8.0)
            .show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
                if let Some(row) =
                    focused.filter(|_| std::mem::replace(&mut self.followed, focused) != focused)
                {
                    widgets::scroll_to_row(ui, row, rows.start, ROW_HEIGHT);
                }
                if self.tab == Tab::Faults {
                    let ids: Vec<FaultId> =
                        editor.faults_from(rows.start).take(rows.len()).collect();
                    for id in ids {
                        self.fault_row(ui, editor, id);
                    }
                } else {
                    for number in rows {
                        self.finding_row(ui, editor, number);
                    }
                }
            });
    }

    fn fault_row(&mut self, ui: &mut Ui, editor: &mut Editor, id: FaultId) {
        let Some((shape, fault)) = editor.fault(id) else {
            return;
        };
        let is_named = editor.scene().refused().nth(1).is_some();
        let text = if is_named {
            format!("{}: {}", shape.details().name, fault.statement())
        } else {
            fault.statement()
        };
        let mark = (Icon::Fault, Palette::of(ui).fault);
        let is_current = editor.current_fault() == Some(id);
        let row = row(
            ui,
            Id::unique((id.shape, id.number)),
            mark,
            fault.kind(),
            &capitalised(&text),
            is_current,
        );
        self.hovered_fault = row.hovered().then_some(id).or(self.hovered_fault);
        if row.clicked() {
            editor.focus_fault(id);
        }
    }

    fn finding_row(&mut self, ui: &mut Ui, editor: &mut Editor, number: usize) {
        let Some(Finding { kind, message, .. }) =
            self.listed_findings(editor).unwrap_or_default().get(number)
        else {
            return;
        };
        let mark = (Icon::Caution, Palette::of(ui).caution);
        let is_current = self.focused_finding == Some(number);
        let row = row(
            ui,
            Id::unique(("finding", number)),
            mark,
            kind.name(),
            message,
            is_current,
        );
        self.hovered_finding = row.hovered().then_some(number).or(self.hovered_finding);
        if row.clicked() {
            self.focus_finding(editor, number);
        }
    }

    fn fault_detail(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some((shape, fault)) = editor.current_fault().and_then(|id| editor.fault(id)) else {
            return;
        };
        let statement = capitalised(&fault.statement());
        let size = fault.size(shape.rings()).unwrap_or_default();
        let explanation = fault.explanation();
        let fixes = FixPlan::offered_for(shape.rings(), fault);
        ui.add(Label::new(format!("{statement}. {size}")).wrap());
        ui.add_enabled_ui(Command::FixFault.is_enabled(editor), |ui| {
            ui.horizontal_wrapped(|ui| {
                for plan in fixes {
                    if ui.button(plan.label()).clicked() {
                        editor.ask_to_fix(Some(plan));
                    }
                }
            });
        });
        ui.add(Label::new(RichText::new(explanation).weak()).wrap());
    }

    fn finding_detail(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let findings = self.listed_findings(editor).unwrap_or_default();
        let focused = self.focused_finding.and_then(|number| findings.get(number));
        let audited = self
            .analysis
            .audited
            .as_ref()
            .filter(|_| self.tab == Tab::Audit);
        let current = focused.or(findings.first());
        let summary = audited
            .filter(|_| focused.is_none())
            .map(|audited| &audited.summary);
        if let Some(text) = summary.or(current.map(|finding| &finding.message)) {
            ui.add(Label::new(text).wrap());
        }
        if let Some(Finding { kind, .. }) = current {
            let text = if summary.is_some() {
                format!("About {}: {}", kind.name(), kind.explanation())
            } else {
                kind.explanation().to_owned()
            };
            ui.add(Label::new(RichText::new(text).weak()).wrap());
        }
    }
}

fn row(
    ui: &mut Ui,
    id: Id,
    (icon, color): (Icon, Color32),
    kind: &str,
    text: &str,
    is_current: bool,
) -> Response {
    let row = widgets::list_row(ui, id, text, is_current, Sense::click());
    let column = |from: f32, to: f32| {
        Rect::from_x_y_ranges(
            row.rect.left() + from..=row.rect.left() + to,
            row.rect.y_range(),
        )
    };
    icons::paint(
        ui.painter(),
        icon,
        row.rect.left_center() + vec2(13.0, 0.0),
        14.0,
        color,
    );
    widgets::line_of_text(ui, column(28.0, 126.0), kind, color);
    widgets::line_of_text(
        ui,
        column(130.0, row.rect.width() - 8.0),
        text,
        Palette::of(ui).text,
    );
    row.on_hover_text(text)
}
