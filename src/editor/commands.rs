//! The one table of commands: name, shortcuts, and when each is enabled. Menus, keys and help all read it.

use super::{Editor, Paint, Selection, Tool};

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
            pub fn is_enabled(self, editor: &Editor) -> bool {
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
    editor.is_idle() && editor.selection.ids().any(|id| editor.document[id].polygon().is_some())
}

fn selected_circle(editor: &Editor) -> bool {
    editor.is_idle() && editor.selection.ids().any(|id| editor.document[id].circle().is_some())
}

fn has_shapes(editor: &Editor) -> bool {
    editor.is_idle() && editor.document.visible().next().is_some()
}

fn has_subject(editor: &Editor) -> bool {
    editor.subject().is_some()
}

fn has_faults(editor: &Editor) -> bool {
    editor.is_idle() && editor.document.refused().next().is_some()
}

commands! {
    New "New" [ctrl("N")] always;
    Open "Open…" [ctrl("O")] always;
    Reload "Reload from Disk" [key("F5")] Editor::is_idle;
    ToggleTypedPaths "Type Paths Instead of Browsing" [] always;
    Save "Save" [ctrl("S")] Editor::is_idle;
    SaveAs "Save As…" [ctrl_shift("S")] Editor::is_idle;
    Export "Export Mesh JSON…" [ctrl("E")] has_shapes;
    Quit "Quit" [ctrl("Q")] always;

    Undo "Undo" [ctrl("Z")] |editor| !editor.is_idle() || editor.document.undo_label().is_some();
    Redo "Redo" [ctrl_shift("Z"), ctrl("Y")] |editor| editor.is_idle() && editor.document.redo_label().is_some();
    SelectAll "Select All" [ctrl("A")] Editor::is_idle;
    SelectRings "Select Whole Ring" [ctrl("L")] |editor| editor.is_idle() && editor.selection.has_vertices();
    Cancel "Cancel or Deselect" [key("Escape")] always;
    Finish "Close the Ring or Apply" [key("Enter")] |editor| editor.draft().is_some() || editor.preview().is_some();
    Copy "Copy" [ctrl("C")] has_shapes;
    CopyAsJson "JSON Rings" [] has_shapes;
    CopyAsEarcut "An earcut Call" [] has_shapes;
    CopyAsWkt "WKT" [] has_shapes;
    CopyAsPath "SVG Path Data" [] has_shapes;
    CopyAsGodot "Godot" [] has_shapes;
    CopyAsThree "three.js" [] has_shapes;
    CopyAsRust "Rust" [] has_shapes;
    Paste "Paste" [ctrl("V")] Editor::is_idle;
    Delete "Delete" [key("Delete"), key("Backspace")] |editor| selected(editor) || editor.draft().is_some();
    Duplicate "Duplicate" [ctrl("D")] selected;
    SplitEdge "Insert Vertex on Edge" [key("I")] |editor| editor.is_idle() && editor.selected_edge().is_some();

    Rename "Rename" [key("F2")] |editor| editor.is_idle() && editor.selection.only_shape().is_some();
    ToggleHidden "Hide or Show" [ctrl_shift("H")] selected;
    BringForward "Bring Forward" [ctrl("CloseBracket")] selected;
    SendBackward "Send Backward" [ctrl("OpenBracket")] selected;
    Retriangulate "Retriangulate" [ctrl("T")] selected_polygon;
    ConvertToPolygon "Convert to Polygon" [] selected_circle;
    NextFault "Next Problem" [key("F8")] has_faults;
    PreviousFault "Previous Problem" [shift("F8")] has_faults;
    FixFault "Fix This Fault…" [key("F")] has_faults;
    Repair "Repair All…" [ctrl("R")] has_faults;
    Reduce "Reduce to the First Fault…" [] has_faults;
    ShowHazards "Look for Hazards" [] has_subject;
    ToggleEarcut "What earcut Draws" [key("E")] has_subject;

    SelectTool "Select" [key("V")] always;
    OutlineTool "Outline" [key("P")] always;
    HoleTool "Hole" [key("H")] always;
    CircleTool "Circle" [key("O")] always;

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
    ToggleSnap "Snap to Grid" [key("S")] always;
    ToggleYDown "Y Down" [key("Y")] always;
    ToggleTheme "Switch Theme" [] always;
    ShowShortcuts "Keyboard Shortcuts" [key("F1")] always;
}

