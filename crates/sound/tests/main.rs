use std::f32::consts::TAU;

use kinedeck_model::Ticks;
use kinedeck_sound::notes::{Beat, beats_of};
use kinedeck_sound::{Mixer, RATE, Sample, Sound, SoundError, Voice, aac, narration};

const SECOND: usize = RATE as usize;

fn seconds(count: f64) -> Ticks {
    Ticks::from_seconds(count)
}

fn open(bytes: &[u8]) -> Result<Sound, SoundError> {
    Sound::from_bytes(bytes.into(), seconds(60.0), &|| false)
}

/// A mono WAV file whose samples are a function of seconds.
fn wave(rate: u32, length: f32, value: impl Fn(f32) -> f32) -> Vec<u8> {
    let count = (length * rate as f32) as u32;
    let data: Vec<_> =
        (0..count).flat_map(|at| ((value(at as f32 / rate as f32) * 32767.0) as i16).to_le_bytes()).collect();
    let format = [16, 0x1_0001, rate, 2 * rate, 0x10_0002].map(u32::to_le_bytes).concat();
    [b"RIFF", &(36 + 2 * count).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &(2 * count).to_le_bytes(), &data]
        .concat()
}

fn tone(time: f32) -> f32 {
    0.5 * (time * 440.0 * TAU).sin()
}

fn voice(rate: u32, length: f32, start: f64, value: impl Fn(f32) -> f32) -> Voice {
    Voice::once(open(&wave(rate, length, value)).expect("a WAV file opens"), seconds(start))
}

fn mix(voices: &[Voice], start: usize, count: usize) -> Vec<Sample> {
    let (mut mixer, mut out) = (Mixer::new(voices.to_vec()), vec![[0.0; 2]; count]);
    for (at, block) in (start..).step_by(1000).zip(out.chunks_mut(1000)) {
        mixer.fill(at as i64, block).expect("the mix decodes");
    }
    out
}

fn largest_gap(first: &[Sample], second: impl IntoIterator<Item = f32>) -> f32 {
    first.iter().zip(second).map(|(own, other)| (own[0] - other).abs().max((own[1] - other).abs())).fold(0.0, f32::max)
}

#[test]
fn any_rate_keeps_its_pitch_level_and_place() {
    for rate in [8000, 22_050, 44_100, 48_000, 96_000] {
        let voice = voice(rate, 1.0, 0.5, tone);
        assert_eq!(voice.sound.length(), seconds(1.0));
        let out = mix(&[voice], 0, 2 * SECOND);
        let wanted = (500..).map(|at| tone(at as f32 / RATE as f32));
        assert!(largest_gap(&out[SECOND / 2 + 500..SECOND * 3 / 2 - 500], wanted) < 0.002, "at {rate}");
        assert!(out[..SECOND / 2].iter().chain(&out[SECOND * 3 / 2..]).all(|sample| *sample == [0.0; 2]));
    }
}

#[test]
fn a_trimmed_loop_comes_round_and_a_mix_may_start_anywhere() {
    let rising = voice(44_100, 4.0, 0.0, |time| time / 5.0);
    let looped =
        [Voice { during: seconds(0.0)..seconds(3.0), part: seconds(2.0)..seconds(3.0), volume: 0.5, ..rising }];
    let out = mix(&looped, 0, 3 * SECOND);
    for round in 0..3 {
        assert!((out[round * SECOND + SECOND / 2][0] - 0.25).abs() < 0.001);
    }
    assert!(largest_gap(&out[1..], out.iter().map(|sample| sample[0])) < 0.002, "it clicks");
    assert!(largest_gap(&mix(&looped, 77_777, SECOND), out[77_777..].iter().map(|sample| sample[0])) < 1e-4);
}

#[test]
fn music_sinks_under_speech_and_comes_back() {
    let speech = |start| Voice { is_speech: true, ..voice(RATE, 0.5, start, |_| 0.0) };
    let out = mix(&[voice(RATE, 5.0, 0.0, |_| 0.5), speech(1.0), speech(2.5)], 0, 5 * SECOND);
    let levels = [0.5, 1.2, 2.0, 2.7, 4.5].map(|time| (out[(time * RATE as f32) as usize][0] * 100.0).round());
    assert_eq!(levels, [50.0, 10.0, 10.0, 10.0, 50.0]);
}

#[test]
fn a_loud_sum_stays_in_range() {
    let out = mix(&vec![voice(RATE, 0.1, 0.0, tone); 5], 0, SECOND / 10);
    assert!((0.95..1.0).contains(&largest_gap(&out, std::iter::repeat(0.0))));
}

