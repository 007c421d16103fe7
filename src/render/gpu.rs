//! The GL objects, and the draw calls: three for a whole document, and one more for each change of image.

#![expect(
    unsafe_code,
    reason = "every glow call is unsafe; they all need only the current context that made the objects"
)]

use std::mem::offset_of;

use glow::HasContext as _;

use super::buffers::{Buffer, Frame, Run, Upload};
use super::program::{ROW, program};
use super::solids::{SolidVertex, Solids};
use crate::editor::{Paint, View};

/// The texture unit after those of [`TEXTURES`].
const IMAGE_UNIT: u32 = 3;
const TEXTURES: [(Buffer, &str); 3] = [
    (Buffer::Positions, "u_positions"),
    (Buffer::Links, "u_links"),
    (Buffer::Shapes, "u_shapes"),
];

/// The shaders and buffers. Call [`Self::destroy`] while the context is still current.
pub struct Gpu {
    fill: glow::Program,
    outline: glow::Program,
    handle: glow::Program,
    solid: glow::Program,
    textures: [glow::Texture; 3],
    indices: glow::Buffer,
    /// Feeds the index buffer to the fill shader, which then knows each corner's place in its triangle.
    indexed: glow::VertexArray,
    bare: glow::VertexArray,
    /// The lit view's.
    corners: glow::Buffer,
    lit: glow::VertexArray,
}

