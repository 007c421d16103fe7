//! Turns one fill or stroke into valid polygons: flattened, filled by its rule, and clipped.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Cap, Join, Shape as _, Stroke, StrokeOpts};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{ClipPath, Group, LineCap, LineJoin, Node};

use super::curves::Subpaths;
use crate::document::{Limit, Source};
use crate::formats::path_data::Budget;
use crate::formats::{ReadError, path_data};
use crate::geometry::overlay::{Area, Operation, Winding, overlay};
use crate::geometry::{Bounds, Point, Repair, Rings, edges_of, is_valid};

/// The most dashes in one stroke.
const MAX_DASHES: f64 = 100_000.0;

/// usvg works in `f32`. This gives back the 0.1 that was written, not 0.10000000149.
fn widened(number: f32) -> f64 {
    zmij::Buffer::new().format(number).parse().unwrap_or(f64::NAN)
}

pub(super) fn affine(t: usvg::Transform) -> Affine {
    Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(widened))
}

/// Valid polygons, of which only what lies in their union is painted.
#[derive(Clone)]
pub(super) struct Clip {
    polygons: Arc<Vec<Rings>>,
    /// What lies in here needs no clipping.
    safe: Bounds,
}

impl Clip {
    pub fn page(page: Bounds) -> Self {
        Self { polygons: Arc::new(vec![Rings::new([page.corners()])]), safe: page.padded(1e-6 * page.extent()) }
    }

    /// A clip path, and those that clip it in turn.
    pub fn all_of(clip: &ClipPath, transform: Affine, budget: &Budget) -> Result<Vec<Self>, ReadError> {
        let mut polygons = Vec::new();
        add_silhouette(clip.root(), transform * affine(clip.transform()), &[], &mut polygons, budget)?;
        let is_box = |rings: &Rings| {
            rings.points().len() == 4 && edges_of(rings.points()).all(|[a, b]| a.x == b.x || a.y == b.y)
        };
        let safe = if let [only] = &polygons[..]
            && is_box(only)
        {
            only.bounds()
        } else {
            Bounds::EMPTY
        };
        let mut all = clip.clip_path().map_or(Ok(Vec::new()), |outer| Self::all_of(outer, transform, budget))?;
        all.push(Self { polygons: Arc::new(polygons), safe });
        Ok(all)
    }
}

fn add_silhouette(
    group: &Group,
    outer: Affine,
    clips: &[Clip],
    polygons: &mut Vec<Rings>,
    budget: &Budget,
) -> Result<(), ReadError> {
    let transform = outer * affine(group.transform());
    let clips =
        [clips, &group.clip_path().map_or(Ok(Vec::new()), |clip| Clip::all_of(clip, transform, budget))?].concat();
    group.children().iter().try_for_each(|child| match child {
        Node::Group(inner) => add_silhouette(inner, transform, &clips, polygons, budget),
        Node::Path(path) if path.is_visible() => {
            let painted = Painted { path, stroke: None, is_non_scaling: false, transform, clips: clips.clone() };
            painted.polygons(painted.rings(budget)?).map(|own| polygons.extend(own))
        }
        _ => Ok(()),
    })
}

/// A path's fill, or its stroke if there is one here.
pub(super) struct Painted<'a> {
    pub path: &'a usvg::Path,
    pub stroke: Option<&'a usvg::Stroke>,
    /// Whether the stroke's width is in the page's units, whatever the transform.
    pub is_non_scaling: bool,
    pub transform: Affine,
    pub clips: Vec<Clip>,
}

