//! One left-to-right sweep that both validates and triangulates, in O(n log n).
//!
//! Only the points where a ring turns back in x are sorted. Between them, the filled *regions* and the gaps that
//! separate regions lie idle; each catches up with the sweep, by walking its two chains in step, when an event
//! touches it. A region clips triangles as it walks, which proves its floor below its ceiling; a gap tests each
//! vertex against the edge opposite. So every pair of chains that are ever neighbours is proved apart for as long
//! as they are, and that proves the rings simple and disjoint. The sweep only says yes or no: `validation` names faults.

mod chains;
mod funnel;
mod status;

pub(crate) use self::chains::Fill;
use self::chains::{Chains, Event};
use self::funnel::{Clipper, Funnel, Side};
use self::status::Status;
use super::predicates::orient;
use super::{NONE, Point, Rings, Triangle};

/// The triangles to the left of `rings`, if no two of them meet and nothing is to the left of them twice.
pub(crate) fn sweep_disjoint(rings: &Rings) -> Option<Vec<Triangle>> {
    let triangles = sweep(rings, Fill::EvenOdd)?;
    // Filled even-odd, a ring that lies on another's fill is a hole in it, so the triangles run against it.
    let mut corner_before = vec![u32::MAX; rings.points().len()];
    for ring in 0..rings.ring_count() {
        let corners: Vec<u32> = rings.corners(ring).collect();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            corner_before[to as usize] = from;
        }
    }
    let is_backward = |[from, to]: [u32; 2]| corner_before[from as usize] == to;
    let runs_backward =
        |&[a, b, c]: &Triangle| [[a, b], [b, c], [c, a]].into_iter().any(is_backward);
    (!triangles.iter().any(runs_backward)).then_some(triangles)
}

/// The triangles of `rings`, or `None` if they have any fault.
pub(crate) fn sweep(rings: &Rings, fill: Fill) -> Option<Vec<Triangle>> {
    let Chains {
        nodes,
        firsts,
        events,
    } = Chains::of(rings, fill)?;
    let triangles = Vec::with_capacity(rings.points().len() + 2 * rings.ring_count() as usize);
    let mut sweep = Sweep {
        clipper: Clipper { nodes, triangles },
        owners: vec![NONE; firsts.len()],
        firsts,
        regions: Vec::new(),
        probes: Vec::new(),
        spare: Vec::new(),
        status: Status::default(),
    };
    let mut last = Point::new(f64::NAN, f64::NAN);
    for event in events {
        if event.point == last {
            return None;
        }
        last = event.point;
        if event.is_start() {
            sweep.start(event, fill)
        } else {
            sweep.end(event)
        }?;
    }
    Some(sweep.clipper.triangles)
}

/// How far one chain has been walked. Each cursor is the first node not yet visited.
#[derive(Clone, Copy, Default)]
struct Wall {
    chain: u32,
    /// For the region that the chain bounds.
    inner: u32,
    /// For the gap on its other side.
    outer: u32,
}

/// A filled stretch of the sweep line. It keeps one floor all its life.
#[derive(Clone, Copy, Default)]
struct Region {
    floor: Wall,
    ceiling: Wall,
    funnel: Funnel,
    /// After two regions merge, the upper one's funnel, until the next vertex closes one of the two.
    upper_funnel: Option<Funnel>,
    below: u32,
    above: u32,
}

/// The edge of a region's floor that searches last compared with, apart from the region to keep searches in cache.
#[derive(Clone, Copy, Default)]
struct Probe {
    from: Point,
    to: Point,
    node: u32,
}

struct Sweep {
    clipper: Clipper,
    firsts: Vec<u32>,
    /// The region that each open chain bounds.
    owners: Vec<u32>,
    regions: Vec<Region>,
    probes: Vec<Probe>,
    spare: Vec<u32>,
    status: Status,
}

