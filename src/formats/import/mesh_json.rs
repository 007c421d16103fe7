//! Reads mesh JSON, to audit it or to edit its rings.

use crate::document::{Details, MAX_SHAPES, Polygon, Shape, Source};
use crate::formats::json::{Number, quoted};
use crate::formats::limits::AtMost;
use crate::formats::{ForeignMesh, Import, ReadError};
use crate::geometry::{Quality, Rings};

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
    let File { version, meshes } = serde_json::from_str(text)?;
    let mut import = Import::from("mesh JSON");
    if version > 1 {
        return Err(ReadError::new(format!(
            "it is version {version} mesh JSON, which needs a newer Shapewright"
        )));
    }
    for Entry {
        name,
        positions,
        mut indices,
        mut ring_starts,
        ring_end,
        fringe_start,
    } in meshes.0
    {
        let blame = |cause: String| ReadError::new(format!("mesh {}: {cause}", quoted(&name)));
        let positions = import.points_of(
            3,
            &positions
                .into_iter()
                .map(|number| number.0)
                .collect::<Vec<_>>(),
        )?;
        indices.truncate(fringe_start.unwrap_or(usize::MAX));
        ring_starts.push(ring_end.unwrap_or(usize::MAX).min(positions.len()));
        if !ring_starts.is_sorted() {
            return Err(blame(
                "its ringStarts are out of order or past the last vertex".to_owned(),
            ));
        }
        let rings = Rings::new(
            ring_starts
                .array_windows()
                .map(|&[start, end]| positions[start..end].iter().copied()),
        );
        let mesh = ForeignMesh::new(
            &name,
            positions,
            &indices,
            (rings.ring_count() > 0).then_some(rings),
        )
        .map_err(blame)?;
        if let Some(rings) = mesh.rings.clone() {
            let mut polygon = Polygon::new(rings, Quality::Fast);
            polygon.topology.kept = mesh.triangles[..].into();
            import.add(Shape {
                details: Details::named(&name),
                source: Source::Polygon(polygon),
            })?;
        }
        import.add_mesh(mesh)?;
    }
    Ok(import)
}
