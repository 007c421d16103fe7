//! The one thing that flows back to the document: the segments and triangles that editing has left a shape with.

use super::error::MeshError;
use super::fill::Fill;
use super::locked::Locked;
use super::shape::SceneShape;
use super::tree::Scene;
use crate::document::{Document, EditError, Limit, Shape, ShapeId};
use crate::geometry::{Triangle, Triangulation, blended};
use crate::mesh::Diagonal;

impl Scene {
    /// Writes into the document the index buffers that edits have kept or mended, so that it saves and undoes them.
    /// A curve whose segments were held through the edits first gets more, if it needs them. Call it before a commit.
    pub fn keep_in(&mut self, document: &mut Document) {
        self.follow(document);
        let refined: Vec<_> = self
            .edited_shapes()
            .filter_map(SceneShape::with_refined_steps)
            .collect();
        document.amend(refined);
        self.follow(document);
        let kept: Vec<_> = self
            .edited_shapes()
            .filter_map(SceneShape::with_what_is_kept)
            .collect();
        document.amend(kept);
        self.adopt(document);
        document.refuse_if(
            document.has_open_edits() && self.is_too_large(),
            Limit::Points,
        );
        self.edited.clear();
    }

    fn edited_shapes(&self) -> impl Iterator<Item = &SceneShape> {
        self.edited.iter().filter_map(|&id| self.get(id))
    }

    /// Whether curves have come to more points than a document may have.
    fn is_too_large(&self) -> bool {
        let has_too_many =
            |shape: &SceneShape| matches!(shape.fill.error(), Some(MeshError::TooLarge(_)));
        let points = self.shapes.iter().map(SceneShape::weight).sum();
        Limit::check(0, points).is_err()
            || self
                .edited_shapes()
                .filter(|shape| shape.mesh().is_none())
                .any(has_too_many)
    }

    /// Why the document's open edits cannot be committed, if they cannot.
    pub(crate) fn edit_error(&self, document: &Document) -> Option<EditError> {
        document
            .edit_error()
            .or_else(|| self.is_too_large().then_some(Limit::Points.into()))
    }

    fn change_live(&mut self, id: ShapeId, change: impl FnOnce(&mut SceneShape)) {
        let Some(position) = self.position(id) else {
            return;
        };
        change(&mut self.shapes[position]);
        self.shapes[position].meshes.take();
        self.note_change(position);
    }

    /// Hands a deferred shape the triangulation of its current rings. This is not an edit.
    pub fn install(&mut self, id: ShapeId, triangulation: Triangulation) {
        self.edited.insert(id);
        self.change_live(id, |shape| {
            if let Fill::Live(live) = &mut shape.fill {
                live.install(triangulation);
            }
        });
    }

    /// Flips a diagonal, as an open edit of the document.
    pub(crate) fn flip(&mut self, document: &mut Document, id: ShapeId, diagonal: Diagonal) {
        self.change_live(id, |shape| {
            if let Fill::Live(live) = &mut shape.fill {
                live.flip(diagonal);
            }
        });
        if let Some((_, shape)) = self[id].with_what_is_kept() {
            document.set_shape(id, shape);
            self.adopt(document);
        }
    }

    /// Shows a pose, if there is one, which edits then change. This is not an edit.
    pub fn show_pose(&mut self, id: ShapeId, number: usize) {
        let polygon = self.get(id).and_then(|shape| shape.layer.source.polygon());
        if let Some(rings) = polygon
            .filter(|polygon| number <= polygon.poses.len())
            .map(|own| own.pose_rings(number))
        {
            self.change_live(id, |shape| {
                shape.pose = number;
                shape.show_points(&rings);
            });
        }
    }

    /// Shows a shape part of the way from its rest to the shown pose, or to its first, until a pose is shown again.
    pub fn show_blend(&mut self, id: ShapeId, share: f64) {
        self.change_live(id, |shape| {
            let mut rings = shape.rest();
            for (point, posed) in rings
                .points_mut()
                .iter_mut()
                .zip(shape.pose_points(shape.pose.max(1)))
            {
                *point = blended(*point, posed, share);
            }
            shape.show_points(&rings);
        });
    }
}

impl SceneShape {
    fn with_refined_steps(&self) -> Option<(ShapeId, Shape)> {
        let curves = self
            .curves
            .as_ref()
            .filter(|_| !self.is_topology_locked())?;
        let steps = curves.refined_steps();
        if steps == curves.steps {
            return None;
        }
        let mut shape = self.to_shape();
        shape.source.path_mut()?.steps = steps;
        Some((self.id(), shape))
    }

    /// The shape with the steps and the triangles that it has now, unless the document has those already.
    fn with_what_is_kept(&self) -> Option<(ShapeId, Shape)> {
        let topology = self.layer.source.topology()?;
        let kept = topology
            .kept
            .changed_to(&self.triangles_to_keep(), PartialEq::eq);
        let steps = self.curves.as_ref().map(|curves| &curves.steps);
        if kept.is_same(&topology.kept) && self.path().map(|path| &path.steps) == steps {
            return None;
        }
        let mut shape = self.to_shape();
        shape.source.topology_mut()?.kept = kept;
        if let Some((path, steps)) = shape.source.path_mut().zip(steps) {
            path.steps.clone_from(steps);
        }
        Some((self.id(), shape))
    }

    /// A locked buffer is kept even while it is folded.
    fn triangles_to_keep(&self) -> std::borrow::Cow<'_, [Triangle]> {
        let held = match self.mesh() {
            Some(live) if live.is_locked() => live.index_buffer(),
            _ => self.triangles(),
        };
        // The pose on show may have no triangles where the rest can.
        if held.is_empty() && self.is_posed() {
            let locked = Locked {
                rings: &self.rest(),
                kept: &[],
                quality: self.quality(),
                poses: self.layer.poses(),
            };
            return locked.best_triangles().unwrap_or_default().into();
        }
        held.into()
    }

    /// Triangles that hold in every blend of its poses, if any can be found.
    pub(crate) fn triangles_for_poses(&self) -> Option<Vec<Triangle>> {
        let kept = self.triangles_to_keep();
        let locked = Locked {
            rings: &self.rest(),
            kept: &kept,
            quality: self.quality(),
            poses: self.layer.poses(),
        };
        let found = locked.best_triangles().ok()?;
        Locked {
            kept: &found,
            ..locked
        }
        .triangles()
        .ok()
    }
}
