//! Index buffers that may not change. They use every point, in line with its neighbours or not, so that any may move.

use super::certificate::doubled_area;
use super::half_edges::HalfEdges;
use super::{Fault, HalfEdgeId, MAX_FAULTS, Refusal, Rings, Triangle};

/// Splits the certified `triangles` of `rings` at each point that they leave out.
pub(crate) fn use_every_point(rings: &Rings, triangles: Vec<Triangle>) -> Vec<Triangle> {
    let mesh = HalfEdges::new(triangles, rings.points().len());
    let is_forward: Vec<bool> = (0..rings.ring_count())
        .map(|ring| rings.fills_left(ring, rings.leftmost(ring)))
        .collect();
    let onward = |vertex: u32| {
        rings.neighbours(vertex)[usize::from(is_forward[rings.ring_of(vertex) as usize])]
    };
    let mut split = Vec::with_capacity(rings.points().len());
    for (&triangle, twins) in mesh.triangles.iter().zip(mesh.twins.as_chunks().0) {
        // Each piece comes with whether its sides lie on the border.
        let mut pieces = vec![(triangle, twins.map(|twin: HalfEdgeId| !twin.exists()))];
        while let Some((corners, is_border)) = pieces.pop() {
            let Some(side) = (0..3)
                .find(|&side| is_border[side] && onward(corners[side]) != corners[(side + 1) % 3])
            else {
                split.push(corners);
                continue;
            };
            let [(from, _), (to, after), (apex, before)] = [0, 1, 2]
                .map(|step| (side + step) % 3)
                .map(|at| (corners[at], is_border[at]));
            pieces.push(([onward(from), to, apex], [true, after, false]));
            pieces.push(([from, onward(from), apex], [true, false, before]));
        }
    }
    split
}

/// Whether `triangles` join up into a surface whose border runs through every point of `rings` in order.
pub(crate) fn spans(rings: &Rings, triangles: &[Triangle]) -> bool {
    let count = rings.points().len();
    if triangles.is_empty()
        || triangles.len() + 4 != count + 2 * rings.ring_count() as usize
        || triangles
            .as_flattened()
            .iter()
            .any(|&vertex| vertex as usize >= count)
    {
        return false;
    }
    let mesh = HalfEdges::new(triangles.to_vec(), count);
    let exits = mesh.exits(count);
    let runs = |ring: u32, side: usize| {
        let leaves = |vertex: u32| exits[vertex as usize].exists();
        rings.span(ring).all(|from| {
            leaves(from) && mesh.ends(exits[from as usize])[1] == rings.neighbours(from)[side]
        })
    };
    mesh.border().count() == count
        && exits
            .iter()
            .map(|&exit| mesh.fan(exit).count())
            .sum::<usize>()
            == 3 * triangles.len()
        && (0..rings.ring_count()).all(|ring| runs(ring, 0) || runs(ring, 1))
}

/// The faults of triangles that [span](spans) valid rings. There are none exactly if they tile them.
pub(crate) fn folds(rings: &Rings, triangles: &[Triangle]) -> Option<Refusal> {
    let folded = triangles
        .iter()
        .copied()
        .filter(|&triangle| doubled_area(rings.points(), triangle) <= 0.0);
    refusal_of(rings, folded).or_else(|| {
        // A ring that is turned inside out has its triangles on the wrong side.
        let mesh = HalfEdges::new(triangles.to_vec(), rings.points().len());
        let is_inverted = |&edge: &HalfEdgeId| {
            let [from, to] = mesh.ends(edge);
            let ring = rings.ring_of(mesh.origin(edge));
            from == rings.span(ring).start
                && (to == from + 1) != rings.fills_left(ring, rings.leftmost(ring))
        };
        refusal_of(
            rings,
            mesh.border()
                .filter(is_inverted)
                .map(|edge| triangles[edge.triangle()]),
        )
    })
}

/// A `folded` fault for each triangle, if there are any.
pub(crate) fn refusal_of(rings: &Rings, folded: impl Iterator<Item = Triangle>) -> Option<Refusal> {
    let mut folded: Vec<Triangle> = folded.collect();
    for triangle in &mut folded {
        triangle.sort_unstable();
    }
    folded.sort_unstable();
    folded.dedup();
    let fault = |&[a, b, c]: &Triangle| Fault::Folded {
        vertices: [a, b, c].map(|vertex| rings.place(vertex)).to_vec(),
        at: (rings.point(a) + rings.point(b) + rings.point(c)) / 3.0,
    };
    let faults = folded.iter().take(MAX_FAULTS).map(fault).collect();
    (!folded.is_empty()).then_some(Refusal {
        faults,
        truncated: folded.len() > MAX_FAULTS,
    })
}
