//! The whole job in a real window, under Xvfb and driven by xdotool, judged by its pixels and its files.

use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use shapewright::formats::files;
use shapewright::formats::recovery::Slot;

use crate::command_line::{PROGRAM, wait_until};

const GL_3_3: &[(&str, &str)] = &[
    ("MESA_GL_VERSION_OVERRIDE", "3.3"),
    ("MESA_GLSL_VERSION_OVERRIDE", "330"),
];

/// With desktop GL too old, the window falls back to this.
const GLES_3: &[(&str, &str)] = &[
    ("MESA_GL_VERSION_OVERRIDE", "2.1"),
    ("MESA_GLES_VERSION_OVERRIDE", "3.0"),
];

/// A process that does not outlive the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desktop {
    _server: Process,
    display: String,
    folder: tempfile::TempDir,
    /// What Mesa is to offer.
    driver: &'static [(&'static str, &'static str)],
}

/// Xvfb's frame buffer, which is an XWD file.
struct Screen(Vec<u8>);

impl Screen {
    fn pixel(&self, [x, y]: [usize; 2]) -> [u8; 3] {
        let field = |number: usize| {
            u32::from_be_bytes(self.0[4 * number..][..4].try_into().unwrap()) as usize
        };
        let header = field(0);
        let line = field(12);
        let colors = field(19);
        let at = header + 12 * colors + y * line + 4 * x;
        [self.0[at + 2], self.0[at + 1], self.0[at]]
    }

    fn around(&self, [x, y]: [usize; 2], reach: usize) -> impl Iterator<Item = [u8; 3]> {
        (y - reach..=y + reach)
            .flat_map(move |y| (x - reach..=x + reach).map(move |x| self.pixel([x, y])))
    }

    fn is_filled(&self, at: [usize; 2]) -> bool {
        self.around(at, 2)
            .any(|[red, _, blue]| blue > red.saturating_add(50))
    }

    fn is_red(&self, at: [usize; 2]) -> bool {
        self.around(at, 8)
            .any(|[red, green, blue]| red > 200 && green < 100 && blue < 110)
    }
}

impl Desktop {
    fn start(driver: &'static [(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-screen",
                "0",
                "1280x800x24",
                "-fbdir",
            ])
            .arg(folder.path());
        let mut server = Process(
            server
                .stdout(Stdio::piped())
                .spawn()
                .expect("Xvfb, which scripts/test installs"),
        );
        let number = BufReader::new(server.0.stdout.as_mut().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            _server: server,
            display: format!(":{number}"),
            folder,
            driver,
        }
    }

    /// Nothing of the tester's own desktop or settings gets in, and no file dialog can be found.
    fn launch(&self, files: &[&Path]) -> Process {
        let mut editor = Command::new(PROGRAM);
        editor
            .args(files)
            .env_clear()
            .current_dir(self.folder.path())
            .env("DISPLAY", &self.display);
        editor.envs(self.driver.iter().copied());
        editor
            .env("HOME", self.folder.path())
            .env("PATH", self.folder.path())
            .env("WINIT_X11_SCALE_FACTOR", "1");
        let editor = Process(
            editor
                .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
                .spawn()
                .unwrap(),
        );
        self.wait_for("the window is drawn", |screen| screen.is_filled([1240, 17]));
        self.xdotool("search --sync --name Shapewright$ windowfocus --sync");
        editor
    }

    fn xdotool(&self, arguments: &str) {
        let status = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .status();
        assert!(
            status
                .expect("xdotool, which scripts/test installs")
                .success(),
            "xdotool {arguments}"
        );
    }

    fn wait_for(&self, what: &str, holds: impl Fn(&Screen) -> bool) {
        wait_until(what, || {
            holds(&Screen(
                fs::read(self.folder.path().join("Xvfb_screen0")).unwrap(),
            ))
        });
    }

    fn draw(&self, tool: &str, ring: &[[usize; 2]]) {
        self.xdotool(&format!("key {tool}"));
        for [x, y] in ring.iter().chain(&ring[..1]) {
            self.xdotool(&format!("mousemove {x} {y} click 1"));
        }
    }

    /// Answers the path dialog, which dims the Export button.
    fn give_path(&self, shortcut: &str, name: &str) {
        let is_dimmed = |screen: &Screen| screen.around([1240, 17], 8).all(|pixel| pixel[2] < 200);
        self.xdotool(&format!("key {shortcut}"));
        let has_button =
            |screen: &Screen, mut rows: Range<usize>| rows.any(|y| screen.pixel([852, y])[2] > 230);
        if shortcut == "ctrl+e" {
            self.wait_for("the settings show", |screen| {
                is_dimmed(screen) && has_button(screen, 530..620)
            });
            self.xdotool("key Return");
        }
        self.wait_for("a path is asked for", |screen| {
            is_dimmed(screen) && has_button(screen, 430..500)
        });
        self.xdotool(&format!("sleep 0.5 type {name}"));
        self.xdotool("key Return");
        wait_until("the file is written", || {
            self.folder.path().join(name).exists()
        });
        self.wait_for("the dialog is gone", |screen| !is_dimmed(screen));
    }
}

