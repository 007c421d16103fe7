//! The edits of a live mesh, and undoing them.

use super::mend::Mend;
use super::patch::Patch;
use super::revision::Points;
use super::state::{State, take_stock};
use super::topology::Topology;
use super::{LiveMesh, Outcome, Revision};
use crate::geometry::validation::MovedEdge;
use crate::geometry::{
    NONE, Point, Quality, Splice, Triangle, Triangulation, Triangulator, certify, is_valid, locked,
};

impl LiveMesh {
    /// Rewrites positions in place, keeping the index buffer if it is still right and mending it if not.
    ///
    /// # Panics
    /// If a vertex does not exist.
    pub fn move_vertices(&mut self, moves: &[(u32, Point)]) -> Revision {
        let state = self.state.clone();
        let before = self.reposition(moves);
        let displaced = &mut self.state.displaced;
        displaced.extend(moves.iter().map(|moved| moved.0));
        displaced.sort();
        displaced.dedup();
        Revision {
            points: Points::Moved(before),
            triangles: self.update_triangles(),
            state,
        }
    }

    /// Adds or removes points. The triangles away from them stay, renumbered.
    pub fn splice(&mut self, splice: &Splice) -> Revision {
        let state = self.state.clone();
        let had_mesh = self.has_mesh();
        let (inverse, triangles) = self.renumber(splice, |live, old, renumbered| {
            live.state.displaced = Vec::new();
            live.state.folds = None;
            let mended = (had_mesh && live.refusal().is_none())
                .then(|| live.mend_splice(old, renumbered, splice));
            match mended.flatten() {
                Some((triangles, outcome)) => {
                    live.state.outcome = outcome;
                    live.replace_triangles(live.fitted(triangles));
                }
                None => drop(live.rebuild()),
            }
        });
        Revision {
            points: Points::Spliced(inverse),
            triangles,
            state,
        }
    }

    /// Discards the index buffer and triangulates afresh, with this quality from now on.
    pub fn retriangulate(&mut self, quality: Quality) -> Revision {
        let state = self.state.clone();
        self.state.quality = quality;
        Revision {
            points: Points::Moved(Vec::new()),
            triangles: self.rebuild(),
            state,
        }
    }

    /// Goes back to an index buffer that these rings have had. False, with nothing changed, if it is wrong for them.
    pub(crate) fn restore(&mut self, triangles: Vec<Triangle>) -> bool {
        if self.is_locked() {
            let fits = locked::spans(&self.rings, &triangles);
            if fits {
                drop(self.lock_to(triangles));
            }
            return fits;
        }
        let fits = self.refusal().is_none() && certify(&self.rings, &triangles).is_ok();
        if fits {
            self.adopt(Triangulation {
                triangles,
                triangulator: Triangulator::Stored,
            });
            self.state.outcome = Outcome::Kept;
        }
        fits
    }

    /// Undoes the latest edit that is not yet undone, given its revision. Returns the revision that redoes it.
    pub fn revert(
        &mut self,
        Revision {
            points,
            triangles,
            state,
        }: Revision,
    ) -> Revision {
        let state = std::mem::replace(&mut self.state, state);
        match points {
            Points::Moved(moves) => {
                let before = self.reposition(&moves);
                let triangles = match triangles {
                    Patch::Whole(whole) => Patch::Whole(self.replace_triangles(whole)),
                    Patch::Slots(slots) => self.rewrite(slots),
                };
                let moved = moves
                    .iter()
                    .map(|moved| moved.0)
                    .chain(state.displaced.iter().copied());
                self.remeasure(self.triangles_at(moved));
                Revision {
                    points: Points::Moved(before),
                    triangles,
                    state,
                }
            }
            Points::Spliced(splice) => {
                let (inverse, triangles) = self.renumber(&splice, |live, old, renumbered| {
                    live.replace_triangles(triangles.applied_to(translated(old, renumbered)));
                });
                Revision {
                    points: Points::Spliced(inverse),
                    triangles,
                    state,
                }
            }
        }
    }

