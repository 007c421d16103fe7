//! Extruded meshes, as the lit view draws them.

use std::path::PathBuf;

use egui::TextureId;

use super::buffers::Run;
use crate::document::Color;
use crate::mesh::Solid;

#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct SolidVertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    pub color: [u8; 4],
}

/// An image file, and whether it repeats.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    /// The file.
    pub path: PathBuf,
    /// Whether it repeats, instead of its edge being drawn out.
    pub repeats: bool,
}

/// Solids about the origin, in one buffer of triangles' corners.
#[derive(Debug, Default)]
pub struct Solids {
    pub(super) corners: Vec<SolidVertex>,
    /// The number of the triangle that ends each run, with the run's image.
    run_ends: Vec<(u32, Option<Image>)>,
    /// How far the farthest corner is from the origin.
    pub(super) radius: f32,
}

impl Solids {
    /// Adds a solid with normals, scaled by `scale`. `plain` is for one without colours.
    pub fn add(&mut self, solid: &Solid, scale: f64, plain: Color, image: Option<Image>) {
        for &vertex in solid.triangles.as_flattened() {
            let vertex = vertex as usize;
            let position = solid.positions[vertex].map(|coordinate| (coordinate * scale) as f32);
            let uv = solid.uvs[vertex];
            self.radius = self.radius.max(
                position
                    .iter()
                    .map(|coordinate| coordinate * coordinate)
                    .sum::<f32>()
                    .sqrt(),
            );
            self.corners.push(SolidVertex {
                position,
                normal: solid.normals[vertex],
                uv: [uv.x as f32, uv.y as f32],
                color: solid.colors.get(vertex).copied().unwrap_or(plain.0),
            });
        }
        self.run_ends.pop_if(|last| last.1 == image);
        self.run_ends.push((self.corners.len() as u32 / 3, image));
    }

    /// The draw calls.
    pub fn runs(&self, mut texture_of: impl FnMut(&Image) -> Option<TextureId>) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut start = 0;
        for (end, image) in &self.run_ends {
            runs.push(Run {
                triangles: start..*end,
                image: image.as_ref().and_then(&mut texture_of),
            });
            start = *end;
        }
        runs
    }
}
