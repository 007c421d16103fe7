//! Reads three.js `BufferGeometry` JSON, to audit it.

use serde::Deserialize;

use crate::document::MAX_SHAPES;
use crate::formats::limits::AtMost;
use crate::formats::{ForeignMesh, Import, ReadError};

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
        self.array
            .into_iter()
            .map(|number| number.unwrap_or(f64::NAN))
            .collect()
    }
}

/// Reads a geometry, or those in an object's `geometries`. They have no rings.
pub fn read(text: &str, name: &str) -> Result<Import, ReadError> {
    let mut root: Geometry = serde_json::from_str(text)?;
    let mut import = Import::from("three.js JSON");
    for geometry in std::mem::take(&mut root.geometries.0)
        .into_iter()
        .chain([root])
    {
        let Some(Data {
            attributes: Attributes { position },
            index,
        }) = geometry.data
        else {
            continue;
        };
        let positions = import.points_of(position.item_size.unwrap_or(3), &position.numbers())?;
        let indices = index.map_or_else(
            || (0..positions.len()).map(|vertex| vertex as f64).collect(),
            Attribute::numbers,
        );
        let name = geometry
            .name
            .as_deref()
            .filter(|name| !name.is_empty())
            .unwrap_or(name);
        import
            .add_mesh(ForeignMesh::new(name, positions, &indices, None).map_err(ReadError::new)?)?;
    }
    import.needing_shapes(
        "it has no positions. Write it with `geometry.toNonIndexed().toJSON()` or from a plain BufferGeometry",
    )
}