impl Sweep {
    /// Two chains start: they open a region in a gap, or split the region that they start in.
    fn start(&mut self, event: Event, fill: Fill) -> Option<()> {
        let point = event.point;
        let [mut lower, mut upper] = [event.leaving, event.arriving].map(|chain| {
            let second = self.firsts[chain as usize] + 1;
            Wall {
                chain,
                inner: second,
                outer: second,
            }
        });
        if orient(point, self.point(lower.inner), self.point(upper.inner)) < 0.0 {
            std::mem::swap(&mut lower, &mut upper);
        }

        let mut on_floor = false;
        let (found, slot) = self.status.search(|region| {
            let probe = &mut self.probes[region as usize];
            while probe.to.precedes(point) {
                probe.node += 1;
                probe.from = probe.to;
                probe.to = self.clipper.nodes[probe.node as usize].point;
            }
            let side = orient(probe.from, probe.to, point);
            on_floor |= side == 0.0;
            side > 0.0
        });
        let (below, above, over_ceiling) = match found {
            Some(below) => {
                self.catch_up(below, point)?;
                let region = &self.regions[below as usize];
                (below, region.above, self.side(region.ceiling.inner, point))
            }
            None => (NONE, self.status.first().unwrap_or(NONE), 1.0),
        };
        if on_floor || over_ceiling == 0.0 {
            return None;
        }

        let (floor, ceiling, funnel) = if over_ceiling < 0.0 {
            let funnel = self.split(below, lower.inner - 1, upper.inner - 1)?;
            let ceiling = self.regions[below as usize].ceiling;
            self.set_ceiling(below, lower);
            (upper, ceiling, funnel)
        } else {
            if fill == Fill::Polygon && event.starts_hole() {
                return None;
            }
            self.check_gap(below, above, point)?;
            (lower, upper, Funnel::starting_at(lower.inner - 1))
        };
        let id = self.spare.pop().unwrap_or_else(|| {
            self.regions.push(Region::default());
            self.probes.push(Probe::default());
            self.regions.len() as u32 - 1
        });
        self.regions[id as usize] = Region {
            floor,
            ceiling,
            funnel,
            upper_funnel: None,
            below,
            above,
        };
        self.probes[id as usize] = Probe {
            from: point,
            to: self.point(floor.inner),
            node: floor.inner,
        };
        self.owners[floor.chain as usize] = id;
        self.owners[ceiling.chain as usize] = id;
        self.link(below, id);
        self.link(id, above);
        self.status.insert(slot, id);
        Some(())
    }

    /// Joins a splitting vertex, which has a node on each new chain, to the region's latest vertex.
    /// The region keeps the lower part; returns the upper part's funnel.
    fn split(&mut self, id: u32, lower_node: u32, upper_node: u32) -> Option<Funnel> {
        let region = &mut self.regions[id as usize];
        let fresh = Funnel::starting_at(region.funnel.top);
        let mut upper = match region.upper_funnel.take() {
            Some(upper) => upper,
            None if region.funnel.side == Side::Ceiling => fresh,
            None => std::mem::replace(&mut region.funnel, fresh),
        };
        self.clipper
            .add(&mut region.funnel, lower_node, Side::Ceiling)?;
        self.clipper.add(&mut upper, upper_node, Side::Floor)?;
        Some(upper)
    }

    /// Two chains end: they close the region between them, or merge the two regions on either side.
    fn end(&mut self, event: Event) -> Option<()> {
        let point = event.point;
        let mut lower = self.owners[event.leaving as usize];
        let mut upper = self.owners[event.arriving as usize];
        self.catch_up(lower, point)?;
        if lower == upper {
            let Region {
                floor,
                funnel,
                upper_funnel,
                below,
                above,
                ..
            } = self.regions[lower as usize];
            self.clipper.close(funnel, floor.inner)?;
            upper_funnel.map_or(Some(()), |funnel| self.clipper.close(funnel, floor.inner))?;
            self.check_gap(below, lower, point)?;
            self.check_gap(lower, above, point)?;
            let clear_below = self
                .regions
                .get(below as usize)
                .is_none_or(|r| self.side(r.ceiling.outer, point) > 0.0);
            let clear_above = self
                .regions
                .get(above as usize)
                .is_none_or(|r| self.side(r.floor.outer, point) < 0.0);
            (clear_below && clear_above).then_some(())?;
        } else {
            self.catch_up(upper, point)?;
            let mut ceiling = event.leaving;
            let mut floor = event.arriving;
            if self.regions[lower as usize].above != upper {
                std::mem::swap(&mut lower, &mut upper);
                std::mem::swap(&mut ceiling, &mut floor);
            }
            let mut absorbed = self.regions[upper as usize];
            let region = &mut self.regions[lower as usize];
            if region.above != upper
                || region.ceiling.chain != ceiling
                || absorbed.floor.chain != floor
            {
                return None;
            }
            region.visit(&mut self.clipper, Side::Ceiling)?;
            absorbed.visit(&mut self.clipper, Side::Floor)?;
            region.upper_funnel = Some(absorbed.funnel);
            self.check_gap(lower, upper, point)?;
            self.set_ceiling(lower, absorbed.ceiling);
        }
        let Region { below, above, .. } = self.regions[upper as usize];
        self.link(below, above);
        self.status.remove(upper);
        self.spare.push(upper);
        Some(())
    }

