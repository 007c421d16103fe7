//! The export dialog, with a preview of the counts and the size, and exporting again.

use std::io::{self, Write};
use std::path::PathBuf;

use eframe::egui::{Label, RichText, Ui};

use super::App;
use super::dialogs::Dialog;
use super::fields::{self, POSITIVE};
use super::jobs::Hold;
use super::session::{Purpose, file_name};
use super::theme::Palette;
use crate::document::Shape;
use crate::formats::export::{Export, Format, Origin, Preset, Settings};
use crate::formats::files;
use crate::geometry::wording::listed;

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
const ORIGINS: [(Origin, &str); 3] =
    [(Origin::AsDrawn, "As drawn"), (Origin::Centre, "Centre"), (Origin::Corner, "Corner")];

/// Some settings, and the counts and size that they give, or why they cannot be used.
pub(super) type Preview = (Settings, Result<String, String>);

/// The settings as the dialog has them, and what was last worked out for some.
pub(super) struct Form {
    pub settings: Settings,
    preview: Option<Preview>,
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

fn preview(shapes: &[Shape], settings: &Settings) -> Result<String, String> {
    let (export, mut size) = (Export::of(shapes, settings).map_err(|error| error.to_string())?, Counter(0));
    export.write(&mut size, None).map_err(|error| error.to_string())?;
    Ok(format!("{}, {}. {}", export.summary(), indicatif::DecimalBytes(size.0), export.notes.join(" ")))
}

fn row<T>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let labelled = |ui: &mut Ui| {
        let width = ui.weak(name).rect.width();
        ui.add_space(62.0 - width);
        contents(ui)
    };
    ui.horizontal(labelled).inner
}

impl App {
    /// Opens the dialog, or with `again` repeats the last export if there was one.
    pub(super) fn begin_export(&mut self, again: bool) {
        let refused = self.editor.document().refused().filter(|shape| shape.details().is_exported());
        let names: Vec<String> = refused.map(|shape| format!("“{}”", shape.details().name)).collect();
        if !names.is_empty() {
            let (verb, them) = if names.len() == 1 { ("is", "it") } else { ("are", "them") };
            let text = format!(
                "Nothing was exported, because {} {verb} refused. Fix the faults, or hide {them}.",
                listed(names.into_iter())
            );
            self.dialog = Some(Dialog::Refused(text));
            return;
        }
        match self.session.last_export.is_some() && again {
            true => self.use_path(self.session.suggestion(&Purpose::Export), Purpose::Export, false),
            false => {
                let form = Form { settings: self.session.export.clone(), preview: None };
                (self.dialog, self.export_preview) = (Some(Dialog::Export(Box::new(form))), None);
            }
        }
    }

    pub(super) fn set_export_settings(&mut self, settings: Settings) {
        self.session.has_other_changes |= settings != self.session.export;
        self.session.export = settings;
        self.recovery.touch();
    }