    /// Moves points and brings the faults up to date. Returns the old positions.
    fn reposition(&mut self, moves: &[(u32, Point)]) -> Vec<(u32, Point)> {
        let before: Vec<_> = moves
            .iter()
            .map(|&(vertex, _)| (vertex, self.rings.point(vertex)))
            .collect();
        let vertices = moves.iter().map(|moved| moved.0);
        self.changes.touch_vertices(vertices.clone());
        // One sweep of everything costs about as much as searching the index for a twentieth of the edges.
        let wholesale = moves.len() > 16 + self.rings.points().len() / 20;
        let edges = if wholesale {
            Vec::new()
        } else {
            self.rings.edges_at(vertices)
        };
        let moved: Vec<_> = edges
            .iter()
            .map(|&edge| MovedEdge {
                id: edge,
                before: edge.ends(&self.rings),
            })
            .collect();
        for &(vertex, point) in moves {
            self.rings.points_mut()[vertex as usize] = point;
        }
        if wholesale {
            self.take_stock();
            return before;
        }
        self.index.refit(&self.rings, &edges);
        self.validation.update(&self.rings, &self.index, &moved);
        for &(vertex, old) in &before {
            let ring = self.rings.ring_of(vertex);
            let new = self.rings.point(vertex);
            let leftmost = &mut self.leftmost[ring as usize];
            if (*leftmost == vertex && !new.precedes(old))
                || !self.rings.point(*leftmost).is_drawable()
            {
                *leftmost = self.rings.leftmost(ring);
            } else if new.precedes(self.rings.point(*leftmost)) {
                *leftmost = vertex;
            }
        }
        before
    }

    fn take_stock(&mut self) {
        (self.index, self.validation, self.leftmost) =
            take_stock(&self.rings, is_valid(&self.rings));
    }

    /// Applies `splice`, then lets `retile` make the new index buffer from the old one and each old vertex's new
    /// number. Returns what undoes both.
    fn renumber(
        &mut self,
        splice: &Splice,
        retile: impl FnOnce(&mut Self, &[Triangle], &[u32]),
    ) -> (Splice, Patch) {
        let (inverse, renumbered) = splice.apply(&mut self.rings);
        self.changes.renumbered = true;
        self.take_stock();
        let old = std::mem::take(&mut self.topology).edges.triangles;
        retile(self, &old, &renumbered);
        let mut restored = vec![NONE; self.rings.points().len()];
        for (old, new) in (0..).zip(renumbered).filter(|pair| pair.1 != NONE) {
            restored[new as usize] = old;
        }
        (
            inverse,
            Patch::between(
                &translated(self.index_buffer(), &restored),
                &old,
                0..old.len(),
            ),
        )
    }

    fn mend_splice(
        &self,
        old: &[Triangle],
        renumbered: &[u32],
        splice: &Splice,
    ) -> Option<(Vec<Triangle>, Outcome)> {
        // Deleted vertices get numbers past the end, and so become vertices that stopped being corners.
        let count = self.rings.points().len() as u32;
        let mut numbers = renumbered.to_vec();
        let mut end = count;
        for number in numbers.iter_mut().filter(|number| **number == NONE) {
            *number = end;
            end += 1;
        }
        let topology = Topology::new(translated(old, &numbers), end as usize);
        let mut is_corner = vec![false; end as usize];
        for v in (0..self.rings.ring_count()).flat_map(|ring| self.rings.corners(ring)) {
            is_corner[v as usize] = true;
        }
        let switched: Vec<u32> = (0..end)
            .filter(|&vertex| is_corner[vertex as usize] != topology.uses(vertex))
            .collect();

        let mut triangles = topology.triangles().to_vec();
        let mut outcome = Outcome::Kept;
        if !switched.is_empty() {
            let State { quality, .. } = self.state;
            let culprits: Vec<u32> = splice.added().collect();
            let rings = &self.rings;
            let leftmost = &self.leftmost;
            let mend = Mend {
                rings,
                topology: &topology,
                leftmost,
                quality,
                culprits: &culprits,
                switched: &switched,
            };
            triangles = Patch::Slots(mend.run(self.mend_budget())?).applied_to(triangles);
            outcome = Outcome::Mended;
        }
        certify(&self.rings, &triangles)
            .ok()
            .map(|()| (triangles, outcome))
    }
}

fn translated(triangles: &[Triangle], numbers: &[u32]) -> Vec<Triangle> {
    triangles
        .iter()
        .map(|triangle| triangle.map(|vertex| numbers[vertex as usize]))
        .collect()
}
