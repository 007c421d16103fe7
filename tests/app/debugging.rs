//! Pasting, explaining, fixing and copying back, in the window and from the command line.

use std::fs;
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, OutputCommand};
use serde_json::json;
use shapewright::editor::Command;

use crate::command_line::{BOW_TIE, FRAME, run};
use crate::driver::Driver;

const TOUCHING: &str = "earcut([0,0, 8,0, 8,8, 0,8, 4,0, 5,2, 3,2], [4], 2)";

impl Driver {
    pub fn paste(&mut self, text: &str) {
        self.send(Event::Paste(text.to_owned()));
        self.settle();
    }

    pub fn copy(&mut self, command: Command) -> String {
        self.app_mut().run(command);
        self.wait_until(|user| !user.harness.output().platform_output.commands.is_empty());
        let [OutputCommand::CopyText(text)] = &self.harness.output().platform_output.commands[..]
        else {
            panic!()
        };
        text.clone()
    }

    fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.harness.step();
        while !holds(self) {
            assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting");
            std::thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
    }
}

#[test]
fn a_paste_replaces_the_example_is_explained_fixed_after_a_preview_and_copied_back() {
    let mut user = Driver::opening(&[]);
    user.paste("vec![Vec2::new(0., 0.), Vec2::new(2., 2.), Vec2::new(2., 0.), Vec2::new(0., 2.)]");
    assert!(
        user.shows("1 ring, 4 points, from a list of points")
            && user.shows("inside and outside swap")
    );
    assert!(user.names() == ["Pasted"] && user.editor().camera.zoom > 100.0);
    user.choose("Split in two");
    assert!(user.shows("Made 2 shapes of it") && user.faults().is_empty());
    user.key(Key::Escape);
    assert_eq!(user.faults(), ["crossing"]);
    user.chord(eframe::egui::Modifiers::SHIFT, Key::F);
    user.choose("Apply");
    assert_eq!(
        user.copy(Command::CopyAsWkt),
        "POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))\n"
    );
    assert!(user.copy(Command::CopyAgain).starts_with("POLYGON"));
    user.ctrl(Key::Z);
    assert_eq!(user.faults(), ["crossing"]);
}

#[test]
fn a_copy_for_godot_or_svg_looks_the_same_there_and_leaves_hidden_shapes_out() {
    let triangle =
        |side: f64| shapewright::geometry::Rings::new([[[0., 0.], [side, 0.], [0., side]]]);
    let mut user = Driver::with(&[triangle(30.0), triangle(50.0)]);
    user.key(Key::PageDown);
    user.run(Command::ToggleHidden);
    let side = user
        .shapes()
        .iter()
        .find(|shape| !shape.details().hidden)
        .unwrap()
        .bounds()
        .max
        .x;
    user.run(Command::CopyAsJson);
    assert!(user.shows("Nothing was copied"));
    let all = user.shapes().iter().map(|shape| shape.id());
    let all = shapewright::editor::Selection::of_shapes(all);
    user.app_mut().editor.select(all);
    assert_eq!(
        user.copy(Command::CopyAsPath),
        format!("M 0 0 L {side} 0 L 0 -{side} Z\n")
    );
    user.settle();
    assert!(user.shows("with Y negated"));
    assert!(
        user.copy(Command::CopyAsGodot)
            .contains(&format!("Vector2(0, -{side})"))
    );
    assert!(!user.copy(Command::CopyAsThree).contains('-'));
    user.key(Key::Y);
    assert!(!user.copy(Command::CopyAsGodot).contains('-'));
    user.settle();
    assert!(user.shows("with Y as it is"));
}

#[test]
fn repair_all_is_one_step_offers_even_odd_and_agrees_with_the_command_line() {
    let pentagram = "[[0,10],[6,-8],[-10,3],[10,3],[-6,-8]]";
    let mut user = Driver::with(&[]);
    user.paste(pentagram);
    user.ctrl(Key::R);
    assert_eq!(user.shapes().len(), 1);
    user.choose("Even-odd");
    user.key(Key::Enter);
    assert_eq!((user.shapes().len(), user.faults().len()), (5, 0));
    assert_eq!(
        user.copy(Command::CopyAsRust),
        run(&["repair", "-", "--even-odd", "--as", "rust"], pentagram).stdout
    );
    user.paste(TOUCHING);
    user.paste(BOW_TIE);
    user.ctrl(Key::R);
    user.key(Key::Enter);
    user.ctrl(Key::Z);
    assert_eq!(user.faults(), ["touching", "crossing"]);
}

