//! Rings, exact predicates, faults and triangulation. Start at [`triangulate`].
//!
//! Coordinates are `f64`, with X to the right and Y up. Every decision is exact, so the same rings always give
//! the same triangles or the same faults.

pub(crate) mod blend;
#[cfg(feature = "booleans")]
mod boolean;
mod bounds;
mod box_tree;
#[cfg(feature = "booleans")]
mod bundles;
pub(crate) mod certificate;
pub(crate) mod chain;
pub(crate) mod delaunay;
pub(crate) mod edge_index;
mod fault;
mod findings;
pub(crate) mod flatness;
pub(crate) mod half_edges;
mod indices;
#[cfg(feature = "booleans")]
mod junctions;
mod kernel;
pub(crate) mod locked;
#[cfg(feature = "booleans")]
pub(crate) mod offset;
pub(crate) mod oriented_box;
#[cfg(feature = "booleans")]
pub(crate) mod overlay;
mod point;
pub(crate) mod predicates;
mod reduce;
#[cfg(feature = "booleans")]
mod repair;
mod rings;
#[cfg(feature = "booleans")]
mod simplify;
mod splice;
pub(crate) mod sweep;
mod transform;
mod triangulate;
pub(crate) mod validation;
pub(crate) mod wording;

pub use blend::{Pose, blended};
#[cfg(feature = "booleans")]
pub use boolean::{Boolean, combine};
#[cfg(feature = "booleans")]
pub(crate) use boolean::{are_disjoint, combine_regions, fill_by_rule, intersect_even_odd};
pub use bounds::Bounds;
pub use certificate::{CertificateError, certify};
pub use fault::{Fault, MAX_FAULTS, Refusal};
#[cfg(feature = "booleans")]
pub use findings::{Audit, audit, earcut};
pub use findings::{Finding, FindingKind, MAX_FINDINGS, hazards};
#[cfg(feature = "booleans")]
pub use junctions::{MAX_CONTACTS, TooTangled};
pub use kernel::kernel;
#[cfg(feature = "booleans")]
pub use offset::{
    Cap, DEFAULT_MITRE_LIMIT, Join, Line, MAX_DASHES, Side, StrokeArea, StrokeError,
    StrokeGeometry, offset, stroke,
};
#[cfg(feature = "booleans")]
pub(crate) use offset::{offset_region, stroke_polygon};
pub(crate) use point::Exact;
pub(crate) use point::edges_of;
pub use point::{MAX_COORDINATE, MIN_COORDINATE, Point};
pub use reduce::{Reduced, reduce};
#[cfg(feature = "booleans")]
pub use repair::{FillRule, Fix, Repair, repair};
pub use rings::{Place, Rings, Triangle, signed_area};
#[cfg(feature = "booleans")]
pub use simplify::simplify;
pub use splice::Splice;
pub use transform::{Transform, UNIT_AXES};
pub use triangulate::{Quality, Triangulation, Triangulator, triangulate, validate};
pub(crate) use triangulate::{is_valid, try_triangulate};

pub(crate) use indices::{EdgeId, HalfEdgeId, NONE, RingId, TriangleId};
