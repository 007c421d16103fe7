//! Draws the shapes in order: fills and outlines from the GPU's buffers, and between them what styles add.

use std::ops::Range;
use std::sync::{Arc, PoisonError};

use eframe::egui::epaint::Vertex;
use eframe::egui::{self, Color32, PaintCallback, Pos2, Shape, Stroke, TextureId, epaint, pos2};

use super::pen::Pen;
use crate::document::{Color, Dressed, LiveShape};
use crate::editor::Paint;
use crate::geometry::{Point, Triangle};
use crate::mesh::Mesh;
use crate::render::{Frame, Gpu, Inks, Upload};
use crate::ui::App;
use crate::ui::theme::color32;

/// Some triangles of an exported mesh as egui draws them. `plain` is for a mesh without colours.
pub(in crate::ui) fn painted(
    mesh: &Mesh,
    triangles: &[Triangle],
    plain: Color,
    texture: Option<TextureId>,
    place: impl Fn(Point) -> Pos2,
) -> egui::Mesh {
    let vertex = |(number, (&position, uv)): (usize, (&Point, &Point))| Vertex {
        pos: place(position),
        // An image's rows run down, and v runs up.
        uv: if texture.is_some() { pos2(uv.x as f32, 1.0 - uv.y as f32) } else { epaint::WHITE_UV },
        color: color32(mesh.colors.get(number).map_or(plain, |&color| Color(color))),
    };
    let vertices = mesh.positions.iter().zip(&mesh.uvs).enumerate().map(vertex).collect();
    egui::Mesh { indices: triangles.as_flattened().to_vec(), vertices, texture_id: texture.unwrap_or_default() }
}

impl App {
    pub(super) fn paint_meshes(&mut self, pen: &Pen) {
        self.upload(pen);
        let ink = |color: Color32| [color.r(), color.g(), color.b()].map(|channel| f32::from(channel) / 255.0);
        let inks = Inks { accent: ink(pen.palette.accent), unfilled: ink(pen.palette.weak) };
        let frame = self.scene.frame(&self.editor.camera, self.editor.view, inks);
        let (document, has_fills) = (self.editor.document(), self.studies.audited.is_none());
        let close_ups = self.scene.close_ups(document, &self.editor.camera);

        let mut drawn = if has_fills { 0 } else { document.shapes().len() };
        for position in document.styled().into_iter().filter(|_| has_fills) {
            let shape = &document.shapes()[position];
            let style = &shape.details().style;
            let reach = style.border.map_or(0.0, |border| 4.0 * border.width) + 2.0 * style.fringe;
            let is_shown =
                shape.bounds().padded(reach).meets(pen.window) && !close_ups.iter().any(|near| near.id() == shape.id());
            let Some(Ok(dressed)) = is_shown.then(|| shape.dressed()).flatten() else { continue };
            let view = self.editor.view;
            let checker = (view.paint == Paint::Checker && !view.is_clean).then(|| self.images.checker(&self.context));
            let image = style.texture.as_ref().and_then(|path| {
                self.images
                    .get(&self.context, path, style.repeats(&dressed.fill).contains(&true))
                    .ok()
                    .map(|image| image.id())
            });
            let (fill, own) = (&dressed.fill, dressed.fill.triangles.len() - dressed.fill.fringe_triangles);
            let paint = |triangles: &[Triangle], texture| {
                pen.painter.add(painted(fill, triangles, style.fill(), texture, |point| pen.on_screen(point)));
            };
            if shape.has_own_paint() {
                self.draw_fills(pen, &frame, std::mem::replace(&mut drawn, position)..position);
                if !(view.is_clean && shape.details().is_reference) {
                    paint(&fill.triangles[..own], image.or(checker));
                }
            }
            self.draw_fills(pen, &frame, std::mem::replace(&mut drawn, position + 1)..position + 1);
            if own < fill.triangles.len() {
                paint(&fill.triangles[own..], image);
            }
            paint_border(pen, shape, dressed, view.is_clean);
        }
        self.draw_fills(pen, &frame, drawn..document.shapes().len());
        if !self.editor.view.is_clean {
            self.call_back(pen, move |gpu, gl, scale| gpu.draw_outlines(gl, &frame, scale));
        }
        self.canvas.close_ups.paint(pen, &self.editor, &close_ups, has_fills);
    }

    fn upload(&mut self, pen: &Pen) {
        let damage = self.editor.take_damage();
        self.scene.update(self.editor.document(), damage);
        self.scene.show_selection(self.editor.document(), self.editor.selection(), self.editor.selection_generation());
        let uploads = self.scene.take_uploads();
        let indices = uploads.iter().filter(|upload| upload.is_indices());
        self.canvas.uploaded_bytes = (uploads.iter().map(Upload::bytes).sum(), indices.map(Upload::bytes).sum());

        let queue = Arc::clone(&self.canvas.uploads);
        queue
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(uploads.into_iter().filter(|_| self.canvas.gpu.is_some()));
        self.call_back(pen, move |gpu, gl, _| {
            let uploads = std::mem::take(&mut *queue.lock().unwrap_or_else(PoisonError::into_inner));
            uploads.iter().for_each(|upload| gpu.upload(gl, upload));
            gpu.clear(gl);
        });
    }

    fn draw_fills(&self, pen: &Pen, frame: &Frame, shapes: Range<usize>) {
        if !shapes.is_empty() {
            let (frame, triangles) = (frame.clone(), self.scene.triangles_of(shapes));
            self.call_back(pen, move |gpu, gl, scale| gpu.draw_fills(gl, &frame, triangles.clone(), scale));
        }
    }

    fn call_back(&self, pen: &Pen, draw: impl Fn(&Gpu, &glow::Context, f32) + Send + Sync + 'static) {
        if let Some(gpu) = self.canvas.gpu.clone() {
            let callback =
                egui_glow::CallbackFn::new(move |info, painter| draw(&gpu, painter.gl(), info.pixels_per_point));
            pen.painter.add(PaintCallback { rect: self.canvas.rect(), callback: Arc::new(callback) });
        }
    }
}

/// While editing, hairlines smooth the edges of a border that has no fringe to do so.
fn paint_border(pen: &Pen, shape: &LiveShape, dressed: &Dressed, is_clean: bool) {
    let Some((mesh, border)) = dressed.border.as_ref().zip(shape.details().style.border) else { return };
    pen.painter.add(painted(mesh, &mesh.triangles, border.color, None, |point| pen.on_screen(point)));
    if !is_clean && mesh.fringe_triangles == 0 && border.color.0[3] == u8::MAX {
        let starts = mesh.ring_starts.iter().map(|&start| start as usize);
        let rings = starts
            .clone()
            .zip(starts.skip(1).chain([mesh.positions.len()]))
            .map(|(start, end)| &mesh.positions[start..end]);
        let line = |ring: &[Point]| {
            Shape::closed_line(
                ring.iter().map(|&point| pen.on_screen(point)).collect(),
                Stroke::new(0.9, color32(border.color)),
            )
        };
        pen.painter.extend(rings.map(line));
    }
}
