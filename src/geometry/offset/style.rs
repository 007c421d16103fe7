//! The settings that give a stroke its shape.

/// How an offset or a stroke goes round a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "formats",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Join {
    /// To a point.
    #[default]
    Mitre,
    /// Along an arc.
    Round,
    /// Straight across.
    Bevel,
}

/// How an open line or a dash ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "formats",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Cap {
    /// At its last point.
    #[default]
    Butt,
    /// In a half circle.
    Round,
    /// Half the width beyond its last point.
    Square,
}

/// Which side of a closed outline a stroke lies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "formats",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Side {
    /// Over the fill.
    #[default]
    Inside,
    /// Half and half.
    Centred,
    /// Round the fill.
    Outside,
}

/// The mitre limit unless another is set, which is also SVG's.
pub const DEFAULT_MITRE_LIMIT: f64 = 4.0;

/// Everything about a stroke but its paint.
#[derive(Clone, Debug, PartialEq)]
pub struct StrokeGeometry {
    /// Above 0.
    pub width: f64,
    /// Where it lies. A shape that has an open line has no inside, and is stroked along its middle.
    pub side: Side,
    /// How it goes round corners.
    pub join: Join,
    /// How lines and dashes end.
    pub cap: Cap,
    /// A mitre that is longer than this many widths is bevelled.
    pub mitre_limit: f64,
    /// The lengths of dashes and gaps in turn. With none, the stroke is solid.
    pub dashes: Vec<f64>,
    /// How far into that pattern each line starts.
    pub dash_offset: f64,
}

impl StrokeGeometry {
    /// A solid stroke along the middle, with mitres and butt caps.
    pub fn new(width: f64) -> Self {
        Self {
            width,
            side: Side::Centred,
            join: Join::Mitre,
            cap: Cap::Butt,
            mitre_limit: DEFAULT_MITRE_LIMIT,
            dashes: Vec::new(),
            dash_offset: 0.0,
        }
    }

    /// Whether it has gaps.
    pub fn is_dashed(&self) -> bool {
        self.dashes.iter().sum::<f64>() > 0.0
    }
}