    /// Returns whether the settings can be used, as far as is known.
    pub(super) fn export_form(&mut self, ui: &mut Ui, Form { settings, preview: shown }: &mut Form) -> bool {
        ui.heading("Export");
        let matching = PRESETS
            .into_iter()
            .map(|preset| preset.0)
            .find(|&preset| settings.clone().with_preset(preset, None) == *settings);
        let preset =
            row(ui, "Preset", |ui| fields::choice(ui, matching, &PRESETS.map(|(preset, name)| (Some(preset), name))));
        preset.flatten().into_iter().for_each(|preset| *settings = settings.clone().with_preset(preset, None));
        let format = row(ui, "Format", |ui| fields::choice(ui, settings.format, &FORMATS));
        format.into_iter().for_each(|format| (settings.format, settings.v_down) = (format, None));
        settings.origin =
            row(ui, "Origin", |ui| fields::choice(ui, settings.origin, &ORIGINS)).unwrap_or(settings.origin);
        settings.y_down =
            row(ui, "Y axis", |ui| fields::choice(ui, settings.y_down, &[(false, "Y up"), (true, "Y down")]))
                .unwrap_or(settings.y_down);
        if settings.format == Format::Svg {
            let choices = [(false, "The shapes"), (true, "Their triangles")];
            (settings.svg_triangles, settings.extrude) = (
                row(ui, "Draw", |ui| fields::choice(ui, settings.svg_triangles, &choices))
                    .unwrap_or(settings.svg_triangles),
                None,
            );
        } else {
            let v_down = settings.v_down.unwrap_or(settings.format == Format::Glb);
            settings.v_down =
                row(ui, "Texture", |ui| fields::choice(ui, v_down, &[(false, "v runs up"), (true, "v runs down")]))
                    .or(settings.v_down);
            let windings = [(false, "Counter-clockwise"), (true, "Clockwise")];
            settings.clockwise = row(ui, "Winding", |ui| fields::choice(ui, settings.clockwise, &windings))
                .unwrap_or(settings.clockwise);
        }
        let scale =
            |ui: &mut Ui| fields::number(ui, "Multiply lengths by", settings.scale, settings.scale / 8.0, POSITIVE);
        settings.scale = row(ui, "Scale", scale).unwrap_or(settings.scale);
        if settings.format != Format::Svg {
            let depth = |ui: &mut Ui| {
                let switch = fields::switch(ui, "Extrude", settings.extrude.is_some());
                (switch, settings.extrude.and_then(|depth| fields::number(ui, "Depth", depth, depth / 8.0, POSITIVE)))
            };
            let (switch, depth) = row(ui, "Solid", depth);
            settings.extrude = switch.map_or(depth.or(settings.extrude), |is_on| is_on.then(|| self.likely_depth()));
        }
        if !matches!(settings.format, Format::Svg | Format::Three) {
            settings.merge = row(ui, "Meshes", |ui| fields::switch(ui, "Merge into one draw call", settings.merge))
                .unwrap_or(settings.merge);
        }
        *shown = self.export_preview.take().or(shown.take());
        let fresh = shown.as_ref().filter(|shown| shown.0 == *settings).map(|shown| &shown.1);
        if fresh.is_none() && !self.is_working() {
            let (shapes, settings) = (self.editor.document().snapshot(), settings.clone());
            ui.request_repaint();
            self.spawn(Hold::Nothing, move |progress| {
                progress.report("Measuring the export…", 0.3);
                let preview = preview(&shapes, &settings);
                move |app: &mut App| app.export_preview = Some((settings, preview))
            });
        }
        let text = match shown.as_ref().map(|shown| &shown.1) {
            Some(Ok(text)) => RichText::new(text).weak(),
            Some(Err(why)) => RichText::new(why).color(Palette::of(ui).fault),
            None => RichText::new("Measuring…").weak(),
        };
        ui.add(Label::new(text).wrap());
        !matches!(fresh, Some(Err(_)))
    }

    pub(super) fn export_to(&mut self, path: PathBuf, shapes: Vec<Shape>) {
        let settings = self.session.export.clone();
        self.spawn(Hold::Nothing, move |progress| {
            progress.report("Certifying the meshes…", 0.1);
            let written = Export::of(&shapes, &settings).map_err(|error| error.to_string()).and_then(|export| {
                progress.report(format!("Writing {}…", file_name(&path)), 0.5);
                let folder = files::folder_of(&path);
                files::write(&path, |out| export.write(&mut progress.guard(out), folder.as_deref()))
                    .map_err(|error| error.to_string())?;
                Ok(format!("Exported {} to {}. {}", export.summary(), file_name(&path), export.notes.join(" ")))
            });
            move |app: &mut App| match written {
                Ok(message) => {
                    app.tell(message.trim_end());
                    (app.session.last_export, app.session.has_exported) = (std::path::absolute(path).ok(), true);
                }
                Err(error) => app.fail(error),
            }
        });
    }
}
