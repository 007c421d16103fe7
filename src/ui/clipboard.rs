//! Paste in any format, and copy as text for other programs.

use rayon::prelude::*;

use super::App;
use super::jobs::Hold;
use super::studies::{Author, mesh_to_show};
use crate::document::LiveShape;
use crate::editor::Command;
use crate::formats::snippet::{self, Notation};
use crate::formats::{self, ReadError};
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
                let message = [format!("{}.", import.summary())].into_iter().chain(import.notes).collect::<Vec<_>>();
                let mesh = mesh_to_show(import.meshes, !import.shapes.is_empty());
                (import.shapes.into_par_iter().map(LiveShape::new).collect::<Vec<_>>(), mesh, message.join("\n"))
            });
            move |app: &mut App| match pasted {
                Ok((shapes, mesh, message)) => {
                    app.clear_example();
                    if !shapes.is_empty() {
                        app.editor.add_shapes(shapes, "Paste");
                        app.canvas.to_fit = Some(app.editor.selection_bounds());
                    }
                    if mesh.is_some() || matches!(app.studies.author, Some(Author::Other(_))) {
                        app.set_author(mesh.map(|mesh| Author::Other(mesh.into())));
                    }
                    app.studies.wants_hazards = true;
                    app.tell(message);
                }
                Err(error) => app.fail(describe(&text, &error)),
            }
        });
    }

    /// Copies the selected shapes, or all that are visible.
    pub(super) fn copy(&mut self, command: Command) {
        let chosen = COPY_AS.into_iter().find(|copy| copy.0 == command);
        let (command, notation) = *self.copies_as.insert(chosen.or(self.copies_as).unwrap_or(COPY_AS[0]));
        let (document, selection) = (self.editor.document(), self.editor.selection());
        let shapes = document
            .shapes()
            .iter()
            .filter(|shape| if selection.is_empty() { !shape.details().hidden } else { selection.has(shape.id()) });
        let shapes: Vec<Rings> = shapes.map(|shape| shape.rings().clone()).collect();
        self.spawn(Hold::Nothing, move |progress| {
            progress.report("Copying…", 0.3);
            let text = snippet::write(&shapes.iter().collect::<Vec<_>>(), notation);
            move |app: &mut App| match text {
                Ok(text) => {
                    app.context.copy_text(text);
                    app.tell(format!("Copied {}: {}.", counted(shapes.len(), "shape"), command.name()));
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
