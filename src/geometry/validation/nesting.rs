//! Finds holes that are in the wrong place without meeting any edge.

use super::standing::Standing;
use crate::geometry::box_tree::BoxTree;
use crate::geometry::edge_index::EdgeIndex;
use crate::geometry::{Bounds, Fault, Point, Rings};

/// A box around each hole. The boxes only ever grow, which spares a move from walking the ring.
#[derive(Clone, Debug, Default)]
pub(crate) struct HoleBoxes {
    tree: BoxTree,
}

impl HoleBoxes {
    pub fn new(rings: &Rings, takes_part: impl Fn(u32) -> bool) -> Self {
        let of_hole = |ring: u32| match ring > 0 && takes_part(ring) {
            true => Bounds::of(rings.ring(ring).iter().copied()),
            false => Bounds::EMPTY,
        };
        let boxes: Vec<Bounds> = (0..rings.ring_count()).map(of_hole).collect();
        Self {
            tree: BoxTree::new(&boxes),
        }
    }

    /// Makes the box of `ring` hold `point`.
    pub fn include(&mut self, ring: u32, point: Point) {
        let old = self.tree.get(ring);
        if !old.is_empty() && !old.contains(point) {
            // Overshooting keeps a drag from touching the tree on every step.
            self.tree.grow(
                ring,
                Bounds::between(point, point + (point - old.center()) * 0.5),
            );
        }
    }

    /// The holes whose boxes meet `area`.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = u32> {
        self.tree.near(area)
    }

    /// The holes that may surround `point`.
    pub fn at(&self, point: Point) -> impl Iterator<Item = u32> {
        self.near(Bounds::between(point, point))
    }

    /// The fault of a misplaced hole. Rings that are `in_contact` have a fault of their own already.
    pub(super) fn fault_of(
        &self,
        hole: u32,
        (rings, index, standings): (&Rings, &EdgeIndex, &[Standing]),
        in_contact: impl Fn(u32) -> bool,
    ) -> Option<Fault> {
        if self.tree.get(hole).is_empty() {
            return None;
        }
        let point = rings.ring(hole)[0];
        let surrounds = |ring: u32| index.winding(rings, ring, point) != 0;
        if standings[0] == Standing::Sound && !surrounds(0) && !in_contact(0) {
            return Some(Fault::HoleOutside { ring: hole });
        }
        let lowest = |best: Option<u32>, ring: u32| match best.is_none_or(|best| ring < best)
            && ring != hole
        {
            true if surrounds(ring) && !in_contact(ring) => Some(ring),
            _ => best,
        };
        let container = self.at(point).fold(None, lowest)?;
        Some(Fault::HoleInHole {
            ring: hole,
            container,
        })
    }
}
