//! Moving, turning and scaling a shape, or some of its points. Corner radii and stroke widths stay as they are.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::shape::{Shape, Source};
use super::style::{Style, UvMode};
use crate::geometry::{Bounds, Point, Transform, UNIT_AXES};

/// A transform, and where it puts each point, which may be tidier than its arithmetic.
#[derive(Clone, Copy)]
pub(crate) struct Motion<'a> {
    pub transform: Transform,
    pub place: &'a dyn Fn(Point) -> Point,
}

impl Shape {
    /// Transforms it and every shape within it. Textures, gradients and poses go along.
    pub fn transform(&mut self, transform: Transform) {
        let motion = Motion {
            transform,
            place: &|point| transform.point(point),
        };
        self.visit_mut(&mut |shape| shape.move_whole(0, motion));
    }

    /// Moves it but not the shapes within it. At rest its poses go along, and in another pose only that one moves.
    pub(crate) fn move_whole(&mut self, pose: usize, motion: Motion) {
        let place_all = |points: &mut [Point]| {
            for point in points {
                *point = (motion.place)(*point);
            }
        };
        if let Source::Polygon(polygon) = &mut self.source {
            if pose > 0 {
                return place_all(&mut Arc::make_mut(&mut polygon.poses)[pose - 1].points);
            }
            let mut rest = polygon.pose_points(0);
            place_all(&mut rest);
            polygon.rings.set_points(&rest);
            if !polygon.poses.is_empty() {
                for pose in Arc::make_mut(&mut polygon.poses) {
                    place_all(&mut pose.points);
                }
            }
        } else if let Some(path) = self.source.path_mut() {
            path.transform(motion.transform, motion.place, |_| true);
        } else if let Some(circle) = self.source.circle() {
            let mut moved = circle.transformed(motion.transform);
            moved.circle.center = (motion.place)(moved.circle.center);
            self.source = moved.into();
        }
        self.details.style.follow(motion);
    }

    /// Moves some of a polygon's vertices in a pose, or some of a path's nodes.
    pub(crate) fn move_points(&mut self, chosen: &BTreeSet<u32>, pose: usize, motion: Motion) {
        if let Source::Polygon(polygon) = &mut self.source {
            for &vertex in chosen {
                let point = match pose.checked_sub(1) {
                    Some(number) => polygon.poses[number].points[vertex as usize],
                    None => polygon.rings.points()[vertex as usize],
                };
                polygon.set_point(pose, vertex, (motion.place)(point));
            }
        } else if let Some(path) = self.source.path_mut() {
            path.transform(motion.transform, motion.place, |node| {
                chosen.contains(&node)
            });
        }
    }
}

impl Style {
    /// Makes the paint go along with its shape. A plain shape's uvs stay those of its upright box.
    fn follow(&mut self, motion: Motion) {
        let has_direction = self.texture.is_some()
            || self.gradient.is_some()
            || matches!(self.uv, UvMode::Shared(_));
        if !has_direction {
            return;
        }
        let old = Transform::of_axes(self.axes);
        let mut axes = self.axes.map(|axis| motion.transform.offset(axis));
        // A box is measured along the axes, so their lengths matter only to the slant of a gradient.
        let scale = match self.gradient {
            Some(_) => [axes[0].length(); 2],
            None => axes.map(Point::length),
        };
        for (axis, scale) in axes.iter_mut().zip(scale) {
            *axis = (*axis / scale).without_rounding();
        }
        if motion.transform.is_translation() {
            axes = self.axes;
        }
        if !Self::are_usable_axes(axes) {
            return;
        }
        self.axes = axes;
        if let UvMode::Shared(area) = self.uv {
            let new = Transform::of_axes(axes);
            let in_paint = |point: Point| {
                if axes == UNIT_AXES {
                    point
                } else {
                    new.origin_of(point)
                }
            };
            let moved = Bounds::of(
                [area.min, area.max].map(|corner| in_paint((motion.place)(old.point(corner)))),
            );
            self.uv = UvMode::shared(moved).unwrap_or(self.uv);
        }
    }
}
