//! The tools. Each is one transition function from a gesture and a pointer event to the next gesture.

mod circle;
mod hints;
mod pen;
mod select;

pub use self::pen::Draft;
use super::moving::Origins;
use super::{Editor, Hit, Preview, Selection};
use crate::document::ShapeId;
use crate::geometry::{Bounds, Point};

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
    /// Draws a circle.
    Circle,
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
    /// Adds to the selection, and keeps moves and new edges to multiples of 45°.
    pub shift: bool,
    /// Suspends snapping.
    pub command: bool,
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
    Moving {
        grabbed: Point,
        anchor: Point,
        origins: Origins,
        label: &'static str,
    },
    Boxing {
        from: Point,
    },
    Sizing {
        circle: ShapeId,
        label: &'static str,
    },
    Drawing(Draft),
    Previewing(Preview),
}

impl Editor {
    /// The tool in use.
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// Picks up another tool, giving up any gesture.
    pub fn set_tool(&mut self, tool: Tool) {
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
    pub fn is_dragging(&self) -> bool {
        !matches!(self.gesture, Gesture::Idle | Gesture::Drawing(_) | Gesture::Previewing(_))
    }

    /// Feeds the tool a pointer event at a screen position.
    pub fn pointer(&mut self, event: Pointer, screen: Point, keys: Keys) {
        (self.pointer, self.keys) = (Some(screen), keys);
        let (gesture, at) = (std::mem::take(&mut self.gesture), self.camera.world_from_screen(screen));
        self.gesture = match self.tool {
            Tool::Select => select::step(self, gesture, event, at),
            Tool::Outline | Tool::Hole => pen::step(self, gesture, event, at),
            Tool::Circle => circle::step(self, gesture, event, at),
        };
        self.hover = if self.tool == Tool::Select && self.is_idle() { self.pick(at) } else { None };
    }

    /// The pointer is no longer over the canvas.
    pub fn pointer_left(&mut self) {
        (self.pointer, self.hover) = (None, None);
    }

    /// The world point under the pointer.
    pub fn pointer_position(&self) -> Option<Point> {
        self.pointer.map(|screen| self.camera.world_from_screen(screen))
    }

    /// Where a click would put the first point of a new ring or circle.
    pub fn landing(&self) -> Option<Point> {
        self.pointer_position().filter(|_| self.tool != Tool::Select && self.is_idle()).map(|at| self.snapped(at))
    }

    /// The selection box that is being dragged out.
    pub fn marquee(&self) -> Option<Bounds> {
        let Gesture::Boxing { from } = self.gesture else { return None };
        Some(Bounds::between(from, self.pointer_position()?))
    }

    /// Gives up the gesture, and takes back whatever it changed.
    pub fn cancel_gesture(&mut self) {
        self.gesture = Gesture::Idle;
        self.abort();
    }

    /// Steps out of the gesture, then the tool, then the vertices, then the shapes.
    pub(super) fn escape(&mut self) {
        if !self.is_idle() {
            self.cancel_gesture();
        } else if self.tool != Tool::Select {
            self.tool = Tool::Select;
        } else {
            self.select(Selection::of_shapes(self.selection.ids().filter(|_| self.selection.has_vertices())));
            self.focused_fault = None;
        }
    }

    fn snaps(&self) -> bool {
        self.view.snap && !self.keys.command
    }

    fn snapped(&self, point: Point) -> Point {
        if self.snaps() { self.grid().snap(point) } else { point }
    }

    /// Where something that starts at `from` lands when taken to `to`, with snapping and Shift applied.
    fn aimed(&self, from: Point, to: Point) -> Point {
        let (snapped, offset) = (self.snapped(to), to - from);
        let steepness = offset.y.abs().atan2(offset.x.abs()).to_degrees();
        match steepness {
            _ if !self.keys.shift => snapped,
            ..22.5 => Point::new(snapped.x, from.y),
            67.5.. => Point::new(from.x, snapped.y),
            _ => {
                let diagonal = Point::new(snapped.x, from.y + (snapped.x - from.x).abs().copysign(offset.y));
                if self.snaps() { self.grid().tidy(diagonal) } else { diagonal }
            }
        }
    }

    fn pixels_between(&self, a: Point, b: Point) -> f64 {
        a.distance(b) * self.camera.zoom
    }
}
