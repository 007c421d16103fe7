//! One shape of a scene, with all that is derived from it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::clip::{Clip, Window};
use super::error::MeshError;
use super::fill::Fill;
use super::outline::Curves;
use super::paint::Meshes;
use crate::document::path::tolerance_for;
use crate::document::{Details, Figure, GroupKind, Layer, Path, Piece, Shape, ShapeId};
use crate::geometry::edge_index::EdgeIndex;
use crate::geometry::{Bounds, EdgeId, Finding, Point, Quality, Refusal, Rings, Triangle, hazards};
use crate::mesh::{Circle, LiveMesh, Outcome, Statistics, TransformedCircle};

/// What a shape takes over from the groups around it, with its own settings added.
#[derive(Clone, Debug, Default)]
pub(super) struct Inherited {
    pub is_hidden: bool,
    pub is_locked: bool,
    pub is_reference: bool,
    /// It only lends its outline to a boolean or a clip.
    pub is_operand: bool,
    pub clip: Option<Arc<Clip>>,
}

/// A shape with its outline, and with its meshes or its faults.
#[derive(Debug)]
pub struct SceneShape {
    pub(super) layer: Layer,
    pub(super) parent: Option<usize>,
    /// How many shapes are within it. They follow it in the scene.
    pub(super) descendants: usize,
    pub(super) inherited: Inherited,
    pub(super) fill: Fill,
    pub(super) curves: Option<Box<Curves>>,
    /// The box around a group's shapes, or around what they combine to, or a frame's own.
    pub(super) bounds: Bounds,
    /// What a group lets show of its shapes, if it clips them.
    pub(super) window: Option<Arc<Window>>,
    /// The number of the pose that is shown. The rest is 0.
    pub(super) pose: usize,
    /// Worked out when they are first asked for, and forgotten on every change.
    pub(super) meshes: OnceLock<Box<Result<Meshes, MeshError>>>,
}

impl SceneShape {
    /// The shape's id.
    pub fn id(&self) -> ShapeId {
        self.layer.id()
    }

    /// The shape as the document has it.
    pub fn layer(&self) -> &Layer {
        &self.layer
    }

    /// The shape as a value of its own.
    pub fn to_shape(&self) -> Shape {
        self.layer.to_shape()
    }

    /// Name and look.
    pub fn details(&self) -> &Details {
        &self.layer.details
    }

    /// Whether it, or a group around it, is hidden.
    pub fn is_hidden(&self) -> bool {
        self.inherited.is_hidden
    }

    /// Whether it, or a group around it, is locked.
    pub fn is_locked(&self) -> bool {
        self.inherited.is_locked
    }

    /// Whether it, or a group around it, is only a picture to draw over.
    pub fn is_reference(&self) -> bool {
        self.inherited.is_reference
    }

    /// Whether it only lends its outline to a boolean or a clip.
    pub fn is_operand(&self) -> bool {
        self.inherited.is_operand
    }

    /// Whether an export depends on it.
    pub fn is_exported(&self) -> bool {
        !self.is_hidden() && !self.is_reference()
    }

    /// Whether its own meshes are drawn.
    pub fn is_painted(&self) -> bool {
        !self.is_hidden() && !self.is_operand() && self.layer.has_outline()
    }

    /// Whether `group` shows its other shapes within this one.
    pub fn is_clip_shape_of(&self, group: &Self) -> bool {
        group.group_kind() == Some(&GroupKind::Clip)
            && group
                .layer
                .children()
                .next()
                .is_some_and(|first| first.id() == self.id())
    }

    /// Whether it is in no group.
    pub fn is_outermost(&self) -> bool {
        self.parent.is_none()
    }

    /// Whether it is no group, and so has points of its own.
    pub fn is_figure(&self) -> bool {
        self.group_kind().is_none()
    }

    /// Whether it is a circle, an ellipse, a ring or an arc.
    pub(crate) fn is_round(&self) -> bool {
        let figure = self
            .path()
            .and_then(|path| path.primitive(0))
            .map(|primitive| primitive.figure);
        self.circle().is_some() || matches!(figure, Some(Figure::Ellipse { .. }))
    }

