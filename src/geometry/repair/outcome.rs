//! What a repair makes of some rings.

use crate::geometry::Rings;

/// The result of [`repair`](super::repair).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repair {
    /// Valid polygons. There are none if nothing is filled.
    pub shapes: Vec<Rings>,
    /// How far each point was moved that had to be parted from another ring.
    pub partings: Vec<f64>,
}
