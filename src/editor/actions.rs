//! What commands do to the selection. Each is one undo step.

use std::collections::BTreeSet;

use super::{Editor, Selection};
use crate::document::{Color, Details, LiveShape, Shape, ShapeId, Source};
use crate::geometry::{Point, Quality, Rings, Splice};

/// New shapes take these in turn. None is red, which is kept for faults.
const PALETTE: [Color; 6] = [
    Color([0x5b, 0x8d, 0xef]),
    Color([0x2f, 0xb8, 0xa0]),
    Color([0x9b, 0x7b, 0xea]),
    Color([0xe0, 0xb0, 0x45]),
    Color([0x45, 0xb4, 0xd9]),
    Color([0x84, 0xb8, 0x4f]),
];

impl Editor {
    /// Adds a shape with the next free name and colour, as part of the open transaction, and selects it.
    pub(super) fn add_drawn(&mut self, stem: &str, source: Source) -> ShapeId {
        let shapes = self.document.shapes();
        let taken: BTreeSet<&str> = shapes.iter().map(|shape| shape.details().name.as_str()).collect();
        let name = (1..).map(|number| format!("{stem} {number}")).find(|name| !taken.contains(name.as_str()));
        let details =
            Details { color: PALETTE[shapes.len() % PALETTE.len()], ..Details::named(name.unwrap_or_default()) };
        let shape = LiveShape::new(Shape { details, source });
        let id = shape.id();
        self.edit().add(shape);
        self.select(Selection::of_shapes([id]));
        id
    }

    /// Adds shapes in front, and selects them.
    pub fn add_shapes(&mut self, shapes: Vec<LiveShape>, label: &'static str) {
        self.cancel_gesture();
        let selection = Selection::of_shapes(shapes.iter().map(LiveShape::id));
        shapes.into_iter().for_each(|shape| self.edit().add(shape));
        self.select(selection);
        self.commit(label);
    }

    /// Adds a vertex on an edge, as part of the open transaction, and selects it.
    pub(super) fn insert_vertex(&mut self, id: ShapeId, edge: u32, point: Point) {
        let splice = Splice::insert(self.document[id].rings(), edge, point);
        self.edit().splice(id, &splice);
        self.select(Selection::of_vertices(id, [edge + 1]));
    }

    /// Adds a vertex in the middle of the selected edge.
    pub(super) fn split_edge(&mut self) {
        let Some((id, edge)) = self.selected_edge() else { return };
        let [a, b] = self.document[id].rings().edge(edge);
        self.insert_vertex(id, edge, (a + b) * 0.5);
        self.commit("Insert vertex");
    }

    /// The edge whose two ends are all that is selected.
    pub fn selected_edge(&self) -> Option<(ShapeId, u32)> {
        let id = self.selection.only_shape()?;
        let ends = self.selection.vertices(id).filter(|ends| ends.len() == 2)?;
        ends.iter().find(|&&end| ends.contains(&self.document[id].rings().next(end))).map(|&edge| (id, edge))
    }

    /// Deletes the selected vertices if there are any, and otherwise the selected shapes.
    pub(super) fn delete_selection(&mut self) {
        let (selection, mut kept) = (self.selection.clone(), Vec::new());
        for id in self.selected_back_to_front().into_iter().rev() {
            let vertices = selection.vertices(id).filter(|vertices| !vertices.is_empty());
            match vertices.and_then(|vertices| deletion(self.document[id].rings(), vertices)) {
                Some(splice) => {
                    self.edit().splice(id, &splice);
                    kept.push(id);
                }
                None if vertices.is_none() && selection.has_vertices() => kept.push(id),
                None => self.edit().remove(id),
            }
        }
        self.select(Selection::of_shapes(kept));
        self.commit("Delete");
    }

    pub(super) fn duplicate_selection(&mut self) {
        let mut copies = Vec::new();
        for id in self.selected_back_to_front().into_iter().rev() {
            let original = &self.document[id];
            let copy = original.duplicate(format!("{} copy", original.details().name));
            let position = self.document.position(id).unwrap_or_default() + 1;
            copies.push(copy.id());
            self.edit().insert(position, copy);
        }
        self.select(Selection::of_shapes(copies));
        self.commit("Duplicate");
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
    pub fn toggle_hidden(&mut self, ids: &[ShapeId]) {
        let hidden = ids.iter().any(|&id| !self.document[id].details().hidden);
        ids.iter().for_each(|&id| self.edit().edit_details(id, |details| details.hidden = hidden));
        self.commit(if hidden { "Hide" } else { "Show" });
    }

    /// Triangulates the selected polygons afresh, at a new quality or at their own.
    pub fn retriangulate_selection(&mut self, quality: Option<Quality>) {
        for id in self.selected_back_to_front() {
            if let Some(own) = self.document[id].polygon().map(|mesh| mesh.quality()) {
                self.edit().retriangulate(id, quality.unwrap_or(own));
            }
        }
        self.commit("Retriangulate");
    }

    pub(super) fn convert_selection_to_polygons(&mut self) {
        let ids: Vec<_> = self.selected_back_to_front().into_iter().map(|id| self.edit().make_polygon(id)).collect();
        self.select(Selection::of_shapes(ids));
        self.commit("Convert to polygon");
    }

    /// Widens the selected vertices to their whole rings.
    pub(super) fn select_rings(&mut self) {
        let mut selection = Selection::default();
        for (id, vertices) in self.selection.iter() {
            let rings = self.document[id].rings();
            let touched: BTreeSet<u32> = vertices.iter().map(|&vertex| rings.ring_of(vertex)).collect();
            selection.add(Selection::of_vertices(id, touched.into_iter().flat_map(|ring| rings.span(ring))));
        }
        self.select(selection);
    }

    /// The selected shapes, in the order of the list.
    pub fn selected_back_to_front(&self) -> Vec<ShapeId> {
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
