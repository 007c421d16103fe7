//! The exact, linear proof that some triangles are a triangulation of a valid polygon.

use super::half_edges::HalfEdges;
use super::predicates::orient;
use super::{NONE, Point, Rings, Triangle};

/// Why some triangles are not a triangulation of a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The triangle with this number names a vertex that does not exist.
    #[error("triangle {0} names a vertex that does not exist")]
    NoSuchVertex(usize),
    /// The triangle with this number is flat or clockwise.
    #[error("triangle {0} is flat or clockwise")]
    Folded(usize),
    /// The edge between these vertices has a triangle on one side only, and is not an edge of the polygon.
    #[error("there is a gap or an overlap along the edge from vertex {0} to {1}")]
    StrayEdge(u32, u32),
    /// No triangle lies along the polygon's edge from this vertex.
    #[error("no triangle lies along the edge from vertex {0}")]
    MissingEdge(u32),
}

/// Proves that `triangles` tile `rings`, which must be a valid polygon, and use exactly its corners.
///
/// Every triangle must be strictly counter-clockwise, and once opposite edges cancel, exactly the rings'
/// corner-to-corner edges must remain, the outline counter-clockwise and the holes clockwise. The number of
/// triangles over any point is then the rings' winding number there: one inside, and none outside.
pub fn certify(rings: &Rings, triangles: &[Triangle]) -> Result<(), Flaw> {
    let points = rings.points();
    for (number, triangle) in triangles.iter().enumerate() {
        if triangle.iter().any(|&vertex| vertex as usize >= points.len()) {
            return Err(Flaw::NoSuchVertex(number));
        }
        if doubled_area(points, *triangle) <= 0.0 {
            return Err(Flaw::Folded(number));
        }
    }
    let mut expected = vec![NONE; points.len()];
    for ring in 0..rings.ring_count() {
        let mut corners: Vec<u32> = rings.corners(ring).collect();
        if !corners.is_empty() && !rings.fills_left(ring, rings.leftmost(ring)) {
            corners.reverse();
        }
        corners.iter().zip(corners.iter().cycle().skip(1)).for_each(|(&from, &to)| expected[from as usize] = to);
    }
    let mesh = HalfEdges::new(triangles.to_vec(), points.len());
    for [from, to] in mesh.border().map(|edge| mesh.ends(edge)) {
        if std::mem::replace(&mut expected[from as usize], NONE) != to {
            return Err(Flaw::StrayEdge(from, to));
        }
    }
    expected.iter().position(|&to| to != NONE).map_or(Ok(()), |from| Err(Flaw::MissingEdge(from as u32)))
}

/// Twice a triangle's area, with an exact sign.
#[inline]
pub(crate) fn doubled_area(points: &[Point], [a, b, c]: Triangle) -> f64 {
    orient(points[a as usize], points[b as usize], points[c as usize])
}