impl Command {
    /// Whether a tool or a setting is on. `None` for other commands.
    pub fn is_on(self, editor: &Editor) -> Option<bool> {
        Some(match self {
            Self::ToggleChecker => editor.view.paint == Paint::Checker,
            Self::ToggleWireframe => editor.view.wireframe,
            Self::ToggleNumbers => editor.view.numbers,
            Self::ToggleDirections => editor.view.directions,
            Self::ToggleUnused => editor.view.unused,
            Self::ToggleGrid => editor.view.grid,
            Self::ToggleSnap => editor.view.snap,
            Self::ToggleYDown => editor.camera.y_down,
            _ => editor.tool == self.tool()?,
        })
    }

    fn tool(self) -> Option<Tool> {
        match self {
            Self::SelectTool => Some(Tool::Select),
            Self::OutlineTool => Some(Tool::Outline),
            Self::HoleTool => Some(Tool::Hole),
            Self::CircleTool => Some(Tool::Circle),
            _ => None,
        }
    }
}

impl Editor {
    /// Runs a command if it is enabled. Those that need a window, such as files and dialogs, do nothing here.
    pub fn run(&mut self, command: Command) {
        if !command.is_enabled(self) {
            return;
        }
        let middle = self.camera.viewport * 0.5;
        match command {
            Command::Undo | Command::Delete if self.draft().is_some() => self.take_back_point(),
            Command::Undo if !self.is_idle() => self.cancel_gesture(),
            Command::Undo => self.step_history(false),
            Command::Redo => self.step_history(true),
            Command::SelectAll => self.select(Selection::of_shapes(self.document.visible().map(|shape| shape.id()))),
            Command::SelectRings => self.select_rings(),
            Command::Cancel => self.escape(),
            Command::Finish if self.preview().is_some() => self.apply_preview(),
            Command::Finish => self.close_draft(),
            Command::Delete => self.delete_selection(),
            Command::Duplicate => self.duplicate_selection(),
            Command::SplitEdge => self.split_edge(),
            Command::ToggleHidden => self.toggle_hidden(&self.selected_back_to_front()),
            Command::BringForward => self.restack_selection(true),
            Command::SendBackward => self.restack_selection(false),
            Command::Retriangulate => self.retriangulate_selection(None),
            Command::ConvertToPolygon => self.convert_selection_to_polygons(),
            Command::NextFault => self.step_fault(true),
            Command::PreviousFault => self.step_fault(false),
            Command::FitAll => self.fit_all(),
            Command::FitSelection => self.camera.fit(self.selection_bounds()),
            Command::ZoomIn => self.camera.zoom_about(middle, 1.5),
            Command::ZoomOut => self.camera.zoom_about(middle, 1.0 / 1.5),
            Command::ToggleChecker if self.view.paint == Paint::Solid => self.view.paint = Paint::Checker,
            Command::ToggleChecker => self.view.paint = Paint::Solid,
            Command::ToggleWireframe => self.view.wireframe ^= true,
            Command::ToggleNumbers => self.view.numbers ^= true,
            Command::ToggleDirections => self.view.directions ^= true,
            Command::ToggleUnused => self.view.unused ^= true,
            Command::ToggleGrid => self.view.grid ^= true,
            Command::ToggleSnap => self.view.snap ^= true,
            Command::ToggleYDown => self.camera.y_down ^= true,
            _ => command.tool().into_iter().for_each(|tool| self.set_tool(tool)),
        }
    }
}
