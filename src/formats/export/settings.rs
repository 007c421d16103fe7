//! How meshes are exported. A document keeps these, so that the window and the command line write the same bytes.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::document::Extras;
use crate::formats::ReadError;

/// The field of a document that holds them.
const FIELD: &str = "export";

/// A file format for meshes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Mesh JSON
    #[default]
    Json,
    /// three.js BufferGeometry JSON
    Three,
    /// Binary glTF
    Glb,
    /// Wavefront OBJ
    Obj,
    /// SVG
    Svg,
}

impl Format {
    pub(super) fn has_poses(self) -> bool {
        !matches!(self, Self::Obj | Self::Svg)
    }
    /// Its files' extension.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json | Self::Three => "json",
            Self::Glb => "glb",
            Self::Obj => "obj",
            Self::Svg => "svg",
        }
    }

    /// The format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        [Self::Json, Self::Glb, Self::Obj, Self::Svg]
            .into_iter()
            .find(|format| {
                path.extension()
                    .is_some_and(|own| own.eq_ignore_ascii_case(format.extension()))
            })
    }

    /// Whether its readers hold positions in `f32`.
    pub(super) fn is_single(self) -> bool {
        matches!(self, Self::Three | Self::Glb | Self::Obj)
    }
}

/// The point of the exported shapes' box that becomes (0, 0).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// None: the coordinates stay as they are
    #[default]
    AsDrawn,
    /// The middle
    #[cfg_attr(feature = "cli", value(alias = "center"))]
    Centre,
    /// The corner that leaves every coordinate positive
    Corner,
}

/// An engine's conventions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Preset {
    /// BufferGeometry JSON
    Three,
    /// OBJ with Y down, for MeshInstance2D
    Godot,
    /// Mesh JSON, clockwise
    Unity,
    /// Binary glTF
    Bevy,
    /// Mesh JSON with Y and v down, from the corner
    Egui,
}

/// Everything about an export but the shapes.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// The format.
    pub format: Format,
    /// Multiplies every length, the depth included.
    pub scale: f64,
    /// What becomes (0, 0).
    pub origin: Origin,
    /// Negates Y, so that the shapes look the same where Y runs down.
    pub y_down: bool,
    /// Whether triangles wind clockwise in the exported coordinates.
    pub clockwise: bool,
    /// Whether v is 0 at the top of a texture. `None` leaves it to the format: down in glTF, and up elsewhere.
    pub v_down: Option<bool>,
    /// The depth to extrude to.
    pub extrude: Option<f64>,
    /// Joins all meshes into one.
    pub merge: bool,
    /// Makes SVG show each triangle.
    pub svg_triangles: bool,
    /// Where the window last exported to, relative to the document.
    pub path: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format::Json,
            scale: 1.0,
            origin: Origin::AsDrawn,
            y_down: false,
            clockwise: false,
            v_down: None,
            extrude: None,
            merge: false,
            svg_triangles: false,
            path: None,
        }
    }
}

impl Settings {
    /// The settings among a document's other fields.
    pub fn of(extras: &Extras) -> Result<Self, ReadError> {
        let settings = extras
            .get(FIELD)
            .map_or(Ok(Self::default()), serde_json::from_str);
        settings.map_err(|error| {
            ReadError::new(format!(
                "its export settings: {}",
                ReadError::from(error).cause
            ))
        })
    }

    /// Puts them there, unless they are the defaults.
    pub fn store(&self, extras: &mut Extras) {
        extras.remove(FIELD);
        if *self != Self::default() {
            extras.insert(FIELD.to_owned(), serde_json::json!(self));
        }
    }

    /// With an engine's conventions, for `format` or else for the engine's usual one. An engine that imports glTF or
    /// OBJ converts winding and v itself, so only JSON needs those.
    pub fn with_preset(self, preset: Preset, format: Option<Format>) -> Self {
        let (usual, y_down, clockwise, v_down) = match preset {
            Preset::Three => (Format::Three, false, false, false),
            Preset::Godot => (Format::Obj, true, true, true),
            Preset::Unity => (Format::Json, false, true, false),
            Preset::Bevy => (Format::Glb, false, false, true),
            Preset::Egui => (Format::Json, true, false, true),
        };
        let format = format.unwrap_or(usual);
        let origin = if preset == Preset::Egui {
            Origin::Corner
        } else {
            self.origin
        };
        let is_raw = format == Format::Json;
        Self {
            format,
            origin,
            y_down,
            clockwise: clockwise && is_raw,
            v_down: (v_down && is_raw).then_some(true),
            ..self
        }
    }
}
