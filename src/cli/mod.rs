//! The command line.

mod audit;
mod check;
mod direction;
mod export;
mod output;
mod repair;
mod rewrite;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::Failure;

const EXAMPLES: &str = "\
Examples:
  shapewright logo.shapes                       Open the editor
  shapewright check shapes/*.json               List every fault
  shapewright check log.txt --svg faults.svg    Draw the faults of the points in a log
  shapewright repair bad.wkt --as earcut        Print working coordinates
  shapewright audit rings.json                  Say what earcut gets wrong
  shapewright export logo.shapes -o mesh.json   Write the meshes

A FILE of - is standard input.
Exit status: 0 when done, 1 for a refused shape or a flawed mesh, 2 for bad usage or an unusable file.";

/// Draw shapes, find out why they fail to triangulate, and export their meshes.
#[derive(Parser)]
#[command(name = "shapewright", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Files to open in the editor
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List every fault of every shape
    Check(check::Check),
    /// Write the meshes of the shapes that are not hidden
    Export(export::Export),
    /// Make every refused shape valid, and write a document
    Repair(repair::Repair),
    /// Find the flaws in another program's triangles, or in earcut's
    Audit(audit::Audit),
    /// Shrink the first refused shape to the few points that show its first fault
    Reduce(rewrite::Rewrite),
    /// Write the shapes as a document, or as text to paste
    Convert(rewrite::Rewrite),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the program. Without a subcommand it calls `open_editor` with the files to open.
pub fn run(open_editor: impl FnOnce(Vec<PathBuf>) -> Result<(), String>) -> ExitCode {
    let Arguments { files, command } = Arguments::parse();
    let outcome = match command {
        None => open_editor(files).map_err(Failure::Usage),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Export(export)) => export.run(),
        Some(Command::Repair(repair)) => repair.run(),
        Some(Command::Audit(audit)) => audit.run(),
        Some(Command::Reduce(rewrite)) => repair::reduce(&rewrite),
        Some(Command::Convert(rewrite)) => rewrite.convert(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "shapewright", &mut script);
            output::print(&String::from_utf8_lossy(&script)).map_err(Failure::from)
        }
    };
    ExitCode::from(outcome.map_or_else(Failure::report, |()| 0))
}
