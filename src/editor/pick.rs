//! What is under the pointer, or inside a box.

use std::ops::ControlFlow;

use super::{Editor, Grip, Selection, Tool};
use crate::document::{LiveShape, Piece, ShapeId};
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::{Bounds, Point};

/// How near the pointer must be, in pixels.
pub(super) const VERTEX_REACH: f64 = 8.0;
const EDGE_REACH: f64 = 5.0;
/// An edge shorter than this many pixels has no midpoint handle.
const LEAST_SPLITTABLE: f64 = 36.0;

/// The part of a shape that is under the pointer. Numbers are those of [`LiveShape::nodes`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// A vertex or a node.
    Vertex(u32),
    /// The handle in the middle of a selected shape's edge.
    Midpoint(u32),
    /// An edge, straight or curved.
    Edge(u32),
    /// The empty inside of the hole with this ring number.
    Hole(u32),
    /// A handle of the selection.
    Grip(Grip),
    /// The inside of a shape, or the rim of a circle or a primitive.
    Fill,
}

/// A part of a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The shape.
    pub shape: ShapeId,
    /// The part.
    pub part: Part,
}

impl Editor {
    /// The shapes that can be picked, from front to back.
    fn pickable(&self) -> impl Iterator<Item = &LiveShape> {
        self.document.visible().rev().filter(|shape| !shape.details().locked)
    }

    /// What a press at `point` would take hold of. Selected shapes' handles come first, then front shapes.
    pub(crate) fn pick(&self, point: Point) -> Option<Hit> {
        let reach = Bounds::between(point, point).padded(VERTEX_REACH / self.camera.zoom);
        // A rounded corner's node lies outside the rings.
        let is_near = |shape: &&LiveShape| {
            shape.bounds().meets(reach) || (shape.path().is_some() && self.selection.has(shape.id()))
        };
        let near: Vec<&LiveShape> = self.pickable().filter(is_near).collect();
        let hit = |shape: &LiveShape, part| Hit { shape: shape.id(), part };
        let on_border = |shape: &&LiveShape| self.border_part(shape, point).map(|part| hit(shape, part));
        let handle = near.iter().filter(|shape| self.selection.has(shape.id())).find_map(on_border);

        let to_vertex = handle.and_then(|hit| {
            if let Part::Vertex(node) = hit.part {
                Some(self.document[hit.shape].nodes().point(node).distance(point))
            } else {
                None
            }
        });
        let grips = self.grips().into_iter().map(|(grip, at)| (grip, at.distance(point)));
        let grip = grips
            .filter(|grip| grip.1 < to_vertex.unwrap_or(VERTEX_REACH / self.camera.zoom))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let grip =
            grip.zip(self.selection.ids().next()).map(|((grip, _), shape)| Hit { shape, part: Part::Grip(grip) });
        if let Some(found) = grip.or(handle) {
            return Some(found);
        }
        let mut hole = None;
        for shape in &near {
            if let Some(found) = Some(shape).filter(|shape| !self.selection.has(shape.id())).and_then(on_border) {
                return Some(found);
            }
            match inner_part(shape, point) {
                Some(Part::Fill) => return Some(hit(shape, Part::Fill)),
                other => hole = hole.or(other.map(|part| hit(shape, part))),
            }
        }
        hole
    }

    /// The front shape that is filled at `point`.
    pub(super) fn shape_at(&self, point: Point) -> Option<ShapeId> {
        let filled =
            |shape: &&LiveShape| shape.bounds().contains(point) && inner_part(shape, point) == Some(Part::Fill);
        self.pickable().find(filled).map(LiveShape::id)
    }

    /// Where an edge's midpoint handle is, if it has one at this zoom.
    pub(crate) fn midpoint_handle(&self, shape: &LiveShape, edge: u32) -> Option<Point> {
        let [a, b] = shape.nodes().edge(edge);
        let is_offered = self.tool == Tool::Select
            && self.selection.has(shape.id())
            && a.distance(b) * self.camera.zoom >= LEAST_SPLITTABLE;
        shape.midpoint(edge).filter(|_| is_offered)
    }

    pub(super) fn border_part(&self, shape: &LiveShape, point: Point) -> Option<Part> {
        let (rings, index, reach) = (shape.rings(), shape.index(), VERTEX_REACH / self.camera.zoom);
        let vertex = match shape.path() {
            Some(_) => free_nodes(shape)
                .filter(|node| node.1.distance(point) < reach)
                .min_by_key(|node| node.1.distance(point).to_bits())
                .map(|node| node.0),
            None if shape.is_polygon() => {
                index.nearest(rings, point, reach, |edge| edge.ends[0].distance(point)).map(|edge| edge.number)
            }
            None => None,
        };
        if let Some(vertex) = vertex {
            return Some(Part::Vertex(vertex));
        }
        let edge = index.nearest(rings, point, EDGE_REACH / self.camera.zoom, |edge| point.distance_to(edge.ends))?;
        let Piece { node, is_corner, .. } = shape.piece(edge.number);
        let contour = shape.nodes().ring_of(node);
        Some(match shape.circle().is_some() || shape.path().is_some_and(|path| path.primitive(contour).is_some()) {
            true if contour == 0 => Part::Fill,
            true => Part::Hole(contour),
            false if is_corner => Part::Vertex(node),
            false if self.midpoint_handle(shape, node).is_some_and(|handle| handle.distance(point) < reach) => {
                Part::Midpoint(node)
            }
            false => Part::Edge(node),
        })
    }

    /// The shapes that are wholly in `area`, and the nodes in it of the others.
    pub(super) fn pick_area(&self, area: Bounds) -> Selection {
        let mut selection = Selection::default();
        for shape in self.pickable().filter(|shape| shape.bounds().meets(area)) {
            let whole = area.union(shape.bounds()) == area;
            let mut vertices: Vec<u32> =
                free_nodes(shape).filter(|node| !whole && area.contains(node.1)).map(|node| node.0).collect();
            if !whole && shape.is_polygon() {
                let _ = shape.index().visit(shape.rings(), &OrientedBox::of_bounds(area), |edge| {
                    vertices.extend(area.contains(edge.ends[0]).then_some(edge.number));
                    ControlFlow::Continue(())
                });
            }
            if whole || !vertices.is_empty() {
                selection.add(Selection::of_vertices(shape.id(), vertices));
            }
        }
        selection
    }
}

/// A path's nodes that are not a primitive's centre, with their numbers.
pub(crate) fn free_nodes(shape: &LiveShape) -> impl Iterator<Item = (u32, Point)> {
    let contours =
        shape.path().into_iter().flat_map(|path| (0..path.contours.len() as u32).map(move |contour| (path, contour)));
    contours
        .flat_map(|(path, contour)| shape.nodes().span(contour).zip(path.nodes_of(contour).iter().map(|node| node.at)))
}

fn inner_part(shape: &LiveShape, point: Point) -> Option<Part> {
    let (rings, index) = (shape.rings(), shape.index());
    match shape.mesh().and_then(|mesh| mesh.holes_near(point).find(|&hole| index.winding(rings, hole, point) != 0)) {
        // The middle of a ring is no contour of its own.
        Some(hole) => Some(shape.nodes().ring_of(shape.piece(rings.span(hole).start).node))
            .filter(|&contour| contour > 0)
            .map(Part::Hole),
        None => (rings.ring_count() > 0 && index.winding(rings, 0, point) != 0).then_some(Part::Fill),
    }
}
