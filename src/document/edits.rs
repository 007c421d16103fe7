//! The edits of a document. Each panics if given a shape that the document does not have.

use super::history::Step;
use super::{Details, Document, LiveShape, Polygon, Shape, ShapeId, Source};
use crate::geometry::{Point, Quality, Splice};
use crate::mesh::{Circle, LiveMesh, Revision};

impl Document {
    /// Adds a shape in front of all others.
    pub fn add(&mut self, shape: LiveShape) {
        self.insert(self.shapes.len(), shape);
    }

    /// Adds a shape at a position in the list.
    pub fn insert(&mut self, position: usize, shape: LiveShape) {
        self.perform(Step::Insert(position, Box::new(shape)));
    }

    /// Deletes a shape.
    pub fn remove(&mut self, id: ShapeId) {
        self.perform(Step::Remove(self.positions[&id]));
    }

    /// Puts any number of shapes in the place of one.
    pub fn replace(&mut self, id: ShapeId, shapes: impl IntoIterator<Item = LiveShape>) {
        let position = self.positions[&id];
        self.remove(id);
        (position..).zip(shapes).for_each(|(position, shape)| self.insert(position, shape));
    }

    /// Moves a shape to another position in the list.
    pub fn reorder(&mut self, id: ShapeId, to: usize) {
        let (from, to) = (self.positions[&id], to.min(self.shapes.len() - 1));
        if from != to {
            self.perform(Step::Reorder { from, to });
        }
    }

    /// Changes a shape's name or look.
    pub fn edit_details(&mut self, id: ShapeId, edit: impl FnOnce(&mut Details)) {
        let mut details = self[id].details.clone();
        edit(&mut details);
        if details != self[id].details {
            self.perform(Step::Details(self.positions[&id], details));
        }
    }

    /// Changes a shape that is a circle.
    pub fn set_circle(&mut self, id: ShapeId, circle: Circle) {
        if self[id].circle().is_some_and(|old| old != circle) {
            self.perform(Step::Circle(self.positions[&id], circle));
        }
    }

    /// Turns a circle into a polygon of its rim's points. Returns the polygon's id.
    pub fn make_polygon(&mut self, id: ShapeId) -> ShapeId {
        if self[id].circle().is_none() {
            return id;
        }
        let polygon = Polygon { rings: self[id].rings().clone(), quality: Quality::Delaunay, kept: Vec::new() };
        let shape = LiveShape::new(Shape { details: self[id].details.clone(), source: Source::Polygon(polygon) });
        let polygon_id = shape.id();
        self.replace(id, [shape]);
        polygon_id
    }

    /// Moves vertices of a polygon.
    pub fn move_vertices(&mut self, id: ShapeId, moves: &[(u32, Point)]) {
        let rings = self[id].rings();
        if moves.iter().any(|&(vertex, point)| rings.point(vertex) != point) {
            self.edit_mesh(id, |mesh| mesh.move_vertices(moves));
        }
    }

    /// Adds or removes points of a polygon.
    pub fn splice(&mut self, id: ShapeId, splice: &Splice) {
        self.edit_mesh(id, |mesh| mesh.splice(splice));
    }

    /// Triangulates a polygon afresh.
    pub fn retriangulate(&mut self, id: ShapeId, quality: Quality) {
        self.edit_mesh(id, |mesh| mesh.retriangulate(quality));
    }

    fn edit_mesh(&mut self, id: ShapeId, edit: impl FnOnce(&mut LiveMesh) -> Revision) {
        if self[id].polygon().is_some() {
            let position = self.positions[&id];
            self.history.record(Step::Mesh(position, edit(&mut self.shapes[position].mesh)));
            self.note_change(position);
        }
    }

    fn perform(&mut self, step: Step) {
        let inverse = self.apply(step);
        self.history.record(inverse);
    }
}
