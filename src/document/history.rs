//! The roots that a document has had. Each shares with the next whatever the edit between them did not touch.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::shape::{Layer, ShapeId, Source};
use super::shared_list::SharedList;

/// About the most memory that undo steps keep. Past it the oldest are dropped, but never the latest.
pub const MAX_HISTORY_BYTES: usize = 512 << 20;

/// A document's contents at one time.
#[derive(Clone, Debug, Default)]
pub(super) struct Root {
    pub shapes: SharedList<Layer>,
    /// Names the contents.
    pub state: u64,
    /// Is the same for two roots only if they have the same ids in the same places.
    pub structure: u64,
}

impl Root {
    pub fn note_new_structure(&mut self) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        self.structure = NEXT.fetch_add(1, Ordering::Relaxed);
    }
}

/// The root on the other side of an edit.
#[derive(Debug)]
pub(super) struct Step {
    pub label: &'static str,
    root: Root,
    bytes: usize,
}

#[derive(Debug, Default)]
pub(super) struct History {
    /// The root without the open edits.
    pub committed: Root,
    pub done: VecDeque<Step>,
    pub undone: Vec<Step>,
    /// What the steps that are done keep in all.
    pub bytes: usize,
    /// The most that they may keep, if not [`MAX_HISTORY_BYTES`].
    pub budget: Option<usize>,
}

impl History {
    pub fn push(&mut self, label: &'static str, root: Root) {
        let old = std::mem::replace(&mut self.committed, root);
        let bytes = bytes_beyond(&old.shapes, &self.committed.shapes);
        self.bytes += bytes;
        self.done.push_back(Step {
            label,
            root: old,
            bytes,
        });
        self.undone.clear();
        let budget = self.budget.unwrap_or(MAX_HISTORY_BYTES);
        while self.done.len() > 1
            && let Some(oldest) = self.done.pop_front_if(|_| self.bytes > budget)
        {
            self.bytes -= oldest.bytes;
        }
    }

    /// False if there is no step to undo.
    pub fn undo(&mut self) -> bool {
        let Some(mut step) = self.done.pop_back() else {
            return false;
        };
        std::mem::swap(&mut step.root, &mut self.committed);
        self.bytes -= step.bytes;
        self.undone.push(step);
        true
    }

    /// False if there is no step to redo.
    pub fn redo(&mut self) -> bool {
        let Some(mut step) = self.undone.pop() else {
            return false;
        };
        std::mem::swap(&mut step.root, &mut self.committed);
        self.bytes += step.bytes;
        self.done.push_back(step);
        true
    }
}

/// About how much memory the tree `old` takes that `new` does not share.
fn bytes_beyond(old: &SharedList<Layer>, new: &SharedList<Layer>) -> usize {
    let mut changed = FxHashMap::default();
    collect_changed(new, old, &mut changed);
    bytes_of_list(old, new, &changed)
}

/// Finds the shapes of `new` that are not, unchanged, in the same place in `old`.
fn collect_changed<'a>(
    new: &'a SharedList<Layer>,
    old: &SharedList<Layer>,
    found: &mut FxHashMap<ShapeId, &'a Layer>,
) {
    for (index, layer) in new.iter().enumerate().filter(|_| !new.is_same(old)) {
        let earlier = old.get(index).filter(|earlier| earlier.id() == layer.id());
        if earlier.is_some_and(|earlier| earlier.is_same(layer)) {
            continue;
        }
        found.insert(layer.id(), layer);
        if let Source::Group(group) = &layer.source {
            collect_changed(&group.children, &children_of(earlier), found);
        }
    }
}

fn bytes_of_list(
    old: &SharedList<Layer>,
    new: &SharedList<Layer>,
    changed: &FxHashMap<ShapeId, &Layer>,
) -> usize {
    let mut bytes = old.bytes_beyond(new);
    for (index, layer) in old.unshared(new) {
        let in_place = new.get(index).filter(|later| later.id() == layer.id());
        let later = in_place.or(changed.get(&layer.id()).copied());
        if !later.is_some_and(|later| later.is_same(layer)) {
            bytes += layer.bytes_beyond(later.map(|later| &**later));
            bytes += bytes_of_list(&children_of(Some(layer)), &children_of(later), changed);
        }
    }
    bytes
}

fn children_of(layer: Option<&Layer>) -> SharedList<Layer> {
    match layer.map(|layer| &layer.source) {
        Some(Source::Group(group)) => group.children.clone(),
        _ => SharedList::default(),
    }
}
