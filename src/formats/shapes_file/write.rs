//! Writes a document.

use core::fmt::NumBuffer;
use std::io::{self, Write};

use serde::Serialize;

use super::records::{BorderRecord, ContourRecord, GradientRecord, Hex, NodeRecord, UvRecord};
use super::version::{AXES, Version};
use super::{FORMAT, Kind};
use crate::document::{Contour, Details, Extras, Shape, Source, UvMode};
use crate::formats::json::{Number, Pair, quoted};
use crate::formats::{array, files};
use crate::geometry::{Point, Quality};
use crate::mesh::{Circle, TransformedCircle};

/// Writes a document. `extras` are the unknown top-level fields that it was read with.
/// Images are named relative to `folder`, if there is one.
pub fn write(
    out: &mut dyn Write,
    shapes: &[Shape],
    extras: &Extras,
    folder: Option<&std::path::Path>,
) -> io::Result<()> {
    let version = Version::needed_for(shapes);
    write!(out, "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {}", version as u8)?;
    write_extras(out, 2, extras)?;
    write!(out, ",\n  \"shapes\": ")?;
    write_list(out, 2, shapes, |out, shape| write_shape(out, shape, version, folder))?;
    writeln!(out, "\n}}")
}

fn key(out: &mut dyn Write, key: &str) -> io::Result<()> {
    write!(out, ",\n      \"{key}\": ")
}

/// Writes a field on one line, if it has a value.
fn field(out: &mut dyn Write, name: &str, value: Option<impl Serialize>) -> io::Result<()> {
    value.map_or(Ok(()), |value| key(out, name).and_then(|()| Ok(serde_json::to_writer(out, &value)?)))
}

fn write_shape(
    out: &mut dyn Write,
    Shape { details, source }: &Shape,
    version: Version,
    folder: Option<&std::path::Path>,
) -> io::Result<()> {
    let write_ring = |out: &mut dyn Write, indent: usize, ring: &[Point]| {
        write_rows(out, indent, ring, |point| [point.x, point.y], |text, number| Number(number).push_to(text))
    };
    let kind = match source {
        Source::Circle(_) | Source::TransformedCircle(_) => Kind::Circle,
        Source::Polygon(_) => Kind::Polygon,
        Source::Path(..) => Kind::Path,
    };
    write!(out, "{{\n      \"name\": {}", quoted(&details.name))?;
    field(out, "kind", Some(kind))?;
    write_details(out, details, folder)?;
    write_extras(out, 6, &version.spell_extras(&details.extras))?;
    let polygon = match source {
        Source::Circle(circle) => return write_circle(out, *circle, None),
        Source::TransformedCircle(TransformedCircle { circle, axes }) => {
            return write_circle(out, *circle, Some(*axes));
        }
        Source::Polygon(polygon) => {
            key(out, "outline").and_then(|()| write_ring(out, 6, polygon.rings.iter().next().unwrap_or_default()))?;
            key(out, "holes").and_then(|()| {
                write_list(out, 6, polygon.rings.iter().skip(1), |out, hole| write_ring(out, 8, hole))
            })?;
            polygon
        }
        Source::Path(path, polygon) => {
            key(out, "contours").and_then(|()| write_list(out, 6, &path.contours, write_contour))?;
            field(out, "tolerance", Some(Number(path.tolerance)))?;
            field(out, "steps", Some(&path.steps).filter(|steps| !steps.is_empty()))?;
            polygon
        }
    };
    field(out, "delaunay", Some(polygon.quality == Quality::Delaunay))?;
    field(out, "lockTopology", polygon.is_locked.then_some(true))?;
    if !polygon.poses.is_empty() {
        key(out, "poses")?;
        write_list(out, 6, &polygon.poses, |out, pose| {
            write!(out, "{{\"name\": {}, \"points\": ", quoted(&pose.name))?;
            write_ring(out, 8, &pose.points).and_then(|()| write!(out, "}}"))
        })?;
    }
    if !polygon.kept.is_empty() {
        key(out, "triangles")?;
        write_rows(
            out,
            6,
            &polygon.kept,
            |&triangle| triangle,
            |text, vertex| text.extend_from_slice(vertex.format_into(&mut NumBuffer::new()).as_bytes()),
        )?;
    }
    write!(out, "\n    }}")
}

fn write_details(out: &mut dyn Write, details: &Details, folder: Option<&std::path::Path>) -> io::Result<()> {
    let style = &details.style;
    field(out, "color", style.color.map(Hex))?;
    field(out, "gradient", style.gradient.map(GradientRecord::from))?;
    field(out, "border", style.border.map(BorderRecord::from))?;
    field(out, "fringe", (style.fringe > 0.0).then_some(Number(style.fringe)))?;
    field(out, "texture", style.texture.as_ref().map(|image| files::relative(image, folder)))?;
    field(out, "uv", (style.uv != UvMode::Stretch).then(|| UvRecord::from(style.uv)))?;
    for (name, is_set) in [("hidden", details.hidden), ("locked", details.locked), ("reference", details.is_reference)]
    {
        field(out, name, is_set.then_some(true))?;
    }
    Ok(())
}

/// The last fields of a circle.
fn write_circle(out: &mut dyn Write, circle: Circle, axes: Option<[Point; 2]>) -> io::Result<()> {
    key(out, "center")?;
    write!(out, "{}", Pair(circle.center))?;
    field(out, "radius", Some(Number(circle.radius)))?;
    field(out, "segments", Some(circle.segments))?;
    field(out, AXES, axes.map(|axes| axes.map(Pair)))?;
    write!(out, "\n    }}")
}

fn write_contour(out: &mut dyn Write, contour: &Contour) -> io::Result<()> {
    match contour {
        Contour::Primitive(primitive) => Ok(serde_json::to_writer(out, &ContourRecord::from(*primitive))?),
        Contour::Nodes(nodes) => {
            write!(out, "{{\"nodes\": ")?;
            write_list(out, 8, nodes, |out, node| Ok(serde_json::to_writer(out, &NodeRecord::from(node))?))?;
            write!(out, "}}")
        }
    }
}

fn write_extras(out: &mut dyn Write, indent: usize, extras: &Extras) -> io::Result<()> {
    extras.iter().try_for_each(|(key, value)| write!(out, ",\n{:indent$}{}: {value}", "", quoted(key)))
}

/// An array with an item on each line.
fn write_list<T>(
    out: &mut dyn Write,
    indent: usize,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    let (margin, mut separator) = (" ".repeat(indent), "[");
    for item in items {
        write!(out, "{separator}\n{margin}  ")?;
        write_item(out, item)?;
        separator = ",";
    }
    if separator == "[" { write!(out, "[]") } else { write!(out, "\n{margin}]") }
}

/// The same for the long arrays, whose items are a few numbers each.
fn write_rows<T: Sync, N, const LENGTH: usize>(
    out: &mut dyn Write,
    indent: usize,
    items: &[T],
    numbers: impl Fn(&T) -> [N; LENGTH] + Sync,
    spell: impl Fn(&mut Vec<u8>, N) + Sync,
) -> io::Result<()> {
    let margin = format!("\n{:indent$}", "");
    array::write_array(out, items, &margin, |text, item| {
        text.extend_from_slice(margin.as_bytes());
        for (place, number) in numbers(item).into_iter().enumerate() {
            text.extend_from_slice(if place == 0 { b"  [" } else { b", " });
            spell(text, number);
        }
        text.extend_from_slice(b"],");
    })
}
