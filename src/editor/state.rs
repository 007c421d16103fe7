//! The editor's state, and how edits become undo steps.

use std::ops::{Deref, DerefMut};

use super::camera::Camera;
use super::gesture::{Gesture, Keys, Tool};
use super::grid::Grid;
use super::hit::{FaultId, Guide, Hit};
use super::request::{Request, WindowState};
use super::selection::Selection;
use super::view::View;
use crate::document::{Document, EditError, ShapeId};
use crate::geometry::{Bounds, Point, Triangulation};
use crate::mesh::Diagonal;
use crate::scene::{Damage, Scene, SceneShape};

/// The pose that each posed shape shows.
type Poses = Vec<(ShapeId, usize)>;

/// What goes with an undo step besides the document.
#[derive(Debug, Default)]
struct Step {
    /// The selection on its other side.
    selection: Selection,
    poses_before: Poses,
    poses_after: Poses,
}

/// A document with its scene, and the state of the person editing it.
#[derive(Debug, Default)]
pub struct Editor {
    pub(super) document: Document,
    /// It is in step with the document whenever no [`Editing`] is alive.
    pub(super) scene: Scene,
    /// Where the canvas looks.
    pub camera: Camera,
    /// What to fit in view once the canvas's size is known.
    pub to_fit: Option<Bounds>,
    /// What the canvas shows.
    pub view: View,
    /// What the window last said about itself.
    pub window: WindowState,
    pub(super) selection: Selection,
    /// Grows whenever the selection may have changed.
    selection_generation: u64,

    done: Vec<Step>,
    undone: Vec<Step>,
    /// The step that the open transaction will be.
    open_step: Option<Step>,
    /// Its label, if it is the change of a field, which is committed when the button comes up.
    open_field: Option<&'static str>,

    pub(super) tool: Tool,
    pub(super) gesture: Gesture,
    /// The pointer's screen position, while it is over the canvas or dragging.
    pub(super) pointer: Option<Point>,
    pub(super) keys: Keys,
    /// Whether the figure tools cut holes.
    pub(super) cuts_holes: bool,

    /// What the last pointer event found, to be drawn.
    pub(super) hover: Option<Hit>,
    pub(super) landing: Option<Point>,
    pub(super) diagonal: Option<Diagonal>,
    pub(super) guides: Vec<Guide>,
    pub(super) readout: Option<String>,
    pub(super) focused_fault: Option<FaultId>,

    /// The shape that is shown between two poses.
    pub(super) blended: Option<ShapeId>,
    notice: Option<String>,
    requests: Vec<Request>,
}

/// The document while it is being edited. The scene catches up when this is dropped.
pub(crate) struct Editing<'a> {
    document: &'a mut Document,
    scene: &'a mut Scene,
}

impl Deref for Editing<'_> {
    type Target = Document;

    fn deref(&self) -> &Document {
        self.document
    }
}

impl DerefMut for Editing<'_> {
    fn deref_mut(&mut self) -> &mut Document {
        self.document
    }
}

impl Drop for Editing<'_> {
    fn drop(&mut self) {
        self.scene.follow(self.document);
    }
}

impl Editor {
    /// Starts over with another document, keeping the view settings.
    pub fn open(&mut self, document: Document) {
        let scene = Scene::following(&document);
        self.open_with(document, scene);
    }

    /// The same with a scene that follows the document already.
    pub(crate) fn open_with(&mut self, document: Document, mut scene: Scene) {
        scene.succeed(&self.scene);
        let Self {
            camera,
            view,
            window,
            selection_generation,
            ..
        } = *self;
        *self = Self {
            document,
            scene,
            camera,
            view,
            window,
            selection_generation,
            ..Self::default()
        };
        self.select_lone_shape();
    }

    /// Takes another document's shapes in place of all these, as one undo step.
    pub(crate) fn reload(&mut self, document: &Document, mut scene: Scene) {
        self.cancel_gesture();
        self.begin_edit();
        scene.succeed(&self.scene);
        self.scene = scene;
        self.edit().replace_all(document);
        self.select_lone_shape();
        self.commit("Reload");
    }

    fn select_lone_shape(&mut self) {
        self.select(match self.scene.shapes() {
            [only] => Selection::of_new_shapes([only]),
            _ => Selection::default(),
        });
    }

    /// The document.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Its meshes and faults.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What is selected.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// The shapes that are selected, whole or in part, in no useful order.
    pub(crate) fn selected(&self) -> impl ExactSizeIterator<Item = &SceneShape> + Clone {
        self.selection.ids().map(|id| &self.scene[id])
    }

    /// A number that grows whenever the selection may have changed.
    pub(crate) fn selection_generation(&self) -> u64 {
        self.selection_generation
    }

