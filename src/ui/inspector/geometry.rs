//! Where the selection is, how large, and the numbers of its figure or its corners.

use eframe::egui::Ui;

use super::primitive::{CORNERS, primitive_fields};
use super::summary::Summary;
use crate::document::{Contour, GroupKind, Node, Primitive, ShapeId};
use crate::editor::{Command, Editor};
use crate::geometry::wording::{counted, ring_name};
use crate::geometry::{Boolean, FillRule, Place, Point, Transform};
use crate::mesh::{Circle, TransformedCircle};
use crate::ui::command_widgets::{command_button, command_icon};
use crate::ui::fields::{self, ANY, NOT_NEGATIVE, POSITIVE};
use crate::ui::icons::Icon;
use crate::ui::widgets;

/// More segments than this would make the radius handle drop frames.
const MOST_SEGMENTS_OFFERED: u32 = 65_534;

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

const BOOLEANS: [(Boolean, Command); 4] = [
    (Boolean::Union, Command::Union),
    (Boolean::Subtract, Command::Subtract),
    (Boolean::Intersect, Command::Intersect),
    (Boolean::Exclude, Command::Exclude),
];
const FILL_RULES: [(Option<FillRule>, &str); 3] = [
    (None, "None: refuse crossings"),
    (Some(FillRule::NonZero), "Non-zero"),
    (Some(FillRule::EvenOdd), "Even-odd"),
];

/// What is selected, and the point that stands for it.
struct Subject {
    title: String,
    position: Point,
    /// Which point that is.
    meaning: &'static str,
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, summary: &Summary) {
    let Subject {
        title,
        position,
        meaning,
    } = subject(editor, summary);
    widgets::heading_with(ui, &title, meaning);
    let step = editor.grid().step();
    if let Some(target) = fields::point(ui, ["X", "Y"], position, step, ANY) {
        editor.edit_field("Move", |editor| {
            editor.transform_selection(Transform::carrying(position, target));
        });
    }
    let figure = editor
        .selection()
        .only_shape()
        .filter(|&id| editor.scene()[id].is_figure());
    if let Some((id, contour, primitive)) = editor.selected_primitive() {
        if let Some(changed) = primitive_fields(ui, primitive, step) {
            editor.edit_field("Change figure", |editor| {
                set_primitive(editor, id, contour, primitive, changed);
            });
        }
    } else if let Some(id) = figure
        && let Some(circle) = editor.scene()[id].transformed_circle()
    {
        circle_fields(ui, editor, id, circle);
    } else {
        size_fields(ui, editor, summary);
        if let Some(id) = figure {
            corner_fields(ui, editor, id);
            fill_rule_field(ui, editor, id);
        }
    }
    if Command::AlignLeft.is_enabled(editor) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (command, icon) in ALIGNMENTS {
                command_icon(ui, editor, command, icon, 25.0);
            }
        });
    }
    group_fields(ui, editor);
}

fn set_primitive(editor: &mut Editor, id: ShapeId, contour: u32, old: Primitive, new: Primitive) {
    // Its holes, its paint and what it frames turn with it.
    if new.rotation != old.rotation {
        editor.transform_selection(
            Transform::carrying(old.center, old.center).turned(new.rotation - old.rotation),
        );
    }
    editor.edit().edit_path(id, |path| {
        path.contours[contour as usize] = Contour::Primitive(new);
        path.steps.clear();
    });
}

fn fill_rule_field(ui: &mut Ui, editor: &mut Editor, id: ShapeId) {
    let shape = &editor.scene()[id];
    if editor.selection().has_vertices() || shape.is_posed() || shape.details().style.is_unfilled {
        return;
    }
    let shown = shape.path().and_then(|path| path.fill_rule);
    if let Some(rule) = ui
        .horizontal(|ui| fields::menu(ui, "Fill rule", Some(shown), &FILL_RULES))
        .inner
    {
        editor.edit_field("Change fill rule", |editor| {
            editor.edit().edit_path(id, |path| path.fill_rule = rule);
        });
    }
}

/// How a group treats the shapes in it, or the booleans that several shapes could make.
fn group_fields(ui: &mut Ui, editor: &mut Editor) {
    let kind = editor.only_group().and_then(|group| group.group_kind());
    let shown = BOOLEANS
        .into_iter()
        .find(|&(boolean, _)| kind == Some(&GroupKind::Boolean(boolean)))
        .map(|(_, command)| command);
    let can_clip = kind.is_some() && shown.is_none();
    if Command::Union.is_enabled(editor)
        && let Some(command) = fields::choice(
            ui,
            shown,
            &BOOLEANS.map(|(_, command)| (command, command.name())),
        )
    {
        editor.run(command);
    }
    if shown.is_some() {
        command_button(ui, editor, Command::Flatten);
    }
    if can_clip && fields::switch(ui, "Clip contents", Command::ToggleClip.is_on(editor)).is_some()
    {
        editor.run(Command::ToggleClip);
    }
}

