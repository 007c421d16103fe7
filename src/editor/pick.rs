//! What is under the pointer, or inside a box.

use std::ops::ControlFlow;

use super::{Editor, Hit, Part, Selection, Tool};
use crate::document::{GroupKind, Piece, ShapeId};
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::{Bounds, EdgeId, Point};
use crate::scene::SceneShape;

/// How near the pointer must be, in pixels.
pub(super) const VERTEX_REACH: f64 = 8.0;
const EDGE_REACH: f64 = 5.0;
/// An edge shorter than this many pixels has no midpoint handle.
const LEAST_SPLITTABLE: f64 = 36.0;

impl Editor {
    /// The shapes with an outline that may be at a point, from front to back.
    fn pickable(&self, point: Point) -> impl Iterator<Item = &SceneShape> {
        let reach = Bounds::between(point, point).padded(VERTEX_REACH / self.camera.zoom);
        let near = self
            .scene
            .shapes()
            .iter()
            .rev()
            .filter(move |shape| shape.reach().meets(reach));
        near.filter(|shape| !shape.is_hidden() && !shape.is_locked() && shape.layer().has_outline())
    }

    /// Whether a click reaches the shapes in a group, because one of them is selected or it is a frame on its own.
    fn is_entered(&self, group: ShapeId) -> bool {
        let shape = &self.scene[group];
        (shape.is_frame() && shape.is_outermost())
            || self
                .selection
                .ids()
                .any(|id| self.document.ancestors(id).any(|outer| outer == group))
    }

    /// What a click on a shape selects: the outermost group round it that has not been entered.
    fn object_of(&self, id: ShapeId) -> ShapeId {
        let groups: Vec<ShapeId> = self.document.ancestors(id).collect();
        groups
            .into_iter()
            .rev()
            .find(|&group| !self.is_entered(group))
            .unwrap_or(id)
    }

    /// An operand shows nothing of its own, so it is within reach only from inside its group, or to have its faults fixed.
    fn is_within_reach(&self, shape: &SceneShape) -> bool {
        let takes_operands = |group: ShapeId| {
            matches!(
                self.scene[group].group_kind(),
                Some(GroupKind::Boolean(_) | GroupKind::Clip)
            )
        };
        let is_opened = |group| {
            takes_operands(group)
                && (self.is_entered(group)
                    || self.scene[group].rings().points().is_empty()
                        && self.scene[group].layer().has_outline())
        };
        !shape.is_operand()
            || shape.refusal().is_some()
            || self.document.ancestors(shape.id()).any(is_opened)
    }

    fn is_at(&self, shape: &SceneShape, point: Point) -> bool {
        let is_on_edge = shape
            .edge_near(point, EDGE_REACH / self.camera.zoom)
            .is_some()
            && !shape.is_clipped_at(point);
        let is_empty = shape.layer().children().next().is_none();
        match shape.is_frame() {
            true if is_empty => is_on_edge || shape.surrounds(point),
            // A drag on the background of a frame boxes the shapes in it.
            true if shape.is_outermost() => is_on_edge,
            _ => is_on_edge || shape.covers(point),
        }
    }

    /// The shape directly in a group that is at a point.
    pub(super) fn child_at(&self, group: ShapeId, point: Point) -> Option<ShapeId> {
        let child_holding = |id: ShapeId| {
            [id].into_iter()
                .chain(self.document.ancestors(id))
                .find(|&inner| self.document.parent(inner) == Some(group))
        };
        self.pickable(point)
            .filter(|shape| self.is_at(shape, point))
            .find_map(|shape| child_holding(shape.id()))
    }

    /// A shape or, if it is a boolean, the operand that is at a point.
    fn innermost_at(&self, mut id: ShapeId, point: Point) -> ShapeId {
        while !self.scene[id].is_figure()
            && !self.scene[id].is_frame()
            && let Some(child) = self.child_at(id, point)
        {
            id = child;
        }
        id
    }

    /// Whether a boolean paints a point.
    pub(super) fn has_boolean_at(&self, point: Point) -> bool {
        self.pickable(point).any(|shape| {
            matches!(shape.group_kind(), Some(GroupKind::Boolean(_))) && shape.covers(point)
        })
    }

