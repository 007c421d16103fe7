//! Fills any rings by a rule, and returns valid polygons.

use super::outcome::Repair;
use super::parting::add_valid;
use super::{roles, tidy};
use crate::geometry::junctions::Junctions;
use crate::geometry::overlay::{Area, Operation, Region, Winding, overlay};
use crate::geometry::{Rings, TooTangled, is_valid, signed_area};

/// What counts as filled where rings overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "formats",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum FillRule {
    /// In a path, whatever the rings wind round on balance. In [`repair`], each ring is filled so on its own, holes are
    /// subtracted, and islands and stray holes become shapes.
    #[default]
    NonZero,
    /// Whatever an odd number of rings surround.
    EvenOdd,
}

/// Valid polygons that fill what `rings` fill. A valid polygon comes back unchanged.
///
/// Where rings touch, the shape is split if it falls apart there. Otherwise the contact is parted by just enough
/// to survive rounding to `f32`. Points away from the faults keep their exact coordinates.
///
/// ```
/// use shapewright::geometry::{FillRule, Rings, repair};
///
/// let bow_tie = Rings::new([[[0., 0.], [2., 2.], [2., 0.], [0., 2.]]]);
/// assert_eq!(repair(&bow_tie, FillRule::NonZero)?.shapes.len(), 2);
/// # Ok::<(), shapewright::geometry::TooTangled>(())
/// ```
pub fn repair(rings: &Rings, rule: FillRule) -> Result<Repair, TooTangled> {
    let mut all = Repair::default();
    for group in groups(rings, rule)? {
        if is_valid(&group) {
            all.shapes.push(group);
            continue;
        }
        let Repair {
            mut shapes,
            partings,
        } = Repair::of_regions(regions(&group, rule)?);
        // Some engines care which way an outline winds.
        if signed_area(group.ring(0)) < 0.0 {
            for shape in &mut shapes {
                for ring in 0..shape.ring_count() {
                    shape.reverse(ring);
                }
            }
        }
        shapes.sort_by_cached_key(|shape| {
            std::cmp::Reverse(signed_area(shape.ring(0)).abs().to_bits())
        });
        all.shapes.extend(shapes);
        all.partings.extend(partings);
    }
    Ok(all)
}

/// The border of what [`repair`] fills, with the filled side on its left and with nothing parted.
pub(in crate::geometry) fn border(rings: &Rings) -> Result<Rings, TooTangled> {
    let mut border = Rings::default();
    for mut group in groups(rings, FillRule::NonZero)? {
        let pieces = if is_valid(&group) {
            group.wind_with_fill_on_left();
            vec![group]
        } else {
            regions(&group, FillRule::NonZero)?
                .into_iter()
                .map(|region| region.exact)
                .collect()
        };
        for ring in pieces.iter().flat_map(Rings::iter) {
            border.push(ring.iter().copied());
        }
    }
    Ok(border)
}

/// Refuses, without filling them, the rings that [`repair`] would.
pub(in crate::geometry) fn check_tangle(rings: &Rings) -> Result<(), TooTangled> {
    groups(rings, FillRule::NonZero)?
        .iter()
        .filter(|group| !is_valid(group))
        .try_for_each(|group| Junctions::of(group).map(drop))
}

/// The rings, tidied and sorted into those that are filled together.
fn groups(rings: &Rings, rule: FillRule) -> Result<Vec<Rings>, TooTangled> {
    let tidy: Vec<_> = rings.iter().map(tidy::tidied).collect();
    // The outline keeps its place even if nothing is left of it.
    let tidy = Rings::new(
        (0..)
            .zip(tidy)
            .filter(|(ring, points)| *ring == 0 || !points.is_empty())
            .map(|ring| ring.1),
    );
    match rule {
        _ if tidy.points().is_empty() => Ok(Vec::new()),
        FillRule::NonZero if tidy.ring_count() > 1 && !is_valid(&tidy) => {
            roles::outlines_with_holes(&tidy)
        }
        _ => Ok(vec![tidy]),
    }
}

fn regions(group: &Rings, rule: FillRule) -> Result<Vec<Region>, TooTangled> {
    let areas: Vec<Area> = match rule {
        FillRule::EvenOdd => vec![Area::of(group, Winding::EvenOdd)],
        FillRule::NonZero => group
            .iter()
            .map(|ring| Area {
                rings: vec![ring],
                winding: Winding::NonZero,
            })
            .collect(),
    };
    overlay(&areas, Operation::Difference, 0.0)
}

impl Repair {
    /// The valid polygons that some regions become.
    pub(crate) fn of_regions(regions: Vec<Region>) -> Self {
        let mut repair = Self::default();
        let total: f64 = regions
            .iter()
            .map(|region| region.exact.signed_area())
            .sum();
        let is_noise =
            |region: &Region| region.exact.signed_area() < 1e-13 * total && region.is_sliver();
        for region in regions.into_iter().filter(|region| !is_noise(region)) {
            add_valid(region, &mut repair);
        }
        repair
    }
}
