//! The faults of a file's shapes, for people and for programs.

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::json::quoted;
use crate::geometry::wording::counted;
use crate::geometry::{Audit, Fault, Finding, Place, Refusal};
use crate::scene::{MeshError, Scene, SceneShape};

/// How many hazards or flaws of one kind, and how many shapes with hazards, are printed for people.
const MOST_PRINTED: usize = 5;

/// A shape, and what checking it found.
pub struct Verdict<'a> {
    /// The shape.
    pub shape: &'a SceneShape,
    /// Its faults. There are none if it is valid.
    pub refusal: Refusal,
    /// Why its style cannot be exported, although its rings are valid.
    pub style_fault: Option<String>,
    /// Its hazards, if it is valid.
    pub hazards: Vec<Finding>,
}

impl<'a> Verdict<'a> {
    /// Checks each shape of a scene that has an outline to be seen, or a fault.
    pub fn all_of(scene: &'a Scene) -> Vec<Self> {
        let is_listed = |verdict: &Self| {
            let style = &verdict.shape.details().style;
            let is_bare_frame =
                verdict.shape.is_frame() && style.is_unfilled && style.stroke.is_none();
            verdict.is_refused() || (verdict.shape.layer().has_outline() && !is_bare_frame)
        };
        scene
            .shapes()
            .par_iter()
            .map(Self::of)
            .filter(is_listed)
            .collect()
    }

    fn of(shape: &'a SceneShape) -> Self {
        let mut verdict = Self {
            shape,
            refusal: Refusal::default(),
            style_fault: None,
            hazards: Vec::new(),
        };
        match shape.error() {
            Some(MeshError::Refused(refusal)) => verdict.refusal = refusal,
            // The shape within it has the faults.
            None | Some(MeshError::Operand) => verdict.hazards = shape.hazards(),
            Some(other) => verdict.style_fault = Some(other.to_string()),
        }
        verdict
    }

    /// Whether the shape has a fault.
    pub fn is_refused(&self) -> bool {
        !self.refusal.faults.is_empty() || self.style_fault.is_some()
    }
}

/// The kind under which a report lists what is wrong with a shape besides its rings.
const STYLE: &str = "style";

/// "3 faults", or "over 1000 faults".
pub fn fault_count(refusal: &Refusal) -> String {
    format!(
        "{}{}",
        if refusal.truncated { "over " } else { "" },
        counted(refusal.faults.len(), "fault")
    )
}

/// A shape's name and its faults, a line each.
pub fn describe(name: &str, refusal: &Refusal) -> String {
    list_faults(name, refusal, |_| None)
}

fn list_faults(name: &str, refusal: &Refusal, size: impl Fn(&Fault) -> Option<String>) -> String {
    let mut text = format!("  {}: {}\n", quoted(name), fault_count(refusal));
    for fault in &refusal.faults {
        text += &format!(
            "    {}: {fault}{}\n",
            fault.kind(),
            size(fault).map_or(String::new(), |size| format!(" {size}"))
        );
    }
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
    let mut explained = Vec::new();
    for Verdict {
        shape,
        refusal,
        style_fault,
        ..
    } in refused
    {
        if let Some(message) = style_fault {
            text += &format!(
                "  {}: 1 fault\n    {STYLE}: {message}\n",
                quoted(&shape.details().name)
            );
            continue;
        }
        let rings = shape.rings();
        text += &list_faults(&shape.details().name, refusal, |fault| fault.size(rings));
        explained.extend(
            refusal
                .faults
                .iter()
                .map(|fault| (fault.kind(), fault.explanation())),
        );
    }
    let mut hazardous = verdicts
        .iter()
        .filter(|verdict| !verdict.hazards.is_empty());
    for Verdict { shape, hazards, .. } in hazardous.by_ref().take(MOST_PRINTED) {
        text += &format!(
            "  {}: valid, with hazards\n{}",
            quoted(&shape.details().name),
            list_findings(hazards)
        );
        explained.extend(
            hazards
                .iter()
                .map(|hazard| (hazard.kind.name(), hazard.kind.explanation())),
        );
    }
    if let more @ 1.. = hazardous.count() {
        text += &format!(
            "  And {} with hazards, which --json lists.\n",
            counted(more, "more valid shape")
        );
    }
    text + &glossary(explained)
}

/// One mesh's audit.
pub fn audit_as_text(name: &str, audit: &Audit) -> String {
    let explained = audit
        .counts
        .keys()
        .map(|kind| (kind.name(), kind.explanation()))
        .collect();
    format!(
        "  {}: {}\n{}{}",
        quoted(name),
        audit.summary(),
        list_findings(&audit.findings),
        glossary(explained)
    )
}

fn list_findings(findings: &[Finding]) -> String {
    let mut text = String::new();
    for alike in findings.chunk_by(|a, b| a.kind == b.kind) {
        let kind = alike[0].kind.name();
        text.extend(
            alike
                .iter()
                .take(MOST_PRINTED)
                .map(|finding| format!("    {kind}: {}\n", finding.message)),
        );
        text.extend(
            (alike.len() > MOST_PRINTED)
                .then(|| format!("    {kind}: And more, which --json lists.\n")),
        );
    }
    text
}

/// Each kind's explanation, once.
fn glossary(mut kinds: Vec<(&str, &str)>) -> String {
    kinds.sort_unstable();
    kinds.dedup();
    kinds
        .iter()
        .map(|(kind, explanation)| format!("  About {kind}: {explanation}\n"))
        .collect()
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
    hazards: Vec<Value>,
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
    let shapes = verdicts.iter().map(
        |Verdict {
             shape,
             refusal,
             style_fault,
             hazards,
         }| {
            let rings = shape.rings();
            let faults = refusal.faults.iter().map(|fault| FaultRecord {
                kind: fault.kind(),
                message: fault.to_string(),
                edges: fault.edges(rings).collect(),
                vertices: fault.vertices(),
                at: fault.at().map(Into::into),
            });
            let style_fault = style_fault.clone().map(|message| FaultRecord {
                kind: STYLE,
                message,
                edges: Vec::new(),
                vertices: Vec::new(),
                at: None,
            });
            ShapeRecord {
                name: &shape.details().name,
                truncated: refusal.truncated,
                faults: faults.chain(style_fault).collect(),
                hazards: records(hazards),
            }
        },
    );
    serde_json::to_string(&FileRecord {
        path,
        shapes: shapes.collect(),
    })
    .expect("the records are plain data")
        + "\n"
}

fn records(findings: &[Finding]) -> Vec<Value> {
    let record = |Finding {
                      kind, message, at, ..
                  }: &Finding| json!({"kind": kind.name(), "message": message, "at": [at.x, at.y]});
    findings.iter().map(record).collect()
}

/// One file's audits as one line of JSON.
pub fn audits_as_json(path: &str, audits: &[(&str, Audit)]) -> String {
    let record = |(name, audit): &(&str, Audit)| {
        let counts: serde_json::Map<_, _> = audit
            .counts
            .iter()
            .map(|(kind, &n)| (kind.name().into(), n.into()))
            .collect();
        json!({
            "name": name, "triangles": audit.triangles, "clockwise": audit.is_clockwise, "area": audit.area,
            "filledArea": audit.filled_area, "counts": counts, "flaws": records(&audit.findings),
        })
    };
    json!({"path": path, "meshes": audits.iter().map(record).collect::<Vec<_>>()}).to_string()
        + "\n"
}
