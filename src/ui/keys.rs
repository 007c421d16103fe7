//! Turns key presses into commands, by the command table.

use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers, Ui};

use super::App;
use crate::editor::{Command, Shortcut};
use crate::geometry::Point;

const ARROWS: [(Key, [f64; 2]); 4] = [
    (Key::ArrowLeft, [-1.0, 0.0]),
    (Key::ArrowRight, [1.0, 0.0]),
    (Key::ArrowUp, [0.0, -1.0]),
    (Key::ArrowDown, [0.0, 1.0]),
];

/// A shortcut as this platform writes it.
pub(super) fn spell(context: &Context, shortcut: Shortcut) -> String {
    let modifiers = Modifiers { command: shortcut.command, shift: shortcut.shift, ..Modifiers::NONE };
    let Some(key) = Key::from_name(shortcut.key) else { return String::new() };
    let spelled = context.format_shortcut(&KeyboardShortcut::new(modifiers, key));
    match key {
        Key::OpenBracket | Key::CloseBracket | Key::Equals | Key::Minus => {
            spelled.replace(key.name(), key.symbol_or_name())
        }
        _ => spelled,
    }
}

/// A command's usual shortcut, or nothing.
pub(super) fn shortcut_text(context: &Context, command: Command) -> String {
    command.shortcuts().first().map_or(String::new(), |&shortcut| spell(context, shortcut))
}

/// Modifiers must match exactly, or Ctrl+Z would also answer to Ctrl+Shift+Z.
fn command_for(key: Key, modifiers: Modifiers) -> Option<Command> {
    let matches = |shortcut: &Shortcut| {
        (shortcut.command, shortcut.shift, false) == (modifiers.command, modifiers.shift, modifiers.alt)
            && Key::from_name(shortcut.key) == Some(key)
    };
    Command::ALL.iter().copied().find(|command| command.shortcuts().iter().any(matches))
}

impl App {
    /// Saving works from a field too. The field is left, which commits it, and the command is to be run after that.
    pub(super) fn leave_field_to_save(&self, ui: &Ui) -> Option<Command> {
        let pressed = |event: &Event| match *event {
            Event::Key { key, pressed: true, modifiers, .. } => command_for(key, modifiers),
            _ => None,
        };
        let is_save = |command: &Command| matches!(command, Command::Save | Command::SaveAs);
        let command = ui.input(|input| input.events.iter().filter_map(pressed).find(is_save));
        command
            .filter(|_| self.keyboard_was_taken && self.dialog.is_none())
            .inspect(|_| ui.memory_mut(|memory| memory.stop_text_input()))
    }

    pub(super) fn handle_keys(&mut self, ui: &Ui) {
        if self.keyboard_was_taken || self.dialog.is_some() {
            return;
        }
        let widget_has_focus = ui.memory(|memory| memory.focused().is_some());
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else {
                // Ctrl+X, Ctrl+C and Ctrl+V arrive as events of their own.
                match event {
                    Event::Copy if ui.input(|input| input.modifiers.shift) => self.run(Command::CopyAgain),
                    Event::Copy => self.run(Command::Copy),
                    Event::Cut => self.run(Command::Cut),
                    Event::Paste(text) if self.is_enabled(Command::Paste) => self.paste(text),
                    _ => {}
                }
                continue;
            };
            // Enter presses the button that has the keyboard.
            if key == Key::Enter && widget_has_focus {
                continue;
            }
            if let Some(&(_, direction)) = ARROWS.iter().find(|arrow| arrow.0 == key) {
                if self.is_editable() && !widget_has_focus {
                    self.editor.nudge(Point::from(direction) * if modifiers.shift { 10.0 } else { 1.0 });
                }
                continue;
            }
            // Shift+1 arrives as "!" or whatever the layout has there.
            let by_position = physical_key.filter(|key| matches!(key, Key::Num1 | Key::Num2 | Key::Equals));
            if let Some(command) = [Some(key), by_position].into_iter().find_map(|key| command_for(key?, modifiers)) {
                self.run(command);
            }
            if self.dialog.is_some() {
                // The key that opened a dialog must not also answer it.
                return ui.input_mut(|input| input.events.clear());
            }
        }
    }
}
