//! The document format, `.shapes`: JSON with one point or triangle a line, so that it diffs well.

mod records;
mod unknown_fields;
mod version;
mod write;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::json;

use self::records::{BorderRecord, ContourRecord, GradientRecord, Hex, Length, PoseRecord, UvRecord};
use self::unknown_fields::WithExtras;
use self::version::Version;
pub use self::write::write;
use super::json::{Number, Pair, quoted};
use super::limits::AtMost;
use super::{Import, ReadError};
use crate::document::{
    Contour, Details, Extras, Limit, MAX_CONTOURS, MAX_POINTS, MAX_SHAPES, Path, Polygon, Shape, Source, Style, UvMode,
};
use crate::geometry::{Point, Quality, Rings, Triangle};
use crate::mesh::{Circle, MAX_SEGMENTS, TransformedCircle};

/// The value of `format`.
pub(super) const FORMAT: &str = "shapewright";

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
struct File {
    shapes: AtMost<WithExtras<Entry>, MAX_SHAPES>,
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
}

/// Reads a document.
pub fn read(text: &str) -> Result<Import, ReadError> {
    let header: Header = serde_json::from_str(text)?;
    let version = Version::of(&header)?;
    let WithExtras { known: File { shapes }, mut extras } = serde_json::from_str(text)?;
    extras.remove("format");
    extras.remove("version");
    let mut import = Import::from("a Shapewright document");
    super::export::Settings::of(&extras)?;
    import.document = Some(extras);
    for (number, WithExtras { known: entry, extras }) in (1..).zip(shapes.0) {
        let name = entry.name.clone().unwrap_or_else(|| format!("Shape {number}"));
        let blame = |cause| ReadError::new(format!("shape {number} ({}): {cause}", quoted(&name)));
        import.add(entry.into_shape(name.clone(), extras, version).map_err(blame)?)?;
    }
    Ok(import)
}

impl Entry {
    fn into_shape(self, name: String, mut extras: Extras, version: Version) -> Result<Shape, String> {
        let axes = version.take_axes(&mut extras)?;
        let fields = [
            (Kind::Circle, axes.is_some()),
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
                let circle = Circle { center: self.center.map_or(default.center, Point::from), radius, segments };
                axes.map_or(Source::Circle(circle), |axes| TransformedCircle { circle, axes }.into())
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
        let details =
            Details { name, hidden: self.hidden, locked: self.locked, is_reference: self.reference, style, extras };
        Ok(Shape { details, source })
    }
}
