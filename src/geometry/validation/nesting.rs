//! Finds holes that are in the wrong place without meeting any edge.

use super::standing::Standing;
use crate::geometry::box_tree::BoxTree;
use crate::geometry::edge_index::EdgeIndex;
use crate::geometry::{Bounds, Fault, Point, RingId, Rings};

/// A box around each hole. The boxes only ever grow, which spares a move from walking the ring.
#[derive(Clone, Debug, Default)]
pub(crate) struct HoleBoxes {
    tree: BoxTree,
}

impl HoleBoxes {
    pub fn new(rings: &Rings, takes_part: impl Fn(RingId) -> bool) -> Self {
        let of_hole = |ring: RingId| match ring.is_hole() && takes_part(ring) {
            true => Bounds::of(ring.points(rings).iter().copied()),
            false => Bounds::EMPTY,
        };
        let boxes: Vec<Bounds> = rings.ids().map(of_hole).collect();
        Self {
            tree: BoxTree::new(&boxes),
        }
    }

    /// Makes the box of `ring` hold `point`.
    pub fn include(&mut self, ring: RingId, point: Point) {
        let old = self.tree.get(ring.0);
        if !old.is_empty() && !old.contains(point) {
            // Overshooting keeps a drag from touching the tree on every step.
            self.tree.grow(
                ring.0,
                Bounds::between(point, point + (point - old.center()) * 0.5),
            );
        }
    }

    /// The holes whose boxes meet `area`.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = RingId> {
        self.tree.near(area).map(RingId)
    }

    /// The holes that may surround `point`.
    pub fn at(&self, point: Point) -> impl Iterator<Item = RingId> {
        self.near(Bounds::between(point, point))
    }

    /// The fault of a misplaced hole. Rings that are `in_contact` have a fault of their own already.
    pub(super) fn fault_of(
        &self,
        hole: RingId,
        rings: &Rings,
        index: &EdgeIndex,
        outline: Standing,
        in_contact: impl Fn(RingId) -> bool,
    ) -> Option<Fault> {
        if self.tree.get(hole.0).is_empty() {
            return None;
        }
        let point = hole.points(rings)[0];
        let surrounds = |ring: RingId| index.winding(rings, ring, point) != 0;
        if outline == Standing::Sound && !surrounds(RingId::OUTLINE) && !in_contact(RingId::OUTLINE)
        {
            return Some(Fault::HoleOutside { ring: hole.0 });
        }
        let lowest = |best: Option<RingId>, ring: RingId| match best.is_none_or(|best| ring < best)
            && ring != hole
        {
            true if surrounds(ring) && !in_contact(ring) => Some(ring),
            _ => best,
        };
        let container = self.at(point).fold(None, lowest)?;
        Some(Fault::HoleInHole {
            ring: hole.0,
            container: container.0,
        })
    }
}
