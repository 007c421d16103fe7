//! The document format, `.shapes`: JSON with one point or triangle a line, so that it diffs well.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Deserialize;

use super::json::{Number, Pair, quoted};
use super::{Import, ReadError};
use crate::document::{Color, Details, Extras, Polygon, Shape, Source};
use crate::geometry::{Point, Quality, Rings, Triangle};
use crate::mesh::{Circle, MAX_SEGMENTS};

/// The value of `format`.
pub(super) const FORMAT: &str = "shapewright";
const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
struct File {
    shapes: Vec<Entry>,
    #[serde(flatten)]
    extras: Extras,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Circle,
    Polygon,
}

#[derive(Deserialize)]
struct Entry {
    name: Option<String>,
    kind: Kind,
    #[serde(default)]
    hidden: bool,
    color: Option<String>,
    center: Option<Pair>,
    radius: Option<Number>,
    segments: Option<u32>,
    outline: Option<Vec<Pair>>,
    holes: Option<Vec<Vec<Pair>>>,
    #[serde(default)]
    delaunay: bool,
    #[serde(default)]
    triangles: Vec<Triangle>,
    #[serde(flatten)]
    extras: Extras,
}

/// Reads a document.
pub fn read(text: &str) -> Result<Import, ReadError> {
    let header: Header = serde_json::from_str(text)?;
    match (header.format.as_deref(), header.version) {
        (Some(FORMAT), Some(VERSION)) => {}
        (Some(FORMAT), Some(version)) if version > VERSION => {
            return Err(ReadError::new(format!("it is a version {version} document, which needs a newer Shapewright")));
        }
        _ => return Err(ReadError::new(r#"a document needs "format": "shapewright" and "version": 1"#)),
    }
    let File { shapes, mut extras } = serde_json::from_str(text)?;
    extras.retain(|key, _| key != "format" && key != "version");
    let mut import = Import::from("a Shapewright document");
    import.document = Some(extras);
    for (number, entry) in (1..).zip(shapes) {
        let name = entry.name.clone().unwrap_or_else(|| format!("Shape {number}"));
        let blame = |cause| ReadError::new(format!("shape {number} ({}): {cause}", quoted(&name)));
        import.shapes.push(entry.into_shape(name.clone()).map_err(blame)?);
    }
    Ok(import)
}

impl Entry {
    fn into_shape(self, name: String) -> Result<Shape, String> {
        let color = self
            .color
            .map(|text| parse_color(&text).ok_or(format!("{} is not a colour like \"#5b8def\"", quoted(&text))));
        let source = match self.kind {
            Kind::Circle if self.outline.is_some() || self.holes.is_some() => {
                return Err("a circle cannot have an outline or holes".to_owned());
            }
            Kind::Circle => {
                let default = Circle::default();
                let segments = self.segments.unwrap_or(default.segments);
                if segments > MAX_SEGMENTS {
                    return Err(format!("it has {segments} segments, and the limit is {MAX_SEGMENTS}"));
                }
                let radius = self.radius.map_or(default.radius, |radius| radius.0);
                Source::Circle(Circle { center: self.center.map_or(default.center, Point::from), radius, segments })
            }
            Kind::Polygon => {
                let outline = self.outline.ok_or("a polygon needs an outline")?;
                let rings = Rings::new([outline].into_iter().chain(self.holes.unwrap_or_default()));
                let quality = if self.delaunay { Quality::Delaunay } else { Quality::Fast };
                Source::Polygon(Polygon { rings, quality, kept: self.triangles })
            }
        };
        let color = color.transpose()?.unwrap_or_default();
        Ok(Shape { details: Details { name, hidden: self.hidden, color, extras: self.extras }, source })
    }
}

fn parse_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Color([red, green, blue]))
}

/// Writes a document. `extras` are the unknown top-level fields that it was read with.
pub fn write(out: &mut dyn Write, shapes: &[Shape], extras: &Extras) -> io::Result<()> {
    write!(out, "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION}")?;
    write_extras(out, 2, extras)?;
    write!(out, ",\n  \"shapes\": ")?;
    write_list(out, 2, shapes, write_shape)?;
    writeln!(out, "\n}}")
}

fn write_shape(out: &mut dyn Write, Shape { details, source }: &Shape) -> io::Result<()> {
    let field = |out: &mut dyn Write, key: &str, value: &dyn Display| write!(out, ",\n      \"{key}\": {value}");
    let write_ring = |out: &mut dyn Write, indent: usize, ring: &[Point]| {
        write_list(out, indent, ring, |out, &point| write!(out, "{}", Pair(point)))
    };
    let Color([red, green, blue]) = details.color;
    write!(out, "{{\n      \"name\": {}", quoted(&details.name))?;
    field(out, "kind", &quoted(if matches!(source, Source::Circle(_)) { "circle" } else { "polygon" }))?;
    field(out, "color", &format_args!("\"#{red:02x}{green:02x}{blue:02x}\""))?;
    if details.hidden {
        field(out, "hidden", &true)?;
    }
    write_extras(out, 6, &details.extras)?;
    match source {
        Source::Circle(circle) => {
            field(out, "center", &Pair(circle.center))?;
            field(out, "radius", &Number(circle.radius))?;
            field(out, "segments", &circle.segments)?;
        }
        Source::Polygon(Polygon { rings, quality, kept }) => {
            field(out, "delaunay", &(*quality == Quality::Delaunay))?;
            field(out, "outline", &"")?;
            write_ring(out, 6, rings.iter().next().unwrap_or_default())?;
            field(out, "holes", &"")?;
            write_list(out, 6, rings.iter().skip(1), |out, hole| write_ring(out, 8, hole))?;
            if !kept.is_empty() {
                field(out, "triangles", &"")?;
                write_list(out, 6, kept, |out, [a, b, c]| write!(out, "[{a}, {b}, {c}]"))?;
            }
        }
    }
    write!(out, "\n    }}")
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
