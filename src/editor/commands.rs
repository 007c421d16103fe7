//! The one table of commands: name, shortcuts, and when each is enabled. Menus, keys and help all read it.

use super::Editor;
use crate::document::{Contour, LiveShape};

/// A key with its modifiers. `command` is Ctrl, or Cmd on macOS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// Ctrl or Cmd.
    pub command: bool,
    /// Shift.
    pub shift: bool,
    /// The key's name, such as `Z` or `Delete`.
    pub key: &'static str,
}

const fn key(key: &'static str) -> Shortcut {
    Shortcut { command: false, shift: false, key }
}

const fn shift(key: &'static str) -> Shortcut {
    Shortcut { command: false, shift: true, key }
}

const fn ctrl(key: &'static str) -> Shortcut {
    Shortcut { command: true, shift: false, key }
}

const fn ctrl_shift(key: &'static str) -> Shortcut {
    Shortcut { command: true, shift: true, key }
}

macro_rules! commands {
    ($($command:ident $name:literal [$($shortcut:expr),*] $enabled:expr;)*) => {
        /// Something that the user can ask for by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $(#[doc = $name] $command,)*
        }

        impl Command {
            /// Every command.
            pub const ALL: &[Self] = &[$(Self::$command),*];

            /// The name in menus.
            pub fn name(self) -> &'static str {
                match self { $(Self::$command => $name,)* }
            }

            /// The keys, the usual one first.
            pub fn shortcuts(self) -> &'static [Shortcut] {
                match self { $(Self::$command => const { &[$($shortcut),*] },)* }
            }

            /// Whether it can run now.
            pub(crate) fn is_enabled(self, editor: &Editor) -> bool {
                let test: fn(&Editor) -> bool = match self { $(Self::$command => $enabled,)* };
                test(editor)
            }
        }
    };
}

fn always(_: &Editor) -> bool {
    true
}

fn selected(editor: &Editor) -> bool {
    editor.is_idle() && !editor.selection.is_empty()
}

fn selected_polygon(editor: &Editor) -> bool {
    editor.is_idle() && editor.selection.ids().any(|id| editor.document[id].mesh().is_some())
}

fn posable(editor: &Editor) -> bool {
    editor.is_idle() && editor.posable().is_some()
}

fn posed(editor: &Editor) -> bool {
    editor.is_idle() && editor.posable().is_some_and(LiveShape::is_posed)
}

fn lockable(editor: &Editor) -> bool {
    posable(editor) && selected_polygon(editor) && !posed(editor)
}

fn selected_curves(editor: &Editor) -> bool {
    editor.is_idle() && editor.selection.ids().any(|id| !editor.document[id].is_polygon())
}

fn selected_figure(editor: &Editor) -> bool {
    let has_figure = |shape: &LiveShape| {
        shape.circle().is_some()
            || shape
                .path()
                .is_some_and(|path| path.contours.iter().any(|contour| matches!(contour, Contour::Primitive(_))))
    };
    editor.is_idle() && editor.selection.ids().any(|id| has_figure(&editor.document[id]))
}

fn selected_shapes(editor: &Editor) -> bool {
    selected(editor) && !editor.selection.has_vertices()
}

fn selected_nodes(editor: &Editor) -> bool {
    editor.is_idle() && editor.selection.has_vertices() && editor.selected_primitive().is_none()
}

/// Whether at least this many shapes or nodes are selected.
fn several<const COUNT: usize>(editor: &Editor) -> bool {
    editor.is_idle() && editor.selection.iter().take(COUNT).map(|(_, nodes)| nodes.len().max(1)).sum::<usize>() >= COUNT
}

fn several_shapes(editor: &Editor) -> bool {
    selected_shapes(editor) && several::<2>(editor)
}

fn has_shapes(editor: &Editor) -> bool {
    editor.is_idle() && editor.document.visible().next().is_some()
}

fn has_subject(editor: &Editor) -> bool {
    editor.subject().is_some()
}

fn can_finish(editor: &Editor) -> bool {
    editor.draft().is_some() || editor.preview().is_some() || (editor.is_idle() && editor.tool.draws_figures())
}

fn can_save(editor: &Editor) -> bool {
    editor.is_idle() || editor.draft().is_some()
}

fn has_faults(editor: &Editor) -> bool {
    editor.is_idle() && editor.document.refused().next().is_some()
}

