//! Our own time in a frame: input, editing, panels and egui's tessellation, without the GL driver.

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};
use shapewright::document::{Document, Layer, Shape};
use shapewright::editor::Selection;
use shapewright::geometry::{Point, Rings};
use shapewright::ui::App;

use crate::Options;
use crate::families::{FAMILIES, generate};
use crate::scoreboard::{self, Scoreboard, Target};
use crate::timing::{once, percentile};

const FRAMES: u16 = 240;
const ACTIONS: [&str; 4] = ["hover", "pan", "zoom", "drag"];

struct Window {
    context: Context,
    app: App,
    clock: f64,
}

impl Window {
    /// Shows the shapes, with the last one selected.
    fn showing(shapes: &[Rings]) -> Self {
        let context = Context::default();
        let mut window = Self {
            app: App::new(&context, Vec::new()),
            context,
            clock: 0.0,
        };
        let shapes: Vec<_> = shapes
            .iter()
            .map(|rings| Layer::from(Shape::polygon("Shape", rings.clone())))
            .collect();
        let selection = Selection::inside(shapes.last().map(Layer::id));
        window.app.editor.open(Document::new(shapes));
        window.app.editor.select(selection);
        for _ in 0..4 {
            window.frame(Vec::new());
        }
        window
    }

    fn frame(&mut self, events: Vec<Event>) -> f64 {
        self.clock += 1.0 / 60.0;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 800.0)));
        let input = RawInput {
            screen_rect,
            time: Some(self.clock),
            events,
            ..RawInput::default()
        };
        once(|| {
            let mut output = self.context.run_ui(input, |ui| self.app.show(ui));
            output.textures_delta.clear();
            self.context
                .tessellate(output.shapes, output.pixels_per_point)
        })
    }

    /// The median frame of an action that starts on a vertex of the selected shape.
    fn time(&mut self, action: &str) -> f64 {
        let shape = self
            .app
            .editor
            .scene()
            .shapes()
            .last()
            .expect("there is a shape");
        let vertex = self
            .app
            .editor
            .camera
            .screen_from_world(shape.rings().point(shape.rings().points().len() as u32 / 3));
        let start = self.app.canvas_rect().min + vec2(vertex.x as f32, vertex.y as f32);
        let mut events = vec![Event::PointerMoved(start)];
        let held = [
            ("pan", PointerButton::Middle),
            ("drag", PointerButton::Primary),
        ]
        .into_iter()
        .find(|h| h.0 == action);
        let modifiers = Modifiers::NONE;
        events.extend(held.map(|(_, button)| Event::PointerButton {
            pos: start,
            button,
            pressed: true,
            modifiers,
        }));
        self.frame(events);
        let frames = (0..FRAMES).map(|frame| {
            let (sin, cos) = (f32::from(frame) * 0.1).sin_cos();
            self.frame(vec![match action {
                "zoom" => Event::Zoom(if frame < FRAMES / 2 { 1.05 } else { 1.0 / 1.05 }),
                _ => Event::PointerMoved(start + 20.0 * vec2(sin, 1.0 - cos)),
            }])
        });
        percentile(&mut frames.collect::<Vec<_>>(), 0.5)
    }
}

pub fn run(options: &Options, board: &mut Scoreboard) {
    scoreboard::heading(
        "Our time in a frame (ms)",
        ["document"].into_iter().chain(ACTIONS),
    );
    let measure = |name: &str, shapes: &[Rings]| {
        let times = ACTIONS.map(|action| {
            (0..3)
                .map(|_| Window::showing(shapes).time(action))
                .fold(f64::MAX, f64::min)
        });
        scoreboard::figures(name, times.map(|time| 1e3 * time));
        times
    };
    let small = generate(FAMILIES[0].1, 10, options.seed);
    let placed = |number: u32| {
        let offset = Point::new(f64::from(number % 50), f64::from(number / 50)) * 2000.0;
        Rings::new([small.points().iter().map(|&point| point + offset)])
    };
    let base = measure("one shape of 10 points", std::slice::from_ref(&small));
    let large = options.families().map(|(name, family)| {
        (
            format!("{name} 100000"),
            vec![generate(family, 100_000, options.seed)],
        )
    });
    let mut cases = Vec::new();
    for (name, shapes) in
        large.chain([("2,000 shapes".to_owned(), (0..2000).map(placed).collect())])
    {
        let times = measure(&name, &shapes);
        cases.extend((0..4).map(|action| {
            (
                times[action] / base[action],
                format!("{name}, {}", ACTIONS[action]),
            )
        }));
    }
    board.mean(
        "frame: time over that of a ten-point shape",
        Target::AtMost(2.0),
        &cases,
    );
    board.worst(
        "frame: time over that of a ten-point shape",
        Target::AtMost(2.0),
        &cases,
    );
}
