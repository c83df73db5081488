// The slide is a ribbon that twists over from left to right, with the new slide on its back.

const PI = 3.14159265;

fn vertex(uv: vec2f) -> vec3f {
    let rest = at_rest(uv);
    let angle = PI * smoothstep(0.0, 1.0, 1.8 * moment.progress - 0.8 * uv.x);
    let retreat = 1.2 * sin(PI * moment.progress);
    return vec3f(rest.x, rest.y * cos(angle), rest.y * sin(angle) - retreat);
}

fn fragment(point: Point) -> vec4f {
    let slide = select(new_slide(vec2f(point.uv.x, 1.0 - point.uv.y)), old_slide(point.uv), point.front);
    return slide * (0.3 + 0.7 * max(point.normal.z, 0.0));
}

fn backdrop(uv: vec2f) -> vec4f {
    return vec4f(vec3f(0.1, 0.11, 0.16) * (1.0 - length(uv - 0.5)), 1.0);
}
