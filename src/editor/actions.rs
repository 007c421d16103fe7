//! Adding, deleting, copying, hiding and restyling shapes. Each command is one undo step.

use rustc_hash::FxHashSet;

use super::{Editor, Grid, Request, Selection};
use crate::document::{Color, Details, GroupKind, Layer, Shape, ShapeId, Source, Stroke, Style};
use crate::geometry::{Cap, Join, Point, StrokeGeometry};
use crate::scene::{Scene, SceneShape};

/// New shapes take these in turn. None is red, which is kept for faults.
const PALETTE: [Color; 6] = [
    Color([0x5b, 0x8d, 0xef, 0xff]),
    Color([0x2f, 0xb8, 0xa0, 0xff]),
    Color([0x9b, 0x7b, 0xea, 0xff]),
    Color([0xe0, 0xb0, 0x45, 0xff]),
    Color([0x45, 0xb4, 0xd9, 0xff]),
    Color([0x84, 0xb8, 0x4f, 0xff]),
];

impl Editor {
    /// `stem` and the first number that no shape has after it.
    pub(super) fn free_name(&self, stem: &str) -> String {
        let names = self
            .scene
            .shapes()
            .iter()
            .map(|shape| shape.details().name.as_str());
        let taken: FxHashSet<&str> = names.filter(|name| name.starts_with(stem)).collect();
        (1..)
            .map(|number| format!("{stem} {number}"))
            .find(|name| !taken.contains(name.as_str()))
            .unwrap_or_default()
    }

    /// A stroke along the middle that is two or three pixels wide.
    pub(super) fn line_stroke(&self, color: Color) -> Stroke {
        let width = Grid::at_zoom(4.0 * self.camera.zoom).step();
        Stroke {
            color,
            geometry: StrokeGeometry {
                join: Join::Round,
                cap: Cap::Round,
                ..StrokeGeometry::new(width)
            },
        }
    }

    /// Adds a shape with the next free name and colour to the frame that it was begun in, as part of the open
    /// transaction, and selects it. An open path is stroked, and not filled.
    pub(super) fn add_drawn(&mut self, stem: &str, source: Source, begun_at: Point) -> ShapeId {
        let mut details = Details::named(self.free_name(stem));
        let color = PALETTE[self.scene.shapes().len() % PALETTE.len()];
        match &source {
            Source::Group(_) => details.style.is_unfilled = true,
            Source::Path(path, _) if path.is_open() => {
                details.style = Style {
                    is_unfilled: true,
                    stroke: Some(self.line_stroke(color)),
                    ..Style::default()
                };
            }
            _ => details.style.color = Some(color),
        }
        let layer = Layer::from(Shape { details, source });
        let id = layer.id();
        let slot = self.document.front_of(self.frame_at(begun_at, |_| true));
        self.edit().insert(slot, vec![layer]);
        self.select(Selection::of_shapes([id]));
        id
    }

    /// Adds shapes in front, as part of the open transaction, and selects them. `scene` has their meshes.
    pub(crate) fn add_shapes(&mut self, layers: Vec<Layer>, scene: Scene) {
        self.scene.prepare(scene);
        let ids: Vec<ShapeId> = layers.iter().map(Layer::id).collect();
        let slot = self.document.front_of(None);
        self.edit().insert(slot, layers);
        self.select(Selection::of_new_shapes(
            ids.iter().map(|&id| &self.scene[id]),
        ));
    }

    /// Replaces shapes, as part of the open transaction, and selects the new ones.
    pub(crate) fn replace_shapes(&mut self, changes: Vec<(ShapeId, Vec<Shape>)>) {
        let was_inside = self.selection.is_inside();
        let ids = self.edit().replace(changes);
        self.select(if was_inside {
            Selection::inside(ids)
        } else {
            Selection::of_shapes(ids)
        });
    }

    /// The selected shapes, in the order that they are drawn.
    pub(crate) fn selected_back_to_front(&self) -> Vec<ShapeId> {
        let mut ids: Vec<ShapeId> = self.selection.ids().collect();
        ids.sort_by_cached_key(|&id| self.scene.position(id));
        ids
    }

    /// The same without those that are locked.
    pub(super) fn selected_unlocked(&self) -> Vec<ShapeId> {
        let mut ids = self.selected_back_to_front();
        ids.retain(|&id| !self.scene[id].is_locked());
        ids
    }

    /// The shapes that a change of style goes to, from back to front. A group that has none passes it on.
    pub(crate) fn styled(&self) -> Vec<&SceneShape> {
        let mut styled = Vec::new();
        for id in self.selected_back_to_front() {
            self.collect_styled(&self.scene[id], &mut styled);
        }
        styled
    }

