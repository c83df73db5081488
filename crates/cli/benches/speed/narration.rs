//! An hour's talk with a recording for each slide.

use kinedeck::{Monitor, RenderOptions};

use crate::{Bench, decks, report, seconds};

/// Syllables of a buzzing voice, as a mono WAV file at 44.1 kHz.
fn speech(seconds: f32) -> Vec<u8> {
    let (count, mut random, mut level) = ((seconds * 44_100.0) as u32, fastrand::Rng::with_seed(1), 0.0);
    let sample = |at: u32| {
        let buzz = (at % (300 + at / 9000 % 7 * 20)) as f32 / 400.0 - 0.5 + 0.2 * (random.f32() - 0.5);
        level += 0.2 * (buzz * (at % 9000).abs_diff(4500) as f32 / 4500.0 - level);
        ((level * 30_000.0) as i16).to_le_bytes()
    };
    let data: Vec<_> = (0..count).flat_map(sample).collect();
    let format = [16, 0x1_0001, 44_100, 88_200, 0x10_0002].map(u32::to_le_bytes).concat();
    let (size, data_size) = ((36 + 2 * count).to_le_bytes(), (2 * count).to_le_bytes());
    [b"RIFF", &size[..], b"WAVEfmt ", &format, b"data", &data_size, &data].concat()
}

pub fn run(bench: &Bench) {
    let (folder, output) = (bench.path("narration"), bench.path("narrated.mp4"));
    let take = |number: usize| folder.join(format!("{number}.wav"));
    std::fs::create_dir(&folder).and_then(|()| std::fs::write(take(1), speech(58.5))).expect("a scratch file");
    (2..=60).try_for_each(|number| std::fs::hard_link(take(1), take(number))).expect("scratch files");
    let (talk, mut options) = (decks::talk(60), RenderOptions::default());
    options.video.sound.narration = Some(folder);

    let time = seconds(|| talk.render(&output, &options, &Monitor::default()).expect("the talk renders"));
    report("an hour of 60 narrated slides", time, "s");
    report("  size", output.metadata().expect("the video was written").len() as f64 / 1e6, "MB");
}
