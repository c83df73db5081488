use kinedeck_gpu::{Backends, check_shader};
use kinedeck_model::transition::Effect;
use kinedeck_render::Renderer;
use kinedeck_transitions::{Passage, lookup};

use crate::slides::{difference, frame, passage};
use crate::{HEIGHT, WIDTH, device, renderer_on};

fn shader(file: &str, source: &str) -> Passage {
    passage(&Effect::Shader { file: file.into(), source: source.into(), fallback: Box::new(Effect::Fade) }, 1)
}

fn refusal(file: &str, source: &str) -> String {
    check_shader(file, source).unwrap_err().0
}

#[test]
fn the_examples_run_from_one_slide_to_the_other() {
    let Some(gpu) = device(Backends::PRIMARY) else { return };
    let (mut renderer, fade) = (renderer_on(&gpu), passage(&Effect::Fade, 1));
    for source in
        [include_str!("../../../examples/shaders/ink.wgsl"), include_str!("../../../examples/shaders/twist.wgsl")]
    {
        let example = shader("example.wgsl", source);
        let [start, middle, end] = [0.001, 0.5, 0.999].map(|progress| {
            difference(&frame(&mut renderer, &example, progress), &frame(&mut renderer, &fade, progress))
        });
        assert!(start < 1.0 && middle > 20.0 && end < 1.0, "{start} {middle} {end}");
    }
}

#[test]
fn glsl_has_y_up_and_its_default_parameters() {
    const RISE: &str = "
        precision mediump float;
        uniform vec2 heading; // = vec2(0.0, 1.0)
        uniform float smooth /* = 0.0 */;
        uniform bool on; // = true
        vec4 transition(vec2 uv) {
            return on && dot(uv, heading) + smooth < progress ? getToColor(uv) : getFromColor(uv);
        }";
    for gpu in [Backends::PRIMARY, Backends::GL].into_iter().filter_map(device) {
        let (mut renderer, wipe) = (renderer_on(&gpu), passage(&lookup("wipe:up").unwrap().effect, 1));
        let risen = frame(&mut renderer, &shader("rise.glsl", RISE), 0.25);
        assert!(difference(&risen, &frame(&mut renderer, &wipe, 0.25)) < 0.1);
    }
}

#[test]
fn a_mistake_gets_its_file_and_line() {
    let wgsl = |body: &str| refusal("a.wgsl", &format!("fn fragment(point: Point) -> vec4f {{\n\n{body}\n}}"));
    assert!(wgsl("return colour;").starts_with("a.wgsl:3: no definition in scope for identifier: `colour`"));
    assert!(wgsl("return point.uv * point.normal;").starts_with("a.wgsl:3: "));
    assert!(wgsl("kinedeck_turns = 0u;").starts_with("a.wgsl:3: names"));
    let glsl = refusal("b.glsl", "uniform float size; // = 1\nvec4 transition(vec2 uv) {\n  return missing;\n}");
    assert!(glsl.starts_with("b.glsl:3: ") && glsl.contains("missing"), "{glsl}");
    assert!(refusal("c.wgsl", "").contains("fn fragment"));
    assert!(refusal("d.glsl", "").contains("transition"));
}

#[test]
fn an_endless_loop_is_stopped_and_spares_the_device() {
    let Some(gpu) = device(Backends::PRIMARY) else { return };
    let endless = [
        ("a.wgsl", "fn fragment(point: Point) -> vec4f { var x = 0.0; loop { loop { x += 1.0; if x < 0.0 { break; } } if x < 0.0 { break; } } return vec4f(x); }"),
        ("b.wgsl", "fn vertex(uv: vec2f) -> vec3f { var x = 0.0; while x >= 0.0 && uv.x + uv.y > 1.6 { x += 1.0; } return at_rest(uv); }
                    fn fragment(point: Point) -> vec4f { return vec4f(1.0); }"),
        ("c.glsl", "vec4 transition(vec2 uv) { while (progress < 2.0) { uv.x += 1.0; } return vec4(uv, uv); }"),
    ];
    for (file, source) in endless {
        let error = renderer_on(&gpu).draw(&shader(file, source).frame(0.5)).unwrap_err().0;
        assert!(error.starts_with(file) && error.contains("4096 times"), "{error}");
    }
    gpu.check().unwrap();
}

#[test]
fn what_would_swamp_a_compiler_is_refused() {
    let doubling: String =
        (1..40).map(|level| format!("fn g{level}() -> f32 {{ return g{0}() + g{0}(); }}\n", level - 1)).collect();
    let calls = format!(
        "fn g0() -> f32 {{ return 1.0; }}\n{doubling}fn fragment(point: Point) -> vec4f {{ return vec4f(g39()); }}"
    );
    assert!(refusal("a.wgsl", &calls).contains("too large"));
    let array = "fn fragment(point: Point) -> vec4f { var all: array<vec4f, 9999999>; return all[u32(point.uv.x)]; }";
    assert!(refusal("b.wgsl", array).contains("16 KiB"));
    let macros: String = (1..40).map(|level| format!("#define M{level} M{0} + M{0}\n", level - 1)).collect();
    assert!(
        refusal("c.glsl", &format!("#define M0 1.0\n{macros}vec4 transition(vec2 uv) {{ return vec4(M39); }}"))
            .contains("macros")
    );
    assert!(refusal("d.glsl", &" ".repeat(600_000)).contains("512 KiB"));
}

#[test]
fn the_cpu_says_that_it_cannot_run_one() {
    let error = Renderer::new(WIDTH, HEIGHT).draw(&shader("a.wgsl", "").frame(0.5)).unwrap_err().0;
    assert!(error.contains("a.wgsl") && error.contains("--gpu"));
}
