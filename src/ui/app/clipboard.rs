//! Paste in any format, and copy as text for other programs.

use super::App;
use crate::document::{Document, Extras, Layer};
use crate::formats::snippet::{self, Notation};
use crate::formats::{self, ForeignMesh, Import, ReadError, shapes_file};
use crate::geometry::Rings;
use crate::geometry::wording::counted;
use crate::scene::{Scene, SceneShape, filled_polygons};
use crate::ui::analysis::{Author, mesh_to_show};
use crate::ui::jobs::Hold;

struct Pasted {
    layers: Vec<Layer>,
    /// The shapes, triangulated off the drawing thread.
    scene: Scene,
    mesh: Option<ForeignMesh>,
    /// What was read, unless it came from a window like this one.
    message: Option<String>,
    is_upright: bool,
}

impl Pasted {
    fn of(import: Import) -> Self {
        let mut lines = vec![format!("{}.", import.summary())];
        lines.extend(import.notes);
        let layers: Vec<Layer> = import.shapes.into_iter().map(Layer::from).collect();
        Self {
            mesh: mesh_to_show(import.meshes, !layers.is_empty()),
            message: import.document.is_none().then(|| lines.join("\n")),
            is_upright: import.is_upright,
            scene: Scene::following(&Document::new(layers.clone())),
            layers,
        }
    }
}

/// The polygons that some shapes fill, as text, and how many they are.
fn spell(layers: &[Layer], notation: Notation, flips: bool) -> Result<(String, usize), String> {
    let scene = Scene::of(layers);
    let filled =
        filled_polygons(&scene, false).map_err(|(name, error)| format!("“{name}”: {error}."))?;
    let polygons: Vec<Rings> = filled
        .into_iter()
        .map(|(_, rings)| if flips { rings.with_y_down() } else { rings })
        .collect();
    let text = snippet::write(&polygons.iter().collect::<Vec<_>>(), notation)
        .map_err(|error| format!("{error}."))?;
    Ok((text, polygons.len()))
}

fn phrase(notation: Notation) -> &'static str {
    match notation {
        Notation::Json => "as JSON Rings",
        Notation::Earcut => "as an earcut Call",
        Notation::Wkt => "as WKT",
        Notation::Path => "as SVG Path Data",
        Notation::Godot => "for Godot",
        Notation::Three => "for three.js",
        Notation::Rust => "for Rust",
    }
}

impl App {
    pub(super) fn paste(&mut self, text: String) {
        self.editor.commit_field();
        self.spawn(Hold::Document, move |progress| {
            progress.report("Reading the clipboard…", 0.2);
            let pasted = formats::read(&text, "Pasted").map(Pasted::of);
            move |app: &mut App| match pasted {
                Ok(pasted) => app.take_pasted(pasted),
                Err(error) => app.fail(describe(&text, &error)),
            }
        });
    }

    fn take_pasted(
        &mut self,
        Pasted {
            layers,
            scene,
            mesh,
            message,
            is_upright,
        }: Pasted,
    ) {
        // Shapes from a window land where they were, among what is there.
        let is_foreign = message.is_some();
        if is_foreign {
            self.clear_example();
        }
        if is_upright {
            self.problems
                .analysis
                .upright
                .extend(layers.iter().map(Layer::id));
        }
        if !layers.is_empty() {
            // A frame that was copied is pasted beside itself, and not into itself.
            let takes_them = |group: &&SceneShape| {
                group.is_frame()
                    && !group.is_locked()
                    && !is_foreign
                    && !layers.iter().any(|layer| layer.is_frame())
            };
            let frame = self
                .editor
                .only_group()
                .filter(takes_them)
                .map(SceneShape::id);
            self.editor.add_shapes(layers, scene);
            if let Some(frame) = frame {
                self.editor.put_selection_in(frame);
            } else if !is_foreign {
                self.editor
                    .drop_selection_at(self.editor.selection_bounds().center());
            }
            let area = self.editor.selection_bounds();
            self.editor.commit("Paste");
            self.editor.to_fit =
                (is_foreign || !self.editor.camera.visible().meets(area)).then_some(area);
        }
        if mesh.is_some() || matches!(self.problems.analysis.author(), Some(Author::Other(_))) {
            self.problems.set_author(
                &mut self.editor,
                mesh.map(|mesh| Author::Other(mesh.into())),
            );
        }
        self.problems.analysis.wants_hazards = true;
        if let Some(message) = message {
            self.editor.tell(message);
        }
    }

    /// Copies shapes as a document, which any window pastes whole.
    pub(super) fn copy(&mut self, shapes: Vec<Layer>) {
        self.spawn(Hold::Nothing, move |progress| {
            progress.report("Copying…", 0.3);
            let mut text = Vec::new();
            shapes_file::write(&mut text, &shapes, &Extras::new(), None)
                .expect("memory takes every byte");
            move |app: &mut App| app.context.copy_text(String::from_utf8_lossy_owned(text))
        });
    }

    /// Copies shapes for another program, in the last notation unless one is given.
    pub(super) fn copy_as(&mut self, notation: Option<Notation>) {
        let notation = *self
            .last_notation
            .insert(notation.or(self.last_notation).unwrap_or(Notation::Json));
        let flips = notation.has_y_down() && !self.editor.camera.y_down;
        let mut layers = self.editor.layers_to_copy();
        layers.retain(|layer| !self.editor.scene()[layer.id()].is_hidden());
        let axis = match notation.has_y_down() {
            true if flips => ", with Y negated so that it looks the same where Y runs down",
            true => ", with Y as it is, since the view has Y down already",
            false => "",
        };
        self.spawn(Hold::Nothing, move |progress| {
            progress.report("Copying…", 0.3);
            let spelled = spell(&layers, notation, flips);
            move |app: &mut App| match spelled {
                Ok((_, 0)) => app.editor.tell(
                    "Nothing was copied, because hidden shapes and reference images are left out.",
                ),
                Ok((text, count)) => {
                    app.context.copy_text(text);
                    app.editor.tell(format!(
                        "Copied {} {}{axis}.",
                        counted(count, "shape"),
                        phrase(notation)
                    ));
                }
                Err(why) => app.fail(why),
            }
        });
    }
}

/// The error with the text around its place, since the clipboard has no line numbers to look up.
fn describe(text: &str, error: &ReadError) -> String {
    let excerpt = error.place.and_then(|(line, column)| {
        let letters = text
            .lines()
            .nth(line - 1)?
            .chars()
            .skip(column.saturating_sub(24))
            .take(56);
        Some(format!("\n\n{}", letters.collect::<String>().trim()))
    });
    format!("Cannot paste that: {error}.{}", excerpt.unwrap_or_default())
}
