//! The built-in examples, offered with thumbnails.

use std::cell::OnceCell;
use std::io::Cursor;
use std::path::Path;

use eframe::egui::{
    Align2, Area, Context, Id, Rect, Role, Sense, Stroke, StrokeKind, TextStyle, TextureHandle, Ui, WidgetInfo, vec2,
};

use super::canvas::painted;
use super::session::Intent;
use super::theme::Palette;
use super::{App, images};
use crate::document::{Color, Dressed, Shape};
use crate::editor::Tool;
use crate::formats::{files, shapes_file};
use crate::geometry::{Bounds, Point};

pub(super) const WELCOME: &str = include_str!("../../assets/examples/welcome.shapes");
const EXAMPLES: [(&str, &str); 7] = [
    ("Speech bubble", include_str!("../../assets/examples/speech-bubble.shapes")),
    ("Gauge", include_str!("../../assets/examples/gauge.shapes")),
    ("Ticket", include_str!("../../assets/examples/ticket.shapes")),
    ("Game panel", include_str!("../../assets/examples/game-panel.shapes")),
    ("Gear", include_str!("../../assets/examples/gear.shapes")),
    ("Heart", include_str!("../../assets/examples/heart.shapes")),
    ("Clock", include_str!("../../assets/examples/clock.shapes")),
];
/// The one texture that the examples use.
const CLOCK_FACE: &[u8] = include_bytes!("../../assets/examples/clock-face.png");

#[derive(Default)]
pub(super) struct Gallery {
    /// Each example's shapes, and whether each has the texture.
    meshes: OnceCell<Vec<Vec<(Dressed, bool)>>>,
    texture: OnceCell<Option<TextureHandle>>,
}

fn read(text: &str) -> Vec<Shape> {
    shapes_file::read(text).expect("an example is a valid document").shapes
}

/// An example's shapes. Its texture is put among the program's own data, so that a saved copy has a file to name.
pub(super) fn shapes_of(text: &str) -> Result<Vec<Shape>, files::FileError> {
    let mut shapes = read(text);
    for image in shapes.iter_mut().filter_map(|shape| shape.details.style.texture.as_mut()) {
        *image = eframe::storage_dir("shapewright").unwrap_or_else(std::env::temp_dir).join(&*image);
        let _ = std::fs::create_dir_all(image.parent().unwrap_or(Path::new("")));
        files::write(image, |out| out.write_all(CLOCK_FACE))?;
    }
    Ok(shapes)
}

impl Gallery {
    /// Returns the text of the example that was clicked.
    pub fn show(&self, ui: &mut Ui) -> Option<&'static str> {
        let dress = |shape: Shape| Some((shape.dressed().ok()?, shape.details.style.texture.is_some()));
        let meshes = self.meshes.get_or_init(|| {
            EXAMPLES.iter().map(|example| read(example.1).into_iter().filter_map(dress).collect()).collect()
        });
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
            for ((name, text), shapes) in EXAMPLES.into_iter().zip(meshes) {
                let (rect, response) = ui.allocate_exact_size(vec2(104.0, 112.0), Sense::click());
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open the example {name}")));
                let palette = Palette::of(ui);
                let fill = if response.hovered() { palette.hover } else { palette.raised };
                ui.painter().rect(rect, 8, fill, Stroke::new(1.0, palette.hover), StrokeKind::Inside);
                ui.painter().text(
                    rect.center_bottom() - vec2(0.0, 7.0),
                    Align2::CENTER_BOTTOM,
                    name,
                    TextStyle::Small.resolve(ui.style()),
                    palette.text,
                );
                self.thumbnail(ui, Rect::from_center_size(rect.center() - vec2(0.0, 10.0), vec2(80.0, 72.0)), shapes);
                chosen = chosen.or(response.clicked().then_some(text));
            }
        });
        chosen
    }

    fn thumbnail(&self, ui: &Ui, rect: Rect, shapes: &[(Dressed, bool)]) {
        let meshes = || {
            shapes.iter().flat_map(|(dressed, has_texture)| {
                [(&dressed.fill, *has_texture)].into_iter().chain(dressed.border.iter().map(|border| (border, false)))
            })
        };
        let bounds = Bounds::of(meshes().flat_map(|mesh| mesh.0.positions.iter().copied()));
        let scale = (f64::from(rect.width()) / bounds.size().x).min(f64::from(rect.height()) / bounds.size().y);
        let place = |point: Point| (point - bounds.center()) * scale;
        for (mesh, has_texture) in meshes() {
            let texture = has_texture.then(|| self.texture(ui)).flatten().map(TextureHandle::id);
            let on_screen = |point| rect.center() + vec2(place(point).x as f32, -place(point).y as f32);
            ui.painter().add(painted(mesh, &mesh.triangles, Color::UNSET, texture, on_screen));
        }
    }

    fn texture(&self, context: &Context) -> Option<&TextureHandle> {
        self.texture.get_or_init(|| images::decode(context, Cursor::new(CLOCK_FACE), false).ok()).as_ref()
    }
}

impl App {
    /// What to do with an empty canvas.
    pub(super) fn invite(&mut self, ui: &Ui) {
        let is_blank = self.editor.document().shapes().is_empty() && self.studies.author.is_none();
        if !is_blank || !self.editor.is_idle() || self.editor.tool() != Tool::Select {
            return;
        }
        let canvas = self.canvas.rect();
        let area =
            Area::new(Id::unique("invitation")).pivot(Align2::CENTER_CENTER).fixed_pos(canvas.center()).fade_in(false);
        let chosen = area.order(eframe::egui::Order::Middle).show(ui, |ui| {
            ui.set_width(if canvas.width() > 820.0 { 778.0 } else { 442.0 });
            ui.vertical_centered(|ui| {
                ui.heading("Draw with P or R, paste coordinates, or drop a file here");
                ui.weak("Or start from an example");
            });
            ui.add_space(8.0);
            self.gallery.show(ui)
        });
        chosen.inner.into_iter().for_each(|text| self.request(Intent::Example(text)));
    }
}
