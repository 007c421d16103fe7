//! A shape that is open for editing.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::body::{Body, Form, Slices, Traced};
use super::dress::{Model, own_box};
use super::{Details, Dressed, Path, Piece, Shape, Style, UvMode};
use crate::geometry::edge_index::EdgeIndex;
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::{Bounds, Point, Quality, Refusal, Rings, TooTangled, Triangle};
use crate::mesh::{Circle, LiveMesh, Mesh, Outcome, Statistics, TransformedCircle};

/// Names a shape for as long as the program runs, whatever its place in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShapeId(u64);

impl ShapeId {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A shape with its mesh or its faults always at hand.
#[derive(Clone, Debug)]
pub struct LiveShape {
    id: ShapeId,
    pub(super) details: Details,
    pub(super) body: Body,
    /// Worked out when it is first asked for, and forgotten on every change.
    pub(super) dressed: OnceLock<Result<Dressed, TooTangled>>,
}

impl LiveShape {
    /// Triangulates a shape, or finds its faults.
    pub fn new(Shape { details, source }: Shape) -> Self {
        Self { id: ShapeId::fresh(), details, body: Body::new(source), dressed: OnceLock::new() }
    }

    /// The same shape under another id and name, and not locked.
    pub(crate) fn duplicate(&self, name: String) -> Self {
        let mut copy = Self { id: ShapeId::fresh(), ..self.clone() };
        (copy.details.name, copy.details.locked) = (name, false);
        copy.body.show_pose(0);
        copy.dressed.take();
        copy
    }

    /// The shape as plain data, with the index buffer that it has now.
    pub fn to_shape(&self) -> Shape {
        Shape { details: self.details.clone(), source: self.body.source() }
    }

    /// The shape's id.
    pub fn id(&self) -> ShapeId {
        self.id
    }

    /// Name and look.
    pub fn details(&self) -> &Details {
        &self.details
    }

    fn slices(&self) -> Option<&Slices> {
        if let Form::Circle(slices) = &self.body.form { Some(slices) } else { None }
    }

    fn traced(&self) -> Option<&Traced> {
        if let Form::Path(traced) = &self.body.form { Some(traced) } else { None }
    }

    /// The circle that this shape is, if it is one.
    pub fn circle(&self) -> Option<Circle> {
        self.transformed_circle().map(|transformed| transformed.circle)
    }

    /// The same, with its turn and its stretch.
    pub fn transformed_circle(&self) -> Option<TransformedCircle> {
        self.slices().map(|slices| slices.circle)
    }

    /// The path that this shape is, if it is one.
    pub fn path(&self) -> Option<&Path> {
        self.traced().map(|traced| &traced.path)
    }

    /// The shape as a path. A circle becomes an ellipse, unless its segments were chosen.
    pub(crate) fn to_path(&self) -> Path {
        match &self.body.form {
            Form::Circle(Slices { circle, .. }) if circle.circle.segments == Circle::default().segments => {
                Path::of_circle(*circle)
            }
            Form::Polygon | Form::Circle(_) => Path::of_rings(self.rings()),
            Form::Path(traced) => traced.path.clone(),
        }
    }

    /// Whether the shape is its own points, with no curve or primitive.
    pub fn is_polygon(&self) -> bool {
        matches!(self.body.form, Form::Polygon)
    }

    /// The live mesh of anything but a circle.
    pub fn mesh(&self) -> Option<&LiveMesh> {
        self.slices().is_none().then_some(&self.body.mesh)
    }

    /// Whether edits leave the index buffer alone.
    pub fn is_topology_locked(&self) -> bool {
        self.body.mesh.is_locked()
    }

    /// Whether its fill is drawn from [`Self::dressed`], for uvs that its box does not give.
    pub(crate) fn has_own_paint(&self) -> bool {
        let is_transformed = self.transformed_circle().is_some_and(|circle| !circle.is_plain());
        self.details.style.has_own_paint() || self.is_posed() || is_transformed
    }

    /// How it is triangulated, or would be as a polygon.
    pub fn quality(&self) -> Quality {
        self.body.quality()
    }

    /// The rings that faults are numbered by. A circle's are its rim.
    pub fn rings(&self) -> &Rings {
        self.body.mesh.rings()
    }

    /// The points that can be selected: a path's nodes, and otherwise the rings.
    pub fn nodes(&self) -> &Rings {
        self.traced().map_or(self.rings(), |traced| &traced.nodes)
    }

    /// The corner or edge that an edge of the rings is a part of. In a polygon that is the edge itself.
    pub(crate) fn piece(&self, edge: u32) -> Piece {
        let pieces = self.traced().map_or(&[][..], |traced| &traced.pieces);
        let found = pieces.get(pieces.partition_point(|piece| piece.edges.end <= edge));
        found.cloned().unwrap_or(Piece { edges: edge..edge + 1, node: edge, is_corner: false })
    }

