//! Figures, curves, corners, operations and styles, through the real interface.

use eframe::egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use shapewright::document::{Color, Figure, Primitive, UvMode};
use shapewright::editor::{Command, Dial, Guide, Handle};
use shapewright::geometry::{Bounds, Point, Rings};
use shapewright::mesh::{Outcome, Statistics};

use crate::command_line::run;
use crate::driver::{Driver, SQUARE};

impl Driver {
    fn primitive(&self) -> Primitive {
        self.editor().selected_primitive().unwrap().2
    }

    pub fn area(&self) -> f64 {
        let meshes = self
            .shapes()
            .iter()
            .flat_map(|shape| shape.meshes().as_ref().unwrap().iter());
        meshes
            .map(|mesh| Statistics::of(&mesh.positions, &mesh.triangles).area)
            .sum()
    }

    fn drag_handle(&mut self, handle: Handle, to: [f64; 2]) {
        self.pause();
        let from = self
            .editor()
            .handles()
            .into_iter()
            .find(|found| found.0 == handle)
            .unwrap()
            .1;
        self.drag(from.into(), to);
    }

    pub fn type_in(&mut self, field: &str, text: &str) {
        self.harness
            .get_all_by_role_and_label(Role::SpinButton, field)
            .last()
            .unwrap()
            .click();
        self.settle();
        self.enter(text);
    }

    fn command(&mut self, words: &str) {
        self.ctrl(Key::K);
        self.enter(words);
    }
}

pub fn square(center: [f64; 2], half: f64) -> Rings {
    Rings::new([Bounds::between(center.into(), center.into())
        .padded(half)
        .corners()])
}

pub fn is_near(value: f64, wanted: f64) -> bool {
    (value / wanted - 1.0).abs() < 5e-3
}

#[test]
fn each_figure_is_drawn_as_a_shape_and_as_a_hole_and_converts_to_nodes() {
    let plain = Modifiers::NONE;
    let shift = Modifiers::SHIFT;
    for (modifiers, key, name) in [
        (plain, Key::R, "Rectangle"),
        (shift, Key::O, "Ellipse"),
        (plain, Key::A, "Arc"),
        (shift, Key::R, "Regular polygon"),
        (shift, Key::S, "Star"),
    ] {
        let mut user = Driver::with_square();
        user.chord(modifiers, key);
        user.hold(Modifiers::ALT);
        user.drag([0., 0.], [60., 40.]);
        user.hold(plain);
        let hole = 40_000.0 - user.area();
        assert_eq!(
            (user.primitive().figure.name(), user.shapes().len()),
            (name, 1)
        );
        user.ctrl(Key::Z);
        user.key(Key::Delete);
        user.chord(modifiers, key);
        user.drag([0., 0.], [60., 40.]);
        let rings = user.shape().rings().clone();
        assert!((user.area() / hole - 1.0).abs() < 0.02, "{name}");
        user.command("convert to path");
        assert!(
            user.editor().selected_primitive().is_none() && *user.shape().rings() == rings,
            "{name}"
        );
    }
}

#[test]
fn a_rectangle_rounds_to_a_pill_and_resizes_with_its_corners_round() {
    let mut user = Driver::with(&[]);
    user.key(Key::R);
    user.drag([-100., -40.], [100., 40.]);
    user.drag_handle(Handle::Dial(Dial::Radius(0)), [-80., -20.]);
    assert_eq!(user.primitive().radii, [20.; 4]);
    let buffer = user.shape().triangles().to_vec();
    user.drag_handle(Handle::Scale([1, 0]), [200., 0.]);
    assert_eq!(
        (
            user.primitive().size,
            user.primitive().radii,
            user.shape().triangles()
        ),
        (Point::new(300., 80.), [20.; 4], &buffer[..])
    );
    user.type_in("Radius", "999");
    assert!(
        user.faults().is_empty() && is_near(user.area(), 220. * 80. + 1600. * std::f64::consts::PI)
    );
    user.hold(Modifiers::SHIFT);
    user.drag_handle(Handle::Rotate, [-100., 3.]);
    assert_eq!(
        (user.primitive().rotation, user.primitive().size),
        (90., Point::new(300., 80.))
    );
}

#[test]
fn an_ellipse_opens_into_an_arc_by_its_handles() {
    let mut user = Driver::with(&[]);
    user.chord(Modifiers::SHIFT, Key::O);
    user.drag([-100., -100.], [100., 100.]);
    user.drag_handle(Handle::Dial(Dial::Inner), [-60., 0.]);
    assert_eq!(user.shape().rings().ring_count(), 2);
    user.drag_handle(Handle::Dial(Dial::End), [3., -100.]);
    assert_eq!(
        user.primitive().figure,
        Figure::Ellipse {
            inner: 0.6,
            start: 0.,
            sweep: 270.,
            round_ends: false
        }
    );
}

