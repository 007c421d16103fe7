//! Repairs an index buffer near a change, by cutting out a cavity and triangulating just that.
//!
//! The polygon is known to be valid. The cavity's border is made of diagonals that stay and of the rings as they
//! are now. If that border is simple and runs the right way, its triangles and the untouched ones together pass
//! the certificate; if not, the cavity grows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::patch::Slots;
use super::topology::Topology;
use crate::geometry::half_edges::HalfEdges;
use crate::geometry::predicates::{Contact, contact, orient};
use crate::geometry::sweep::{Fill, sweep};
use crate::geometry::{HalfEdgeId, Point, Quality, Rings, Triangle, TriangleId, delaunay};

/// With more moved vertices than this, steering the cavity along their edges costs more than it saves.
const MOST_GUIDES: usize = 16;

pub(super) struct Mend<'a> {
    pub rings: &'a Rings,
    pub topology: &'a Topology,
    /// The leftmost vertex of each ring.
    pub leftmost: &'a [u32],
    pub quality: Quality,
    /// Moved vertices of folded triangles, sorted.
    pub culprits: &'a [u32],
    /// Vertices that started or stopped being corners. Numbers past the last point are deleted vertices.
    pub switched: &'a [u32],
}

/// The triangles to be replaced, in the order that they were taken.
#[derive(Default)]
struct Cavity {
    list: Vec<TriangleId>,
    set: FxHashSet<TriangleId>,
}

impl Cavity {
    fn take(&mut self, triangle: TriangleId) {
        if self.set.insert(triangle) {
            self.list.push(triangle);
        }
    }

    /// The triangle beyond a half-edge of the cavity, unless it is in the cavity too.
    fn beyond(&self, edges: &HalfEdges, edge: HalfEdgeId) -> Option<TriangleId> {
        Some(edges.twin(edge))
            .filter(|&twin| twin.exists() && !self.set.contains(&twin.triangle()))
            .map(HalfEdgeId::triangle)
    }
}

/// An edge of the polygon that has moved, from its far end.
struct Guide {
    anchor: u32,
    line: [Point; 2],
}

enum Setback {
    /// The border passes through these vertices twice.
    Pinched(Vec<u32>),
    TooSmall,
}

