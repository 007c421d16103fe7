//! The finished buffers of a flat mesh.

use crate::geometry::{
    Bounds, Point, Quality, Refusal, Rings, Triangle, certify, chain, edges_of, triangulate,
    validate,
};

/// How wide a mesh's indices are on a GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexType {
    /// Up to 65,535 vertices.
    U16,
    /// More.
    U32,
}

impl IndexType {
    /// The narrowest that fits. The largest 16-bit index is then 65,534, since 65,535 restarts a strip.
    pub fn of(vertices: usize) -> Self {
        if vertices <= usize::from(u16::MAX) {
            Self::U16
        } else {
            Self::U32
        }
    }
}

/// Indexed triangles in the plane `z = 0`, counter-clockwise from +Z. Flat meshes are unlit, so there are no normals.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// One for each vertex.
    pub positions: Vec<Point>,
    /// One for each vertex, with `u` in `x` and `v` in `y`.
    pub uvs: Vec<Point>,
    /// The index buffer.
    pub triangles: Vec<Triangle>,
    /// The first vertex of each ring, outline first.
    pub ring_starts: Vec<u32>,
    /// How many vertices there are before any that a fringe or a polar seam adds.
    pub ring_end: u32,
    /// Red, green, blue and straight alpha in sRGB for each vertex, or none at all.
    pub colors: Vec<[u8; 4]>,
    /// How many of the triangles, at the end, are a fringe.
    pub fringe_triangles: usize,
}

impl Mesh {
    /// The mesh whose vertex `i` is point `i` of `rings`, with the outline's box as uv.
    /// It refuses exactly what [`triangulate`] refuses.
    pub fn polygon(rings: &Rings, quality: Quality) -> Result<Self, Refusal> {
        Ok(Self::over(rings, triangulate(rings, quality)?.triangles))
    }

    /// Like [`Self::polygon`], but with the index buffer `kept` if that is still right.
    pub fn polygon_keeping(
        rings: &Rings,
        kept: &[Triangle],
        quality: Quality,
    ) -> Result<Self, Refusal> {
        validate(rings)?;
        match certify(rings, kept) {
            Ok(()) => Ok(Self::over(rings, kept.to_vec())),
            Err(_) => Self::polygon(rings, quality),
        }
    }

    /// The mesh of triangles that are known to be right for `rings`.
    pub(crate) fn over(rings: &Rings, triangles: Vec<Triangle>) -> Self {
        let mut mesh = Self {
            ring_starts: rings.ring_starts().to_vec(),
            ..Self::bare(rings.points().to_vec(), triangles)
        };
        mesh.map_box(Bounds::of(rings.ring(0).iter().copied()));
        mesh
    }

    /// With no uvs, rings or colours.
    pub(crate) fn bare(positions: Vec<Point>, triangles: Vec<Triangle>) -> Self {
        let ring_end = positions.len() as u32;
        Self {
            positions,
            uvs: Vec::new(),
            triangles,
            ring_starts: Vec::new(),
            ring_end,
            colors: Vec::new(),
            fringe_triangles: 0,
        }
    }

    /// The narrowest index type that fits.
    pub fn index_type(&self) -> IndexType {
        IndexType::of(self.positions.len())
    }

    /// The triangles that are not a fringe.
    pub fn own_triangles(&self) -> &[Triangle] {
        &self.triangles[..self.triangles.len() - self.fringe_triangles]
    }

    /// The rings that `ring_starts` marks.
    pub fn rings(&self) -> Rings {
        let ends = self.ring_starts.iter().skip(1).chain([&self.ring_end]);
        let ring = |(&start, &end): (&u32, &u32)| {
            self.positions[start as usize..end as usize].iter().copied()
        };
        Rings::new(self.ring_starts.iter().zip(ends).map(ring))
    }

    /// Whether a triangle that is no fringe covers `point`.
    pub(crate) fn covers(&self, point: Point) -> bool {
        self.own_triangles().iter().any(|triangle| {
            let corners = triangle.map(|vertex| self.positions[vertex as usize]);
            edges_of(&corners).all(|[from, to]| (to - from).cross(point - from) >= 0.0)
        })
    }

    /// The loops round those triangles, from corner to corner, with the filled side on the left.
    pub fn outlines(&self) -> Rings {
        chain::loops(
            &self.positions,
            self.own_triangles()
                .iter()
                .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]),
        )
    }
}
