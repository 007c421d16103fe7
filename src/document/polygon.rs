//! A polygon's points, and the index buffer that editing has kept for them.

use std::sync::Arc;

use super::shared_list::SharedList;
use crate::geometry::{Point, Pose, Quality, Rings, Triangle};

/// [`Rings`] as a document holds them, so that an undo step shares the points that it did not move.
#[derive(Clone, Debug, PartialEq)]
pub struct SharedRings {
    points: SharedList<Point>,
    /// Where each ring starts, and then the number of points.
    starts: Arc<[u32]>,
}

impl From<&Rings> for SharedRings {
    fn from(rings: &Rings) -> Self {
        Self {
            points: rings.points().into(),
            starts: rings.starts().into(),
        }
    }
}

impl SharedRings {
    /// The rings in one piece.
    pub fn to_rings(&self) -> Rings {
        Rings::from_parts(self.points.to_vec(), self.starts.to_vec())
    }

    /// Every point, in vertex order.
    pub fn points(&self) -> &SharedList<Point> {
        &self.points
    }

    /// How many rings there are, the outline included.
    pub fn ring_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Moves a vertex, which must exist.
    pub fn set_point(&mut self, vertex: u32, point: Point) {
        if !self.points[vertex as usize].is_identical(point) {
            *self.points.get_mut(vertex as usize) = point;
        }
    }

    /// Takes these points, one for each vertex.
    pub(crate) fn set_points(&mut self, points: &[Point]) {
        self.points = self.points.changed_to(points, |a, b| a.is_identical(*b));
    }

    /// Takes other rings, and goes on sharing what they have in common with these.
    pub(crate) fn set(&mut self, rings: &Rings) {
        self.set_points(rings.points());
        self.starts = rings.starts().into();
    }

    /// The vertices that are elsewhere than in `earlier`. `None` if they are not numbered alike.
    pub(crate) fn moves_since(&self, earlier: &Self) -> Option<Vec<(u32, Point)>> {
        // Comparing the starts themselves would cost a drag more, the more holes there are.
        if !Arc::ptr_eq(&self.starts, &earlier.starts) && self.starts != earlier.starts {
            return None;
        }
        let suspects = self.points.unshared(&earlier.points);
        let moved =
            suspects.filter(|&(vertex, point)| !earlier.points[vertex].is_identical(*point));
        Some(
            moved
                .map(|(vertex, &point)| (vertex as u32, point))
                .collect(),
        )
    }
}

/// How a polygon or a path is triangulated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Topology {
    /// What applies when there is no index buffer to keep.
    pub quality: Quality,
    /// The index buffer that editing has kept, or nothing. It is certified before it is used.
    pub kept: SharedList<Triangle>,
    /// Whether that buffer uses every point and is never replaced, so that a triangle that folds is a fault.
    pub is_locked: bool,
}

impl From<Quality> for Topology {
    fn from(quality: Quality) -> Self {
        Self {
            quality,
            ..Self::default()
        }
    }
}

/// An outline with holes.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    /// The points at rest.
    pub rings: SharedRings,
    /// Its triangles.
    pub topology: Topology,
    /// Other positions for the points. A polygon that has any must be locked.
    pub poses: Arc<[Pose]>,
}

impl Polygon {
    /// With no index buffer to keep, and no poses.
    pub fn new(rings: Rings, quality: Quality) -> Self {
        Self {
            rings: (&rings).into(),
            topology: quality.into(),
            poses: Arc::default(),
        }
    }

    /// The positions in a pose. The rest is pose 0.
    pub fn pose_points(&self, pose: usize) -> Vec<Point> {
        match pose.checked_sub(1) {
            Some(number) => self.poses[number].points.clone(),
            None => self.rings.points.to_vec(),
        }
    }

    /// The rings in a pose.
    pub fn pose_rings(&self, pose: usize) -> Rings {
        Rings::from_parts(self.pose_points(pose), self.rings.starts.to_vec())
    }

    /// Moves a vertex in one pose.
    pub fn set_point(&mut self, pose: usize, vertex: u32, point: Point) {
        match pose.checked_sub(1) {
            Some(number) => Arc::make_mut(&mut self.poses)[number].points[vertex as usize] = point,
            None => self.rings.set_point(vertex, point),
        }
    }
}
