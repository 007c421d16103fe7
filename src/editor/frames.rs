//! Frames: their names on the canvas, and which shapes belong in them.

use super::Editor;
use crate::document::{Contour, Figure, GroupKind, Path, Primitive, ShapeId};
use crate::geometry::{Bounds, Point, Transform};
use crate::scene::SceneShape;

/// The size of a frame's name on screen, in pixels.
const LABEL_HEIGHT: f64 = 19.0;
const LETTER_WIDTH: f64 = 7.0;
/// A frame that is narrower than this many pixels shows no name.
const LEAST_LABELLED: f64 = 24.0;

impl Editor {
    /// The frames that are in no group and show their names, each with where that is on screen.
    pub(crate) fn frame_labels(&self) -> impl Iterator<Item = (&SceneShape, Bounds)> {
        let frames = self
            .scene
            .frames()
            .filter(|frame| frame.is_outermost() && !frame.is_hidden());
        frames.filter_map(|frame| {
            let [a, b] = [frame.bounds().min, frame.bounds().max]
                .map(|corner| self.camera.screen_from_world(corner));
            let area = Bounds::between(a, b);
            let width = area
                .size()
                .x
                .min(LETTER_WIDTH * (frame.details().name.chars().count() + 1) as f64);
            let label = Bounds::between(area.min, area.min + Point::new(width, -LABEL_HEIGHT));
            let is_in_view = label.meets(Bounds::between(Point::ZERO, self.camera.viewport));
            (is_in_view && !frame.bounds().is_empty() && area.size().x >= LEAST_LABELLED)
                .then_some((frame, label))
        })
    }

    /// The front and innermost frame round a point that can take a shape, among those that `fits` allows.
    pub(super) fn frame_at(
        &self,
        point: Point,
        fits: impl Fn(&SceneShape) -> bool,
    ) -> Option<ShapeId> {
        let is_open =
            |frame: &&SceneShape| !frame.is_hidden() && !frame.is_locked() && !frame.is_operand();
        let mut around = self
            .scene
            .frames()
            .rev()
            .filter(|frame| frame.bounds().contains(point) && frame.surrounds(point));
        around
            .find(|frame| is_open(frame) && fits(frame))
            .map(SceneShape::id)
    }

    /// Moves the selected shapes that are in no other kind of group into the frame round a point, or out of their frames
    /// if there is none, as part of the open transaction.
    pub(crate) fn drop_selection_at(&mut self, point: Point) {
        let bounds = self.selection_bounds();
        let has_frames = self.selected().any(SceneShape::is_frame);
        let has_room = |frame: &SceneShape| {
            !has_frames
                || (frame.bounds().union(bounds) == frame.bounds() && frame.bounds() != bounds)
        };
        let target = self.frame_at(point, |frame| {
            !self.is_in_selection(frame.id()) && has_room(frame)
        });
        // A shape leaves its frame only once it is clear of it, wherever it was grabbed.
        let leaves = |id: ShapeId, frame: ShapeId| {
            let is_deeper = target
                .is_some_and(|target| self.document.ancestors(target).any(|outer| outer == frame));
            self.scene[frame].is_frame()
                && (is_deeper || !self.scene[frame].bounds().meets(self.scene[id].bounds()))
        };
        let mut ids = self.selected_unlocked();
        ids.retain(|&id| {
            self.document.parent(id) != target
                && self
                    .document
                    .parent(id)
                    .is_none_or(|parent| leaves(id, parent))
        });
        if !ids.is_empty() {
            let slot = self.document.front_of(target);
            self.edit().move_to(&ids, slot);
            self.select(self.selection.clone());
        }
    }

    /// The frame that the one selected shape is directly in, which it can be aligned to.
    pub(super) fn frame_of_lone_shape(&self) -> Option<&SceneShape> {
        let id = self
            .selection
            .only_shape()
            .filter(|_| !self.selection.has_vertices())?;
        Some(&self.scene[self.document.parent(id)?]).filter(|parent| parent.is_frame())
    }

    /// Moves the selected shapes into a frame, and to its middle unless they are over it, as part of the open transaction.
    pub(crate) fn put_selection_in(&mut self, frame: ShapeId) {
        let area = self.scene[frame].bounds();
        let bounds = self.selection_bounds();
        if !bounds.is_empty() && !bounds.meets(area) {
            self.transform_selection(Transform::carrying(bounds.center(), area.center()));
        }
        let ids = self.selected_back_to_front();
        let slot = self.document.front_of(Some(frame));
        self.edit().move_to(&ids, slot);
        self.select(self.selection.clone());
    }

    /// Has a frame that was just drawn take in the shapes beside it that it surrounds.
    pub(super) fn adopt_into(&mut self, frame: ShapeId) {
        let area = self.scene[frame].bounds();
        let fits = |shape: &SceneShape| {
            shape.id() != frame
                && !shape.is_locked()
                && !shape.bounds().is_empty()
                && area.union(shape.bounds()) == area
        };
        let siblings = self
            .document
            .children(self.document.parent(frame))
            .iter()
            .map(|layer| layer.id());
        let ids: Vec<ShapeId> = siblings.filter(|&id| fits(&self.scene[id])).collect();
        let slot = self.document.front_of(Some(frame));
        self.edit().move_to(&ids, slot);
    }

    /// Puts the selected shapes into a frame that just holds what they draw.
    pub(super) fn frame_selection(&mut self) {
        let within = self.selection.ids().flat_map(|id| self.scene.subtree(id));
        let strokes = within.filter_map(|shape| shape.meshes().as_ref().ok()?.stroke.as_ref());
        let area = self.selection_bounds().union(Bounds::of(
            strokes.flat_map(|mesh| mesh.positions.iter().copied()),
        ));
        if !(area.size().x > 0.0 && area.size().y > 0.0) {
            return self.tell("A frame needs a width and a height.");
        }
        let outline = Path::new(vec![Contour::Primitive(Primitive::new(
            Figure::Rectangle,
            area.center(),
            area.size(),
        ))]);
        self.wrap_selection(
            self.empty_group(
                "Frame",
                GroupKind::Frame {
                    outline,
                    clips: false,
                },
            ),
            "Frame selection",
        );
    }
}
