//! The one way from rings to triangles.

use super::sweep::{Fill, sweep};
use super::{Refusal, Rings, Triangle, certify, delaunay, validation};

/// Shapes of up to this many points go to earcutr, which is quadratic on large ones.
const EAR_CLIPPING_LIMIT: usize = 64;

/// How good the triangles should be. Both settings use the same vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// Any right triangulation, as fast as possible.
    #[default]
    Fast,
    /// The constrained Delaunay triangulation, which has the largest smallest angle.
    Delaunay,
}

/// Where a shape's triangles came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Triangulator {
    /// earcutr's ear clipping, certified.
    Earcutr,
    /// The plane sweep.
    #[default]
    Sweep,
    /// An index buffer that the caller had kept, certified.
    Stored,
}

/// The triangles of a valid polygon.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangulation {
    /// `corners + 2 × holes − 2` counter-clockwise triangles. A point in line with its neighbours is in none.
    pub triangles: Vec<Triangle>,
    /// What made them, before any Delaunay refinement.
    pub triangulator: Triangulator,
}

/// Triangulates any valid polygon, and refuses anything else with all its faults.
///
/// ```
/// use shapewright::geometry::{Quality, Rings, triangulate};
///
/// let frame = Rings::new([vec![[0., 0.], [4., 0.], [4., 4.], [0., 4.]], vec![[1., 1.], [1., 2.], [2., 1.]]]);
/// assert_eq!(triangulate(&frame, Quality::Fast)?.triangles.len(), 7);
///
/// let bow_tie = Rings::new([[[0., 0.], [2., 2.], [2., 0.], [0., 2.]]]);
/// let refusal = triangulate(&bow_tie, Quality::Fast).unwrap_err();
/// assert_eq!(refusal.faults[0].kind(), "crossing");
/// assert_eq!(refusal.faults[0].at(), Some([1., 1.].into()));
/// # Ok::<(), shapewright::geometry::Refusal>(())
/// ```
pub fn triangulate(rings: &Rings, quality: Quality) -> Result<Triangulation, Refusal> {
    try_triangulate(rings, quality).ok_or_else(|| validation::list_faults(rings))
}

/// Accepts exactly what [`triangulate`] accepts, and refuses the rest with the same faults.
pub fn validate(rings: &Rings) -> Result<(), Refusal> {
    if is_valid(rings) {
        Ok(())
    } else {
        Err(validation::list_faults(rings))
    }
}

pub(crate) fn is_valid(rings: &Rings) -> bool {
    sweep(rings, Fill::Polygon).is_some()
}

/// [`triangulate`] for a caller that has no use for the faults.
pub(crate) fn try_triangulate(rings: &Rings, quality: Quality) -> Option<Triangulation> {
    let swept = sweep(rings, Fill::Polygon)?;
    let clipped = (rings.points().len() <= EAR_CLIPPING_LIMIT)
        .then(|| clip_ears(rings))
        .flatten();
    let (mut triangles, triangulator) = clipped.map_or((swept, Triangulator::Sweep), |triangles| {
        (triangles, Triangulator::Earcutr)
    });
    if quality == Quality::Delaunay {
        triangles = delaunay::refine(rings.points(), triangles);
    }
    Some(Triangulation {
        triangles,
        triangulator,
    })
}

/// earcutr's answer, if it is right. The rings must be valid, because earcutr can hang on others.
fn clip_ears(rings: &Rings) -> Option<Vec<Triangle>> {
    let mut corners = Vec::new();
    let mut holes = Vec::new();
    for ring in 0..rings.ring_count() {
        holes.extend((ring > 0).then_some(corners.len()));
        corners.extend(rings.corners(ring));
    }
    let coordinates: Vec<f64> = corners
        .iter()
        .flat_map(|&vertex| <[f64; 2]>::from(rings.point(vertex)))
        .collect();
    let indices = earcutr::earcut(&coordinates, &holes, 2).ok()?;
    let triangles: Vec<Triangle> = indices
        .as_chunks()
        .0
        .iter()
        .map(|ear| ear.map(|index| corners[index]))
        .collect();
    certify(rings, &triangles).is_ok().then_some(triangles)
}
