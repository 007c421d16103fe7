//! What a live mesh holds, and what can be read of it.

use super::statistics::Tally;
use super::topology::Topology;
use super::{Changes, Statistics};
use crate::geometry::edge_index::EdgeIndex;
use crate::geometry::validation::Validation;
use crate::geometry::{
    Bounds, Point, Quality, Refusal, RingId, Rings, Triangle, Triangulation, Triangulator, certify,
    is_valid, try_triangulate,
};

/// What the last edit did to the index buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Nothing: only positions changed.
    Kept,
    /// Some triangles near the edit were replaced.
    Mended,
    /// The shape was triangulated afresh.
    Rebuilt,
    /// The shape has faults, and no mesh until they are gone. The old buffer is then tried first.
    Refused,
    /// The shape is valid, and waits for [`LiveMesh::install`]. See [`LiveMesh::defer_rebuilds_above`].
    Deferred,
}

/// What a revision restores besides points and triangles.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) quality: Quality,
    pub(super) triangulator: Triangulator,
    pub(super) outcome: Outcome,
    /// The vertices that moved since the triangles were last proved right, sorted.
    pub(super) displaced: Vec<u32>,
    pub(super) is_locked: bool,
    /// The folded triangles of a locked mesh whose rings are valid.
    pub(super) folds: Option<Refusal>,
}

/// Rings with either a certified index buffer or a true refusal, after every edit.
///
/// ```
/// use shapewright::geometry::{Point, Quality, Rings};
/// use shapewright::mesh::{LiveMesh, Outcome};
///
/// let mut live = LiveMesh::new(Rings::new([[[0., 0.], [4., 0.], [4., 4.], [0., 4.]]]), Quality::Delaunay);
/// let undo = live.move_vertices(&[(2, Point::new(5., 5.))]);
/// assert_eq!(live.outcome(), Outcome::Kept);
/// live.revert(undo);
///
/// live.move_vertices(&[(2, Point::new(-2., 2.))]);
/// assert_eq!(live.refusal().unwrap().faults[0].kind(), "crossing");
/// ```
#[derive(Clone, Debug)]
pub struct LiveMesh {
    pub(super) rings: Rings,
    pub(super) index: EdgeIndex,
    pub(super) validation: Validation,
    /// Each ring's leftmost vertex, which tells its winding.
    pub(super) leftmost: Vec<u32>,
    pub(super) topology: Topology,
    pub(super) tally: Tally,
    pub(super) state: State,
    pub(super) changes: Changes,
    pub(super) rebuild_limit: usize,
}

impl LiveMesh {
    /// Triangulates `rings`, or finds their faults.
    pub fn new(rings: Rings, quality: Quality) -> Self {
        let triangulation = try_triangulate(&rings, quality);
        Self::with(rings, quality, triangulation)
    }

    /// Like [`Self::new`], but with the index buffer `kept` if that is still right.
    pub fn keeping(rings: Rings, kept: Vec<Triangle>, quality: Quality) -> Self {
        if is_valid(&rings) && certify(&rings, &kept).is_ok() {
            Self::with(
                rings,
                quality,
                Some(Triangulation {
                    triangles: kept,
                    triangulator: Triangulator::Stored,
                }),
            )
        } else {
            Self::new(rings, quality)
        }
    }

    pub(super) fn with(
        rings: Rings,
        quality: Quality,
        triangulation: Option<Triangulation>,
    ) -> Self {
        let (index, validation, leftmost) = take_stock(&rings, triangulation.is_some());
        let mut live = Self {
            topology: Topology::new(Vec::new(), rings.points().len()),
            rings,
            index,
            validation,
            leftmost,
            tally: Tally::default(),
            state: State {
                quality,
                triangulator: Triangulator::Sweep,
                outcome: Outcome::Refused,
                displaced: Vec::new(),
                is_locked: false,
                folds: None,
            },
            changes: Changes {
                renumbered: true,
                ..Changes::default()
            },
            rebuild_limit: usize::MAX,
        };
        if let Some(triangulation) = triangulation {
            drop(live.adopt(triangulation));
        }
        live
    }

