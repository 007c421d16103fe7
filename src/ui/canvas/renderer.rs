//! Keeps the GPU's buffers in step with the scene, and has egui call the draws.

use std::sync::{Arc, Mutex, PoisonError};

use eframe::egui::{Color32, PaintCallback, Painter, Rect};

use super::pen::Pen;
use crate::editor::Editor;
use crate::render::{Gpu, Inks, Layout, Upload};
use crate::scene::SceneShape;
use crate::ui::images::Images;

#[derive(Default)]
pub(in crate::ui) struct Renderer {
    /// There is none without a window.
    pub gpu: Option<Arc<Gpu>>,
    pub layout: Layout,
    pub uploaded_bytes: (usize, usize),
    /// Uploads wait here for a frame that really gets painted.
    queue: Arc<Mutex<Vec<Upload>>>,
}

impl Renderer {
    pub(super) fn paint(
        &mut self,
        pen: &Pen,
        editor: &mut Editor,
        images: &Images,
        has_fills: bool,
    ) {
        self.catch_up(editor);
        let ink = |color: Color32| {
            [color.r(), color.g(), color.b()].map(|channel| f32::from(channel) / 255.0)
        };
        let frame = self.layout.frame(
            editor,
            Inks {
                accent: ink(pen.palette.accent),
                unfilled: ink(pen.palette.weak),
            },
        );
        let image_of = |shape: &SceneShape| {
            let style = &shape.details().style;
            let repeats = shape
                .meshes()
                .as_ref()
                .ok()?
                .fills
                .iter()
                .any(|fill| style.repeats(fill).contains(&true));
            Some(
                images
                    .get(pen.painter.ctx(), style.texture.as_ref()?, repeats)
                    .ok()?
                    .id(),
            )
        };
        let runs = if has_fills {
            self.layout.runs(editor.scene(), image_of)
        } else {
            Vec::new()
        };
        let has_outlines = !editor.view.is_clean;
        let queue = Arc::clone(&self.queue);
        self.call_back(
            &pen.painter,
            pen.rect(),
            move |gpu, painter, pixels_per_point| {
                let gl = painter.gl();
                for upload in queue
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .drain(..)
                {
                    gpu.upload(gl, &upload);
                }
                gpu.clear(gl);
                gpu.draw_fills(painter, &frame, &runs, pixels_per_point);
                if has_outlines {
                    gpu.draw_outlines(gl, &frame, pixels_per_point);
                }
            },
        );
    }

    fn catch_up(&mut self, editor: &mut Editor) {
        let damage = editor.take_damage();
        self.layout.update(editor.scene(), damage);
        self.layout.show_selection(editor);
        let uploads = self.layout.take_uploads();
        let indices = uploads.iter().filter(|upload| upload.is_indices());
        self.uploaded_bytes = (
            uploads.iter().map(Upload::bytes).sum(),
            indices.map(Upload::bytes).sum(),
        );
        if self.gpu.is_some() {
            self.queue
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .extend(uploads);
        }
    }

    /// Has `draw` called with the pixels to a point, and with `rect` as the viewport.
    pub fn call_back(
        &self,
        painter: &Painter,
        rect: Rect,
        draw: impl Fn(&Gpu, &egui_glow::Painter, f32) + Send + Sync + 'static,
    ) {
        if let Some(gpu) = self.gpu.clone() {
            let callback = egui_glow::CallbackFn::new(move |info, painter| {
                draw(&gpu, painter, info.pixels_per_point);
            });
            painter.add(PaintCallback {
                rect,
                callback: Arc::new(callback),
            });
        }
    }
}