    /// What a press at `point` would take hold of. The selection's handles and points come first, then front shapes.
    pub(crate) fn pick(&self, point: Point) -> Option<Hit> {
        let of_points = self.pick_point(point);
        let reach = match of_points {
            Some(Hit {
                shape,
                part: Part::Vertex(node),
            }) => self.scene[shape].nodes().point(node).distance(point),
            _ => VERTEX_REACH / self.camera.zoom,
        };
        let handles = self
            .handles()
            .into_iter()
            .filter(|(_, at)| at.distance(point) < reach);
        let handle = handles.min_by_key(|(_, at)| at.distance(point).to_bits());
        let handle = handle
            .zip(self.selection.ids().next())
            .map(|((handle, _), shape)| Hit {
                shape,
                part: Part::Handle(handle),
            });
        handle
            .or(of_points)
            .or_else(|| self.pick_label(point))
            .or_else(|| self.pick_shape(point))
    }

    /// A vertex or an edge of the shapes that show their points.
    fn pick_point(&self, point: Point) -> Option<Hit> {
        let reach = Bounds::between(point, point).padded(VERTEX_REACH / self.camera.zoom);
        // A rounded corner's node lies outside the rings.
        let is_near = |shape: &&SceneShape| shape.path().is_some() || shape.bounds().meets(reach);
        let shown = self
            .shows_points()
            .then(|| self.selected())?
            .filter(is_near);
        let mut free =
            shown.filter(|shape| shape.is_figure() && !shape.is_hidden() && !shape.is_locked());
        free.find_map(|shape| {
            Some(Hit {
                shape: shape.id(),
                part: self.border_part(shape, point)?,
            })
        })
    }

    fn pick_label(&self, point: Point) -> Option<Hit> {
        let screen = self.camera.screen_from_world(point);
        let (frame, _) = self
            .frame_labels()
            .filter(|(frame, label)| label.contains(screen) && !frame.is_locked())
            .last()?;
        Some(Hit {
            shape: frame.id(),
            part: Part::Fill,
        })
    }

    fn pick_shape(&self, point: Point) -> Option<Hit> {
        let bends = self.tool == Tool::Bend;
        let is_deep = bends || self.keys.command;
        for shape in self
            .pickable(point)
            .filter(|shape| self.is_within_reach(shape))
        {
            let id = shape.id();
            let shows_points = shape.is_figure()
                && (bends || (self.selection.is_inside() && self.selection.has(id)));
            if let Some(part) = shows_points
                .then(|| self.border_part(shape, point))
                .flatten()
            {
                return Some(Hit { shape: id, part });
            }
            if self.is_at(shape, point) {
                return Some(Hit {
                    shape: if is_deep {
                        self.innermost_at(id, point)
                    } else {
                        self.object_of(id)
                    },
                    part: Part::Fill,
                });
            }
            if let Some(contour) = shows_points
                .then(|| hole_contour_at(shape, point))
                .flatten()
            {
                return Some(Hit {
                    shape: id,
                    part: Part::Hole(contour),
                });
            }
        }
        None
    }

    /// The front shape with points of its own that is filled at `point`.
    pub(super) fn shape_at(&self, point: Point) -> Option<ShapeId> {
        let is_filled = |shape: &&SceneShape| {
            shape.is_figure() && !shape.details().style.is_unfilled && shape.covers(point)
        };
        self.pickable(point)
            .filter(|shape| self.is_within_reach(shape))
            .find(is_filled)
            .map(SceneShape::id)
    }

    /// Where an edge's midpoint handle is, if it has one at this zoom.
    pub(crate) fn midpoint_handle(&self, shape: &SceneShape, edge: u32) -> Option<Point> {
        let [a, b] = shape.nodes().edge(edge);
        let is_offered = self.tool == Tool::Select
            && self.selection.is_inside()
            && self.selection.has(shape.id())
            && a.distance(b) * self.camera.zoom >= LEAST_SPLITTABLE;
        shape.midpoint(edge).filter(|_| is_offered)
    }

