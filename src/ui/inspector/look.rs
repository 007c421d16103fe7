//! The style of the selected shapes. The first stands for them, and a change goes to all.

use eframe::egui::{Button, Color32, Label, Rect, RichText, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use crate::document::{Border, Color, Figure, Gradient, LiveShape, MeshError, Side, Style, UvMode};
use crate::editor::Grid;
use crate::geometry::{Bounds, Join, Point};
use crate::ui::fields::{self, JOINS, POSITIVE};
use crate::ui::icons::Icon;
use crate::ui::session::Purpose;
use crate::ui::theme::Palette;
use crate::ui::{App, widgets};

const SIDES: [(Side, &str); 3] = [(Side::Inside, "Inside"), (Side::Centred, "Centred"), (Side::Outside, "Outside")];
const UV_MODES: [&str; 5] = ["Stretch to the box", "Keep aspect", "One box for these shapes", "World tiles", "Polar"];
/// The uv view draws no more triangles than this.
const MOST_UV_TRIANGLES: usize = 3000;

impl App {
    fn restyle(&mut self, label: &'static str, edit: impl Fn(&mut Style)) {
        self.field_edit(label, |editor| editor.edit_details(|details| edit(&mut details.style)));
    }

    fn first_selected(&self) -> Option<&LiveShape> {
        self.editor.selection().ids().next().map(|id| &self.editor.document()[id])
    }

    pub(super) fn look_settings(&mut self, ui: &mut Ui) {
        let Some((style, extent)) =
            self.first_selected().map(|shape| (shape.details().style.clone(), shape.bounds().extent()))
        else {
            return;
        };

        widgets::heading(ui, "Look");
        let (color, gradient) = fields::pair(
            ui,
            |ui| fields::color(ui, "Fill", style.fill()),
            |ui| fields::switch(ui, "Gradient", style.gradient.is_some()),
        );
        color.into_iter().for_each(|color| self.restyle("Change colour", |style| style.color = Some(color)));
        let darker = Color(
            [0, 1, 2, 3].map(|channel| if channel < 3 { style.fill().0[channel] / 2 } else { style.fill().0[3] }),
        );
        let mut gradient = gradient.map(|is_on| is_on.then_some(Gradient { to: darker, degrees: -90.0 }));
        if let Some(shown) = style.gradient {
            let typed = fields::pair(
                ui,
                |ui| fields::color(ui, "Gradient end", shown.to),
                |ui| fields::number(ui, "Angle", shown.degrees, 8.0, -360.0..=360.0),
            );
            gradient = gradient.or((typed != (None, None)).then(|| {
                Some(Gradient { to: typed.0.unwrap_or(shown.to), degrees: typed.1.unwrap_or(shown.degrees) })
            }));
        }
        gradient.into_iter().for_each(|gradient| self.restyle("Change gradient", |style| style.gradient = gradient));

        // A round width that suits the shape.
        let width = Grid::at_zoom(800.0 / extent.max(1e-20)).step();
        let fresh = Border { width, color: Color::WHITE, side: Side::Inside, join: Join::Mitre };
        let border = fields::switch(ui, "Border", style.border.is_some()).map(|is_on| is_on.then_some(fresh));
        let border = style.border.and_then(|shown| border_fields(ui, shown)).map(Some).or(border);
        border.into_iter().for_each(|border| self.restyle("Change border", |style| style.border = border));
        if let Some(Err(error)) = self.first_selected().filter(|_| style.border.is_some()).and_then(LiveShape::dressed)
        {
            ui.colored_label(Palette::of(ui).fault, MeshError::Border(*error).to_string());
        }

        let switch = |ui: &mut Ui| ui.scope(|ui| fields::switch(ui, "Fringe", style.fringe > 0.0));
        let typed = |ui: &mut Ui| {
            (style.fringe > 0.0)
                .then(|| fields::number(ui, "Fade", style.fringe, style.fringe / 4.0, POSITIVE))
                .flatten()
        };
        let (switch, typed) = fields::pair(ui, switch, typed);
        switch.response.on_hover_text(
            "A thin band that fades out, to smooth the edge in an engine without multisampling. Make it a pixel wide.",
        );
        let fringe = switch
            .inner
            .map(|is_on| if is_on { Grid::at_zoom(10.0 * self.editor.camera.zoom).step() } else { 0.0 })
            .or(typed);
        fringe.into_iter().for_each(|fringe| self.restyle("Change fringe", |style| style.fringe = fringe));

        self.texture_settings(ui, &style);
        self.uv_settings(ui, &style);
    }

    fn texture_settings(&mut self, ui: &mut Ui, style: &Style) {
        fields::boxed(ui, "Texture", |ui| {
            let name = style
                .texture
                .as_ref()
                .and_then(|path| path.file_name())
                .map_or("Choose…".into(), |name| name.to_string_lossy());
            let room = ui.available_width() - if style.texture.is_some() { 26.0 } else { 0.0 };
            ui.spacing_mut().interact_size.x = 24.0;
            if ui.add_sized(vec2(room, 24.0), Button::new(name).truncate()).clicked() && self.editor.is_idle() {
                self.ask_for_path(Purpose::Image { is_reference: false });
            }
            if style.texture.is_some()
                && widgets::icon_button(ui, Icon::Close, "Remove the texture", None, 24.0).clicked()
            {
                self.restyle("Remove texture", |style| style.texture = None);
            }
        });
        if let Some(Err(why)) = style.texture.as_ref().map(|path| self.images.get(ui, path, false)) {
            ui.add(Label::new(RichText::new(why).small().color(Palette::of(ui).caution)).wrap());
        }
    }

    fn uv_settings(&mut self, ui: &mut Ui, style: &Style) {
        let is_round = |shape: &LiveShape| {
            shape.circle().is_some()
                || shape
                    .path()
                    .and_then(|path| path.primitive(0))
                    .is_some_and(|p| matches!(p.figure, Figure::Ellipse { .. }))
        };
        let offered = if style.uv == UvMode::Polar || self.first_selected().is_some_and(is_round) { 5 } else { 4 };
        let mode = |number: usize, bounds: Bounds| match number {
            1 => UvMode::KeepAspect,
            2 => UvMode::shared(bounds).unwrap_or_default(),
            3 => UvMode::World(Grid::at_zoom(30.0 / bounds.extent().max(1e-20)).step()),
            4 => UvMode::Polar,
            _ => UvMode::Stretch,
        };
        let unit = Bounds::between(Point::ZERO, Point::new(1.0, 1.0));
        let shown = (0..5)
            .position(|number| std::mem::discriminant(&mode(number, unit)) == std::mem::discriminant(&style.uv))
            .unwrap_or(0);
        let chosen = ui.horizontal(|ui| fields::menu(ui, "Uv", shown, &UV_MODES[..offered])).inner;
        let mut uv = chosen.map(|number| mode(number, self.editor.selection_bounds()));
        if let UvMode::World(tile) = style.uv {
            uv = uv.or(ui
                .horizontal(|ui| fields::number(ui, "Tile size", tile, tile / 8.0, POSITIVE))
                .inner
                .map(UvMode::World));
        }
        uv.into_iter().for_each(|uv| self.restyle("Change uv", |style| style.uv = uv));
        if style.texture.is_some() || style.uv != UvMode::Stretch {
            self.uv_view(ui, style);
        }
    }

    /// The selected shapes' triangles over the texture.
    fn uv_view(&self, ui: &mut Ui, style: &Style) {
        let shapes = self
            .editor
            .selection()
            .ids()
            .map(|id| &self.editor.document()[id])
            .filter(|shape| shape.triangles().len() <= MOST_UV_TRIANGLES);
        let meshes = shapes.filter_map(|shape| Some(&shape.dressed()?.as_ref().ok()?.fill));
        let triangles = meshes.flat_map(|mesh| {
            mesh.own_triangles().iter().map(|triangle| triangle.map(|vertex| mesh.uvs[vertex as usize]))
        });
        let triangles: Vec<[Point; 3]> = triangles.take(MOST_UV_TRIANGLES).collect();
        let area =
            Bounds::of(triangles.iter().flatten().copied().chain(
                [Point::ZERO, Point::new(1.0, 1.0)].into_iter().filter(|_| !matches!(style.uv, UvMode::World(_))),
            ));
        let area = Bounds::between(area.center(), area.center()).padded(area.extent() / 2.0);
        if !area.extent().is_normal() {
            return;
        }
        let (row, palette) =
            (ui.allocate_exact_size(vec2(ui.available_width(), 132.0), Sense::hover()).0, Palette::of(ui));
        let rect = Rect::from_center_size(row.center(), Vec2::splat(row.height()));
        let image = style
            .texture
            .as_ref()
            .and_then(|path| self.images.get(ui, path, false).ok())
            .map_or_else(|| self.images.checker(ui), |image| image.id());
        let [min, max] = [Point::new(area.min.x, area.max.y), Point::new(area.max.x, area.min.y)]
            .map(|uv| pos2(uv.x as f32, 1.0 - uv.y as f32));
        ui.painter().image(image, rect, Rect { min, max }, Color32::WHITE);
        let place = |uv: Point| {
            rect.lerp_inside([
                ((uv.x - area.min.x) / area.extent()) as f32,
                ((area.max.y - uv.y) / area.extent()) as f32,
            ])
        };
        let sides = triangles.into_iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        ui.painter().extend(sides.map(|side| Shape::line_segment(side.map(place), Stroke::new(0.6, palette.accent))));
        ui.painter().rect_stroke(rect, 0, Stroke::new(1.0, palette.line), StrokeKind::Outside);
    }

    pub(super) fn backdrop_setting(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Preview background");
        let [red, green, blue] = self.editor.view.backdrop;
        if let Some(Color([red, green, blue, _])) =
            ui.horizontal(|ui| fields::color(ui, "Background", Color([red, green, blue, u8::MAX]))).inner
        {
            self.editor.view.backdrop = [red, green, blue];
        }
    }
}

fn border_fields(ui: &mut Ui, shown: Border) -> Option<Border> {
    let (color, width) = fields::pair(
        ui,
        |ui| fields::color(ui, "Border colour", shown.color),
        |ui| fields::number(ui, "Width", shown.width, shown.width / 4.0, POSITIVE),
    );
    let (side, join) = (fields::choice(ui, shown.side, &SIDES), fields::choice(ui, shown.join, &JOINS));
    let (color, width) = (color.unwrap_or(shown.color), width.unwrap_or(shown.width));
    Some(Border { color, width, side: side.unwrap_or(shown.side), join: join.unwrap_or(shown.join) })
        .filter(|&border| border != shown)
}
