//! What commands do to the selection. Each is one undo step.

use std::collections::BTreeSet;

use super::{Editor, Selection};
use crate::document::{Color, Details, LiveShape, Path, Shape, ShapeId, Source};
use crate::geometry::{Place, Point, Quality, Rings, Splice};

/// New shapes take these in turn. None is red, which is kept for faults.
const PALETTE: [Color; 6] = [
    Color([0x5b, 0x8d, 0xef, 0xff]),
    Color([0x2f, 0xb8, 0xa0, 0xff]),
    Color([0x9b, 0x7b, 0xea, 0xff]),
    Color([0xe0, 0xb0, 0x45, 0xff]),
    Color([0x45, 0xb4, 0xd9, 0xff]),
    Color([0x84, 0xb8, 0x4f, 0xff]),
];

impl Editor {
    /// Adds a shape with the next free name and colour, as part of the open transaction, and selects it.
    pub(super) fn add_drawn(&mut self, stem: &str, source: Source) -> ShapeId {
        let shapes = self.document.shapes();
        let taken: BTreeSet<&str> = shapes.iter().map(|shape| shape.details().name.as_str()).collect();
        let name = (1..).map(|number| format!("{stem} {number}")).find(|name| !taken.contains(name.as_str()));
        let mut details = Details::named(name.unwrap_or_default());
        details.style.color = Some(PALETTE[shapes.len() % PALETTE.len()]);
        let shape = LiveShape::new(Shape { details, source });
        let id = shape.id();
        self.edit().add([shape]);
        self.select(Selection::of_shapes([id]));
        id
    }

    /// Adds shapes in front, and selects them.
    pub(crate) fn add_shapes(&mut self, shapes: Vec<LiveShape>, label: &'static str) {
        self.cancel_gesture();
        let selection = Selection::of_shapes(shapes.iter().map(LiveShape::id));
        self.edit().add(shapes);
        self.select(selection);
        self.commit(label);
    }

    /// Adds a vertex on an edge, as part of the open transaction, and selects it.
    pub(super) fn insert_vertex(&mut self, id: ShapeId, edge: u32, point: Point) {
        let shape = &self.document[id];
        if shape.is_polygon() {
            let splice = Splice::insert(shape.rings(), edge, point);
            self.edit().splice(id, &splice);
        } else {
            let place = shape.nodes().place(edge);
            self.edit().edit_path(id, |path| path.insert_node(place, point));
        }
        self.select(Selection::of_vertices(id, [edge + 1]));
    }

    /// Adds a vertex in the middle of the selected edge.
    pub(super) fn split_edge(&mut self) {
        let Some((id, edge)) = self.selected_edge() else { return };
        let Some(middle) = self.document[id].midpoint(edge) else { return };
        self.insert_vertex(id, edge, middle);
        self.commit("Insert vertex");
    }

    /// The edge whose two ends are all that is selected.
    pub(crate) fn selected_edge(&self) -> Option<(ShapeId, u32)> {
        let id = self.selection.only_shape()?;
        let ends = self.selection.vertices(id).filter(|ends| ends.len() == 2)?;
        let leads_to_other = |&&end: &&u32| {
            Some(self.document[id].nodes().next(end)).is_some_and(|next| next != end && ends.contains(&next))
        };
        ends.iter().find(leads_to_other).map(|&edge| (id, edge))
    }

    /// Deletes the selected vertices if there are any, and otherwise the selected shapes.
    pub(super) fn delete_selection(&mut self) {
        let (selection, mut kept, mut doomed) = (self.selection.clone(), Vec::new(), Vec::new());
        let has_vertices = selection.has_vertices();
        for id in selection.ids() {
            let vertices = selection.vertices(id).filter(|vertices| !vertices.is_empty());
            let survives = self.document[id].details().locked
                || vertices.map_or(has_vertices, |vertices| self.delete_vertices(id, vertices));
            if survives { kept.push(id) } else { doomed.push(id) }
        }
        self.edit().remove(&doomed);
        self.select(Selection::of_shapes(kept));
        self.commit("Delete");
    }

    /// False, with nothing done, if too little would be left of the outline.
    fn delete_vertices(&mut self, id: ShapeId, vertices: &BTreeSet<u32>) -> bool {
        match self.document[id].path().cloned() {
            Some(mut path) => path.remove_nodes(vertices).then(|| self.edit().set_path(id, path)).is_some(),
            None => {
                deletion(self.document[id].rings(), vertices).map(|splice| self.edit().splice(id, &splice)).is_some()
            }
        }
    }

    /// Adds a copy of a hole, as part of the open transaction, and selects it.
    pub(super) fn duplicate_hole(&mut self, id: ShapeId, ring: u32) {
        let (shape, first) = (&self.document[id], self.document[id].nodes().points().len() as u32);
        let copy = first..first + shape.nodes().span(ring).len() as u32;
        if shape.is_polygon() {
            let splice = Splice::add_ring(shape.rings(), shape.rings().ring(ring));
            self.edit().splice(id, &splice);
        } else {
            self.edit().edit_path(id, |path| path.contours.push(path.contours[ring as usize].clone()));
        }
        self.select(Selection::of_vertices(id, copy));
    }

    /// Copies the selected shapes, as part of the open transaction, and selects the copies.
    pub(super) fn duplicate_selection(&mut self) {
        let copy =
            |id: ShapeId| (id, self.document[id].duplicate(format!("{} copy", self.document[id].details().name)));
        let copies: Vec<_> = self.selected_back_to_front().into_iter().map(copy).collect();
        let selection = Selection::of_shapes(copies.iter().map(|copy| copy.1.id()));
        self.edit().insert_in_front_of(copies);
        self.select(selection);
    }

