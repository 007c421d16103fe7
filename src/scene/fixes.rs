//! What repairing, fixing or reducing would make of a shape, and that in words.

use super::error::MeshError;
use crate::document::{Path, Shape, Source, Style};
use crate::geometry::wording::{capitalised, counted, listed, named, rounded};
use crate::geometry::{Fault, FillRule, Fix, Point, Rings, TooTangled, reduce, repair, validate};

/// Something to do about a refused shape.
#[derive(Clone, Debug, PartialEq)]
pub enum FixPlan {
    /// Remove every fault.
    Repair(FillRule),
    /// Remove one of the shape's faults.
    Fix(Fault, Fix),
    /// Keep the points, and let the shape cross itself.
    FillByRule(FillRule),
    /// Keep only the points that show the first fault.
    Reduce,
}

/// What a [`FixPlan`] would do.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// The shapes that would take the place of the one. There are none if nothing is filled.
    pub shapes: Vec<Shape>,
    /// What would change, in a sentence or two.
    pub summary: String,
}

/// Why a [`FixPlan`] cannot be applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FixError {
    /// There would be too many pieces.
    #[error("{0}")]
    Tangled(#[from] TooTangled),
    /// No rule can fill a point that is out of range.
    #[error("a fill rule cannot place a coordinate that is out of range")]
    OutOfRange,
    /// The poses would be lost.
    #[error("its poses could not follow. Fit its triangles to them, or delete them, in the editor")]
    Posed,
}

impl FixPlan {
    /// The name of its undo step.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Repair(_) => "Repair",
            Self::Fix(_, fix) => fix.names().1,
            Self::FillByRule(_) => "Fill by rule",
            Self::Reduce => "Reduce",
        }
    }

    /// What the command line calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Repair(_) => "repair",
            Self::Fix(_, fix) => fix.names().0,
            Self::FillByRule(_) => "fill-by-rule",
            Self::Reduce => "reduce",
        }
    }

    /// The ways to do away with one fault of some rings, the likeliest first.
    pub fn offered_for(rings: &Rings, fault: &Fault) -> Vec<Self> {
        let mut plans: Vec<Self> = Fix::offered_for(fault)
            .iter()
            .map(|&fix| Self::Fix(fault.clone(), fix))
            .collect();
        if !matches!(
            fault,
            Fault::BadCoordinate { .. } | Fault::Folded { .. } | Fault::Blend { .. }
        ) {
            // Even-odd keeps the holes, however they wind.
            plans.push(Self::FillByRule(if rings.ring_count() > 1 {
                FillRule::EvenOdd
            } else {
                FillRule::NonZero
            }));
        }
        plans
    }

    /// Works out the result without changing anything.
    pub fn propose(&self, shape: &Shape) -> Result<Proposal, FixError> {
        if !shape.poses().is_empty() && *self != Self::Reduce {
            return Err(FixError::Posed);
        }
        let rings = shape.rings();
        let (pieces, summary) = match self {
            Self::FillByRule(rule) => return fill_by_rule(shape, *rule),
            Self::Repair(rule) => {
                let repaired = repair(&rings, *rule)?;
                let summary = describe(&rings, &repaired.shapes, &repaired.partings);
                (repaired.shapes, summary)
            }
            Self::Fix(fault, fix) => {
                let pieces = fix.apply(&rings, fault)?;
                let left = pieces
                    .iter()
                    .filter_map(|piece| validate(piece).err())
                    .map(|refusal| refusal.faults.len())
                    .sum();
                let left = if left == 0 {
                    "no fault".to_owned()
                } else {
                    counted(left, "fault")
                };
                let summary = format!("{} That leaves {left}.", describe(&rings, &pieces, &[]));
                (pieces, summary)
            }
            Self::Reduce => match reduce(&rings) {
                Some(reduced) => {
                    let kept = format!(
                        "Kept {} of {}",
                        reduced.places.len(),
                        counted(rings.points().len(), "point")
                    );
                    let which = if reduced.places.is_empty() {
                        String::new()
                    } else {
                        format!(": {}", named("point", &reduced.places))
                    };
                    (vec![reduced.rings], format!("{kept}{which}."))
                }
                None => (vec![rings.into_owned()], "It has no fault.".to_owned()),
            },
        };
        let summary = if shape.poses().is_empty() {
            summary
        } else {
            summary + " Its poses are left out."
        };
        if !shape.is_frame() {
            return Ok(Proposal {
                shapes: shape.pieces(pieces),
                summary,
            });
        }
        // A frame has one box, and goes on holding its shapes.
        let mut frame = shape.clone();
        if let Some((outline, rings)) = frame.source.path_mut().zip(pieces.first()) {
            *outline = Path::of_rings(rings);
        }
        Ok(Proposal {
            shapes: vec![frame],
            summary,
        })
    }
}

