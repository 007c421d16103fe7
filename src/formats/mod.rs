//! Files and text, read and written. [`read`] takes any supported format.

mod array;
mod detect;
pub mod export;
pub mod files;
mod geojson;
mod gltf;
mod import;
mod json;
mod json_rings;
mod limits;
mod listing;
mod mesh_json;
mod obj;
mod path_data;
pub(crate) mod picture;
#[doc(hidden)]
pub mod recovery;
pub(crate) mod report;
pub mod shapes_file;
pub mod snippet;
mod svg;
pub(crate) mod texture;
mod three_json;
mod unread;
pub(crate) mod watch;
mod wkt;

pub use self::detect::read;
pub(crate) use self::import::EARCUT_IGNORES_Z;
pub use self::import::{ForeignMesh, Import, ReadError};
