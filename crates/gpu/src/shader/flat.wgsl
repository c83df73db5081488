// Follows a shader that has no vertex function.

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = fragment(Point(uv, at_rest(uv), vec3f(0.0, 0.0, 1.0), true));
    return vec4f(color.rgb, kinedeck_in_budget());
}
