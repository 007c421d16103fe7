//! Triangles that know their neighbours.

use super::predicates::orient;
use super::{NONE, Point, Triangle};

/// Half-edge `3t + i` runs from corner `i` of triangle `t` to the next corner.
#[derive(Clone, Debug, Default)]
pub(crate) struct HalfEdges {
    pub triangles: Vec<Triangle>,
    /// The half-edge that runs the other way, or [`NONE`] on the border.
    pub twins: Vec<u32>,
}

#[inline(always)]
pub(crate) fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

#[inline(always)]
pub(crate) fn previous(edge: u32) -> u32 {
    if edge.is_multiple_of(3) {
        edge + 2
    } else {
        edge - 1
    }
}

impl HalfEdges {
    /// Pairs opposite half-edges in linear time. Where more than two share an edge, the surplus stays unpaired.
    pub fn new(triangles: Vec<Triangle>, vertex_count: usize) -> Self {
        // Until it is paired, a half-edge's twin entry threads it into the list of its lower vertex.
        let mut heads = vec![NONE; vertex_count];
        let mut twins = Vec::with_capacity(3 * triangles.len());
        for &[a, b, c] in &triangles {
            for lower in [a.min(b), b.min(c), c.min(a)] {
                let edge = twins.len() as u32;
                twins.push(std::mem::replace(&mut heads[lower as usize], edge));
            }
        }
        let mut mesh = Self { triangles, twins };
        let mut waiting = vec![(NONE, NONE); vertex_count];
        for (lower, mut edge) in (0..).zip(heads) {
            while edge != NONE {
                let following = std::mem::replace(&mut mesh.twins[edge as usize], NONE);
                let [from, to] = mesh.ends(edge);
                let entry = &mut waiting[from.max(to) as usize];
                if entry.0 == lower && mesh.origin(entry.1) == to {
                    mesh.pair(edge, entry.1);
                    entry.0 = NONE;
                } else {
                    *entry = (lower, edge);
                }
                edge = following;
            }
        }
        mesh
    }

    #[inline(always)]
    pub fn origin(&self, edge: u32) -> u32 {
        self.triangles.as_flattened()[edge as usize]
    }

    #[inline(always)]
    pub fn ends(&self, edge: u32) -> [u32; 2] {
        [self.origin(edge), self.origin(next(edge))]
    }

    /// The corner across from `edge`.
    #[inline(always)]
    pub fn apex(&self, edge: u32) -> u32 {
        self.origin(previous(edge))
    }

    #[inline(always)]
    pub fn twin(&self, edge: u32) -> u32 {
        self.twins[edge as usize]
    }

    /// Makes `edge` and `twin`, which may be [`NONE`], each other's twin.
    #[inline(always)]
    pub fn pair(&mut self, edge: u32, twin: u32) {
        self.twins[edge as usize] = twin;
        if let Some(back) = self.twins.get_mut(twin as usize) {
            *back = edge;
        }
    }

    /// The half-edges without a twin.
    pub fn border(&self) -> impl Iterator<Item = u32> {
        (0..)
            .zip(&self.twins)
            .filter(|(_, twin)| **twin == NONE)
            .map(|(edge, _)| edge)
    }

    /// The border half-edge that leaves each vertex, or [`NONE`].
    pub fn exits(&self, vertex_count: usize) -> Vec<u32> {
        let mut exits = vec![NONE; vertex_count];
        for edge in self.border() {
            exits[self.origin(edge) as usize] = edge;
        }
        exits
    }

    /// The half-edges that leave the origin of `first`, counter-clockwise from it to the border or full circle.
    pub fn fan(&self, first: u32) -> impl Iterator<Item = u32> {
        std::iter::successors((first != NONE).then_some(first), move |&edge| {
            Some(self.twin(previous(edge)))
                .filter(|&following| following != NONE && following != first)
        })
    }

    /// Whether `edge` is the diagonal of a strictly convex quadrilateral.
    #[inline]
    pub fn can_flip(&self, points: &[Point], edge: u32) -> bool {
        self.twin(edge) != NONE && {
            let [from, to] = self.ends(edge);
            let [a, b, c, d] =
                [from, to, self.apex(edge), self.apex(self.twin(edge))].map(|v| points[v as usize]);
            orient(c, a, d) > 0.0 && orient(d, b, c) > 0.0
        }
    }

    /// Swaps an inner edge for the other diagonal: `a b c` and `b a d` become `d b c` and `c a d`.
    /// Afterwards `edge` is `d b`, its former twin is `c a`, and the diagonal is the half-edge before either.
    #[inline(always)]
    pub fn flip(&mut self, edge: u32) {
        let twin = self.twin(edge);
        let before = previous(edge);
        let twin_before = previous(twin);
        let corners = self.triangles.as_flattened_mut();
        corners[edge as usize] = corners[twin_before as usize];
        corners[twin as usize] = corners[before as usize];
        let outer = self.twin(before);
        let twin_outer = self.twin(twin_before);
        self.pair(edge, twin_outer);
        self.pair(twin, outer);
        self.pair(before, twin_before);
    }
}
