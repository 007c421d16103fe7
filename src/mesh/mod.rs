//! Vertex and index buffers, their builders, and the [`LiveMesh`] that a drag updates.

mod buffers;
mod circle;
mod fringe;
mod live;
mod solid;
mod unfold;
mod uv;

pub use buffers::{IndexType, Mesh};
pub use circle::{Circle, MAX_SEGMENTS, TransformedCircle};
pub use live::{Changes, Diagonal, LiveMesh, Outcome, Revision, Statistics};
pub use solid::{Solid, Target};
