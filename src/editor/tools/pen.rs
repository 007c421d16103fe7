//! The outline and hole tools: click to add points, drag to add curves, and close the ring or leave it open.

use std::ops::ControlFlow;

use crate::document::{Contour, Details, Node, Path, Shape, Source};
use crate::editor::gesture::{DRAG_THRESHOLD, Gesture};
use crate::editor::pick::VERTEX_REACH;
use crate::editor::snap::{ANGLE_STEP, Placing};
use crate::editor::{Draft, Editor, Pointer, Selection, Tool};
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::predicates::{Contact, contact};
use crate::geometry::{Point, Quality, Rings, Splice, Triangle, try_triangulate};

const MOST_CONFLICTS: usize = 100;

impl Draft {
    /// Whether a click would close the ring.
    pub(crate) fn closes(&self) -> bool {
        self.can_close() && self.next == self.nodes[0].at
    }

    fn is_curved(&self) -> bool {
        self.nodes
            .iter()
            .any(|node| node.handles != [Point::ZERO; 2])
    }

    /// The ring so far as a shape, if it could be closed.
    pub(crate) fn to_shape(&self) -> Option<Shape> {
        self.can_close().then(|| Shape {
            details: Details::named("Unfinished ring"),
            source: self.source(),
        })
    }

    fn source(&self) -> Source {
        match self.is_curved() {
            true => Source::of_path(
                Path::new(vec![Contour::Nodes(self.nodes.clone())]),
                Quality::Delaunay,
                Vec::new(),
            ),
            false => Source::of_rings(
                Rings::new([self.nodes.iter().map(|node| node.at)]),
                Quality::Delaunay,
            ),
        }
    }

    pub(crate) fn can_close(&self) -> bool {
        self.nodes.len() >= if self.is_curved() { 2 } else { 3 }
    }

    fn last(&self) -> Point {
        self.nodes[self.nodes.len() - 1].at
    }

    fn aim(&mut self, editor: &mut Editor, at: Point) {
        let first = self.nodes[0].at;
        let last = self.last();
        let peers: Vec<Point> = self
            .nodes
            .iter()
            .rev()
            .take(40)
            .map(|node| node.at)
            .collect();
        self.next = match self.can_close() && editor.pixels_between(first, at) < VERTEX_REACH {
            true => first,
            false => editor.aim(
                last,
                at,
                ANGLE_STEP,
                &Placing {
                    host: self.host,
                    peers: &peers,
                    ..Placing::default()
                },
            ),
        };
        editor.measure(self.next - last);
        self.trace(editor);
    }

    /// Drags the handles out of the node that the button went down on.
    fn pull(&mut self, editor: &mut Editor, at: Point, is_closing: bool) {
        let number = if is_closing { 0 } else { self.nodes.len() - 1 };
        let node = &mut self.nodes[number];
        let offset = editor.aim(
            node.at,
            at,
            ANGLE_STEP,
            &Placing {
                peers: &[node.at],
                ..Placing::default()
            },
        ) - node.at;
        node.handles = [
            if editor.keys.alt {
                node.handles[0]
            } else {
                Point::ZERO - offset
            },
            offset,
        ];
        editor.measure(offset);
        self.trace(editor);
    }

    fn trace(&mut self, editor: &Editor) {
        let mut nodes = self.nodes.clone();
        nodes.extend((!self.closes() && self.next != self.last()).then(|| Node::from(self.next)));
        let count = nodes.len() as u32;
        let tolerance = 0.25 / editor.camera.zoom;
        let flat = Path {
            contours: vec![Contour::Nodes(nodes)],
            fill_rule: None,
            tolerance,
            steps: Vec::new(),
        }
        .flatten();
        let triangles: Vec<Triangle> = try_triangulate(&flat.rings, Quality::Fast)
            .unwrap_or_default()
            .triangles;
        self.fill = triangles
            .into_iter()
            .map(|triangle| triangle.map(|vertex| flat.rings.point(vertex)))
            .collect();

        let points = [flat.rings.points(), &flat.rings.points()[..1]].concat();
        let start_of = |node: u32| {
            flat.pieces
                .get(node as usize)
                .map_or(points.len() - 1, |piece| piece.edges.start as usize)
        };
        let end = if self.closes() { count } else { count - 1 };
        let [from, to] = [end.saturating_sub(1), end].map(start_of);
        self.lines = [&points[..=from], &points[from..=to], &points[to..]].map(<[Point]>::to_vec);
        self.find_conflicts(editor);
    }

    fn find_conflicts(&mut self, editor: &Editor) {
        let [placed, newest, _] = &self.lines;
        let joints = [newest[0], if self.closes() { self.next } else { newest[0] }];
        self.conflicts.clear();
        for &new in newest.array_windows() {
            let meeting = |edge: [Point; 2], joints: &[Point]| match contact(new, edge)? {
                Contact::Cross(at) => Some((edge, at)),
                Contact::Touch(from, to) => [from, to]
                    .into_iter()
                    .find(|at| !joints.contains(at))
                    .map(|at| (edge, at)),
            };
            self.conflicts.extend(
                placed
                    .array_windows()
                    .filter_map(|&edge| meeting(edge, &joints)),
            );
            if let Some(host) = self.host.map(|id| &editor.scene[id]) {
                let _ = host
                    .index()
                    .visit(host.rings(), &OrientedBox::of_segment(new), |edge| {
                        self.conflicts.extend(
                            meeting(edge.ends, &[])
                                .filter(|_| edge.ends.iter().all(|end| end.is_drawable())),
                        );
                        if self.conflicts.len() < MOST_CONFLICTS {
                            ControlFlow::Continue(())
                        } else {
                            ControlFlow::Break(())
                        }
                    });
            }
        }
    }
}