fn fill_by_rule(shape: &Shape, rule: FillRule) -> Result<Proposal, FixError> {
    let mut ruled = shape.clone();
    if ruled.source.path().is_none() {
        ruled.source = Source::Path(
            Path::of_rings(&shape.rings()),
            shape.source.quality().into(),
        );
    }
    if let Some(path) = ruled.source.path_mut() {
        path.fill_rule = Some(rule);
    }
    let mut bare = ruled.clone();
    bare.details.style = Style::default();
    let pieces = match bare.meshes() {
        Ok(meshes) => meshes.fills.len(),
        Err(MeshError::Tangled(error)) => return Err(error.into()),
        Err(_) => return Err(FixError::OutOfRange),
    };
    let name = if rule == FillRule::EvenOdd {
        "even-odd"
    } else {
        "non-zero"
    };
    let summary = format!(
        "Kept every point. The {name} rule fills {}.",
        counted(pieces, "piece")
    );
    Ok(Proposal {
        shapes: vec![ruled],
        summary,
    })
}

fn describe(before: &Rings, after: &[Rings], partings: &[f64]) -> String {
    if after.is_empty() {
        return "Nothing is filled, so no shape is left.".to_owned();
    }
    let sorted = |points: &mut dyn Iterator<Item = &Point>| {
        let mut keys: Vec<u128> = points.map(|point| point.key()).collect();
        keys.sort_unstable();
        keys
    };
    let old = sorted(&mut before.points().iter());
    let new = sorted(&mut after.iter().flat_map(Rings::points));
    let count_in = |keys: &[u128], key: u128| {
        keys.partition_point(|&k| k <= key) - keys.partition_point(|&k| k < key)
    };
    let kept: usize = old
        .chunk_by(|a, b| a == b)
        .map(|same| same.len().min(count_in(&new, same[0])))
        .sum();
    let removed = old.len() - kept;
    let added = new.len() - kept;
    let holes = |rings: &Rings| rings.ring_count().saturating_sub(1) as usize;
    let old_holes = holes(before);
    let new_holes = after.iter().map(holes).sum();
    let widest = partings.iter().copied().fold(0.0, f64::max);

    let changes = [
        (
            after.len() > 1,
            format!("made {} shapes of it", after.len()),
        ),
        (
            old_holes != new_holes,
            format!("went from {old_holes} to {}", counted(new_holes, "hole")),
        ),
        (
            removed > partings.len(),
            format!(
                "removed {}",
                counted(removed.saturating_sub(partings.len()), "point")
            ),
        ),
        (
            added > partings.len().min(removed),
            format!(
                "added {}",
                counted(added.saturating_sub(partings.len().min(removed)), "point")
            ),
        ),
        (
            !partings.is_empty(),
            format!(
                "parted {} by at most {}",
                counted(partings.len(), "contact"),
                rounded(widest)
            ),
        ),
    ];
    let changes: Vec<String> = changes
        .into_iter()
        .filter(|change| change.0)
        .map(|change| change.1)
        .collect();
    match (&changes[..], after) {
        ([], [same]) if same == before => "Nothing changed.".to_owned(),
        ([], _) => "Put the same points in another order.".to_owned(),
        _ if (removed, added, changes.len()) == (1, 1, 2) && partings.is_empty() => {
            "Moved 1 point.".to_owned()
        }
        _ => capitalised(&listed(changes.into_iter())) + ".",
    }
}
