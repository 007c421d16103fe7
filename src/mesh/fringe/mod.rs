//! A thin band round a mesh that fades to nothing, for engines that do not multisample.

mod band;

use self::band::Band;
use super::Mesh;
use crate::geometry::half_edges::HalfEdges;
use crate::geometry::{NONE, Point, Rings};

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
    /// Where there is no room, the band is narrower, so that it covers nothing twice. The new vertices have no uvs yet.
    pub(crate) fn add_fringe(&mut self, width: f64) {
        let edges = HalfEdges::new(self.triangles.clone(), self.positions.len());
        let border: Vec<[u32; 2]> = edges.border().map(|edge| edges.ends(edge)).collect();
        let (loops, places) = self.border_loops(&border);
        let band = Band::fitted(&loops, width);

        let mut outer = vec![NONE; self.positions.len()];
        for &[corner, _] in &border {
            outer[corner as usize] = self.positions.len() as u32;
            self.positions
                .push(band.outer_point(places[corner as usize]));
            if let Some(&[red, green, blue, _]) = self.colors.get(corner as usize) {
                self.colors.push([red, green, blue, 0]);
            }
        }
        for &[from, to] in &border {
            if band.has_room(places[from as usize]) {
                self.triangles.push([to, from, outer[from as usize]]);
                self.triangles
                    .push([to, outer[from as usize], outer[to as usize]]);
                self.fringe_triangles += 2;
            }
        }
    }

    /// The loops that the border's edges make, and the number in them of each vertex that is on one.
    fn border_loops(&self, border: &[[u32; 2]]) -> (Rings, Vec<u32>) {
        let mut successors = vec![NONE; self.positions.len()];
        for &[from, to] in border {
            successors[from as usize] = to;
        }
        let mut loops = Rings::default();
        let mut places = vec![NONE; self.positions.len()];
        for &[first, _] in border {
            let mut ring = Vec::new();
            let mut vertex = first as usize;
            while places[vertex] == NONE {
                places[vertex] = (loops.points().len() + ring.len()) as u32;
                ring.push(self.positions[vertex]);
                vertex = successors[vertex] as usize;
            }
            if !ring.is_empty() {
                loops.push(ring);
            }
        }
        (loops, places)
    }
}
