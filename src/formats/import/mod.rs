//! A reader for each format, and telling which one a text needs.

mod contents;
mod detect;
pub(super) mod document;
mod geojson;
mod json_rings;
mod listing;
mod mesh_json;
mod open;
mod path_data;
#[cfg(feature = "svg")]
mod svg;
mod three_json;
mod unread;
mod wkt;

pub(crate) use self::contents::EARCUT_IGNORES_Z;
pub use self::contents::{ForeignMesh, Import};
pub use self::detect::read;
pub use self::open::open;
