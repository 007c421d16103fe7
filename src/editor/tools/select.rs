//! The select tool: click, box, drag, and insert. The bend tool is the same, but for what it does to edges and nodes.

use crate::document::{Figure, Path, ShapeId};
use crate::editor::gesture::{Bending, DRAG_THRESHOLD, Gesture, Held, Moving};
use crate::editor::origins::Origins;
use crate::editor::snap::Placing;
use crate::editor::{Editor, Hit, Part, Pointer, Request, Selection, Tool};
use crate::geometry::wording::rounded;
use crate::geometry::{Bounds, Point, Transform};

/// Within this many pixels of where a snapping drag began, things go back exactly there, on the grid or not.
const HOME_REACH: f64 = 4.0;
/// A dragged vertex aligns with all others of a shape this small, and otherwise with its neighbours.
const FEW_NODES: usize = 24;

pub(super) fn step(editor: &mut Editor, gesture: Gesture, event: Pointer, at: Point) -> Gesture {
    match (gesture, event) {
        (Gesture::Idle, Pointer::DoublePress) if editor.tool == Tool::Select => {
            double_press(editor, at)
        }
        (Gesture::Idle, Pointer::Press | Pointer::DoublePress) => Gesture::Pressed {
            at,
            hit: editor.pick(at),
        },
        (Gesture::Pressed { at: from, hit }, Pointer::Move)
            if editor.pixels_between(from, at) >= DRAG_THRESHOLD =>
        {
            let drag = begin_drag(editor, from, hit);
            step(editor, drag, event, at)
        }
        (Gesture::Pressed { hit, .. }, Pointer::Release) => click(editor, hit),
        (Gesture::Moving(moving), Pointer::Move) => {
            moving.drag(editor, at);
            Gesture::Moving(moving)
        }
        (Gesture::HoldingHandle(held), Pointer::Move) => {
            held.drag(editor, at);
            Gesture::HoldingHandle(held)
        }
        (Gesture::Bending(bending), Pointer::Move) => {
            let mut path = bending.before.clone();
            path.bend(bending.edge, bending.grabbed, at - bending.grabbed);
            editor.edit().set_path(bending.shape, path);
            Gesture::Bending(bending)
        }
        (Gesture::Moving(Moving { label, .. }), Pointer::Release) => {
            if !editor.selection.has_vertices() && editor.document.has_open_edits() {
                editor.drop_selection_at(at);
            }
            finish(editor, label)
        }
        (Gesture::HoldingHandle(held), Pointer::Release) => finish(editor, held.label()),
        (Gesture::Bending(_), Pointer::Release) => finish(editor, "Bend"),
        (Gesture::Boxing { from }, Pointer::Release) => {
            choose(
                editor,
                editor.pick_area(Bounds::between(from, at)),
                Selection::add,
            );
            Gesture::Idle
        }
        (unchanged, _) => unchanged,
    }
}

fn finish(editor: &mut Editor, label: &'static str) -> Gesture {
    editor.commit(label);
    Gesture::Idle
}

fn click(editor: &mut Editor, hit: Option<Hit>) -> Gesture {
    if !matches!(
        hit,
        Some(Hit {
            part: Part::Handle(_),
            ..
        })
    ) {
        choose(
            editor,
            hit.map(|hit| selection_of(editor, hit)).unwrap_or_default(),
            Selection::toggle,
        );
    }
    if let Some(Hit {
        shape,
        part: Part::Vertex(node),
    }) = hit.filter(|_| editor.tool == Tool::Bend && !editor.keys.shift)
    {
        let shape = &editor.scene[shape];
        let is_sharp = shape
            .path()
            .and_then(|path| path.node(shape.nodes().place(node)))
            .is_none_or(|node| !node.is_smooth());
        editor.smooth_selection(is_sharp);
    }
    Gesture::Idle
}

impl Moving {
    fn of_selection(editor: &Editor, grabbed: Point, anchor: Point, label: &'static str) -> Self {
        let bounds = (!editor.selection.has_vertices() || editor.selected_primitive().is_some())
            .then(|| editor.selection_bounds());
        let extent = bounds
            .filter(|bounds| !bounds.is_empty())
            .map(|bounds| Bounds {
                min: bounds.min - anchor,
                max: bounds.max - anchor,
            });
        let mut peers = Vec::new();
        if let Some((id, held)) = editor
            .selection
            .iter()
            .next()
            .filter(|only| !only.1.is_empty() && editor.selection.only_shape().is_some())
        {
            let nodes = editor.scene[id].nodes();
            let near: Vec<u32> = match nodes.points().len() {
                count @ ..=FEW_NODES => (0..count as u32).collect(),
                _ => held
                    .iter()
                    .take(2)
                    .flat_map(|&node| nodes.neighbours(node))
                    .collect(),
            };
            peers.extend(
                near.into_iter()
                    .filter(|node| !held.contains(node))
                    .map(|node| nodes.point(node)),
            );
        }
        Self {
            grabbed,
            anchor,
            extent,
            peers,
            origins: Origins::of(&editor.scene, &editor.selection),
            label,
        }
    }