    /// Whether it has a contour with two ends.
    pub fn is_open(&self) -> bool {
        self.path().is_some_and(Path::is_open)
    }

    /// Whether it is a frame.
    pub fn is_frame(&self) -> bool {
        self.layer.is_frame()
    }

    /// What it does with its shapes, if it is a group.
    pub fn group_kind(&self) -> Option<&GroupKind> {
        self.layer.source.group_kind()
    }

    /// The circle that this shape is, if it is one.
    pub fn circle(&self) -> Option<Circle> {
        self.transformed_circle()
            .map(|transformed| transformed.circle)
    }

    /// The same, with its turn and its stretch.
    pub fn transformed_circle(&self) -> Option<TransformedCircle> {
        self.layer.source.circle()
    }

    /// The path that this shape is, or a frame's box.
    pub fn path(&self) -> Option<&Path> {
        self.layer.source.path()
    }

    /// The shape as a path, with the steps that it is flattened in now, so that an edit of it holds them.
    pub(crate) fn to_path(&self) -> Path {
        let mut path = self
            .layer
            .source
            .to_path()
            .unwrap_or_else(|| Path::of_rings(self.rings()));
        if let Some(curves) = &self.curves {
            path.steps.clone_from(&curves.steps);
        }
        path
    }

    /// The shape with those steps, so that moving it holds them.
    pub(crate) fn to_held_shape(&self) -> Shape {
        let mut shape = self.to_shape();
        if let Some((path, curves)) = shape
            .source
            .path_mut()
            .zip(self.curves.as_ref())
            .filter(|_| !self.is_frame())
        {
            path.steps.clone_from(&curves.steps);
        }
        shape
    }

    /// How far its curves and round joins may stray.
    pub fn tolerance(&self) -> f64 {
        self.path()
            .map_or_else(|| tolerance_for(self.own_box()), |path| path.tolerance)
    }

    /// Whether the shape is its own points, with no curve or primitive.
    pub fn is_polygon(&self) -> bool {
        self.layer.source.polygon().is_some()
    }

    /// The mesh that follows edits. Only a filled polygon or path in a document's scene has one, and a path with a
    /// fill rule only while it is a simple polygon.
    pub fn mesh(&self) -> Option<&LiveMesh> {
        self.fill.live()
    }

    /// Whether edits leave the index buffer alone.
    pub fn is_topology_locked(&self) -> bool {
        self.layer
            .source
            .topology()
            .is_some_and(|topology| topology.is_locked)
    }

    /// How it is triangulated afresh.
    pub fn quality(&self) -> Quality {
        self.layer.source.quality()
    }

    /// The rings that faults are numbered by. A circle's are its rim, and a boolean's are those of its result.
    pub fn rings(&self) -> &Rings {
        self.fill.rings()
    }

    /// The points that can be selected: a path's nodes, and otherwise the rings.
    pub fn nodes(&self) -> &Rings {
        self.curves
            .as_ref()
            .map_or(self.rings(), |curves| &curves.nodes)
    }

    /// The corner or edge that an edge of the rings is a part of. In a polygon that is the edge itself.
    pub(crate) fn piece(&self, EdgeId(edge): EdgeId) -> Piece {
        let found = self.curves.as_ref().and_then(|curves| curves.piece(edge));
        found.cloned().unwrap_or(Piece {
            edges: edge..edge + 1,
            node: edge,
            is_corner: false,
        })
    }

    /// The edges of the rings that run from one node to the next.
    pub(crate) fn edges_from(&self, node: u32) -> Range<u32> {
        self.curves
            .as_ref()
            .map_or(node..node + 1, |curves| curves.edges_from(node))
    }

    /// Whether an edge of the rings is the one that an open contour does not have.
    pub(crate) fn is_gap(&self, EdgeId(edge): EdgeId) -> bool {
        let Some(curves) = &self.curves else {
            return false;
        };
        let ring = self.rings().ring_of(edge);
        curves.open_ends[ring as usize].is_some() && edge + 1 == self.rings().span(ring).end
    }

