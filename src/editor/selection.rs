//! What is selected.

use std::collections::{BTreeMap, BTreeSet};

use super::hit::UNIT_SQUARE;
use crate::document::{Document, ShapeId};
use crate::geometry::Bounds;
use crate::scene::{Scene, SceneShape};

/// Some shapes, each either whole or by some of its vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// A shape with no vertices listed is selected whole.
    shapes: BTreeMap<ShapeId, BTreeSet<u32>>,
    /// Whether the shapes show their points, and a press takes hold of those.
    is_inside: bool,
}

impl Selection {
    /// These shapes, whole.
    pub fn of_shapes(ids: impl IntoIterator<Item = ShapeId>) -> Self {
        Self {
            shapes: ids.into_iter().map(|id| (id, BTreeSet::new())).collect(),
            is_inside: false,
        }
    }

    /// These shapes with their points on show, and none of those selected yet.
    pub fn inside(ids: impl IntoIterator<Item = ShapeId>) -> Self {
        Self {
            is_inside: true,
            ..Self::of_shapes(ids)
        }
    }

    /// Shapes that have just been opened or pasted. A polygon that came alone was brought for its points.
    pub(super) fn of_new_shapes<'a>(shapes: impl IntoIterator<Item = &'a SceneShape>) -> Self {
        let shapes: Vec<&SceneShape> = shapes.into_iter().collect();
        let is_inside = matches!(shapes[..], [only] if only.is_polygon());
        Self {
            is_inside,
            ..Self::of_shapes(shapes.iter().map(|shape| shape.id()))
        }
    }

    /// Whether points are being edited, and not objects.
    pub fn is_inside(&self) -> bool {
        self.is_inside
    }

    /// Without the shapes that are in a selected group.
    pub(super) fn outermost(mut self, document: &Document) -> Self {
        let is_within = |&id: &ShapeId| document.ancestors(id).any(|group| self.has(group));
        let inner: Vec<ShapeId> = self.ids().filter(is_within).collect();
        for id in inner {
            self.shapes.remove(&id);
        }
        self.is_inside &= !self.is_empty()
            && self
                .ids()
                .all(|id| document[id].source.group_kind().is_none());
        if !self.is_inside {
            for vertices in self.shapes.values_mut() {
                vertices.clear();
            }
        }
        self
    }

    /// Some vertices of one shape, or the whole shape if there are none.
    pub(crate) fn of_vertices(id: ShapeId, vertices: impl IntoIterator<Item = u32>) -> Self {
        Self {
            shapes: [(id, vertices.into_iter().collect())].into(),
            is_inside: true,
        }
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
    pub fn has(&self, id: ShapeId) -> bool {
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
            self.vertices(id)
                .is_some_and(|own| own.is_empty() == wanted.is_empty() && wanted.is_subset(own))
        })
    }

    pub(super) fn add(&mut self, other: Self) {
        if !other.is_empty() {
            self.is_inside = other.is_inside;
        }
        for (id, vertices) in other.shapes {
            let own = self.shapes.entry(id).or_default();
            if vertices.is_empty() {
                own.clear();
            } else {
                own.extend(vertices);
            }
        }
    }

    /// Adds `other`, or takes it away if it is all there.
    pub(crate) fn toggle(&mut self, other: Self) {
        if !self.covers(&other) {
            return self.add(other);
        }
        for (id, vertices) in other.shapes {
            match self.shapes.get_mut(&id) {
                Some(own) if !vertices.is_empty() => {
                    own.retain(|vertex| !vertices.contains(vertex));
                }
                _ => drop(self.shapes.remove(&id)),
            }
        }
    }

    /// The box around what is selected.
    pub fn bounds(&self, scene: &Scene) -> Bounds {
        let mut all = Bounds::EMPTY;
        for (id, nodes) in self.iter() {
            let shape = &scene[id];
            if nodes.is_empty() {
                all = all.union(shape.own_box());
            }
            for &node in nodes {
                all = all.union(
                    match shape
                        .path()
                        .and_then(|path| path.primitive(shape.nodes().ring_of(node)))
                    {
                        Some(primitive) => {
                            Bounds::of(UNIT_SQUARE.map(|corner| primitive.frame().point(corner)))
                        }
                        None => Bounds::of([shape.nodes().point(node)]),
                    },
                );
            }
        }
        all
    }
}
