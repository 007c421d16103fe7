//! Flipping, aligning and distributing the selection, and putting the result of a boolean in its place.

use super::moving::Origins;
use super::{Editor, Selection};
use crate::document::{LiveShape, Shape, ShapeId};
use crate::geometry::{Boolean, Bounds, Point, Rings, Transform, combine};

fn along(point: Point, axis: usize) -> f64 {
    <[f64; 2]>::from(point)[axis]
}

/// The shapes that a boolean makes of `shapes`, with the look of the one at the back, or why there are none.
pub(crate) fn combined(shapes: &[Shape], boolean: Boolean) -> Result<Vec<Shape>, String> {
    let rings: Vec<_> = shapes.iter().map(Shape::rings).collect();
    match combine(&rings.iter().map(AsRef::as_ref).collect::<Vec<&Rings>>(), boolean) {
        Ok(pieces) if pieces.is_empty() => Err("Nothing would be left.".to_owned()),
        Ok(pieces) => Ok(shapes[0].pieces(pieces)),
        Err(error) => Err(format!("These shapes cannot be combined: {error}.")),
    }
}

impl Editor {
    /// The selected shapes that are not locked, from back to front, or why one of them cannot be worked on.
    pub(crate) fn operands(&self) -> Result<Vec<&LiveShape>, String> {
        let shapes = self
            .selected_back_to_front()
            .into_iter()
            .map(|id| &self.document[id])
            .filter(|shape| !shape.details().locked);
        let valid = |shape: &'_ LiveShape| {
            shape
                .refusal()
                .map_or(Ok(()), |_| Err(format!("“{}” is refused. Fix or repair it first.", shape.details().name)))
        };
        shapes.map(|shape| valid(shape).map(|()| shape)).collect()
    }

    /// Puts `shapes` where the first of `ids` is, deletes the others, and selects the result, as one undo step.
    pub(crate) fn replace_shapes(&mut self, ids: &[ShapeId], shapes: Vec<LiveShape>, label: &'static str) {
        let selection = Selection::of_shapes(shapes.iter().map(LiveShape::id));
        self.edit()
            .replace(ids.iter().copied().zip([shapes].into_iter().chain(std::iter::repeat_with(Vec::new))).collect());
        self.select(selection);
        self.commit(label);
    }

    pub(super) fn flip_selection(&mut self, factors: [f64; 2]) {
        self.transform_selection(Transform::scaling(
            self.selection_bounds().center(),
            Point::new(1.0, 0.0),
            factors.into(),
        ));
        self.commit("Flip");
    }

    /// Each thing that is selected: a whole shape, or one node. With its box.
    fn items(&self) -> Vec<(Selection, Bounds)> {
        let of_shape = |(id, nodes): (ShapeId, &std::collections::BTreeSet<u32>)| match nodes.is_empty() {
            true => vec![Selection::of_shapes([id])],
            false => nodes.iter().map(|&node| Selection::of_vertices(id, [node])).collect(),
        };
        let items = self.selection.iter().flat_map(of_shape).map(|item| (item.bounds(&self.document), item));
        items.filter(|item| !item.0.is_empty()).map(|(bounds, item)| (item, bounds)).collect()
    }

    fn slide(&mut self, item: &Selection, axis: usize, from: f64, to: f64) {
        let on_axis = |value: f64| if axis == 0 { Point::new(value, 0.0) } else { Point::new(0.0, value) };
        let (origins, grid) = (Origins::of(&self.document, item), self.grid());
        origins.apply(self.edit(), Transform::carrying(on_axis(from), on_axis(to)), Some(grid));
    }

    /// `side` picks the point of a box that is lined up. Top and bottom are as they are on screen.
    pub(super) fn align_selection(&mut self, axis: usize, side: i8) {
        let side = if axis == 1 && self.camera.y_down { -side } else { side };
        let edge = |bounds: Bounds| along([bounds.min, bounds.center(), bounds.max][(side + 1) as usize], axis);
        let target = edge(self.selection_bounds());
        self.items().into_iter().for_each(|(item, bounds)| self.slide(&item, axis, edge(bounds), target));
        self.commit("Align");
    }

    /// Leaves equal gaps.
    pub(super) fn distribute_selection(&mut self, axis: usize) {
        let (mut items, all) = (self.items(), self.selection_bounds());
        items.sort_by(|a, b| along(a.1.center(), axis).total_cmp(&along(b.1.center(), axis)));
        let taken: f64 = items.iter().map(|item| along(item.1.size(), axis)).sum();
        let (gap, mut next) =
            ((along(all.size(), axis) - taken) / (items.len() as f64 - 1.0).max(1.0), along(all.min, axis));
        for (item, bounds) in items {
            self.slide(&item, axis, along(bounds.min, axis), next);
            next += along(bounds.size(), axis) + gap;
        }
        self.commit("Distribute");
    }
}
