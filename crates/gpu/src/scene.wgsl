// Draws the meshes of every built-in transition, by the same rules as the CPU's filler.

@group(0) @binding(0) var bilinear: sampler;
@group(0) @binding(1) var sheet: texture_2d<f32>;

// Camera::NEAR.
const NEAR = 0.02;

struct Point {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    // Light, glow and opacity.
    @location(1) tone: vec3f,
    // Whether it is noise; the sieve; the seed; the size of a grain as a power of two.
    @location(2) @interpolate(flat) finish: vec4u,
}

@vertex
fn place(@location(0) projected: vec3f, @location(1) uv: vec2f, @location(2) tone: vec3f, @location(3) finish: vec4u) -> Point {
    // Depth is 1 at the near plane, and falls towards 0 with distance.
    return Point(vec4f(projected.xy, NEAR, projected.z), uv, tone, finish);
}

// Taps along one side of the patch of texture that a pixel covers.
struct Taps {
    count: u32,
    first: vec2f,
    step: vec2f,
}

fn taps_along(side: vec2f, size: vec2f) -> Taps {
    let squared = dot(side * size, side * size);
    let count = 1u << (u32(squared > 1.7) + u32(squared > 9.0) + u32(squared > 36.0));
    // A bilinear tap is already one texel wide.
    let extent = side * sqrt(1.0 - 1.0 / max(squared, 1.0));
    let step = extent / f32(count);
    return Taps(count, (step - extent) * 0.5, step);
}

fn grain(point: Point) -> u32 {
    let place = vec2u(point.pixel.xy) >> vec2u(point.finish.w);
    var bits = (place.x | (place.y << 16u)) ^ point.finish.z;
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    return bits ^ (bits >> 16u);
}

@fragment
fn shade(point: Point) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(sheet));
    let across = taps_along(dpdx(point.uv), size);
    let down = taps_along(dpdy(point.uv), size);
    let count = across.count * down.count;
    var color = vec4f(0.0);
    for (var tap = 0u; tap < count; tap++) {
        let offset = across.first + down.first + across.step * f32(tap / down.count) + down.step * f32(tap % down.count);
        color += textureSampleLevel(sheet, bilinear, point.uv + offset, 0.0) / f32(count);
    }
    let bits = grain(point);
    if point.finish.x != 0u {
        color = vec4f(vec3f(f32(bits >> 24u) / 255.0), 1.0);
    }
    let tone = saturate(point.tone);
    let lit = saturate(vec4f(color.rgb * tone.x + color.a * tone.y, color.a) * tone.z);
    return select(vec4f(0.0), lit, (bits & 0xFFFFu) < point.finish.y);
}