    /// The middle of the edge that leaves a node. A primitive has none.
    pub fn midpoint(&self, node: u32) -> Option<Point> {
        let [from, to] = self.nodes().edge(node);
        self.path().map_or(Some((from + to) * 0.5), |path| {
            path.midpoint(self.nodes().place(node))
        })
    }

    /// The box around the rings, or around a group's shapes.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The box that a gradient runs across: [`Self::bounds`], or that of a circle's true curve.
    pub(crate) fn own_box(&self) -> Bounds {
        self.transformed_circle()
            .map_or(self.bounds, TransformedCircle::bounds)
    }

    /// A box that holds everything that it draws.
    pub(crate) fn reach(&self) -> Bounds {
        let style = &self.details().style;
        let stroke = style
            .stroke
            .as_ref()
            .map(|stroke| stroke.geometry.width * stroke.geometry.mitre_limit.max(1.0));
        self.bounds
            .padded(stroke.unwrap_or(0.0) + 2.0 * style.fringe)
    }

    /// The certified triangles over the rings' own points. There are none unless those are one valid, filled polygon.
    pub fn triangles(&self) -> &[Triangle] {
        self.fill.triangles()
    }

    /// The faults, if there are any.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.fill.refusal()
    }

    /// What the last edit did to the index buffer.
    pub fn outcome(&self) -> Outcome {
        match self.mesh() {
            Some(live) => live.outcome(),
            None if self.refusal().is_some() => Outcome::Refused,
            None => Outcome::Rebuilt,
        }
    }

    /// The area and the smallest angle of its uncut fill, if it has one.
    pub fn statistics(&self) -> Option<Statistics> {
        if let Some(live) = self.mesh() {
            return live.statistics();
        }
        let own = (!self.triangles().is_empty())
            .then(|| Statistics::of(self.rings().points(), self.triangles()));
        let pieces = self
            .fill
            .pieces()
            .iter()
            .map(|mesh| Statistics::of(&mesh.positions, &mesh.triangles));
        Statistics::of_all(pieces.chain(own))
    }

    /// What other tessellators may trip over in a valid polygon. Other shapes have none.
    pub fn hazards(&self) -> Vec<Finding> {
        // A circle's slices are numbered from its centre, and are never the thin ones.
        let is_circle = self.circle().is_some() && !self.fill.pieces().is_empty();
        if is_circle || !self.triangles().is_empty() {
            hazards(self.rings(), self.triangles())
        } else {
            Vec::new()
        }
    }

    pub(crate) fn index(&self) -> &EdgeIndex {
        self.fill.index()
    }

    /// The points that lie within a curve, where an extrusion's wall is smooth however coarse the curve is.
    pub(crate) fn curve_points(&self) -> Vec<Point> {
        match &self.curves {
            Some(curves) => curves
                .inner_vertices()
                .map(|vertex| self.rings().point(vertex))
                .collect(),
            None if self.circle().is_some() => self.rings().points().to_vec(),
            None => Vec::new(),
        }
    }

    /// Whether it has a pose besides its rest.
    pub fn is_posed(&self) -> bool {
        !self.layer.poses().is_empty()
    }

    /// The number of the pose that is shown and edited. The rest is 0.
    pub fn shown_pose(&self) -> usize {
        self.pose
    }

    /// The names of the rest pose and of the others, or none.
    pub(crate) fn pose_names(&self) -> Vec<&str> {
        self.layer
            .source
            .polygon()
            .map_or_default(|polygon| polygon.pose_names())
    }

    /// The positions in a pose.
    pub fn pose_points(&self, number: usize) -> Vec<Point> {
        self.layer
            .source
            .polygon()
            .map_or_default(|polygon| polygon.pose_points(number))
    }

    /// The rings at rest.
    pub(super) fn rest(&self) -> Rings {
        self.layer
            .source
            .polygon()
            .map_or_else(|| self.rings().clone(), |polygon| polygon.rings.to_rings())
    }

    /// What it counts toward [`MAX_POINTS`](crate::document::MAX_POINTS): its points in every pose.
    pub(super) fn weight(&self) -> usize {
        let own = if matches!(self.group_kind(), Some(GroupKind::Boolean(_))) {
            0
        } else {
            self.rings().points().len()
        };
        own * (1 + self.layer.poses().len())
    }
}
