//! The meshes of a scene that an export holds, before they are placed.

use rayon::prelude::*;

use super::error::ExportError;
use crate::mesh::Mesh;
use crate::scene::{MeshError, Meshes, Scene, SceneShape};

/// A stroke, or one connected piece of a fill.
pub(super) struct Piece<'a> {
    pub shape: &'a SceneShape,
    pub is_stroke: bool,
    pub mesh: Mesh,
    /// By how many steps it stands out from the plane, to keep clear of what it overlaps.
    pub level: u32,
}

impl<'a> Piece<'a> {
    /// From back to front.
    pub fn all_of(scene: &'a Scene, has_fringes: bool) -> Result<Vec<Self>, ExportError> {
        let exported = scene
            .shapes()
            .par_iter()
            .filter(|shape| shape.is_exported());
        let built: Vec<_> = exported
            .map(|shape| (shape, shape.painted_meshes(has_fringes)))
            .collect();
        let mut pieces = Vec::with_capacity(built.len());
        let mut errors = Vec::new();
        for (shape, meshes) in built {
            match meshes {
                Ok(Meshes { fills, stroke }) => {
                    let piece = |mesh, is_stroke| Self {
                        shape,
                        is_stroke,
                        mesh,
                        level: 0,
                    };
                    pieces.extend(fills.into_iter().map(|mesh| piece(mesh, false)));
                    pieces.extend(stroke.map(|mesh| piece(mesh, true)));
                }
                // The shape within it says why.
                Err(MeshError::Operand) => {}
                Err(error) => errors.push((shape.details().name.clone(), error)),
            }
        }
        pieces.retain(|piece| !piece.mesh.triangles.is_empty());
        if errors.is_empty() {
            Ok(pieces)
        } else {
            Err(ExportError::Shapes(errors))
        }
    }

    pub fn name(&self) -> String {
        let name = &self.shape.details().name;
        if self.is_stroke {
            format!("{name} border")
        } else {
            name.clone()
        }
    }
}
