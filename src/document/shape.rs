//! A shape as plain data: what files hold.

use std::borrow::Cow;

use crate::geometry::{Finding, Quality, Refusal, Rings, Triangle, hazards, validate};
use crate::mesh::{Circle, Mesh};

/// Fields of a file that this version does not know. They are written back as they came.
pub type Extras = serde_json::Map<String, serde_json::Value>;

/// Red, green and blue in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Default for Color {
    fn default() -> Self {
        Self([0x5b, 0x8d, 0xef])
    }
}

/// Everything about a shape but its geometry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// Shown in the list, and exported with the mesh.
    pub name: String,
    /// A hidden shape is neither drawn nor exported.
    pub hidden: bool,
    /// The fill on the canvas.
    pub color: Color,
    /// Unknown fields.
    pub extras: Extras,
}

impl Details {
    /// The defaults, with a name.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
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
}

/// What a shape's rings are made from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A centre, a radius and a number of segments.
    Circle(Circle),
    /// The rings themselves.
    Polygon(Polygon),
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
        let polygon = Polygon { rings, quality: Quality::Fast, kept: Vec::new() };
        Self { details: Details::named(name), source: Source::Polygon(polygon) }
    }

    /// The rings that faults are numbered by. A circle's are its rim.
    pub fn rings(&self) -> Cow<'_, Rings> {
        match &self.source {
            Source::Circle(circle) => Cow::Owned(circle.rim()),
            Source::Polygon(polygon) => Cow::Borrowed(&polygon.rings),
        }
    }

    /// How many points the rings have.
    pub fn point_count(&self) -> usize {
        match &self.source {
            Source::Circle(circle) => circle.segments as usize,
            Source::Polygon(polygon) => polygon.rings.points().len(),
        }
    }

    /// Refuses exactly what [`Self::mesh`] refuses.
    pub fn validate(&self) -> Result<(), Refusal> {
        match &self.source {
            Source::Circle(circle) => circle.mesh().map(drop),
            Source::Polygon(polygon) => validate(&polygon.rings),
        }
    }

    /// The mesh that the editor shows for this shape.
    pub fn mesh(&self) -> Result<Mesh, Refusal> {
        match &self.source {
            Source::Circle(circle) => circle.mesh(),
            Source::Polygon(Polygon { rings, quality, kept }) if kept.is_empty() => Mesh::polygon(rings, *quality),
            Source::Polygon(Polygon { rings, quality, kept }) => Mesh::polygon_keeping(rings, kept, *quality),
        }
    }

    /// The hazards of a valid shape, or the faults of any other.
    pub fn hazards(&self) -> Result<Vec<Finding>, Refusal> {
        let mesh = self.mesh()?;
        // A circle's slices are numbered from its centre, and are never the thin ones.
        let is_polygon = matches!(self.source, Source::Polygon(_));
        Ok(hazards(&self.rings(), if is_polygon { &mesh.triangles } else { &[] }))
    }

    /// Drops a polygon's kept index buffer, so that it is triangulated afresh at `quality`.
    pub fn retriangulate(&mut self, quality: Quality) {
        if let Source::Polygon(polygon) = &mut self.source {
            (polygon.quality, polygon.kept) = (quality, Vec::new());
        }
    }
}
