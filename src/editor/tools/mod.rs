//! The tools. Each is one transition function from a gesture and a pointer event to the next gesture.

mod diagonal;
mod figure;
mod grip;
mod hints;
mod pen;
mod select;

pub use self::pen::Draft;
use super::snap::Placing;
use super::{Editor, Hit, Preview, Selection};
use crate::document::ShapeId;
use crate::geometry::wording::rounded;
use crate::geometry::{Bounds, Point};
use crate::mesh::Diagonal;

/// A press becomes a drag once the pointer has gone this many pixels.
const DRAG_THRESHOLD: f64 = 3.0;

/// What a press on the canvas does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Selects and drags.
    #[default]
    Select,
    /// Draws a new polygon.
    Outline,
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
    /// Suspends snapping.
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
    Moving(select::Moving),
    Bending(select::Bending),
    Gripping(grip::Held),
    Boxing {
        from: Point,
    },
    Sizing(figure::Sizing),
    Drawing(Draft),
    Previewing(Preview),
}

impl Editor {
    /// The tool in use.
    pub(crate) fn tool(&self) -> Tool {
        self.tool
    }

    /// Picks up another tool, giving up any gesture.
    pub fn set_tool(&mut self, tool: Tool) {
        self.view.is_clean = false;
        if tool != self.tool {
            self.cancel_gesture();
            self.tool = tool;
        }
    }

    /// Whether no gesture is under way.
    pub fn is_idle(&self) -> bool {
        matches!(self.gesture, Gesture::Idle)
    }

    /// Whether the primary button is held in a gesture.
    pub(crate) fn is_dragging(&self) -> bool {
        !matches!(self.gesture, Gesture::Idle | Gesture::Drawing(Draft { held: None, .. }) | Gesture::Previewing(_))
    }

    /// Feeds the tool a pointer event at a screen position.
    pub fn pointer(&mut self, event: Pointer, screen: Point, keys: Keys) {
        self.pointer_left();
        (self.pointer, self.keys) = (Some(screen), keys);
        let (gesture, at) = (std::mem::take(&mut self.gesture), self.camera.world_from_screen(screen));
        self.gesture = match self.tool {
            Tool::Select | Tool::Bend => select::step(self, gesture, event, at),
            Tool::Outline | Tool::Hole => pen::step(self, gesture, event, at),
            Tool::Diagonal => diagonal::step(self, event, at),
            _ => figure::step(self, gesture, event, at),
        };
        self.hover = if self.tool.selects() && self.is_idle() { self.pick(at) } else { None };
    }

    /// The pointer is no longer over the canvas.
    pub(crate) fn pointer_left(&mut self) {
        (self.pointer, self.hover, self.landing, self.diagonal, self.readout) = (None, None, None, None, None);
        self.guides.clear();
    }

    /// The world point under the pointer.
    pub fn pointer_position(&self) -> Option<Point> {
        self.pointer.map(|screen| self.camera.world_from_screen(screen))
    }

    /// Where a click would put the first point of a new ring or circle.
    pub(crate) fn landing(&self) -> Option<Point> {
        self.landing.filter(|_| !self.tool.selects() && self.is_idle())
    }

    /// The selection box that is being dragged out.
    pub(crate) fn marquee(&self) -> Option<Bounds> {
        let Gesture::Boxing { from } = self.gesture else { return None };
        Some(Bounds::between(from, self.pointer_position()?))
    }

    /// Gives up the gesture, and takes back whatever it changed.
    pub(crate) fn cancel_gesture(&mut self) {
        (self.gesture, self.diagonal) = (Gesture::Idle, None);
        self.guides.clear();
        self.abort();
    }

    /// Steps out of the gesture, then the tool, then the vertices, then the shapes.
    pub(super) fn escape(&mut self) {
        if !self.is_idle() {
            self.cancel_gesture();
        } else if self.tool != Tool::Select {
            self.tool = Tool::Select;
        } else {
            self.select(if self.selection.has_vertices() {
                Selection::of_shapes(self.selection.ids())
            } else {
                Selection::default()
            });
            self.focused_fault = None;
        }
    }

    /// The diagonal that a click would flip.
    pub(crate) fn diagonal(&self) -> Option<Diagonal> {
        self.diagonal
    }

    /// A length, an angle or a size to show beside the pointer.
    pub fn readout(&self) -> Option<&str> {
        self.readout.as_deref().filter(|_| !self.is_idle())
    }

    fn measure(&mut self, offset: Point) {
        self.readout = (offset != Point::ZERO)
            .then(|| format!("{} at {}°", rounded(offset.length()), rounded((offset.degrees() * 10.0).round() / 10.0)));
    }

    /// A length that is not zero, in whole grid steps while things snap.
    fn length_on_grid(&self, length: f64) -> f64 {
        self.on_grid(Point::new(length, 0.0)).x.max(self.snap_grid().map_or(1.0 / self.camera.zoom, |grid| grid.step()))
    }

    /// Shows where a press would start.
    fn aim_first_point(&mut self, at: Point) -> Gesture {
        let cuts = self.tool == Tool::Hole || (self.tool != Tool::Outline && self.cuts_holes != self.keys.alt);
        let host = self.shape_at(at).filter(|_| cuts);
        self.landing = Some(self.snap(at, &Placing { host, ..Placing::default() }));
        Gesture::Idle
    }

    /// The shape that a hole which starts at `at` is cut from. If there is none, the user is told.
    fn host_at(&mut self, at: Point) -> Option<ShapeId> {
        let host = self.shape_at(at);
        self.notice = host.is_none().then(|| "Start a hole inside the shape that it is to be cut from.".to_owned());
        host
    }

    fn pixels_between(&self, a: Point, b: Point) -> f64 {
        a.distance(b) * self.camera.zoom
    }
}
