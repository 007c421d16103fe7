//! What is under the pointer, or inside a box.

use std::ops::ControlFlow;

use super::{Editor, Selection};
use crate::document::{LiveShape, ShapeId};
use crate::geometry::edge_index::Edge;
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::{Bounds, Point};

/// How near the pointer must be, in pixels.
pub(super) const VERTEX_REACH: f64 = 8.0;
const EDGE_REACH: f64 = 5.0;
/// An edge shorter than this many pixels has no midpoint handle.
const LEAST_SPLITTABLE: f64 = 36.0;

/// The part of a shape that is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// A polygon's vertex.
    Vertex(u32),
    /// The handle in the middle of a selected polygon's edge.
    Midpoint(u32),
    /// A polygon's edge.
    Edge(u32),
    /// The empty inside of the hole with this ring number.
    Hole(u32),
    /// A selected circle's handle.
    Radius,
    /// The inside of a shape, or a circle's rim.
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
    /// What a press at `point` would take hold of. Selected shapes' handles come first, then front shapes.
    pub fn pick(&self, point: Point) -> Option<Hit> {
        let reach = Bounds::between(point, point).padded(VERTEX_REACH / self.camera.zoom);
        let near: Vec<&LiveShape> = self.document.visible().rev().filter(|shape| shape.bounds().meets(reach)).collect();
        let hit = |shape: &LiveShape, part| Hit { shape: shape.id(), part };
        let on_border = |shape: &&LiveShape| self.border_part(shape, point).map(|part| hit(shape, part));
        if let Some(handle) = near.iter().filter(|shape| self.selection.has(shape.id())).find_map(on_border) {
            return Some(handle);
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
        self.document.visible().rev().find(filled).map(LiveShape::id)
    }

    /// Where an edge's midpoint handle is, if it has one at this zoom.
    pub fn midpoint_handle(&self, shape: &LiveShape, edge: u32) -> Option<Point> {
        let [a, b] = shape.rings().edge(edge);
        (self.selection.has(shape.id()) && a.distance(b) * self.camera.zoom >= LEAST_SPLITTABLE).then(|| (a + b) * 0.5)
    }

    fn border_part(&self, shape: &LiveShape, point: Point) -> Option<Part> {
        let (rings, index, pixel) = (shape.rings(), shape.index(), 1.0 / self.camera.zoom);
        let grabs = |handle: Point| handle.distance(point) < VERTEX_REACH * pixel;
        let to_edge = |edge: Edge| point.distance_to(edge.ends);
        let edge = index.nearest(rings, point, EDGE_REACH * pixel, to_edge);
        if let Some(circle) = shape.circle() {
            let on_handle = self.selection.has(shape.id()) && grabs(circle.center + Point::new(circle.radius, 0.0));
            return if on_handle { Some(Part::Radius) } else { edge.map(|_| Part::Fill) };
        }
        if let Some(nearest) = index.nearest(rings, point, VERTEX_REACH * pixel, |edge| edge.ends[0].distance(point)) {
            return Some(Part::Vertex(nearest.number));
        }
        let edge = edge?.number;
        Some(if self.midpoint_handle(shape, edge).is_some_and(grabs) { Part::Midpoint(edge) } else { Part::Edge(edge) })
    }

    /// The shapes that are wholly in `area`, and the vertices in it of the other polygons.
    pub(super) fn pick_area(&self, area: Bounds) -> Selection {
        let mut selection = Selection::default();
        for shape in self.document.visible().filter(|shape| shape.bounds().meets(area)) {
            let whole = area.union(shape.bounds()) == area;
            let mut vertices = Vec::new();
            if !whole && shape.polygon().is_some() {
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

fn inner_part(shape: &LiveShape, point: Point) -> Option<Part> {
    let (rings, index) = (shape.rings(), shape.index());
    if let Some(hole) =
        shape.polygon().and_then(|mesh| mesh.holes_near(point).find(|&h| index.winding(rings, h, point) != 0))
    {
        return Some(Part::Hole(hole));
    }
    (rings.ring_count() > 0 && index.winding(rings, 0, point) != 0).then_some(Part::Fill)
}
