//! The circle tool, which also serves a circle's radius handle.

use super::{DRAG_THRESHOLD, Gesture, Pointer, Tool};
use crate::document::Source;
use crate::editor::Editor;
use crate::geometry::Point;
use crate::mesh::Circle;

const LABEL: &str = "Draw circle";
/// The radius, in grid steps, of a circle that is placed with a click.
const CLICK_RADIUS: f64 = 5.0;

pub(super) fn step(editor: &mut Editor, gesture: Gesture, event: Pointer, at: Point) -> Gesture {
    match (gesture, event) {
        (Gesture::Idle, Pointer::Press | Pointer::DoublePress) => Gesture::Pressed { at, hit: None },
        (Gesture::Pressed { at: from, .. }, Pointer::Move | Pointer::Release)
            if event == Pointer::Release || editor.pixels_between(from, at) >= DRAG_THRESHOLD =>
        {
            let circle =
                Circle { center: editor.snapped(from), radius: editor.grid().line(CLICK_RADIUS), ..Circle::default() };
            let circle = editor.add_drawn("Circle", Source::Circle(circle));
            step(editor, Gesture::Sizing { circle, label: LABEL }, event, at)
        }
        (Gesture::Sizing { circle: id, label }, Pointer::Move) => {
            if let Some(circle) = editor.document[id].circle() {
                let radius = editor.snapped(Point::new(circle.center.distance(at), 0.0)).x;
                let least = if editor.snaps() { editor.grid().step() } else { 1.0 / editor.camera.zoom };
                editor.edit().set_circle(id, Circle { radius: radius.max(least), ..circle });
            }
            Gesture::Sizing { circle: id, label }
        }
        (Gesture::Sizing { label, .. }, Pointer::Release) => {
            editor.commit(label);
            editor.tool = Tool::Select;
            Gesture::Idle
        }
        (unchanged, _) => unchanged,
    }
}
