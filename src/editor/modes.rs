//! Objects and points are two modes. This goes into a group or a shape, and comes out again.

use super::pick::free_nodes;
use super::{Editor, Selection, Tool};
use crate::document::ShapeId;
use crate::scene::SceneShape;

impl Editor {
    /// Whether a shape, or a group around it, is selected.
    pub(crate) fn is_in_selection(&self, id: ShapeId) -> bool {
        self.selection.has(id)
            || self
                .document
                .ancestors(id)
                .any(|group| self.selection.has(group))
    }

    /// Whether the selected shapes show their points.
    pub(crate) fn shows_points(&self) -> bool {
        self.selection.is_inside() || self.tool == Tool::Bend
    }

    /// The shapes that can be selected among those directly in a group, or in none.
    fn selectable_in(&self, parent: Option<ShapeId>) -> impl Iterator<Item = ShapeId> {
        let children = self.document.children(parent).iter();
        children
            .filter(|layer| !layer.details.hidden && !layer.details.locked)
            .map(|layer| layer.id())
    }

    /// Selects the shapes of the selected groups or, if there is no group, shows the points of the selected shapes.
    pub(super) fn go_inside(&mut self) {
        let ids = self.selected_unlocked();
        if ids.iter().any(|&id| !self.scene[id].is_figure()) {
            let mut inner = Vec::new();
            for id in ids {
                match self.scene[id].is_figure() {
                    true => inner.push(id),
                    false => inner.extend(self.selectable_in(Some(id))),
                }
            }
            if !inner.is_empty() {
                self.select(Selection::of_shapes(inner));
            }
            return;
        }
        // A figure with holes has those to show first.
        let was_inside = self.selection.is_inside();
        let has_no_points = |shape: &SceneShape| {
            let is_alone = shape.nodes().ring_count() == 1;
            shape.circle().is_some()
                || (shape.path().is_some_and(|path| path.primitive(0).is_some())
                    && (is_alone || was_inside))
        };
        for &id in &ids {
            if has_no_points(&self.scene[id]) {
                self.expand(id);
                self.tell("It is now a path with nodes. Undo makes it a figure again.");
            }
        }
        if !ids.is_empty() {
            self.select(Selection::inside(ids));
            self.commit("Convert");
        }
    }

    /// Steps out of the vertices, then the shape, then each group.
    pub(super) fn come_out(&mut self) {
        let ids = self.selected_back_to_front();
        self.select(if self.selection.has_vertices() {
            Selection::inside(ids)
        } else if self.selection.is_inside() {
            Selection::of_shapes(ids)
        } else {
            Selection::of_shapes(self.parents_of(&ids))
        });
        self.focused_fault = None;
    }

    /// Widens some vertices to all of their shapes' own, and some shapes to all that are beside them.
    pub(super) fn select_all(&mut self) {
        if !self.selection.has_vertices() {
            let parent = self
                .selection
                .ids()
                .next()
                .and_then(|id| self.document.parent(id));
            return self.select(Selection::of_shapes(self.selectable_in(parent)));
        }
        let mut all = Selection::default();
        for shape in self.selected() {
            all.add(match shape.is_polygon() {
                true => Selection::of_vertices(shape.id(), 0..shape.nodes().points().len() as u32),
                false => {
                    Selection::of_vertices(shape.id(), free_nodes(shape).map(|(node, _)| node))
                }
            });
        }
        self.select(all);
    }
}
