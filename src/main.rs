//! The `shapewright` program.

fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let open_editor = shapewright::ui::run;
    #[cfg(not(feature = "gui"))]
    let open_editor = |_| {
        Err("This build has no editor. Build it with the `gui` feature, or see --help.".to_owned())
    };
    shapewright::cli::run(open_editor)
}
