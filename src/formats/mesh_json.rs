//! Mesh JSON: flat arrays that go to a GPU as they are.

use std::io::{self, Write};
use std::path::Path;

use super::export::{Batch, Export, Part};
use super::json::{Number, quoted};
use super::limits::AtMost;
use super::{ForeignMesh, Import, ReadError, array, files};
use crate::document::{Details, MAX_SHAPES, Polygon, Shape, Source};
use crate::geometry::{Quality, Rings};
use crate::mesh::IndexType;

/// The value of `format`.
pub(super) const FORMAT: &str = "shapewright-mesh";

#[derive(serde::Deserialize)]
struct File {
    version: u64,
    meshes: AtMost<Entry, MAX_SHAPES>,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    #[serde(default)]
    name: String,
    positions: Vec<Number>,
    indices: Vec<f64>,
    #[serde(default)]
    ring_starts: Vec<usize>,
    ring_end: Option<usize>,
    fringe_start: Option<usize>,
}

/// Reads each mesh to be audited, and as a shape too if it has `ringStarts`.
pub(super) fn read(text: &str) -> Result<Import, ReadError> {
    let (File { version, meshes }, mut import) = (serde_json::from_str(text)?, Import::from("mesh JSON"));
    if version > 1 {
        return Err(ReadError::new(format!("it is version {version} mesh JSON, which needs a newer Shapewright")));
    }
    for Entry { name, positions, mut indices, mut ring_starts, ring_end, fringe_start } in meshes.0 {
        let blame = |cause: String| ReadError::new(format!("mesh {}: {cause}", quoted(&name)));
        let positions = import.points_of(3, &positions.into_iter().map(|number| number.0).collect::<Vec<_>>())?;
        indices.truncate(fringe_start.unwrap_or(usize::MAX));
        ring_starts.push(ring_end.unwrap_or(usize::MAX).min(positions.len()));
        if !ring_starts.is_sorted() {
            return Err(blame("its ringStarts are out of order or past the last vertex".to_owned()));
        }
        let rings = Rings::new(ring_starts.array_windows().map(|&[start, end]| positions[start..end].iter().copied()));
        let mesh =
            ForeignMesh::new(&name, positions, &indices, (rings.ring_count() > 0).then_some(rings)).map_err(blame)?;
        if let Some(rings) = mesh.rings.clone() {
            let polygon = Polygon { kept: mesh.triangles.clone(), ..Polygon::new(rings, Quality::Fast) };
            import.add(Shape { details: Details::named(&name), source: Source::Polygon(polygon) })?;
        }
        import.add_mesh(mesh)?;
    }
    Ok(import)
}

pub(super) fn write(out: &mut dyn Write, export: &Export, folder: Option<&Path>) -> io::Result<()> {
    write!(out, "{{\"format\": \"{FORMAT}\", \"version\": 1, \"meshes\": [")?;
    for (number, batch @ Batch { solid, parts, .. }) in export.batches.iter().enumerate() {
        let key = |out: &mut dyn Write, key: &str| write!(out, ",\n   \"{key}\": ");
        write!(
            out,
            "{}\n  {{\"name\": {}, \"mode\": \"triangles\"",
            if number == 0 { "" } else { "," },
            quoted(batch.name())
        )?;
        key(out, "positions").and_then(|()| array::doubles(out, &solid.positions, |&position| position))?;
        if !solid.normals.is_empty() {
            key(out, "normals").and_then(|()| array::singles(out, &solid.normals, |&normal| normal))?;
        }
        key(out, "uvs").and_then(|()| array::doubles(out, &solid.uvs, |uv| [uv.x, uv.y]))?;
        if !solid.colors.is_empty() {
            key(out, "colors").and_then(|()| {
                array::singles(out, &solid.colors, |color| color.map(|channel| f32::from(channel) / 255.0))
            })?;
        }
        key(out, "indexType")
            .and_then(|()| write!(out, "\"{}\"", if solid.index_type() == IndexType::U16 { "u16" } else { "u32" }))?;
        key(out, "indices").and_then(|()| array::integers(out, solid.triangles.as_flattened()))?;
        if !solid.targets.is_empty() {
            key(out, "poses").and_then(|()| {
                array::targets(out, &solid.targets, r#""positions""#, |out, all| array::doubles(out, all, |&at| at))
            })?;
        }
        match &parts[..] {
            [part] if !export.settings.merge => write_part(out, part, export.settings.extrude.is_none(), folder)?,
            _ => key(out, "ranges").and_then(|()| write!(out, "{}", batch.ranges(folder)))?,
        }
        write!(out, "}}")?;
    }
    writeln!(out, "]}}")
}

fn write_part(out: &mut dyn Write, part: &Part, is_flat: bool, folder: Option<&Path>) -> io::Result<()> {
    if is_flat {
        write!(out, ",\n   \"ringStarts\": ").and_then(|()| array::integers(out, &part.ring_starts))?;
        if (part.ring_end as usize) < part.vertices.len() {
            write!(out, ", \"ringEnd\": {}", part.ring_end)?;
        }
    }
    if part.fringe_triangles > 0 {
        write!(out, ", \"fringeStart\": {}", 3 * (part.triangles.len() - part.fringe_triangles))?;
    }
    part.texture.map_or(Ok(()), |image| write!(out, ",\n   \"texture\": {}", quoted(&files::relative(image, folder))))
}
