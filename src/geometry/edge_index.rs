//! A spatial index of the edges of some rings, which follows them as their points move.
//!
//! It is a tree of oriented boxes over runs of consecutive edges. Neighbours along a ring are neighbours in space
//! and tend to lie the same way, so the boxes stay tight even on a star of long spikes.

use std::ops::{ControlFlow, Range};

use super::oriented_box::OrientedBox;
use super::predicates::{Contact, contact, winding_step};
use super::{Bounds, EdgeId, MAX_FAULTS, Point, RingId, Rings};

const RUN_LENGTH: u32 = 8;
const FANOUT: usize = 4;

/// How deep the boxes may lie, on average, before sorting the edges costs less than comparing them.
const MOST_LAYERS: f64 = 64.0;

/// Consecutive edges of one ring.
#[derive(Clone, Copy, Debug)]
struct Run {
    ring: RingId,
    first: u32,
    end: u32,
    /// The vertex that the last edge leads to.
    closing: u32,
}

/// An edge as the index hands it out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edge {
    pub id: EdgeId,
    pub ring: RingId,
    /// The edge that it leads to.
    pub next: EdgeId,
    pub ends: [Point; 2],
}

impl Edge {
    pub fn of(rings: &Rings, id: EdgeId) -> Self {
        Self {
            id,
            ring: id.ring(rings),
            next: id.next(rings),
            ends: id.ends(rings),
        }
    }
}