    /// The points, valid or not.
    pub fn rings(&self) -> &Rings {
        &self.rings
    }

    /// The certified index buffer, which is empty while the shape is refused or deferred.
    pub fn triangles(&self) -> &[Triangle] {
        if self.has_mesh() {
            self.topology.triangles()
        } else {
            &[]
        }
    }

    /// The index buffer even while it is out of date. This is what [`Changes`] speak of.
    pub fn index_buffer(&self) -> &[Triangle] {
        self.topology.triangles()
    }

    /// The most triangles that the shape can have without gaining a point.
    pub fn triangle_capacity(&self) -> usize {
        self.rings.points().len() + 2 * self.rings.ring_count() as usize
    }

    /// The faults, if there are any.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.validation.refusal().or(self.state.folds.as_ref())
    }

    /// What the last edit did to the index buffer.
    pub fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    /// The quality that the shape is triangulated with whenever it is rebuilt.
    pub fn quality(&self) -> Quality {
        self.state.quality
    }

    /// What made the index buffer before any mending.
    pub fn triangulator(&self) -> Triangulator {
        self.state.triangulator
    }

    /// The box around all drawable points.
    pub fn bounds(&self) -> Bounds {
        self.index.bounds()
    }

    /// The area and the smallest angle, if there is a mesh.
    pub fn statistics(&self) -> Option<Statistics> {
        self.has_mesh().then(|| self.tally.total())
    }

    /// Whether a vertex is left out of the mesh for being in line with its neighbours.
    pub fn is_unused(&self, vertex: u32) -> bool {
        self.has_mesh() && !self.topology.uses(vertex)
    }

    /// What has been rewritten since the last call.
    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes).finish()
    }

    /// Makes a shape of more than `points` points end as [`Outcome::Deferred`] instead of being rebuilt on the
    /// spot, so that the caller can triangulate it on another thread.
    pub fn defer_rebuilds_above(&mut self, points: usize) {
        self.rebuild_limit = points;
    }

    /// Hands a deferred shape the triangulation of its current rings. Any other shape ignores it.
    pub fn install(&mut self, triangulation: Triangulation) {
        if self.outcome() == Outcome::Deferred {
            self.adopt(triangulation);
        }
    }

    pub(crate) fn index(&self) -> &EdgeIndex {
        &self.index
    }

    /// The holes that may surround `point`.
    pub(crate) fn holes_near(&self, point: Point) -> impl Iterator<Item = RingId> {
        self.validation.holes_near(point)
    }

    pub(super) fn has_mesh(&self) -> bool {
        !matches!(self.state.outcome, Outcome::Refused | Outcome::Deferred)
    }

    /// Takes a fresh triangulation, and returns the old buffer.
    pub(super) fn adopt(
        &mut self,
        Triangulation {
            triangles,
            triangulator,
        }: Triangulation,
    ) -> Vec<Triangle> {
        self.state = State {
            triangulator,
            outcome: Outcome::Rebuilt,
            displaced: Vec::new(),
            folds: None,
            ..self.state
        };
        self.replace_triangles(self.fitted(triangles))
    }

    pub(super) fn replace_triangles(&mut self, triangles: Vec<Triangle>) -> Vec<Triangle> {
        self.changes.touch_triangles(std::iter::once(
            0..triangles.len().max(self.index_buffer().len()) as u32,
        ));
        self.tally = Tally::new(self.rings.points(), &triangles, self.triangle_capacity());
        std::mem::replace(
            &mut self.topology,
            Topology::new(triangles, self.rings.points().len()),
        )
        .edges
        .triangles
    }
}

/// Everything that is derived from the points alone.
pub(super) fn take_stock(rings: &Rings, valid: bool) -> (EdgeIndex, Validation, Vec<u32>) {
    let index = EdgeIndex::new(rings);
    let validation = if valid {
        Validation::of_valid(rings)
    } else {
        Validation::new(rings, &index)
    };
    (
        index,
        validation,
        (0..rings.ring_count())
            .map(|ring| rings.leftmost(ring))
            .collect(),
    )
}
