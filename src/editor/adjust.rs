//! Operations that take numbers. Each is previewed, and done again from the start whenever a number changes.

use rayon::prelude::*;

use super::adjustment::{Adjustment, MAX_REPEATS};
use super::gesture::Pending;
use super::origins::placing;
use super::{Editor, Selection};
use crate::document::{EditError, Layer, Limit, Motion, Shape, ShapeId};
use crate::geometry::wording::{counted, rounded};
use crate::geometry::{Join, Point, Transform, simplify};
use crate::scene::{MeshError, SceneShape};

/// The most points that repeating may add.
const MAX_REPEATED_POINTS: usize = 2_000_000;

impl Editor {
    /// Shows what an adjustment does to the selection, in place of any that is on show.
    pub(crate) fn adjust(&mut self, adjustment: Adjustment) {
        self.cancel_gesture();
        let outcome = self.carry_out(adjustment).and_then(|summary| {
            self.edit_error()
                .map_or(Ok(summary), |error| Err(error.to_string()))
        });
        let summary = outcome.unwrap_or_else(|why| {
            self.abort();
            why
        });
        self.show_preview(Pending::Adjustment(adjustment), summary, Vec::new());
    }

    fn carry_out(&mut self, adjustment: Adjustment) -> Result<String, String> {
        match adjustment {
            Adjustment::Offset { distance, join } => {
                self.remake(|shape| shape.to_shown_shape().offset(distance, join))
            }
            Adjustment::Simplify { tolerance } => self.remake(|shape| {
                let polygons = if shape.triangles().is_empty() {
                    shape.inside()?
                } else {
                    vec![shape.rings().clone()]
                };
                let mut pieces = Vec::new();
                for polygon in &polygons {
                    pieces.extend(simplify(polygon, tolerance)?);
                }
                Ok(shape.layer().pieces(pieces))
            }),
            Adjustment::Row { count, step } => self.repeat(count, |number| {
                Transform::carrying(Point::ZERO, step * number)
            }),
            Adjustment::Around {
                count,
                center,
                sweep,
            } => {
                let gaps = f64::from(count) - if sweep.abs() >= 360.0 { 0.0 } else { 1.0 };
                self.repeat(count, |number| {
                    Transform::carrying(center, center).turned(sweep * number / gaps)
                })
            }
            Adjustment::Transform { percent, .. } if percent.x == 0.0 || percent.y == 0.0 => {
                Err("Nothing would be left.".to_owned())
            }
            Adjustment::Transform {
                pivot,
                by,
                percent,
                degrees,
            } => {
                let scaling = Transform::scaling(pivot, Point::new(1.0, 0.0), percent / 100.0);
                self.transform_selection(Transform {
                    to: pivot + by,
                    ..scaling.turned(degrees)
                });
                let size = self.selection_bounds().size();
                Ok(format!(
                    "Its box is {} × {}.",
                    rounded(size.x.max(0.0)),
                    rounded(size.y.max(0.0))
                ))
            }
        }
    }

    /// The selected shapes that have an inside to be remade, or why one of them cannot be worked on.
    fn operands(&self) -> Result<Vec<&SceneShape>, String> {
        let mut shapes = self.styled();
        shapes.retain(|shape| !shape.is_locked());
        for shape in &shapes {
            let name = &shape.details().name;
            if shape.refusal().is_some() {
                return Err(format!("“{name}” is refused. Fix or repair it first."));
            } else if shape.is_frame() {
                return Err(format!("“{name}” is a frame. Select the shapes in it."));
            } else if shape.is_open() && shape.details().style.is_unfilled {
                return Err(format!(
                    "“{name}” is an open path. Outline its stroke first."
                ));
            }
        }
        Ok(shapes)
    }

