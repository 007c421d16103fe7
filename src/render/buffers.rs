//! What the GPU's buffers hold. `common.glsl` reads them the same way.

use std::ops::Range;

use egui::TextureId;

use crate::editor::View;
use crate::geometry::Point;

/// Past this many pixels across, the `f32` rasteriser misplaces a shape's long edges.
pub(super) const MOST_PIXELS_ACROSS: f64 = 4e6;

/// The bits of a shape's flags.
pub(super) mod flag {
    pub const SHOWN: u32 = 1;
    /// Its triangles are drawn.
    pub const FILLED: u32 = 2;
    pub const SELECTED: u32 = 4;
    pub const HAS_HANDLES: u32 = 8;
    /// Its triangles are those of its live mesh, and take their colours and uvs from its box.
    pub const LIVE: u32 = 16;
    /// Nothing else shows where it is, so its rings are drawn faintly.
    pub const TRACED: u32 = 32;
    pub const REFERENCE: u32 = 64;
    pub const TEXTURED: u32 = 128;
    /// Its rings are drawn over everything.
    pub const REFUSED: u32 = 256;
}

/// The bits of a vertex's link that stand above the number of its shape.
pub(super) mod kind {
    /// It has a colour of its own, and the entry after it holds its uv.
    pub const PAINTED: u32 = 1 << 24;
    pub const STROKE: u32 = 1 << 25;
    /// It is on the outside of a fringe.
    pub const FRINGE: u32 = 1 << 26;
}

/// One of the GPU's buffers. All but the last are textures, so that shaders can follow an index or a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Buffer {
    /// For each vertex, its position in the [`Space`] as a high and a low `f32` pair.
    Positions,
    /// For each vertex: the next one in its ring; its shape and its kind; its handle's room; and its colour if it is
    /// painted, or else whether it is selected.
    Links,
    /// Five texels for each shape: the corner of its uv box; the box's size, its reach and its flags; its two colours;
    /// and the gradient's share as a linear function of uv.
    Shapes,
    /// Three vertex numbers for each triangle.
    Indices,
}

/// Words to write into one of the GPU's buffers.
#[derive(Debug)]
pub struct Upload {
    pub(super) buffer: Buffer,
    /// Where they go, in words. `None` replaces the whole buffer.
    pub(super) offset: Option<usize>,
    pub(super) words: Vec<u32>,
}

impl Upload {
    /// How much is sent.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// Whether it writes to the index buffer.
    pub fn is_indices(&self) -> bool {
        self.buffer == Buffer::Indices
    }
}

/// World units about `origin`, divided by `unit`, which keeps any document within `f32`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Space {
    pub origin: Point,
    pub unit: f64,
}

impl Space {
    /// Shaders subtract the high and low parts separately, which keeps about 48 bits.
    pub fn split(self, point: Point) -> [f32; 4] {
        let local = if point.is_drawable() {
            (point - self.origin) / self.unit
        } else {
            Point::new(f64::MAX, 0.0)
        };
        let [x, y] = [local.x, local.y].map(|coordinate| coordinate.clamp(-1e38, 1e38) as f32);
        let low = |whole: f64, high: f32| (whole - f64::from(high)).clamp(-1e30, 1e30) as f32;
        [x, y, low(local.x, x), low(local.y, y)]
    }

    pub fn words(self, point: Point) -> [u32; 4] {
        self.split(point).map(f32::to_bits)
    }
}

/// The theme's colours that the shaders need, in sRGB from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Inks {
    /// Selected outlines and handles.
    pub accent: [f32; 3],
    /// The outlines of shapes that have no mesh.
    pub unfilled: [f32; 3],
}

/// Everything about one frame that is not in the buffers.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(super) camera: [f32; 4],
    /// Logical pixels to the right and up for each unit of the [`Space`].
    pub(super) scale: [f32; 2],
    pub(super) viewport: [f32; 2],
    pub(super) view: View,
    pub(super) inks: Inks,
    pub(super) shape_count: usize,
    pub(super) vertex_count: u32,
    pub(super) handles: Range<u32>,
}

/// The triangles of one draw call, and the image for those of them that are textured.
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) triangles: Range<u32>,
    pub(super) image: Option<TextureId>,
}
