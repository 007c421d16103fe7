//! Union, subtraction, intersection and exclusion of valid polygons, and filling any rings by a rule.

use super::overlay::{Area, Operation, Winding, overlay};
use super::sweep::sweep_disjoint;
use super::{Bounds, FillRule, Point, Repair, Rings, TooTangled, is_valid};

/// How [`combine`] joins shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "formats",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Boolean {
    /// What any of them fills.
    Union,
    /// What only the first fills.
    Subtract,
    /// What all of them fill.
    Intersect,
    /// What an odd number of them fill.
    Exclude,
}

impl Boolean {
    /// What to call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Union => "Union",
            Self::Subtract => "Subtract",
            Self::Intersect => "Intersect",
            Self::Exclude => "Exclude",
        }
    }
}

/// The valid polygons that some valid polygons combine to.
///
/// ```
/// use shapewright::geometry::{Boolean, Rings, combine};
///
/// let left = Rings::new([[[0., 0.], [4., 0.], [4., 4.], [0., 4.]]]);
/// let right = Rings::new([[[3., 0.], [7., 0.], [7., 4.], [3., 4.]]]);
/// assert_eq!(combine(&[&left, &right], Boolean::Intersect)?[0].signed_area(), 4.0);
/// # Ok::<(), shapewright::geometry::TooTangled>(())
/// ```
pub fn combine(shapes: &[&Rings], boolean: Boolean) -> Result<Vec<Rings>, TooTangled> {
    let operands: Vec<&[Rings]> = shapes
        .iter()
        .map(|&rings| std::slice::from_ref(rings))
        .collect();
    combine_regions(&operands, boolean)
}

/// The same for operands that are each any number of valid polygons that do not overlap.
pub(crate) fn combine_regions(
    operands: &[&[Rings]],
    boolean: Boolean,
) -> Result<Vec<Rings>, TooTangled> {
    // Each operand winds once about its inside, so the sum of the winding numbers counts the operands.
    let mut all = Rings::default();
    let mut common = None;
    for (number, operand) in operands.iter().enumerate() {
        let mut bounds = Bounds::EMPTY;
        for polygon in *operand {
            let mut corners = polygon.corners_with_fill_on_left();
            if boolean == Boolean::Subtract && number > 0 {
                for ring in 0..corners.ring_count() {
                    corners.reverse(ring);
                }
            }
            bounds = bounds.union(corners.bounds());
            all.append(&corners);
        }
        common = Some(bounds.intersection(common.unwrap_or(bounds)));
    }
    if boolean == Boolean::Intersect {
        if common.is_none_or(Bounds::is_empty) {
            return Ok(Vec::new());
        }
        // Clockwise frames take all but one off the count.
        let bounds = all.bounds();
        for number in 1..operands.len() {
            let frame = bounds.padded(bounds.extent() * number as f64 / operands.len() as f64);
            all.push(frame.corners().into_iter().rev().map(Point::clamped));
        }
    }
    let winding = if boolean == Boolean::Exclude {
        Winding::EvenOdd
    } else {
        Winding::Positive
    };
    Ok(Repair::of_regions(overlay(
        &[Area::of(&all, winding)],
        Operation::Subject,
        0.0,
    )?)
    .shapes)
}

impl From<FillRule> for Winding {
    fn from(rule: FillRule) -> Self {
        match rule {
            FillRule::NonZero => Self::NonZero,
            FillRule::EvenOdd => Self::EvenOdd,
        }
    }
}

/// The valid polygons that any rings fill by a rule, as in SVG. Their points must be in range.
pub(crate) fn fill_by_rule(rings: &Rings, rule: FillRule) -> Result<Vec<Rings>, TooTangled> {
    Ok(Repair::of_regions(overlay(
        &[Area::of(rings, rule.into())],
        Operation::Subject,
        0.0,
    )?)
    .shapes)
}

/// The valid polygons that two sets of rings, each filled even-odd, have in common.
pub(crate) fn intersect_even_odd(first: &Rings, second: &Rings) -> Result<Vec<Rings>, TooTangled> {
    let areas = [first, second].map(|rings| Area::of(rings, Winding::EvenOdd));
    Ok(Repair::of_regions(overlay(&areas, Operation::Intersect, 0.0)?).shapes)
}

/// Whether all these are valid polygons, and no two of them have a point in common.
pub(crate) fn are_disjoint(shapes: &[&Rings]) -> bool {
    if !shapes.iter().all(|rings| is_valid(rings)) {
        return false;
    }
    let mut all = Rings::default();
    for rings in shapes {
        all.append(&rings.corners_with_fill_on_left());
    }
    sweep_disjoint(&all).is_some()
}
