//! Edits, undo and saving, on the deck that `KINEDECK_LONG_DECK` names or else on 400 slides made here.

use std::time::Instant;

use kinedeck::Presentation;
use kinedeck::edit::{
    Command, DeckCommand, Frame, NewShape, ShapeCommand, SlideCommand, Start, TextCommand, TextPlace, view,
};
use kinedeck::model::timing::NodeId;
use kinedeck::model::{Limits, ShapeId, SlideId};

use crate::report;

fn long_deck(slides: usize) -> Presentation {
    let mut talk = Presentation::blank();
    for number in 0..slides {
        let id = SlideId(talk.edit().fresh_id());
        apply(&mut talk, Command::Deck(DeckCommand::AddSlide { id, layout: None, at: None }));
        for shape in shapes(&talk, id) {
            apply(&mut talk, Command::Text(id, TextPlace::Shape(shape), TextCommand::Set(format!("Point {number}"))));
        }
    }
    let (bytes, _) = talk.to_bytes(talk.format()).expect("it saves");
    Presentation::from_bytes(bytes, Limits::default()).expect("it opens again")
}

fn apply(talk: &mut Presentation, command: Command) {
    talk.edit().apply(command).expect("the command is accepted");
}

fn shapes(talk: &Presentation, slide: SlideId) -> Vec<ShapeId> {
    view::shapes(talk.deck(), slide, None).expect("the slide is there").iter().map(|shape| shape.id).collect()
}

fn moving(slide: SlideId, shape: ShapeId, step: usize) -> Command {
    Command::Shape(slide, shape, ShapeCommand::Place(Frame::at((step % 97) as f64, 10.0)))
}

/// The mean over `count` runs.
fn milliseconds(count: usize, work: impl FnMut(usize)) -> f64 {
    let start = Instant::now();
    (0..count).for_each(work);
    start.elapsed().as_secs_f64() * 1000.0 / count as f64
}

/// Linux only.
fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

pub fn run() {
    shared_states();
    let named = std::env::var_os("KINEDECK_LONG_DECK").map(|path| Presentation::open(path).expect("the deck opens"));
    let mut talk = named.unwrap_or_else(|| long_deck(400));
    let slide = talk.deck().slides[talk.deck().slides.len() / 2].id();
    let shape = shapes(&talk, slide)[0];
    report("slides", talk.deck().slides.len() as f64, "");
    report("move a shape", milliseconds(1000, |step| apply(&mut talk, moving(slide, shape, step))), "ms");
    let retype =
        |step| Command::Text(slide, TextPlace::Shape(shape), TextCommand::Set(format!("A new title, take {step}")));
    talk.fonts();
    report("set a title, with autofit", milliseconds(200, |step| apply(&mut talk, retype(step))), "ms");
    report("undo", milliseconds(1000, |_| assert_eq!(talk.edit().undo(), Ok(true))), "ms");
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join(if talk.format() == kinedeck::Format::Pptx { "saved.pptx" } else { "saved.odp" });
    report("save to disk", milliseconds(5, |_| drop(talk.save(&path).expect("it saves"))), "ms");

    falling_bodies();
}

/// It runs first, while the heap has no room to spare.
fn shared_states() {
    let mut hundred = long_deck(100);
    let targets: Vec<_> =
        hundred.deck().slides[1..].iter().map(|cell| (cell.id(), shapes(&hundred, cell.id())[0])).collect();
    let before = resident_megabytes();
    (0..1000)
        .zip(targets.iter().cycle())
        .for_each(|(step, (slide, shape))| apply(&mut hundred, moving(*slide, *shape, step)));
    if let Some((after, before)) = resident_megabytes().zip(before) {
        report("memory for 1000 moves in 100 slides", after - before, "MB");
    }
}

fn falling_bodies() {
    let mut talk = Presentation::blank();
    let slide = talk.deck().slides[0].id();
    talk.edit().begin("Fifty balls");
    for index in 0..50 {
        let (id, effect) = (ShapeId(talk.edit().fresh_id()), NodeId(talk.edit().fresh_id()));
        let frame =
            Frame::new(f64::from(index % 10 * 60 + index / 10 * 9 + 150), f64::from(index / 10 * 60), 40.0, 40.0);
        let shape = NewShape::Figure(if index % 2 == 0 { "ellipse" } else { "rectangle" }.into());
        apply(&mut talk, Command::Slide(slide, SlideCommand::AddShape { id, shape, frame, name: None }));
        apply(&mut talk, Command::Shape(slide, id, ShapeCommand::animate(effect, "fall", Start::WithPrevious)));
    }
    talk.edit().commit().expect("it solves");
    let first = shapes(&talk, slide)[0];
    report(
        "move one of 50 bodies, and solve until rest",
        milliseconds(5, |step| apply(&mut talk, moving(slide, first, step))),
        "ms",
    );
    let effects = view::effects(talk.deck(), slide).expect("the slide is there");
    report("  simulated", effects.iter().map(|effect| effect.duration).fold(0.0, f64::max), "s");
}
