//! Drives the whole interface without a window, in world coordinates.

use std::path::{Path, PathBuf};

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use shapewright::document::{Document, Shape};
use shapewright::editor::{Command, Editor};
use shapewright::geometry::{Point, Rings};
use shapewright::scene::SceneShape;
use shapewright::ui::App;

pub const SQUARE: [[f64; 2]; 4] = [[-100., -100.], [100., -100.], [100., 100.], [-100., 100.]];

pub struct Driver {
    pub harness: Harness<'static, Option<App>>,
    pointer: Pos2,
    modifiers: Modifiers,
}

impl Driver {
    pub fn opening(files: &[&Path]) -> Self {
        let files: Vec<PathBuf> = files.iter().map(|&path| path.to_owned()).collect();
        let harness = Harness::builder()
            .with_size([1280.0, 800.0])
            .with_step_dt(1.0 / 60.0)
            .build_ui_state(
                move |ui, app: &mut Option<App>| {
                    app.get_or_insert_with(|| App::new(ui.ctx(), files.clone()))
                        .show(ui);
                },
                None,
            );
        let mut driver = Self {
            harness,
            pointer: Pos2::ZERO,
            modifiers: Modifiers::NONE,
        };
        driver.app_mut().types_paths = true;
        driver.settle();
        driver
    }

    /// These polygons, at one pixel a unit, so that the grid's step is 10.
    pub fn with(shapes: &[Rings]) -> Self {
        let mut driver = Self::opening(&[]);
        driver.ctrl(Key::N);
        let named = (1..)
            .zip(shapes)
            .map(|(n, rings)| Shape::polygon(format!("Shape {n}"), rings.clone()));
        driver.app_mut().editor.open(Document::new(named));
        driver.app_mut().editor.camera.look_at(Point::ZERO, 1.0);
        driver.settle();
        driver
    }

    pub fn with_square() -> Self {
        Self::with(&[Rings::new([SQUARE])])
    }

    pub fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    pub fn app_mut(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn editor(&self) -> &Editor {
        &self.app().editor
    }

    pub fn shapes(&self) -> &[SceneShape] {
        self.editor().scene().shapes()
    }

    pub fn names(&self) -> Vec<&str> {
        self.shapes()
            .iter()
            .map(|shape| shape.details().name.as_str())
            .collect()
    }

    /// The front shape.
    pub fn shape(&self) -> &SceneShape {
        self.shapes().last().unwrap()
    }

    pub fn points(&self) -> Vec<[f64; 2]> {
        self.shape()
            .rings()
            .points()
            .iter()
            .map(|&point| point.into())
            .collect()
    }

    pub fn faults(&self) -> Vec<&'static str> {
        self.shapes()
            .iter()
            .filter_map(SceneShape::refusal)
            .flat_map(|r| &r.faults)
            .map(|f| f.kind())
            .collect()
    }

    /// Runs frames until no job is left.
    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        while self.app().is_working() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.harness.step();
        }
        self.harness.run_steps(3);
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.step();
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.modifiers = modifiers;
        self.send(Event::ModifiersChanged(modifiers));
    }

    pub fn hover(&mut self, world: impl Into<Point>) {
        let screen = self.editor().camera.screen_from_world(world.into());
        self.hover_screen(self.app().canvas_rect().min + vec2(screen.x as f32, screen.y as f32));
    }

    pub fn hover_screen(&mut self, position: Pos2) {
        self.pointer = position;
        self.send(Event::PointerMoved(position));
    }

    pub fn button(&mut self, button: PointerButton, pressed: bool) {
        self.send(Event::PointerButton {
            pos: self.pointer,
            button,
            pressed,
            modifiers: self.modifiers,
        });
    }

    pub fn press(&mut self, world: impl Into<Point>) {
        self.hover(world);
        self.button(PointerButton::Primary, true);
    }

    pub fn release(&mut self) {
        self.button(PointerButton::Primary, false);
    }

    pub fn click(&mut self, world: impl Into<Point>) {
        self.press(world);
        self.release();
    }

    /// Lets enough time pass that the next press is not a double one.
    pub fn pause(&mut self) {
        self.harness.run_steps(30);
    }

    pub fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        self.press(from);
        self.hover((Point::from(from) + Point::from(to)) * 0.5);
        self.hover(to);
        self.release();
    }

    pub fn draw(&mut self, tool: Key, ring: &[[f64; 2]]) {
        self.key(tool);
        for &point in ring.iter().chain(&ring[..1]) {
            self.click(point);
        }
        self.pause();
    }

    pub fn run(&mut self, command: Command) {
        self.app_mut().run(command);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.chord(Modifiers::COMMAND, key);
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types over the focused field, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
        self.key(Key::Enter);
    }

    /// Types into an empty text field.
    pub fn type_text(&mut self, field: &str, text: &str) {
        self.harness
            .get_by_role_and_label(Role::TextInput, field)
            .click();
        self.settle();
        self.enter(text);
    }

    pub fn enter_path(&mut self, path: &Path) {
        self.enter(path.to_str().unwrap());
    }

    /// Clicks the last widget with this name, which is the one in a dialog if there are two.
    pub fn choose(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    pub fn choose_containing(&mut self, text: &str) {
        self.harness
            .get_all_by_label_contains(text)
            .last()
            .unwrap()
            .click();
        self.settle();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }
}
