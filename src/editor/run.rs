//! What each command does to the editor, and which are on.

use super::grips::UNIT_SQUARE;
use super::{Adjustment, Command, Editor, Keys, Paint, Pointer, Selection, Tool};
use crate::geometry::{Bounds, Join, Point};

impl Command {
    /// Whether a tool or a setting is on. `None` for other commands.
    pub(crate) fn is_on(self, editor: &Editor) -> Option<bool> {
        Some(match self {
            Self::ToggleChecker => editor.view.paint == Paint::Checker,
            Self::ToggleWireframe => editor.view.wireframe,
            Self::ToggleNumbers => editor.view.numbers,
            Self::ToggleDirections => editor.view.directions,
            Self::ToggleUnused => editor.view.unused,
            Self::ToggleGrid => editor.view.grid,
            Self::ToggleSnap => editor.view.snap,
            Self::ToggleYDown => editor.camera.y_down,
            Self::TogglePreview => editor.view.is_clean,
            Self::ToggleCutting => editor.cuts_holes,
            _ => editor.tool == self.tool()?,
        })
    }

    /// Whether it shows a change that then waits to be applied.
    pub(crate) fn previews(self) -> bool {
        matches!(
            self,
            Self::FixFault
                | Self::Repair
                | Self::Reduce
                | Self::Offset
                | Self::Simplify
                | Self::Transform
                | Self::RepeatInRow
                | Self::RepeatAround
        )
    }

    fn tool(self) -> Option<Tool> {
        match self {
            Self::SelectTool => Some(Tool::Select),
            Self::OutlineTool => Some(Tool::Outline),
            Self::HoleTool => Some(Tool::Hole),
            Self::BendTool => Some(Tool::Bend),
            Self::DiagonalTool => Some(Tool::Diagonal),
            Self::RectangleTool => Some(Tool::Rectangle),
            Self::CircleTool => Some(Tool::Circle),
            Self::EllipseTool => Some(Tool::Ellipse),
            Self::ArcTool => Some(Tool::Arc),
            Self::RegularTool => Some(Tool::Regular),
            Self::StarTool => Some(Tool::Star),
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
        let (middle, step) = (self.camera.viewport * 0.5, self.grid().step());
        match command {
            Command::Undo | Command::Delete if self.draft().is_some() => self.take_back_point(),
            Command::Undo if !self.is_idle() => self.cancel_gesture(),
            Command::Undo => self.step_history(false),
            Command::Redo => self.step_history(true),
            Command::SelectAll => self.select(Selection::of_shapes(
                self.document.visible().filter(|shape| !shape.details().locked).map(|shape| shape.id()),
            )),
            Command::SelectRings => self.select_rings(),
            Command::Cancel if self.view.is_clean && self.is_idle() => self.view.is_clean = false,
            Command::Cancel => self.escape(),
            Command::Finish if self.preview().is_some() => self.apply_preview(),
            Command::Finish if self.draft().is_some() => self.close_draft(),
            Command::Finish => [Pointer::Press, Pointer::Release]
                .into_iter()
                .for_each(|event| self.pointer(event, middle, Keys::default())),
            Command::NextShape | Command::PreviousShape => self.step_shape(command == Command::NextShape),
            Command::NextVertex | Command::PreviousVertex => self.step_vertex(command == Command::NextVertex),
            Command::Delete => self.delete_selection(),
            Command::Duplicate => {
                self.duplicate_selection();
                self.commit("Duplicate");
            }
            Command::SplitEdge => self.split_edge(),
            Command::ToggleHidden => self.toggle_hidden(&self.selected_back_to_front()),
            Command::BringForward => self.restack_selection(true),
            Command::SendBackward => self.restack_selection(false),
            Command::Retriangulate => self.retriangulate_selection(None),
            Command::ConvertToPath => self.convert_selection(true),
            Command::ConvertToPolygon => self.convert_selection(false),
            Command::ToggleTopologyLock => self.edit_poses("Lock topology", |document, id| {
                document.lock_topology(id, !document[id].is_topology_locked());
            }),
            Command::AddPose => self.add_pose(),
            Command::FitTriangles => self.fit_triangles_to_poses(),
            Command::MakeSmooth => self.smooth_selection(true),
            Command::MakeSharp => self.smooth_selection(false),
            Command::ToggleLocked => self.toggle_locked(&self.selected_back_to_front()),
            Command::Offset => self.adjust(Adjustment::Offset { distance: step, join: Join::Round }),
            Command::Simplify => self.adjust(Adjustment::Simplify { tolerance: step / 10.0 }),
            Command::Transform => self.adjust(Adjustment::Transform {
                pivot: self.selection_bounds().center().clamped(),
                by: Point::ZERO,
                percent: Point::new(100.0, 100.0),
                degrees: 0.0,
            }),
            Command::RepeatInRow => {
                let step = self.grid().snap(Point::new(self.selection_bounds().size().x.max(0.0) + 2.0 * step, 0.0));
                self.adjust(Adjustment::Row { count: 3, step });
            }
            Command::RepeatAround => {
                self.adjust(Adjustment::Around { count: 12, center: self.likely_center(), sweep: 360.0 })
            }
            Command::FlipHorizontally => self.flip_selection([-1.0, 1.0]),
            Command::FlipVertically => self.flip_selection([1.0, -1.0]),
            Command::AlignLeft => self.align_selection(0, -1),
            Command::AlignCentres => self.align_selection(0, 0),
            Command::AlignRight => self.align_selection(0, 1),
            Command::AlignTop => self.align_selection(1, 1),
            Command::AlignMiddles => self.align_selection(1, 0),
            Command::AlignBottom => self.align_selection(1, -1),
            Command::DistributeHorizontally => self.distribute_selection(0),
            Command::DistributeVertically => self.distribute_selection(1),
            Command::ToggleCutting => self.cuts_holes ^= true,
            Command::TogglePreview => self.view.is_clean ^= true,
            Command::NextFault => self.step_fault(true),
            Command::PreviousFault => self.step_fault(false),
            Command::FitAll => self.fit_all(),
            Command::FitSelection => {
                let frame =
                    self.selection_frame().map(|frame| Bounds::of(UNIT_SQUARE.map(|corner| frame.point(corner))));
                self.camera.fit(frame.unwrap_or(self.selection_bounds()))
            }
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
