//! Drawing, selecting, dragging and undoing, through the real interface.

use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use shapewright::editor::Command;
use shapewright::geometry::{Point, Quality, Rings};
use shapewright::mesh::Outcome;

use crate::driver::{Driver, SQUARE};

const HOLE: [[f64; 2]; 3] = [[-40., -40.], [40., -40.], [0., 40.]];

#[test]
fn an_outline_and_a_hole_are_drawn_and_undone_a_step_each() {
    let mut user = Driver::with(&[]);
    user.draw(Key::P, &SQUARE);
    user.draw(Key::H, &HOLE);
    assert_eq!(
        user.shape().rings(),
        &Rings::new([&SQUARE[..], &HOLE].map(<[_]>::to_vec))
    );
    assert_eq!(
        (
            user.shape().triangles().len(),
            user.shape().mesh().unwrap().quality()
        ),
        (7, Quality::Delaunay)
    );
    user.ctrl(Key::Z);
    assert_eq!(user.points(), SQUARE);
    user.ctrl(Key::Z);
    assert!(user.shapes().is_empty());
    user.ctrl(Key::Y);
    user.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(user.shape().triangles().len(), 7);
}

#[test]
fn a_draft_previews_its_fill_warns_of_a_crossing_and_takes_points_back() {
    let mut user = Driver::with(&[]);
    user.key(Key::P);
    for &point in &SQUARE[..3] {
        user.click(point);
    }
    user.hover(SQUARE[3]);
    let draft = user.editor().draft().unwrap();
    assert_eq!((draft.fill.len(), draft.conflicts.len()), (2, 0));
    user.hover([-100., -200.]);
    assert_eq!(user.editor().draft().unwrap().conflicts[0].1.y, -100.0);
    user.click([0., 50.]);
    user.key(Key::Backspace);
    user.key(Key::Enter);
    assert_eq!(user.points(), SQUARE[..3]);

    user.key(Key::P);
    user.click([200., 200.]);
    user.key(Key::Escape);
    assert!(user.editor().draft().is_none() && user.shapes().len() == 1);
}

#[test]
fn a_drag_keeps_the_buffer_is_refused_across_an_edge_and_recovers() {
    let mut user = Driver::with_square();
    let buffer = user.shape().triangles().to_vec();
    user.press([100., 100.]);
    user.hover([141., 119.]);
    assert_eq!(
        (user.points()[2], user.shape().outcome()),
        ([140., 120.], Outcome::Kept)
    );
    user.hover([-200., 0.]);
    assert_eq!(user.faults(), ["crossing"]);
    assert!(
        user.shows("Edge 1 of the outline crosses edge 3 of the outline"),
        "the same frame lists it"
    );
    user.hover([120., 120.]);
    user.release();
    assert_eq!(user.shape().triangles(), buffer);
    user.ctrl(Key::Z);
    assert_eq!(
        (user.points(), user.editor().document().undo_label()),
        (SQUARE.to_vec(), None)
    );
}

#[test]
fn escape_aborts_a_drag() {
    let mut user = Driver::with_square();
    user.press([100., 100.]);
    user.hover([-200., 0.]);
    user.key(Key::Escape);
    user.hover([-220., 0.]);
    user.release();
    assert_eq!(
        (user.points(), user.editor().document().undo_label()),
        (SQUARE.to_vec(), None)
    );
}

#[test]
fn shift_constrains_and_ctrl_suspends_snapping() {
    let mut user = Driver::with_square();
    user.press([100., 100.]);
    user.hold(Modifiers::SHIFT);
    user.hover([163., 117.]);
    assert_eq!(user.points()[2], [160., 100.]);
    user.hold(Modifiers::COMMAND);
    assert_eq!(user.points()[2], [163., 117.]);
}

#[test]
fn edges_holes_boxes_and_shapes_move_together() {
    let mut user = Driver::with(&[Rings::new([&SQUARE[..], &HOLE].map(<[_]>::to_vec))]);
    user.drag([100., 50.], [130., 50.]);
    assert_eq!(user.points()[1..3], [[130., -100.], [130., 100.]]);
    user.drag([0., -10.], [20., -10.]);
    assert_eq!(user.points()[4..], HOLE.map(|[x, y]| [x + 20., y]));
    user.drag([-150., 150.], [170., 80.]);
    user.chord(Modifiers::SHIFT, Key::ArrowUp);
    user.key(Key::ArrowDown);
    assert_eq!(
        user.points()[1..4],
        [[130., -100.], [130., 190.], [-100., 190.]]
    );
    user.drag([-70., -70.], [-70., -60.]);
    assert_eq!(
        (user.points()[0], user.points()[6]),
        ([-100., -90.], [20., 50.])
    );
}

