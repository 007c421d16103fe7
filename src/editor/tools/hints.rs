//! What the mouse and the modifiers do right now, for the status line.

use super::{Gesture, Tool};
use crate::editor::{Editor, Part};

impl Editor {
    /// One line of help for the present tool, gesture and pointer position.
    pub fn hint(&self) -> &'static str {
        match (&self.gesture, self.tool) {
            (Gesture::Previewing(_), _) => "Enter applies · Esc cancels · Pan and zoom to look first",
            (Gesture::Moving { .. }, _) => "Shift keeps to 45° steps · Ctrl suspends snapping · Esc aborts",
            (Gesture::Sizing { .. }, _) => "Drag to set the radius · Ctrl suspends snapping · Esc aborts",
            (Gesture::Boxing { .. }, _) => "Let go to select what is in the box · Shift adds to the selection",
            (Gesture::Drawing(draft), _) if !draft.conflicts.is_empty() => {
                "This edge would meet another, and the shape would be refused · Backspace takes a point back"
            }
            (Gesture::Drawing(draft), _) if draft.closes() => "Click to close the ring",
            (Gesture::Drawing(_), _) => {
                "Click to add a point · Enter or the first point closes · Backspace takes one back · Esc cancels"
            }
            (_, Tool::Outline) => "Click to start an outline · Ctrl suspends snapping",
            (_, Tool::Hole) => "Click inside a shape to start a hole · Ctrl suspends snapping",
            (_, Tool::Circle) => "Drag from the centre to draw a circle · Ctrl suspends snapping",
            (_, Tool::Select) => match self.hover.map(|hit| hit.part) {
                Some(Part::Vertex(_)) => "Drag to move the vertex · Shift-click adds · Double-click selects its ring",
                Some(Part::Midpoint(_)) => "Drag to insert a vertex",
                Some(Part::Edge(_)) => "Drag to move the edge · Double-click inserts a vertex",
                Some(Part::Hole(_)) => "Click to select the hole · Drag to move it",
                Some(Part::Radius) => "Drag to change the radius",
                Some(Part::Fill) => "Click to select the shape · Drag to move it · Right-click for more",
                None => "Drag a box to select · Space-drag or middle-drag pans · The wheel zooms",
            },
        }
    }
}
