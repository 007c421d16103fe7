//! Making, changing and undoing groups, clips and booleans, and moving shapes about in the tree.

use std::collections::BTreeSet;

use super::{Editor, Selection};
use crate::document::{EditError, GroupKind, Layer, Shape, ShapeId, Slot, Source};
use crate::geometry::Boolean;
use crate::scene::SceneShape;

impl Editor {
    pub(super) fn parents_of(&self, ids: &[ShapeId]) -> BTreeSet<ShapeId> {
        ids.iter()
            .filter_map(|&id| self.document.parent(id))
            .collect()
    }

    /// Deletes those of some groups that have just lost their last shape, and so on outward. A frame stays.
    pub(super) fn remove_if_empty(&mut self, mut groups: BTreeSet<ShapeId>) {
        while !groups.is_empty() {
            let is_empty = |group: &Layer| !group.is_frame() && group.children().next().is_none();
            let empty: Vec<ShapeId> = groups
                .into_iter()
                .filter(|&id| self.document.get(id).is_some_and(is_empty))
                .collect();
            groups = self.parents_of(&empty);
            self.edit().remove(&empty);
        }
    }

    /// Has the groups stop clipping whose clip shapes are about to leave, or their next shapes would vanish.
    pub(super) fn release_clips(&mut self, leaving: &[ShapeId]) {
        for &id in leaving {
            if let Some(group) = self.document.parent(id)
                && self.scene[id].is_clip_shape_of(&self.scene[group])
            {
                self.edit().set_group_kind(group, GroupKind::Plain);
            }
        }
    }

    /// Puts the selected shapes into a new group, as one undo step, and selects it.
    pub(super) fn wrap_selection(&mut self, group: Shape, label: &'static str) {
        let ids = self.selected_back_to_front();
        let parents = self.parents_of(&ids);
        let id = self.edit().wrap(&ids, group);
        self.remove_if_empty(parents);
        self.select(Selection::of_shapes([id]));
        self.commit(label);
    }

    pub(super) fn empty_group(&self, stem: &str, kind: GroupKind) -> Shape {
        Shape::group(self.free_name(stem), kind, Vec::<Layer>::new())
    }

    pub(super) fn group_selection(&mut self) {
        self.wrap_selection(self.empty_group("Group", GroupKind::Plain), "Group");
    }

    /// A frame that is painted leaves its box behind as a shape.
    pub(super) fn ungroup_selection(&mut self) {
        let (groups, mut selected): (Vec<ShapeId>, Vec<ShapeId>) = self
            .selected_back_to_front()
            .into_iter()
            .partition(|&id| !self.scene[id].is_figure() && !self.scene[id].is_locked());
        let mut document = self.edit();
        for &id in &groups {
            let frame = &document[id];
            let style = &frame.details.style;
            if let Some(outline) = frame
                .source
                .path()
                .filter(|_| !style.is_unfilled || style.stroke.is_some())
            {
                let source = Source::Path(outline.clone(), frame.source.quality().into());
                let background = Layer::from(Shape {
                    details: frame.details.clone(),
                    source,
                });
                document.insert(
                    Slot {
                        parent: Some(id),
                        index: 0,
                    },
                    vec![background],
                );
            }
        }
        selected.extend(document.ungroup(&groups));
        drop(document);
        self.select(Selection::of_shapes(selected));
        self.commit("Ungroup");
    }

    /// The one selected shape, if it is a group.
    pub(crate) fn only_group(&self) -> Option<&SceneShape> {
        self.selection
            .only_shape()
            .map(|id| &self.scene[id])
            .filter(|shape| !shape.is_figure())
    }

    pub(super) fn selection_clips(&self) -> bool {
        matches!(
            self.only_group().and_then(SceneShape::group_kind),
            Some(GroupKind::Clip | GroupKind::Frame { clips: true, .. })
        )
    }

    /// Has a group or a frame clip its shapes, or stop doing so. Several shapes are clipped to the one at the back.
    pub(super) fn toggle_clip(&mut self) {
        let Some(group) = self.only_group() else {
            return self.wrap_selection(self.empty_group("Clip", GroupKind::Clip), "Clip");
        };
        let id = group.id();
        let kind = match group.group_kind().cloned() {
            Some(GroupKind::Frame { outline, clips }) => GroupKind::Frame {
                outline,
                clips: !clips,
            },
            Some(GroupKind::Plain) => GroupKind::Clip,
            _ => GroupKind::Plain,
        };
        self.edit().set_group_kind(id, kind);
        self.commit(if self.selection_clips() {
            "Clip"
        } else {
            "Stop clipping"
        });
    }

    /// Makes a boolean of the selected shapes with the look of the one at the back, or changes the one that is selected.
    pub(super) fn combine_selection(&mut self, boolean: Boolean) {
        if let Some(group) = self.only_group() {
            let id = group.id();
            let is_named_for = |old: Boolean| {
                group
                    .details()
                    .name
                    .starts_with(&format!("{} ", old.name()))
            };
            let is_renamed = matches!(group.group_kind(), Some(&GroupKind::Boolean(old)) if old != boolean && is_named_for(old));
            let name = if is_renamed {
                self.free_name(boolean.name())
            } else {
                group.details().name.clone()
            };
            self.edit().set_group_kind(id, GroupKind::Boolean(boolean));
            self.edit().edit_details(id, |details| details.name = name);
            return self.commit(boolean.name());
        }
        if self.selected().any(SceneShape::is_locked) {
            return self.tell("Select two or more shapes that are not locked.");
        }
        if self
            .selection
            .ids()
            .flat_map(|id| self.scene.subtree(id))
            .any(SceneShape::is_posed)
        {
            return self.refuse(EditError::LosesPoses);
        }
        let mut group = self.empty_group(boolean.name(), GroupKind::Boolean(boolean));
        if let Some(back) = self.styled().first().map(|shape| &shape.details().style) {
            group.details.style = back.to_filled();
        }
        self.wrap_selection(group, boolean.name());
        if self
            .only_group()
            .is_some_and(|group| group.rings().points().is_empty() && group.error().is_none())
        {
            self.tell(
                "Nothing is left of these shapes where they are now. Move one of them, or undo.",
            );
        }
    }

    /// Moves the selected shapes to a place in the tree, as one undo step.
    pub(crate) fn move_selection_to(&mut self, slot: Slot) {
        let ids = self.selected_back_to_front();
        let parents = self.parents_of(&ids);
        let mut leaving = ids.clone();
        leaving.retain(|&id| self.document.parent(id) != slot.parent);
        self.release_clips(&leaving);
        self.edit().move_to(&ids, slot);
        self.remove_if_empty(parents);
        self.select(Selection::of_shapes(ids));
        self.commit("Reorder");
    }
}
