//! Cuts rings into chains that run left to right, and sorts the points where chains start and end.

use crate::geometry::predicates::orient;
use crate::geometry::{Point, Rings};

/// A vertex on one chain. A vertex where two chains meet has a node on each.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub point: Point,
    pub vertex: u32,
    /// The node below this one in its funnel.
    pub link: u32,
}

/// A point where two chains start or end. Chains are numbered along each ring, and even ones follow its direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Event {
    pub point: Point,
    /// The chain that the ring leaves this point on.
    pub leaving: u32,
    /// The chain that the ring arrives on.
    pub arriving: u32,
}

impl Event {
    pub fn is_start(self) -> bool {
        self.leaving.is_multiple_of(2)
    }

    /// Whether this start is the leftmost point of a ring other than the outline.
    pub fn starts_hole(self) -> bool {
        self.arriving > self.leaving && self.leaving != 0
    }
}

pub(super) struct Chains {
    /// Each chain's nodes, left to right.
    pub nodes: Vec<Node>,
    /// Each chain's first node.
    pub firsts: Vec<u32>,
    pub events: Vec<Event>,
}

impl Chains {
    /// `None` if a ring is too short, or has a bad coordinate, a repeated point or a spike.
    pub fn of(rings: &Rings, fill: Fill) -> Option<Self> {
        let points = rings.points();
        if rings.ring_count() == 0
            || !points
                .iter()
                .fold(true, |all, point| all & point.is_in_range())
        {
            return None;
        }
        // Tight buffers can be reused by the allocator, where generous ones are fresh pages every time.
        let turns = points
            .array_windows()
            .filter(|[a, b, c]| (a.x < b.x) != (b.x < c.x))
            .count();
        let count = turns + 4 * rings.ring_count() as usize;
        let mut chains = Self {
            nodes: Vec::with_capacity(points.len() + count),
            firsts: Vec::with_capacity(count),
            events: Vec::with_capacity(count),
        };
        (0..rings.ring_count()).try_for_each(|ring| chains.add_ring(rings, ring, fill))?;
        chains.events = sorted(chains.events);
        Some(chains)
    }

    fn add_ring(&mut self, rings: &Rings, ring: u32, fill: Fill) -> Option<()> {
        let points = rings.points();
        let span = rings.span(ring);
        if span.len() < 3 {
            return None;
        }
        let leftmost = rings.leftmost(ring);
        let first_chain = self.firsts.len() as u32;
        let after = |vertex: u32| {
            if vertex + 1 == span.end {
                span.start
            } else {
                vertex + 1
            }
        };
        let mut before = points[leftmost as usize];
        let mut vertex = after(leftmost);
        let mut point = points[vertex as usize];
        let mut rightward = true;
        let mut first_node = self.nodes.len();
        self.nodes.push(Node {
            point: before,
            vertex: leftmost,
            link: 0,
        });
        loop {
            let following = after(vertex);
            let next = points[following as usize];
            let turns_back = point.precedes(next) != rightward;
            let straight = orient(before, point, next) == 0.0;
            if straight && (turns_back || point == next) {
                return None;
            }
            let node = Node {
                point,
                vertex,
                link: 0,
            };
            if !straight || fill == Fill::EvenOdd {
                self.nodes.push(node);
            }
            if turns_back {
                if !rightward {
                    self.nodes[first_node..].reverse();
                }
                let arriving = self.firsts.len() as u32;
                self.firsts.push(first_node as u32);
                if vertex == leftmost {
                    self.events.push(Event {
                        point,
                        leaving: first_chain,
                        arriving,
                    });
                    return Some(());
                }
                self.events.push(Event {
                    point,
                    leaving: arriving + 1,
                    arriving,
                });
                rightward = !rightward;
                first_node = self.nodes.len();
                self.nodes.push(node);
            }
            before = point;
            point = next;
            vertex = following;
        }
    }
}

/// Deals the events into buckets by x, then settles each bucket exactly.
fn sorted(mut events: Vec<Event>) -> Vec<Event> {
    const FEW: usize = 48;
    if events.len() <= FEW {
        events.sort_unstable_by_key(|event| event.point.key());
        return events;
    }
    let (low, high) = events.iter().fold((f64::MAX, f64::MIN), |(low, high), e| {
        (e.point.x.min(low), e.point.x.max(high))
    });
    let last = events.len() as u32 / 2;
    let scale = f64::from(last) / (high - low);
    let bucket = |event: &Event| (((event.point.x - low) * scale) as u32).min(last) as usize;
    let mut cursors = vec![0u32; last as usize + 2];
    for event in &events {
        cursors[bucket(event) + 1] += 1;
    }
    for index in 1..cursors.len() {
        cursors[index] += cursors[index - 1];
    }
    let mut dealt = vec![Event::default(); events.len()];
    for event in &events {
        let cursor = &mut cursors[bucket(event)];
        dealt[*cursor as usize] = *event;
        *cursor += 1;
    }
    let mut start = 0;
    for end in cursors {
        dealt[start..end as usize].sort_unstable_by_key(|event| event.point.key());
        start = end as usize;
    }
    dealt
}

/// What the rings mean.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fill {
    /// One outline and holes directly inside it. Points in line with their neighbours are left out.
    Polygon,
    /// Any nesting, filled even-odd. Every point is used.
    EvenOdd,
}
