//! The lines that a stroke follows, and cutting them into dashes.

use crate::geometry::Point;

/// The most dashes in one stroke.
pub const MAX_DASHES: usize = 100_000;

/// A run of straight edges, which may cross itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// No two in a row are equal.
    pub(super) points: Vec<Point>,
    /// For an open line, the unit directions in which it starts and ends.
    pub(super) directions: Option<[Point; 2]>,
}

impl Line {
    /// A line whose last point leads back to its first.
    pub fn closed<P: Into<Point>>(points: impl IntoIterator<Item = P>) -> Self {
        let mut line = Self::open(points);
        if line.points.len() > 1 && line.points.first() == line.points.last() {
            line.points.pop();
        }
        if line.points.len() > 1 {
            line.directions = None;
        }
        line
    }

    /// A line with two ends. One of a single point has only its caps.
    pub fn open<P: Into<Point>>(points: impl IntoIterator<Item = P>) -> Self {
        let mut points: Vec<Point> = points.into_iter().map(Into::into).collect();
        points.dedup();
        let directions = match (points.first_chunk(), points.last_chunk()) {
            (Some(&[first, second]), Some(&[before, last])) => {
                [(second - first).unit(), (last - before).unit()]
            }
            _ => [Point::new(1.0, 0.0); 2],
        };
        Self {
            points,
            directions: Some(directions),
        }
    }

    /// With the true directions at the ends of the curve that this open line stands for. A zero one is ignored.
    pub(crate) fn heading(mut self, tangents: [Point; 2]) -> Self {
        for (direction, tangent) in self.directions.iter_mut().flatten().zip(tangents) {
            if tangent != Point::ZERO {
                *direction = tangent;
            }
        }
        self
    }

    fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        let count = self
            .points
            .len()
            .saturating_sub(usize::from(self.directions.is_some()));
        crate::geometry::edges_of(&self.points).take(count)
    }

    pub(super) fn length(&self) -> f64 {
        self.edges().map(|[from, to]| from.distance(to)).sum()
    }

    /// The dashes of a pattern whose lengths are not negative and not all zero.
    pub(super) fn dashed(&self, pattern: &[f64], offset: f64) -> Vec<Self> {
        // An odd pattern swaps its dashes and gaps the second time round.
        let period = 2.0 * pattern.iter().sum::<f64>();
        let mut number = 0;
        let mut left = pattern[0] - offset.rem_euclid(period);
        while left < 0.0 || (left == 0.0 && pattern[number % pattern.len()] > 0.0) {
            number += 1;
            left += pattern[number % pattern.len()];
        }
        let starts_in_dash = number % 2 == 0;
        let mut dashes = Vec::new();
        let mut current: Vec<Point> = self.points.first().copied().into_iter().collect();
        for [from, to] in self.edges() {
            let length = from.distance(to);
            let along = (to - from).unit();
            // A dash that ends on a corner but for rounding must not start round it.
            let margin = 1e-9 * length;
            let mut done = 0.0;
            while left < length - done - margin {
                done += left.max(0.0);
                let cut = if done <= margin {
                    from
                } else {
                    from + along * done
                };
                current.push(cut);
                if number % 2 == 0 {
                    dashes.push(Self::dash(&current, along));
                }
                current = vec![cut];
                number += 1;
                left = pattern[number % pattern.len()];
            }
            left -= length - done;
            current.push(to);
        }
        if number % 2 == 1 || current.is_empty() {
            return dashes;
        }
        if dashes.is_empty() && starts_in_dash {
            return vec![self.clone()];
        }
        if self.directions.is_none() && starts_in_dash {
            current.extend(dashes.swap_remove(0).points);
        }
        dashes.push(Self::open(current));
        dashes
    }

    fn dash(points: &[Point], along: Point) -> Self {
        let dash = Self::open(points.iter().copied());
        if dash.points.len() == 1 {
            dash.heading([along; 2])
        } else {
            dash
        }
    }
}
