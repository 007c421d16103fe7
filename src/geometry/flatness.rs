//! How finely curves and arcs are divided into straight edges.

use super::Point;

/// The most segments in one curve, one rounded corner or one round join.
pub(crate) const MAX_STEPS: u32 = 256;

/// A curve may stray by this share of its own size, which gives a circle about 32 segments.
const ROUNDNESS: f64 = 4e-3;

/// No curve need keep closer than this share of the ring that it is in, however small the curve is.
const FINEST: f64 = 3e-5;

/// How far the curves of one ring may stray: by the tolerance, and by less where they are small, so that they look
/// round beside large ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flatness {
    tolerance: f64,
    roundness: f64,
    finest: f64,
}

impl Flatness {
    /// For a ring whose box has the longer side `ring_extent`.
    pub fn new(tolerance: f64, ring_extent: f64) -> Self {
        Self {
            tolerance,
            roundness: ROUNDNESS,
            finest: FINEST * ring_extent,
        }
    }

    /// A tolerance that is coarse for the whole shape has been chosen for its look, so small curves are coarse too.
    pub fn in_shape(self, shape_extent: f64) -> Self {
        Self {
            roundness: ROUNDNESS.max(4.0 * self.tolerance / shape_extent),
            ..self
        }
    }

    /// The tolerance of a curve whose ends and control points are at most `size` apart.
    pub fn of_curve(self, size: f64) -> f64 {
        self.tolerance.min((self.roundness * size).max(self.finest))
    }

    /// The tolerance of an arc, which is that of its quarter circle.
    pub fn of_arc(self, radius: f64) -> f64 {
        self.of_curve(std::f64::consts::SQRT_2 * radius.abs())
    }
}

/// The points that divide an arc into `steps`, without its ends. It turns left by `turn` radians from `from` to `to`.
pub(crate) fn arc_points(
    from: Point,
    to: Point,
    turn: f64,
    steps: u32,
) -> impl Iterator<Item = Point> {
    let center = (from + to) * 0.5 + (to - from).left() * (0.5 / (turn / 2.0).tan());
    (1..steps)
        .map(move |step| center + (from - center).turned(turn * f64::from(step) / f64::from(steps)))
}

/// The widest angle whose chord keeps within `tolerance` of its arc.
pub(crate) fn widest_turn(radius: f64, tolerance: f64) -> f64 {
    2.0 * (1.0 - (tolerance / radius).min(0.3)).acos()
}

/// How many chords keep within `tolerance` of an arc, up to [`MAX_STEPS`].
pub(crate) fn arc_steps(radius: f64, turn: f64, tolerance: f64) -> u32 {
    ((turn.abs() / widest_turn(radius, tolerance)).ceil() as u32).clamp(1, MAX_STEPS)
}
