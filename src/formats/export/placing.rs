//! Scales, moves, rounds, extrudes and stacks one mesh, as the settings and the format ask.

use rustc_hash::FxHashSet;

use super::{Batch, ExportError, Format, Layer, Origin, Part, Settings, morphs};
use crate::geometry::{Bounds, Point};
use crate::mesh::Solid;

/// Rounding may move a point by this share of the export's size before it counts as crushed.
const MOST_ERROR: f64 = 2e-4;
/// Where a ring turns by less than this many degrees, it is taken for a curve even if it is a polygon's.
const SMOOTH_TURN: f64 = 20.0;

pub(super) struct Placing<'a> {
    settings: &'a Settings,
    origin: Point,
    /// The placed box around everything.
    whole: Bounds,
    /// Whether all meshes must share their own origin.
    merges: bool,
    /// The height of one level, in the document's units.
    step: f64,
}

impl<'s> Placing<'s> {
    pub fn new(settings: &'s Settings, bounds: Bounds, step: f64, merges: bool) -> Self {
        let origin = match settings.origin {
            Origin::AsDrawn => Point::ZERO,
            Origin::Centre => bounds.center(),
            Origin::Corner => Point::new(bounds.min.x, if settings.y_down { bounds.max.y } else { bounds.min.y }),
        };
        let placing = Self { settings, origin, whole: bounds, merges, step };
        Self { whole: Bounds::between(placing.place(bounds.min), placing.place(bounds.max)), ..placing }
    }

    fn place(&self, point: Point) -> Point {
        let placed = (point - self.origin) * self.settings.scale;
        if self.settings.y_down { Point::new(placed.x, 0.0 - placed.y) } else { placed }
    }

    /// The batch of one part, and how many of its triangles rounding has cost.
    pub fn batch<'a>(&self, layer: Layer<'a>) -> Result<(Batch<'a>, usize), ExportError> {
        let Layer { shape, is_border, mut mesh, level } = layer;
        let lift = self.step * f64::from(level) * self.settings.scale;
        let repeats = shape.details.style.repeats(&mesh);
        let (settings, name) =
            (self.settings, format!("{}{}", shape.details.name, if is_border { " border" } else { "" }));
        let round = |value: f64| if settings.format.is_single() { f64::from(value as f32) } else { value };
        let drawn = Bounds::of(mesh.positions.iter().copied());
        let own = Bounds::between(self.place(drawn.min), self.place(drawn.max));
        let area = if self.merges { self.whole } else { own };
        let is_far = settings.format == Format::Glb && area.center().magnitude() > 64.0 * area.extent();
        let offset = if is_far { area.center() } else { Point::ZERO };
        let place = |point: Point| Point::from(<[f64; 2]>::from(self.place(point) - offset).map(round)).flushed();

        let mut poses = if settings.format.has_poses() { morphs::of_fill(shape, &mesh)? } else { Vec::new() };
        for (point, &rest) in poses.iter_mut().flat_map(|pose| pose.points.iter_mut().zip(&mesh.positions)) {
            // glTF stores how far a vertex moves, so that is what is rounded.
            let base = if settings.format == Format::Glb { place(rest) } else { Point::ZERO };
            *point = base + Point::from(<[f64; 2]>::from(place(*point) - base).map(round));
        }
        let moved = mesh.positions.iter_mut().map(|point| {
            let wanted = self.place(*point) - offset;
            *point = place(*point);
            (*point - wanted).magnitude()
        });
        let error = moved.fold(0.0, f64::max);
        if !mesh.positions.iter().chain(poses.iter().flat_map(|pose| &pose.points)).all(|point| point.is_in_range()) {
            return Err(ExportError::Unfit(format!("“{name}” is out of range at this scale.")));
        }
        if !mesh.uvs.iter().all(|uv| uv.is_drawable()) {
            return Err(ExportError::Unfit(format!("“{name}” has uvs that are out of range. Make its tiles larger.")));
        }
        if error > MOST_ERROR * self.whole.extent() {
            let advice = "Set the origin to the centre (--origin centre), or export glTF or mesh JSON";
            return Err(ExportError::Unfit(format!(
                "“{name}” is so far from the origin that f32 would crush it. {advice}."
            )));
        }
        if settings.y_down {
            mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let dropped = if poses.is_empty() { Some(mesh.unfold()) } else { morphs::unfold(&mut mesh, &poses) };
        let crushed =
            || format!("Rounding folds a sliver of “{name}” in a blend. Flip its diagonal, or export mesh JSON.");
        let dropped = dropped.ok_or_else(|| ExportError::Unfit(crushed()))?;
        let rest = if poses.is_empty() { Vec::new() } else { mesh.positions.clone() };

        let (ring_starts, ring_end, fringe_triangles) =
            (if is_border { Vec::new() } else { mesh.ring_starts.clone() }, mesh.ring_end, mesh.fringe_triangles);
        let mut solid = match settings.extrude {
            None => {
                let mut solid = Solid::flat(mesh);
                for position in &mut solid.positions {
                    position[2] = lift;
                }
                solid
            }
            Some(depth) => {
                let curved: FxHashSet<u128> =
                    shape.curve_points().into_iter().map(|point| place(point).key()).collect();
                // It stands out at the back too, so that it covers the same shapes from both sides.
                Solid::extruded(&mesh, depth * settings.scale + 2.0 * lift, |point, turn| {
                    turn < SMOOTH_TURN || curved.contains(&point.key())
                })
            }
        };
        for position in &mut solid.positions {
            position[2] = round(position[2]);
        }
        solid.targets = morphs::targets(&solid, &rest, poses);
        if settings.v_down.unwrap_or(settings.format == Format::Glb) {
            solid.uvs.iter_mut().for_each(|uv| uv.y = 1.0 - uv.y);
        }
        if settings.clockwise {
            solid.reverse_winding();
        }
        if solid.triangles.is_empty() || solid.positions.iter().any(|position| !position[2].is_finite()) {
            return Err(ExportError::Unfit(format!("“{name}” is out of the range of f32. Change the scale.")));
        }
        let (vertices, triangles) = (0..solid.positions.len(), 0..solid.triangles.len());
        let texture = shape.details.style.texture.as_deref().filter(|_| !is_border);
        let part = Part {
            name,
            vertices,
            triangles,
            texture,
            shape,
            is_border,
            ring_starts,
            ring_end,
            fringe_triangles,
            repeats,
        };
        Ok((Batch { solid, parts: vec![part], offset }, dropped))
    }
}
