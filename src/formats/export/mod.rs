//! From shapes to a file of meshes, the same from the window and from the command line.

mod morphs;
mod placing;
mod settings;
mod stacking;

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use rayon::iter::Either;
use rayon::prelude::*;

use self::placing::Placing;
pub use self::settings::{Format, Origin, Preset, Settings};
use super::{gltf, mesh_json, obj, svg, three_json};
use crate::document::{Color, Dressed, MeshError, Shape, Side};
use crate::geometry::wording::counted;
use crate::geometry::{Bounds, MAX_COORDINATE, Point};
use crate::mesh::{Mesh, Solid};

/// Why nothing can be exported.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The names of the shapes that have no meshes, and why.
    #[error("“{}” cannot be exported. {}", .0[0].0, .0[0].1)]
    Shapes(Vec<(String, MeshError)>),
    /// The shapes do not fit the format with these settings.
    #[error("{0}")]
    Unfit(String),
}

/// A fill or a border: where it is in its [`Batch`], and what the buffers do not tell.
#[derive(Clone, Debug)]
pub struct Part<'a> {
    /// The shape's name, with " border" after it for a border.
    pub name: String,
    /// Its vertices.
    pub vertices: Range<usize>,
    /// Its triangles.
    pub triangles: Range<usize>,
    /// The image that its uvs lay on it.
    pub texture: Option<&'a Path>,
    pub(super) shape: &'a Shape,
    pub(super) is_border: bool,
    /// Counted from its first vertex. A border's rings are not one outline and its holes, so it lists none.
    pub(super) ring_starts: Vec<u32>,
    pub(super) ring_end: u32,
    pub(super) fringe_triangles: usize,
    /// Whether its texture repeats along u, and along v.
    pub(crate) repeats: [bool; 2],
}

impl Part<'_> {
    /// Its entry in `ranges`, for these triangles of an index buffer.
    pub(super) fn range(&self, triangles: Range<usize>) -> serde_json::Value {
        serde_json::json!({
            "name": self.name, "vertexStart": self.vertices.start, "vertexCount": self.vertices.len(),
            "indexStart": 3 * triangles.start, "indexCount": 3 * triangles.len(),
        })
    }
}

/// A fill or a border that has not been placed yet.
struct Layer<'a> {
    shape: &'a Shape,
    is_border: bool,
    mesh: Mesh,
    /// By how many steps it stands out from the plane, to keep clear of what it overlaps.
    level: u32,
}

/// One vertex buffer and one index buffer: a part alone, or all of them merged.
#[derive(Clone, Debug, Default)]
pub struct Batch<'a> {
    /// The buffers.
    pub solid: Solid,
    /// What is in them, from back to front.
    pub parts: Vec<Part<'a>>,
    /// Where its own origin is. Only glTF has a place for one that is not zero.
    pub offset: Point,
}

impl Batch<'_> {
    /// The name of its one part, or "merged".
    pub fn name(&self) -> &str {
        if let [only] = &self.parts[..] { &only.name } else { "merged" }
    }

    /// Where each part is, as JSON.
    pub(super) fn ranges(&self, folder: Option<&Path>) -> serde_json::Value {
        let range = |part: &Part| {
            let mut range = part.range(part.triangles.clone());
            if let Some(image) = part.texture {
                range["texture"] = super::files::relative(image, folder).into();
            }
            range
        };
        self.parts.iter().map(range).collect()
    }
}

/// Meshes that are ready to be written.
#[derive(Debug)]
pub struct Export<'a> {
    /// From back to front.
    pub batches: Vec<Batch<'a>>,
    /// What the format cannot hold, a sentence each.
    pub notes: Vec<String>,
    pub(super) settings: Settings,
    pub(super) images: gltf::Images<'a>,
}

impl<'a> Export<'a> {
    /// The meshes of the shapes that are neither hidden nor references.
    pub fn of(shapes: &'a [Shape], settings: &Settings) -> Result<Self, ExportError> {
        let is_length = |value: f64| value > 0.0 && value <= MAX_COORDINATE;
        if !is_length(settings.scale) || !settings.extrude.is_none_or(is_length) {
            return Err(ExportError::Unfit("The scale and the depth must be above 0 and at most 1e30.".to_owned()));
        }
        if settings.format == Format::Svg && settings.extrude.is_some() {
            return Err(ExportError::Unfit("SVG is flat, and cannot hold an extrusion.".to_owned()));
        }
        // OBJ has no alpha, so a fringe would be solid there.
        let has_fringes = settings.extrude.is_none() && !matches!(settings.format, Format::Obj | Format::Svg);
        let mut layers = flat_meshes(shapes, has_fringes)?;
        let own_points = layers.iter().flat_map(|Layer { mesh, .. }| &mesh.positions[..mesh.ring_end as usize]);
        let bounds = Bounds::of(own_points.copied());
        let merges = settings.format == Format::Three || (settings.merge && settings.format != Format::Svg);
        let step = stack(&mut layers, settings, bounds.extent());
        let placing = Placing::new(settings, bounds, step, merges);
        let placed = layers.into_par_iter().map(|layer| placing.batch(layer));
        let (mut batches, dropped): (Vec<Batch>, Vec<usize>) = placed.collect::<Result<_, _>>()?;
        if merges && !batches.is_empty() {
            batches = vec![merged(batches, settings.format)];
        }

        let mut notes = Vec::new();
        if let dropped @ 1.. = dropped.into_iter().sum() {
            notes.push(format!("Left out {} that rounding flattens.", counted(dropped, "triangle")));
        }
        let has_texture = batches.iter().flat_map(|batch| &batch.parts).any(|part| part.texture.is_some());
        if has_texture && matches!(settings.format, Format::Obj | Format::Svg) {
            notes.push("This format does not name the textures.".to_owned());
        }
        let is_posed = batches.iter().flat_map(|batch| &batch.parts).any(|part| !part.shape.poses().is_empty());
        if is_posed && !settings.format.has_poses() {
            notes.push("This format holds only the rest pose.".to_owned());
        }
        let images = if settings.format == Format::Glb {
            gltf::Images::of(&batches).map_err(ExportError::Unfit)?
        } else {
            gltf::Images::default()
        };
        Ok(Self { batches, notes, settings: settings.clone(), images })
    }

