//! Lays all shapes out in one set of buffers, and turns each change into the few bytes that it rewrites.

use std::ops::Range;

use super::handles::elbow_room;
use crate::document::{Color, Damage, Document, LiveShape};
use crate::editor::{Camera, Selection, View};
use crate::geometry::{Bounds, NONE, Point};

/// Past this many pixels across, the `f32` rasteriser misplaces a shape's long edges.
pub(super) const MOST_PIXELS_ACROSS: f64 = 4e6;
/// How many times farther than that the two-float positions reach from the scene's origin.
const POSITION_RANGE: f64 = 2.5e5;
/// Shapes with up to this many points always show every handle.
const FEW_POINTS: usize = 48;

/// Bits of a shape's flags. `common.glsl` has the same.
const SHOWN: u32 = 1;
const FILLED: u32 = 2;
const SELECTED: u32 = 4;
const HAS_HANDLES: u32 = 8;
/// The canvas paints the fill, so only the wireframe is drawn here.
const BARE: u32 = 16;
/// A border or a fringe takes the place of the line that smooths the fill's edge.
const TRIMMED: u32 = 32;
const NO_WIRES: u32 = 64;

const SHAPE_WORDS: usize = 20;

/// One of the GPU's buffers. All but the last are textures, so that shaders can follow an index or a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Buffer {
    /// For each vertex, its position in scene units as a high and a low `f32` pair.
    Positions,
    /// For each vertex: the next one in its ring, its shape, its handle's room, and whether it is selected.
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
    /// Logical pixels to the right and up for each scene unit.
    pub(super) scale: [f32; 2],
    pub(super) viewport: [f32; 2],
    pub(super) view: View,
    pub(super) inks: Inks,
    pub(super) shape_count: usize,
    pub(super) vertex_count: u32,

    pub(super) handles: Range<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    first_vertex: u32,
    first_triangle: u32,
}

/// Where each shape is in the GPU's buffers, and what the GPU has yet to be told.
#[derive(Debug, Default)]
pub struct Scene {
    /// Scene units are world units about `origin`, divided by `unit`, which keeps any document within `f32`.
    origin: Point,
    unit: f64,
    /// One for each shape, and then the totals.
    slots: Vec<Slot>,
    farthest_reach: f64,
    selection: Selection,
    selection_generation: Option<u64>,
    handles: Range<u32>,
    uploads: Vec<Upload>,
}

impl Scene {
    /// Catches up with the document.
    pub fn update(&mut self, document: &Document, damage: Damage) {
        let Damage::Shapes(changes) = damage else { return self.lay_out(document) };
        for (position, changes) in changes {
            let (shape, slot) = (&document.shapes()[position], self.slots[position]);
            if self.reach(shape) > 1e20 * self.unit {
                return self.lay_out(document);
            }
            for range in changes.vertices {
                let words = self.positions(&shape.positions()[range.start as usize..range.end as usize]).collect();
                self.write(Buffer::Positions, 4 * (slot.first_vertex + range.start), words);
            }
            for range in changes.triangles {
                self.write(
                    Buffer::Indices,
                    3 * (slot.first_triangle + range.start),
                    indices(shape, slot, range).collect(),
                );
            }
            self.write_shape(position, shape);
        }
    }

    /// Catches up with the selection, unless `generation` says that it is the same. Call it after [`Self::update`].
    pub fn show_selection(&mut self, document: &Document, selection: &Selection, generation: u64) {
        if self.selection_generation.replace(generation) == Some(generation) {
            return;
        }
        let old = std::mem::replace(&mut self.selection, selection.clone());
        let nothing = Default::default();
        for id in selection.ids().chain(old.ids().filter(|&id| !selection.has(id))) {
            let Some(position) = document.position(id) else { continue };
            let shape = &document.shapes()[position];
            if old.has(id) != selection.has(id) {
                self.write_shape(position, shape);
            }
            let [before, now] = [&old, selection]
                .map(|selection| selection.vertices(id).filter(|_| shape.is_polygon()).unwrap_or(&nothing));
            let switched: Vec<u32> = before.symmetric_difference(now).copied().collect();
            for run in switched.chunk_by(|a, b| a + 1 == *b) {
                // A vertex that has been selected may have been moved, so from now on it always has a handle.
                let links = run.iter().flat_map(|&v| self.link(position, shape, v, f64::INFINITY, now.contains(&v)));
                self.write(Buffer::Links, 4 * (self.slots[position].first_vertex + run[0]), links.collect());
            }
        }
        let positions = selection.ids().filter_map(|id| document.position(id));
        let span = positions.clone().min().zip(positions.max());
        self.handles =
            span.map_or(0..0, |(first, last)| self.slots[first].first_vertex..self.slots[last + 1].first_vertex);
    }

