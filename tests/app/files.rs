//! Opening, saving and exporting from the interface. None of it may lose work.

use std::fs;

use eframe::egui::Key;
use shapewright::geometry::Triangulator;

use crate::command_line::{FRAME, run, wait_until};
use crate::driver::Driver;

#[test]
fn what_is_shown_saved_reopened_and_exported_either_way_is_one_mesh() {
    let folder = tempfile::tempdir().unwrap();
    let document = folder.path().join("a.shapes");
    let mesh = folder.path().join("a.json");
    let mut user = Driver::with(&[]);
    user.draw(Key::P, &[[-100., 0.], [0., -20.], [100., 0.], [0., 20.]]);
    let buffer = user.shape().triangles().to_vec();
    // A fresh Delaunay triangulation would now take the other diagonal.
    user.drag([0., 20.], [0., 250.]);
    user.drag([0., -20.], [0., -250.]);
    user.ctrl(Key::S);
    user.enter_path(&document.with_extension(""));
    user.ctrl(Key::E);
    user.key(Key::Enter);
    user.enter_path(&mesh);
    assert_eq!(
        run(&["export", document.to_str().unwrap()], "").stdout,
        fs::read_to_string(&mesh).unwrap()
    );

    let mut user = Driver::opening(&[&document]);
    assert_eq!(user.shape().triangles(), buffer);
    assert_eq!(
        user.shape().mesh().unwrap().triangulator(),
        Triangulator::Stored
    );
    user.ctrl(Key::T);
    assert_ne!(user.shape().triangles(), buffer);
    user.ctrl(Key::Z);
    assert_eq!(user.shape().triangles(), buffer);
}

#[test]
fn export_settings_are_saved_and_the_command_line_gives_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let [document, mesh, again] =
        ["a.shapes", "a.glb", "b.glb"].map(|name| folder.path().join(name));
    let mut user = Driver::with_square();
    user.ctrl(Key::E);
    for choice in ["Bevy", "Centre", "Extrude"] {
        user.choose(choice);
    }
    user.key(Key::Enter);
    user.enter_path(&mesh);
    user.ctrl(Key::S);
    user.enter_path(&document);
    run(
        &[
            "export",
            document.to_str().unwrap(),
            "-o",
            again.to_str().unwrap(),
        ],
        "",
    );
    let bytes = fs::read(&mesh).unwrap();
    assert!(String::from_utf8_lossy(&bytes).contains("NORMAL"));
    assert_eq!(bytes, fs::read(&again).unwrap());
}

#[test]
fn egui_loads_its_preset_with_y_and_v_running_down() {
    let mut file: serde_json::Value = serde_json::from_str(
        &run(&["export", "-", "--preset", "egui"], "[[1,1],[5,1],[1,4]]").stdout,
    )
    .unwrap();
    let mesh = crate::load_egui::mesh_of(serde_json::from_value(file["meshes"][0].take()).unwrap());
    let vertices: Vec<_> = mesh
        .vertices
        .iter()
        .map(|v| [v.pos.x, v.pos.y, v.uv.x, v.uv.y])
        .collect();
    assert!(mesh.is_valid());
    assert_eq!(
        vertices,
        [[0., 3., 0., 1.], [4., 3., 1., 1.], [0., 0., 0., 0.]]
    );
}

#[test]
fn a_refused_shape_saves_but_never_exports() {
    let folder = tempfile::tempdir().unwrap();
    let document = folder.path().join("a.shapes");
    let mut user = Driver::with_square();
    user.drag([100., 100.], [-200., 0.]);
    user.ctrl(Key::E);
    assert!(user.shows("Nothing was exported"));
    user.key(Key::Enter);
    user.ctrl(Key::S);
    user.enter_path(&document);
    assert_eq!(Driver::opening(&[&document]).faults(), ["crossing"]);
}

#[test]
fn unsaved_work_is_not_discarded_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = Driver::with_square();
    user.key(Key::ArrowRight);
    for key in [Key::N, Key::O, Key::Q] {
        user.ctrl(key);
        assert!(user.shows("Save your changes?"));
        user.choose("Cancel");
        assert_eq!(user.shapes().len(), 1);
    }
    user.ctrl(Key::N);
    user.choose("Save");
    user.enter_path(&folder.path().join("no such folder/a.shapes"));
    assert!(user.shows("Cannot write") && user.shapes().len() == 1);
    user.key(Key::Enter);
    user.ctrl(Key::N);
    user.choose("Discard");
    assert!(user.shapes().is_empty());
}

