//! Finds any command or recent file by a few letters of its name.

use std::path::PathBuf;

use eframe::egui::{Align2, Id, Key, Label, Modifiers, Sense, TextEdit, TextStyle, Ui, vec2};

use super::session::Recent;
use super::theme::Palette;
use super::{keys, widgets};
use crate::editor::{Command, Editor, Request};

const ROWS: usize = 10;

/// What other programs call these commands.
const OTHER_NAMES: [(Command, &str); 9] = [
    (Command::OutlineTool, "pen polygon draw"),
    (Command::Offset, "offset inset outset expand"),
    (Command::ToggleClip, "mask"),
    (Command::FrameTool, "artboard"),
    (Command::Union, "boolean merge unite"),
    (Command::Subtract, "boolean difference"),
    (Command::Transform, "rotate scale move"),
    (Command::Open, "import"),
    (Command::ToggleSolid, "extrude"),
];

#[derive(Default)]
pub(super) struct Search {
    text: String,
    row: usize,
}

#[derive(PartialEq)]
enum Action {
    Run(Command),
    Open(PathBuf),
}

struct Entry {
    name: String,
    /// A shortcut or a folder.
    remark: String,
    is_enabled: bool,
    action: Action,
}

impl Search {
    /// Enabled entries first, and among them the one that is the text and those that start with it.
    fn matches(&self, ui: &Ui, editor: &Editor, recent: &Recent) -> Vec<Entry> {
        let commands = Command::ALL
            .iter()
            .filter(|&&command| command != Command::ShowPalette)
            .map(|&command| Entry {
                name: command.name().to_owned(),
                remark: keys::shortcut_text(ui, command),
                is_enabled: command.is_enabled(editor),
                action: Action::Run(command),
            });
        let files = recent.iter().map(|file| Entry {
            name: format!("Open Recent: {}", file.name),
            remark: file.folder,
            is_enabled: !editor.window.is_busy,
            action: Action::Open(file.path.to_owned()),
        });
        let text = self.text.trim().to_lowercase();
        let is_match = |entry: &Entry| {
            text.split_whitespace().all(|word| {
                let is_alias = |&(command, names): &(Command, &str)| {
                    entry.action == Action::Run(command) && names.contains(word)
                };
                entry.name.to_lowercase().contains(word) || OTHER_NAMES.iter().any(is_alias)
            })
        };
        let mut found: Vec<Entry> = commands.chain(files).filter(is_match).collect();
        found.sort_by_cached_key(|entry| {
            let name = entry.name.to_lowercase();
            (!entry.is_enabled, name != text, !name.starts_with(&text))
        });
        found
    }

    /// Returns whether something was chosen and done.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, recent: &Recent) -> bool {
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = ui.add(
            TextEdit::singleline(&mut self.text)
                .hint_text("Find a command")
                .desired_width(f32::INFINITY)
                .margin(vec2(8.0, 6.0)),
        );
        widgets::named(field.clone(), "Find a command").request_focus();
        let found = self.matches(ui, editor, recent);
        self.row = if field.changed() {
            0
        } else {
            (self.row + down)
                .saturating_sub(up)
                .min(found.len().saturating_sub(1))
        };

        ui.spacing_mut().item_spacing.y = 0.0;
        let first = (self.row + 1).saturating_sub(ROWS);
        let palette = Palette::of(ui);
        let mut chosen = found
            .get(self.row)
            .filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
        for (number, entry) in found.iter().enumerate().skip(first).take(ROWS) {
            let row = widgets::list_row(
                ui,
                Id::unique(("command", number)),
                &entry.name,
                number == self.row,
                Sense::click(),
            );
            let inner = row.rect.shrink2(vec2(8.0, 0.0));
            let font = TextStyle::Body.resolve(ui.style());
            let remark = ui.painter().text(
                inner.right_center(),
                Align2::RIGHT_CENTER,
                format!("{:.20}", entry.remark),
                font,
                palette.weak,
            );
            let color = if entry.is_enabled {
                palette.text
            } else {
                palette.weak.gamma_multiply(0.6)
            };
            widgets::line_of_text(
                ui,
                inner.with_max_x(remark.left() - 8.0),
                &entry.name,
                color,
            );
            chosen = chosen.or(row.clicked().then_some(entry));
        }
        if found.is_empty() {
            ui.add_sized(
                [ui.available_width(), widgets::ROW_HEIGHT],
                Label::new("No command has that name."),
            );
        }
        // A steady height keeps the field from jumping as the list shortens.
        ui.add_space(widgets::ROW_HEIGHT * ROWS.saturating_sub(found.len().max(1)) as f32);
        match chosen
            .filter(|entry| entry.is_enabled)
            .map(|entry| &entry.action)
        {
            Some(Action::Run(command)) => editor.run(*command),
            Some(Action::Open(path)) => editor.ask(Request::OpenFiles(vec![path.clone()])),
            None => return false,
        }
        true
    }
}
