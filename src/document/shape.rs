//! A shape as plain data: what files hold.

use std::borrow::Cow;

use super::dress::Model;
use super::{Dressed, Extras, MeshError, Path, Style};
use crate::geometry::{Finding, Point, Pose, Quality, Refusal, Rings, Triangle, hazards, validate};
use crate::mesh::{Circle, Mesh, TransformedCircle};

/// Everything about a shape but its geometry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// Shown in the list, and exported with the mesh.
    pub name: String,
    /// A hidden shape is neither drawn nor exported.
    pub hidden: bool,
    /// A locked shape cannot be picked on the canvas, moved or deleted.
    pub locked: bool,
    /// A reference only holds a picture to draw over, and is not exported.
    pub is_reference: bool,
    /// The look.
    pub style: Style,
    /// Unknown fields.
    pub extras: Extras,
}

impl Details {
    /// The defaults, with a name.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Whether an export holds the shape.
    pub fn is_exported(&self) -> bool {
        !self.hidden && !self.is_reference
    }
}

/// An outline with holes.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    /// The points.
    pub rings: Rings,
    /// How it is triangulated when there is no index buffer to keep.
    pub quality: Quality,
    /// The index buffer that editing has kept, or nothing. It is certified before it is used.
    pub kept: Vec<Triangle>,
    /// Whether that buffer uses every point and is never replaced, so that a triangle that folds is a fault.
    pub is_locked: bool,
    /// Other positions for the points. A polygon that has any must be locked.
    pub poses: Vec<Pose>,
}

impl Polygon {
    /// With no index buffer to keep, and no poses.
    pub fn new(rings: Rings, quality: Quality) -> Self {
        Self { rings, quality, kept: Vec::new(), is_locked: false, poses: Vec::new() }
    }
}

/// What a shape's rings are made from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A centre, a radius and a number of segments.
    Circle(Circle),
    /// The same, turned or stretched.
    TransformedCircle(TransformedCircle),
    /// The rings themselves.
    Polygon(Polygon),
    /// Curves, corners and primitives, and the polygon that they flatten to. [`Source::of_path`] makes the pair.
    Path(Path, Polygon),
}

impl From<TransformedCircle> for Source {
    fn from(circle: TransformedCircle) -> Self {
        if circle.is_plain() { Self::Circle(circle.circle) } else { Self::TransformedCircle(circle) }
    }
}

impl Source {
    /// A polygon with no index buffer to keep.
    pub fn of_rings(rings: Rings, quality: Quality) -> Self {
        Self::Polygon(Polygon::new(rings, quality))
    }

    /// Flattens a path.
    pub fn of_path(path: Path, quality: Quality, kept: Vec<Triangle>) -> Self {
        let rings = path.flatten().rings;
        Self::Path(path, Polygon { kept, ..Polygon::new(rings, quality) })
    }

    fn polygon(&self) -> Result<&Polygon, TransformedCircle> {
        match self {
            Self::Circle(circle) => Err((*circle).into()),
            Self::TransformedCircle(circle) => Err(*circle),
            Self::Polygon(polygon) | Self::Path(_, polygon) => Ok(polygon),
        }
    }
}

/// One shape of a document.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// Name and look.
    pub details: Details,
    /// Geometry.
    pub source: Source,
}

impl Shape {
    /// A polygon with the default look and quality.
    pub fn polygon(name: impl Into<String>, rings: Rings) -> Self {
        Self { details: Details::named(name), source: Source::of_rings(rings, Quality::Fast) }
    }

