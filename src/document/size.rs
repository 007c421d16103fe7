//! Measuring shapes against the limits.

use super::limits::{Limit, MAX_DEPTH, MAX_POINTS};
use super::shape::Shape;

/// How much there is in some shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Size {
    /// With the groups.
    pub shapes: usize,
    /// The shapes that are not groups.
    pub figures: usize,
    /// Of those, with their curves flattened.
    pub rings: usize,
    pub points: usize,
    /// What counts toward [`MAX_POINTS`]: the points in every pose, and those of frames.
    pub weight: usize,
}

impl Size {
    /// Adds a shape and those within it. It stops as soon as a limit is passed.
    pub fn add(&mut self, shape: &Shape) -> Result<(), Limit> {
        self.add_at(shape, 0)
    }

    fn add_at(&mut self, shape: &Shape, depth: usize) -> Result<(), Limit> {
        let (rings, points) = if let Some(polygon) = shape.source.polygon() {
            (polygon.rings.ring_count(), polygon.rings.points().len())
        } else if let Some(round) = shape.source.circle() {
            (1, round.circle.segments as usize)
        } else if let Some(path) = shape.source.path() {
            let flat = path.flatten_within(MAX_POINTS).ok_or(Limit::Points)?.rings;
            (flat.ring_count() as usize, flat.points().len())
        } else {
            (0, 0)
        };
        self.shapes += 1;
        self.weight += points * (1 + shape.poses().len());
        if shape.source.group_kind().is_none() {
            self.figures += 1;
            self.rings += rings;
            self.points += points;
        } else if depth >= MAX_DEPTH {
            return Err(Limit::Depth);
        }
        Limit::check(self.shapes, self.weight)?;
        for child in shape.children() {
            self.add_at(child, depth + 1)?;
        }
        Ok(())
    }
}

impl Shape {
    /// How many rings and how many points there are, in it and in the shapes within it.
    pub fn counts(&self) -> (usize, usize) {
        let mut size = Size::default();
        // Past a limit, what has been counted so far is as good an answer as there is.
        let _ = size.add(self);
        (size.rings, size.points)
    }
}
