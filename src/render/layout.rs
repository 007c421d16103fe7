//! Lays all shapes out in one set of buffers, and turns each change into the few bytes that it rewrites.

use std::collections::BTreeSet;
use std::ops::Range;

use egui::TextureId;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::buffers::{Buffer, Frame, Inks, MOST_PIXELS_ACROSS, Run, Space, Upload, flag};
use super::contents::{Contents, live_mesh, live_triangles, ring_link};
use crate::document::{Color, ShapeId};
use crate::editor::{Camera, Editor, Selection};
use crate::geometry::{Bounds, Point};
use crate::mesh::Changes;
use crate::scene::{Damage, Scene, SceneShape};

/// How many times farther than [`MOST_PIXELS_ACROSS`] the two-float positions reach from their origin.
const POSITION_RANGE: f64 = 2.5e5;
const SHAPE_WORDS: usize = 20;
/// From this many changed shapes on, it pays to build their meshes on every core.
const LEAST_IN_PARALLEL: usize = 8;

/// Where a shape starts in the buffers.
#[derive(Clone, Copy, Debug)]
struct Slot {
    first_vertex: u32,
    first_triangle: u32,
    is_live: bool,
}

/// Where each shape of a scene is in the GPU's buffers, and what the GPU has yet to be told.
#[derive(Debug, Default)]
pub struct Layout {
    space: Space,
    /// One for each shape, and then the totals.
    slots: Vec<Slot>,
    /// The shapes that have outgrown a slot, and now get room to grow.
    growing: FxHashSet<ShapeId>,
    /// The positions of the shapes that have an image.
    textured: BTreeSet<usize>,
    farthest_reach: f64,
    selection: Selection,
    /// The generation of that selection, unless the buffers have lost it.
    selection_generation: Option<u64>,
    handles: Range<u32>,
    uploads: Vec<Upload>,
}

impl Layout {
    /// Catches up with the scene.
    pub(crate) fn update(&mut self, scene: &Scene, damage: Damage) {
        let Damage::Shapes(changes) = damage else {
            return self.lay_out(scene);
        };
        build_meshes(changes.iter().map(|change| &scene.shapes()[change.0]));
        for (position, own) in &changes {
            if !self.update_shape(*position, &scene.shapes()[*position], own) {
                self.growing
                    .extend(changes.iter().map(|change| scene.shapes()[change.0].id()));
                return self.lay_out(scene);
            }
        }
    }

    /// False if the shape no longer fits where it is.
    fn update_shape(&mut self, position: usize, shape: &SceneShape, changes: &Changes) -> bool {
        if self.reach(shape) > 1e20 * self.space.unit {
            return false;
        }
        let slot = self.slots[position];
        if let Some(live) = live_mesh(shape).filter(|_| slot.is_live && !changes.renumbered) {
            for range in &changes.vertices {
                let points = &shape.rings().points()[range.start as usize..range.end as usize];
                let words = points
                    .iter()
                    .flat_map(|&point| self.space.words(point))
                    .collect();
                self.write(
                    Buffer::Positions,
                    4 * (slot.first_vertex + range.start),
                    words,
                );
            }
            for range in &changes.triangles {
                let words = live_triangles(live, slot.first_vertex, range.clone())
                    .flatten()
                    .collect();
                self.write(
                    Buffer::Indices,
                    3 * (slot.first_triangle + range.start),
                    words,
                );
            }
        } else if !self.rewrite_slot(position, shape) {
            return false;
        }
        self.write_shape(position, shape);
        true
    }

