//! What is worth knowing about a valid shape or about someone else's mesh. None of it refuses a shape.

#[cfg(feature = "booleans")]
mod audit;
mod finding;

mod hazards;

#[cfg(feature = "booleans")]
pub use self::audit::{Audit, audit, earcut};
pub use self::finding::{Finding, FindingKind, MAX_FINDINGS};
pub use self::hazards::hazards;