    fn collect_styled<'a>(&'a self, shape: &'a SceneShape, styled: &mut Vec<&'a SceneShape>) {
        let skipped = match shape.group_kind() {
            Some(GroupKind::Plain) => 0,
            Some(GroupKind::Clip) => 1,
            _ => return styled.push(shape),
        };
        for child in self.scene.children_of(shape.id()).skip(skipped) {
            self.collect_styled(child, styled);
        }
    }

    /// Changes the style of the selection, as part of the open transaction.
    pub(crate) fn edit_style(&mut self, edit: impl Fn(&mut Style)) {
        let ids: Vec<ShapeId> = self.styled().into_iter().map(SceneShape::id).collect();
        self.edit_details(&ids, |details| edit(&mut details.style));
    }

    /// The same with the value that a field has returned, if it has.
    pub(crate) fn restyle<T: Clone>(
        &mut self,
        label: &'static str,
        given: Option<T>,
        edit: impl Fn(&mut Style, T),
    ) {
        if let Some(value) = given {
            self.edit_field(label, |editor| {
                editor.edit_style(|style| edit(style, value.clone()));
            });
        }
    }

    fn edit_details(&mut self, ids: &[ShapeId], edit: impl Fn(&mut Details)) {
        let mut document = self.edit();
        for &id in ids {
            document.edit_details(id, &edit);
        }
    }

    /// Hides the shapes, or shows them if all are hidden.
    pub(crate) fn toggle_hidden(&mut self, ids: &[ShapeId]) {
        let hidden = ids.iter().any(|&id| !self.document[id].details.hidden);
        self.edit_details(ids, |details| details.hidden = hidden);
        self.commit(if hidden { "Hide" } else { "Show" });
    }

    /// Locks the shapes, or unlocks them if all are locked.
    pub(crate) fn toggle_locked(&mut self, ids: &[ShapeId]) {
        let locked = ids.iter().any(|&id| !self.document[id].details.locked);
        self.edit_details(ids, |details| details.locked = locked);
        self.commit(if locked { "Lock" } else { "Unlock" });
    }

    pub(super) fn rename(&mut self) {
        if let Some(id) = self.selection.only_shape() {
            self.ask(Request::Rename(id));
        }
    }

    pub(crate) fn rename_shape(&mut self, id: ShapeId, name: String) {
        self.edit().edit_details(id, |details| details.name = name);
        self.commit("Rename");
    }

    /// Takes back a point of the outline that is being drawn, or else gives up the gesture, or else undoes a step.
    pub(super) fn undo(&mut self) {
        if self.draft().is_some() {
            self.take_back_point();
        } else if self.is_idle() {
            self.step_history(false);
        } else {
            self.cancel_gesture();
        }
    }

    pub(super) fn redo(&mut self) {
        self.step_history(true);
    }

    /// The selected shapes, or else all that are visible.
    pub(crate) fn layers_to_copy(&self) -> Vec<Layer> {
        if self.selection.is_empty() {
            return self
                .document
                .shapes()
                .iter()
                .filter(|layer| !layer.details.hidden)
                .cloned()
                .collect();
        }
        self.selected_back_to_front()
            .into_iter()
            .map(|id| self.document[id].clone())
            .collect()
    }

    pub(super) fn copy(&mut self) {
        self.ask(Request::Copy(self.layers_to_copy()));
    }

    pub(super) fn cut(&mut self) {
        self.copy();
        self.delete();
    }

    /// Deletes the selected vertices if there are any, and otherwise the selected shapes.
    pub(super) fn delete(&mut self) {
        if self.draft().is_some() {
            return self.take_back_point();
        }
        let selection = self.selection.clone();
        let has_vertices = selection.has_vertices();
        let mut kept = Vec::new();
        let mut doomed = Vec::new();
        for (id, vertices) in selection.iter() {
            let survives = match vertices.is_empty() {
                _ if self.scene[id].is_locked() => true,
                true => has_vertices,
                false => self.delete_vertices(id, vertices),
            };
            if survives {
                kept.push(id);
            } else {
                doomed.push(id);
            }
        }
        let parents = self.parents_of(&doomed);
        self.release_clips(&doomed);
        self.edit().remove(&doomed);
        self.remove_if_empty(parents);
        self.select(if has_vertices {
            Selection::inside(kept)
        } else {
            Selection::of_shapes(kept)
        });
        self.commit("Delete");
    }

    pub(super) fn duplicate(&mut self) {
        self.duplicate_selection();
        self.commit("Duplicate");
    }

    /// Copies the selected shapes, as part of the open transaction, and selects the copies.
    pub(super) fn duplicate_selection(&mut self) {
        let mut changes = Vec::new();
        let mut copies = Vec::new();
        for id in self.selected_back_to_front() {
            let original = self.document[id].clone();
            let mut copy = original.duplicate();
            copy.make_mut().details.name += " copy";
            copies.push(copy.id());
            changes.push((id, vec![original, copy]));
        }
        self.edit().exchange(changes);
        self.select(Selection::of_shapes(copies));
    }
}