#[test]
fn a_paste_that_cannot_be_read_says_where_and_changes_nothing() {
    let mut user = Driver::opening(&[]);
    user.paste("[[0, 0], [WIDTH, 0], [4, 4]]");
    assert!(
        user.shows("line 1, column 11: the value of `WIDTH` is not known")
            && user.shapes().len() > 1
    );
}

#[test]
fn hazards_are_counted_apart_and_can_be_stepped_through() {
    let mut user = Driver::with(&[]);
    user.paste("[[0,1],[4,1],[4,4],[2,1.000000000001],[0,4]]");
    assert!(user.shows("No faults"));
    user.choose("2 hazards");
    for _ in 0..2 {
        user.key(Key::F8);
    }
    assert!(user.shows("is only 1e-12 from edge 0") && user.editor().camera.zoom * 1e-12 > 20.0);
}

#[test]
fn earcut_and_a_pasted_mesh_are_audited_against_the_shape_in_hand() {
    let mut user = Driver::with(&[]);
    user.paste("positions = [0,0, 4,0, 4,4, 0,4]; indices = [0,1,2]");
    assert!(user.shows("Gaps and the area were not checked"));
    user.paste("[[0,0],[4,0],[4,4],[0,4]]");
    user.paste("positions = [0,0, 4,0, 4,4, 0,4]; indices = [0,1,2]");
    assert!(user.shows("No triangle covers an area of 8"));
    user.key(Key::E);
    assert!(user.shows("earcut on “Pasted”. 2 triangles: no flaws"));
    user.drag([4., 4.], [-1., 2.]);
    user.settle();
    assert!(user.shows("spill"));
}

#[test]
fn a_file_that_changes_reloads_but_never_over_unsaved_edits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dump.txt");
    fs::write(&path, FRAME).unwrap();
    let mut user = Driver::opening(&[&path]);
    fs::write(&path, BOW_TIE).unwrap();
    user.wait_until(|user| user.faults() == ["crossing"]);
    user.settle();
    user.key(Key::ArrowRight);
    let edited = user.points();
    fs::write(&path, FRAME).unwrap();
    user.wait_until(|user| user.shows("has changed on disk"));
    user.key(Key::Enter);
    assert_eq!(user.points(), edited);
    user.key(Key::F5);
    user.choose("Discard");
    assert_eq!(user.points().len(), 7);
}

#[test]
fn utf_16_from_a_windows_shell_reads_the_same() {
    let utf_16: Vec<u8> = "\u{feff}x;y\r\n0;0\r\n4,5;0\r\n0;4\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let ran = run(&["convert", "-", "--as", "json"], utf_16);
    assert_eq!(
        (ran.stdout.as_str(), ran.stderr.as_str()),
        (
            "[[[0, 0], [4.5, 0], [0, 4]]]\n",
            "standard input: 1 ring, 3 points, from a table.\n"
        )
    );
}

