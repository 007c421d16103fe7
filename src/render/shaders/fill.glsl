// The triangles: solid, textured or checkered, with their own edges as the wireframe.
VARYING vec2 v_uv;
VARYING vec3 v_corner;
VARYING vec4 v_color;
// Above 0 within a fringe.
VARYING float v_fringe;
flat VARYING uint v_flags;
// Of the whole shape, so that no line changes its ink along a gradient.
flat VARYING float v_lightness;

#ifdef VERTEX
layout(location = 0) in uint a_vertex;
uniform bool u_clean;

void main() {
    uvec4 link = fetch(u_links, a_vertex);
    uint shape = shape_of(link);
    vec4 position = fetch_floats(u_positions, a_vertex);
    bool painted = has(link.y, PAINTED);
    v_uv = painted ? fetch_floats(u_positions, a_vertex + 1u).xy : uv_of(shape, position);
    v_color = painted ? painted_color(link) : color_of(shape, v_uv);
    v_corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    v_fringe = float(has(link.y, FRINGE));
    vec3 ends = has(link.y, STROKE) ? 2.0 * v_color.rgb : shape_texel(shape, 2u).rgb + shape_texel(shape, 3u).rgb;
    v_lightness = dot(ends, vec3(0.15, 0.3, 0.05));
    v_flags = flags_of(shape) | (link.y & STROKE);
    bool shown = has(v_flags, SHOWN | FILLED) && !(u_clean && has(v_flags, REFERENCE));
    gl_Position = shown ? clip_position(on_canvas(position), float(shape)) : CULLED;
}

#else
uniform bool u_wireframe;
out vec4 f_color;

void main() {
    bool stroke = has(v_flags, STROKE);
    vec4 color = surface(v_color, v_uv, has(v_flags, TEXTURED) && !stroke, !stroke);
    if (u_wireframe) {
        vec3 across = dFdx(v_corner);
        vec3 up = dFdy(v_corner);
        vec3 heights = inversesqrt(across * across + up * up + 1e-30) / u_pixels_per_point;
        vec3 distances = v_corner * heights;
        float line = coverage(0.5 - min(distances.x, min(distances.y, distances.z)));
        // Slivers would be all line, so their lines fade, and those of a thin stroke vanish.
        float least = min(heights.x, min(heights.y, heights.z));
        float room = stroke ? smoothstep(5.0, 14.0, least) : mix(0.25, 1.0, smoothstep(1.0, 6.0, least));
        vec3 ink = v_lightness > 0.3 ? v_color.rgb * 0.2 : vec3(0.7);
        bool wired = !has(v_flags, REFERENCE) && v_fringe <= 0.0;
        color = mix(color, vec4(ink, 1.0), wired ? 0.6 * line * room : 0.0);
    }
    f_color = color;
}
#endif
