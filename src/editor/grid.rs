//! The grid, whose step is a round decimal that suits the zoom.

use crate::geometry::Point;

/// Grid lines are at least this many pixels apart.
const LEAST_SPACING: f64 = 10.0;

/// Lines at whole multiples of 1, 2 or 5 times a power of ten.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    digit: f64,
    exponent: i32,
}

impl Grid {
    /// The finest grid that is not crowded at `zoom` pixels for each unit.
    pub(crate) fn at_zoom(zoom: f64) -> Self {
        let exponent = (LEAST_SPACING / zoom).log10().floor() as i32;
        let candidates = [1.0, 2.0, 5.0].map(|digit| Self { digit, exponent });
        let fitting = candidates
            .into_iter()
            .find(|grid| grid.step() * zoom >= LEAST_SPACING);
        fitting.unwrap_or(Self {
            digit: 1.0,
            exponent: exponent + 1,
        })
    }

    /// The distance between lines.
    pub fn step(self) -> f64 {
        self.line(1.0)
    }

    /// The coordinate of line `number`. Dividing by an exact power of ten gives 0.3, not 0.30000000000000004.
    pub(crate) fn line(self, number: f64) -> f64 {
        let units = number * self.digit;
        let power = 10f64.powi(self.exponent.abs());
        (if self.exponent < 0 {
            units / power
        } else {
            units * power
        }) + 0.0
    }

    /// How many lines there are from one major line to the next.
    pub(crate) fn major_every(self) -> f64 {
        if self.digit == 2.0 { 5.0 } else { 10.0 }
    }

    /// The nearest crossing of lines.
    pub(crate) fn snap(self, point: Point) -> Point {
        Point::new(self.nearest_line(point.x), self.nearest_line(point.y))
    }

    /// Puts back on the grid what only rounding has taken off it.
    pub(crate) fn tidy(self, point: Point) -> Point {
        let tidy = |coordinate: f64| {
            let line = self.nearest_line(coordinate);
            if (line - coordinate).abs() <= 1e-9 * self.step() {
                line
            } else {
                coordinate
            }
        };
        Point::new(tidy(point.x), tidy(point.y))
    }

    fn nearest_line(self, coordinate: f64) -> f64 {
        self.line((coordinate / self.step()).round())
    }
}
