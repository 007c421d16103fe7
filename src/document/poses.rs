//! Locked index buffers and poses, as data and while they are edited.

use rayon::prelude::*;

use super::body::Body;
use super::{Document, Limit, LiveShape, MAX_POSED_POINTS, Polygon, Shape, ShapeId, Source};
use crate::geometry::blend::{first_fault, flipped_to_hold};
use crate::geometry::locked::{self, use_every_point};
use crate::geometry::{NONE, Point, Pose, Quality, Refusal, Rings, Splice, Triangle, blended, validate};
use crate::mesh::Mesh;

/// The rest pose while the live mesh has its points.
fn shown_rest() -> Pose {
    Pose { name: "Rest".to_owned(), points: Vec::new() }
}

/// The rest pose and then the others, or none at all. The live mesh has the points of the one that is shown.
#[derive(Clone, Debug, Default)]
pub(super) struct Poses {
    list: Vec<Pose>,
    shown: usize,
}

impl Poses {
    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn of(polygon: &Polygon) -> Self {
        let rest = (!polygon.poses.is_empty()).then(shown_rest);
        Self { list: rest.into_iter().chain(polygon.poses.iter().cloned()).collect(), shown: 0 }
    }
}

impl Polygon {
    /// The mesh at rest, if it holds there and in every blend.
    pub(super) fn locked_mesh(&self) -> Result<Mesh, Refusal> {
        validate(&self.rings)?;
        let triangles = match locked::spans(&self.rings, &self.kept) {
            true => locked::folds(&self.rings, &self.kept).map_or_else(|| Ok(self.kept.clone()), Err)?,
            false => self.best_triangles()?,
        };
        let faults: Vec<_> =
            self.poses.par_iter().filter_map(|pose| first_fault(&self.rings, &triangles, pose)).collect();
        if faults.is_empty() {
            Ok(Mesh::over(&self.rings, triangles))
        } else {
            Err(Refusal { faults, truncated: false })
        }
    }

    /// Flips diagonals of the kept triangles, or failing that of fresh ones, until no blend folds any.
    pub(super) fn best_triangles(&self) -> Result<Vec<Triangle>, Refusal> {
        let Self { rings, kept, poses, .. } = self;
        let fresh = |mesh: Mesh| use_every_point(rings, mesh.triangles);
        let own = Mesh::polygon_keeping(rings, kept, self.quality)?;
        let is_right = locked::spans(rings, kept) && locked::folds(rings, kept).is_none();
        let own = flipped_to_hold(rings.points(), if is_right { kept.clone() } else { fresh(own) }, poses);
        let holds = |triangles: &[Triangle]| poses.par_iter().all(|pose| first_fault(rings, triangles, pose).is_none());
        if holds(&own) {
            return Ok(own);
        }
        let other = flipped_to_hold(rings.points(), fresh(Mesh::polygon(rings, Quality::Delaunay)?), poses);
        Ok(if holds(&other) { other } else { own })
    }
}

impl Body {
    fn pose_points(&self, number: usize) -> &[Point] {
        if number == self.poses.shown { self.mesh.rings().points() } else { &self.poses.list[number].points }
    }

    /// The rings at rest.
    pub fn rest(&self) -> Rings {
        let mut rings = self.mesh.rings().clone();
        if self.poses.shown != 0 {
            rings.points_mut().copy_from_slice(self.pose_points(0));
        }
        rings
    }

    /// The poses besides the rest.
    pub fn other_poses(&self) -> Vec<Pose> {
        let pose = |(number, pose): (usize, &Pose)| Pose {
            name: pose.name.clone(),
            points: self.pose_points(number).to_vec(),
        };
        self.poses.list.iter().enumerate().skip(1).map(pose).collect()
    }

    pub fn show_pose(&mut self, number: usize) {
        if number != self.poses.shown {
            let moves: Vec<_> = (0..).zip(std::mem::take(&mut self.poses.list[number].points)).collect();
            self.poses.list[self.poses.shown].points = self.mesh.rings().points().to_vec();
            self.poses.shown = number;
            self.mesh.move_vertices(&moves);
        }
    }

    /// A point on an edge keeps its place along it in each pose. A new hole moves as the nearest point does.
    fn splice_poses(&mut self, splice: &Splice) {
        let (old, mut new) = (self.mesh.rings(), self.mesh.rings().clone());
        let mut former = vec![NONE; old.points().len() + splice.added().count()];
        let renumbered = (0..).zip(splice.apply(&mut new).1);
        renumbered.filter(|pair| pair.1 != NONE).for_each(|(was, is)| former[is as usize] = was);
        let nearest =
            |point: Point| (0..old.points().len() as u32).min_by_key(|&v| old.point(v).distance(point).to_bits());
        let anchor = splice.added().next().and_then(|vertex| nearest(new.point(vertex)));
        let Poses { list, shown } = &mut self.poses;
        for (_, Pose { points, .. }) in list.iter_mut().enumerate().filter(|pose| pose.0 != *shown) {
            let shift = |vertex: u32| points[vertex as usize] - old.point(vertex);
            let posed = |(vertex, &point): (u32, &Point)| match (
                former[vertex as usize],
                new.neighbours(vertex).map(|side| former[side as usize]),
            ) {
                (NONE, [NONE, _] | [_, NONE]) => point + anchor.map_or(Point::ZERO, shift),
                (NONE, [a, b]) => {
                    let [before, after] = [a, b].map(|end| old.point(end).distance(point));
                    point + blended(shift(a), shift(b), before / (before + after).max(f64::MIN_POSITIVE))
                }
                (was, _) => points[was as usize],
            };
            *points = (0..).zip(new.points()).map(posed).collect();
        }
    }
}

