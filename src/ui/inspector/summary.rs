//! What the inspector shows of many shapes at once, worked out when they change and not in every frame.

use crate::document::Style;
use crate::editor::Editor;
use crate::geometry::Bounds;
use crate::mesh::Statistics;
use crate::scene::SceneShape;
use crate::ui::fields::common;

/// Sums over the selected shapes and all within them, or over the document.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub shapes: usize,
    pub vertices: usize,
    pub triangles: usize,
    pub area: f64,
    pub smallest_angle: Option<f64>,
}

impl Totals {
    fn add(&mut self, shape: &SceneShape) {
        let [vertices, triangles] = shape.mesh_counts();
        self.shapes += usize::from(shape.is_figure());
        self.vertices += vertices;
        self.triangles += triangles;
        if shape.is_painted() && shape.is_drawn_live() {
            if let Some(statistics) = shape.statistics() {
                self.measure(statistics);
            }
        } else if let Ok(meshes) = shape.meshes() {
            for fill in meshes
                .fills
                .iter()
                .filter(|fill| !fill.triangles.is_empty())
            {
                self.measure(Statistics::of(&fill.positions, fill.own_triangles()));
            }
        }
    }

    fn measure(&mut self, statistics: Statistics) {
        self.area += statistics.area;
        self.smallest_angle = Some(
            statistics
                .smallest_angle()
                .min(self.smallest_angle.unwrap_or(f64::MAX)),
        );
    }
}

/// The styles that a change goes to.
#[derive(Default)]
pub(super) struct Styles {
    pub all: Vec<Style>,
    /// Whether no shape has ends.
    pub are_closed: bool,
    pub are_round: bool,
}

impl Styles {
    fn of(editor: &Editor) -> Self {
        let shapes = editor.styled();
        let mut all: Vec<&Style> = shapes.iter().map(|shape| &shape.details().style).collect();
        all.dedup();
        Self {
            all: all.into_iter().cloned().collect(),
            are_closed: !shapes.iter().any(|shape| shape.is_open()),
            are_round: shapes.iter().all(|shape| shape.is_round()),
        }
    }

    /// A property, unless the shapes differ in it.
    pub fn common<T: PartialEq>(&self, property: impl Fn(&Style) -> T) -> Option<T> {
        common(self.all.iter().map(property))
    }
}

#[derive(Default)]
pub(super) struct Summary {
    scene_generation: u64,
    selection_generation: u64,
    pub bounds: Bounds,
    pub selected_vertices: usize,
    pub totals: Totals,
    pub styles: Styles,
    /// Whether the styles are from before a drag.
    has_stale_styles: bool,
}

impl Summary {
    pub fn refresh(&mut self, editor: &Editor) {
        let scene = editor.scene();
        let selection = editor.selection();
        let is_same_selection = self.selection_generation == editor.selection_generation();
        let is_current = is_same_selection && self.scene_generation == scene.generation();
        if !is_current || self.has_stale_styles {
            self.has_stale_styles = is_same_selection && editor.is_dragging();
            if !self.has_stale_styles {
                self.styles = Styles::of(editor);
            }
        }
        if is_current {
            return;
        }
        self.scene_generation = scene.generation();
        self.selection_generation = editor.selection_generation();
        self.bounds = editor.selection_bounds();
        self.selected_vertices = selection.iter().map(|(_, vertices)| vertices.len()).sum();
        self.totals = Totals::default();
        let shapes = if selection.is_empty() {
            vec![scene.shapes()]
        } else {
            selection.ids().map(|id| scene.subtree(id)).collect()
        };
        for shape in shapes
            .into_iter()
            .flatten()
            .filter(|shape| !shape.is_hidden())
        {
            self.totals.add(shape);
        }
    }
}
