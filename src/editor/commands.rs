//! The one table of commands: name, shortcuts, when each is enabled, what it does, and whether it is on.
//! Menus, keys, the palette and the help all read it.

use super::gesture::Tool;
use super::request::{Conversion, Request};
use super::shortcut::{Shortcut, ctrl, ctrl_shift, key, shift};
use super::state::Editor;
use super::view::Paint;
use crate::document::{Contour, GroupKind};
use crate::formats::snippet::Notation;
use crate::geometry::{Boolean, FillRule};
use crate::scene::SceneShape;

macro_rules! commands {
    ($($command:ident $name:literal [$($shortcut:expr),*] $enabled:expr => $action:expr $(, on: $on:expr)?;)*) => {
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

            fn test(self) -> fn(&Editor) -> bool {
                match self { $(Self::$command => $enabled,)* }
            }

            fn action(self) -> fn(&mut Editor) {
                match self { $(Self::$command => $action,)* }
            }

            fn state(self) -> Option<fn(&Editor) -> bool> {
                match self { $($(Self::$command => Some($on),)?)* _ => None }
            }
        }
    };
}

impl Command {
    /// Whether it can run now.
    pub(crate) fn is_enabled(self, editor: &Editor) -> bool {
        (!editor.window.is_busy || self == Self::Quit) && self.test()(editor)
    }

    /// Whether a tool or a setting is on. `None` for other commands.
    pub(crate) fn is_on(self, editor: &Editor) -> Option<bool> {
        self.state().map(|is_on| is_on(editor))
    }
}

impl Editor {
    /// Runs a command if it is enabled. One that needs the window leaves it a [`Request`].
    pub fn run(&mut self, command: Command) {
        if command.is_enabled(self) {
            self.commit_field();
            command.action()(self);
        }
    }

    /// Whether no gesture is under way, and a selected shape passes a test.
    fn has_selected(&self, test: impl Fn(&SceneShape) -> bool) -> bool {
        self.is_idle() && self.selected().any(test)
    }
}

fn always(_: &Editor) -> bool {
    true
}

fn selected(editor: &Editor) -> bool {
    editor.has_selected(|_| true)
}

fn selected_shapes(editor: &Editor) -> bool {
    selected(editor) && !editor.selection.has_vertices()
}

fn selected_nodes(editor: &Editor) -> bool {
    editor.is_idle() && editor.selection.has_vertices() && editor.selected_primitive().is_none()
}

fn selected_mesh(editor: &Editor) -> bool {
    editor.has_selected(|shape| shape.mesh().is_some())
}

fn selected_group(editor: &Editor) -> bool {
    editor.has_selected(|shape| shape.group_kind().is_some())
}

fn selected_curves(editor: &Editor) -> bool {
    editor.has_selected(|shape| shape.is_figure() && !shape.is_polygon() && !shape.is_open())
}

fn selected_primitive(editor: &Editor) -> bool {
    let is_primitive = |contour: &Contour| matches!(contour, Contour::Primitive(_));
    editor.has_selected(|shape| {
        let contours = shape.path().map_or(&[][..], |path| &path.contours);
        shape.is_figure() && (shape.circle().is_some() || contours.iter().any(is_primitive))
    })
}

fn selected_compound(editor: &Editor) -> bool {
    editor.has_selected(|shape| shape.is_figure() && shape.nodes().ring_count() > 1)
}

fn selected_stroke(editor: &Editor) -> bool {
    selected_shapes(editor)
        && editor
            .styled()
            .iter()
            .any(|shape| shape.details().style.stroke.is_some())
}

fn posable(editor: &Editor) -> bool {
    editor.is_idle() && editor.only_figure().is_some()
}

fn posed(editor: &Editor) -> bool {
    editor.is_idle() && editor.only_figure().is_some_and(SceneShape::is_posed)
}

fn lockable(editor: &Editor) -> bool {
    posable(editor) && selected_mesh(editor) && !posed(editor)
}