    /// "2 meshes, 40 vertices, 38 triangles".
    pub fn summary(&self) -> String {
        let sum = |count: fn(&Solid) -> usize| self.batches.iter().map(|batch| count(&batch.solid)).sum::<usize>();
        let meshes =
            if self.batches.len() == 1 { "1 mesh".to_owned() } else { format!("{} meshes", self.batches.len()) };
        format!(
            "{meshes}, {} vertices, {}",
            sum(|solid| solid.positions.len()),
            counted(sum(|solid| solid.triangles.len()), "triangle")
        )
    }

    /// Writes the file. Images that are not embedded are named relative to `folder`, if there is one.
    pub fn write(&self, out: &mut dyn Write, folder: Option<&Path>) -> io::Result<()> {
        match self.settings.format {
            Format::Json => mesh_json::write(out, self, folder),
            Format::Three => three_json::write(out, self.batches.first().unwrap_or(&Batch::default()), folder),
            Format::Glb => gltf::write(out, self),
            Format::Obj => obj::write(out, &self.batches),
            Format::Svg => svg::write(out, self),
        }
    }
}

/// Each fill and each border, from back to front.
fn flat_meshes(shapes: &[Shape], has_fringes: bool) -> Result<Vec<Layer<'_>>, ExportError> {
    let exported = shapes.par_iter().filter(|shape| shape.details.is_exported());
    let (layers, errors): (Vec<_>, Vec<_>) = exported.partition_map(|shape| match shape.dressed_with(has_fringes) {
        Ok(Dressed { fill, border }) => {
            let layer = |is_border, mesh| Layer { shape, is_border, mesh, level: 0 };
            Either::Left([Some(layer(false, fill)), border.map(|mesh| layer(true, mesh))])
        }
        Err(error) => Either::Right((shape.details.name.clone(), error)),
    });
    let layers = layers.into_iter().flatten().flatten().filter(|layer| !layer.mesh.triangles.is_empty());
    if errors.is_empty() { Ok(layers.collect()) } else { Err(ExportError::Shapes(errors)) }
}

/// Gives the layers their levels, and returns the height of one level in the document's units.
fn stack(layers: &mut [Layer], settings: &Settings, extent: f64) -> f64 {
    if settings.format.is_single() {
        stacking::assign_levels(layers, extent);
    } else if settings.extrude.is_some() {
        // In mesh JSON every fill has exactly the depth that was asked for, and only a border over one stands out.
        for layer in layers.iter_mut().filter(|layer| layer.is_border) {
            layer.level = layer.shape.details.style.border.is_some_and(|border| border.side != Side::Outside).into();
        }
    }
    let highest = layers.iter().map(|layer| layer.level).max().unwrap_or(0).max(1);
    // Each step is enough for a 24-bit depth buffer, and all together are too little to see.
    let room = (0.02 * extent).min(settings.extrude.map_or(f64::INFINITY, |depth| 0.1 * depth));
    let step = (2e-4 * extent).min(room / f64::from(highest));
    if settings.extrude.is_some() {
        stacking::part_walls(layers, step);
    }
    step
}

fn merged(batches: Vec<Batch>, format: Format) -> Batch {
    let has_colors = batches.iter().any(|batch| !batch.solid.colors.is_empty());
    let mut all = Batch { offset: batches[0].offset, ..Batch::default() };
    for Batch { mut solid, mut parts, .. } in batches {
        let shifted = |range: &Range<usize>, by: usize| range.start + by..range.end + by;
        for part in &mut parts {
            if has_colors {
                // In OBJ, white is how a vertex has no colour beside others that do.
                let blank = if format == Format::Obj { Color::WHITE } else { part.shape.details.style.fill() };
                solid.colors.resize(solid.positions.len(), blank.0);
            }
            (part.vertices, part.triangles) = (
                shifted(&part.vertices, all.solid.positions.len()),
                shifted(&part.triangles, all.solid.triangles.len()),
            );
        }
        all.parts.extend(parts);
        all.solid.append(solid);
    }
    all
}
