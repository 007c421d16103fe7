//! A shape's outline as the stroker takes it.

use crate::geometry::flatness::Flatness;
use crate::geometry::{
    Bounds, FillRule, Line, Point, Rings, Side, StrokeArea, StrokeError, StrokeGeometry, stroke,
    stroke_polygon,
};

/// The rings that a stroke follows.
pub(super) struct Track<'a> {
    pub rings: &'a Rings,
    /// For each ring that is open, the directions at its ends. It is empty if none can be.
    pub open_ends: &'a [Option<[Point; 2]>],
    /// Whether the rings are known to be one valid polygon.
    pub is_polygon: bool,
    pub rule: FillRule,
    pub tolerance: f64,
}

impl Track<'_> {
    pub fn is_open(&self) -> bool {
        self.open_ends.iter().any(Option::is_some)
    }

    pub fn stroke(&self, geometry: &StrokeGeometry) -> Result<StrokeArea, StrokeError> {
        let extent = self.rings.bounds().extent();
        let is_centred = geometry.side == Side::Centred || self.is_open();
        let radius = if is_centred {
            geometry.width / 2.0
        } else {
            geometry.width
        };
        // A dot has no size of its own to take a tolerance from.
        let tolerance = self.tolerance.max(1e-4 * radius);
        let least_extent = self
            .rings
            .iter()
            .map(|ring| Bounds::of(ring.iter().copied()).extent())
            .fold(extent, f64::min);
        let tolerance = Flatness::new(tolerance, least_extent)
            .in_shape(extent.max(radius))
            .of_arc(radius);
        if self.is_polygon && !self.is_open() && !geometry.is_dashed() {
            return Ok(stroke_polygon(self.rings, geometry, tolerance)?);
        }
        let mut lines = Vec::new();
        for (number, ring) in self.rings.iter().enumerate() {
            let points = ring.iter().copied();
            lines.push(match self.open_ends.get(number).copied().flatten() {
                Some(tangents) => Line::open(points).heading(tangents),
                None => Line::closed(points),
            });
        }
        stroke(&lines, self.rule, geometry, tolerance)
    }
}
