//! The shapes extruded and lit, beside the flat ones, to be turned with the mouse.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::{
    Align2, Area, CursorIcon, Frame, Id, Rect, Role, Sense, TextStyle, TextureHandle, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::canvas::Canvas;
use super::fields::{self, POSITIVE};
use super::icons::Icon;
use super::images::Images;
use super::theme::Palette;
use super::widgets;
use crate::document::{Layer, Shape, Source};
use crate::editor::{Editor, Grid};
use crate::formats::export::{Export, Format, Origin, Settings};
use crate::render::{Image, Solids};
use crate::scene::{Scene, SceneShape};

/// With more points than this the view would cost frames.
const MOST_POINTS: usize = 20_000;

pub(super) enum SolidAnswer {
    Close,
    Depth(f64),
}

#[derive(Clone, Copy, PartialEq)]
struct Version {
    scene: u64,
    selection: u64,
    depth: f64,
}

#[derive(Default)]
struct Model {
    solids: Solids,
    is_too_large: bool,
    is_uploaded: AtomicBool,
}

pub(super) struct SolidView {
    /// Turn about Y and then about X, in radians.
    angles: Vec2,
    version: Option<Version>,
    model: Arc<Model>,
}

impl Default for SolidView {
    fn default() -> Self {
        Self {
            angles: vec2(-0.55, 0.4),
            version: None,
            model: Arc::default(),
        }
    }
}

/// A round depth that suits the document.
pub(super) fn likely_depth(editor: &Editor) -> f64 {
    Grid::at_zoom(160.0 / editor.scene().bounds().extent().max(1e-20)).step()
}

/// A shape in the pose that it shows, with what could not be exported hidden.
fn as_shown(scene: &Scene, shape: &SceneShape) -> Shape {
    let mut shown = shape.to_shown_shape();
    shown.details.hidden = shape.is_hidden() || shape.error().is_some();
    if let Source::Group(group) = &mut shown.source {
        group.children = scene
            .children_of(shape.id())
            .map(|child| Layer::from(as_shown(scene, child)))
            .collect();
    }
    shown
}

impl Model {
    /// The selected shapes, or all.
    fn of(editor: &Editor, depth: f64) -> Self {
        let scene = editor.scene();
        let layers = editor.layers_to_copy();
        let within = layers.iter().flat_map(|layer| scene.subtree(layer.id()));
        if within
            .map(|shape| shape.rings().points().len())
            .sum::<usize>()
            > MOST_POINTS
        {
            return Self {
                is_too_large: true,
                ..Self::default()
            };
        }
        let shapes: Vec<Shape> = layers
            .iter()
            .map(|layer| as_shown(scene, &scene[layer.id()]))
            .collect();
        // As in OBJ, shapes that overlap stand out from each other.
        let settings = Settings {
            format: Format::Obj,
            extrude: Some(depth),
            origin: Origin::Centre,
            ..Settings::default()
        };
        let batches = Export::of(&shapes, &settings)
            .map(|export| export.batches)
            .unwrap_or_default();
        let coordinates = batches
            .iter()
            .flat_map(|batch| batch.solid.positions.as_flattened());
        let scale = coordinates
            .map(|coordinate| coordinate.abs())
            .fold(0.0, f64::max)
            .recip();
        let mut solids = Solids::default();
        for batch in &batches {
            let part = &batch.parts[0];
            let image = part.texture.clone().map(|path| Image {
                path,
                repeats: part.repeats.contains(&true),
            });
            solids.add(&batch.solid, scale, part.plain_color, image);
        }
        Self {
            solids,
            ..Self::default()
        }
    }
}

impl SolidView {
    /// `depth` is that of the export settings.
    pub fn show(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        depth: Option<f64>,
        images: &Images,
        canvas: &Canvas,
    ) -> Option<SolidAnswer> {
        let depth = depth.unwrap_or_else(|| likely_depth(editor));
        let version = Version {
            scene: editor.scene().generation(),
            selection: editor.selection_generation(),
            depth,
        };
        if self.version.replace(version) != Some(version) {
            self.model = Arc::new(Model::of(editor, depth));
        }
        let side = (0.36 * canvas.rect().width())
            .min(0.55 * canvas.rect().height())
            .clamp(180.0, 520.0);
        let contents = |ui: &mut Ui| {
            ui.set_width(side);
            let close = |ui: &mut Ui| {
                widgets::icon_button(ui, Icon::Close, "Close the 3D view", None, 24.0).clicked()
            };
            let (typed, closes) = fields::pair(
                ui,
                |ui| fields::number(ui, "Depth", depth, depth / 8.0, POSITIVE),
                |ui| widgets::trailing(ui, close),
            );
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::drag());
            response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "3D view"));
            self.angles += 0.012 * response.on_hover_cursor(CursorIcon::Grab).drag_delta();
            self.paint(ui, rect, editor, images, canvas);
            typed
                .map(SolidAnswer::Depth)
                .or(closes.then_some(SolidAnswer::Close))
        };
        let area = Area::new(Id::unique("solid"))
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(canvas.rect().right_top() + vec2(-12.0, 24.0));
        area.fade_in(false)
            .show(ui, |ui| {
                Frame::popup(ui.style())
                    .inner_margin(8)
                    .show(ui, contents)
                    .inner
            })
            .inner
    }

    fn paint(&self, ui: &Ui, rect: Rect, editor: &Editor, images: &Images, canvas: &Canvas) {
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 6, Palette::of(ui).canvas);
        let model = Arc::clone(&self.model);
        let runs = model.solids.runs(|image| {
            images
                .get(ui, &image.path, image.repeats)
                .as_ref()
                .ok()
                .map(TextureHandle::id)
        });
        let view = editor.view;
        let radians = self.angles.into();
        canvas
            .renderer
            .call_back(&painter, rect, move |gpu, gl_painter, _| {
                if !model.is_uploaded.swap(true, Ordering::Relaxed) {
                    gpu.upload_solids(gl_painter.gl(), &model.solids);
                }
                gpu.draw_solids(gl_painter, &model.solids, &runs, view, radians);
            });
        let hint = match self.model.is_too_large {
            true => format!("Select shapes of up to {MOST_POINTS} points"),
            false => "Drag to turn".to_owned(),
        };
        let font = TextStyle::Small.resolve(ui.style());
        painter.text(
            rect.left_bottom() + vec2(8.0, -6.0),
            Align2::LEFT_BOTTOM,
            hint,
            font,
            Palette::of(ui).weak,
        );
    }
}
