//! Operations that take numbers. Each is previewed, and done again from the start whenever a number changes.

use rayon::prelude::*;

use super::moving::Origins;
use super::preview::Pending;
use super::{Editor, Selection};
use crate::document::path::tolerance_for;
use crate::document::{Limit, LiveShape, Objection, ShapeId};
use crate::geometry::flatness::Flatness;
use crate::geometry::wording::{counted, rounded};
use crate::geometry::{Join, Point, Rings, TooTangled, Transform, offset, simplify};

/// The most shapes in a row or a circle of repeats.
pub const MAX_REPEATS: u32 = 360;
/// The most points that repeating may add.
const MAX_REPEATED_POINTS: usize = 2_000_000;

/// An operation on the selection, with its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    /// Grows each shape by `distance`, or shrinks it if that is negative.
    Offset { distance: f64, join: Join },
    /// Drops the points that are within `tolerance` of the rest.
    Simplify { tolerance: f64 },
    /// Makes `count` in all, each `step` from the last.
    Row { count: u32, step: Point },
    /// Makes `count` in all, spread over `sweep` degrees about `center`.
    Around { count: u32, center: Point, sweep: f64 },
    /// Scales by `percent` and turns by `degrees` about `pivot`, and then moves by `by`.
    Transform { pivot: Point, by: Point, percent: Point, degrees: f64 },
}

impl Adjustment {
    /// The name of its undo step.
    pub fn label(self) -> &'static str {
        match self {
            Self::Offset { .. } => "Grow or shrink",
            Self::Simplify { .. } => "Simplify",
            Self::Row { .. } => "Repeat in a row",
            Self::Around { .. } => "Repeat around a centre",
            Self::Transform { .. } => "Transform",
        }
    }
}

impl Editor {
    /// Shows what an adjustment does to the selection, in place of any that is on show.
    pub(crate) fn adjust(&mut self, adjustment: Adjustment) {
        self.cancel_gesture();
        let objection = |editor: &Self| editor.document.objection().map(|objection| objection.to_string());
        let outcome = self.carry_out(adjustment).and_then(|summary| objection(self).map_or(Ok(summary), Err));
        let summary = outcome.unwrap_or_else(|why| {
            self.abort();
            why
        });
        self.show_preview(Pending::Adjustment(adjustment), summary, Vec::new());
    }

    fn carry_out(&mut self, adjustment: Adjustment) -> Result<String, String> {
        match adjustment {
            Adjustment::Offset { distance, join } => self.remake(|shape| match shape.path() {
                Some(path) => path.offset(distance, join),
                None => {
                    let flatness = Flatness::new(tolerance_for(shape.bounds()), shape.bounds().extent());
                    offset(shape.rings(), distance, join, flatness.of_arc(distance))
                }
            }),
            Adjustment::Simplify { tolerance } => self.remake(|shape| simplify(shape.rings(), tolerance)),
            Adjustment::Row { count, step } => {
                self.repeat(count, |number| Transform::carrying(Point::ZERO, step * number))
            }
            Adjustment::Around { count, center, sweep } => {
                let gaps = f64::from(count) - if sweep.abs() >= 360.0 { 0.0 } else { 1.0 };
                self.repeat(count, |number| Transform::carrying(center, center).turned(sweep * number / gaps))
            }
            Adjustment::Transform { percent, .. } if percent.x == 0.0 || percent.y == 0.0 => {
                Err("Nothing would be left.".to_owned())
            }
            Adjustment::Transform { pivot, by, percent, degrees } => {
                let scaling = Transform::scaling(pivot, Point::new(1.0, 0.0), percent / 100.0);
                self.transform_selection(Transform { to: pivot + by, ..scaling.turned(degrees) });
                let size = self.selection_bounds().size();
                Ok(format!("Its box is {} × {}.", rounded(size.x.max(0.0)), rounded(size.y.max(0.0))))
            }
        }
    }

    fn remake(&mut self, make: impl Fn(&LiveShape) -> Result<Vec<Rings>, TooTangled> + Sync) -> Result<String, String> {
        let remade = |shape: &&LiveShape| {
            let name = &shape.details().name;
            match make(shape).map_err(|error| format!("That is too much for “{name}”: {error}."))? {
                pieces if pieces.is_empty() => Err(format!("Nothing would be left of “{name}”.")),
                pieces => Ok((shape.id(), shape.to_shape().pieces(pieces).into_iter().map(LiveShape::new).collect())),
            }
        };
        let operands = self.operands()?;
        // In two steps, so that the error is always the first shape's.
        let changes: Vec<_> = operands.par_iter().map(remade).collect();
        let changes: Vec<(ShapeId, Vec<LiveShape>)> = changes.into_iter().collect::<Result<_, _>>()?;
        let (made, before) = (
            changes.iter().flat_map(|change| &change.1),
            operands.iter().map(|shape| shape.rings().points().len()).sum::<usize>(),
        );
        let after = counted(made.clone().map(|shape| shape.rings().points().len()).sum(), "point");
        let summary = format!("{after} in {}, from {before}.", counted(made.count(), "shape"));
        self.swap_in(changes);
        Ok(summary)
    }

    fn repeat(&mut self, count: u32, place: impl Fn(f64) -> Transform) -> Result<String, String> {
        let (originals, grid) = (self.selected_back_to_front(), self.grid());
        let points: usize = originals.iter().map(|&id| self.document[id].rings().points().len()).sum();
        if count > MAX_REPEATS || points * count as usize > MAX_REPEATED_POINTS {
            return Err(format!("The limit is {MAX_REPEATS} repeats and {MAX_REPEATED_POINTS} points."));
        }
        Limit::check(self.document.shapes().len() + originals.len() * count.saturating_sub(1) as usize, 0)
            .map_err(|limit| Objection::from(limit).to_string())?;
        let mut all = originals.clone();
        for number in 1..count {
            let copy = |&id: &ShapeId| {
                self.document[id].duplicate(format!("{} ({})", self.document[id].details().name, number + 1))
            };
            let copies: Vec<LiveShape> = originals.iter().map(copy).collect();
            let ids: Vec<ShapeId> = copies.iter().map(LiveShape::id).collect();
            self.edit().add(copies);
            Origins::of(&self.document, &Selection::of_shapes(ids.clone())).apply(
                self.edit(),
                place(number.into()),
                Some(grid),
            );
            all.extend(ids);
        }
        self.select(Selection::of_shapes(all.clone()));
        Ok(format!("{} in all.", counted(all.len(), "shape")))
    }

    /// Repeats about the middle of the nearest larger shape that the selection meets, or else about the origin.
    pub(super) fn likely_center(&self) -> Point {
        let own = self.selection_bounds();
        let others = self.document.visible().filter(|shape| !self.selection.has(shape.id())).map(LiveShape::own_box);
        others
            .filter(|other| other.meets(own) && other.extent() > own.extent())
            .min_by_key(|other| other.extent().to_bits())
            .map_or(Point::ZERO, |other| other.center())
    }
}
