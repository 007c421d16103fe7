// The rings: a round-ended line from each vertex to the next, which also smooths the fill's edge.

VARYING vec2 v_along_across;
flat VARYING vec2 v_length_radius;
flat VARYING vec3 v_color;

#ifdef VERTEX

const vec2 QUAD[6] = vec2[6](vec2(0, -1), vec2(1, -1), vec2(1, 1), vec2(0, -1), vec2(1, 1), vec2(0, 1));

void main() {
    uint vertex = uint(gl_VertexID / 6);
    uvec4 link = fetch(u_links, vertex);
    if (link.x == NONE) {
        gl_Position = CULLED;
        return;
    }
    uint shape = shape_of(link);
    uint flags = flags_of(shape);
    vec4 first = fetch_floats(u_positions, vertex);
    vec4 second = fetch_floats(u_positions, link.x);
    vec2 from = on_canvas(first);
    vec2 to = on_canvas(second);

    bool painted = has(link.y, PAINTED);
    bool selected = has(flags, SELECTED) && !painted;
    bool traced = has(flags, TRACED) && !painted;
    bool held = selected && link.w != 0u && fetch(u_links, link.x).w != 0u;
    bool stroke = has(link.y, STROKE);
    float radius = held ? 1.5 : (selected ? 0.8 : (stroke ? 0.4 : 0.6));
    vec3 own = (painted ? painted_color(link) : color_of(shape, uv_of(shape, first))).rgb;
    vec3 smoothing = stroke ? own : mix(own, u_unfilled, 0.35);
    v_color = held || (selected && !has(flags, REFUSED)) ? u_accent : (traced ? u_unfilled : smoothing);

    float len = distance(from, to);
    vec2 along = len > 1e-6 ? (to - from) / len : vec2(1.0, 0.0);
    vec2 corner = QUAD[gl_VertexID % 6];
    vec2 margin = (radius + 1.0) * vec2(2.0 * corner.x - 1.0, corner.y);
    vec2 point = (corner.x > 0.5 ? to : from) + along * margin.x + vec2(-along.y, along.x) * margin.y;
    v_along_across = vec2(corner.x * len, 0.0) + margin;
    v_length_radius = vec2(len, radius);

    bool wanted = has(flags, SHOWN) && (painted || selected || traced || has(flags, FILLED | LIVE));
    bool shown = wanted && is_drawable(first) && is_drawable(second);
    bool on_top = selected || has(flags, REFUSED);
    gl_Position = shown ? clip_position(point, on_top ? u_shape_count : float(shape) + 0.5) : CULLED;
}

#else

out vec4 f_color;

void main() {
    vec2 nearest = vec2(clamp(v_along_across.x, 0.0, v_length_radius.x), 0.0);
    f_color = vec4(v_color, 1.0) * coverage(v_length_radius.y - distance(v_along_across, nearest));
}

#endif
