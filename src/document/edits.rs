//! The edits of one shape.

use super::limits::{EditError, Limit, MAX_CONTOURS, MAX_POSED_POINTS};
use super::path::Path;
use super::polygon::{Polygon, Topology};
use super::shape::{Details, Group, GroupKind, Shape, ShapeId, Source};
use super::shared_list::SharedList;
use super::tree::Document;
use crate::geometry::{Point, Quality, Splice, UNIT_AXES};
use crate::mesh::{Circle, TransformedCircle};

impl Document {
    /// Gives a shape other geometry and details. A group keeps the shapes that are in it now, and stays a group.
    pub fn set_shape(&mut self, id: ShapeId, mut shape: Shape) {
        let old = &self[id];
        match (&old.source, &mut shape.source) {
            (Source::Group(old), Source::Group(new)) => new.children = old.children.clone(),
            (Source::Group(_), _) | (_, Source::Group(_)) => {
                panic!("a group is replaced, and not changed")
            }
            _ => {}
        }
        if **old != shape {
            self.edit_layer(id).set(shape);
        }
    }

    fn edit_shape(&mut self, id: ShapeId, edit: impl FnOnce(&mut Shape)) {
        let mut shape = self[id].to_shape();
        edit(&mut shape);
        self.set_shape(id, shape);
    }

    /// Changes a shape's name or look.
    pub fn edit_details(&mut self, id: ShapeId, edit: impl FnOnce(&mut Details)) {
        let follows_poses =
            |shape: &Shape| shape.poses().is_empty() || shape.details.style.follows_poses();
        let did_follow = follows_poses(&self[id]);
        self.edit_shape(id, |shape| edit(&mut shape.details));
        self.refuse_if(
            did_follow && !follows_poses(&self[id]),
            EditError::LosesPoses,
        );
    }

    /// Changes what a group does with its shapes.
    pub fn set_group_kind(&mut self, id: ShapeId, kind: GroupKind) {
        self.edit_shape(id, |shape| {
            shape.source = Source::Group(Group {
                kind,
                children: SharedList::default(),
            });
        });
    }

    /// Changes a circle's centre, radius and segments, and keeps its turn and its stretch.
    pub fn set_circle(&mut self, id: ShapeId, circle: Circle) {
        let axes = self[id].source.circle().map_or(UNIT_AXES, |old| old.axes);
        self.edit_shape(id, |shape| {
            shape.source = TransformedCircle { circle, axes }.into();
        });
    }

    /// Makes a shape this path, or gives a frame this box. Other groups stay as they are.
    pub fn set_path(&mut self, id: ShapeId, path: Path) {
        self.refuse_if(!self[id].poses().is_empty(), EditError::LosesPoses);
        self.refuse_if(path.contours.len() > MAX_CONTOURS, Limit::Contours);
        self.edit_shape(id, |shape| {
            if let Some(own) = shape.source.path_mut() {
                *own = path;
            } else if shape.source.group_kind().is_none() {
                shape.source = Source::Path(path, topology_of(shape));
            }
        });
    }

    /// Changes a shape as a path, which a polygon or a circle first becomes.
    pub fn edit_path(&mut self, id: ShapeId, edit: impl FnOnce(&mut Path)) {
        if let Some(mut path) = self[id].source.to_path() {
            edit(&mut path);
            self.set_path(id, path);
        }
    }

    /// Turns a circle, or a path that is one closed outline with holes, into a polygon of its rings' points.
    pub(crate) fn make_polygon(&mut self, id: ShapeId) {
        let rings = match &self[id].source {
            Source::Path(path, _) => path.flatten().rings,
            other => match other.circle() {
                Some(circle) => circle.rim(),
                None => return,
            },
        };
        self.edit_shape(id, |shape| {
            shape.source = Source::Polygon(Polygon {
                topology: topology_of(shape),
                ..Polygon::new(rings, Quality::Fast)
            });
        });
    }

    pub(super) fn edit_polygon(&mut self, id: ShapeId, edit: impl FnOnce(&mut Polygon)) {
        self.edit_shape(id, |shape| {
            if let Source::Polygon(polygon) = &mut shape.source {
                edit(polygon);
            }
        });
    }

    /// Moves vertices of a polygon at rest.
    pub fn move_vertices(&mut self, id: ShapeId, moves: &[(u32, Point)]) {
        self.edit_polygon(id, |polygon| {
            for &(vertex, point) in moves {
                polygon.set_point(0, vertex, point);
            }
        });
    }

    /// Adds or removes points of a polygon at rest.
    pub fn splice(&mut self, id: ShapeId, splice: &Splice) {
        self.splice_in_pose(id, 0, splice);
    }

    /// The same, with the added points given as they are in a pose.
    pub fn splice_in_pose(&mut self, id: ShapeId, pose: usize, splice: &Splice) {
        self.edit_polygon(id, |polygon| polygon.splice(pose, splice));
        let is_too_large = |polygon: &Polygon| {
            !polygon.poses.is_empty() && polygon.rings.points().len() > MAX_POSED_POINTS
        };
        self.refuse_if(
            self[id].source.polygon().is_some_and(is_too_large),
            Limit::Poses,
        );
    }

    /// Changes how a polygon or a path is triangulated.
    pub(crate) fn edit_topology(&mut self, id: ShapeId, edit: impl FnOnce(&mut Topology)) {
        self.edit_shape(id, |shape| {
            if let Some(topology) = shape.source.topology_mut() {
                edit(topology);
            }
        });
    }

    /// Has a polygon triangulated afresh, and a path flattened afresh too.
    pub fn retriangulate(&mut self, id: ShapeId, quality: Quality) {
        self.edit_shape(id, |shape| {
            shape.retriangulate(quality);
            if let Some(path) = shape.source.path_mut() {
                path.steps.clear();
            }
        });
    }
}

fn topology_of(shape: &Shape) -> Topology {
    shape
        .source
        .topology()
        .cloned()
        .unwrap_or(shape.source.quality().into())
}
