//! Reads a document of any version.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::json;

use crate::document::{
    Contour, Details, Extras, Group, GroupKind, Layer, MAX_CONTOURS, MAX_SHAPES, Path, Polygon,
    Shape, Source, Stroke, Style, Topology, UvMode,
};
use crate::formats::export::Settings;
use crate::formats::json::{Number, Pair, quoted};
use crate::formats::limits::AtMost;
use crate::formats::schema::{
    ContourRecord, GradientRecord, Header, Hex, Kind, LATEST_VERSION, Length, PoseRecord,
    StrokeRecord, UvRecord, WithExtras, gather_unknown,
};
use crate::formats::{Import, ReadError};
use crate::geometry::{Boolean, FillRule, Point, Quality, Rings, Triangle, UNIT_AXES};
use crate::mesh::{Circle, MAX_SEGMENTS, TransformedCircle};

type Entries<const VERSION: u8> = AtMost<WithExtras<Entry, VERSION>, MAX_SHAPES>;

#[derive(Deserialize)]
struct File<const VERSION: u8> {
    shapes: Entries<VERSION>,
}

#[derive(Deserialize)]
struct NoFields {}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    name: Option<String>,
    kind: Option<Kind>,
    #[serde(default)]
    hidden: bool,
    #[serde(default)]
    locked: bool,
    #[serde(default)]
    reference: bool,
    unknown: Option<WithExtras<NoFields>>,

    fill: Option<bool>,
    color: Option<Hex>,
    gradient: Option<GradientRecord>,
    border: Option<StrokeRecord>,
    fringe: Option<Length>,
    texture: Option<PathBuf>,
    uv: Option<UvRecord>,
    paint_axes: Option<[Pair; 2]>,

    center: Option<Pair>,
    radius: Option<Number>,
    segments: Option<u32>,
    axes: Option<[Pair; 2]>,

    outline: Option<Vec<Pair>>,
    holes: Option<Vec<Vec<Pair>>>,
    #[serde(default)]
    poses: Vec<PoseRecord>,

    contours: Option<AtMost<ContourRecord, MAX_CONTOURS>>,
    fill_rule: Option<FillRule>,
    tolerance: Option<Length>,
    #[serde(default)]
    steps: Vec<[u32; 2]>,

    #[serde(default)]
    delaunay: bool,
    #[serde(default)]
    triangles: Vec<Triangle>,
    #[serde(default)]
    lock_topology: bool,

    shapes: Option<Entries<LATEST_VERSION>>,
    clip: Option<bool>,
    operation: Option<Boolean>,
}

/// Reads a document.
///
/// ```
/// let text = r#"{"format": "shapewright", "version": 2, "shapes": [{"name": "Dials", "shapes": [{"kind": "circle"}]}]}"#;
/// let import = shapewright::formats::shapes_file::read(text)?;
/// assert_eq!(import.shapes[0].children().count(), 1);
/// # Ok::<(), shapewright::formats::ReadError>(())
/// ```
pub fn read(text: &str) -> Result<Import, ReadError> {
    match serde_json::from_str::<Header>(text)?.version()? {
        1 => read_version::<1>(text),
        _ => read_version::<LATEST_VERSION>(text),
    }
}

/// Version 1 is version 2 with fewer fields, so all that its migration takes is not to see the others.
fn read_version<const VERSION: u8>(text: &str) -> Result<Import, ReadError> {
    let WithExtras::<File<VERSION>> {
        known: File { shapes },
        mut extras,
    } = serde_json::from_str(text)?;
    extras.remove("format");
    extras.remove("version");
    Settings::of(&extras)?;
    let mut import = Import::from("a Shapewright document");
    import.document = Some(extras);
    for shape in shapes_of(shapes) {
        import.add(shape.map_err(ReadError::new)?)?;
    }
    Ok(import)
}

fn shapes_of<const VERSION: u8>(
    entries: Entries<VERSION>,
) -> impl Iterator<Item = Result<Shape, String>> {
    (1..).zip(entries.0).map(
        |(
            number,
            WithExtras {
                known: mut entry,
                extras,
            },
        )| {
            let name = entry
                .name
                .take()
                .unwrap_or_else(|| format!("Shape {number}"));
            let shape = entry.into_shape(name.clone(), extras);
            shape.map_err(|cause| format!("shape {number} ({}): {cause}", quoted(&name)))
        },
    )
}

impl Entry {
    fn into_shape(mut self, name: String, mut extras: Extras) -> Result<Shape, String> {
        let kind = self.checked_kind()?;
        if let Some(nested) = &self.unknown {
            gather_unknown(&mut extras, &nested.extras)?;
        }
        let source = match kind {
            Kind::Circle => self.circle()?.into(),
            Kind::Polygon => Source::Polygon(self.polygon()?),
            Kind::Path => Source::Path(self.path()?, self.topology()),
            Kind::Group if self.clip == Some(true) => self.group(GroupKind::Clip)?,
            Kind::Group => self.group(GroupKind::Plain)?,
            Kind::Boolean => self.group(GroupKind::Boolean(
                self.operation.ok_or("a boolean needs an operation")?,
            ))?,
            Kind::Frame => {
                let outline = self.path()?;
                self.group(GroupKind::Frame {
                    outline,
                    clips: self.clip == Some(true),
                })?
            }
        };
        let Self {
            hidden,
            locked,
            reference: is_reference,
            ..
        } = self;
        Ok(Shape {
            details: Details {
                name,
                hidden,
                locked,
                is_reference,
                style: self.into_style(kind)?,
                extras,
            },
            source,
        })
    }

