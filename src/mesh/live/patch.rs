//! A change to an index buffer, as large as the change.

use rustc_hash::FxHashMap;

use crate::geometry::{Triangle, TriangleId};

/// Makes a buffer `len` triangles long, and writes some of them.
#[derive(Clone, Debug)]
pub(super) struct Slots {
    pub len: usize,
    pub writes: FxHashMap<TriangleId, Triangle>,
}

#[derive(Clone, Debug)]
pub(super) enum Patch {
    Slots(Slots),
    /// Replaces the buffer, whatever it holds.
    Whole(Vec<Triangle>),
}

impl Patch {
    /// Brings back `current`, if it is applied while the buffer still is that.
    /// A missing buffer is recorded whole, because one may be installed later without a revision.
    pub fn keeping(current: &[Triangle]) -> Self {
        Self::between(current, current, 0..0)
    }

    /// Turns `have` into `wanted`, given that they can differ only at `suspects`.
    pub fn between(
        have: &[Triangle],
        wanted: &[Triangle],
        suspects: std::ops::Range<usize>,
    ) -> Self {
        if have.is_empty() || wanted.is_empty() {
            return Self::Whole(wanted.to_vec());
        }
        let differing = TriangleId::range(suspects.start, suspects.end)
            .filter(|&slot| have.get(slot.index()) != Some(&wanted[slot]));
        let writes = differing.map(|slot| (slot, wanted[slot])).collect();
        Self::Slots(Slots {
            len: wanted.len(),
            writes,
        })
    }

    pub fn applied_to(self, mut triangles: Vec<Triangle>) -> Vec<Triangle> {
        match self {
            Self::Whole(whole) => whole,
            Self::Slots(Slots { len, writes }) => {
                triangles.resize(len, [0; 3]);
                for (slot, triangle) in writes {
                    triangles[slot] = triangle;
                }
                triangles
            }
        }
    }

    /// Makes this patch, which undoes one step, also undo the step after it.
    pub fn absorb(&mut self, later: Self) {
        match (&mut *self, later) {
            (Self::Whole(_), _) => {}
            (Self::Slots(_), Self::Whole(whole)) => {
                let earlier = std::mem::replace(self, Self::Whole(Vec::new()));
                *self = Self::Whole(earlier.applied_to(whole));
            }
            (Self::Slots(earlier), Self::Slots(later)) => {
                for (slot, triangle) in later
                    .writes
                    .into_iter()
                    .filter(|(slot, _)| slot.index() < earlier.len)
                {
                    earlier.writes.entry(slot).or_insert(triangle);
                }
            }
        }
    }
}
