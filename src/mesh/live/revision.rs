//! The record that undoes an edit of a live mesh.

use rustc_hash::FxHashSet;

use super::patch::Patch;
use super::state::State;
use crate::geometry::{Point, Splice};

/// Undoes one edit exactly, index buffer included, through [`LiveMesh::revert`](super::LiveMesh::revert).
/// It is as large as the edit, not as the shape.
#[derive(Clone, Debug)]
pub struct Revision {
    pub(super) points: Points,
    pub(super) triangles: Patch,
    pub(super) state: State,
}

#[derive(Clone, Debug)]
pub(super) enum Points {
    Moved(Vec<(u32, Point)>),
    Spliced(Splice),
}

impl Revision {
    /// Makes this revision also undo the edit that came next, or hands `later` back if the two cannot be joined.
    #[must_use]
    pub fn absorb(&mut self, later: Self) -> Option<Self> {
        let (Points::Moved(first), Points::Moved(second)) = (&mut self.points, &later.points)
        else {
            return Some(later);
        };
        if !first
            .iter()
            .map(|moved| moved.0)
            .eq(second.iter().map(|moved| moved.0))
        {
            let known: FxHashSet<u32> = first.iter().map(|moved| moved.0).collect();
            first.extend(second.iter().filter(|moved| !known.contains(&moved.0)));
        }
        self.triangles.absorb(later.triangles);
        None
    }
}
