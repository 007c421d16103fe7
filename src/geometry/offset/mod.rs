//! Offsets and strokes. Both move each edge sideways, and keep what has a positive winding number.

mod line;
mod polygon;
mod raw;
mod stroke;
mod style;

pub use self::line::{Line, MAX_DASHES};
pub use self::polygon::offset;
pub(crate) use self::polygon::offset_region;
pub(crate) use self::stroke::stroke_polygon;
pub use self::stroke::{StrokeArea, StrokeError, stroke};
pub use self::style::{Cap, DEFAULT_MITRE_LIMIT, Join, Side, StrokeGeometry};
