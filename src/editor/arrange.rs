//! Flipping, aligning, distributing and reordering the selection.

use crate::scene::SceneShape;
use std::collections::BTreeSet;

use super::origins::Origins;
use super::{Editor, Selection};
use crate::document::{Layer, ShapeId};
use crate::geometry::{Bounds, Point, Transform};

fn along(point: Point, axis: usize) -> f64 {
    <[f64; 2]>::from(point)[axis]
}

impl Editor {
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
        let of_shape = |(id, nodes): (ShapeId, &BTreeSet<u32>)| match nodes.is_empty() {
            true => vec![Selection::of_shapes([id])],
            false => nodes
                .iter()
                .map(|&node| Selection::of_vertices(id, [node]))
                .collect(),
        };
        let items = self
            .selection
            .iter()
            .flat_map(of_shape)
            .map(|item| (item.bounds(&self.scene), item));
        items
            .filter(|item| !item.0.is_empty())
            .map(|(bounds, item)| (item, bounds))
            .collect()
    }

    /// Moves each item along an axis, so that its first coordinate becomes its second.
    fn slide(&mut self, axis: usize, slides: Vec<(Selection, [f64; 2])>) {
        let on_axis = |value: f64| {
            if axis == 0 {
                Point::new(value, 0.0)
            } else {
                Point::new(0.0, value)
            }
        };
        let grid = self.grid();
        // Several nodes may be of one shape, so each slide starts from the one before.
        for (item, [from, to]) in slides {
            Origins::of(&self.scene, &item).apply(
                &mut self.edit(),
                Transform::carrying(on_axis(from), on_axis(to)),
                Some(grid),
            );
        }
    }

    /// `side` picks the point of a box that is lined up. Top and bottom are as they are on screen.
    pub(super) fn align_selection(&mut self, axis: usize, side: i8) {
        let side = if axis == 1 && self.camera.y_down {
            -side
        } else {
            side
        };
        let edge = |bounds: Bounds| {
            along(
                [bounds.min, bounds.center(), bounds.max][(side + 1) as usize],
                axis,
            )
        };
        let target = edge(
            self.frame_of_lone_shape()
                .map_or_else(|| self.selection_bounds(), SceneShape::bounds),
        );
        let slides = self
            .items()
            .into_iter()
            .map(|(item, bounds)| (item, [edge(bounds), target]))
            .collect();
        self.slide(axis, slides);
        self.commit("Align");
    }

    /// Leaves equal gaps.
    pub(super) fn distribute_selection(&mut self, axis: usize) {
        let mut items = self.items();
        let all = self.selection_bounds();
        items.sort_by(|a, b| along(a.1.center(), axis).total_cmp(&along(b.1.center(), axis)));
        let taken: f64 = items.iter().map(|item| along(item.1.size(), axis)).sum();
        let gap = (along(all.size(), axis) - taken) / (items.len() as f64 - 1.0).max(1.0);
        let mut next = along(all.min, axis);
        let mut slides = Vec::new();
        for (item, bounds) in items {
            slides.push((item, [along(bounds.min, axis), next]));
            next += along(bounds.size(), axis) + gap;
        }
        self.slide(axis, slides);
        self.commit("Distribute");
    }

    /// Moves the selected shapes one place toward the front or the back of their groups.
    pub(super) fn restack_selection(&mut self, forward: bool) {
        let parents: BTreeSet<Option<ShapeId>> = self
            .selection
            .ids()
            .map(|id| self.document.parent(id))
            .collect();
        for parent in parents {
            let mut order: Vec<Layer> = self.document.children(parent).to_vec();
            if forward {
                order.reverse();
            }
            for index in 1..order.len() {
                if self.selection.has(order[index].id())
                    && !self.selection.has(order[index - 1].id())
                {
                    order.swap(index - 1, index);
                }
            }
            if forward {
                order.reverse();
            }
            self.edit().reorder(parent, &order);
        }
        self.commit("Reorder");
    }
}
