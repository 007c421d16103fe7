//! What each property of CSS is as an attribute that usvg reads.

use color::Srgb;
use cssparser::{Parser, Token};

use crate::document::Color;

const COLORS: [&str; 5] = ["color", "fill", "flood-color", "stop-color", "stroke"];

/// These have the same spelling as attributes.
const PLAIN: [&str; 28] = [
    "clip-path",
    "clip-rule",
    "display",
    "fill-opacity",
    "fill-rule",
    "filter",
    "font-size",
    "marker-end",
    "marker-mid",
    "marker-start",
    "mask",
    "opacity",
    "overflow",
    "paint-order",
    "stop-opacity",
    "stroke-dasharray",
    "stroke-dashoffset",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-miterlimit",
    "stroke-opacity",
    "stroke-width",
    "transform-box",
    "transform-origin",
    "vector-effect",
    "visibility",
    "marker",
    "flood-opacity",
];

/// These too, but on an `svg` element they lay out the page that it is in.
const GEOMETRY: [&str; 9] = ["cx", "cy", "height", "r", "rx", "ry", "width", "x", "y"];

/// These are joined into one `transform` attribute, in this order.
pub(super) const TRANSFORMS: [&str; 4] = ["translate", "rotate", "scale", "transform"];

/// These change the picture in a browser, and shapes cannot hold them.
const UNSUPPORTED: [&str; 11] = [
    "all",
    "animation",
    "animation-name",
    "backdrop-filter",
    "background",
    "background-color",
    "background-image",
    "mask-image",
    "mix-blend-mode",
    "offset-path",
    "zoom",
];

pub(super) enum Reading {
    /// The attribute's value.
    Value(String),
    /// As if the property were not set at all.
    Unset,
    /// A weaker declaration of the same property applies in its place.
    Unsupported,
}

/// Whether a property can change what is painted. Those of text do not, since text is left out.
pub(super) fn matters(name: &str, element: &str) -> bool {
    let is_geometry = name == "d" || (GEOMETRY.contains(&name) && element != "svg");
    is_geometry
        || [&COLORS[..], &PLAIN, &TRANSFORMS, &UNSUPPORTED]
            .iter()
            .any(|names| names.contains(&name))
}

/// Whether usvg would get an attribute wrong as it stands.
pub(super) fn needs_reading(name: &str, value: &str) -> bool {
    if COLORS.contains(&name) {
        let is_old_color = !value.contains('(') && value.parse::<svgtypes::Color>().is_ok();
        return !(is_old_color || ["none", "currentColor"].contains(&value) || is_reference(value));
    }
    name == "vector-effect"
        || (PLAIN.contains(&name) && value.contains('(') && !is_reference(value))
}

fn is_reference(value: &str) -> bool {
    value
        .strip_circumfix("url(", ")")
        .is_some_and(|inside| !inside.contains(')'))
}

/// `value` has no variables or comments left in it.
pub(super) fn read(name: &str, value: &str) -> Reading {
    let keyword = value.to_ascii_lowercase();
    let text = match (name, keyword.as_str()) {
        (_, "unset" | "revert" | "revert-layer") if name != "all" => return Reading::Unset,
        (_, "none" | "normal" | "transparent") if UNSUPPORTED.contains(&name) => {
            return Reading::Unset;
        }
        _ if UNSUPPORTED.contains(&name) => None,
        (_, "initial") => initial_value(name).map(str::to_owned),
        (_, "inherit" | "none") => Some(keyword),
        ("vector-effect", _) => (keyword == "non-scaling-stroke").then_some(keyword),
        ("d", _) => path_data(value),
        _ if is_reference(value) => Some(value.to_owned()),
        _ if COLORS.contains(&name) => paint(value),
        _ if TRANSFORMS.contains(&name) => {
            super::transform::is_readable(name, value).then_some(keyword)
        }
        // A filter gets a note of its own.
        ("filter", _) => Some(value.to_owned()),
        _ => (!value.contains('(') && !value.is_empty()).then_some(keyword),
    };
    text.map_or(Reading::Unsupported, Reading::Value)
}

fn initial_value(name: &str) -> Option<&'static str> {
    Some(match name {
        "color" | "fill" | "stop-color" => "black",
        "stroke" | "stroke-dasharray" | "clip-path" | "transform" => "none",
        "opacity" | "fill-opacity" | "stroke-opacity" | "stroke-width" => "1",
        "fill-rule" | "clip-rule" => "nonzero",
        _ => return None,
    })
}

fn paint(value: &str) -> Option<String> {
    if let Some((reference, fallback)) = value.split_once(')').filter(|_| value.starts_with("url("))
    {
        return Some(format!(
            "{reference}) {}",
            color(fallback.trim()).unwrap_or("none".to_owned())
        ));
    }
    color(value)
}

/// In sRGB. Like a browser on an sRGB screen, it clips a colour that is outside that.
fn color(value: &str) -> Option<String> {
    let keywords = ["currentColor", "context-fill", "context-stroke"];
    if let Some(keyword) = keywords
        .into_iter()
        .find(|keyword| keyword.eq_ignore_ascii_case(value))
    {
        return Some(keyword.to_owned());
    }
    let color = color::parse_color(value).ok()?.to_alpha_color::<Srgb>();
    Some(Color(color.to_rgba8().to_u8_array()).to_string())
}

/// What is in `path("…")`.
fn path_data(value: &str) -> Option<String> {
    let arguments = value.strip_circumfix("path(", ")")?;
    match Parser::new(arguments).next() {
        Ok(Token::QuotedString(data)) => Some(data.to_string()),
        _ => None,
    }
}
