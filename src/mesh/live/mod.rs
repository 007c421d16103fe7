//! A polygon's mesh that follows edits at a cost set by the edit, not by the size of the shape.

mod changes;
mod edit;
mod flip;
mod lock;
mod mend;
mod patch;
mod revision;
mod state;
mod statistics;
mod topology;
mod update;

pub use self::changes::Changes;
pub use self::flip::Diagonal;
pub use self::revision::Revision;
pub use self::statistics::Statistics;

pub use self::state::{LiveMesh, Outcome};
