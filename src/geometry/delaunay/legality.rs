//! The test that decides whether an edge is flipped.

use crate::geometry::half_edges::{HalfEdges, previous};
use crate::geometry::predicates::in_circle;
use crate::geometry::{NONE, Point};

#[inline(always)]
pub(super) fn is_illegal(points: &[Point], mesh: &HalfEdges, edge: u32) -> bool {
    let twin = mesh.twin(edge);
    let point = |edge: u32| points[mesh.origin(edge) as usize];
    twin != NONE
        && in_circle(
            point(edge),
            point(twin),
            point(previous(edge)),
            point(previous(twin)),
        )
}
