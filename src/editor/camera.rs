//! The map between the world and the canvas, in `f64` so that it stays steady at any zoom.

use crate::geometry::{Bounds, MAX_COORDINATE, Point};

/// Pixels round what is fitted, for a badge above it and a message below.
const LEAST_MARGIN: f64 = 58.0;

/// Screen positions are in logical pixels from the canvas's top left corner, with Y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The world point in the middle of the canvas.
    pub center: Point,
    /// Pixels for each world unit.
    pub zoom: f64,
    /// The size of the canvas.
    pub viewport: Point,
    /// How many pixels at the foot of the canvas lie under a panel.
    pub covered: f64,
    /// Show the world with Y down, as screen coordinates are meant. No number changes.
    pub y_down: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            center: Point::ZERO,
            zoom: 1.6,
            viewport: Point::new(960.0, 640.0),
            covered: 0.0,
            y_down: false,
        }
    }
}

impl Camera {
    /// Pixels to the right and down for each unit of world X and Y.
    pub(crate) fn scale(&self) -> Point {
        Point::new(self.zoom, if self.y_down { self.zoom } else { -self.zoom })
    }

    /// Where a world point is on the canvas.
    pub fn screen_from_world(&self, world: Point) -> Point {
        let offset = world - self.center;
        let scale = self.scale();
        Point::new(offset.x * scale.x, offset.y * scale.y) + self.viewport * 0.5
    }

    /// The world point under a canvas position.
    pub(crate) fn world_from_screen(&self, screen: Point) -> Point {
        self.center + self.world_offset(screen - self.viewport * 0.5)
    }

    /// A screen offset in world units.
    pub(crate) fn world_offset(&self, screen: Point) -> Point {
        Point::new(screen.x / self.scale().x, screen.y / self.scale().y)
    }

    /// The part of the world that the canvas shows.
    pub fn visible(&self) -> Bounds {
        Bounds::between(
            self.world_from_screen(Point::ZERO),
            self.world_from_screen(self.viewport),
        )
    }

    /// Slides the world by a screen offset.
    pub(crate) fn pan(&mut self, by: Point) {
        self.look_at(self.center - self.world_offset(by), self.zoom);
    }

    /// Zooms, keeping the world point under `pivot` where it is.
    pub(crate) fn zoom_about(&mut self, pivot: Point, factor: f64) {
        let anchor = self.world_from_screen(pivot);
        self.look_at(self.center, self.zoom * factor);
        self.look_at(
            anchor - self.world_offset(pivot - self.viewport * 0.5),
            self.zoom,
        );
    }

    /// Zooms about the middle of the canvas.
    pub(super) fn zoom_by(&mut self, factor: f64) {
        self.look_at(self.center, self.zoom * factor);
    }

    /// Shows all of `area`, with a margin. A single point is centred at the present zoom.
    pub(crate) fn fit(&mut self, area: Bounds) {
        if area.is_empty() {
            return self.look_at(Point::ZERO, Self::default().zoom);
        }
        let room = |side: f64| (0.8 * side).min(side - 2.0 * LEAST_MARGIN).max(0.4 * side);
        let zoom = (room(self.viewport.x) / area.size().x)
            .min(room(self.viewport.y - self.covered) / area.size().y);
        self.look_at(
            area.center(),
            if zoom.is_finite() { zoom } else { self.zoom },
        );
        self.pan(Point::new(0.0, -self.covered / 2.0));
    }

    /// Centres a point, at the nearest zoom at which neighbouring `f64` values are still under 32 pixels apart.
    pub fn look_at(&mut self, center: Point, zoom: f64) {
        let within = |coordinate: f64| coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        self.center = Point::new(within(center.x), within(center.y));
        let finest = f64::EPSILON * self.center.x.abs().max(self.center.y.abs()).max(1e-26);
        self.zoom = zoom.min(32.0 / finest).max(100.0 / MAX_COORDINATE);
    }
}
