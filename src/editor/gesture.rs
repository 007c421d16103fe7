//! The tools, the pointer's events, and what the pointer can be in the middle of.

use super::adjustment::Adjustment;
use super::hit::{Handle, Hit};
use super::origins::Origins;
use crate::document::{Node, Path, ShapeId};
use crate::geometry::{Bounds, Place, Point, Transform};
use crate::mesh::Circle;
use crate::scene::FixPlan;

/// A press becomes a drag once the pointer has gone this many pixels.
pub(super) const DRAG_THRESHOLD: f64 = 3.0;

/// What a press on the canvas does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Selects and drags.
    #[default]
    Select,
    /// Draws an outline, or an open path.
    Outline,
    /// Draws a straight line.
    Line,
    /// Draws a frame.
    Frame,
    /// Draws a hole in a shape.
    Hole,
    /// Bends edges, and makes nodes smooth or sharp.
    Bend,
    /// Flips diagonals.
    Diagonal,
    /// Draws a rectangle.
    Rectangle,
    /// Draws a circle.
    Circle,
    /// Draws an ellipse.
    Ellipse,
    /// Draws an arc of a ring.
    Arc,
    /// Draws a regular polygon.
    Regular,
    /// Draws a star.
    Star,
}

impl Tool {
    /// Whether it picks what is there, instead of drawing.
    pub(crate) fn selects(self) -> bool {
        matches!(self, Self::Select | Self::Bend)
    }

    /// Whether what it draws can be a hole.
    pub(super) fn can_cut(self) -> bool {
        self.draws_figures() && !matches!(self, Self::Line | Self::Frame)
    }

    pub(super) fn draws_figures(self) -> bool {
        !self.selects() && !matches!(self, Self::Outline | Self::Hole | Self::Diagonal)
    }
}

/// What the primary button and the pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// The pointer moved, or the modifiers or the view changed under it.
    Move,
    /// The button went down.
    Press,
    /// The button went down again at the same place, soon after.
    DoublePress,
    /// The button came up.
    Release,
}

/// The modifiers that tools listen to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    /// Adds to the selection, and keeps angles and proportions.
    pub shift: bool,
    /// Suspends snapping, and picks the shape itself instead of its group.
    pub command: bool,
    /// Duplicates what is dragged, cuts a figure as a hole, or frees one handle from the rest.
    pub alt: bool,
}

/// What the pointer is in the middle of. Points are in the world, so that the view may change meanwhile.
#[derive(Debug, Default)]
pub(super) enum Gesture {
    #[default]
    Idle,
    /// The button is down, and it is not yet known whether this is a click or a drag.
    Pressed {
        at: Point,
        hit: Option<Hit>,
    },
    Moving(Moving),
    Bending(Bending),
    HoldingHandle(Held),
    Boxing {
        from: Point,
    },
    Sizing(Sizing),
    Drawing(Draft),
    Previewing(Preview),
}

/// The selection in hand.
#[derive(Debug)]
pub(super) struct Moving {
    pub grabbed: Point,
    /// The point of it that snaps.
    pub anchor: Point,
    /// The box around whole shapes, from the anchor.
    pub extent: Option<Bounds>,
    pub peers: Vec<Point>,
    pub origins: Origins,
    pub label: &'static str,
}

/// An edge in hand, and its path as it was.
#[derive(Debug)]
pub(super) struct Bending {
    pub shape: ShapeId,
    pub edge: Place,
    pub grabbed: Point,
    pub before: Path,
}

/// A handle in hand, and how things were when it was taken.
#[derive(Debug)]
pub(super) struct Held {
    pub handle: Handle,
    pub shape: ShapeId,
    /// Where the button went down.
    pub grabbed: Point,
    pub before: Before,
}

#[derive(Debug)]
pub(super) enum Before {
    Frame(Transform, Origins),
    Circle(Circle),
    Path(Path),
}

/// A figure that is being dragged out.
#[derive(Debug)]
pub(super) struct Sizing {
    pub from: Point,
    /// The shape that has been added for it.
    pub shape: Option<ShapeId>,
    /// The shape that it is a hole in, as that was.
    pub host: Option<(ShapeId, Path)>,
}

/// A ring that is being drawn.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// The nodes that have been placed.
    pub nodes: Vec<Node>,
    /// The shape that it will be a hole in, if it is a hole.
    pub host: Option<ShapeId>,
    /// Where a click would put the next point. That is the first point if the click would close the ring.
    pub next: Point,
    /// The line through the nodes, the line on to `next`, and the line that would close the ring.
    pub lines: [Vec<Point>; 3],
    /// The edges that the newest line crosses or touches, and where.
    pub conflicts: Vec<([Point; 2], Point)>,
    /// The triangles of the ring as it would be if closed after `next`. There are none if it would be refused.
    pub fill: Vec<[Point; 3]>,
    /// While the button is down: where it went down, and whether that closed the ring.
    pub(super) held: Option<(Point, bool)>,
}

/// What is on show.
#[derive(Clone, Debug, PartialEq)]
pub enum Pending {
    /// Something done about faults.
    FixPlan(FixPlan),
    /// An operation with numbers.
    Adjustment(Adjustment),
}

impl Pending {
    /// The name of its undo step.
    pub fn label(&self) -> &'static str {
        match self {
            Self::FixPlan(plan) => plan.label(),
            Self::Adjustment(adjustment) => adjustment.label(),
        }
    }
}

/// A change that waits to be applied or cancelled.
#[derive(Clone, Debug)]
pub struct Preview {
    /// What is being done.
    pub pending: Pending,
    /// What it changes, in words.
    pub summary: String,
    /// The edges that were at fault, to be drawn faintly over the result.
    pub traces: Vec<[Point; 2]>,
}