    /// The rings that faults are numbered by. A circle's are its rim.
    pub fn rings(&self) -> Cow<'_, Rings> {
        self.source.polygon().map_or_else(|circle| Cow::Owned(circle.rim()), |polygon| Cow::Borrowed(&polygon.rings))
    }

    /// How many rings and how many points there are.
    pub fn counts(&self) -> (usize, usize) {
        let of_polygon = |Polygon { rings, .. }: &Polygon| (rings.ring_count() as usize, rings.points().len());
        self.source.polygon().map_or_else(|round| (1, round.circle.segments as usize), of_polygon)
    }

    /// What it counts toward [`MAX_POINTS`](super::MAX_POINTS): its points in every pose, and at least one for each ring.
    pub(crate) fn weight(&self) -> usize {
        let (rings, points) = self.counts();
        rings.max(points * (1 + self.poses().len()))
    }

    /// Refuses exactly what [`Self::mesh`] refuses.
    pub fn validate(&self) -> Result<(), Refusal> {
        match self.source.polygon() {
            Ok(polygon) if !polygon.is_locked => validate(&polygon.rings),
            _ => self.mesh().map(drop),
        }
    }

    /// The poses besides the rest.
    pub fn poses(&self) -> &[Pose] {
        self.source.polygon().map_or(&[], |polygon| &polygon.poses)
    }

    /// The mesh that the editor shows for this shape, without its style.
    pub fn mesh(&self) -> Result<Mesh, Refusal> {
        match self.source.polygon() {
            Err(circle) => circle.mesh(),
            Ok(polygon) if polygon.is_locked => polygon.locked_mesh(),
            Ok(Polygon { rings, quality, kept, .. }) if kept.is_empty() => Mesh::polygon(rings, *quality),
            Ok(Polygon { rings, quality, kept, .. }) => Mesh::polygon_keeping(rings, kept, *quality),
        }
    }

    /// The meshes with the style in them.
    pub fn dressed(&self) -> Result<Dressed, MeshError> {
        self.dressed_with(true)
    }

    /// The same, with or without a fringe.
    pub fn dressed_with(&self, has_fringe: bool) -> Result<Dressed, MeshError> {
        let style =
            Style { fringe: if has_fringe { self.details.style.fringe } else { 0.0 }, ..self.details.style.clone() };
        let path = if let Source::Path(path, _) = &self.source { Some(path) } else { None };
        let model = Model { rings: &self.rings(), circle: self.source.polygon().err(), path };
        Ok(model.dress(self.mesh()?, &style)?)
    }

    /// The points that lie within a curve, where an extrusion's wall is smooth however coarse the curve is.
    pub fn curve_points(&self) -> Vec<Point> {
        match &self.source {
            Source::Circle(_) | Source::TransformedCircle(_) => self.rings().points().to_vec(),
            Source::Polygon(_) => Vec::new(),
            Source::Path(path, Polygon { rings, .. }) => {
                let within = path.flatten().pieces.into_iter().flat_map(|piece| piece.edges.skip(1));
                within.map(|vertex| rings.point(vertex)).collect()
            }
        }
    }

    /// The hazards of a valid shape, or the faults of any other.
    pub fn hazards(&self) -> Result<Vec<Finding>, Refusal> {
        let mesh = self.mesh()?;
        // A circle's slices are numbered from its centre, and are never the thin ones.
        Ok(hazards(&self.rings(), if self.source.polygon().is_ok() { &mesh.triangles } else { &[] }))
    }

    /// Drops any kept index buffer, so that the shape is triangulated afresh at `quality`.
    pub fn retriangulate(&mut self, quality: Quality) {
        if let Source::Polygon(polygon) | Source::Path(_, polygon) = &mut self.source {
            (polygon.quality, polygon.kept) = (quality, Vec::new());
        }
    }

    /// Polygons with this shape's look and quality. The first has its name, and the rest are numbered.
    pub fn pieces(&self, pieces: Vec<Rings>) -> Vec<Self> {
        let quality = self.source.polygon().map_or(Quality::Delaunay, |polygon| polygon.quality);
        let piece = |(number, rings)| {
            let name =
                if number == 1 { self.details.name.clone() } else { format!("{} ({number})", self.details.name) };
            Self { details: Details { name, ..self.details.clone() }, source: Source::of_rings(rings, quality) }
        };
        (1..).zip(pieces).map(piece).collect()
    }
}
