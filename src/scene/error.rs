//! Why a shape has no meshes.

use crate::document::Limit;
use crate::geometry::{Refusal, StrokeError, TooTangled};

/// Why a shape has no meshes.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MeshError {
    /// It has faults.
    #[error("{0}")]
    Refused(#[from] Refusal),
    /// Its stroke is far wider or far longer than its detail.
    #[error("Its stroke cannot be built: {0}.")]
    Stroke(#[from] StrokeError),
    /// It crosses itself, its operands or its clip too often.
    #[error("It cannot be filled: {0}.")]
    Tangled(#[from] TooTangled),
    /// Its curves flatten to too many points.
    #[error("It has {0}.")]
    TooLarge(#[from] Limit),
    /// It is made from a shape that has no meshes, and that shape says why.
    #[error("A shape in it is refused.")]
    Operand,
    /// Its vertices would differ from pose to pose.
    #[error(
        "It has poses, which a stroke, polar uvs or a clip cannot follow. Remove one or the other."
    )]
    Poses,
}
