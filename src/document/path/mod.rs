//! Shapes with curves, rounded corners and primitives, which flatten to rings.

mod edits;
mod flatten;
mod offset;
mod primitive;
mod spans;

use std::borrow::Cow;

pub(crate) use self::edits::{cubic, point_of};
pub(crate) use self::flatten::curve_size;
pub use self::flatten::{Flattened, Piece};
pub use self::primitive::{Figure, MAX_CORNERS, Primitive};
use crate::geometry::{Bounds, Point, Rings};
use crate::mesh::TransformedCircle;

/// A new path's tolerance, as a share of its size.
const FLATNESS: f64 = 1e-3;

/// A point of a path that the user can take hold of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Node {
    /// Where it is.
    pub at: Point,
    /// The Bézier handles before and after it, as offsets. An edge between two zero handles is straight.
    pub handles: [Point; 2],
    /// Rounds the corner, as far as its neighbours leave room.
    pub radius: f64,
    /// Cuts the corner straight instead, `radius` along each edge.
    pub is_chamfer: bool,
}

impl From<Point> for Node {
    fn from(at: Point) -> Self {
        Self { at, ..Self::default() }
    }
}

impl Node {
    /// Whether the handles lie in one line, so that the curve has no corner here.
    pub fn is_smooth(self) -> bool {
        let [before, after] = self.handles.map(Point::unit);
        before.dot(after) < 0.0 && before.cross(after).abs() < 1e-4
    }
}

/// An outline or a hole.
#[derive(Clone, Debug, PartialEq)]
pub enum Contour {
    /// A closed run of nodes.
    Nodes(Vec<Node>),
    /// A figure that is still set by its numbers.
    Primitive(Primitive),
}

impl Contour {
    /// The closed runs of nodes that it stands for. Only a whole ring has two.
    pub fn loops(&self) -> Cow<'_, [Vec<Node>]> {
        match self {
            Self::Nodes(nodes) => Cow::Borrowed(std::slice::from_ref(nodes)),
            Self::Primitive(primitive) => Cow::Owned(primitive.loops()),
        }
    }
}

/// An outline and holes.
///
/// Its nodes are numbered like the vertices of [`Self::nodes`], where a primitive counts as one node, its centre.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The outline first.
    pub contours: Vec<Contour>,
    /// How far a flattened curve may stray.
    pub tolerance: f64,
    /// The segments in each corner and each edge, held so that a drag keeps the index buffer.
    /// Where there is no number, or zero, the tolerance decides.
    pub steps: Vec<[u32; 2]>,
}

impl Path {
    /// With a tolerance that suits its size.
    pub fn new(contours: Vec<Contour>) -> Self {
        let outline = contours.first().map(Contour::loops);
        let bounds = outline.as_ref().and_then(|loops| loops.first()).map_or(Bounds::EMPTY, |nodes| control_box(nodes));
        Self { contours, tolerance: tolerance_for(bounds), steps: Vec::new() }
    }

    /// The same straight edges as `rings`.
    pub(crate) fn of_rings(rings: &Rings) -> Self {
        Self::new(rings.iter().map(|ring| Contour::Nodes(ring.iter().map(|&point| point.into()).collect())).collect())
    }

    /// The true ellipse that a circle's segments stand for.
    pub(crate) fn of_circle(circle: TransformedCircle) -> Self {
        let unit_circle = Primitive::new(Figure::ELLIPSE, Point::ZERO, Point::new(2.0, 2.0));
        let mut path = Self::new(vec![Contour::Primitive(unit_circle)]);
        let frame = circle.frame();
        path.transform(frame, |point| frame.point(point), |_| true);
        Self::new(path.contours)
    }

    /// Where the nodes are, with a ring for each contour.
    pub fn nodes(&self) -> Rings {
        Rings::new(self.contours.iter().map(|contour| match contour {
            Contour::Nodes(nodes) => nodes.iter().map(|node| node.at).collect(),
            Contour::Primitive(primitive) => vec![primitive.center],
        }))
    }

    /// The primitive that a contour is, if it is one.
    pub fn primitive(&self, contour: u32) -> Option<Primitive> {
        if let Some(Contour::Primitive(primitive)) = self.contours.get(contour as usize) {
            Some(*primitive)
        } else {
            None
        }
    }

    /// A contour's nodes. A primitive has none.
    pub fn nodes_of(&self, contour: u32) -> &[Node] {
        if let Some(Contour::Nodes(nodes)) = self.contours.get(contour as usize) { nodes } else { &[] }
    }
}

/// The box around some nodes and their handles, which holds their curves.
fn control_box(nodes: &[Node]) -> Bounds {
    Bounds::of(nodes.iter().flat_map(|node| [node.at, node.at + node.handles[0], node.at + node.handles[1]]))
}

/// A round tolerance for a shape of this size.
pub(crate) fn tolerance_for(bounds: Bounds) -> f64 {
    format!("{:.0e}", (FLATNESS * bounds.extent()).max(1e-40)).parse().unwrap_or(1.0)
}
