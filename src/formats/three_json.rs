//! three.js `BufferGeometry` JSON. It holds one geometry, so several shapes become groups.

use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;
use serde_json::json;

use super::export::{Batch, Part};
use super::limits::AtMost;
use super::{ForeignMesh, Import, ReadError, array};
use crate::document::{Color, MAX_SHAPES};
use crate::mesh::IndexType;

#[derive(Deserialize)]
struct Geometry {
    name: Option<String>,
    data: Option<Data>,
    #[serde(default)]
    geometries: AtMost<Geometry, MAX_SHAPES>,
}

#[derive(Deserialize)]
struct Data {
    attributes: Attributes,
    index: Option<Attribute>,
}

#[derive(Deserialize)]
struct Attributes {
    position: Attribute,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Attribute {
    item_size: Option<usize>,
    /// `JSON.stringify` writes NaN as null.
    array: Vec<Option<f64>>,
}

impl Attribute {
    fn numbers(self) -> Vec<f64> {
        self.array.into_iter().map(|number| number.unwrap_or(f64::NAN)).collect()
    }
}

/// Reads a geometry, or those in an object's `geometries`. They have no rings.
pub fn read(text: &str, name: &str) -> Result<Import, ReadError> {
    let (mut root, mut import): (Geometry, _) = (serde_json::from_str(text)?, Import::from("three.js JSON"));
    for geometry in std::mem::take(&mut root.geometries.0).into_iter().chain([root]) {
        let Some(Data { attributes: Attributes { position }, index }) = geometry.data else { continue };
        let positions = import.points_of(position.item_size.unwrap_or(3), &position.numbers())?;
        let indices =
            index.map_or_else(|| (0..positions.len()).map(|vertex| vertex as f64).collect(), Attribute::numbers);
        let name = geometry.name.as_deref().filter(|name| !name.is_empty()).unwrap_or(name);
        import.add_mesh(ForeignMesh::new(name, positions, &indices, None).map_err(ReadError::new)?)?;
    }
    import.needing_shapes(
        "it has no positions. Write it with `geometry.toNonIndexed().toJSON()` or from a plain BufferGeometry",
    )
}

pub(super) fn write(
    out: &mut dyn Write,
    batch @ Batch { solid, parts, .. }: &Batch,
    folder: Option<&Path>,
) -> io::Result<()> {
    let metadata = json!({"version": 4.7, "type": "BufferGeometry", "generator": "Shapewright"});
    write!(out, r#"{{"metadata": {metadata}, "type": "BufferGeometry", "name": {},"#, json!(batch.name()))?;
    write!(out, "\n \"userData\": {},\n \"data\": {{\"attributes\": {{", json!({"ranges": batch.ranges(folder)}))?;
    let begin = |out: &mut dyn Write, name: &str, size: usize| {
        let before = if name == "position" { "" } else { "}," };
        write!(
            out,
            "{before}\n  \"{name}\": {{\"itemSize\": {size}, \"type\": \"Float32Array\", \"normalized\": false, \"array\": "
        )
    };
    begin(out, "position", 3)
        .and_then(|()| array::singles(out, &solid.positions, |position| position.map(|c| c as f32)))?;
    if !solid.normals.is_empty() {
        begin(out, "normal", 3).and_then(|()| array::singles(out, &solid.normals, |&normal| normal))?;
    }
    begin(out, "uv", 2).and_then(|()| array::singles(out, &solid.uvs, |uv| [uv.x as f32, uv.y as f32]))?;
    if !solid.colors.is_empty() {
        begin(out, "color", 4).and_then(|()| array::singles(out, &solid.colors, |&color| Color(color).linear()))?;
    }
    let bits = if solid.index_type() == IndexType::U16 { 16 } else { 32 };
    write!(out, "}}}},")?;
    if !solid.targets.is_empty() {
        write!(out, "\n  \"morphAttributes\": {{\"position\": ")?;
        array::targets(out, &solid.targets, r#""itemSize": 3, "type": "Float32Array", "array""#, |out, all| {
            array::singles(out, all, |position| position.map(|c| c as f32))
        })?;
        write!(out, "}},")?;
    }
    write!(out, "\n  \"index\": {{\"type\": \"Uint{bits}Array\", \"array\": ")?;
    array::integers(out, solid.triangles.as_flattened())?;
    let group = |(number, part): (usize, &Part)| json!({"start": 3 * part.triangles.start, "count": 3 * part.triangles.len(), "materialIndex": number});
    writeln!(out, "}},\n  \"groups\": {}}}}}", parts.iter().enumerate().map(group).collect::<serde_json::Value>())
}
