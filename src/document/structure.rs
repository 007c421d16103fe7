//! The edits that add, remove, group and reorder shapes.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::limits::EditError;
use super::shape::{GroupKind, Layer, Shape, ShapeId, Source};
use super::tree::Document;

/// A place between the shapes of a group, or of the document itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The group.
    pub parent: Option<ShapeId>,
    /// How many of its shapes are behind the place.
    pub index: usize,
}

impl Document {
    /// The place in front of all the shapes in a group, or in none.
    pub fn front_of(&self, parent: Option<ShapeId>) -> Slot {
        Slot {
            parent,
            index: self.children(parent).len(),
        }
    }

    /// The place right behind a shape.
    pub fn slot_behind(&self, id: ShapeId) -> Slot {
        Slot {
            parent: self.parent(id),
            index: self.index_of(id),
        }
    }

    /// The place right in front of a shape.
    pub fn slot_before(&self, id: ShapeId) -> Slot {
        Slot {
            parent: self.parent(id),
            index: self.index_of(id) + 1,
        }
    }

    /// Adds a shape in front of all others.
    pub fn add(&mut self, shape: Shape) -> ShapeId {
        let layer = Layer::from(shape);
        let id = layer.id();
        self.insert(self.front_of(None), vec![layer]);
        id
    }

    /// Adds shapes whose ids the document does not have yet.
    pub fn insert(&mut self, slot: Slot, layers: Vec<Layer>) {
        if !layers.is_empty() {
            self.edit_structure(|document| {
                document
                    .children_mut(slot.parent)
                    .splice(slot.index..slot.index, layers);
            });
        }
    }

    /// Deletes shapes.
    pub fn remove(&mut self, ids: &[ShapeId]) {
        self.exchange(ids.iter().map(|&id| (id, Vec::new())).collect());
    }

    /// Puts any number of shapes in the place of each of some, and returns their ids.
    ///
    /// Several that stand for one operand of a boolean or a clip are grouped. A shape that has poses cannot be replaced.
    pub fn replace(&mut self, changes: Vec<(ShapeId, Vec<Shape>)>) -> Vec<ShapeId> {
        let mut ids = Vec::new();
        let mut exchanges = Vec::new();
        for (id, mut shapes) in changes {
            self.refuse_if(!self[id].poses().is_empty(), EditError::LosesPoses);
            // A frame stays, because the shapes in it may be among those that are replaced.
            if let Some(frame) = shapes.pop_if(|shape| shape.is_frame() && self[id].is_frame()) {
                self.set_shape(id, frame);
                ids.push(id);
                continue;
            }
            if shapes.len() > 1 && self.is_operand(id) {
                shapes = vec![Shape::group(
                    self[id].details.name.clone(),
                    GroupKind::Plain,
                    shapes,
                )];
            }
            let layers: Vec<Layer> = shapes.into_iter().map(Layer::from).collect();
            ids.extend(layers.iter().map(Layer::id));
            exchanges.push((id, layers));
        }
        self.exchange(exchanges);
        ids
    }

    /// Whether a shape is directly in a boolean, or is what its group is clipped to.
    fn is_operand(&self, id: ShapeId) -> bool {
        match self
            .parent(id)
            .and_then(|parent| self[parent].source.group_kind())
        {
            Some(GroupKind::Boolean(_)) => true,
            Some(GroupKind::Clip) => self.index_of(id) == 0,
            _ => false,
        }
    }

    /// Puts other shapes in the place of all these.
    pub(crate) fn replace_all(&mut self, other: &Self) {
        self.edit_structure(|document| *document.children_mut(None) = other.shapes().clone());
    }

    /// Puts layers in the place of each of some shapes. Those that leave may be among those that come.
    pub(crate) fn exchange(&mut self, changes: Vec<(ShapeId, Vec<Layer>)>) {
        if changes.is_empty() {
            return;
        }
        let mut by_parent: FxHashMap<Option<ShapeId>, FxHashMap<ShapeId, Vec<Layer>>> =
            FxHashMap::default();
        for (id, layers) in changes {
            by_parent
                .entry(self.parent(id))
                .or_default()
                .insert(id, layers);
        }
        // The deepest go first, while the way down to them is still as it was.
        let mut by_parent: Vec<_> = by_parent.into_iter().collect();
        by_parent.sort_by_cached_key(|(parent, _)| {
            Reverse(parent.map(|parent| self.ancestors(parent).count()))
        });
        self.edit_structure(|document| {
            for (parent, mut changes) in by_parent {
                let children = document.children_mut(parent);
                let mut new = Vec::with_capacity(children.len());
                for child in children.iter() {
                    match changes.remove(&child.id()) {
                        Some(layers) => new.extend(layers),
                        None => new.push(child.clone()),
                    }
                }
                *children = children.changed_to(&new, Layer::is_same);
            }
        });
    }

    /// Moves shapes, none of which is in another, to a place. Nothing happens if that is within one of them.
    pub fn move_to(&mut self, ids: &[ShapeId], slot: Slot) {
        let around = slot
            .parent
            .into_iter()
            .flat_map(|parent| self.ancestors(parent).chain([parent]));
        let is_within = around.into_iter().any(|group| ids.contains(&group));
        let is_sibling_behind =
            |&&id: &&ShapeId| self.parent(id) == slot.parent && self.index_of(id) < slot.index;
        let index = slot.index - ids.iter().filter(is_sibling_behind).count();
        let is_there = (index..)
            .zip(ids)
            .all(|(index, &id)| self.slot_behind(id) == Slot { index, ..slot });
        if !is_within && !is_there {
            let layers = ids.iter().map(|&id| self[id].clone()).collect();
            self.remove(ids);
            self.insert(Slot { index, ..slot }, layers);
        }
    }

    /// Puts some shapes, given from back to front, into `group`, which takes the place of the last of them.
    ///
    /// # Panics
    /// If there are none, or `group` is no group.
    pub fn wrap(&mut self, ids: &[ShapeId], mut group: Shape) -> ShapeId {
        let Source::Group(contents) = &mut group.source else {
            panic!("only a group has children")
        };
        contents.children = ids.iter().map(|&id| self[id].clone()).collect();
        let group = Layer::from(group);
        let id = group.id();
        let mut changes: Vec<_> = ids.iter().map(|&id| (id, Vec::new())).collect();
        changes[ids.len() - 1].1.push(group);
        self.exchange(changes);
        id
    }

    /// Puts the shapes of some groups in their place, and returns them. They stay hidden if their group was.
    pub fn ungroup(&mut self, groups: &[ShapeId]) -> Vec<ShapeId> {
        let mut changes = Vec::new();
        let mut freed = Vec::new();
        for &id in groups {
            let group = &self[id];
            let mut children: Vec<Layer> = group.children().cloned().collect();
            for child in children.iter_mut().filter(|_| !group.details.is_exported()) {
                let details = &mut child.make_mut().details;
                details.hidden |= group.details.hidden;
                details.is_reference |= group.details.is_reference;
            }
            freed.extend(children.iter().map(Layer::id));
            changes.push((id, children));
        }
        self.exchange(changes);
        freed
    }

    /// Gives a group's shapes, or the document's, another order.
    pub(crate) fn reorder(&mut self, parent: Option<ShapeId>, order: &[Layer]) {
        let new = self.children(parent).changed_to(order, Layer::is_same);
        if !new.is_same(self.children(parent)) {
            self.edit_structure(|document| *document.children_mut(parent) = new);
        }
    }
}
