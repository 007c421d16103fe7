//! Finds holes that are in the wrong place without meeting any edge.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::Standing;
use crate::geometry::edge_index::EdgeIndex;
use crate::geometry::{Bounds, Fault, Point, Rings};

type Entry = GeomWithData<Rectangle<[f64; 2]>, u32>;

/// A box around each hole. The boxes only ever grow, which spares a move from walking the ring.
#[derive(Clone, Debug, Default)]
pub(crate) struct HoleBoxes {
    tree: RTree<Entry>,
    boxes: Vec<Bounds>,
}

fn entry(ring: u32, bounds: Bounds) -> Entry {
    Entry::new(Rectangle::from_corners(bounds.min.into(), bounds.max.into()), ring)
}

impl HoleBoxes {
    pub fn new(rings: &Rings, takes_part: impl Fn(u32) -> bool) -> Self {
        let of_hole = |ring: u32| match ring > 0 && takes_part(ring) {
            true => Bounds::of(rings.ring(ring).iter().copied()),
            false => Bounds::EMPTY,
        };
        let boxes: Vec<Bounds> = (0..rings.ring_count()).map(of_hole).collect();
        let entries = (0..).zip(&boxes).filter(|hole| !hole.1.is_empty()).map(|(ring, &bounds)| entry(ring, bounds));
        Self { tree: RTree::bulk_load(entries.collect()), boxes }
    }

    /// Makes the box of `ring` hold `point`.
    pub fn include(&mut self, ring: u32, point: Point) {
        let old = self.boxes[ring as usize];
        if !old.is_empty() && !old.contains(point) {
            // Overshooting keeps a drag from touching the tree on every step.
            let new = old.union(Bounds::between(point, point + (point - old.center()) * 0.5));
            self.tree.remove(&entry(ring, old));
            self.tree.insert(entry(ring, new));
            self.boxes[ring as usize] = new;
        }
    }

    /// The holes whose boxes meet `area`.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = u32> {
        let envelope = AABB::from_corners(area.min.into(), area.max.into());
        self.tree.locate_in_envelope_intersecting(envelope).map(|entry| entry.data)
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
        if self.boxes[hole as usize].is_empty() {
            return None;
        }
        let point = rings.ring(hole)[0];
        let surrounds = |ring: u32| index.winding(rings, ring, point) != 0;
        if standings[0] == Standing::Sound && !surrounds(0) && !in_contact(0) {
            return Some(Fault::HoleOutside { ring: hole });
        }
        let lowest = |best: Option<u32>, ring: u32| match best.is_none_or(|best| ring < best) && ring != hole {
            true if surrounds(ring) && !in_contact(ring) => Some(ring),
            _ => best,
        };
        let container = self.at(point).fold(None, lowest)?;
        Some(Fault::HoleInHole { ring: hole, container })
    }
}
