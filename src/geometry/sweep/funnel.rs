//! Clips triangles off a monotone piece as its vertices arrive from left to right.

use super::chains::Node;
use crate::geometry::Triangle;
use crate::geometry::predicates::orient;

/// Which boundary of a region a vertex is on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Side {
    #[default]
    Floor,
    Ceiling,
}

/// The vertices of a monotone piece that still wait for triangles: a stack whose chain bends away from the inside.
#[derive(Clone, Copy, Default)]
pub(super) struct Funnel {
    pub top: u32,
    bottom: u32,
    /// The side of every node but the bottom one.
    pub side: Side,
}

impl Funnel {
    pub fn starting_at(node: u32) -> Self {
        Self {
            top: node,
            bottom: node,
            side: Side::Floor,
        }
    }
}

/// The nodes that funnels are threaded through, and the triangles clipped so far.
pub(super) struct Clipper {
    pub nodes: Vec<Node>,
    pub triangles: Vec<Triangle>,
}

impl Clipper {
    /// Takes in the next vertex. `None` if the piece's floor and ceiling turn out to meet.
    #[inline(always)]
    pub fn add(&mut self, funnel: &mut Funnel, node: u32, side: Side) -> Option<()> {
        if funnel.side == side || funnel.top == funnel.bottom {
            let tip = self.nodes[node as usize];
            let mut top = self.nodes[funnel.top as usize];
            while funnel.top != funnel.bottom {
                let below = self.nodes[top.link as usize];
                if !bulges(side, below, top, tip) {
                    break;
                }
                self.emit(side, below, top, tip);
                funnel.top = top.link;
                top = below;
            }
        } else {
            self.close(*funnel, node)?;
            funnel.bottom = funnel.top;
        }
        self.nodes[node as usize].link = funnel.top;
        funnel.top = node;
        funnel.side = side;
        Some(())
    }

    /// Joins `node` to every waiting vertex. `None` if the piece's floor and ceiling turn out to meet.
    #[inline(always)]
    pub fn close(&mut self, funnel: Funnel, node: u32) -> Option<()> {
        let tip = self.nodes[node as usize];
        let mut top = self.nodes[funnel.top as usize];
        loop {
            let below = self.nodes[top.link as usize];
            self.emit(funnel.side, below, top, tip);
            if top.link == funnel.bottom {
                // The chain bends away from the tip, so if the deepest triangle is right then all are.
                return bulges(funnel.side, below, top, tip).then_some(());
            }
            top = below;
        }
    }

    #[inline(always)]
    fn emit(&mut self, side: Side, a: Node, b: Node, c: Node) {
        let (second, third) = if side == Side::Floor {
            (b.vertex, c.vertex)
        } else {
            (c.vertex, b.vertex)
        };
        self.triangles.push([a.vertex, second, third]);
    }
}

/// Whether `b`, on `side`, is strictly outside the chord from `a` to `c`.
#[inline(always)]
fn bulges(side: Side, a: Node, b: Node, c: Node) -> bool {
    let outward = if side == Side::Floor { 1.0 } else { -1.0 };
    outward * orient(a.point, b.point, c.point) > 0.0
}
