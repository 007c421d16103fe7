//! JSON rings: `[[[x, y], …], …]`, outline first.

use super::json::Pair;
use super::{Import, ReadError};

pub(super) const ORIGIN: &str = "JSON rings";

/// Reads one polygon.
pub fn read(text: &str, name: &str) -> Result<Import, ReadError> {
    let rings: Vec<Vec<Pair>> = serde_json::from_str(text)?;
    let mut import = Import::from(ORIGIN);
    import.add_polygon(name, rings.into_iter().map(|ring| ring.into_iter().map(Into::into).collect()));
    Ok(import.noting_closed_rings())
}
