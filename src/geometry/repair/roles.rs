//! Decides which holes are really holes, and which are islands or strays that become shapes.

use crate::geometry::edge_index::{Edge, EdgeIndex};
use crate::geometry::junctions::{Junctions, Meeting};
use crate::geometry::validation::HoleBoxes;
use crate::geometry::{MAX_CONTACTS, Point, RingId, Rings, TooTangled, edges_of};

/// Where one ring lies from another. Touching is allowed in the first two.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Inside,
    Outside,
    Overlapping,
}

struct Layout {
    /// With a point at every contact, so that each edge lies wholly on one side of a ring that it does not cross.
    rings: Rings,
    index: EdgeIndex,
    junctions: Junctions,
}

impl Layout {
    fn relation(&self, ring: u32, other: u32) -> Relation {
        let side = |point| match self.index.winding(&self.rings, RingId(other), point) {
            0 => Relation::Outside,
            _ => Relation::Inside,
        };
        match self
            .junctions
            .meetings
            .get(&[ring.min(other), ring.max(other)])
        {
            None => side(self.rings.ring(ring)[0]),
            Some(Meeting::Cross) => Relation::Overlapping,
            Some(Meeting::Touch) => {
                let middles = edges_of(self.rings.ring(ring)).map(|[a, b]| (a + b) * 0.5);
                let mut sides = middles
                    .filter(|&middle| !self.is_on(other, middle))
                    .map(side);
                sides
                    .next()
                    .filter(|&first| sides.all(|side| side == first))
                    .unwrap_or(Relation::Overlapping)
            }
        }
    }

    fn is_on(&self, ring: u32, point: Point) -> bool {
        let distance = |edge: Edge| {
            if edge.ring == RingId(ring) {
                point.distance_to(edge.ends)
            } else {
                f64::INFINITY
            }
        };
        self.index
            .nearest(&self.rings, point, self.junctions.tolerance, distance)
            .is_some()
    }
}

/// Each ring that is filled, followed by the rings that are cut from it. Only ring 0 may be empty.
pub(super) fn outlines_with_holes(rings: &Rings) -> Result<Vec<Rings>, TooTangled> {
    let junctions = Junctions::of(rings)?;
    let noded = junctions.inserted_in(rings);
    let layout = Layout {
        index: EdgeIndex::new(&noded),
        rings: noded,
        junctions,
    };
    let boxes = HoleBoxes::new(rings, |_| true);
    let holes = 1..rings.ring_count();

    let is_stray: Vec<bool> = [false]
        .into_iter()
        .chain(
            holes
                .clone()
                .map(|hole| layout.relation(hole, 0) == Relation::Outside),
        )
        .collect();
    let mut nested = 0;
    let containers_of = |hole: u32| {
        // A stray that surrounds the whole shape has no claim on the shape's own holes.
        let others = boxes
            .at(rings.ring(hole)[0])
            .map(|ring| ring.0)
            .filter(|&other| other != hole);
        let others = others.filter(|&other| is_stray[hole as usize] || !is_stray[other as usize]);
        let containers: Vec<u32> = others
            .filter(|&other| layout.relation(hole, other) == Relation::Inside)
            .collect();
        nested += containers.len();
        if nested > MAX_CONTACTS {
            Err(TooTangled)
        } else {
            Ok(containers)
        }
    };
    let containers: Vec<Vec<u32>> = [Ok(Vec::new())]
        .into_iter()
        .chain(holes.clone().map(containers_of))
        .collect::<Result<_, _>>()?;
    let depth = |ring: u32| containers[ring as usize].len();

    // Each ring's outline, which is itself if it is filled.
    let mut outlines = vec![0; containers.len()];
    let mut outermost_first: Vec<u32> = holes.collect();
    outermost_first.sort_by_key(|&hole| depth(hole));
    for hole in outermost_first {
        let shallower = containers[hole as usize]
            .iter()
            .copied()
            .filter(|&other| depth(other) < depth(hole));
        outlines[hole as usize] = match shallower.max_by_key(|&other| (depth(other), other)) {
            Some(parent) if outlines[parent as usize] == parent => parent,
            None if !is_stray[hole as usize] => 0,
            _ => hole,
        };
    }
    let mut order: Vec<u32> = (0..rings.ring_count()).collect();
    order.sort_by_key(|&ring| (outlines[ring as usize], outlines[ring as usize] != ring));
    let groups = order.chunk_by(|&a, &b| outlines[a as usize] == outlines[b as usize]);
    Ok(groups
        .map(|group| rings.only(group.iter().copied()))
        .collect())
}
