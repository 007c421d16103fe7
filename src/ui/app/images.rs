//! Taking an image file as a texture or as a reference.

use std::path::{Path, PathBuf};

use super::App;
use crate::document::{Color, Layer, Shape, Slot};
use crate::formats::files;
use crate::geometry::{Bounds, Point};
use crate::ui::images;
use crate::ui::jobs::Hold;

impl App {
    /// Makes an image the selected shapes' texture, or adds it behind everything to draw over.
    pub(super) fn use_image(&mut self, given: PathBuf, is_reference: bool) {
        let context = self.context.clone();
        let path = std::path::absolute(&given).unwrap_or(given);
        self.spawn(Hold::Document, move |progress| {
            progress.report("Reading the image…", 0.3);
            let loaded = images::load(&context, &path, false);
            move |app: &mut App| match loaded {
                Ok(texture) => {
                    let pixels = Point::from(texture.resolution().map(|side| side as f64));
                    app.images.insert(path.clone(), texture);
                    if is_reference {
                        app.add_reference(path, pixels);
                    } else {
                        app.set_texture(&path);
                    }
                }
                Err(error) => app.fail(error),
            }
        });
    }

    fn set_texture(&mut self, path: &Path) {
        self.editor.edit_style(|style| {
            style.is_unfilled = false;
            if style.texture.replace(path.to_owned()).is_none() {
                style.color = Some(Color::WHITE);
                style.gradient = None;
            }
        });
        self.editor.commit("Set texture");
    }

    fn add_reference(&mut self, path: PathBuf, pixels: Point) {
        let view = self.editor.camera.visible();
        let half = pixels * (0.4 * (view.size().x / pixels.x).min(view.size().y / pixels.y));
        let mut shape = Shape::rectangle(
            files::shape_name(&path),
            Bounds::between(view.center() - half, view.center() + half),
        );
        shape.details.is_reference = true;
        shape.details.locked = true;
        shape.details.style.color = Some(Color([255, 255, 255, 140]));
        shape.details.style.texture = Some(path);
        self.editor.edit().insert(
            Slot {
                parent: None,
                index: 0,
            },
            vec![Layer::from(shape)],
        );
        self.editor.commit("Add reference image");
        self.editor.tell(
            "Added the image behind everything, locked. Unlock it among the layers to move it. It is never exported.",
        );
    }
}
