//! Compiles the shaders.

#![expect(
    unsafe_code,
    reason = "every glow call is unsafe; they all need only the current context"
)]

use glow::HasContext as _;

use super::buffers::MOST_PIXELS_ACROSS;

/// Texels in a row of each data texture. Every GLES 3 driver allows this many.
pub(super) const ROW: usize = 2048;

/// Builds a program from one source that holds both stages.
pub(super) fn program(gl: &glow::Context, source: &str) -> Result<glow::Program, String> {
    let version = if gl.version().is_embedded {
        "300 es"
    } else {
        "330 core"
    };
    let constants = format!(
        "#define ROW {ROW}u\n#define MOST_PIXELS_ACROSS {:e}",
        MOST_PIXELS_ACROSS * 1.001
    );
    let stages = [
        (glow::VERTEX_SHADER, "#define VERTEX\n#define VARYING out"),
        (glow::FRAGMENT_SHADER, "#define VARYING in"),
    ];
    unsafe {
        let program = gl.create_program()?;
        for (stage, defines) in stages {
            let shader = gl.create_shader(stage)?;
            let common = include_str!("shaders/common.glsl");
            gl.shader_source(
                shader,
                &format!("#version {version}\n{defines}\n{constants}\n{common}\n{source}"),
            );
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(gl.get_shader_info_log(shader));
            }
            gl.attach_shader(program, shader);
            // It lives on until the program is deleted.
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if gl.get_program_link_status(program) {
            Ok(program)
        } else {
            Err(gl.get_program_info_log(program))
        }
    }
}
