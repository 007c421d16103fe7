//! Contours as kurbo's paths, and back.

use kurbo::{BezPath, PathEl, QuadBez};

use super::contours::Contour;
use super::node::{Node, kurbo_point, point_of};
use super::spans::{Fillet, legs};
use crate::geometry::Point;

impl Contour {
    /// The contour of one subpath. Nodes that are within `reach` of the one before are merged into it.
    pub(crate) fn of_subpath(elements: &[PathEl], is_closed: bool, reach: f64) -> Self {
        let mut nodes: Vec<Node> = Vec::new();
        for &element in elements {
            let pen = nodes
                .last()
                .map_or(kurbo::Point::ZERO, |last| kurbo_point(last.at));
            let [first, second, to] = match element {
                PathEl::MoveTo(to) | PathEl::LineTo(to) => [pen, to, to],
                PathEl::QuadTo(control, to) => {
                    let cubic = QuadBez::new(pen, control, to).raise();
                    [cubic.p1, cubic.p2, to]
                }
                PathEl::CurveTo(first, second, to) => [first, second, to],
                PathEl::ClosePath => continue,
            }
            .map(|point| point_of(point).flushed());
            if let Some(last) = nodes.last_mut() {
                if [first, second, to]
                    .iter()
                    .all(|point| point.distance(last.at) <= reach)
                {
                    continue;
                }
                last.handles[1] = first - last.at;
            }
            nodes.push(Node {
                at: to,
                handles: [second - to, Point::ZERO],
                ..Node::default()
            });
        }
        if !is_closed {
            return Self::Open(nodes);
        }
        if let [first, .., last] = &mut nodes[..]
            && first.at.distance(last.at) <= reach
        {
            first.handles[0] = last.handles[0];
            nodes.pop();
        }
        Self::Nodes(nodes)
    }

    /// Its lines and curves, with its rounded corners as curves too.
    pub(crate) fn to_bezier(&self) -> BezPath {
        let mut path = BezPath::new();
        for nodes in self.loops().iter().filter(|nodes| !nodes.is_empty()) {
            let mut legs = legs(nodes);
            let start = legs[0].fillet.map_or(nodes[0].at, |fillet| fillet.from);
            path.move_to(kurbo_point(start));
            // The last straight edge is left to the closing, or else is not there.
            if let Some(last) = legs.last_mut() {
                last.span.take_if(|span| span.curve.is_none());
            }
            for leg in legs {
                if let Some(fillet) = leg.fillet {
                    push_fillet(&mut path, fillet);
                }
                match leg.span.map(|span| (span.curve, span.ends[1])) {
                    Some((Some(curve), _)) => path.curve_to(curve.p1, curve.p2, curve.p3),
                    Some((None, end)) => path.line_to(kurbo_point(end)),
                    None => {}
                }
            }
            if !self.is_open() {
                path.close_path();
            }
        }
        path
    }
}

fn push_fillet(path: &mut BezPath, fillet: Fillet) {
    let Fillet { from, to, turn } = fillet;
    if turn == 0.0 {
        return path.line_to(kurbo_point(to));
    }
    let count = (turn.abs() / std::f64::consts::FRAC_PI_2 - 1e-9)
        .ceil()
        .max(1.0);
    let step = turn / count;
    let reach = 4.0 / 3.0 * (step / 4.0).abs().tan() * fillet.radius();
    let mut direction = (to - from).unit().turned(-turn / 2.0);
    let mut start = from;
    for end in crate::geometry::flatness::arc_points(from, to, turn, count as u32).chain([to]) {
        let first = start + direction * reach;
        direction = direction.turned(step);
        path.curve_to(
            kurbo_point(first),
            kurbo_point(end - direction * reach),
            kurbo_point(end),
        );
        start = end;
    }
}
