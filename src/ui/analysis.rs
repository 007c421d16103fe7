//! Keeps the hazards of the shape in hand, and the audit of a foreign mesh, in step with the document.

use std::sync::Arc;

use eframe::egui::Context;
use rustc_hash::FxHashSet;

use super::task::{Crashed, Progress, Task};
use crate::document::ShapeId;
use crate::editor::Editor;
use crate::formats::{EARCUT_IGNORES_Z, ForeignMesh};
use crate::geometry::{Finding, Rings, audit};
use crate::scene::SceneShape;

/// Up to this many points an analysis fits in a frame, and follows every edit unasked.
const QUICK: usize = 2000;

/// The shape that an analysis is of, and the scene's generation.
#[derive(Clone, Copy, PartialEq)]
struct Version {
    shape: ShapeId,
    generation: u64,
}

impl Version {
    fn of(editor: &Editor, shape: Option<&SceneShape>) -> Option<Self> {
        shape.map(|shape| Self {
            shape: shape.id(),
            generation: editor.scene().generation(),
        })
    }
}

struct Hazards {
    version: Option<Version>,
    findings: Vec<Finding>,
}

/// A copy of the shape in hand.
struct Subject {
    name: String,
    rings: Rings,
    is_upright: bool,
}

enum Answer {
    Hazards(Hazards),
    Audit(Option<Audited>),
}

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
    version: Option<Version>,
}

#[derive(Default)]
pub(super) struct Analysis {
    hazards: Option<Hazards>,
    task: Option<Task<Answer>>,
    /// Whether to look for hazards once even in a large shape.
    pub wants_hazards: bool,
    /// The shapes that were given in an upright plane, of which earcut sees only the edge.
    pub upright: FxHashSet<ShapeId>,
    author: Option<Author>,
    pub audited: Option<Arc<Audited>>,
}

impl Author {
    fn audit(self, subject: Option<Subject>, version: Option<Version>) -> Option<Audited> {
        let (mesh, title) = match (self, &subject) {
            (Self::Earcut, None) => return None,
            (
                Self::Earcut,
                Some(Subject {
                    name,
                    rings,
                    is_upright: true,
                }),
            ) => {
                let mesh = ForeignMesh::by_earcut_from_above(name, rings).unwrap_or_default();
                (Arc::new(mesh), format!("{EARCUT_IGNORES_Z} On “{name}”"))
            }
            (Self::Earcut, Some(Subject { name, rings, .. })) => {
                // Rings that are too tangled for earcut are so for the audit too, which says so.
                (
                    Arc::new(ForeignMesh::by_earcut(name, rings).unwrap_or_default()),
                    format!("earcut on “{name}”"),
                )
            }
            (Self::Other(mesh), Some(Subject { name, .. })) => (
                Arc::clone(&mesh),
                format!("“{}” against “{name}”", mesh.name),
            ),
            (Self::Other(mesh), None) => (Arc::clone(&mesh), format!("“{}”", mesh.name)),
        };
        let rings = subject
            .as_ref()
            .map(|subject| &subject.rings)
            .or(mesh.rings.as_ref());
        let (summary, findings) = match audit(&mesh.positions, &mesh.triangles, rings) {
            Ok(audit) => (format!("{title}. {}", audit.summary()), audit.findings),
            Err(error) => (format!("{title} cannot be audited: {error}."), Vec::new()),
        };
        Some(Audited {
            mesh,
            summary,
            findings,
            version,
        })
    }
}

/// The mesh worth showing among some that were read: the first with a flaw, or the first if no shape came with them.
pub(super) fn mesh_to_show(mut meshes: Vec<ForeignMesh>, has_shapes: bool) -> Option<ForeignMesh> {
    let is_flawed = |mesh: &ForeignMesh| {
        !audit(&mesh.positions, &mesh.triangles, mesh.rings.as_ref())
            .is_ok_and(|a| a.counts.is_empty())
    };
    let is_needed = meshes.len() == 1 && !has_shapes;
    let chosen = meshes
        .iter()
        .position(|mesh| is_needed || is_flawed(mesh))
        .or((!has_shapes && !meshes.is_empty()).then_some(0));
    chosen.map(|position| meshes.swap_remove(position))
}

impl Analysis {
    pub fn author(&self) -> Option<&Author> {
        self.author.as_ref()
    }

    pub fn shows_earcut(&self) -> bool {
        matches!(self.author, Some(Author::Earcut))
    }

    /// Starts over with someone else's triangles, or with nobody's.
    pub fn set_author(&mut self, author: Option<Author>) {
        self.author = author;
        self.audited = None;
        self.task = None;
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.task.as_ref().map(Task::progress)
    }

    /// The hazards of the shape in hand, if they have been looked for since it last changed.
    pub fn hazards(&self, editor: &Editor) -> Option<&[Finding]> {
        let hazards = self.hazards.as_ref()?;
        (hazards.version == Version::of(editor, editor.subject())).then_some(&hazards.findings)
    }

    pub fn refresh(&mut self, context: &Context, editor: &Editor) -> Result<(), Crashed> {
        match Task::take_finished(&mut self.task).transpose()? {
            Some(Answer::Hazards(hazards)) => self.hazards = Some(hazards),
            Some(Answer::Audit(audited)) => self.audited = audited.map(Arc::new),
            None => {}
        }
        self.refresh_hazards(context, editor);
        self.refresh_audit(context, editor);
        Ok(())
    }

    fn refresh_hazards(&mut self, context: &Context, editor: &Editor) {
        if self.hazards(editor).is_some() || !editor.is_between_edits() {
            return;
        }
        let Some(subject) = editor.subject() else {
            return;
        };
        let version = Version::of(editor, Some(subject));
        if subject.refusal().is_some() {
            self.wants_hazards = false;
        } else if subject.rings().points().len() <= QUICK {
            self.hazards = Some(Hazards {
                version,
                findings: subject.hazards(),
            });
            self.wants_hazards = false;
        } else if self.wants_hazards && self.task.is_none() {
            let shape = subject.to_shape();
            self.wants_hazards = false;
            self.task = Some(Task::start(context, move |progress| {
                progress.report("Looking for hazards…", 0.3);
                Answer::Hazards(Hazards {
                    version,
                    findings: shape.hazards().unwrap_or_default(),
                })
            }));
        }
    }

    fn refresh_audit(&mut self, context: &Context, editor: &Editor) {
        let Some(author) = self.author.clone() else {
            return;
        };
        let mut subject = editor.subject();
        let mut points = 0;
        if let Author::Other(mesh) = &author {
            subject = subject.filter(|_| mesh.rings.is_none() && !editor.selection().is_empty());
            points += mesh.positions.len();
        }
        points += subject.map_or(0, |shape| shape.rings().points().len());
        let version = Version::of(editor, subject);
        let is_quick = points <= QUICK / 4;
        let is_fresh = self
            .audited
            .as_ref()
            .is_some_and(|audited| audited.version == version);
        if is_fresh || !(is_quick || (editor.is_between_edits() && self.task.is_none())) {
            return;
        }
        let subject = subject.map(|shape| Subject {
            name: shape.details().name.clone(),
            rings: shape.rings().clone(),
            is_upright: self.upright.contains(&shape.id()),
        });
        if is_quick {
            self.audited = author.audit(subject, version).map(Arc::new);
            return;
        }
        self.task = Some(Task::start(context, move |progress| {
            progress.report("Auditing…", 0.3);
            Answer::Audit(author.audit(subject, version))
        }));
    }
}