#[test]
fn a_corner_that_is_rounded_into_a_hole_is_a_fault() {
    let mut user = Driver::with(&[Rings::new([
        SQUARE.to_vec(),
        vec![[60., 50.], [90., 60.], [90., 88.]],
    ])]);
    user.click([100., 100.]);
    user.drag_handle(Handle::Corner(2), [80., 80.]);
    assert!(user.faults().is_empty() && user.shape().path().unwrap().nodes_of(0)[2].radius == 20.);
    user.type_in("Radius", "60");
    assert_eq!(user.faults(), ["crossing"; 2]);
    for _ in 0..2 {
        user.ctrl(Key::Z);
    }
    assert!(user.shape().is_polygon() && user.points()[..4] == SQUARE);
}

#[test]
fn a_curve_is_drawn_dragged_with_its_buffer_and_split_without_changing() {
    let mut user = Driver::with(&[]);
    user.key(Key::P);
    user.click([-100., 0.]);
    user.click([100., 0.]);
    user.drag([0., 100.], [-60., 100.]);
    user.key(Key::Enter);
    assert_eq!(
        user.shape().path().unwrap().nodes_of(0)[2].handles,
        [[60., 0.], [-60., 0.]].map(Point::from)
    );
    let count = user.points().len();
    user.pause();
    user.press([0., 100.]);
    user.hover([0., 110.]);
    assert_eq!(user.shape().outcome(), Outcome::Kept);
    user.hover([0., 350.]);
    assert_eq!(
        user.points().len(),
        count,
        "segments are held during a drag"
    );
    user.release();
    assert!(user.points().len() > count, "and added on release");

    user.drag_handle(Handle::Curve(2, 0), [100., 300.]);
    assert!(user.shape().path().unwrap().nodes_of(0)[2].is_smooth());
    let area = user.area();
    let middle = user.shape().midpoint(1).unwrap();
    user.pause();
    for _ in 0..2 {
        user.click(middle);
    }
    assert!(user.shape().nodes().points().len() == 4 && is_near(user.area(), area));
    user.key(Key::Delete);
    assert_eq!(user.shape().nodes().points().len(), 3);
}

#[test]
fn an_edge_bends_through_the_pointer_and_a_node_turns_smooth_and_sharp() {
    let mut user = Driver::with_square();
    user.key(Key::B);
    user.drag([0., 100.], [0., 160.]);
    assert!(
        user.shape()
            .midpoint(2)
            .unwrap()
            .distance(Point::new(0., 160.))
            < 1e-3
    );
    for is_smooth in [true, false] {
        user.click([-100., -100.]);
        assert_eq!(
            user.shape().path().unwrap().nodes_of(0)[0].is_smooth(),
            is_smooth
        );
    }
}

#[test]
fn bending_a_figure_makes_it_a_path_in_one_step() {
    let mut user = Driver::with(&[]);
    user.key(Key::R);
    user.drag([-100., -100.], [100., 100.]);
    user.key(Key::B);
    user.drag([30., 100.], [30., 160.]);
    let bounds = user.shape().bounds();
    assert!(
        bounds.min == Point::new(-100., -100.) && bounds.max.y >= 159.,
        "{bounds:?}"
    );
    user.ctrl(Key::Z);
    assert!(user.shape().path().unwrap().primitive(0).is_some());
}

#[test]
fn a_click_flips_a_diagonal_and_undo_flips_it_back() {
    let mut user = Driver::with_square();
    let is_used_twice = |user: &Driver| {
        user.shape()
            .triangles()
            .iter()
            .all(|triangle| triangle.contains(&0))
    };
    let before = is_used_twice(&user);
    user.key(Key::X);
    user.click([1., 0.]);
    assert_ne!(is_used_twice(&user), before);
    user.ctrl(Key::Z);
    assert_eq!(is_used_twice(&user), before);
}

