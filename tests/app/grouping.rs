//! Groups, frames, booleans, the layers panel and the two modes, through the real interface.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Role, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use shapewright::document::Layer;
use shapewright::editor::Command;
use shapewright::geometry::{Point, Rings};

use crate::designing::{is_near, square};
use crate::driver::Driver;

impl Driver {
    /// The names from back to front, with a group's shapes in brackets after it.
    pub fn tree(&self) -> String {
        fn spell(layer: &Layer) -> String {
            let children: Vec<String> = layer.children().map(spell).collect();
            let name = layer.details.name.replace("Shape ", "");
            if layer.source.group_kind().is_some() {
                format!("{name} [{}]", children.join(", "))
            } else {
                name
            }
        }
        self.editor()
            .document()
            .shapes()
            .iter()
            .map(spell)
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn selected_names(&self) -> Vec<&str> {
        let selected = self
            .shapes()
            .iter()
            .filter(|shape| self.editor().selection().has(shape.id()));
        selected
            .map(|shape| shape.details().name.as_str())
            .collect()
    }

    fn drag_row(&mut self, name: &str, onto: &str, offset: Vec2) {
        self.pause();
        let from = self.harness.get_by_label(name).rect().center();
        let to = self.harness.get_by_label(onto).rect().center() + offset;
        self.hover_screen(from);
        self.button(PointerButton::Primary, true);
        self.hover_screen(from + vec2(0.0, 9.0));
        self.hover_screen(to);
        self.release();
        self.settle();
    }

    pub fn assert_survives_saving(&mut self) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.shapes");
        self.run(Command::SaveAs);
        self.enter_path(&path);
        let shapes = |user: &Driver| {
            user.editor()
                .document()
                .shapes()
                .iter()
                .map(Layer::to_shape)
                .collect::<Vec<_>>()
        };
        let reopened = Driver::opening(&[&path]);
        assert_eq!(
            (shapes(&reopened), reopened.area()),
            (shapes(self), self.area())
        );
    }
}

fn three_squares() -> Driver {
    Driver::with(&[-200., 0., 200.].map(|x| square([x, 0.], 50.)))
}

#[test]
fn a_selection_moves_whole_even_when_it_is_grabbed_at_a_vertex() {
    let mut user = three_squares();
    user.ctrl(Key::A);
    user.drag([50., 50.], [80., 150.]);
    let moved: Vec<Rings> = user
        .shapes()
        .iter()
        .map(|shape| shape.rings().clone())
        .collect();
    assert_eq!(moved, [-170., 30., 230.].map(|x| square([x, 100.], 50.)));
}

#[test]
fn a_click_takes_the_outermost_group_and_enter_and_escape_go_in_and_out() {
    let mut user = three_squares();
    user.drag([-280., 80.], [80., -80.]);
    user.ctrl(Key::G);
    user.ctrl(Key::A);
    user.ctrl(Key::G);
    assert_eq!(user.tree(), "Group 2 [Group 1 [1, 2], 3]");
    user.key(Key::Escape);
    user.click([0., 0.]);
    assert_eq!(user.selected_names(), ["Group 2"]);
    user.click([0., 0.]);
    assert_eq!(user.selected_names(), ["Group 1"]);
    user.key(Key::Enter);
    assert_eq!(user.selected_names(), ["Shape 1", "Shape 2"]);
    user.key(Key::Escape);
    user.key(Key::Escape);
    assert_eq!(user.selected_names(), ["Group 2"]);
    user.pause();
    user.hold(Modifiers::COMMAND);
    user.click([0., 0.]);
    user.hold(Modifiers::NONE);
    user.key(Key::Enter);
    user.drag([50., 50.], [90., 90.]);
    assert_eq!(
        user.shapes()[3].rings().points()[1..3],
        [[50., -50.], [90., 90.]].map(Point::from)
    );
    user.assert_survives_saving();
    user.choose("Group 2");
    user.run(Command::Ungroup);
    assert_eq!(user.tree(), "Group 1 [1, 2], 3");
    for _ in 0..4 {
        user.ctrl(Key::Z);
    }
    assert_eq!(user.tree(), "1, 2, 3");
}

