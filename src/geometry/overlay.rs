//! Fill rules and set operations, by i_overlay on an integer lattice as fine as `f64` itself.
//!
//! Every lattice point is an exact `f64`, so the result's topology survives the way back. Points near zero have
//! finer coordinates than the lattice, and those are remembered.

pub(crate) use i_overlay::core::fill_rule::FillRule as Winding;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::solver::{Precision, Solver};
use i_overlay::i_float::int::point::IntPoint;
use rustc_hash::FxHashMap;

use super::bundles::{Anchors, resolution};
use super::junctions::{Junctions, TooTangled};
use super::{Point, Rings, edges_of};
pub(crate) use i_overlay::core::overlay_rule::OverlayRule as Operation;

/// Rings whose points are in range, and which winding numbers about them count as filled.
#[derive(Clone)]
pub(crate) struct Area<'a> {
    pub rings: Vec<&'a [Point]>,
    pub winding: Winding,
}

impl<'a> Area<'a> {
    pub fn of(rings: &'a Rings, winding: Winding) -> Self {
        Self {
            rings: rings.iter().collect(),
            winding,
        }
    }
}

/// One connected piece, with the filled side on the left. Its rings may touch each other, but only at vertices.
pub(crate) struct Region {
    /// With the points that were given exactly as they were given, which can make edges meet.
    pub exact: Rings,
    /// The same points on the lattice.
    pub snapped: Vec<Point>,
    /// The lattice's spacing.
    pub step: f64,
}

impl Region {
    /// Whether it is so thin that only rounding can have made it.
    pub fn is_sliver(&self) -> bool {
        let perimeter: f64 = self
            .exact
            .iter()
            .flat_map(edges_of)
            .map(|[a, b]| a.distance(b))
            .sum();
        self.exact.signed_area() <= 8.0 * self.step * perimeter
    }
}

/// Combines the first area with the union of the others, on a lattice no finer than `least_step`, a power of two.
pub(crate) fn overlay(
    areas: &[Area],
    operation: Operation,
    least_step: f64,
) -> Result<Vec<Region>, TooTangled> {
    let all = Rings::new(
        areas
            .iter()
            .flat_map(|area| &area.rings)
            .map(|ring| ring.iter().copied()),
    );
    if all.points().is_empty() {
        return Ok(Vec::new());
    }
    let all = Junctions::noded(&all)?;
    let step = resolution(all.bounds()).max(least_step);
    let snap = |point: &Point| {
        IntPoint::new(
            (point.x / step).round() as i64,
            (point.y / step).round() as i64,
        )
    };

    let options = IntOverlayOptions {
        ogc: true,
        ..IntOverlayOptions::keep_all_points()
    };
    // While rounding keeps making new crossings, i_overlay snaps ever farther. Its default pace is for 32 bits.
    let solver = Solver::with_precision(Precision {
        start: 0,
        progression: 6,
    });
    let [mut whole, mut single] =
        [all.points().len(), 0].map(|n| Overlay::<i64>::new_custom(n, options, solver));
    let mut rings = all.iter();
    for (number, area) in areas.iter().enumerate() {
        let own = rings.by_ref().take(area.rings.len());
        let role = if number == 0 {
            ShapeType::Subject
        } else {
            ShapeType::Clip
        };
        if number == 0 && (areas.len() == 1 || area.winding == Winding::NonZero) {
            for ring in own {
                whole.add_path_iter(ring.iter().map(snap), role);
            }
        } else {
            // Filled alone first, so that areas which wind opposite ways do not cancel.
            single.clear();
            for ring in own {
                single.add_path_iter(ring.iter().map(snap), ShapeType::Subject);
            }
            whole.add_source(&single.overlay(Operation::Subject, area.winding), role);
        }
    }
    let mut shapes = whole.overlay(
        operation,
        if areas.len() == 1 {
            areas[0].winding
        } else {
            Winding::NonZero
        },
    );

    let numbered = all.points().iter().map(snap).enumerate().rev();
    let given: FxHashMap<[i64; 2], usize> = numbered
        .map(|(number, point)| ([point.x, point.y], number))
        .collect();
    let number = |point: &IntPoint<i64>| given.get(&[point.x, point.y]).copied();
    if weld(&mut shapes, |point| number(point).is_none()) {
        single.clear();
        single.add_source(&shapes, ShapeType::Subject);
        shapes = single.overlay(Operation::Subject, Winding::Positive);
    }
    let place = |point: &IntPoint<i64>| Point::new(point.x as f64, point.y as f64) * step;
    let region = |mut shape: Vec<Vec<IntPoint<i64>>>| {
        for ring in &mut shape {
            let earliest =
                (0..ring.len()).min_by_key(|&at| number(&ring[at]).unwrap_or(usize::MAX));
            ring.rotate_left(earliest.unwrap_or(0));
        }
        let restore =
            |point| number(point).map_or_else(|| place(point), |number| all.points()[number]);
        let exact = Rings::new(shape.iter().map(|ring| ring.iter().map(restore)));
        Region {
            exact,
            snapped: shape.iter().flatten().map(place).collect(),
            step,
        }
    };
    Ok(shapes.into_iter().map(region).collect())
}

/// Where three edges cross at one point, rounding makes several. Moves such new points onto one, and says if it did.
fn weld(shapes: &mut [Vec<Vec<IntPoint<i64>>>], is_new: impl Fn(&IntPoint<i64>) -> bool) -> bool {
    const CELL_BITS: u32 = 3;
    let cell = |point: &IntPoint<i64>| [point.x >> CELL_BITS, point.y >> CELL_BITS];
    let (new, old): (Vec<_>, Vec<_>) = shapes
        .iter_mut()
        .flatten()
        .flatten()
        .partition(|point| is_new(point));
    let old = old.into_iter().filter(|_| !new.is_empty());
    let mut anchors = Anchors(old.map(|point| (cell(point), *point)).collect());
    let mut has_moved = false;
    for point in new {
        let anchor = anchors.weld(cell(point), *point);
        has_moved |= std::mem::replace(point, anchor) != anchor;
    }
    has_moved
}
