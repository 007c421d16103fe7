//! The faults of a file's shapes, for people and for programs.

use serde::Serialize;

use super::json::quoted;
use crate::document::Shape;
use crate::geometry::wording::counted;
use crate::geometry::{Place, Refusal};

/// A shape, and what checking it found.
pub struct Verdict<'a> {
    /// The shape.
    pub shape: &'a Shape,
    /// Its faults. There are none if it is valid.
    pub refusal: Refusal,
}

impl<'a> Verdict<'a> {
    /// Checks a shape.
    pub fn of(shape: &'a Shape) -> Self {
        Self { shape, refusal: shape.validate().err().unwrap_or_default() }
    }

    /// Whether the shape has a fault.
    pub fn is_refused(&self) -> bool {
        !self.refusal.faults.is_empty()
    }
}

/// "3 faults", or "over 1000 faults".
pub fn fault_count(refusal: &Refusal) -> String {
    format!("{}{}", if refusal.truncated { "over " } else { "" }, counted(refusal.faults.len(), "fault"))
}

/// A shape's name and its faults, a line each.
pub fn describe(name: &str, refusal: &Refusal) -> String {
    let mut text = format!("  {}: {}\n", quoted(name), fault_count(refusal));
    text.extend(refusal.faults.iter().map(|fault| format!("    {}: {fault}\n", fault.kind())));
    if refusal.truncated {
        text += "    The list is cut short here.\n";
    }
    text
}

/// One file's faults, grouped by shape.
pub fn as_text(path: &str, verdicts: &[Verdict]) -> String {
    let refused = verdicts.iter().filter(|verdict| verdict.is_refused());
    let shapes = counted(verdicts.len(), "shape");
    let mut text = match refused.clone().count() {
        0 => format!("{path}: ok, {shapes}\n"),
        count => format!("{path}: {count} of {shapes} refused\n"),
    };
    text.extend(refused.map(|verdict| describe(&verdict.shape.details.name, &verdict.refusal)));
    text
}

#[derive(Serialize)]
struct FileRecord<'a> {
    path: &'a str,
    shapes: Vec<ShapeRecord<'a>>,
}

#[derive(Serialize)]
struct ShapeRecord<'a> {
    name: &'a str,
    truncated: bool,
    faults: Vec<FaultRecord>,
}

#[derive(Serialize)]
struct FaultRecord {
    kind: &'static str,
    message: String,
    edges: Vec<Place>,
    vertices: Vec<Place>,
    at: Option<[f64; 2]>,
}

/// One file's faults as one line of JSON.
pub fn as_json(path: &str, verdicts: &[Verdict]) -> String {
    let shapes = verdicts.iter().map(|Verdict { shape, refusal }| {
        let rings = shape.rings();
        let faults = refusal.faults.iter().map(|fault| FaultRecord {
            kind: fault.kind(),
            message: fault.to_string(),
            edges: fault.edges(&rings).collect(),
            vertices: fault.vertices(),
            at: fault.at().map(Into::into),
        });
        ShapeRecord { name: &shape.details.name, truncated: refusal.truncated, faults: faults.collect() }
    });
    serde_json::to_string(&FileRecord { path, shapes: shapes.collect() }).expect("the records are plain data") + "\n"
}
