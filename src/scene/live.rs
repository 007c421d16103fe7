//! Brings a live mesh in step with a polygon or a path, by the least edit that does it.

use super::locked::Locked;
use crate::document::Topology;
use crate::geometry::{Point, Pose, Rings, Splice, locked};
use crate::mesh::LiveMesh;

/// Larger shapes take more than a frame to triangulate, and leave that to another thread.
const MOST_POINTS_REBUILT_AT_ONCE: usize = 40_000;

/// Why the document has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    /// An edit, through which the live mesh keeps and mends its triangles.
    Edit,
    /// It has gone back to how it once was, and the triangles go back too.
    Rewind,
}

pub(super) fn build(rings: Rings, topology: &Topology, poses: &[Pose]) -> LiveMesh {
    let quality = topology.quality;
    let mut kept = topology.kept.to_vec();
    // Poses that come without triangles get those that an export would find.
    if !poses.is_empty() && !locked::spans(&rings, &kept) {
        kept = Locked {
            rings: &rings,
            kept: &kept,
            quality,
            poses,
        }
        .triangles()
        .unwrap_or(kept);
    }
    let mut live = if topology.is_locked {
        LiveMesh::locked(rings, kept, quality)
    } else if kept.is_empty() {
        LiveMesh::new(rings, quality)
    } else {
        LiveMesh::keeping(rings, kept, quality)
    };
    live.defer_rebuilds_above(MOST_POINTS_REBUILT_AT_ONCE);
    live
}

/// The vertices of `live` that are not where `rings` has them. `None` if they are not numbered alike.
pub(super) fn moves_to(live: &LiveMesh, rings: &Rings) -> Option<Vec<(u32, Point)>> {
    let old = live.rings();
    let points = (0..).zip(rings.points().iter().copied());
    let moves = points.filter(|&(vertex, point)| !old.point(vertex).is_identical(point));
    (old.starts() == rings.starts()).then(|| moves.collect())
}

/// Gives `live` other points. False if it has to be built afresh for that.
pub(super) fn follow_rings(live: &mut LiveMesh, rings: &Rings, may_splice: bool) -> bool {
    if let Some(moves) = moves_to(live, rings) {
        move_vertices(live, &moves);
        return true;
    }
    let splice = may_splice
        .then(|| Splice::between(live.rings(), rings))
        .flatten();
    splice.map(|splice| live.splice(&splice)).is_some()
}

pub(super) fn move_vertices(live: &mut LiveMesh, moves: &[(u32, Point)]) {
    if !moves.is_empty() {
        live.move_vertices(moves);
    }
}

/// Gives `live` what has changed from `old` to `new`. False if it has to be built afresh for that.
pub(super) fn follow_topology(
    live: &mut LiveMesh,
    old: &Topology,
    new: &Topology,
    cause: Cause,
) -> bool {
    if cause == Cause::Rewind
        && (live.is_locked() != new.is_locked || live.quality() != new.quality)
    {
        return false;
    }
    if live.is_locked() != new.is_locked {
        live.set_locked(new.is_locked);
    }
    if cause == Cause::Edit && new.kept.is_same(&old.kept) && new.quality == old.quality {
        return true;
    }
    if new.kept.is_empty() {
        // A refused shape holds on to its last triangles, to try them first once it is valid again.
        if cause == Cause::Edit || live.refusal().is_none() {
            live.retriangulate(new.quality);
        }
        return true;
    }
    let held = if new.is_locked {
        live.index_buffer()
    } else {
        live.triangles()
    };
    new.kept.iter().eq(held) || live.restore(new.kept.to_vec())
}
