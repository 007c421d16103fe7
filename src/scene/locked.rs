//! The triangles of a polygon whose index buffer is locked, which must hold in every blend of its poses.

use rayon::prelude::*;

use crate::geometry::blend::{first_fault, flipped_to_hold};
use crate::geometry::locked::{self, use_every_point};
use crate::geometry::{Pose, Quality, Refusal, Rings, Triangle, validate};
use crate::mesh::Mesh;

/// A locked polygon at rest.
pub(super) struct Locked<'a> {
    pub rings: &'a Rings,
    pub kept: &'a [Triangle],
    pub quality: Quality,
    pub poses: &'a [Pose],
}

impl Locked<'_> {
    /// The triangles, if they hold at rest and in every blend.
    pub fn triangles(&self) -> Result<Vec<Triangle>, Refusal> {
        validate(self.rings)?;
        let triangles = if !locked::spans(self.rings, self.kept) {
            self.best_triangles()?
        } else if let Some(refusal) = locked::folds(self.rings, self.kept) {
            return Err(refusal);
        } else {
            self.kept.to_vec()
        };
        let faults: Vec<_> = self
            .poses
            .par_iter()
            .filter_map(|pose| first_fault(self.rings, &triangles, pose))
            .collect();
        if faults.is_empty() {
            Ok(triangles)
        } else {
            Err(Refusal {
                faults,
                truncated: false,
            })
        }
    }

    /// Flips diagonals of the kept triangles, or failing that of fresh ones, until no blend folds any.
    pub fn best_triangles(&self) -> Result<Vec<Triangle>, Refusal> {
        let Self {
            rings,
            kept,
            quality,
            poses,
        } = *self;
        let fresh = |mesh: Mesh| use_every_point(rings, mesh.triangles);
        let own = Mesh::polygon_keeping(rings, kept, quality)?;
        let is_right = locked::spans(rings, kept) && locked::folds(rings, kept).is_none();
        let own = flipped_to_hold(
            rings.points(),
            if is_right { kept.to_vec() } else { fresh(own) },
            poses,
        );
        let holds = |triangles: &[Triangle]| {
            poses
                .par_iter()
                .all(|pose| first_fault(rings, triangles, pose).is_none())
        };
        if holds(&own) {
            return Ok(own);
        }
        let other = flipped_to_hold(
            rings.points(),
            fresh(Mesh::polygon(rings, Quality::Delaunay)?),
            poses,
        );
        Ok(if holds(&other) { other } else { own })
    }
}
