//! The geometry of a shape that is open for editing: what it is made from, and its mesh.

use super::poses::Poses;
use super::{Flattened, Node, Path, Piece, Polygon, Source};
use crate::geometry::{Point, Quality, Refusal, Rings, Triangle, locked};
use crate::mesh::{Changes, LiveMesh, Mesh, Outcome, Statistics, TransformedCircle};

/// Larger shapes take more than a frame to triangulate, and leave that to another thread.
const MOST_POINTS_REBUILT_AT_ONCE: usize = 40_000;

#[derive(Clone, Debug)]
pub(super) struct Slices {
    pub circle: TransformedCircle,
    pub mesh: Result<Mesh, Refusal>,
    pub statistics: Option<Statistics>,
    pub outcome: Outcome,
    pub changes: Changes,
}

#[derive(Clone, Debug)]
pub(super) struct Traced {
    /// With the steps that it was flattened in.
    pub path: Path,
    pub nodes: Rings,
    pub pieces: Vec<Piece>,
    /// The steps that the tolerance asks for.
    pub needed: Vec<[u32; 2]>,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Polygon,
    Circle(Slices),
    Path(Traced),
}

#[derive(Clone, Debug)]
pub(super) struct Body {
    /// For a circle it holds the rim, which picking needs, and the slices are the real mesh.
    pub mesh: LiveMesh,
    pub form: Form,
    pub poses: Poses,
    /// Whether it has taken the place of another body since the renderer last looked.
    pub is_new: bool,
}

fn live(polygon: Polygon) -> LiveMesh {
    // Poses that come without triangles get those that an export would find.
    let found = (!polygon.poses.is_empty() && !locked::spans(&polygon.rings, &polygon.kept))
        .then(|| polygon.locked_mesh().ok())
        .flatten();
    let Polygon { rings, quality, kept, is_locked, .. } = polygon;
    let mut mesh = match found.map_or(kept, |mesh| mesh.triangles) {
        kept if is_locked => LiveMesh::locked(rings, kept, quality),
        kept if kept.is_empty() => LiveMesh::new(rings, quality),
        kept => LiveMesh::keeping(rings, kept, quality),
    };
    mesh.defer_rebuilds_above(MOST_POINTS_REBUILT_AT_ONCE);
    mesh
}

fn trace(path: Path, flat: Flattened) -> (Traced, Rings) {
    (
        Traced {
            nodes: path.nodes(),
            path: Path { steps: flat.steps, ..path },
            pieces: flat.pieces,
            needed: flat.needed,
        },
        flat.rings,
    )
}

impl Body {
    pub fn new(source: Source) -> Self {
        let (polygon, form) = match source {
            Source::Circle(circle) => return Self::new(Source::TransformedCircle(circle.into())),
            Source::TransformedCircle(circle) => {
                (Polygon::new(circle.rim(), Quality::Fast), Form::Circle(Slices::of(circle)))
            }
            Source::Polygon(polygon) => (polygon, Form::Polygon),
            Source::Path(path, polygon) => {
                let flat = path.flatten();
                let (traced, rings) = trace(path, flat);
                (Polygon { rings, ..polygon }, Form::Path(traced))
            }
        };
        Self { poses: Poses::of(&polygon), mesh: live(polygon), form, is_new: true }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        // The position, the edge index, the half-edges and the statistics of one point.
        const LIVE_POINT_BYTES: usize = 96;
        let points = self.mesh.rings().points().len();
        let form = match &self.form {
            Form::Polygon => self.poses.count() * points * size_of::<Point>(),
            Form::Circle(_) => points * (2 * size_of::<Point>() + size_of::<Triangle>()),
            Form::Path(traced) => traced.nodes.points().len() * 2 * size_of::<Node>(),
        };
        size_of::<Self>() + points * LIVE_POINT_BYTES + form
    }

    pub fn quality(&self) -> Quality {
        if matches!(self.form, Form::Circle(_)) { Quality::Delaunay } else { self.mesh.quality() }
    }

