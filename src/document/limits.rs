//! How large a document may be. Files and edits have the same limits, so that whatever is saved opens again.

/// The most points in a document or a file, with its curves flattened and its poses counted.
pub const MAX_POINTS: usize = 4_000_000;

/// The most shapes in a document or a file.
pub const MAX_SHAPES: usize = 200_000;

/// The most levels of groups within groups.
pub const MAX_DEPTH: usize = 48;

/// The most contours of a path.
pub(crate) const MAX_CONTOURS: usize = 100_000;

/// The most points of a shape that has poses, since every vertex is checked against every edge.
pub(crate) const MAX_POSED_POINTS: usize = 2000;

/// The most poses of a shape, besides its rest.
const MAX_POSES: usize = 32;

/// A limit that would be passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// [`MAX_POINTS`].
    #[error("more than {MAX_POINTS} points, which is the limit")]
    Points,
    /// [`MAX_SHAPES`].
    #[error("more than {MAX_SHAPES} shapes, which is the limit")]
    Shapes,
    /// [`MAX_DEPTH`].
    #[error("groups nested more than {MAX_DEPTH} deep, which is the limit")]
    Depth,
    /// The contours of one path.
    #[error("more than {MAX_CONTOURS} contours in a path, which is the limit")]
    Contours,
    /// The poses of one shape, or its points.
    #[error(
        "more than {MAX_POSES} poses, or poses of more than {MAX_POSED_POINTS} points, which is the limit"
    )]
    Poses,
}

impl Limit {
    /// Refuses too many shapes or points.
    pub(crate) fn check(shapes: usize, points: usize) -> Result<(), Self> {
        match (shapes > MAX_SHAPES, points > MAX_POINTS) {
            (true, _) => Err(Self::Shapes),
            (_, true) => Err(Self::Points),
            _ => Ok(()),
        }
    }

    /// Refuses too many poses of a shape, or poses of too many points.
    pub(crate) fn check_poses(points: usize, poses: usize) -> Result<(), Self> {
        if poses > MAX_POSES || (poses > 0 && points > MAX_POSED_POINTS) {
            Err(Self::Poses)
        } else {
            Ok(())
        }
    }
}

/// Why some edits cannot be committed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// They give a posed shape curves, other points, a stroke or polar uvs.
    #[error("Nothing was changed, because the poses could not follow. Delete them first.")]
    LosesPoses,
    /// They make the document too large.
    #[error("Nothing was changed, because there would be {0}.")]
    TooLarge(#[from] Limit),
}
