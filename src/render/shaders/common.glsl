// Shared by every stage. Lengths are logical pixels from the middle of the canvas, with Y up.

precision highp float;
precision highp int;

uniform highp usampler2D u_positions;
uniform highp usampler2D u_links;
uniform highp usampler2D u_shapes;
uniform vec4 u_camera;
uniform vec2 u_scale;
uniform vec2 u_viewport;
uniform float u_pixels_per_point;
uniform float u_shape_count;
uniform vec3 u_accent;
uniform vec3 u_unfilled;

const uint SHOWN = 1u;
const uint FILLED = 2u;
const uint SELECTED = 4u;
const uint HAS_HANDLES = 8u;
const uint BARE = 16u;
const uint TRIMMED = 32u;
const uint NO_WIRES = 64u;
const uint NONE = 0xffffffffu;
const vec4 CULLED = vec4(2.0, 2.0, 2.0, 1.0);

uvec4 fetch(highp usampler2D source, uint index) {
    return texelFetch(source, ivec2(index % ROW, index / ROW), 0);
}

vec4 fetch_floats(highp usampler2D source, uint index) {
    return uintBitsToFloat(fetch(source, index));
}

// a - b, for positions that are split in a high and a low part.
vec2 difference(vec4 a, vec4 b) {
    // The clamp changes no value. It stops the compiler from regrouping the sum, which would lose the low parts.
    return clamp(a.xy - b.xy, -3e38, 3e38) + (a.zw - b.zw);
}

bool is_drawable(vec4 position) {
    return position.x < 1e37;
}

vec2 on_canvas(vec4 position) {
    return difference(position, u_camera) * u_scale;
}

vec4 shape_texel(uint shape, uint number) {
    return fetch_floats(u_shapes, 5u * shape + number);
}

// A shape that is too magnified to be drawn here counts as not shown.
uint flags_of(uint shape) {
    vec4 extent = shape_texel(shape, 1u);
    return extent.z * u_scale.x > MOST_PIXELS_ACROSS ? 0u : uint(extent.w);
}

bool has(uint flags, uint wanted) {
    return (flags & wanted) == wanted;
}

// Uv and colour come from the shape's box, so a drag that changes the box uploads neither.
vec2 uv_of(uint shape, vec4 position) {
    return difference(position, shape_texel(shape, 0u)) / max(shape_texel(shape, 1u).xy, 1e-30);
}

vec4 color_of(uint shape, vec2 uv) {
    return mix(shape_texel(shape, 2u), shape_texel(shape, 3u), clamp(dot(shape_texel(shape, 4u).xyz, vec3(uv, 1.0)), 0.0, 1.0));
}

// Later shapes are nearer, so their fills hide the outlines behind them.
vec4 clip_position(vec2 point, float layer) {
    return vec4(2.0 * point / u_viewport, 0.99 - 1.98 * layer / u_shape_count, 1.0);
}

// How much of a device pixel is covered at `depth` logical pixels inside an edge.
float coverage(float depth) {
    return clamp(depth * u_pixels_per_point + 0.5, 0.0, 1.0);
}