    /// Clips a region's triangles up to `limit`.
    #[inline]
    fn catch_up(&mut self, id: u32, limit: Point) -> Option<()> {
        let region = &mut self.regions[id as usize];
        loop {
            let floor = self.clipper.nodes[region.floor.inner as usize].point;
            let ceiling = self.clipper.nodes[region.ceiling.inner as usize].point;
            if floor.precedes(ceiling) {
                if !floor.precedes(limit) {
                    return Some(());
                }
                region.visit(&mut self.clipper, Side::Floor)?;
            } else {
                if !ceiling.precedes(limit) {
                    return Some(());
                }
                region.visit(&mut self.clipper, Side::Ceiling)?;
            }
        }
    }

    /// Proves the gap between two regions open up to `limit`. Either region may be [`NONE`].
    #[inline]
    fn check_gap(&mut self, below: u32, above: u32, limit: Point) -> Option<()> {
        let nodes = &self.clipper.nodes;
        let skip = |cursor: &mut u32| {
            while nodes[*cursor as usize].point.precedes(limit) {
                *cursor += 1;
            }
        };
        match (below, above) {
            (NONE, NONE) => {}
            (NONE, _) => skip(&mut self.regions[above as usize].floor.outer),
            (_, NONE) => skip(&mut self.regions[below as usize].ceiling.outer),
            _ => {
                let mut lower = self.regions[below as usize].ceiling.outer;
                let mut upper = self.regions[above as usize].floor.outer;
                loop {
                    let low = self.point(lower);
                    let high = self.point(upper);
                    if low.precedes(high) {
                        if !low.precedes(limit) {
                            break;
                        }
                        (self.side(upper, low) < 0.0).then_some(())?;
                        lower += 1;
                    } else {
                        if !high.precedes(limit) {
                            break;
                        }
                        (self.side(lower, high) > 0.0).then_some(())?;
                        upper += 1;
                    }
                }
                self.regions[below as usize].ceiling.outer = lower;
                self.regions[above as usize].floor.outer = upper;
            }
        }
        Some(())
    }

    fn set_ceiling(&mut self, id: u32, ceiling: Wall) {
        self.regions[id as usize].ceiling = ceiling;
        self.owners[ceiling.chain as usize] = id;
    }

    fn link(&mut self, below: u32, above: u32) {
        if let Some(region) = self.regions.get_mut(below as usize) {
            region.above = above;
        }
        if let Some(region) = self.regions.get_mut(above as usize) {
            region.below = below;
        }
    }

    #[inline(always)]
    fn point(&self, node: u32) -> Point {
        self.clipper.nodes[node as usize].point
    }

    /// Positive if `point` is above the edge that ends at `node`.
    #[inline(always)]
    fn side(&self, node: u32, point: Point) -> f64 {
        orient(self.point(node - 1), self.point(node), point)
    }
}

impl Region {
    /// Takes in the next vertex on one side.
    #[inline(always)]
    fn visit(&mut self, clipper: &mut Clipper, side: Side) -> Option<()> {
        let wall = if side == Side::Floor {
            &mut self.floor
        } else {
            &mut self.ceiling
        };
        let node = wall.inner;
        wall.inner += 1;
        if let Some(upper) = self.upper_funnel {
            self.upper_funnel = None;
            let ending = if side == Side::Floor {
                std::mem::replace(&mut self.funnel, upper)
            } else {
                upper
            };
            clipper.close(ending, node)?;
        }
        clipper.add(&mut self.funnel, node, side)
    }
}
