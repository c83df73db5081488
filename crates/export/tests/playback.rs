//! What ffmpeg makes of a file.

use std::path::Path;
use std::process::Command;

use kinedeck_media::program;

/// Whether a test that needs `name` must be left out.
pub fn lacks(name: &str) -> bool {
    let is_absent = !program::is_installed(name);
    assert!(!is_absent || std::env::var_os("KINEDECK_TEST_ALL").is_none(), "{name} is needed");
    if is_absent {
        eprintln!("skipped: {name} is not installed");
    }
    is_absent
}

/// Its output. It must print no message.
pub fn run(program: &str, before: &str, file: &Path, after: &str) -> Vec<u8> {
    let mut command = Command::new(program);
    command.args(["-v", "warning"]).args(before.split_whitespace()).arg(file).args(after.split_whitespace());
    let output = command.output().expect("it starts");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    output.stdout
}

/// The values of ffprobe's `entries`, with commas between.
pub fn probe(file: &Path, entries: &str) -> String {
    let text = run("ffprobe", &format!("-v error -of csv=p=0 -show_entries {entries}"), file, "");
    String::from_utf8_lossy(&text).trim().into()
}

/// 160 x 90.
pub struct Picture(Vec<[u8; 3]>);

impl Picture {
    pub fn is(&self, x: usize, y: usize, color: [u8; 3]) -> bool {
        self.0[y * 160 + x].iter().zip(color).all(|(own, wanted)| own.abs_diff(wanted) <= 10)
    }
}

pub fn pictures(file: &Path) -> Vec<Picture> {
    let bytes = run("ffmpeg", "-i", file, "-sws_flags accurate_rnd -f rawvideo -pix_fmt rgb24 -");
    bytes.as_chunks().0.chunks(160 * 90).map(|pixels| Picture(pixels.to_vec())).collect()
}

/// The numbers of the frames that have `color` at this place.
pub fn frames_with(pictures: &[Picture], x: usize, y: usize, color: [u8; 3]) -> Vec<usize> {
    (0..pictures.len()).filter(|frame| pictures[*frame].is(x, y, color)).collect()
}

/// Makes `file` from one of ffmpeg's own sources.
pub fn generate(file: &Path, arguments: &str) {
    run("ffmpeg", &format!("-v error -f lavfi -i {arguments} -y"), file, "");
}

/// A mono WAV file of a 1 kHz tone, which sounds whenever `is_on` at that second.
pub fn beeps(rate: u32, seconds: f64, is_on: impl Fn(f64) -> bool) -> Vec<u8> {
    let count = (seconds * f64::from(rate)) as u32;
    let value = |time: f64| if is_on(time) { (time * 1000.0 * std::f64::consts::TAU).sin() * 16_000.0 } else { 0.0 };
    let data: Vec<_> =
        (0..count).flat_map(|at| (value(f64::from(at) / f64::from(rate)) as i16).to_le_bytes()).collect();
    let format = [16, 0x1_0001, rate, 2 * rate, 0x10_0002].map(u32::to_le_bytes).concat();
    [b"RIFF", &(36 + 2 * count).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &(2 * count).to_le_bytes(), &data]
        .concat()
}

/// The left channel at 48 kHz. `input` are options such as `-ss 10`.
pub fn sound(file: &Path, input: &str) -> Vec<f32> {
    let bytes = run("ffmpeg", &format!("{input} -i"), file, "-map 0:a -ac 2 -ar 48000 -f f32le -");
    bytes.as_chunks().0.iter().step_by(2).copied().map(f32::from_le_bytes).collect()
}

/// The start and end of each stretch of sound, in hundredths of a second.
pub fn heard(samples: &[f32]) -> Vec<(usize, usize)> {
    let mut spans: Vec<(usize, usize)> = Vec::new();
    for at in (0..samples.len()).filter(|at| samples[*at].abs() > 0.15) {
        match spans.last_mut() {
            Some((_, end)) if at - *end < 2400 => *end = at,
            _ => spans.push((at, at)),
        }
    }
    spans.into_iter().map(|(start, end)| ((start + 240) / 480, (end + 240) / 480)).collect()
}
