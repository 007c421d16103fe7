//! Tells a rectangle or an ellipse by its outline, since usvg makes paths of them all.

use std::f64::consts::PI;

use kurbo::{BezPath, ParamCurve, PathEl, PathSeg, Shape as _};

use crate::document::path::point_of;
use crate::document::{Figure, Primitive};
use crate::geometry::{Bounds, Point};

/// usvg spells the largest ellipse in fewer segments than this.
const MOST_SEGMENTS: usize = 32;
/// A cubic strays from its arc by less than this share of the radius.
const ARC_ERROR: f64 = 4e-4;

/// The upright figure that a path is, if it is one closed subpath.
pub(super) fn recognise(path: &BezPath) -> Option<Primitive> {
    let [_, between @ .., PathEl::ClosePath] = path.elements() else {
        return None;
    };
    let is_one_subpath = between
        .iter()
        .all(|element| !matches!(element, PathEl::MoveTo(_) | PathEl::ClosePath));
    if between.len() > MOST_SEGMENTS || !is_one_subpath {
        return None;
    }
    let ends: Vec<Point> = path
        .segments()
        .map(|segment| point_of(segment.start()))
        .collect();
    let bounds = Bounds::of(ends.iter().copied());
    let half = bounds.size() * 0.5;
    let rounding =
        4.0 * f64::from(f32::EPSILON) * bounds.min.magnitude().max(bounds.max.magnitude());
    if bounds.is_empty() || half.x.min(half.y) <= 100.0 * rounding {
        return None;
    }
    // `distance` is from the figure's outline, for a point that is measured from its centre.
    let follows = |distance: &dyn Fn(Point) -> f64, radius: f64, area: f64| {
        let margin = rounding + ARC_ERROR * radius;
        let is_near = |segment: PathSeg| {
            [0.0, 0.25, 0.5, 0.75].into_iter().all(|share| {
                distance(point_of(segment.eval(share)) - bounds.center()).abs() <= margin
            })
        };
        path.segments().all(is_near)
            && (path.area().abs() - area).abs() <= 4.0 * margin * (half.x + half.y)
    };

    let least = half.x.min(half.y);
    let from_ellipse =
        |point: Point| (Point::new(point.x / half.x, point.y / half.y).length() - 1.0) * least;
    if follows(&from_ellipse, least, PI * half.x * half.y) {
        return Some(Primitive::new(
            Figure::ELLIPSE,
            bounds.center(),
            bounds.size(),
        ));
    }

    let on_bottom = ends.iter().filter(|end| end.y - bounds.min.y <= rounding);
    let radius = on_bottom
        .map(|end| end.x - bounds.min.x)
        .fold(least, f64::min);
    let from_rectangle = |point: Point| {
        let beyond = Point::new(
            point.x.abs() - half.x + radius,
            point.y.abs() - half.y + radius,
        );
        Point::new(beyond.x.max(0.0), beyond.y.max(0.0)).length() + beyond.x.max(beyond.y).min(0.0)
            - radius
    };
    let is_rectangle = (radius > 0.0 || ends.len() == 4)
        && follows(
            &from_rectangle,
            radius,
            4.0 * half.x * half.y - (4.0 - PI) * radius * radius,
        );
    is_rectangle.then(|| Primitive {
        radii: [radius; 4],
        ..Primitive::new(Figure::Rectangle, bounds.center(), bounds.size())
    })
}
