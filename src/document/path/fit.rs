//! Gives curves back to rings that were made from finely flattened ones, by a boolean, an offset or a stroke.

use kurbo::simplify::SimplifyBezPath;
use kurbo::{BezPath, PathEl};
use rustc_hash::FxHashSet;

use super::contours::{Contour, Path};
use super::node::kurbo_point;
use crate::geometry::{Point, Rings};

/// The share of the tolerance that the rings are to be flattened to.
pub(crate) const FINE_SHARE: f64 = 1.0 / 16.0;

/// A finely flattened curve turns by less than this many radians at any point.
const MOST_SMOOTH_TURN: f64 = 0.4;

/// No one curve turns by much more than a quarter, so that its handles stay short enough to work with.
const MOST_CURVE_TURN: f64 = 1.75;

/// Fits curves to rings.
pub(crate) struct Fitter {
    /// How far the curves may stray from the true ones.
    pub tolerance: f64,
    /// The keys of the points that are to stay nodes, smooth or not.
    pub nodes: FxHashSet<u128>,
}

impl Fitter {
    /// A path with a closed contour for each ring.
    pub fn path(&self, rings: &Rings) -> Path {
        Path {
            tolerance: self.tolerance,
            ..Path::new(rings.iter().map(|ring| self.contour(ring)).collect())
        }
    }

    fn contour(&self, ring: &[Point]) -> Contour {
        let count = ring.len();
        let point = |number: usize| ring[number % count];
        let is_node: Vec<bool> = (count..2 * count)
            .map(|at| self.is_node([at - 1, at, at + 1].map(point)))
            .collect();
        let first = is_node.iter().position(|&is_node| is_node);
        let start = first.unwrap_or(0);
        let mut path = BezPath::new();
        path.move_to(kurbo_point(ring[start]));
        let mut run = vec![ring[start]];
        for at in start + 1..=start + count {
            run.push(point(at));
            if is_node[at % count] || at == start + count {
                self.push_run(&mut path, &run, first.is_none());
                run = vec![point(at)];
            }
        }
        Contour::of_subpath(path.elements(), true, 0.0)
    }

    /// Whether a ring has a corner at the middle one of three points, or goes from a straight edge into a curve there.
    fn is_node(&self, [before, at, after]: [Point; 3]) -> bool {
        let turn = (at - before).turn_to(after - at).abs();
        // This is how far an arc that turns so would stray from the longer edge.
        let bulge = at.distance(before).max(at.distance(after)) * turn / 8.0;
        turn > MOST_SMOOTH_TURN
            || bulge > 3.0 * FINE_SHARE * self.tolerance
            || self.nodes.contains(&at.key())
    }

    /// Adds curves through points that lie on one smooth stretch.
    fn push_run(&self, path: &mut BezPath, run: &[Point], is_loop: bool) {
        let last = run.len() - 1;
        let chord = [run[0], run[last]];
        if run
            .iter()
            .all(|point| point.distance_to(chord) <= 1e-3 * self.tolerance)
        {
            return path.line_to(kurbo_point(run[last]));
        }
        let tangents = tangents(run, is_loop);
        let turns: Vec<f64> = tangents
            .array_windows()
            .map(|&[from, to]| from.turn_to(to).abs())
            .collect();
        let total: f64 = turns.iter().sum();
        let share = total / (total / MOST_CURVE_TURN).ceil();
        let mut spline = vec![PathEl::MoveTo(kurbo_point(run[0]))];
        let mut turned = 0.0;
        for at in 0..last {
            let reach = run[at].distance(run[at + 1]) / 3.0;
            let controls = [
                run[at] + tangents[at] * reach,
                run[at + 1] - tangents[at + 1] * reach,
                run[at + 1],
            ];
            let [first, second, end] = controls.map(kurbo_point);
            spline.push(PathEl::CurveTo(first, second, end));
            turned += turns[at];
            if at + 1 == last || (share > 0.0 && turned + turns[at + 1] / 2.0 > share) {
                let source =
                    SimplifyBezPath::new(std::mem::replace(&mut spline, vec![PathEl::MoveTo(end)]));
                path.extend(
                    kurbo::fit_to_bezpath(&source, self.tolerance / 4.0)
                        .into_iter()
                        .skip(1),
                );
                // The fit finds its last point again by arithmetic, and a node must stay exactly where it was.
                if let Some(PathEl::CurveTo(_, _, found) | PathEl::LineTo(found)) =
                    path.elements_mut().last_mut()
                {
                    *found = end;
                }
                turned -= share;
            }
        }
    }
}

/// The direction at each of three or more points, as that of the circle through it and its neighbours.
fn tangents(run: &[Point], is_loop: bool) -> Vec<Point> {
    let through = |[before, at, after]: [Point; 3]| {
        ((at - before).unit() * at.distance(after) + (after - at).unit() * at.distance(before))
            .unit()
    };
    let last = run.len() - 1;
    let mut tangents = vec![through([run[last - 1], run[0], run[1]])];
    tangents.extend(run.array_windows().map(|&three| through(three)));
    tangents.push(tangents[0]);
    if !is_loop {
        // An arc leaves its chord at the same angle at both ends.
        let mirrored = |tangent: Point, chord: Point| chord * (2.0 * tangent.dot(chord)) - tangent;
        tangents[0] = mirrored(tangents[1], (run[1] - run[0]).unit());
        tangents[last] = mirrored(tangents[last - 1], (run[last] - run[last - 1]).unit());
    }
    tangents
}