    /// The edges of the rings that run from one node to the next.
    pub(crate) fn edges_from(&self, node: u32) -> std::ops::Range<u32> {
        let Some(Traced { pieces, .. }) = self.traced() else { return node..node + 1 };
        let own =
            pieces[pieces.partition_point(|piece| piece.node < node)..].iter().take_while(|piece| piece.node == node);
        own.filter(|piece| !piece.is_corner).map(|piece| piece.edges.clone()).next().unwrap_or_default()
    }

    /// The middle of the edge that leaves a node. A primitive has none.
    pub fn midpoint(&self, node: u32) -> Option<Point> {
        let [from, to] = self.nodes().edge(node);
        self.path().map_or(Some((from + to) * 0.5), |path| path.midpoint(self.nodes().place(node)))
    }

    /// The box around the rings.
    pub fn bounds(&self) -> Bounds {
        self.body.mesh.bounds()
    }

    /// The box that a gradient runs across: [`Self::bounds`], or a circle's square.
    pub(crate) fn own_box(&self) -> Bounds {
        own_box(self.transformed_circle(), self.bounds())
    }

    /// The vertex buffer. It ends with the points of the rings; a valid circle's centre comes before them.
    pub fn positions(&self) -> &[Point] {
        self.slices().and_then(|slices| slices.mesh.as_ref().ok()).map_or(self.rings().points(), |mesh| &mesh.positions)
    }

    /// The index buffer, even while the shape is refused and it is out of date.
    pub fn index_buffer(&self) -> &[Triangle] {
        match self.slices() {
            Some(slices) => slices.mesh.as_ref().map_or(&[], |mesh| &mesh.triangles),
            None => self.body.mesh.index_buffer(),
        }
    }

    /// The most triangles that the shape can have until it is renumbered.
    pub(crate) fn triangle_capacity(&self) -> usize {
        self.body.mesh.triangle_capacity()
    }

    /// The certified triangles, or none.
    pub fn triangles(&self) -> &[Triangle] {
        self.mesh().map_or(self.index_buffer(), LiveMesh::triangles)
    }

    /// The faults, if there are any.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.slices().map_or(self.body.mesh.refusal(), |slices| slices.mesh.as_ref().err())
    }

    /// What the last edit did to the index buffer.
    pub fn outcome(&self) -> Outcome {
        self.slices().map_or(self.body.mesh.outcome(), |slices| slices.outcome)
    }

    /// The area and the smallest angle, if there is a mesh.
    pub fn statistics(&self) -> Option<Statistics> {
        self.slices().map_or(self.body.mesh.statistics(), |slices| slices.statistics)
    }

    /// The meshes as they would be exported, if there are triangles. This walks the whole shape after each change.
    pub fn dressed(&self) -> Option<&Result<Dressed, TooTangled>> {
        let dress = || {
            if let Some(posed) = self.is_posed().then(|| self.dressed_from(&self.body.rest())).flatten() {
                return posed;
            }
            let fill = self.slices().and_then(|slices| slices.mesh.clone().ok());
            let fill = fill.unwrap_or_else(|| Mesh::over(self.rings(), self.triangles().to_vec()));
            Model { rings: self.rings(), circle: self.transformed_circle(), path: self.path() }
                .dress(fill, &self.details.style)
        };
        (!self.triangles().is_empty()).then(|| self.dressed.get_or_init(dress))
    }

    /// The fill where it is now, with the uvs and colours that it has at `rest`.
    pub(super) fn dressed_from(&self, rest: &Rings) -> Option<Result<Dressed, TooTangled>> {
        let uv = if self.details.style.uv == UvMode::Polar { UvMode::Stretch } else { self.details.style.uv };
        let style = Style { border: None, uv, ..self.details.style.clone() };
        let fill = (!self.triangles().is_empty()).then(|| Mesh::over(rest, self.triangles().to_vec()))?;
        Some(Model { rings: rest, circle: None, path: None }.dress(fill, &style).map(|mut dressed| {
            dressed.fill.positions = dressed.fill.positions_in_pose(self.rings().points(), style.fringe);
            dressed
        }))
    }

    /// How many of the shape's vertices are at exactly `point`.
    pub(crate) fn vertices_at(&self, point: Point) -> usize {
        let mut count = 0;
        let _ = self.index().visit(self.rings(), &OrientedBox::of_segment([point, point]), |edge| {
            count += usize::from(edge.ends[0] == point);
            std::ops::ControlFlow::Continue(())
        });
        count
    }

    pub(crate) fn index(&self) -> &EdgeIndex {
        self.body.mesh.index()
    }
}
