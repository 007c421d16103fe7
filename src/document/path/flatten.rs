//! Turns a path into rings, keeping the way back from each edge to what the user can grab.
//!
//! Curves are divided evenly in their parameter. kurbo's own flattening would use a few points fewer, but its points
//! jump about as a curve changes, and a drag could then not keep the index buffer.

use std::ops::Range;

use kurbo::{CubicBez, ParamCurve, ParamCurveArclen};

use super::{Contour, Node, Path, cubic, point_of};
use crate::geometry::offset::{arc_points, arc_steps};
use crate::geometry::{Point, Rings};

/// The most segments in one curve or one corner.
const MAX_STEPS: u32 = 256;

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
    /// Where their edges came from, in order.
    pub pieces: Vec<Piece>,
    /// The segments that each corner and edge got.
    pub steps: Vec<[u32; 2]>,
    /// Those that the tolerance asks for.
    pub needed: Vec<[u32; 2]>,
}

/// From one node to the next.
#[derive(Clone, Copy)]
struct Span {
    ends: [Point; 2],
    curve: Option<CubicBez>,
}

impl Span {
    fn between(from: Node, to: Node) -> Self {
        Self { ends: [from.at, to.at], curve: cubic(from, to) }
    }

    /// The directions in which it starts and ends.
    fn directions(self) -> [Point; 2] {
        let [from, to] = self.ends;
        let Some(curve) = self.curve else { return [(to - from).unit(); 2] };
        let [first, second] = [curve.p1, curve.p2].map(point_of);
        let nonzero =
            |offsets: [Point; 3]| offsets.into_iter().find(|&offset| offset != Point::ZERO).unwrap_or_default().unit();
        [nonzero([first - from, second - from, to - from]), nonzero([to - second, to - first, to - from])]
    }

    fn accuracy(curve: CubicBez) -> f64 {
        1e-7 * (curve.p0.distance(curve.p1) + curve.p1.distance(curve.p2) + curve.p2.distance(curve.p3))
    }

    fn length(self) -> f64 {
        self.curve.map_or(self.ends[0].distance(self.ends[1]), |curve| curve.arclen(Self::accuracy(curve)))
    }

    /// Without a length at each end. What is left may be a single point.
    fn trimmed(self, [start, end]: [f64; 2]) -> Self {
        if start + end == 0.0 {
            return self;
        }
        let ([from, to], length) = (self.ends, self.length());
        let mut rest = match self.curve {
            None => Self { ends: [from + (to - from).unit() * start, to - (to - from).unit() * end], curve: None },
            Some(curve) => {
                let [first, last] = [start, length - end].map(|along| curve.inv_arclen(along, Self::accuracy(curve)));
                let curve = curve.subsegment(first..last);
                Self { ends: [curve.p0, curve.p3].map(point_of), curve: Some(curve) }
            }
        };
        if length - start - end <= 1e-6 * length {
            rest = Self {
                ends: [if start == 0.0 {
                    from
                } else if end == 0.0 {
                    to
                } else {
                    rest.ends[0]
                }; 2],
                curve: None,
            };
        }
        rest
    }
}

/// The angle from one direction to another, positive to the left.
fn turn(arriving: Point, leaving: Point) -> f64 {
    arriving.cross(leaving).atan2(arriving.dot(leaving))
}

/// The directions into and out of a node.
pub(super) fn directions_at(nodes: &[Node], at: usize) -> [Point; 2] {
    let [before, after] = [nodes.len() - 1, 1].map(|step| nodes[(at + step) % nodes.len()]);
    [Span::between(before, nodes[at]).directions()[1], Span::between(nodes[at], after).directions()[0]]
}

/// How far along its edges each corner reaches. Two that would overlap shrink in proportion until they meet.
fn reaches(nodes: &[Node], spans: &[Span]) -> Vec<f64> {
    let wanted = |at: usize| {
        let Node { radius, is_chamfer, .. } = nodes[at];
        let angle = (radius > 0.0)
            .then(|| directions_at(nodes, at))
            .map_or(0.0, |[arriving, leaving]| turn(arriving, leaving).abs());
        match (1e-4..std::f64::consts::PI - 1e-4).contains(&angle) {
            false => 0.0,
            true if is_chamfer => radius.min(1e30),
            true => radius.min(1e30) * (angle / 2.0).tan(),
        }
    };
    let (wanted, count): (Vec<f64>, _) = ((0..nodes.len()).map(wanted).collect(), nodes.len());
    let room = |edge: usize| (spans[edge].length() / (wanted[edge] + wanted[(edge + 1) % count])).min(1.0);
    (0..count)
        .map(|at| if wanted[at] == 0.0 { 0.0 } else { wanted[at] * room(at).min(room((at + count - 1) % count)) })
        .collect()
}

