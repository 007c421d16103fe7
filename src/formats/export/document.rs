//! Writes a document.

use std::borrow::Borrow;
use std::io::{self, Write};

use core::fmt::NumBuffer;
use serde::Serialize;

use super::array;
use crate::document::{
    Contour, Details, Extras, Group, GroupKind, Path, Polygon, Shape, Source, Topology, UvMode,
};
use crate::formats::disk;
use crate::formats::json::{Number, Pair, quoted};
use crate::formats::schema::{
    ContourRecord, DOCUMENT_FORMAT, GradientRecord, Hex, Kind, LATEST_VERSION, NodeRecord,
    StrokeRecord, UvRecord, spell_unknown,
};
use crate::geometry::{Point, Quality, UNIT_AXES};
use crate::mesh::TransformedCircle;

/// Writes a document. `extras` are the unknown top-level fields that it was read with.
/// Images are named relative to `folder`, if there is one.
///
/// ```
/// use shapewright::document::{Extras, Shape};
/// use shapewright::formats::shapes_file;
/// use shapewright::geometry::Rings;
///
/// let shapes = [Shape::polygon("Tile", Rings::new([[[0., 0.], [4., 0.], [0., 4.]]]))];
/// let mut file = Vec::new();
/// shapes_file::write(&mut file, &shapes, &Extras::new(), None)?;
/// assert_eq!(shapes_file::read(str::from_utf8(&file)?)?.shapes, shapes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write<S: Borrow<Shape>>(
    out: &mut dyn Write,
    shapes: &[S],
    extras: &Extras,
    folder: Option<&std::path::Path>,
) -> io::Result<()> {
    write!(
        out,
        "{{\n  \"format\": \"{DOCUMENT_FORMAT}\",\n  \"version\": {LATEST_VERSION}"
    )?;
    let mut writer = Writer {
        out,
        folder,
        margin: "\n  ".to_owned(),
    };
    writer.extras(extras)?;
    writer.key("shapes")?;
    writer.list(shapes, |writer, shape| writer.shape(shape.borrow()))?;
    writeln!(writer.out, "\n}}")
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    folder: Option<&'a std::path::Path>,
    /// A line end, and the indent of what is being written.
    margin: String,
}

