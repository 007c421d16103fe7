//! Dragging a handle: scaling, turning, shaping a curve, rounding a corner, or setting a primitive's number.

use crate::document::{Contour, Figure, Path, Primitive, ShapeId};
use crate::editor::gesture::{Before, Held};
use crate::editor::handles::Corner;
use crate::editor::origins::Origins;
use crate::editor::snap::{ANGLE_STEP, Placing};
use crate::editor::{Dial, Editor, Grid, Handle};
use crate::geometry::wording::rounded;
use crate::geometry::{Point, Transform};
use crate::mesh::Circle;

impl Held {
    pub fn take(editor: &Editor, shape: ShapeId, handle: Handle, grabbed: Point) -> Option<Self> {
        let before = match handle {
            Handle::Scale(_) => Before::Frame(
                editor.selection_frame()?,
                Origins::for_resizing(&editor.scene, &editor.selection),
            ),
            Handle::Rotate => Before::Frame(
                editor.selection_frame()?,
                Origins::of(&editor.scene, &editor.selection),
            ),
            Handle::Radius => Before::Circle(editor.scene[shape].circle()?),
            _ => Before::Path(editor.scene[shape].to_path()),
        };
        Some(Self {
            handle,
            shape,
            grabbed,
            before,
        })
    }

    pub fn label(&self) -> &'static str {
        match self.handle {
            Handle::Scale(_) | Handle::Radius => "Resize",
            Handle::Rotate => "Rotate",
            Handle::Curve(..) => "Shape curve",
            Handle::Corner(_) | Handle::Dial(Dial::Radius(_)) => "Round corner",
            Handle::Dial(_) => "Change figure",
        }
    }

    pub fn hint(handle: Handle) -> &'static str {
        match handle {
            Handle::Scale(_) => {
                "Drag to resize · Shift keeps the proportions · Alt keeps the centre"
            }
            Handle::Rotate => "Drag to turn · Shift keeps to 15° steps",
            Handle::Radius => "Drag to set the radius · Ctrl suspends snapping",
            Handle::Curve(..) => {
                "Drag to shape the curve · Alt moves this handle alone · Shift keeps to 15° steps"
            }
            Handle::Corner(_) => "Drag to round the selected corners",
            Handle::Dial(Dial::Radius(_)) => {
                "Drag to round the corners · Alt rounds a rectangle's one corner"
            }
            Handle::Dial(Dial::Inner) => "Drag to set the inner radius",
            Handle::Dial(_) => "Drag to move this end of the arc · Ctrl suspends the 15° steps",
        }
    }

    pub fn drag(&self, editor: &mut Editor, at: Point) {
        match (&self.before, self.handle) {
            (Before::Frame(frame, origins), handle) => {
                let transform = if let Handle::Scale(side) = handle {
                    self.scaling(editor, *frame, side, at)
                } else {
                    self.turning(editor, *frame, at)
                };
                let grid = editor.snap_grid();
                origins.apply(&mut editor.edit(), transform, grid);
            }
            (Before::Circle(circle), _) => {
                let radius = editor.length_on_grid(circle.center.distance(at));
                editor
                    .edit()
                    .set_circle(self.shape, Circle { radius, ..*circle });
                editor.readout = Some(format!("Radius {}", rounded(radius)));
            }
            (Before::Path(path), handle) => {
                let mut path = path.clone();
                self.reshape(editor, &mut path, handle, at);
                editor.edit().set_path(self.shape, path);
            }
        }
    }

    fn scaling(
        &self,
        editor: &mut Editor,
        frame: Transform,
        side: [i8; 2],
        at: Point,
    ) -> Transform {
        let local = Point::from(side.map(f64::from));
        let corner = frame.point(local);
        let pivot = if editor.keys.alt {
            frame.to
        } else {
            frame.point(local * -1.0)
        };
        let target = editor.snap(
            corner + (at - self.grabbed),
            &Placing {
                is_selection: true,
                ..Placing::default()
            },
        );
        let least = |axis: Point| 0.5 / (editor.camera.zoom * axis.length());
        let factors = [0, 1].map(|number| {
            let axis = frame.axes[number];
            let factor = (target - pivot).dot(axis) / (corner - pivot).dot(axis);
            (side[number] != 0 && factor.is_finite())
                .then(|| factor.abs().max(least(axis).min(1.0)).copysign(factor))
        });
        let largest = factors
            .into_iter()
            .flatten()
            .map(f64::abs)
            .reduce(f64::max)
            .unwrap_or(1.0);
        let factors = factors.map(|factor| {
            if editor.keys.shift {
                largest.copysign(factor.unwrap_or(1.0))
            } else {
                factor.unwrap_or(1.0)
            }
        });
        let [width, height] =
            [0, 1].map(|axis| rounded(2.0 * frame.axes[axis].length() * factors[axis].abs()));
        editor.readout = Some(format!("{width} × {height}"));
        let axis = Some(frame.axes[0].unit())
            .filter(|&axis| axis != Point::ZERO)
            .unwrap_or(Point::new(1.0, 0.0));
        Transform::scaling(pivot, axis, factors.into())
    }

    fn turning(&self, editor: &mut Editor, frame: Transform, at: Point) -> Transform {
        let start = frame.axes[0].degrees();
        let swept = (at - frame.to).degrees() - (self.grabbed - frame.to).degrees();
        let step = if editor.keys.shift { ANGLE_STEP } else { 1.0 };
        let degrees = if editor.snaps() || editor.keys.shift {
            ((start + swept) / step).round() * step
        } else {
            start + swept
        };
        editor.readout = Some(format!(
            "{}°",
            rounded((degrees + 180.0).rem_euclid(360.0) - 180.0)
        ));
        Transform::carrying(frame.to, frame.to).turned(degrees - start)
    }

    /// Radii are too small for the grid, so they snap to a fifth of its step.
    fn radius(editor: &mut Editor, corner: Corner, at: Point) -> f64 {
        let radius = ((at - corner.at).dot(corner.inward) / corner.depth).max(0.0);
        let radius = if editor.snaps() {
            Grid::at_zoom(5.0 * editor.camera.zoom)
                .snap(Point::new(radius, 0.0))
                .x
        } else {
            radius
        };
        editor.readout = Some(format!("Radius {}", rounded(radius)));
        radius
    }

    fn reshape(&self, editor: &mut Editor, path: &mut Path, handle: Handle, at: Point) {
        let nodes = path.nodes();
        match handle {
            Handle::Curve(node, side) => {
                let from = nodes.point(node);
                let offset = editor.aim(
                    from,
                    at,
                    ANGLE_STEP,
                    &Placing {
                        is_selection: true,
                        peers: &[from],
                        ..Placing::default()
                    },
                ) - from;
                path.edit_node(nodes.place(node), |node| {
                    node.set_handle(side, offset, !editor.keys.alt);
                });
                editor.measure(offset);
            }
            Handle::Corner(node) => {
                let Some(corner) = Corner::of_node(&editor.scene[self.shape], node) else {
                    return;
                };
                let radius = Self::radius(editor, corner, at);
                let selected = editor.selection.vertices(self.shape).into_iter().flatten();
                for &node in selected {
                    path.edit_node(nodes.place(node), |node| node.radius = radius);
                }
            }
            Handle::Dial(dial) => {
                let Some((contour, mut primitive)) = editor
                    .selected_primitive()
                    .and_then(|(_, contour, _)| Some((contour, path.primitive(contour)?)))
                else {
                    return;
                };
                Self::turn_dial(editor, &mut primitive, dial, at);
                path.contours[contour as usize] = Contour::Primitive(primitive);
            }
            Handle::Scale(_) | Handle::Rotate | Handle::Radius => {}
        }
    }

    fn turn_dial(editor: &mut Editor, primitive: &mut Primitive, dial: Dial, at: Point) {
        let local = primitive.local(at);
        let step = if editor.snaps() { ANGLE_STEP } else { 0.1 };
        let degrees = (local.degrees() / step).round() * step;
        let wrapped = |sweep: f64| {
            Some(sweep.rem_euclid(360.0))
                .filter(|&sweep| sweep > 0.0)
                .unwrap_or(360.0)
        };
        match (dial, &mut primitive.figure) {
            (Dial::Radius(number), _) => {
                let Some(corner) = Corner::of_primitive(*primitive, number) else {
                    return;
                };
                let radius = Self::radius(editor, corner, at);
                if editor.keys.alt {
                    primitive.radii[number] = radius;
                } else {
                    primitive.radii = [radius; 4];
                }
            }
            (Dial::Inner, Figure::Ellipse { inner, .. } | Figure::Star { inner, .. }) => {
                let percent = (100.0 * local.length()).round().min(99.0);
                *inner = if percent < 5.0 { 0.0 } else { percent / 100.0 };
                editor.readout = Some(format!("{}%", (100.0 * *inner).round()));
            }
            (_, Figure::Ellipse { start, sweep, .. }) => {
                (*start, *sweep) = if dial == Dial::Start {
                    (degrees, wrapped(*start + *sweep - degrees))
                } else {
                    (*start, wrapped(degrees - *start))
                };
                editor.readout = Some(format!("{}°", rounded(*sweep)));
            }
            _ => {}
        }
    }
}