    fn drag(&self, editor: &mut Editor, at: Point) {
        let placing = Placing {
            is_selection: true,
            host: None,
            extent: self.extent,
            peers: &self.peers,
        };
        let is_home = editor.snaps() && editor.pixels_between(self.grabbed, at) < HOME_REACH;
        let target = if is_home {
            self.anchor
        } else {
            editor.aim(
                self.anchor,
                self.anchor + (at - self.grabbed),
                45.0,
                &placing,
            )
        };
        let grid = editor.snap_grid();
        let offset = target - self.anchor;
        self.origins.apply(
            &mut editor.edit(),
            Transform::carrying(self.anchor, target),
            grid,
        );
        editor.readout = Some(format!("{}, {}", rounded(offset.x), rounded(offset.y)));
    }
}

impl Editor {
    /// Selects what is under a screen position, unless it is selected already, for a context menu to act on.
    pub(crate) fn select_for_menu(&mut self, screen: Point) {
        let hit = self
            .pick(self.camera.world_from_screen(screen))
            .filter(|hit| !matches!(hit.part, Part::Handle(_)));
        if let Some(under) = hit
            .map(|hit| selection_of(self, hit))
            .filter(|under| self.is_idle() && !self.selection.covers(under))
        {
            self.select(under);
        }
    }
}

/// Selects `chosen`, or with Shift combines it with what is selected.
fn choose(editor: &mut Editor, chosen: Selection, combine: fn(&mut Selection, Selection)) {
    let mut selection = if editor.keys.shift {
        std::mem::take(&mut editor.selection)
    } else {
        Selection::default()
    };
    combine(&mut selection, chosen);
    editor.select(selection);
}

fn selection_of(editor: &Editor, Hit { shape, part }: Hit) -> Selection {
    let nodes = editor.scene[shape].nodes();
    match part {
        Part::Vertex(vertex) => Selection::of_vertices(shape, [vertex]),
        Part::Edge(edge) | Part::Midpoint(edge) => {
            Selection::of_vertices(shape, [edge, nodes.next(edge)])
        }
        Part::Hole(ring) => Selection::of_vertices(shape, nodes.span(ring)),
        Part::Handle(_) | Part::Fill
            if editor.selection.is_inside() && editor.selection.has(shape) =>
        {
            Selection::inside([shape])
        }
        Part::Handle(_) | Part::Fill => Selection::of_shapes([shape]),
    }
}

/// Goes inside an object, inserts a vertex on an edge, or selects a vertex's whole ring.
fn double_press(editor: &mut Editor, at: Point) -> Gesture {
    match editor.pick(at) {
        Some(
            hit @ Hit {
                shape,
                part: Part::Edge(edge) | Part::Midpoint(edge),
            },
        ) => {
            let [a, b] = editor.scene[shape].nodes().edge(edge);
            let on_edge = [editor.on_grid(at), at]
                .map(|point| editor.grid().tidy(point.nearest_on_segment(a, b)));
            let point = match hit.part {
                Part::Midpoint(_) => anchor_of(editor, hit, at),
                _ if editor.scene[shape].edges_from(edge).len() > 1 => at,
                _ => on_edge[usize::from([a, b].contains(&on_edge[0]))],
            };
            editor.insert_vertex(shape, edge, point);
            editor.commit("Insert vertex");
            Gesture::Pressed {
                at,
                hit: Some(Hit {
                    shape,
                    part: Part::Vertex(edge + 1),
                }),
            }
        }
        Some(
            hit @ Hit {
                part: Part::Vertex(_),
                ..
            },
        ) if !editor.keys.shift => {
            editor.select(selection_of(editor, hit));
            editor.select_rings();
            Gesture::Moving(Moving::of_selection(
                editor,
                at,
                anchor_of(editor, hit, at),
                "Move",
            ))
        }
        Some(Hit {
            shape,
            part: Part::Fill,
        }) if !editor.keys.shift => go_inside(editor, shape, at),
        hit => Gesture::Pressed { at, hit },
    }
}

/// Selects the shape of a group that is under the pointer, or shows a shape's points.
fn go_inside(editor: &mut Editor, shape: ShapeId, at: Point) -> Gesture {
    if editor.scene[shape].is_figure() {
        editor.select(selection_of(
            editor,
            Hit {
                shape,
                part: Part::Fill,
            },
        ));
        editor.go_inside();
    } else if let Some(child) = editor.child_at(shape, at) {
        editor.select(Selection::of_shapes([child]));
    } else if editor.scene[shape].is_frame() {
        editor.ask(Request::Rename(shape));
    }
    // Letting go is then no click, and a drag goes on with what has been selected.
    let hit = editor
        .pick(at)
        .filter(|hit| matches!(hit.part, Part::Fill) && editor.selection.has(hit.shape));
    hit.map_or(Gesture::Idle, |hit| Gesture::Pressed { at, hit: Some(hit) })
}

