//! Turns key presses into commands, by the command table.

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};

use crate::editor::{Command, Editor, Shortcut};

/// A shortcut as this platform writes it.
pub(super) fn spell(context: &Context, shortcut: Shortcut) -> String {
    let modifiers = Modifiers {
        command: shortcut.command,
        shift: shortcut.shift,
        ..Modifiers::NONE
    };
    let Some(key) = Key::from_name(shortcut.key) else {
        return String::new();
    };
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
    command
        .shortcuts()
        .first()
        .map_or(String::new(), |&shortcut| spell(context, shortcut))
}

/// The first enabled command that has this key. Modifiers must match exactly, or Ctrl+Z would also answer to Ctrl+Shift+Z.
pub(super) fn command_for(editor: &Editor, key: Key, modifiers: Modifiers) -> Option<Command> {
    let matches = |shortcut: &Shortcut| {
        (shortcut.command, shortcut.shift, false)
            == (modifiers.command, modifiers.shift, modifiers.alt)
            && Key::from_name(shortcut.key) == Some(key)
    };
    Command::ALL
        .iter()
        .copied()
        .find(|command| command.shortcuts().iter().any(matches) && command.is_enabled(editor))
}
