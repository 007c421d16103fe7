//! Turns a path into rings, keeping the way back from each edge to what the user can grab.
//!
//! Curves are divided evenly in their parameter. kurbo's own flattening would use a few points fewer, but its points
//! jump about as a curve changes, and a drag could then not keep the index buffer.

use std::ops::Range;

use kurbo::{CubicBez, ParamCurve};

use super::contours::{Contour, Path, control_box};
use super::node::{Node, point_of};
use super::spans::{Fillet, Leg, directions_at, legs};
use crate::geometry::flatness::{Flatness, MAX_STEPS, arc_points, arc_steps};
use crate::geometry::{Bounds, Point, Rings};

/// A run of edges that come from one corner or one edge of a path.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// The edges' numbers in the rings.
    pub edges: Range<u32>,
    /// The node that the corner is at or the edge leaves, or the primitive's centre.
    pub node: u32,
    /// Whether it is a rounded or chamfered corner.
    pub is_corner: bool,
}

/// A path as rings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flattened {
    /// The rings.
    pub rings: Rings,
    /// For each ring of an open contour, the directions in which that starts and ends. Its last edge is not drawn.
    pub open_ends: Vec<Option<[Point; 2]>>,
    /// Where their edges came from, in order.
    pub pieces: Vec<Piece>,
    /// The segments that each corner and edge got.
    pub steps: Vec<[u32; 2]>,
    /// Those that the tolerance asks for.
    pub needed: Vec<[u32; 2]>,
}

/// Wang's bound on the even steps that keep within `tolerance` of a cubic.
fn curve_steps(CubicBez { p0, p1, p2, p3 }: CubicBez, tolerance: f64) -> f64 {
    let bend = ((p0 - p1) - (p1 - p2))
        .hypot()
        .max(((p1 - p2) - (p2 - p3)).hypot());
    (0.75 * bend / tolerance).sqrt().ceil()
}

impl Path {
    /// The rings. Where corners meet there is one point, so that a pill has no repeat.
    pub fn flatten(&self) -> Flattened {
        self.flatten_within(usize::MAX).unwrap_or_default()
    }

    /// `None` if there would be more than `limit` nodes or points, found without holding many more than that.
    pub(crate) fn flatten_within(&self, limit: usize) -> Option<Flattened> {
        let mut loops = Vec::new();
        let mut count = 0;
        for own in self.contours.iter().map(Contour::loops) {
            count = Some(count + own.iter().map(Vec::len).sum::<usize>())
                .filter(|&count| count <= limit)?;
            loops.push(own);
        }
        // A compound path has no one outline.
        let outlines =
            loops
                .iter()
                .filter_map(|own| own.first())
                .take(if self.fill_rule.is_some() {
                    usize::MAX
                } else {
                    1
                });
        let extent = outlines
            .map(|nodes| control_box(nodes))
            .fold(Bounds::EMPTY, Bounds::union)
            .extent();
        let held = if self.steps.len() == count {
            &self.steps[..]
        } else {
            &[]
        };
        let mut flat = Flattened::default();
        let mut first_node = 0;
        for (contour, loops) in self.contours.iter().zip(&loops) {
            let is_primitive = matches!(contour, Contour::Primitive(_));
            for nodes in loops.iter() {
                let number = |at: usize| first_node + if is_primitive { 0 } else { at as u32 };
                let flatness =
                    Flatness::new(self.tolerance, control_box(nodes).extent()).in_shape(extent);
                flat.add_loop(nodes, flatness, held, limit, number)?;
                flat.open_ends
                    .push(contour.is_open().then(|| end_directions(nodes)));
            }
            first_node += if is_primitive {
                1
            } else {
                loops[0].len() as u32
            };
        }
        Some(flat)
    }
}

impl Flattened {
    fn add_loop(
        &mut self,
        nodes: &[Node],
        flatness: Flatness,
        held: &[[u32; 2]],
        limit: usize,
        number: impl Fn(usize) -> u32,
    ) -> Option<()> {
        let first = self.rings.points().len() as u32;
        let mut points = Vec::with_capacity(4 * nodes.len());
        for (at, leg) in legs(nodes).into_iter().enumerate() {
            let needed = needed_steps(&leg, flatness);
            let held = held.get(self.steps.len()).copied().unwrap_or_default();
            let steps = [0, 1].map(|part| match (needed[part], held[part]) {
                (0, _) | (_, 0) => needed[part],
                (_, held) => held.min(MAX_STEPS),
            });

            let start = first + points.len() as u32;
            if let Some(Fillet { from, to, turn }) = leg.fillet {
                points.push(from);
                points.extend(arc_points(from, to, turn, steps[0]));
            }
            let middle = first + points.len() as u32;
            if let Some(span) = leg.span {
                points.push(span.ends[0]);
                if let Some(curve) = span.curve {
                    points.extend(
                        (1..steps[1]).map(|step| {
                            point_of(curve.eval(f64::from(step) / f64::from(steps[1])))
                        }),
                    );
                }
            }
            let end = first + points.len() as u32;
            if end as usize > limit {
                return None;
            }

            for (edges, is_corner) in [(start..middle, true), (middle..end, false)] {
                if !edges.is_empty() {
                    self.pieces.push(Piece {
                        edges,
                        node: number(at),
                        is_corner,
                    });
                }
            }
            self.steps.push(steps);
            self.needed.push(needed);
        }
        self.rings.push(points);
        Some(())
    }
}

fn end_directions(nodes: &[Node]) -> [Point; 2] {
    match nodes.len() {
        0 => [Point::ZERO; 2],
        count => [
            directions_at(nodes, 0)[1],
            directions_at(nodes, count - 1)[0],
        ],
    }
}

/// The segments that a corner and an edge need, or 0 for one that is straight.
fn needed_steps(leg: &Leg, flatness: Flatness) -> [u32; 2] {
    let of_corner = leg
        .fillet
        .filter(|fillet| fillet.turn != 0.0)
        .map_or(0, |fillet| {
            let radius = fillet.radius();
            arc_steps(radius, fillet.turn, flatness.of_arc(radius)).max(2)
        });
    let of_edge = leg.span.and_then(|span| span.curve).map_or(0, |curve| {
        let steps = curve_steps(curve, flatness.of_curve(curve_size(curve)));
        (steps as u32).clamp(2, MAX_STEPS)
    });
    [of_corner, of_edge]
}

/// How far a curve's ends and control points are from its start, at most.
pub(crate) fn curve_size(CubicBez { p0, p1, p2, p3 }: CubicBez) -> f64 {
    p0.distance_squared(p1)
        .max(p0.distance_squared(p2))
        .max(p0.distance_squared(p3))
        .sqrt()
}