#[test]
fn adjustments_follow_their_numbers_until_they_are_applied() {
    let mut user = Driver::with_square();
    user.command("grow");
    user.type_in("Distance", "-200");
    assert!(user.shows("Nothing would be left") && user.points() == SQUARE);
    user.type_in("Distance", "20");
    user.key(Key::Enter);
    assert!(is_near(user.area(), 56_000. + 400. * std::f64::consts::PI));
    user.command("simplify");
    user.type_in("Tolerance", "30");
    assert!(user.shows("4 points in 1 shape"));
    let mut quadrants: Vec<[bool; 2]> = user
        .points()
        .iter()
        .map(|point| point.map(|value| value > 0.0))
        .collect();
    quadrants.sort_unstable();
    assert_eq!(
        quadrants,
        [[false, false], [false, true], [true, false], [true, true]]
    );
    assert!(user.points().iter().all(|point| is_near(
        Point::from(point.map(f64::abs)).distance([100.; 2].into()),
        20.
    )));
    user.key(Key::Escape);
    user.ctrl(Key::Z);
    user.key(Key::T);
    user.type_in("Width %", "50");
    user.type_in("Turn by degrees", "90");
    user.key(Key::Enter);
    assert_eq!(user.points()[0], [100., -50.]);
    user.command("repeat row");
    user.type_in("Count", "4");
    user.key(Key::Enter);
    assert_eq!((user.shapes().len(), user.points()[0]), (4, [760., -50.]));
    user.command("repeat around");
    assert_eq!(user.shapes().len(), 48);
}

#[test]
fn shapes_align_distribute_and_flip() {
    let mut user = Driver::with(&[
        square([-200., 0.], 20.),
        square([-100., 50.], 30.),
        square([200., 90.], 10.),
    ]);
    user.ctrl(Key::A);
    user.choose("Align Top");
    user.choose("Distribute Horizontally");
    user.chord(Modifiers::SHIFT, Key::H);
    let corners: Vec<[f64; 2]> = user
        .shapes()
        .iter()
        .map(|shape| shape.bounds().max.into())
        .collect();
    assert_eq!(corners, [[210., 100.], [15., 100.], [-200., 100.]]);
}

#[test]
fn points_snap_to_vertices_midpoints_centres_alignments_and_angles() {
    let mut user = Driver::with(&[square([3., 3.], 50.)]);
    user.key(Key::P);
    for (near, on, name) in [
        ([51., 55.], [53., 53.], "Vertex"),
        ([5., -45.], [3., -47.], "Midpoint"),
        ([1., 1.], [3., 3.], "Centre"),
    ] {
        user.hover(near);
        assert_eq!(user.editor().guides(), [Guide::On(on.into(), name)]);
    }
    user.click([201., 55.]);
    assert_eq!(
        user.editor().draft().unwrap().nodes[0].at,
        Point::new(200., 53.)
    );
    user.hold(Modifiers::SHIFT);
    user.hover([300., 114.]);
    assert_eq!(user.editor().readout(), Some("115.47 at 30°"));
}

#[test]
fn alt_duplicates_a_lock_holds_and_the_clipboard_carries_a_shape_whole() {
    let mut user = Driver::with_square();
    user.hold(Modifiers::ALT);
    user.drag([0., 0.], [300., 0.]);
    user.hold(Modifiers::NONE);
    assert_eq!((user.shapes().len(), user.points()[0]), (2, [200., -100.]));
    user.type_in("Radius", "10");
    user.choose("Stroke");
    user.command("lock");
    user.key(Key::ArrowLeft);
    user.key(Key::Delete);
    assert_eq!(user.shape().bounds().min.x, 200.);
    user.drag([300., 0.], [250., 0.]);
    assert!(user.editor().selection().is_empty());

    user.ctrl(Key::Z);
    let shape = user.shape().to_shape();
    let text = user.copy(Command::Cut);
    let mut other = Driver::with(&[]);
    other.paste(&text);
    assert_eq!((user.shapes().len(), other.shape().to_shape()), (1, shape));
}

#[test]
fn the_table_of_points_selects_and_moves() {
    let mut user = Driver::with_square();
    user.click([-100., -100.]);
    user.choose("Points");
    user.pause();
    user.choose("3");
    assert_eq!(
        user.editor().selection_bounds().min,
        Point::new(-100., 100.)
    );
    user.type_in("X of point 3", "-125.5");
    assert_eq!(user.points()[3], [-125.5, 100.]);
}

