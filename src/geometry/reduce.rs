//! Shrinks a refused shape to the few points that still show its first fault.

use super::{Fault, Place, Rings, validate};

/// How many points may be validated in all while shrinking, beyond some passes over the whole shape.
const EFFORT: usize = 3_000_000;

/// Some of a shape's points.
#[derive(Clone, Debug, PartialEq)]
pub struct Reduced {
    /// The points, in their rings.
    pub rings: Rings,
    /// Where each was in the whole shape.
    pub places: Vec<Place>,
}

struct Search<'a> {
    rings: &'a Rings,
    fault: &'a Fault,
}

impl Search<'_> {
    /// The sorted `vertices` as rings. The outline is there even if it is empty.
    fn shape_of(&self, vertices: &[u32]) -> (Rings, Vec<u32>) {
        let holes = vertices.iter().map(|&vertex| self.rings.ring_of(vertex));
        let mut numbers: Vec<u32> = [0]
            .into_iter()
            .chain(holes)
            .chain(self.fault.whole_ring())
            .collect();
        numbers.sort_unstable();
        numbers.dedup();
        let of_ring = |&ring: &u32| {
            let [from, to] = [self.rings.span(ring).start, self.rings.span(ring).end]
                .map(|v| vertices.partition_point(|&k| k < v));
            vertices[from..to]
                .iter()
                .map(|&vertex| self.rings.point(vertex))
        };
        (Rings::new(numbers.iter().map(of_ring)), numbers)
    }

    /// How many faults `vertices` have, if the one sought is among them.
    fn fault_count(&self, vertices: &[u32]) -> Option<usize> {
        let (shape, numbers) = self.shape_of(vertices);
        let faults = validate(&shape).err()?.faults;
        let is_sought = |fault: &Fault| {
            let whole_ring = fault.whole_ring().map(|ring| numbers[ring as usize]);
            (fault.kind(), fault.at(), whole_ring)
                == (self.fault.kind(), self.fault.at(), self.fault.whole_ring())
        };
        faults.iter().any(is_sought).then_some(faults.len())
    }

    /// The fault's own points, and about `count` more spread along each ring that it kinds.
    fn sample(&self, count: usize) -> Vec<u32> {
        let rings = self.rings;
        let named = self
            .fault
            .named_edges()
            .iter()
            .copied()
            .chain(self.fault.vertices())
            .map(|p| rings.number(p));
        let mut vertices: Vec<u32> = named
            .flat_map(|vertex| [vertex, rings.next(vertex)])
            .collect();
        let container = if let Fault::HoleInHole { container, .. } = *self.fault {
            container
        } else {
            0
        };
        let mut concerned: Vec<u32> = vertices
            .iter()
            .map(|&vertex| rings.ring_of(vertex))
            .collect();
        concerned.dedup();
        for ring in concerned
            .into_iter()
            .chain([0, container])
            .chain(self.fault.whole_ring())
        {
            vertices.extend(
                rings
                    .span(ring)
                    .step_by((rings.span(ring).len() / count).max(1)),
            );
        }
        vertices.sort_unstable();
        vertices.dedup();
        vertices
    }
}

/// A few of the original points that have the first fault of `rings`, and few others. `None` for a valid polygon.
pub fn reduce(rings: &Rings) -> Option<Reduced> {
    let refusal = validate(rings).err()?;
    if rings.ring_count() == 0 {
        return Some(Reduced {
            rings: rings.clone(),
            places: Vec::new(),
        });
    }
    let search = Search {
        rings,
        fault: &refusal.faults[0],
    };
    let total = rings.points().len();
    let samples =
        (0..=total.max(1).ilog2().div_ceil(2)).map(|power| search.sample(3 << (2 * power)));
    let tried = samples.filter_map(|vertices| Some((search.fault_count(&vertices)?, vertices)));
    let everything = || (refusal.faults.len(), (0..total as u32).collect());
    let (mut faults, mut kept) = tried
        .min_by_key(|sample| sample.0)
        .unwrap_or_else(everything);

    // Delta debugging: drop ever shorter runs, as long as the fault stays and no other joins it.
    let mut run = kept.len().div_ceil(2);
    let mut effort = EFFORT + 40 * total;
    while run > 0 {
        let before = kept.len();
        let mut start = 0;
        while start < kept.len() {
            let rest = [&kept[..start], &kept[kept.len().min(start + run)..]].concat();
            effort = effort.saturating_sub(rest.len());
            match search
                .fault_count(&rest)
                .filter(|&count| count <= faults || effort == 0)
            {
                Some(count) => {
                    faults = count;
                    kept = rest;
                }
                None => start += run,
            }
        }
        run = if kept.len() < before {
            run.min(kept.len().div_ceil(2))
        } else {
            run / 2
        };
    }
    Some(Reduced {
        rings: search.shape_of(&kept).0,
        places: kept.iter().map(|&vertex| rings.place(vertex)).collect(),
    })
}
