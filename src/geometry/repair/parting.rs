//! Makes a region a valid polygon, by parting the rings that touch and proving the result.

use super::Repair;
use crate::geometry::overlay::{Area, Operation, Region, Winding, overlay};
use crate::geometry::{Point, Refusal, Rings, is_valid, validate};

/// A vertex that leaves a contact, into the gap that its own ring bounds.
struct Parting {
    vertex: u32,
    direction: Point,
    distance: f64,
    limit: f64,
}

/// The unit vector that halves the angle to the right of a vertex.
pub(super) fn rightward(rings: &Rings, vertex: u32) -> Point {
    let [arriving, leaving] = [rings.previous(vertex), vertex]
        .map(|edge| rings.edge(edge))
        .map(|[a, b]| (b - a).unit());
    // The first term vanishes where the ring runs straight on, and the second at a sharp tip.
    ((arriving - leaving) * rings.turn(vertex).signum() - (arriving + leaving).left()).unit()
}

/// A few steps of `f32` at the edges of a vertex, and the most that it may move without spoiling them.
pub(super) fn parting_range(rings: &Rings, vertex: u32, extent: f64) -> (f64, f64) {
    let point = rings.point(vertex);
    let [before, after] = rings.neighbours(vertex).map(|other| rings.point(other));
    let magnitude = point
        .magnitude()
        .max(before.magnitude())
        .max(after.magnitude());
    let limit = (point.distance(before).min(point.distance(after)) / 4.0).min(extent / 1000.0);
    (
        (2.0 * f64::from(f32::EPSILON) * magnitude).min(limit),
        limit,
    )
}

fn partings(Region { exact: rings, .. }: &Region) -> Vec<Parting> {
    let mut order: Vec<u32> = (0..rings.points().len() as u32)
        .filter(|_| rings.ring_count() > 1)
        .collect();
    order.sort_unstable_by_key(|&vertex| (rings.point(vertex).key(), vertex));
    let extent = rings.bounds().extent();
    let mut partings = Vec::new();
    for stack in order
        .chunk_by(|&a, &b| rings.point(a) == rings.point(b))
        .filter(|stack| stack.len() > 1)
    {
        // At most one gap is a half turn or wider, and only the others can be backed into.
        let staying = stack
            .iter()
            .find(|&&vertex| rings.turn(vertex) >= 0.0)
            .unwrap_or(&stack[0]);
        partings.extend(
            stack
                .iter()
                .filter(|&vertex| vertex != staying)
                .map(|&vertex| {
                    let (distance, limit) = parting_range(rings, vertex, extent);
                    Parting {
                        vertex,
                        direction: rightward(rings, vertex),
                        distance,
                        limit,
                    }
                }),
        );
    }
    partings
}

fn parted(rings: &Rings, partings: &[Parting]) -> Rings {
    let mut rings = rings.clone();
    for parting in partings {
        let point = &mut rings.points_mut()[parting.vertex as usize];
        *point = (*point + parting.direction * parting.distance).flushed();
    }
    rings
}

/// Whether each vertex is an end of an offending edge.
fn blamed(rings: &Rings, refusal: &Refusal) -> Vec<bool> {
    let mut blamed = vec![false; rings.points().len()];
    for fault in &refusal.faults {
        for vertex in fault
            .edges(rings)
            .chain(fault.vertices())
            .map(|place| rings.number(place))
        {
            for end in [vertex, rings.next(vertex)] {
                blamed[end as usize] = true;
            }
        }
    }
    blamed
}

/// Adds the valid polygons that `region` becomes: itself, unless it has detail too fine for `f64` to part.
pub(crate) fn add_valid(region: Region, repair: &mut Repair) {
    const ROUNDS: usize = 12;
    let mut partings = partings(&region);
    let mut base = region.exact.clone();
    for _ in 0..ROUNDS {
        let rings = parted(&base, &partings);
        let Err(refusal) = validate(&rings) else {
            repair.shapes.push(widened(rings, &base, &mut partings));
            return repair
                .partings
                .extend(partings.iter().map(|parting| parting.distance));
        };
        let blamed = blamed(&rings, &refusal);
        let mut has_backed_off = false;
        for parting in partings
            .iter_mut()
            .filter(|p| blamed[p.vertex as usize] && p.distance > 64.0 * region.step)
        {
            parting.distance /= 16.0;
            parting.limit = 0.0;
            has_backed_off = true;
        }
        if !has_backed_off {
            let points = base
                .points_mut()
                .iter_mut()
                .zip(&region.snapped)
                .zip(blamed);
            for ((point, snapped), _) in points.filter(|point| point.1) {
                *point = *snapped;
            }
        }
    }
    // A coarser lattice closes the gaps that left no room. In the end nothing is left, so this stops.
    let coarser = overlay(
        &[Area::of(&region.exact, Winding::Positive)],
        Operation::Subject,
        64.0 * region.step,
    );
    for region in coarser.into_iter().flatten() {
        add_valid(region, repair);
    }
}

/// The valid `rings`, with those partings made wider that rounding to `f32` would close again.
fn widened(mut rings: Rings, base: &Rings, partings: &mut [Parting]) -> Rings {
    for _ in 0..if partings.is_empty() { 0 } else { 3 } {
        let Err(refusal) = validate(&rings.rounded_to_f32()) else {
            break;
        };
        let blamed = blamed(&rings, &refusal);
        let narrow = |p: &Parting| blamed[p.vertex as usize] && 4.0 * p.distance <= p.limit;
        let chosen: Vec<usize> = (0..partings.len())
            .filter(|&number| narrow(&partings[number]))
            .collect();
        for &number in &chosen {
            partings[number].distance *= 4.0;
        }
        let wider = parted(base, partings);
        if chosen.is_empty() || !is_valid(&wider) {
            for &number in &chosen {
                partings[number].distance /= 4.0;
            }
            break;
        }
        rings = wider;
    }
    rings
}
