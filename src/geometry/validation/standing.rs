//! Whether a ring takes part in the tests between rings.

use crate::geometry::Point;
use crate::geometry::predicates::orient;

/// How far a ring takes part in the checks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    Sound,
    /// On one line: it is checked against other rings, but not against itself.
    Flat,
    /// Too short, or with a bad coordinate.
    Excluded,
}

pub(super) fn is_flat(ring: &[Point]) -> bool {
    let other = ring.iter().find(|&&point| point != ring[0]);
    other.is_none_or(|&other| {
        ring.iter()
            .all(|&point| orient(ring[0], other, point) == 0.0)
    })
}