    fn rewrite_slot(&mut self, position: usize, shape: &SceneShape) -> bool {
        let [slot, next] = [self.slots[position], self.slots[position + 1]];
        let vertices = (next.first_vertex - slot.first_vertex) as usize;
        let triangles = (next.first_triangle - slot.first_triangle) as usize;
        let mut contents = Contents::new(self.space, slot.first_vertex);
        contents.add(position, shape);
        if contents.positions.len() > vertices || contents.triangles.len() > triangles {
            return false;
        }
        contents.pad(vertices, triangles);
        for vertex in selected_vertices(&self.selection, shape) {
            contents.links[vertex as usize] = ring_link(
                position,
                shape,
                slot.first_vertex,
                vertex,
                f64::INFINITY,
                true,
            );
        }
        self.slots[position].is_live = live_mesh(shape).is_some();
        self.write(
            Buffer::Positions,
            4 * slot.first_vertex,
            contents.positions.into_flattened(),
        );
        self.write(
            Buffer::Links,
            4 * slot.first_vertex,
            contents.links.into_flattened(),
        );
        self.write(
            Buffer::Indices,
            3 * slot.first_triangle,
            contents.triangles.into_flattened(),
        );
        true
    }

    /// Catches up with the selection. Call it after [`Self::update`].
    pub fn show_selection(&mut self, editor: &Editor) {
        let generation = editor.selection_generation();
        if self.selection_generation.replace(generation) == Some(generation) {
            return;
        }
        let scene = editor.scene();
        let selection = editor.selection();
        let old = std::mem::replace(&mut self.selection, selection.clone());
        for id in selection
            .ids()
            .chain(old.ids().filter(|&id| !selection.has(id)))
        {
            let Some(position) = scene.position(id) else {
                continue;
            };
            let shape = &scene.shapes()[position];
            if old.has(id) != selection.has(id) {
                self.write_shape(position, shape);
            }
            let [before, now] = [&old, selection]
                .map(|selection| selected_vertices(selection, shape).collect::<BTreeSet<u32>>());
            let switched: Vec<u32> = before.symmetric_difference(&now).copied().collect();
            let first = self.slots[position].first_vertex;
            for run in switched.chunk_by(|a, b| a + 1 == *b) {
                // A vertex that has been selected may have been moved, so from now on it always has a handle.
                let link = |&vertex: &u32| {
                    ring_link(
                        position,
                        shape,
                        first,
                        vertex,
                        f64::INFINITY,
                        now.contains(&vertex),
                    )
                };
                self.write(
                    Buffer::Links,
                    4 * (first + run[0]),
                    run.iter().flat_map(link).collect(),
                );
            }
        }
        let positions = selection.ids().filter_map(|id| scene.position(id));
        let span = positions.clone().min().zip(positions.max());
        self.handles = span.map_or(0..0, |(first, last)| {
            self.slots[first].first_vertex..self.slots[last + 1].first_vertex
        });
    }

    /// What the GPU has yet to be told, in order.
    pub fn take_uploads(&mut self) -> Vec<Upload> {
        std::mem::take(&mut self.uploads)
    }