impl Writer<'_> {
    fn indented(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        self.margin.push_str("  ");
        let written = write(self);
        self.margin.truncate(self.margin.len() - 2);
        written
    }

    fn key(&mut self, key: &str) -> io::Result<()> {
        write!(self.out, ",{}\"{key}\": ", self.margin)
    }

    fn value(&mut self, value: &impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut *self.out, value)?)
    }

    /// Writes a field on one line, if it has a value.
    fn field(&mut self, key: &str, value: Option<impl Serialize>) -> io::Result<()> {
        let Some(value) = value else { return Ok(()) };
        self.key(key)?;
        self.value(&value)
    }

    fn flag(&mut self, key: &str, is_set: bool) -> io::Result<()> {
        self.field(key, is_set.then_some(true))
    }

    fn extras(&mut self, extras: &Extras) -> io::Result<()> {
        for (key, value) in extras.iter() {
            write!(self.out, ",{}{}: {value}", self.margin, quoted(key))?;
        }
        Ok(())
    }

    /// An array with an item on each line.
    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write_item: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut separator = "[";
        for item in items {
            write!(self.out, "{separator}{}  ", self.margin)?;
            self.indented(|writer| write_item(writer, item))?;
            separator = ",";
        }
        if separator == "[" {
            write!(self.out, "[]")
        } else {
            write!(self.out, "{}]", self.margin)
        }
    }

    /// The same for the long arrays, whose items are a few numbers each.
    fn rows<T: Sync, N, const LENGTH: usize>(
        &mut self,
        items: &[T],
        numbers: impl Fn(&T) -> [N; LENGTH] + Sync,
        spell: impl Fn(&mut Vec<u8>, N) + Sync,
    ) -> io::Result<()> {
        let margin = &self.margin;
        array::write_array(self.out, items, margin, |text, item| {
            text.extend_from_slice(margin.as_bytes());
            for (place, number) in numbers(item).into_iter().enumerate() {
                text.extend_from_slice(if place == 0 { b"  [" } else { b", " });
                spell(text, number);
            }
            text.extend_from_slice(b"],");
        })
    }

    fn points(&mut self, points: &[Point]) -> io::Result<()> {
        self.rows(
            points,
            |point| [point.x, point.y],
            |text, number| Number(number).push_to(text),
        )
    }

    fn shape(&mut self, Shape { details, source }: &Shape) -> io::Result<()> {
        write!(
            self.out,
            "{{{}  \"name\": {}",
            self.margin,
            quoted(&details.name)
        )?;
        self.indented(|writer| {
            let kind = kind_of(source);
            writer.field("kind", Some(kind))?;
            writer.details(details, kind)?;
            match source {
                Source::Circle(circle) => writer.circle((*circle).into()),
                Source::TransformedCircle(circle) => writer.circle(*circle),
                Source::Polygon(polygon) => writer.polygon(polygon),
                Source::Path(path, topology) => {
                    writer.path(path)?;
                    writer.topology(topology)
                }
                Source::Group(group) => writer.group(group),
            }
        })?;
        write!(self.out, "{}}}", self.margin)
    }

    fn details(&mut self, details: &Details, kind: Kind) -> io::Result<()> {
        let style = &details.style;
        let is_filled = !style.is_unfilled;
        self.field(
            "fill",
            (is_filled != kind.is_filled_by_default(style.color.is_some())).then_some(is_filled),
        )?;
        self.field("color", style.color.map(Hex))?;
        self.field("gradient", style.gradient.map(GradientRecord::from))?;
        self.field("border", style.stroke.as_ref().map(StrokeRecord::from))?;
        self.field(
            "fringe",
            (style.fringe > 0.0).then_some(Number(style.fringe)),
        )?;
        self.field(
            "texture",
            style
                .texture
                .as_ref()
                .map(|image| disk::relative(image, self.folder)),
        )?;
        self.field(
            "uv",
            (style.uv != UvMode::Stretch).then(|| UvRecord::from(style.uv)),
        )?;
        self.axes("paintAxes", style.axes)?;
        self.flag("hidden", details.hidden)?;
        self.flag("locked", details.locked)?;
        self.flag("reference", details.is_reference)?;
        self.extras(&spell_unknown(&details.extras))
    }

    fn axes(&mut self, key: &str, axes: [Point; 2]) -> io::Result<()> {
        self.field(key, (axes != UNIT_AXES).then(|| axes.map(Pair)))
    }

    fn circle(&mut self, TransformedCircle { circle, axes }: TransformedCircle) -> io::Result<()> {
        self.key("center")?;
        write!(self.out, "{}", Pair(circle.center))?;
        self.field("radius", Some(Number(circle.radius)))?;
        self.field("segments", Some(circle.segments))?;
        self.axes("axes", axes)
    }

    fn polygon(&mut self, polygon: &Polygon) -> io::Result<()> {
        let rings = polygon.rings.to_rings();
        self.key("outline")?;
        self.points(rings.iter().next().unwrap_or_default())?;
        self.key("holes")?;
        self.list(rings.iter().skip(1), Self::points)?;
        if !polygon.poses.is_empty() {
            self.key("poses")?;
            self.list(polygon.poses.iter(), |writer, pose| {
                write!(
                    writer.out,
                    "{{\"name\": {}, \"points\": ",
                    quoted(&pose.name)
                )?;
                writer.points(&pose.points)?;
                write!(writer.out, "}}")
            })?;
        }
        self.topology(&polygon.topology)
    }

    fn topology(&mut self, topology: &Topology) -> io::Result<()> {
        self.field("delaunay", Some(topology.quality == Quality::Delaunay))?;
        self.flag("lockTopology", topology.is_locked)?;
        if topology.kept.is_empty() {
            return Ok(());
        }
        self.key("triangles")?;
        let spell = |text: &mut Vec<u8>, vertex: u32| {
            text.extend_from_slice(vertex.format_into(&mut NumBuffer::new()).as_bytes());
        };
        self.rows(&topology.kept.to_vec(), |&triangle| triangle, spell)
    }

    fn path(&mut self, path: &Path) -> io::Result<()> {
        self.field("fillRule", path.fill_rule)?;
        self.key("contours")?;
        self.list(&path.contours, Self::contour)?;
        self.field("tolerance", Some(Number(path.tolerance)))?;
        self.field("steps", Some(&path.steps).filter(|steps| !steps.is_empty()))
    }

    fn contour(&mut self, contour: &Contour) -> io::Result<()> {
        match contour {
            Contour::Primitive(primitive) => return self.value(&ContourRecord::from(*primitive)),
            Contour::Nodes(_) => write!(self.out, "{{\"nodes\": ")?,
            Contour::Open(_) => write!(self.out, "{{\"open\": true, \"nodes\": ")?,
        }
        self.list(contour.nodes(), |writer, node| {
            writer.value(&NodeRecord::from(node))
        })?;
        write!(self.out, "}}")
    }

    fn group(&mut self, group: &Group) -> io::Result<()> {
        match &group.kind {
            GroupKind::Plain => {}
            GroupKind::Clip => self.flag("clip", true)?,
            GroupKind::Boolean(operation) => self.field("operation", Some(operation))?,
            GroupKind::Frame { outline, clips } => {
                self.flag("clip", *clips)?;
                self.path(outline)?;
            }
        }
        self.key("shapes")?;
        self.list(group.children.iter(), |writer, child| writer.shape(child))
    }
}

fn kind_of(source: &Source) -> Kind {
    match source {
        Source::Circle(_) | Source::TransformedCircle(_) => Kind::Circle,
        Source::Polygon(_) => Kind::Polygon,
        Source::Path(..) => Kind::Path,
        Source::Group(group) => match group.kind {
            GroupKind::Plain | GroupKind::Clip => Kind::Group,
            GroupKind::Frame { .. } => Kind::Frame,
            GroupKind::Boolean(_) => Kind::Boolean,
        },
    }
}