    /// Fails if it has a field that another kind of shape has.
    fn checked_kind(&self) -> Result<Kind, String> {
        let implied = self.shapes.as_ref().map(|_| {
            if self.operation.is_some() {
                Kind::Boolean
            } else {
                Kind::Group
            }
        });
        let kind = self.kind.or(implied).ok_or("missing field `kind`")?;
        let has_topology = self.lock_topology || !self.triangles.is_empty();
        let owners: [(&[Kind], bool); 7] = [
            (
                &[Kind::Circle],
                self.center.is_some()
                    || self.radius.is_some()
                    || self.segments.is_some()
                    || self.axes.is_some(),
            ),
            (
                &[Kind::Polygon],
                self.outline.is_some() || self.holes.is_some() || !self.poses.is_empty(),
            ),
            (
                &[Kind::Path, Kind::Frame],
                self.contours.is_some()
                    || self.fill_rule.is_some()
                    || self.tolerance.is_some()
                    || !self.steps.is_empty(),
            ),
            (&[Kind::Polygon, Kind::Path], has_topology),
            (
                &[Kind::Group, Kind::Frame, Kind::Boolean],
                self.shapes.is_some(),
            ),
            (&[Kind::Group, Kind::Frame], self.clip.is_some()),
            (&[Kind::Boolean], self.operation.is_some()),
        ];
        match owners
            .into_iter()
            .find(|&(kinds, is_there)| is_there && !kinds.contains(&kind))
        {
            Some((others, _)) => Err(format!(
                "it is a {}, but has the fields of a {}",
                json!(kind),
                json!(others[0])
            )),
            None => Ok(kind),
        }
    }

    fn circle(&self) -> Result<TransformedCircle, String> {
        let default = Circle::default();
        let segments = self.segments.unwrap_or(default.segments);
        if segments > MAX_SEGMENTS {
            return Err(format!(
                "it has {segments} segments, and the limit is {MAX_SEGMENTS}"
            ));
        }
        let center = self.center.map_or(default.center, Point::from);
        let radius = self.radius.map_or(default.radius, |radius| radius.0);
        Ok(TransformedCircle {
            circle: Circle {
                center,
                radius,
                segments,
            },
            axes: axes_of(self.axes),
        })
    }

    fn polygon(&mut self) -> Result<Polygon, String> {
        let outline = self.outline.take().ok_or("a polygon needs an outline")?;
        let rings = Rings::new(
            [outline]
                .into_iter()
                .chain(self.holes.take().unwrap_or_default()),
        );
        let poses = PoseRecord::all(std::mem::take(&mut self.poses), rings.points().len())?;
        let mut topology = self.topology();
        topology.is_locked |= !poses.is_empty();
        Ok(Polygon {
            rings: (&rings).into(),
            topology,
            poses: poses.into(),
        })
    }

    fn path(&mut self) -> Result<Path, String> {
        let contours = self
            .contours
            .take()
            .filter(|contours| !contours.0.is_empty())
            .ok_or("a path needs a contour")?;
        let mut path = Path::new(
            contours
                .0
                .into_iter()
                .map(Contour::try_from)
                .collect::<Result<_, _>>()?,
        );
        path.fill_rule = self.fill_rule;
        path.tolerance = self
            .tolerance
            .map_or(path.tolerance, |tolerance| tolerance.0);
        path.steps = std::mem::take(&mut self.steps);
        Ok(path)
    }

    fn topology(&mut self) -> Topology {
        let quality = if self.delaunay {
            Quality::Delaunay
        } else {
            Quality::Fast
        };
        Topology {
            quality,
            kept: std::mem::take(&mut self.triangles).into(),
            is_locked: self.lock_topology,
        }
    }

    fn group(&mut self, kind: GroupKind) -> Result<Source, String> {
        let mut children = Vec::new();
        for child in shapes_of(self.shapes.take().unwrap_or_default()) {
            children.push(Layer::from(child?));
        }
        Ok(Source::Group(Group {
            kind,
            children: children.into(),
        }))
    }

    fn into_style(self, kind: Kind) -> Result<Style, String> {
        let axes = axes_of(self.paint_axes);
        if !Style::are_usable_axes(axes) {
            return Err(
                r#"its "paintAxes" must be two directions, such as [[1, 0], [0, 1]]"#.to_owned(),
            );
        }
        Ok(Style {
            is_unfilled: !self
                .fill
                .unwrap_or(kind.is_filled_by_default(self.color.is_some())),
            color: self.color.map(|color| color.0),
            gradient: self.gradient.map(Into::into),
            stroke: self.border.map(Stroke::try_from).transpose()?,
            fringe: self.fringe.map_or(0.0, |fringe| fringe.0),
            texture: self.texture,
            uv: self.uv.map_or(Ok(UvMode::Stretch), UvMode::try_from)?,
            axes,
        })
    }
}

fn axes_of(axes: Option<[Pair; 2]>) -> [Point; 2] {
    axes.map_or(UNIT_AXES, |axes| axes.map(Point::from))
}
