//! The files that were last opened or saved.

use std::path::{Path, PathBuf};

use eframe::egui::{Button, Ui};
use path_clean::PathClean;

use super::{Intent, file_name};
use crate::formats::files;
use crate::ui::App;

const MOST_FILES: usize = 10;

/// Whole paths, the latest first.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub(in crate::ui) struct Recent(Vec<PathBuf>);

impl Recent {
    /// Puts a file first, or forgets it if it is gone. A name that is not text could not be stored.
    pub(super) fn note(&mut self, path: &Path) {
        let Ok(whole) = std::path::absolute(path).map(|whole| whole.clean()) else { return };
        self.0.retain(|known| *known != whole);
        if path != files::STANDARD_STREAM && whole.is_file() && whole.to_str().is_some() {
            self.0.insert(0, whole);
            self.0.truncate(MOST_FILES);
        }
    }

    /// Each file's path, its name, and the name of its folder, which tells namesakes apart.
    pub fn iter(&self) -> impl Iterator<Item = (&PathBuf, String, String)> {
        self.0.iter().map(|path| (path, file_name(path), path.parent().map(file_name).unwrap_or_default()))
    }
}

impl App {
    pub(in crate::ui) fn recent_menu(&mut self, ui: &mut Ui) {
        let items = |ui: &mut Ui| {
            ui.set_min_width(220.0);
            let clicked = self.recent.iter().filter(|(path, name, folder)| {
                ui.add(Button::new(name).shortcut_text(folder)).on_hover_text(path.display().to_string()).clicked()
            });
            let chosen = clicked.last().map(|file| file.0.clone());
            ui.separator();
            (chosen, ui.button("Clear the List").clicked())
        };
        let is_enabled = !self.recent.0.is_empty() && self.is_editable();
        match ui.add_enabled_ui(is_enabled, |ui| ui.menu_button("Open Recent", items).inner).inner {
            Some((Some(path), _)) => self.request(Intent::OpenFiles(vec![path])),
            Some((_, true)) => self.recent.0.clear(),
            _ => {}
        }
    }
}