pub(super) fn step(editor: &mut Editor, gesture: Gesture, event: Pointer, at: Point) -> Gesture {
    let mut draft = match (gesture, event) {
        (Gesture::Drawing(draft), _) => draft,
        (_, Pointer::Press) => return begin(editor, at),
        _ => return editor.aim_first_point(at),
    };
    match (event, draft.held) {
        (Pointer::Release, Some((_, true))) => return finish(editor, draft),
        (Pointer::Move, Some((from, is_closing))) => {
            // A click wobbles more than a press on a handle does.
            if editor.pixels_between(from, at) >= 2.0 * DRAG_THRESHOLD {
                draft.pull(editor, at, is_closing);
            }
        }
        (Pointer::Move | Pointer::Release, _) => {
            draft.held = None;
            draft.aim(editor, at);
        }
        (Pointer::Press | Pointer::DoublePress, _) => {
            draft.aim(editor, at);
            let repeats = draft.last() == draft.next;
            if event == Pointer::DoublePress && repeats && draft.can_close() {
                return finish(editor, draft);
            }
            draft.held = Some((at, draft.closes()));
            draft
                .nodes
                .extend((!repeats && !draft.closes()).then(|| Node::from(draft.next)));
            draft.trace(editor);
        }
    }
    Gesture::Drawing(draft)
}

fn begin(editor: &mut Editor, at: Point) -> Gesture {
    let host = (editor.tool == Tool::Hole).then(|| editor.host_at(at));
    if host == Some(None) {
        return Gesture::Idle;
    }
    let host = host.flatten();
    let start = editor.snap(
        at,
        &Placing {
            host,
            ..Placing::default()
        },
    );
    editor.select(Selection::inside(host));
    let mut draft = Draft {
        nodes: vec![start.into()],
        host,
        next: start,
        held: Some((at, false)),
        ..Draft::default()
    };
    draft.trace(editor);
    Gesture::Drawing(draft)
}

fn finish(editor: &mut Editor, draft: Draft) -> Gesture {
    if let Some(id) = draft.host {
        if editor.scene[id].circle().is_some() {
            editor.edit().make_polygon(id);
        }
        if draft.is_curved() || editor.scene[id].path().is_some() {
            editor
                .edit()
                .edit_path(id, |path| path.add_hole(Contour::Nodes(draft.nodes)));
        } else {
            let points: Vec<Point> = draft.nodes.iter().map(|node| node.at).collect();
            let splice = Splice::add_ring(editor.scene[id].rings(), &points);
            editor.splice(id, &splice);
        }
        editor.select(Selection::inside([id]));
        editor.commit("Cut hole");
    } else {
        let id = editor.add_drawn("Shape", draft.source(), draft.nodes[0].at);
        editor.select(Selection::inside([id]));
        editor.commit("Draw outline");
        editor.tool = Tool::Select;
    }
    Gesture::Idle
}

impl Editor {
    /// The ring that is being drawn.
    pub fn draft(&self) -> Option<&Draft> {
        if let Gesture::Drawing(draft) = &self.gesture {
            Some(draft)
        } else {
            None
        }
    }

    /// Closes a ring that is being drawn, if it can be, so that it counts as work.
    pub(crate) fn keep_draft(&mut self) {
        if self.draft().is_some_and(Draft::can_close) {
            self.close_draft();
        } else {
            self.keep_open_path();
        }
    }

    /// Ends an outline that is being drawn without closing it, if it has an edge.
    pub(super) fn keep_open_path(&mut self) {
        let Some(draft) = self
            .draft()
            .filter(|draft| draft.host.is_none() && draft.nodes.len() > 1)
        else {
            return;
        };
        let start = draft.nodes[0].at;
        let path = Path::new(vec![Contour::Open(draft.nodes.clone())]);
        self.gesture = Gesture::Idle;
        let id = self.add_drawn("Path", Source::Path(path, Quality::Delaunay.into()), start);
        self.select(Selection::inside([id]));
        self.commit("Draw path");
        self.tool = Tool::Select;
    }

    /// An outline of one straight edge cannot be closed, and is left open.
    pub(super) fn close_draft(&mut self) {
        self.gesture = match std::mem::take(&mut self.gesture) {
            Gesture::Drawing(draft) if draft.can_close() => finish(self, draft),
            unfinished => unfinished,
        };
        self.keep_open_path();
        if self.draft().is_some() {
            self.tell("A ring needs three points, or two with a curve.");
        }
    }

    pub(in crate::editor) fn take_back_point(&mut self) {
        if let Gesture::Drawing(mut draft) = std::mem::take(&mut self.gesture) {
            draft.nodes.pop();
            draft.held = None;
            if !draft.nodes.is_empty() {
                draft.aim(self, self.pointer_position().unwrap_or(draft.last()));
                self.gesture = Gesture::Drawing(draft);
            }
        }
    }
}
