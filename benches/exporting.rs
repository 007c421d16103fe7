//! `shapewright export` as a whole process, beside serde_json reading the same input and writing the same output.

use std::fs::{self, File};
use std::io::BufWriter;
use std::process::{Command, ExitCode};

use shapewright::document::Shape;
use shapewright::formats::export::{Export, Format, Settings};
use shapewright::geometry::Quality;
use shapewright::mesh::Mesh;

use crate::Options;
use crate::families::generate;
use crate::scoreboard::{self, Scoreboard, Target};
use crate::timing::best;

/// Set in a child of the benchmark that is to be the program.
const AS_THE_PROGRAM: &str = "SHAPEWRIGHT_BENCH_CHILD";

/// In such a child: runs the command line, and then prints the peak memory in kB where Linux tells it.
pub fn run_as_the_program() -> Option<ExitCode> {
    std::env::var_os(AS_THE_PROGRAM)?;
    let status = shapewright::cli::run(|_| Ok(()));
    let process = fs::read_to_string("/proc/self/status").unwrap_or_default();
    for peak in process
        .lines()
        .filter_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))
    {
        print!("{peak}");
    }
    Some(status)
}

pub fn run(options: &Options, board: &mut Scoreboard) {
    let title = format!("Export of {} points, whole process", options.most_points);
    scoreboard::heading(
        &title,
        ["shape", "ours (ms)", "serde_json (ms)", "peak (MB)"],
    );
    let folder = tempfile::tempdir().expect("a temporary folder");
    let input = folder.path().join("rings.json");
    let output = folder.path().join("mesh.json");
    let mut ratios = Vec::new();
    let mut peaks = Vec::new();
    for (name, family) in options.families() {
        let rings = generate(family, options.most_points, options.seed);
        let nested: Vec<Vec<[f64; 2]>> = rings
            .iter()
            .map(|ring| ring.iter().map(|&p| p.into()).collect())
            .collect();
        fs::write(&input, serde_json::to_vec(&nested).expect("plain numbers"))
            .expect("room for the input");

        let mut program = Command::new(std::env::current_exe().expect("the benchmark's path"));
        program
            .env(AS_THE_PROGRAM, "")
            .arg("export")
            .arg(&input)
            .arg("-o")
            .arg(&output);
        let mut peak = f64::NAN;
        let ours = best(|| {
            let result = program.output().expect("the child starts");
            assert!(
                result.status.success(),
                "{}",
                String::from_utf8_lossy(&result.stderr)
            );
            peak = String::from_utf8_lossy(&result.stdout)
                .trim()
                .parse()
                .map_or(f64::NAN, |kb: f64| kb * 1.024e-3);
        });

        let mesh = Mesh::polygon(&rings, Quality::Fast).expect("the shape is valid");
        let positions: Vec<f64> = mesh
            .positions
            .iter()
            .flat_map(|point| [point.x, point.y, 0.0])
            .collect();
        let uvs: Vec<f64> = mesh.uvs.iter().flat_map(|uv| [uv.x, uv.y]).collect();
        let theirs = best(|| {
            let read: Vec<Vec<[f64; 2]>> = serde_json::from_str(&fs::read_to_string(&input)?)?;
            let file = BufWriter::with_capacity(1 << 16, File::create(&output)?);
            serde_json::to_writer(file, &(&positions, &uvs, mesh.triangles.as_flattened()))?;
            std::io::Result::Ok(read)
        });
        scoreboard::figures(name, [1e3 * ours, 1e3 * theirs, peak]);
        ratios.push((ours / theirs, name.to_owned()));
        peaks.push((peak, name.to_owned()));
    }
    board.worst(
        "export: time over serde_json's reading and writing",
        Target::AtMost(3.0),
        &ratios,
    );
    board.worst("export: peak memory in MB", Target::AtMost(400.0), &peaks);
    time_writers(options, board);
}

/// Writing alone, to nowhere, from meshes that are ready.
fn time_writers(options: &Options, board: &mut Scoreboard) {
    let sizes = [options.most_points / 10, options.most_points];
    let mut growth = Vec::new();
    let Some((name, family)) = options.families().next() else {
        return;
    };
    let columns = sizes.map(|size| format!("{size} points (ms)"));
    scoreboard::heading(
        &format!("Writers, on the {name}"),
        ["format", &columns[0], &columns[1]],
    );
    let shapes = sizes.map(|size| [Shape::polygon(name, generate(family, size, options.seed))]);
    for format in [
        Format::Json,
        Format::Three,
        Format::Glb,
        Format::Obj,
        Format::Svg,
    ] {
        let [small, large] = shapes.each_ref().map(|shapes| {
            let export = Export::of(
                shapes,
                &Settings {
                    format,
                    ..Settings::default()
                },
            )
            .expect("the shape is valid");
            1e3 * best(|| export.write(&mut BufWriter::new(std::io::sink()), None))
        });
        scoreboard::figures(&format!("{format:?}"), [small, large]);
        growth.push((large / small, format!("{format:?}")));
    }
    board.worst(
        "writers: growth over ten times the points",
        Target::AtMost(20.0),
        &growth,
    );
}
