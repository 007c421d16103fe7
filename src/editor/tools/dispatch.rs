//! Hands each pointer event to the tool in use, and has what the tools share.

use super::{diagonal, figure, pen, select};
use crate::document::ShapeId;
use crate::editor::gesture::Gesture;
use crate::editor::snap::Placing;
use crate::editor::{Draft, Editor, Keys, Pointer, Tool};
use crate::geometry::wording::rounded;
use crate::geometry::{Bounds, Point};
use crate::mesh::Diagonal;

impl Editor {
    /// The tool in use.
    pub(crate) fn tool(&self) -> Tool {
        self.tool
    }

    /// Picks up another tool, giving up any gesture but a path that is being drawn.
    pub fn set_tool(&mut self, tool: Tool) {
        self.view.is_clean = false;
        if tool != self.tool {
            self.keep_open_path();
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
        !matches!(
            self.gesture,
            Gesture::Idle | Gesture::Drawing(Draft { held: None, .. }) | Gesture::Previewing(_)
        )
    }

    /// Feeds the tool a pointer event at a screen position.
    pub fn pointer(&mut self, event: Pointer, screen: Point, keys: Keys) {
        self.pointer_left();
        self.pointer = Some(screen);
        self.keys = keys;
        let gesture = std::mem::take(&mut self.gesture);
        let at = self.camera.world_from_screen(screen);
        self.gesture = match self.tool {
            Tool::Select | Tool::Bend => select::step(self, gesture, event, at),
            Tool::Outline | Tool::Hole => pen::step(self, gesture, event, at),
            Tool::Diagonal => diagonal::step(self, event, at),
            _ => figure::step(self, gesture, event, at),
        };
        self.hover = if self.tool.selects() && self.is_idle() {
            self.pick(at)
        } else {
            None
        };
    }

    /// The pointer is no longer over the canvas.
    pub(crate) fn pointer_left(&mut self) {
        self.pointer = None;
        self.hover = None;
        self.landing = None;
        self.diagonal = None;
        self.readout = None;
        self.guides.clear();
    }

    /// The world point under the pointer.
    pub fn pointer_position(&self) -> Option<Point> {
        self.pointer
            .map(|screen| self.camera.world_from_screen(screen))
    }

    /// Where a click would put the first point of a new ring or circle.
    pub(crate) fn landing(&self) -> Option<Point> {
        self.landing
            .filter(|_| !self.tool.selects() && self.is_idle())
    }

    /// The selection box that is being dragged out.
    pub(crate) fn marquee(&self) -> Option<Bounds> {
        let Gesture::Boxing { from } = self.gesture else {
            return None;
        };
        Some(Bounds::between(from, self.pointer_position()?))
    }

    /// Gives up the gesture, and takes back whatever it changed.
    pub(crate) fn cancel_gesture(&mut self) {
        self.gesture = Gesture::Idle;
        self.diagonal = None;
        self.guides.clear();
        self.abort();
    }

    /// Steps out of the preview, then the gesture, then the tool, and then the selection.
    pub(in crate::editor) fn escape(&mut self) {
        if !self.is_idle() {
            self.keep_open_path();
            self.cancel_gesture();
        } else if self.view.is_clean {
            self.view.is_clean = false;
        } else if self.tool != Tool::Select {
            self.tool = Tool::Select;
        } else {
            self.come_out();
        }
    }

    /// Applies the preview, closes the outline, or places a figure in the middle of the view.
    pub(in crate::editor) fn finish(&mut self) {
        if self.preview().is_some() {
            self.apply_preview();
        } else if self.draft().is_some() {
            self.close_draft();
        } else {
            for event in [Pointer::Press, Pointer::Release] {
                self.pointer(event, self.camera.viewport * 0.5, Keys::default());
            }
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

    pub(super) fn measure(&mut self, offset: Point) {
        self.readout = (offset != Point::ZERO).then(|| {
            format!(
                "{} at {}°",
                rounded(offset.length()),
                rounded((offset.degrees() * 10.0).round() / 10.0)
            )
        });
    }

    /// A length that is not zero, in whole grid steps while things snap.
    pub(super) fn length_on_grid(&self, length: f64) -> f64 {
        self.on_grid(Point::new(length, 0.0)).x.max(
            self.snap_grid()
                .map_or(1.0 / self.camera.zoom, |grid| grid.step()),
        )
    }

    /// Whether the figure that the tool draws is to be a hole.
    pub(super) fn cuts_figure(&self) -> bool {
        self.tool.can_cut() && self.cuts_holes != self.keys.alt
    }

    /// Shows where a press would start.
    pub(super) fn aim_first_point(&mut self, at: Point) -> Gesture {
        let cuts = self.tool == Tool::Hole || self.cuts_figure();
        let host = self.shape_at(at).filter(|_| cuts);
        self.landing = Some(self.snap(
            at,
            &Placing {
                host,
                ..Placing::default()
            },
        ));
        Gesture::Idle
    }

    /// The shape that a hole which starts at `at` is cut from. If there is none, the user is told.
    pub(super) fn host_at(&mut self, at: Point) -> Option<ShapeId> {
        let host = self.shape_at(at);
        if host.is_none() {
            let why = if self.has_boolean_at(at) {
                "A boolean has no outline of its own to cut. \
                 Flatten it first, or subtract a shape from it."
            } else {
                "Start a hole inside the shape that it is to be cut from."
            };
            self.tell(why);
        }
        host
    }

    pub(super) fn pixels_between(&self, a: Point, b: Point) -> f64 {
        a.distance(b) * self.camera.zoom
    }
}
