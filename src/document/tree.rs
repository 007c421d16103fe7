//! The document: finding a shape in its tree, and making edits into undo steps.

use rustc_hash::FxHashMap;

use super::history::{History, Root};
use super::limits::{EditError, Limit, MAX_DEPTH};
use super::shape::{Layer, Shape, ShapeId, Source};
use super::shared_list::SharedList;

/// Where a shape is.
#[derive(Clone, Copy, Debug)]
struct Address {
    parent: Option<ShapeId>,
    index: usize,
}

/// A tree of shapes, with its history.
///
/// Edits pile up in an open transaction until [`commit`](Self::commit) makes them one undo step or
/// [`abort`](Self::abort) takes them back. Each panics if it is given a shape that the document does not have.
///
/// ```
/// use shapewright::document::{Document, Shape};
/// use shapewright::geometry::Rings;
///
/// let mut document = Document::default();
/// let id = document.add(Shape::polygon("Tile", Rings::new([[[0., 0.], [4., 0.], [0., 4.]]])));
/// document.commit("Add")?;
/// document.move_vertices(id, &[(1, [8., 0.].into())]);
/// document.commit("Move")?;
/// document.undo();
/// assert_eq!(document[id].rings().point(1).x, 4.0);
/// # Ok::<(), shapewright::document::EditError>(())
/// ```
#[derive(Debug, Default)]
pub struct Document {
    root: Root,
    addresses: FxHashMap<ShapeId, Address>,
    /// How many levels of groups there are.
    depth: usize,
    history: History,
    /// The number of the latest state.
    latest_state: u64,
    /// What an edit of the open transaction has found to be wrong with it.
    error: Option<EditError>,
}

impl Document {
    /// A document with these shapes, from back to front, and no history.
    pub fn new<S: Into<Layer>>(shapes: impl IntoIterator<Item = S>) -> Self {
        let mut document = Self::default();
        document.root.shapes = shapes.into_iter().map(Into::into).collect();
        document.root.note_new_structure();
        document.find_addresses();
        document.history.committed = document.root.clone();
        document
    }

    /// The shapes that are in no group, from back to front. A clone of it is a snapshot, and copies nothing.
    pub fn shapes(&self) -> &SharedList<Layer> {
        &self.root.shapes
    }

    /// The same without the open edits.
    pub(crate) fn committed_shapes(&self) -> &SharedList<Layer> {
        &self.history.committed.shapes
    }

    /// A shape, unless it has been deleted.
    pub fn get(&self, id: ShapeId) -> Option<&Layer> {
        let address = self.addresses.get(&id)?;
        self.children(address.parent).get(address.index)
    }

    /// The shapes directly in a group, or in none. Panics if `parent` is no group.
    pub fn children(&self, parent: Option<ShapeId>) -> &SharedList<Layer> {
        match parent.map(|id| &self[id].source) {
            None => &self.root.shapes,
            Some(Source::Group(group)) => &group.children,
            Some(_) => panic!("only a group has children"),
        }
    }

    /// The group that a shape is directly in.
    pub fn parent(&self, id: ShapeId) -> Option<ShapeId> {
        self.addresses[&id].parent
    }

    /// The groups round a shape, from the inside out.
    pub fn ancestors(&self, id: ShapeId) -> impl Iterator<Item = ShapeId> + Clone {
        std::iter::successors(self.parent(id), |&group| self.parent(group))
    }

    /// A shape's place among its parent's children.
    pub fn index_of(&self, id: ShapeId) -> usize {
        self.addresses[&id].index
    }

    /// Changes a shape, but not which shapes are in it.
    pub(super) fn edit_layer(&mut self, id: ShapeId) -> &mut Layer {
        self.note_edit();
        self.layer_mut(id)
    }

    /// Changes which shapes are in some groups. Until `edit` returns, every shape is found where it was.
    pub(super) fn edit_structure(&mut self, edit: impl FnOnce(&mut Self)) {
        self.note_edit();
        edit(self);
        self.root.note_new_structure();
        self.find_addresses();
    }

    /// Changes a shape in a way that needs no undo step of its own, such as keeping its triangles.
    pub(crate) fn amend(&mut self, amendments: impl IntoIterator<Item = (ShapeId, Shape)>) {
        for (id, shape) in amendments {
            self.layer_mut(id).set(shape);
        }
        if !self.has_open_edits() {
            self.history.committed = self.root.clone();
        }
    }

