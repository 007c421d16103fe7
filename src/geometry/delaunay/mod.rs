//! Turns any triangulation into the constrained Delaunay triangulation with the same border.

mod incremental;
mod legality;

use self::legality::is_illegal;
use super::half_edges::HalfEdges;
use super::{Point, Triangle};
use crate::geometry::TriangleId;

/// Flips allowed for each triangle looked at so far, before flipping is judged quadratic.
const FLIPS_PER_TRIANGLE: usize = 12;
const SPARE_FLIPS: usize = 2000;

/// Edge flips are the fastest way on most shapes, but quadratic on smooth curves, where every diagonal has to
/// travel far. So they get a linear budget, and past it the mesh is built anew by randomised insertion.
pub(crate) fn refine(points: &[Point], triangles: Vec<Triangle>) -> Vec<Triangle> {
    let mut mesh = HalfEdges::new(triangles, points.len());
    if !flip_until_delaunay(points, &mut mesh, SPARE_FLIPS + points.len() / 2) {
        mesh = incremental::rebuild(points, &mesh);
        flip_until_delaunay(points, &mut mesh, usize::MAX / 2);
    }
    mesh.triangles
}

/// Lawson's algorithm. False if the budget ran out, which leaves a right mesh that is not yet Delaunay.
fn flip_until_delaunay(points: &[Point], mesh: &mut HalfEdges, mut budget: usize) -> bool {
    let mut suspects = Vec::new();
    for latest in TriangleId::range(0, mesh.triangles.len()) {
        // Triangles join one at a time, and an edge is only tested once both its triangles have joined.
        let sides = latest.sides();
        budget += FLIPS_PER_TRIANGLE;
        suspects.extend(sides);
        while let Some(edge) = suspects.pop() {
            let twin = mesh.twin(edge);
            if twin <= sides[2] && is_illegal(points, mesh, edge) {
                mesh.flip(edge);
                suspects.extend([edge, edge.next(), twin, twin.next()]);
                let Some(rest) = budget.checked_sub(1) else {
                    return false;
                };
                budget = rest;
            }
        }
    }
    true
}
