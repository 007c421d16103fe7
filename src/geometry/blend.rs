//! Whether one index buffer holds while points move in straight lines from rest to a pose.
//!
//! A triangle's area is a quadratic in the blend, so the whole blend is checked and nothing is sampled. Both ends are
//! decided exactly. In between, whatever comes within rounding of a fold or a contact counts as one.

use super::half_edges::HalfEdges;
use super::predicates::orient;
use super::{Bounds, Fault, HalfEdgeId, Point, Rings, Triangle};

/// A vertex meets an edge if it comes this near, as a share of the distances between them.
const CONTACT: f64 = 1e-10;

/// Other positions for a polygon's points.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    /// Unique within its shape.
    pub name: String,
    /// One for each point of the rings.
    pub points: Vec<Point>,
}

/// The point that is `share` of the way. It is exact at both ends, and for a point that stays.
pub fn blended(from: Point, to: Point, share: f64) -> Point {
    if from == to {
        from
    } else {
        (from * (1.0 - share) + to * share).flushed()
    }
}

/// Twice the area of three moving points: `start (1 - t)² + 2 middle t (1 - t) + end t²`.
struct Area {
    start: f64,
    middle: f64,
    end: f64,
    /// The most that rounding has changed any of them.
    error: f64,
}

impl Area {
    fn of(rest: &[Point], pose: &[Point], triangle: Triangle) -> Self {
        let [[a, b, c], [p, q, r]] =
            [rest, pose].map(|points| triangle.map(|vertex| points[vertex as usize]));
        let error = 16.0
            * f64::EPSILON
            * ((b - a).length() + (q - p).length())
            * ((c - a).length() + (r - p).length());
        let middle = ((b - a).cross(r - p) + (q - p).cross(c - a)) / 2.0;
        Self {
            start: orient(a, b, c),
            middle,
            end: orient(p, q, r),
            error,
        }
    }

    /// Positive only if the area always is, and larger for more room.
    fn margin(&self) -> f64 {
        let [start, middle, end] =
            [self.start, self.middle, self.end].map(|value| value - self.error);
        let least = self.start.min(self.end);
        if least <= 0.0 || middle >= 0.0 {
            least
        } else {
            least.min((start.max(0.0) * end.max(0.0)).sqrt() + middle)
        }
    }

    fn first_fold(&self) -> f64 {
        let at = |t: f64| {
            self.start * (1.0 - t) * (1.0 - t)
                + 2.0 * self.middle * t * (1.0 - t)
                + self.end * t * t
        };
        self.moments()
            .filter(|&share| at(share) <= 1e3 * self.error)
            .fold(1.0, f64::min)
    }

    /// The shares at which it is zero, or nearest to zero, and the end.
    fn moments(&self) -> impl Iterator<Item = f64> {
        let square = self.start - 2.0 * self.middle + self.end;
        let half = self.middle - self.start;
        let far = -half - (half * half - square * self.start).sqrt().copysign(half);
        [far / square, self.start / far, -half / square, 1.0]
            .into_iter()
            .filter(|share| (0.0..=1.0).contains(share))
    }
}

/// Whether a triangle faces forward all the way from `rest` to `pose`.
pub(crate) fn holds(rest: &[Point], pose: &[Point], triangle: Triangle) -> bool {
    Area::of(rest, pose, triangle).margin() > 0.0
}

