//! The subcommands, as a script sees them.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_shapewright");
pub const FRAME: &str = "[[[0,0],[4,0],[4,4],[0,4]],[[1,1],[1,2],[2,1]]]";
pub const BOW_TIE: &str = "[[[0,0],[2,2],[2,0],[0,2]]]";

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}", self.stderr))
    }
}

pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(
            start.elapsed() < Duration::from_secs(60),
            "gave up waiting until {what}"
        );
        std::thread::sleep(Duration::from_millis(40));
    }
}

/// Runs the program with no display.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut command = Command::new(PROGRAM);
    command
        .args(arguments)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The program may end without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran {
        status: output.status.code().unwrap(),
        stdout,
        stderr,
    }
}

#[test]
fn export_writes_the_points_as_they_are_with_uvs_and_ring_starts() {
    let ran = run(&["export", "-"], FRAME);
    let file = ran.json();
    let mesh = &ran.json()["meshes"][0];
    assert_eq!(
        (ran.status, &file["format"], &file["version"]),
        (0, &json!("shapewright-mesh"), &json!(1))
    );
    assert_eq!(
        mesh["positions"],
        json!([
            0, 0, 0, 4, 0, 0, 4, 4, 0, 0, 4, 0, 1, 1, 0, 1, 2, 0, 2, 1, 0
        ])
    );
    assert_eq!(
        mesh["uvs"],
        json!([0, 0, 1, 0, 1, 1, 0, 1, 0.25, 0.25, 0.25, 0.5, 0.5, 0.25])
    );
    assert_eq!(
        (&mesh["indexType"], &mesh["ringStarts"]),
        (&json!("u16"), &json!([0, 4]))
    );
    assert_eq!(
        (
            mesh["indices"].as_array().unwrap().len(),
            mesh.get("normals")
        ),
        (21, None)
    );
}

#[test]
fn check_names_the_edges_and_the_point() {
    let ran = run(&["check", "-", "--json"], BOW_TIE);
    let fault = &ran.json()["shapes"][0]["faults"][0];
    assert_eq!(
        (ran.status, &fault["kind"], &fault["at"]),
        (1, &json!("crossing"), &json!([1.0, 1.0]))
    );
    assert_eq!(
        fault["edges"],
        json!([{"ring": 0, "index": 0}, {"ring": 0, "index": 2}])
    );
    assert!(
        run(&["check", "-"], BOW_TIE)
            .stdout
            .contains("Edge 0 of the outline crosses edge 2 of the outline at (1, 1)")
    );
    assert_eq!(run(&["check", "-"], FRAME).status, 0);
}

#[test]
fn a_refused_export_leaves_the_old_file_and_no_export_takes_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mesh.json");
    fs::write(&path, FRAME).unwrap();
    let path = path.to_str().unwrap();
    let ran = run(&["export", "-", "-o", path], BOW_TIE);
    assert_eq!(
        (
            ran.status,
            ran.stdout.as_str(),
            ran.stderr.contains("crosses")
        ),
        (1, "", true)
    );
    assert_eq!(run(&["export", path, "-o", path], "").status, 2);
    assert_eq!(fs::read_to_string(path).unwrap(), FRAME);
}