/// What is selected, the point that stands for it, and which point that is.
fn subject(editor: &Editor, summary: &Summary) -> Subject {
    let corner = if summary.bounds.is_empty() {
        Point::ZERO
    } else {
        summary.bounds.min
    };
    let corner_name = if editor.camera.y_down {
        "X, Y: top left"
    } else {
        "X, Y: bottom left"
    };
    let by_corner = |title: &str| Subject {
        title: title.to_owned(),
        position: corner,
        meaning: corner_name,
    };
    let by_center = |title: &str, position: Point| Subject {
        title: title.to_owned(),
        position,
        meaning: "X, Y: centre",
    };
    let Some(shape) = editor
        .selection()
        .only_shape()
        .map(|id| &editor.scene()[id])
    else {
        return by_corner(&counted(editor.selected().len(), "shape"));
    };
    if let Some((_, contour, primitive)) = editor.selected_primitive() {
        let name = if shape.is_frame() {
            "Frame"
        } else {
            primitive.figure.name()
        };
        return by_center(
            &format!("{name}{}", if contour > 0 { " hole" } else { "" }),
            primitive.center,
        );
    }
    let nodes = shape.nodes();
    let numbered = |noun: &str, node: u32, position: Point| {
        let title = format!(
            "{noun} {} of {}",
            nodes.place(node).index,
            ring_name(nodes.ring_of(node))
        );
        Subject {
            title,
            position,
            meaning: "",
        }
    };
    let noun = if shape.is_polygon() { "Point" } else { "Node" };
    let first = editor
        .selection()
        .vertices(shape.id())
        .and_then(|vertices| vertices.first().copied());
    match (first, editor.selected_edge(), shape.circle()) {
        (Some(node), ..) if summary.selected_vertices == 1 => {
            numbered(noun, node, nodes.point(node))
        }
        (_, Some((_, edge)), _) => numbered("Edge", edge, corner),
        (Some(_), ..) => by_corner(&counted(summary.selected_vertices, noun)),
        (.., Some(circle)) => by_center("Circle", circle.center),
        _ => by_corner(match shape.group_kind() {
            Some(GroupKind::Plain | GroupKind::Clip) => "Group",
            Some(GroupKind::Frame { .. }) => "Frame",
            Some(GroupKind::Boolean(boolean)) => boolean.name(),
            None if shape.is_polygon() => "Polygon",
            None => "Path",
        }),
    }
}

fn size_fields(ui: &mut Ui, editor: &mut Editor, summary: &Summary) {
    let size = editor.grid().tidy(summary.bounds.size());
    let step = editor.grid().step();
    // A straight line has no extent to scale across itself.
    let field = |ui: &mut Ui, name, shown: f64| {
        ui.add_enabled_ui(shown > 0.0, |ui| {
            fields::number(ui, name, shown, step, POSITIVE)
        })
        .inner
    };
    if size.x > 0.0 || size.y > 0.0 {
        let typed = fields::pair(ui, |ui| field(ui, "W", size.x), |ui| field(ui, "H", size.y));
        if let Some(wanted) = fields::retyped(size, typed) {
            editor.edit_field("Resize", |editor| editor.resize_selection(wanted));
        }
    }
}

fn circle_fields(
    ui: &mut Ui,
    editor: &mut Editor,
    id: ShapeId,
    TransformedCircle { circle, axes }: TransformedCircle,
) {
    let step = editor.grid().step();
    let radius = |ui: &mut Ui| fields::number(ui, "Radius", circle.radius, step, POSITIVE);
    let typed = fields::pair(ui, radius, |ui| {
        fields::count(ui, "Segments", circle.segments, 3..=MOST_SEGMENTS_OFFERED)
    });
    if typed != (None, None) {
        let changed = Circle {
            radius: typed.0.unwrap_or(circle.radius),
            segments: typed.1.unwrap_or(circle.segments),
            ..circle
        };
        editor.edit_field("Change circle", |editor| {
            editor.edit().set_circle(id, changed);
        });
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
        let turn =
            Transform::carrying(circle.center, circle.center).turned(degrees - axes[0].degrees());
        editor.edit_field("Turn", |editor| editor.transform_selection(turn));
    }
    if let Some(percent) = new_aspect.filter(|_| aspect > 0.0) {
        let stretch = Transform::scaling(
            circle.center,
            axes[0].unit(),
            Point::new(1.0, percent / aspect),
        );
        editor.edit_field("Stretch", |editor| editor.transform_selection(stretch));
    }
}

/// For the selected nodes, or for all of a shape's. The first stands for them.
fn corner_fields(ui: &mut Ui, editor: &mut Editor, id: ShapeId) {
    let shape = &editor.scene()[id];
    let chosen = editor
        .selection()
        .vertices(id)
        .and_then(|nodes| nodes.first().copied());
    let place = chosen.map_or(Place { ring: 0, index: 0 }, |node| {
        shape.nodes().place(node)
    });
    let node @ Node {
        radius, is_chamfer, ..
    } = shape
        .path()
        .and_then(|path| path.node(place))
        .unwrap_or_default();
    let step = editor.grid().step() / 2.0;
    let smooth = |ui: &mut Ui| chosen.and_then(|_| fields::switch(ui, "Smooth", node.is_smooth()));
    let (typed, smooth) = fields::pair(
        ui,
        |ui| fields::number(ui, "Radius", radius, step, NOT_NEGATIVE),
        smooth,
    );
    let chamfer = (radius > 0.0)
        .then(|| fields::choice(ui, is_chamfer, &CORNERS))
        .flatten();
    if typed.is_some() || chamfer.is_some() {
        let edit = |node: &mut Node| {
            fields::set(&mut node.radius, typed);
            fields::set(&mut node.is_chamfer, chamfer);
        };
        editor.edit_field("Round corner", |editor| {
            editor.edit_nodes(|path, place| path.edit_node(place, edit));
        });
    }
    if let Some(is_on) = smooth {
        editor.run(if is_on {
            Command::MakeSmooth
        } else {
            Command::MakeSharp
        });
    }
}
