//! The vertices and triangles that a shape puts in the GPU's buffers.

use std::ops::Range;

use super::buffers::{Space, kind};
use super::handles::elbow_room;
use crate::document::Color;
use crate::geometry::{EdgeId, NONE, Triangle};
use crate::mesh::{LiveMesh, Mesh};
use crate::scene::SceneShape;

/// Shapes with up to this many points always show every handle.
const FEW_POINTS: usize = 48;

/// Words for the buffers, from a vertex number on.
pub(super) struct Contents {
    space: Space,
    first_vertex: u32,
    pub positions: Vec<[u32; 4]>,
    pub links: Vec<[u32; 4]>,
    pub triangles: Vec<Triangle>,
}

impl Contents {
    pub fn new(space: Space, first_vertex: u32) -> Self {
        Self {
            space,
            first_vertex,
            positions: Vec::new(),
            links: Vec::new(),
            triangles: Vec::new(),
        }
    }

    /// The number of the next vertex.
    pub fn end(&self) -> u32 {
        self.first_vertex + self.positions.len() as u32
    }

    /// Adds a shape's rings, and then either its live triangles or its meshes as they are exported.
    pub fn add(&mut self, position: usize, shape: &SceneShape) {
        let first = self.end();
        let points = shape.rings().points();
        let is_crowded = shape.is_polygon() && points.len() > FEW_POINTS;
        let rooms = if is_crowded {
            elbow_room(points, shape.bounds())
        } else {
            Vec::new()
        };
        self.positions
            .extend(points.iter().map(|&point| self.space.words(point)));
        for vertex in 0..points.len() {
            let room = rooms
                .get(vertex)
                .map_or(f64::INFINITY, |room| room / self.space.unit);
            self.links.push(ring_link(
                position,
                shape,
                first,
                vertex as u32,
                room,
                false,
            ));
        }
        if let Some(live) = live_mesh(shape) {
            self.triangles.extend(live_triangles(
                live,
                first,
                0..live.triangle_capacity() as u32,
            ));
        } else if let Some(Ok(meshes)) = shape.is_painted().then(|| shape.meshes()) {
            let style = &shape.details().style;
            let is_smoothed = meshes.stroke.is_none() && style.texture.is_none();
            for mesh in &meshes.fills {
                self.add_mesh(mesh, position as u32, style.fill(), is_smoothed);
            }
            if let Some((mesh, stroke)) = meshes.stroke.as_ref().zip(style.stroke.as_ref()) {
                self.add_mesh(
                    mesh,
                    position as u32 | kind::STROKE,
                    stroke.color,
                    stroke.color.0[3] == u8::MAX,
                );
            }
        }
    }

    /// `is_smoothed` asks for hairlines along its edges, if it has no fringe to smooth them.
    fn add_mesh(&mut self, mesh: &Mesh, tag: u32, plain: Color, is_smoothed: bool) {
        let first = self.end();
        let first_link = self.links.len();
        let number = |vertex: u32| first + 2 * vertex;
        for (vertex, (&point, uv)) in mesh.positions.iter().zip(&mesh.uvs).enumerate() {
            let color = mesh.colors.get(vertex).copied().unwrap_or(plain.0);
            let fringe = if vertex >= mesh.ring_end as usize && color[3] == 0 {
                kind::FRINGE
            } else {
                0
            };
            self.positions.push(self.space.words(point));
            self.links.push([
                NONE,
                tag | kind::PAINTED | fringe,
                0,
                u32::from_le_bytes(color),
            ]);
            self.positions
                .push([uv.x as f32, uv.y as f32, 0.0, 0.0].map(f32::to_bits));
            self.links.push([NONE, tag | kind::PAINTED, 0, 0]);
        }
        if is_smoothed && mesh.fringe_triangles == 0 {
            let ends = mesh.ring_starts.iter().skip(1).chain([&mesh.ring_end]);
            for (&start, &end) in mesh.ring_starts.iter().zip(ends) {
                for vertex in start..end {
                    let next = if vertex + 1 == end { start } else { vertex + 1 };
                    self.links[first_link + 2 * vertex as usize][0] = number(next);
                }
            }
        }
        self.triangles
            .extend(mesh.triangles.iter().map(|triangle| triangle.map(number)));
    }

    /// Fills up to these counts with vertices and triangles that draw nothing.
    pub fn pad(&mut self, vertices: usize, triangles: usize) {
        self.positions.resize(vertices, [0; 4]);
        self.links.resize(vertices, [NONE, kind::PAINTED, 0, 0]);
        self.triangles.resize(triangles, [0; 3]);
    }
}

/// A shape's live mesh, if that is what is drawn of it. A drag then uploads only the points that moved.
pub(super) fn live_mesh(shape: &SceneShape) -> Option<&LiveMesh> {
    shape
        .mesh()
        .filter(|_| !shape.is_painted() || shape.is_drawn_live())
}

/// Places past the end of the index buffer get a triangle of no size.
pub(super) fn live_triangles(
    live: &LiveMesh,
    first_vertex: u32,
    range: Range<u32>,
) -> impl Iterator<Item = Triangle> {
    let triangle = |number: u32| {
        live.index_buffer()
            .get(number as usize)
            .copied()
            .unwrap_or_default()
    };
    range
        .map(triangle)
        .map(move |triangle| triangle.map(|vertex| first_vertex + vertex))
}

/// The link of a point of a shape's rings.
pub(super) fn ring_link(
    position: usize,
    shape: &SceneShape,
    first_vertex: u32,
    vertex: u32,
    room: f64,
    is_selected: bool,
) -> [u32; 4] {
    let next = if shape.is_gap(EdgeId(vertex)) {
        NONE
    } else {
        first_vertex + shape.rings().next(vertex)
    };
    [
        next,
        position as u32,
        (room.min(1e18) as f32).to_bits(),
        is_selected.into(),
    ]
}