/// Wang's bound on the even steps that keep within `tolerance` of a cubic.
fn curve_steps(CubicBez { p0, p1, p2, p3 }: CubicBez, tolerance: f64) -> f64 {
    let bend = ((p0 - p1) - (p1 - p2)).hypot().max(((p1 - p2) - (p2 - p3)).hypot());
    (0.75 * bend / tolerance).sqrt().ceil()
}

impl Path {
    /// The rings. Where corners meet there is one point, so that a pill has no repeat.
    pub fn flatten(&self) -> Flattened {
        self.flatten_within(usize::MAX).unwrap_or_default()
    }

    /// `None` if there would be more than `limit` nodes or points, found without holding many more than that.
    pub(crate) fn flatten_within(&self, limit: usize) -> Option<Flattened> {
        let (mut loops, mut count) = (Vec::new(), 0);
        for own in self.contours.iter().map(Contour::loops) {
            count = Some(count + own.iter().map(Vec::len).sum::<usize>()).filter(|&count| count <= limit)?;
            loops.push(own);
        }
        let held = if self.steps.len() == count { &self.steps[..] } else { &[] };
        let (mut flat, mut first_node) = (Flattened::default(), 0);
        for (contour, loops) in self.contours.iter().zip(&loops) {
            let is_primitive = matches!(contour, Contour::Primitive(_));
            for nodes in loops.iter() {
                let number = |at: usize| first_node + if is_primitive { 0 } else { at as u32 };
                flat.add_loop(nodes, self.tolerance, held, limit, number)?;
            }
            first_node += if is_primitive { 1 } else { loops[0].len() as u32 };
        }
        Some(flat)
    }
}

impl Flattened {
    fn add_loop(
        &mut self,
        nodes: &[Node],
        tolerance: f64,
        held: &[[u32; 2]],
        limit: usize,
        number: impl Fn(usize) -> u32,
    ) -> Option<()> {
        let (count, first) = (nodes.len(), self.rings.points().len() as u32);
        let is_usable =
            |node: &Node| [node.at, node.handles[0], node.handles[1]].iter().all(|point| point.is_drawable());
        let spans: Vec<Span> = (0..count).map(|at| Span::between(nodes[at], nodes[(at + 1) % count])).collect();
        let reaches = if nodes.iter().all(is_usable) { reaches(nodes, &spans) } else { vec![0.0; count] };
        let trimmed: Vec<Span> =
            (0..count).map(|at| spans[at].trimmed([reaches[at], reaches[(at + 1) % count]])).collect();

        let mut points = Vec::with_capacity(4 * count);
        for (at, span) in trimmed.iter().enumerate() {
            let (before, held) = ((at + count - 1) % count, held.get(self.steps.len()).copied().unwrap_or_default());
            let (mut steps, mut needed) = ([0; 2], [0; 2]);
            let mut choose = |part: usize, wanted: f64| {
                needed[part] = (wanted as u32).clamp(1, MAX_STEPS);
                steps[part] = if held[part] > 0 { held[part].min(MAX_STEPS) } else { needed[part] };
                steps[part]
            };
            let start = first + points.len() as u32;
            if reaches[at] > 0.0 {
                let (from, to) = (trimmed[before].ends[1], span.ends[0]);
                points.push(from);
                if !nodes[at].is_chamfer {
                    let direction = |edge: usize, end: usize| {
                        if trimmed[edge].curve.is_some() { trimmed[edge] } else { spans[edge] }.directions()[end]
                    };
                    let turn = turn(direction(before, 1), direction(at, 0));
                    let radius = from.distance(to) / (2.0 * (turn / 2.0).sin().abs());
                    let steps =
                        if turn.abs() < 1e-6 { 1 } else { choose(0, arc_steps(radius, turn, tolerance).max(2.0)) };
                    points.extend(arc_points(from, to, turn, steps));
                }
            }
            let middle = first + points.len() as u32;
            let is_eaten =
                span.ends[0] == span.ends[1] && span.curve.is_none() && reaches[at] + reaches[(at + 1) % count] > 0.0;
            points.extend((!is_eaten).then_some(span.ends[0]));
            if let Some(curve) = span.curve {
                let steps = choose(1, curve_steps(curve, tolerance).max(2.0));
                points.extend((1..steps).map(|step| point_of(curve.eval(f64::from(step) / f64::from(steps)))));
            }
            let runs = [(start..middle, true), (middle..first + points.len() as u32, false)];
            self.pieces.extend(runs.into_iter().filter(|run| !run.0.is_empty()).map(|(edges, is_corner)| Piece {
                edges,
                node: number(at),
                is_corner,
            }));
            self.steps.push(steps);
            self.needed.push(needed);
            (first as usize + points.len() <= limit).then_some(())?;
        }
        self.rings.push(points);
        Some(())
    }
}
