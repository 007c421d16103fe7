//! The document format, `.shapes`: JSON with one point or triangle a line, so that it diffs well.

mod records;

use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::json;

use self::records::{BorderRecord, ContourRecord, GradientRecord, Hex, Length, NodeRecord, PoseRecord, UvRecord};
use super::json::{Number, Pair, quoted};
use super::limits::AtMost;
use super::{Import, ReadError, files};
use crate::document::{
    Contour, Details, Extras, Limit, MAX_CONTOURS, MAX_POINTS, MAX_SHAPES, Path, Polygon, Shape, Source, Style, UvMode,
};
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
    shapes: AtMost<Entry, MAX_SHAPES>,
    #[serde(flatten)]
    extras: Extras,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Circle,
    Polygon,
    Path,
}

#[derive(Deserialize)]
struct Entry {
    name: Option<String>,
    kind: Kind,
    #[serde(default)]
    hidden: bool,
    #[serde(default)]
    locked: bool,
    #[serde(default)]
    reference: bool,
    color: Option<Hex>,
    gradient: Option<GradientRecord>,
    border: Option<BorderRecord>,
    fringe: Option<Length>,
    texture: Option<PathBuf>,
    uv: Option<UvRecord>,
    center: Option<Pair>,
    radius: Option<Number>,
    segments: Option<u32>,
    outline: Option<Vec<Pair>>,
    holes: Option<Vec<Vec<Pair>>>,
    contours: Option<AtMost<ContourRecord, MAX_CONTOURS>>,
    tolerance: Option<Length>,
    #[serde(default)]
    steps: Vec<[u32; 2]>,
    #[serde(default)]
    delaunay: bool,
    #[serde(default)]
    triangles: Vec<Triangle>,
    #[serde(default, rename = "lockTopology")]
    lock_topology: bool,
    #[serde(default)]
    poses: Vec<PoseRecord>,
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
    super::export::Settings::of(&extras)?;
    import.document = Some(extras);
    for (number, entry) in (1..).zip(shapes.0) {
        let name = entry.name.clone().unwrap_or_else(|| format!("Shape {number}"));
        let blame = |cause| ReadError::new(format!("shape {number} ({}): {cause}", quoted(&name)));
        import.add(entry.into_shape(name.clone()).map_err(blame)?)?;
    }
    Ok(import)
}

impl Entry {
    fn into_shape(self, name: String) -> Result<Shape, String> {
        let fields = [
            (Kind::Circle, self.center.is_some() || self.radius.is_some() || self.segments.is_some()),
            (Kind::Polygon, self.outline.is_some() || self.holes.is_some() || !self.poses.is_empty()),
            (Kind::Path, self.contours.is_some() || self.tolerance.is_some() || !self.steps.is_empty()),
            (Kind::Polygon, self.kind == Kind::Circle && (self.lock_topology || !self.triangles.is_empty())),
        ];
        if let Some((other, _)) = fields.into_iter().find(|&(kind, is_there)| is_there && kind != self.kind) {
            return Err(format!("it is a {}, but has the fields of a {}", json!(self.kind), json!(other)));
        }
        let quality = if self.delaunay { Quality::Delaunay } else { Quality::Fast };
        let mut source = match self.kind {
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
                let poses = PoseRecord::all(self.poses, rings.points().len())?;
                Source::Polygon(Polygon { kept: self.triangles, poses, ..Polygon::new(rings, quality) })
            }
            Kind::Path => {
                let contours =
                    self.contours.filter(|contours| !contours.0.is_empty()).ok_or("a path needs a contour")?.0;
                let path = Path::new(contours.into_iter().map(Contour::try_from).collect::<Result<_, _>>()?);
                let tolerance = self.tolerance.map_or(path.tolerance, |tolerance| tolerance.0);
                let path = Path { tolerance, steps: self.steps, ..path };
                let flat = path.flatten_within(MAX_POINTS).ok_or(format!("it flattens to {}", Limit::Points))?;
                Source::Path(path, Polygon { kept: self.triangles, ..Polygon::new(flat.rings, quality) })
            }
        };
        if let Source::Polygon(polygon) | Source::Path(_, polygon) = &mut source {
            polygon.is_locked = self.lock_topology || !polygon.poses.is_empty();
        }
        let style = Style {
            color: self.color.map(|color| color.0),
            gradient: self.gradient.map(Into::into),
            border: self.border.map(Into::into),
            fringe: self.fringe.map_or(0.0, |fringe| fringe.0),
            texture: self.texture,
            uv: self.uv.map_or(Ok(UvMode::Stretch), UvMode::try_from)?,
        };
        let details = Details {
            name,
            hidden: self.hidden,
            locked: self.locked,
            is_reference: self.reference,
            style,
            extras: self.extras,
        };
        Ok(Shape { details, source })
    }
}

/// Writes a document. `extras` are the unknown top-level fields that it was read with.
/// Images are named relative to `folder`, if there is one.
pub fn write(
    out: &mut dyn Write,
    shapes: &[Shape],
    extras: &Extras,
    folder: Option<&std::path::Path>,
) -> io::Result<()> {
    write!(out, "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION}")?;
    write_extras(out, 2, extras)?;
    write!(out, ",\n  \"shapes\": ")?;
    write_list(out, 2, shapes, |out, shape| write_shape(out, shape, folder))?;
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
    folder: Option<&std::path::Path>,
) -> io::Result<()> {
    let write_ring = |out: &mut dyn Write, indent: usize, ring: &[Point]| {
        write_list(out, indent, ring, |out, &point| write!(out, "{}", Pair(point)))
    };
    let kind = match source {
        Source::Circle(_) => Kind::Circle,
        Source::Polygon(_) => Kind::Polygon,
        Source::Path(..) => Kind::Path,
    };
    write!(out, "{{\n      \"name\": {}", quoted(&details.name))?;
    field(out, "kind", Some(kind))?;
    write_details(out, details, folder)?;
    let polygon = match source {
        Source::Circle(circle) => {
            key(out, "center").and_then(|()| write!(out, "{}", Pair(circle.center)))?;
            field(out, "radius", Some(Number(circle.radius)))?;
            field(out, "segments", Some(circle.segments))?;
            return write!(out, "\n    }}");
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
        key(out, "triangles")
            .and_then(|()| write_list(out, 6, &polygon.kept, |out, [a, b, c]| write!(out, "[{a}, {b}, {c}]")))?;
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
    write_extras(out, 6, &details.extras)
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
