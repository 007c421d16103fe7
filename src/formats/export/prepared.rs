//! Gets a scene's meshes ready for a format, and hands them to its writer.

use std::borrow::Borrow;
use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use super::batch::Batch;
use super::error::ExportError;
use super::piece::Piece;
use super::placing::Placing;
use super::settings::{Format, Settings};
use super::{gltf, mesh_json, obj, stacking, svg, three_json};
use crate::document::Shape;
use crate::geometry::wording::counted;
use crate::geometry::{Bounds, MAX_COORDINATE};
use crate::scene::Scene;

/// Meshes that are ready to be written.
///
/// ```
/// use shapewright::document::{Color, Document, Shape, Stroke};
/// use shapewright::formats::export::{Export, Settings};
/// use shapewright::geometry::{Bounds, StrokeGeometry};
///
/// let mut panel = Shape::rectangle("Panel", Bounds::between([0., 0.].into(), [80., 40.].into()));
/// panel.details.style.stroke = Some(Stroke { color: Color::WHITE, geometry: StrokeGeometry::new(2.0) });
/// let mut document = Document::default();
/// document.add(panel);
///
/// let export = Export::of(&document.shapes().to_vec(), &Settings::default())?;
/// assert_eq!(export.summary(), "2 meshes, 12 vertices, 10 triangles");
/// export.write(&mut Vec::new(), None)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Export {
    /// From back to front.
    pub batches: Vec<Batch>,
    /// What the format cannot hold, a sentence each.
    pub notes: Vec<String>,
    settings: Settings,
    images: gltf::Images,
    /// The elements of an SVG, which keeps more of the shapes than their meshes.
    drawing: String,
}

impl Export {
    /// The meshes of the shapes that are neither hidden nor references.
    pub fn of<S: Borrow<Shape>>(shapes: &[S], settings: &Settings) -> Result<Self, ExportError> {
        let exported: Vec<&Shape> = shapes
            .iter()
            .map(S::borrow)
            .filter(|shape| shape.details.is_exported())
            .collect();
        Self::of_scene(Scene::of(&exported), settings)
    }

    fn of_scene(mut scene: Scene, settings: &Settings) -> Result<Self, ExportError> {
        check(settings)?;
        let format = settings.format;
        // OBJ has no alpha, so a fringe would be solid there.
        let has_fringes =
            settings.extrude.is_none() && !matches!(format, Format::Obj | Format::Svg);
        let built = scene.exported_meshes(has_fringes);
        // Only SVG is written from the shapes. The others would hold every point and triangle twice.
        if format != Format::Svg {
            scene.forget_polygons();
        }
        let mut pieces = Piece::all_of(&scene, built)?;
        let is_posed = pieces.iter().any(|piece| piece.shape.is_posed());
        let own_points = pieces
            .iter()
            .flat_map(|Piece { mesh, .. }| &mesh.positions[..mesh.ring_end as usize]);
        let bounds = Bounds::of(own_points.copied());
        let merges = format == Format::Three || (settings.merge && format != Format::Svg);
        let step = stacking::stack(&mut pieces, settings, bounds.extent());
        let placing = Placing::new(settings, bounds, step, merges);
        let placed = pieces.into_par_iter().map(|piece| placing.batch(piece));
        let (mut batches, dropped): (Vec<Batch>, Vec<usize>) = placed.collect::<Result<_, _>>()?;
        batches.retain(|batch| !batch.parts.is_empty());
        if merges && !batches.is_empty() {
            batches = vec![Batch::merged(batches, format)];
        }

        let mut notes = Vec::new();
        if let dropped @ 1.. = dropped.into_iter().sum() {
            notes.push(format!(
                "Left out {} that rounding flattens.",
                counted(dropped, "triangle")
            ));
        }
        let has_texture = batches
            .iter()
            .flat_map(|batch| &batch.parts)
            .any(|part| part.texture.is_some());
        if has_texture && matches!(format, Format::Obj | Format::Svg) {
            notes.push("This format does not name the textures.".to_owned());
        }
        if is_posed && !format.has_poses() {
            notes.push("This format holds only the rest pose.".to_owned());
        }

        let mut export = Self {
            batches,
            notes,
            settings: settings.clone(),
            images: gltf::Images::default(),
            drawing: String::new(),
        };
        match format {
            Format::Glb => {
                export.images = gltf::Images::of(&export.batches).map_err(ExportError::Unfit)?;
            }
            Format::Svg => export.drawing = svg::draw(&scene, bounds, placing.origin(), settings)?,
            Format::Json | Format::Three | Format::Obj => {}
        }
        Ok(export)
    }

    /// "2 meshes, 40 vertices, 38 triangles".
    pub fn summary(&self) -> String {
        let vertices: usize = self
            .batches
            .iter()
            .map(|batch| batch.solid.positions.len())
            .sum();
        let triangles = self
            .batches
            .iter()
            .map(|batch| batch.solid.triangles.len())
            .sum();
        let noun = if self.batches.len() == 1 {
            "mesh"
        } else {
            "meshes"
        };
        format!(
            "{} {noun}, {vertices} vertices, {}",
            self.batches.len(),
            counted(triangles, "triangle")
        )
    }

    /// Writes the file. Images that are not embedded are named relative to `folder`, if there is one.
    pub fn write(&self, out: &mut dyn Write, folder: Option<&Path>) -> io::Result<()> {
        match self.settings.format {
            Format::Json => mesh_json::write(out, &self.batches, &self.settings, folder),
            Format::Three => three_json::write(
                out,
                self.batches.first().unwrap_or(&Batch::default()),
                folder,
            ),
            Format::Glb => gltf::write(out, &self.batches, &self.images),
            Format::Obj => obj::write(out, &self.batches),
            Format::Svg => out.write_all(self.drawing.as_bytes()),
        }
    }
}

fn check(settings: &Settings) -> Result<(), ExportError> {
    let is_length = |value: f64| value > 0.0 && value <= MAX_COORDINATE;
    if !is_length(settings.scale) || !settings.extrude.is_none_or(is_length) {
        return Err(ExportError::Unfit(
            "The scale and the depth must be above 0 and at most 1e30.".to_owned(),
        ));
    }
    if settings.format == Format::Svg && settings.extrude.is_some() {
        return Err(ExportError::Unfit(
            "SVG is flat, and cannot hold an extrusion.".to_owned(),
        ));
    }
    Ok(())
}
