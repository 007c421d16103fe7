//! Bare SVG path data, in `f64`. No fill rule is applied: the first subpath is the outline, and the rest are holes.

use std::sync::atomic::{AtomicUsize, Ordering};

use kurbo::{Arc, BezPath, CubicBez, PathEl, QuadBez, SvgArc, Vec2};
use svgtypes::{PathParser, PathSegment};

use crate::document::path::{curve_size, point_of};
use crate::document::{Limit, MAX_POINTS};
use crate::formats::{Import, ReadError};
use crate::geometry::flatness::Flatness;
use crate::geometry::{Bounds, Point};

/// How far a flattened curve may stray, as a share of its subpath's size.
const FLATNESS: f64 = 5e-4;

/// Where the path data is in a text that is nothing else, or that is one `d="…"` attribute.
pub(super) fn find(text: &str) -> Option<&str> {
    let text = text.trim();
    let data = text
        .trim_prefix("d=")
        .trim_matches(['"', '\''])
        .trim_start();
    let first = data.strip_prefix(['M', 'm'])?.trim_start();
    first
        .starts_with(|letter: char| letter.is_ascii_digit() || "+-.".contains(letter))
        .then_some(data)
}

/// Reads one shape, or one for each paragraph. `data` is a part of `source`.
pub(super) fn read(source: &str, data: &str, name: &str) -> Result<Import, ReadError> {
    let mut import = Import::from("SVG path data");
    let mut polygons = Vec::new();
    let mut starts = vec![0];
    let budget = Budget::default();
    starts.extend(
        data.match_indices('M')
            .map(|found| found.0)
            .filter(|&at| data[data[..at].trim_end().len()..at].matches('\n').count() > 1),
    );
    Limit::check(starts.len(), 0)?;
    for (&start, &end) in starts.iter().zip(starts[1..].iter().chain([&data.len()])) {
        let offset = source
            .substr_range(data)
            .map_or_default(|range| range.start)
            + start;
        let path = parse(&data[start..end], |_| {})
            .map_err(|(at, cause)| ReadError::at(source, offset + at, cause))?;
        polygons.push(
            rings_of(&path, &budget).map_err(|error| ReadError::at(source, offset, error.cause))?,
        );
    }
    import.add_polygons(name, polygons)?;
    Ok(import.noting_closed_rings())
}

/// One ring for each subpath. Straight edges may have any coordinates, since those are faults to be shown.
pub(super) fn rings_of(path: &BezPath, budget: &Budget) -> Result<Vec<Vec<Point>>, ReadError> {
    let has_curves = path
        .elements()
        .iter()
        .any(|element| matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..)));
    if has_curves && !is_tame(path) {
        return Err(ReadError::new(
            "a curve has a coordinate that is out of range",
        ));
    }
    Ok(flattened(path, tolerance, budget)?)
}

/// Whether a path can be flattened and stroked without overflow.
pub(super) fn is_tame(path: &BezPath) -> bool {
    let bounds = path.control_box();
    path.is_finite()
        && Point::new(bounds.x0, bounds.y0).is_drawable()
        && Point::new(bounds.x1, bounds.y1).is_drawable()
}

/// The elements from each `MoveTo` to the next.
pub(super) fn subpaths(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    path.elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
}

/// The box around the ends and the control points.
pub(super) fn control_box(elements: &[PathEl]) -> Bounds {
    let points = elements.iter().flat_map(|&element| match element {
        PathEl::MoveTo(to) | PathEl::LineTo(to) => [Some(to), None, None],
        PathEl::QuadTo(control, to) => [Some(control), Some(to), None],
        PathEl::CurveTo(first, second, to) => [Some(first), Some(second), Some(to)],
        PathEl::ClosePath => [None; 3],
    });
    Bounds::of(points.flatten().map(point_of))
}

/// The tolerance of a subpath with this box. It owes nothing to the other subpaths, which may be far larger.
pub(super) fn tolerance(bounds: Bounds) -> f64 {
    // Far from the origin, rounding alone is more than a tiny path's share.
    let rounding = if bounds.is_empty() {
        0.0
    } else {
        1e-12 * bounds.min.length()
    };
    (FLATNESS * bounds.extent()).max(rounding).max(1e-40)
}

/// How many points all the paths of a file have been flattened to so far, on any thread.
#[derive(Default)]
pub(super) struct Budget(AtomicUsize);

impl Budget {
    pub fn spend(&self, points: usize) -> Result<(), Limit> {
        Limit::check(0, self.0.fetch_add(points, Ordering::Relaxed) + points)
    }
}

