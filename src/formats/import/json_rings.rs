//! JSON rings: `[[[x, y], …], …]`, outline first.

use super::contents::JSON_RINGS;
use crate::formats::json::Pair;
use crate::formats::{Import, ReadError};

/// Reads one polygon. `None` if the text is anything else.
pub fn read(text: &str, name: &str) -> Option<Result<Import, ReadError>> {
    let rings: Vec<Vec<Pair>> = serde_json::from_str(text).ok()?;
    let mut import = Import::from(JSON_RINGS);
    let added = import.add_polygon(
        name,
        rings
            .into_iter()
            .map(|ring| ring.into_iter().map(Into::into).collect()),
    );
    Some(added.map(|()| import.noting_closed_rings()))
}
