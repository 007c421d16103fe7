//! Feeds the editor the pointer's events in the order that they happened, and pans and zooms.

use eframe::egui::{
    CursorIcon, Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Rect,
    Ui, Vec2,
};

use crate::editor::{Editor, Handle, Keys, Part, Pointer};
use crate::geometry::Point;

const DOUBLE_PRESS_SECONDS: f64 = 0.4;
const DOUBLE_PRESS_PIXELS: f32 = 4.0;

#[derive(Default)]
pub(super) struct PointerState {
    position: Option<Pos2>,
    /// The button that is panning.
    panning: Option<PointerButton>,
    space_is_down: bool,
    last_press: Option<(f64, Pos2)>,
}

/// Where the canvas is in this frame.
pub(super) struct Surface<'a> {
    pub ui: &'a Ui,
    pub origin: Pos2,
    /// The part that takes the pointer.
    pub open: Rect,
}

impl Surface<'_> {
    fn has(&self, position: Pos2) -> bool {
        let is_covered = self
            .ui
            .layer_id_at(position)
            .is_some_and(|layer| layer != self.ui.layer_id());
        self.open.contains(position) && !is_covered && !self.ui.any_popup_open()
    }
}

fn point(vector: Vec2) -> Point {
    Point::new(vector.x.into(), vector.y.into())
}

impl PointerState {
    pub fn take_input(&mut self, surface: &Surface, editor: &mut Editor, has_keyboard: bool) {
        let events = surface.ui.input(|input| input.events.clone());
        let modifiers = surface.ui.input(|input| input.modifiers);
        self.space_is_down = has_keyboard && surface.ui.input(|input| input.key_down(Key::Space));
        for event in &events {
            let position = self.position;
            let over_canvas = position.filter(|&position| surface.has(position));
            match *event {
                Event::PointerMoved(to) => {
                    if let Some(from) = position.filter(|_| self.panning.is_some()) {
                        editor.camera.pan(point(to - from));
                    }
                    self.position = Some(to);
                }
                Event::PointerGone if !editor.is_dragging() => self.position = None,
                Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers,
                } => self.button(surface, editor, pos, button, pressed, modifiers),
                Event::MouseWheel {
                    delta,
                    source: MouseWheelSource::Trackpad | MouseWheelSource::Momentum,
                    modifiers,
                    ..
                } if over_canvas.is_some() && !modifiers.command => {
                    editor.camera.pan(point(delta));
                }
                Event::MouseWheel { unit, delta, .. } => {
                    let notches = if unit == MouseWheelUnit::Point {
                        delta.y / 50.0
                    } else {
                        delta.y
                    };
                    zoom(surface, editor, over_canvas, 1.25f32.powf(notches));
                }
                Event::Zoom(factor) => zoom(surface, editor, over_canvas, factor),
                _ => {}
            }
        }
        // However many moves a frame brings, only the last is worth a drag step.
        if !events.is_empty() {
            match self
                .position
                .filter(|&at| editor.is_dragging() || surface.has(at))
            {
                Some(position) => send(surface, editor, Pointer::Move, position, modifiers),
                None => editor.pointer_left(),
            }
        }
    }

    fn button(
        &mut self,
        surface: &Surface,
        editor: &mut Editor,
        position: Pos2,
        button: PointerButton,
        pressed: bool,
        modifiers: Modifiers,
    ) {
        let on_canvas = surface.has(position);

        self.position = Some(position);
        match (button, pressed) {
            (_, false) if self.panning == Some(button) => self.panning = None,
            (PointerButton::Primary, false) if editor.is_dragging() => {
                send(surface, editor, Pointer::Move, position, modifiers);
                send(surface, editor, Pointer::Release, position, modifiers);
            }
            _ if !pressed || !on_canvas => {}
            (PointerButton::Middle, _) => self.panning = Some(button),
            (PointerButton::Primary, _) if self.space_is_down => self.panning = Some(button),
            (PointerButton::Primary, _) => {
                let now = surface.ui.input(|input| input.time);
                let is_double = self.last_press.take().is_some_and(|(time, place)| {
                    now - time < DOUBLE_PRESS_SECONDS
                        && place.distance(position) < DOUBLE_PRESS_PIXELS
                });
                self.last_press = (!is_double).then_some((now, position));
                editor.commit_field();
                send(
                    surface,
                    editor,
                    if is_double {
                        Pointer::DoublePress
                    } else {
                        Pointer::Press
                    },
                    position,
                    modifiers,
                );
            }
            (PointerButton::Secondary, _) if !editor.window.is_busy => {
                editor.select_for_menu(point(position - surface.origin));
            }
            _ => {}
        }
    }

    pub fn cursor(&self, editor: &Editor) -> CursorIcon {
        match editor.hover().map(|hit| hit.part) {
            _ if self.panning.is_some() => CursorIcon::Grabbing,
            _ if self.space_is_down => CursorIcon::Grab,
            _ if editor.window.is_busy => CursorIcon::Progress,
            _ if !editor.tool().selects() => CursorIcon::Crosshair,
            Some(Part::Vertex(_) | Part::Edge(_)) => CursorIcon::Move,
            Some(Part::Midpoint(_)) => CursorIcon::Copy,
            Some(Part::Handle(Handle::Radius | Handle::Scale([_, 0]))) => {
                CursorIcon::ResizeHorizontal
            }
            Some(Part::Handle(Handle::Scale([0, _]))) => CursorIcon::ResizeVertical,
            Some(Part::Handle(Handle::Scale([x, y]))) if (x == y) != editor.camera.y_down => {
                CursorIcon::ResizeNeSw
            }
            Some(Part::Handle(Handle::Scale(_))) => CursorIcon::ResizeNwSe,
            Some(Part::Handle(_)) => CursorIcon::Grab,
            _ => CursorIcon::Default,
        }
    }
}

fn zoom(surface: &Surface, editor: &mut Editor, pivot: Option<Pos2>, factor: f32) {
    if let Some(pivot) = pivot {
        editor
            .camera
            .zoom_about(point(pivot - surface.origin), factor.into());
    }
}

fn send(
    surface: &Surface,
    editor: &mut Editor,
    event: Pointer,
    position: Pos2,
    modifiers: Modifiers,
) {
    // Nothing is marked in the clean preview, so nothing is edited there.
    if !editor.window.is_busy && (!editor.view.is_clean || editor.is_dragging()) {
        let keys = Keys {
            shift: modifiers.shift,
            command: modifiers.command,
            alt: modifiers.alt,
        };
        editor.pointer(event, point(position - surface.origin), keys);
    }
}
