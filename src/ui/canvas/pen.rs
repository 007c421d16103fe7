//! Draws world geometry with egui's painter, clipping in `f64` first so that any zoom is exact.

use eframe::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use crate::editor::Camera;
use crate::geometry::{Bounds, Point};
use crate::ui::theme::Palette;

pub(super) struct Pen {
    pub painter: Painter,
    pub camera: Camera,
    pub palette: &'static Palette,
    /// The part of the world that is drawn: the canvas and a margin.
    pub window: Bounds,
}

impl Pen {
    pub fn new(painter: Painter, camera: Camera, palette: &'static Palette) -> Self {
        Self {
            painter,
            camera,
            palette,
            window: camera.visible().padded(24.0 / camera.zoom),
        }
    }

    pub fn rect(&self) -> Rect {
        self.painter.clip_rect()
    }

    pub fn on_screen(&self, world: Point) -> Pos2 {
        self.in_window(self.camera.screen_from_world(world))
    }

    /// Where a point is on screen, unless it is out of view.
    pub fn visible(&self, world: Point) -> Option<Pos2> {
        self.window.contains(world).then(|| self.on_screen(world))
    }

    /// Where a point of the canvas is on screen.
    pub fn in_window(&self, canvas: Point) -> Pos2 {
        self.rect().min + vec2(canvas.x as f32, canvas.y as f32)
    }

    /// The visible part of a convex polygon, or of a segment, on screen.
    fn clip(&self, points: &[Point]) -> Vec<Pos2> {
        if !points.iter().all(|point| point.is_drawable())
            || !Bounds::of(points.iter().copied()).meets(self.window)
        {
            return Vec::new();
        }
        let canvas = Bounds::between(Point::ZERO, self.camera.viewport).padded(24.0);
        let projected = points
            .iter()
            .map(|&point| self.camera.screen_from_world(point))
            .collect();
        canvas
            .clip(projected)
            .into_iter()
            .map(|point| self.in_window(point))
            .collect()
    }

    /// The visible part of a segment, from its first end to its second.
    pub fn clip_segment(&self, ends: [Point; 2]) -> Option<[Pos2; 2]> {
        if ends.iter().all(|&end| self.window.contains(end)) {
            return Some(ends.map(|end| self.on_screen(end)));
        }
        let points = self.clip(&ends);
        let along = self.screen_direction(ends);
        let order = |a: &&Pos2, b: &&Pos2| (**a - **b).dot(along).total_cmp(&0.0);
        Some([*points.iter().min_by(order)?, *points.iter().max_by(order)?])
    }

    pub fn screen_direction(&self, [a, b]: [Point; 2]) -> Vec2 {
        let along = (b - a).unit();
        vec2(
            along.x as f32,
            (along.y * self.camera.scale().y.signum()) as f32,
        )
    }

    pub fn segment(&self, ends: [Point; 2], width: f32, color: Color32) {
        if let Some(ends) = self.clip_segment(ends) {
            self.painter.line_segment(ends, Stroke::new(width, color));
        }
    }

    pub fn triangles(&self, triangles: impl IntoIterator<Item = [Point; 3]>, color: Color32) {
        self.painter.add(self.mesh_of(triangles, color));
    }

    pub fn mesh_of(&self, triangles: impl IntoIterator<Item = [Point; 3]>, color: Color32) -> Mesh {
        let mut mesh = Mesh::default();
        for corners in triangles.into_iter().map(|triangle| self.clip(&triangle)) {
            let first = mesh.vertices.len() as u32;
            for &corner in &corners {
                mesh.colored_vertex(corner, color);
            }
            for last in 2..corners.len() as u32 {
                mesh.add_triangle(first, first + last - 1, first + last);
            }
        }
        mesh
    }

    /// A handle like those that the GPU draws.
    pub fn handle(&self, world: Point, radius: f32, selected: bool) {
        let white = Color32::WHITE;
        let accent = self.palette.accent;
        let (fill, rim) = if selected {
            (accent, white)
        } else {
            (white, accent)
        };
        if let Some(at) = self.visible(world) {
            self.painter
                .circle(at, radius - 1.3, fill, Stroke::new(1.3, rim));
        }
    }

    /// Small text on a rounded ground.
    pub fn chip(&self, at: Pos2, anchor: Align2, text: String, [ink, ground]: [Color32; 2]) {
        let galley = self
            .painter
            .layout_no_wrap(text, FontId::proportional(11.5), ink);
        let rect = anchor.anchor_size(at, galley.size() + vec2(10.0, 3.0));
        self.painter.rect_filled(rect, 5, ground);
        self.painter
            .galley(rect.center() - galley.size() / 2.0, galley, ink);
    }
}

/// Lets things through as long as they do not overlap on screen.
pub(super) struct Thinning {
    size: Vec2,
    /// What is in each cell of that size, in units of it.
    taken: rustc_hash::FxHashMap<(i32, i32), Vec2>,
}

impl Thinning {
    pub fn new(width: f32, height: f32) -> Self {
        Self {
            size: vec2(width, height),
            taken: Default::default(),
        }
    }

    pub fn admits(&mut self, at: Pos2) -> bool {
        let at = at.to_vec2() / self.size;
        let column = at.x.floor() as i32;
        let row = at.y.floor() as i32;
        let cells = [0, -1, 1]
            .into_iter()
            .flat_map(|x| [0, -1, 1].map(|y| (column + x, row + y)));
        let is_free = cells
            .filter_map(|cell| self.taken.get(&cell))
            .all(|&other| (other - at).abs().max_elem() >= 1.0);
        self.taken.extend(is_free.then_some(((column, row), at)));
        is_free
    }
}
