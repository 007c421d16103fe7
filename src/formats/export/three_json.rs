//! three.js `BufferGeometry` JSON. It holds one geometry, so several shapes become groups.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::array;
use super::batch::{Batch, Part};
use crate::document::Color;
use crate::mesh::IndexType;

pub(super) fn write(
    out: &mut dyn Write,
    batch @ Batch { solid, parts, .. }: &Batch,
    folder: Option<&Path>,
) -> io::Result<()> {
    let metadata = json!({"version": 4.7, "type": "BufferGeometry", "generator": "Shapewright"});
    write!(
        out,
        r#"{{"metadata": {metadata}, "type": "BufferGeometry", "name": {},"#,
        json!(batch.name())
    )?;
    write!(
        out,
        "\n \"userData\": {},\n \"data\": {{\"attributes\": {{",
        json!({"ranges": batch.ranges(folder)})
    )?;
    let begin = |out: &mut dyn Write, name: &str, size: usize| {
        let before = if name == "position" { "" } else { "}," };
        write!(
            out,
            "{before}\n  \"{name}\": {{\"itemSize\": {size}, \"type\": \"Float32Array\", \"normalized\": false, \"array\": "
        )
    };
    begin(out, "position", 3).and_then(|()| {
        array::singles(out, &solid.positions, |position| position.map(|c| c as f32))
    })?;
    if !solid.normals.is_empty() {
        begin(out, "normal", 3)
            .and_then(|()| array::singles(out, &solid.normals, |&normal| normal))?;
    }
    begin(out, "uv", 2)
        .and_then(|()| array::singles(out, &solid.uvs, |uv| [uv.x as f32, uv.y as f32]))?;
    if !solid.colors.is_empty() {
        begin(out, "color", 4)
            .and_then(|()| array::singles(out, &solid.colors, |&color| Color(color).linear()))?;
    }
    let bits = if solid.index_type() == IndexType::U16 {
        16
    } else {
        32
    };
    write!(out, "}}}},")?;
    if !solid.targets.is_empty() {
        write!(out, "\n  \"morphAttributes\": {{\"position\": ")?;
        array::targets(
            out,
            &solid.targets,
            r#""itemSize": 3, "type": "Float32Array", "array""#,
            |out, all| array::singles(out, all, |position| position.map(|c| c as f32)),
        )?;
        write!(out, "}},")?;
    }
    write!(
        out,
        "\n  \"index\": {{\"type\": \"Uint{bits}Array\", \"array\": "
    )?;
    array::integers(out, solid.triangles.as_flattened())?;
    let group = |(number, part): (usize, &Part)| json!({"start": 3 * part.triangles.start, "count": 3 * part.triangles.len(), "materialIndex": number});
    writeln!(
        out,
        "}},\n  \"groups\": {}}}}}",
        parts
            .iter()
            .enumerate()
            .map(group)
            .collect::<serde_json::Value>()
    )
}