/// Whether at least this many shapes or nodes are selected.
fn several<const COUNT: usize>(editor: &Editor) -> bool {
    let counts = editor
        .selection
        .iter()
        .take(COUNT)
        .map(|(_, nodes)| nodes.len().max(1));
    editor.is_idle() && counts.sum::<usize>() >= COUNT
}

fn can_align(editor: &Editor) -> bool {
    several::<2>(editor) || (editor.is_idle() && editor.frame_of_lone_shape().is_some())
}

fn several_shapes(editor: &Editor) -> bool {
    selected_shapes(editor) && several::<2>(editor)
}

fn can_combine(editor: &Editor) -> bool {
    several_shapes(editor)
        || editor.has_selected(|shape| matches!(shape.group_kind(), Some(GroupKind::Boolean(_))))
}

fn can_clip(editor: &Editor) -> bool {
    let holds_shapes = |shape: &SceneShape| {
        shape
            .group_kind()
            .is_some_and(|kind| !matches!(kind, GroupKind::Boolean(_)))
    };
    several_shapes(editor) || editor.has_selected(holds_shapes)
}

fn has_shapes(editor: &Editor) -> bool {
    editor.is_idle() && editor.scene.visible().next().is_some()
}

fn has_subject(editor: &Editor) -> bool {
    editor.subject().is_some()
}

fn can_finish(editor: &Editor) -> bool {
    editor.draft().is_some()
        || editor.preview().is_some()
        || (editor.is_idle() && editor.tool.draws_figures())
}

fn can_save(editor: &Editor) -> bool {
    editor.is_idle() || editor.draft().is_some()
}

fn has_faults(editor: &Editor) -> bool {
    editor.is_idle() && editor.scene.refused().next().is_some()
}

fn has_problems(editor: &Editor) -> bool {
    editor
        .window
        .findings
        .map_or_else(|| has_faults(editor), |count| count > 0)
}

