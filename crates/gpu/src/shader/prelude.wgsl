var<private> kinedeck_turns: u32;
fn kinedeck_turn() -> bool { kinedeck_turns += 1u; return kinedeck_turns > TURNSu; }
fn kinedeck_in_budget() -> f32 { return f32(kinedeck_turns <= TURNSu); }

struct Moment { progress: f32, ratio: f32, size: vec2f }
struct Point { uv: vec2f, position: vec3f, normal: vec3f, front: bool }

@group(0) @binding(0) var kinedeck_bilinear: sampler;
@group(0) @binding(1) var kinedeck_old: texture_2d<f32>;
@group(0) @binding(2) var kinedeck_new: texture_2d<f32>;
@group(0) @binding(3) var<uniform> moment: Moment;

fn old_slide(uv: vec2f) -> vec4f { return textureSampleLevel(kinedeck_old, kinedeck_bilinear, uv, 0.0); }
fn new_slide(uv: vec2f) -> vec4f { return textureSampleLevel(kinedeck_new, kinedeck_bilinear, uv, 0.0); }
fn at_rest(uv: vec2f) -> vec3f { return vec3f((2.0 * uv.x - 1.0) * moment.ratio, 1.0 - 2.0 * uv.y, 0.0); }