/// Makes a figure whose rim is grabbed a path, which has edges to bend.
fn with_nodes(editor: &mut Editor, grabbed: Point, hit: Option<Hit>) -> Option<Hit> {
    let Hit { shape, part } = hit?;
    let is_on_rim = |shape| {
        matches!(
            editor.border_part(shape, grabbed),
            Some(Part::Fill | Part::Hole(_))
        )
    };
    if !editor.scene[shape].is_figure() || !is_on_rim(&editor.scene[shape]) {
        return hit;
    }
    editor.edit().edit_path(shape, Path::expand);
    Some(Hit {
        shape,
        part: editor
            .border_part(&editor.scene[shape], grabbed)
            .unwrap_or(part),
    })
}

/// What a drag moves if it starts on the selection, or within its box and on nothing in front of it.
fn held_by_selection(editor: &Editor, grabbed: Point, hit: Option<Hit>) -> Option<Hit> {
    let is_object = hit.is_none_or(|hit| hit.part == Part::Fill);
    let front = *editor
        .selected_unlocked()
        .last()
        .filter(|_| is_object && !editor.shows_points())?;
    let under = hit.map(|hit| hit.shape);
    let around = under
        .into_iter()
        .flat_map(|id| [id].into_iter().chain(editor.document.ancestors(id)));
    let frame_is_all = editor
        .only_group()
        .is_some_and(|group| group.is_frame() && group.is_outermost());
    // The shapes in a frame on its own are dragged as if there were no frame.
    if frame_is_all && under.is_some_and(|id| id != front) {
        return None;
    }
    if let Some(shape) = around.into_iter().find(|&id| editor.selection.has(id)) {
        return Some(Hit {
            shape,
            part: Part::Fill,
        });
    }
    let is_in_box = editor
        .selection_frame()
        .is_some_and(|frame| frame.origin_of(grabbed).magnitude() <= 1.0);
    let is_clear = under.is_none_or(|id| editor.scene.position(id) < editor.scene.position(front));
    (is_in_box && is_clear && !editor.keys.shift).then_some(Hit {
        shape: front,
        part: Part::Fill,
    })
}

fn begin_drag(editor: &mut Editor, grabbed: Point, hit: Option<Hit>) -> Gesture {
    let hit = held_by_selection(editor, grabbed, hit).or(hit);
    let hit = if editor.tool == Tool::Bend {
        with_nodes(editor, grabbed, hit)
    } else {
        hit
    };
    let Some(hit @ Hit { shape, part }) = hit else {
        return Gesture::Boxing { from: grabbed };
    };
    let anchor = anchor_of(editor, hit, grabbed);
    let label = match part {
        Part::Handle(handle) => {
            return Held::take(editor, shape, handle, grabbed)
                .map_or(Gesture::Idle, Gesture::HoldingHandle);
        }
        Part::Edge(edge) | Part::Midpoint(edge) if editor.tool == Tool::Bend => {
            editor.select(selection_of(editor, hit));
            let edge = editor.scene[shape].nodes().place(edge);
            let before = editor.scene[shape].to_path();
            return Gesture::Bending(Bending {
                shape,
                edge,
                grabbed,
                before,
            });
        }
        Part::Midpoint(edge) => {
            editor.insert_vertex(shape, edge, anchor);
            "Insert vertex"
        }
        _ => {
            let held = selection_of(editor, hit);
            if !editor.selection.covers(&held) {
                choose(editor, held, Selection::add);
            }
            match (editor.keys.alt, part) {
                (true, Part::Fill) => editor.duplicate_selection(),
                (true, Part::Hole(ring)) => editor.duplicate_hole(shape, ring),
                _ => {}
            }
            if editor.is_between_edits() {
                "Move"
            } else {
                "Duplicate"
            }
        }
    };
    Gesture::Moving(Moving::of_selection(editor, grabbed, anchor, label))
}

/// The point of the dragged thing that snaps.
fn anchor_of(editor: &Editor, Hit { shape, part }: Hit, grabbed: Point) -> Point {
    let nodes = editor.scene[shape].nodes();
    let shape = &editor.scene[shape];
    // A rectangle is drawn with its corners on the grid, where its centre may not be.
    let first_of = |ring: u32| match shape.path().and_then(|path| path.primitive(ring)) {
        Some(primitive) if primitive.figure == Figure::Rectangle => {
            Some(primitive.frame().point(Point::new(-1.0, -1.0)))
        }
        _ => nodes.iter().nth(ring as usize)?.first().copied(),
    };
    let anchor = match part {
        Part::Vertex(vertex) | Part::Edge(vertex) => Some(nodes.point(vertex)),
        Part::Midpoint(edge) => shape.midpoint(edge),
        Part::Hole(ring) => first_of(ring),
        Part::Handle(_) | Part::Fill if !shape.is_figure() => Some(shape.bounds().min),
        Part::Handle(_) | Part::Fill => shape
            .circle()
            .map_or_else(|| first_of(0), |circle| Some(circle.center)),
    };
    anchor
        .filter(|anchor| anchor.is_drawable())
        .unwrap_or(grabbed)
}