commands! {
    New "New" [ctrl("N")] always => |e| e.ask(Request::New);
    Open "Open…" [ctrl("O")] always => |e| e.ask(Request::Open);
    ShowExamples "Examples…" [] always => |e| e.ask(Request::ShowExamples);
    AddReference "Add Reference Image…" [] Editor::is_idle => |e| e.ask(Request::AddReference);
    Reload "Reload from Disk" [key("F5")] |e| e.is_idle() && e.window.can_reload => |e| e.ask(Request::Reload);
    ToggleTypedPaths "Type Paths Instead of Browsing" [] always
        => |e| e.ask(Request::ToggleTypedPaths), on: |e| e.window.types_paths;
    Save "Save" [ctrl("S")] can_save => |e| e.ask(Request::Save);
    SaveAs "Save As…" [ctrl_shift("S")] can_save => |e| e.ask(Request::SaveAs);
    Export "Export…" [ctrl("E")] has_shapes => |e| e.ask(Request::Export);
    ExportAgain "Export Again" [ctrl_shift("E")] has_shapes => |e| e.ask(Request::ExportAgain);
    Quit "Quit" [ctrl("Q")] always => |e| e.ask(Request::Quit);

    Undo "Undo" [ctrl("Z")] |e| !e.is_idle() || e.document.undo_label().is_some() => Editor::undo;
    Redo "Redo" [ctrl_shift("Z"), ctrl("Y")] |e| e.is_idle() && e.document.redo_label().is_some() => Editor::redo;
    SelectAll "Select All" [ctrl("A")] Editor::is_idle => Editor::select_all;
    SelectRings "Select Whole Ring" [ctrl("L")] |e| e.is_idle() && e.selection.has_vertices() => Editor::select_rings;
    NextShape "Select Next Shape" [key("PageDown")] has_shapes => |e| e.step_shape(true);
    PreviousShape "Select Previous Shape" [key("PageUp")] has_shapes => |e| e.step_shape(false);
    NextVertex "Select Next Vertex" [key("Period")] posable => |e| e.step_vertex(true);
    PreviousVertex "Select Previous Vertex" [key("Comma")] posable => |e| e.step_vertex(false);
    Cancel "Cancel or Come Out" [key("Escape")] always => Editor::escape;
    Finish "Close, Place or Apply" [key("Enter")] can_finish => Editor::finish;
    GoInside "Go Inside" [key("Enter")] selected_shapes => Editor::go_inside;
    FindLayer "Find a Layer" [ctrl("F")] Editor::is_idle => |e| e.ask(Request::FindLayer);

    Cut "Cut" [ctrl("X")] selected_shapes => Editor::cut;
    Copy "Copy" [ctrl("C")] has_shapes => Editor::copy;
    CopyAgain "Copy As Last Time" [ctrl_shift("C")] has_shapes => |e| e.ask(Request::CopyAs(None));
    CopyAsJson "Copy as JSON Rings" [] has_shapes => |e| e.ask(Request::CopyAs(Some(Notation::Json)));
    CopyAsEarcut "Copy as an earcut Call" [] has_shapes => |e| e.ask(Request::CopyAs(Some(Notation::Earcut)));
    CopyAsWkt "Copy as WKT" [] has_shapes => |e| e.ask(Request::CopyAs(Some(Notation::Wkt)));
    CopyAsPath "Copy as SVG Path Data" [] has_shapes => |e| e.ask(Request::CopyAs(Some(Notation::Path)));
    CopyAsGodot "Copy for Godot" [] has_shapes => |e| e.ask(Request::CopyAs(Some(Notation::Godot)));
    CopyAsThree "Copy for three.js" [] has_shapes => |e| e.ask(Request::CopyAs(Some(Notation::Three)));
    CopyAsRust "Copy for Rust" [] has_shapes => |e| e.ask(Request::CopyAs(Some(Notation::Rust)));
    Paste "Paste" [ctrl("V")] Editor::is_idle => |e| e.ask(Request::Paste);
    Delete "Delete" [key("Delete"), key("Backspace")] |e| selected(e) || e.draft().is_some() => Editor::delete;
    Duplicate "Duplicate" [ctrl("D")] selected => Editor::duplicate;

    Rename "Rename" [key("F2")] |e| e.is_idle() && e.selection.only_shape().is_some() => Editor::rename;
    ToggleHidden "Hide or Show" [ctrl_shift("H")] selected => |e| e.toggle_hidden(&e.selected_back_to_front());
    ToggleLocked "Lock or Unlock" [ctrl_shift("L")] selected => |e| e.toggle_locked(&e.selected_back_to_front());
    BringForward "Bring Forward" [ctrl("CloseBracket")] selected => |e| e.restack_selection(true);
    SendBackward "Send Backward" [ctrl("OpenBracket")] selected => |e| e.restack_selection(false);
    Group "Group" [ctrl("G")] selected_shapes => Editor::group_selection;
    Ungroup "Ungroup" [ctrl_shift("G")] selected_group => Editor::ungroup_selection;
    FrameSelection "Frame Selection" [] selected_shapes => Editor::frame_selection;
    ToggleClip "Clip Contents" [ctrl("M")] can_clip => Editor::toggle_clip, on: Editor::selection_clips;

    Union "Union" [ctrl("U")] can_combine => |e| e.combine_selection(Boolean::Union);
    Subtract "Subtract" [ctrl_shift("U")] can_combine => |e| e.combine_selection(Boolean::Subtract);
    Intersect "Intersect" [] can_combine => |e| e.combine_selection(Boolean::Intersect);
    Exclude "Exclude" [] can_combine => |e| e.combine_selection(Boolean::Exclude);
    Flatten "Flatten" [ctrl_shift("F")] selected_shapes => |e| e.ask_to_convert(Conversion::Flatten);
    OutlineStroke "Outline Stroke" [ctrl_shift("O")] selected_stroke => |e| e.ask_to_convert(Conversion::OutlineStroke);
    MakeCompound "Make Compound Path" [ctrl("8")] several_shapes => Editor::make_compound;
    SplitCompound "Split Compound Path" [] selected_compound => Editor::split_compound;
    ToggleClosed "Open or Close Path" [ctrl("J")] posable => Editor::toggle_closed;
    SplitEdge "Insert Vertex on Edge" [key("I")] |e| e.is_idle() && e.selected_edge().is_some() => Editor::split_edge;
    MakeSmooth "Make Smooth" [] selected_nodes => |e| e.smooth_selection(true);
    MakeSharp "Make Sharp" [] selected_nodes => |e| e.smooth_selection(false);
    Retriangulate "Retriangulate" [ctrl("T")] selected_mesh => |e| e.retriangulate_selection(None);
    ConvertToPath "Convert to Path" [] selected_primitive => Editor::convert_to_paths;
    ConvertToPolygon "Convert to Polygon" [] selected_curves => Editor::convert_to_polygons;
    ToggleTopologyLock "Lock or Unlock Topology" [] lockable => Editor::toggle_topology_lock;
    AddPose "Add Pose" [] posable => Editor::add_pose;
    FitTriangles "Fit Triangles to Poses" [] posed => Editor::fit_triangles_to_poses;

    Offset "Grow or Shrink…" [] selected_shapes => Editor::begin_offset;
    Simplify "Simplify…" [] selected_shapes => Editor::begin_simplify;
    Transform "Transform…" [key("T")] selected => Editor::begin_transform;
    RepeatInRow "Repeat in a Row…" [] selected_shapes => Editor::begin_row;
    RepeatAround "Repeat Around a Centre…" [] selected_shapes => Editor::begin_around;
    FlipHorizontally "Flip Horizontally" [shift("H")] selected => |e| e.flip_selection([-1.0, 1.0]);
    FlipVertically "Flip Vertically" [shift("V")] selected => |e| e.flip_selection([1.0, -1.0]);
    AlignLeft "Align Left" [] can_align => |e| e.align_selection(0, -1);
    AlignCentres "Align Centres" [] can_align => |e| e.align_selection(0, 0);
    AlignRight "Align Right" [] can_align => |e| e.align_selection(0, 1);
    AlignTop "Align Top" [] can_align => |e| e.align_selection(1, 1);
    AlignMiddles "Align Middles" [] can_align => |e| e.align_selection(1, 0);
    AlignBottom "Align Bottom" [] can_align => |e| e.align_selection(1, -1);
    DistributeHorizontally "Distribute Horizontally" [] several::<3> => |e| e.distribute_selection(0);
    DistributeVertically "Distribute Vertically" [] several::<3> => |e| e.distribute_selection(1);

    NextFault "Next Fault" [key("F8")] has_problems => |e| e.step_problem(true);
    PreviousFault "Previous Fault" [shift("F8")] has_problems => |e| e.step_problem(false);
    FixFault "Fix This Fault…" [shift("F")] has_faults => |e| e.ask_to_fix(None);
    Repair "Repair All…" [ctrl("R")] has_faults => |e| e.ask_to_repair(FillRule::NonZero);
    Reduce "Reduce to the First Fault…" [] has_faults => Editor::ask_to_reduce;
    ShowHazards "Look for Hazards" [] has_subject => |e| e.ask(Request::ShowHazards);
    ToggleEarcut "What earcut Draws" [key("E")] |e| has_subject(e) || e.window.shows_earcut
        => |e| e.ask(Request::ToggleEarcut), on: |e| e.window.shows_earcut;

    SelectTool "Select" [key("V")] always => |e| e.set_tool(Tool::Select), on: |e| e.tool == Tool::Select;
    FrameTool "Frame" [key("F")] always => |e| e.set_tool(Tool::Frame), on: |e| e.tool == Tool::Frame;
    OutlineTool "Outline" [key("P")] always => |e| e.set_tool(Tool::Outline), on: |e| e.tool == Tool::Outline;
    LineTool "Line" [key("L")] always => |e| e.set_tool(Tool::Line), on: |e| e.tool == Tool::Line;
    HoleTool "Hole" [key("H")] always => |e| e.set_tool(Tool::Hole), on: |e| e.tool == Tool::Hole;
    BendTool "Bend" [key("B")] always => |e| e.set_tool(Tool::Bend), on: |e| e.tool == Tool::Bend;
    DiagonalTool "Flip Diagonal" [key("X")] always => |e| e.set_tool(Tool::Diagonal), on: |e| e.tool == Tool::Diagonal;
    RectangleTool "Rectangle" [key("R")] always => |e| e.set_tool(Tool::Rectangle), on: |e| e.tool == Tool::Rectangle;
    CircleTool "Circle" [key("O")] always => |e| e.set_tool(Tool::Circle), on: |e| e.tool == Tool::Circle;
    EllipseTool "Ellipse" [shift("O")] always => |e| e.set_tool(Tool::Ellipse), on: |e| e.tool == Tool::Ellipse;
    ArcTool "Ring or Arc" [key("A")] always => |e| e.set_tool(Tool::Arc), on: |e| e.tool == Tool::Arc;
    RegularTool "Regular Polygon" [shift("R")] always => |e| e.set_tool(Tool::Regular), on: |e| e.tool == Tool::Regular;
    StarTool "Star" [shift("S")] always => |e| e.set_tool(Tool::Star), on: |e| e.tool == Tool::Star;
    ToggleCutting "Draw Figures as Holes" [key("C")] always => |e| e.cuts_holes ^= true, on: |e| e.cuts_holes;

    FitAll "Fit All" [shift("1")] always => Editor::fit_all;
    FitSelection "Fit Selection" [shift("2")] |e| !e.selection.is_empty() => Editor::fit_selection;
    ZoomIn "Zoom In" [key("Equals"), key("Plus"), shift("Equals")] always => |e| e.camera.zoom_by(1.5);
    ZoomOut "Zoom Out" [key("Minus")] always => |e| e.camera.zoom_by(1.0 / 1.5);
    ToggleChecker "Uv Checkerboard" [key("U")] always
        => |e| e.view.paint = e.view.paint.other(), on: |e| e.view.paint == Paint::Checker;
    ToggleWireframe "Wireframe" [key("W")] always => |e| e.view.wireframe ^= true, on: |e| e.view.wireframe;
    ToggleNumbers "Vertex Numbers" [key("N")] always => |e| e.view.numbers ^= true, on: |e| e.view.numbers;
    ToggleDirections "Ring Directions" [key("D")] always => |e| e.view.directions ^= true, on: |e| e.view.directions;
    ToggleUnused "Unused Vertices" [] always => |e| e.view.unused ^= true, on: |e| e.view.unused;
    ToggleGrid "Grid" [key("G")] always => |e| e.view.grid ^= true, on: |e| e.view.grid;
    ToggleSnap "Snap" [key("S")] always => |e| e.view.snap ^= true, on: |e| e.view.snap;
    ToggleYDown "Y Down" [key("Y")] always => |e| e.camera.y_down ^= true, on: |e| e.camera.y_down;
    TogglePreview "Clean Preview" [key("Q")] always => |e| e.view.is_clean ^= true, on: |e| e.view.is_clean;
    ToggleSolid "3D View" [key("3")] always => |e| e.ask(Request::ToggleSolid), on: |e| e.window.shows_solid;
    ShowPalette "Find a Command…" [ctrl("K")] always => |e| e.ask(Request::ShowPalette);
    ToggleTheme "Switch Light or Dark Theme" [] always => |e| e.ask(Request::ToggleTheme);
    ShowShortcuts "Keyboard Shortcuts" [key("F1")] always => |e| e.ask(Request::ShowShortcuts);
}
