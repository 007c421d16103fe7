//! What may break a valid shape in another program.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::{Finding, FindingKind, MAX_FINDINGS};
use crate::geometry::certificate::doubled_area;
use crate::geometry::edge_index::EdgeIndex;
use crate::geometry::predicates::orient;
use crate::geometry::wording::{capitalised, named, rounded};
use crate::geometry::{Bounds, Point, Rings, Triangle, validate};

/// A gap under this share of the shape's size is a near miss.
const NEAR: f64 = 1e-6;

/// The hazards of a valid polygon with these triangles, up to [`MAX_FINDINGS`] of each kind.
pub fn hazards(rings: &Rings, triangles: &[Triangle]) -> Vec<Finding> {
    let single = rings.rounded_to_f32();
    let mut found: Vec<Finding> = match validate(&single) {
        Ok(()) => folds(rings, &single, triangles)
            .take(MAX_FINDINGS)
            .collect(),
        Err(refusal) => {
            let contacts = refusal.faults.iter().take(MAX_FINDINGS).map(|fault| {
                let edges = fault
                    .edges(rings)
                    .chain(fault.vertices())
                    .map(|edge| rings.edge(rings.number(edge)));
                let view = fault.bounds(rings);
                let message = format!("In f32, {}.", fault.statement());
                let at = fault.at().unwrap_or(view.center());
                Finding {
                    kind: FindingKind::F32Contact,
                    message,
                    at,
                    view,
                    edges: edges.collect(),
                    fill: Vec::new(),
                }
            });
            contacts.collect()
        }
    };
    found.extend(near_misses(rings));
    found
}

fn folds(rings: &Rings, single: &Rings, triangles: &[Triangle]) -> impl Iterator<Item = Finding> {
    triangles
        .iter()
        .filter(|&&triangle| doubled_area(single.points(), triangle) <= 0.0)
        .map(|&triangle| {
            let mut places = triangle.map(|vertex| rings.place(vertex));
            places.sort_unstable();
            let message = format!(
                "In f32, the triangle at {} is flat or backward.",
                named("point", &places)
            );
            Finding::of_triangle(
                FindingKind::F32Fold,
                message,
                triangle.map(|vertex| rings.point(vertex)),
            )
        })
}

/// The gap between a point and an edge, with no cancellation however small it is.
fn gap(point: Point, [a, b]: [Point; 2]) -> f64 {
    match point.nearest_on_segment(a, b) {
        end if end == a || end == b => end.distance(point),
        _ => orient(a, b, point).abs() / a.distance(b),
    }
}

fn near_misses(rings: &Rings) -> Vec<Finding> {
    let index = EdgeIndex::new(rings);
    let margin = NEAR * index.bounds().extent();
    let mut nearest: BTreeMap<u32, (f64, u32)> = BTreeMap::new();
    let _ = index.visit_pairs(rings, margin, |a, b| {
        for (vertex, edge) in [(a, b), (b, a)]
            .into_iter()
            .filter(|(vertex, edge)| edge.next != vertex.id)
        {
            let gap = gap(vertex.ends[0], edge.ends);
            // Two points that nearly meet are one hazard, listed at the later one.
            let is_later_end = |end: u32| {
                end > vertex.id.start() && rings.point(end).distance(vertex.ends[0]) < margin
            };
            if gap < margin && !is_later_end(edge.id.start()) && !is_later_end(edge.next.start()) {
                let best = nearest.entry(vertex.id.start()).or_insert((gap, edge.id.0));
                *best = if gap < best.0 {
                    (gap, edge.id.0)
                } else {
                    *best
                };
            }
        }
        if nearest.len() < MAX_FINDINGS {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    let finding = |(vertex, (gap, edge)): (u32, (f64, u32))| {
        let at = rings.point(vertex);
        let [point, side] = [vertex, edge].map(|number| [rings.place(number)]);
        let message = format!(
            "{} is only {} from {}, at {at}.",
            named("point", &point),
            rounded(gap),
            named("edge", &side)
        );
        let edges = [edge, rings.previous(vertex), vertex]
            .map(|edge| rings.edge(edge))
            .into();
        let view = Bounds::between(at, at).padded(3.0 * gap);
        Finding {
            kind: FindingKind::NearMiss,
            message: capitalised(&message),
            at,
            view,
            edges,
            fill: Vec::new(),
        }
    };
    nearest
        .into_iter()
        .take(MAX_FINDINGS)
        .map(finding)
        .collect()
}
