//! Random clicks, drags, keys and commands on the real interface, in the middle of gestures too.

use eframe::egui::{Event, Key, Modifiers, PointerButton, pos2};
use fastrand::Rng;
use shapewright::document::{Document, Layer};
use shapewright::editor::{Command, Editor, Tool};
use shapewright::formats::{self, shapes_file};
use shapewright::geometry::{certify, validate};
use shapewright::mesh::{LiveMesh, Statistics};
use shapewright::scene::{Scene, SceneShape};

use crate::driver::Driver;
use crate::settings::{rounds, seed};

const PASTES: [&str; 6] = [
    r#"<svg><clipPath id="c"><circle r="60"/></clipPath><g clip-path="url(#c)"><rect width="90" height="70" rx="9"/><g><path d="M0 0L80 80L9 70" fill="none" stroke="red" stroke-width="8" stroke-dasharray="9 4"/></g></g></svg>"#,
    r#"<svg><path fill-rule="evenodd" d="M0 0L99 99L99 0L0 99zM20 40h70v20h-70z"/><ellipse rx="50" ry="30"/></svg>"#,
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
    let mut points: Vec<_> = user
        .editor()
        .handles()
        .into_iter()
        .map(|handle| handle.1)
        .collect();
    points.extend(
        rng.choice(user.shapes())
            .into_iter()
            .flat_map(|shape| shape.nodes().points())
            .take(20),
    );
    match (
        rng.u8(..21),
        rng.choice(&points)
            .filter(|point| user.editor().camera.visible().contains(**point)),
    ) {
        (0..3, Some(&point)) => user.hover(point),
        // The menu bar leads to files, which this leaves alone.
        (0..7, _) => user.hover_screen(pos2(1280.0 * rng.f32(), 60.0 + 740.0 * rng.f32())),
        (7..13, _) => user.button(PointerButton::Primary, rng.bool()),
        (13, _) => user.button(
            [PointerButton::Secondary, PointerButton::Middle][rng.usize(..2)],
            rng.u8(..3) == 0,
        ),
        (14, _) => user.hold(
            [
                Modifiers::NONE,
                Modifiers::NONE,
                Modifiers::SHIFT,
                Modifiers::COMMAND,
                Modifiers::ALT,
            ][rng.usize(..5)],
        ),
        (15, _) => user.key([Key::Enter, Key::Escape, Key::Delete, Key::ArrowUp][rng.usize(..4)]),
        (17, _) => user.run(
            [
                SelectAll,
                Group,
                Union,
                Subtract,
                ToggleClip,
                FrameSelection,
                GoInside,
                Duplicate,
            ][rng.usize(..8)],
        ),
        (16, _) if rng.u8(..8) == 0 => user.paste(PASTES[rng.usize(..PASTES.len())]),
        (16, _) => user.send(Event::Text(
            ["7", "-", "1e29", "NaN", ".5", "999999999"][rng.usize(..6)].to_owned(),
        )),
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

fn assert_true(shape: &SceneShape) {
    let Some(mesh) = shape.mesh() else {
        return;
    };
    match validate(mesh.rings()) {
        Ok(()) if mesh.is_locked() => {
            let afresh = LiveMesh::locked(
                mesh.rings().clone(),
                mesh.index_buffer().to_vec(),
                mesh.quality(),
            );
            assert_eq!(
                (mesh.refusal(), mesh.index_buffer()),
                (afresh.refusal(), afresh.index_buffer())
            );
        }
        Ok(()) => assert_eq!(
            (mesh.refusal(), certify(mesh.rings(), mesh.triangles())),
            (None, Ok(()))
        ),
        Err(refusal) => {
            assert!(
                refusal.truncated
                    || format!("{:?}", Some(&refusal)) == format!("{:?}", mesh.refusal())
            );
        }
    }
}

/// Following edits one by one must come to what working from the document afresh does.
fn assert_scene_is_of_the_document(editor: &Editor) {
    let afresh = Scene::following(editor.document());
    assert!(
        afresh.shapes().iter().map(SceneShape::id).eq(editor
            .scene()
            .shapes()
            .iter()
            .map(SceneShape::id))
    );
    let area = |shape: &SceneShape| -> f64 {
        let meshes = shape.meshes().iter().flat_map(|meshes| meshes.iter());
        meshes
            .map(|mesh| Statistics::of(&mesh.positions, &mesh.triangles).area)
            .sum()
    };
    for (wanted, found) in afresh.shapes().iter().zip(editor.scene().shapes()) {
        if found.shown_pose() == 0 && found.rings().points().len() < 5000 {
            assert_eq!(
                (found.is_hidden(), found.is_painted()),
                (wanted.is_hidden(), wanted.is_painted())
            );
            assert_eq!(
                found.refusal().is_some(),
                wanted.refusal().is_some(),
                "{:?}",
                found.layer()
            );
            assert!(
                (area(found) - area(wanted)).abs() <= 1e-3 * area(wanted).abs(),
                "{} for {} in {}",
                area(found),
                area(wanted),
                saved(&editor.document().shapes().to_vec())
            );
        }
    }
}

fn saved(shapes: &[Layer]) -> String {
    let mut out = Vec::new();
    shapes_file::write(&mut out, shapes, &Default::default(), None).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn whatever_is_done_shapes_stay_true_and_it_all_saves_and_undoes() {
    for round in 0..rounds(12) as u64 {
        let mut user = Driver::with_square();
        let mut rng = Rng::with_seed(1_000_000 * seed() + round);
        let start = saved(&user.editor().document().shapes().to_vec());
        println!("round {round}");
        if round % 3 == 2 {
            user.app_mut().run(Command::AddPose);
        }
        for step in 0..500 {
            act(&mut user, &mut rng);
            if !user.app().is_working() {
                for item in user
                    .shapes()
                    .iter()
                    .filter(|shape| shape.rings().points().len() < 5000)
                {
                    assert_true(item);
                }
                if step % 25 == 0 && user.editor().is_idle() {
                    assert_scene_is_of_the_document(user.editor());
                }
            }
        }
        user.release();
        user.settle();
        for _ in 0..3 {
            user.key(Key::Escape);
        }
        let end = saved(&user.editor().document().shapes().to_vec());
        let mut reopened = Document::new(formats::read(&end, "a").unwrap().shapes);
        Scene::following(&reopened).keep_in(&mut reopened);
        assert_eq!(saved(&reopened.shapes().to_vec()), end);
        while user.editor().document().undo_label().is_some() {
            user.app_mut().editor.run(Command::Undo);
        }
        assert_eq!(saved(&user.editor().document().shapes().to_vec()), start);
    }
}
