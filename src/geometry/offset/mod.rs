//! Grows and shrinks valid polygons, and builds the band between two such offsets.

mod raw;

use self::raw::Raw;
use super::overlay::{Area, Operation, Winding, overlay};
use super::sweep::{Fill, sweep};
use super::{Quality, Repair, Rings, TooTangled, Triangle, try_triangulate};

/// How an offset goes round a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Join {
    /// To a point.
    #[default]
    Mitre,
    /// Along an arc.
    Round,
    /// Straight across.
    Bevel,
}

/// Without collinear points, and with the filled side on the left.
pub(super) fn corners_of(rings: &Rings) -> Rings {
    let mut corners =
        Rings::new((0..rings.ring_count()).map(|ring| rings.corners(ring).map(|vertex| rings.point(vertex))));
    corners.wind_with_fill_on_left();
    corners
}

/// A valid polygon grown by `distance`, or shrunk if that is negative. Round joins stray by at most `tolerance`.
pub fn offset(rings: &Rings, distance: f64, join: Join, tolerance: f64) -> Result<Vec<Rings>, TooTangled> {
    match Raw::new(&corners_of(rings), distance, join, tolerance)? {
        Raw { rings, is_clean: true } if rings.ring_count() > 0 => Ok(vec![rings]),
        Raw { rings, .. } => {
            Ok(Repair::of_regions(overlay(&[Area::of(&rings, Winding::Positive)], Operation::Subject, 0.0)?).shapes)
        }
    }
}

/// Rings, to be filled even-odd, and triangles that cover, once, what lies between two offsets of a valid polygon.
pub(crate) fn band(
    rings: &Rings,
    [inner, outer]: [f64; 2],
    join: Join,
    tolerance: f64,
) -> Result<(Rings, Vec<Triangle>), TooTangled> {
    let corners = corners_of(rings);
    let inner = Raw::new(&corners, inner, join, tolerance)?;
    let outer = Raw::new(&corners, outer, join, tolerance)?;
    if inner.is_clean && outer.is_clean {
        let both = Rings::new(outer.rings.iter().chain(inner.rings.iter()).map(|ring| ring.iter().copied()));
        if let Some(triangles) = sweep(&both, Fill::EvenOdd) {
            return Ok((both, triangles));
        }
    }
    let regions =
        overlay(&[&outer, &inner].map(|side| Area::of(&side.rings, Winding::Positive)), Operation::Difference, 0.0)?;
    let (mut all, mut triangles) = (Rings::default(), Vec::new());
    for piece in Repair::of_regions(regions).shapes {
        let (own, first) =
            (try_triangulate(&piece, Quality::Fast).unwrap_or_default().triangles, all.points().len() as u32);
        triangles.extend(own.into_iter().map(|triangle| triangle.map(|vertex| first + vertex)));
        piece.iter().for_each(|ring| all.push(ring.iter().copied()));
    }
    Ok((all, triangles))
}