impl Mend<'_> {
    /// The change that makes the buffer right, or `None` if it would take more than `budget` triangles.
    pub fn run(&self, budget: usize) -> Option<Slots> {
        let mut cavity = Cavity::default();
        for &vertex in self.culprits.iter().chain(self.switched) {
            if self.topology.uses(vertex) {
                for triangle in self.topology.around(vertex) {
                    cavity.take(triangle);
                }
            } else if let Some(before) = self.used_before(vertex) {
                cavity.take(self.topology.around(before).next()?);
            }
        }
        let guides = self.guides();
        let mut steered = 0;
        while (1..=budget).contains(&cavity.list.len()) {
            self.steer(&mut cavity, steered, &guides);
            steered = cavity.list.len();
            match self.fill(&cavity) {
                Ok(triangles) => return Some(self.place(&cavity, triangles)),
                Err(Setback::Pinched(vertices)) => {
                    for t in vertices
                        .iter()
                        .flat_map(|&vertex| self.topology.around(vertex))
                    {
                        cavity.take(t);
                    }
                }
                Err(Setback::TooSmall) => self.double(&mut cavity),
            }
            if cavity.list.len() == steered {
                break;
            }
        }
        None
    }

    fn is_corner(&self, vertex: u32) -> bool {
        (vertex as usize) < self.rings.points().len() && self.rings.turn(vertex) != 0.0
    }

    /// The vertices before and after `vertex`, going with the filled side on the left.
    fn along_border(&self, vertex: u32) -> [u32; 2] {
        let ring = self.rings.ring_of(vertex);
        let [before, after] = self.rings.neighbours(vertex);
        if self.rings.fills_left(ring, self.leftmost[ring as usize]) {
            [before, after]
        } else {
            [after, before]
        }
    }

    /// The vertex whose border edge spans the unused `vertex`. `None` if another switched vertex will find it.
    fn used_before(&self, vertex: u32) -> Option<u32> {
        let mut before = self.along_border(vertex)[0];
        while !self.topology.uses(before) {
            if self.is_corner(before) {
                return None;
            }
            before = self.along_border(before)[0];
        }
        Some(before)
    }

    /// The nearest corner before (0) or after (1) a vertex.
    fn corner_beside(&self, vertex: u32, direction: usize) -> u32 {
        let mut other = self.along_border(vertex)[direction];
        while !self.is_corner(other) {
            other = self.along_border(other)[direction];
        }
        other
    }

    /// The polygon's edges at the culprits, each from its far end.
    fn guides(&self) -> Vec<Guide> {
        let few = if self.culprits.len() <= MOST_GUIDES {
            self.culprits
        } else {
            &[]
        };
        let edges_at =
            |&vertex: &u32| [0, 1].map(|direction| [self.corner_beside(vertex, direction), vertex]);
        few.iter()
            .flat_map(edges_at)
            .map(|ends| Guide {
                anchor: ends[0],
                line: ends.map(|vertex| self.rings.point(vertex)),
            })
            .collect()
    }

    /// Takes the triangles that the moved edges now run through, which is usually all that is needed.
    fn steer(&self, cavity: &mut Cavity, mut next: usize, guides: &[Guide]) {
        let edges = &self.topology.edges;
        while let Some(&triangle) = cavity.list.get(next) {
            next += 1;
            for edge in triangle.sides() {
                let Some(beyond) = cavity.beyond(edges, edge) else {
                    continue;
                };
                let ends = edges.ends(edge);
                let diagonal = ends.map(|vertex| self.rings.point(vertex));
                let in_the_way = |&Guide { anchor, line }: &Guide| match ends.contains(&anchor) {
                    true => {
                        let other = if ends[0] == anchor {
                            diagonal[1]
                        } else {
                            diagonal[0]
                        };
                        let ahead = (other - line[0]).dot(line[1] - line[0]) > 0.0;
                        ahead && orient(diagonal[0], diagonal[1], line[1]) <= 0.0
                    }
                    false => matches!(
                        contact(diagonal, line),
                        Some(Contact::Cross(_) | Contact::Touch(..))
                    ),
                };
                if guides.iter().any(in_the_way) {
                    cavity.take(beyond);
                }
            }
        }
    }

    fn double(&self, cavity: &mut Cavity) {
        let goal = 2 * cavity.list.len() + 2;
        let mut next = 0;
        while next < cavity.list.len() && cavity.list.len() < goal {
            let triangle = cavity.list[next];
            next += 1;
            for edge in triangle.sides() {
                if let Some(beyond) = cavity.beyond(&self.topology.edges, edge) {
                    cavity.take(beyond);
                }
            }
        }
    }

    /// The edges of the cavity's border as it is now, in a repeatable order.
    fn border(&self, cavity: &Cavity) -> Vec<[u32; 2]> {
        let edges = &self.topology.edges;
        let mut border = Vec::with_capacity(cavity.list.len() + 2);
        for edge in cavity.list.iter().flat_map(|triangle| triangle.sides()) {
            let [mut from, to] = edges.ends(edge);
            if edges.twin(edge).exists() {
                border.extend(cavity.beyond(edges, edge).map(|_| [from, to]));
            } else if self.switched.is_empty() {
                border.push([from, to]);
            } else if self.is_corner(from) {
                loop {
                    let to = self.corner_beside(from, 1);
                    border.push([from, to]);
                    if self.topology.uses(to) {
                        break;
                    }
                    from = to;
                }
            }
        }
        border
    }

    fn fill(&self, cavity: &Cavity) -> Result<Vec<Triangle>, Setback> {
        let border = self.border(cavity);
        let mut successors = FxHashMap::default();
        successors.reserve(border.len());
        let pinches = border
            .iter()
            .filter(|&&[from, to]| successors.insert(from, to).is_some());
        let pinches: Vec<u32> = pinches.map(|edge| edge[0]).collect();
        if !pinches.is_empty() {
            return Err(Setback::Pinched(pinches));
        }
        if self
            .switched
            .iter()
            .any(|&vertex| self.is_corner(vertex) && !successors.contains_key(&vertex))
        {
            return Err(Setback::TooSmall);
        }

        let mut loops = Rings::default();
        let mut vertices = Vec::with_capacity(border.len());
        for &[first, _] in &border {
            let start = vertices.len();
            let mut vertex = first;
            while let Some(following) = successors.remove(&vertex) {
                vertices.push(std::mem::replace(&mut vertex, following));
            }
            if vertex != first {
                return Err(Setback::TooSmall);
            }
            if vertices.len() > start {
                loops.push(
                    vertices[start..]
                        .iter()
                        .map(|&vertex| self.rings.point(vertex)),
                );
            }
            if successors.is_empty() {
                break;
            }
        }
        let triangles = sweep(&loops, Fill::EvenOdd).ok_or(Setback::TooSmall)?;

        // A vertex that has just left a straight line must not get the sliver between its neighbours.
        let affordable = if self.quality == Quality::Delaunay {
            128
        } else {
            8
        };
        let fatten = triangles.len() <= affordable
            || self
                .switched
                .iter()
                .any(|&vertex| !self.topology.uses(vertex));
        let triangles = if fatten {
            delaunay::refine(loops.points(), triangles)
        } else {
            triangles
        };
        let mut patch = HalfEdges::new(triangles, vertices.len());
        let exits = patch.exits(vertices.len());
        if loops
            .ring_starts()
            .iter()
            .any(|&start| patch.ends(exits[start as usize])[1] != start + 1)
        {
            return Err(Setback::TooSmall);
        }
        if !fatten && self.culprits.len() == 1 {
            let moved = vertices
                .iter()
                .position(|&vertex| vertex == self.culprits[0]);
            if let Some(local) = moved {
                lighten(&mut patch, loops.points(), exits[local]);
            }
        }
        Ok(patch
            .triangles
            .into_iter()
            .map(|triangle| triangle.map(|local| vertices[local as usize]))
            .collect())
    }

    /// Puts the new triangles in the cavity's slots, and closes up the buffer if there are fewer.
    fn place(&self, cavity: &Cavity, fresh: Vec<Triangle>) -> Slots {
        let old = self.topology.triangles();
        let old_len = old.len();
        let len = old.len() + fresh.len() - cavity.list.len();
        let free = cavity
            .list
            .iter()
            .copied()
            .filter(|&slot| slot.index() < len)
            .chain(TriangleId::range(old_len, len));
        let evicted = TriangleId::range(len, old_len)
            .filter(|slot| !cavity.set.contains(slot))
            .map(|slot| old[slot]);
        Slots {
            len,
            writes: free.zip(fresh.into_iter().chain(evicted)).collect(),
        }
    }
}

/// Flips diagonals away from the vertex that `exit` leaves. Each later step of its drag tests all its triangles.
fn lighten(patch: &mut HalfEdges, points: &[Point], exit: HalfEdgeId) {
    // Each spoke is the half-edge out of the vertex in one of the triangles that it keeps.
    let mut spokes = vec![exit];
    while let Some(&spoke) = spokes.last() {
        let inward = spoke.previous();
        if !patch.twin(inward).exists() {
            break;
        }
        if patch.can_flip(points, inward) {
            // The spoke's triangle keeps the vertex and the spoke, and the diagonal before it may now flip too.
            patch.flip(patch.twin(inward));
            spokes.pop();
            if spokes.is_empty() {
                spokes.push(spoke);
            }
        } else {
            spokes.push(patch.twin(inward));
        }
    }
}
