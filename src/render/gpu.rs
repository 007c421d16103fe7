//! The GL objects, and the draw calls: three for a whole document, unless styles lie between its fills.

#![expect(
    unsafe_code,
    reason = "every glow call is unsafe; they all need only the current context that made the objects"
)]

use std::ops::Range;

use glow::HasContext as _;

use super::scene::{Buffer, Frame, MOST_PIXELS_ACROSS, Upload};
use crate::editor::Paint;

/// Texels in a row of each data texture. Every GLES 3 driver allows this many.
const ROW: usize = 2048;
const TEXTURES: [(Buffer, &str); 3] =
    [(Buffer::Positions, "u_positions"), (Buffer::Links, "u_links"), (Buffer::Shapes, "u_shapes")];

/// The shaders and buffers. Call [`Self::destroy`] while the context is still current.
pub struct Gpu {
    fill: glow::Program,
    outline: glow::Program,
    handle: glow::Program,
    textures: [glow::Texture; 3],
    indices: glow::Buffer,
    /// Feeds the index buffer to the fill shader, which then knows each corner's place in its triangle.
    indexed: glow::VertexArray,
    bare: glow::VertexArray,
}

impl Gpu {
    /// Fails if the context is older than OpenGL 3.3 or OpenGL ES 3.0, or with the driver's words.
    pub fn new(gl: &glow::Context) -> Result<Self, String> {
        let &glow::Version { major, minor, is_embedded, .. } = gl.version();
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
                textures: [gl.create_texture()?, gl.create_texture()?, gl.create_texture()?],
                indices: gl.create_buffer()?,
                indexed: gl.create_vertex_array()?,
                bare: gl.create_vertex_array()?,
            };
            for texture in gpu.textures {
                gl.bind_texture(glow::TEXTURE_2D, Some(texture));
                gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
                gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            }
            gl.bind_vertex_array(Some(gpu.indexed));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gpu.indices));
            gl.vertex_attrib_pointer_i32(0, 1, glow::UNSIGNED_INT, 0, 0);
            gl.enable_vertex_attrib_array(0);
            gl.bind_vertex_array(None);
            Ok(gpu)
        }
    }

    /// Writes to one of the buffers.
    pub fn upload(&self, gl: &glow::Context, Upload { buffer, offset, words }: &Upload) {
        unsafe {
            let Some(unit) = TEXTURES.iter().position(|texture| texture.0 == *buffer) else {
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.indices));
                return match offset {
                    Some(at) => {
                        gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, 4 * *at as i32, bytemuck::cast_slice(words))
                    }
                    None => {
                        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(words), glow::DYNAMIC_DRAW)
                    }
                };
            };
            let (target, layout, kind) = (glow::TEXTURE_2D, glow::RGBA_INTEGER, glow::UNSIGNED_INT);
            gl.bind_texture(target, Some(self.textures[unit]));
            if offset.is_none() {
                let (rows, blank) = ((words.len() / 4 / ROW + 1) as i32, glow::PixelUnpackData::Slice(None));
                gl.tex_image_2d(target, 0, glow::RGBA32UI as i32, ROW as i32, rows, 0, layout, kind, blank);
            }
            // At most three rectangles: the end of a row, whole rows, and the start of a row.
            let (mut texel, mut rest) = (offset.unwrap_or(0) / 4, &words[..]);
            while !rest.is_empty() {
                let (column, left) = (texel % ROW, rest.len() / 4);
                let (width, height) = (left.min(ROW - column), if column == 0 { (left / ROW).max(1) } else { 1 });
                let (sent, unsent) = rest.split_at(4 * width * height);
                let [x, y, w, h] = [column, texel / ROW, width, height].map(|number| number as i32);
                let data = glow::PixelUnpackData::Slice(Some(bytemuck::cast_slice(sent)));
                gl.tex_sub_image_2d(target, 0, x, y, w, h, layout, kind, data);
                (texel, rest) = (texel + width * height, unsent);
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

    /// Draws some of the index buffer, with egui's premultiplied blending.
    pub fn draw_fills(&self, gl: &glow::Context, frame: &Frame, triangles: Range<u32>, pixels_per_point: f32) {
        self.bind(gl, self.indexed, true);
        select(gl, self.fill, frame, pixels_per_point);
        unsafe {
            for (name, on) in [("u_checker", frame.view.paint == Paint::Checker), ("u_wireframe", frame.view.wireframe)]
            {
                gl.uniform_1_i32(
                    gl.get_uniform_location(self.fill, name).as_ref(),
                    (on && !frame.view.is_clean).into(),
                );
            }
            gl.draw_arrays(glow::TRIANGLES, 3 * triangles.start as i32, 3 * triangles.len() as i32);
        }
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
            gl.draw_arrays(glow::POINTS, frame.handles.start as i32, frame.handles.len() as i32);
        }
    }

    /// Frees every GL object.
    pub fn destroy(&self, gl: &glow::Context) {
        unsafe {
            [self.fill, self.outline, self.handle].into_iter().for_each(|program| gl.delete_program(program));
            self.textures.into_iter().for_each(|texture| gl.delete_texture(texture));
            [self.indexed, self.bare].into_iter().for_each(|array| gl.delete_vertex_array(array));
            gl.delete_buffer(self.indices);
        }
    }
}

/// Builds a program from one source that holds both stages.
fn program(gl: &glow::Context, source: &str) -> Result<glow::Program, String> {
    let version = if gl.version().is_embedded { "300 es" } else { "330 core" };
    let constants = format!("#define ROW {ROW}u\n#define MOST_PIXELS_ACROSS {:e}", MOST_PIXELS_ACROSS * 1.001);
    let stages =
        [(glow::VERTEX_SHADER, "#define VERTEX\n#define VARYING out"), (glow::FRAGMENT_SHADER, "#define VARYING in")];
    unsafe {
        let program = gl.create_program()?;
        for (stage, defines) in stages {
            let (shader, common) = (gl.create_shader(stage)?, include_str!("shaders/common.glsl"));
            gl.shader_source(shader, &format!("#version {version}\n{defines}\n{constants}\n{common}\n{source}"));
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(gl.get_shader_info_log(shader));
            }
            gl.attach_shader(program, shader);
            // It lives on until the program is deleted.
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if gl.get_program_link_status(program) { Ok(program) } else { Err(gl.get_program_info_log(program)) }
    }
}

/// Uses a program, and sets the uniforms that all share.
fn select(gl: &glow::Context, program: glow::Program, frame: &Frame, pixels_per_point: f32) {
    unsafe {
        let at = |name: &str| gl.get_uniform_location(program, name);
        gl.use_program(Some(program));
        (0..).zip(TEXTURES).for_each(|(unit, (_, name))| gl.uniform_1_i32(at(name).as_ref(), unit));
        gl.uniform_4_f32_slice(at("u_camera").as_ref(), &frame.camera);
        gl.uniform_2_f32_slice(at("u_scale").as_ref(), &frame.scale);
        gl.uniform_2_f32_slice(at("u_viewport").as_ref(), &frame.viewport);
        gl.uniform_1_f32(at("u_pixels_per_point").as_ref(), pixels_per_point);
        gl.uniform_1_f32(at("u_shape_count").as_ref(), frame.shape_count as f32);
        gl.uniform_3_f32_slice(at("u_accent").as_ref(), &frame.inks.accent);
        gl.uniform_3_f32_slice(at("u_unfilled").as_ref(), &frame.inks.unfilled);
    }
}
