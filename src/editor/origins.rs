//! Where things were when a gesture began. Each step starts from there, so that rounding never piles up.

use std::collections::BTreeSet;

use super::grid::Grid;
use super::selection::Selection;
use crate::document::{Document, Motion, Shape, ShapeId};
use crate::geometry::{Point, Transform};
use crate::scene::Scene;

#[derive(Debug)]
struct Origin {
    id: ShapeId,
    shape: Shape,
    /// The points that move, which are none if it moves whole.
    points: BTreeSet<u32>,
    pose: usize,
}

/// Some shapes, or parts of them, as they were.
#[derive(Debug, Default)]
pub(super) struct Origins(Vec<Origin>);

impl Origins {
    /// With every shape in the selected groups.
    pub fn of(scene: &Scene, selection: &Selection) -> Self {
        Self::gather(scene, selection, true)
    }

    /// The same, but resizing a frame changes only its box.
    pub fn for_resizing(scene: &Scene, selection: &Selection) -> Self {
        Self::gather(scene, selection, false)
    }

    fn gather(scene: &Scene, selection: &Selection, moves_frame_contents: bool) -> Self {
        let mut origins = Vec::new();
        for (id, points) in selection.iter().filter(|&(id, _)| !scene[id].is_locked()) {
            let subtree = scene.subtree(id);
            let moved = if scene[id].is_frame() && !moves_frame_contents {
                &subtree[..1]
            } else {
                subtree
            };
            for shape in moved.iter().filter(|shape| shape.layer().has_outline()) {
                // A shape that moves with its group takes all its poses along.
                let pose = if shape.id() == id {
                    shape.shown_pose()
                } else {
                    0
                };
                origins.push(Origin {
                    id: shape.id(),
                    shape: shape.to_held_shape(),
                    points: points.clone(),
                    pose,
                });
            }
        }
        Self(origins)
    }

    pub fn apply(&self, document: &mut Document, transform: Transform, grid: Option<Grid>) {
        let motion = Motion {
            transform,
            place: &placing(transform, grid),
        };
        for Origin {
            id,
            shape,
            points,
            pose,
        } in &self.0
        {
            let mut shape = shape.clone();
            if points.is_empty() {
                shape.move_whole(*pose, motion);
            } else {
                shape.move_points(points, *pose, motion);
            }
            document.set_shape(*id, shape);
        }
    }
}

/// Where a transform puts each point. Those that were on `grid`, and that only rounding takes off it, stay exactly on it.
pub(super) fn placing(transform: Transform, grid: Option<Grid>) -> impl Fn(Point) -> Point {
    let is_still = transform.is_translation() && transform.from == transform.to;
    move |point| {
        let moved = transform.point(point);
        grid.filter(|grid| !is_still && grid.snap(point) == point)
            .map_or(moved, |grid| grid.tidy(moved))
    }
}