impl Run {
    #[inline]
    fn edges(self, rings: &Rings) -> impl Iterator<Item = Edge> {
        (self.first..self.end).map(move |number| {
            let next = if number + 1 == self.end {
                self.closing
            } else {
                number + 1
            };
            Edge {
                id: EdgeId(number),
                ring: self.ring,
                next: EdgeId(next),
                ends: [rings.point(number), rings.point(next)],
            }
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Node {
    hull: OrientedBox,
    bounds: Bounds,
}

#[derive(Clone, Debug)]
pub(crate) struct EdgeIndex {
    runs: Vec<Run>,
    first_run_of_ring: Vec<u32>,
    /// Level 0 has a node for each run, and the last level has at most one node.
    levels: Vec<Vec<Node>>,
}

impl EdgeIndex {
    pub fn new(rings: &Rings) -> Self {
        Self::of_some(rings, |_| true)
    }

    /// Of the rings that are `wanted`. It knows nothing of the others.
    pub fn of_some(rings: &Rings, wanted: impl Fn(RingId) -> bool) -> Self {
        let mut order: Vec<RingId> = rings
            .ids()
            .filter(|&ring| !ring.points(rings).is_empty() && wanted(ring))
            .collect();
        let anchor = |ring: RingId| ring.points(rings)[0];
        let area = Bounds::of(order.iter().map(|&ring| anchor(ring)));
        order.sort_by_cached_key(|&ring| (ring.is_hole(), area.z_order(anchor(ring))));

        let mut index = Self {
            runs: Vec::new(),
            first_run_of_ring: vec![0; rings.ring_count() as usize],
            levels: Vec::new(),
        };
        for ring in order {
            let span = rings.span(ring.0);
            index.first_run_of_ring[ring] = index.runs.len() as u32;
            index
                .runs
                .extend(span.clone().step_by(RUN_LENGTH as usize).map(|first| {
                    let end = span.end.min(first + RUN_LENGTH);
                    Run {
                        ring,
                        first,
                        end,
                        closing: if end == span.end { span.start } else { end },
                    }
                }));
        }
        index.with_levels(rings)
    }

    fn with_levels(mut self, rings: &Rings) -> Self {
        let mut count = self.runs.len();
        loop {
            let nodes = (0..count)
                .map(|node| self.fit(rings, self.levels.len(), node))
                .collect();
            self.levels.push(nodes);
            if count <= 1 {
                return self;
            }
            count = count.div_ceil(FANOUT);
        }
    }

    /// The same edges, each alone and beside those with the nearest middles. It serves only to find pairs.
    fn scattered(&self, rings: &Rings) -> Self {
        let edges = self.runs.iter().flat_map(|run| run.edges(rings));
        let bounds = self.bounds();
        let mut runs: Vec<Run> = edges
            .map(|Edge { id, ring, next, .. }| Run {
                ring,
                first: id.start(),
                end: id.start() + 1,
                closing: next.start(),
            })
            .collect();
        runs.sort_by_cached_key(|run| {
            bounds.z_order((rings.point(run.first) + rings.point(run.closing)) * 0.5)
        });
        Self {
            runs,
            first_run_of_ring: Vec::new(),
            levels: Vec::new(),
        }
        .with_levels(rings)
    }

    /// Whether the runs' boxes lie many deep, as where a few edges go all the way round a spiral.
    fn is_coiled(&self) -> bool {
        let covered = self.levels[0]
            .iter()
            .map(|node| node.hull.area())
            .sum::<f64>();
        let size = self.bounds().size();
        covered > MOST_LAYERS * size.x * size.y
    }

    /// Whether the first pairs have so many crossings that a search will stop long before sorting could pay.
    fn is_tangled(&self, rings: &Rings) -> bool {
        let mut crossings = 0;
        let mut pairs = 0;
        let _ = self.descend_pairs(self.top(), [0, 0], 0.0, &mut |[a, b]| {
            let contacts = self.runs[a].edges(rings).flat_map(|a| {
                self.runs[b]
                    .edges(rings)
                    .map(move |b| contact(a.ends, b.ends))
            });
            crossings += contacts
                .filter(|contact| matches!(contact, Some(Contact::Cross(_))))
                .count();
            pairs += 1;
            if crossings > 2 * MAX_FAULTS || pairs > self.runs.len() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        crossings > 2 * MAX_FAULTS
    }

    /// Catches up with a move of `edges`, which must be sorted.
    pub fn refit(&mut self, rings: &Rings, edges: &[EdgeId]) {
        let run_of = |edge: &EdgeId| {
            let place = edge.place(rings);
            (self.first_run_of_ring[place.ring as usize] + place.index / RUN_LENGTH) as usize
        };
        let mut stale: Vec<usize> = edges.iter().map(run_of).collect();
        for level in 0..self.levels.len() {
            stale.dedup();
            stale.retain(|&node| {
                let fitted = self.fit(rings, level, node);
                std::mem::replace(&mut self.levels[level][node], fitted) != fitted
            });
            for node in &mut stale {
                *node /= FANOUT;
            }
        }
    }

    fn fit(&self, rings: &Rings, level: usize, node: usize) -> Node {
        if level > 0 {
            let children = &self.levels[level - 1][self.children(level, node)];
            let bounds = children
                .iter()
                .fold(Bounds::EMPTY, |all, child| all.union(child.bounds));
            return Node {
                hull: OrientedBox::of_parts(children.iter().map(|child| child.hull)),
                bounds,
            };
        }
        let run = self.runs[node];
        let mut points = [Point::ZERO; RUN_LENGTH as usize + 1];
        let mut count = 0;
        for point in (run.first..run.end)
            .chain([run.closing])
            .map(|vertex| rings.point(vertex))
        {
            points[count] = point;
            count += usize::from(point.is_drawable());
        }
        Node {
            hull: OrientedBox::of_points(&points[..count]),
            bounds: Bounds::of(points[..count].iter().copied()),
        }
    }

    #[inline]
    fn children(&self, level: usize, node: usize) -> Range<usize> {
        node * FANOUT..self.levels[level - 1].len().min((node + 1) * FANOUT)
    }

    fn top(&self) -> usize {
        self.levels.len() - 1
    }

    /// The box around all drawable points.
    pub fn bounds(&self) -> Bounds {
        self.levels[self.top()]
            .first()
            .map_or(Bounds::EMPTY, |root| root.bounds)
    }

    /// Visits every edge that meets `area`, and some that are near it.
    pub fn visit(
        &self,
        rings: &Rings,
        area: &OrientedBox,
        mut visit: impl FnMut(Edge) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let roots = 0..self.levels[self.top()].len();
        self.descend(
            self.top(),
            roots,
            &|_, _, node| node.hull.meets(area),
            &mut |run| run.edges(rings).try_for_each(&mut visit),
        )
    }

    fn descend(
        &self,
        level: usize,
        mut nodes: Range<usize>,
        enter: &impl Fn(usize, usize, &Node) -> bool,
        visit: &mut impl FnMut(Run) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        nodes.try_for_each(|node| match level {
            _ if !enter(level, node, &self.levels[level][node]) => ControlFlow::Continue(()),
            0 => visit(self.runs[node]),
            _ => self.descend(level - 1, self.children(level, node), enter, visit),
        })
    }

    /// How many times a ring winds counter-clockwise about `point`.
    pub fn winding(&self, rings: &Rings, ring: RingId, point: Point) -> i32 {
        let first = self.first_run_of_ring[ring] as usize;
        let Some(last) =
            (first + ring.points(rings).len().div_ceil(RUN_LENGTH as usize)).checked_sub(1)
        else {
            return 0;
        };
        let ancestor = |run: usize, level: usize| run >> (FANOUT.ilog2() as usize * level);
        let level =
            (0..self.top()).find(|&level| ancestor(last, level) <= ancestor(first, level) + 1);
        let level = level.unwrap_or(self.top());
        let ray = Bounds {
            min: point,
            max: Point::new(f64::INFINITY, point.y),
        };
        let nodes_of_ring = |level: usize| ancestor(first, level)..ancestor(last, level) + 1;
        let enter = |level, number, node: &Node| {
            nodes_of_ring(level).contains(&number) && node.bounds.meets(ray)
        };
        let mut winding = 0;
        let _ = self.descend(level, nodes_of_ring(level), &enter, &mut |run| {
            winding += run
                .edges(rings)
                .map(|edge| winding_step(edge.ends, point))
                .sum::<i32>();
            ControlFlow::Continue(())
        });
        winding
    }

    /// The edge within `reach` of `point` for which `distance` is least. It must measure to a point of the edge.
    pub fn nearest(
        &self,
        rings: &Rings,
        point: Point,
        reach: f64,
        distance: impl Fn(Edge) -> f64,
    ) -> Option<Edge> {
        let mut best = None;
        let mut reach = reach;
        let mut open: Vec<_> = (0..self.levels[self.top()].len())
            .map(|root| (0.0, self.top(), root))
            .collect();
        while let Some((at_least, level, node)) = open.pop() {
            if at_least > reach {
                continue;
            }
            if level == 0 {
                for edge in self.runs[node].edges(rings) {
                    let found = distance(edge);
                    if found < reach {
                        best = Some(edge);
                        reach = found;
                    }
                }
            } else {
                let start = open.len();
                let below = &self.levels[level - 1];
                open.extend(
                    self.children(level, node)
                        .map(|n| (below[n].hull.distance(point), level - 1, n)),
                );
                open[start..].sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
            }
        }
        best
    }

    /// All edges near `area` if they are about `budget` or fewer, and otherwise about that many, evenly spread.
    pub fn sample(&self, rings: &Rings, area: Bounds, budget: usize) -> Vec<Edge> {
        let hull = OrientedBox::of_bounds(area);
        let mut level = self.top();
        let mut nodes: Vec<usize> = (0..self.levels[level].len()).collect();
        while level > 0 && nodes.len() <= budget / 2 {
            let near = |&child: &usize| self.levels[level - 1][child].hull.meets(&hull);
            nodes = nodes
                .iter()
                .flat_map(|&node| self.children(level, node))
                .filter(near)
                .collect();
            level -= 1;
        }
        let each = if level == 0 && nodes.len() <= budget / 4 {
            RUN_LENGTH as usize
        } else {
            1
        };
        let first_run = |node: usize| self.runs[node * FANOUT.pow(level as u32)];
        nodes
            .into_iter()
            .flat_map(|node| first_run(node).edges(rings).take(each))
            .collect()
    }

    /// Visits once every pair of edges that come within `margin` of each other, and some other pairs.
    pub fn visit_pairs(
        &self,
        rings: &Rings,
        margin: f64,
        visit: impl FnMut(&Edge, &Edge) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self.runs.len() {
            0 => ControlFlow::Continue(()),
            _ if self.is_coiled() && !self.is_tangled(rings) => {
                self.scattered(rings).visit_own_pairs(rings, margin, visit)
            }
            _ => self.visit_own_pairs(rings, margin, visit),
        }
    }

    fn visit_own_pairs(
        &self,
        rings: &Rings,
        margin: f64,
        mut visit: impl FnMut(&Edge, &Edge) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut nearby = [(Edge::default(), Bounds::EMPTY); RUN_LENGTH as usize];
        self.descend_pairs(self.top(), [0, 0], margin, &mut |[a, b]| {
            let mut count = 0;
            for edge in self.runs[b].edges(rings) {
                let bounds = Bounds::between(edge.ends[0], edge.ends[1]).padded(margin);
                nearby[count] = (edge, bounds);
                count += usize::from(a == b || bounds.meets(self.levels[0][a].bounds));
            }
            for (position, edge) in self.runs[a].edges(rings).enumerate() {
                let bounds = Bounds::between(edge.ends[0], edge.ends[1]);
                let others = &nearby[if a == b { position + 1 } else { 0 }..count];
                others
                    .iter()
                    .filter(|other| other.1.meets(bounds))
                    .try_for_each(|other| visit(&edge, &other.0))?;
            }
            ControlFlow::Continue(())
        })
    }

    fn descend_pairs(
        &self,
        level: usize,
        [a, b]: [usize; 2],
        margin: f64,
        visit: &mut impl FnMut([usize; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if level == 0 {
            return visit([a, b]);
        }
        let below = &self.levels[level - 1];
        for first in self.children(level, a) {
            let bounds = below[first].bounds.padded(margin);
            let hull = below[first].hull.grown(margin);
            let others = self.children(level, b);
            let others = others.start.max(first)..others.end;
            for (second, other) in others.clone().zip(&below[others]) {
                if bounds.meets(other.bounds) && hull.meets(&other.hull) {
                    self.descend_pairs(level - 1, [first, second], margin, visit)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
