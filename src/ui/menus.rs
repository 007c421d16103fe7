//! The menu bar, the context menu and the toolbar, all made from the command table.

use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{Align, Button, Layout, MenuBar, RectAlign, ScrollArea, Tooltip, Ui, vec2};

use super::clipboard::COPY_AS;
use super::icons::{self, Icon};
use super::theme::Palette;
use super::{App, keys, widgets};
use crate::editor::Command::{self, *};

/// Commands in groups, with a line between groups.
pub(super) type Menu = &'static [&'static [Command]];

pub(super) const MENUS: [(&str, Menu); 7] = [
    (
        "File",
        &[
            &[New, ShowExamples, Open, Reload],
            &[Save, SaveAs, Export, ExportAgain],
            &[AddReference, ToggleTypedPaths],
            &[Quit],
        ],
    ),
    (
        "Edit",
        &[
            &[Undo, Redo],
            &[Cut, Command::Copy, CopyAgain, Paste],
            &[Duplicate, Delete],
            &[SelectAll, SelectRings, NextShape, PreviousShape, NextVertex, PreviousVertex],
            &[Cancel, Finish],
            &[ShowPalette],
        ],
    ),
    (
        "Tools",
        &[
            &[SelectTool, OutlineTool, HoleTool, BendTool, DiagonalTool],
            &[RectangleTool, CircleTool, EllipseTool, ArcTool, RegularTool, StarTool],
            &[ToggleCutting],
        ],
    ),
    (
        "Shape",
        &[
            &[Union, Subtract, Intersect, Exclude],
            &[Offset, Simplify],
            &[SplitEdge, MakeSmooth, MakeSharp],
            &[Retriangulate, ConvertToPath, ConvertToPolygon],
            &[ToggleTopologyLock, AddPose, FitTriangles],
            &[Rename, ToggleHidden, ToggleLocked],
        ],
    ),
    (
        "Arrange",
        &[
            &[Transform, FlipHorizontally, FlipVertically],
            &[RepeatInRow, RepeatAround],
            &[AlignLeft, AlignCentres, AlignRight, AlignTop, AlignMiddles, AlignBottom],
            &[DistributeHorizontally, DistributeVertically],
            &[BringForward, SendBackward],
        ],
    ),
    ("Debug", &[&[NextFault, PreviousFault], &[FixFault, Repair, Reduce], &[ShowHazards, ToggleEarcut]]),
    (
        "View",
        &[
            &[FitAll, FitSelection, ZoomIn, ZoomOut],
            &[
                TogglePreview,
                ToggleSolid,
                ToggleChecker,
                ToggleWireframe,
                ToggleNumbers,
                ToggleDirections,
                ToggleUnused,
            ],
            &[ToggleGrid, ToggleSnap, ToggleYDown],
            &[ToggleTheme, ShowShortcuts],
        ],
    ),
];

const CONTEXT_MENU: Menu = &[
    &[SplitEdge, MakeSmooth, MakeSharp, SelectRings],
    &[Union, Subtract, Intersect, Exclude],
    &[Cut, Command::Copy, CopyAgain, Paste, Duplicate, Delete],
    &[Rename, ToggleHidden, ToggleLocked, BringForward, SendBackward],
    &[ConvertToPath, ConvertToPolygon],
];

const TOOLBAR: [&[(Command, Icon)]; 3] = [
    &[
        (SelectTool, Icon::Arrow),
        (OutlineTool, Icon::Polygon),
        (HoleTool, Icon::Hole),
        (BendTool, Icon::Bend),
        (DiagonalTool, Icon::Diagonal),
    ],
    &[
        (RectangleTool, Icon::Rectangle),
        (CircleTool, Icon::Circle),
        (EllipseTool, Icon::Ellipse),
        (ArcTool, Icon::Arc),
        (RegularTool, Icon::Corners(6, 1.0)),
        (StarTool, Icon::Corners(10, 0.45)),
        (ToggleCutting, Icon::Scissors),
    ],
    &[
        (ToggleChecker, Icon::Checker),
        (ToggleWireframe, Icon::Wireframe),
        (ToggleNumbers, Icon::Numbers),
        (ToggleSnap, Icon::Magnet),
        (TogglePreview, Icon::Eye),
        (FitAll, Icon::Fit),
    ],
];

