//! The commands on a shape's poses, and showing a blend without keeping it.

use super::{Editor, Selection};
use crate::document::{Document, EditError, Limit, ShapeId};
use crate::scene::SceneShape;

impl Editor {
    /// The one selected shape, if it has points of its own and may be changed.
    pub(crate) fn only_figure(&self) -> Option<&SceneShape> {
        self.selection
            .only_shape()
            .map(|id| &self.scene[id])
            .filter(|shape| shape.is_figure() && !shape.is_locked())
    }

    /// Makes an edit of that shape one undo step.
    pub(crate) fn edit_poses(
        &mut self,
        label: &'static str,
        edit: impl FnOnce(&mut Document, ShapeId),
    ) {
        if let Some(id) = self
            .only_figure()
            .map(SceneShape::id)
            .filter(|_| self.is_idle())
        {
            edit(&mut self.edit(), id);
            self.commit(label);
        }
    }

    pub(crate) fn show_pose(&mut self, number: usize) {
        if let Some(id) = self
            .only_figure()
            .map(SceneShape::id)
            .filter(|_| self.is_between_edits())
        {
            self.scene.show_pose(id, number);
            self.focused_fault = None;
        }
    }

    pub(super) fn toggle_topology_lock(&mut self) {
        let is_locked = self
            .only_figure()
            .is_some_and(SceneShape::is_topology_locked);
        self.edit_poses("Lock topology", |document, id| {
            document.lock_topology(id, !is_locked);
        });
    }

    pub(super) fn add_pose(&mut self) {
        let Some(shape) = self.only_figure() else {
            return;
        };
        // The names count the rest, which stands in for the new pose.
        let poses = shape.pose_names().len().max(1);
        if let Err(limit) = Limit::check_poses(shape.rings().points().len(), poses) {
            return self.refuse(EditError::from(limit));
        }
        if !shape.details().style.follows_poses() {
            return self.tell("A stroke or polar uvs cannot follow poses. Turn them off first.");
        }
        if shape.is_operand()
            || shape.is_open()
            || (shape.mesh().is_none() && shape.circle().is_none())
        {
            return self.tell("Only one filled outline with its holes can have poses, and not as part of a boolean.");
        }
        let id = shape.id();
        let shown = shape.shown_pose();
        // A path's nodes are not the points that it is about to have.
        let selection = if shape.is_polygon() && self.selection.is_inside() {
            self.selection.clone()
        } else {
            Selection::inside([id])
        };
        self.edit().add_pose(id, shown);
        self.scene.keep_in(&mut self.document);
        self.scene.show_pose(id, poses);
        self.select(selection);
        self.commit("Add pose");
    }

    pub(super) fn fit_triangles_to_poses(&mut self) {
        match self.only_figure().and_then(SceneShape::triangles_for_poses) {
            Some(triangles) => self.edit_poses("Fit triangles", |document, id| {
                document.edit_topology(id, |topology| topology.kept = triangles.into());
            }),
            None => self.tell("No flips were found that make every blend hold."),
        }
    }

    /// Shows the selected shape part of the way from its rest to the shown pose, or to its first, until
    /// [`Self::end_blend`], which must come before anything else is done.
    pub(crate) fn begin_blend(&mut self, share: f64) {
        self.blended = self
            .only_figure()
            .filter(|shape| shape.is_posed() && self.is_between_edits())
            .map(SceneShape::id);
        if let Some(id) = self.blended {
            self.scene.show_blend(id, share);
        }
    }

    pub(crate) fn is_blending(&self) -> bool {
        self.blended.is_some()
    }

    pub(crate) fn end_blend(&mut self) {
        if let Some(id) = self.blended.take() {
            self.scene.show_pose(id, self.scene[id].shown_pose());
        }
    }
}