    /// The visible shapes that are too magnified for the GPU, which leaves them to be clipped and drawn in `f64`.
    pub fn close_ups<'a>(&self, scene: &'a Scene, camera: &Camera) -> Vec<&'a SceneShape> {
        let is_too_near = |reach: f64| reach * camera.zoom > MOST_PIXELS_ACROSS;
        if !is_too_near(self.farthest_reach) {
            return Vec::new();
        }
        scene
            .visible()
            .filter(|shape| shape.reach().meets(camera.visible()) && is_too_near(self.reach(shape)))
            .collect()
    }

    /// The draw calls for all the triangles: one, and one more wherever the image changes.
    pub fn runs(
        &self,
        scene: &Scene,
        mut image_of: impl FnMut(&SceneShape) -> Option<TextureId>,
    ) -> Vec<Run> {
        let end = self.slots.last().map_or(0, |totals| totals.first_triangle);
        let mut runs = Vec::new();
        let mut run = Run {
            triangles: 0..end,
            image: None,
        };
        for (number, &position) in self.textured.iter().enumerate() {
            let image = image_of(&scene.shapes()[position]);
            if number > 0 && image != run.image {
                let start = self.slots[position].first_triangle;
                runs.push(Run {
                    triangles: run.triangles.start..start,
                    image: run.image,
                });
                run.triangles.start = start;
            }
            run.image = image;
        }
        runs.push(run);
        runs
    }

    /// How to draw the buffers now.
    pub fn frame(&self, editor: &Editor, inks: Inks) -> Frame {
        let camera = &editor.camera;
        let scale = camera.scale() * self.space.unit;
        Frame {
            camera: self.space.split(camera.center),
            scale: [scale.x as f32, -scale.y as f32],
            viewport: [camera.viewport.x as f32, camera.viewport.y as f32],
            view: editor.view,
            inks,
            shape_count: self.slots.len(),
            vertex_count: self.slots.last().map_or(0, |totals| totals.first_vertex),
            handles: if editor.shows_points() {
                self.handles.clone()
            } else {
                0..0
            },
        }
    }

    fn lay_out(&mut self, scene: &Scene) {
        build_meshes(scene.shapes().iter());
        let all = scene
            .shapes()
            .iter()
            .map(SceneShape::bounds)
            .fold(Bounds::EMPTY, Bounds::union);
        let origin = if all.is_empty() {
            Point::ZERO
        } else {
            all.center()
        };
        let space = Space {
            origin,
            unit: if all.extent() > 1e-50 {
                all.extent()
            } else {
                1.0
            },
        };
        *self = Self {
            space,
            growing: std::mem::take(&mut self.growing),
            ..Self::default()
        };
        self.growing.retain(|&id| scene.get(id).is_some());
        let mut contents = Contents::new(space, 0);
        let mut shapes = Vec::with_capacity(SHAPE_WORDS * scene.shapes().len());
        let slot_at_end = |contents: &Contents, is_live| Slot {
            first_vertex: contents.end(),
            first_triangle: contents.triangles.len() as u32,
            is_live,
        };
        for (position, shape) in scene.shapes().iter().enumerate() {
            let slot = slot_at_end(&contents, live_mesh(shape).is_some());
            self.slots.push(slot);
            contents.add(position, shape);
            if self.growing.contains(&shape.id()) {
                let roomy = |first: u32, end: usize| end + 32 + (end - first as usize) / 4;
                contents.pad(
                    roomy(slot.first_vertex, contents.positions.len()),
                    roomy(slot.first_triangle, contents.triangles.len()),
                );
            }
            shapes.extend(self.describe(position, shape));
        }
        self.slots.push(slot_at_end(&contents, false));
        let buffers = [
            (Buffer::Positions, contents.positions.into_flattened()),
            (Buffer::Links, contents.links.into_flattened()),
            (Buffer::Shapes, shapes),
            (Buffer::Indices, contents.triangles.into_flattened()),
        ];
        self.uploads = buffers
            .map(|(buffer, words)| Upload {
                buffer,
                offset: None,
                words,
            })
            .into();
    }

    fn write(&mut self, buffer: Buffer, offset: u32, words: Vec<u32>) {
        let offset = offset as usize;
        // A run of shapes writes to each buffer in turn, so the upload to be continued is among the last few.
        let latest = self
            .uploads
            .iter_mut()
            .rev()
            .take(4)
            .find(|upload| upload.buffer == buffer);
        match latest {
            _ if words.is_empty() => {}
            Some(latest)
                if latest
                    .offset
                    .is_some_and(|at| at + latest.words.len() == offset) =>
            {
                latest.words.extend(words);
            }
            _ => self.uploads.push(Upload {
                buffer,
                offset: Some(offset),
                words,
            }),
        }
    }

    fn write_shape(&mut self, position: usize, shape: &SceneShape) {
        let words = self.describe(position, shape).into();
        self.write(Buffer::Shapes, (SHAPE_WORDS * position) as u32, words);
    }

    /// The length that must stay under [`MOST_PIXELS_ACROSS`] for the GPU to draw the shape.
    fn reach(&self, shape: &SceneShape) -> f64 {
        let bounds = shape.bounds();
        if bounds.is_empty() || !shape.layer().has_outline() {
            return 0.0;
        }
        bounds
            .extent()
            .max(bounds.center().distance(self.space.origin) / POSITION_RANGE)
    }

    fn flags(&self, position: usize, shape: &SceneShape) -> u32 {
        let is_live = self.slots[position].is_live;
        let has_triangles = || match is_live {
            true => !shape.triangles().is_empty(),
            false => shape
                .meshes()
                .as_ref()
                .is_ok_and(|meshes| meshes.iter().next().is_some()),
        };
        let is_filled = shape.is_painted() && has_triangles();
        let style = &shape.details().style;
        let is_blank = shape.is_painted()
            && !is_filled
            && (is_live
                || (style.is_unfilled && style.stroke.is_none())
                || shape.meshes().is_err());
        let is_selected = self.selection.has(shape.id());
        let flags = [
            (flag::SHOWN, !shape.is_hidden()),
            (flag::FILLED, is_filled),
            (flag::SELECTED, is_selected),
            (
                flag::HAS_HANDLES,
                is_selected && shape.is_polygon() && !shape.is_locked(),
            ),
            (flag::LIVE, is_live),
            (flag::TRACED, is_blank || shape.refusal().is_some()),
            (flag::REFUSED, shape.refusal().is_some()),
            (flag::REFERENCE, shape.is_reference()),
            (flag::TEXTURED, is_filled && style.texture.is_some()),
        ];
        flags
            .into_iter()
            .filter_map(|(bit, is_set)| is_set.then_some(bit))
            .sum()
    }

    fn describe(&mut self, position: usize, shape: &SceneShape) -> [u32; SHAPE_WORDS] {
        let style = &shape.details().style;
        let own_box = shape.own_box();
        let uv_box = style.uv_box(own_box);
        let reach = self.reach(shape);
        self.farthest_reach = self.farthest_reach.max(reach);
        let flags = self.flags(position, shape);
        if flags & flag::TEXTURED == 0 {
            self.textured.remove(&position);
        } else {
            self.textured.insert(position);
        }
        let size = uv_box.size() / self.space.unit;
        let colors = [
            style.fill(),
            style.gradient.map_or(style.fill(), |gradient| gradient.to),
        ];
        let [from, to] = colors.map(|Color(color)| color.map(|channel| f32::from(channel) / 255.0));
        let share_at = |corner| {
            style
                .gradient
                .map_or(0.0, |gradient| gradient.share(own_box, corner))
        };
        let [origin, along_u, _, along_v] = uv_box.corners().map(share_at);
        let share = [along_u - origin, along_v - origin, origin, 0.0].map(|term| term as f32);
        let extent = [
            size.x as f32,
            size.y as f32,
            (reach / self.space.unit) as f32,
            flags as f32,
        ];
        bytemuck::cast([self.space.split(uv_box.min), extent, from, to, share])
    }
}

/// The selected vertices of a polygon that it still has.
fn selected_vertices(selection: &Selection, shape: &SceneShape) -> impl Iterator<Item = u32> {
    let count = if shape.is_polygon() {
        shape.rings().points().len() as u32
    } else {
        0
    };
    selection
        .vertices(shape.id())
        .into_iter()
        .flat_map(move |vertices| vertices.range(..count).copied())
}

/// Has the scene build, on every core, the meshes that are about to be read one by one.
fn build_meshes<'a>(shapes: impl Iterator<Item = &'a SceneShape>) {
    let wanted: Vec<&SceneShape> = shapes
        .filter(|shape| shape.is_painted() && live_mesh(shape).is_none())
        .collect();
    if wanted.len() >= LEAST_IN_PARALLEL {
        wanted.into_par_iter().for_each(|shape| _ = shape.meshes());
    }
}
