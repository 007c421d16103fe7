//! Decides, after a move, whether the index buffer is kept, mended or rebuilt.

use super::mend::Mend;
use super::patch::{Patch, Slots};
use super::{LiveMesh, Outcome};
use crate::geometry::certificate::doubled_area;
use crate::geometry::{Triangle, TriangleId, Triangulation, try_triangulate};

impl LiveMesh {
    /// Makes the index buffer right for the displaced vertices, if the shape is valid. Returns what undoes that.
    pub(super) fn update_triangles(&mut self) -> Patch {
        self.state.folds = None;
        if self.refusal().is_some() {
            self.state.outcome = Outcome::Refused;
            return Patch::keeping(self.index_buffer());
        }
        if self.is_locked() && !self.index_buffer().is_empty() {
            self.judge_locked();
            return Patch::keeping(self.index_buffer());
        }
        let displaced = std::mem::take(&mut self.state.displaced);
        if self.index_buffer().is_empty() || self.has_reversed_a_ring(&displaced) {
            return self.rebuild();
        }

        let stale = self.triangles_at(displaced.iter().copied());
        let folded = self.folded_among(&stale);
        let culprits = sorted(
            folded
                .flatten()
                .filter(|vertex| displaced.binary_search(vertex).is_ok()),
        );
        let affected = displaced
            .iter()
            .flat_map(|&vertex| self.rings.neighbours(vertex).into_iter().chain([vertex]));
        let switched = sorted(
            affected
                .filter(|&vertex| (self.rings.turn(vertex) != 0.0) != self.topology.uses(vertex)),
        );
        if culprits.is_empty() && switched.is_empty() {
            self.remeasure(stale);
            self.state.outcome = Outcome::Kept;
            return Patch::keeping(self.index_buffer());
        }

        let mend = Mend {
            rings: &self.rings,
            topology: &self.topology,
            leftmost: &self.leftmost,
            quality: self.state.quality,
            culprits: &culprits,
            switched: &switched,
        };
        let Some(change) = mend.run(self.mend_budget()) else {
            return self.rebuild();
        };
        let undo = self.rewrite(change);
        self.remeasure(stale);
        self.state.outcome = Outcome::Mended;
        undo
    }

    pub(super) fn folded_among(&self, slots: &[TriangleId]) -> impl Iterator<Item = Triangle> {
        let triangles = slots.iter().map(|&slot| self.index_buffer()[slot]);
        triangles.filter(|&triangle| doubled_area(self.rings.points(), triangle) <= 0.0)
    }

    /// Past this many triangles, triangulating afresh is as quick as mending.
    pub(super) fn mend_budget(&self) -> usize {
        256 + self.rings.points().len() / 4
    }

    /// Whether a ring of the displaced vertices now winds against the mesh's border, having been turned inside out.
    pub(super) fn has_reversed_a_ring(&self, displaced: &[u32]) -> bool {
        displaced
            .chunk_by(|&a, &b| self.rings.ring_of(a) == self.rings.ring_of(b))
            .any(|of_ring| {
                let ring = self.rings.ring_of(of_ring[0]);
                let Some(first) = self
                    .rings
                    .span(ring)
                    .find(|&vertex| self.topology.uses(vertex))
                else {
                    return true;
                };
                let second = self.topology.successor(first);
                let border_runs_forward = second < self.topology.successor(second);
                border_runs_forward != self.rings.fills_left(ring, self.leftmost[ring as usize])
            })
    }

    /// Triangulates afresh, now or later. Returns what undoes that.
    pub(super) fn rebuild(&mut self) -> Patch {
        self.state.folds = None;
        let affordable =
            self.refusal().is_none() && self.rings.points().len() <= self.rebuild_limit;
        let fresh = affordable
            .then(|| try_triangulate(&self.rings, self.state.quality))
            .flatten();
        let outcome = match fresh {
            Some(_) => Outcome::Rebuilt,
            None if self.refusal().is_some() => Outcome::Refused,
            None => Outcome::Deferred,
        };
        let old = self.adopt(fresh.unwrap_or_else(Triangulation::default));
        self.state.outcome = outcome;
        Patch::Whole(old)
    }

    pub(super) fn rewrite(&mut self, change: Slots) -> Patch {
        let removed = TriangleId::range(change.len, self.index_buffer().len());
        let slots: Vec<TriangleId> = change.writes.keys().copied().chain(removed).collect();
        let undo = self.topology.rewrite(change);
        self.changes
            .touch_triangles(slots.iter().map(|&TriangleId(slot)| slot..slot + 1));
        self.remeasure(slots);
        Patch::Slots(undo)
    }

    pub(super) fn triangles_at(&self, vertices: impl Iterator<Item = u32>) -> Vec<TriangleId> {
        vertices
            .flat_map(|vertex| self.topology.around(vertex))
            .collect()
    }

    pub(super) fn remeasure(&mut self, slots: Vec<TriangleId>) {
        self.tally
            .refresh(self.rings.points(), self.topology.triangles(), slots);
    }
}

fn sorted(vertices: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut vertices: Vec<u32> = vertices.collect();
    vertices.sort_unstable();
    vertices.dedup();
    vertices
}
