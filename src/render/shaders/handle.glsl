// The vertex handles of selected polygons, thinned where they would crowd.

flat VARYING float v_selected;

const float SPRITE = 12.0;

#ifdef VERTEX

const float LEAST_ROOM = 7.0;

void main() {
    uvec4 link = fetch(u_links, uint(gl_VertexID));
    vec4 position = fetch_floats(u_positions, uint(gl_VertexID));
    bool has_room = uintBitsToFloat(link.z) * u_scale.x >= LEAST_ROOM;
    bool wanted = !has(link.y, PAINTED) && has(flags_of(shape_of(link)), SHOWN | HAS_HANDLES);
    bool shown = wanted && is_drawable(position) && has_room;
    v_selected = float(link.w);
    gl_PointSize = SPRITE * u_pixels_per_point;
    gl_Position = shown ? clip_position(on_canvas(position), u_shape_count) : CULLED;
}

#else

out vec4 f_color;

void main() {
    float depth = 3.8 + 0.9 * v_selected - length(gl_PointCoord - 0.5) * SPRITE;
    vec3 color = mix(u_accent, vec3(1.0), abs(v_selected - coverage(depth - 1.3)));
    f_color = vec4(color, 1.0) * coverage(depth);
}

#endif
