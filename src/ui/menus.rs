//! The menu bar, the context menu and the toolbar, all made from the command table.

use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{Align, Button, Layout, MenuBar, ScrollArea, Ui, vec2};

use super::command_widgets::{command_icon, tooltip};
use super::icons::{self, Icon};
use super::session::Recent;
use super::theme::Palette;
use super::{keys, widgets};
use crate::editor::Command::{self, *};
use crate::editor::{Editor, Request};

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
            &[
                SelectAll,
                SelectRings,
                NextShape,
                PreviousShape,
                NextVertex,
                PreviousVertex,
            ],
            &[Cancel, Finish, GoInside],
            &[FindLayer, ShowPalette],
        ],
    ),
    (
        "Tools",
        &[
            &[
                SelectTool,
                FrameTool,
                OutlineTool,
                LineTool,
                HoleTool,
                BendTool,
                DiagonalTool,
            ],
            &[
                RectangleTool,
                CircleTool,
                EllipseTool,
                ArcTool,
                RegularTool,
                StarTool,
            ],
            &[ToggleCutting],
        ],
    ),
    (
        "Shape",
        &[
            &[Union, Subtract, Intersect, Exclude, Flatten],
            &[OutlineStroke, Offset, Simplify],
            &[MakeCompound, SplitCompound, ToggleClosed],
            &[SplitEdge, MakeSmooth, MakeSharp],
            &[Retriangulate, ConvertToPath, ConvertToPolygon],
            &[ToggleTopologyLock, AddPose, FitTriangles],
        ],
    ),
    (
        "Arrange",
        &[
            &[Group, Ungroup, FrameSelection, ToggleClip],
            &[Rename, ToggleHidden, ToggleLocked],
            &[Transform, FlipHorizontally, FlipVertically],
            &[RepeatInRow, RepeatAround],
            &[
                AlignLeft,
                AlignCentres,
                AlignRight,
                AlignTop,
                AlignMiddles,
                AlignBottom,
            ],
            &[DistributeHorizontally, DistributeVertically],
            &[BringForward, SendBackward],
        ],
    ),
    (
        "Debug",
        &[
            &[NextFault, PreviousFault],
            &[FixFault, Repair, Reduce],
            &[ShowHazards, ToggleEarcut],
        ],
    ),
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
    &[Group, Ungroup, FrameSelection, ToggleClip],
    &[Union, Subtract, Intersect, Exclude],
    &[Cut, Command::Copy, CopyAgain, Paste, Duplicate, Delete],
    &[
        Rename,
        ToggleHidden,
        ToggleLocked,
        BringForward,
        SendBackward,
    ],
    &[Flatten, OutlineStroke, ConvertToPath, ConvertToPolygon],
];

const COPY_AS: [Command; 7] = [
    CopyAsJson,
    CopyAsEarcut,
    CopyAsWkt,
    CopyAsPath,
    CopyAsGodot,
    CopyAsThree,
    CopyAsRust,
];

const TOOLBAR: [&[(Command, Icon)]; 3] = [
    &[
        (SelectTool, Icon::Arrow),
        (FrameTool, Icon::Frame),
        (OutlineTool, Icon::Polygon),
        (LineTool, Icon::Line),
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

pub(super) fn menu_bar(ui: &mut Ui, editor: &mut Editor, recent: &mut Recent, label: &str) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(9.0, 3.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        for (title, groups) in MENUS {
            ui.menu_button(title, |ui| menu(ui, editor, groups, Some(recent)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let export = ui.add_enabled_ui(editor.scene().visible().next().is_some(), |ui| {
                widgets::primary_button(ui, "Export")
            });
            if export.inner.on_hover_ui(|ui| tooltip(ui, Export)).clicked() {
                editor.run(Export);
            }
            ui.add_space(12.0);
            widgets::line_of_text(
                ui,
                ui.available_rect_before_wrap().shrink2(vec2(24.0, 0.0)),
                label,
                Palette::of(ui).weak,
            );
        });
    });
}

/// Offers what can be done to the selection.
pub(super) fn context_menu(ui: &mut Ui, editor: &mut Editor) {
    menu(ui, editor, CONTEXT_MENU, None);
}

/// A menu of the bar is given the recent files, and lists its disabled commands too.
fn menu(ui: &mut Ui, editor: &mut Editor, groups: Menu, mut recent: Option<&mut Recent>) {
    ui.set_min_width(264.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    let room = ui.content_rect().height() - 60.0;
    ScrollArea::vertical()
        .max_height(room)
        .min_scrolled_height(room)
        .show(ui, |ui| {
            let mut is_first = true;
            for group in groups {
                let listed: Vec<Command> = group
                    .iter()
                    .copied()
                    .filter(|command| recent.is_some() || command.is_enabled(editor))
                    .collect();
                if !listed.is_empty() && !std::mem::take(&mut is_first) {
                    ui.separator();
                }
                for command in listed {
                    menu_item(ui, editor, command);
                    if let Some(recent) = recent.as_mut().filter(|_| command == Open) {
                        recent_menu(ui, editor, recent);
                    }
                }
            }
        });
}

fn recent_menu(ui: &mut Ui, editor: &mut Editor, recent: &mut Recent) {
    let is_enabled = recent.iter().next().is_some() && Open.is_enabled(editor);
    let items = |ui: &mut Ui| {
        ui.set_min_width(220.0);
        for file in recent.iter() {
            let button = ui.add(Button::new(file.name).shortcut_text(file.folder));
            if button
                .on_hover_text(file.path.display().to_string())
                .clicked()
            {
                editor.ask(Request::OpenFiles(vec![file.path.to_owned()]));
            }
        }
        ui.separator();
        if ui.button("Clear the List").clicked() {
            recent.clear();
        }
    };
    ui.add_enabled_ui(is_enabled, |ui| ui.menu_button("Open Recent", items));
}

fn menu_item(ui: &mut Ui, editor: &mut Editor, command: Command) {
    let document = editor.document();
    let step = match command {
        Undo => document.undo_label(),
        Redo => document.redo_label(),
        _ => None,
    };
    let name = step.map_or(command.name().to_owned(), |step| {
        format!("{} {}", command.name(), step.to_lowercase())
    });
    ui.spacing_mut().button_padding.x = 24.0;
    let button = Button::new(name).shortcut_text(keys::shortcut_text(ui, command));
    let response = ui.add_enabled(command.is_enabled(editor), button);
    if command.is_on(editor) == Some(true) {
        icons::paint(
            ui.painter(),
            Icon::Check,
            response.rect.left_center() + vec2(12.0, 0.0),
            13.0,
            Palette::of(ui).accent,
        );
    }
    if response.clicked() {
        editor.run(command);
    }

    if command == CopyAgain {
        ui.menu_button("Copy As", |ui| {
            ui.set_min_width(160.0);
            for command in COPY_AS {
                menu_item(ui, editor, command);
            }
        });
    }
}

pub(super) fn toolbar(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical()
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
        .show(ui, |ui| {
            for (number, group) in TOOLBAR.into_iter().enumerate() {
                if number > 0 {
                    ui.separator();
                }
                for &(command, icon) in group {
                    command_icon(ui, editor, command, icon, 30.0);
                }
            }
        });
}
