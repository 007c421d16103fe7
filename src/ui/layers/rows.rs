//! Which shapes have a row, given the groups that are open and what is searched for.

use rustc_hash::FxHashMap;

use crate::document::{Document, Layer, ShapeId};

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub id: ShapeId,
    /// How many groups are around it.
    pub depth: usize,
    /// Whether the shapes in it are listed.
    pub is_open: bool,
}

#[derive(Default)]
pub(super) struct Rows {
    list: Vec<Row>,
    /// The groups that the user has opened or closed.
    opened: FxHashMap<ShapeId, bool>,
    /// In lower case.
    search: String,
    /// The structure that the list was made from, and the state too if names matter.
    made_from: Option<[u64; 2]>,
}

impl Rows {
    pub fn list(&self) -> &[Row] {
        &self.list
    }

    pub fn position(&self, id: ShapeId) -> Option<usize> {
        self.list.iter().position(|row| row.id == id)
    }

    pub fn set_open(&mut self, id: ShapeId, is_open: bool) {
        if self.opened.insert(id, is_open) != Some(is_open) {
            self.made_from = None;
        }
    }

    pub fn search_for(&mut self, text: &str) {
        self.search = text.trim().to_lowercase();
        self.made_from = None;
    }

    pub fn refresh(&mut self, document: &Document) {
        let source = [
            document.structure(),
            if self.search.is_empty() {
                0
            } else {
                document.committed_state()
            },
        ];
        if self.made_from.replace(source) != Some(source) {
            self.list.clear();
            for layer in document.shapes().iter().rev() {
                self.add(layer, 0);
            }
        }
    }

    /// A search lists its matches and the groups around them, open or not.
    fn add(&mut self, layer: &Layer, depth: usize) {
        let is_searching = !self.search.is_empty();
        let is_open = is_searching
            || self
                .opened
                .get(&layer.id())
                .copied()
                .unwrap_or(depth == 0 && layer.is_frame());
        self.list.push(Row {
            id: layer.id(),
            depth,
            is_open,
        });
        let length = self.list.len();
        if is_open {
            for child in layer.children().rev() {
                self.add(child, depth + 1);
            }
        }
        if is_searching
            && self.list.len() == length
            && !layer.details.name.to_lowercase().contains(&self.search)
        {
            self.list.pop();
        }
    }
}
