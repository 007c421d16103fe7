//! Scales, moves, rounds, extrudes and stacks one mesh, as the settings and the format ask.

use rustc_hash::FxHashSet;

use super::batch::{Batch, Part};
use super::error::ExportError;
use super::morphs;
use super::piece::Piece;
use super::settings::{Format, Origin, Settings};
use crate::geometry::{Bounds, Point, Pose};
use crate::mesh::{Mesh, Solid, Statistics};
use crate::scene::SceneShape;

/// Rounding may move a point by this share of the export's size before it counts as crushed.
const MOST_ERROR: f64 = 2e-4;
/// Where a ring turns by less than this many degrees, it is taken for a curve even if it is a polygon's.
const SMOOTH_TURN: f64 = 20.0;

/// A mesh with this many triangles is no accident of a cut.
const FEW_TRIANGLES: usize = 64;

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
            Origin::Corner => Point::new(
                bounds.min.x,
                if settings.y_down {
                    bounds.max.y
                } else {
                    bounds.min.y
                },
            ),
        };
        let placing = Self {
            settings,
            origin,
            whole: bounds,
            merges,
            step,
        };
        Self {
            whole: Bounds::between(placing.place(bounds.min), placing.place(bounds.max)),
            ..placing
        }
    }

    fn place(&self, point: Point) -> Point {
        let placed = (point - self.origin) * self.settings.scale;
        if self.settings.y_down {
            Point::new(placed.x, 0.0 - placed.y)
        } else {
            placed
        }
    }

    /// The point of the document that becomes (0, 0).
    pub fn origin(&self) -> Point {
        self.origin
    }

    /// The nearest number that the format holds.
    fn round(&self, value: f64) -> f64 {
        if self.settings.format.is_single() {
            f64::from(value as f32)
        } else {
            value
        }
    }

    fn round_point(&self, point: Point) -> Point {
        Point::new(self.round(point.x), self.round(point.y))
    }

    /// Where a point is written, in a mesh whose own origin is at `offset`.
    fn written(&self, point: Point, offset: Point) -> Point {
        self.round_point(self.place(point) - offset).flushed()
    }

    /// A mesh's own origin. glTF has a place for one, which keeps a mesh that is far away from being crushed.
    fn offset_of(&self, mesh: &Mesh) -> Point {
        if self.settings.format != Format::Glb {
            return Point::ZERO;
        }
        let drawn = Bounds::of(mesh.positions.iter().copied());
        let own = Bounds::between(self.place(drawn.min), self.place(drawn.max));
        let area = if self.merges { self.whole } else { own };
        if area.center().magnitude() > 64.0 * area.extent() {
            area.center()
        } else {
            Point::ZERO
        }
    }

    /// Whether a mesh is too thin to see beside the whole export.
    fn is_speck(&self, mesh: &Mesh) -> bool {
        let area =
            Statistics::of(&mesh.positions, &mesh.triangles).area * self.settings.scale.powi(2);
        area < (MOST_ERROR * self.whole.extent()).powi(2)
    }

    /// The batch of one piece, which has no part if rounding leaves nothing of it, and how many of its triangles rounding has cost.
    pub fn batch(&self, piece: Piece) -> Result<(Batch, usize), ExportError> {
        let settings = self.settings;
        let name = piece.name();
        let unfit = |why: &str| ExportError::Unfit(format!("“{name}” {why}."));
        let Piece {
            shape,
            is_stroke,
            mut mesh,
            level,
        } = piece;
        let style = &shape.details().style;
        let repeats = style.repeats(&mesh);
        let offset = self.offset_of(&mesh);
        let is_speck = mesh.triangles.len() < FEW_TRIANGLES && self.is_speck(&mesh);
        let mut poses = if settings.format.has_poses() {
            morphs::of_fill(shape.layer(), &mesh)
        } else {
            Vec::new()
        };
        self.move_into_place(&mut mesh, &mut poses, offset)
            .map_err(unfit)?;

        let dropped = if poses.is_empty() {
            Some(mesh.unfold())
        } else {
            morphs::unfold(&mut mesh, &poses)
        };
        let crushed = || {
            format!(
                "Rounding folds a sliver of “{name}” in a blend. Flip its diagonal, or export mesh JSON."
            )
        };
        let dropped = dropped.ok_or_else(|| ExportError::Unfit(crushed()))?;

        let rest = if poses.is_empty() {
            Vec::new()
        } else {
            mesh.positions.clone()
        };
        let ring_starts = if is_stroke {
            Vec::new()
        } else {
            mesh.ring_starts.clone()
        };
        let Mesh {
            ring_end,
            fringe_triangles,
            ..
        } = mesh;
        let mut solid = self.solid(mesh, shape, level, offset);
        solid.targets = morphs::targets(&solid, &rest, poses);
        if settings.v_down.unwrap_or(settings.format == Format::Glb) {
            for uv in &mut solid.uvs {
                uv.y = 1.0 - uv.y;
            }
        }
        if settings.clockwise {
            solid.reverse_winding();
        }
        // A clip or a fill rule may leave a speck that rounding does away with, which is no reason to refuse the rest.
        if solid.triangles.is_empty() && is_speck {
            return Ok((Batch::default(), dropped));
        }
        if solid.triangles.is_empty()
            || solid
                .positions
                .iter()
                .any(|position| !position[2].is_finite())
        {
            return Err(unfit("is out of the range of f32. Change the scale"));
        }

        let part = Part {
            vertices: 0..solid.positions.len(),
            triangles: 0..solid.triangles.len(),
            texture: style.texture.clone().filter(|_| !is_stroke),
            plain_color: style.fill(),
            name,
            ring_starts,
            ring_end,
            fringe_triangles,
            repeats,
        };
        Ok((
            Batch {
                solid,
                parts: vec![part],
                offset,
            },
            dropped,
        ))
    }

    /// Fails with what is wrong with the mesh there.
    fn move_into_place(
        &self,
        mesh: &mut Mesh,
        poses: &mut [Pose],
        offset: Point,
    ) -> Result<(), &'static str> {
        for pose in poses.iter_mut() {
            for (point, &rest) in pose.points.iter_mut().zip(&mesh.positions) {
                // glTF stores how far a vertex moves, so that is what is rounded.
                let base = if self.settings.format == Format::Glb {
                    self.written(rest, offset)
                } else {
                    Point::ZERO
                };
                *point = base + self.round_point(self.written(*point, offset) - base);
            }
        }
        let mut error: f64 = 0.0;
        for point in &mut mesh.positions {
            let wanted = self.place(*point) - offset;
            *point = self.round_point(wanted).flushed();
            error = error.max((*point - wanted).magnitude());
        }
        let posed = poses.iter().flat_map(|pose| &pose.points);
        if !mesh
            .positions
            .iter()
            .chain(posed)
            .all(|point| point.is_in_range())
        {
            return Err("is out of range at this scale");
        }
        if !mesh.uvs.iter().all(|uv| uv.is_drawable()) {
            return Err("has uvs that are out of range. Make its tiles larger");
        }
        if error > MOST_ERROR * self.whole.extent() {
            return Err("is so far from the origin that f32 would crush it. \
                Set the origin to the centre (--origin centre), or export glTF or mesh JSON");
        }
        if self.settings.y_down {
            for triangle in &mut mesh.triangles {
                triangle.swap(1, 2);
            }
        }
        Ok(())
    }

    /// A placed mesh at its level, flat or extruded.
    fn solid(&self, mesh: Mesh, shape: &SceneShape, level: u32, offset: Point) -> Solid {
        let lift = self.step * f64::from(level) * self.settings.scale;
        let Some(depth) = self.settings.extrude else {
            let mut solid = Solid::flat(mesh);
            for position in &mut solid.positions {
                position[2] = self.round(lift);
            }
            return solid;
        };
        let curved: FxHashSet<u128> = shape
            .curve_points()
            .into_iter()
            .map(|point| self.written(point, offset).key())
            .collect();
        let is_smooth =
            |point: Point, turn: f64| turn < SMOOTH_TURN || curved.contains(&point.key());
        // It stands out at the back too, so that it covers the same shapes from both sides.
        let mut solid = Solid::extruded(&mesh, depth * self.settings.scale + 2.0 * lift, is_smooth);
        for position in &mut solid.positions {
            position[2] = self.round(position[2]);
        }
        solid
    }
}
