//! Wavefront OBJ, with uvs, and with vertex colours after each position as Godot, Blender and three.js read them.

use std::io::{self, Write};

use super::array::single;
use super::batch::Batch;

fn line(
    out: &mut dyn Write,
    keyword: &str,
    numbers: impl IntoIterator<Item = f32>,
) -> io::Result<()> {
    out.write_all(keyword.as_bytes())?;
    for number in numbers {
        out.write_all(b" ")?;
        out.write_all(single(number, &mut zmij::Buffer::new()).as_bytes())?;
    }
    out.write_all(b"\n")
}

/// OBJ has no quoting: a space ends a name, `#` starts a comment, and a backslash joins the next line.
fn word(name: &str) -> String {
    let word = name.replace(
        |letter: char| {
            letter.is_whitespace() || letter.is_control() || matches!(letter, '#' | '\\')
        },
        "_",
    );
    if word.is_empty() {
        "_".to_owned()
    } else {
        word
    }
}

pub(super) fn write(out: &mut dyn Write, batches: &[Batch]) -> io::Result<()> {
    let has_colors = batches.iter().any(|batch| !batch.solid.colors.is_empty());
    let mut first = 1;
    for batch @ Batch { solid, parts, .. } in batches {
        writeln!(out, "o {}", word(batch.name()))?;
        for (vertex, position) in solid.positions.iter().enumerate() {
            // Readers expect a colour on every vertex or on none.
            let color = solid
                .colors
                .get(vertex)
                .unwrap_or(&[u8::MAX; 4])
                .iter()
                .take(if has_colors { 3 } else { 0 });
            line(
                out,
                "v",
                position
                    .iter()
                    .map(|&c| c as f32)
                    .chain(color.map(|&channel| f32::from(channel) / 255.0)),
            )?;
        }
        solid
            .uvs
            .iter()
            .try_for_each(|uv| line(out, "vt", [uv.x as f32, uv.y as f32]))?;
        solid
            .normals
            .iter()
            .try_for_each(|&normal| line(out, "vn", normal))?;
        for part in parts {
            // A group would split the mesh again in most readers.
            if parts.len() > 1 {
                writeln!(out, "# {}", word(&part.name))?;
            }
            for triangle in &solid.triangles[part.triangles.clone()] {
                match triangle.map(|vertex| first + vertex as usize) {
                    [a, b, c] if solid.normals.is_empty() => {
                        writeln!(out, "f {a}/{a} {b}/{b} {c}/{c}")?;
                    }
                    [a, b, c] => writeln!(out, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?,
                }
            }
        }
        first += solid.positions.len();
    }
    Ok(())
}
