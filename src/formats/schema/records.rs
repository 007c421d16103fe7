//! The parts of a path and of a style as a document spells them. A field that is not known is an error here, because
//! it could not be kept through an edit.

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::document::{
    Color, Contour, Figure, Gradient, Limit, MAX_CORNERS, MAX_POINTS, Node, Primitive, Side,
    Stroke, UvMode,
};
use crate::formats::json::{Number, Pair, quoted};
use crate::formats::limits::AtMost;
use crate::geometry::{
    Bounds, Cap, DEFAULT_MITRE_LIMIT, Join, MAX_COORDINATE, Point, Pose, StrokeGeometry,
};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What an entry of `shapes` is.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Circle,
    Polygon,
    Path,
    Group,
    Frame,
    Boolean,
}

impl Kind {
    /// Whether a shape that does not say is filled.
    pub fn is_filled_by_default(self, has_color: bool) -> bool {
        self != Self::Frame || has_color
    }
}

/// `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Hex(pub Color);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map(Self)
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.0.to_string()
    }
}

/// A length that is above zero and in range.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "f64", into = "Number")]
pub struct Length(pub f64);

impl TryFrom<f64> for Length {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if value > 0.0 && value <= MAX_COORDINATE {
            Ok(Self(value))
        } else {
            Err(format!("{value:?} is not a length above 0 and up to 1e30"))
        }
    }
}

impl From<Length> for Number {
    fn from(length: Length) -> Self {
        Self(length.0)
    }
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct NodeRecord {
    at: Pair,
    #[serde(default, rename = "in", skip_serializing_if = "is_default")]
    before: Pair,
    #[serde(default, rename = "out", skip_serializing_if = "is_default")]
    after: Pair,
    #[serde(default, skip_serializing_if = "is_default")]
    radius: Number,
    #[serde(default, skip_serializing_if = "is_default")]
    chamfer: bool,
}

impl From<&Node> for NodeRecord {
    fn from(
        &Node {
            at,
            handles: [before, after],
            radius,
            is_chamfer,
        }: &Node,
    ) -> Self {
        Self {
            at: Pair(at),
            before: Pair(before),
            after: Pair(after),
            radius: Number(radius),
            chamfer: is_chamfer,
        }
    }
}

/// Either nodes, or a figure with its box.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct ContourRecord {
    #[serde(skip_serializing)]
    nodes: Option<AtMost<NodeRecord, MAX_POINTS>>,
    #[serde(skip_serializing)]
    open: bool,
    #[serde(deserialize_with = "figure")]
    figure: Option<Figure>,
    center: Pair,
    size: Option<Pair>,
    #[serde(skip_serializing_if = "is_default")]
    rotation: Number,
    #[serde(skip_serializing_if = "is_default")]
    mirrored: bool,
    #[serde(skip_serializing_if = "is_default")]
    radii: [Number; 4],
    #[serde(skip_serializing_if = "is_default")]
    chamfer: bool,
}

/// serde would let a rectangle have any field, because it has none.
fn figure<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Figure>, D::Error> {
    let Some(fields) =
        Option::<serde_json::Map<String, serde_json::Value>>::deserialize(deserializer)?
    else {
        return Ok(None);
    };
    match (
        Figure::deserialize(&fields).map_err(de::Error::custom)?,
        fields.keys().find(|&key| key != "kind"),
    ) {
        (Figure::Rectangle, Some(key)) => Err(de::Error::unknown_field(key, &[])),
        (figure, _) => Ok(Some(figure)),
    }
}

impl From<Primitive> for ContourRecord {
    fn from(
        Primitive {
            figure,
            center,
            size,
            rotation,
            is_mirrored,
            radii,
            is_chamfer,
        }: Primitive,
    ) -> Self {
        let center = Pair(center);
        let size = Some(Pair(size));
        let rotation = Number(rotation);
        let radii = radii.map(Number);
        Self {
            nodes: None,
            open: false,
            figure: Some(figure),
            center,
            size,
            rotation,
            mirrored: is_mirrored,
            radii,
            chamfer: is_chamfer,
        }
    }
}

impl TryFrom<ContourRecord> for Contour {
    type Error = String;

