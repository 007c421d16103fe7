//! The way back from a flattened path's edges to what the user can take hold of.

use std::ops::Range;

use crate::document::{Flattened, Path, Piece};
use crate::geometry::{Point, Rings};

/// What flattening a path has found besides its rings.
#[derive(Clone, Debug)]
pub(super) struct Curves {
    pub nodes: Rings,
    pieces: Vec<Piece>,
    /// As in [`Flattened`].
    pub open_ends: Vec<Option<[Point; 2]>>,
    pub steps: Vec<[u32; 2]>,
    needed: Vec<[u32; 2]>,
}

impl Curves {
    pub fn split(path: &Path, flat: Flattened) -> (Self, Rings) {
        let Flattened {
            rings,
            open_ends,
            pieces,
            steps,
            needed,
        } = flat;
        (
            Self {
                nodes: path.nodes(),
                pieces,
                open_ends,
                steps,
                needed,
            },
            rings,
        )
    }

    /// The steps that were held, with more wherever those now break the tolerance.
    pub fn refined_steps(&self) -> Vec<[u32; 2]> {
        let larger = |(held, needed): (&[u32; 2], &[u32; 2])| {
            [held[0].max(needed[0]), held[1].max(needed[1])]
        };
        self.steps.iter().zip(&self.needed).map(larger).collect()
    }

    /// The corner or edge that an edge of the rings is a part of.
    pub fn piece(&self, edge: u32) -> Option<&Piece> {
        self.pieces
            .get(self.pieces.partition_point(|piece| piece.edges.end <= edge))
    }

    /// The edges of the rings that run from one node to the next.
    pub fn edges_from(&self, node: u32) -> Range<u32> {
        let from_node = &self.pieces[self.pieces.partition_point(|piece| piece.node < node)..];
        let mut own = from_node.iter().take_while(|piece| piece.node == node);
        own.find(|piece| !piece.is_corner)
            .map_or_default(|piece| piece.edges.clone())
    }

    /// The vertices that lie within a curve or a rounded corner.
    pub fn inner_vertices(&self) -> impl Iterator<Item = u32> {
        self.pieces
            .iter()
            .flat_map(|piece| piece.edges.clone().skip(1))
    }
}
