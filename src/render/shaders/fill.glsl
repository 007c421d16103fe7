// The triangles: solid or checkered, with their own edges as the wireframe.

VARYING vec2 v_uv;
VARYING vec3 v_corner;
VARYING vec4 v_color;
flat VARYING uint v_flags;
// Of the whole shape, so that no line changes its ink along a gradient.
flat VARYING float v_lightness;

#ifdef VERTEX

layout(location = 0) in uint a_vertex;

void main() {
    uint shape = fetch(u_links, a_vertex).y;
    vec4 position = fetch_floats(u_positions, a_vertex);
    v_uv = uv_of(shape, position);
    v_corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    v_color = color_of(shape, v_uv);
    v_lightness = dot(shape_texel(shape, 2u).rgb + shape_texel(shape, 3u).rgb, vec3(0.15, 0.3, 0.05));
    v_flags = flags_of(shape);
    gl_Position = has(v_flags, SHOWN | FILLED) ? clip_position(on_canvas(position), float(shape)) : CULLED;
}

#else

uniform bool u_checker;
uniform bool u_wireframe;
out vec4 f_color;

const float CELLS = 8.0;

float in_box(vec2 point, vec2 low, vec2 high, vec2 pixel) {
    vec2 inside = clamp(min(point - low, high - point) / pixel + 0.5, 0.0, 1.0);
    return inside.x * inside.y;
}

// An F reads right only if u runs to the right and v runs up. The board also lightens with u and v.
vec3 checkerboard(vec3 base) {
    vec2 board = v_uv * CELLS;
    vec2 pixel = max(fwidth(board), 1e-9);
    vec2 wave = clamp((abs(mod(board + 0.5, 2.0) - 1.0) - 0.5) / pixel * 2.0, -1.0, 1.0);
    float detail = 1.0 - smoothstep(0.1, 0.5, max(pixel.x, pixel.y));
    float light = 0.5 + 0.5 * wave.x * wave.y * detail;
    vec2 cell = fract(board);
    float letter = max(
        in_box(cell, vec2(0.37, 0.29), vec2(0.45, 0.71), pixel),
        max(in_box(cell, vec2(0.37, 0.63), vec2(0.66, 0.71), pixel), in_box(cell, vec2(0.37, 0.46), vec2(0.60, 0.54), pixel))
    );
    vec3 tint = mix(base * mix(0.68, 1.0, clamp(v_uv.y, 0.0, 1.0)), vec3(1.0), 0.12 * clamp(v_uv.x, 0.0, 1.0));
    vec3 color = mix(tint * 0.88, mix(tint, vec3(1.0), 0.14), light);
    return mix(color, vec3(1.0), 0.3 * letter * (1.0 - light) * detail);
}

void main() {
    vec4 color = vec4(u_checker ? checkerboard(v_color.rgb) : v_color.rgb, 1.0) * (has(v_flags, BARE) ? 0.0 : v_color.a);
    if (u_wireframe) {
        vec3 across = dFdx(v_corner);
        vec3 up = dFdy(v_corner);
        vec3 heights = inversesqrt(across * across + up * up + 1e-30) / u_pixels_per_point;
        vec3 distances = v_corner * heights;
        float line = coverage(0.5 - min(distances.x, min(distances.y, distances.z)));
        // Slivers would be all line, so their lines fade.
        float room = mix(0.25, 1.0, smoothstep(1.0, 6.0, min(heights.x, min(heights.y, heights.z))));
        vec3 ink = v_lightness > 0.3 ? v_color.rgb * 0.2 : vec3(0.7);
        color = mix(color, vec4(ink, 1.0), has(v_flags, NO_WIRES) ? 0.0 : 0.6 * line * room);
    }
    f_color = color;
}

#endif
