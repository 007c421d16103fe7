//! An index buffer that can be walked, and rewritten in part.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::patch::Slots;
use crate::geometry::half_edges::HalfEdges;
use crate::geometry::{HalfEdgeId, Triangle, TriangleId};

#[derive(Clone, Debug, Default)]
pub(super) struct Topology {
    pub edges: HalfEdges,
    /// The border half-edge that leaves each vertex, or none for a vertex that no triangle uses.
    exits: Vec<HalfEdgeId>,
}

impl Topology {
    pub fn new(triangles: Vec<Triangle>, vertex_count: usize) -> Self {
        let edges = HalfEdges::new(triangles, vertex_count);
        Self {
            exits: edges.exits(vertex_count),
            edges,
        }
    }

    #[inline]
    pub fn triangles(&self) -> &[Triangle] {
        &self.edges.triangles
    }

    #[inline]
    pub fn uses(&self, vertex: u32) -> bool {
        self.exits[vertex as usize].exists()
    }

    /// The triangles at a vertex. The first lies along the border edge that leaves it.
    pub fn around(&self, vertex: u32) -> impl Iterator<Item = TriangleId> {
        self.edges
            .fan(self.exits[vertex as usize])
            .map(HalfEdgeId::triangle)
    }

    /// The next vertex along the border from a used vertex, with the triangles on the left.
    pub fn successor(&self, vertex: u32) -> u32 {
        self.edges.origin(self.exits[vertex as usize].next())
    }

    /// Applies `change`, and returns what undoes it.
    pub fn rewrite(&mut self, change: Slots) -> Slots {
        let old_len = self.triangles().len();
        let doomed = change
            .writes
            .keys()
            .copied()
            .filter(|&slot| slot.index() < old_len)
            .chain(TriangleId::range(change.len, old_len));
        let undo = Slots {
            len: old_len,
            writes: doomed.map(|slot| (slot, self.triangles()[slot])).collect(),
        };

        // The half-edges that have no twin for now, by their ends.
        let mut open =
            FxHashMap::with_capacity_and_hasher(2 * change.writes.len() + 4, FxBuildHasher);
        for edge in undo.writes.keys().flat_map(|slot| slot.sides()) {
            let [from, to] = self.edges.ends(edge);
            let twin = self.edges.twin(edge);
            if !twin.exists() {
                self.exits[from as usize] = HalfEdgeId::NONE;
                continue;
            }
            if !undo.writes.contains_key(&twin.triangle()) {
                self.edges.twins[twin] = HalfEdgeId::NONE;
                open.insert((to, from), twin);
            }
        }
        self.edges.triangles.resize(change.len, [0; 3]);
        self.edges.twins.resize(3 * change.len, HalfEdgeId::NONE);
        for (slot, triangle) in change.writes {
            self.edges.triangles[slot] = triangle;
            for edge in slot.sides() {
                let [from, to] = self.edges.ends(edge);
                let twin = open.remove(&(to, from));
                self.edges.pair(edge, twin.unwrap_or(HalfEdgeId::NONE));
                if twin.is_none() {
                    open.insert((from, to), edge);
                }
            }
        }
        for ((from, _), edge) in open {
            self.exits[from as usize] = edge;
        }
        undo
    }
}
