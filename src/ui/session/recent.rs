//! The files that were last opened or saved.

use std::path::{Path, PathBuf};

use path_clean::PathClean;

use super::state::file_name;
use crate::formats::files;

const MOST_FILES: usize = 10;

/// Whole paths, the latest first.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub(in crate::ui) struct Recent(Vec<PathBuf>);

impl Recent {
    /// Puts a file first, or forgets it if it is gone. A name that is not text could not be stored.
    pub fn note(&mut self, path: &Path) {
        let Ok(whole) = std::path::absolute(path).map(|whole| whole.clean()) else {
            return;
        };
        self.0.retain(|known| *known != whole);
        if path != files::STANDARD_STREAM && whole.is_file() && whole.to_str().is_some() {
            self.0.insert(0, whole);
            self.0.truncate(MOST_FILES);
        }
    }

    /// The latest first.
    pub fn iter(&self) -> impl Iterator<Item = RecentFile<'_>> {
        self.0.iter().map(|path| RecentFile {
            path,
            name: file_name(path),
            folder: path.parent().map(file_name).unwrap_or_default(),
        })
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

pub(in crate::ui) struct RecentFile<'a> {
    pub path: &'a Path,
    pub name: String,
    /// The name of its folder, which tells namesakes apart.
    pub folder: String,
}
