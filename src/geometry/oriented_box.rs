//! Boxes at any angle, which stay thin around long slanted edges where axis-aligned ones do not.

use super::{Bounds, Point};

/// A rectangle, padded so that rounding never makes it miss a point that it was built around.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OrientedBox {
    center: Point,
    /// A unit vector.
    axis: Point,
    /// Half the length along the axis, and half the width across it.
    half: Point,
}

const X_AXIS: Point = Point::new(1.0, 0.0);

fn direction(offset: Point) -> Point {
    let length = offset.length();
    if length > 1e-100 {
        offset / length
    } else {
        X_AXIS
    }
}

impl OrientedBox {
    /// Meets nothing.
    pub const EMPTY: Self = Self {
        center: Point::ZERO,
        axis: X_AXIS,
        half: Point::new(-1e150, -1e150),
    };

    #[inline]
    fn padded(center: Point, axis: Point, half: Point) -> Self {
        let margin = 32.0 * f64::EPSILON * (center.x.abs() + center.y.abs() + half.x + half.y);
        Self {
            center,
            axis,
            half: half + Point::new(margin, margin),
        }
    }

    /// From a box given in the frame of `axis`, measured from `origin`.
    #[inline]
    fn from_local(origin: Point, axis: Point, local: Bounds) -> Self {
        Self::padded(
            origin + axis * local.center().x + axis.left() * local.center().y,
            axis,
            local.size() * 0.5,
        )
    }

    pub fn of_segment([a, b]: [Point; 2]) -> Self {
        Self::padded(
            (a + b) * 0.5,
            direction(b - a),
            Point::new(a.distance(b) * 0.5, 0.0),
        )
    }

    pub fn of_bounds(bounds: Bounds) -> Self {
        if bounds.is_empty() {
            Self::EMPTY
        } else {
            Self::padded(bounds.center(), X_AXIS, bounds.size() * 0.5)
        }
    }

    /// Around `points`, pointing from the first to the farthest.
    pub fn of_points(points: &[Point]) -> Self {
        let Some(&origin) = points.first() else {
            return Self::EMPTY;
        };
        let longer = |best: Point, offset: Point| {
            if offset.dot(offset) > best.dot(best) {
                offset
            } else {
                best
            }
        };
        let axis = direction(
            points
                .iter()
                .map(|&point| point - origin)
                .fold(Point::ZERO, longer),
        );
        let local = points.iter().fold(Bounds::EMPTY, |all, &point| {
            let point = Point::new(axis.dot(point - origin), axis.cross(point - origin));
            all.union(Bounds {
                min: point,
                max: point,
            })
        });
        Self::from_local(origin, axis, local)
    }

    /// Around `parts`, lying either along the longest of them or along the row that they form.
    pub fn of_parts(parts: impl Iterator<Item = Self> + Clone) -> Self {
        let parts = parts.filter(|part| part.half.x >= 0.0);
        let Some(first) = parts.clone().next() else {
            return Self::EMPTY;
        };
        let reach = |part: Self| part.half.x.max(part.half.y);
        let (longest, last) = parts.clone().fold((first, first), |(best, _), part| {
            (
                if reach(part) > reach(best) {
                    part
                } else {
                    best
                },
                part,
            )
        });
        let [along_longest, along_row] =
            [longest.axis, direction(last.center - first.center)].map(|axis| {
                let local = parts.clone().fold(Bounds::EMPTY, |all, part| {
                    let (middle, half) = part.seen_from(first.center, axis);
                    all.union(Bounds {
                        min: middle - half,
                        max: middle + half,
                    })
                });
                (axis, local)
            });
        let area = |local: Bounds| local.size().x * local.size().y;
        let (axis, local) = if area(along_row.1) < area(along_longest.1) {
            along_row
        } else {
            along_longest
        };
        Self::from_local(first.center, axis, local)
    }

    /// The centre and half size of this box's axis-aligned bounds in another frame.
    #[inline(always)]
    fn seen_from(&self, origin: Point, axis: Point) -> (Point, Point) {
        let offset = self.center - origin;
        let cos = axis.dot(self.axis).abs();
        let sin = axis.cross(self.axis).abs();
        let half = Point::new(
            self.half.x * cos + self.half.y * sin,
            self.half.x * sin + self.half.y * cos,
        );
        (Point::new(axis.dot(offset), axis.cross(offset)), half)
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        let reaches = |a: &Self, b: &Self| {
            let (middle, half) = b.seen_from(a.center, a.axis);
            (middle.x.abs() <= a.half.x + half.x) & (middle.y.abs() <= a.half.y + half.y)
        };
        reaches(self, other) & reaches(other, self)
    }

    /// At most the distance from `point` to anything in the box.
    #[inline]
    pub fn distance(&self, point: Point) -> f64 {
        let offset = point - self.center;
        let outside =
            Point::new(self.axis.dot(offset).abs(), self.axis.cross(offset).abs()) - self.half;
        Point::new(outside.x.max(0.0), outside.y.max(0.0)).length()
    }

    pub fn area(&self) -> f64 {
        4.0 * self.half.x.max(0.0) * self.half.y.max(0.0)
    }

    /// The box grown by `margin` on every side.
    pub fn grown(self, margin: f64) -> Self {
        Self {
            half: self.half + Point::new(margin, margin),
            ..self
        }
    }
}
