//! Exact geometric decisions, for points that are [in range](Point::is_in_range).
//!
//! Each one inlines Shewchuk's floating-point filter and calls `robust` only when the filter is unsure.

use super::{Bounds, Point};

const ROUNDOFF: f64 = f64::EPSILON / 2.0;
const ORIENT_ERROR: f64 = (3.0 + 16.0 * ROUNDOFF) * ROUNDOFF;
const IN_CIRCLE_ERROR: f64 = (10.0 + 96.0 * ROUNDOFF) * ROUNDOFF;

fn coord(point: Point) -> robust::Coord<f64> {
    robust::Coord {
        x: point.x,
        y: point.y,
    }
}

/// Twice the area of `a b c`, with an exact sign: positive if it turns counter-clockwise, zero if it is flat.
#[inline(always)]
pub(crate) fn orient(a: Point, b: Point, c: Point) -> f64 {
    let left = (a.x - c.x) * (b.y - c.y);
    let right = (a.y - c.y) * (b.x - c.x);
    let estimate = left - right;
    if estimate.abs() >= ORIENT_ERROR * (left + right).abs() {
        estimate
    } else {
        orient_slowly(a, b, c)
    }
}

#[cold]
#[inline(never)]
fn orient_slowly(a: Point, b: Point, c: Point) -> f64 {
    robust::orient2d(coord(a), coord(b), coord(c))
}

/// Whether `d` is strictly inside the circle through the counter-clockwise triangle `a b c`.
#[inline(always)]
pub(crate) fn in_circle(a: Point, b: Point, c: Point, d: Point) -> bool {
    let u = a - d;
    let v = b - d;
    let w = c - d;
    let term = |lifted: Point, p: Point, q: Point| {
        let lift = lifted.dot(lifted);
        let left = p.x * q.y;
        let right = p.y * q.x;
        (lift * (left - right), lift * (left.abs() + right.abs()))
    };
    let first = term(u, v, w);
    let second = term(v, w, u);
    let third = term(w, u, v);
    let estimate = first.0 + second.0 + third.0;
    if estimate.abs() > IN_CIRCLE_ERROR * (first.1 + second.1 + third.1) {
        estimate > 0.0
    } else {
        in_circle_slowly(a, b, c, d)
    }
}

#[cold]
#[inline(never)]
fn in_circle_slowly(a: Point, b: Point, c: Point, d: Point) -> bool {
    robust::incircle(coord(a), coord(b), coord(c), coord(d)) > 0.0
}

/// What two segments share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Contact {
    /// Their interiors cross, at about this point.
    Cross(Point),
    /// They share the stretch between these two of their end points, which may be the same point.
    Touch(Point, Point),
}

/// What the segments `a b` and `c d` share, if anything.
#[inline]
pub(crate) fn contact([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<Contact> {
    let same_side = |p: f64, q: f64| ((p > 0.0) & (q > 0.0)) | ((p < 0.0) & (q < 0.0));
    let first = Bounds::between(a, b);
    let second = Bounds::between(c, d);
    if !first.meets(second) {
        return None;
    }
    let side_c = orient(a, b, c);
    let side_d = orient(a, b, d);
    if same_side(side_c, side_d) {
        return None;
    }
    let side_a = orient(c, d, a);
    let side_b = orient(c, d, b);
    if same_side(side_a, side_b) {
        return None;
    }
    let ends = [
        (a, side_a, second),
        (b, side_b, second),
        (c, side_c, first),
        (d, side_d, first),
    ];
    if ends.iter().all(|end| end.1 != 0.0) {
        // Clamping makes the point exact along an axis-parallel edge.
        let at = a + (b - a) * side_a / (side_a - side_b);
        let clamp = |p: Point, to: Bounds| {
            Point::new(p.x.clamp(to.min.x, to.max.x), p.y.clamp(to.min.y, to.max.y))
        };
        return Some(Contact::Cross(clamp(clamp(at, first), second)));
    }
    let shared = ends
        .into_iter()
        .filter(|&(end, side, other)| side == 0.0 && other.contains(end))
        .map(|end| end.0);
    Some(Contact::Touch(
        shared.clone().min_by_key(|p| p.key())?,
        shared.max_by_key(|p| p.key())?,
    ))
}

/// What the edge `a b` adds to its ring's winding number about `point`, counted on a ray to the right.
#[inline]
pub(crate) fn winding_step([a, b]: [Point; 2], point: Point) -> i32 {
    match (a.y > point.y, b.y > point.y) {
        (false, true) => i32::from(orient(a, b, point) > 0.0),
        (true, false) => -i32::from(orient(a, b, point) < 0.0),
        _ => 0,
    }
}
