//! Axis-aligned boxes.

use super::Point;

/// An axis-aligned box, edges included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lower left corner.
    pub min: Point,
    /// The upper right corner.
    pub max: Point,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bounds {
    /// The box around nothing.
    pub const EMPTY: Self = Self {
        min: Point::new(f64::INFINITY, f64::INFINITY),
        max: Point::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    /// The box around the drawable ones among `points`.
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        points
            .into_iter()
            .filter(|p| p.is_drawable())
            .fold(Self::EMPTY, |all, p| all.union(Self { min: p, max: p }))
    }

    /// The box with `a` and `b` as opposite corners.
    #[inline]
    pub fn between(a: Point, b: Point) -> Self {
        Self { min: a, max: a }.union(Self { min: b, max: b })
    }

    /// The box around both boxes.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        // Unlike `f64::min`, these are one instruction each.
        let low = |a: f64, b: f64| if b < a { b } else { a };
        let high = |a: f64, b: f64| if b > a { b } else { a };
        Self {
            min: Point::new(low(self.min.x, other.min.x), low(self.min.y, other.min.y)),
            max: Point::new(high(self.max.x, other.max.x), high(self.max.y, other.max.y)),
        }
    }

    /// The box that both have in common.
    pub(crate) fn intersection(self, other: Self) -> Self {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        if self.meets(other) {
            Self { min, max }
        } else {
            Self::EMPTY
        }
    }

    /// Whether the box holds no point.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// The longer side, or zero for an empty box.
    pub fn extent(self) -> f64 {
        self.size().x.max(self.size().y).max(0.0)
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Point {
        (self.min + self.max) * 0.5
    }

    /// The box grown by `margin` on every side.
    pub fn padded(self, margin: f64) -> Self {
        Self {
            min: self.min - Point::new(margin, margin),
            max: self.max + Point::new(margin, margin),
        }
    }

    /// Whether `point` is in the box or on its edge.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.meets(Self {
            min: point,
            max: point,
        })
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The corners, counter-clockwise from the lower left.
    pub fn corners(self) -> [Point; 4] {
        [
            self.min,
            Point::new(self.max.x, self.min.y),
            self.max,
            Point::new(self.min.x, self.max.y),
        ]
    }

    /// The part of a convex polygon that is in the box.
    pub fn clip(self, polygon: Vec<Point>) -> Vec<Point> {
        let depths: [fn(Self, Point) -> f64; 4] = [
            |b, p| p.x - b.min.x,
            |b, p| b.max.x - p.x,
            |b, p| p.y - b.min.y,
            |b, p| b.max.y - p.y,
        ];
        depths.into_iter().fold(polygon, |polygon, depth| {
            clipped(polygon, |point| depth(self, point))
        })
    }

    /// The place of `point` along a Z-order curve through the square on this box's longer side.
    pub(crate) fn z_order(self, point: Point) -> u64 {
        let spread = |share: f64| {
            let masks = [
                0x0000_ffff_0000_ffff,
                0x00ff_00ff_00ff_00ff,
                0x0f0f_0f0f_0f0f_0f0f,
                0x3333_3333_3333_3333,
            ];
            let cell = u64::from((share * 2f64.powi(32)) as u32);
            let pairs = [16, 8, 4, 2]
                .into_iter()
                .zip(masks)
                .fold(cell, |bits, (by, mask)| (bits | bits << by) & mask);
            (pairs | pairs << 1) & 0x5555_5555_5555_5555
        };
        let share = (point - self.min) / self.extent();
        spread(share.x) | spread(share.y) << 1
    }
}

/// The part of a convex polygon in which `depth`, which is linear, is not negative.
pub(super) fn clipped(polygon: Vec<Point>, depth: impl Fn(Point) -> f64) -> Vec<Point> {
    if !polygon.iter().any(|&point| depth(point) < 0.0) {
        return polygon;
    }
    let cut = |[a, b]: [Point; 2]| {
        // Measuring from the nearer end keeps a far one from drowning the result in rounding.
        let [near, far] = if depth(a).abs() < depth(b).abs() {
            [a, b]
        } else {
            [b, a]
        };
        let crossing = near + (far - near) * (depth(near) / (depth(near) - depth(far)));
        [
            (depth(a) >= 0.0).then_some(a),
            (depth(a).min(depth(b)) < 0.0 && depth(a).max(depth(b)) > 0.0).then_some(crossing),
        ]
    };
    super::edges_of(&polygon).flat_map(cut).flatten().collect()
}
