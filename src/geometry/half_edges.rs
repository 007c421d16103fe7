//! Triangles that know their neighbours.

use super::predicates::orient;
use super::{HalfEdgeId, NONE, Point, Triangle};

#[derive(Clone, Debug, Default)]
pub(crate) struct HalfEdges {
    pub triangles: Vec<Triangle>,
    /// The half-edge that runs the other way, or none on the border.
    pub twins: Vec<HalfEdgeId>,
}

impl HalfEdges {
    /// Pairs opposite half-edges in linear time. Where more than two share an edge, the surplus stays unpaired.
    pub fn new(triangles: Vec<Triangle>, vertex_count: usize) -> Self {
        // Until it is paired, a half-edge's twin entry threads it into the list of its lower vertex.
        let mut heads = vec![HalfEdgeId::NONE; vertex_count];
        let mut twins = Vec::with_capacity(3 * triangles.len());
        for &[a, b, c] in &triangles {
            for lower in [a.min(b), b.min(c), c.min(a)] {
                let edge = HalfEdgeId(twins.len() as u32);
                twins.push(std::mem::replace(&mut heads[lower as usize], edge));
            }
        }
        let mut mesh = Self { triangles, twins };
        let mut waiting = vec![(NONE, HalfEdgeId::NONE); vertex_count];
        for (lower, mut edge) in (0..).zip(heads) {
            while edge.exists() {
                let following = std::mem::replace(&mut mesh.twins[edge], HalfEdgeId::NONE);
                let [from, to] = mesh.ends(edge);
                let (owner, other) = &mut waiting[from.max(to) as usize];
                if *owner == lower && mesh.origin(*other) == to {
                    mesh.pair(edge, *other);
                    *owner = NONE;
                } else {
                    *owner = lower;
                    *other = edge;
                }
                edge = following;
            }
        }
        mesh
    }

    #[inline(always)]
    pub fn origin(&self, edge: HalfEdgeId) -> u32 {
        self.triangles.as_flattened()[edge]
    }

    #[inline(always)]
    pub fn ends(&self, edge: HalfEdgeId) -> [u32; 2] {
        [self.origin(edge), self.origin(edge.next())]
    }

    /// The corner across from `edge`.
    #[inline(always)]
    pub fn apex(&self, edge: HalfEdgeId) -> u32 {
        self.origin(edge.previous())
    }

    #[inline(always)]
    pub fn twin(&self, edge: HalfEdgeId) -> HalfEdgeId {
        self.twins[edge]
    }

    /// Makes `edge` and `twin`, which may be none, each other's twin.
    #[inline(always)]
    pub fn pair(&mut self, edge: HalfEdgeId, twin: HalfEdgeId) {
        self.twins[edge] = twin;
        if let Some(back) = self.twins.get_mut(twin.index()) {
            *back = edge;
        }
    }

    /// Every half-edge.
    pub fn ids(&self) -> impl Iterator<Item = HalfEdgeId> + use<> {
        (0..self.twins.len() as u32).map(HalfEdgeId)
    }

    /// The half-edges without a twin.
    pub fn border(&self) -> impl Iterator<Item = HalfEdgeId> {
        self.ids()
            .zip(&self.twins)
            .filter(|(_, twin)| !twin.exists())
            .map(|(edge, _)| edge)
    }

    /// The border half-edge that leaves each vertex, or none.
    pub fn exits(&self, vertex_count: usize) -> Vec<HalfEdgeId> {
        let mut exits = vec![HalfEdgeId::NONE; vertex_count];
        for edge in self.border() {
            exits[self.origin(edge) as usize] = edge;
        }
        exits
    }

    /// The half-edges that leave the origin of `first`, counter-clockwise from it to the border or full circle.
    pub fn fan(&self, first: HalfEdgeId) -> impl Iterator<Item = HalfEdgeId> {
        std::iter::successors(first.exists().then_some(first), move |&edge| {
            Some(self.twin(edge.previous()))
                .filter(|&following| following.exists() && following != first)
        })
    }

    /// Whether `edge` is the diagonal of a strictly convex quadrilateral.
    #[inline]
    pub fn can_flip(&self, points: &[Point], edge: HalfEdgeId) -> bool {
        self.twin(edge).exists() && {
            let [from, to] = self.ends(edge);
            let [a, b, c, d] =
                [from, to, self.apex(edge), self.apex(self.twin(edge))].map(|v| points[v as usize]);
            orient(c, a, d) > 0.0 && orient(d, b, c) > 0.0
        }
    }

    /// Swaps an inner edge for the other diagonal: `a b c` and `b a d` become `d b c` and `c a d`.
    /// Afterwards `edge` is `d b`, its former twin is `c a`, and the diagonal is the half-edge before either.
    #[inline(always)]
    pub fn flip(&mut self, edge: HalfEdgeId) {
        let twin = self.twin(edge);
        let before = edge.previous();
        let twin_before = twin.previous();
        let corners = self.triangles.as_flattened_mut();
        corners[edge.index()] = corners[twin_before];
        corners[twin.index()] = corners[before];
        let outer = self.twin(before);
        let twin_outer = self.twin(twin_before);
        self.pair(edge, twin_outer);
        self.pair(twin, outer);
        self.pair(before, twin_before);
    }
}
