//! The inspector: what can be set on the selection, and the figures of its mesh.

mod geometry;
mod look;
mod poses;
mod table;

use eframe::egui::{RichText, ScrollArea, Ui};

use super::theme::Palette;
use super::{App, fields, widgets};
use crate::document::LiveShape;
use crate::editor::{Command, Editor};
use crate::formats::report::fault_count;
use crate::geometry::wording::{capitalised, rounded};
use crate::geometry::{Bounds, Quality, Triangulator};
use crate::mesh::Outcome;

#[derive(Default)]
pub(super) struct InspectorState {
    /// The undo label of the field that is being changed. It is committed when the button comes up.
    open_edit: Option<&'static str>,
    totals: Option<Totals>,
    /// The selection that the table of points last scrolled to.
    followed: u64,
    pub posing: poses::Posing,
}

/// Sums over the selected shapes, or over all visible ones.
#[derive(Clone, Copy)]
struct Totals {
    generations: (u64, u64),
    bounds: Bounds,
    selected_vertices: usize,
    shapes: usize,
    vertices: usize,
    triangles: usize,
    area: f64,
    smallest_angle: Option<f64>,
}

impl Totals {
    fn of(editor: &Editor, generations: (u64, u64)) -> Self {
        let (document, selection) = (editor.document(), editor.selection());
        let shapes: Vec<&LiveShape> = if selection.is_empty() {
            document.visible().collect()
        } else {
            selection.ids().map(|id| &document[id]).collect()
        };
        let statistics = shapes.iter().filter_map(|shape| shape.statistics());
        Self {
            generations,
            bounds: editor.selection_bounds(),
            selected_vertices: selection.iter().map(|(_, vertices)| vertices.len()).sum(),
            shapes: shapes.len(),
            vertices: shapes.iter().map(|shape| shape.positions().len()).sum(),
            triangles: shapes.iter().map(|shape| shape.triangles().len()).sum(),
            area: statistics.clone().map(|statistics| statistics.area).sum(),
            smallest_angle: statistics.map(|statistics| statistics.smallest_angle()).min_by(f64::total_cmp),
        }
    }
}

impl App {
    /// Ends the undo step of a field that was being changed.
    pub(super) fn commit_field(&mut self) {
        self.inspector.open_edit.take().into_iter().for_each(|label| self.editor.commit(label));
    }

    pub(super) fn inspector(&mut self, ui: &mut Ui) {
        let generations = (self.editor.document().generation(), self.editor.selection_generation());
        let cached = self.inspector.totals.filter(|totals| totals.generations == generations);
        let totals = *self.inspector.totals.insert(cached.unwrap_or_else(|| Totals::of(&self.editor, generations)));
        ui.add_space(4.0);
        let height = ui.available_height();
        ScrollArea::vertical().id_salt("inspector").auto_shrink(false).show(ui, |ui| {
            // Room for the scroll bar.
            ui.set_max_width(ui.available_width() - 6.0);
            // A half-typed number must never land on another selection.
            ui.push_id(generations.1, |ui| {
                let is_posed = self.editor.posable().is_some_and(LiveShape::is_posed);
                if !self.editor.selection().is_empty() {
                    let is_free = self.editor.selection().ids().any(|id| !self.editor.document()[id].details().locked);
                    ui.add_enabled_ui(is_free, |ui| self.geometry_settings(ui, totals));
                    ui.separator();
                    if is_posed {
                        self.pose_settings(ui);
                        ui.separator();
                    }
                    if !self.editor.selection().has_vertices() {
                        self.look_settings(ui);
                        ui.separator();
                    }
                }
                if self.editor.view.is_clean {
                    self.backdrop_setting(ui);
                    ui.separator();
                }
                self.figures(ui, totals);
                if !is_posed {
                    self.pose_settings(ui);
                }
            });
            self.point_table(ui, height);
        });
        if !ui.input(|input| input.pointer.any_down()) {
            self.commit_field();
        }
    }

    /// Makes a field's edit, unless a gesture on the canvas has the open transaction.
    fn field_edit(&mut self, label: &'static str, edit: impl FnOnce(&mut Editor)) {
        if self.editor.is_idle() {
            self.inspector.open_edit = Some(label);
            edit(&mut self.editor);
            self.context.request_repaint();
        }
    }

    fn figures(&mut self, ui: &mut Ui, totals: Totals) {
        widgets::heading(ui, if self.editor.selection().is_empty() { "Document" } else { "Mesh" });
        let only = self.editor.selection().only_shape().and_then(|id| self.editor.document().get(id));
        if only.is_none() {
            widgets::figure(ui, "Shapes", totals.shapes.to_string());
        }
        widgets::figure(ui, "Vertices", totals.vertices.to_string());
        widgets::figure(ui, "Triangles", totals.triangles.to_string());
        widgets::figure(ui, "Area", totals.smallest_angle.map_or("–".to_owned(), |_| rounded(totals.area)));
        let degrees = |angle: f64| match angle {
            0.1.. => format!("{angle:.1}°"),
            0.001.. => format!("{angle:.3}°"),
            _ => format!("{angle:.1e}°"),
        };
        widgets::figure(ui, "Smallest angle", totals.smallest_angle.map_or("–".to_owned(), degrees));
        let Some(shape) = only else { return };

        let triangulator = match shape.mesh().map(|mesh| mesh.triangulator()) {
            _ if shape.triangles().is_empty() => "–",
            None => "circle slices",
            Some(Triangulator::Earcutr) => "earcutr, certified",
            Some(Triangulator::Sweep) => "plane sweep",
            Some(Triangulator::Stored) => "saved buffer, certified",
        };
        widgets::figure(ui, "Triangulator", triangulator);
        let palette = Palette::of(ui);
        let (state, color) = match shape.outcome() {
            Outcome::Kept => ("kept".to_owned(), palette.good),
            Outcome::Mended => ("mended nearby".to_owned(), palette.caution),
            Outcome::Rebuilt => ("fresh".to_owned(), palette.text),
            Outcome::Deferred => ("being built".to_owned(), palette.weak),
            Outcome::Refused => {
                (format!("refused, {}", shape.refusal().map(fault_count).unwrap_or_default()), palette.fault)
            }
        };
        widgets::figure(ui, "Index buffer", RichText::new(capitalised(&state)).color(color)).on_hover_text(
            "What the last edit did to the triangles. A drag keeps them for as long as none would fold.",
        );
        if shape.mesh().is_some() {
            let (id, quality, tolerance) = (shape.id(), shape.quality(), shape.path().map(|path| path.tolerance));
            if let Some(typed) = tolerance.and_then(|shown| {
                ui.horizontal(|ui| fields::number(ui, "Curve tolerance", shown, shown / 4.0, fields::POSITIVE)).inner
            }) {
                self.field_edit("Change tolerance", |editor| {
                    editor.edit().edit_path(id, |path| (path.tolerance, path.steps) = (typed, Vec::new()))
                });
            }
            let switch = |ui: &mut Ui| ui.scope(|ui| fields::switch(ui, "Delaunay", quality == Quality::Delaunay));
            let (delaunay, ()) = fields::pair(ui, switch, |ui| self.command_button(ui, Command::Retriangulate));
            delaunay.response.on_hover_text("The fattest triangles on the same vertices. They survive longer drags.");
            if let Some(is_on) = delaunay.inner.filter(|_| self.editor.is_idle()) {
                self.editor.retriangulate_selection(Some(if is_on { Quality::Delaunay } else { Quality::Fast }));
            }
        }
    }
}
