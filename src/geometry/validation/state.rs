//! What is known of the faults of some rings, and finding them all.

use std::cell::LazyCell;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::nesting::HoleBoxes;
use super::standing::{Standing, is_flat};
use super::touches;
use super::touches::Touch;
use crate::geometry::edge_index::{Edge, EdgeIndex};
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::predicates::{Contact, contact, orient};
use crate::geometry::{EdgeId, Fault, MAX_FAULTS, Place, Point, Refusal, RingId, Rings};

/// Touching pairs allowed beyond a few for each point. Only many edges through one point get here.
const SPARE_TOUCHES: usize = 200_000;

/// The faults of rings that the sweep refused.
pub(in crate::geometry) fn list_faults(rings: &Rings) -> Refusal {
    Validation::new(rings, &EdgeIndex::new(rings)).refusal
}

/// Which faults may be absent from the lists because the search was stopped.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Missing {
    None,
    /// Only faults of these edges, which are sorted.
    OfEdges(Vec<EdgeId>),
    Any,
}

#[derive(Clone, Debug)]
pub(crate) struct Validation {
    pub(super) standings: Vec<Standing>,
    pub(super) holes: HoleBoxes,
    /// Faults of whole rings, bad coordinates, repeated points and crossings.
    pub(super) findings: Vec<Fault>,
    pub(super) touches: Vec<Touch>,
    pub(super) touch_faults: Vec<Fault>,
    pub(super) misplaced: Vec<Fault>,
    /// Holes whose place is to be looked at once the other lists are complete.
    pub(super) doubtful: FxHashSet<RingId>,
    pub(super) missing: Missing,
    pub(super) refusal: Refusal,
}

impl Validation {
    /// For rings that are known to have no fault.
    pub fn of_valid(rings: &Rings) -> Self {
        Self::blank(rings, vec![Standing::Sound; rings.ring_count() as usize])
    }

    pub fn new(rings: &Rings, index: &EdgeIndex) -> Self {
        let standing = |ring: &[Point]| match ring {
            _ if ring.len() < 3 || !ring.iter().all(|point| point.is_in_range()) => {
                Standing::Excluded
            }
            _ if is_flat(ring) => Standing::Flat,
            _ => Standing::Sound,
        };
        let mut validation = Self::blank(rings, rings.iter().map(standing).collect());
        validation.search_everywhere(rings, index);
        validation
    }

    pub(super) fn blank(rings: &Rings, standings: Vec<Standing>) -> Self {
        Self {
            holes: HoleBoxes::new(rings, |ring| standings[ring] != Standing::Excluded),
            standings,
            findings: Vec::new(),
            touches: Vec::new(),
            touch_faults: Vec::new(),
            misplaced: Vec::new(),
            doubtful: FxHashSet::default(),
            missing: Missing::None,
            refusal: Refusal::default(),
        }
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        (!self.refusal.faults.is_empty()).then_some(&self.refusal)
    }

    /// The holes that may surround `point`.
    pub fn holes_near(&self, point: Point) -> impl Iterator<Item = RingId> {
        self.holes.at(point)
    }

    pub(super) fn search_everywhere(&mut self, rings: &Rings, index: &EdgeIndex) {
        self.findings.clear();
        self.touches.clear();
        self.misplaced.clear();
        self.doubtful = rings.ids().skip(1).collect();
        if rings.ring_count() == 0 {
            self.findings
                .push(Fault::TooFewPoints { ring: 0, count: 0 });
        }
        let stopped = rings
            .ids()
            .try_for_each(|ring| self.check_ring(rings, ring))
            .is_break()
            || self.check_pairs(rings, index).is_break();
        self.missing = if stopped { Missing::Any } else { Missing::None };
        self.touch_faults = touches::group(rings, &self.touches);
        self.conclude(rings, index);
    }

