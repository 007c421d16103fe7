//! Brings a validation up to date after a move, by working out only the moved edges' faults again.

use std::ops::ControlFlow;

use super::standing::{Standing, is_flat};
use super::state::{Missing, Validation};
use super::touches;
use crate::geometry::edge_index::{Edge, EdgeIndex};
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::predicates::winding_step;
use crate::geometry::{Bounds, EdgeId, Fault, MAX_FAULTS, Point, RingId, Rings};

/// An edge that moved, and where it was.
#[derive(Clone, Copy)]
pub(crate) struct MovedEdge {
    pub id: EdgeId,
    pub before: [Point; 2],
}

impl Validation {
    /// `moved` is sorted, and `index` already knows the new positions.
    pub fn update(&mut self, rings: &Rings, index: &EdgeIndex, moved: &[MovedEdge]) {
        let mut stale = Vec::with_capacity(moved.len());
        for of_ring in moved.chunk_by(|a, b| a.id.ring(rings) == b.id.ring(rings)) {
            let ring = of_ring[0].id.ring(rings);
            let stays_sound = self.standings[ring] == Standing::Sound
                && of_ring
                    .iter()
                    .all(|edge| rings.point(edge.id.start()).is_in_range())
                && !is_flat(ring.points(rings));
            if !stays_sound {
                *self = Self::new(rings, index);
                return;
            }
            for &MovedEdge { id: edge, before } in of_ring {
                self.holes.include(ring, rings.point(edge.start()));
                stale.push(edge);
                let now = edge.ends(rings);
                if before[0] == before[1] || now[0] == now[1] {
                    add_neighbours_across_repeats(rings, edge, &mut stale);
                }
            }
            self.doubt_holes_swept_by(rings, ring, of_ring);
        }
        if let Missing::OfEdges(unfinished) = &self.missing {
            stale.extend(unfinished);
        }
        stale.sort_unstable();
        stale.dedup();

        let had_touches = self.forget(rings, &stale);
        let old_findings = self.findings.len();
        let old_touches = self.touches.len();
        let stopped = stale
            .iter()
            .try_for_each(|&edge| self.check_edge(rings, index, edge, &stale))
            .is_break();
        let crossed = self.findings[old_findings..]
            .iter()
            .flat_map(Fault::named_edges)
            .map(|edge| RingId(edge.ring));
        let touched = self.touches[old_touches..]
            .iter()
            .flat_map(|touch| touch.edges)
            .map(|edge| edge.ring(rings));
        self.doubtful
            .extend(crossed.chain(touched).filter(|&ring| ring.is_hole()));
        if had_touches || self.touches.len() > old_touches {
            self.touch_faults = touches::group(rings, &self.touches);
        }

        if self.missing != Missing::Any {
            self.missing = if stopped {
                Missing::OfEdges(stale)
            } else {
                Missing::None
            };
        } else if self.findings.len() <= MAX_FAULTS {
            return self.search_everywhere(rings, index);
        }
        self.conclude(rings, index);
    }

    /// Drops what was found about the `stale` edges. Returns whether that included a touch.
    fn forget(&mut self, rings: &Rings, stale: &[EdgeId]) -> bool {
        let is_stale = |edge: EdgeId| stale.binary_search(&edge).is_ok();
        self.findings.retain(|fault| match fault {
            Fault::RepeatedPoint { vertices, .. } => !is_stale(EdgeId(rings.number(vertices[0]))),
            Fault::Crossing { edges, .. }
                if edges
                    .iter()
                    .any(|&edge| is_stale(EdgeId(rings.number(edge)))) =>
            {
                self.doubtful.extend(
                    edges
                        .iter()
                        .map(|edge| RingId(edge.ring))
                        .filter(|&ring| ring.is_hole()),
                );
                false
            }
            _ => true,
        });
        let count = self.touches.len();
        let dropped = self
            .touches
            .extract_if(.., |touch| touch.edges.into_iter().any(is_stale));
        let rings_freed = dropped
            .flat_map(|touch| touch.edges)
            .map(|edge| edge.ring(rings));
        self.doubtful
            .extend(rings_freed.filter(|&ring| ring.is_hole()));
        self.touches.len() < count
    }

    fn check_edge(
        &mut self,
        rings: &Rings,
        index: &EdgeIndex,
        id: EdgeId,
        stale: &[EdgeId],
    ) -> ControlFlow<()> {
        let edge = Edge::of(rings, id);
        if edge.ends[0] == edge.ends[1] {
            return self.record_repeat(rings, id);
        }
        let bounds = Bounds::between(edge.ends[0], edge.ends[1]);
        index.visit(rings, &OrientedBox::of_segment(edge.ends), |other| {
            // A pair of stale edges is checked when the lower one's turn comes.
            let skip = !bounds.meets(Bounds::between(other.ends[0], other.ends[1]))
                || (other.id <= id && stale.binary_search(&other.id).is_ok());
            if skip {
                ControlFlow::Continue(())
            } else {
                self.check_pair(rings, &edge, &other)
            }
        })
    }

    /// A hole's place is judged by its first point, so it is in doubt if that moved or `ring` passed over it.
    fn doubt_holes_swept_by(&mut self, rings: &Rings, ring: RingId, moved: &[MovedEdge]) {
        /// Up to this many edges, ruling a hole out is cheaper than looking at its place again.
        const FEW: usize = 16;
        if rings.ring_count() == 1 {
            return;
        }
        self.doubtful.extend(ring.is_hole().then_some(ring));
        let swept = Bounds::of(
            moved
                .iter()
                .flat_map(|edge| edge.before.into_iter().chain(edge.id.ends(rings))),
        );
        let now: Vec<[Point; 2]> = moved
            .iter()
            .take(FEW)
            .map(|edge| edge.id.ends(rings))
            .collect();
        self.doubtful.extend(self.holes.near(swept).filter(|&hole| {
            let point = hole.points(rings)[0];
            let change = moved
                .iter()
                .zip(&now)
                .map(|(old, &new)| winding_step(new, point) - winding_step(old.before, point));
            swept.contains(point) && (moved.len() > FEW || change.sum::<i32>() != 0)
        }));
    }
}

/// Edges on either side of repeated points count as neighbours, so they are affected when a repeat comes or goes.
fn add_neighbours_across_repeats(rings: &Rings, edge: EdgeId, stale: &mut Vec<EdgeId>) {
    for direction in 0..2 {
        let mut other = edge;
        loop {
            other = other.neighbours(rings)[direction];
            stale.push(other);
            if other.has_length(rings) {
                break;
            }
        }
    }
}
