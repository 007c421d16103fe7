//! How a shape looks. All of it ends up in the exported meshes.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use crate::geometry::{Bounds, Point, StrokeGeometry, UNIT_AXES};

/// Red, green and blue in sRGB, and straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// What a shape with no colour is drawn in.
    pub const UNSET: Self = Self([0x5b, 0x8d, 0xef, 0xff]);
    /// Leaves a texture as it is.
    pub const WHITE: Self = Self([0xff; 4]);

    /// With red, green and blue linear, as glTF and three.js want them.
    pub(crate) fn linear(self) -> [f32; 4] {
        let linear = |value: f32| {
            if value <= 0.04045 {
                value / 12.92
            } else {
                ((value + 0.055) / 1.055).powf(2.4).min(1.0)
            }
        };
        let [red, green, blue, alpha] = self.0.map(|channel| f32::from(channel) / 255.0);
        [linear(red), linear(green), linear(blue), alpha]
    }

    fn mixed(self, other: Self, share: f64) -> Self {
        Self([0, 1, 2, 3].map(|channel| {
            (f64::from(self.0[channel]) * (1.0 - share) + f64::from(other.0[channel]) * share)
                .round() as u8
        }))
    }
}

/// `#rrggbb`, or `#rrggbbaa` if it is not opaque.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &format!("#{:08x}", u32::from_be_bytes(self.0))
                [..if self.0[3] == u8::MAX { 7 } else { 9 }],
        )
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| [6, 8].contains(&digits.len()) && !digits.starts_with('+'));
        let channels =
            digits.and_then(|digits| u32::from_str_radix(&format!("{digits:f<8}"), 16).ok());
        channels
            .map(|channels| Self(channels.to_be_bytes()))
            .ok_or(format!("{text:?} is not a colour like \"#5b8def\""))
    }
}

/// A blend from the fill's colour to another, from one side of the shape's box to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    /// The colour at the far side.
    pub to: Color,
    /// The direction, counter-clockwise from +X.
    pub degrees: f64,
}

impl Gradient {
    /// How far the blend has gone at `point`: 0 and 1 at the first and the last corner of `bounds`.
    pub(crate) fn share(self, bounds: Bounds, point: Point) -> f64 {
        let direction = Point::at_degrees(self.degrees);
        let length = (direction.x * bounds.size().x).abs() + (direction.y * bounds.size().y).abs();
        0.5 + direction.dot(point - bounds.center()) / length
    }
}

/// A band along every line of a shape, as a mesh of its own that covers no point twice.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// Its colour.
    pub color: Color,
    /// Its width, joins, caps and dashes.
    pub geometry: StrokeGeometry,
}

/// Where uv runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum UvMode {
    /// Across the shape's box.
    #[default]
    Stretch,
    /// Across the square around that box.
    KeepAspect,
    /// Across a box that several shapes may have in common.
    Shared(Bounds),
    /// Across every tile of this size, from the origin.
    World(f64),
    /// Round the centre and out from it.
    Polar,
}

impl UvMode {
    /// `None` unless the box is in range and has an area.
    pub(crate) fn shared(area: Bounds) -> Option<Self> {
        (area.min.is_in_range()
            && area.max.is_in_range()
            && area.size().x > 0.0
            && area.size().y > 0.0)
            .then_some(Self::Shared(area))
    }
}

/// A shape's look.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// Whether the inside is left empty. Such a shape may cross itself.
    pub is_unfilled: bool,
    /// The fill. A shape that has none is exported without vertex colours, unless a gradient or a fringe needs them.
    pub color: Option<Color>,
    /// A second colour.
    pub gradient: Option<Gradient>,
    /// A stroke.
    pub stroke: Option<Stroke>,
    /// The width of a band that fades to nothing round the stroke or else the fill, or 0 for none.
    pub fringe: f64,
    /// A PNG or JPEG image, which the fill's colour multiplies.
    pub texture: Option<PathBuf>,
    /// How it is laid on.
    pub uv: UvMode,
    /// What flips, turns and scaling have made of the X and Y that the gradient and the uvs are laid out along.
    pub axes: [Point; 2],
}

impl Default for Style {
    fn default() -> Self {
        Self {
            is_unfilled: false,
            color: None,
            gradient: None,
            stroke: None,
            fringe: 0.0,
            texture: None,
            uv: UvMode::Stretch,
            axes: UNIT_AXES,
        }
    }
}

impl Style {
    /// The style of a shape that fills what this one paints. Without a fill, that is its stroke.
    pub(crate) fn to_filled(&self) -> Self {
        match &self.stroke {
            Some(stroke) if self.is_unfilled => Self {
                is_unfilled: false,
                color: Some(stroke.color),
                stroke: None,
                ..self.clone()
            },
            _ => Self {
                is_unfilled: false,
                ..self.clone()
            },
        }
    }

    /// Whether it leaves a mesh the same vertices in every pose. A stroke or a polar seam does not.
    pub(crate) fn follows_poses(&self) -> bool {
        self.stroke.is_none() && self.uv != UvMode::Polar
    }

    /// The fill's colour, set or not. One that is not set leaves a texture as it is.
    pub fn fill(&self) -> Color {
        self.color.unwrap_or(if self.texture.is_some() {
            Color::WHITE
        } else {
            Color::UNSET
        })
    }

    /// The fill's colour at a point of a shape with these `bounds`.
    pub(crate) fn fill_at(&self, bounds: Bounds, point: Point) -> Color {
        self.gradient.map_or(self.fill(), |gradient| {
            self.fill()
                .mixed(gradient.to, gradient.share(bounds, point).clamp(0.0, 1.0))
        })
    }

    /// Whether paint can be laid out along these axes.
    pub(crate) fn are_usable_axes(axes: [Point; 2]) -> bool {
        let is_moderate = axes
            .iter()
            .all(|axis| (1e-12..=1e12).contains(&axis.length()));
        is_moderate && axes[0].unit().cross(axes[1].unit()).abs() > 1e-9
    }

    /// Whether the shape's own triangles and its box are all that it takes to draw it.
    pub(crate) fn follows_from_box(&self) -> bool {
        let has_more_meshes = self.stroke.is_some() || self.fringe > 0.0;
        !has_more_meshes
            && self.texture.is_none()
            && self.uv != UvMode::Polar
            && self.axes == UNIT_AXES
    }

    /// The uv box of a shape whose own box is `bounds`.
    pub(crate) fn uv_box(&self, bounds: Bounds) -> Bounds {
        match self.uv {
            UvMode::Stretch | UvMode::Polar => bounds,
            UvMode::KeepAspect => {
                Bounds::between(bounds.center(), bounds.center()).padded(bounds.extent() / 2.0)
            }
            UvMode::Shared(shared) => shared,
            UvMode::World(tile) => Bounds::between(Point::ZERO, Point::new(tile, tile)),
        }
    }
}