#[test]
fn vertices_are_inserted_and_deleted() {
    let mut user = Driver::with_square();
    for _ in 0..2 {
        user.click([100., 40.]);
    }
    assert_eq!(
        (user.points()[2], user.shape().triangles().len()),
        ([100., 40.], 2)
    );
    user.drag([0., -100.], [0., -140.]);
    assert_eq!(
        (user.points()[1], user.shape().triangles().len()),
        ([0., -140.], 3)
    );
    user.hold(Modifiers::SHIFT);
    user.click([100., 40.]);
    user.hold(Modifiers::NONE);
    user.key(Key::Delete);
    assert_eq!(user.points(), SQUARE);
}

#[test]
fn a_typed_coordinate_is_exact_and_keys_do_not_fire_in_its_field() {
    let mut user = Driver::with_square();
    user.click([100., 100.]);
    user.harness
        .get_by_role_and_label(eframe::egui::Role::SpinButton, "X")
        .click();
    user.settle();
    user.key(Key::Delete);
    user.enter("100.1000000000001");
    assert_eq!(
        (user.points()[2], user.shape().outcome()),
        ([100.1000000000001, 100.], Outcome::Kept)
    );
    user.ctrl(Key::Z);
    assert_eq!(user.points(), SQUARE);
}

#[test]
fn a_circle_is_sized_by_its_handle_and_becomes_a_polygon_when_cut() {
    let mut user = Driver::with(&[]);
    user.key(Key::O);
    user.drag([0., 0.], [0., 80.]);
    user.drag([80., 0.], [150., 0.]);
    assert_eq!(
        user.shape()
            .circle()
            .map(|circle| (circle.radius, circle.segments)),
        Some((150., 32))
    );
    user.draw(Key::H, &HOLE);
    assert_eq!(
        (user.shape().circle(), user.shape().triangles().len()),
        (None, 35)
    );
    user.ctrl(Key::Z);
    assert_eq!(user.shape().circle().unwrap().radius, 150.);
}

#[test]
fn the_list_renames_duplicates_reorders_hides_and_deletes() {
    let mut user = Driver::with_square();
    user.key(Key::F2);
    user.enter("Panel");
    user.ctrl(Key::D);
    assert_eq!(user.names(), ["Panel", "Panel copy"]);
    let row = user.harness.get_by_label("Panel copy").rect().center();
    user.hover_screen(row);
    user.button(PointerButton::Primary, true);
    for down in [15.0, 42.0] {
        user.hover_screen(row + vec2(0.0, down));
    }
    user.release();
    user.settle();
    assert_eq!(user.names(), ["Panel copy", "Panel"]);
    user.choose("Hide Panel copy");
    assert!(user.shapes()[0].details().hidden);
    user.key(Key::Delete);
    assert_eq!(user.names(), ["Panel"]);
    for _ in 0..5 {
        user.ctrl(Key::Z);
    }
    assert_eq!(user.names(), ["Shape 1"]);
}

#[test]
fn the_view_pans_zooms_at_the_pointer_and_fits() {
    let mut user = Driver::with_square();
    user.hover([100., 100.]);
    user.send(Event::Zoom(4.0));
    assert_eq!(
        (user.editor().camera.zoom, user.editor().pointer_position()),
        (4.0, Some(Point::new(100., 100.)))
    );
    user.button(PointerButton::Middle, true);
    user.hover([140., 100.]);
    user.button(PointerButton::Middle, false);
    assert_eq!(user.editor().camera.center, Point::new(35., 75.));
    user.chord(Modifiers::SHIFT, Key::Num1);
    assert_eq!(
        (user.editor().camera.center, user.points()),
        (Point::ZERO, SQUARE.to_vec())
    );
}

#[test]
fn a_click_on_a_problem_zooms_until_a_tiny_fault_is_seen() {
    let mut user = Driver::with(&[Rings::new([[
        [0., 0.],
        [4., 0.],
        [4., 4.],
        [2., -1e-12],
        [0., 4.],
    ]])]);
    user.choose_containing("crosses edge 2");
    let camera = user.editor().camera;
    assert!(
        camera.zoom * 1e-12 > 30.0 && camera.visible().contains(Point::new(2., -1e-12)),
        "{camera:?}"
    );
}

#[test]
fn every_shortcut_names_a_key_and_none_is_taken_twice() {
    // Enter goes inside only when there is nothing to finish.
    let shortcuts: Vec<_> = Command::ALL
        .iter()
        .filter(|&&command| command != Command::GoInside)
        .flat_map(|command| command.shortcuts())
        .collect();
    for (number, shortcut) in shortcuts.iter().enumerate() {
        assert!(
            Key::from_name(shortcut.key).is_some() && !shortcuts[..number].contains(shortcut),
            "{shortcut:?}"
        );
    }
}

#[test]
fn an_idle_window_asks_for_no_repaint() {
    let mut user = Driver::with_square();
    user.drag([100., 100.], [-200., 0.]);
    user.pause();
    assert_eq!(user.harness.run(), 1);
}