    pub(super) fn border_part(&self, shape: &SceneShape, point: Point) -> Option<Part> {
        let rings = shape.rings();
        let index = shape.index();
        let reach = VERTEX_REACH / self.camera.zoom;
        let vertex = match shape.path() {
            Some(_) => free_nodes(shape)
                .filter(|node| node.1.distance(point) < reach)
                .min_by_key(|node| node.1.distance(point).to_bits())
                .map(|node| node.0),
            None if shape.is_polygon() => index
                .nearest(rings, point, reach, |edge| edge.ends[0].distance(point))
                .map(|edge| edge.id.start()),
            None => None,
        };
        if let Some(vertex) = vertex {
            return Some(Part::Vertex(vertex));
        }
        let edge = shape.edge_near(point, EDGE_REACH / self.camera.zoom)?;
        let Piece {
            node, is_corner, ..
        } = shape.piece(edge.id);
        let contour = shape.nodes().ring_of(node);
        Some(
            match shape.circle().is_some()
                || shape
                    .path()
                    .is_some_and(|path| path.primitive(contour).is_some())
            {
                true if contour == 0 => Part::Fill,
                true => Part::Hole(contour),
                false if is_corner => Part::Vertex(node),
                false
                    if self
                        .midpoint_handle(shape, node)
                        .is_some_and(|handle| handle.distance(point) < reach) =>
                {
                    Part::Midpoint(node)
                }
                false => Part::Edge(node),
            },
        )
    }

    /// The points in `area` of the shapes that show theirs or, if there are none, the objects that it touches.
    pub(super) fn pick_area(&self, area: Bounds) -> Selection {
        let mut points = Selection::default();
        for shape in self
            .selected()
            .filter(|shape| self.shows_points() && shape.is_figure() && !shape.is_locked())
        {
            let mut vertices: Vec<u32> = free_nodes(shape)
                .filter(|node| area.contains(node.1))
                .map(|node| node.0)
                .collect();
            if shape.is_polygon() {
                let _ = shape
                    .index()
                    .visit(shape.rings(), &OrientedBox::of_bounds(area), |edge| {
                        vertices.extend(area.contains(edge.ends[0]).then_some(edge.id.start()));
                        ControlFlow::Continue(())
                    });
            }
            if !vertices.is_empty() {
                points.add(Selection::of_vertices(shape.id(), vertices));
            }
        }
        let is_whole = |shape: &SceneShape| area.union(shape.bounds()) == area;
        let is_free = |shape: &&SceneShape| {
            !shape.is_hidden() && !shape.is_locked() && shape.bounds().meets(area)
        };
        let is_touched = |object: &&SceneShape| {
            let mut painted = self
                .scene
                .subtree(object.id())
                .iter()
                .filter(is_free)
                .filter(|shape| !shape.is_operand() || shape.refusal().is_some());
            is_whole(object) || painted.any(|shape| has_edge_in(shape, area))
        };
        let mut objects = Vec::new();
        for shape in self
            .scene
            .shapes()
            .iter()
            .filter(|shape| shape.is_outermost())
            .filter(is_free)
        {
            if shape.is_frame() && !is_whole(shape) {
                objects.extend(
                    self.scene
                        .children_of(shape.id())
                        .filter(is_free)
                        .filter(is_touched),
                );
            } else {
                objects.extend(Some(shape).filter(is_touched));
            }
        }
        // A box round a whole other shape is after objects, even if the shape that was just drawn is among them.
        let is_after_objects = self.selected().all(is_whole)
            && objects
                .iter()
                .any(|shape| is_whole(shape) && !self.selection.has(shape.id()));
        if points.is_empty() || is_after_objects {
            Selection::of_shapes(objects.into_iter().map(SceneShape::id))
        } else {
            points
        }
    }
}

/// A path's nodes that are not a primitive's centre, with their numbers.
pub(crate) fn free_nodes(shape: &SceneShape) -> impl Iterator<Item = (u32, Point)> {
    let contours = shape
        .path()
        .into_iter()
        .flat_map(|path| (0..path.contours.len() as u32).map(move |contour| (path, contour)));
    contours.flat_map(|(path, contour)| {
        shape
            .nodes()
            .span(contour)
            .zip(path.nodes_of(contour).iter().map(|node| node.at))
    })
}

fn has_edge_in(shape: &SceneShape, area: Bounds) -> bool {
    let search = shape
        .index()
        .visit(shape.rings(), &OrientedBox::of_bounds(area), |edge| {
            let misses = shape.is_gap(edge.id) || area.clip(edge.ends.into()).is_empty();
            if misses {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
    search.is_break()
}

/// The middle of a ring is no contour of its own.
fn hole_contour_at(shape: &SceneShape, point: Point) -> Option<u32> {
    let first_edge = shape.rings().span(shape.hole_at(point)?).start;
    Some(shape.nodes().ring_of(shape.piece(EdgeId(first_edge)).node)).filter(|&contour| contour > 0)
}