    fn try_from(record: ContourRecord) -> Result<Self, String> {
        let node = |NodeRecord {
                        at,
                        before,
                        after,
                        radius,
                        chamfer,
                    }| Node {
            at: at.0,
            handles: [before.0, after.0],
            radius: radius.0,
            is_chamfer: chamfer,
        };
        let has_box = record.size.is_some()
            || !is_default(&(
                record.center,
                record.rotation,
                record.mirrored,
                record.radii,
                record.chamfer,
            ));
        match (record.nodes, record.figure) {
            (Some(_), None) if has_box => {
                Err("a contour of nodes cannot have the fields of a figure".to_owned())
            }
            (Some(nodes), None) if record.open => {
                Ok(Self::Open(nodes.0.into_iter().map(node).collect()))
            }
            (None, Some(_)) if record.open => Err("a figure cannot be open".to_owned()),
            (Some(nodes), None) => Ok(Self::Nodes(nodes.0.into_iter().map(node).collect())),
            (None, Some(Figure::Regular { sides: count } | Figure::Star { points: count, .. }))
                if !(3..=MAX_CORNERS).contains(&count) =>
            {
                Err(format!(
                    "a figure has {count} corners, and may have 3 to {MAX_CORNERS}"
                ))
            }
            (None, Some(figure)) => Ok(Self::Primitive(Primitive {
                rotation: record.rotation.0,
                is_mirrored: record.mirrored,
                radii: record.radii.map(|radius| radius.0),
                is_chamfer: record.chamfer,
                ..Primitive::new(
                    figure,
                    record.center.0,
                    record.size.map_or(Point::new(2.0, 2.0), |size| size.0),
                )
            })),
            _ => Err("a contour needs either nodes or a figure".to_owned()),
        }
    }
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct GradientRecord {
    to: Hex,
    #[serde(default)]
    angle: f64,
}

impl From<Gradient> for GradientRecord {
    fn from(gradient: Gradient) -> Self {
        Self {
            to: Hex(gradient.to),
            angle: gradient.degrees,
        }
    }
}

impl From<GradientRecord> for Gradient {
    fn from(record: GradientRecord) -> Self {
        Self {
            to: record.to.0,
            degrees: record.angle,
        }
    }
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StrokeRecord {
    width: Length,
    color: Hex,
    #[serde(default)]
    side: Side,
    #[serde(default)]
    join: Join,
    #[serde(default, skip_serializing_if = "is_default")]
    cap: Cap,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mitre_limit: Option<Length>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dashes: Vec<Number>,
    #[serde(default, skip_serializing_if = "is_default")]
    dash_offset: Number,
}

impl From<&Stroke> for StrokeRecord {
    fn from(Stroke { color, geometry }: &Stroke) -> Self {
        Self {
            width: Length(geometry.width),
            color: Hex(*color),
            side: geometry.side,
            join: geometry.join,
            cap: geometry.cap,
            mitre_limit: (geometry.mitre_limit != DEFAULT_MITRE_LIMIT)
                .then_some(Length(geometry.mitre_limit)),
            dashes: geometry.dashes.iter().copied().map(Number).collect(),
            dash_offset: Number(geometry.dash_offset),
        }
    }
}

impl TryFrom<StrokeRecord> for Stroke {
    type Error = String;

    fn try_from(record: StrokeRecord) -> Result<Self, String> {
        let geometry = StrokeGeometry {
            width: record.width.0,
            side: record.side,
            join: record.join,
            cap: record.cap,
            mitre_limit: record
                .mitre_limit
                .map_or(DEFAULT_MITRE_LIMIT, |limit| limit.0),
            dashes: record.dashes.into_iter().map(|length| length.0).collect(),
            dash_offset: record.dash_offset.0,
        };
        let is_length = |length: f64| (0.0..=MAX_COORDINATE).contains(&length);
        if !geometry.dashes.iter().copied().all(is_length) || !is_length(geometry.dash_offset.abs())
        {
            return Err(
                "its dashes must be lengths from 0 to 1e30, and their offset no larger".to_owned(),
            );
        }
        if geometry.mitre_limit < 1.0 {
            return Err("its mitre limit must be at least 1".to_owned());
        }
        Ok(Self {
            color: record.color.0,
            geometry,
        })
    }
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "mode", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum UvRecord {
    // serde would let a variant without braces have any field.
    Stretch {},
    KeepAspect {},
    Shared { min: Pair, max: Pair },
    World { tile: Length },
    Polar {},
}

impl From<UvMode> for UvRecord {
    fn from(mode: UvMode) -> Self {
        match mode {
            UvMode::Stretch => Self::Stretch {},
            UvMode::KeepAspect => Self::KeepAspect {},
            UvMode::Shared(Bounds { min, max }) => Self::Shared {
                min: Pair(min),
                max: Pair(max),
            },
            UvMode::World(tile) => Self::World { tile: Length(tile) },
            UvMode::Polar => Self::Polar {},
        }
    }
}

impl TryFrom<UvRecord> for UvMode {
    type Error = String;

    fn try_from(record: UvRecord) -> Result<Self, String> {
        Ok(match record {
            UvRecord::Stretch {} => Self::Stretch,
            UvRecord::KeepAspect {} => Self::KeepAspect,
            UvRecord::Shared { min, max } => Self::shared(Bounds {
                min: min.0,
                max: max.0,
            })
            .ok_or("a shared uv box needs a width and a height")?,
            UvRecord::World { tile } => Self::World(tile.0),
            UvRecord::Polar {} => Self::Polar,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PoseRecord {
    name: String,
    points: Vec<Pair>,
}

impl PoseRecord {
    /// The poses of a polygon of `count` points.
    pub fn all(records: Vec<Self>, count: usize) -> Result<Vec<Pose>, String> {
        Limit::check_poses(count, records.len()).map_err(|limit| format!("it has {limit}"))?;
        let mut poses: Vec<Pose> = Vec::new();
        for Self { name, points } in records {
            if points.len() != count {
                return Err(format!(
                    "pose {} has {} points, and the rings have {count}",
                    quoted(&name),
                    points.len()
                ));
            }
            if poses.iter().any(|pose| pose.name == name) {
                return Err(format!("two poses are named {}", quoted(&name)));
            }
            poses.push(Pose {
                name,
                points: points.into_iter().map(Point::from).collect(),
            });
        }
        Ok(poses)
    }
}
