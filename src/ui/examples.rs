//! The built-in examples, offered with thumbnails.

use std::cell::OnceCell;
use std::io::Cursor;
use std::path::Path;

use eframe::egui::epaint::{Vertex, WHITE_UV};
use eframe::egui::{
    self, Align2, Area, Context, Id, Order, Rect, Role, Sense, Stroke, StrokeKind, TextStyle,
    TextureHandle, Ui, WidgetInfo, pos2, vec2,
};

use super::images;
use super::theme::{Palette, color32};
use crate::document::{Color, Shape};
use crate::editor::{Editor, Request, Tool};
use crate::formats::{files, shapes_file};
use crate::geometry::{Bounds, Point};
use crate::mesh::Mesh;
use crate::scene::Scene;

pub(super) const WELCOME: &str = include_str!("../../assets/examples/welcome.shapes");
const EXAMPLES: [(&str, &str); 7] = [
    (
        "Speech bubble",
        include_str!("../../assets/examples/speech-bubble.shapes"),
    ),
    ("Gauge", include_str!("../../assets/examples/gauge.shapes")),
    (
        "Ticket",
        include_str!("../../assets/examples/ticket.shapes"),
    ),
    (
        "Game panel",
        include_str!("../../assets/examples/game-panel.shapes"),
    ),
    ("Gear", include_str!("../../assets/examples/gear.shapes")),
    ("Heart", include_str!("../../assets/examples/heart.shapes")),
    ("Clock", include_str!("../../assets/examples/clock.shapes")),
];
/// The one texture that the examples use.
const CLOCK_FACE: &[u8] = include_bytes!("../../assets/examples/clock-face.png");

#[derive(Default)]
pub(super) struct Gallery {
    meshes: OnceCell<Vec<Vec<Piece>>>,
    texture: OnceCell<Option<TextureHandle>>,
}

/// A mesh of a thumbnail.
struct Piece {
    mesh: Mesh,
    has_texture: bool,
}

fn pieces_of(text: &str) -> Vec<Piece> {
    let scene = Scene::of(&read(text));
    let mut pieces = Vec::new();
    for shape in scene.visible() {
        let Ok(meshes) = shape.meshes() else { continue };
        let has_texture = shape.details().style.texture.is_some();
        pieces.extend(meshes.fills.iter().map(|mesh| Piece {
            mesh: mesh.clone(),
            has_texture,
        }));
        pieces.extend(meshes.stroke.iter().map(|mesh| Piece {
            mesh: mesh.clone(),
            has_texture: false,
        }));
    }
    pieces
}

fn read(text: &str) -> Vec<Shape> {
    shapes_file::read(text)
        .expect("an example is a valid document")
        .shapes
}

/// An example's shapes. Its texture is put among the program's own data, so that a saved copy has a file to name.
pub(super) fn shapes_of(text: &str) -> Result<Vec<Shape>, files::FileError> {
    let mut shapes = read(text);
    for image in shapes
        .iter_mut()
        .filter_map(|shape| shape.details.style.texture.as_mut())
    {
        *image = eframe::storage_dir("shapewright")
            .unwrap_or_else(std::env::temp_dir)
            .join(&*image);
        let _ = std::fs::create_dir_all(image.parent().unwrap_or(Path::new("")));
        files::write(image, |out| out.write_all(CLOCK_FACE))?;
    }
    Ok(shapes)
}

impl Gallery {
    /// Returns whether an example was chosen.
    pub fn show(&self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let meshes = self
            .meshes
            .get_or_init(|| EXAMPLES.iter().map(|(_, text)| pieces_of(text)).collect());
        let mut is_chosen = false;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
            for ((name, text), shapes) in EXAMPLES.into_iter().zip(meshes) {
                let (rect, response) = ui.allocate_exact_size(vec2(104.0, 112.0), Sense::click());
                response.widget_info(|| {
                    WidgetInfo::labeled(Role::Button, true, format!("Open the example {name}"))
                });
                let palette = Palette::of(ui);
                let fill = if response.hovered() {
                    palette.hover
                } else {
                    palette.raised
                };
                ui.painter().rect(
                    rect,
                    8,
                    fill,
                    Stroke::new(1.0, palette.hover),
                    StrokeKind::Inside,
                );
                ui.painter().text(
                    rect.center_bottom() - vec2(0.0, 7.0),
                    Align2::CENTER_BOTTOM,
                    name,
                    TextStyle::Small.resolve(ui.style()),
                    palette.text,
                );
                self.thumbnail(
                    ui,
                    Rect::from_center_size(rect.center() - vec2(0.0, 10.0), vec2(80.0, 72.0)),
                    shapes,
                );
                if response.clicked() {
                    editor.ask(Request::OpenExample(text));
                    is_chosen = true;
                }
            }
        });
        is_chosen
    }

    fn thumbnail(&self, ui: &Ui, rect: Rect, pieces: &[Piece]) {
        let bounds = Bounds::of(
            pieces
                .iter()
                .flat_map(|piece| piece.mesh.positions.iter().copied()),
        );
        let scale = (f64::from(rect.width()) / bounds.size().x)
            .min(f64::from(rect.height()) / bounds.size().y);
        for Piece { mesh, has_texture } in pieces {
            let texture = has_texture
                .then(|| self.texture(ui))
                .flatten()
                .map(TextureHandle::id);
            let vertex = |(number, (&position, uv)): (usize, (&Point, &Point))| {
                let offset = (position - bounds.center()) * scale;
                Vertex {
                    pos: rect.center() + vec2(offset.x as f32, -offset.y as f32),
                    // An image's rows run down, and v runs up.
                    uv: if texture.is_some() {
                        pos2(uv.x as f32, 1.0 - uv.y as f32)
                    } else {
                        WHITE_UV
                    },
                    color: color32(
                        mesh.colors
                            .get(number)
                            .map_or(Color::UNSET, |&color| Color(color)),
                    ),
                }
            };
            ui.painter().add(egui::Mesh {
                indices: mesh.triangles.as_flattened().to_vec(),
                vertices: mesh
                    .positions
                    .iter()
                    .zip(&mesh.uvs)
                    .enumerate()
                    .map(vertex)
                    .collect(),
                texture_id: texture.unwrap_or_default(),
            });
        }
    }

    /// Says what to do with an empty canvas.
    pub fn invite(&self, ui: &Ui, editor: &mut Editor, canvas: Rect) {
        if !editor.document().shapes().is_empty()
            || !editor.is_idle()
            || editor.tool() != Tool::Select
        {
            return;
        }
        let area = Area::new(Id::unique("invitation"))
            .pivot(Align2::CENTER_CENTER)
            .fixed_pos(canvas.center());
        area.fade_in(false).order(Order::Middle).show(ui, |ui| {
            ui.set_width(if canvas.width() > 820.0 { 778.0 } else { 442.0 });
            ui.vertical_centered(|ui| {
                ui.heading("Draw with P or R, paste coordinates, or drop a file here");
                ui.weak("Or start from an example");
            });
            ui.add_space(8.0);
            self.show(ui, editor);
        });
    }

    fn texture(&self, context: &Context) -> Option<&TextureHandle> {
        self.texture
            .get_or_init(|| images::decode(context, Cursor::new(CLOCK_FACE), false).ok())
            .as_ref()
    }
}
