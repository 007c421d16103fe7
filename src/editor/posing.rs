//! The commands on a shape's poses, and showing a blend without keeping it.

use super::Editor;
use crate::document::{Document, Limit, LiveShape, Objection, ShapeId};
use crate::geometry::blended;

impl Editor {
    /// The one selected shape, if it may be changed.
    pub(crate) fn posable(&self) -> Option<&LiveShape> {
        self.selection.only_shape().map(|id| &self.document[id]).filter(|shape| !shape.details().locked)
    }

    /// Makes an edit of that shape one undo step.
    pub(crate) fn edit_poses(&mut self, label: &'static str, edit: impl FnOnce(&mut Document, ShapeId)) {
        if let Some(id) = self.posable().map(LiveShape::id).filter(|_| self.is_idle()) {
            edit(self.edit(), id);
            self.commit(label);
        }
    }

    pub(crate) fn show_pose(&mut self, number: usize) {
        if let Some(id) = self.posable().map(LiveShape::id).filter(|_| self.is_settled()) {
            self.document.show_pose(id, number);
            self.focused_fault = None;
        }
    }

    pub(super) fn add_pose(&mut self) {
        let Some(shape) = self.posable() else { return };
        // The names count the rest, which stands in for the new pose.
        let poses = shape.pose_names().len().max(1);
        if let Err(limit) = Limit::check_poses(shape.rings().points().len(), poses) {
            self.notice = Some(Objection::from(limit).to_string());
            return;
        }
        if !shape.details().style.follows_poses() {
            self.notice = Some("A border or polar uvs cannot follow poses. Turn them off first.".to_owned());
            return;
        }
        // A path's nodes are not the points that it is about to have.
        let (id, is_polygon) = (shape.id(), shape.is_polygon());
        self.edit().add_pose(id);
        if !is_polygon {
            self.select(super::Selection::of_shapes([id]));
        }
        self.commit("Add pose");
    }

    pub(super) fn fit_triangles_to_poses(&mut self) {
        let mut is_found = true;
        self.edit_poses("Fit triangles", |document, id| is_found = document.fit_triangles_to_poses(id));
        self.notice = (!is_found).then(|| "No flips were found that make every blend hold.".to_owned());
    }

    /// Moves the selected shape part of the way from its rest to the shown pose, or to its first. The edit is left open,
    /// and must be [aborted](Self::abort) once it has been drawn. False if nothing moved.
    pub(crate) fn begin_blend(&mut self, share: f64) -> bool {
        let Some(shape) = self.posable().filter(|shape| shape.is_posed() && self.is_settled()) else { return false };
        let ends = shape.pose_points(0).iter().zip(shape.pose_points(shape.shown_pose().max(1)));
        let (id, moves): (_, Vec<_>) = (shape.id(), (0..).zip(ends.map(|(&a, &b)| blended(a, b, share))).collect());
        self.document.blend(id, &moves);
        true
    }
}
