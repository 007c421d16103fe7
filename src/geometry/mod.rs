//! Rings, exact predicates, faults and triangulation. Start at [`triangulate`].
//!
//! Coordinates are `f64`, with X to the right and Y up. Every decision is exact, so the same rings always give
//! the same triangles or the same faults.

pub(crate) mod blend;
mod boolean;
mod bounds;
mod bundles;
pub(crate) mod certificate;
pub(crate) mod chain;
pub(crate) mod delaunay;
pub(crate) mod edge_index;
mod fault;
mod findings;
pub(crate) mod flatness;
pub(crate) mod half_edges;
mod junctions;
mod leeway;
pub(crate) mod locked;
pub(crate) mod offset;
pub(crate) mod oriented_box;
pub(crate) mod overlay;
mod point;
pub(crate) mod predicates;
mod reduce;
mod repair;
mod rings;
mod simplify;
mod splice;
pub(crate) mod survey;
pub(crate) mod sweep;
mod transform;
mod triangulate;
pub(crate) mod wording;

pub use blend::{Pose, blended};
pub(crate) use boolean::are_disjoint;
pub use boolean::{Boolean, combine};
pub use bounds::Bounds;
pub use certificate::{Flaw, certify};
pub use fault::{Fault, MAX_FAULTS, Refusal};
pub use findings::{Audit, Concern, Finding, MAX_FINDINGS, audit, earcut, hazards};
pub use junctions::{MAX_CONTACTS, TooTangled};
pub use leeway::leeway;
pub use offset::{Join, offset};
pub(crate) use point::Exact;
pub use point::{MAX_COORDINATE, MIN_COORDINATE, Point};
pub use reduce::{Reduced, reduce};
pub use repair::{FillRule, Fix, Repair, repair};
pub(crate) use rings::edges_of;
pub use rings::{Place, Rings, Triangle, signed_area};
pub use simplify::simplify;
pub use splice::Splice;
pub(crate) use transform::{Transform, UNIT_AXES};
pub use triangulate::{Quality, Triangulation, Triangulator, triangulate, validate};
pub(crate) use triangulate::{is_valid, try_triangulate};

/// Stands for no vertex, edge or region.
pub(crate) const NONE: u32 = u32::MAX;
