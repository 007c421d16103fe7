//! Finds any command by a few letters of its name.

use eframe::egui::{Align2, Id, Key, Label, Modifiers, Sense, TextEdit, TextStyle, Ui, vec2};

use super::theme::Palette;
use super::{App, keys, widgets};
use crate::editor::Command;

const ROWS: usize = 10;

#[derive(Default)]
pub(super) struct Search {
    text: String,
    row: usize,
}

impl App {
    /// Enabled commands first, and among them those that start with the text.
    fn matches(&self, text: &str) -> Vec<Command> {
        let text = text.trim().to_lowercase();
        let name = |command: Command| command.name().to_lowercase();
        let is_match = |&command: &Command| {
            command != Command::ShowPalette && text.split_whitespace().all(|word| name(command).contains(word))
        };
        let mut found: Vec<Command> = Command::ALL.iter().copied().filter(is_match).collect();
        found.sort_by_key(|&command| (!self.is_enabled(command), !name(command).starts_with(&text)));
        found
    }

    /// Returns the command that was chosen.
    pub(super) fn command_palette(&mut self, ui: &mut Ui, search: &mut Search) -> Option<Command> {
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = ui.add(
            TextEdit::singleline(&mut search.text)
                .hint_text("Find a command")
                .desired_width(f32::INFINITY)
                .margin(vec2(8.0, 6.0)),
        );
        field.request_focus();
        let found = self.matches(&search.text);
        search.row =
            if field.changed() { 0 } else { (search.row + down).saturating_sub(up).min(found.len().saturating_sub(1)) };

        ui.spacing_mut().item_spacing.y = 0.0;
        let (first, palette) = ((search.row + 1).saturating_sub(ROWS), Palette::of(ui));
        let mut chosen = found.get(search.row).copied().filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
        for (number, &command) in found.iter().enumerate().skip(first).take(ROWS) {
            let row = widgets::list_row(
                ui,
                Id::unique(("command", number)),
                command.name(),
                number == search.row,
                Sense::click(),
            );
            let color = if self.is_enabled(command) { palette.text } else { palette.weak.gamma_multiply(0.6) };
            widgets::line_of_text(ui, row.rect.shrink2(vec2(8.0, 0.0)), command.name(), color);
            let font = TextStyle::Body.resolve(ui.style());
            ui.painter().text(
                row.rect.right_center() - vec2(8.0, 0.0),
                Align2::RIGHT_CENTER,
                keys::shortcut_text(ui, command),
                font,
                palette.weak,
            );
            chosen = chosen.or(row.clicked().then_some(command));
        }
        if found.is_empty() {
            ui.add_sized([ui.available_width(), widgets::ROW_HEIGHT], Label::new("No command has that name."));
        }
        // A steady height keeps the field from jumping as the list shortens.
        ui.add_space(widgets::ROW_HEIGHT * ROWS.saturating_sub(found.len().max(1)) as f32);
        chosen.filter(|&command| self.is_enabled(command))
    }
}
