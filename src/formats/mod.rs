//! Files and text, read and written. [`read`] takes any supported format.

pub mod export;
pub mod files;
mod import;
mod json;
pub mod json_rings;
pub mod mesh_json;
pub mod report;
pub mod shapes_file;

pub use self::import::{Import, MAX_POINTS, ReadError};

/// Reads the shapes in `text`, whatever its format. Shapes without a name of their own get `name`.
pub fn read(text: &str, name: &str) -> Result<Import, ReadError> {
    let import = match text.trim_start().chars().next() {
        None => Err(ReadError::new("it is empty")),
        Some('{') => shapes_file::read(text),
        Some(_) => json_rings::read(text, name),
    }?;
    import.within_limits()
}
