//! A shape's rings, and the triangles that fill them.

use std::sync::OnceLock;

use super::error::MeshError;
use super::locked::Locked;
use crate::document::Topology;
use crate::geometry::edge_index::EdgeIndex;
use crate::geometry::{
    Bounds, Fault, FillRule, MAX_FAULTS, Pose, Quality, Refusal, Rings, Triangle, certify,
    fill_by_rule, is_valid, signed_area, triangulate, try_triangulate,
};
use crate::mesh::{LiveMesh, Mesh};

/// What is inside some rings.
#[derive(Clone, Debug)]
pub(super) enum Interior {
    /// The rings are one valid polygon, and these are its triangles.
    Polygon(Vec<Triangle>),
    /// Meshes with vertices of their own. A shape without a fill has none.
    Pieces(Vec<Mesh>),
}

/// Rings whose interior has been worked out once.
#[derive(Clone, Debug)]
pub(super) struct FixedFill {
    pub rings: Rings,
    pub interior: Result<Interior, MeshError>,
    bounds: Bounds,
    index: OnceLock<EdgeIndex>,
}

#[derive(Clone, Debug)]
pub(super) enum Fill {
    /// A polygon that follows edits, and keeps its index buffer through them.
    Live(Box<LiveMesh>),
    Fixed(Box<FixedFill>),
}

impl Fill {
    pub fn fixed(rings: Rings, interior: Result<Interior, MeshError>) -> Self {
        Self::Fixed(Box::new(FixedFill {
            bounds: rings.bounds(),
            rings,
            interior,
            index: OnceLock::new(),
        }))
    }

    pub fn empty() -> Self {
        Self::unfilled(Rings::default())
    }

    /// Rings that are only stroked, which may cross.
    pub fn unfilled(rings: Rings) -> Self {
        let interior = check_range(&rings).map(|()| Interior::Pieces(Vec::new()));
        Self::fixed(rings, interior)
    }

    /// Rings that must be a valid polygon, with the kept triangles if those are still right.
    pub fn polygon(rings: Rings, topology: &Topology, poses: &[Pose]) -> Self {
        let kept = topology.kept.to_vec();
        let triangles = if topology.is_locked {
            Locked {
                rings: &rings,
                kept: &kept,
                quality: topology.quality,
                poses,
            }
            .triangles()
        } else if !kept.is_empty() && is_valid(&rings) && certify(&rings, &kept).is_ok() {
            Ok(kept)
        } else {
            triangulate(&rings, topology.quality).map(|found| found.triangles)
        };
        Self::fixed(rings, triangles.map(Interior::Polygon).map_err(Into::into))
    }

    /// Rings that may cross, with a mesh for each connected piece of what the rule fills.
    pub fn by_rule(rings: Rings, rule: FillRule, quality: Quality) -> Self {
        let pieces = check_range(&rings).and_then(|()| Ok(fill_by_rule(&rings, rule)?));
        Self::fixed(
            rings,
            pieces.map(|pieces| Interior::Pieces(meshes_of(&pieces, quality))),
        )
    }

    /// Valid polygons that do not overlap.
    pub fn of_region(polygons: &[Rings], is_filled: bool) -> Self {
        let mut rings = Rings::default();
        for polygon in polygons {
            rings.append(polygon);
        }
        let pieces = if is_filled {
            meshes_of(polygons, Quality::Delaunay)
        } else {
            Vec::new()
        };
        Self::fixed(rings, Ok(Interior::Pieces(pieces)))
    }

    pub fn live(&self) -> Option<&LiveMesh> {
        if let Self::Live(live) = self {
            Some(live)
        } else {
            None
        }
    }

    pub fn rings(&self) -> &Rings {
        match self {
            Self::Live(live) => live.rings(),
            Self::Fixed(fixed) => &fixed.rings,
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Live(live) => live.bounds(),
            Self::Fixed(fixed) => fixed.bounds,
        }
    }

    pub fn index(&self) -> &EdgeIndex {
        match self {
            Self::Live(live) => live.index(),
            Self::Fixed(fixed) => fixed.index.get_or_init(|| EdgeIndex::new(&fixed.rings)),
        }
    }

    /// The triangles over the rings' own points, if they are one valid polygon.
    pub fn triangles(&self) -> &[Triangle] {
        match self {
            Self::Live(live) => live.triangles(),
            Self::Fixed(fixed) => match &fixed.interior {
                Ok(Interior::Polygon(triangles)) => triangles,
                _ => &[],
            },
        }
    }

    /// The meshes that have vertices of their own.
    pub fn pieces(&self) -> &[Mesh] {
        match self {
            Self::Fixed(fixed) if let Ok(Interior::Pieces(pieces)) = &fixed.interior => pieces,
            _ => &[],
        }
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        match self {
            Self::Live(live) => live.refusal(),
            Self::Fixed(fixed) => match &fixed.interior {
                Err(MeshError::Refused(refusal)) => Some(refusal),
                _ => None,
            },
        }
    }

    /// Why there is nothing to draw, if there is a reason.
    pub fn error(&self) -> Option<MeshError> {
        match self {
            Self::Live(live) => live.refusal().cloned().map(Into::into),
            Self::Fixed(fixed) => fixed.interior.as_ref().err().cloned(),
        }
    }
}

/// Whether a rule fills rings that are a valid polygon as that polygon, with every hole empty.
pub(super) fn agrees_with_rule(rings: &Rings, rule: FillRule) -> bool {
    let mut windings = rings.iter().map(|ring| signed_area(ring) > 0.0);
    let outline = windings.next();
    rule == FillRule::EvenOdd || windings.all(|hole| Some(hole) != outline)
}

/// A mesh for each of some valid polygons.
pub(super) fn meshes_of(polygons: &[Rings], quality: Quality) -> Vec<Mesh> {
    let mesh = |rings| {
        Some(Mesh::over(
            rings,
            try_triangulate(rings, quality)?.triangles,
        ))
    };
    polygons.iter().filter_map(mesh).collect()
}

/// Rings that may cross still cannot have points that are out of range.
fn check_range(rings: &Rings) -> Result<(), MeshError> {
    let mut bad = (0..)
        .zip(rings.points())
        .filter(|(_, point)| !point.is_in_range());
    let fault = |(vertex, &at)| Fault::BadCoordinate {
        vertex: rings.place(vertex),
        at,
    };
    let faults: Vec<Fault> = bad.by_ref().take(MAX_FAULTS).map(fault).collect();
    if faults.is_empty() {
        Ok(())
    } else {
        Err(Refusal {
            faults,
            truncated: bad.next().is_some(),
        }
        .into())
    }
}
