//! The exact, linear proof that some triangles are a triangulation of a valid polygon.

use std::fmt;

use super::half_edges::HalfEdges;
use super::predicates::orient;
use super::{NONE, Point, Rings, Triangle};

/// Why some triangles are not a triangulation of a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CertificateError {
    /// The triangle with this number names a vertex that does not exist.
    NoSuchVertex(usize),
    /// The triangle with this number is flat or clockwise.
    Folded(usize),
    /// The edge between these vertices has a triangle on one side only, and is not an edge of the polygon.
    StrayEdge(u32, u32),
    /// No triangle lies along the polygon's edge from this vertex.
    MissingEdge(u32),
}

impl fmt::Display for CertificateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchVertex(number) => {
                write!(f, "triangle {number} names a vertex that does not exist")
            }
            Self::Folded(number) => write!(f, "triangle {number} is flat or clockwise"),
            Self::StrayEdge(from, to) => {
                write!(
                    f,
                    "there is a gap or an overlap along the edge from vertex {from} to {to}"
                )
            }
            Self::MissingEdge(from) => {
                write!(f, "no triangle lies along the edge from vertex {from}")
            }
        }
    }
}

impl std::error::Error for CertificateError {}

/// Proves that `triangles` tile `rings`, which must be a valid polygon, and use exactly its corners.
///
/// Every triangle must be strictly counter-clockwise, and once opposite edges cancel, exactly the rings'
/// corner-to-corner edges must remain, the outline counter-clockwise and the holes clockwise. The number of
/// triangles over any point is then the rings' winding number there: one inside, and none outside.
pub fn certify(rings: &Rings, triangles: &[Triangle]) -> Result<(), CertificateError> {
    let points = rings.points();
    for (number, triangle) in triangles.iter().enumerate() {
        if triangle
            .iter()
            .any(|&vertex| vertex as usize >= points.len())
        {
            return Err(CertificateError::NoSuchVertex(number));
        }
        if doubled_area(points, *triangle) <= 0.0 {
            return Err(CertificateError::Folded(number));
        }
    }
    let mut expected = vec![NONE; points.len()];
    for ring in 0..rings.ring_count() {
        let mut corners: Vec<u32> = rings.corners(ring).collect();
        if !corners.is_empty() && !rings.fills_left(ring, rings.leftmost(ring)) {
            corners.reverse();
        }
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            expected[from as usize] = to;
        }
    }
    let mesh = HalfEdges::new(triangles.to_vec(), points.len());
    for [from, to] in mesh.border().map(|edge| mesh.ends(edge)) {
        if std::mem::replace(&mut expected[from as usize], NONE) != to {
            return Err(CertificateError::StrayEdge(from, to));
        }
    }
    expected
        .iter()
        .position(|&to| to != NONE)
        .map_or(Ok(()), |from| {
            Err(CertificateError::MissingEdge(from as u32))
        })
}

/// Twice a triangle's area, with an exact sign.
#[inline]
pub(crate) fn doubled_area(points: &[Point], [a, b, c]: Triangle) -> f64 {
    orient(points[a as usize], points[b as usize], points[c as usize])
}
