//! The edits of a polygon's poses. The rest is pose 0.

use super::polygon::Polygon;
use super::shape::ShapeId;
use super::tree::Document;
use crate::geometry::{NONE, Point, Pose, Rings, Splice, blended};

/// What the first pose is called.
pub(crate) const REST: &str = "Rest";

impl Polygon {
    /// The names of the rest and of the other poses, or none if there are no others.
    pub(crate) fn pose_names(&self) -> Vec<&str> {
        let rest = (!self.poses.is_empty()).then_some(REST);
        rest.into_iter()
            .chain(self.poses.iter().map(|pose| pose.name.as_str()))
            .collect()
    }

    /// Adds or removes points, which `splice` gives as they are in the pose `given`.
    pub(super) fn splice(&mut self, given: usize, splice: &Splice) {
        let old = self.pose_rings(given);
        let mut new = old.clone();
        let renumbered = splice.apply(&mut new).1;
        if self.poses.is_empty() {
            return self.rings.set(&new);
        }
        let mut former = vec![NONE; new.points().len()];
        for (was, is) in (0..).zip(renumbered).filter(|pair| pair.1 != NONE) {
            former[is as usize] = was;
        }
        let carrier = Carrier {
            old: &old,
            new: &new,
            former,
        };
        let mut rest = new.clone();
        rest.points_mut()
            .copy_from_slice(&carrier.carry(&self.pose_points(0)));
        self.rings.set(&rest);
        let carried = |pose: &Pose| Pose {
            name: pose.name.clone(),
            points: carrier.carry(&pose.points),
        };
        self.poses = self.poses.iter().map(carried).collect();
    }
}

/// Carries a splice from the pose that it was made in to the others.
struct Carrier<'a> {
    old: &'a Rings,
    new: &'a Rings,
    /// Each new vertex's old number.
    former: Vec<u32>,
}

impl Carrier<'_> {
    /// A point on an edge keeps its place along it. A new hole moves as the point nearest to it does.
    fn carry(&self, points: &[Point]) -> Vec<Point> {
        let shift = |vertex: u32| points[vertex as usize] - self.old.point(vertex);
        let first_added = self
            .former
            .iter()
            .position(|&was| was == NONE)
            .map(|vertex| self.new.points()[vertex]);
        let nearest = first_added.and_then(|added| {
            (0..points.len() as u32)
                .min_by_key(|&vertex| self.old.point(vertex).distance(added).to_bits())
        });
        let mut carried = Vec::with_capacity(self.former.len());
        for (vertex, &point) in (0..).zip(self.new.points()) {
            let neighbours = self
                .new
                .neighbours(vertex)
                .map(|side| self.former[side as usize]);
            carried.push(match (self.former[vertex as usize], neighbours) {
                (NONE, [NONE, _] | [_, NONE]) => point + nearest.map_or(Point::ZERO, shift),
                (NONE, ends) => {
                    let [before, after] = ends.map(|end| self.old.point(end).distance(point));
                    point
                        + blended(
                            shift(ends[0]),
                            shift(ends[1]),
                            before / (before + after).max(f64::MIN_POSITIVE),
                        )
                }
                (was, _) => points[was as usize],
            });
        }
        carried
    }
}

impl Document {
    /// Locks or unlocks the index buffer of a polygon or a path. A posed shape stays locked.
    pub(crate) fn lock_topology(&mut self, id: ShapeId, is_locked: bool) {
        if self[id].poses().is_empty() {
            self.edit_topology(id, |topology| topology.is_locked = is_locked);
        }
    }

    /// Adds a copy of a pose after the last. The shape becomes a locked polygon.
    pub(crate) fn add_pose(&mut self, id: ShapeId, original: usize) {
        self.make_polygon(id);
        self.edit_polygon(id, |polygon| {
            let taken = polygon.pose_names();
            let mut names = (1..).map(|number| format!("Pose {number}"));
            let name = names
                .find(|name| !taken.contains(&name.as_str()))
                .unwrap_or_default();
            let pose = Pose {
                name,
                points: polygon.pose_points(original),
            };
            polygon.poses = polygon.poses.iter().cloned().chain([pose]).collect();
            polygon.topology.is_locked = true;
        });
    }

    /// Deletes a pose, unless it is the rest.
    pub(crate) fn delete_pose(&mut self, id: ShapeId, pose: usize) {
        self.edit_polygon(id, |polygon| {
            let others = (1..)
                .zip(polygon.poses.iter())
                .filter(|other| other.0 != pose);
            polygon.poses = others.map(|other| other.1.clone()).collect();
        });
    }

    /// Renames a pose, unless it is the rest or the name is empty or taken.
    pub(crate) fn rename_pose(&mut self, id: ShapeId, pose: usize, name: &str) {
        self.edit_polygon(id, |polygon| {
            if pose > 0 && !name.is_empty() && !polygon.pose_names().contains(&name) {
                name.clone_into(&mut std::sync::Arc::make_mut(&mut polygon.poses)[pose - 1].name);
            }
        });
    }
}
