//! A thin band round a mesh that fades to nothing, for engines that do not multisample.

use super::Mesh;
use crate::geometry::certificate::doubled_area;
use crate::geometry::half_edges::HalfEdges;
use crate::geometry::{NONE, Point};

/// At a sharp corner the band reaches at most this many widths.
const MOST_REACH: f64 = 2.0;

impl Mesh {
    /// Where every vertex is when the shape's own are at `points`. A fringe of this width follows them.
    pub(crate) fn positions_in_pose(&self, points: &[Point], width: f64) -> Vec<Point> {
        let mut posed = Self::bare(points.to_vec(), self.own_triangles().to_vec());
        if self.positions.len() > points.len() {
            posed.add_fringe(width);
        }
        posed.positions
    }

    /// Appends a vertex outside each corner, with that corner's colour at alpha 0, and two triangles for each edge.
    /// Where there is no room, the band is narrower, so that no triangle folds. The new vertices have no uvs yet.
    pub(crate) fn add_fringe(&mut self, width: f64) {
        let edges = HalfEdges::new(self.triangles.clone(), self.positions.len());
        let border: Vec<[u32; 2]> = edges.border().map(|edge| edges.ends(edge)).collect();
        let (first, mut outer) = (self.positions.len() as u32, vec![NONE; self.positions.len()]);
        (first..).zip(&border).for_each(|(vertex, edge)| outer[edge[0] as usize] = vertex);

        let mut normals = vec![Point::ZERO; border.len()];
        for &[from, to] in &border {
            let normal = (self.positions[from as usize] - self.positions[to as usize]).unit().left();
            [from, to]
                .map(|end| (outer[end as usize] - first) as usize)
                .into_iter()
                .for_each(|at| normals[at] = normals[at] + normal);
        }
        for (&[corner, _], sum) in border.iter().zip(normals) {
            self.positions.push(
                (self.positions[corner as usize] + sum.unit() * (width * (2.0 / sum.length()).min(MOST_REACH)))
                    .clamped(),
            );
            self.colors.extend(self.colors.get(corner as usize).map(|&[red, green, blue, _]| [red, green, blue, 0]));
        }

        let quad =
            |&[from, to]: &[u32; 2]| [[to, from, outer[from as usize]], [to, outer[from as usize], outer[to as usize]]];
        for _ in 0..12 {
            let is_folded =
                |edge: &&[u32; 2]| quad(edge).iter().any(|&triangle| doubled_area(&self.positions, triangle) <= 0.0);
            let mut cramped: Vec<u32> = border.iter().filter(is_folded).flatten().copied().collect();
            if cramped.is_empty() {
                break;
            }
            cramped.sort_unstable();
            cramped.dedup();
            for corner in cramped.into_iter().map(|corner| corner as usize) {
                let vertex = outer[corner] as usize;
                self.positions[vertex] = ((self.positions[vertex] + self.positions[corner]) * 0.5).flushed();
            }
        }
        let count = self.triangles.len();
        self.triangles
            .extend(border.iter().flat_map(quad).filter(|&triangle| doubled_area(&self.positions, triangle) > 0.0));
        self.fringe_triangles = self.triangles.len() - count;
    }
}