    /// At rest. A locked buffer is kept even while it is folded.
    pub fn polygon(&self) -> Polygon {
        let is_locked = self.mesh.is_locked();
        let kept = if is_locked { self.mesh.index_buffer() } else { self.mesh.triangles() }.to_vec();
        let (rings, quality, poses) = (self.rest(), self.mesh.quality(), self.other_poses());
        let mut polygon = Polygon { rings, quality, kept, is_locked, poses };
        // The pose on show may have no triangles where the rest can.
        if polygon.kept.is_empty() && !polygon.poses.is_empty() {
            polygon.kept = polygon.best_triangles().unwrap_or_default();
        }
        polygon
    }

    pub fn source(&self) -> Source {
        match &self.form {
            Form::Polygon => Source::Polygon(self.polygon()),
            Form::Circle(slices) => slices.circle.into(),
            Form::Path(traced) => Source::Path(traced.path.clone(), self.polygon()),
        }
    }

    pub fn set_circle(&mut self, circle: TransformedCircle) {
        let old = std::mem::replace(self, Self::new(circle.into()));
        if let (Form::Circle(before), Form::Circle(after)) = (old.form, &mut self.form)
            && let (Ok(old_mesh), Ok(mesh)) = (&before.mesh, &after.mesh)
            && old_mesh.triangles == mesh.triangles
        {
            let vertices = std::iter::once(0..mesh.positions.len() as u32).collect();
            (after.outcome, after.changes, self.is_new) =
                (Outcome::Kept, Changes { vertices, ..before.changes }, old.is_new);
        }
    }

    /// While the rings have as many points as before, those that differ move in place.
    pub fn set_path(&mut self, path: Path, flat: Flattened) {
        let ((traced, rings), old) = (trace(path, flat), self.mesh.rings());
        if matches!(self.form, Form::Circle(_))
            || (rings.ring_starts(), rings.points().len()) != (old.ring_starts(), old.points().len())
        {
            self.mesh = live(Polygon { is_locked: self.mesh.is_locked(), ..Polygon::new(rings, self.quality()) });
        } else {
            let bits = |point: Point| [point.x.to_bits(), point.y.to_bits()];
            let moves = (0..)
                .zip(rings.points().iter().copied())
                .filter(|&(vertex, point)| bits(old.point(vertex)) != bits(point));
            let moves: Vec<_> = moves.collect();
            if !moves.is_empty() {
                self.mesh.move_vertices(&moves);
            }
        }
        self.is_new |= !matches!(self.form, Form::Path(_));
        (self.form, self.poses) = (Form::Path(traced), Poses::default());
    }

    /// The path with more segments wherever those that were held now break its tolerance, if any do.
    pub fn refined(&self) -> Option<Path> {
        let Form::Path(Traced { path, needed, .. }) = &self.form else { return None };
        let steps: Vec<_> = path
            .steps
            .iter()
            .zip(needed)
            .map(|(held, needed)| [0, 1].map(|part| held[part].max(needed[part])))
            .collect();
        (steps != path.steps && !self.mesh.is_locked()).then(|| Path { steps, ..path.clone() })
    }

    pub fn take_changes(&mut self) -> Changes {
        let of_rings = self.mesh.take_changes();
        let changes =
            if let Form::Circle(slices) = &mut self.form { std::mem::take(&mut slices.changes) } else { of_rings };
        if std::mem::take(&mut self.is_new) { Changes { renumbered: true, ..Changes::default() } } else { changes }
    }
}

impl Slices {
    fn of(circle: TransformedCircle) -> Self {
        let mesh = circle.mesh();
        Self {
            circle,
            statistics: mesh.as_ref().ok().map(|mesh| Statistics::of(&mesh.positions, &mesh.triangles)),
            outcome: if mesh.is_ok() { Outcome::Rebuilt } else { Outcome::Refused },
            changes: Changes::default(),
            mesh,
        }
    }
}
