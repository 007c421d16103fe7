//! The pieces of CSS that could not be honoured, for a note.

/// How many are quoted, and how much of each.
const MOST_QUOTED: usize = 8;
const MOST_LETTERS: usize = 60;

#[derive(Default)]
pub(super) struct Ignored {
    quoted: Vec<String>,
    has_more: bool,
}

impl Ignored {
    pub fn add(&mut self, css: &str) {
        let start: String = css.trim().chars().take(MOST_LETTERS).collect();
        let words: Vec<&str> = start.split_whitespace().collect();
        let quoted = format!("`{}`", words.join(" "));
        if words.is_empty() || self.quoted.contains(&quoted) {
            return;
        }
        if self.quoted.len() < MOST_QUOTED {
            self.quoted.push(quoted);
        } else {
            self.has_more = true;
        }
    }

    pub fn note(&self) -> Option<String> {
        let more = if self.has_more { ", and more" } else { "" };
        (!self.quoted.is_empty())
            .then(|| format!("Ignored these styles: {}{more}.", self.quoted.join(", ")))
    }
}
