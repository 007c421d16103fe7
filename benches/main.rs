//! Races Shapewright against its peers, and holds it to its targets. `docs/performance.md` explains the method.

mod debugging;
mod designing;
mod dragging;
mod exporting;
mod families;
mod faults;
mod frames;
mod peers;
mod scoreboard;
mod timing;
mod triangulating;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use self::scoreboard::Scoreboard;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Triangulate,
    Delaunay,
    Faults,
    Drag,
    Frames,
    Export,
    Debugger,
    Design,
}

#[derive(Parser)]
struct Options {
    /// Files whose valid polygons join the triangulation races
    files: Vec<PathBuf>,
    /// Seeds the generated shapes and the drags
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Run only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// Run only this family
    #[arg(long)]
    family: Option<String>,
    /// Leave out generated shapes of more points than this
    #[arg(long, default_value_t = 1_000_000)]
    most_points: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    fn families(&self) -> impl Iterator<Item = (&'static str, families::Generator)> {
        families::FAMILIES
            .into_iter()
            .filter(|family| self.family.as_ref().is_none_or(|name| name == family.0))
    }
}

fn main() -> ExitCode {
    if let Some(status) = exporting::run_as_the_program() {
        return status;
    }
    let options = Options::parse();
    let mut board = Scoreboard::default();
    for &part in Part::value_variants()
        .iter()
        .filter(|part| options.only.is_empty() || options.only.contains(part))
    {
        let run = match part {
            Part::Triangulate => triangulating::fast,
            Part::Delaunay => triangulating::delaunay,
            Part::Faults => faults::run,
            Part::Drag => dragging::run,
            Part::Frames => frames::run,
            Part::Export => exporting::run,
            Part::Debugger => debugging::run,
            Part::Design => designing::run,
        };
        run(&options, &mut board);
    }
    board.print();
    ExitCode::SUCCESS
}
