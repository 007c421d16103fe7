//! The command line.

mod check;
mod export;
mod output;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::output::Failure;

const EXAMPLES: &str = "\
Examples:
  shapewright logo.shapes                     Open the editor
  shapewright check shapes/*.json             List every fault
  shapewright export logo.shapes -o mesh.json Write the meshes

A FILE of - is standard input.
Exit status: 0 when done, 1 if a shape was refused, 2 for bad usage or a file that cannot be read or written.";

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
}

/// Runs the program. Without a subcommand it calls `open_editor` with the files to open.
pub fn run(open_editor: impl FnOnce(Vec<PathBuf>) -> Result<(), String>) -> ExitCode {
    let Arguments { files, command } = Arguments::parse();
    let outcome = match command {
        None => open_editor(files).map_err(Failure::Usage),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Export(export)) => export.run(),
    };
    ExitCode::from(outcome.map_or_else(Failure::report, |()| 0))
}
