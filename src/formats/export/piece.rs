//! The meshes of a scene that an export holds, before they are placed.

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
    /// From back to front. `built` has the meshes of each of the scene's shapes.
    pub fn all_of(
        scene: &'a Scene,
        built: Vec<Result<Meshes, MeshError>>,
    ) -> Result<Vec<Self>, ExportError> {
        let mut pieces = Vec::with_capacity(built.len());
        let mut errors = Vec::new();
        for (shape, meshes) in scene.shapes().iter().zip(built) {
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
