//! Grows and shrinks valid polygons, and builds the band between two such offsets.

use super::overlay::{Area, Operation, Winding, overlay};
use super::sweep::{Fill, sweep};
use super::{Point, Quality, Repair, Rings, TooTangled, Triangle, is_valid, try_triangulate};

/// A mitre that would reach farther than this many offsets is bevelled, as in SVG.
const MITRE_LIMIT: f64 = 4.0;

/// How an offset goes round a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Join {
    /// To a point.
    #[default]
    Mitre,
    /// Along an arc.
    Round,
    /// Straight across.
    Bevel,
}

/// The points that divide an arc into `steps`, without its ends. It turns left by `turn` radians from `from` to `to`.
pub(crate) fn arc_points(from: Point, to: Point, turn: f64, steps: u32) -> impl Iterator<Item = Point> {
    let center = (from + to) * 0.5 + (to - from).left() * (0.5 / (turn / 2.0).tan());
    (1..steps).map(move |step| center + (from - center).turned(turn * f64::from(step) / f64::from(steps)))
}

/// How many chords keep within `tolerance` of an arc.
pub(crate) fn arc_steps(radius: f64, turn: f64, tolerance: f64) -> f64 {
    (turn.abs() / (2.0 * (1.0 - (tolerance / radius).min(0.3)).acos())).ceil()
}

/// Rings whose positive winding numbers are an offset polygon.
struct Raw {
    rings: Rings,
    /// Whether they are that polygon as they stand.
    is_clean: bool,
}

/// `rings` have only corners, and the filled side on the left.
fn raw(rings: &Rings, distance: f64, join: Join, tolerance: f64) -> Raw {
    let size = rings.bounds().size();
    if distance == 0.0 || -2.0 * distance >= size.x.min(size.y) {
        return Raw { rings: if distance == 0.0 { rings.clone() } else { Rings::default() }, is_clean: true };
    }
    // Far from the shape, its own tolerance would give every corner the most steps.
    let tolerance = tolerance.max(1e-4 * distance.abs());
    let (mut moved, mut is_clean) = (Rings::default(), true);
    for ring in rings.iter() {
        let count = ring.len();
        let edges: Vec<(Point, f64)> = super::edges_of(ring).map(|[a, b]| ((b - a).unit(), a.distance(b))).collect();
        let sides = |at: usize| (edges[if at == 0 { count - 1 } else { at - 1 }].0, edges[at].0);
        // How much of each edge the corner at its end takes, where the two offset edges close on each other.
        let bite = |at| {
            let (arriving, leaving) = sides(at);
            (-distance * arriving.cross(leaving) / (1.0 + arriving.dot(leaving)).max(1e-300)).max(0.0)
        };
        let bites: Vec<f64> = (0..count).map(bite).collect();
        let survives = |edge: usize| bites[edge] + bites[if edge + 1 == count { 0 } else { edge + 1 }] < edges[edge].1;

        let mut points = Vec::with_capacity(count + 8);
        for (at, &corner) in ring.iter().enumerate() {
            let (arriving, leaving) = sides(at);
            let [from, to] = [arriving, leaving].map(|along| corner - along.left() * distance);
            let spread = 1.0 + arriving.dot(leaving);
            let (mitre, reach) = (corner - (arriving + leaving).left() * (distance / spread), (2.0 / spread).sqrt());
            if bites[at] > 0.0 && !(survives(at) && survives((at + count - 1) % count)) {
                // Going back through the corner makes a loop that the winding numbers cancel.
                points.extend([from, corner, to]);
                is_clean = false;
            } else if bites[at] > 0.0
                || (reach - 1.0) * distance.abs() <= tolerance && reach < 1.1
                || (join == Join::Mitre && reach <= MITRE_LIMIT)
            {
                points.push(mitre);
            } else {
                let turn = arriving.cross(leaving).atan2(arriving.dot(leaving));
                let steps =
                    if join == Join::Round { arc_steps(distance.abs(), turn, tolerance).min(64.0) as u32 } else { 1 };
                points.extend([from].into_iter().chain(arc_points(from, to, turn, steps)).chain([to]));
            }
        }
        moved.push(points.into_iter().map(Point::clamped));
    }
    Raw { is_clean: is_clean && is_valid(&moved), rings: moved }
}

/// Without collinear points, and with the filled side on the left.
pub(super) fn corners_of(rings: &Rings) -> Rings {
    let mut corners =
        Rings::new((0..rings.ring_count()).map(|ring| rings.corners(ring).map(|vertex| rings.point(vertex))));
    corners.wind_with_fill_on_left();
    corners
}

/// A valid polygon grown by `distance`, or shrunk if that is negative. Round joins stray by at most `tolerance`.
pub fn offset(rings: &Rings, distance: f64, join: Join, tolerance: f64) -> Result<Vec<Rings>, TooTangled> {
    match raw(&corners_of(rings), distance, join, tolerance) {
        Raw { rings, is_clean: true } if rings.ring_count() > 0 => Ok(vec![rings]),
        Raw { rings, .. } => {
            Ok(Repair::of_regions(overlay(&[Area::of(&rings, Winding::Positive)], Operation::Subject, 0.0)?).shapes)
        }
    }
}

/// Rings, to be filled even-odd, and triangles that cover, once, what lies between two offsets of a valid polygon.
pub(crate) fn band(
    rings: &Rings,
    [inner, outer]: [f64; 2],
    join: Join,
    tolerance: f64,
) -> Result<(Rings, Vec<Triangle>), TooTangled> {
    let corners = corners_of(rings);
    let [inner, outer] = [inner, outer].map(|distance| raw(&corners, distance, join, tolerance));
    if inner.is_clean && outer.is_clean {
        let both = Rings::new(outer.rings.iter().chain(inner.rings.iter()).map(|ring| ring.iter().copied()));
        if let Some(triangles) = sweep(&both, Fill::EvenOdd) {
            return Ok((both, triangles));
        }
    }
    let regions =
        overlay(&[&outer, &inner].map(|side| Area::of(&side.rings, Winding::Positive)), Operation::Difference, 0.0)?;
    let (mut all, mut triangles) = (Rings::default(), Vec::new());
    for piece in Repair::of_regions(regions).shapes {
        let (own, first) =
            (try_triangulate(&piece, Quality::Fast).unwrap_or_default().triangles, all.points().len() as u32);
        triangles.extend(own.into_iter().map(|triangle| triangle.map(|vertex| first + vertex)));
        piece.iter().for_each(|ring| all.push(ring.iter().copied()));
    }
    Ok((all, triangles))
}