    /// A large ring that is flat or excluded may lie on itself everywhere, so its edges are never paired with each other.
    pub(super) fn check_pairs(&mut self, rings: &Rings, index: &EdgeIndex) -> ControlFlow<()> {
        const LARGE: usize = 64;
        let is_apart: Vec<bool> = self
            .standings
            .iter()
            .zip(rings.iter())
            .map(|(&standing, ring)| standing != Standing::Sound && ring.len() > LARGE)
            .collect();
        if !is_apart.contains(&true) {
            return index.visit_pairs(rings, 0.0, |a, b| self.check_pair(rings, a, b));
        }
        let others = EdgeIndex::of_some(rings, |ring| !is_apart[ring]);
        others.visit_pairs(rings, 0.0, |a, b| self.check_pair(rings, a, b))?;
        let has_length = |ring: &[Point]| ring.iter().any(|&point| point != ring[0]);
        let is_flat = |&ring: &RingId| {
            is_apart[ring]
                && self.standings[ring] == Standing::Flat
                && has_length(ring.points(rings))
        };
        let flat: Vec<RingId> = rings.ids().filter(is_flat).collect();
        for (position, &ring) in flat.iter().enumerate() {
            let later = EdgeIndex::of_some(rings, |other| {
                flat[position + 1..].binary_search(&other).is_ok()
            });
            for edge in ring.edges(rings).map(|id| Edge::of(rings, id)) {
                let hull = OrientedBox::of_segment(edge.ends);
                [&others, &later].into_iter().try_for_each(|index| {
                    index.visit(rings, &hull, |other| self.check_pair(rings, &edge, &other))
                })?;
            }
        }
        ControlFlow::Continue(())
    }

    pub(super) fn check_ring(&mut self, rings: &Rings, ring: RingId) -> ControlFlow<()> {
        let points = ring.points(rings);

        if points.len() < 3 {
            self.record(Fault::TooFewPoints {
                ring: ring.0,
                count: points.len() as u32,
            })?;
        }
        match self.standings[ring] {
            Standing::Excluded => {
                return rings
                    .span(ring.0)
                    .filter(|&vertex| !rings.point(vertex).is_in_range())
                    .try_for_each(|vertex| {
                        self.record(Fault::BadCoordinate {
                            vertex: rings.place(vertex),
                            at: rings.point(vertex),
                        })
                    });
            }
            Standing::Flat => self.record(Fault::ZeroArea { ring: ring.0 })?,
            Standing::Sound => {}
        }
        if points.iter().all(|&point| point == points[0]) {
            return ControlFlow::Continue(());
        }
        let mut following = points.iter().cycle().skip(1);
        ring.edges(rings).try_for_each(|edge| {
            match following.next() == Some(&rings.point(edge.start())) {
                true => self.record_repeat(rings, edge),
                false => ControlFlow::Continue(()),
            }
        })
    }

    pub(super) fn record_repeat(&mut self, rings: &Rings, edge: EdgeId) -> ControlFlow<()> {
        let vertices = [edge, edge.next(rings)].map(|edge| edge.place(rings));
        self.record(Fault::RepeatedPoint {
            vertices,
            at: rings.point(edge.start()),
        })
    }

