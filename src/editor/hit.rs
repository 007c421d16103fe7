//! The things on the canvas that can be pointed at.

use crate::document::ShapeId;
use crate::geometry::Point;

/// The square that a frame maps to its box.
pub(super) const UNIT_SQUARE: [Point; 4] = [
    Point::new(-1.0, -1.0),
    Point::new(1.0, -1.0),
    Point::new(1.0, 1.0),
    Point::new(-1.0, 1.0),
];

/// A number of a primitive that has a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    /// The radius at this corner.
    Radius(usize),
    /// A ring's hole or a star's notches.
    Inner,
    /// Where an arc starts.
    Start,
    /// Where it ends.
    End,
}

/// A handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// A corner or a side of the box, from -1 to 1 on each of its axes.
    Scale([i8; 2]),
    /// Turns the box.
    Rotate,
    /// A circle's radius.
    Radius,
    /// The Bézier handle before (0) or after (1) a node.
    Curve(u32, usize),
    /// A node's corner radius.
    Corner(u32),
    /// A number of the selected primitive.
    Dial(Dial),
}

/// The part of a shape that is under the pointer. Numbers are those of [`SceneShape::nodes`](crate::scene::SceneShape::nodes).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// A vertex or a node.
    Vertex(u32),
    /// The handle in the middle of a selected shape's edge.
    Midpoint(u32),
    /// An edge, straight or curved.
    Edge(u32),
    /// The empty inside of the hole with this ring number.
    Hole(u32),
    /// A handle of the selection.
    Handle(Handle),
    /// A shape as a whole.
    Fill,
}

/// A part of a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The shape.
    pub shape: ShapeId,
    /// The part.
    pub part: Part,
}

/// Why a point landed where it did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guide {
    /// It is on a vertex, a midpoint or a centre, named here.
    On(Point, &'static str),
    /// The second point is in line with the first.
    Aligned([Point; 2]),
}

/// A fault's place in the list. It is good until the next edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaultId {
    /// The refused shape.
    pub shape: ShapeId,
    /// The position in its refusal.
    pub number: usize,
}