#[test]
fn rows_are_dragged_into_within_and_out_of_a_group() {
    let mut user = three_squares();
    user.choose("Shape 1");
    user.ctrl(Key::G);
    user.drag_row("Shape 3", "Group 1", Vec2::ZERO);
    assert_eq!(user.tree(), "Group 1 [1, 3], 2");
    user.drag_row("Shape 2", "Shape 3", vec2(0.0, 11.0));
    assert_eq!(user.tree(), "Group 1 [1, 2, 3]");
    user.drag_row("Group 1", "Shape 2", vec2(0.0, 11.0));
    assert_eq!(
        user.tree(),
        "Group 1 [1, 2, 3]",
        "a group cannot go into itself"
    );
    user.drag_row("Shape 3", "Shape 1", vec2(0.0, 90.0));
    assert_eq!(user.tree(), "3, Group 1 [1, 2]");
    user.ctrl(Key::Z);
    assert_eq!(user.tree(), "Group 1 [1, 2, 3]");
}

#[test]
fn the_panel_searches_closed_groups_and_scrolls_to_the_selection() {
    let mut user = Driver::with(
        &(0..200)
            .map(|number| square([f64::from(number) * 30., 0.], 10.))
            .collect::<Vec<_>>(),
    );
    let has_row = |user: &Driver, name: &str| user.harness.query_by_label(name).is_some();
    user.ctrl(Key::A);
    user.ctrl(Key::G);
    assert!(!has_row(&user, "Shape 200"));
    user.ctrl(Key::F);
    user.send(Event::Text("SHAPE 17".to_owned()));
    user.settle();
    assert!(
        has_row(&user, "Shape 17") && has_row(&user, "Shape 170") && !has_row(&user, "Shape 200")
    );
    user.key(Key::Escape);
    user.hold(Modifiers::COMMAND);
    user.click([0., 0.]);
    user.settle();
    assert!(has_row(&user, "Shape 1") && !has_row(&user, "Shape 200"));
}

#[test]
fn a_hidden_or_locked_group_takes_its_shapes_along() {
    let mut user = three_squares();
    user.ctrl(Key::A);
    user.ctrl(Key::G);
    user.choose("Hide Group 1");
    assert_eq!(user.area(), 0.0);
    user.choose("Show Group 1");
    user.run(Command::ToggleLocked);
    user.drag([0., 0.], [10., 20.]);
    assert_eq!(
        (user.area(), user.shapes()[2].rings()),
        (30_000.0, &square([0., 0.], 50.))
    );
}

#[test]
fn a_frame_takes_in_what_is_drawn_or_dragged_into_it_and_clips() {
    let mut user = Driver::with(&[square([-200., 0.], 20.), square([0., 0.], 20.)]);
    user.key(Key::F);
    user.drag([-100., -100.], [100., 100.]);
    assert_eq!(user.tree(), "1, Frame 1 [2]");
    user.key(Key::V);
    user.drag([-200., 0.], [-90., 0.]);
    assert_eq!(user.tree(), "Frame 1 [2, 1]");
    user.pause();
    user.click([-90., 110.]);
    assert_eq!(user.selected_names(), ["Frame 1"], "its name selects it");
    let before = user.area();
    user.choose("Clip contents");
    assert_eq!(
        [before.min(user.area()), before.max(user.area())],
        [2800., 3200.]
    );
    user.assert_survives_saving();
}

