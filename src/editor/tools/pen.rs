//! The outline and hole tools: click to add points, and close the ring.

use std::ops::ControlFlow;

use super::{Gesture, Pointer, Tool};
use crate::document::{Polygon, ShapeId, Source};
use crate::editor::pick::VERTEX_REACH;
use crate::editor::{Editor, Selection};
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::predicates::{Contact, contact};
use crate::geometry::{Point, Quality, Rings, Splice, Triangle, try_triangulate};

const MOST_CONFLICTS: usize = 100;

/// A ring that is being drawn.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// The points that have been clicked.
    pub points: Vec<Point>,
    /// The shape that it will be a hole in, if it is a hole.
    pub host: Option<ShapeId>,
    /// Where a click would put the next point. That is the first point if the click would close the ring.
    pub next: Point,
    /// The edges that the edge to `next` would cross or touch, and where.
    pub conflicts: Vec<([Point; 2], Point)>,
    /// The triangles of the ring as it would be if closed after `next`. There are none if it would be refused.
    pub fill: Vec<[Point; 3]>,
}

impl Draft {
    /// Whether a click would close the ring.
    pub fn closes(&self) -> bool {
        self.points.len() >= 3 && self.next == self.points[0]
    }

    fn aim(&mut self, editor: &Editor, at: Point) {
        let (first, last) = (self.points[0], self.points[self.points.len() - 1]);
        let near_first = self.points.len() >= 3 && editor.pixels_between(first, at) < VERTEX_REACH;
        self.next = if near_first { first } else { editor.aimed(last, at) };

        let adds_point = !self.closes() && self.next != last;
        let ring = Rings::new([self.points.iter().copied().chain(adds_point.then_some(self.next))]);
        let triangles: Vec<Triangle> = try_triangulate(&ring, Quality::Fast).unwrap_or_default().triangles;
        self.fill = triangles.into_iter().map(|triangle| triangle.map(|vertex| ring.point(vertex))).collect();

        self.conflicts.clear();
        if self.next != last {
            self.find_conflicts(editor, [last, self.next]);
        }
    }

    fn find_conflicts(&mut self, editor: &Editor, new: [Point; 2]) {
        let meeting = |edge: [Point; 2], joints: &[Point]| match contact(new, edge)? {
            Contact::Cross(at) => Some((edge, at)),
            Contact::Touch(from, to) => [from, to].into_iter().find(|at| !joints.contains(at)).map(|at| (edge, at)),
        };
        let joints = if self.closes() { &new[..] } else { &new[..1] };
        self.conflicts.extend(self.points.array_windows().filter_map(|&edge| meeting(edge, joints)));
        if let Some(host) = self.host.map(|id| &editor.document[id]) {
            let _ = host.index().visit(host.rings(), &OrientedBox::of_segment(new), |edge| {
                self.conflicts
                    .extend(meeting(edge.ends, &[]).filter(|_| edge.ends.iter().all(|end| end.is_drawable())));
                if self.conflicts.len() < MOST_CONFLICTS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
    }
}

pub(super) fn step(editor: &mut Editor, gesture: Gesture, event: Pointer, at: Point) -> Gesture {
    let mut draft = match (gesture, event) {
        (Gesture::Drawing(draft), _) => draft,
        (_, Pointer::Press) => return begin(editor, at),
        _ => return Gesture::Idle,
    };
    draft.aim(editor, at);
    if matches!(event, Pointer::Press | Pointer::DoublePress) {
        let repeats = draft.points.last() == Some(&draft.next);
        if draft.closes() || (event == Pointer::DoublePress && repeats && draft.points.len() >= 3) {
            finish(editor, draft);
            return Gesture::Idle;
        }
        if !repeats {
            draft.points.push(draft.next);
            draft.aim(editor, at);
        }
    }
    Gesture::Drawing(draft)
}

fn begin(editor: &mut Editor, at: Point) -> Gesture {
    let start = editor.snapped(at);
    let host = (editor.tool == Tool::Hole).then(|| editor.shape_at(at));
    if host == Some(None) {
        editor.notice = Some("Start a hole inside the shape that it is to be cut from.".to_owned());
        return Gesture::Idle;
    }
    editor.select(Selection::of_shapes(host.flatten()));
    Gesture::Drawing(Draft { points: vec![start], host: host.flatten(), next: start, ..Draft::default() })
}

fn finish(editor: &mut Editor, Draft { points, host, .. }: Draft) {
    if let Some(host) = host {
        let id = editor.edit().make_polygon(host);
        let splice = Splice::add_ring(editor.document[id].rings(), &points);
        editor.edit().splice(id, &splice);
        editor.select(Selection::of_shapes([id]));
        editor.commit("Cut hole");
    } else {
        let polygon = Polygon { rings: Rings::new([points]), quality: Quality::Delaunay, kept: Vec::new() };
        editor.add_drawn("Shape", Source::Polygon(polygon));
        editor.commit("Draw outline");
        editor.tool = Tool::Select;
    }
}

impl Editor {
    /// The ring that is being drawn.
    pub fn draft(&self) -> Option<&Draft> {
        if let Gesture::Drawing(draft) = &self.gesture { Some(draft) } else { None }
    }

    pub(in crate::editor) fn close_draft(&mut self) {
        match std::mem::take(&mut self.gesture) {
            Gesture::Drawing(draft) if draft.points.len() >= 3 => finish(self, draft),
            unfinished => {
                self.notice = Some("A ring needs at least three points.".to_owned());
                self.gesture = unfinished;
            }
        }
    }

    pub(in crate::editor) fn take_back_point(&mut self) {
        if let Gesture::Drawing(mut draft) = std::mem::take(&mut self.gesture) {
            draft.points.pop();
            if let Some(&last) = draft.points.last() {
                draft.aim(self, self.pointer_position().unwrap_or(last));
                self.gesture = Gesture::Drawing(draft);
            }
        }
    }
}
