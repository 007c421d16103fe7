//! The sheet of keys, made from the command table.

use eframe::egui::{Key, ScrollArea, Ui, vec2};

use super::menus::MENUS;
use super::{keys, widgets};

const GESTURES: [(&str, &str); 8] = [
    ("Pan", "Space-drag, middle-drag"),
    ("Zoom", "Wheel, pinch"),
    ("Nudge, or Pan", "Arrows, Shift for ten"),
    ("Add to Selection", "Shift-click"),
    ("Insert Vertex", "Double-click an edge"),
    ("Keep Angles or Proportions", "Hold Shift"),
    ("Duplicate, or Cut a Figure", "Alt-drag"),
    ("Suspend Snapping", "Hold Ctrl"),
];

pub(super) fn show(ui: &mut Ui) {
    ui.set_width((ui.content_rect().width() - 80.0).min(930.0));
    ui.heading("Keyboard shortcuts");
    ScrollArea::vertical()
        .auto_shrink([false, true])
        .max_height(ui.content_rect().height() - 180.0)
        .min_scrolled_height(ui.content_rect().height() - 180.0)
        .show(ui, |ui| {
            let steps = [
                (Key::ArrowDown, -40.0),
                (Key::ArrowUp, 40.0),
                (Key::PageDown, -400.0),
                (Key::PageUp, 400.0),
            ];
            let pressed = steps
                .into_iter()
                .filter(|step| ui.input(|input| input.key_pressed(step.0)));
            for (_, by) in pressed {
                ui.scroll_with_delta(vec2(0.0, by));
            }
            // Room for the scroll bar.
            ui.set_max_width(ui.available_width() - 14.0);
            ui.spacing_mut().item_spacing = vec2(32.0, 3.0);
            ui.columns(3, |columns| {
                for (number, (title, menu)) in MENUS.into_iter().enumerate() {
                    let ui = &mut columns[[0, 0, 1, 1, 1, 2, 2][number]];
                    widgets::heading(ui, title);
                    for &command in menu
                        .iter()
                        .copied()
                        .flatten()
                        .filter(|command| !command.shortcuts().is_empty())
                    {
                        let keys: Vec<String> = command
                            .shortcuts()
                            .iter()
                            .take(2)
                            .map(|&key| keys::spell(ui, key))
                            .collect();
                        widgets::figure(ui, command.name().trim_end_matches('…'), keys.join(", "));
                    }
                }
                widgets::heading(&mut columns[2], "Canvas");
                for (action, how) in GESTURES {
                    widgets::figure(&mut columns[2], action, how);
                }
            });
        });
}