    /// Replaces the selection, which must name shapes and vertices that exist. A group stands for the shapes in it.
    pub fn select(&mut self, selection: Selection) {
        self.selection = selection.outermost(&self.document);
        self.selection_generation += 1;
    }

    /// The box around what is selected.
    pub fn selection_bounds(&self) -> Bounds {
        self.selection.bounds(&self.scene)
    }

    /// What a press would take hold of.
    pub fn hover(&self) -> Option<Hit> {
        self.hover
    }

    /// The grid at the present zoom.
    pub(crate) fn grid(&self) -> Grid {
        Grid::at_zoom(self.camera.zoom)
    }

    /// What the renderer has to catch up with.
    pub(crate) fn take_damage(&mut self) -> Damage {
        self.scene.take_damage()
    }

    /// Tells the user something about their last action.
    pub(crate) fn tell(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// What there is to tell, once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// Leaves the window something to do.
    pub(crate) fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// What the window has been left to do, once.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn shown_poses(&self) -> Poses {
        self.scene
            .posed()
            .map(|shape| (shape.id(), shape.shown_pose()))
            .collect()
    }

    pub(super) fn begin_edit(&mut self) {
        if self.open_step.is_none() {
            self.open_step = Some(Step {
                selection: self.selection.clone(),
                poses_before: self.shown_poses(),
                poses_after: Vec::new(),
            });
        }
        self.hover = None;
        self.diagonal = None;
        self.focused_fault = None;
    }

    /// The document, for edits that join the open transaction. End it with [`Self::commit`] or [`Self::abort`].
    /// An edit that removes or renumbers what is selected must also replace the selection.
    pub(crate) fn edit(&mut self) -> Editing<'_> {
        self.begin_edit();
        Editing {
            document: &mut self.document,
            scene: &mut self.scene,
        }
    }

    /// Makes a field's edit, unless a gesture on the canvas has the open transaction.
    pub(crate) fn edit_field(&mut self, label: &'static str, edit: impl FnOnce(&mut Self)) {
        if self.is_idle() {
            self.open_field = Some(label);
            edit(self);
        }
    }

    /// Ends the undo step of a field that was being changed.
    pub(crate) fn commit_field(&mut self) {
        if let Some(label) = self.open_field.take() {
            self.commit(label);
        }
    }

    /// Whether no gesture or transaction is open.
    pub(crate) fn is_between_edits(&self) -> bool {
        self.is_idle() && !self.has_open_edits()
    }

    pub(crate) fn has_open_edits(&self) -> bool {
        self.open_step.is_some()
    }

    /// Why the open edits could not be committed, if they could not.
    pub(super) fn edit_error(&self) -> Option<EditError> {
        self.scene.edit_error(&self.document)
    }

    /// Makes the open edits one undo step, or takes them back with a notice of why.
    pub fn commit(&mut self, label: &'static str) {
        self.scene.keep_in(&mut self.document);
        match self.document.commit(label) {
            Ok(true) => {
                let step = self.open_step.take().unwrap_or_default();
                self.done.push(Step {
                    poses_after: self.shown_poses(),
                    ..step
                });
                self.done
                    .drain(..self.done.len() - self.document.undo_count());
                self.undone.clear();
            }
            Ok(false) => self.open_step = None,
            Err(error) => self.refuse(error),
        }
    }

    /// Takes back the open edits, and says why.
    pub(super) fn refuse(&mut self, why: impl ToString) {
        self.tell(why.to_string());
        self.abort();
    }

    /// Takes back the open edits.
    pub fn abort(&mut self) {
        self.document.abort();
        self.scene.rewind(&self.document);
        if let Some(step) = self.open_step.take() {
            self.select(step.selection);
        }
        self.hover = None;
    }

    /// Undoes a step, or redoes one, with the selection and the pose that went with it.
    pub(super) fn step_history(&mut self, forward: bool) {
        self.cancel_gesture();
        let before = self.document.state();
        let step = match forward {
            true => self.undone.pop_if(|_| self.document.redo()),
            false => self.done.pop_if(|_| self.document.undo()),
        };
        let Some(mut step) = step else { return };
        self.scene.rewind(&self.document);
        for &(id, pose) in if forward {
            &step.poses_after
        } else {
            &step.poses_before
        } {
            self.scene.show_pose(id, pose);
        }
        let restored = std::mem::replace(&mut step.selection, std::mem::take(&mut self.selection));
        self.select(restored);
        self.focused_fault = None;
        let other_side = if forward {
            &mut self.done
        } else {
            &mut self.undone
        };
        other_side.push(step);
        self.ask(Request::NoteStep(before.max(self.document.state())));
    }

    /// Hands a deferred shape its triangles.
    pub fn install(&mut self, id: ShapeId, triangulation: Triangulation) {
        self.scene.install(id, triangulation);
        self.scene.keep_in(&mut self.document);
    }
}
