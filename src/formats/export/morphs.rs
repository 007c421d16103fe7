//! A shape's poses as other positions for every vertex of its exported mesh.

use rustc_hash::FxHashMap;

use crate::document::Shape;
use crate::geometry::blend::holds;
use crate::geometry::{Point, Pose};
use crate::mesh::{Mesh, Solid, Target};

/// The poses of a fill that has not been placed yet, with the vertices of its fringe.
pub(super) fn of_fill(shape: &Shape, mesh: &Mesh) -> Vec<Pose> {
    let with_fringe = |pose: &Pose| Pose {
        name: pose.name.clone(),
        points: mesh.positions_in_pose(&pose.points, shape.details.style.fringe),
    };
    shape.poses().iter().map(with_fringe).collect()
}

/// Drops the fringe's triangles that fold in a blend, and says how many. `None` if one of the shape's own does.
pub(super) fn unfold(mesh: &mut Mesh, poses: &[Pose]) -> Option<usize> {
    let own = mesh.own_triangles().len();
    let count = mesh.triangles.len();
    let is_sound = |&triangle: &_| {
        poses
            .iter()
            .all(|pose| holds(&mesh.positions, &pose.points, triangle))
    };
    mesh.triangles[..own].iter().all(is_sound).then_some(())?;
    mesh.triangles.retain(is_sound);
    mesh.fringe_triangles = mesh.triangles.len() - own;
    Some(count - mesh.triangles.len())
}

/// The targets of a solid that was made from a flat mesh with the positions `rest`. Walls follow their corners.
pub(super) fn targets(solid: &Solid, rest: &[Point], poses: Vec<Pose>) -> Vec<Target> {
    let numbers: FxHashMap<u128, usize> = rest.iter().map(|point| point.key()).zip(0..).collect();
    let target = |Pose { name, points }| {
        let moved = |(vertex, &[x, y, z]): (usize, &[f64; 3])| {
            let point = points[if vertex < rest.len() {
                vertex
            } else {
                numbers[&Point::new(x, y).key()]
            }];
            [point.x, point.y, z]
        };
        Target {
            name,
            positions: solid.positions.iter().enumerate().map(moved).collect(),
        }
    };
    poses.into_iter().map(target).collect()
}