impl App {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding = vec2(9.0, 3.0);
            ui.spacing_mut().item_spacing.x = 2.0;
            for (title, menu) in MENUS {
                ui.menu_button(title, |ui| self.menu(ui, menu, true));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let export = ui.add_enabled_ui(self.editor.document().visible().next().is_some(), |ui| {
                    widgets::primary_button(ui, "Export")
                });
                if export.inner.on_hover_ui(|ui| self.tooltip(ui, Export)).clicked() {
                    self.run(Export);
                }
                ui.add_space(12.0);
                widgets::line_of_text(
                    ui,
                    ui.available_rect_before_wrap().shrink2(vec2(24.0, 0.0)),
                    &self.document_label(),
                    Palette::of(ui).weak,
                );
            });
        });
    }

    /// Offers what can be done to the selection.
    pub(super) fn context_menu(&mut self, ui: &mut Ui) {
        self.menu(ui, CONTEXT_MENU, false);
    }

    fn menu(&mut self, ui: &mut Ui, menu: Menu, list_disabled: bool) {
        ui.set_min_width(264.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        let listed = |group: &&[Command]| -> Vec<Command> {
            group.iter().copied().filter(|&command| list_disabled || self.is_enabled(command)).collect()
        };
        let groups: Vec<Vec<Command>> = menu.iter().map(listed).filter(|group| !group.is_empty()).collect();
        for (number, group) in groups.into_iter().enumerate() {
            if number > 0 {
                ui.separator();
            }
            group.into_iter().for_each(|command| self.menu_item(ui, command));
        }
    }

    fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        let document = self.editor.document();
        let step = match command {
            Undo => document.undo_label(),
            Redo => document.redo_label(),
            _ => None,
        };
        let name = step.map_or(command.name().to_owned(), |step| format!("{} {}", command.name(), step.to_lowercase()));
        ui.spacing_mut().button_padding.x = 24.0;
        let button = Button::new(name).shortcut_text(keys::shortcut_text(ui, command));
        let response = ui.add_enabled(self.is_enabled(command), button);
        if self.is_on(command) == Some(true) {
            icons::paint(
                ui.painter(),
                Icon::Check,
                response.rect.left_center() + vec2(12.0, 0.0),
                13.0,
                Palette::of(ui).accent,
            );
        }
        if response.clicked() {
            self.run(command);
        }
        if command == Open {
            self.recent_menu(ui);
        }
        if command == CopyAgain {
            ui.menu_button("Copy As", |ui| {
                ui.set_min_width(160.0);
                COPY_AS.into_iter().for_each(|(command, _)| self.menu_item(ui, command));
            });
        }
    }

    fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            ToggleTypedPaths => Some(self.types_paths),
            ToggleSolid => Some(self.solid_view.is_some()),
            ToggleEarcut => Some(self.shows_earcut()),
            _ => command.is_on(&self.editor),
        }
    }

    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
            for (number, group) in TOOLBAR.into_iter().enumerate() {
                if number > 0 {
                    ui.separator();
                }
                group.iter().for_each(|&(command, icon)| self.command_icon(ui, command, icon, 30.0));
            }
        });
    }

    pub(super) fn command_icon(&mut self, ui: &mut Ui, command: Command, icon: Icon, side: f32) {
        let response = widgets::icon_button(ui, icon, command.name(), self.is_on(command), side);
        let mut tooltip = Tooltip::for_enabled(&response);
        // In a column of icons, one below would hide the next.
        if ui.layout().is_vertical() {
            tooltip.popup = tooltip.popup.align(RectAlign::RIGHT);
        }
        tooltip.show(|ui| self.tooltip(ui, command));
        if response.clicked() {
            self.run(command);
        }
    }

    pub(super) fn command_button(&mut self, ui: &mut Ui, command: Command) {
        if ui
            .add(Button::new(command.name()).selected(self.is_on(command) == Some(true)))
            .on_hover_ui(|ui| self.tooltip(ui, command))
            .clicked()
        {
            self.run(command);
        }
    }

    fn tooltip(&self, ui: &mut Ui, command: Command) {
        ui.horizontal(|ui| {
            ui.label(command.name());
            ui.weak(keys::shortcut_text(ui, command));
        });
    }
}
