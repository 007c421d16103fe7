//! What the user made, as plain values that share what they have in common, and its history.
//!
//! A [`Document`] is a tree of [`Shape`]s. It holds no triangles but those that editing has kept; the
//! `scene` derives the rest.

mod edits;
mod extras;
mod history;
mod limits;
pub(crate) mod path;
mod polygon;
mod poses;
mod shape;
mod shared_list;
mod size;
mod structure;
mod style;
mod transform;
mod tree;

pub use self::extras::Extras;
pub use self::history::MAX_HISTORY_BYTES;
pub use self::limits::{EditError, Limit, MAX_DEPTH, MAX_POINTS, MAX_SHAPES};
pub(crate) use self::limits::{MAX_CONTOURS, MAX_POSED_POINTS};
pub use self::path::{Contour, Figure, Flattened, MAX_CORNERS, Node, Path, Piece, Primitive};
pub use self::polygon::{Polygon, SharedRings, Topology};
pub use self::shape::{Details, Group, GroupKind, Layer, Shape, ShapeId, Source};
pub use self::shared_list::SharedList;
pub(crate) use self::size::Size;
pub use self::structure::Slot;
pub use self::style::{Color, Gradient, Stroke, Style, UvMode};
pub(crate) use self::transform::Motion;
pub use self::tree::Document;
pub use crate::geometry::Side;
