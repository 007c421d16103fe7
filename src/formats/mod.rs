//! Files and text, read and written. [`read`] takes any supported format, and [`export`] writes meshes.

mod disk;
mod error;
pub mod export;
mod import;
mod json;
mod limits;
mod markup;
#[cfg(feature = "cli")]
pub(crate) mod picture;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod recovery;
#[cfg(feature = "cli")]
pub(crate) mod report;
mod schema;
pub(crate) mod texture;
#[cfg(feature = "cli")]
pub(crate) mod watch;

pub use self::error::ReadError;
pub use self::export::snippet;
pub(crate) use self::import::EARCUT_IGNORES_Z;
pub use self::import::{ForeignMesh, Import, read};

/// Reading files, and writing them so that a failure leaves the old one whole.
pub mod files {
    pub use super::disk::{FileError, MAX_FILE_BYTES, STANDARD_STREAM, write};
    pub(crate) use super::disk::{display_name, folder_of, is_same_file, relative, shape_name};
    pub use super::import::open;
}

/// The document format, `.shapes`: JSON with one point or triangle a line, so that it diffs well.
pub mod shapes_file {
    pub use super::export::document::write;
    pub use super::import::document::read;
}