/// One ring for each subpath, within the tolerance that is given for its box.
pub(super) fn flattened(
    path: &BezPath,
    tolerance: impl Fn(Bounds) -> f64,
    budget: &Budget,
) -> Result<Vec<Vec<Point>>, Limit> {
    let mut rings = Vec::new();
    let mut count = 0;
    for subpath in subpaths(path) {
        let bounds = control_box(subpath);
        let flatness = Flatness::new(tolerance(bounds), bounds.extent());
        let mut ring: Vec<Point> = Vec::new();
        for &element in subpath {
            let pen = ring
                .last()
                .map_or_default(|pen| kurbo::Point::new(pen.x, pen.y));
            let curve = match element {
                PathEl::QuadTo(control, to) => QuadBez::new(pen, control, to).raise(),
                PathEl::CurveTo(first, second, to) => CubicBez::new(pen, first, second, to),
                _ => {
                    ring.extend(element.end_point().map(point_of));
                    continue;
                }
            };
            kurbo::flatten(
                [PathEl::MoveTo(pen), element],
                flatness.of_curve(curve_size(curve)),
                |step| {
                    if let PathEl::LineTo(to) = step {
                        ring.push(point_of(to));
                    }
                },
            );
            Limit::check(0, count + ring.len())?;
        }
        count += ring.len();
        rings.push(ring);
    }
    budget.spend(count).map(|()| rings)
}

/// The path with absolute points and with arcs as cubics, or a byte offset and what is wrong there.
pub(super) fn parse(
    data: &str,
    mut on_arc: impl FnMut(&SvgArc),
) -> Result<BezPath, (usize, &'static str)> {
    let mut path = BezPath::new();
    let mut pen = kurbo::Point::ZERO;
    let mut start = pen;
    let mut follows_arc = false;
    for segment in PathParser::from(data) {
        // What there is by now is enough for `flattened` to refuse, even if every other element closes a ring.
        if path.elements().len() > 2 * MAX_POINTS {
            break;
        }
        let segment = segment.map_err(|error| match error {
            svgtypes::Error::UnexpectedData(place) | svgtypes::Error::InvalidNumber(place) => (
                data.char_indices()
                    .nth(place.saturating_sub(1))
                    .map_or(data.len(), |found| found.0),
                "this is not path data",
            ),
            _ => (
                data.trim_end().len(),
                "the path data ends in the middle of a command",
            ),
        })?;
        let last = path.elements().last().copied().filter(|_| !follows_arc);
        follows_arc = matches!(segment, PathSegment::EllipticalArc { .. });
        if last == Some(PathEl::ClosePath)
            && !matches!(
                segment,
                PathSegment::MoveTo { .. } | PathSegment::ClosePath { .. }
            )
        {
            path.move_to(start);
        }
        let at = |x: f64, y: f64| {
            if segment.is_abs() {
                kurbo::Point::new(x, y)
            } else {
                pen + Vec2::new(x, y)
            }
        };
        let mirrored = |control: kurbo::Point| pen + (pen - control);
        match segment {
            PathSegment::MoveTo { x, y, .. } => path.move_to(at(x, y)),
            PathSegment::LineTo { x, y, .. } => path.line_to(at(x, y)),
            PathSegment::HorizontalLineTo { x, .. } => path.line_to((at(x, 0.0).x, pen.y)),
            PathSegment::VerticalLineTo { y, .. } => path.line_to((pen.x, at(0.0, y).y)),
            PathSegment::CurveTo {
                x1,
                y1,
                x2,
                y2,
                x,
                y,
                ..
            } => path.curve_to(at(x1, y1), at(x2, y2), at(x, y)),
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                let first = if let Some(PathEl::CurveTo(_, control, _)) = last {
                    mirrored(control)
                } else {
                    pen
                };
                path.curve_to(first, at(x2, y2), at(x, y));
            }
            PathSegment::Quadratic { x1, y1, x, y, .. } => path.quad_to(at(x1, y1), at(x, y)),
            PathSegment::SmoothQuadratic { x, y, .. } => {
                path.quad_to(
                    if let Some(PathEl::QuadTo(control, _)) = last {
                        mirrored(control)
                    } else {
                        pen
                    },
                    at(x, y),
                );
            }
            PathSegment::EllipticalArc {
                rx,
                ry,
                x_axis_rotation,
                large_arc,
                sweep,
                x,
                y,
                ..
            } => {
                let x_rotation = x_axis_rotation.to_radians();
                let arc = SvgArc {
                    from: pen,
                    to: at(x, y),
                    radii: Vec2::new(rx, ry),
                    x_rotation,
                    large_arc,
                    sweep,
                };
                on_arc(&arc);
                push_arc(&mut path, arc);
            }
            PathSegment::ClosePath { .. } => path.close_path(),
        }
        match path.elements().last() {
            Some(&PathEl::MoveTo(to)) => {
                start = to;
                pen = to;
            }
            element => pen = element.and_then(PathEl::end_point).unwrap_or(start),
        }
    }
    Ok(path)
}

/// The last cubic ends exactly where the arc is said to.
fn push_arc(path: &mut BezPath, arc: SvgArc) {
    let is_tame = [arc.from.to_vec2(), arc.to.to_vec2(), arc.radii]
        .iter()
        .all(|v| Point::new(v.x, v.y).is_drawable());
    match is_tame
        .then(|| Arc::from_svg_arc(&arc))
        .flatten()
        .filter(|curve| curve.sweep_angle.is_finite() && curve.radii.is_finite())
    {
        Some(curve) => {
            path.extend(curve.append_iter(1e-5 * curve.radii.hypot()));
            if let Some(PathEl::CurveTo(_, _, end)) = path.elements_mut().last_mut() {
                *end = arc.to;
            }
        }
        None if arc.from != arc.to => path.line_to(arc.to),
        None => {}
    }
}
