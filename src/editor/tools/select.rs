//! The select tool: click, box, drag, and insert.

use super::{DRAG_THRESHOLD, Gesture, Pointer, circle};
use crate::editor::moving::Origins;
use crate::editor::{Editor, Hit, Part, Selection};
use crate::geometry::{Bounds, Point};

/// Within this many pixels of where a snapping drag began, things go back exactly there, on the grid or not.
const HOME_REACH: f64 = 4.0;

pub(super) fn step(editor: &mut Editor, gesture: Gesture, event: Pointer, at: Point) -> Gesture {
    match (gesture, event) {
        (Gesture::Idle, Pointer::Press) => Gesture::Pressed { at, hit: editor.pick(at) },
        (Gesture::Idle, Pointer::DoublePress) => double_press(editor, at),
        (Gesture::Pressed { at: from, hit }, Pointer::Move) if editor.pixels_between(from, at) >= DRAG_THRESHOLD => {
            let drag = begin_drag(editor, from, hit);
            step(editor, drag, event, at)
        }
        (Gesture::Pressed { hit, .. }, Pointer::Release) => {
            let clicked = hit.map(|hit| selection_of(editor, hit)).unwrap_or_default();
            choose(editor, clicked, Selection::toggle);
            Gesture::Idle
        }
        (Gesture::Moving { grabbed, anchor, origins, label }, Pointer::Move) => {
            let is_home = editor.snaps() && editor.pixels_between(grabbed, at) < HOME_REACH;
            let target = if is_home { anchor } else { editor.aimed(anchor, anchor + (at - grabbed)) };
            let grid = editor.snaps().then(|| editor.grid());
            origins.carry(editor.edit(), [anchor, target], grid);
            Gesture::Moving { grabbed, anchor, origins, label }
        }
        (Gesture::Moving { label, .. }, Pointer::Release) => {
            editor.commit(label);
            Gesture::Idle
        }
        (Gesture::Boxing { from }, Pointer::Release) => {
            choose(editor, editor.pick_area(Bounds::between(from, at)), Selection::add);
            Gesture::Idle
        }
        (sizing @ Gesture::Sizing { .. }, _) => circle::step(editor, sizing, event, at),
        (unchanged, _) => unchanged,
    }
}

impl Editor {
    /// Selects what is under a screen position, unless it is selected already, for a context menu to act on.
    pub fn select_for_menu(&mut self, screen: Point) {
        let under = self.pick(self.camera.world_from_screen(screen)).map(|hit| selection_of(self, hit));
        if let Some(under) = under.filter(|under| self.is_idle() && !self.selection.covers(under)) {
            self.select(under);
        }
    }
}

/// Selects `chosen`, or with Shift combines it with what is selected.
fn choose(editor: &mut Editor, chosen: Selection, combine: fn(&mut Selection, Selection)) {
    let mut selection = if editor.keys.shift { std::mem::take(&mut editor.selection) } else { Selection::default() };
    combine(&mut selection, chosen);
    editor.select(selection);
}

fn selection_of(editor: &Editor, Hit { shape, part }: Hit) -> Selection {
    let rings = editor.document[shape].rings();
    match part {
        Part::Vertex(vertex) => Selection::of_vertices(shape, [vertex]),
        Part::Edge(edge) | Part::Midpoint(edge) => Selection::of_vertices(shape, [edge, rings.next(edge)]),
        Part::Hole(ring) => Selection::of_vertices(shape, rings.span(ring)),
        Part::Radius | Part::Fill => Selection::of_shapes([shape]),
    }
}

/// Inserts a vertex on an edge, or selects a vertex's whole ring.
fn double_press(editor: &mut Editor, at: Point) -> Gesture {
    match editor.pick(at) {
        Some(Hit { shape, part: part @ (Part::Edge(edge) | Part::Midpoint(edge)) }) => {
            let [a, b] = editor.document[shape].rings().edge(edge);
            let near = if matches!(part, Part::Midpoint(_)) { (a + b) * 0.5 } else { editor.snapped(at) };
            let on_edge = [near, at].map(|point| editor.grid().tidy(point.nearest_on_segment(a, b)));
            editor.insert_vertex(shape, edge, if [a, b].contains(&on_edge[0]) { on_edge[1] } else { on_edge[0] });
            editor.commit("Insert vertex");
            Gesture::Pressed { at, hit: Some(Hit { shape, part: Part::Vertex(edge + 1) }) }
        }
        Some(hit @ Hit { part: Part::Vertex(_), .. }) if !editor.keys.shift => {
            editor.select(selection_of(editor, hit));
            editor.select_rings();
            let anchor = anchor_of(editor, hit, at);
            Gesture::Moving { grabbed: at, anchor, origins: Origins::of_selection(editor), label: "Move" }
        }
        hit => Gesture::Pressed { at, hit },
    }
}

fn begin_drag(editor: &mut Editor, grabbed: Point, hit: Option<Hit>) -> Gesture {
    let Some(hit) = hit else { return Gesture::Boxing { from: grabbed } };
    let anchor = anchor_of(editor, hit, grabbed);
    let label = match hit.part {
        Part::Radius => return Gesture::Sizing { circle: hit.shape, label: "Resize circle" },
        Part::Midpoint(edge) => {
            editor.insert_vertex(hit.shape, edge, anchor);
            "Insert vertex"
        }
        _ => {
            let held = selection_of(editor, hit);
            if !editor.selection.covers(&held) {
                choose(editor, held, Selection::add);
            }
            "Move"
        }
    };
    Gesture::Moving { grabbed, anchor, origins: Origins::of_selection(editor), label }
}

/// The point of the dragged thing that snaps.
fn anchor_of(editor: &Editor, Hit { shape, part }: Hit, grabbed: Point) -> Point {
    let (shape, rings) = (&editor.document[shape], editor.document[shape].rings());
    let anchor = match part {
        Part::Vertex(vertex) | Part::Edge(vertex) => rings.point(vertex),
        Part::Midpoint(edge) => (rings.edge(edge)[0] + rings.edge(edge)[1]) * 0.5,
        Part::Hole(ring) => rings.ring(ring)[0],
        Part::Radius | Part::Fill => shape.circle().map_or_else(|| rings.point(0), |circle| circle.center),
    };
    if anchor.is_drawable() { anchor } else { grabbed }
}
