//! Turns the outline and the stroke of one of usvg's paths into ours.

use crate::geometry::Bounds;
use kurbo::{Affine, BezPath, PathEl, Shape as _};
use usvg::tiny_skia_path::PathSegment;
use usvg::{LineCap, LineJoin};

use super::figures;
use crate::document::{Contour, Limit, MAX_CONTOURS, Path, Primitive, Source};
use crate::formats::ReadError;
use crate::formats::import::path_data::{self, Budget};
use crate::geometry::{
    Cap, FillRule, Join, MAX_DASHES, Point, Quality, Side, StrokeGeometry, Transform, is_valid,
};

/// usvg works in `f32`. This gives back the 0.1 that was written, not 0.10000000149.
fn widened(number: f32) -> f64 {
    zmij::Buffer::new()
        .format(number)
        .parse()
        .unwrap_or(f64::NAN)
}

pub(super) fn affine(t: usvg::Transform) -> Affine {
    Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(widened))
}

pub(super) fn transform_of(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs();
    Transform {
        from: Point::ZERO,
        to: Point::new(e, f),
        axes: [Point::new(a, b), Point::new(c, d)],
    }
}

/// What a transform multiplies lengths by, if that is the same in every direction as far as anyone could see.
pub(super) fn uniform_scale(affine: Affine) -> Option<f64> {
    let [x, y] = transform_of(affine).axes;
    let scale = x.cross(y).abs().sqrt();
    let is_uniform = [x, y]
        .iter()
        .all(|axis| (axis.length() - scale).abs() <= 1e-4 * scale)
        && x.dot(y).abs() <= 1e-4 * scale * scale;
    is_uniform.then_some(scale)
}

/// A path in its own coordinates, and what places it.
pub(super) struct Outline {
    path: BezPath,
    pub transform: Affine,
}

impl Outline {
    pub fn of(path: &usvg::Path, transform: Affine) -> Self {
        let point = |point: usvg::tiny_skia_path::Point| {
            kurbo::Point::new(widened(point.x), widened(point.y))
        };
        let element = |segment| match segment {
            PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
            PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
            PathSegment::QuadTo(control, to) => PathEl::QuadTo(point(control), point(to)),
            PathSegment::CubicTo(first, second, to) => {
                PathEl::CurveTo(point(first), point(second), point(to))
            }
            PathSegment::Close => PathEl::ClosePath,
        };
        Self {
            path: path.data().segments().map(element).collect(),
            transform,
        }
    }

    /// Whether a fill of it could cover anything.
    pub fn has_area(&self) -> bool {
        let size = path_data::control_box(self.path.elements()).size();
        size.x > 0.0 && size.y > 0.0 && self.transform.determinant() != 0.0
    }

    /// The simplest kind of shape that has this outline, filled by `rule` and stroked as given.
    pub fn source(
        &self,
        rule: Option<FillRule>,
        stroke: Option<&StrokeGeometry>,
        budget: &Budget,
    ) -> Result<Source, ReadError> {
        let placed = self.transform * &self.path;
        if !path_data::is_tame(&placed) {
            return Err(ReadError::new(
                "a path has a coordinate that is out of range",
            ));
        }
        // Control points may lie far outside the shape, and say little about its size.
        let area = placed.bounding_box();
        let tolerance = path_data::tolerance(Bounds::between(
            [area.x0, area.y0].into(),
            [area.x1, area.y1].into(),
        ));
        let dashed = stroke.filter(|stroke| stroke.is_dashed());
        let dashes = dashed.map_or(0.0, |stroke| {
            placed.perimeter(tolerance) / stroke.dashes.iter().sum::<f64>()
                * stroke.dashes.len() as f64
                / 2.0
        });
        if dashes > MAX_DASHES as f64 {
            return Err(ReadError::new(format!(
                "a stroke has more than {MAX_DASHES} dashes, which is the limit"
            )));
        }
        // A stroke has about four points for each dash and for each point of its path.
        budget.spend(
            4 * dashes as usize + placed.elements().len() * if stroke.is_some() { 4 } else { 1 },
        )?;

        // A figure's dashes would start elsewhere.
        let figure = self.figure().filter(|_| dashed.is_none());
        let contours = match figure {
            Some(primitive) => vec![Contour::Primitive(primitive)],
            None => self.contours(&placed, stroke.is_some()),
        };
        if contours.len() > MAX_CONTOURS {
            return Err(Limit::Contours.into());
        }
        let path = Path {
            contours,
            fill_rule: rule,
            tolerance,
            steps: Vec::new(),
        };
        if let [Contour::Nodes(nodes)] = &path.contours[..]
            && nodes.iter().all(|node| node.handles == [Point::ZERO; 2])
            && let Some(rings) = Some(path.nodes()).filter(is_valid)
        {
            return Ok(Source::of_rings(rings, Quality::Fast));
        }
        Ok(Source::Path(path, Quality::Delaunay.into()))
    }

    fn figure(&self) -> Option<Primitive> {
        let upright = figures::recognise(&self.path)?;
        let radius = match upright.radii[0] {
            0.0 => 0.0,
            radius => radius * uniform_scale(self.transform)?,
        };
        let placed = upright.transformed(transform_of(self.transform))?;
        Some(Primitive {
            is_mirrored: false,
            radii: [radius; 4],
            ..placed
        })
    }

    fn contours(&self, placed: &BezPath, is_stroked: bool) -> Vec<Contour> {
        let own = path_data::control_box(self.path.elements());
        let rounding = 4.0 * f64::from(f32::EPSILON) * own.min.magnitude().max(own.max.magnitude());
        let rounding = rounding * self.transform.determinant().abs().sqrt();
        let mut contours = Vec::new();
        for subpath in path_data::subpaths(placed).filter(|subpath| subpath.len() > 1) {
            // Only rounding makes steps this short, such as the one that closes a ring of relative moves.
            let reach = rounding.min(path_data::tolerance(path_data::control_box(subpath)) / 8.0);
            let is_closed = !is_stroked || subpath.last() == Some(&PathEl::ClosePath);
            contours.push(Contour::of_subpath(subpath, is_closed, reach));
        }
        contours
    }
}

/// With its lengths multiplied by `scale`.
pub(super) fn stroke_geometry(stroke: &usvg::Stroke, scale: f64) -> StrokeGeometry {
    let length = |length: f32| widened(length) * scale;
    let dashes: Vec<f64> = stroke
        .dasharray()
        .unwrap_or_default()
        .iter()
        .copied()
        .map(length)
        .collect();
    StrokeGeometry {
        width: length(stroke.width().get()),
        side: Side::Centred,
        join: match stroke.linejoin() {
            LineJoin::Miter | LineJoin::MiterClip => Join::Mitre,
            LineJoin::Round => Join::Round,
            LineJoin::Bevel => Join::Bevel,
        },
        cap: match stroke.linecap() {
            LineCap::Butt => Cap::Butt,
            LineCap::Round => Cap::Round,
            LineCap::Square => Cap::Square,
        },
        mitre_limit: widened(stroke.miterlimit().get()).min(1e6),
        dash_offset: if dashes.is_empty() {
            0.0
        } else {
            length(stroke.dashoffset()).rem_euclid(dashes.iter().sum())
        },
        dashes,
    }
}