#[test]
fn repair_gives_what_passes_check_or_says_that_nothing_is_filled() {
    let repaired = run(&["repair", "-"], TOUCHING);
    assert!(
        repaired.stderr.contains("parted 1 contact")
            && run(&["check", "-"], repaired.stdout).status == 0
    );
    assert_eq!(
        run(&["export", "-", "--repair"], BOW_TIE).json()["meshes"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    let flat = run(&["repair", "-"], "[[0,0],[1,1],[2,2]]");
    assert!(
        flat.status == 1 && flat.stdout.is_empty() && flat.stderr.contains("nothing is filled")
    );
    assert_eq!(
        run(&["repair", "-", "--fault", "1", "--as", "json"], BOW_TIE).json(),
        json!([[[0, 0], [2, 0], [2, 2], [0, 2]]])
    );
    assert!(
        run(&["repair", "-", "--fault", "1", "--fix", "cut"], BOW_TIE)
            .stderr
            .contains("untwist, split and fill-by-rule")
    );
}

#[test]
fn hazards_never_change_the_exit_status() {
    let ran = run(
        &["check", "-", "--json"],
        "[[0,1],[4,1],[4,4],[2,1.000000000001],[0,4]]",
    );
    let shape = &ran.json()["shapes"][0];
    assert_eq!(
        (ran.status, &shape["faults"], &shape["hazards"][1]["kind"]),
        (0, &json!([]), &json!("near-miss"))
    );
}

#[test]
fn audit_passes_our_own_export_and_fails_earcut_on_a_bow_tie() {
    assert_eq!(
        run(&["audit", "-"], run(&["export", "-"], FRAME).stdout).status,
        0
    );
    let ran = run(&["audit", "-", "--json"], BOW_TIE);
    assert_eq!(
        (ran.status, &ran.json()["meshes"][0]["counts"]["spill"]),
        (1, &json!(1))
    );
}

#[test]
fn reduce_prints_the_few_points_and_their_numbers() {
    let ran = run(
        &["reduce", "-"],
        "[[0,0],[9,0],[9,5],[9,9],[4,9],[6,11],[6,8],[0,9],[-1,5]]",
    );
    assert!(
        ran.json()[0].as_array().unwrap().len() == 4 && ran.stderr.contains("Kept 4 of 9 points"),
        "{}",
        ran.stderr
    );
}

#[test]
fn the_picture_of_the_faults_is_svg_whatever_the_shape_is_called() {
    let shape = json!({"name": "</text><script>&\u{1}", "kind": "polygon", "outline": [[0, 0], [2, 2], [2, 0], [0, 2]]});
    let ran = run(
        &["check", "-", "--svg", "-"],
        json!({"format": "shapewright", "version": 1, "shapes": [shape]}).to_string(),
    );
    let picture = usvg::roxmltree::Document::parse(&ran.stdout).unwrap();
    assert!(picture.descendants().any(|node| {
        node.text()
            .is_some_and(|text| text.contains("</text><script>&"))
    }));
    assert!(
        ran.status == 1
            && picture
                .descendants()
                .any(|node| node.attribute("class") == Some("faults"))
    );
}

#[test]
fn earcut_is_not_said_to_be_fine_on_an_upright_polygon() {
    for wall in [
        "earcut([0,5,0, 4,5,0, 4,5,3, 0,5,3], null, 3)",
        "[[2,0,0], [2,4,0], [2,4,3], [2,0,3]]",
        "[[0,0,0], [0.3,0.7,0], [0.6,1.4,1], [0.3,0.7,3], [0,0,3]]",
    ] {
        let ran = run(&["audit", "-", "--earcut"], wall);
        assert!(
            ran.status == 1 && ran.stdout.contains("0 triangles: gap"),
            "{}",
            ran.stdout
        );
        assert!(ran.stderr.contains("earcut reads only x and y"));
        assert_eq!(run(&["check", "-"], wall).status, 0);

        let mut user = Driver::with(&[]);
        user.paste(wall);
        user.key(Key::E);
        assert!(user.shows("earcut reads only x and y") && user.shows("0 triangles: gap"));
    }
    let ran = run(
        &["audit", "-", "--earcut"],
        "POLYGON Z ((0 5 0, 4 5 0, 4 5 3, 2 5 3, 0 5 0))",
    );
    assert!(
        ran.status == 1 && ran.stdout.contains("nothing is drawn"),
        "{}",
        ran.stdout
    );
    assert_eq!(
        run(
            &["audit", "-", "--earcut"],
            "earcut([0,0,1, 4,0,2, 4,3,3, 0,3,2], null, 3)"
        )
        .status,
        0
    );
}

#[test]
fn a_file_that_is_not_text_is_named_for_what_it_is() {
    let png = fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/assets/shapewright.png"
    ))
    .unwrap();
    for (bytes, kind) in [
        (png, "a PNG image"),
        (b"glTF\x02\0\0\0".to_vec(), "binary glTF"),
        (b"\x1f\x8b\x08\0".to_vec(), "gzip"),
    ] {
        let ran = run(&["check", "-"], bytes);
        assert!(
            ran.status == 2 && ran.stderr.contains(kind) && !ran.stderr.contains("UTF"),
            "{}",
            ran.stderr
        );
    }
    assert_eq!(run(&["check", "-"], "P1 0 0\nP2 4 0\nP3 4 4").status, 0);
}
