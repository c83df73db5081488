use kinedeck_h264::Motion::{Moving, Passing, Resting};
use kinedeck_h264::{Quantizers, Splicer, Yuv, split_stream};

use crate::decoders::{assert_shows, ffmpeg, stream, with_ffmpeg, with_rust_h264};
use crate::footage::{Recording, USUAL, mix, paint, slide, until};

fn assert_conforms(recording: &Recording) {
    let sizes: Vec<_> = recording.frames.iter().map(|frame| frame.len() as u32).collect();
    let stream = stream(&recording.format.parameter_sets(&sizes), &recording.frames);
    if let Some(decoded) = with_ffmpeg(&stream) {
        assert_shows(&decoded, &recording.shown, "ffmpeg");
    }
    assert_shows(&with_rust_h264(&stream), &recording.shown, "rust_h264");
}

fn moved(width: usize, height: usize, seed: u64, dx: f64, dy: f64) -> Yuv {
    paint(width, height, |x, y, plane| slide(seed, x as f64 + dx, y as f64 + dy, plane))
}

#[test]
fn fades_pushes_and_rests_decode_exactly() {
    let (width, height) = (200, 118);
    let (first, second) = (moved(width, height, 1, 0.0, 0.0), moved(width, height, 2, 0.0, 0.0));
    let mut recording = Recording::start(&first, USUAL);
    recording.repeat();
    for step in 1..=12 {
        recording.whole(&mix(&first, &second, f64::from(step) / 12.0), None, until(step, 12));
    }
    recording.repeat();
    // Every quarter-pixel position, with and without a hint.
    let (mut dx, mut dy) = (0.0, 0.0);
    for step in 0..32 {
        let travel = (2.0 + f64::from(step % 4) / 4.0, f64::from(step / 4 % 4) / 4.0);
        (dx, dy) = (dx + travel.0, dy + travel.1);
        let hint = (step < 16).then_some((-travel.0 as f32, -travel.1 as f32));
        recording.whole(&moved(width, height, 2, dx, dy), hint, until(step, 31));
    }
    recording.key(&first);
    recording.key(&second);
    assert_conforms(&recording);
}

#[test]
fn noise_and_extremes_decode_exactly_at_every_quantizer() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut noise = |kind: u8| {
        paint(48, 34, |x, y, _| match kind % 5 {
            0 => random.u8(..),
            1 => 255 * u8::from(random.bool()),
            2 => 255 * ((x / 16 + y / 16) % 2) as u8,
            3 => 255 - 255 * ((x / 4 + y / 4) % 2) as u8,
            _ => (3 * x + 2 * y) as u8 + random.u8(..3),
        })
    };
    let mut all = Recording::start(&noise(0), USUAL);
    all.repeat();
    for still in 12..=42 {
        let mut recording = Recording::start(&noise(still), Quantizers { still, moving: still + 9 });
        for kind in 0..8 {
            recording.whole(
                &noise(kind * 3),
                (kind % 3 == 0).then_some((1.25, -3.0)),
                [Moving, Passing, Moving, Resting][usize::from(kind % 4)],
            );
        }
        all.frames.extend(recording.frames);
        all.shown.extend(recording.shown);
    }
    assert_conforms(&all);
}

#[test]
fn frame_numbers_wrap_in_a_long_fade_and_a_long_rest() {
    let (black, white) = (paint(18, 2, |_, _, _| 0), paint(18, 2, |_, _, _| 255));
    let mut recording = Recording::start(&black, USUAL);
    for step in 1..=300 {
        recording.whole(&mix(&black, &white, f64::from(step) / 300.0), None, Moving);
    }
    (0..300).for_each(|_| _ = recording.repeat());
    recording.whole(&black, None, Resting);
    assert_conforms(&recording);
}

#[test]
fn repeats_spliced_into_x264_show_the_frame_before() {
    let frames: Vec<_> =
        (0..5).flat_map(|step| moved(96, 80, 1, f64::from(step) * 3.0, 0.0).planes().concat()).collect();
    let settings = "-c:v libx264 -bf 0 -refs 1 -threads 1 -x264-params weightp=0 -f h264";
    let Some(plain) = ffmpeg(&frames, "-v error -f rawvideo -s 96x80", settings) else { return };
    let (mut sets, slices) = split_stream(&plain);
    let mut splicer = Splicer::new(&mut sets).unwrap();
    let mut spliced = Vec::new();
    for slice in slices {
        splicer.pass(slice, spliced.push_mut(Vec::new())).unwrap();
        (0..9).for_each(|_| splicer.repeat(spliced.push_mut(Vec::new())));
    }
    let expected: Vec<_> = with_rust_h264(&plain).chunks(96 * 120).flat_map(|frame| frame.repeat(10)).collect();
    assert_eq!(expected.len(), 50 * 96 * 120);
    assert!(with_rust_h264(&stream(&sets, &spliced)) == expected);
    assert!(with_ffmpeg(&stream(&sets, &spliced)) == Some(expected));
}
