//! Why a shape is refused, and where.

use std::fmt;

use super::{Bounds, EdgeId, Place, Point, Rings};

/// The most faults that one [`Refusal`] lists.
pub const MAX_FAULTS: usize = 1000;

/// One reason why rings are not a simple polygon, in the caller's numbering.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Fault {
    /// A ring has only `count` points.
    TooFewPoints { ring: u32, count: u32 },
    /// A point is not [in range](Point::is_in_range).
    BadCoordinate { vertex: Place, at: Point },
    /// Two consecutive points are equal.
    RepeatedPoint { vertices: [Place; 2], at: Point },
    /// A ring doubles straight back, from the first edge along the second.
    Spike {
        tip: Place,
        edges: [Place; 2],
        at: Point,
    },
    /// All of a ring's points lie on one line.
    ZeroArea { ring: u32 },
    /// Two edges cross in their interiors.
    Crossing { edges: [Place; 2], at: Point },
    /// Edges that are not neighbours share the point `at`, or the stretch from `at` to `until`.
    Touching {
        edges: Vec<Place>,
        at: Point,
        until: Point,
    },
    /// A hole is not inside the outline.
    HoleOutside { ring: u32 },
    /// A hole lies inside the hole `container`.
    HoleInHole { ring: u32, container: u32 },
    /// A triangle that may not change is flat or backward, such as the slice of a circle that rounding has crushed.
    Folded { vertices: Vec<Place>, at: Point },
    /// At `share` of the way from rest to `pose`, one vertex meets an edge or, with no edge, a triangle folds.
    Blend {
        pose: String,
        share: f64,
        vertices: Vec<Place>,
        edges: Vec<Place>,
        at: Point,
    },
}

