//! Grows or shrinks a path, to within its tolerance of the true offset curve.
//!
//! The path's own rings will not do. They stray by the tolerance already, and an offset magnifies their angles.

use kurbo::{CubicBez, ParamCurve};

use super::contours::{Path, control_box};
use super::flatten::curve_size;
use super::node::point_of;
use super::spans::{Leg, Span, legs};
use crate::geometry::flatness::{Flatness, MAX_STEPS, arc_points, arc_steps, widest_turn};
use crate::geometry::{
    FillRule, Join, Point, Rings, TooTangled, fill_by_rule, offset_region, repair,
};

/// The share of the tolerance that flattening takes, and that the joins may take again.
const SHARE: f64 = 0.45;

/// How far into a curve the point is that gives a corner the curve's true direction.
const TANGENT_STEP: f64 = 1e-3;

struct Sampling {
    flatness: Flatness,
    distance: f64,
    /// The most that the edges within a curve may turn by, for any join there to be within the tolerance.
    most_turn: f64,
    join: Join,
}

impl Path {
    /// The valid polygons that a valid path grows to, or shrinks to if `distance` is negative.
    pub fn offset(&self, distance: f64, join: Join) -> Result<Vec<Rings>, TooTangled> {
        let tolerance = SHARE * self.tolerance;
        let mut rings = Rings::default();
        let mut join_tolerance = tolerance;
        for contour in &self.contours {
            for nodes in contour.loops().iter() {
                let flatness = Flatness::new(tolerance, control_box(nodes).extent());
                join_tolerance = join_tolerance.min(flatness.of_arc(distance));
                let most_turn = widest_turn(distance.abs(), tolerance);
                rings.push(
                    Sampling {
                        flatness,
                        distance: distance.abs(),
                        most_turn,
                        join,
                    }
                    .ring(&legs(nodes)),
                );
            }
        }
        // Curves that come very close can touch once they are sampled at other points.

        let polygons = match self.fill_rule {
            Some(rule) => fill_by_rule(&rings, rule)?,
            None => repair(&rings, FillRule::NonZero)?.shapes,
        };
        offset_region(&polygons, distance, join, join_tolerance)
    }
}

impl Sampling {
    fn ring(&self, legs: &[Leg]) -> Vec<Point> {
        let mut points = Vec::new();
        for (at, leg) in legs.iter().enumerate() {
            if let Some(fillet) = leg.fillet {
                points.push(fillet.from);
                let radius = fillet.radius();
                let steps = arc_steps(
                    radius + self.distance,
                    fillet.turn,
                    self.flatness.of_arc(radius + self.distance),
                );
                points.extend(arc_points(fillet.from, fillet.to, fillet.turn, steps));
            }
            let Some(span) = leg.span else { continue };
            points.push(span.ends[0]);
            let Some(curve) = span.curve else { continue };
            let before = &legs[(at + legs.len() - 1) % legs.len()];
            let after = &legs[(at + 1) % legs.len()];
            if self.needs_tangents(before, leg) {
                points.push(point_of(curve.eval(TANGENT_STEP)));
            }
            self.divide(
                curve,
                self.flatness.of_curve(curve_size(curve) + self.distance),
                MAX_STEPS,
                &mut points,
            );
            if self.needs_tangents(leg, after) {
                points.push(point_of(curve.eval(1.0 - TANGENT_STEP)));
            }
        }
        points
    }

    /// A mitre or a bevel is cut by the directions at its corner, so those must be true. A round join is not.
    fn needs_tangents(&self, before: &Leg, after: &Leg) -> bool {
        let is_sharp = match (before.span, after.fillet, after.span) {
            (_, Some(fillet), _) => fillet.turn == 0.0,
            (Some(arriving), None, Some(leaving)) => {
                arriving.directions()[1]
                    .turn_to(leaving.directions()[0])
                    .abs()
                    > 1e-3
            }
            _ => false,
        };
        is_sharp && self.join != Join::Round
    }

    /// Adds the points within a curve that leave each part flat enough and straight enough.
    fn divide(&self, curve: CubicBez, tolerance: f64, most_steps: u32, points: &mut Vec<Point>) {
        let ends = [curve.p0, curve.p3].map(point_of);
        let chord = ends[1] - ends[0];
        let [start, end] = Span {
            ends,
            curve: Some(curve),
        }
        .directions();
        let turn = start.turn_to(chord).abs().max(chord.turn_to(end).abs());
        // A cubic is at most three quarters as far from its chord as its control points are.
        let stray = 0.75
            * point_of(curve.p1)
                .distance_to(ends)
                .max(point_of(curve.p2).distance_to(ends));
        if most_steps > 1 && (stray > tolerance || 2.0 * turn > self.most_turn) {
            let (first, second) = curve.subdivide();
            self.divide(first, tolerance, most_steps / 2, points);
            points.push(point_of(first.p3));
            self.divide(second, tolerance, most_steps / 2, points);
        }
    }
}