impl Painted<'_> {
    /// The polygons, as curves wherever the fill rule and the clips have left their subpaths whole.
    pub fn sources(&self, rings: Rings) -> Result<Vec<Source>, ReadError> {
        let subpaths = match self.stroke {
            None => Subpaths::of(&(self.transform * bez_path(self.path.data())), &rings),
            Some(_) => Subpaths::default(),
        };
        Ok(self.polygons(rings)?.into_iter().map(|rings| subpaths.restore(rings)).collect())
    }
    fn polygons(&self, mut rings: Rings) -> Result<Vec<Rings>, ReadError> {
        let rule = self.path.fill().filter(|_| self.stroke.is_none()).map(usvg::Fill::rule);
        let mut winding = if rule == Some(usvg::FillRule::EvenOdd) { Winding::EvenOdd } else { Winding::NonZero };
        let bounds = rings.bounds();
        let clips: Vec<&Clip> = self.clips.iter().filter(|clip| clip.safe.union(bounds) != clip.safe).collect();
        if clips.is_empty() && rings.ring_count() == 1 && is_valid(&rings) {
            return Ok(vec![rings]);
        }
        let mut regions = overlay(&[Area::of(&rings, winding)], Operation::Subject, 0.0)?;
        for clip in clips {
            rings = Rings::new(regions.iter().flat_map(|region| region.exact.iter()).map(|ring| ring.iter().copied()));
            winding = Winding::Positive;
            let near = clip.polygons.iter().filter(|polygon| polygon.bounds().meets(bounds));
            let areas: Vec<Area> =
                [Area::of(&rings, winding)].into_iter().chain(near.map(|p| Area::of(p, Winding::EvenOdd))).collect();
            regions = overlay(&areas, Operation::Intersect, 0.0)?;
        }
        Ok(Repair::of_regions(regions).shapes)
    }

    /// Flattened, but not yet filled or clipped.
    pub fn rings(&self, budget: &Budget) -> Result<Rings, ReadError> {
        // A stroke has about four points for each of its path's.
        Limit::check(0, self.path.data().len() * if self.stroke.is_some() { 4 } else { 1 })?;
        let out_of_range = || ReadError::new("a path has a coordinate that is out of range");
        let mut path = bez_path(self.path.data());
        let mut transform = self.transform;
        if self.is_non_scaling && self.stroke.is_some() {
            path.apply_affine(std::mem::take(&mut transform));
        }
        path_data::is_tame(&path).ok_or_else(out_of_range)?;
        let mut stroke_tolerance = f64::INFINITY;
        if let Some(stroke) = self.stroke {
            let width = widened(stroke.width().get());
            // A thin stroke needs finer curves than its length asks for, or its two sides would cross.
            stroke_tolerance = width / 60.0;
            let finest = path_data::subpaths(&path)
                .map(|subpath| path_data::tolerance(path_data::control_box(subpath).padded(width / 2.0)))
                .fold(stroke_tolerance, f64::min);
            let whole = path_data::tolerance(path_data::control_box(path.elements()));
            let accuracy = finest.max(whole / 100.0) / 4.0;
            path = kurbo::stroke(&path, &style(stroke, &path)?, &StrokeOpts::default(), accuracy);
        }
        let tolerance = |bounds: Bounds| {
            let own = path_data::tolerance(bounds);
            own.min(stroke_tolerance).max(own / 100.0)
        };
        let place = |point: Point| {
            let placed = transform * kurbo::Point::new(point.x, point.y);
            Point::new(placed.x, placed.y).flushed()
        };
        let flat = Some(&path).filter(|path| path_data::is_tame(path)).ok_or_else(out_of_range)?;
        let rings = Rings::new(
            path_data::flattened(flat, tolerance, budget)?.into_iter().map(|ring| welded(ring).into_iter().map(place)),
        );
        if rings.points().iter().all(|point| point.is_in_range()) { Ok(rings) } else { Err(out_of_range()) }
    }
}

/// Without the steps that only rounding has made, such as the one that closes a ring of relative moves.
fn welded(mut ring: Vec<Point>) -> Vec<Point> {
    let tolerance = path_data::tolerance(Bounds::of(ring.iter().copied()));
    let is_same =
        |a: Point, b: Point| a.distance(b) <= (4.0 * f64::from(f32::EPSILON) * a.magnitude()).min(tolerance / 8.0);
    ring.dedup_by(|a, b| is_same(*a, *b));
    let first = ring.first().copied().unwrap_or_default();
    ring.pop_if(|last| is_same(*last, first));
    ring
}

fn bez_path(data: &tiny_skia_path::Path) -> BezPath {
    let point = |point: tiny_skia_path::Point| kurbo::Point::new(widened(point.x), widened(point.y));
    let element = |segment| match segment {
        PathSegment::MoveTo(to) => kurbo::PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => kurbo::PathEl::LineTo(point(to)),
        PathSegment::QuadTo(control, to) => kurbo::PathEl::QuadTo(point(control), point(to)),
        PathSegment::CubicTo(first, second, to) => kurbo::PathEl::CurveTo(point(first), point(second), point(to)),
        PathSegment::Close => kurbo::PathEl::ClosePath,
    };
    data.segments().map(element).collect()
}

fn style(stroke: &usvg::Stroke, path: &BezPath) -> Result<Stroke, ReadError> {
    let cap = match stroke.linecap() {
        LineCap::Butt => Cap::Butt,
        LineCap::Round => Cap::Round,
        LineCap::Square => Cap::Square,
    };
    let join = match stroke.linejoin() {
        LineJoin::Miter | LineJoin::MiterClip => Join::Miter,
        LineJoin::Round => Join::Round,
        LineJoin::Bevel => Join::Bevel,
    };
    let dashes: Vec<f64> = stroke.dasharray().unwrap_or_default().iter().copied().map(widened).collect();
    let period: f64 = dashes.iter().sum();
    if !dashes.is_empty()
        && path.perimeter(path_data::tolerance(path_data::control_box(path.elements()))) / period * dashes.len() as f64
            > 2.0 * MAX_DASHES
    {
        return Err(ReadError::new(format!("a stroke has more than {MAX_DASHES} dashes, which is the limit")));
    }
    let offset = if dashes.is_empty() { 0.0 } else { widened(stroke.dashoffset()).rem_euclid(period) };
    let style = Stroke::new(widened(stroke.width().get())).with_caps(cap).with_join(join);
    Ok(style.with_miter_limit(widened(stroke.miterlimit().get())).with_dashes(offset, dashes))
}
