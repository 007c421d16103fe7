//! Where the selection is, how large, and the numbers of its figure or its corners.

use eframe::egui::Ui;

use super::Totals;
use crate::document::{Contour, Figure, MAX_CORNERS, Node, Primitive, ShapeId};
use crate::editor::Command;
use crate::geometry::wording::{counted, ring_name};
use crate::geometry::{Place, Point, Transform};
use crate::mesh::{Circle, TransformedCircle};
use crate::ui::fields::{self, ANY, NOT_NEGATIVE, POSITIVE};
use crate::ui::icons::Icon;
use crate::ui::{App, widgets};

/// More segments than this would make the radius handle drop frames.
const MOST_SEGMENTS_OFFERED: u32 = 65_534;
const CORNERS: [(bool, &str); 2] = [(false, "Round"), (true, "Chamfer")];

const ALIGNMENTS: [(Command, Icon); 8] = [
    (Command::AlignLeft, Icon::Align(0, -1)),
    (Command::AlignCentres, Icon::Align(0, 0)),
    (Command::AlignRight, Icon::Align(0, 1)),
    (Command::AlignTop, Icon::Align(1, -1)),
    (Command::AlignMiddles, Icon::Align(1, 0)),
    (Command::AlignBottom, Icon::Align(1, 1)),
    (Command::DistributeHorizontally, Icon::Distribute(0)),
    (Command::DistributeVertically, Icon::Distribute(1)),
];

