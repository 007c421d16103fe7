//! Buttons that run a command.

use eframe::egui::{Button, RectAlign, Tooltip, Ui};

use super::icons::Icon;
use super::{keys, widgets};
use crate::editor::{Command, Editor};

pub(super) fn command_icon(
    ui: &mut Ui,
    editor: &mut Editor,
    command: Command,
    icon: Icon,
    side: f32,
) {
    let response = widgets::icon_button(ui, icon, command.name(), command.is_on(editor), side);
    let mut hint = Tooltip::for_enabled(&response);
    // In a column of icons, one below would hide the next.
    if ui.layout().is_vertical() {
        hint.popup = hint.popup.align(RectAlign::RIGHT);
    }
    hint.show(|ui| tooltip(ui, command));
    if response.clicked() {
        editor.run(command);
    }
}

pub(super) fn command_button(ui: &mut Ui, editor: &mut Editor, command: Command) {
    if ui
        .add(Button::new(command.name()).selected(command.is_on(editor) == Some(true)))
        .on_hover_ui(|ui| tooltip(ui, command))
        .clicked()
    {
        editor.run(command);
    }
}

pub(super) fn tooltip(ui: &mut Ui, command: Command) {
    ui.horizontal(|ui| {
        ui.label(command.name());
        ui.weak(keys::shortcut_text(ui, command));
    });
}
