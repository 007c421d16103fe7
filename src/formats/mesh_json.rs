//! Mesh JSON: flat arrays that go to a GPU as they are.

use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use super::export::Part;
use super::json::{Number, quoted};
use super::{ForeignMesh, Import, ReadError, files};
use crate::document::{Details, Polygon, Shape, Source};
use crate::geometry::{Exact, Point, Quality, Rings};
use crate::mesh::IndexType;

/// The value of `format`.
pub(super) const FORMAT: &str = "shapewright-mesh";

#[derive(serde::Deserialize)]
struct File {
    version: u64,
    meshes: Vec<Entry>,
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
    for Entry { name, positions, mut indices, mut ring_starts, ring_end, fringe_start } in meshes {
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
        import.shapes.extend(mesh.rings.clone().map(|rings| {
            let polygon = Polygon { rings, quality: Quality::Fast, kept: mesh.triangles.clone() };
            Shape { details: Details::named(&name), source: Source::Polygon(polygon) }
        }));
        import.meshes.push(mesh);
    }
    Ok(import)
}

/// Writes meshes, from back to front. Images are named relative to `folder`, if there is one.
pub fn write(out: &mut dyn Write, parts: &[Part], folder: Option<&Path>) -> io::Result<()> {
    write!(out, "{{\"format\": \"{FORMAT}\", \"version\": 1, \"meshes\": [")?;
    for (number, Part { name, mesh, texture }) in parts.iter().enumerate() {
        let separator = if number == 0 { "" } else { "," };
        write!(out, "{separator}\n  {{\"name\": {}, \"mode\": \"triangles\",\n   \"positions\": ", quoted(name))?;
        write_array(out, &mesh.positions, |text, &position| {
            push_point(text, position);
            text.extend_from_slice(b"0,");
        })?;
        write!(out, ",\n   \"uvs\": ")?;
        write_array(out, &mesh.uvs, |text, &uv| push_point(text, uv))?;
        if !mesh.colors.is_empty() {
            write!(out, ",\n   \"colors\": ")?;
            let spellings: Vec<String> =
                (0..=255u8).map(|channel| format!("{},", f32::from(channel) / 255.0)).collect();
            write_array(out, mesh.colors.as_flattened(), |text, &channel| {
                text.extend_from_slice(spellings[usize::from(channel)].as_bytes())
            })?;
        }
        if let Some(image) = texture {
            write!(out, ",\n   \"texture\": {}", quoted(&files::relative(image, folder)))?;
        }
        let index_type = if mesh.index_type() == IndexType::U16 { "u16" } else { "u32" };
        write!(out, ",\n   \"indexType\": \"{index_type}\",\n   \"indices\": ")?;
        write_array(out, mesh.triangles.as_flattened(), push_index)?;
        write!(out, ",\n   \"ringStarts\": ")?;
        write_array(out, &mesh.ring_starts, push_index)?;
        if (mesh.ring_end as usize) < mesh.positions.len() {
            write!(out, ", \"ringEnd\": {}", mesh.ring_end)?;
        }
        if mesh.fringe_triangles > 0 {
            write!(out, ", \"fringeStart\": {}", 3 * (mesh.triangles.len() - mesh.fringe_triangles))?;
        }
        write!(out, "}}")?;
    }
    writeln!(out, "]}}")
}

fn push_point(text: &mut Vec<u8>, point: Point) {
    for coordinate in [point.x, point.y] {
        text.extend_from_slice(Exact(coordinate).spell(&mut zmij::Buffer::new()).as_bytes());
        text.push(b',');
    }
}

fn push_index(text: &mut Vec<u8>, &index: &u32) {
    text.extend_from_slice(itoa::Buffer::new().format(index).as_bytes());
    text.push(b',');
}

/// `push` ends each item with a comma.
fn write_array<T: Sync>(out: &mut dyn Write, items: &[T], push: impl Fn(&mut Vec<u8>, &T) + Sync) -> io::Result<()> {
    const CHUNK: usize = 4096;
    let spell = |chunk: &[T]| {
        let mut text = Vec::with_capacity(8 * size_of_val(chunk) / 3);
        chunk.iter().for_each(|item| push(&mut text, item));
        text
    };
    let mut pending = vec![b'['];
    for batch in items.chunks(16 * CHUNK) {
        for text in batch.par_chunks(CHUNK).map(spell).collect::<Vec<_>>() {
            out.write_all(&std::mem::replace(&mut pending, text))?;
        }
    }
    pending.pop_if(|last| *last == b',');
    pending.push(b']');
    out.write_all(&pending)
}
