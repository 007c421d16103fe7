//! Edits that add or remove points, and so renumber the vertices.

use super::{NONE, Point, Rings};

/// Points to remove from and add to some [`Rings`]. It is only as large as the change and the list of rings.
#[derive(Clone, Debug)]
pub struct Splice {
    /// Sorted, in the old numbering.
    removed: Vec<u32>,
    /// Sorted, in the new numbering.
    added: Vec<(u32, Point)>,
    starts: Vec<u32>,
}

impl Splice {
    /// Adds `point` in the middle of `edge`, as vertex `edge + 1`.
    pub fn insert(rings: &Rings, edge: u32, point: Point) -> Self {
        let starts = rings
            .starts()
            .iter()
            .map(|&start| start + u32::from(start > edge))
            .collect();
        Self {
            removed: Vec::new(),
            added: vec![(edge + 1, point)],
            starts,
        }
    }

    /// Adds a last hole.
    pub fn add_ring(rings: &Rings, ring: &[Point]) -> Self {
        let first = rings.points().len() as u32;
        let starts = rings
            .starts()
            .iter()
            .copied()
            .chain([first + ring.len() as u32])
            .collect();
        Self {
            removed: Vec::new(),
            added: (first..).zip(ring.iter().copied()).collect(),
            starts,
        }
    }

    /// Removes `vertices`, and with them every hole that is left without a point.
    pub fn remove(rings: &Rings, vertices: impl IntoIterator<Item = u32>) -> Self {
        let mut removed: Vec<u32> = vertices.into_iter().collect();
        removed.sort_unstable();
        removed.dedup();
        let shifted =
            |&start: &u32| start - removed.partition_point(|&vertex| vertex < start) as u32;
        let mut ends: Vec<u32> = rings.starts()[1..].iter().map(shifted).collect();
        ends.dedup();
        Self {
            removed,
            added: Vec::new(),
            starts: [0].into_iter().chain(ends).collect(),
        }
    }

    /// The edit that makes `new` of `old`, if it only adds points or only removes some.
    pub(crate) fn between(old: &Rings, new: &Rings) -> Option<Self> {
        let grows = new.points().len() > old.points().len();
        let [shorter, longer] = if grows { [old, new] } else { [new, old] };
        let mut common = shorter.points().iter().peekable();
        let mut others = Vec::new();
        for (vertex, &point) in (0..).zip(longer.points()) {
            if common.next_if(|next| next.is_identical(point)).is_none() {
                others.push((vertex, point));
            }
        }
        if common.peek().is_some() || others.is_empty() {
            return None;
        }
        let starts = new.starts().to_vec();
        Some(if grows {
            Self {
                removed: Vec::new(),
                added: others,
                starts,
            }
        } else {
            Self {
                removed: others.into_iter().map(|other| other.0).collect(),
                added: Vec::new(),
                starts,
            }
        })
    }

    /// The new numbers of the added points.
    pub(crate) fn added(&self) -> impl Iterator<Item = u32> {
        self.added.iter().map(|added| added.0)
    }

    /// Applies the edit. Returns its inverse, and each old vertex's new number or [`NONE`].
    pub(crate) fn apply(&self, rings: &mut Rings) -> (Self, Vec<u32>) {
        let mut points = Vec::with_capacity(rings.points().len() + self.added.len());
        let mut renumbered = Vec::with_capacity(rings.points().len());
        let mut removed = self.removed.iter().peekable();
        let mut added = self.added.iter().peekable();
        for (old, &point) in (0..).zip(rings.points()) {
            while let Some(new) = added.next_if(|new| new.0 == points.len() as u32) {
                points.push(new.1);
            }
            if removed.next_if_eq(&&old).is_some() {
                renumbered.push(NONE);
            } else {
                renumbered.push(points.len() as u32);
                points.push(point);
            }
        }
        points.extend(added.map(|new| new.1));
        let inverse = Self {
            removed: self.added().collect(),
            added: self
                .removed
                .iter()
                .map(|&vertex| (vertex, rings.point(vertex)))
                .collect(),
            starts: rings.starts().to_vec(),
        };
        *rings = Rings::from_parts(points, self.starts.clone());
        (inverse, renumbered)
    }
}