#[test]
fn delaunay_overrides_a_saved_buffer_and_a_wrong_buffer_is_not_trusted() {
    let indices = |triangles: &str, options: &[&str]| {
        let shape = format!(
            r#"{{"kind":"polygon","outline":[[-9,0],[0,-1],[9,0],[0,1]],"triangles":{triangles}}}"#
        );
        let document = format!(r#"{{"format":"shapewright","version":1,"shapes":[{shape}]}}"#);
        let mesh = run(&[&["export", "-"], options].concat(), document).json();
        let mut indices: Vec<u32> =
            serde_json::from_value(mesh["meshes"][0]["indices"].clone()).unwrap();
        indices.sort_unstable();
        indices
    };
    assert_eq!(indices("[[0,1,2],[0,2,3]]", &[]), [0, 0, 1, 2, 2, 3]);
    assert_eq!(
        indices("[[0,1,2],[0,2,3]]", &["--delaunay"]),
        [0, 1, 1, 2, 3, 3]
    );
    assert_eq!(indices("[[0,1,2],[0,2,7],[1,1,1]]", &[]).len(), 6);
}

#[test]
fn bad_usage_and_bad_files_exit_with_2_and_say_where() {
    let broken = run(&["check", "-"], "[[[0,0],\n [4,oops]]]");
    assert!(
        broken.status == 2 && broken.stderr.contains("line 2, column 5"),
        "{}",
        broken.stderr
    );
    assert_eq!(run(&["check"], "").status, 2);
    let mixed = run(&["check", "absent.json", "-"], BOW_TIE);
    assert!(
        mixed.status == 2
            && mixed.stderr.contains("absent.json")
            && mixed.stdout.contains("crossing")
    );
}

#[test]
fn a_closing_point_is_dropped_with_a_note() {
    let ran = run(&["export", "-"], "[[[0,0],[4,0],[0,4],[0,0]]]");
    assert_eq!(
        ran.json()["meshes"][0]["positions"]
            .as_array()
            .unwrap()
            .len(),
        9
    );
    assert!(ran.stderr.contains("repeats the first"));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_editor_says_what_it_needs() {
    let ran = run(&[], "");
    assert!(
        ran.status == 2
            && ran.stderr.contains("needs a display")
            && !ran.stderr.contains("panicked")
    );
}

#[test]
fn watch_exports_again_when_the_file_changes() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["a.txt", "a.obj"].map(|name| folder.path().join(name));
    let holds = |line: &str| fs::read_to_string(&output).is_ok_and(|text| text.contains(line));
    fs::write(&input, "0 0\n4 0\n0 4").unwrap();
    let mut command = Command::new(PROGRAM);
    let mut watcher = command
        .args(["export", "--watch", "-o"])
        .args([&output, &input])
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until("the first export", || holds("v 4 0 0"));
    fs::write(&input, "0 0\n7 0\n0 4").unwrap();
    wait_until("the second export", || holds("v 7 0 0"));
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_or_is_killed_midway_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("a.json");
    let input = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/examples/gear.shapes");
    fs::write(&output, "old").unwrap();
    // Past the limit on a file's size, a write kills the process, or fails if that signal is ignored.
    for (trap, status) in [("", None), ("trap '' XFSZ;", Some(2))] {
        let script = format!("ulimit -c 0; ulimit -f 1; {trap} exec \"$@\"");
        let ran = Command::new("sh")
            .args(["-c", &script, "sh", PROGRAM, "export", input, "-o"])
            .arg(&output)
            .output();
        assert_eq!(
            (
                ran.unwrap().status.code(),
                fs::read_to_string(&output).unwrap()
            ),
            (status, "old".to_owned())
        );
        assert!(
            cfg!(not(target_os = "linux")) || fs::read_dir(folder.path()).unwrap().count() == 1
        );
    }
}

#[test]
fn completions_know_the_options() {
    assert!(
        run(&["completions", "bash"], "")
            .stdout
            .contains("--extrude")
    );
}

#[test]
#[cfg(unix)]
fn no_file_is_written_over_through_a_standard_stream() {
    let folder = tempfile::tempdir().unwrap();
    let [input, log] = ["a.json", "log"].map(|name| folder.path().join(name));
    fs::write(&input, FRAME)
        .and_then(|()| fs::write(&log, "before\n"))
        .unwrap();
    let status = |script: &str| {
        Command::new("sh")
            .args(["-c", script, PROGRAM])
            .current_dir(&folder)
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(
        (
            status(r#""$0" export - -o a.json < a.json"#),
            fs::read_to_string(&input).unwrap()
        ),
        (Some(2), FRAME.to_owned())
    );
    assert_eq!(
        status(r#""$0" convert a.json --as wkt -o /dev/stdout >> log"#),
        Some(0)
    );
    assert!(
        fs::read_to_string(&log)
            .unwrap()
            .starts_with("before\nPOLYGON")
    );
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let input = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/examples/gear.shapes");
    let ran = Command::new(PROGRAM)
        .args(["export", input])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((ran.status.code(), &ran.stderr[..]), (Some(2), &[][..]));
}

#[test]
fn rewriting_a_document_loses_neither_poses_nor_names() {
    let shape = r#"{"name": "a", "kind": "polygon", "outline": [[0,0],[4,0],[0,4]], "poses": [{"name": "p", "points": [[0,0],[-4,0],[0,4]]}]}"#;
    let document = format!(r#"{{"format": "shapewright", "version": 1, "shapes": [{shape}]}}"#);
    let repaired = run(&["repair", "-"], &document);
    assert!(
        repaired.status == 1
            && repaired.stdout.is_empty()
            && repaired.stderr.contains("poses could not follow")
    );

    let latin: Vec<u8> = document
        .replace(r#""a""#, r#""~""#)
        .bytes()
        .map(|byte| if byte == b'~' { 0xe9 } else { byte })
        .collect();
    assert!(
        run(&["convert", "-"], latin)
            .stderr
            .contains("column 62: this is not UTF-8")
    );
}

#[test]
fn text_to_paste_leaves_hidden_shapes_out_and_can_have_y_down() {
    let document = r#"{"format": "shapewright", "version": 1, "shapes": [
        {"name": "a", "kind": "polygon", "outline": [[0, 0], [4, 0], [0, 3]]},
        {"name": "b", "kind": "circle", "hidden": true}, {"name": "c", "kind": "circle", "reference": true}]}"#;
    for command in ["convert", "repair"] {
        let ran = run(&[command, "-", "--as", "path", "--y", "down"], document);
        assert_eq!(ran.stdout, "M 0 0 L 4 0 L 0 -3 Z\n");
        assert!(ran.stderr.contains("Left out 1 hidden shape"));
    }
    assert_eq!(
        run(&["convert", "-", "--as", "json"], document).stdout,
        "[[[0, 0], [4, 0], [0, 3]]]\n"
    );
    assert_eq!(
        run(&["convert", "-", "--as", "json", "--shape", "b"], document).status,
        2
    );
    assert_eq!(run(&["convert", "-", "--y", "down"], document).status, 2);
    assert_eq!(
        run(&["convert", "-"], document).json()["shapes"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn check_refuses_the_styles_that_export_refuses() {
    let document =
        |shape: &str| format!(r#"{{"format": "shapewright", "version": 1, "shapes": [{shape}]}}"#);
    let border = |width: f64| {
        format!(r##""border": {{"width": {width}, "color": "#ffffff", "side": "outside"}}"##)
    };
    let posed = r#""outline": [[0, 0], [4, 0], [0, 3]], "poses": [{"name": "a", "points": [[0, 0], [5, 0], [0, 3]]}]"#;
    let teeth = r#""contours": [{"figure": {"kind": "star", "points": 1000, "inner": 0.1}}]"#;
    for (shape, cause) in [
        (
            format!(r#"{{"kind": "polygon", {posed}, {}}}"#, border(1.0)),
            "poses",
        ),
        (
            format!(r#"{{"kind": "path", {teeth}, {}}}"#, border(1.0)),
            "stroke cannot be built",
        ),
    ] {
        let checked = run(&["check", "-", "--json"], document(&shape));
        let fault = &checked.json()["shapes"][0]["faults"][0];
        assert!(
            checked.status == 1
                && fault["kind"] == "style"
                && fault["message"].as_str().unwrap().contains(cause)
        );
        let exported = run(&["export", "-"], document(&shape));
        assert!(
            exported.status != 0 && exported.stderr.contains(cause),
            "{}",
            exported.stderr
        );
    }
}
