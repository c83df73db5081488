#version 450
layout(set = 0, binding = 0) uniform sampler kinedeck_bilinear;
layout(set = 0, binding = 1) uniform texture2D kinedeck_old;
layout(set = 0, binding = 2) uniform texture2D kinedeck_new;
layout(set = 0, binding = 3) uniform KinedeckMoment { float progress; float ratio; vec2 kinedeck_size; };
layout(location = 0) in vec2 kinedeck_uv;
layout(location = 0) out vec4 kinedeck_pixel;

const int kinedeck_most_turns = TURNS;
int kinedeck_turns = 0;
bool kinedeck_turn() { kinedeck_turns += 1; return kinedeck_turns > kinedeck_most_turns; }

// In gl-transitions, y runs up.
vec4 getFromColor(vec2 uv) { return textureLod(sampler2D(kinedeck_old, kinedeck_bilinear), vec2(uv.x, 1.0 - uv.y), 0.0); }
vec4 getToColor(vec2 uv) { return textureLod(sampler2D(kinedeck_new, kinedeck_bilinear), vec2(uv.x, 1.0 - uv.y), 0.0); }

// A texture that a shader asks for as a parameter has no default, so it reads as soft grey clouds.
vec4 kinedeck_texture2D(int unit, vec2 uv) {
    vec2 bent = 7.0 * uv + sin(9.0 * uv.yx + vec2(0.0, 2.0));
    return vec4(vec3(0.5 + 0.24 * sin(bent.x) + 0.24 * sin(1.3 * bent.y + 0.4 * bent.x)), 1.0);
}
