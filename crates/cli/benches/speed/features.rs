//! What users do with whole decks, through each door.

use std::path::Path;

use kinedeck::{Format, Presentation};

use crate::doors::{Job, PROGRAM, python, python_imports};
use crate::{Bench, decks, file_name};

/// What the slower kinds of video are given.
const FIRST_SLIDES: &str = "1-4";

pub fn run(bench: &Bench) {
    for deck in bench.talks(&[(10, "pptx"), (100, "pptx"), (100, "odp")]) {
        let talk = Presentation::open(&deck).expect("the deck opens");
        let slides = talk.deck().slides.len();
        let (own, other) = if talk.format() == Format::Pptx { ("pptx", "odp") } else { ("odp", "pptx") };
        let output = |extension: &str| bench.path(&format!("output/a.{extension}"));
        let start = |extension, uses_ffmpeg| Job::Render {
            output: output(extension),
            slides: FIRST_SLIDES,
            width: None,
            uses_ffmpeg,
        };
        let jobs = [
            ("open and read every slide", Job::Open),
            ("info", Job::Info),
            ("the last slide as PNG", Job::Frame(slides, output("png"))),
            ("stills", Job::render(output("%04d.png"))),
            ("PDF", Job::render(output("pdf"))),
            ("MP4", Job::render(output("mp4"))),
            ("four slides: MP4", start("mp4", false)),
            ("four slides: MP4 by x264", start("mp4", true)),
            ("four slides: WebM", start("webm", true)),
            ("four slides: GIF", start("gif", false)),
            ("edit every slide and save", Job::Edit(output(own))),
            ("convert", Job::Convert(output(other))),
        ];
        heading(&format!("{}, {slides} slides", file_name(&deck)));
        jobs.iter().for_each(|(name, job)| row(name, job, &deck));
    }
}

pub fn run_scenes(bench: &Bench) {
    let turns = ["cube-outside", "ripple", "vortex", "honeycomb"];
    let scenes = [
        ("200 effects for 2 s", bench.deck("effects.pptx", || decks::effects(200))),
        ("200 bodies falling for 4 s", bench.deck("falling.odp", || decks::falling(200))),
        ("four 3D transitions of 1 s", bench.deck("turns.pptx", || decks::transitions(&turns))),
    ];
    heading("as MP4");
    scenes.iter().for_each(|(name, deck)| row(name, &Job::render(bench.path("output/a.mp4")), deck));
}

pub fn run_beside_python_pptx(bench: &Bench) {
    if !python_imports("kinedeck, pptx") {
        return;
    }
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../python/benchmark.py");
    let script = std::fs::read_to_string(script).expect("the script is there");
    for deck in bench.talks(&[(200, "pptx")]).iter().filter(|deck| deck.extension().is_some_and(|end| end == "pptx")) {
        println!("{}", file_name(deck));
        let status = python().args(["-c", &script]).arg(deck).arg(PROGRAM).status();
        assert!(status.is_ok_and(|status| status.success()), "the script failed");
    }
}

fn heading(subject: &str) {
    println!("\n{subject:<48} {:>10} {:>10} {:>10} {:>10}", "command ms", "Rust ms", "Python ms", "output MB");
}

fn row(name: &str, job: &Job, deck: &Path) {
    if matches!(job, Job::Render { uses_ffmpeg: true, .. }) && !kinedeck_media::program::has_ffmpeg() {
        return println!("  {name} (left out: ffmpeg is not installed)");
    }
    let times = [job.through_the_command_line(deck), Some(job.through_rust(deck)), job.through_python(deck)];
    let [command, rust, python] = times.map(|time| time.map_or("-".into(), |time| format!("{:.1}", 1000.0 * time)));
    let size = job.output().and_then(Path::parent).map_or("-".into(), |folder| format!("{:.2}", emptied(folder)));
    println!("  {name:<46} {command:>10} {rust:>10} {python:>10} {size:>10}");
}

/// Removes a folder, and tells how many megabytes its files held.
fn emptied(folder: &Path) -> f64 {
    let files = folder.read_dir().expect("the output is there").flatten();
    let bytes: u64 = files.filter_map(|file| Some(file.metadata().ok()?.len())).sum();
    std::fs::remove_dir_all(folder).expect("it is ours");
    bytes as f64 / 1e6
}
