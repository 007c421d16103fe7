//! What a command needs of the window, and what it needs to know about it.

use std::path::PathBuf;

use crate::document::{Layer, ShapeId};
use crate::formats::snippet::Notation;
use crate::scene::FixPlan;

/// Something that only the window can do: it takes a file, a dialog, the clipboard or another thread.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the command of the same name")]
pub enum Request {
    New,
    Open,
    OpenFiles(Vec<PathBuf>),
    /// The text of a built-in document.
    OpenExample(&'static str),
    Reload,
    Save,
    SaveAs,
    Export,
    ExportAgain,
    Quit,
    Copy(Vec<Layer>),
    /// In this notation, or else in the last one.
    CopyAs(Option<Notation>),
    Paste,
    AddReference,
    ChooseTexture,
    Rename(ShapeId),
    FindLayer,
    /// Work out what a plan makes of some shapes, and preview it.
    Propose(FixPlan, Vec<ShapeId>),
    Convert(Conversion, Vec<ShapeId>),
    /// Go to the next hazard or finding, or else the previous.
    StepFinding {
        forward: bool,
    },
    /// An undo or a redo has crossed the step that led to this state.
    NoteStep(u64),
    ShowExamples,
    ShowHazards,
    ShowPalette,
    ShowShortcuts,
    ToggleEarcut,
    ToggleSolid,
    ToggleTheme,
    ToggleTypedPaths,
}

/// A way to make other shapes of a shape, which may take longer than a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// One path of what it fills.
    Flatten,
    /// A shape of what its stroke covers.
    OutlineStroke,
}

/// What decides whether the commands that need the window are enabled, or on.
#[derive(Clone, Copy, Debug, Default)]
pub struct WindowState {
    /// A job is about to change or close the document.
    pub is_busy: bool,
    /// The document has a file to read again.
    pub can_reload: bool,
    /// How many hazards or findings are listed, if those are listed in place of the faults.
    pub findings: Option<usize>,
    /// earcut's triangles are shown.
    pub shows_earcut: bool,
    /// The 3D view is open.
    pub shows_solid: bool,
    /// Paths are typed instead of browsed for.
    pub types_paths: bool,
}
