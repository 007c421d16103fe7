//! The texture, and how it is laid on the shapes.

use eframe::egui::{
    Button, Color32, Label, Rect, RichText, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use super::summary::Styles;
use crate::document::{Style, UvMode};
use crate::editor::{Editor, Grid, Request};
use crate::geometry::{Bounds, Point};
use crate::ui::fields::{self, POSITIVE};
use crate::ui::icons::Icon;
use crate::ui::images::Images;
use crate::ui::theme::Palette;
use crate::ui::widgets;

/// The uv view draws no more triangles than this.
const MOST_UV_TRIANGLES: usize = 3000;

/// A [`UvMode`] without its numbers.
#[derive(Clone, Copy, PartialEq)]
enum Mapping {
    Stretch,
    KeepAspect,
    Shared,
    World,
    Polar,
}

const MAPPINGS: [(Mapping, &str); 5] = [
    (Mapping::Stretch, "Stretch to the box"),
    (Mapping::KeepAspect, "Keep aspect"),
    (Mapping::Shared, "One box for these shapes"),
    (Mapping::World, "World tiles"),
    (Mapping::Polar, "Polar"),
];

impl Mapping {
    fn of(style: &Style) -> Self {
        match style.uv {
            UvMode::Stretch => Self::Stretch,
            UvMode::KeepAspect => Self::KeepAspect,
            UvMode::Shared(_) => Self::Shared,
            UvMode::World(_) => Self::World,
            UvMode::Polar => Self::Polar,
        }
    }

    fn mode_for(self, bounds: Bounds) -> UvMode {
        match self {
            Self::Stretch => UvMode::Stretch,
            Self::KeepAspect => UvMode::KeepAspect,
            Self::Shared => UvMode::shared(bounds).unwrap_or_default(),
            Self::World => UvMode::World(Grid::at_zoom(30.0 / bounds.extent().max(1e-20)).step()),
            Self::Polar => UvMode::Polar,
        }
    }
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, styles: &Styles, images: &Images) {
    let texture = styles.common(|style| style.texture.clone());
    let name = match &texture {
        Some(Some(path)) => path.file_name().unwrap_or_default().to_string_lossy(),
        Some(None) => "Choose…".into(),
        None => fields::MIXED.into(),
    };
    let has_texture = texture != Some(None);
    fields::boxed(ui, "Texture", |ui| {
        let room = ui.available_width() - if has_texture { 26.0 } else { 0.0 };
        ui.spacing_mut().interact_size.x = 24.0;
        if ui
            .add_sized(vec2(room, 24.0), Button::new(name).truncate())
            .clicked()
            && editor.is_idle()
        {
            editor.ask(Request::ChooseTexture);
        }
        if has_texture
            && widgets::icon_button(ui, Icon::Close, "Remove the texture", None, 24.0).clicked()
        {
            editor.edit_field("Remove texture", |editor| {
                editor.edit_style(|style| style.texture = None);
            });
        }
    });
    if let Some(Err(why)) = texture.flatten().map(|path| images.get(ui, &path, false)) {
        ui.add(Label::new(RichText::new(why).small().color(Palette::of(ui).caution)).wrap());
    }
    mapping_fields(ui, editor, styles);
    let first = &styles.all[0];
    if first.texture.is_some() || first.uv != UvMode::Stretch {
        uv_view(ui, editor, first, images);
    }
}

fn mapping_fields(ui: &mut Ui, editor: &mut Editor, styles: &Styles) {
    let shown = styles.common(Mapping::of);
    let has_polar = styles.are_round || shown == Some(Mapping::Polar);
    let offered = &MAPPINGS[..MAPPINGS.len() - usize::from(!has_polar)];
    let chosen = ui
        .horizontal(|ui| fields::menu(ui, "Uv", shown, offered))
        .inner;
    let mut mode = chosen.map(|mapping| mapping.mode_for(editor.selection_bounds()));
    if let UvMode::World(first) = styles.all[0].uv
        && shown.is_some()
    {
        let tile = styles.common(|style| style.uv).map(|_| first);
        mode = mode.or(ui
            .horizontal(|ui| fields::number(ui, "Tile size", tile, first / 8.0, POSITIVE))
            .inner
            .map(UvMode::World));
    }
    editor.restyle("Change uv", mode, |style, mode| style.uv = mode);
}

/// The selected shapes' triangles over the texture.
fn uv_view(ui: &mut Ui, editor: &Editor, style: &Style, images: &Images) {
    let shapes = editor
        .styled()
        .into_iter()
        .filter(|shape| shape.triangles().len() <= MOST_UV_TRIANGLES);
    let meshes = shapes
        .filter_map(|shape| shape.meshes().as_ref().ok())
        .flat_map(|meshes| &meshes.fills);
    let triangles = meshes.flat_map(|mesh| {
        mesh.own_triangles()
            .iter()
            .map(|triangle| triangle.map(|vertex| mesh.uvs[vertex as usize]))
    });
    let triangles: Vec<[Point; 3]> = triangles.take(MOST_UV_TRIANGLES).collect();
    let area = Bounds::of(
        triangles.iter().flatten().copied().chain(
            [Point::ZERO, Point::new(1.0, 1.0)]
                .into_iter()
                .filter(|_| !matches!(style.uv, UvMode::World(_))),
        ),
    );
    let area = Bounds::between(area.center(), area.center()).padded(area.extent() / 2.0);
    if !area.extent().is_normal() {
        return;
    }
    let row = ui
        .allocate_exact_size(vec2(ui.available_width(), 132.0), Sense::hover())
        .0;
    let palette = Palette::of(ui);
    let rect = Rect::from_center_size(row.center(), Vec2::splat(row.height()));
    let image = style
        .texture
        .as_ref()
        .and_then(|path| images.get(ui, path, false).ok())
        .map_or_else(|| images.checker(ui), |image| image.id());
    let [min, max] = [
        Point::new(area.min.x, area.max.y),
        Point::new(area.max.x, area.min.y),
    ]
    .map(|uv| pos2(uv.x as f32, 1.0 - uv.y as f32));
    ui.painter()
        .image(image, rect, Rect { min, max }, Color32::WHITE);
    let place = |uv: Point| {
        rect.lerp_inside([
            ((uv.x - area.min.x) / area.extent()) as f32,
            ((area.max.y - uv.y) / area.extent()) as f32,
        ])
    };
    let sides = triangles
        .into_iter()
        .flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
    ui.painter().extend(
        sides.map(|side| Shape::line_segment(side.map(place), Stroke::new(0.6, palette.accent))),
    );
    ui.painter()
        .rect_stroke(rect, 0, Stroke::new(1.0, palette.line), StrokeKind::Outside);
}
