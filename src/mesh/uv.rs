//! Ways to lay a texture over a mesh.

use rustc_hash::FxHashMap;

use super::Mesh;
use crate::geometry::{Bounds, Point};

impl Mesh {
    /// Makes uv run from 0 to 1 across `area`.
    pub(crate) fn map_box(&mut self, area: Bounds) {
        self.map_box_through(area, |point| point);
    }

    /// The same for where `place` puts each point.
    pub(crate) fn map_box_through(&mut self, area: Bounds, place: impl Fn(Point) -> Point) {
        let size = area.size();
        let uv = |point: Point| {
            Point::new(
                (point.x - area.min.x) / size.x,
                (point.y - area.min.y) / size.y,
            )
        };
        self.uvs = self
            .positions
            .iter()
            .map(|&point| uv(place(point)))
            .collect();
    }

    /// Whether u and whether v leave the range from 0 to 1, by more than a flattened curve's error, in the triangles
    /// that are no fringe.
    pub(crate) fn leaves_unit_square(&self) -> [bool; 2] {
        const MARGIN: f64 = 1e-3;
        let Bounds { min, max } = Bounds::of(self.uvs[..self.ring_end as usize].iter().copied());
        [
            min.x < -MARGIN || max.x > 1.0 + MARGIN,
            min.y < -MARGIN || max.y > 1.0 + MARGIN,
        ]
    }

    /// Keeps the fringe from reaching round to the far side of an image, on each axis that `repeats` does not name.
    pub(crate) fn clamp_fringe_uvs(&mut self, repeats: [bool; 2]) {
        for uv in &mut self.uvs[self.ring_end as usize..] {
            if !repeats[0] {
                uv.x = uv.x.clamp(0.0, 1.0);
            }
            if !repeats[1] {
                uv.y = uv.y.clamp(0.0, 1.0);
            }
        }
    }

    /// Makes `u` the share of a turn from +X and `v` the distance, of where `on_unit_disc` puts each point.
    /// Vertices at the seam and at the centre are duplicated, after all others.
    pub(crate) fn map_polar(&mut self, on_unit_disc: impl Fn(Point) -> Point) {
        // Rounding must not put a point of the seam on its far side.
        let turn = |share: f64| {
            if share < -1e-12 {
                share + 1.0
            } else {
                share.max(0.0)
            }
        };
        let polar = |point: Point| Point::new(turn(point.degrees() / 360.0), point.length());
        self.uvs = self
            .positions
            .iter()
            .map(|&point| polar(on_unit_disc(point)))
            .collect();
        let mut copies = FxHashMap::default();
        for triangle in &mut self.triangles {
            let uvs = triangle.map(|vertex| self.uvs[vertex as usize]);
            let off_centre = uvs.iter().filter(|uv| uv.y > 0.0).map(|uv| uv.x);
            let latest = off_centre.clone().fold(0.0, f64::max);
            let unwrapped = |u: f64| if latest - u > 0.5 { u + 1.0 } else { u };
            let middle = off_centre.clone().map(unwrapped).sum::<f64>() / off_centre.count() as f64;
            for (vertex, uv) in triangle.iter_mut().zip(uvs) {
                let original = *vertex as usize;
                let u = if uv.y > 0.0 { unwrapped(uv.x) } else { middle };
                if u != uv.x {
                    *vertex = *copies.entry((original, u.to_bits())).or_insert_with(|| {
                        self.positions.push(self.positions[original]);
                        self.colors.extend(self.colors.get(original).copied());
                        self.uvs.push(Point::new(u, uv.y));
                        self.uvs.len() as u32 - 1
                    });
                }
            }
        }
    }
}
