//! A shape that is open for editing.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Details, Polygon, Shape, Source};
use crate::geometry::oriented_box::OrientedBox;
use crate::geometry::{Bounds, Point, Quality, Refusal, Rings, Triangle};
use crate::mesh::{Changes, Circle, LiveMesh, Mesh, Outcome, Statistics};

/// Larger shapes take more than a frame to triangulate, and leave that to another thread.
const MOST_POINTS_REBUILT_AT_ONCE: usize = 40_000;

/// Names a shape for as long as the program runs, whatever its place in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShapeId(u64);

impl ShapeId {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug)]
struct Slices {
    circle: Circle,
    mesh: Result<Mesh, Refusal>,
    statistics: Option<Statistics>,
    outcome: Outcome,
    changes: Changes,
}

/// A shape with its mesh or its faults always at hand.
#[derive(Clone, Debug)]
pub struct LiveShape {
    id: ShapeId,
    pub(super) details: Details,
    /// A polygon's mesh. For a circle it holds the rim, which picking needs, and `slices` holds the real mesh.
    pub(super) mesh: LiveMesh,
    slices: Option<Slices>,
}

impl LiveShape {
    /// Triangulates a shape, or finds its faults.
    pub fn new(Shape { details, source }: Shape) -> Self {
        let (mut mesh, slices) = match source {
            Source::Circle(circle) => (LiveMesh::new(circle.rim(), Quality::Fast), Some(Slices::of(circle))),
            Source::Polygon(Polygon { rings, quality, kept }) if kept.is_empty() => {
                (LiveMesh::new(rings, quality), None)
            }
            Source::Polygon(Polygon { rings, quality, kept }) => (LiveMesh::keeping(rings, kept, quality), None),
        };
        mesh.defer_rebuilds_above(MOST_POINTS_REBUILT_AT_ONCE);
        Self { id: ShapeId::fresh(), details, mesh, slices }
    }

    /// The same shape under another id and name.
    pub fn duplicate(&self, name: String) -> Self {
        let mut copy = Self { id: ShapeId::fresh(), ..self.clone() };
        copy.details.name = name;
        copy
    }

    /// The shape as plain data, with the index buffer that it has now.
    pub fn to_shape(&self) -> Shape {
        let source = self.circle().map(Source::Circle).unwrap_or_else(|| {
            let (rings, kept) = (self.rings().clone(), self.triangles().to_vec());
            Source::Polygon(Polygon { rings, quality: self.mesh.quality(), kept })
        });
        Shape { details: self.details.clone(), source }
    }

    /// The shape's id.
    pub fn id(&self) -> ShapeId {
        self.id
    }

    /// Name and look.
    pub fn details(&self) -> &Details {
        &self.details
    }

    /// The circle that this shape is, if it is one.
    pub fn circle(&self) -> Option<Circle> {
        self.slices.as_ref().map(|slices| slices.circle)
    }

    /// The live mesh of a shape that is a polygon.
    pub fn polygon(&self) -> Option<&LiveMesh> {
        self.slices.is_none().then_some(&self.mesh)
    }

    /// The rings that faults are numbered by. A circle's are its rim.
    pub fn rings(&self) -> &Rings {
        self.mesh.rings()
    }

    /// The box around the shape, which is also its uv box while it is valid.
    pub fn bounds(&self) -> Bounds {
        self.mesh.bounds()
    }

    /// The box that uv runs from 0 to 1 across.
    pub fn uv_box(&self) -> Bounds {
        self.circle()
            .map_or(self.bounds(), |circle| Bounds::between(circle.center, circle.center).padded(circle.radius))
    }

    /// The vertex buffer. It ends with the points of the rings; a valid circle's centre comes before them.
    pub fn positions(&self) -> &[Point] {
        match &self.slices {
            Some(Slices { mesh: Ok(mesh), .. }) => &mesh.positions,
            _ => self.rings().points(),
        }
    }

    /// The index buffer, even while the shape is refused and it is out of date.
    pub fn index_buffer(&self) -> &[Triangle] {
        match &self.slices {
            Some(slices) => slices.mesh.as_ref().map_or(&[], |mesh| &mesh.triangles),
            None => self.mesh.index_buffer(),
        }
    }

    /// The most triangles that the shape can have until it is renumbered.
    pub fn triangle_capacity(&self) -> usize {
        self.mesh.triangle_capacity()
    }

    /// The certified triangles, or none.
    pub fn triangles(&self) -> &[Triangle] {
        self.polygon().map_or(self.index_buffer(), LiveMesh::triangles)
    }

    /// The faults, if there are any.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.slices.as_ref().map_or(self.mesh.refusal(), |slices| slices.mesh.as_ref().err())
    }

    /// What the last edit did to the index buffer.
    pub fn outcome(&self) -> Outcome {
        self.slices.as_ref().map_or(self.mesh.outcome(), |slices| slices.outcome)
    }

    /// The area and the smallest angle, if there is a mesh.
    pub fn statistics(&self) -> Option<Statistics> {
        self.slices.as_ref().map_or(self.mesh.statistics(), |slices| slices.statistics)
    }

    /// How many of the shape's vertices are at exactly `point`.
    pub fn vertices_at(&self, point: Point) -> usize {
        let mut count = 0;
        let _ = self.index().visit(self.rings(), &OrientedBox::of_segment([point, point]), |edge| {
            count += usize::from(edge.ends[0] == point);
            std::ops::ControlFlow::Continue(())
        });
        count
    }

    pub(crate) fn index(&self) -> &crate::geometry::edge_index::EdgeIndex {
        self.mesh.index()
    }

    /// Returns the old circle.
    pub(super) fn set_circle(&mut self, circle: Circle) -> Circle {
        let mut slices = Slices::of(circle);
        let old = self.slices.take().expect("only a circle is given a new circle");
        if let (Ok(before), Ok(after)) = (&old.mesh, &slices.mesh)
            && before.triangles.len() == after.triangles.len()
        {
            let vertices = std::iter::once(0..after.positions.len() as u32).collect();
            (slices.outcome, slices.changes) = (Outcome::Kept, Changes { vertices, ..old.changes });
        }
        (self.mesh, self.slices) = (LiveMesh::new(circle.rim(), Quality::Fast), Some(slices));
        old.circle
    }

    pub(super) fn take_changes(&mut self) -> Changes {
        let of_rings = self.mesh.take_changes();
        self.slices.as_mut().map_or(of_rings, |slices| std::mem::take(&mut slices.changes))
    }
}

impl Slices {
    fn of(circle: Circle) -> Self {
        let mesh = circle.mesh();
        Self {
            circle,
            statistics: mesh.as_ref().ok().map(|mesh| Statistics::of(&mesh.positions, &mesh.triangles)),
            outcome: if mesh.is_ok() { Outcome::Rebuilt } else { Outcome::Refused },
            changes: Changes { renumbered: true, ..Changes::default() },
            mesh,
        }
    }
}
