//! Locking the index buffer, and posing, with the mouse.

use eframe::egui::Key;
use shapewright::editor::Command;
use shapewright::geometry::{Point, Rings};

use crate::command_line::wait_until;
use crate::driver::Driver;

fn posed_square() -> Driver {
    let mut user = Driver::with_square();
    user.app_mut().run(Command::AddPose);
    user.settle();
    user
}

#[test]
fn a_locked_drag_folds_where_another_would_mend() {
    let mut user = Driver::with_square();
    user.app_mut().run(Command::ToggleTopologyLock);
    let buffer = user.shape().triangles().to_vec();
    let ear = (0..4)
        .find(|vertex| {
            buffer
                .iter()
                .filter(|triangle| triangle.contains(vertex))
                .count()
                == 1
        })
        .unwrap();
    let [x, y] = user.points()[ear as usize];
    user.drag([x, y], [-0.4 * x, -0.4 * y]);
    assert_eq!(
        (user.faults(), user.shape().mesh().unwrap().index_buffer()),
        (vec!["folded"], &buffer[..])
    );
    user.ctrl(Key::T);
    assert!(user.faults().is_empty() && user.shape().is_topology_locked());
}

#[test]
fn a_pose_is_dragged_apart_from_the_rest_and_moves_with_it() {
    let mut user = posed_square();
    user.drag([100., 100.], [160., 100.]);
    assert!(user.shows("holds in every blend"));
    user.choose("Rest");
    assert!(user.points().contains(&[100., 100.]));
    user.drag([0., 40.], [-60., 40.]);
    assert!(
        user.points().contains(&[40., 100.])
            && user
                .shape()
                .pose_points(1)
                .contains(&Point::new(100., 100.))
    );
    for _ in 0..3 {
        user.ctrl(Key::Z);
    }
    assert!(!user.shape().is_posed() && !user.shape().is_topology_locked());
}

#[test]
fn a_blend_that_folds_is_named_until_a_flip_makes_it_hold() {
    let mut user = posed_square();
    let buffer = user.shape().triangles().to_vec();
    let ear = (0..4)
        .find(|vertex| {
            buffer
                .iter()
                .filter(|triangle| triangle.contains(vertex))
                .count()
                == 1
        })
        .unwrap();
    let [x, y] = user.points()[ear as usize];
    user.drag([x, y], [-0.6 * x, -0.6 * y]);
    user.settle();
    assert!(user.shows("folds at 62.5% of the way to “Pose 1”"));
    user.choose("Rest");
    assert!(user.faults().is_empty() && user.shows("A blend of “Shape 1” fails"));
    user.choose("Pose 1");
    user.choose("Fit Triangles to Poses");
    assert!(user.faults().is_empty() && user.shows("holds in every blend"));
    let state = user.editor().document().state();
    user.choose("Play");
    for _ in 0..20 {
        user.harness.step();
        assert!(
            user.app().uploaded_bytes().0 > 0,
            "the blend moves in every frame"
        );
    }
    user.choose("Stop");
    assert_eq!(user.app().uploaded_bytes(), (0, 0));
    assert_eq!(
        (
            user.editor().document().state(),
            user.points()[ear as usize]
        ),
        (state, [-0.6 * x, -0.6 * y])
    );
}

#[test]
fn an_edit_that_would_lose_the_poses_is_taken_back() {
    let mut user = posed_square();
    user.key(Key::B);
    user.drag([30., 100.], [30., 160.]);
    user.settle();
    assert!(
        user.shape().is_posed()
            && user.shape().is_polygon()
            && user.shows("poses could not follow")
    );
}

#[test]
fn the_blends_of_a_large_hidden_shape_are_checked_too() {
    let ring = (0..900).map(|step| Point::at_degrees(0.4 * f64::from(step)) * 100.0);
    let mut user = Driver::with(&[Rings::new([ring])]);
    for command in [
        Command::AddPose,
        Command::FlipHorizontally,
        Command::FlipVertically,
        Command::ToggleHidden,
    ] {
        user.run(command);
    }
    wait_until("the blend is found to fail", || {
        user.settle();
        user.shows("A blend of “Shape 1” fails")
    });
}

#[test]
fn looking_at_a_pose_is_no_edit_and_undo_goes_back_to_the_one_that_was_edited() {
    let mut user = posed_square();
    user.drag([100., 100.], [160., 100.]);
    let state = user.editor().document().state();
    user.choose("Rest");
    assert_eq!(
        (user.editor().document().state(), user.points()[2]),
        (state, [100., 100.])
    );
    user.ctrl(Key::Z);
    assert_eq!(
        (user.shape().shown_pose(), user.points()[2]),
        (1, [100., 100.])
    );
    user.choose("Rest");
    user.ctrl(Key::Y);
    assert_eq!(
        (
            user.shape().pose_points(0)[2].x,
            user.shape().pose_points(1)[2].x
        ),
        (100., 160.)
    );
}

#[test]
fn what_the_poses_cannot_follow_is_not_previewed() {
    let mut user = posed_square();
    user.run(Command::Offset);
    assert!(user.shows("poses could not follow") && user.shape().is_posed());
}
