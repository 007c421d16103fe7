// Extruded shapes, lit from the upper left and seen without perspective.
VARYING vec2 v_uv;
VARYING vec3 v_normal;
VARYING vec4 v_color;

#ifdef VERTEX
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;
uniform vec2 u_angles;
uniform float u_radius;

vec3 turned(vec3 point) {
    vec2 c = cos(u_angles);
    vec2 s = sin(u_angles);
    float z = point.z * c.x - point.x * s.x;
    return vec3(point.x * c.x + point.z * s.x, point.y * c.y - z * s.y, point.y * s.y + z * c.y);
}

void main() {
    v_uv = a_uv;
    v_normal = turned(a_normal);
    v_color = a_color;
    gl_Position = vec4(turned(a_position) * vec3(0.96, 0.96, -0.96) / u_radius, 1.0);
}

#else
out vec4 f_color;

void main() {
    float light = 0.42 + 0.58 * max(dot(normalize(v_normal), vec3(-0.35, 0.5, 0.79)), 0.0);
    f_color = surface(v_color, v_uv, true, true) * vec4(vec3(light), 1.0);
}
#endif
