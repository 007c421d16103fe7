//! The two themes: one accent colour, and red kept for faults.

use eframe::egui::{
    self, Color32, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, Theme, Ui, vec2,
};

use crate::document::Color;

pub(super) struct Palette {
    pub canvas: Color32,
    pub panel: Color32,
    /// Menus, dialogs and chips.
    pub raised: Color32,
    pub field: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub fault: Color32,
    pub caution: Color32,
    pub good: Color32,
    /// Snapping guides.
    pub guide: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    canvas: rgb(0x16181d),
    panel: rgb(0x20232a),
    raised: rgb(0x282c35),
    field: rgb(0x303541),
    hover: rgb(0x3a404e),
    line: rgb(0x333844),
    text: rgb(0xe8eaf0),
    weak: rgb(0x9ba3b4),
    accent: rgb(0x3d9bff),
    fault: rgb(0xff4d5a),
    caution: rgb(0xf2b441),
    good: rgb(0x4cc98f),
    guide: rgb(0xc792ff),
};

const LIGHT: Palette = Palette {
    canvas: rgb(0xf3f4f7),
    panel: rgb(0xffffff),
    raised: rgb(0xffffff),
    field: rgb(0xeef0f4),
    hover: rgb(0xe1e5ec),
    line: rgb(0xdde1e8),
    text: rgb(0x171a21),
    weak: rgb(0x596174),
    accent: rgb(0x0b74e5),
    fault: rgb(0xdd1f33),
    caution: rgb(0xb06f00),
    good: rgb(0x14884f),
    guide: rgb(0x8a3ffc),
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode {
            &DARK
        } else {
            &LIGHT
        }
    }

    /// The background of what is selected.
    pub fn selected(&self) -> Color32 {
        self.panel.lerp_to_gamma(self.accent, 0.24)
    }
}

pub(super) fn install(context: &egui::Context) {
    for (theme, palette) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        context.style_mut_of(theme, |style| apply(style, palette));
    }
}

fn apply(style: &mut egui::Style, palette: &Palette) {
    for (text_style, size) in [
        (TextStyle::Body, 13.5),
        (TextStyle::Button, 13.5),
        (TextStyle::Small, 11.5),
        (TextStyle::Heading, 17.0),
    ] {
        style
            .text_styles
            .insert(text_style, FontId::proportional(size));
    }
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.interact_size.y = 24.0;
    // A list that has more rows must show it before the pointer is on it.
    style.spacing.scroll.dormant_handle_opacity = 0.5;
    style.spacing.menu_margin = Margin::same(6);

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.raised;
    visuals.extreme_bg_color = palette.field;
    visuals.text_edit_bg_color = Some(palette.field);
    visuals.error_fg_color = palette.fault;
    visuals.warn_fg_color = palette.caution;
    visuals.weak_text_color = Some(palette.weak);
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow = Shadow {
        offset: [0, 4],
        blur: 16,
        spread: 0,
        color: Color32::from_black_alpha(48),
    };
    visuals.selection.bg_fill = palette.selected();
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    // A blinking cursor would repaint an idle window.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, palette.panel),
        (&mut widgets.inactive, palette.field),
        (&mut widgets.hovered, palette.hover),
        (&mut widgets.active, palette.hover),
        (&mut widgets.open, palette.hover),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.corner_radius = CornerRadius::same(5);
        widget.expansion = 0.0;
        widget.fg_stroke = Stroke::new(1.4, palette.text);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.line);
}

pub(super) fn color32(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}