    fn note_edit(&mut self) {
        self.latest_state += 1;
        self.root.state = self.latest_state;
    }

    fn layer_mut(&mut self, id: ShapeId) -> &mut Layer {
        let Address { parent, index } = self.addresses[&id];
        self.children_mut(parent).get_mut(index)
    }

    pub(super) fn children_mut(&mut self, parent: Option<ShapeId>) -> &mut SharedList<Layer> {
        let Some(parent) = parent else {
            return &mut self.root.shapes;
        };
        match &mut self.layer_mut(parent).make_mut().source {
            Source::Group(group) => &mut group.children,
            _ => panic!("only a group has children"),
        }
    }

    fn find_addresses(&mut self) {
        self.addresses.clear();
        self.depth = 0;
        let mut lists = vec![(None, 0, &self.root.shapes)];
        while let Some((parent, depth, list)) = lists.pop() {
            self.depth = self.depth.max(depth);
            for (index, layer) in list.iter().enumerate() {
                self.addresses.insert(layer.id(), Address { parent, index });
                if let Source::Group(group) = &layer.source {
                    lists.push((Some(layer.id()), depth + 1, &group.children));
                }
            }
        }
    }

    /// Makes the open transaction one that cannot be committed, if `holds`.
    pub(crate) fn refuse_if(&mut self, holds: bool, error: impl Into<EditError>) {
        if holds {
            self.error.get_or_insert(error.into());
        }
    }

    /// Why the open edits could not be committed as they are, if they could not.
    pub(crate) fn edit_error(&self) -> Option<EditError> {
        let too_deep = (self.depth > MAX_DEPTH).then_some(Limit::Depth);
        let limit = too_deep.or(Limit::check(self.addresses.len(), 0).err());
        self.error.or(limit.map(Into::into))
    }

    /// Makes the open edits one undo step, or takes them back and says why. False if there were none.
    pub fn commit(&mut self, label: &'static str) -> Result<bool, EditError> {
        if let Some(error) = self.edit_error() {
            self.abort();
            return Err(error);
        }
        let has_edits = self.has_open_edits();
        if has_edits {
            self.history.push(label, self.root.clone());
        }
        Ok(has_edits)
    }

    /// Takes back the open edits.
    pub fn abort(&mut self) {
        self.error = None;
        let old = std::mem::replace(&mut self.root, self.history.committed.clone());
        if old.structure != self.root.structure {
            self.find_addresses();
        }
    }

    /// Takes back the open edits and the latest step. False if there was no step.
    pub fn undo(&mut self) -> bool {
        let has_stepped = self.history.undo();
        self.abort();
        has_stepped
    }

    /// Takes back the open edits, and makes the latest undone step again. False if there was none.
    pub fn redo(&mut self) -> bool {
        let has_stepped = self.history.redo();
        self.abort();
        has_stepped
    }

    /// The label of the step that [`Self::undo`] would take back.
    pub fn undo_label(&self) -> Option<&'static str> {
        self.history.done.back().map(|step| step.label)
    }

    /// The label of the step that [`Self::redo`] would make again.
    pub fn redo_label(&self) -> Option<&'static str> {
        self.history.undone.last().map(|step| step.label)
    }

    /// How many steps can be undone.
    pub fn undo_count(&self) -> usize {
        self.history.done.len()
    }

    /// About how much memory those steps keep.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes
    }

    /// Lets undo steps keep about this many bytes, in place of [`MAX_HISTORY_BYTES`](super::MAX_HISTORY_BYTES), from
    /// the next commit on.
    pub fn set_history_budget(&mut self, bytes: usize) {
        self.history.budget = Some(bytes);
    }

    /// Names the document's contents: undoing back to a state gives its number again. It is 0 before any edit.
    pub fn state(&self) -> u64 {
        self.root.state
    }

    /// The same without the open edits.
    pub(crate) fn committed_state(&self) -> u64 {
        self.history.committed.state
    }

    /// Whether anything has been changed since the last commit.
    pub fn has_open_edits(&self) -> bool {
        self.state() != self.committed_state()
    }

    /// A number that changes whenever a shape is added, removed or put elsewhere in the tree.
    pub(crate) fn structure(&self) -> u64 {
        self.root.structure
    }
}

impl std::ops::Index<ShapeId> for Document {
    type Output = Layer;

    fn index(&self, id: ShapeId) -> &Layer {
        self.get(id).expect("the document has the shape")
    }
}