impl App {
    pub(super) fn geometry_settings(&mut self, ui: &mut Ui, totals: Totals) {
        let ((title, position, meaning), step) = (self.subject(totals), self.editor.grid().step());
        widgets::heading_with(ui, &title, meaning);
        if let Some(target) = fields::point(ui, ["X", "Y"], position, step, ANY) {
            self.field_edit("Move", |editor| editor.transform_selection(Transform::carrying(position, target)));
        }
        let only = self.editor.selection().only_shape();
        match (
            self.editor.selected_primitive(),
            only.and_then(|id| Some((id, self.editor.document()[id].transformed_circle()?))),
        ) {
            (Some((id, contour, primitive)), _) => {
                if let Some(changed) = primitive_fields(ui, primitive, step) {
                    self.field_edit("Change figure", |editor| {
                        editor.edit().edit_path(id, |path| {
                            (path.contours[contour as usize], path.steps) = (Contour::Primitive(changed), Vec::new())
                        });
                    });
                }
            }
            (_, Some((id, circle))) => self.circle_fields(ui, id, circle),
            _ => {
                self.size_fields(ui, totals);
                only.into_iter().for_each(|id| self.corner_fields(ui, id));
            }
        }
        if Command::AlignLeft.is_enabled(&self.editor) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ALIGNMENTS.into_iter().for_each(|(command, icon)| self.command_icon(ui, command, icon, 25.0));
            });
        }
        if Command::Union.is_enabled(&self.editor) {
            let booleans = [Command::Union, Command::Subtract, Command::Intersect, Command::Exclude]
                .map(|command| (Some(command), command.name()));
            fields::choice(ui, None, &booleans).flatten().into_iter().for_each(|command| self.run(command));
        }
    }

    /// What is selected, the point that stands for it, and which point that is.
    fn subject(&self, totals: Totals) -> (String, Point, &'static str) {
        let corner = if totals.bounds.is_empty() { Point::ZERO } else { totals.bounds.min };
        let by_corner = |title: String| {
            (title, corner, if self.editor.camera.y_down { "X, Y: top left" } else { "X, Y: bottom left" })
        };
        let by_center = |title: String, center: Point| (title, center, "X, Y: centre");
        let Some(shape) = self.editor.selection().only_shape().map(|id| &self.editor.document()[id]) else {
            return by_corner(counted(totals.shapes, "shape"));
        };
        if let Some((_, contour, primitive)) = self.editor.selected_primitive() {
            return by_center(
                format!("{}{}", primitive.figure.name(), if contour > 0 { " hole" } else { "" }),
                primitive.center,
            );
        }
        let first = self.editor.selection().vertices(shape.id()).and_then(|vertices| vertices.first().copied());
        let named = |noun: &str, node| {
            format!("{noun} {} of {}", shape.nodes().place(node).index, ring_name(shape.nodes().ring_of(node)))
        };
        let noun = if shape.is_polygon() { "Point" } else { "Node" };
        match (first, self.editor.selected_edge(), shape.circle()) {
            (Some(node), ..) if totals.selected_vertices == 1 => (named(noun, node), shape.nodes().point(node), ""),
            (_, Some((_, edge)), _) => (named("Edge", edge), corner, ""),
            (Some(_), ..) => by_corner(counted(totals.selected_vertices, noun)),
            (.., Some(circle)) => by_center("Circle".to_owned(), circle.center),
            _ => by_corner((if shape.is_polygon() { "Polygon" } else { "Path" }).to_owned()),
        }
    }

    fn size_fields(&mut self, ui: &mut Ui, Totals { bounds, .. }: Totals) {
        let size = self.editor.grid().tidy(bounds.size());
        if let Some(wanted) = (size.x > 0.0 && size.y > 0.0)
            .then(|| fields::point(ui, ["W", "H"], size, self.editor.grid().step(), POSITIVE))
            .flatten()
        {
            self.field_edit("Resize", |editor| editor.resize_selection(wanted));
        }
    }

    fn circle_fields(&mut self, ui: &mut Ui, id: ShapeId, TransformedCircle { circle, axes }: TransformedCircle) {
        let step = self.editor.grid().step();
        let radius = |ui: &mut Ui| fields::number(ui, "Radius", circle.radius, step, POSITIVE);
        let typed =
            fields::pair(ui, radius, |ui| fields::count(ui, "Segments", circle.segments, 3..=MOST_SEGMENTS_OFFERED));
        if typed != (None, None) {
            let changed = Circle {
                radius: typed.0.unwrap_or(circle.radius),
                segments: typed.1.unwrap_or(circle.segments),
                ..circle
            };
            self.field_edit("Change circle", |editor| editor.edit().set_circle(id, changed));
        }
        let rounded = |value: f64| (value * 1e6).round() / 1e6;
        let rotation = rounded(axes[0].degrees());
        let aspect = rounded(100.0 * axes[0].cross(axes[1]).abs() / axes[0].dot(axes[0]));
        let (new_rotation, new_aspect) = fields::pair(
            ui,
            |ui| fields::number(ui, "Turn", rotation, 8.0, -360.0..=360.0),
            |ui| fields::number(ui, "Aspect %", aspect, 8.0, 0.001..=1e7),
        );
        if let Some(degrees) = new_rotation {
            let turn = Transform::carrying(circle.center, circle.center).turned(degrees - axes[0].degrees());
            self.field_edit("Turn", |editor| editor.transform_selection(turn));
        }
        if let Some(percent) = new_aspect.filter(|_| aspect > 0.0) {
            let stretch = Transform::scaling(circle.center, axes[0].unit(), Point::new(1.0, percent / aspect));
            self.field_edit("Stretch", |editor| editor.transform_selection(stretch));
        }
    }

    /// For the selected nodes, or for all of a shape's. The first stands for them.
    fn corner_fields(&mut self, ui: &mut Ui, id: ShapeId) {
        let (shape, chosen) = (
            &self.editor.document()[id],
            self.editor.selection().vertices(id).and_then(|nodes| nodes.first().copied()),
        );
        let place = chosen.map_or(Place { ring: 0, index: 0 }, |node| shape.nodes().place(node));
        let node @ Node { radius, is_chamfer, .. } = shape.path().and_then(|path| path.node(place)).unwrap_or_default();
        let step = self.editor.grid().step() / 2.0;
        let smooth = |ui: &mut Ui| chosen.and_then(|_| fields::switch(ui, "Smooth", node.is_smooth()));
        let (typed, smooth) = fields::pair(ui, |ui| fields::number(ui, "Radius", radius, step, NOT_NEGATIVE), smooth);
        let chamfer = (radius > 0.0).then(|| fields::choice(ui, is_chamfer, &CORNERS)).flatten();
        if typed.is_some() || chamfer.is_some() {
            let edit = |node: &mut Node| {
                (node.radius, node.is_chamfer) = (typed.unwrap_or(node.radius), chamfer.unwrap_or(node.is_chamfer))
            };
            self.field_edit("Round corner", |editor| editor.edit_nodes(|path, place| path.edit_node(place, edit)));
        }
        smooth.into_iter().for_each(|is_on| self.run(if is_on { Command::MakeSmooth } else { Command::MakeSharp }));
    }
}