commands! {
    New "New" [ctrl("N")] always;
    Open "Open…" [ctrl("O")] always;
    ShowExamples "Examples…" [] always;
    AddReference "Add Reference Image…" [] Editor::is_idle;
    Reload "Reload from Disk" [key("F5")] Editor::is_idle;
    ToggleTypedPaths "Type Paths Instead of Browsing" [] always;
    Save "Save" [ctrl("S")] can_save;
    SaveAs "Save As…" [ctrl_shift("S")] can_save;
    Export "Export…" [ctrl("E")] has_shapes;
    ExportAgain "Export Again" [ctrl_shift("E")] has_shapes;
    Quit "Quit" [ctrl("Q")] always;

    Undo "Undo" [ctrl("Z")] |editor| !editor.is_idle() || editor.document.undo_label().is_some();
    Redo "Redo" [ctrl_shift("Z"), ctrl("Y")] |editor| editor.is_idle() && editor.document.redo_label().is_some();
    SelectAll "Select All" [ctrl("A")] Editor::is_idle;
    SelectRings "Select Whole Ring" [ctrl("L")] |editor| editor.is_idle() && editor.selection.has_vertices();
    NextShape "Select Next Shape" [key("PageDown")] has_shapes;
    PreviousShape "Select Previous Shape" [key("PageUp")] has_shapes;
    NextVertex "Select Next Vertex" [key("Period")] posable;
    PreviousVertex "Select Previous Vertex" [key("Comma")] posable;
    Cancel "Cancel or Deselect" [key("Escape")] always;
    Finish "Close, Place or Apply" [key("Enter")] can_finish;
    Cut "Cut" [ctrl("X")] selected_shapes;
    Copy "Copy" [ctrl("C")] has_shapes;
    CopyAgain "Copy As Last Time" [ctrl_shift("C")] has_shapes;
    CopyAsJson "Copy as JSON Rings" [] has_shapes;
    CopyAsEarcut "Copy as an earcut Call" [] has_shapes;
    CopyAsWkt "Copy as WKT" [] has_shapes;
    CopyAsPath "Copy as SVG Path Data" [] has_shapes;
    CopyAsGodot "Copy for Godot" [] has_shapes;
    CopyAsThree "Copy for three.js" [] has_shapes;
    CopyAsRust "Copy for Rust" [] has_shapes;
    Paste "Paste" [ctrl("V")] Editor::is_idle;
    Delete "Delete" [key("Delete"), key("Backspace")] |editor| selected(editor) || editor.draft().is_some();
    Duplicate "Duplicate" [ctrl("D")] selected;
    SplitEdge "Insert Vertex on Edge" [key("I")] |editor| editor.is_idle() && editor.selected_edge().is_some();

    Rename "Rename" [key("F2")] |editor| editor.is_idle() && editor.selection.only_shape().is_some();
    ToggleHidden "Hide or Show" [ctrl_shift("H")] selected;
    BringForward "Bring Forward" [ctrl("CloseBracket")] selected;
    SendBackward "Send Backward" [ctrl("OpenBracket")] selected;
    Retriangulate "Retriangulate" [ctrl("T")] selected_polygon;
    ConvertToPath "Convert to Path" [] selected_figure;
    ConvertToPolygon "Convert to Polygon" [] selected_curves;
    MakeSmooth "Make Smooth" [] selected_nodes;
    MakeSharp "Make Sharp" [] selected_nodes;
    ToggleLocked "Lock or Unlock" [ctrl_shift("L")] selected;
    ToggleTopologyLock "Lock or Unlock Topology" [] lockable;
    AddPose "Add Pose" [] posable;
    FitTriangles "Fit Triangles to Poses" [] posed;

    Union "Union" [ctrl("U")] several_shapes;
    Subtract "Subtract" [ctrl_shift("U")] several_shapes;
    Intersect "Intersect" [] several_shapes;
    Exclude "Exclude" [] several_shapes;
    Offset "Grow or Shrink…" [] selected_shapes;
    Simplify "Simplify…" [] selected_shapes;
    Transform "Transform…" [key("T")] selected;
    RepeatInRow "Repeat in a Row…" [] selected_shapes;
    RepeatAround "Repeat Around a Centre…" [] selected_shapes;
    FlipHorizontally "Flip Horizontally" [shift("H")] selected;
    FlipVertically "Flip Vertically" [shift("V")] selected;
    AlignLeft "Align Left" [] several::<2>;
    AlignCentres "Align Centres" [] several::<2>;
    AlignRight "Align Right" [] several::<2>;
    AlignTop "Align Top" [] several::<2>;
    AlignMiddles "Align Middles" [] several::<2>;
    AlignBottom "Align Bottom" [] several::<2>;
    DistributeHorizontally "Distribute Horizontally" [] several::<3>;
    DistributeVertically "Distribute Vertically" [] several::<3>;
    NextFault "Next Fault" [key("F8")] has_faults;
    PreviousFault "Previous Fault" [shift("F8")] has_faults;
    FixFault "Fix This Fault…" [key("F")] has_faults;
    Repair "Repair All…" [ctrl("R")] has_faults;
    Reduce "Reduce to the First Fault…" [] has_faults;
    ShowHazards "Look for Hazards" [] has_subject;
    ToggleEarcut "What earcut Draws" [key("E")] has_subject;

    SelectTool "Select" [key("V")] always;
    OutlineTool "Outline" [key("P")] always;
    HoleTool "Hole" [key("H")] always;
    BendTool "Bend" [key("B")] always;
    DiagonalTool "Flip Diagonal" [key("X")] always;
    RectangleTool "Rectangle" [key("R")] always;
    CircleTool "Circle" [key("O")] always;
    EllipseTool "Ellipse" [shift("O")] always;
    ArcTool "Ring or Arc" [key("A")] always;
    RegularTool "Regular Polygon" [shift("R")] always;
    StarTool "Star" [shift("S")] always;
    ToggleCutting "Draw Figures as Holes" [key("C")] always;

    FitAll "Fit All" [shift("1")] always;
    FitSelection "Fit Selection" [shift("2")] |editor| !editor.selection.is_empty();
    ZoomIn "Zoom In" [key("Equals"), key("Plus"), shift("Equals")] always;
    ZoomOut "Zoom Out" [key("Minus")] always;
    ToggleChecker "Uv Checkerboard" [key("U")] always;
    ToggleWireframe "Wireframe" [key("W")] always;
    ToggleNumbers "Vertex Numbers" [key("N")] always;
    ToggleDirections "Ring Directions" [key("D")] always;
    ToggleUnused "Unused Vertices" [] always;
    ToggleGrid "Grid" [key("G")] always;
    ToggleSnap "Snap" [key("S")] always;
    ToggleYDown "Y Down" [key("Y")] always;
    TogglePreview "Clean Preview" [key("Q")] always;
    ToggleSolid "3D View" [key("3")] always;
    ShowPalette "Find a Command…" [ctrl("K")] always;
    ToggleTheme "Switch Light or Dark Theme" [] always;
    ShowShortcuts "Keyboard Shortcuts" [key("F1")] always;
}
