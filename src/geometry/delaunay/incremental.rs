//! Delaunay triangulation of a mesh's vertices by randomised insertion, with its border then forced in.

use std::collections::VecDeque;

use super::legality::is_illegal;
use crate::geometry::half_edges::HalfEdges;
use crate::geometry::predicates::orient;
use crate::geometry::{Bounds, HalfEdgeId, NONE, Point, TriangleId};

/// A mesh with the border of `old`, Delaunay except near border edges that had to be forced.
pub(super) fn rebuild(points: &[Point], old: &HalfEdges) -> HalfEdges {
    let mut successors = vec![NONE; points.len()];
    for [from, to] in old.border().map(|edge| old.ends(edge)) {
        successors[from as usize] = to;
    }
    let mut vertices: Vec<u32> = (0..points.len() as u32)
        .filter(|&v| successors[v as usize] != NONE)
        .collect();

    // Random rounds of doubling size bound the flips; ring order within a round keeps the walks short.

    let mut rounds = vec![Vec::new(); 33];
    for &vertex in &vertices {
        rounds[(scrambled(vertex) as u32).trailing_zeros() as usize].push(vertex);
    }
    let mut builder = Builder::around(points);
    for &vertex in rounds.iter().rev().flatten() {
        builder.insert(vertex);
    }

    builder.leaving = vec![HalfEdgeId::NONE; builder.points.len()];
    for edge in builder.mesh.ids() {
        builder.note(edge);
    }
    vertices.retain(|&vertex| {
        builder
            .find_edge(vertex, successors[vertex as usize])
            .is_none()
    });
    vertices.sort_by_cached_key(|&vertex| scrambled(vertex));
    for &vertex in &vertices {
        builder.force_edge(vertex, successors[vertex as usize]);
    }
    HalfEdges::new(inside(&builder.mesh, &successors), points.len())
}

/// The triangles to the left of the border edges, found by flooding from them.
fn inside(mesh: &HalfEdges, successors: &[u32]) -> Vec<[u32; 3]> {
    let on_border = |edge: HalfEdgeId| {
        successors.get(mesh.origin(edge) as usize) == Some(&mesh.origin(edge.next()))
    };
    let mut filled = vec![false; mesh.triangles.len()];
    let mut flood: Vec<HalfEdgeId> = mesh.ids().filter(|&edge| on_border(edge)).collect();
    while let Some(edge) = flood.pop() {
        if !std::mem::replace(&mut filled[edge.triangle()], true) {
            flood.extend(
                [edge.next(), edge.previous()]
                    .into_iter()
                    .filter(|&e| !on_border(e))
                    .map(|e| mesh.twin(e)),
            );
        }
    }
    mesh.triangles
        .iter()
        .zip(filled)
        .filter_map(|(&triangle, filled)| filled.then_some(triangle))
        .collect()
}

struct Builder {
    /// The caller's points, and then the three corners of a triangle around them.
    points: Vec<Point>,
    mesh: HalfEdges,
    /// A half-edge out of each vertex, kept only while edges are being forced.
    leaving: Vec<HalfEdgeId>,
    suspects: Vec<HalfEdgeId>,
}

impl Builder {
    fn around(points: &[Point]) -> Self {
        let bounds = Bounds::of(points.iter().copied());
        // The second term keeps rounding from crushing the triangle around a tiny shape far from the origin.
        let reach = 8.0 * bounds.extent() + 1e-12 * bounds.center().length();
        let corners = [[-1.0, -1.0], [1.0, -1.0], [0.0, 1.0]]
            .map(|c| bounds.center() + Point::from(c) * reach);
        let first = points.len() as u32;
        let mut mesh = HalfEdges {
            triangles: vec![[first, first + 1, first + 2]],
            twins: vec![HalfEdgeId::NONE; 3],
        };
        mesh.triangles.reserve(2 * points.len());
        mesh.twins.reserve(6 * points.len());
        Self {
            points: [points, &corners].concat(),
            mesh,
            leaving: Vec::new(),
            suspects: Vec::new(),
        }
    }

    /// Positive if `point` is left of `edge`.
    #[inline(always)]
    fn side(&self, edge: HalfEdgeId, point: Point) -> f64 {
        let [from, to] = self.mesh.ends(edge);
        orient(self.points[from as usize], self.points[to as usize], point)
    }

