//! Draws a foreign mesh, and lights up hazards and the flaws of an audit.

use std::sync::Arc;

use eframe::egui::epaint::{Mesh, TessellationOptions, Tessellator};
use eframe::egui::{Shape, Stroke};

use super::pen::{Pen, Thinning};
use crate::editor::Camera;
use crate::geometry::{Bounds, Finding, FindingKind, edges_of};
use crate::ui::analysis::Audited;

/// The most triangles and edges of findings that are lit in one frame.
const BUDGET: usize = 6000;
/// Past this many triangles in view, their edges would only be noise.
const MOST_WIRED: usize = 8000;

/// The audited triangles on screen, built again only when they or the view change.
#[derive(Default)]
pub(super) struct ForeignTriangles {
    built: Option<Built>,
}

struct Built {
    audited: Arc<Audited>,
    camera: Camera,
    is_dark: bool,
    mesh: Arc<Mesh>,
}

impl ForeignTriangles {
    /// They are translucent, so that overlaps are darker and gaps are empty.
    pub fn paint(&mut self, pen: &Pen, audited: Option<&Arc<Audited>>) {
        let is_dark = pen.palette.canvas.r() < 128;
        self.built.take_if(|built| {
            !audited.is_some_and(|now| Arc::ptr_eq(now, &built.audited))
                || built.camera != pen.camera
                || built.is_dark != is_dark
        });
        let Some(audited) = audited else { return };
        let built = self.built.get_or_insert_with(|| Built {
            audited: Arc::clone(audited),
            camera: pen.camera,
            is_dark,
            mesh: Arc::new(build(pen, audited)),
        });
        pen.painter.add(Shape::Mesh(Arc::clone(&built.mesh)));
    }
}

fn build(pen: &Pen, audited: &Audited) -> Mesh {
    let corners = audited
        .mesh
        .triangles
        .iter()
        .map(|triangle| triangle.map(|vertex| audited.mesh.positions[vertex as usize]));
    let in_view: Vec<_> = corners
        .filter(|&corners| Bounds::of(corners).meets(pen.window))
        .collect();
    let mut mesh = pen.mesh_of(
        in_view.iter().copied(),
        pen.palette.weak.gamma_multiply(0.3),
    );
    let mut lines = Tessellator::new(
        pen.painter.pixels_per_point(),
        TessellationOptions::default(),
        [1, 1],
        Vec::new(),
    );
    let stroke = Stroke::new(1.0, pen.palette.text.gamma_multiply(0.35));
    let edges = in_view
        .iter()
        .filter(|_| in_view.len() <= MOST_WIRED)
        .flat_map(|corners| edges_of(corners));
    for ends in edges.filter_map(|edge| pen.clip_segment(edge)) {
        lines.tessellate_line_segment(ends, stroke, &mut mesh);
    }
    mesh
}

pub(super) fn paint(pen: &Pen, findings: &[Finding], emphasised: Option<usize>) {
    let mut budget = BUDGET;
    let mut thinning = Thinning::new(12.0, 12.0);
    let others = findings.iter().map(|finding| (finding, false));
    for (finding, is_emphasised) in
        others.chain(emphasised.and_then(|number| Some((findings.get(number)?, true))))
    {
        let color = if finding.kind == FindingKind::Gap {
            pen.palette.accent
        } else {
            pen.palette.caution
        };
        let (strength, width, room) = if is_emphasised {
            (0.5, 2.6, BUDGET)
        } else {
            (0.3, 1.3, budget)
        };
        pen.triangles(
            finding.fill.iter().copied().take(room),
            color.gamma_multiply(strength),
        );
        for &edge in finding.edges.iter().take(room) {
            pen.segment(edge, width, color);
        }
        budget = budget.saturating_sub(finding.fill.len() + finding.edges.len());
        if let Some(at) = pen
            .visible(finding.at)
            .filter(|&at| is_emphasised || thinning.admits(at))
        {
            pen.painter.circle_stroke(
                at,
                if is_emphasised { 9.0 } else { 4.5 },
                Stroke::new(1.8, color),
            );
        }
    }
}