    /// Moves the selected shapes one place toward the front or the back.
    pub(super) fn restack_selection(&mut self, forward: bool) {
        let mut ids = self.selected_back_to_front();
        if forward {
            ids.reverse();
        }
        for id in ids {
            let target = self.document.position(id).and_then(|at| at.checked_add_signed(if forward { 1 } else { -1 }));
            let passes =
                |to: &usize| self.document.shapes().get(*to).is_some_and(|other| !self.selection.has(other.id()));
            if let Some(to) = target.filter(passes) {
                self.edit().reorder(id, to);
            }
        }
        self.commit("Reorder");
    }

    /// Hides the shapes, or shows them if all are hidden.
    pub(crate) fn toggle_hidden(&mut self, ids: &[ShapeId]) {
        let hidden = ids.iter().any(|&id| !self.document[id].details().hidden);
        ids.iter().for_each(|&id| self.edit().edit_details(id, |details| details.hidden = hidden));
        self.commit(if hidden { "Hide" } else { "Show" });
    }

    /// Triangulates the selected polygons afresh, at a new quality or at their own.
    pub(crate) fn retriangulate_selection(&mut self, quality: Option<Quality>) {
        for id in self.selected_back_to_front() {
            if let Some(own) = self.document[id].mesh().map(|mesh| mesh.quality()) {
                self.edit().retriangulate(id, quality.unwrap_or(own));
            }
        }
        self.commit("Retriangulate");
    }

    /// Turns the selected shapes into polygons of their points, or into nodes and curves.
    pub(super) fn convert_selection(&mut self, keeps_curves: bool) {
        let ids = self.selected_back_to_front();
        for &id in &ids {
            match keeps_curves && !self.document[id].is_polygon() {
                true => {
                    let shape = &self.document[id];
                    let mut path = shape.transformed_circle().map_or_else(|| shape.to_path(), Path::of_circle);
                    path.expand();
                    self.edit().set_path(id, path);
                }
                false => self.edit().make_polygon(id),
            }
        }
        self.select(Selection::of_shapes(ids));
        self.commit("Convert");
    }

    /// Changes each selected node, as part of the open transaction. A shape that is selected whole has all changed.
    pub(crate) fn edit_nodes(&mut self, edit: impl Fn(&mut Path, Place)) {
        for (id, chosen) in self.selection.clone().iter() {
            let (shape, nodes) = (&self.document[id], self.document[id].nodes());
            let is_chosen = |node: &u32| chosen.is_empty() || chosen.contains(node);
            let places: Vec<Place> =
                (0..nodes.points().len() as u32).filter(is_chosen).map(|node| nodes.place(node)).collect();
            if shape.circle().is_none() && !shape.details().locked {
                let (before, mut path) = (shape.to_path(), shape.to_path());
                places.into_iter().for_each(|place| edit(&mut path, place));
                if path != before {
                    self.edit().set_path(id, Path { steps: Vec::new(), ..path });
                }
            }
        }
    }

    pub(super) fn smooth_selection(&mut self, smooth: bool) {
        self.edit_nodes(|path, place| path.set_smooth(place, smooth));
        self.commit(if smooth { "Make smooth" } else { "Make sharp" });
    }

    /// Changes the details of each selected shape, as part of the open transaction.
    pub(crate) fn edit_details(&mut self, edit: impl Fn(&mut Details)) {
        self.selected_back_to_front().into_iter().for_each(|id| self.edit().edit_details(id, &edit));
    }

    /// Locks the shapes, or unlocks them if all are locked.
    pub(crate) fn toggle_locked(&mut self, ids: &[ShapeId]) {
        let locked = ids.iter().any(|&id| !self.document[id].details().locked);
        ids.iter().for_each(|&id| self.edit().edit_details(id, |details| details.locked = locked));
        self.commit(if locked { "Lock" } else { "Unlock" });
    }

    /// Widens the selected vertices to their whole rings.
    pub(super) fn select_rings(&mut self) {
        let mut selection = Selection::default();
        for (id, vertices) in self.selection.iter() {
            let rings = self.document[id].nodes();
            let touched: BTreeSet<u32> = vertices.iter().map(|&vertex| rings.ring_of(vertex)).collect();
            selection.add(Selection::of_vertices(id, touched.into_iter().flat_map(|ring| rings.span(ring))));
        }
        self.select(selection);
    }

    /// The selected shapes, in the order of the list.
    pub(crate) fn selected_back_to_front(&self) -> Vec<ShapeId> {
        let mut ids: Vec<ShapeId> = self.selection.ids().collect();
        ids.sort_by_key(|&id| self.document.position(id));
        ids
    }
}

/// Removes `vertices`, and any hole left with under three. `None` if that would befall the outline.
fn deletion(rings: &Rings, vertices: &BTreeSet<u32>) -> Option<Splice> {
    let mut doomed = Vec::new();
    for ring in vertices.iter().map(|&vertex| rings.ring_of(vertex)).collect::<BTreeSet<u32>>() {
        let (span, chosen) = (rings.span(ring), vertices.range(rings.span(ring)));
        match span.len() - chosen.clone().count() {
            3.. => doomed.extend(chosen),
            _ if ring == 0 => return None,
            _ => doomed.extend(span),
        }
    }
    Some(Splice::remove(rings, doomed))
}
