//! Turns shapes into meshes and faults, and remembers what has not changed.
//!
//! Each step follows from the one before: the outline, then what is filled and stroked, then the clips, then the
//! paint. The canvas, every writer and `check` all read a [`Scene`], so they cannot disagree.

mod clip;
mod conversions;
mod error;
mod fill;
mod fixes;
mod follow;
mod groups;
mod hits;
mod keep;
mod live;
mod locked;
mod meshes;
mod outline;
mod paint;
mod shape;
mod standalone;
mod stroke;
mod tree;

pub use self::conversions::filled_polygons;
pub use self::error::MeshError;
pub use self::fixes::{FixError, FixPlan, Proposal};
pub use self::paint::Meshes;
pub use self::shape::SceneShape;
pub(crate) use self::tree::Damage;
pub use self::tree::Scene;
