//! The versions of a document, and how a field that version 1 did not know stays without a meaning.

use serde::Deserialize;

use crate::document::Extras;
use crate::formats::ReadError;
use crate::formats::json::quoted;

/// The `format` of a document.
pub const DOCUMENT_FORMAT: &str = "shapewright";
/// The `format` of mesh JSON.
pub const MESH_FORMAT: &str = "shapewright-mesh";
/// The version that documents are written in.
pub const LATEST_VERSION: u8 = 2;

/// The field of a shape that holds those unknown fields whose own names are taken.
const UNKNOWN: &str = "unknown";

/// The fields of a shape that version 2 adds.
const NEW_IN_VERSION_2: [&str; 8] = [
    "axes",
    "clip",
    "fill",
    "fillRule",
    "operation",
    "paintAxes",
    "shapes",
    UNKNOWN,
];

/// Whether a shape of this version has a field that the latest version has.
pub fn has_field(version: u8, name: &str) -> bool {
    version >= 2 || !NEW_IN_VERSION_2.contains(&name)
}

#[derive(Deserialize)]
pub struct Header {
    format: Option<String>,
    version: Option<u64>,
}

impl Header {
    pub fn version(&self) -> Result<u8, ReadError> {
        match (self.format.as_deref(), self.version) {
            (Some(DOCUMENT_FORMAT), Some(version @ 1..=2)) => Ok(version as u8),
            (Some(DOCUMENT_FORMAT), Some(version @ 3..)) => Err(ReadError::new(format!(
                "it is a version {version} document, which needs a newer Shapewright"
            ))),
            _ => Err(ReadError::new(
                r#"a document needs "format": "shapewright" and a "version" of 1 or 2"#,
            )),
        }
    }
}

/// Puts the fields of a shape's `unknown` object among its other unknown fields.
pub fn gather_unknown(extras: &mut Extras, nested: &Extras) -> Result<(), String> {
    for (name, json) in nested.iter() {
        if has_field(1, name) {
            return Err(format!(
                "its {UNKNOWN:?} cannot hold {}, which belongs beside it",
                quoted(name)
            ));
        }
        extras.insert_json(name.to_owned(), json.to_owned());
    }
    Ok(())
}

/// A shape's unknown fields as they are written.
pub fn spell_unknown(extras: &Extras) -> Extras {
    let mut spelled = Extras::new();
    let mut nested = Vec::new();
    for (name, json) in extras.iter() {
        if has_field(1, name) {
            spelled.insert_json(name.to_owned(), json.to_owned());
        } else {
            nested.push(format!("{}:{json}", quoted(name)));
        }
    }
    if !nested.is_empty() {
        spelled.insert_json(UNKNOWN.to_owned(), format!("{{{}}}", nested.join(",")));
    }
    spelled
}
