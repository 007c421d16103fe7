//! Which meshes an export holds, the same from the window and from the command line.

use std::path::Path;

use rayon::iter::Either;
use rayon::prelude::*;

use crate::document::{Dressed, MeshError, Shape};
use crate::mesh::Mesh;

/// A fill or a border, ready to be written.
#[derive(Clone, Debug, PartialEq)]
pub struct Part<'a> {
    /// The shape's name, with " border" after it for a border.
    pub name: String,
    /// The buffers.
    pub mesh: Mesh,
    /// The image that the uvs lay on it.
    pub texture: Option<&'a Path>,
}

/// The parts of the exported shapes from back to front, or the names and errors of those that have none.
pub fn parts(shapes: &[Shape]) -> Result<Vec<Part<'_>>, Vec<(&str, MeshError)>> {
    let exported = shapes.par_iter().filter(|shape| shape.details.is_exported());
    let (parts, errors): (Vec<_>, Vec<_>) =
        exported.partition_map(|shape @ Shape { details, .. }| match shape.dressed() {
            Ok(Dressed { fill, border }) => {
                let fill = Part { name: details.name.clone(), mesh: fill, texture: details.style.texture.as_deref() };
                // A border's rings are not one outline and its holes, which is what readers take ring starts for.
                let border = border
                    .filter(|mesh| !mesh.triangles.is_empty())
                    .map(|mesh| Mesh { ring_starts: Vec::new(), ..mesh });
                Either::Left([
                    Some(fill),
                    border.map(|mesh| Part { name: format!("{} border", details.name), mesh, texture: None }),
                ])
            }
            Err(error) => Either::Right((details.name.as_str(), error)),
        });
    if errors.is_empty() { Ok(parts.into_iter().flatten().flatten().collect()) } else { Err(errors) }
}
