//! A locked index buffer: no move changes it, and a triangle that folds is a fault.

use super::patch::Patch;
use super::revision::Points;
use super::{LiveMesh, Outcome, Revision};
use crate::geometry::locked::{self, use_every_point};
use crate::geometry::{Quality, Rings, Triangle, Triangulator, certify};

impl LiveMesh {
    /// A locked mesh with the index buffer `kept`, folded or not, if that uses every point of `rings`.
    pub fn locked(rings: Rings, kept: Vec<Triangle>, quality: Quality) -> Self {
        let mut live = Self::keeping(rings, kept.clone(), quality);
        drop(if locked::spans(&live.rings, &kept) {
            live.lock_to(kept)
        } else {
            live.set_locked(true)
        });
        live
    }

    /// Whether moves leave the index buffer alone.
    pub fn is_locked(&self) -> bool {
        self.state.is_locked
    }

    /// Locking brings the points that are in line into the triangles, and unlocking takes them out again.
    pub fn set_locked(&mut self, is_locked: bool) -> Revision {
        let state = self.state.clone();
        self.state.is_locked = is_locked;
        let triangles = if self.has_mesh() && certify(&self.rings, self.triangles()).is_ok() {
            let triangles = self.index_buffer().to_vec();
            Patch::Whole(self.replace_triangles(self.fitted(triangles)))
        } else {
            self.rebuild()
        };
        Revision {
            points: Points::Moved(Vec::new()),
            triangles,
            state,
        }
    }

    /// Locks the mesh to an index buffer that uses every point.
    pub(crate) fn lock_to(&mut self, triangles: Vec<Triangle>) -> Revision {
        let state = self.state.clone();
        self.state.is_locked = true;
        self.state.triangulator = Triangulator::Stored;
        self.state.displaced = (0..self.rings.points().len() as u32).collect();
        let triangles = Patch::Whole(self.replace_triangles(triangles));
        drop(self.update_triangles());
        Revision {
            points: Points::Moved(Vec::new()),
            triangles,
            state,
        }
    }

    /// Certified triangles, with every point in them if the mesh is locked.
    pub(super) fn fitted(&self, triangles: Vec<Triangle>) -> Vec<Triangle> {
        if self.is_locked() && !triangles.is_empty() {
            use_every_point(&self.rings, triangles)
        } else {
            triangles
        }
    }

    /// Judges the triangles at the displaced vertices of valid rings, and changes none.
    pub(super) fn judge_locked(&mut self) {
        let stale = self.triangles_at(self.state.displaced.iter().copied());
        self.state.folds =
            locked::refusal_of(&self.rings, self.folded_among(&stale)).or_else(|| {
                self.has_reversed_a_ring(&self.state.displaced)
                    .then(|| locked::folds(&self.rings, self.index_buffer()))?
            });
        self.state.outcome = if self.state.folds.is_some() {
            Outcome::Refused
        } else {
            Outcome::Kept
        };
        if self.state.folds.is_none() {
            self.state.displaced.clear();
            self.remeasure(stale);
        }
    }
}