/// The first thing to go wrong between `rest`, which `triangles` must tile, and `pose`. Its time is quadratic.
pub(crate) fn first_fault(rest: &Rings, triangles: &[Triangle], pose: &Pose) -> Option<Fault> {
    let from = rest.points();
    let to = &pose.points[..];
    if let Some((vertex, &at)) = (0..).zip(to).find(|point| !point.1.is_in_range()) {
        return Some(Fault::BadCoordinate {
            vertex: rest.place(vertex),
            at,
        });
    }
    let folds = triangles
        .iter()
        .filter(|&&triangle| !holds(from, to, triangle))
        .map(|&triangle| {
            (
                Area::of(from, to, triangle).first_fold(),
                triangle.to_vec(),
                None,
            )
        });
    // Motion that all points share brings none nearer, and would make every box meet every other.
    let [before, after] = [from, to].map(|points| Bounds::of(points.iter().copied()));
    let shared = after.center() - before.center();
    let slack = 1e-12
        * before
            .union(after)
            .corners()
            .map(Point::magnitude)
            .into_iter()
            .fold(0.0, f64::max);
    let swept: Vec<Bounds> = from
        .iter()
        .zip(to)
        .map(|(&a, &b)| Bounds::between(a, b - shared).padded(slack))
        .collect();
    let contacts = (0..from.len() as u32).flat_map(|edge| {
        let next = rest.next(edge);
        let reach = swept[edge as usize].union(swept[next as usize]);
        let near = (0..)
            .zip(&swept)
            .filter(move |&(vertex, own)| own.meets(reach) && vertex != edge && vertex != next);
        near.filter_map(move |(vertex, _)| {
            Some((
                meeting(from, to, [edge, next, vertex])?,
                vec![vertex],
                Some(edge),
            ))
        })
    });
    // A contact flattens a triangle too, and is the cause, since no flip can help it.
    let order = |share: f64, is_fold: bool| share + if is_fold { 1e-6 } else { 0.0 };
    let (share, vertices, edge) = contacts
        .chain(folds)
        .min_by(|a, b| order(a.0, a.2.is_none()).total_cmp(&order(b.0, b.2.is_none())))?;
    let places = vertices
        .iter()
        .map(|&vertex| blended(from[vertex as usize], to[vertex as usize], share));
    Some(Fault::Blend {
        pose: pose.name.clone(),
        share,
        at: Bounds::of(places).center(),
        vertices: vertices
            .into_iter()
            .map(|vertex| rest.place(vertex))
            .collect(),
        edges: edge.into_iter().map(|edge| rest.place(edge)).collect(),
    })
}

/// When the last of three points first lies on the edge between the others.
fn meeting(rest: &[Point], pose: &[Point], trio: Triangle) -> Option<f64> {
    let [from, to] = [rest, pose]
        .map(|points| trio.map(|vertex| points[vertex as usize] - points[trio[0] as usize]));
    let size = from
        .iter()
        .chain(&to)
        .map(|point| point.magnitude())
        .fold(0.0, f64::max);
    // Most points keep well to one side of the edge's line.
    let areas = [
        from[1].cross(from[2]),
        (from[1].cross(to[2]) + to[1].cross(from[2])) / 2.0,
        to[1].cross(to[2]),
    ];
    let [start, middle, end] =
        areas.map(|area| area * areas[0].signum() - 10.0 * CONTACT * size * size);
    if start > 0.0 && end > 0.0 && (middle > 0.0 || middle * middle < start * end) {
        return None;
    }
    let touches = |&share: &f64| {
        let [a, b, point] = [0, 1, 2].map(|at| blended(from[at], to[at], share));
        point.distance_to([a, b]) <= CONTACT * size
    };
    Area::of(rest, pose, trio)
        .moments()
        .filter(touches)
        .min_by(f64::total_cmp)
}

/// Flips diagonals of `triangles`, which must tile `rest`, so that they hold in every blend if it can find how.
pub(crate) fn flipped_to_hold(
    rest: &[Point],
    triangles: Vec<Triangle>,
    poses: &[Pose],
) -> Vec<Triangle> {
    let margin = |triangle: Triangle| {
        poses
            .iter()
            .map(|pose| Area::of(rest, &pose.points, triangle).margin())
            .fold(f64::INFINITY, f64::min)
    };
    let mut mesh = HalfEdges::new(triangles, rest.len());
    // Only triangles that fold change at first. If that is not enough, the others make room.
    for wanted in [0.0, f64::INFINITY] {
        if mesh
            .triangles
            .iter()
            .all(|&triangle| margin(triangle) > 0.0)
        {
            break;
        }
        let mut pending: Vec<HalfEdgeId> = mesh.ids().collect();
        let mut flips = 64 * rest.len();
        while let Some(edge) = pending.pop().filter(|_| flips > 0) {
            let twin = mesh.twin(edge);
            if !mesh.can_flip(rest, edge) {
                continue;
            }
            let [a, b] = mesh.ends(edge);
            let c = mesh.apex(edge);
            let d = mesh.apex(twin);
            let [before, after] = [[[a, b, c], [b, a, d]], [[d, b, c], [c, a, d]]]
                .map(|[p, q]| margin(p).min(margin(q)));
            if before <= wanted && after > before + 1e-9 * before.abs() {
                mesh.flip(edge);
                pending.extend(
                    [edge, twin]
                        .into_iter()
                        .flat_map(|side| side.triangle().sides()),
                );
                flips -= 1;
            }
        }
    }
    mesh.triangles
}