impl Fault {
    /// The fault's fixed name, such as `crossing`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::TooFewPoints { .. } => "too-few-points",
            Self::BadCoordinate { .. } => "bad-coordinate",
            Self::RepeatedPoint { .. } => "repeated-point",
            Self::Spike { .. } => "spike",
            Self::ZeroArea { .. } => "zero-area",
            Self::Crossing { .. } => "crossing",
            Self::Touching { .. } => "touching",
            Self::HoleOutside { .. } => "hole-outside",
            Self::HoleInHole { .. } => "hole-in-hole",
            Self::Blend { edges, .. } if !edges.is_empty() => "touching",
            Self::Folded { .. } | Self::Blend { .. } => "folded",
        }
    }

    /// The point where it happens, if there is one.
    pub fn at(&self) -> Option<Point> {
        match *self {
            Self::BadCoordinate { at, .. } => at.is_drawable().then_some(at),
            Self::RepeatedPoint { at, .. }
            | Self::Spike { at, .. }
            | Self::Crossing { at, .. }
            | Self::Touching { at, .. }
            | Self::Folded { at, .. }
            | Self::Blend { at, .. } => Some(at),
            _ => None,
        }
    }

    /// The ring that is at fault as a whole, if one is.
    pub fn whole_ring(&self) -> Option<u32> {
        match *self {
            Self::TooFewPoints { ring, .. }
            | Self::ZeroArea { ring }
            | Self::HoleOutside { ring }
            | Self::HoleInHole { ring, .. } => Some(ring),
            _ => None,
        }
    }

    /// The offending edges of `rings`, which must be the rings that were refused.
    pub fn edges(&self, rings: &Rings) -> impl Iterator<Item = Place> {
        let whole = self
            .whole_ring()
            .filter(|_| !matches!(self, Self::TooFewPoints { .. }));
        let count = whole.map_or(0, |ring| rings.ring(ring).len() as u32);
        self.named_edges()
            .iter()
            .copied()
            .chain(places(whole.unwrap_or(0), count))
    }

    /// The offending vertices.
    pub fn vertices(&self) -> Vec<Place> {
        match self {
            Self::TooFewPoints { ring, count } => places(*ring, *count).collect(),
            Self::BadCoordinate { vertex, .. } | Self::Spike { tip: vertex, .. } => vec![*vertex],
            Self::RepeatedPoint { vertices, .. } => vertices.to_vec(),
            Self::Folded { vertices, .. } | Self::Blend { vertices, .. } => vertices.clone(),
            _ => Vec::new(),
        }
    }

    /// The box around the offending edges, and around the edges at the offending vertices.
    pub fn bounds(&self, rings: &Rings) -> Bounds {
        Bounds::of(self.ends(rings))
    }

    /// The distance from the fault's point to the nearest other end of an edge in it: for a crossing, how far
    /// the edges overshoot. `None` for a fault of a whole ring.
    pub fn scale(&self, rings: &Rings) -> Option<f64> {
        let at = self.at()?;
        self.ends(rings)
            .map(|end| end.distance(at))
            .filter(|&distance| distance > 0.0)
            .min_by(f64::total_cmp)
    }

    /// What to look at to see the fault, however small it is.
    pub fn view(&self, rings: &Rings) -> Bounds {
        let around = self.bounds(rings);
        match (self, self.at()) {
            (&Self::Touching { at, until, .. }, _) if at != until => {
                Bounds::between(at, until).padded(at.distance(until) / 4.0)
            }
            // Twice the size of the fault shows how its edges lie.
            (_, Some(at)) => {
                let reach = self.scale(rings).map_or(around.extent(), |size| 2.0 * size);
                Bounds::between(at, at).padded(reach.min(rings.bounds().extent() / 3.0))
            }
            _ if around.is_empty() => rings.bounds(),
            (Self::BadCoordinate { .. }, _) => around.padded(around.extent()),
            _ => around,
        }
    }

    /// The points to mark.
    pub fn markers(&self, rings: &Rings) -> impl Iterator<Item = Point> {
        let vertices = self
            .vertices()
            .into_iter()
            .map(|place| rings.point(rings.number(place)));
        let whole_ring = self
            .whole_ring()
            .filter(|&ring| ring < rings.ring_count())
            .and_then(|ring| rings.ring(ring).first().copied());
        let until = if let Self::Touching { until, .. } = self {
            Some(*until)
        } else {
            None
        };
        // A point that cannot be drawn is marked at its neighbours.
        let is_nowhere = matches!(self, Self::BadCoordinate { at, .. } if !at.is_drawable());
        let beside = is_nowhere.then(|| self.ends(rings)).into_iter().flatten();
        self.at()
            .into_iter()
            .chain(until)
            .chain(vertices)
            .chain(beside)
            .chain(whole_ring)
            .filter(|point| point.is_drawable())
    }

    fn ends(&self, rings: &Rings) -> impl Iterator<Item = Point> {
        let at_vertices =
            rings.edges_at(self.vertices().into_iter().map(|place| rings.number(place)));
        self.edges(rings)
            .map(|place| EdgeId(rings.number(place)))
            .chain(at_vertices)
            .flat_map(|edge| edge.ends(rings))
    }

    pub(super) fn named_edges(&self) -> &[Place] {
        match self {
            Self::Spike { edges, .. } | Self::Crossing { edges, .. } => edges,
            Self::Touching { edges, .. } | Self::Blend { edges, .. } => edges,
            _ => &[],
        }
    }

    /// Faults are listed by kind, then by place.
    pub(super) fn sort_key(&self) -> (u8, Place, Place) {
        let of_ring = |rank, ring| (rank, Place { ring, index: 0 }, Place { ring, index: 0 });
        match self {
            Self::TooFewPoints { ring, .. } => of_ring(0, *ring),
            Self::BadCoordinate { vertex, .. } => (1, *vertex, *vertex),
            Self::RepeatedPoint { vertices, .. } => (2, vertices[0], vertices[1]),
            Self::Spike { edges, .. } => (3, edges[0], edges[1]),
            Self::ZeroArea { ring } => of_ring(4, *ring),
            Self::Crossing { edges, .. } => (5, edges[0], edges[1]),
            Self::Touching { edges, .. } => (6, edges[0], edges[1]),
            Self::HoleOutside { ring } => of_ring(7, *ring),
            Self::HoleInHole { ring, .. } => of_ring(8, *ring),
            Self::Folded { vertices, .. } | Self::Blend { vertices, .. } => {
                (9, vertices[0], vertices[0])
            }
        }
    }
}

fn places(ring: u32, count: u32) -> impl Iterator<Item = Place> {
    (0..count).map(move |index| Place { ring, index })
}

/// Every fault of a shape that is not a simple polygon, ordered by kind and then by place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Refusal {
    /// At most [`MAX_FAULTS`] faults.
    pub faults: Vec<Fault>,
    /// Whether the list was cut short.
    pub truncated: bool,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.faults
            .iter()
            .take(1)
            .try_for_each(|fault| fault.fmt(f))?;
        match self.faults.len() {
            0 | 1 => Ok(()),
            count if self.truncated => write!(f, " (The first of over {count} faults.)"),
            count => write!(f, " (The first of {count} faults.)"),
        }
    }
}

impl std::error::Error for Refusal {}