#[test]
fn draw_drag_refuse_export_save_and_reopen() {
    const OUTLINE: [[usize; 2]; 5] = [[350, 560], [900, 560], [900, 160], [630, 300], [350, 160]];
    const HOLES: [[[usize; 2]; 3]; 2] = [
        [[420, 500], [540, 500], [480, 380]],
        [[720, 500], [840, 500], [780, 380]],
    ];
    let desktop = Desktop::start(GL_3_3);
    let mut editor = desktop.launch(&[]);
    let fill_count = |screen: &Screen| {
        (0..900)
            .filter(|n| screen.is_filled([270 + n % 30 * 24, 100 + n / 30 * 20]))
            .count()
    };
    desktop.wait_for("the example shows", |screen| fill_count(screen) > 40);
    desktop.xdotool("key ctrl+n sleep 0.3 key p");
    desktop.wait_for("the canvas is empty", |screen| fill_count(screen) == 0);

    desktop.draw("p", &OUTLINE);
    desktop.wait_for("the outline is filled but for its notch", |screen| {
        screen.is_filled([480, 460]) && !screen.is_filled([630, 220])
    });
    for hole in &HOLES {
        desktop.draw("h", hole);
    }
    desktop.wait_for("the holes are cut from a checkerboard", |screen| {
        let greens: Vec<u8> = (360..890).map(|x| screen.pixel([x, 552])[1]).collect();
        let steps = greens
            .windows(5)
            .filter(|run| run[0].abs_diff(run[4]) > 14)
            .count();
        !screen.is_filled([480, 460])
            && !screen.is_filled([780, 460])
            && screen.is_filled([630, 460])
            && steps >= 7
    });
    desktop.give_path("ctrl+e", "before.json");

    desktop.xdotool("key v mousemove 624 305 mousedown 1 mousemove 630 280 mousemove 630 240");
    desktop.wait_for("the mesh follows", |screen| screen.is_filled([630, 270]));
    desktop.xdotool("mousemove 985 300");
    desktop.wait_for("just the two edges are red", |screen| {
        screen.is_red([900, 480])
            && screen.is_red([668, 230])
            && !screen.is_red([350, 400])
            && !screen.is_filled([630, 460])
    });
    desktop.xdotool("mousemove 630 260 mouseup 1");
    desktop.wait_for("the mesh is back", |screen| {
        screen.is_filled([630, 460]) && !screen.is_red([900, 480])
    });

    desktop.give_path("ctrl+e", "after.json");
    desktop.give_path("ctrl+s", "story.shapes");
    desktop.xdotool("key ctrl+q");
    wait_until("the editor quits", || {
        editor
            .0
            .try_wait()
            .unwrap()
            .is_some_and(|status| status.success())
    });
    desktop.wait_for("the window is gone", |screen| !screen.is_filled([1240, 17]));

    let _editor = desktop.launch(&[Path::new("story.shapes")]);
    desktop.wait_for("the shape is shown again", |screen| {
        fill_count(screen) > 200
    });
    desktop.give_path("ctrl+e", "reopened.json");
    let [before, after, reopened] = ["before.json", "after.json", "reopened.json"].map(|name| {
        serde_json::from_slice::<serde_json::Value>(
            &fs::read(desktop.folder.path().join(name)).unwrap(),
        )
        .unwrap()
    });
    assert_eq!(after, reopened);
    let before = &before["meshes"][0];
    let after = &after["meshes"][0];
    assert_eq!(
        (
            after["indices"].as_array().unwrap().len(),
            &after["ringStarts"]
        ),
        (39, &serde_json::json!([0, 5, 8]))
    );
    assert_eq!(before["indices"], after["indices"]);
    assert_eq!(
        (0..33)
            .filter(|&n| before["positions"][n] != after["positions"][n])
            .collect::<Vec<_>>(),
        [10]
    );
}

#[test]
fn work_survives_a_kill_and_a_second_window_does_not_take_it() {
    let desktop = Desktop::start(GLES_3);
    let folder = desktop
        .folder
        .path()
        .join(".local/share/shapewright/recovery");
    let kept = || {
        let paths = fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        paths
            .filter(|path| {
                path.extension()
                    .is_some_and(|extension| extension == "shapes")
            })
            .count()
    };
    let mut editor = desktop.launch(&[]);
    desktop.xdotool("key ctrl+n sleep 0.3");
    desktop.draw("p", &[[350, 560], [900, 560], [630, 160]]);
    wait_until("the work is kept", || kept() == 1);
    assert!(Slot::abandoned(&folder).is_none());
    editor.0.kill().unwrap();
    editor.0.wait().unwrap();
    desktop.wait_for("the window is gone", |screen| !screen.is_filled([1240, 17]));

    let _editor = desktop.launch(&[]);
    desktop.xdotool("sleep 0.5 key Return");
    desktop.wait_for("the work is back", |screen| {
        screen.is_filled([625, 420]) && screen.pixel([1215, 17])[2] > 200
    });
    desktop.give_path("ctrl+s", "back.shapes");
    let saved = files::open(&desktop.folder.path().join("back.shapes")).unwrap();
    assert_eq!((saved.shapes.len(), saved.shapes[0].counts()), (1, (1, 3)));
    wait_until("saved work is no longer kept", || kept() == 0);
}

