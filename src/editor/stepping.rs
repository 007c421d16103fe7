//! Going through shapes, vertices and lists from the keyboard.

use super::{Editor, Selection};
use crate::geometry::Point;

/// The row after or before `current` among `count`, going round. Without a current one it is the first or the last.
pub(crate) fn stepped(current: Option<usize>, count: usize, forward: bool) -> Option<usize> {
    let last = count.checked_sub(1)?;
    Some(
        (current.unwrap_or(if forward { last } else { 0 }) + if forward { 1 } else { last })
            % count,
    )
}

impl Editor {
    /// Through every shape and group, front first.
    pub(super) fn step_shape(&mut self, forward: bool) {
        let current = self
            .selection
            .ids()
            .next()
            .and_then(|id| self.scene.position(id));
        if let Some(shape) =
            stepped(current, self.scene.shapes().len(), !forward).map(|at| &self.scene.shapes()[at])
        {
            let id = shape.id();
            let bounds = shape.bounds();
            self.select(Selection::of_shapes([id]));
            if !bounds.meets(self.camera.visible()) {
                self.bring_into_view(bounds.center());
            }
        }
    }

    pub(super) fn step_vertex(&mut self, forward: bool) {
        let Some(shape) = self.only_figure().filter(|shape| shape.circle().is_none()) else {
            return;
        };
        let current = self
            .selection
            .vertices(shape.id())
            .and_then(|nodes| nodes.first())
            .map(|&node| node as usize);
        if let Some(node) = stepped(current, shape.nodes().points().len(), forward) {
            let id = shape.id();
            let at = shape.nodes().points()[node];
            self.select(Selection::of_vertices(id, [node as u32]));
            self.bring_into_view(at);
        }
    }

    /// Centres a point that is off the canvas.
    pub(crate) fn bring_into_view(&mut self, point: Point) {
        if point.is_drawable() && !self.camera.visible().contains(point) {
            self.camera.look_at(point, self.camera.zoom);
        }
    }
}
