//! The export dialog, with a preview of the counts and the size.

use std::io::{self, Write};

use eframe::egui::{Label, RichText, Ui};

use super::fields::{self, POSITIVE};
use super::solid_view::likely_depth;
use super::task::Task;
use super::theme::Palette;
use crate::document::Layer;
use crate::editor::Editor;
use crate::formats::export::{Export, Format, Origin, Preset, Settings};

const FORMATS: [(Format, &str); 5] = [
    (Format::Json, "JSON"),
    (Format::Three, "three.js"),
    (Format::Glb, "glTF"),
    (Format::Obj, "OBJ"),
    (Format::Svg, "SVG"),
];
const PRESETS: [(Preset, &str); 5] = [
    (Preset::Three, "three.js"),
    (Preset::Godot, "Godot"),
    (Preset::Unity, "Unity"),
    (Preset::Bevy, "Bevy"),
    (Preset::Egui, "egui"),
];
const ORIGINS: [(Origin, &str); 3] = [
    (Origin::AsDrawn, "As drawn"),
    (Origin::Centre, "Centre"),
    (Origin::Corner, "Corner"),
];

/// Some settings, and the counts and size that they give, or why they cannot be used.
struct Preview {
    settings: Settings,
    /// The counts and the size that those give, or why they cannot be used.
    outcome: Result<String, String>,
}

/// The settings as the dialog has them, and what was last worked out for some.
pub(super) struct ExportForm {
    pub settings: Settings,
    preview: Option<Preview>,
    task: Option<Task<Preview>>,
}

struct Counter(u64);

impl Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn measure(shapes: &[Layer], settings: &Settings) -> Result<String, String> {
    let export = Export::of(shapes, settings).map_err(|error| error.to_string())?;
    let mut size = Counter(0);
    export
        .write(&mut size, None)
        .map_err(|error| error.to_string())?;
    Ok(format!(
        "{}, {}. {}",
        export.summary(),
        indicatif::DecimalBytes(size.0),
        export.notes.join(" ")
    ))
}

fn row<T>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let labelled = |ui: &mut Ui| {
        let width = ui.weak(name).rect.width();
        ui.add_space(62.0 - width);
        contents(ui)
    };
    ui.horizontal(labelled).inner
}

/// A row of choices that sets `value`. Returns whether one was clicked.
fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: &[(T, &str)],
) -> bool {
    let chosen = row(ui, name, |ui| fields::choice(ui, *value, choices));
    fields::set(value, chosen);
    chosen.is_some()
}

impl ExportForm {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            preview: None,
            task: None,
        }
    }

    pub fn is_measuring(&self) -> bool {
        self.task.is_some()
    }

    /// Returns whether the settings can be used, as far as is known.
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) -> bool {
        ui.heading("Export");
        self.frame_fields(ui);
        self.mesh_fields(ui, editor);
        self.show_preview(ui, editor)
    }

    fn frame_fields(&mut self, ui: &mut Ui) {
        let settings = &mut self.settings;
        let matching = PRESETS
            .into_iter()
            .map(|(preset, _)| preset)
            .find(|&preset| settings.clone().with_preset(preset, None) == *settings);
        if let Some(preset) = row(ui, "Preset", |ui| fields::choice(ui, matching, &PRESETS)) {
            *settings = settings.clone().with_preset(preset, None);
        }
        if choose(ui, "Format", &mut settings.format, &FORMATS) {
            settings.v_down = None;
        }
        choose(ui, "Origin", &mut settings.origin, &ORIGINS);
        choose(
            ui,
            "Y axis",
            &mut settings.y_down,
            &[(false, "Y up"), (true, "Y down")],
        );
        if settings.format == Format::Svg {
            choose(
                ui,
                "Draw",
                &mut settings.svg_triangles,
                &[(false, "The shapes"), (true, "Their triangles")],
            );
        } else {
            let mut v_down = settings.v_down.unwrap_or(settings.format == Format::Glb);
            if choose(
                ui,
                "Texture",
                &mut v_down,
                &[(false, "v runs up"), (true, "v runs down")],
            ) {
                settings.v_down = Some(v_down);
            }
            choose(
                ui,
                "Winding",
                &mut settings.clockwise,
                &[(false, "Counter-clockwise"), (true, "Clockwise")],
            );
        }
        let scale = row(ui, "Scale", |ui| {
            fields::number(
                ui,
                "Multiply lengths by",
                settings.scale,
                settings.scale / 8.0,
                POSITIVE,
            )
        });
        fields::set(&mut settings.scale, scale);
    }

    fn mesh_fields(&mut self, ui: &mut Ui, editor: &Editor) {
        let settings = &mut self.settings;
        if settings.format == Format::Svg {
            settings.extrude = None;
            return;
        }
        row(ui, "Solid", |ui| {
            if let Some(is_on) = fields::switch(ui, "Extrude", settings.extrude.is_some()) {
                settings.extrude = is_on.then(|| likely_depth(editor));
            }
            if let Some(depth) = &mut settings.extrude {
                let typed = fields::number(ui, "Depth", *depth, *depth / 8.0, POSITIVE);
                fields::set(depth, typed);
            }
        });
        if settings.format != Format::Three {
            let merge = row(ui, "Meshes", |ui| {
                fields::switch(ui, "Merge into one draw call", settings.merge)
            });
            fields::set(&mut settings.merge, merge);
        }
    }

    fn show_preview(&mut self, ui: &mut Ui, editor: &Editor) -> bool {
        if let Some(result) = Task::take_finished(&mut self.task) {
            self.preview = Some(result.unwrap_or_else(|crashed| Preview {
                settings: self.settings.clone(),
                outcome: Err(crashed.to_string()),
            }));
        }
        let fresh = self
            .preview
            .as_ref()
            .filter(|preview| preview.settings == self.settings);
        if fresh.is_none() && self.task.is_none() {
            let shapes = editor.document().shapes().clone();
            let settings = self.settings.clone();
            self.task = Some(Task::start(ui, move |_| Preview {
                outcome: measure(&shapes.to_vec(), &settings),
                settings,
            }));
        }
        let text = match self.preview.as_ref().map(|preview| &preview.outcome) {
            Some(Ok(text)) => RichText::new(text).weak(),
            Some(Err(why)) => RichText::new(why).color(Palette::of(ui).fault),
            None => RichText::new("Measuring…").weak(),
        };
        ui.add(Label::new(text).wrap());
        fresh.is_none_or(|preview| preview.outcome.is_ok())
    }
}
