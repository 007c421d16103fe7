//! One entry of mesh JSON's `meshes`, exported with the egui preset, as an egui mesh.

use eframe::egui::{Color32, Mesh, epaint::Vertex, pos2};

#[derive(serde::Deserialize)]
pub struct Entry {
    positions: Vec<f32>,
    uvs: Vec<f32>,
    indices: Vec<u32>,
    colors: Option<Vec<f32>>,
}

pub fn mesh_of(
    Entry {
        positions,
        uvs,
        indices,
        colors,
    }: Entry,
) -> Mesh {
    let vertex = |at: usize| {
        let channel = |number: usize| {
            colors
                .as_ref()
                .map_or(255, |all| (all[4 * at + number] * 255.0).round() as u8)
        };
        let color = Color32::from_rgba_unmultiplied(channel(0), channel(1), channel(2), channel(3));
        Vertex {
            pos: pos2(positions[3 * at], positions[3 * at + 1]),
            uv: pos2(uvs[2 * at], uvs[2 * at + 1]),
            color,
        }
    };
    Mesh {
        vertices: (0..positions.len() / 3).map(vertex).collect(),
        indices,
        ..Mesh::default()
    }
}