#[test]
fn a_boolean_follows_the_drag_of_an_operand_and_shows_its_faults() {
    let mut user = Driver::with(&[square([0., 0.], 50.), square([50., 50.], 50.)]);
    user.ctrl(Key::A);
    for (name, area) in [
        ("Union", 17_500.),
        ("Intersect", 2500.),
        ("Exclude", 15_000.),
        ("Subtract", 7500.),
    ] {
        user.choose(name);
        assert_eq!(
            (user.tree(), user.area()),
            (format!("{name} 1 [1, 2]"), area)
        );
    }
    user.choose("Expand Subtract 1");
    user.choose("Shape 2");
    user.press([70., 70.]);
    user.hover([50., 50.]);
    assert_eq!(user.area(), 5100.);
    user.release();
    user.assert_survives_saving();
    user.key(Key::Enter);
    user.drag([80., 80.], [-90., 30.]);
    assert_eq!(
        (user.faults(), user.shape().refusal().is_some()),
        (vec!["crossing"], true)
    );
    assert!(user.shapes()[0].error().is_some());
    user.ctrl(Key::Z);
    assert_eq!(user.area(), 5100.);
}

#[test]
fn a_flattened_boolean_keeps_its_curves() {
    let mut user = Driver::with_square();
    user.chord(Modifiers::SHIFT, Key::O);
    user.drag([40., 40.], [160., 160.]);
    user.ctrl(Key::A);
    user.run(Command::Subtract);
    let area = user.area();
    user.choose("Flatten");
    assert_eq!(user.tree(), "Subtract 1");
    assert!(
        user.shape().nodes().points().len() <= 6
            && user.points().len() > 10
            && is_near(user.area(), area)
    );
    user.ctrl(Key::Z);
    assert_eq!(user.tree(), "Subtract 1 [1, Ellipse 1]");
}

#[test]
fn shapes_that_differ_show_mixed_and_a_change_leaves_the_rest_of_each_style() {
    let mut user = three_squares();
    for (name, width) in [("Shape 1", "2"), ("Shape 2", "5")] {
        user.choose(name);
        user.choose("Stroke");
        user.type_in("Width", width);
    }
    user.ctrl(Key::A);
    assert_eq!(
        user.harness
            .get_by_role_and_label(Role::SpinButton, "Width")
            .value()
            .as_deref(),
        Some("Mixed")
    );
    user.choose("Side");
    user.choose("Outside");
    assert_eq!(user.area(), 104. * 104. + 110. * 110. + 10_000.);
    assert!(
        user.harness.query_by_value("22").is_some(),
        "the triangles of three fills and two strokes"
    );
}

#[test]
fn a_clip_counts_what_shows_and_ends_when_its_shape_is_deleted() {
    let mut user = Driver::with(&[square([0., 0.], 50.), square([50., 50.], 40.)]);
    user.ctrl(Key::A);
    user.ctrl(Key::M);
    assert!(user.harness.query_by_value("1600").is_some());
    user.key(Key::Enter);
    user.choose("Shape 1");
    user.key(Key::Delete);
    assert_eq!((user.tree(), user.area()), ("Clip 1 [2]".to_owned(), 6400.));
}

#[test]
fn ctrl_reaches_an_operand_and_a_hole_says_that_it_cannot() {
    let mut user = Driver::with(&[square([0., 0.], 50.), square([50., 50.], 50.)]);
    user.ctrl(Key::A);
    user.run(Command::Union);
    user.key(Key::H);
    user.click([-20., -20.]);
    user.settle();
    assert!(user.shows("Flatten it first"));
    user.key(Key::V);
    user.pause();
    user.hold(Modifiers::COMMAND);
    user.click([-20., -20.]);
    assert_eq!(user.selected_names(), ["Shape 1"]);
}

#[test]
fn a_shape_is_pasted_into_the_selected_frame_and_aligned_to_it() {
    let mut user = Driver::with(&[square([-200., 0.], 20.)]);
    let text = user.copy(Command::Copy);
    user.key(Key::F);
    user.drag([0., -100.], [200., 100.]);
    user.paste(&text);
    assert_eq!(
        (user.tree(), user.shape().rings()),
        ("1, Frame 1 [1]".to_owned(), &square([100., 0.], 20.))
    );
    user.choose("Align Left");
    assert_eq!(user.shape().rings(), &square([20., 0.], 20.));
}