impl LiveShape {
    /// The names of the rest pose and of the others, or none.
    pub(crate) fn pose_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.body.poses.list.iter().map(|pose| pose.name.as_str())
    }

    /// Whether it has a pose besides its rest.
    pub fn is_posed(&self) -> bool {
        !self.body.poses.list.is_empty()
    }

    /// The number of the pose that is shown and edited. The rest is 0.
    pub fn shown_pose(&self) -> usize {
        self.body.poses.shown
    }

    /// The shape as plain data, in the pose that is shown and with no others.
    pub(crate) fn to_shown_shape(&self) -> Shape {
        let mut shape = self.to_shape();
        if let Source::Polygon(polygon) = &mut shape.source {
            (polygon.rings, polygon.poses) = (self.rings().clone(), Vec::new());
        }
        shape
    }

    /// The positions in a pose.
    pub fn pose_points(&self, number: usize) -> &[Point] {
        self.body.pose_points(number)
    }
}

impl Document {
    /// Locks or unlocks the index buffer of a polygon or a path. A posed shape stays locked.
    pub(crate) fn lock_topology(&mut self, id: ShapeId, is_locked: bool) {
        if !self[id].is_posed() && self[id].is_topology_locked() != is_locked {
            self.edit_mesh(id, |mesh| mesh.set_locked(is_locked));
        }
    }

    /// Adds a copy of the shown pose, and shows it. The shape becomes a locked polygon.
    pub(crate) fn add_pose(&mut self, id: ShapeId) {
        self.make_polygon(id);
        self.lock_topology(id, true);
        let mut names = (1..).map(|number| format!("Pose {number}"));
        let name = names.find(|name| self[id].pose_names().all(|taken| taken != name)).unwrap_or_default();
        self.edit_body(id, |Body { mesh, poses: Poses { list, shown }, .. }| {
            list.extend(list.is_empty().then(shown_rest));
            list[*shown].points = mesh.rings().points().to_vec();
            *shown = list.len();
            list.push(Pose { name, points: Vec::new() });
        });
        self.damaged = None;
    }

    /// Shows a pose, if there is one, which edits then change. Between transactions this is no edit.
    pub fn show_pose(&mut self, id: ShapeId, number: usize) {
        let Some(position) = self.position(id).filter(|_| number < self[id].pose_names().len()) else { return };
        if self.state() != self.committed_state() {
            return self.edit_body(id, |body| body.show_pose(number));
        }
        self.shapes[position].body.show_pose(number);
        self.note_change(position);
    }

    /// Deletes the shown pose, unless it is the rest.
    pub(crate) fn delete_pose(&mut self, id: ShapeId) {
        if let number @ 1.. = self[id].shown_pose() {
            self.edit_body(id, |body| {
                body.show_pose(0);
                body.poses.list.remove(number);
                if body.poses.list.len() == 1 {
                    body.poses.list.clear();
                }
            });
            self.damaged = None;
        }
    }

    /// Renames the shown pose, unless it is the rest or the name is empty or taken.
    pub(crate) fn rename_pose(&mut self, id: ShapeId, name: &str) {
        let number = self[id].shown_pose();
        if number > 0 && !name.is_empty() && self[id].pose_names().all(|taken| taken != name) {
            self.edit_body(id, |body| name.clone_into(&mut body.poses.list[number].name));
        }
    }

    /// Gives new positions to the poses after the rest, while that is shown.
    pub(crate) fn set_poses(&mut self, id: ShapeId, points: impl IntoIterator<Item = Vec<Point>>) {
        self.edit_body(id, |body| {
            body.poses.list.iter_mut().skip(1).zip(points).for_each(|(pose, new)| pose.points = new)
        });
    }

    /// Looks for triangles that hold in every blend. False, with nothing changed, if it finds none.
    pub(crate) fn fit_triangles_to_poses(&mut self, id: ShapeId) -> bool {
        let polygon = self[id].body.polygon();
        let found = polygon.best_triangles().and_then(|kept| Polygon { kept, ..polygon }.locked_mesh());
        found.map(|found| self.edit_mesh(id, |mesh| mesh.lock_to(found.triangles))).is_ok()
    }

    /// Moves a posed shape's vertices for show, with the uvs and colours of its rest. Abort this once it is drawn.
    pub(crate) fn blend(&mut self, id: ShapeId, moves: &[(u32, Point)]) {
        let rest = self[id].body.rest();
        self.move_vertices(id, moves);
        let shape = &mut self.shapes[self.positions[&id]];
        shape.dressed = shape.dressed_from(&rest).map_or_else(Default::default, Into::into);
    }

    pub(super) fn splice_poses(&mut self, id: ShapeId, splice: &Splice) {
        if self[id].is_posed() {
            self.object_if(self[id].rings().points().len() + splice.added().count() > MAX_POSED_POINTS, Limit::Poses);
            self.edit_body(id, |body| body.splice_poses(splice));
        }
    }
}
