//! Union, subtraction, intersection and exclusion of valid polygons.

use super::offset::corners_of;
use super::overlay::{Area, Operation, Winding, overlay};
use super::sweep::{Fill, sweep};
use super::{Bounds, Point, Repair, Rings, TooTangled, Triangle, is_valid};

/// How [`combine`] joins shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// The valid polygons that some valid polygons combine to.
pub fn combine(shapes: &[&Rings], boolean: Boolean) -> Result<Vec<Rings>, TooTangled> {
    let mut shapes: Vec<Rings> = shapes.iter().map(|rings| corners_of(rings)).collect();
    // Each winds once about its inside, so the sum of the winding numbers counts the shapes.
    let winding = match boolean {
        Boolean::Union => Winding::Positive,
        Boolean::Exclude => Winding::EvenOdd,
        Boolean::Subtract => {
            shapes.iter_mut().skip(1).for_each(|shape| (0..shape.ring_count()).for_each(|ring| shape.reverse(ring)));
            Winding::Positive
        }
        Boolean::Intersect => {
            let boxes = shapes.iter().map(Rings::bounds);
            if boxes.clone().reduce(Bounds::intersection).is_none_or(Bounds::is_empty) {
                return Ok(Vec::new());
            }
            let bounds = boxes.fold(Bounds::EMPTY, Bounds::union);
            let frame = |number: usize| bounds.padded(bounds.extent() * number as f64 / shapes.len() as f64).corners();
            // Clockwise frames take all but one off the count.
            let frames =
                Rings::new((1..shapes.len()).map(|number| frame(number).into_iter().rev().map(Point::clamped)));
            shapes.push(frames);
            Winding::Positive
        }
    };
    let area = Area { rings: shapes.iter().flat_map(Rings::iter).collect(), winding };
    Ok(Repair::of_regions(overlay(&[area], Operation::Subject, 0.0)?).shapes)
}

/// Whether all these are valid polygons, and no two of them have a point in common.
pub(crate) fn are_disjoint(shapes: &[&Rings]) -> bool {
    if !shapes.iter().all(|rings| is_valid(rings)) {
        return false;
    }
    let mut all = Rings::default();
    for rings in shapes {
        for ring in corners_of(rings).iter() {
            all.push(ring.iter().copied());
        }
    }
    // Filled even-odd, a shape that lies on another is a hole in it, so the triangles run against its rings.
    let runs_backward = |&[a, b, c]: &Triangle| [[a, b], [b, c], [c, a]].iter().any(|&[from, to]| all.next(to) == from);
    sweep(&all, Fill::EvenOdd).is_some_and(|triangles| !triangles.iter().any(runs_backward))
}
