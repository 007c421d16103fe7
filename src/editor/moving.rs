//! Transforming the selection by typed numbers and by the arrow keys.

use super::origins::Origins;
use super::{Editor, Selection};
use crate::geometry::{Point, Transform};

/// How many pixels an arrow key moves the view.
const PAN_STEP: f64 = 40.0;

impl Editor {
    /// Transforms the selection, as part of the open transaction.
    pub(crate) fn transform_selection(&mut self, transform: Transform) {
        self.transform_part(&self.selection.clone(), transform);
    }

    /// Transforms some shapes or nodes, as part of the open transaction.
    pub(crate) fn transform_part(&mut self, part: &Selection, transform: Transform) {
        let grid = (!transform.is_translation()).then(|| self.grid());
        Origins::of(&self.scene, part).apply(&mut self.edit(), transform, grid);
    }

    /// Scales the selection to a size, about the least corner of its box, as part of the open transaction.
    pub(crate) fn resize_selection(&mut self, wanted: Point) {
        // Rounded corners keep their radii, so the box does not scale exactly, and has to be measured again.
        for _ in 0..12 {
            let bounds = self.selection_bounds();
            // A line has no thickness to scale.
            let factor = |wanted: f64, size: f64| if size > 0.0 { wanted / size } else { 1.0 };
            let factors = Point::new(
                factor(wanted.x, bounds.size().x),
                factor(wanted.y, bounds.size().y),
            );
            if !factors.is_drawable() || factors.distance(Point::new(1.0, 1.0)) < 1e-12 {
                break;
            }
            let scaling = Transform::scaling(bounds.min, Point::new(1.0, 0.0), factors);
            let grid = self.grid();
            Origins::for_resizing(&self.scene, &self.selection).apply(
                &mut self.edit(),
                scaling,
                Some(grid),
            );
        }
    }

    /// Moves the selection by some grid steps to the right and down the screen, as one undo step.
    /// With nothing selected, it moves the view.
    pub(crate) fn nudge(&mut self, steps: Point) {
        if self.selection.is_empty() || self.preview().is_some() {
            self.camera.pan(steps * -PAN_STEP);
        } else if self.is_idle() {
            let grid = self.grid();
            let offset = Point::new(
                grid.line(steps.x),
                grid.line(steps.y * self.camera.scale().y.signum()),
            );
            Origins::of(&self.scene, &self.selection).apply(
                &mut self.edit(),
                Transform::carrying(Point::ZERO, offset),
                Some(grid),
            );
            self.commit("Nudge");
        }
    }
}
