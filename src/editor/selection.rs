//! What is selected.

use std::collections::{BTreeMap, BTreeSet};

use super::grips::UNIT_SQUARE;
use crate::document::{Document, ShapeId};
use crate::geometry::Bounds;

/// Some shapes, each either whole or by some of its vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// A shape with no vertices listed is selected whole.
    shapes: BTreeMap<ShapeId, BTreeSet<u32>>,
}

impl Selection {
    /// These shapes, whole.
    pub fn of_shapes(ids: impl IntoIterator<Item = ShapeId>) -> Self {
        Self { shapes: ids.into_iter().map(|id| (id, BTreeSet::new())).collect() }
    }

    /// Some vertices of one shape, or the whole shape if there are none.
    pub(crate) fn of_vertices(id: ShapeId, vertices: impl IntoIterator<Item = u32>) -> Self {
        Self { shapes: [(id, vertices.into_iter().collect())].into() }
    }

    /// Whether nothing is selected.
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// The shapes that are selected, whole or in part.
    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = ShapeId> + Clone {
        self.shapes.keys().copied()
    }

    /// Each shape with its selected vertices, which are none if it is selected whole.
    pub fn iter(&self) -> impl Iterator<Item = (ShapeId, &BTreeSet<u32>)> + Clone {
        self.shapes.iter().map(|(&id, vertices)| (id, vertices))
    }

    /// A shape's selected vertices, if it is selected at all.
    pub fn vertices(&self, id: ShapeId) -> Option<&BTreeSet<u32>> {
        self.shapes.get(&id)
    }

    /// Whether a shape is selected, whole or in part.
    pub(crate) fn has(&self, id: ShapeId) -> bool {
        self.shapes.contains_key(&id)
    }

    /// The selected shape, if there is exactly one.
    pub(crate) fn only_shape(&self) -> Option<ShapeId> {
        self.ids().next().filter(|_| self.shapes.len() == 1)
    }

    /// Whether any shape is selected by its vertices.
    pub(crate) fn has_vertices(&self) -> bool {
        self.shapes.values().any(|vertices| !vertices.is_empty())
    }

    /// Whether all of `other` is selected already, in the same way.
    pub(super) fn covers(&self, other: &Self) -> bool {
        other.iter().all(|(id, wanted)| {
            self.vertices(id).is_some_and(|own| own.is_empty() == wanted.is_empty() && wanted.is_subset(own))
        })
    }

    pub(super) fn add(&mut self, other: Self) {
        for (id, vertices) in other.shapes {
            let own = self.shapes.entry(id).or_default();
            if vertices.is_empty() { own.clear() } else { own.extend(vertices) }
        }
    }

    /// Adds `other`, or takes it away if it is all there.
    pub(crate) fn toggle(&mut self, other: Self) {
        if !self.covers(&other) {
            return self.add(other);
        }
        for (id, vertices) in other.shapes {
            match self.shapes.get_mut(&id) {
                Some(own) if !vertices.is_empty() => own.retain(|vertex| !vertices.contains(vertex)),
                _ => drop(self.shapes.remove(&id)),
            }
        }
    }

    /// The box around what is selected.
    pub fn bounds(&self, document: &Document) -> Bounds {
        self.iter().fold(Bounds::EMPTY, |all, (id, vertices)| match &document[id] {
            shape if vertices.is_empty() => all.union(shape.own_box()),
            shape => all.union(Bounds::of(vertices.iter().flat_map(|&node| {
                let primitive = shape.path().and_then(|path| path.primitive(shape.nodes().ring_of(node)));
                UNIT_SQUARE.into_iter().take(if primitive.is_some() { 4 } else { 1 }).map(move |corner| {
                    primitive.map_or(shape.nodes().point(node), |primitive| primitive.frame().point(corner))
                })
            }))),
        })
    }
}
