//! Mesh JSON: flat arrays that go to a GPU as they are.

use std::io::{self, Write};

use rayon::prelude::*;

use super::json::quoted;
use crate::geometry::{Exact, Point};
use crate::mesh::{IndexType, Mesh};

/// The value of `format`.
pub(super) const FORMAT: &str = "shapewright-mesh";

/// Writes named meshes, from back to front.
pub fn write(out: &mut dyn Write, meshes: &[(&str, Mesh)]) -> io::Result<()> {
    write!(out, "{{\"format\": \"{FORMAT}\", \"version\": 1, \"meshes\": [")?;
    for (number, (name, mesh)) in meshes.iter().enumerate() {
        let separator = if number == 0 { "" } else { "," };
        write!(out, "{separator}\n  {{\"name\": {}, \"mode\": \"triangles\",\n   \"positions\": ", quoted(name))?;
        write_array(out, &mesh.positions, |text, &position| {
            push_point(text, position);
            text.extend_from_slice(b"0,");
        })?;
        write!(out, ",\n   \"uvs\": ")?;
        write_array(out, &mesh.uvs, |text, &uv| push_point(text, uv))?;
        let index_type = if mesh.index_type() == IndexType::U16 { "u16" } else { "u32" };
        write!(out, ",\n   \"indexType\": \"{index_type}\",\n   \"indices\": ")?;
        write_array(out, mesh.triangles.as_flattened(), push_index)?;
        write!(out, ",\n   \"ringStarts\": ")?;
        write_array(out, &mesh.ring_starts, push_index)?;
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
