//! Keeps the hazards of the shape in hand, and the audit of a foreign mesh, in step with the document.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::App;
use super::jobs::Hold;
use super::problems::Tab;
use crate::document::{LiveShape, ShapeId};
use crate::formats::{EARCUT_IGNORES_Z, ForeignMesh};
use crate::geometry::{Bounds, Finding, Rings, audit};

/// Up to this many points a study fits in a frame, and follows every edit unasked.
const QUICK: usize = 2000;

/// The shape that a study is of, and the document's generation.
type Version = Option<(ShapeId, u64)>;

/// Whose triangles are audited.
#[derive(Clone)]
pub(super) enum Author {
    Earcut,
    Other(Arc<ForeignMesh>),
}

pub(super) struct Audited {
    pub mesh: Arc<ForeignMesh>,
    pub summary: String,
    pub findings: Vec<Finding>,
    pub version: Version,
}

#[derive(Default)]
pub(super) struct Studies {
    hazards: Option<(Version, Vec<Finding>)>,
    /// Whether to look for hazards once even in a large shape.
    pub wants_hazards: bool,
    /// The shapes that were given in an upright plane, of which earcut sees only the edge.
    pub upright: FxHashSet<ShapeId>,
    pub author: Option<Author>,
    pub audited: Option<Arc<Audited>>,
}

impl Author {
    /// `subject` is the name and the rings of the shape in hand.
    fn audit(self, subject: Option<(String, Rings)>, version: Version, is_upright: bool) -> Option<Audited> {
        let (mesh, title) = match (self, &subject) {
            (Self::Earcut, None) => return None,
            (Self::Earcut, Some((name, rings))) if is_upright => {
                let mesh = ForeignMesh::by_earcut_from_above(name, rings).unwrap_or_default();
                (Arc::new(mesh), format!("{EARCUT_IGNORES_Z} On “{name}”"))
            }
            (Self::Earcut, Some((name, rings))) => {
                // Rings that are too tangled for earcut are so for the audit too, which says so.
                (Arc::new(ForeignMesh::by_earcut(name, rings).unwrap_or_default()), format!("earcut on “{name}”"))
            }
            (Self::Other(mesh), Some((name, _))) => (Arc::clone(&mesh), format!("“{}” against “{name}”", mesh.name)),
            (Self::Other(mesh), None) => (Arc::clone(&mesh), format!("“{}”", mesh.name)),
        };
        let rings = subject.as_ref().map(|subject| &subject.1).or(mesh.rings.as_ref());
        let (summary, findings) = match audit(&mesh.positions, &mesh.triangles, rings) {
            Ok(audit) => (format!("{title}. {}", audit.summary()), audit.findings),
            Err(error) => (format!("{title} cannot be audited: {error}."), Vec::new()),
        };
        Some(Audited { mesh, summary, findings, version })
    }
}

/// The mesh worth showing among some that were read: the first with a flaw, or the first if no shape came with them.
pub(super) fn mesh_to_show(mut meshes: Vec<ForeignMesh>, has_shapes: bool) -> Option<ForeignMesh> {
    let is_flawed = |mesh: &ForeignMesh| {
        !audit(&mesh.positions, &mesh.triangles, mesh.rings.as_ref()).is_ok_and(|a| a.counts.is_empty())
    };
    let is_needed = meshes.len() == 1 && !has_shapes;
    let chosen = meshes
        .iter()
        .position(|mesh| is_needed || is_flawed(mesh))
        .or((!has_shapes && !meshes.is_empty()).then_some(0));
    chosen.map(|position| meshes.swap_remove(position))
}

impl App {
    fn version_of(&self, shape: Option<&LiveShape>) -> Version {
        shape.map(|shape| (shape.id(), self.editor.document().generation()))
    }

    /// The hazards of the shape in hand, if they have been looked for since it last changed.
    pub(super) fn hazards(&self) -> Option<&[Finding]> {
        let (version, hazards) = self.studies.hazards.as_ref()?;
        (*version == self.version_of(self.editor.subject())).then_some(hazards)
    }

    /// Shows someone's triangles in place of the shapes' own, or stops showing any.
    pub(super) fn set_author(&mut self, author: Option<Author>) {
        if let Some(Author::Other(mesh)) = &author {
            self.canvas.to_fit = Some(Bounds::of(mesh.positions.iter().copied()));
        }
        self.problems.open(if author.is_some() { Tab::Audit } else { Tab::Faults });
        (self.studies.author, self.studies.audited) = (author, None);
    }

    pub(super) fn refresh_studies(&mut self) {
        self.refresh_hazards();
        self.refresh_audit();
    }

    fn refresh_hazards(&mut self) {
        let Some(subject) = self.editor.subject().filter(|_| self.hazards().is_none() && self.editor.is_settled())
        else {
            return;
        };
        let (version, is_quick) = (self.version_of(Some(subject)), subject.rings().points().len() <= QUICK);
        if subject.refusal().is_some() {
            self.studies.wants_hazards = false;
        } else if is_quick {
            self.studies.hazards = Some((version, subject.to_shape().hazards().unwrap_or_default()));
            self.studies.wants_hazards = false;
        } else if self.studies.wants_hazards && !self.is_working() {
            let shape = subject.to_shape();
            self.studies.wants_hazards = false;
            self.spawn(Hold::Nothing, move |progress| {
                progress.report("Looking for hazards…", 0.3);
                let hazards = shape.hazards().unwrap_or_default();
                move |app: &mut App| app.studies.hazards = Some((version, hazards))
            });
        }
    }

    fn refresh_audit(&mut self) {
        let Some(author) = self.studies.author.clone() else { return };
        let (subject, mesh_size) = match &author {
            Author::Earcut => (self.editor.subject(), 0),
            Author::Other(mesh) => (
                self.editor.subject().filter(|_| mesh.rings.is_none() && !self.editor.selection().is_empty()),
                mesh.positions.len(),
            ),
        };
        let version = self.version_of(subject);
        let is_quick = mesh_size + subject.map_or(0, |shape| shape.rings().points().len()) <= QUICK / 4;
        let is_fresh = self.studies.audited.as_ref().is_some_and(|audited| audited.version == version);
        if is_fresh || !(is_quick || (self.editor.is_settled() && !self.is_working())) {
            return;
        }
        let is_upright = subject.is_some_and(|shape| self.studies.upright.contains(&shape.id()));
        let subject = subject.map(|shape| (shape.details().name.clone(), shape.rings().clone()));
        if is_quick {
            self.studies.audited = author.audit(subject, version, is_upright).map(Arc::new);
            return;
        }
        self.spawn(Hold::Audit, move |progress| {
            progress.report("Auditing…", 0.3);
            let audited = author.audit(subject, version, is_upright).map(Arc::new);
            move |app: &mut App| app.studies.audited = audited.filter(|_| app.studies.author.is_some())
        });
    }
}
