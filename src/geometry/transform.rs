//! Moving, scaling, turning and flipping.

use super::Point;

/// A linear map about `from`, which is then carried to `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// The pivot.
    pub from: Point,
    /// Where the pivot goes.
    pub to: Point,
    /// What the unit X and Y vectors become.
    pub axes: [Point; 2],
}

/// The axes of a transform that only moves.
pub const UNIT_AXES: [Point; 2] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)];

impl Transform {
    /// Coordinates that were those of `from` become exactly those of `to`.
    pub fn carrying(from: Point, to: Point) -> Self {
        Self {
            from,
            to,
            axes: UNIT_AXES,
        }
    }

    /// Scales along the unit vector `axis` and across it.
    pub fn scaling(pivot: Point, axis: Point, factors: Point) -> Self {
        let scaled = |unit: Point| {
            axis * (axis.dot(unit) * factors.x) + axis.left() * (axis.cross(unit) * factors.y)
        };
        Self {
            from: pivot,
            to: pivot,
            axes: UNIT_AXES.map(scaled),
        }
    }

    /// This map, and then a counter-clockwise turn about the pivot.
    pub fn turned(self, degrees: f64) -> Self {
        let direction = Point::at_degrees(degrees);
        Self {
            axes: self
                .axes
                .map(|axis| direction * axis.x + direction.left() * axis.y),
            ..self
        }
    }

    /// The linear map about the origin that has these axes.
    pub fn of_axes(axes: [Point; 2]) -> Self {
        Self {
            from: Point::ZERO,
            to: Point::ZERO,
            axes,
        }
    }

    /// Whether it only moves.
    pub fn is_translation(self) -> bool {
        self.axes == UNIT_AXES
    }

    /// Whether its axes have a length, and are square to each other but for rounding.
    pub fn has_right_angles(self) -> bool {
        let [x, y] = self.axes;
        x.dot(y).abs() < 1e-9 * x.cross(y).abs()
    }

    /// What an offset becomes.
    pub fn offset(self, offset: Point) -> Point {
        if self.is_translation() {
            offset
        } else {
            self.axes[0] * offset.x + self.axes[1] * offset.y
        }
    }

    /// The point that goes to `point`.
    pub fn origin_of(self, point: Point) -> Point {
        let [x, y] = self.axes;
        let offset = point - self.to;
        self.from + Point::new(offset.cross(y), x.cross(offset)) / x.cross(y)
    }

    /// Where a point goes.
    pub fn point(self, point: Point) -> Point {
        let along = |value: f64, from: f64, to: f64| {
            if value == from || (value.is_nan() && from.is_nan()) {
                to
            } else {
                value + (to - from)
            }
        };
        match self.is_translation() {
            true => Point::new(
                along(point.x, self.from.x, self.to.x),
                along(point.y, self.from.y, self.to.y),
            ),
            false => self.to + self.offset(point - self.from),
        }
    }
}
