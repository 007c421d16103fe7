//! Mesh JSON: flat arrays that go to a GPU as they are.

use std::io::{self, Write};
use std::path::Path;

use super::array;
use super::batch::{Batch, Part};
use super::settings::Settings;
use crate::formats::disk;
use crate::formats::json::quoted;
use crate::formats::schema::MESH_FORMAT;
use crate::mesh::IndexType;

pub(super) fn write(
    out: &mut dyn Write,
    batches: &[Batch],
    settings: &Settings,
    folder: Option<&Path>,
) -> io::Result<()> {
    write!(
        out,
        "{{\"format\": \"{MESH_FORMAT}\", \"version\": 1, \"meshes\": ["
    )?;
    for (number, batch @ Batch { solid, parts, .. }) in batches.iter().enumerate() {
        let key = |out: &mut dyn Write, key: &str| write!(out, ",\n   \"{key}\": ");
        write!(
            out,
            "{}\n  {{\"name\": {}, \"mode\": \"triangles\"",
            if number == 0 { "" } else { "," },
            quoted(batch.name())
        )?;
        key(out, "positions")
            .and_then(|()| array::doubles(out, &solid.positions, |&position| position))?;
        if !solid.normals.is_empty() {
            key(out, "normals")
                .and_then(|()| array::singles(out, &solid.normals, |&normal| normal))?;
        }
        key(out, "uvs").and_then(|()| array::doubles(out, &solid.uvs, |uv| [uv.x, uv.y]))?;
        if !solid.colors.is_empty() {
            key(out, "colors").and_then(|()| {
                array::singles(out, &solid.colors, |color| {
                    color.map(|channel| f32::from(channel) / 255.0)
                })
            })?;
        }
        key(out, "indexType").and_then(|()| {
            write!(
                out,
                "\"{}\"",
                if solid.index_type() == IndexType::U16 {
                    "u16"
                } else {
                    "u32"
                }
            )
        })?;
        key(out, "indices").and_then(|()| array::integers(out, solid.triangles.as_flattened()))?;
        if !solid.targets.is_empty() {
            key(out, "poses").and_then(|()| {
                array::targets(out, &solid.targets, r#""positions""#, |out, all| {
                    array::doubles(out, all, |&at| at)
                })
            })?;
        }
        match &parts[..] {
            [part] if !settings.merge => write_part(out, part, settings.extrude.is_none(), folder)?,
            _ => key(out, "ranges").and_then(|()| write!(out, "{}", batch.ranges(folder)))?,
        }
        write!(out, "}}")?;
    }
    writeln!(out, "]}}")
}

fn write_part(
    out: &mut dyn Write,
    part: &Part,
    is_flat: bool,
    folder: Option<&Path>,
) -> io::Result<()> {
    if is_flat {
        write!(out, ",\n   \"ringStarts\": ")
            .and_then(|()| array::integers(out, &part.ring_starts))?;
        if (part.ring_end as usize) < part.vertices.len() {
            write!(out, ", \"ringEnd\": {}", part.ring_end)?;
        }
    }
    if part.fringe_triangles > 0 {
        write!(
            out,
            ", \"fringeStart\": {}",
            3 * (part.triangles.len() - part.fringe_triangles)
        )?;
    }
    part.texture.as_ref().map_or(Ok(()), |image| {
        write!(
            out,
            ",\n   \"texture\": {}",
            quoted(&disk::relative(image, folder))
        )
    })
}
