//! The tools that drag out a line, a frame, a circle or a primitive, as a shape or as a hole.

use crate::document::{
    Contour, Figure, Group, GroupKind, Node, Path, Primitive, SharedList, Source,
};
use crate::editor::gesture::{DRAG_THRESHOLD, Gesture, Sizing};
use crate::editor::snap::{ANGLE_STEP, Placing};
use crate::editor::{Editor, Pointer, Selection, Tool};
use crate::geometry::wording::rounded;
use crate::geometry::{Point, Quality};
use crate::mesh::Circle;

/// How far, in grid steps, a figure that is placed with a click reaches from it.
const CLICK_REACH: f64 = 5.0;

pub(super) fn step(editor: &mut Editor, gesture: Gesture, event: Pointer, at: Point) -> Gesture {
    match (gesture, event) {
        (Gesture::Idle, Pointer::Press | Pointer::DoublePress) => {
            Gesture::Pressed { at, hit: None }
        }
        (Gesture::Idle, _) => editor.aim_first_point(at),
        (Gesture::Pressed { at: from, .. }, Pointer::Move)
            if editor.pixels_between(from, at) >= DRAG_THRESHOLD =>
        {
            begin(editor, from, at).map_or(Gesture::Idle, |sizing| {
                step(editor, Gesture::Sizing(sizing), event, at)
            })
        }
        (Gesture::Pressed { at: from, .. }, Pointer::Release) => {
            let Some(mut sizing) = begin(editor, from, from) else {
                return Gesture::Idle;
            };
            let reach = editor.grid().line(CLICK_REACH);
            match editor.tool {
                Tool::Line => sizing.draw_line(editor, sizing.from + Point::new(2.0 * reach, 0.0)),
                _ => sizing.draw(editor, sizing.from, Point::new(2.0 * reach, 2.0 * reach)),
            }
            step(editor, Gesture::Sizing(sizing), event, at)
        }
        (Gesture::Sizing(mut sizing), Pointer::Move) => {
            sizing.drag(editor, at);
            Gesture::Sizing(sizing)
        }
        (Gesture::Sizing(sizing), Pointer::Release) => {
            let label = match (editor.tool, sizing.shape) {
                (Tool::Frame, Some(frame)) => {
                    editor.adopt_into(frame);
                    "Draw frame"
                }
                (Tool::Line, Some(line)) => {
                    editor.select(Selection::inside([line]));
                    "Draw line"
                }
                _ if sizing.host.is_some() => "Cut hole",
                _ => "Draw figure",
            };
            editor.commit(label);
            editor.tool = Tool::Select;
            Gesture::Idle
        }
        (unchanged, _) => unchanged,
    }
}

fn begin(editor: &mut Editor, from: Point, at: Point) -> Option<Sizing> {
    let host = if editor.cuts_figure() {
        Some(editor.shape_at(from).or_else(|| editor.host_at(at))?)
    } else {
        None
    };
    let from = editor.snap(
        from,
        &Placing {
            host,
            ..Placing::default()
        },
    );
    Some(Sizing {
        from,
        shape: None,
        host: host.map(|id| (id, editor.scene[id].to_path())),
    })
}

impl Sizing {
    fn drag(&mut self, editor: &mut Editor, at: Point) {
        if editor.tool == Tool::Line {
            let placing = Placing {
                is_selection: self.shape.is_some(),
                peers: &[self.from],
                ..Placing::default()
            };
            let to = editor.aim(self.from, at, ANGLE_STEP, &placing);
            editor.measure(to - self.from);
            return self.draw_line(editor, to);
        }
        // Round figures grow from their centre, and the others from a corner.
        if !matches!(editor.tool, Tool::Rectangle | Tool::Ellipse | Tool::Frame) {
            let radius = editor.length_on_grid(self.from.distance(at));
            editor.readout = Some(format!("Radius {}", rounded(radius)));
            return self.draw(editor, self.from, Point::new(2.0 * radius, 2.0 * radius));
        }
        let host = self.host.as_ref().map(|host| host.0);
        let offset = editor.snap(
            at,
            &Placing {
                is_selection: self.shape.is_some(),
                host,
                ..Placing::default()
            },
        ) - self.from;
        let least = if editor.keys.shift {
            offset.magnitude()
        } else {
            0.0
        }
        .max(editor.length_on_grid(0.0));
        let size = editor.grid().tidy(Point::new(
            offset.x.abs().max(least),
            offset.y.abs().max(least),
        ));
        editor.readout = Some(format!("{} × {}", rounded(size.x), rounded(size.y)));
        self.draw(
            editor,
            self.from + Point::new(size.x.copysign(offset.x), size.y.copysign(offset.y)) * 0.5,
            size,
        );
    }

    fn draw_line(&mut self, editor: &mut Editor, to: Point) {
        let path = Path::new(vec![Contour::Open([self.from, to].map(Node::from).into())]);
        match self.shape {
            _ if to == self.from => {}
            Some(id) => editor.edit().set_path(id, path),
            None => {
                self.shape = Some(editor.add_drawn(
                    "Line",
                    Source::Path(path, Quality::Delaunay.into()),
                    self.from,
                ));
            }
        }
    }

    fn draw(&mut self, editor: &mut Editor, center: Point, size: Point) {
        let figure = match editor.tool {
            Tool::Rectangle | Tool::Frame => Figure::Rectangle,
            Tool::Arc => Figure::Ellipse {
                inner: 0.7,
                start: -45.0,
                sweep: 270.0,
                round_ends: true,
            },
            Tool::Regular => Figure::Regular { sides: 6 },
            Tool::Star => Figure::Star {
                points: 5,
                inner: 0.5,
            },
            _ => Figure::ELLIPSE,
        };
        let contour = Contour::Primitive(Primitive::new(figure, center, size));
        let circle = (editor.tool == Tool::Circle).then(|| Circle {
            center,
            radius: size.x / 2.0,
            ..Circle::default()
        });
        match (&self.host, self.shape, circle) {
            (Some((id, before)), ..) => {
                let mut path = before.clone();
                let node = before.nodes().points().len() as u32;
                path.add_hole(contour);
                editor.edit().set_path(*id, path);
                editor.select(Selection::of_vertices(*id, [node]));
            }
            (_, Some(id), Some(circle)) => editor.edit().set_circle(id, circle),
            (_, Some(id), None) => editor.edit().set_path(id, Path::new(vec![contour])),
            (_, None, Some(circle)) => {
                self.shape = Some(editor.add_drawn("Circle", Source::Circle(circle), self.from));
            }
            (_, None, None) if editor.tool == Tool::Frame => {
                let kind = GroupKind::Frame {
                    outline: Path::new(vec![contour]),
                    clips: true,
                };
                let source = Source::Group(Group {
                    kind,
                    children: SharedList::default(),
                });
                self.shape = Some(editor.add_drawn("Frame", source, self.from));
            }
            (_, None, None) => {
                let source =
                    Source::of_path(Path::new(vec![contour]), Quality::Delaunay, Vec::new());
                self.shape = Some(editor.add_drawn(figure.name(), source, self.from));
            }
        }
    }
}
