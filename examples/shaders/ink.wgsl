// The new slide soaks through the old one like ink, from the left.

fn speck(cell: vec2f) -> f32 {
    var bits = u32(cell.x) * 0x9E3779B1u + u32(cell.y) * 0x85EBCA77u;
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    return f32(bits >> 16u) / 65535.0;
}

// Smooth hills, from 0 to 1.
fn hills(place: vec2f) -> f32 {
    let cell = floor(place);
    let share = smoothstep(vec2f(0.0), vec2f(1.0), place - cell);
    let upper = mix(speck(cell), speck(cell + vec2f(1.0, 0.0)), share.x);
    let lower = mix(speck(cell + vec2f(0.0, 1.0)), speck(cell + vec2f(1.0)), share.x);
    return mix(upper, lower, share.y);
}

fn fragment(point: Point) -> vec4f {
    let place = point.uv * vec2f(moment.ratio, 1.0);
    let fibres = 0.6 * hills(4.0 * place) + 0.3 * hills(11.0 * place) + 0.1 * hills(37.0 * place);
    // Above 0 where the paper is wet.
    let soaked = mix(-0.02, 1.15, moment.progress) - mix(point.uv.x, fibres, 0.6);
    let stain = smoothstep(-0.02, 0.0, soaked) * (1.0 - smoothstep(0.0, 0.15, soaked));
    let slide = mix(old_slide(point.uv), new_slide(point.uv), smoothstep(0.0, 0.03, soaked));
    return mix(slide, vec4f(0.05, 0.06, 0.2, 1.0), 0.9 * stain);
}