#[test]
fn an_imported_file_is_never_written_over_and_another_only_when_agreed() {
    let folder = tempfile::tempdir().unwrap();
    let imported = folder.path().join("frame.json");
    let other = folder.path().join("other.shapes");
    for path in [&imported, &other] {
        fs::write(path, FRAME).unwrap();
    }
    let mut user = Driver::opening(&[&imported]);
    user.ctrl(Key::E);
    user.key(Key::Enter);
    user.enter_path(&imported);
    assert!(user.shows("was not written over"));
    user.key(Key::Enter);
    user.ctrl(Key::S);
    user.enter_path(&other);
    assert_eq!(fs::read_to_string(&other).unwrap(), FRAME);
    user.choose("Replace");
    assert!(fs::read_to_string(&other).unwrap().contains("shapewright"));
    assert_eq!(fs::read_to_string(&imported).unwrap(), FRAME);
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_leaves_the_document() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = Driver::with_square();
    user.ctrl(Key::O);
    user.enter_path(&folder.path().join("absent.json"));
    assert!(user.shows("absent.json") && user.shapes().len() == 1);
}

#[test]
fn saving_asks_if_the_file_has_changed_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let document = folder.path().join("a.shapes");
    let mut user = Driver::with_square();
    user.ctrl(Key::S);
    user.enter_path(&document);
    user.ctrl(Key::A);
    user.key(Key::ArrowRight);
    user.ctrl(Key::S);
    assert!(!user.shows("Save over"));

    user.key(Key::ArrowRight);
    fs::write(&document, "theirs").unwrap();
    wait_until("the change is noticed", || {
        user.settle();
        user.shows("Reload the file?")
    });
    user.choose("Keep My Edits");
    user.ctrl(Key::S);
    assert_eq!(fs::read_to_string(&document).unwrap(), "theirs");
    user.choose("Save Over Them");
    assert_eq!(Driver::opening(&[&document]).points()[0], [-80., -100.]);
}

#[test]
#[cfg(unix)]
fn saving_keeps_a_link_and_permissions_and_leaves_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link.shapes", "target.shapes"].map(|name| folder.path().join(name));
    symlink("target.shapes", &link).unwrap();
    let mut user = Driver::with_square();
    user.ctrl(Key::S);
    user.enter_path(&link);
    user.ctrl(Key::A);
    for (mode, left) in [(0o640, -90.), (0o440, -90.)] {
        fs::set_permissions(&target, PermissionsExt::from_mode(mode)).unwrap();
        user.key(Key::ArrowRight);
        user.ctrl(Key::S);
        assert!(
            link.is_symlink() && target.metadata().unwrap().permissions().mode() & 0o777 == mode
        );
        assert_eq!(Driver::opening(&[&target]).points()[0][0], left);
    }
    assert!(user.shows("read-only"));
}

#[test]
fn a_recent_file_opens_from_the_palette_and_one_that_is_gone_is_forgotten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frame.json");
    fs::write(&path, FRAME).unwrap();
    let mut user = Driver::opening(&[&path]);
    let reopen = |user: &mut Driver| {
        user.ctrl(Key::N);
        user.ctrl(Key::K);
        user.enter("frame.json");
    };
    reopen(&mut user);
    assert_eq!(user.names(), ["frame"]);

    fs::remove_file(&path).unwrap();
    reopen(&mut user);
    assert!(user.shows("Cannot read"));
    user.key(Key::Enter);
    reopen(&mut user);
    assert!(user.shows("No command has that name"));
}

#[test]
fn an_image_past_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wide.png");
    image::GrayImage::new(16_385, 1).save(&path).unwrap();
    let mut user = Driver::with_square();
    user.run(shapewright::editor::Command::AddReference);
    user.enter_path(&path);
    assert!(user.shows("16384 pixels") && user.shapes().len() == 1);
}

#[test]
fn saved_work_that_another_program_replaces_is_one_undo_away() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.shapes");
    let document = |fields: &str, shapes: &str| {
        format!(r#"{{"format": "shapewright", "version": 1, {fields}, "shapes": [{shapes}]}}"#)
    };
    let triangle =
        r#"{"name": "Mine", "kind": "polygon", "outline": [[0, 0], [400, 0], [0, 400]]}"#;
    fs::write(
        &path,
        document(r#""mine": 1, "export": {"scale": 3}"#, triangle),
    )
    .unwrap();
    let mut user = Driver::opening(&[&path]);
    user.key(Key::ArrowRight);
    user.ctrl(Key::S);
    let saved = fs::read_to_string(&path).unwrap();

    fs::write(
        &path,
        document(r#""theirs": 2"#, r#"{"name": "Theirs", "kind": "circle"}"#),
    )
    .unwrap();
    wait_until("the file is reloaded", || {
        user.settle();
        user.names() == ["Theirs"]
    });
    assert!(user.shows("brings back what was here"));
    assert_eq!(user.editor().document().undo_label(), Some("Reload"));
    user.ctrl(Key::Z);
    user.ctrl(Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);

    user.ctrl(Key::Y);
    user.ctrl(Key::S);
    let theirs = fs::read_to_string(&path).unwrap();
    assert!(
        theirs.contains("theirs") && !theirs.contains("mine") && !theirs.contains("scale"),
        "{theirs}"
    );
    user.ctrl(Key::Z);
    user.ctrl(Key::Z);
    assert_eq!(user.points()[0], [0., 0.]);
}