    fn remake(
        &mut self,
        make: impl Fn(&SceneShape) -> Result<Vec<Shape>, MeshError> + Sync,
    ) -> Result<String, String> {
        let remade = |shape: &&SceneShape| {
            let name = &shape.details().name;
            match make(shape).map_err(|error| format!("That is too much for “{name}”. {error}"))?
            {
                pieces if pieces.is_empty() => Err(format!("Nothing would be left of “{name}”.")),
                pieces => Ok((shape.id(), pieces)),
            }
        };
        let operands = self.operands()?;
        let before: usize = operands
            .iter()
            .map(|shape| shape.rings().points().len())
            .sum();
        // In two steps, so that the error is always the first shape's.
        let changes: Vec<_> = operands.par_iter().map(remade).collect();
        self.replace_shapes(changes.into_iter().collect::<Result<_, _>>()?);
        let made = self.styled();
        let after = made.iter().map(|shape| shape.rings().points().len()).sum();
        Ok(format!(
            "{} in {}, from {before}.",
            counted(after, "point"),
            counted(made.len(), "shape")
        ))
    }

    fn repeat(&mut self, count: u32, place: impl Fn(f64) -> Transform) -> Result<String, String> {
        let originals = self.selected_back_to_front();
        let within = originals.iter().flat_map(|&id| self.scene.subtree(id));
        let points: usize = within
            .clone()
            .map(|shape| shape.rings().points().len())
            .sum();
        if count > MAX_REPEATS || points * count as usize > MAX_REPEATED_POINTS {
            return Err(format!(
                "The limit is {MAX_REPEATS} repeats and {MAX_REPEATED_POINTS} points."
            ));
        }
        let shapes = self.scene.shapes().len() + within.count() * count.saturating_sub(1) as usize;
        Limit::check(shapes, 0).map_err(|limit| EditError::from(limit).to_string())?;
        let mut copies = Vec::new();
        for number in 1..count {
            let transform = place(number.into());
            let motion = Motion {
                transform,
                place: &placing(transform, Some(self.grid())),
            };
            for &id in &originals {
                let mut copy = self.document[id].duplicate();
                let shape = copy.make_mut();
                shape.details.name += &format!(" ({})", number + 1);
                shape.visit_mut(&mut |shape| shape.move_whole(0, motion));
                copies.push(copy);
            }
        }
        let all: Vec<ShapeId> = originals
            .iter()
            .copied()
            .chain(copies.iter().map(Layer::id))
            .collect();
        if let Some(&front) = originals.last() {
            let slot = self.document.slot_before(front);
            self.edit().insert(slot, copies);
        }
        let summary = format!("{} in all.", counted(all.len(), "shape"));
        self.select(Selection::of_shapes(all));
        Ok(summary)
    }

    pub(super) fn begin_offset(&mut self) {
        self.adjust(Adjustment::Offset {
            distance: self.grid().step(),
            join: Join::Round,
        });
    }

    pub(super) fn begin_simplify(&mut self) {
        self.adjust(Adjustment::Simplify {
            tolerance: self.grid().step() / 10.0,
        });
    }

    pub(super) fn begin_transform(&mut self) {
        let pivot = self.selection_bounds().center().clamped();
        self.adjust(Adjustment::Transform {
            pivot,
            by: Point::ZERO,
            percent: Point::new(100.0, 100.0),
            degrees: 0.0,
        });
    }

    pub(super) fn begin_row(&mut self) {
        let pitch = self.selection_bounds().size().x.max(0.0) + 2.0 * self.grid().step();
        self.begin_repeat(Adjustment::Row {
            count: 3,
            step: self.grid().snap(Point::new(pitch, 0.0)),
        });
    }

    pub(super) fn begin_around(&mut self) {
        self.begin_repeat(Adjustment::Around {
            count: 12,
            center: self.likely_center(),
            sweep: 360.0,
        });
    }

    fn begin_repeat(&mut self, adjustment: Adjustment) {
        self.adjust(adjustment);
        let all = self.selection_bounds();
        let view = self.camera.visible();
        self.to_fit = (view.union(all) != view).then_some(all);
    }

    /// Repeats about the middle of the nearest larger shape that the selection meets, or else about the origin.
    fn likely_center(&self) -> Point {
        let own = self.selection_bounds();
        let others = self
            .scene
            .visible()
            .filter(|shape| shape.is_painted() && !self.is_in_selection(shape.id()))
            .map(SceneShape::own_box);
        others
            .filter(|other| other.meets(own) && other.extent() > own.extent())
            .min_by_key(|other| other.extent().to_bits())
            .map_or(Point::ZERO, |other| other.center())
    }
}
