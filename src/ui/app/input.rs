//! The keys and the dropped files of a frame.

use std::path::PathBuf;

use eframe::egui::{Event, Key, Ui};

use super::App;
use crate::editor::Command;
use crate::geometry::Point;
use crate::ui::keys::command_for;
use crate::ui::session::Intent;

const ARROWS: [(Key, [f64; 2]); 4] = [
    (Key::ArrowLeft, [-1.0, 0.0]),
    (Key::ArrowRight, [1.0, 0.0]),
    (Key::ArrowUp, [0.0, -1.0]),
    (Key::ArrowDown, [0.0, 1.0]),
];

impl App {
    /// An image becomes the selection's texture, or a reference if nothing is selected. Other files are opened.
    pub(super) fn take_dropped_files(&mut self, ui: &Ui) {
        let mut paths: Vec<PathBuf> = ui.input(|input| {
            input
                .raw
                .dropped_files
                .iter()
                .map(|file| file.path().into())
                .collect()
        });
        if paths.is_empty() || self.dialog.is_some() {
            return;
        }
        match paths.pop_if(|path| image::ImageFormat::from_path(path).is_ok()) {
            Some(image) => self.use_image(image, self.editor.selection().is_empty()),
            None => self.request(Intent::OpenFiles(paths)),
        }
    }

    /// Saving works from a field too. The field is left, which commits it, and the command is to be run after that.
    pub(super) fn leave_field_to_save(&self, ui: &Ui) -> Option<Command> {
        let pressed = |event: &Event| match *event {
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } => command_for(&self.editor, key, modifiers),
            _ => None,
        };
        let is_save = |command: &Command| matches!(command, Command::Save | Command::SaveAs);
        let command = ui.input(|input| input.events.iter().filter_map(pressed).find(is_save));
        command
            .filter(|_| self.keyboard_was_taken && self.dialog.is_none())
            .inspect(|_| ui.memory_mut(|memory| memory.stop_text_input()))
    }

    pub(super) fn handle_keys(&mut self, ui: &Ui) {
        if self.keyboard_was_taken || self.dialog.is_some() || self.layers.is_dragging() {
            return;
        }
        let widget_has_focus = ui.memory(|memory| memory.focused().is_some());
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key {
                key,
                physical_key,
                pressed: true,
                modifiers,
                ..
            } = event
            else {
                // Ctrl+X, Ctrl+C and Ctrl+V arrive as events of their own.
                match event {
                    Event::Copy if ui.input(|input| input.modifiers.shift) => {
                        self.run(Command::CopyAgain);
                    }
                    Event::Copy => self.run(Command::Copy),
                    Event::Cut => self.run(Command::Cut),
                    Event::Paste(text) if Command::Paste.is_enabled(&self.editor) => {
                        self.paste(text);
                    }
                    _ => {}
                }
                continue;
            };
            // Enter presses the button that has the keyboard.
            if key == Key::Enter && widget_has_focus {
                continue;
            }
            if let Some(&(_, direction)) = ARROWS.iter().find(|arrow| arrow.0 == key) {
                if !self.editor.window.is_busy && !widget_has_focus {
                    self.editor
                        .nudge(Point::from(direction) * if modifiers.shift { 10.0 } else { 1.0 });
                }
                continue;
            }
            // Shift+1 arrives as "!" or whatever the layout has there.
            let by_position =
                physical_key.filter(|key| matches!(key, Key::Num1 | Key::Num2 | Key::Equals));
            if let Some(command) = [Some(key), by_position]
                .into_iter()
                .find_map(|key| command_for(&self.editor, key?, modifiers))
            {
                self.run(command);
            }
            if self.dialog.is_some() {
                // The key that opened a dialog must not also answer it.
                return ui.input_mut(|input| input.events.clear());
            }
        }
    }
}
