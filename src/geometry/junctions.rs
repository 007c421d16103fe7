//! Finds the vertices that lie on an edge, to within rounding, and makes them points of that edge.
//!
//! A point typed onto a slanted edge misses it by a few bits. Treating that as the contact it was meant to be keeps
//! slivers of no width out of repairs and audits.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::bundles::{Bundles, resolution};
use super::edge_index::{Edge, EdgeIndex};
use super::predicates::{Contact, contact, orient};
use super::{Point, Rings};

/// The most pairs of edges that may cross or touch in something that is to be filled.
pub const MAX_CONTACTS: usize = 1_000_000;

/// More than [`MAX_CONTACTS`] pairs of edges meet or of holes nest, and the result would have about as many pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its rings meet or nest in more than {MAX_CONTACTS} places, which is the limit")]
pub struct TooTangled;

/// How two rings meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meeting {
    Touch,
    Cross,
}

pub(super) struct Junctions {
    /// Each edge with a vertex that lies inside it, in order along the edge.
    pub on_edges: Vec<(u32, Point)>,
    /// By pair of ring numbers, the lower first.
    pub meetings: FxHashMap<[u32; 2], Meeting>,
    pub tolerance: f64,
    bundles: Bundles,
}

impl Junctions {
    /// The points must be in range.
    pub fn of(rings: &Rings) -> Result<Self, TooTangled> {
        Self::search(rings, &[], 0.0)
    }

    /// The rings with a point at every junction, and with their bundles merged.
    pub fn noded(rings: &Rings) -> Result<Rings, TooTangled> {
        let junctions = Self::of(rings)?;
        Ok(match junctions.bundles.welded(rings) {
            Some((welded, is_bundled, reach)) => {
                Self::search(&welded, &is_bundled, reach)?.inserted_in(&welded)
            }
            None => junctions.inserted_in(rings),
        })
    }

    /// Two edges that are both `is_bundled` have the tolerance `reach`.
    fn search(rings: &Rings, is_bundled: &[bool], reach: f64) -> Result<Self, TooTangled> {
        let index = EdgeIndex::new(rings);
        let tolerance = 8.0 * resolution(index.bounds());
        let mut contacts = 0;
        let mut found = Self {
            on_edges: Vec::new(),
            meetings: FxHashMap::default(),
            tolerance,
            bundles: Bundles::within(index.bounds()),
        };
        let stopped = index.visit_pairs(rings, tolerance.max(reach), |a, b| {
            let are_bundled = [a, b]
                .iter()
                .all(|edge| is_bundled.get(edge.id.index()) == Some(&true));
            contacts +=
                usize::from(found.compare(a, b, if are_bundled { reach } else { tolerance }));
            if contacts > MAX_CONTACTS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let along = |&(edge, point): &(u32, Point)| {
            (
                edge,
                point.distance(rings.point(edge)).to_bits(),
                point.key(),
            )
        };
        found.on_edges.sort_unstable_by_key(along);
        found.on_edges.dedup();
        if stopped.is_break() {
            Err(TooTangled)
        } else {
            Ok(found)
        }
    }

    /// Returns whether the edges meet other than as neighbours.
    fn compare(&mut self, a: &Edge, b: &Edge, tolerance: f64) -> bool {
        let inside = |Edge {
                          ends: [from, to], ..
                      }: &Edge,
                      point: Point| {
            let along = *to - *from;
            (point - *from).dot(along) > 0.0
                && (*to - point).dot(along) > 0.0
                && orient(*from, *to, point).abs() <= tolerance * along.length()
        };
        let resting = [
            (a, b.ends[0]),
            (b, a.ends[0]),
            (a, b.ends[1]),
            (b, a.ends[1]),
        ];
        let resting =
            resting.map(|(edge, point)| inside(edge, point).then_some((edge.id.0, point)));
        self.on_edges.extend(resting.into_iter().flatten());
        let meeting = match () {
            () if resting.iter().any(Option::is_some) => Meeting::Touch,
            () if a.next == b.id || b.next == a.id => return false,
            () => match contact(a.ends, b.ends) {
                Some(Contact::Cross(_)) => Meeting::Cross,
                Some(Contact::Touch(..)) => Meeting::Touch,
                None => return false,
            },
        };
        self.bundles.note([a.id.0, b.id.0], [a.ends, b.ends]);
        if a.ring != b.ring {
            let known = self
                .meetings
                .entry([a.ring.min(b.ring), a.ring.max(b.ring)].map(|ring| ring.0))
                .or_insert(meeting);
            *known = meeting.max(*known);
        }
        true
    }

    /// The rings with a point at every junction.
    pub fn inserted_in(&self, rings: &Rings) -> Rings {
        let mut noded = Rings::default();
        let mut junctions = self.on_edges.iter().peekable();
        for ring in 0..rings.ring_count() {
            let mut points = Vec::with_capacity(rings.span(ring).len());
            for edge in rings.span(ring) {
                points.push(rings.point(edge));
                points.extend(
                    std::iter::from_fn(|| junctions.next_if(|on| on.0 == edge)).map(|on| on.1),
                );
            }
            noded.push(points);
        }
        noded
    }
}
