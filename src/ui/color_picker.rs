//! A colour picker. egui's own has controls without names, and switches that mean nothing here.

use eframe::egui::color_picker::show_color_at;
use eframe::egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use eframe::egui::{
    Color32, Mesh, Popup, PopupCloseBehavior, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::theme::{Palette, color32};
use crate::document::Color;

const WIDTH: f32 = 200.0;

/// Hue, saturation, value and alpha, from 0 to 1, of the sRGB numbers.
type Shade = [f32; 4];

fn color_of([hue, saturation, value, alpha]: Shade) -> Color {
    let [red, green, blue] = rgb_from_hsv((hue, saturation, value));
    Color([red, green, blue, alpha].map(|channel| (255.0 * channel).round() as u8))
}

fn shade_of(color: Color) -> Shade {
    let [red, green, blue, alpha] = color.0.map(|channel| f32::from(channel) / 255.0);
    let (hue, saturation, value) = hsv_from_rgb([red, green, blue]);
    [hue, saturation, value, alpha]
}

/// A button in the colour, which opens the picker. Returns the colour that was picked in this frame.
pub(super) fn swatch(ui: &mut Ui, name: &str, shown: Color) -> Option<Color> {
    let (rect, button) = ui.allocate_exact_size(vec2(28.0, 24.0), Sense::click());
    button.widget_info(|| WidgetInfo::labeled(Role::ColorWell, ui.is_enabled(), name));
    show_color_at(ui.painter(), color32(shown), rect.shrink(1.0));
    ui.painter().rect_stroke(
        rect,
        3,
        Stroke::new(1.5, Palette::of(ui).hover),
        StrokeKind::Inside,
    );
    let picker = |ui: &mut Ui| {
        // Grey has no hue, so the one that the user chose is remembered.
        let known = ui
            .data(|data| data.get_temp(button.id))
            .filter(|&shade| color_of(shade) == shown);
        let mut shade = known.unwrap_or_else(|| shade_of(shown));
        let [hue, saturation, value, _] = shade;
        ui.spacing_mut().item_spacing.y = 10.0;
        let square = pad(
            ui,
            "Saturation and brightness",
            150.0,
            vec2(saturation, 1.0 - value),
            |at| [hue, at.x, 1.0 - at.y, 1.0],
        );
        let hues = pad(ui, "Hue", 14.0, vec2(hue, 0.5), |at| [at.x, 1.0, 1.0, 1.0]);
        let alphas = pad(ui, "Opacity", 14.0, vec2(shade[3], 0.5), |at| {
            [hue, saturation, value, at.x]
        });
        if let Some(at) = square {
            shade[1] = at.x;
            shade[2] = 1.0 - at.y;
        }
        if let Some(at) = hues {
            shade[0] = at.x;
        }
        if let Some(at) = alphas {
            shade[3] = at.x;
        }
        ui.data_mut(|data| data.insert_temp(button.id, shade));
        square.or(hues).or(alphas).map(|_| color_of(shade))
    };
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup
        .frame(eframe::egui::Frame::popup(ui.style()).inner_margin(12))
        .gap(4.0)
        .show(picker)?
        .inner
}

/// A field of colours with a knob, in a unit square. The keyboard has the hexadecimal field instead.
fn pad(
    ui: &mut Ui,
    name: &str,
    height: f32,
    knob: Vec2,
    shade_at: impl Fn(Vec2) -> Shade,
) -> Option<Vec2> {
    const CELLS: u16 = 12;
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
    let mut mesh = Mesh::default();
    for number in 0..(CELLS + 1).pow(2) {
        let column = number % (CELLS + 1);
        let row = number / (CELLS + 1);
        let at = vec2(column.into(), row.into()) / f32::from(CELLS);
        mesh.colored_vertex(rect.min + at * rect.size(), color32(color_of(shade_at(at))));
        if column > 0 && row > 0 {
            let here = u32::from(number);
            let above = u32::from(number - CELLS - 1);
            mesh.indices
                .extend([here, here - 1, above - 1, here, above - 1, above]);
        }
    }
    ui.painter().rect_filled(rect, 0, Palette::of(ui).hover);
    ui.painter().add(mesh);
    for (width, color) in [(4.0, Color32::from_black_alpha(130)), (2.0, Color32::WHITE)] {
        ui.painter().circle_stroke(
            rect.min + knob * rect.size(),
            7.0 - width / 2.0,
            Stroke::new(width, color),
        );
    }
    response
        .on_hover_text(name)
        .interact_pointer_pos()
        .map(|pointer| (rect.clamp(pointer) - rect.min) / rect.size())
}
