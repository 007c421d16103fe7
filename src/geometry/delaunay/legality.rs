//! The test that decides whether an edge is flipped.

use crate::geometry::half_edges::HalfEdges;
use crate::geometry::predicates::in_circle;
use crate::geometry::{HalfEdgeId, Point};

#[inline(always)]
pub(super) fn is_illegal(points: &[Point], mesh: &HalfEdges, edge: HalfEdgeId) -> bool {
    let twin = mesh.twin(edge);
    let point = |edge: HalfEdgeId| points[mesh.origin(edge) as usize];
    twin.exists()
        && in_circle(
            point(edge),
            point(twin),
            point(edge.previous()),
            point(twin.previous()),
        )
}
