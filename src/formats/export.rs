//! Which shapes an export holds, the same from the window and from the command line.

use rayon::prelude::*;

use crate::document::Shape;
use crate::geometry::Refusal;
use crate::mesh::Mesh;

/// Something of each shape, with the shape's name.
pub type Named<'a, T> = Vec<(&'a str, T)>;

/// The meshes of the shapes that are not hidden, or the refusals among them if there are any.
pub fn meshes(shapes: &[Shape]) -> Result<Named<'_, Mesh>, Named<'_, Refusal>> {
    let (meshes, refusals): (Vec<_>, Vec<_>) =
        shapes.par_iter().filter(|shape| !shape.details.hidden).partition_map(|shape| match shape.mesh() {
            Ok(mesh) => rayon::iter::Either::Left((shape.details.name.as_str(), mesh)),
            Err(refusal) => rayon::iter::Either::Right((shape.details.name.as_str(), refusal)),
        });
    if refusals.is_empty() { Ok(meshes) } else { Err(refusals) }
}
