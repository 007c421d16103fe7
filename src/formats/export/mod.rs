//! From shapes to a file of meshes, the same from the window and from the command line. Start at [`Export`].

mod array;
mod batch;
pub(super) mod document;
mod error;
mod gltf;
mod mesh_json;
mod morphs;
mod obj;
mod piece;
mod placing;
mod prepared;
mod settings;
pub mod snippet;
mod stacking;
mod svg;
mod three_json;

pub use self::batch::{Batch, Part};
pub use self::error::ExportError;
pub use self::prepared::Export;
pub use self::settings::{Format, Origin, Preset, Settings};
