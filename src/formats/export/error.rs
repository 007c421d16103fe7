//! Why nothing can be exported.

use crate::scene::MeshError;

/// Why nothing can be exported.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The names of the shapes that have no meshes, and why.
    #[error("“{}” cannot be exported. {}", .0[0].0, .0[0].1)]
    Shapes(Vec<(String, MeshError)>),
    /// The shapes do not fit the format with these settings.
    #[error("{0}")]
    Unfit(String),
}
