//! Feeds the editor the pointer's events in the order that they happened, and pans and zooms.

use eframe::egui::{
    CursorIcon, Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Ui, Vec2,
};

use crate::editor::{Grip, Keys, Part, Pointer};
use crate::geometry::Point;
use crate::ui::App;

const DOUBLE_PRESS_SECONDS: f64 = 0.4;
const DOUBLE_PRESS_PIXELS: f32 = 4.0;
/// The side panel's resize handle reaches this far into the canvas.
const RESIZE_REACH: f32 = 5.0;

#[derive(Default)]
pub(super) struct PointerState {
    position: Option<Pos2>,
    /// The button that is panning.
    panning: Option<PointerButton>,
    space_is_down: bool,
    last_press: Option<(f64, Pos2)>,
}

fn point(vector: Vec2) -> Point {
    Point::new(vector.x.into(), vector.y.into())
}

impl App {
    pub(in crate::ui) fn canvas_input(&mut self, ui: &Ui) {
        let (events, modifiers, space) = ui.input(|i| (i.events.clone(), i.modifiers, i.key_down(Key::Space)));
        self.canvas.pointer.space_is_down = space && !self.keyboard_was_taken;
        for event in &events {
            let position = self.canvas.pointer.position;
            let over_canvas = position.filter(|&position| self.is_on_canvas(ui, position));
            match *event {
                Event::PointerMoved(to) => {
                    if let Some(from) = position.filter(|_| self.canvas.pointer.panning.is_some()) {
                        self.editor.camera.pan(point(to - from));
                    }
                    self.canvas.pointer.position = Some(to);
                }
                Event::PointerGone if !self.editor.is_dragging() => self.canvas.pointer.position = None,
                Event::PointerButton { pos, button, pressed, modifiers } => {
                    self.button(ui, pos, button, pressed, modifiers)
                }
                Event::MouseWheel {
                    delta,
                    source: MouseWheelSource::Trackpad | MouseWheelSource::Momentum,
                    modifiers,
                    ..
                } if over_canvas.is_some() && !modifiers.command => {
                    self.editor.camera.pan(point(delta));
                }
                Event::MouseWheel { unit, delta, .. } => {
                    let notches = if unit == MouseWheelUnit::Point { delta.y / 50.0 } else { delta.y };
                    self.zoom(over_canvas, 1.25f32.powf(notches));
                }
                Event::Zoom(factor) => self.zoom(over_canvas, factor),
                _ => {}
            }
        }
        // However many moves a frame brings, only the last is worth a drag step.
        if !events.is_empty() {
            match self.canvas.pointer.position.filter(|&at| self.editor.is_dragging() || self.is_on_canvas(ui, at)) {
                Some(position) => self.send(Pointer::Move, position, modifiers),
                None => self.editor.pointer_left(),
            }
        }
    }

    fn is_on_canvas(&self, ui: &Ui, position: Pos2) -> bool {
        let rect = self.canvas.rect();
        let open = rect.with_max_x(rect.right() - RESIZE_REACH).with_max_y(rect.bottom() - self.covered_height());
        open.contains(position)
            && self.dialog.is_none()
            && !ui.any_popup_open()
            && ui.layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
    }

    fn zoom(&mut self, pivot: Option<Pos2>, factor: f32) {
        if let Some(pivot) = pivot {
            self.editor.camera.zoom_about(point(pivot - self.canvas.rect().min), factor.into());
        }
    }

    fn button(&mut self, ui: &Ui, position: Pos2, button: PointerButton, pressed: bool, modifiers: Modifiers) {
        let on_canvas = self.is_on_canvas(ui, position);
        let state = &mut self.canvas.pointer;
        state.position = Some(position);
        match (button, pressed) {
            (_, false) if state.panning == Some(button) => state.panning = None,
            (PointerButton::Primary, false) if self.editor.is_dragging() => {
                self.send(Pointer::Move, position, modifiers);
                self.send(Pointer::Release, position, modifiers);
            }
            _ if !pressed || !on_canvas => {}
            (PointerButton::Middle, _) => state.panning = Some(button),
            (PointerButton::Primary, _) if state.space_is_down => state.panning = Some(button),
            (PointerButton::Primary, _) => {
                let now = ui.input(|input| input.time);
                let is_double = state.last_press.take().is_some_and(|(time, place)| {
                    now - time < DOUBLE_PRESS_SECONDS && place.distance(position) < DOUBLE_PRESS_PIXELS
                });
                state.last_press = (!is_double).then_some((now, position));
                self.commit_field();
                self.send(if is_double { Pointer::DoublePress } else { Pointer::Press }, position, modifiers);
            }
            (PointerButton::Secondary, _) if self.is_editable() => {
                self.editor.select_for_menu(point(position - self.canvas.rect().min));
            }
            _ => {}
        }
    }

    fn send(&mut self, event: Pointer, position: Pos2, modifiers: Modifiers) {
        // Nothing is marked in the clean preview, so nothing is edited there.
        if self.is_editable() && (!self.editor.view.is_clean || self.editor.is_dragging()) {
            let keys = Keys { shift: modifiers.shift, command: modifiers.command, alt: modifiers.alt };
            self.editor.pointer(event, point(position - self.canvas.rect().min), keys);
        }
    }

    pub(super) fn cursor(&self) -> CursorIcon {
        match self.editor.hover().map(|hit| hit.part) {
            _ if self.canvas.pointer.panning.is_some() => CursorIcon::Grabbing,
            _ if self.canvas.pointer.space_is_down => CursorIcon::Grab,
            _ if !self.is_editable() => CursorIcon::Progress,
            _ if !self.editor.tool().selects() => CursorIcon::Crosshair,
            Some(Part::Vertex(_) | Part::Edge(_)) => CursorIcon::Move,
            Some(Part::Midpoint(_)) => CursorIcon::Copy,
            Some(Part::Grip(Grip::Radius | Grip::Scale([_, 0]))) => CursorIcon::ResizeHorizontal,
            Some(Part::Grip(Grip::Scale([0, _]))) => CursorIcon::ResizeVertical,
            Some(Part::Grip(Grip::Scale([x, y]))) if (x == y) != self.editor.camera.y_down => CursorIcon::ResizeNeSw,
            Some(Part::Grip(Grip::Scale(_))) => CursorIcon::ResizeNwSe,
            Some(Part::Grip(_)) => CursorIcon::Grab,
            _ => CursorIcon::Default,
        }
    }
}
