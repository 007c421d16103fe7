//! The shapes extruded and lit, beside the flat ones, to be turned with the mouse.
//!
//! The view is orthographic and all shapes have one depth, so walls from far to near and then the caps that face the
//! eye are in the right order without a depth buffer.

use eframe::egui::epaint::{Vertex, WHITE_UV};
use eframe::egui::{self, Align2, Area, Frame, Id, Rect, Role, Sense, TextureId, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::fields::{self, POSITIVE};
use super::icons::Icon;
use super::theme::{Palette, color32};
use super::{App, widgets};
use crate::document::{Color, LiveShape};
use crate::editor::{Grid, Paint};
use crate::formats::export::{Export, Origin, Part, Settings};
use crate::geometry::Triangle;
use crate::mesh::Solid;

/// With more points than this the view would cost frames.
const MOST_POINTS: usize = 20_000;

pub(super) struct SolidView {
    /// Turn about Y and then about X, in radians.
    angles: Vec2,
    /// The document's generation, the selection's and the depth.
    built_for: Option<(u64, u64, f64)>,
    solids: Vec<(Solid, Option<Image>)>,
}

struct Image {
    path: std::path::PathBuf,
    repeats: bool,
}

impl Default for SolidView {
    fn default() -> Self {
        Self { angles: vec2(-0.55, 0.4), built_for: None, solids: Vec::new() }
    }
}

impl SolidView {
    fn turned(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        let ((sin, cos), (tilt_sin, tilt_cos)) = (self.angles.x.sin_cos(), self.angles.y.sin_cos());
        let (x, z) = (x * cos + z * sin, z * cos - x * sin);
        [x, y * tilt_cos - z * tilt_sin, y * tilt_sin + z * tilt_cos]
    }

    fn paint(&self, ui: &Ui, rect: Rect, textures: &[Option<TextureId>]) {
        let positions = self.solids.iter().flat_map(|solid| &solid.0.positions);
        let scale = f64::from(0.48 * rect.width())
            / positions.map(|p| p.iter().map(|c| c * c).sum::<f64>()).fold(0.0, f64::max).sqrt();
        let seen =
            |solid: &Solid, vertex: u32| self.turned(solid.positions[vertex as usize].map(|c| (c * scale) as f32));
        let mut faces: Vec<(f32, usize, Triangle)> = Vec::new();
        for (number, (solid, _)) in self.solids.iter().enumerate() {
            for &triangle in &solid.triangles {
                let [a, b, c] = triangle.map(|vertex| seen(solid, vertex));
                let is_cap = solid.normals[triangle[0] as usize][2] != 0.0;
                let faces_eye = (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
                faces.extend(faces_eye.then_some((
                    if is_cap { f32::MAX } else { a[2] + b[2] + c[2] },
                    number,
                    triangle,
                )));
            }
        }
        faces.sort_by(|a, b| a.0.total_cmp(&b.0));
        for run in faces.chunk_by(|a, b| textures[a.1] == textures[b.1]) {
            let texture = textures[run[0].1];
            let corners =
                run.iter().flat_map(|&(_, number, triangle)| triangle.map(|vertex| (&self.solids[number], vertex)));
            let vertices = corners.map(|((solid, image), vertex)| {
                let ([x, y, _], [nx, ny, nz], uv) =
                    (seen(solid, vertex), self.turned(solid.normals[vertex as usize]), solid.uvs[vertex as usize]);
                let light = 0.42 + 0.58 * (-0.35 * nx + 0.5 * ny + 0.79 * nz).max(0.0);
                let [red, green, blue, alpha] = solid
                    .colors
                    .get(vertex as usize)
                    .copied()
                    .unwrap_or(if image.is_some() { Color::WHITE } else { Color::UNSET }.0);
                let [red, green, blue] = [red, green, blue].map(|channel| (f32::from(channel) * light) as u8);
                let uv = if texture.is_some() { pos2(uv.x as f32, 1.0 - uv.y as f32) } else { WHITE_UV };
                Vertex { pos: rect.center() + vec2(x, -y), uv, color: color32(Color([red, green, blue, alpha])) }
            });
            let indices = (0..3 * run.len() as u32).collect();
            ui.painter_at(rect).add(egui::Mesh {
                indices,
                vertices: vertices.collect(),
                texture_id: texture.unwrap_or_default(),
            });
        }
    }
}

impl App {
    /// A round depth that suits the document.
    pub(super) fn likely_depth(&self) -> f64 {
        Grid::at_zoom(160.0 / self.editor.document().bounds().extent().max(1e-20)).step()
    }

    /// It shows the selected shapes, or all.
    pub(super) fn show_solid(&mut self, ui: &Ui) {
        let Some(mut view) = self.solid_view.take() else { return };
        let (document, selection) = (self.editor.document(), self.editor.selection());
        let depth = self.session.export.extrude.unwrap_or_else(|| self.likely_depth());
        let version = (document.generation(), self.editor.selection_generation(), depth);
        let shown: Vec<_> = document
            .visible()
            .filter(|shape| shape.refusal().is_none() && (selection.is_empty() || selection.has(shape.id())))
            .collect();
        let is_small = shown.iter().map(|shape| shape.rings().points().len()).sum::<usize>() <= MOST_POINTS;
        if view.built_for.replace(version) != Some(version) {
            let shapes: Vec<_> = shown.into_iter().filter(|_| is_small).map(LiveShape::to_shown_shape).collect();
            let export =
                Export::of(&shapes, &Settings { extrude: Some(depth), origin: Origin::Centre, ..Settings::default() });
            let batches = export.into_iter().flat_map(|export| export.batches);
            let image = |part: &Part| {
                part.texture.map(|path| Image { path: path.into(), repeats: part.repeats.contains(&true) })
            };
            view.solids = batches.map(|batch| (batch.solid, image(&batch.parts[0]))).collect();
        }
        let checker =
            (self.editor.view.paint == Paint::Checker && !self.editor.view.is_clean).then(|| self.images.checker(ui));
        let image = |Image { path, repeats }: &Image| self.images.get(ui, path, *repeats).ok().map(|image| image.id());
        let textures: Vec<_> = view.solids.iter().map(|solid| solid.1.as_ref().and_then(image).or(checker)).collect();

        let (canvas, mut is_open) = (self.canvas.rect(), true);
        let side = (0.36 * canvas.width()).min(0.55 * canvas.height()).clamp(180.0, 520.0);
        Area::new(Id::unique("solid"))
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(canvas.right_top() + vec2(-12.0, 24.0))
            .fade_in(false)
            .show(ui, |ui| {
                Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| {
                    ui.set_width(side);
                    let close = |ui: &mut Ui| {
                        widgets::trailing(ui, |ui| {
                            widgets::icon_button(ui, Icon::Close, "Close the 3D view", None, 24.0).clicked()
                        })
                    };
                    let (typed, closes) =
                        fields::pair(ui, |ui| fields::number(ui, "Depth", depth, depth / 8.0, POSITIVE), close);
                    typed.into_iter().for_each(|depth| {
                        self.set_export_settings(Settings { extrude: Some(depth), ..self.session.export.clone() })
                    });
                    is_open = !closes;
                    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::drag());
                    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "3D view"));
                    view.angles += 0.012 * response.on_hover_cursor(egui::CursorIcon::Grab).drag_delta();
                    ui.painter().rect_filled(rect, 6, Palette::of(ui).canvas);
                    view.paint(ui, rect, &textures);
                    let hint = if is_small {
                        "Drag to turn".to_owned()
                    } else {
                        format!("Select shapes of up to {MOST_POINTS} points")
                    };
                    let font = egui::TextStyle::Small.resolve(ui.style());
                    ui.painter_at(rect).text(
                        rect.left_bottom() + vec2(8.0, -6.0),
                        Align2::LEFT_BOTTOM,
                        hint,
                        font,
                        Palette::of(ui).weak,
                    );
                });
            });
        self.solid_view = is_open.then_some(view);
    }
}
