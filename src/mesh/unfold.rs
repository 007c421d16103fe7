//! Keeps every triangle facing forward after its corners have been rounded.

use super::Mesh;
use crate::geometry::certificate::doubled_area;
use crate::geometry::half_edges::HalfEdges;
use crate::geometry::{HalfEdgeId, TriangleId};

impl Mesh {
    /// Flips a diagonal of each sliver that is now flat or backward. One that no flip mends is dropped, which leaves no
    /// gap, because its neighbours cover it. Returns how many were dropped.
    pub(crate) fn unfold(&mut self) -> usize {
        let points = &self.positions;
        let own = self.own_triangles().len();
        let is_folded = |triangle| doubled_area(points, triangle) <= 0.0;
        if !self.triangles.iter().any(|&triangle| is_folded(triangle)) {
            return 0;
        }
        let count = self.triangles.len();
        let mut fringe = self.triangles.split_off(own);
        let mut edges = HalfEdges::new(std::mem::take(&mut self.triangles), points.len());
        // A fan of slivers mends from its outside in, so one pass is not always enough.
        for triangle in (0..4).flat_map(|_| TriangleId::range(0, own)) {
            let mends = |&edge: &HalfEdgeId| edges.can_flip(points, edge);
            if let Some(edge) = is_folded(edges.triangles[triangle])
                .then(|| triangle.sides().into_iter().find(mends))
                .flatten()
            {
                edges.flip(edge);
            }
        }
        for triangles in [&mut edges.triangles, &mut fringe] {
            triangles.retain(|&triangle| !is_folded(triangle));
        }
        self.fringe_triangles = fringe.len();
        self.triangles = [edges.triangles, fringe].concat();
        count - self.triangles.len()
    }
}
