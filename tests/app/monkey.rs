//! Random clicks, drags, keys and commands on the real interface, in the middle of gestures too.

use eframe::egui::{Event, Key, Modifiers, PointerButton, pos2};
use fastrand::Rng;
use shapewright::document::{LiveShape, Shape};
use shapewright::editor::{Command, Tool};
use shapewright::formats::{self, shapes_file};
use shapewright::geometry::{certify, validate};
use shapewright::mesh::LiveMesh;

use crate::driver::Driver;
use crate::settings::{rounds, seed};

const PASTES: [&str; 4] = [
    "[[0,0],[200,200],[200,0],[0,200]]",
    "[[[0,0],[80,0],[80,0],[80,80],[NaN,3]],[[40,0],[50,20],[30,20]],[[1,1]]]",
    "positions = [0,0, 90,0, 90,90, 0,90]; indices = [0,1,2, 0,1,3]",
    r#"<svg viewBox="0 0 99 99"><path d="M9 9C9 99 99 99 90 9z"/></svg>"#,
];

fn act(user: &mut Driver, rng: &mut Rng) {
    use Command::*;
    // An empty canvas offers the examples, and opening one would end the document.
    if user.shapes().is_empty() && user.editor().is_idle() {
        user.app_mut().editor.set_tool(Tool::Rectangle);
        user.settle();
    }
    let mut points: Vec<_> = user.editor().grips().into_iter().map(|grip| grip.1).collect();
    points.extend(rng.choice(user.shapes()).into_iter().flat_map(|shape| shape.nodes().points()).take(20));
    match (rng.u8(..20), rng.choice(&points).filter(|point| user.editor().camera.visible().contains(**point))) {
        (0..3, Some(&point)) => user.hover(point),
        // The menu bar leads to files, which this leaves alone.
        (0..7, _) => user.hover_screen(pos2(1280.0 * rng.f32(), 60.0 + 740.0 * rng.f32())),
        (7..13, _) => user.button(PointerButton::Primary, rng.bool()),
        (13, _) => user.button([PointerButton::Secondary, PointerButton::Middle][rng.usize(..2)], rng.u8(..3) == 0),
        (14, _) => user.hold(
            [Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT][rng.usize(..5)],
        ),
        (15, _) => user.key([Key::Enter, Key::Escape, Key::Delete, Key::ArrowUp][rng.usize(..4)]),
        (16, _) if rng.u8(..8) == 0 => user.paste(PASTES[rng.usize(..PASTES.len())]),
        (16, _) => user.send(Event::Text(["7", "-", "1e29", "NaN", ".5", "999999999"][rng.usize(..6)].to_owned())),
        _ => {
            let command = Command::ALL[rng.usize(..Command::ALL.len())];
            if ![
                New,
                Open,
                Reload,
                Save,
                SaveAs,
                Export,
                ExportAgain,
                Quit,
                ToggleTypedPaths,
                AddReference,
                ShowExamples,
                ShowPalette,
            ]
            .contains(&command)
            {
                user.run(command);
            }
        }
    }
}

fn assert_true(shape: &LiveShape) {
    let Some(mesh) = shape.mesh() else {
        return assert_eq!(shape.refusal(), shape.to_shape().validate().err().as_ref());
    };
    match validate(mesh.rings()) {
        Ok(()) if mesh.is_locked() => {
            let afresh = LiveMesh::locked(mesh.rings().clone(), mesh.index_buffer().to_vec(), mesh.quality());
            assert_eq!((mesh.refusal(), mesh.index_buffer()), (afresh.refusal(), afresh.index_buffer()));
        }
        Ok(()) => assert_eq!((mesh.refusal(), certify(mesh.rings(), mesh.triangles())), (None, Ok(()))),
        Err(refusal) => {
            assert!(refusal.truncated || format!("{:?}", Some(&refusal)) == format!("{:?}", mesh.refusal()))
        }
    }
}

fn saved(shapes: &[Shape]) -> String {
    let mut out = Vec::new();
    shapes_file::write(&mut out, shapes, &Default::default(), None).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn whatever_is_done_shapes_stay_true_and_it_all_saves_and_undoes() {
    for round in 0..rounds(12) as u64 {
        let (mut user, mut rng) = (Driver::with_square(), Rng::with_seed(1_000_000 * seed() + round));
        let start = saved(&user.editor().document().snapshot());
        println!("round {round}");
        if round % 3 == 2 {
            user.app_mut().run(Command::AddPose);
        }
        for _ in 0..500 {
            act(&mut user, &mut rng);
            if !user.app().is_working() {
                user.shapes().iter().filter(|shape| shape.rings().points().len() < 5000).for_each(assert_true);
            }
        }
        user.release();
        (0..3).for_each(|_| user.key(Key::Escape));
        let end = saved(&user.editor().document().snapshot());
        let reopened =
            formats::read(&end, "a").unwrap().shapes.into_iter().map(|shape| LiveShape::new(shape).to_shape());
        assert_eq!(saved(&reopened.collect::<Vec<_>>()), end);
        while user.editor().document().undo_label().is_some() {
            user.app_mut().editor.run(Command::Undo);
        }
        assert_eq!(saved(&user.editor().document().snapshot()), start);
    }
}
