//! Choosing a diagonal by hand.

use super::patch::Slots;
use super::revision::Points;
use super::{LiveMesh, Outcome, Revision};
use crate::geometry::{HalfEdgeId, Point};

/// An inner edge of a [`LiveMesh`]. It is good until the next edit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Diagonal {
    edge: HalfEdgeId,
    /// Where it is.
    pub ends: [Point; 2],
    /// Where it would be after a flip. `None` if its two triangles do not form a convex quadrilateral.
    pub flipped: Option<[Point; 2]>,
}

impl LiveMesh {
    /// The diagonal nearest to `point`, within `reach`.
    pub fn diagonal_near(&self, point: Point, reach: f64) -> Option<Diagonal> {
        let edges = &self.topology.edges;
        let ends = |edge: HalfEdgeId| edges.ends(edge).map(|vertex| self.rings.point(vertex));
        let inner = edges
            .ids()
            .take(3 * self.triangles().len())
            .filter(|&edge| edges.twin(edge).exists() && edge < edges.twin(edge));
        let near = inner
            .map(|edge| (point.distance_to(ends(edge)), edge))
            .filter(|near| near.0 < reach);
        let edge = near.min_by(|a, b| a.0.total_cmp(&b.0))?.1;
        let across = [edge, edges.twin(edge)].map(|side| self.rings.point(edges.apex(side)));
        Some(Diagonal {
            edge,
            ends: ends(edge),
            flipped: edges.can_flip(self.rings.points(), edge).then_some(across),
        })
    }

    /// Swaps a diagonal for the other one of its quadrilateral. One that cannot flip stays.
    pub fn flip(&mut self, diagonal: Diagonal) -> Revision {
        let state = self.state.clone();
        let edges = &self.topology.edges;
        let edge = diagonal.edge;
        let [a, b] = edges.ends(edge);
        let c = edges.apex(edge);
        let d = edges.apex(edges.twin(edge));
        let writes = [
            (edge.triangle(), [d, b, c]),
            (edges.twin(edge).triangle(), [c, a, d]),
        ]
        .into_iter()
        .filter(|_| diagonal.flipped.is_some());
        let triangles = self.rewrite(Slots {
            len: self.triangles().len(),
            writes: writes.collect(),
        });
        self.state.outcome = Outcome::Mended;
        Revision {
            points: Points::Moved(Vec::new()),
            triangles,
            state,
        }
    }
}
