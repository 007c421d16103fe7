//! What of a shape is at a point.

use super::shape::SceneShape;
use crate::geometry::edge_index::Edge;
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::{Point, RingId};

impl SceneShape {
    /// The nearest edge within `reach` of a point.
    pub(crate) fn edge_near(&self, point: Point, reach: f64) -> Option<Edge> {
        let distance = |edge: Edge| {
            if self.is_gap(edge.id) {
                f64::INFINITY
            } else {
                point.distance_to(edge.ends)
            }
        };
        self.index().nearest(self.rings(), point, reach, distance)
    }

    /// Whether it fills or strokes a point, where no clip hides that.
    pub(crate) fn covers(&self, point: Point) -> bool {
        if !self.reach().contains(point) || self.is_clipped_at(point) {
            return false;
        }
        let is_filled = match self.mesh() {
            Some(_) => self.hole_at(point).is_none() && self.surrounds(point),
            None if self.fill.error().is_some() => self.surrounds(point),
            None => self.fill.pieces().iter().any(|mesh| mesh.covers(point)),
        };
        let is_stroked = || {
            self.own_meshes()
                .iter()
                .flat_map(|meshes| &meshes.stroke)
                .any(|mesh| mesh.covers(point))
        };
        is_filled || (self.details().style.stroke.is_some() && is_stroked())
    }

    /// Whether a clip hides whatever it has at a point.
    pub(crate) fn is_clipped_at(&self, point: Point) -> bool {
        self.inherited
            .clip
            .as_ref()
            .is_some_and(|clip| !clip.contains(point))
    }

    /// Whether its first ring winds round a point.
    pub(crate) fn surrounds(&self, point: Point) -> bool {
        self.rings().ring_count() > 0
            && self.index().winding(self.rings(), RingId::OUTLINE, point) != 0
    }

    /// The ring of the hole that a point is in.
    pub(crate) fn hole_at(&self, point: Point) -> Option<u32> {
        let is_around = |&ring: &RingId| self.index().winding(self.rings(), ring, point) != 0;
        let hole = match self.mesh() {
            Some(live) => live.holes_near(point).find(is_around),
            None => (1..self.rings().ring_count())
                .rev()
                .map(RingId)
                .find(is_around),
        };
        hole.map(|ring| ring.0)
    }

    /// How many of the shape's vertices are at exactly `point`.
    pub(crate) fn vertices_at(&self, point: Point) -> usize {
        let mut count = 0;
        let _ = self.index().visit(
            self.rings(),
            &OrientedBox::of_segment([point, point]),
            |edge| {
                count += usize::from(edge.ends[0] == point);
                std::ops::ControlFlow::Continue(())
            },
        );
        count
    }
}
