//! Meshes in three dimensions: flat, extruded, or several joined into one draw.

use super::{IndexType, Mesh};
use crate::geometry::{Point, Triangle, edges_of};

/// Indexed triangles, counter-clockwise from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solid {
    /// One for each vertex.
    pub positions: Vec<[f64; 3]>,
    /// A unit vector for each vertex of an extrusion. A flat mesh has none.
    pub normals: Vec<[f32; 3]>,
    /// One for each vertex.
    pub uvs: Vec<Point>,
    /// As in [`Mesh::colors`].
    pub colors: Vec<[u8; 4]>,
    /// The index buffer.
    pub triangles: Vec<Triangle>,
    /// Its poses.
    pub targets: Vec<Target>,
}

/// Other positions for all the vertices of a [`Solid`].
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// The pose's name.
    pub name: String,
    /// One for each vertex.
    pub positions: Vec<[f64; 3]>,
}

impl Solid {
    /// In the plane `z = 0`.
    pub fn flat(
        Mesh {
            positions,
            uvs,
            colors,
            triangles,
            ..
        }: Mesh,
    ) -> Self {
        Self {
            positions: positions
                .into_iter()
                .map(|point| [point.x, point.y, 0.0])
                .collect(),
            normals: Vec::new(),
            uvs,
            colors,
            triangles,
            targets: Vec::new(),
        }
    }

    /// From `z = -depth / 2` to `depth / 2`: the front cap with exactly the mesh's vertices and uvs, the back cap, and
    /// then the walls, whose `u` runs along their ring and `v` from back to front. It is watertight once welded.
    ///
    /// `is_smooth` says whether the walls share a normal at a point where the ring turns by some degrees.
    /// The mesh must have no fringe.
    pub fn extruded(mesh: &Mesh, depth: f64, is_smooth: impl Fn(Point, f64) -> bool) -> Self {
        let mut solid = Self::default();
        for side in [1.0, -1.0] {
            let mut cap = Self {
                normals: vec![[0.0, 0.0, side as f32]; mesh.positions.len()],
                ..Self::flat(mesh.clone())
            };
            for position in &mut cap.positions {
                position[2] = side * depth / 2.0;
            }
            if side < 0.0 {
                cap.reverse_winding();
            }
            solid.append(cap);
        }
        let colors: rustc_hash::FxHashMap<u128, [u8; 4]> = mesh
            .positions
            .iter()
            .map(|point| point.key())
            .zip(mesh.colors.iter().copied())
            .collect();
        for ring in mesh.outlines().iter() {
            let length = edges_of(ring).map(|[a, b]| a.distance(b)).sum::<f64>();
            let mut along = 0.0;
            for at in 0..=ring.len() {
                let [before, point, after] =
                    [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]);
                let arriving = point - before;
                let leaving = after - point;
                let turn = arriving.turn_to(leaving).to_degrees().abs();
                // Weighted by length, so that a straight wall stays flat where it meets a curve.
                let directions = if is_smooth(point, turn) {
                    [arriving + leaving; 2]
                } else {
                    [arriving, leaving]
                };
                along += if at > 0 { arriving.length() } else { 0.0 };
                let u = if at == ring.len() {
                    1.0
                } else {
                    along / length
                };
                let color = colors.get(&point.key()).copied();
                if at > 0 {
                    let first = solid.positions.len() as u32 - 2;
                    solid.add_post(point, directions[0], u, depth, color);
                    solid
                        .triangles
                        .extend([[first, first + 2, first + 3], [first, first + 3, first + 1]]);
                }
                if at == 0 || (at < ring.len() && directions[0] != directions[1]) {
                    solid.add_post(point, directions[1], u, depth, color);
                }
            }
        }
        solid
    }

    /// A vertex at the back and one at the front, facing to the right of `direction`.
    fn add_post(
        &mut self,
        point: Point,
        direction: Point,
        u: f64,
        depth: f64,
        color: Option<[u8; 4]>,
    ) {
        let normal = Point::ZERO - direction.unit().left();
        for v in [0.0, 1.0] {
            self.positions.push([point.x, point.y, (v - 0.5) * depth]);
            self.normals.push([normal.x as f32, normal.y as f32, 0.0]);
            self.uvs.push(Point::new(u, v));
            self.colors.extend(color);
        }
    }

    /// Joins another mesh on. Both must have normals or neither, and likewise colours. Poses of one name join too.
    pub fn append(&mut self, other: Self) {
        for Target { name, .. } in &other.targets {
            if self.targets.iter().all(|target| target.name != *name) {
                self.targets.push(Target {
                    name: name.clone(),
                    positions: self.positions.clone(),
                });
            }
        }
        for Target { name, positions } in &mut self.targets {
            let alike = other.targets.iter().find(|target| target.name == *name);
            positions.extend(alike.map_or(&other.positions, |target| &target.positions));
        }
        let first = self.positions.len() as u32;
        self.positions.extend(other.positions);
        self.normals.extend(other.normals);
        self.uvs.extend(other.uvs);
        self.colors.extend(other.colors);
        self.triangles.extend(
            other
                .triangles
                .into_iter()
                .map(|triangle| triangle.map(|vertex| first + vertex)),
        );
    }

    /// Makes every triangle run the other way.
    pub fn reverse_winding(&mut self) {
        for triangle in &mut self.triangles {
            triangle.swap(1, 2);
        }
    }

    /// The narrowest index type that fits.
    pub fn index_type(&self) -> IndexType {
        IndexType::of(self.positions.len())
    }
}
