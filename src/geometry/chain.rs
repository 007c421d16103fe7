//! Sums of directed edges, in which opposite edges cancel.
//!
//! The edges of counter-clockwise triangles sum to loops whose winding number about a point is the number of
//! triangles over it. Those loops are few and short where the triangles fit together.

use crate::geometry::{Point, Rings};

/// Closed loops with the same winding numbers as `edges`, which join numbers of `points` and must form cycles.
pub(crate) fn loops(points: &[Point], edges: impl Iterator<Item = [u32; 2]>) -> Rings {
    let mut order: Vec<u32> = (0..points.len() as u32).collect();
    order.sort_unstable_by_key(|&vertex| (points[vertex as usize].key(), vertex));
    let mut welded = vec![0; points.len()];
    for stack in order.chunk_by(|&a, &b| points[a as usize] == points[b as usize]) {
        for &vertex in stack {
            welded[vertex as usize] = stack[0];
        }
    }

    let signed = edges
        .map(|edge| edge.map(|end| welded[end as usize]))
        .map(|[a, b]| (a.min(b), a.max(b), b.cmp(&a) as i8));
    let mut signed: Vec<(u32, u32, i8)> = signed.collect();
    signed.sort_unstable_by_key(|&(low, high, _)| u64::from(low) << 32 | u64::from(high));
    let mut onward = vec![Vec::new(); points.len()];
    for same in signed.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let surplus: isize = same.iter().map(|edge| isize::from(edge.2)).sum();
        let (from, to) = if surplus > 0 {
            (same[0].0, same[0].1)
        } else {
            (same[0].1, same[0].0)
        };
        onward[from as usize].extend(std::iter::repeat_n(to, surplus.unsigned_abs()));
    }

    let mut loops = Rings::default();
    for start in 0..points.len() {
        // As many edges leave each vertex as arrive, so a walk can only get stuck where it began.
        if !onward[start].is_empty() {
            let mut vertex = start;
            loops.push(std::iter::from_fn(|| {
                let next = onward[vertex].pop()? as usize;
                Some(points[std::mem::replace(&mut vertex, next)])
            }));
        }
    }
    loops
}
