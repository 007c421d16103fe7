//! Paste in any format, and copy as text for other programs.

use rayon::prelude::*;

use super::App;
use super::jobs::Hold;
use super::studies::{Author, mesh_to_show};
use crate::document::{Extras, LiveShape, Shape};
use crate::editor::Command;
use crate::formats::snippet::{self, Notation};
use crate::formats::{self, ReadError, shapes_file};
use crate::geometry::Rings;
use crate::geometry::wording::counted;

pub(super) const COPY_AS: [(Command, Notation); 7] = [
    (Command::CopyAsJson, Notation::Json),
    (Command::CopyAsEarcut, Notation::Earcut),
    (Command::CopyAsWkt, Notation::Wkt),
    (Command::CopyAsPath, Notation::Path),
    (Command::CopyAsGodot, Notation::Godot),
    (Command::CopyAsThree, Notation::Three),
    (Command::CopyAsRust, Notation::Rust),
];

impl App {
    pub(super) fn paste(&mut self, text: String) {
        self.commit_field();
        self.spawn(Hold::Document, move |progress| {
            progress.report("Reading the clipboard…", 0.2);
            let pasted = formats::read(&text, "Pasted").map(|import| {
                let is_ours = import.document.is_some();
                let message = [format!("{}.", import.summary())].into_iter().chain(import.notes).collect::<Vec<_>>();
                let mesh = mesh_to_show(import.meshes, !import.shapes.is_empty());
                (
                    import.shapes.into_par_iter().map(LiveShape::new).collect::<Vec<_>>(),
                    mesh,
                    (!is_ours).then(|| message.join("\n")),
                    import.is_upright,
                )
            });
            move |app: &mut App| match pasted {
                Ok((shapes, mesh, message, is_upright)) => {
                    // Shapes from a window land where they were, among what is there.
                    if message.is_some() {
                        app.clear_example();
                    }
                    if is_upright {
                        app.studies.upright.extend(shapes.iter().map(LiveShape::id));
                    }
                    if !shapes.is_empty() {
                        app.editor.add_shapes(shapes, "Paste");
                        let (area, view) = (app.editor.selection_bounds(), app.editor.camera.visible());
                        app.canvas.to_fit = (message.is_some() || !view.meets(area)).then_some(area);
                    }
                    if mesh.is_some() || matches!(app.studies.author, Some(Author::Other(_))) {
                        app.set_author(mesh.map(|mesh| Author::Other(mesh.into())));
                    }
                    app.studies.wants_hazards = true;
                    message.into_iter().for_each(|message| app.tell(message));
                }
                Err(error) => app.fail(describe(&text, &error)),
            }
        });
    }

    /// The selected shapes, or all that are visible.
    fn shapes_to_copy(&self) -> impl Iterator<Item = &LiveShape> {
        let selection = self.editor.selection();
        self.editor
            .document()
            .shapes()
            .iter()
            .filter(|shape| if selection.is_empty() { !shape.details().hidden } else { selection.has(shape.id()) })
    }

    /// Copies shapes as a document, which any window pastes whole.
    pub(super) fn copy(&mut self) {
        let shapes: Vec<Shape> = self.shapes_to_copy().map(LiveShape::to_shape).collect();
        self.spawn(Hold::Nothing, move |progress| {
            progress.report("Copying…", 0.3);
            let mut text = Vec::new();
            shapes_file::write(&mut text, &shapes, &Extras::new(), None).expect("memory takes every byte");
            move |app: &mut App| app.context.copy_text(String::from_utf8_lossy_owned(text))
        });
    }

    /// Copies shapes for another program. A command that names no notation uses the last one.
    pub(super) fn copy_as(&mut self, command: Command) {
        let chosen = COPY_AS.into_iter().find(|copy| copy.0 == command);
        let (command, notation) = *self.copies_as.insert(chosen.or(self.copies_as).unwrap_or(COPY_AS[0]));
        let flips = notation.has_y_down() && !self.editor.camera.y_down;
        let exported = self.shapes_to_copy().filter(|shape| shape.details().is_exported());
        let shapes: Vec<Rings> =
            exported.map(|shape| if flips { shape.rings().with_y_down() } else { shape.rings().clone() }).collect();
        if shapes.is_empty() {
            return self.tell("Nothing was copied, because hidden shapes and reference images are left out.");
        }
        let axis = match notation.has_y_down() {
            true if flips => ", with Y negated so that it looks the same where Y runs down",
            true => ", with Y as it is, since the view has Y down already",
            false => "",
        };
        self.spawn(Hold::Nothing, move |progress| {
            progress.report("Copying…", 0.3);
            let text = snippet::write(&shapes.iter().collect::<Vec<_>>(), notation);
            move |app: &mut App| match text {
                Ok(text) => {
                    app.context.copy_text(text);
                    app.tell(format!(
                        "Copied {}{}{axis}.",
                        counted(shapes.len(), "shape"),
                        command.name().trim_start_matches("Copy")
                    ));
                }
                Err(error) => app.fail(format!("{error}.")),
            }
        });
    }
}

/// The error with the text around its place, since the clipboard has no line numbers to look up.
fn describe(text: &str, error: &ReadError) -> String {
    let excerpt = error.place.and_then(|(line, column)| {
        let letters = text.lines().nth(line - 1)?.chars().skip(column.saturating_sub(24)).take(56);
        Some(format!("\n\n{}", letters.collect::<String>().trim()))
    });
    format!("Cannot paste that: {error}.{}", excerpt.unwrap_or_default())
}
