//! Drops the points that matter least, by Douglas and Peucker's method.

use super::{FillRule, Point, Rings, TooTangled, repair};

/// Valid polygons whose rings keep within `tolerance` of `rings`. A ring that is thinner than that disappears.
pub fn simplify(rings: &Rings, tolerance: f64) -> Result<Vec<Rings>, TooTangled> {
    Ok(repair(
        &Rings::new(rings.iter().map(|ring| thinned(ring, tolerance))),
        FillRule::NonZero,
    )?
    .shapes)
}

fn thinned(ring: &[Point], tolerance: f64) -> Vec<Point> {
    // The leftmost point is sure to be a corner, so the ring is opened there.
    let Some(first) = (0..ring.len()).min_by_key(|&at| ring[at].key()) else {
        return Vec::new();
    };
    let line: Vec<Point> = ring[first..]
        .iter()
        .chain(&ring[..=first])
        .copied()
        .collect();
    let mut is_kept = vec![false; ring.len()];
    let mut open = vec![(0, ring.len())];
    is_kept[first] = true;
    while let Some((from, to)) = open.pop() {
        let distances = (from + 1..to).map(|at| (line[at].distance_to([line[from], line[to]]), at));
        // Ties go to the middle, which keeps a zigzag from taking quadratic time.
        let farthest = distances
            .max_by_key(|&(distance, at)| ((distance as f32).to_bits(), (at - from).min(to - at)));
        if let Some((_, at)) = farthest.filter(|farthest| farthest.0 > tolerance) {
            is_kept[(first + at) % ring.len()] = true;
            open.extend([(from, at), (at, to)]);
        }
    }
    ring.iter()
        .zip(is_kept)
        .filter_map(|(&point, is_kept)| is_kept.then_some(point))
        .collect()
}
