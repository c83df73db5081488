//! Piles of bodies, simulated and drawn. So is the first slide of each named deck that has physics there.

#[path = "../../../motion/tests/physics/scene.rs"]
mod scene;

use std::time::Instant;

use kinedeck::model::Deck;
use kinedeck::motion::Clip;
use kinedeck::{Presentation, Ticks};
use kinedeck_picture::Frame;

use self::scene::{Scene, clip_of, pile, seconds, stage_of};
use crate::{Bench, file_name, frame_rate, report};

/// Frames a second of the show, so that each frame pays for its share of the steps.
const RATE: f64 = 60.0;
const SEEKS: usize = 50;

pub fn run(bench: &Bench) {
    play("500 bodies", &pile(500).deck());
    play("5,000 bodies", &pile(5000).deck());
    for path in &bench.named {
        play(&file_name(path).to_string(), Presentation::open(path).expect("the named deck opens").deck());
    }

    let mut scene = Scene::default();
    for index in 0..50 {
        let center = (40.0 + 18.0 * f64::from(index), 30.0 + 60.0 * f64::from(index % 5));
        let shape = scene.shape(["rect", "ellipse"][index as usize % 2], center, (40.0, 40.0));
        scene.animate(shape, "fall", &[("bounce", 0.7.into())]);
    }
    let deck = scene.deck();
    let (stage, start) = (stage_of(&deck), Instant::now());
    kinedeck::motion::settle(&deck, &stage, |_| {});
    let (taken, length) = (start.elapsed().as_secs_f64(), clip_of(&deck).pace().length.seconds() - 1.0);
    report(&format!("50 bodies, until at rest after {length:.1} s"), taken * 1000.0, "ms");
}

/// From the start of the slide's first physics effect, for four seconds.
fn play(name: &str, deck: &Deck) {
    let find_start =
        |clip: Clip| (0..6000).map(|step| Ticks::from_millis(10 * step)).find(|time| clip.world(*time).is_some());
    let (Some(begin), clip) = (find_start(clip_of(deck)), clip_of(deck)) else { return };
    let frames = 4 * RATE as usize;
    let time = |frame: usize| begin + seconds(frame as f64 / RATE);
    report(
        &format!("{name}, simulated and drawn"),
        frame_rate(frames, |frame| Frame::Sheet(clip.sheet(time(frame)))),
        "frames/s",
    );
    let mut random = fastrand::Rng::with_seed(1);
    let start = Instant::now();
    (0..SEEKS).for_each(|_| drop(clip.sheet(time(random.usize(..frames)))));
    report(&format!("{name}, a seek into simulated time"), start.elapsed().as_secs_f64() * 1000.0 / SEEKS as f64, "ms");
    let seeks = frame_rate(SEEKS, |_| Frame::Sheet(clip.sheet(time(random.usize(..frames)))));
    report(&format!("{name}, the same and its frame"), 1000.0 / seeks, "ms");
}
