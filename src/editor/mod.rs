//! Selection, camera, snapping, commands and tools: everything about editing that needs no window.

mod actions;
mod adjust;
mod arrange;
mod camera;
mod commands;
mod grid;
mod grips;
mod moving;
mod pick;
mod posing;
mod preview;
mod problems;
mod run;
mod selection;
mod snap;
mod stepping;
mod tools;

pub(crate) use self::adjust::{Adjustment, MAX_REPEATS};
pub(crate) use self::arrange::combined;
pub use self::camera::Camera;
pub use self::commands::{Command, Shortcut};
pub use self::grid::Grid;
pub use self::grips::{Dial, Grip};
pub(crate) use self::pick::{Hit, Part, free_nodes};
pub(crate) use self::preview::{Pending, Preview};
pub(crate) use self::problems::FaultId;
pub use self::selection::Selection;
pub use self::snap::Guide;
pub(crate) use self::stepping::stepped;
use self::tools::Gesture;
pub use self::tools::{Draft, Keys, Pointer, Tool};
use crate::document::{Damage, Document, Objection};
use crate::geometry::{Bounds, Point};
use crate::mesh::Diagonal;

/// What fills the triangles on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Paint {
    /// The shape's colour.
    Solid,
    /// A checkerboard through the uvs.
    Checker,
}

/// What the canvas shows. None of it is part of the document.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct View {
    /// The fill.
    pub paint: Paint,
    /// The triangles' edges.
    pub wireframe: bool,
    /// The selected shapes' vertex numbers.
    pub numbers: bool,
    /// Arrows along the selected shapes' rings.
    pub directions: bool,
    /// Marks on the vertices that no triangle uses.
    pub unused: bool,
    /// The grid and the axes.
    pub grid: bool,
    /// Whether drawing and dragging land on the grid, on points and in line with things.
    pub snap: bool,
    /// Shows only the meshes, as an engine would.
    #[serde(skip)]
    pub is_clean: bool,
    /// What is behind them then, in sRGB.
    pub backdrop: [u8; 3],
}

impl Default for View {
    fn default() -> Self {
        Self {
            paint: Paint::Checker,
            wireframe: true,
            numbers: false,
            directions: false,
            unused: true,
            grid: true,
            snap: true,
            is_clean: false,
            backdrop: [0x1b, 0x1f, 0x2a],
        }
    }
}

/// A document, and the state of the person editing it.
#[derive(Debug, Default)]
pub struct Editor {
    document: Document,
    /// Where the canvas looks.
    pub camera: Camera,
    /// What the canvas shows.
    pub view: View,
    selection: Selection,
    /// Grows whenever the selection may have changed.
    selection_generation: u64,
    /// The selection to go back to for each undo step, and for each redo step.
    undo_selections: Vec<Selection>,
    redo_selections: Vec<Selection>,
    /// The selection before the open transaction.
    selection_before: Option<Selection>,
    tool: Tool,
    gesture: Gesture,
    /// The pointer's screen position, while it is over the canvas or dragging.
    pointer: Option<Point>,
    keys: Keys,
    /// Whether the figure tools cut holes.
    cuts_holes: bool,
    /// What the last pointer event found, to be drawn.
    hover: Option<Hit>,
    landing: Option<Point>,
    diagonal: Option<Diagonal>,
    guides: Vec<Guide>,
    readout: Option<String>,
    focused_fault: Option<FaultId>,
    notice: Option<String>,
}

impl Editor {
    /// Starts over with another document, keeping the view settings.
    pub fn open(&mut self, document: Document) {
        let (camera, view, selection_generation) = (self.camera, self.view, self.selection_generation);
        *self = Self { document, camera, view, selection_generation, ..Self::default() };
        self.select_lone_shape();
    }

    /// Takes another document's shapes in place of all these, as one undo step.
    pub(crate) fn reload(&mut self, document: Document) {
        self.cancel_gesture();
        self.edit().replace_all(document);
        self.select_lone_shape();
        self.commit("Reload");
    }

    fn select_lone_shape(&mut self) {
        let only = self.document.shapes().first().filter(|_| self.document.shapes().len() == 1);
        self.select(Selection::of_shapes(only.map(|shape| shape.id())));
    }

    /// The document.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// What is selected.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// A number that grows whenever the selection may have changed.
    pub(crate) fn selection_generation(&self) -> u64 {
        self.selection_generation
    }

    /// Replaces the selection, which must name shapes and vertices that exist.
    pub fn select(&mut self, selection: Selection) {
        self.selection = selection;
        self.selection_generation += 1;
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
        self.document.take_damage()
    }

    /// Something to tell the user about their last action, once.
    pub(crate) fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// Shows every visible shape.
    pub(crate) fn fit_all(&mut self) {
        self.camera.fit(self.document.bounds());
    }

    /// The document, for edits that join the open transaction. End it with [`Self::commit`] or [`Self::abort`].
    /// An edit that removes or renumbers what is selected must also replace the selection.
    pub(crate) fn edit(&mut self) -> &mut Document {
        self.selection_before.get_or_insert_with(|| self.selection.clone());
        (self.hover, self.diagonal, self.focused_fault) = (None, None, None);
        &mut self.document
    }

    /// Whether no gesture or transaction is open.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_idle() && !self.has_open_edits()
    }

    pub(crate) fn has_open_edits(&self) -> bool {
        self.selection_before.is_some()
    }

    /// Makes the open edits one undo step, or takes them back with a notice of why.
    pub fn commit(&mut self, label: &'static str) {
        match self.document.commit(label) {
            Ok(true) => {
                self.undo_selections.push(self.selection_before.take().unwrap_or_default());
                let dropped = self.undo_selections.len() - self.document.undo_count();
                self.undo_selections.drain(..dropped);
                self.redo_selections.clear();
            }
            Ok(false) => self.selection_before = None,
            Err(objection) => self.refuse(objection),
        }
    }

    /// Takes back the open edits, and says why.
    fn refuse(&mut self, objection: Objection) {
        self.notice = Some(objection.to_string());
        self.abort();
    }

    /// Takes back the open edits.
    pub fn abort(&mut self) {
        self.document.abort();
        if let Some(before) = self.selection_before.take() {
            self.select(before);
        }
        self.hover = None;
    }

    /// Undoes a step, or redoes one, with the selection that went with it.
    fn step_history(&mut self, forward: bool) {
        self.cancel_gesture();
        let (stepped, from, to) = match forward {
            true => (self.document.redo(), &mut self.redo_selections, &mut self.undo_selections),
            false => (self.document.undo(), &mut self.undo_selections, &mut self.redo_selections),
        };
        if stepped {
            to.push(std::mem::take(&mut self.selection));
            let restored = from.pop().unwrap_or_default();
            self.select(restored);
            self.focused_fault = None;
        }
    }

    /// The box around what is selected.
    pub fn selection_bounds(&self) -> Bounds {
        self.selection.bounds(&self.document)
    }

    /// Hands a deferred shape its triangles.
    pub fn install(&mut self, id: crate::document::ShapeId, triangulation: crate::geometry::Triangulation) {
        self.document.install(id, triangulation);
    }
}
