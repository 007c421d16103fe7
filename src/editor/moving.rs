//! Transforming the selection, always from where it was when the gesture began, so that rounding never piles up.

use std::collections::BTreeSet;

use super::{Editor, Grid, Selection};
use crate::document::{Document, LiveShape, Path, ShapeId, UvMode};
use crate::geometry::{Bounds, Point, Transform};
use crate::mesh::TransformedCircle;

/// How many pixels an arrow key moves the view.
const PAN_STEP: f64 = 40.0;

#[derive(Debug)]
enum Origin {
    Points(Vec<(u32, Point)>),
    /// A whole shape at rest, and its poses, which go along.
    Posed(Vec<Vec<Point>>),
    Circle(TransformedCircle),
    /// With the selected nodes, which are none if it is selected whole.
    Path(Path, BTreeSet<u32>),
}

/// Where some shapes, or parts of them, were.
#[derive(Debug, Default)]
pub(super) struct Origins {
    /// Each with its shared uv box, if that goes along.
    shapes: Vec<(ShapeId, Origin, Option<Bounds>)>,
}

impl Origins {
    pub fn of_selection(editor: &Editor) -> Self {
        Self::of(&editor.document, &editor.selection)
    }

    pub fn of(document: &Document, selection: &Selection) -> Self {
        let mut origins = Self::default();
        selection.iter().for_each(|(id, vertices)| origins.add(&document[id], vertices));
        origins
    }

    fn add(&mut self, shape: &LiveShape, vertices: &BTreeSet<u32>) {
        let origin = match (shape.transformed_circle(), shape.path()) {
            _ if shape.details().locked => return,
            (Some(circle), _) => Origin::Circle(circle),
            (_, Some(path)) => Origin::Path(path.clone(), vertices.clone()),
            _ if vertices.is_empty() && shape.is_posed() && shape.shown_pose() == 0 => {
                Origin::Posed((0..shape.pose_names().len()).map(|pose| shape.pose_points(pose).to_vec()).collect())
            }
            _ if vertices.is_empty() => Origin::Points((0..).zip(shape.rings().points().iter().copied()).collect()),
            _ => Origin::Points(vertices.iter().map(|&vertex| (vertex, shape.rings().point(vertex))).collect()),
        };
        let uv_box = if let UvMode::Shared(area) = shape.details().style.uv { Some(area) } else { None };
        self.shapes.push((shape.id(), origin, uv_box.filter(|_| vertices.is_empty())));
    }

    /// Points that were on `grid`, and that only rounding takes off it, stay exactly on it.
    pub fn apply(&self, document: &mut Document, transform: Transform, grid: Option<Grid>) {
        let is_still = transform.is_translation() && transform.from == transform.to;
        let place = |point: Point| {
            let moved = transform.point(point);
            grid.filter(|grid| !is_still && grid.snap(point) == point).map_or(moved, |grid| grid.tidy(moved))
        };
        for &(id, ref origin, uv_box) in &self.shapes {
            match origin {
                Origin::Path(path, chosen) => {
                    let mut path = path.clone();
                    path.transform(transform, place, |node| chosen.is_empty() || chosen.contains(&node));
                    document.set_path(id, path);
                }
                Origin::Circle(circle) => {
                    let mut moved = circle.transformed(transform);
                    moved.circle.center = place(moved.circle.center);
                    document.set_transformed_circle(id, moved);
                }
                Origin::Posed(poses) => {
                    let placed = |points: &Vec<Point>| points.iter().copied().map(place).collect::<Vec<_>>();
                    document.set_poses(id, poses[1..].iter().map(placed));
                    document.move_vertices(id, &(0..).zip(placed(&poses[0])).collect::<Vec<_>>());
                }
                Origin::Points(points) => {
                    document.move_vertices(
                        id,
                        &points.iter().map(|&(vertex, point)| (vertex, place(point))).collect::<Vec<_>>(),
                    );
                }
            }
            if let Some(uv) = uv_box.and_then(|area| UvMode::shared(Bounds::of(area.corners().map(place)))) {
                document.edit_details(id, |details| details.style.uv = uv);
            }
        }
    }
}

impl Editor {
    /// Transforms the selection, as part of the open transaction.
    pub(crate) fn transform_selection(&mut self, transform: Transform) {
        self.transform_part(&self.selection.clone(), transform);
    }

    /// Transforms some shapes or nodes, as part of the open transaction.
    pub(crate) fn transform_part(&mut self, part: &Selection, transform: Transform) {
        let grid = (!transform.is_translation()).then(|| self.grid());
        Origins::of(&self.document, part).apply(self.edit(), transform, grid);
    }

    /// Scales the selection to a size, about the least corner of its box, as part of the open transaction.
    pub(crate) fn resize_selection(&mut self, wanted: Point) {
        // Rounded corners keep their radii, so the box does not scale exactly, and has to be measured again.
        for _ in 0..12 {
            let bounds = self.selection_bounds();
            let factors = Point::new(wanted.x / bounds.size().x, wanted.y / bounds.size().y);
            if !factors.is_drawable() || factors.distance(Point::new(1.0, 1.0)) < 1e-12 {
                break;
            }
            self.transform_selection(Transform::scaling(bounds.min, Point::new(1.0, 0.0), factors));
        }
    }

    /// Moves the selection by some grid steps to the right and down the screen, as one undo step.
    /// With nothing selected, it moves the view.
    pub(crate) fn nudge(&mut self, steps: Point) {
        if self.selection.is_empty() || self.preview().is_some() {
            self.camera.pan(steps * -PAN_STEP);
        } else if self.is_idle() {
            let grid = self.grid();
            let offset = Point::new(grid.line(steps.x), grid.line(steps.y * self.camera.scale().y.signum()));
            Origins::of_selection(self).apply(self.edit(), Transform::carrying(Point::ZERO, offset), Some(grid));
            self.commit("Nudge");
        }
    }
}