#[test]
fn aac_has_no_seam_between_batches() {
    // Bursts make the encoder change its windows, which neighbours must agree on.
    let value = |at: i64| {
        let burst = if at.rem_euclid(5000) < 1500 { 0.6 } else { 0.02 };
        burst * ((at.rem_euclid(48) as f32) / 48.0 * TAU).sin()
    };
    let decoded = |packets: std::ops::Range<usize>| {
        let (mut decoder, mut out) = (aac::Decoder::new().unwrap(), Vec::<Sample>::new());
        let fill = |start: i64, block: &mut [Sample]| {
            let start = start + (packets.start * aac::PACKET) as i64;
            (start..).zip(block).for_each(|(at, sample)| *sample = [value(at); 2]);
            Ok(())
        };
        aac::encode((packets.len() * aac::PACKET) as u64, fill, |packet| decoder.decode(packet, &mut out)).unwrap();
        out.split_off(aac::PACKET)
    };
    let (whole, seam) = (decoded(0..1050), decoded(1000..1050));
    assert!(largest_gap(&whole[1000 * aac::PACKET..], seam.iter().map(|sample| sample[0])) < 1e-4);
    let error: f32 = (0..).zip(&whole).map(|(at, sample)| (sample[0] - value(at)).powi(2)).sum();
    assert!((error / whole.len() as f32).sqrt() < 0.04);
}

#[test]
fn damaged_files_are_refused_or_play_without_a_panic() {
    assert!(matches!(open(b"not sound at all"), Err(SoundError::Damaged)));
    let (whole, mut random) = (wave(8000, 0.2, tone), fastrand::Rng::with_seed(1));
    assert_eq!(open(&whole[..44 + 1600]).unwrap().length().min(seconds(0.1)), seconds(0.1));
    for _ in 0..6 {
        let mut spoilt = whole.clone();
        spoilt[random.usize(20..44)] = random.choice([0, 3, 255]).unwrap();
        if let Ok(sound) = open(&spoilt) {
            assert!(
                mix(&[Voice::once(sound, Ticks::ZERO)], 0, 1000).as_flattened().iter().all(|value| value.abs() < 1.0)
            );
        }
    }
}

#[test]
fn notes_split_into_sentences_and_clicks() {
    let say = |text: &str| Beat::Say(text.into());
    let beats = beats_of("Ask Dr. Who.  It is 3.5\nhigh, [Click] see? [click][click]");
    assert_eq!(
        beats,
        [say("Ask Dr. Who."), say("It is 3.5 high,"), Beat::Click, say("see?"), Beat::Click, Beat::Click]
    );
}

#[test]
fn narration_files_are_matched_by_number() {
    let folder = tempfile::tempdir().unwrap();
    let add = |name: &str| std::fs::write(folder.path().join(name), "").unwrap();
    let refusal = |count| narration::files(folder.path(), count).unwrap_err().to_string();
    assert!(refusal(9).contains("no sound files"));
    ["1.mp3", "slide 02.WAV", "2027 Slide3.m4a", "3.txt", "._1.mp3"].into_iter().for_each(add);
    assert_eq!(Vec::from_iter(narration::files(folder.path(), 3).unwrap().into_keys()), [1, 2, 3]);
    assert!(refusal(2).contains("Slide3.m4a is for no slide"));
    add("01.wav");
    assert!(refusal(3).contains("01.wav and") && refusal(3).contains("1.mp3 are both for slide 1"));
}

#[test]
fn voices_change_in_a_running_mix_without_a_click_or_a_lost_start() {
    let (first, second) = (voice(48_000, 1.0, 0.0, |_| 0.25), voice(48_000, 0.2, 0.4, |time| time));
    let (mut mixer, mut out) = (Mixer::new(vec![first.clone()]), vec![[0.0; 2]; SECOND]);
    let changes = [(0, vec![first.clone()]), (2, vec![first, second.clone()]), (3, vec![second])];
    for (quarter, block) in out.chunks_mut(SECOND / 4).enumerate() {
        let position = (quarter * SECOND / 4) as i64;
        changes.iter().filter(|(at, _)| *at == quarter).for_each(|(_, voices)| mixer.replace(voices.clone(), position));
        mixer.fill(position, block).unwrap();
    }
    // The second came a tenth of a second late, and is heard whole.
    let level = |time: f32| out[(time * SECOND as f32) as usize][0];
    for (time, wanted) in [(0.45, 0.25), (0.51, 0.26), (0.69, 0.44), (0.74, 0.25), (0.76, 0.0)] {
        assert!((level(time) - wanted).abs() < 0.001, "{} at {time}", level(time));
    }
    assert!(out.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.002));
    assert_eq!(mixer.next_sound(SECOND as i64), None);
}
