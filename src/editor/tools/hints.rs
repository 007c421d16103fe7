//! What the mouse and the modifiers do right now, for the status line.

use crate::editor::gesture::{Gesture, Held};
use crate::editor::{Editor, Part, Tool};

impl Editor {
    /// One line of help for the present tool, gesture and pointer position.
    pub fn hint(&self) -> &'static str {
        match (&self.gesture, self.tool) {
            (Gesture::Previewing(_), _) => {
                "Enter applies · Esc cancels · Pan and zoom to look first"
            }
            _ if self.view.is_clean => {
                "These are the meshes as an engine would draw them · Q or Esc goes back to editing"
            }
            (Gesture::Moving(_), _) => {
                "Shift keeps to 45° steps · Ctrl suspends snapping · Esc aborts"
            }
            (Gesture::Bending(_), _) => "Drag to bend the edge · Esc aborts",
            (Gesture::HoldingHandle(held), _) => Held::hint(held.handle),
            (Gesture::Sizing(_), Tool::Line) => {
                "Shift keeps to 15° steps · Ctrl suspends snapping · Esc aborts"
            }
            (Gesture::Sizing(_), Tool::Rectangle | Tool::Ellipse | Tool::Frame) => {
                "Shift keeps the sides equal · Ctrl suspends snapping · Esc aborts"
            }
            (Gesture::Sizing(_), _) => {
                "Drag to set the radius · Ctrl suspends snapping · Esc aborts"
            }
            (Gesture::Boxing { .. }, _) => {
                "Let go to select what is in the box · Shift adds to the selection"
            }
            (Gesture::Drawing(draft), _) if !draft.conflicts.is_empty() => {
                "This edge would meet another, and the shape would be refused · Backspace takes a point back"
            }
            (Gesture::Drawing(draft), _) if draft.closes() => "Click to close the ring",
            (Gesture::Drawing(_), Tool::Hole) => {
                "Click for a corner, drag for a curve · Enter closes · Backspace takes one back · Shift keeps to 15°"
            }
            (Gesture::Drawing(_), _) => {
                "Click for a corner, drag for a curve · Enter closes · Esc leaves it open · Backspace takes one back"
            }
            (_, Tool::Outline) => {
                "Click to start an outline, or drag to start with a curve · Ctrl suspends snapping"
            }
            (_, Tool::Hole) => "Click inside a shape to start a hole · Ctrl suspends snapping",
            (_, Tool::Diagonal) => "Click a diagonal to flip it",
            (_, Tool::Select | Tool::Bend) => self.hover_hint(),
            (_, Tool::Line) => "Drag from one end to the other · Shift keeps to 15° steps",
            (_, Tool::Frame) => "Drag from a corner · It takes in the shapes that it surrounds",
            _ if self.cuts_figure() => {
                "Drag inside a shape to cut this figure from it · C draws shapes again"
            }
            (_, Tool::Rectangle | Tool::Ellipse) => {
                "Drag from a corner · Alt or C cuts it as a hole"
            }
            _ => "Drag from the centre · Alt or C cuts it as a hole",
        }
    }

    fn hover_hint(&self) -> &'static str {
        match self.hover.map(|hit| hit.part) {
            Some(Part::Handle(handle)) => Held::hint(handle),
            _ if self.tool == Tool::Bend => {
                "Drag an edge to bend it · Click a node to make it smooth or sharp"
            }
            Some(Part::Vertex(_)) => {
                "Drag to move the vertex · Click for its corner handle · Double-click selects its ring"
            }
            Some(Part::Midpoint(_)) => "Drag to insert a vertex",
            Some(Part::Edge(_)) => {
                "Drag to move the edge · Double-click inserts a vertex · B bends it"
            }
            Some(Part::Hole(_)) => {
                "Click to select the hole · Drag to move it · Alt-drag duplicates"
            }
            Some(Part::Fill) if self.selection.is_inside() => {
                "Drag to move the shape · Esc comes out of its points · Right-click for more"
            }
            Some(Part::Fill) => {
                "Drag to move · Double-click or Enter goes inside · Ctrl-click selects within a group · Alt-drag duplicates"
            }
            None if self.selection.is_inside() => {
                "Drag a box to select points · Esc comes out · Space-drag pans · Ctrl+K finds any command"
            }
            None => {
                "Drag a box to select · Space-drag or middle-drag pans · The wheel zooms · Ctrl+K finds any command"
            }
        }
    }
}