impl Gpu {
    /// Fails if the context is older than OpenGL 3.3 or OpenGL ES 3.0, or with the driver's words.
    pub fn new(gl: &glow::Context) -> Result<Self, String> {
        let &glow::Version {
            major,
            minor,
            is_embedded,
            ..
        } = gl.version();
        if (major, minor) < if is_embedded { (3, 0) } else { (3, 3) } {
            return Err(format!(
                "the driver offers only OpenGL{} {major}.{minor}",
                if is_embedded { " ES" } else { "" }
            ));
        }
        unsafe {
            let gpu = Self {
                fill: program(gl, include_str!("shaders/fill.glsl"))?,
                outline: program(gl, include_str!("shaders/outline.glsl"))?,
                handle: program(gl, include_str!("shaders/handle.glsl"))?,
                solid: program(gl, include_str!("shaders/solid.glsl"))?,
                textures: [
                    gl.create_texture()?,
                    gl.create_texture()?,
                    gl.create_texture()?,
                ],
                indices: gl.create_buffer()?,
                indexed: gl.create_vertex_array()?,
                bare: gl.create_vertex_array()?,
                corners: gl.create_buffer()?,
                lit: gl.create_vertex_array()?,
            };
            for texture in gpu.textures {
                gl.bind_texture(glow::TEXTURE_2D, Some(texture));
                gl.tex_parameter_i32(
                    glow::TEXTURE_2D,
                    glow::TEXTURE_MIN_FILTER,
                    glow::NEAREST as i32,
                );
                gl.tex_parameter_i32(
                    glow::TEXTURE_2D,
                    glow::TEXTURE_MAG_FILTER,
                    glow::NEAREST as i32,
                );
            }
            gl.bind_vertex_array(Some(gpu.indexed));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gpu.indices));
            gl.vertex_attrib_pointer_i32(0, 1, glow::UNSIGNED_INT, 0, 0);
            gl.enable_vertex_attrib_array(0);
            gl.bind_vertex_array(Some(gpu.lit));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gpu.corners));
            let attributes = [
                (3, glow::FLOAT, offset_of!(SolidVertex, position)),
                (3, glow::FLOAT, offset_of!(SolidVertex, normal)),
                (2, glow::FLOAT, offset_of!(SolidVertex, uv)),
                (4, glow::UNSIGNED_BYTE, offset_of!(SolidVertex, color)),
            ];
            for (location, (size, kind, offset)) in (0..).zip(attributes) {
                gl.vertex_attrib_pointer_f32(
                    location,
                    size,
                    kind,
                    true,
                    size_of::<SolidVertex>() as i32,
                    offset as i32,
                );
                gl.enable_vertex_attrib_array(location);
            }
            gl.bind_vertex_array(None);
            Ok(gpu)
        }
    }

    /// Writes to one of the buffers.
    pub fn upload(
        &self,
        gl: &glow::Context,
        Upload {
            buffer,
            offset,
            words,
        }: &Upload,
    ) {
        unsafe {
            let Some(unit) = TEXTURES.iter().position(|texture| texture.0 == *buffer) else {
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.indices));
                return match offset {
                    Some(at) => gl.buffer_sub_data_u8_slice(
                        glow::ARRAY_BUFFER,
                        4 * *at as i32,
                        bytemuck::cast_slice(words),
                    ),
                    None => gl.buffer_data_u8_slice(
                        glow::ARRAY_BUFFER,
                        bytemuck::cast_slice(words),
                        glow::DYNAMIC_DRAW,
                    ),
                };
            };
            let target = glow::TEXTURE_2D;
            let layout = glow::RGBA_INTEGER;
            let kind = glow::UNSIGNED_INT;
            gl.bind_texture(target, Some(self.textures[unit]));
            if offset.is_none() {
                let rows = (words.len() / 4 / ROW + 1) as i32;
                let blank = glow::PixelUnpackData::Slice(None);
                gl.tex_image_2d(
                    target,
                    0,
                    glow::RGBA32UI as i32,
                    ROW as i32,
                    rows,
                    0,
                    layout,
                    kind,
                    blank,
                );
            }
            // At most three rectangles: the end of a row, whole rows, and the start of a row.
            let mut texel = offset.unwrap_or(0) / 4;
            let mut rest = &words[..];
            while !rest.is_empty() {
                let column = texel % ROW;
                let left = rest.len() / 4;
                let width = left.min(ROW - column);
                let height = if column == 0 { (left / ROW).max(1) } else { 1 };
                let (sent, unsent) = rest.split_at(4 * width * height);
                let [x, y, w, h] = [column, texel / ROW, width, height].map(|number| number as i32);
                let data = glow::PixelUnpackData::Slice(Some(bytemuck::cast_slice(sent)));
                gl.tex_sub_image_2d(target, 0, x, y, w, h, layout, kind, data);
                texel += width * height;
                rest = unsent;
            }
        }
    }

    /// Starts a frame. Like the rest, it draws into the viewport that egui has set.
    pub fn clear(&self, gl: &glow::Context) {
        unsafe {
            gl.depth_mask(true);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
    }

    fn bind(&self, gl: &glow::Context, array: glow::VertexArray, writes_depth: bool) {
        unsafe {
            for (unit, texture) in (glow::TEXTURE0..).zip(self.textures) {
                gl.active_texture(unit);
                gl.bind_texture(glow::TEXTURE_2D, Some(texture));
            }
            gl.enable(glow::DEPTH_TEST);
            gl.depth_func(glow::LEQUAL);
            gl.depth_mask(writes_depth);
            gl.bind_vertex_array(Some(array));
        }
    }

    /// Draws the triangles, with egui's premultiplied blending.
    pub fn draw_fills(
        &self,
        painter: &egui_glow::Painter,
        frame: &Frame,
        runs: &[Run],
        pixels_per_point: f32,
    ) {
        let gl = painter.gl();
        self.bind(gl, self.indexed, true);
        select(gl, self.fill, frame, pixels_per_point);
        set_switch(
            gl,
            self.fill,
            "u_wireframe",
            frame.view.wireframe && !frame.view.is_clean,
        );
        set_switch(gl, self.fill, "u_clean", frame.view.is_clean);
        draw_runs(painter, self.fill, frame.view, runs);
    }

    /// Replaces what the lit view draws.
    pub fn upload_solids(&self, gl: &glow::Context, solids: &Solids) {
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.corners));
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(&solids.corners),
                glow::DYNAMIC_DRAW,
            );
        }
    }

    /// Draws the solids that were uploaded into a square viewport, turned about Y and then about X by `radians`.
    pub fn draw_solids(
        &self,
        painter: &egui_glow::Painter,
        solids: &Solids,
        runs: &[Run],
        view: View,
        radians: [f32; 2],
    ) {
        let gl = painter.gl();
        self.clear(gl);
        self.bind(gl, self.lit, true);
        unsafe {
            gl.use_program(Some(self.solid));
            gl.uniform_2_f32_slice(
                gl.get_uniform_location(self.solid, "u_angles").as_ref(),
                &radians,
            );
            gl.uniform_1_f32(
                gl.get_uniform_location(self.solid, "u_radius").as_ref(),
                solids.radius,
            );
            gl.enable(glow::CULL_FACE);
        }
        draw_runs(painter, self.solid, view, runs);
    }

    /// Draws every outline and handle, over the fills that do not hide them.
    pub fn draw_outlines(&self, gl: &glow::Context, frame: &Frame, pixels_per_point: f32) {
        self.bind(gl, self.bare, false);
        unsafe {
            select(gl, self.outline, frame, pixels_per_point);
            gl.draw_arrays(glow::TRIANGLES, 0, 6 * frame.vertex_count as i32);

            if !gl.version().is_embedded {
                gl.enable(glow::PROGRAM_POINT_SIZE);
            }
            select(gl, self.handle, frame, pixels_per_point);
            gl.draw_arrays(
                glow::POINTS,
                frame.handles.start as i32,
                frame.handles.len() as i32,
            );
        }
    }

    /// Frees every GL object.
    pub fn destroy(&self, gl: &glow::Context) {
        unsafe {
            for program in [self.fill, self.outline, self.handle, self.solid] {
                gl.delete_program(program);
            }
            for texture in self.textures {
                gl.delete_texture(texture);
            }
            for array in [self.indexed, self.bare, self.lit] {
                gl.delete_vertex_array(array);
            }
            for buffer in [self.indices, self.corners] {
                gl.delete_buffer(buffer);
            }
        }
    }
}

