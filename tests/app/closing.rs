//! Closing a document while other work is under way, and recovering one. None of it may lose work.

use std::fs;
use std::path::Path;

use eframe::egui::{Event, Key};
use shapewright::editor::Command;
use shapewright::geometry::Rings;

use crate::command_line::wait_until;
use crate::driver::{Driver, SQUARE};
use crate::families::{FAMILIES, generate};

/// Runs commands faster than any job that one of them starts.
fn rush(user: &mut Driver, commands: &[Command]) {
    for &command in commands {
        user.app_mut().run(command);
    }
    user.settle();
}

/// A saved and exported document that takes a while to export, with two small shapes in front.
fn busy(folder: &Path) -> Driver {
    let mut user = Driver::with(&[generate(FAMILIES[2].1, 100_000, 1), Rings::new([SQUARE])]);
    fs::create_dir(folder.join("out")).unwrap();
    user.ctrl(Key::E);
    user.key(Key::Enter);
    user.enter_path(&folder.join("out/a.json"));
    user.ctrl(Key::S);
    user.enter_path(&folder.join("a.shapes"));
    user.ctrl(Key::A);
    user
}

#[test]
fn nothing_that_is_asked_after_new_lands_on_the_new_document() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = busy(folder.path());
    fs::remove_file(folder.path().join("out/a.json")).unwrap();
    rush(
        &mut user,
        &[
            Command::ExportAgain,
            Command::New,
            Command::Union,
            Command::Save,
        ],
    );
    assert!(user.shapes().is_empty() && folder.path().join("out/a.json").exists());
    assert_eq!(
        Driver::opening(&[&folder.path().join("a.shapes")])
            .shapes()
            .len(),
        2
    );
}

#[test]
fn quitting_waits_for_an_export_and_stays_if_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = busy(folder.path());
    fs::remove_dir_all(folder.path().join("out")).unwrap();
    rush(
        &mut user,
        &[Command::ExportAgain, Command::Union, Command::Quit],
    );
    assert!(user.shows("Cannot write"));
}

#[test]
fn an_edit_whose_triangles_are_still_being_built_is_asked_about() {
    let mut user = Driver::with(&[generate(FAMILIES[5].1, 200_000, 1)]);
    user.app_mut().run(Command::FlipHorizontally);
    user.harness.step();
    rush(&mut user, &[Command::Quit]);
    assert!(user.shows("Save your changes?"));
}

#[test]
fn an_open_ring_a_half_typed_name_and_a_deleted_file_are_unsaved_work() {
    let folder = tempfile::tempdir().unwrap();
    let document = folder.path().join("a.shapes");
    let mut user = Driver::with(&[]);
    user.key(Key::P);
    for point in SQUARE {
        user.click(point);
    }
    user.ctrl(Key::Q);
    user.choose("Cancel");
    user.key(Key::F2);
    user.send(Event::Text("Tile".to_owned()));
    user.ctrl(Key::S);
    user.enter_path(&document);
    assert_eq!(Driver::opening(&[&document]).names(), ["Tile"]);

    fs::remove_file(&document).unwrap();
    user.ctrl(Key::N);
    user.choose("Save");
    assert_eq!(Driver::opening(&[&document]).points(), SQUARE);
}

#[test]
fn a_panic_leaves_the_work_which_is_offered_after_an_error_and_never_exported_over_its_source() {
    let folder = tempfile::tempdir().unwrap();
    let [source, kept] = ["logo.svg", "recovery"].map(|name| folder.path().join(name));
    fs::write(&source, "<svg><rect width='9' height='9'/></svg>").unwrap();
    let holds = |text: &str| {
        fs::read_dir(&kept).into_iter().flatten().any(|file| {
            fs::read_to_string(file.unwrap().path()).is_ok_and(|kept| kept.contains(text))
        })
    };
    let crash = std::panic::catch_unwind(|| {
        let mut user = Driver::opening(&[&source]);
        user.app_mut().keep_recovery_in(kept.clone());
        user.key(Key::P);
        for point in [[1., 1.], [5., 1.], [5., 5.]] {
            user.click(point);
        }
        wait_until("the ring is kept", || {
            user.settle();
            holds("Unfinished ring")
        });
        std::panic::resume_unwind(Box::new("crash"))
    });
    assert!(crash.is_err_and(|payload| payload.downcast_ref() == Some(&"crash")));

    wait_until("the lock is free", || {
        shapewright::formats::recovery::Slot::abandoned(&kept).is_some()
    });
    let mut user = Driver::opening(&[&folder.path().join("absent.shapes")]);
    user.app_mut().keep_recovery_in(kept);
    user.choose("OK");
    user.choose("Recover");
    assert_eq!(user.names(), ["logo", "Unfinished ring"]);
    user.ctrl(Key::E);
    user.choose("SVG");
    user.key(Key::Enter);
    user.key(Key::Enter);
    assert!(user.shows("was not written over"));
}