#[test]
fn a_look_set_in_the_inspector_is_saved_and_exported_and_a_missing_image_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [image, document] = ["art/wood.png", "panel.shapes"].map(|name| folder.path().join(name));
    std::fs::create_dir(folder.path().join("art")).unwrap();
    image::RgbaImage::new(4, 2).save(&image).unwrap();
    let mut user = Driver::with_square();
    user.choose("Choose…");
    user.enter_path(&image);
    user.choose("Uv");
    user.choose("Keep aspect");
    for label in ["Fringe", "Stroke", "Side", "Outside", "Gradient"] {
        user.choose(label);
    }
    let style = user.shape().details().style.clone();
    assert_eq!(
        (style.uv, style.color, style.fringe),
        (UvMode::KeepAspect, Some(Color::WHITE), 1.0)
    );
    user.command("reference");
    user.enter_path(&image);
    user.ctrl(Key::S);
    user.enter_path(&document);

    assert!(
        std::fs::read_to_string(&document)
            .unwrap()
            .contains(r#""texture": "art/wood.png""#)
    );
    std::fs::remove_file(&image).unwrap();
    assert_eq!(Driver::opening(&[&document]).shape().details().style, style);
    let meshes = &run(&["export", document.to_str().unwrap()], "").json()["meshes"];
    assert_eq!(
        (
            meshes.as_array().unwrap().len(),
            &meshes[1]["name"],
            &meshes[1]["fringeStart"]
        ),
        (2, &"Shape 1 border".into(), &24.into())
    );
    assert_eq!(
        (&meshes[0]["colors"][0], &meshes[0]["colors"][8]),
        (&0.49803922.into(), &1.into())
    );
}

#[test]
fn an_empty_canvas_offers_the_examples() {
    let mut user = Driver::with(&[]);
    user.choose("Open the example Gauge");
    assert_eq!(
        (user.names(), user.faults().len()),
        (vec!["Track", "Value"], 0)
    );
}

#[test]
fn a_drag_in_the_colour_picker_is_one_undo_step() {
    let mut user = Driver::with_square();
    user.choose("Fill colour");
    let square = user
        .harness
        .get_by_label("Saturation and brightness")
        .rect();
    user.hover_screen(square.center());
    user.button(eframe::egui::PointerButton::Primary, true);
    user.hover_screen(square.left_top() - eframe::egui::vec2(30.0, 30.0));
    user.release();
    user.key(Key::Escape);
    assert_eq!(user.shape().details().style.color, Some(Color::WHITE));
    user.ctrl(Key::Z);
    assert_eq!(user.shape().details().style.color, None);
}

#[test]
fn many_shapes_are_duplicated_repaired_and_deleted_each_in_its_place() {
    let shape = |number: u32| {
        let corners = if number.is_multiple_of(3) {
            [[0., 0.], [2., 2.], [2., 0.], [0., 2.]]
        } else {
            [[0., 0.], [2., 0.], [2., 2.], [0., 2.]]
        };
        Rings::new([corners.map(|[x, y]| {
            [
                x + f64::from(3 * (number % 200)),
                y + f64::from(3 * (number / 200)),
            ]
        })])
    };
    let mut user = Driver::with(&(0..15_000).map(shape).collect::<Vec<_>>());
    for command in [Command::SelectAll, Command::Duplicate] {
        user.run(command);
    }
    assert_eq!(
        user.names()[..4],
        ["Shape 1", "Shape 1 copy", "Shape 2", "Shape 2 copy"]
    );
    for command in [Command::Delete, Command::Repair, Command::Finish] {
        user.run(command);
    }
    assert_eq!(
        user.names()[..6],
        [
            "Shape 1",
            "Shape 1 (2)",
            "Shape 2",
            "Shape 3",
            "Shape 4",
            "Shape 4 (2)"
        ]
    );
    for _ in 0..3 {
        user.run(Command::Undo);
    }
    assert!(
        user.names()
            .into_iter()
            .eq((1..=15_000).map(|number| format!("Shape {number}")))
    );
}

#[test]
fn a_circle_turns_and_stretches_with_its_segments() {
    let mut user = Driver::with(&[]);
    user.key(Key::O);
    user.drag([0., 0.], [100., 0.]);
    user.settle();
    user.type_in("Segments", "6");
    let upright = user.shape().to_shape();
    user.type_in("Turn", "90");
    assert_eq!(user.points()[0], [0., 100.]);
    assert_eq!(
        (user.shape().mesh_counts(), user.points().len()),
        ([7, 6], 6)
    );

    let area = user.area();
    user.key(Key::T);
    user.type_in("Width %", "200");
    user.key(Key::Enter);
    assert_eq!((user.points().len(), user.points()[0]), (6, [0., 100.]));
    assert!(is_near(user.area(), 2.0 * area) && is_near(user.points()[1][0], -173.2));
    user.run(Command::FlipVertically);
    assert!(is_near(user.area(), 2.0 * area) && user.points()[0] == [0., -100.]);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.shapes");
    user.ctrl(Key::S);
    user.enter_path(&path);
    assert_eq!(
        Driver::opening(&[&path]).shape().to_shape(),
        user.shape().to_shape()
    );

    user.run(Command::FlipVertically);
    user.type_in("Aspect %", "100");
    user.type_in("Turn", "0");
    assert_eq!(user.shape().to_shape(), upright);
}
