//! The buffers that a writer is given, and what is where in them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::settings::Format;
use crate::document::Color;
use crate::formats::disk;
use crate::geometry::Point;
use crate::mesh::Solid;

/// A stroke or a piece of a fill: where it is in its [`Batch`], and what the buffers do not tell.
#[derive(Clone, Debug)]
pub struct Part {
    /// The shape's name, with " border" after it for a stroke.
    pub name: String,
    /// Its vertices.
    pub vertices: Range<usize>,
    /// Its triangles.
    pub triangles: Range<usize>,
    /// The image that its uvs lay on it.
    pub texture: Option<PathBuf>,
    /// What it is drawn in if its vertices have no colours.
    pub(crate) plain_color: Color,
    /// Counted from its first vertex. A stroke's rings are not one outline and its holes, so it lists none.
    pub(super) ring_starts: Vec<u32>,
    pub(super) ring_end: u32,
    pub(super) fringe_triangles: usize,
    /// Whether its texture repeats along u, and along v.
    pub(crate) repeats: [bool; 2],
}

impl Part {
    /// Its entry in `ranges`, for these triangles of an index buffer.
    pub(super) fn range(&self, triangles: Range<usize>) -> serde_json::Value {
        serde_json::json!({
            "name": self.name,
            "vertexStart": self.vertices.start,
            "vertexCount": self.vertices.len(),
            "indexStart": 3 * triangles.start,
            "indexCount": 3 * triangles.len(),
        })
    }
}

/// One vertex buffer and one index buffer: a part alone, or all of them merged.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// The buffers.
    pub solid: Solid,
    /// What is in them, from back to front.
    pub parts: Vec<Part>,
    /// Where its own origin is. Only glTF has a place for one that is not zero.
    pub offset: Point,
}

impl Batch {
    /// The name of its one part, or "merged".
    pub fn name(&self) -> &str {
        if let [only] = &self.parts[..] {
            &only.name
        } else {
            "merged"
        }
    }

    /// Where each part is, as JSON.
    pub(super) fn ranges(&self, folder: Option<&Path>) -> serde_json::Value {
        let range = |part: &Part| {
            let mut range = part.range(part.triangles.clone());
            if let Some(image) = &part.texture {
                range["texture"] = disk::relative(image, folder).into();
            }
            range
        };
        self.parts.iter().map(range).collect()
    }

    /// Joins one or more batches that share their origin.
    pub(super) fn merged(batches: Vec<Self>, format: Format) -> Self {
        let has_colors = batches.iter().any(|batch| !batch.solid.colors.is_empty());
        let shifted = |range: &Range<usize>, by: usize| range.start + by..range.end + by;
        let mut all = Self {
            offset: batches[0].offset,
            ..Self::default()
        };
        for Self {
            mut solid,
            mut parts,
            ..
        } in batches
        {
            for part in &mut parts {
                if has_colors {
                    // In OBJ, white is how a vertex has no colour beside others that do.
                    let blank = if format == Format::Obj {
                        Color::WHITE
                    } else {
                        part.plain_color
                    };
                    solid.colors.resize(solid.positions.len(), blank.0);
                }
                part.vertices = shifted(&part.vertices, all.solid.positions.len());
                part.triangles = shifted(&part.triangles, all.solid.triangles.len());
            }
            all.parts.extend(parts);
            all.solid.append(solid);
        }
        all
    }
}
