//! The exact outline of a closed run of nodes: its edges, shortened where a corner is rounded or chamfered.

use kurbo::{CubicBez, ParamCurve, ParamCurveArclen};

use super::node::{Node, cubic, point_of};
use crate::geometry::Point;

/// From one node to the next.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub ends: [Point; 2],
    pub curve: Option<CubicBez>,
}

impl Span {
    fn between(from: Node, to: Node) -> Self {
        Self {
            ends: [from.at, to.at],
            curve: cubic(from, to),
        }
    }

    /// The directions in which it starts and ends.
    pub fn directions(self) -> [Point; 2] {
        let [from, to] = self.ends;
        let Some(curve) = self.curve else {
            return [(to - from).unit(); 2];
        };
        let [first, second] = [curve.p1, curve.p2].map(point_of);
        let nonzero = |offsets: [Point; 3]| {
            offsets
                .into_iter()
                .find(|&offset| offset != Point::ZERO)
                .unwrap_or_default()
                .unit()
        };
        [
            nonzero([first - from, second - from, to - from]),
            nonzero([to - second, to - first, to - from]),
        ]
    }

    fn accuracy(curve: CubicBez) -> f64 {
        1e-7 * (curve.p0.distance(curve.p1)
            + curve.p1.distance(curve.p2)
            + curve.p2.distance(curve.p3))
    }

    fn length(self) -> f64 {
        self.curve
            .map_or(self.ends[0].distance(self.ends[1]), |curve| {
                curve.arclen(Self::accuracy(curve))
            })
    }

    /// Without a length at each end. What is left may be a single point.
    fn trimmed(self, [start, end]: [f64; 2]) -> Self {
        if start + end == 0.0 {
            return self;
        }
        let [from, to] = self.ends;
        let length = self.length();
        let mut rest = match self.curve {
            None => Self {
                ends: [
                    from + (to - from).unit() * start,
                    to - (to - from).unit() * end,
                ],
                curve: None,
            },
            Some(curve) => {
                let [first, last] = [start, length - end]
                    .map(|along| curve.inv_arclen(along, Self::accuracy(curve)));
                let curve = curve.subsegment(first..last);
                Self {
                    ends: [curve.p0, curve.p3].map(point_of),
                    curve: Some(curve),
                }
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

/// The directions into and out of a node.
pub(super) fn directions_at(nodes: &[Node], at: usize) -> [Point; 2] {
    let [before, after] = [nodes.len() - 1, 1].map(|step| nodes[(at + step) % nodes.len()]);
    [
        Span::between(before, nodes[at]).directions()[1],
        Span::between(nodes[at], after).directions()[0],
    ]
}

/// How far along its edges each corner reaches. Two that would overlap shrink in proportion until they meet.
fn reaches(nodes: &[Node], spans: &[Span]) -> Vec<f64> {
    let wanted = |at: usize| {
        let Node {
            radius, is_chamfer, ..
        } = nodes[at];
        let angle = (radius > 0.0)
            .then(|| directions_at(nodes, at))
            .map_or(0.0, |[arriving, leaving]| arriving.turn_to(leaving).abs());
        match (1e-4..std::f64::consts::PI - 1e-4).contains(&angle) {
            false => 0.0,
            true if is_chamfer => radius.min(1e30),
            true => radius.min(1e30) * (angle / 2.0).tan(),
        }
    };
    let wanted: Vec<f64> = (0..nodes.len()).map(wanted).collect();
    let count = nodes.len();
    let room =
        |edge: usize| (spans[edge].length() / (wanted[edge] + wanted[(edge + 1) % count])).min(1.0);
    (0..count)
        .map(|at| {
            if wanted[at] == 0.0 {
                0.0
            } else {
                wanted[at] * room(at).min(room((at + count - 1) % count))
            }
        })
        .collect()
}

/// What takes the place of a rounded or chamfered node.
#[derive(Clone, Copy)]
pub(super) struct Fillet {
    pub from: Point,
    pub to: Point,
    /// In radians, and 0 if it is straight.
    pub turn: f64,
}

impl Fillet {
    pub fn radius(self) -> f64 {
        self.from.distance(self.to) / (2.0 * (self.turn / 2.0).sin().abs())
    }
}

/// A node's corner and the edge that leaves it.
pub(super) struct Leg {
    pub fillet: Option<Fillet>,
    /// `None` where two corners have used up the edge between them.
    pub span: Option<Span>,
}

/// One for each node.
pub(super) fn legs(nodes: &[Node]) -> Vec<Leg> {
    let count = nodes.len();
    let is_usable = |node: &Node| {
        [node.at, node.handles[0], node.handles[1]]
            .iter()
            .all(|point| point.is_drawable())
    };
    let spans: Vec<Span> = (0..count)
        .map(|at| Span::between(nodes[at], nodes[(at + 1) % count]))
        .collect();
    let reaches = if nodes.iter().all(is_usable) {
        reaches(nodes, &spans)
    } else {
        vec![0.0; count]
    };
    let trimmed: Vec<Span> = (0..count)
        .map(|at| spans[at].trimmed([reaches[at], reaches[(at + 1) % count]]))
        .collect();
    let directions = |edge: usize| {
        if trimmed[edge].curve.is_some() {
            trimmed[edge]
        } else {
            spans[edge]
        }
        .directions()
    };

    let mut legs = Vec::with_capacity(count);
    for (at, &span) in trimmed.iter().enumerate() {
        let before = (at + count - 1) % count;
        let fillet = (reaches[at] > 0.0).then(|| {
            let turn = directions(before)[1].turn_to(directions(at)[0]);
            let is_straight = nodes[at].is_chamfer || turn.abs() < 1e-6;
            Fillet {
                from: trimmed[before].ends[1],
                to: span.ends[0],
                turn: if is_straight { 0.0 } else { turn },
            }
        });
        let is_used_up = span.ends[0] == span.ends[1]
            && span.curve.is_none()
            && reaches[at] + reaches[(at + 1) % count] > 0.0;
        legs.push(Leg {
            fillet,
            span: (!is_used_up).then_some(span),
        });
    }
    legs
}
