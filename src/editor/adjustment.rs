//! The operations that take numbers.

use crate::geometry::{Join, Point};

/// The most shapes in a row or a circle of repeats.
pub const MAX_REPEATS: u32 = 360;

/// An operation on the selection, with its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    /// Grows each shape by `distance`, or shrinks it if that is negative.
    Offset { distance: f64, join: Join },
    /// Drops the points that are within `tolerance` of the rest.
    Simplify { tolerance: f64 },
    /// Makes `count` in all, each `step` from the last.
    Row { count: u32, step: Point },
    /// Makes `count` in all, spread over `sweep` degrees about `center`.
    Around {
        count: u32,
        center: Point,
        sweep: f64,
    },
    /// Scales by `percent` and turns by `degrees` about `pivot`, and then moves by `by`.
    Transform {
        pivot: Point,
        by: Point,
        percent: Point,
        degrees: f64,
    },
}

impl Adjustment {
    /// The name of its undo step.
    pub fn label(self) -> &'static str {
        match self {
            Self::Offset { .. } => "Grow or shrink",
            Self::Simplify { .. } => "Simplify",
            Self::Row { .. } => "Repeat in a row",
            Self::Around { .. } => "Repeat around a centre",
            Self::Transform { .. } => "Transform",
        }
    }
}
