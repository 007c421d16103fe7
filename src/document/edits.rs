//! The edits of a document. Each panics if given a shape that the document does not have.

use super::body::Body;
use super::history::Step;
use super::{Details, Document, Limit, LiveShape, MAX_CONTOURS, MAX_POINTS, Objection, Path, Polygon, ShapeId, Source};
use crate::geometry::{Point, Quality, Splice, UNIT_AXES};
use crate::mesh::{Circle, Diagonal, LiveMesh, Revision, TransformedCircle};

impl Document {
    /// Adds shapes in front of all others.
    pub(crate) fn add(&mut self, shapes: impl IntoIterator<Item = LiveShape>) {
        self.insert(self.shapes.len(), shapes);
    }

    /// Adds shapes at a position in the list.
    pub(crate) fn insert(&mut self, position: usize, shapes: impl IntoIterator<Item = LiveShape>) {
        self.perform_exchange(Vec::new(), (position..).zip(shapes).collect());
    }

    /// Adds each shape right in front of another. Those must be given from back to front.
    pub(crate) fn insert_in_front_of(&mut self, shapes: Vec<(ShapeId, LiveShape)>) {
        let arriving = (1..).zip(shapes).map(|(added, (id, shape))| (self.positions[&id] + added, shape));
        self.perform_exchange(Vec::new(), arriving.collect());
    }

    /// Deletes shapes.
    pub(crate) fn remove(&mut self, ids: &[ShapeId]) {
        let mut leaving: Vec<usize> = ids.iter().map(|id| self.positions[id]).collect();
        leaving.sort_unstable();
        self.perform_exchange(leaving, Vec::new());
    }

    /// Puts any number of shapes in the place of each of some.
    pub(crate) fn replace(&mut self, mut changes: Vec<(ShapeId, Vec<LiveShape>)>) {
        changes.sort_by_key(|change| self.positions[&change.0]);
        let (mut leaving, mut arriving) = (Vec::new(), Vec::new());
        for (id, shapes) in changes {
            self.object_if(self[id].is_posed(), Objection::LosesPoses);
            let position = self.positions[&id];
            arriving.extend((position - leaving.len() + arriving.len()..).zip(shapes));
            leaving.push(position);
        }
        self.perform_exchange(leaving, arriving);
    }

    /// Puts another document's shapes in the place of all these.
    pub(crate) fn replace_all(&mut self, other: Self) {
        let leaving = (0..self.shapes.len()).collect();
        self.perform(Step::Exchange(leaving, other.shapes.into_iter().enumerate().collect()));
    }

    fn perform_exchange(&mut self, leaving: Vec<usize>, arriving: Vec<(usize, LiveShape)>) {
        if leaving.len() + arriving.len() > 0 {
            self.perform(Step::Exchange(leaving, arriving));
        }
    }

    /// Moves a shape to another position in the list.
    pub(crate) fn reorder(&mut self, id: ShapeId, to: usize) {
        let (from, to) = (self.positions[&id], to.min(self.shapes.len() - 1));
        if from != to {
            self.perform(Step::Reorder { from, to });
        }
    }

    /// Changes a shape's name or look.
    pub(crate) fn edit_details(&mut self, id: ShapeId, edit: impl FnOnce(&mut Details)) {
        let mut details = self[id].details.clone();
        edit(&mut details);
        if details != self[id].details {
            let loses_poses =
                self[id].is_posed() && self[id].details.style.follows_poses() && !details.style.follows_poses();
            self.object_if(loses_poses, Objection::LosesPoses);
            self.perform(Step::Details(self.positions[&id], details));
        }
    }

    /// Changes a circle's centre, radius and segments, and keeps its turn and its stretch.
    pub(crate) fn set_circle(&mut self, id: ShapeId, circle: Circle) {
        let axes = self[id].transformed_circle().map_or(UNIT_AXES, |old| old.axes);
        self.set_transformed_circle(id, TransformedCircle { circle, axes });
    }

