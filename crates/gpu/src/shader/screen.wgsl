struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that holds the frame.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let uv = 2.0 * vec2f(f32(index & 1u), f32(index >> 1u));
    return Corner(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}
