//! `cargo bench --bench speed [GROUP...]` prints how fast each feature draws at 1080p.

mod editing;
mod effects;
mod instruments;
mod layout;
mod physics;
mod saving;
mod transitions;
mod video;

use std::time::Instant;

use kinedeck_picture::Frame;
use kinedeck_render::Renderer;

pub const WIDTH: u32 = 1920;
pub const HEIGHT: u32 = 1080;

/// Each group is a module with a `run` that prints its own lines.
const GROUPS: &[(&str, fn())] = &[
    ("editing", editing::run),
    ("effects", effects::run),
    ("instruments", instruments::run),
    ("layout", layout::run),
    ("physics", physics::run),
    ("transitions", transitions::run),
    ("saving", saving::run),
    ("video", video::run),
    ("narration", video::run_narration),
];

/// Frames a second, sampled and drawn, over frames `0..count`.
pub fn frame_rate(count: usize, mut frame: impl FnMut(usize) -> Frame) -> f64 {
    let mut renderer = Renderer::new(WIDTH, HEIGHT);
    let start = Instant::now();
    for index in 0..count {
        renderer.draw(&frame(index)).expect("built-in frames draw");
    }
    count as f64 / start.elapsed().as_secs_f64()
}

pub fn report(name: &str, value: f64, unit: &str) {
    println!("{name:<44} {value:>10.2} {unit}");
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in GROUPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        println!("\n{name}");
        run();
    }
}
