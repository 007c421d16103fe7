//! The inspector: what can be set on the selection, and the figures of its mesh.

use eframe::egui::{DragValue, RichText, ScrollArea, Ui, color_picker, vec2};

use super::theme::Palette;
use super::{App, widgets};
use crate::document::{Color, LiveShape, ShapeId};
use crate::editor::{Command, Editor};
use crate::formats::report::fault_count;
use crate::geometry::wording::{capitalised, counted, ring_name, rounded};
use crate::geometry::{Bounds, Exact, MAX_COORDINATE, Point, Quality, Triangulator};
use crate::mesh::{Circle, Outcome};

/// More segments than this would make the radius handle drop frames.
const MOST_SEGMENTS_OFFERED: u32 = 65_534;

#[derive(Default)]
pub(super) struct InspectorState {
    /// The undo label of the field that is being changed. It is committed when the button comes up.
    open_edit: Option<&'static str>,
    totals: Option<Totals>,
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
        ui.separator();
        ScrollArea::vertical().id_salt("inspector").auto_shrink(false).show(ui, |ui| {
            // A half-typed number must never land on another selection.
            ui.push_id(generations.1, |ui| {
                if !self.editor.selection().is_empty() {
                    self.settings(ui, totals);
                    ui.add_space(2.0);
                    ui.separator();
                }
            });
            self.figures(ui, totals);
        });
        if !ui.input(|input| input.pointer.any_down()) {
            self.commit_field();
        }
    }

    /// The editor, for a field's edit. It gives up any gesture, which would share the transaction.
    fn field_edit(&mut self, label: &'static str) -> &mut Editor {
        if self.inspector.open_edit.replace(label).is_none() {
            self.editor.cancel_gesture();
        }
        self.context.request_repaint();
        &mut self.editor
    }

    fn settings(&mut self, ui: &mut Ui, totals: Totals) {
        let only = self.editor.selection().only_shape();
        let (title, position) = self.subject(totals);
        widgets::heading(ui, &title);
        let step = self.editor.grid().step();
        let typed = pair(ui, ["X", "Y"], |ui, axis, name| number(ui, name, <[f64; 2]>::from(position)[axis], step));
        if typed != [None, None] {
            let target = Point::new(typed[0].unwrap_or(position.x), typed[1].unwrap_or(position.y));
            self.field_edit("Move").move_selection(position, target);
        }
        if let Some(id) = only {
            self.shape_settings(ui, id);
        }
    }

    /// What is selected, and the point that stands for it: a vertex, a circle's centre, or the box's least corner.
    fn subject(&self, totals: Totals) -> (String, Point) {
        let corner = if totals.bounds.is_empty() { Point::ZERO } else { totals.bounds.min };
        let Some(shape) = self.editor.selection().only_shape().map(|id| &self.editor.document()[id]) else {
            return (counted(totals.shapes, "shape"), corner);
        };
        let first = self.editor.selection().vertices(shape.id()).and_then(|vertices| vertices.first().copied());
        let place = |vertex| shape.rings().place(vertex);
        match (first, self.editor.selected_edge(), shape.circle()) {
            (Some(vertex), ..) if totals.selected_vertices == 1 => (
                format!("Point {} of {}", place(vertex).index, ring_name(place(vertex).ring)),
                shape.rings().point(vertex),
            ),
            (_, Some((_, edge)), _) => {
                (format!("Edge {} of {}", place(edge).index, ring_name(place(edge).ring)), corner)
            }
            (Some(_), ..) => (counted(totals.selected_vertices, "point"), corner),
            (.., Some(circle)) => ("Circle".to_owned(), circle.center),
            _ => ("Polygon".to_owned(), corner),
        }
    }

    fn shape_settings(&mut self, ui: &mut Ui, id: ShapeId) {
        let shape = &self.editor.document()[id];
        let (circle, quality, Color(mut color)) =
            (shape.circle(), shape.polygon().map(|mesh| mesh.quality()), shape.details().color);
        if let Some(circle) = circle {
            let (step, mut segments) = (self.editor.grid().step(), circle.segments);
            let [radius, _] = pair(ui, ["Radius", "Segments"], |ui, column, name| match column {
                0 => number(ui, name, circle.radius, step).filter(|&radius| radius > 0.0),
                _ => {
                    let field =
                        DragValue::new(&mut segments).range(3..=MOST_SEGMENTS_OFFERED).clamp_existing_to_range(false);
                    labelled(ui, name, field.speed(0.2));
                    None
                }
            });
            if radius.is_some() || segments != circle.segments {
                let changed = Circle { radius: radius.unwrap_or(circle.radius), segments, ..circle };
                self.field_edit("Change circle").edit().set_circle(id, changed);
            }
        }
        ui.horizontal(|ui| {
            let label = ui.weak("Fill");
            let response = color_picker::color_edit_button_srgb(ui, &mut color).labelled_by(label.id);
            if response.changed() {
                self.field_edit("Change colour").edit().edit_details(id, |details| details.color = Color(color));
            }
            let Some(quality) = quality else { return };
            let mut delaunay = quality == Quality::Delaunay;
            ui.add_space(18.0);
            let hint = "The fattest triangles on the same vertices. They survive longer drags.";
            if ui.checkbox(&mut delaunay, "Delaunay").on_hover_text(hint).changed() {
                self.editor.cancel_gesture();
                self.editor.retriangulate_selection(Some(if delaunay { Quality::Delaunay } else { Quality::Fast }));
            }
        });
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
        let degrees = |angle: f64| if angle < 0.1 { format!("{angle:.1e}°") } else { format!("{angle:.1}°") };
        widgets::figure(ui, "Smallest angle", totals.smallest_angle.map_or("–".to_owned(), degrees));
        let Some(shape) = only else { return };

        let triangulator = match shape.polygon().map(|mesh| mesh.triangulator()) {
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
        ui.add_space(2.0);
        match (shape.circle(), shape.refusal()) {
            (Some(_), _) => self.command_button(ui, Command::ConvertToPolygon),
            (None, None) => self.command_button(ui, Command::Retriangulate),
            (None, Some(_)) => {}
        }
    }
}

/// Two fields side by side.
fn pair<T>(ui: &mut Ui, names: [&str; 2], mut field: impl FnMut(&mut Ui, usize, &str) -> T) -> [T; 2] {
    ui.columns(2, |columns| {
        [0, 1].map(|column| columns[column].horizontal(|ui| field(ui, column, names[column])).inner)
    })
}

fn labelled(ui: &mut Ui, name: &str, field: DragValue) -> eframe::egui::Response {
    let label = ui.weak(name);
    ui.spacing_mut().button_padding.x = 6.0;
    let size = vec2(ui.available_width(), 24.0);
    ui.add_sized(size, field.update_while_editing(false).clip_text(true)).labelled_by(label.id)
}

/// A coordinate that is shown and typed exactly. Returns a new value.
fn number(ui: &mut Ui, name: &str, shown: f64, step: f64) -> Option<f64> {
    let mut typed = None;
    let field = DragValue::from_get_set(|new| {
        typed = new.or(typed);
        typed.unwrap_or(shown)
    });
    let parse =
        |text: &str| text.trim().replace('−', "-").parse().ok().filter(|value: &f64| value.abs() <= MAX_COORDINATE);
    labelled(
        ui,
        name,
        field.speed(step / 8.0).custom_formatter(|value, _| Exact(value).to_string()).custom_parser(parse),
    );
    typed.filter(|&value| value != shown && value.abs() <= MAX_COORDINATE)
}