    /// Walks from the newest triangle to the one that holds `point`.
    fn locate(&self, point: Point) -> TriangleId {
        let mut edge = HalfEdgeId(self.mesh.twins.len() as u32 - 1);
        if self.side(edge, point) < 0.0 {
            edge = self.mesh.twin(edge);
        }
        loop {
            match [edge.next(), edge.previous()]
                .into_iter()
                .find(|&exit| self.side(exit, point) < 0.0)
            {
                Some(exit) => edge = self.mesh.twin(exit),
                None => return edge.triangle(),
            }
        }
    }

    /// Splits the triangle under `vertex` in three. A point on an edge makes a flat one, which the first flip removes.
    fn insert(&mut self, vertex: u32) {
        let host = self.locate(self.points[vertex as usize]);
        let mesh = &mut self.mesh;
        let [a, b, c] = mesh.triangles[host];
        let count = mesh.triangles.len() as u32;
        let [ab, bc, ca] =
            [host, TriangleId(count), TriangleId(count + 1)].map(|triangle| triangle.sides()[0]);
        mesh.triangles[host] = [a, b, vertex];
        mesh.triangles.extend([[b, c, vertex], [c, a, vertex]]);
        mesh.twins.extend([HalfEdgeId::NONE; 6]);
        mesh.pair(bc, mesh.twin(ab.next()));
        mesh.pair(ca, mesh.twin(ab.previous()));
        for (edge, following) in [(ab, bc), (bc, ca), (ca, ab)] {
            mesh.pair(edge.next(), following.previous());
        }
        self.suspects.extend([ab, bc, ca]);
        while let Some(edge) = self.suspects.pop() {
            if is_illegal(&self.points, mesh, edge) {
                self.suspects.extend([edge, mesh.twin(edge).next()]);
                mesh.flip(edge);
            }
        }
    }

    fn note(&mut self, edge: HalfEdgeId) {
        self.leaving[self.mesh.origin(edge) as usize] = edge;
    }

    /// Searches from both ends in step, so that one crowded end costs little. The enclosing triangle's corners
    /// have open fans, but the other end then finds the edge.
    fn find_edge(&self, a: u32, b: u32) -> Option<HalfEdgeId> {
        let towards = |from: u32, to: u32| {
            let mut fan = self.mesh.fan(self.leaving[from as usize]);
            move || {
                fan.next()
                    .map(|edge| (self.mesh.origin(edge.next()) == to).then_some(edge))
            }
        };
        let mut forward = towards(a, b);
        let mut backward = towards(b, a);
        loop {
            match (forward(), backward()) {
                (Some(Some(edge)), _) | (_, Some(Some(edge))) => return Some(edge),
                (None, None) => return None,
                _ => {}
            }
        }
    }

    /// Sloan's method: flips the edges that cross `from to` until none does.
    fn force_edge(&mut self, from: u32, to: u32) {
        let start = self.points[from as usize];
        let end = self.points[to as usize];
        let side = |points: &[Point], vertex: u32| orient(start, end, points[vertex as usize]);
        let mut across = self
            .mesh
            .fan(self.leaving[from as usize])
            .map(HalfEdgeId::next)
            .find(|&edge| {
                let [right, left] = self.mesh.ends(edge);
                side(&self.points, right) < 0.0 && side(&self.points, left) > 0.0
            });
        let mut crossing = VecDeque::new();
        while let Some(edge) = across {
            crossing.push_back(self.mesh.ends(edge));
            let twin = self.mesh.twin(edge);
            let apex = self.mesh.apex(twin);
            across = (apex != to).then(|| {
                if side(&self.points, apex) > 0.0 {
                    twin.next()
                } else {
                    twin.previous()
                }
            });
        }
        while let Some([a, b]) = crossing.pop_front() {
            let edge = self
                .find_edge(a, b)
                .expect("a crossing edge stays in the mesh until it is flipped");
            if !self.mesh.can_flip(&self.points, edge) {
                crossing.push_back([a, b]);
                continue;
            }
            let twin = self.mesh.twin(edge);
            self.mesh.flip(edge);
            for edge in [edge, edge.next(), twin, twin.next()] {
                self.note(edge);
            }
            let diagonal = self.mesh.ends(edge.previous());
            let [p, q] = diagonal.map(|vertex| side(&self.points, vertex));
            if p.min(q) < 0.0 && p.max(q) > 0.0 {
                crossing.push_back(diagonal);
            }
        }
    }
}

/// Stands in for a random number, and is the same on every run.
fn scrambled(vertex: u32) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let spread = (u64::from(vertex) + 1).wrapping_mul(ODD);
    let mixed = (spread ^ spread >> 32).wrapping_mul(ODD);
    mixed ^ mixed >> 32
}
