//! Files and text, read and written. [`read`] takes any supported format.

mod detect;
pub mod export;
pub mod files;
mod geojson;
mod import;
mod json;
mod json_rings;
mod listing;
pub mod mesh_json;
mod path_data;
pub mod picture;
pub mod report;
pub mod shapes_file;
pub mod snippet;
mod svg;
mod three_json;
mod wkt;

pub use self::detect::read;
pub use self::import::{ForeignMesh, Import, MAX_POINTS, ReadError};
