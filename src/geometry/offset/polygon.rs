//! Grows and shrinks valid polygons.

use super::raw::{Offset, Raw};
use super::style::{DEFAULT_MITRE_LIMIT, Join};
use crate::geometry::overlay::{Area, Operation, Winding, overlay};
use crate::geometry::{Boolean, Repair, Rings, TooTangled, combine};

/// A valid polygon grown by `distance`, or shrunk if that is negative. Round joins stray by at most `tolerance`.
///
/// ```
/// use shapewright::geometry::{Join, Rings, offset};
///
/// let square = Rings::new([[(0., 0.), (4., 0.), (4., 4.), (0., 4.)]]);
/// assert_eq!(offset(&square, 1.0, Join::Mitre, 0.01)?[0].signed_area(), 36.0);
/// # Ok::<(), shapewright::geometry::TooTangled>(())
/// ```
pub fn offset(
    rings: &Rings,
    distance: f64,
    join: Join,
    tolerance: f64,
) -> Result<Vec<Rings>, TooTangled> {
    let offset = Offset {
        distance,
        join,
        mitre_limit: DEFAULT_MITRE_LIMIT,
        tolerance,
    };
    let raw = Raw::new(&rings.corners_with_fill_on_left(), offset)?;
    if raw.is_clean && raw.rings.ring_count() > 0 {
        return Ok(vec![raw.rings]);
    }
    let regions = overlay(
        &[Area::of(&raw.rings, Winding::Positive)],
        Operation::Subject,
        0.0,
    )?;
    Ok(Repair::of_regions(regions).shapes)
}

/// The same for several valid polygons that do not overlap, which may grow together.
pub(crate) fn offset_region(
    polygons: &[Rings],
    distance: f64,
    join: Join,
    tolerance: f64,
) -> Result<Vec<Rings>, TooTangled> {
    let mut pieces = Vec::new();
    for polygon in polygons {
        pieces.extend(offset(polygon, distance, join, tolerance)?);
    }
    if distance <= 0.0 || polygons.len() == 1 {
        return Ok(pieces);
    }
    combine(&pieces.iter().collect::<Vec<_>>(), Boolean::Union)
}
