//! Whole videos, from the deck's bytes to the finished file.

use std::path::Path;
use std::time::Instant;

use kinedeck::{Encoder, Limits, Monitor, Presentation, RenderOptions};

use crate::report;

/// Slides of text on a gradient. Each enters with a fade or a push of one second, and fades in a box on a click.
fn talk(slides: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = || (0..random.usize(2..9)).map(|_| random.lowercase()).collect::<String>();
    let mut line = || format!("<text:p>{}</text:p>", [(); 8].map(|()| word()).join(" "));
    let page = |number: usize| {
        let (text, aside) = ([(); 9].map(|()| line()).concat(), line());
        format!(
            r#"<draw:page draw:style-name="{}" draw:master-page-name="m">
            <draw:frame draw:style-name="text" svg:x="2cm" svg:y="1cm" svg:width="28cm" svg:height="12cm"><draw:text-box>{text}</draw:text-box></draw:frame>
            <draw:rect xml:id="box{number}" svg:x="8cm" svg:y="14cm" svg:width="16cm" svg:height="3cm">{aside}</draw:rect>
            <anim:par presentation:node-type="timing-root"><anim:seq presentation:node-type="main-sequence">
            <anim:par smil:begin="next"><anim:par smil:fill="hold" presentation:node-type="on-click">
            <anim:set smil:dur="0.001s" smil:fill="hold" smil:targetElement="box{number}" smil:attributeName="visibility" smil:to="visible"/>
            <anim:transitionFilter smil:dur="0.5s" smil:targetElement="box{number}" smil:type="fade"/>
            </anim:par></anim:par></anim:seq></anim:par></draw:page>"#,
            ["fade", "pushWipe"][number % 2]
        )
    };
    include_str!("talk.fodp").replace("<!-- slides -->", &(0..slides).map(page).collect::<String>()).into()
}

fn seconds_to_render(deck: &[u8], output: &Path, options: &RenderOptions) -> f64 {
    let start = Instant::now();
    let deck = Presentation::from_bytes(deck, Limits::default()).expect("the talk opens");
    deck.render(output, options, &Monitor::default()).expect("the talk renders");
    start.elapsed().as_secs_f64()
}

fn megabytes(file: &Path) -> f64 {
    file.metadata().expect("the video was written").len() as f64 / 1e6
}

pub fn run() {
    let (folder, deck) = (tempfile::tempdir().expect("a scratch folder"), talk(4));
    let cases = [
        ("MP4, built in", "mp4", Encoder::BuiltIn),
        ("MP4, x264", "mp4", Encoder::Ffmpeg),
        ("WebM", "webm", Encoder::Ffmpeg),
        ("GIF", "gif", Encoder::BuiltIn),
    ];
    for (name, extension, encoder) in cases {
        if encoder == Encoder::BuiltIn || kinedeck_media::program::has_ffmpeg() {
            let (mut options, output) =
                (RenderOptions::default(), folder.path().join("talk").with_extension(extension));
            options.video.encoder = encoder;
            report(&format!("24 s of a talk as {name}"), seconds_to_render(&deck, &output, &options), "s");
            report("  size", megabytes(&output), "MB");
        }
    }
}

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

pub fn run_narration() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let take = |number: usize| folder.path().join(format!("{number}.wav"));
    std::fs::write(take(1), speech(58.5)).expect("a scratch file");
    (2..=60).try_for_each(|number| std::fs::hard_link(take(1), take(number))).expect("scratch files");
    let (mut options, output) = (RenderOptions::default(), folder.path().join("talk.m4v"));
    options.video.sound.narration = Some(folder.path().into());

    // Linux keeps a peak of memory, which this starts afresh.
    let has_peak = std::fs::write("/proc/self/clear_refs", "5").is_ok();
    report("an hour of 60 narrated slides", seconds_to_render(&talk(60), &output, &options), "s");
    report("  size", megabytes(&output), "MB");
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).filter(|_| has_peak);
    if let Some(kibibytes) = peak.and_then(|word| word.parse::<f64>().ok()) {
        report("  peak memory", kibibytes * 1024.0 / 1e6, "MB");
    }
}
