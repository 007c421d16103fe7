//! What version 2 adds to a shape, and how a version 1 field of the same name stays without a meaning.

use super::unknown_fields::WithExtras;
use super::{FORMAT, Header};
use crate::document::{Extras, Shape, Source};
use crate::formats::ReadError;
use crate::formats::json::{Pair, quoted};
use crate::geometry::Point;

/// The field that holds the axes of a circle that is turned or stretched.
pub(super) const AXES: &str = "axes";
/// The field that holds those unknown fields whose own names are taken.
const UNKNOWN: &str = "unknown";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    One = 1,
    Two = 2,
}

#[derive(serde::Deserialize)]
struct NoFields {}

impl Version {
    pub fn of(header: &Header) -> Result<Self, ReadError> {
        match (header.format.as_deref(), header.version) {
            (Some(FORMAT), Some(1)) => Ok(Self::One),
            (Some(FORMAT), Some(2)) => Ok(Self::Two),
            (Some(FORMAT), Some(version @ 3..)) => {
                Err(ReadError::new(format!("it is a version {version} document, which needs a newer Shapewright")))
            }
            _ => Err(ReadError::new(r#"a document needs "format": "shapewright" and a "version" of 1 or 2"#)),
        }
    }

    /// The oldest version that holds these shapes.
    pub fn needed_for(shapes: &[Shape]) -> Self {
        let has_axes = |shape: &Shape| matches!(shape.source, Source::TransformedCircle(_));
        if shapes.iter().any(has_axes) { Self::Two } else { Self::One }
    }

    /// Takes a circle's axes from among the fields that version 1 does not know, and leaves the truly unknown ones.
    pub fn take_axes(self, extras: &mut Extras) -> Result<Option<[Point; 2]>, String> {
        if self == Self::One {
            return Ok(None);
        }
        let axes = extras.remove(AXES).map(|json| serde_json::from_str::<[Pair; 2]>(&json)).transpose();
        let axes = axes.or(Err(format!("its {AXES:?} must be two points, such as [[1, 0], [0, 1]]")))?;
        if let Some(json) = extras.remove(UNKNOWN) {
            let renamed: WithExtras<NoFields> =
                serde_json::from_str(&json).or(Err(format!("its {UNKNOWN:?} must be an object")))?;
            for (name, json) in renamed.extras.iter() {
                if !is_taken(name) {
                    return Err(format!("its {UNKNOWN:?} cannot hold {}, which belongs beside it", quoted(name)));
                }
                extras.insert_json(name.to_owned(), json.to_owned());
            }
        }
        Ok(axes.map(|axes| axes.map(Point::from)))
    }

    /// A shape's unknown fields as this version writes them.
    pub fn spell_extras(self, extras: &Extras) -> Extras {
        let mut spelled = Extras::new();
        let mut nested = Vec::new();
        for (name, json) in extras.iter() {
            if self == Self::Two && is_taken(name) {
                nested.push(format!("{}:{json}", quoted(name)));
            } else {
                spelled.insert_json(name.to_owned(), json.to_owned());
            }
        }
        if !nested.is_empty() {
            spelled.insert_json(UNKNOWN.to_owned(), format!("{{{}}}", nested.join(",")));
        }
        spelled
    }
}

fn is_taken(name: &str) -> bool {
    [AXES, UNKNOWN].contains(&name)
}
