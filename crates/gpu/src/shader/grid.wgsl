// Follows a shader that has a vertex function: its backdrop is drawn first, and then its grid.

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = backdrop(uv);
    return vec4f(color.rgb, kinedeck_in_budget());
}

struct KinedeckKnot {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) position: vec3f,
    @location(2) normal: vec3f,
    @location(3) @interpolate(flat) in_budget: f32,
}

@vertex
fn kinedeck_place(@builtin(vertex_index) index: u32) -> KinedeckKnot {
    const CELLS = vec2u(128u, 72u);
    // Two anticlockwise triangles to a cell; each bit gives one corner's step.
    let cell = index / 6u;
    let corner = (vec2u(0x34u, 0x16u) >> vec2u(index % 6u)) & vec2u(1u);
    let uv = vec2f(vec2u(cell % CELLS.x, cell / CELLS.x) + corner) / vec2f(CELLS);
    let position = vertex(uv);
    let normal = cross(vertex(uv + vec2f(0.0, 0.002)) - position, vertex(uv + vec2f(0.002, 0.0)) - position);
    // The camera of the built-in transitions.
    let w = 1.0 - position.z / (4.5 * max(moment.ratio, 1.0));
    let pixel = vec4f(position.x / moment.ratio, position.y, 0.02, w);
    return KinedeckKnot(pixel, uv, position, normal / max(length(normal), 1e-12), kinedeck_in_budget());
}

@fragment
fn kinedeck_shade(knot: KinedeckKnot, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let color = fragment(Point(knot.uv, knot.position, normalize(select(-knot.normal, knot.normal, front)), front));
    return vec4f(color.rgb, knot.in_budget * kinedeck_in_budget());
}
