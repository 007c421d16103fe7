//! Moving the selection, always from where it was when the move began, so that rounding never piles up.

use super::{Editor, Grid};
use crate::document::{Document, ShapeId};
use crate::geometry::Point;
use crate::mesh::Circle;

/// Where everything that is selected was.
#[derive(Debug)]
pub(super) struct Origins {
    polygons: Vec<(ShapeId, Vec<(u32, Point)>)>,
    circles: Vec<(ShapeId, Circle)>,
}

impl Origins {
    pub fn of_selection(editor: &Editor) -> Self {
        let mut origins = Self { polygons: Vec::new(), circles: Vec::new() };
        for (id, vertices) in editor.selection.iter() {
            let (shape, rings) = (&editor.document[id], editor.document[id].rings());
            match shape.circle() {
                Some(circle) => origins.circles.push((id, circle)),
                None if vertices.is_empty() => {
                    origins.polygons.push((id, (0..).zip(rings.points().to_vec()).collect()))
                }
                None => origins.polygons.push((id, vertices.iter().map(|&v| (v, rings.point(v))).collect())),
            }
        }
        origins
    }

    /// Moves everything by the offset from `from` to `to`. Coordinates that were those of `from` become exactly
    /// those of `to`, and points that were on `grid` stay exactly on it.
    pub fn carry(&self, document: &mut Document, [from, to]: [Point; 2], grid: Option<Grid>) {
        let along = |value: f64, from: f64, to: f64| if value == from { to } else { value + (to - from) };
        let carried = |point: Point| {
            let moved = Point::new(along(point.x, from.x, to.x), along(point.y, from.y, to.y));
            grid.filter(|grid| from != to && grid.snap(point) == point).map_or(moved, |grid| grid.tidy(moved))
        };
        for (id, origins) in &self.polygons {
            let moves: Vec<_> = origins.iter().map(|&(vertex, point)| (vertex, carried(point))).collect();
            document.move_vertices(*id, &moves);
        }
        for &(id, circle) in &self.circles {
            document.set_circle(id, Circle { center: carried(circle.center), ..circle });
        }
    }
}

impl Editor {
    /// Moves the selection by the offset from `from` to `to`, as part of the open transaction.
    pub fn move_selection(&mut self, from: Point, to: Point) {
        Origins::of_selection(self).carry(self.edit(), [from, to], None);
    }

    /// Moves the selection by some grid steps to the right and down the screen, as one undo step.
    pub fn nudge(&mut self, steps: Point) {
        if self.is_idle() {
            let grid = self.grid();
            let offset = Point::new(grid.line(steps.x), grid.line(steps.y * self.camera.scale().y.signum()));
            Origins::of_selection(self).carry(self.edit(), [Point::ZERO, offset], Some(grid));
            self.commit("Nudge");
        }
    }
}
