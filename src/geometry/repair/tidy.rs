//! Removes the points of a ring that enclose nothing. It is exact, and most shapes need no more.

use std::collections::VecDeque;

use crate::geometry::Point;
use crate::geometry::predicates::orient;

/// Whether `tip` repeats a neighbour, or the ring doubles straight back there.
pub(super) fn is_idle([before, tip, after]: [Point; 3]) -> bool {
    before == tip
        || tip == after
        || (before.precedes(tip) != tip.precedes(after) && orient(before, tip, after) == 0.0)
}

/// The ring without unusable points, repeats and spikes. It is empty if it encloses nothing.
pub(super) fn tidied(ring: &[Point]) -> Vec<Point> {
    let mut kept = VecDeque::with_capacity(ring.len());
    for point in ring
        .iter()
        .filter(|point| point.is_drawable())
        .map(|point| point.flushed())
    {
        while kept.len() >= 2 && is_idle([kept[kept.len() - 2], kept[kept.len() - 1], point]) {
            kept.pop_back();
        }
        if kept.back() != Some(&point) {
            kept.push_back(point);
        }
    }
    while let count @ 3.. = kept.len() {
        if is_idle([kept[count - 2], kept[count - 1], kept[0]]) {
            kept.pop_back();
        } else if is_idle([kept[count - 1], kept[0], kept[1]]) {
            kept.pop_front();
        } else {
            return kept.into();
        }
    }
    Vec::new()
}