fn set<T>(value: &mut T, typed: Option<T>) {
    typed.into_iter().for_each(|typed| *value = typed);
}

fn primitive_fields(ui: &mut Ui, shown: Primitive, step: f64) -> Option<Primitive> {
    let mut new = shown;
    let degrees = |ui: &mut Ui, name: &str, value: f64| fields::number(ui, name, value, 8.0, -360.0..=360.0);
    let share = |ui: &mut Ui, value: f64| {
        fields::number(ui, "Inner %", (value * 1e8).round() / 1e6, 4.0, 0.0..=99.0).map(|percent| percent / 100.0)
    };
    set(&mut new.size, fields::point(ui, ["W", "H"], shown.size, step, POSITIVE));
    let has_corners = !matches!(
        shown.figure,
        Figure::Ellipse { sweep: 360.0.., .. } | Figure::Ellipse { round_ends: true, inner: 1e-9.., .. }
    );
    let radius = |ui: &mut Ui| {
        has_corners.then(|| fields::number(ui, "Radius", shown.radii[0], step / 2.0, NOT_NEGATIVE)).flatten()
    };
    let (rotation, radius) = fields::pair(ui, |ui| degrees(ui, "Turn", shown.rotation), radius);
    set(&mut new.rotation, rotation);
    set(&mut new.radii, radius.map(|radius| [radius; 4]));
    match &mut new.figure {
        Figure::Rectangle if shown.radii != [0.0; 4] => {
            for ([left, right], names) in [([3, 2], ["Top left", "Top right"]), ([0, 1], ["Low left", "Low right"])] {
                let typed = fields::point(
                    ui,
                    names,
                    Point::new(shown.radii[left], shown.radii[right]),
                    step / 2.0,
                    NOT_NEGATIVE,
                );
                typed.into_iter().for_each(|typed| (new.radii[left], new.radii[right]) = (typed.x, typed.y));
            }
        }
        Figure::Rectangle => {}
        Figure::Regular { sides } => {
            let typed = fields::pair(ui, |ui| fields::count(ui, "Sides", *sides, 3..=MAX_CORNERS), |_| ()).0;
            set(sides, typed);
        }
        Figure::Star { points, inner } => {
            let typed =
                fields::pair(ui, |ui| fields::count(ui, "Points", *points, 3..=MAX_CORNERS), |ui| share(ui, *inner));
            set(points, typed.0);
            set(inner, typed.1);
        }
        Figure::Ellipse { inner, start, sweep, round_ends } => {
            let typed = fields::pair(
                ui,
                |ui| degrees(ui, "Start", *start),
                |ui| fields::number(ui, "Sweep", *sweep, 8.0, 1.0..=360.0),
            );
            set(start, typed.0);
            set(sweep, typed.1);
            let has_ends = *sweep < 360.0 && *inner > 0.0;
            let typed = fields::pair(
                ui,
                |ui| share(ui, *inner),
                |ui| has_ends.then(|| fields::switch(ui, "Round ends", *round_ends)).flatten(),
            );
            set(inner, typed.0);
            set(round_ends, typed.1);
        }
    }
    if has_corners && shown.radii != [0.0; 4] {
        set(&mut new.is_chamfer, fields::choice(ui, shown.is_chamfer, &CORNERS));
    }
    // NaN differs from itself, and must not count as an edit in every frame.
    (format!("{new:?}") != format!("{shown:?}")).then_some(new)
}
