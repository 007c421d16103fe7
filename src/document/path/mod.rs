//! Shapes with curves, rounded corners and primitives, which flatten to rings.

mod bezier;
mod contours;
mod edits;
mod fit;
mod flatten;
mod node;
mod offset;
mod primitive;
mod spans;

pub(crate) use self::contours::tolerance_for;
pub use self::contours::{Contour, Path};
pub(crate) use self::fit::{FINE_SHARE, Fitter};
pub(crate) use self::flatten::curve_size;
pub use self::flatten::{Flattened, Piece};
pub use self::node::Node;
pub(crate) use self::node::point_of;
pub use self::primitive::{Figure, MAX_CORNERS, Primitive};
