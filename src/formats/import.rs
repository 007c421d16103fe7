//! What reading gives: shapes and notes, or an error with its place.

use std::fmt;

use crate::document::{Extras, Shape};
use crate::geometry::wording::counted;
use crate::geometry::{Point, Rings};

/// The most points that one file may describe.
pub const MAX_POINTS: usize = 20_000_000;

/// Why some text cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// What is wrong, as a clause without a full stop.
    pub cause: String,
    /// The line and the column, from 1.
    pub place: Option<(usize, usize)>,
}

impl ReadError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), place: None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.iter().try_for_each(|(line, column)| write!(f, "line {line}, column {column}: "))?;
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> Self {
        let (line, column, text) = (error.line(), error.column(), error.to_string());
        let cause = text.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&text).to_owned();
        Self { cause, place: (line > 0).then_some((line, column.max(1))) }
    }
}

/// The shapes that were read, and how.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// From back to front.
    pub shapes: Vec<Shape>,
    /// What the text was taken to be, such as "JSON rings".
    pub origin: &'static str,
    /// What was dropped or left out, a sentence each.
    pub notes: Vec<String>,
    /// A document's unknown top-level fields. `None` for every other format, which Save must not write over.
    pub document: Option<Extras>,
    /// How many rings ended with their first point again.
    closed_rings: usize,
}

impl Import {
    pub(super) fn from(origin: &'static str) -> Self {
        Self { origin, ..Self::default() }
    }

    /// Adds a polygon from a foreign format, less one closing point in each ring that has one.
    pub(super) fn add_polygon(&mut self, name: impl Into<String>, rings: impl IntoIterator<Item = Vec<Point>>) {
        let rings = Rings::new(rings.into_iter().map(|mut ring| {
            if ring.len() > 1 && ring.first() == ring.last() {
                ring.pop();
                self.closed_rings += 1;
            }
            ring
        }));
        self.shapes.push(Shape::polygon(name, rings));
    }

    /// For formats in which a closing point is not required.
    pub(super) fn noting_closed_rings(mut self) -> Self {
        if self.closed_rings > 0 {
            let rings = counted(self.closed_rings, "ring");
            self.notes.push(format!("Dropped the last point of {rings}, because it repeats the first."));
        }
        self
    }

    pub(super) fn within_limits(self) -> Result<Self, ReadError> {
        match self.shapes.iter().map(Shape::point_count).sum() {
            0..=MAX_POINTS => Ok(self),
            count => Err(ReadError::new(format!("it has {count} points, and the limit is {MAX_POINTS}"))),
        }
    }

    /// How the text was read: "3 rings, 41 points, from an earcut call".
    pub fn summary(&self) -> String {
        let rings = |shape: &Shape| match &shape.source {
            crate::document::Source::Circle(_) => 1,
            crate::document::Source::Polygon(polygon) => polygon.rings.ring_count() as usize,
        };
        let shapes = if self.shapes.len() == 1 { String::new() } else { counted(self.shapes.len(), "shape") + ", " };
        let rings = counted(self.shapes.iter().map(rings).sum(), "ring");
        let points = counted(self.shapes.iter().map(Shape::point_count).sum(), "point");
        format!("{shapes}{rings}, {points}, from {}", self.origin)
    }
}
