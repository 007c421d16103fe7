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
const uint LIVE = 16u;
const uint TRACED = 32u;
const uint REFERENCE = 64u;
const uint TEXTURED = 128u;
const uint REFUSED = 256u;
const uint PAINTED = 1u << 24;
const uint STROKE = 1u << 25;
const uint FRINGE = 1u << 26;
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

uint shape_of(uvec4 link) {
    return link.y & (PAINTED - 1u);
}

vec4 painted_color(uvec4 link) {
    return vec4((uvec4(link.w) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

#ifndef VERTEX
uniform bool u_checker;
uniform bool u_has_image;
uniform sampler2D u_image;

const float CELLS = 8.0;

float in_box(vec2 point, vec2 low, vec2 high, vec2 pixel) {
    vec2 inside = clamp(min(point - low, high - point) / pixel + 0.5, 0.0, 1.0);
    return inside.x * inside.y;
}

// An F reads right only if u runs to the right and v runs up. The board also lightens with u and v.
vec3 checkerboard(vec3 base, vec2 uv) {
    vec2 board = uv * CELLS;
    vec2 pixel = max(fwidth(board), 1e-9);
    vec2 wave = clamp((abs(mod(board + 0.5, 2.0) - 1.0) - 0.5) / pixel * 2.0, -1.0, 1.0);
    float detail = 1.0 - smoothstep(0.1, 0.5, max(pixel.x, pixel.y));
    float light = 0.5 + 0.5 * wave.x * wave.y * detail;
    vec2 cell = fract(board);
    float letter = max(
        in_box(cell, vec2(0.37, 0.29), vec2(0.45, 0.71), pixel),
        max(in_box(cell, vec2(0.37, 0.63), vec2(0.66, 0.71), pixel), in_box(cell, vec2(0.37, 0.46), vec2(0.60, 0.54), pixel))
    );
    vec3 tint = mix(base * mix(0.68, 1.0, clamp(uv.y, 0.0, 1.0)), vec3(1.0), 0.12 * clamp(uv.x, 0.0, 1.0));
    vec3 color = mix(tint * 0.88, mix(tint, vec3(1.0), 0.14), light);
    return mix(color, vec3(1.0), 0.3 * letter * (1.0 - light) * detail);
}

// A surface's premultiplied colour: its own, times its image or else the checkerboard where it takes those.
vec4 surface(vec4 color, vec2 uv, bool takes_image, bool takes_checker) {
    // Both take derivatives, which must not depend on a branch. An image's rows run down, and v runs up.
    vec4 texel = texture(u_image, vec2(uv.x, 1.0 - uv.y));
    vec3 checkered = u_checker ? checkerboard(color.rgb, uv) : color.rgb;
    if (takes_image && u_has_image) {
        return texel * vec4(color.rgb, 1.0) * color.a;
    }
    return vec4(takes_checker ? checkered : color.rgb, 1.0) * color.a;
}
#endif
