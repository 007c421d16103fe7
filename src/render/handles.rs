//! Which vertex handles are shown when there is no room for all.

use crate::geometry::{Bounds, Point};

/// For each point, the side of the largest quadtree cell in which it is the first point.
///
/// Showing a handle only while that side is a few pixels long leaves about one handle in each such cell, at any
/// zoom, with no work per frame.
pub(super) fn elbow_room(points: &[Point], bounds: Bounds) -> Vec<f64> {
    let mut order: Vec<(u64, u32)> = points
        .iter()
        .map(|&point| bounds.z_order(point))
        .zip(0..)
        .collect();
    order.sort_unstable();
    let mut room = vec![f64::INFINITY; points.len()];
    for &[(earlier, _), (key, vertex)] in order.array_windows() {
        let shared_levels = (earlier ^ key).leading_zeros() / 2;
        room[vertex as usize] = bounds.extent() / (2u64 << shared_levels) as f64;
    }
    room
}
