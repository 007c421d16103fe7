//! Something that is worth knowing about a mesh, with its place.

use crate::geometry::{Bounds, Point};

/// The most findings of one kind that are listed.
pub const MAX_FINDINGS: usize = 100;

/// A kind of [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingKind {
    /// A fault that appears once the coordinates are rounded to `f32`.
    F32Contact,
    /// A triangle that is flat or backward once the coordinates are rounded to `f32`.
    F32Fold,
    /// A point that all but touches an edge.
    NearMiss,
    /// A triangle with a corner that is not in range.
    BadCoordinate,
    /// A triangle that winds against the others.
    Flipped,
    /// A triangle with no area.
    Flat,
    /// An area under more than one triangle.
    Overlap,
    /// A part of the shape under no triangle.
    Gap,
    /// An area that is under a triangle but outside the shape.
    Spill,
    /// A vertex in the middle of another triangle's edge.
    TJunction,
}

impl FindingKind {
    /// The fixed name, such as `near-miss`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What it is, why it matters and what to do.
    pub fn explanation(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::F32Contact => (
                "f32-contact",
                "The shape is valid in f64, but most engines round it to f32 first, and then it is not. Move the shape \
                 nearer the origin, or widen the gap.",
            ),
            Self::F32Fold => (
                "f32-fold",
                "This triangle is so thin that rounding flattens or flips it, and a GPU may cull it. Turn on Delaunay, \
                 or move the shape nearer the origin.",
            ),
            Self::NearMiss => (
                "near-miss",
                "The gap is under a millionth of the shape. A tessellator that compares with an epsilon, or snaps to a \
                 grid, takes it for a contact. Widen it.",
            ),
            Self::BadCoordinate => (
                "bad-coordinate",
                "A corner is NaN, infinite or out of range, so the triangle was left out of the other checks.",
            ),
            Self::Flipped => (
                "flipped",
                "It winds against the rest, so back-face culling drops it. It usually means that the rings cross, or \
                 that a vertex moved after triangulating.",
            ),
            Self::Flat => (
                "flat",
                "It draws nothing, and gives NaN normals and tangents. Ear clippers leave these at repeated and \
                 collinear points.",
            ),
            Self::Overlap => (
                "overlap",
                "The area is drawn twice, which shows as a dark patch under transparency. Ear clippers do this when \
                 rings cross or touch.",
            ),
            Self::Gap => (
                "gap",
                "The rings fill this area and no triangle does. Ear clippers drop what they cannot find an ear in, and \
                 report no error.",
            ),
            Self::Spill => (
                "spill",
                "Triangles cover an area that the rings leave empty: a hole that was ignored, or a bay that was bridged.",
            ),
            Self::TJunction => (
                "t-junction",
                "The triangles on either side are rasterised from different ends, so pixels can drop out along the \
                 edge. Split the long edge at the vertex.",
            ),
        }
    }
}

/// One hazard of a valid shape, or one flaw of a mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// Its kind.
    pub kind: FindingKind,
    /// What and where, in a sentence.
    pub message: String,
    /// A point on it.
    pub at: Point,
    /// What to look at to see it.
    pub view: Bounds,
    /// The edges to light up.
    pub edges: Vec<[Point; 2]>,
    /// The area to light up.
    pub fill: Vec<[Point; 3]>,
}

impl Finding {
    pub(super) fn of_triangle(kind: FindingKind, message: String, corners: [Point; 3]) -> Self {
        let edges = crate::geometry::edges_of(&corners).collect();
        let at = (corners[0] + corners[1] + corners[2]) / 3.0;
        let view = Bounds::of(corners);
        let at = if at.is_drawable() {
            at
        } else {
            corners
                .into_iter()
                .find(|c| c.is_drawable())
                .unwrap_or_default()
        };
        Self {
            kind,
            message,
            at,
            view,
            edges,
            fill: vec![corners],
        }
    }
}
