//! Points, and how their numbers are spelled.

use std::fmt;
use std::ops::{Add, Div, Mul, Sub};

/// The largest size a coordinate may have. Beyond it the exact predicates could overflow.
pub const MAX_COORDINATE: f64 = 1e30;
/// The smallest size a nonzero coordinate may have. Below it the exact predicates could underflow.
pub const MIN_COORDINATE: f64 = 1e-40;

/// A position or an offset in the plane. X is right and Y is up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightward.
    pub x: f64,
    /// Upward.
    pub y: f64,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point at `(x, y)`.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Whether both coordinates are zero or between [`MIN_COORDINATE`] and [`MAX_COORDINATE`] in size.
    #[inline]
    pub fn is_in_range(self) -> bool {
        let fits =
            |c: f64| (c.abs() <= MAX_COORDINATE) & ((c.abs() >= MIN_COORDINATE) | (c == 0.0));
        fits(self.x) & fits(self.y)
    }

    /// Whether the point has a place on a canvas, which a point that is merely too small still has.
    #[inline]
    pub fn is_drawable(self) -> bool {
        (self.x.abs() <= MAX_COORDINATE) & (self.y.abs() <= MAX_COORDINATE)
    }

    /// The length of this offset.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The distance to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The point of the segment from `a` to `b` that is nearest to this one.
    pub fn nearest_on_segment(self, a: Self, b: Self) -> Self {
        let along = b - a;
        match (self - a).dot(along) / along.dot(along) {
            share if share >= 1.0 => b,
            share if share > 0.0 => a + along * share,
            _ => a,
        }
    }

    /// The unit vector at an angle from +X, exact at the quarter turns.
    pub fn at_degrees(degrees: f64) -> Self {
        let quarters = (degrees / 90.0).round();
        let (sin, cos) = (degrees - 90.0 * quarters).to_radians().sin_cos();
        (0..quarters.rem_euclid(4.0) as u8)
            .fold(Self::new(cos, sin), |direction, _| direction.left())
            + Self::ZERO
    }

    /// The angle of this offset from +X, from -180 to 180.
    pub fn degrees(self) -> f64 {
        self.y.atan2(self.x).to_degrees()
    }

    /// The angle from this direction to another, in radians and positive to the left.
    pub(crate) fn turn_to(self, other: Self) -> f64 {
        self.cross(other).atan2(self.dot(other))
    }

    /// This offset turned counter-clockwise.
    pub(crate) fn turned(self, radians: f64) -> Self {
        let (sin, cos) = radians.sin_cos();
        self * cos + self.left() * sin
    }

    /// Whether the coordinates have the same bits, which unlike `==` holds for NaN and tells 0 from -0.
    #[inline]
    pub(crate) fn is_identical(self, other: Self) -> bool {
        self.x.to_bits() == other.x.to_bits() && self.y.to_bits() == other.y.to_bits()
    }

    /// With the whole numbers that only rounding has missed, so that a turn and its opposite leave an axis as it was.
    pub(crate) fn without_rounding(self) -> Self {
        let tidy = |value: f64| {
            if (value - value.round()).abs() < 1e-12 {
                value.round() + 0.0
            } else {
                value
            }
        };
        Self::new(tidy(self.x), tidy(self.y))
    }

    /// The nearest point that is in range.
    pub(crate) fn clamped(self) -> Self {
        Self::from([self.x, self.y].map(|c| {
            if c.is_nan() {
                0.0
            } else {
                c.clamp(-MAX_COORDINATE, MAX_COORDINATE)
            }
        }))
        .flushed()
    }

    /// The distance to a segment.
    pub(crate) fn distance_to(self, [a, b]: [Self; 2]) -> f64 {
        self.distance(self.nearest_on_segment(a, b))
    }

    /// The size of the larger coordinate.
    pub(crate) fn magnitude(self) -> f64 {
        self.x.abs().max(self.y.abs())
    }

    /// This offset at length 1, unless it has no length.
    pub(crate) fn unit(self) -> Self {
        self / self.length().max(f64::MIN_POSITIVE)
    }

    /// The point with any coordinate that is too small to be in range made zero.
    pub(crate) fn flushed(self) -> Self {
        [self.x, self.y]
            .map(|c| {
                if c != 0.0 && c.abs() < MIN_COORDINATE {
                    0.0
                } else {
                    c
                }
            })
            .into()
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// This offset turned a quarter turn counter-clockwise.
    #[inline]
    pub(crate) fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Sweep order: by x, then by y. It treats a vertical edge as leaning ever so slightly to the right.
    #[inline]
    pub(crate) fn precedes(self, other: Self) -> bool {
        (self.x < other.x) | ((self.x == other.x) & (self.y < other.y))
    }

    /// An integer that sorts like [`Self::precedes`] and is equal for equal points.
    #[inline]
    pub(crate) fn key(self) -> u128 {
        let ordered = |c: f64| {
            let bits = (c + 0.0).to_bits(); // Adding zero turns -0 into 0.
            bits ^ (((bits as i64 >> 63) as u64) | 1 << 63)
        };
        u128::from(ordered(self.x)) << 64 | u128::from(ordered(self.y))
    }
}

impl From<[f64; 2]> for Point {
    #[inline]
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<[f32; 2]> for Point {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl<T: Into<f64>> From<(T, T)> for Point {
    #[inline]
    fn from((x, y): (T, T)) -> Self {
        Self::new(x.into(), y.into())
    }
}

#[cfg(feature = "mint")]
impl<T: Into<f64>> From<mint::Point2<T>> for Point {
    fn from(point: mint::Point2<T>) -> Self {
        (point.x, point.y).into()
    }
}

#[cfg(feature = "mint")]
impl<T: Into<f64>> From<mint::Vector2<T>> for Point {
    fn from(vector: mint::Vector2<T>) -> Self {
        (vector.x, vector.y).into()
    }
}

#[cfg(feature = "mint")]
impl From<Point> for mint::Point2<f64> {
    fn from(point: Point) -> Self {
        Self {
            x: point.x,
            y: point.y,
        }
    }
}

impl From<Point> for [f64; 2] {
    #[inline]
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Point {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", Exact(self.x), Exact(self.y))
    }
}

/// Displays a number in the shortest spelling that reads back to the same bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact(pub f64);

impl Exact {
    #[inline]
    pub fn spell(self, buffer: &mut zmij::Buffer) -> &str {
        match buffer.format(self.0) {
            "inf" => "Infinity",
            "-inf" => "-Infinity",
            // Many JSON readers take "-0" for the integer 0.
            "-0.0" => "-0.0",
            text => text.trim_suffix(".0"),
        }
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.spell(&mut zmij::Buffer::new()))
    }
}

/// The edges of a closed ring of points.
pub(crate) fn edges_of(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> + Clone {
    ring.iter()
        .zip(ring.iter().cycle().skip(1))
        .map(|(&a, &b)| [a, b])
}