    /// Breaks once the list is overfull.
    pub(super) fn record(&mut self, fault: Fault) -> ControlFlow<()> {
        self.findings.push(fault);
        if self.findings.len() > MAX_FAULTS {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    #[inline]
    pub(super) fn check_pair(&mut self, rings: &Rings, a: &Edge, b: &Edge) -> ControlFlow<()> {
        // Nearly all pairs are neighbours that do not turn back.
        let goes_on = |first: &Edge, second: &Edge| {
            let [from, joint, to] = [first.ends[0], first.ends[1], second.ends[1]];
            first.next == second.id
                && (from.precedes(joint) == joint.precedes(to) || orient(from, joint, to) != 0.0)
        };
        if goes_on(a, b) || goes_on(b, a) {
            return ControlFlow::Continue(());
        }
        let [own, other] = [a, b].map(|edge| self.standings[edge.ring]);
        if own == Standing::Excluded
            || other == Standing::Excluded
            || (a.ring == b.ring && own == Standing::Flat)
        {
            return ControlFlow::Continue(());
        }
        let (a, b) = if a.id < b.id { (a, b) } else { (b, a) };
        match contact(a.ends, b.ends) {
            Some(found) => self.record_contact(rings, a, b, found),
            None => ControlFlow::Continue(()),
        }
    }

    pub(super) fn record_contact(
        &mut self,
        rings: &Rings,
        a: &Edge,
        b: &Edge,
        found: Contact,
    ) -> ControlFlow<()> {
        let ends = match found {
            Contact::Cross(at) => {
                let place = |edge: &Edge| Place {
                    ring: edge.ring.0,
                    index: edge.id.start() - rings.span(edge.ring.0).start,
                };
                return self.record(Fault::Crossing {
                    edges: [place(a), place(b)],
                    at,
                });
            }
            Contact::Touch(..) if a.ends[0] == a.ends[1] || b.ends[0] == b.ends[1] => {
                return ControlFlow::Continue(());
            }
            Contact::Touch(from, to) => [from, to],
        };
        let follows = |first: &Edge, second: &Edge| {
            first.ring == second.ring
                && first.ends[1] == second.ends[0]
                && past_repeats(rings, first.next) == second.id
        };
        let neighbours = [[a, b], [b, a]]
            .into_iter()
            .find(|[first, second]| follows(first, second));
        if neighbours.is_none() || ends[0] != ends[1] {
            let edges = neighbours.unwrap_or([a, b]).map(|edge| edge.id);
            self.touches.push(Touch {
                edges,
                ends,
                is_spike: neighbours.is_some(),
            });
        }
        let overfull = self.touches.len() > SPARE_TOUCHES + 4 * rings.points().len();
        if overfull {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Looks at the doubtful holes, and writes the refusal.
    pub(super) fn conclude(&mut self, rings: &Rings, index: &EdgeIndex) {
        let contacts_complete = self.missing == Missing::None;
        if contacts_complete && !self.doubtful.is_empty() {
            self.check_doubtful_holes(rings, index);
        }
        let faults = &mut self.refusal.faults;
        faults.clear();
        faults.extend(
            self.findings
                .iter()
                .chain(self.touch_faults.iter().take(MAX_FAULTS + 1))
                .cloned(),
        );
        if contacts_complete {
            faults.extend_from_slice(&self.misplaced);
        }
        faults.sort_by_cached_key(Fault::sort_key);
        self.refusal.truncated = self.missing != Missing::None || faults.len() > MAX_FAULTS;
        faults.truncate(MAX_FAULTS);
    }

    pub(super) fn check_doubtful_holes(&mut self, rings: &Rings, index: &EdgeIndex) {
        self.misplaced.retain(|fault| {
            fault
                .whole_ring()
                .is_none_or(|ring| !self.doubtful.contains(&RingId(ring)))
        });
        let mut holes: Vec<RingId> = self.doubtful.drain().collect();
        holes.sort_unstable();
        let contacts = LazyCell::new(|| {
            let crossed = self
                .findings
                .iter()
                .filter_map(|fault| fault.named_edges().try_into().ok());
            let crossed = crossed.map(|[a, b]: [Place; 2]| [a.ring, b.ring].map(RingId));
            let touched = self
                .touches
                .iter()
                .map(|touch| touch.edges.map(|edge| edge.ring(rings)));
            crossed.chain(touched).collect::<FxHashSet<[RingId; 2]>>()
        });
        for hole in holes {
            let in_contact = |ring: RingId| contacts.contains(&[ring.min(hole), ring.max(hole)]);
            self.misplaced.extend(self.holes.fault_of(
                hole,
                rings,
                index,
                self.standings[RingId::OUTLINE],
                in_contact,
            ));
            if self.misplaced.len() > MAX_FAULTS {
                self.missing = Missing::Any;
                return;
            }
        }
    }
}

/// The first edge from `edge` on that has a length. Its ring must have one.
fn past_repeats(rings: &Rings, mut edge: EdgeId) -> EdgeId {
    while !edge.has_length(rings) {
        edge = edge.next(rings);
    }
    edge
}
