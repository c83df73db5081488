//! How costs grow with a deck.

use kinedeck::Presentation;
use kinedeck::edit::{Command, Frame, ShapeCommand};

use crate::doors::Job;
use crate::{Bench, best_of, decks, report, seconds};

type Build = fn(usize) -> Presentation;

/// The smaller of each pair of decks.
const DECKS: [(&str, usize, Build); 5] = [
    ("slides", 30, decks::talk),
    ("shapes", 200, decks::shapes),
    ("effects", 200, decks::effects),
    ("paragraphs", 200, decks::paragraphs),
    ("words", 2000, decks::prose),
];
/// The two decks of a pair take turns so often, since a machine's speed drifts from second to second.
const ROUNDS: usize = 3;
const COLUMNS: [&str; 8] = ["build", "edit", "save", "info", "stills", "PDF", "MP4", "convert"];

/// Through Rust, so that the program's start hides nothing.
pub fn run(bench: &Bench) {
    let heading = COLUMNS.map(|name| format!("{name:>13}")).concat();
    println!("times the cost of a tenth as many (and milliseconds)\n{:<22}{heading}", "");
    for (name, count, build) in DECKS {
        for extensions in [["pptx", "odp"], ["odp", "pptx"]] {
            let mut least = [[f64::INFINITY; COLUMNS.len()]; 2];
            for _ in 0..ROUNDS {
                for (least, count) in least.iter_mut().zip([count, 10 * count]) {
                    let now = costs(bench, name, count, build, extensions);
                    least.iter_mut().zip(now).for_each(|(least, now)| *least = least.min(now));
                }
            }
            let [small, large] = least;
            let cell =
                |(small, large): (f64, f64)| format!("{:>6.1} {:>6}", large / small, format!("({:.0})", 1e3 * large));
            let cells: String = small.into_iter().zip(large).map(cell).collect();
            println!("{:<22}{cells}", format!("{} {name}, {}", 10 * count, extensions[0]));
        }
    }
}

/// Seconds, by column.
fn costs(bench: &Bench, name: &str, count: usize, build: Build, [own, other]: [&str; 2]) -> [f64; COLUMNS.len()] {
    let building = best_of(|| seconds(|| build(count)));
    let deck = bench.deck(&format!("{name}-{count}.{own}"), || build(count));
    let output = |extension: &str| bench.path(&format!("scaled/a.{extension}"));

    // One shape is moved, again and again. The save is of that.
    let mut talk = Presentation::open(&deck).expect("the deck opens");
    let slide = talk.deck().slides[0].get().clone();
    let (shape, mut left) = (slide.page.shapes.last().expect("it has shapes").id, 0.0);
    let editing = best_of(|| {
        left += 1.0;
        let command = Command::Shape(slide.id, shape, ShapeCommand::Place(Frame::at(left, 10.0)));
        seconds(|| talk.edit().apply(command).expect("the shape moves"))
    });
    let saving = best_of(|| seconds(|| talk.to_bytes(talk.format()).expect("the deck saves")));

    let [stills, pdf, video] = ["%04d.png", "pdf", "mp4"].map(output).map(Job::render_small);
    let [info, stills, pdf, video, converting] =
        [Job::Info, stills, pdf, video, Job::Convert(output(other))].map(|job| job.through_rust(&deck));
    [building, editing, saving, info, stills, pdf, video, converting]
}

/// Through the command line: what a long deck adds to one slide, and a long video to memory.
pub fn run_length(bench: &Bench) {
    let talk = |slides: usize, extension| bench.deck(&format!("slides-{slides}.{extension}"), || decks::talk(slides));
    for (extension, slides) in [("pptx", 1), ("pptx", 301), ("odp", 1), ("odp", 301)] {
        let time = Job::Frame(slides, bench.path("last.png")).through_the_command_line(&talk(slides, extension));
        report(&format!("the last slide of {slides}, {extension}"), 1000.0 * time.unwrap_or_default(), "ms");
    }
    let spin = |seconds: usize| bench.deck(&format!("spin-{seconds}.pptx"), || decks::spinning(seconds));
    let videos = [
        ("30 slides", talk(30, "pptx")),
        ("300 slides", talk(300, "pptx")),
        ("30 s of movement", spin(30)),
        ("300 s of movement", spin(300)),
    ];
    for (name, deck) in videos {
        if let Some(peak) = Job::render(bench.path("long.mp4")).peak_megabytes(&deck) {
            report(&format!("peak memory for an MP4 of {name}"), peak, "MB");
        }
    }
}