#[test]
fn styles_are_drawn_in_their_colours() {
    const BACKDROP: [u8; 3] = [0x1b, 0x1f, 0x2a];
    const GREEN: [u8; 3] = [0, 255, 0];
    let desktop = Desktop::start(GL_3_3);
    let halves = image::RgbImage::from_fn(16, 16, |x, y| {
        image::Rgb([if x < 8 { 255 } else { 0 }, 0, if y < 8 { 255 } else { 0 }])
    });
    halves
        .save(desktop.folder.path().join("halves.png"))
        .unwrap();
    let square = |left: u32, side: u32, style: &str| {
        let right = left + side;
        let bottom = (100 - side) / 2;
        let top = (100 + side) / 2;
        format!(
            r#"{{"kind": "polygon", "outline": [[{left}, {bottom}], [{right}, {bottom}], [{right}, {top}], [{left}, {top}]], {style}}}"#
        )
    };
    let shapes = [
        square(
            0,
            100,
            r##""color": "#ff0000", "gradient": {"to": "#0000ff"}, "border": {"width": 10, "color": "#00ff00"}"##,
        ),
        square(70, 60, r##""color": "#ffffff80""##),
        square(160, 40, r##""color": "#ffff00", "fringe": 20"##),
        square(250, 40, r##""texture": "halves.png", "fringe": 20"##),
    ];
    let document = format!(
        r#"{{"format": "shapewright", "version": 1, "shapes": [{}]}}"#,
        shapes.join(",")
    );
    fs::write(desktop.folder.path().join("styles.shapes"), document).unwrap();
    let _editor = desktop.launch(&[Path::new("styles.shapes")]);
    desktop.xdotool("sleep 0.5 key q");

    let mixed = |from: [u8; 3], to: [u8; 3], share: f64| {
        [0, 1, 2].map(|channel| {
            (f64::from(from[channel]) * (1.0 - share) + f64::from(to[channel]) * share) as u8
        })
    };
    let gradient = |share| mixed([255, 0, 0], [0, 0, 255], share);
    let wanted = [
        ([5.0, 50.0], GREEN),
        ([-3.0, 50.0], BACKDROP),
        ([25.0, 50.0], gradient(0.25)),
        ([60.0, 15.0], gradient(0.6)),
        ([80.0, 50.0], mixed(gradient(0.8), [255; 3], 0.5)),
        ([95.0, 50.0], mixed(GREEN, [255; 3], 0.5)),
        ([115.0, 50.0], mixed(BACKDROP, [255; 3], 0.5)),
        ([180.0, 50.0], [255, 255, 0]),
        ([205.0, 50.0], mixed([255, 255, 0], BACKDROP, 0.25)),
        ([215.0, 50.0], mixed([255, 255, 0], BACKDROP, 0.75)),
        ([260.0, 60.0], [255, 0, 255]),
        ([260.0, 40.0], [255, 0, 0]),
        ([280.0, 60.0], [0, 0, 255]),
        ([240.0, 40.0], mixed([255, 0, 0], BACKDROP, 0.5)),
    ];
    // The green border tells where the first shape is on the screen.
    let colors = |screen: &Screen| {
        let greens = (260..990)
            .flat_map(|x| (40..770).map(move |y| [x, y]))
            .filter(|&at| screen.pixel(at) == GREEN);
        let [left, top, bottom] = greens.fold(
            [usize::MAX, usize::MAX, 0],
            |[left, top, bottom], [x, y]| [left.min(x), top.min(y), bottom.max(y)],
        );
        let scale = bottom.checked_sub(top)? as f64 / 100.0;
        let place = |[x, y]: [f64; 2]| {
            [left as f64 + x * scale, bottom as f64 - y * scale].map(|value| value.round() as usize)
        };
        Some(wanted.map(|(at, _)| screen.pixel(place(at))))
    };
    let is_near = |found: &[u8; 3], wanted: [u8; 3]| {
        (0..3).all(|channel| found[channel].abs_diff(wanted[channel]) <= 8)
    };
    desktop.wait_for("every style has its colours", |screen| {
        let found = colors(screen);
        println!("{found:?}");
        found.is_some_and(|found| {
            found
                .iter()
                .zip(wanted)
                .all(|(found, (_, wanted))| is_near(found, wanted))
        })
    });
}
