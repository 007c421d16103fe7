//! Vertex and index buffers, their builders, and the [`LiveMesh`] that a drag updates.

mod buffers;
mod circle;
mod live;

pub use buffers::{IndexType, Mesh};
pub use circle::{Circle, MAX_SEGMENTS};
pub use live::{Changes, LiveMesh, Outcome, Revision, Statistics};