    /// Makes a shape this circle.
    pub(crate) fn set_transformed_circle(&mut self, id: ShapeId, circle: TransformedCircle) {
        if self[id].transformed_circle() != Some(circle) {
            self.edit_body(id, |body| body.set_circle(circle));
        }
    }

    /// Makes a shape this path. Its segment counts are held until [`Self::commit`], and then raised if they must be.
    pub(crate) fn set_path(&mut self, id: ShapeId, path: Path) {
        if self[id].path() == Some(&path) {
            return;
        }
        self.object_if(self[id].is_posed(), Objection::LosesPoses);
        self.object_if(path.contours.len() > MAX_CONTOURS, Limit::Contours);
        match path.flatten_within(MAX_POINTS) {
            Some(flat) => self.edit_body(id, |body| body.set_path(path, flat)),
            None => self.object_if(true, Limit::Points),
        }
        self.coarse.insert(id);
    }

    /// Changes a shape as a path, which a polygon or a circle first becomes.
    pub fn edit_path(&mut self, id: ShapeId, edit: impl FnOnce(&mut Path)) {
        let mut path = self[id].to_path();
        edit(&mut path);
        self.set_path(id, path);
    }

    pub(super) fn refine_paths(&mut self) {
        for id in std::mem::take(&mut self.coarse) {
            if let Some(path) = self.get(id).and_then(|shape| shape.body.refined()) {
                self.set_path(id, path);
            }
        }
        self.coarse.clear();
    }

    /// Turns a circle or a path into a polygon of its rings' points.
    pub(crate) fn make_polygon(&mut self, id: ShapeId) {
        let shape = &self[id];
        if !shape.is_polygon() {
            let polygon = shape.body.polygon();
            let polygon = if shape.circle().is_some() { Polygon::new(polygon.rings, shape.quality()) } else { polygon };
            self.edit_body(id, |body| *body = Body::new(Source::Polygon(polygon)));
        }
    }

    pub(super) fn edit_body(&mut self, id: ShapeId, edit: impl FnOnce(&mut Body)) {
        let position = self.positions[&id];
        if !self.history.holds_body(position) {
            self.history.record(Step::Body(position, Box::new(self.shapes[position].body.clone())));
        }
        edit(&mut self.shapes[position].body);
        self.note_change(position);
    }

    /// Flips a diagonal of a polygon or a path.
    pub(crate) fn flip(&mut self, id: ShapeId, diagonal: Diagonal) {
        self.edit_mesh(id, |mesh| mesh.flip(diagonal));
    }

    /// Moves vertices of a polygon.
    pub fn move_vertices(&mut self, id: ShapeId, moves: &[(u32, Point)]) {
        let rings = self[id].rings();
        if self[id].is_polygon() && moves.iter().any(|&(vertex, point)| rings.point(vertex) != point) {
            self.edit_mesh(id, |mesh| mesh.move_vertices(moves));
        }
    }

    /// Adds or removes points of a polygon.
    pub fn splice(&mut self, id: ShapeId, splice: &Splice) {
        if self[id].is_polygon() {
            self.splice_poses(id, splice);
            self.edit_mesh(id, |mesh| mesh.splice(splice));
        }
    }

    /// Triangulates a polygon afresh, and a path after flattening it afresh.
    pub fn retriangulate(&mut self, id: ShapeId, quality: Quality) {
        if self[id].path().is_some() {
            self.edit_path(id, |path| path.steps.clear());
        }
        self.edit_mesh(id, |mesh| mesh.retriangulate(quality));
    }

    pub(super) fn edit_mesh(&mut self, id: ShapeId, edit: impl FnOnce(&mut LiveMesh) -> Revision) {
        if self[id].mesh().is_some() {
            let position = self.positions[&id];
            if let Some(shown) = self[id].is_posed().then(|| self[id].shown_pose()) {
                self.history.poses.entry(id).or_insert(shown);
            }
            self.history.record(Step::Mesh(position, edit(&mut self.shapes[position].body.mesh)));
            self.note_change(position);
        }
    }

    fn perform(&mut self, step: Step) {
        let inverse = self.apply(step);
        self.history.record(inverse);
    }
}