fn set_switch(gl: &glow::Context, program: glow::Program, name: &str, is_on: bool) {
    unsafe {
        gl.uniform_1_i32(
            gl.get_uniform_location(program, name).as_ref(),
            is_on.into(),
        );
    }
}

fn draw_runs(painter: &egui_glow::Painter, program: glow::Program, view: View, runs: &[Run]) {
    let gl = painter.gl();
    set_switch(
        gl,
        program,
        "u_checker",
        view.paint == Paint::Checker && !view.is_clean,
    );
    unsafe {
        gl.uniform_1_i32(
            gl.get_uniform_location(program, "u_image").as_ref(),
            IMAGE_UNIT as i32,
        );
        gl.active_texture(glow::TEXTURE0 + IMAGE_UNIT);
        for Run { triangles, image } in runs {
            let texture = image.and_then(|image| painter.texture(image));
            gl.bind_texture(glow::TEXTURE_2D, texture);
            set_switch(gl, program, "u_has_image", texture.is_some());
            gl.draw_arrays(
                glow::TRIANGLES,
                3 * triangles.start as i32,
                3 * triangles.len() as i32,
            );
        }
    }
}

/// Uses a program, and sets the uniforms that all share.
fn select(gl: &glow::Context, program: glow::Program, frame: &Frame, pixels_per_point: f32) {
    unsafe {
        let at = |name: &str| gl.get_uniform_location(program, name);
        gl.use_program(Some(program));
        for (unit, (_, name)) in (0..).zip(TEXTURES) {
            gl.uniform_1_i32(at(name).as_ref(), unit);
        }
        gl.uniform_4_f32_slice(at("u_camera").as_ref(), &frame.camera);
        gl.uniform_2_f32_slice(at("u_scale").as_ref(), &frame.scale);
        gl.uniform_2_f32_slice(at("u_viewport").as_ref(), &frame.viewport);
        gl.uniform_1_f32(at("u_pixels_per_point").as_ref(), pixels_per_point);
        gl.uniform_1_f32(at("u_shape_count").as_ref(), frame.shape_count as f32);
        gl.uniform_3_f32_slice(at("u_accent").as_ref(), &frame.inks.accent);
        gl.uniform_3_f32_slice(at("u_unfilled").as_ref(), &frame.inks.unfilled);
    }
}
