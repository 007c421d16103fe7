//! Lines, open paths, strokes and fill rules, through the real interface.

use eframe::egui::Key;
use shapewright::editor::Command;
use shapewright::geometry::{FillRule, Rings};

use crate::designing::{is_near, square};
use crate::driver::Driver;

#[test]
fn a_line_is_drawn_dashed_and_outlined() {
    let mut user = Driver::with(&[]);
    user.key(Key::L);
    user.drag([-100., 0.], [100., 0.]);
    assert!(user.shape().is_open() && user.faults().is_empty());
    user.type_in("Width", "10");
    assert!(is_near(user.area(), 2000. + 25. * std::f64::consts::PI));
    user.choose("Cap");
    user.choose("Butt");
    user.type_text("Dashes", "30, 20");
    assert!(is_near(user.area(), 1200.));
    user.assert_survives_saving();
    user.run(Command::OutlineStroke);
    assert!(user.shape().details().style.stroke.is_none() && is_near(user.area(), 1200.));
    assert_eq!(user.shape().nodes().ring_count(), 4);
    user.ctrl(Key::Z);
    assert!(user.shape().is_open());
}

#[test]
fn dashes_that_are_no_lengths_are_not_taken() {
    let mut user = Driver::with_square();
    user.choose("Stroke");
    user.type_text("Dashes", "4 -2");
    assert!(user.shows("None may be negative"));
    assert!(
        user.shape()
            .details()
            .style
            .stroke
            .as_ref()
            .unwrap()
            .geometry
            .dashes
            .is_empty()
    );
}

#[test]
fn the_pen_stops_without_closing_and_the_path_may_cross_itself() {
    let mut user = Driver::with(&[]);
    user.key(Key::P);
    for point in [[0., 0.], [100., 100.], [100., 0.], [0., 100.]] {
        user.click(point);
    }
    user.key(Key::Escape);
    assert!(user.shape().is_open() && user.faults().is_empty() && user.area() > 0.0);
    user.run(Command::ToggleClosed);
    assert!(!user.shape().is_open());
}

#[test]
fn a_crossing_is_refused_until_it_is_filled_by_a_rule() {
    let mut user = Driver::with(&[Rings::new([[
        [0., 0.],
        [100., 100.],
        [100., 0.],
        [0., 100.],
    ]])]);
    assert_eq!(user.faults(), ["crossing"]);
    user.choose_containing("Fill by");
    user.key(Key::Enter);
    assert_eq!(
        (
            user.faults().len(),
            user.area(),
            user.shape().nodes().points().len()
        ),
        (0, 5000., 4)
    );
    user.choose("Fill rule");
    user.choose("None: refuse crossings");
    assert_eq!(user.faults(), ["crossing"]);
}

#[test]
fn shapes_make_a_compound_path_and_come_apart_again() {
    let mut user = Driver::with(&[
        square([0., 0.], 50.),
        square([0., 0.], 20.),
        square([200., 0.], 10.),
    ]);
    user.ctrl(Key::A);
    user.run(Command::MakeCompound);
    assert_eq!(
        (user.shapes().len(), user.area()),
        (1, 10_000. - 1600. + 400.)
    );
    assert_eq!(
        user.shape().path().unwrap().fill_rule,
        Some(FillRule::EvenOdd)
    );
    user.assert_survives_saving();
    user.run(Command::SplitCompound);
    assert_eq!(user.shapes().len(), 3);
}