    /// What the GPU has yet to be told, in order.
    pub fn take_uploads(&mut self) -> Vec<Upload> {
        std::mem::take(&mut self.uploads)
    }

    /// The visible shapes that are too magnified for the GPU, which leaves them to be clipped and drawn in `f64`.
    pub fn close_ups<'a>(&self, document: &'a Document, camera: &Camera) -> Vec<&'a LiveShape> {
        let too_near = |reach: f64| reach * camera.zoom > MOST_PIXELS_ACROSS;
        if !too_near(self.farthest_reach) {
            return Vec::new();
        }
        document
            .visible()
            .filter(|shape| shape.bounds().meets(camera.visible()) && too_near(self.reach(shape)))
            .collect()
    }

    /// Where the triangles of the shapes at some positions are in the index buffer.
    pub fn triangles_of(&self, shapes: Range<usize>) -> Range<u32> {
        self.slots[shapes.start].first_triangle..self.slots[shapes.end].first_triangle
    }

    /// How to draw the buffers now.
    pub fn frame(&self, camera: &Camera, view: View, inks: Inks) -> Frame {
        let (scale, totals) = (camera.scale() * self.unit, self.slots.last());
        Frame {
            camera: self.split(camera.center),
            scale: [scale.x as f32, -scale.y as f32],
            viewport: [camera.viewport.x as f32, camera.viewport.y as f32],
            view,
            inks,
            shape_count: self.slots.len(),
            vertex_count: totals.map_or(0, |totals| totals.first_vertex),

            handles: self.handles.clone(),
        }
    }

    fn lay_out(&mut self, document: &Document) {
        let all = document.shapes().iter().fold(Bounds::EMPTY, |all, shape| all.union(shape.bounds()));
        let origin = if all.is_empty() { Point::ZERO } else { all.center() };
        *self = Self { origin, unit: if all.extent() > 1e-50 { all.extent() } else { 1.0 }, ..Self::default() };
        let [mut positions, mut links, mut shapes, mut triangles] = [const { Vec::new() }; 4];
        let mut slot = Slot { first_vertex: 0, first_triangle: 0 };
        for (position, shape) in document.shapes().iter().enumerate() {
            self.slots.push(slot);
            let (points, capacity) = (shape.rings().points(), shape.triangle_capacity() as u32);
            positions.extend(self.positions(shape.positions()));
            for _centre in points.len()..shape.positions().len() {
                links.extend([NONE, position as u32, 0, 0]);
            }
            let room = if points.len() > FEW_POINTS { elbow_room(points, shape.bounds()) } else { Vec::new() };
            let rooms = room.into_iter().chain(std::iter::repeat(f64::INFINITY)).take(points.len());
            links.extend((0..).zip(rooms).flat_map(|(vertex, room)| self.link(position, shape, vertex, room, false)));
            shapes.extend(self.describe(shape));
            triangles.extend(indices(shape, slot, 0..capacity));
            slot = Slot { first_vertex: positions.len() as u32 / 4, first_triangle: slot.first_triangle + capacity };
        }
        self.slots.push(slot);
        let buffers = [
            (Buffer::Positions, positions),
            (Buffer::Links, links),
            (Buffer::Shapes, shapes),
            (Buffer::Indices, triangles),
        ];
        self.uploads = buffers.map(|(buffer, words)| Upload { buffer, offset: None, words }).into();
    }

    fn write(&mut self, buffer: Buffer, offset: u32, words: Vec<u32>) {
        match self.uploads.last_mut() {
            Some(last)
                if last.buffer == buffer && last.offset.is_some_and(|at| at + last.words.len() == offset as usize) =>
            {
                last.words.extend(words);
            }
            _ => self.uploads.push(Upload { buffer, offset: Some(offset as usize), words }),
        }
    }

    fn write_shape(&mut self, position: usize, shape: &LiveShape) {
        let words = self.describe(shape).into();
        self.write(Buffer::Shapes, (SHAPE_WORDS * position) as u32, words);
    }

    /// Shaders subtract the high and low parts separately, which keeps about 48 bits.
    fn split(&self, point: Point) -> [f32; 4] {
        let local = if point.is_drawable() { (point - self.origin) / self.unit } else { Point::new(f64::MAX, 0.0) };
        let [x, y] = [local.x, local.y].map(|coordinate| coordinate.clamp(-1e38, 1e38) as f32);
        [x, y, (local.x - f64::from(x)).clamp(-1e30, 1e30) as f32, (local.y - f64::from(y)).clamp(-1e30, 1e30) as f32]
    }

    fn positions(&self, points: &[Point]) -> impl Iterator<Item = u32> {
        points.iter().flat_map(|&point| self.split(point).map(f32::to_bits))
    }

    fn link(&self, position: usize, shape: &LiveShape, vertex: u32, room: f64, selected: bool) -> [u32; 4] {
        let first = self.slots[position].first_vertex + (shape.positions().len() - shape.rings().points().len()) as u32;
        let room = (room / self.unit).min(1e18) as f32;
        [first + shape.rings().next(vertex), position as u32, room.to_bits(), selected.into()]
    }

    /// The length that must stay under [`MOST_PIXELS_ACROSS`] for the GPU to draw the shape.
    fn reach(&self, shape: &LiveShape) -> f64 {
        let bounds = shape.bounds();
        if bounds.is_empty() {
            0.0
        } else {
            bounds.extent().max(bounds.center().distance(self.origin) / POSITION_RANGE)
        }
    }

    fn describe(&mut self, shape: &LiveShape) -> [u32; SHAPE_WORDS] {
        let (style, own_box, reach) = (&shape.details().style, shape.own_box(), self.reach(shape));
        let uv_box = style.uv_box(own_box);
        self.farthest_reach = self.farthest_reach.max(reach);
        let selected = self.selection.has(shape.id());
        let flags = [
            (SHOWN, !shape.details().hidden),
            (FILLED, !shape.triangles().is_empty()),
            (SELECTED, selected),
            (HAS_HANDLES, selected && shape.is_polygon() && !shape.details().locked),
            (BARE, shape.has_own_paint()),
            (TRIMMED, style.border.is_some() || style.fringe > 0.0),
            (NO_WIRES, shape.details().is_reference),
        ];
        let flags: u32 = flags.into_iter().filter_map(|(bit, set)| set.then_some(bit)).sum();
        let size = uv_box.size() / self.unit;
        let [from, to] = [style.fill(), style.gradient.map_or(style.fill(), |gradient| gradient.to)]
            .map(|Color(color)| color.map(|channel| f32::from(channel) / 255.0));
        let [origin, along_u, _, along_v] =
            uv_box.corners().map(|corner| style.gradient.map_or(0.0, |gradient| gradient.share(own_box, corner)));
        let share = [along_u - origin, along_v - origin, origin, 0.0].map(|term| term as f32);
        let extent = [size.x as f32, size.y as f32, (reach / self.unit) as f32, flags as f32];
        bytemuck::cast([self.split(uv_box.min), extent, from, to, share])
    }
}

/// Slots past the end of the shape's buffer get a triangle of no size.
fn indices(shape: &LiveShape, slot: Slot, triangles: Range<u32>) -> impl Iterator<Item = u32> {
    let triangle = |number: u32| shape.index_buffer().get(number as usize).copied().unwrap_or_default();
    triangles.flat_map(triangle).map(move |vertex| slot.first_vertex + vertex)
}
