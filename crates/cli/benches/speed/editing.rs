//! Single edits, undo and saving, on a long deck.

use std::path::Path;

use kinedeck::Presentation;
use kinedeck::edit::{Command, Frame, NewShape, ShapeCommand, SlideCommand, Start, TextCommand, TextPlace, view};
use kinedeck::model::timing::NodeId;
use kinedeck::model::{ShapeId, SlideId};

use crate::{Bench, decks, file_name, memory_megabytes, milliseconds, report};

fn apply(talk: &mut Presentation, command: Command) {
    talk.edit().apply(command).expect("the command is accepted");
}

fn shapes(talk: &Presentation, slide: SlideId) -> Vec<ShapeId> {
    view::shapes(talk.deck(), slide, None).expect("the slide is there").iter().map(|shape| shape.id).collect()
}

fn moving(slide: SlideId, shape: ShapeId, step: usize) -> Command {
    Command::Shape(slide, shape, ShapeCommand::Place(Frame::at((step % 97) as f64, 10.0)))
}

pub fn run(bench: &Bench) {
    shared_states();
    falling_bodies();
    bench.talks(&[(400, "pptx")]).iter().for_each(|deck| single_edits(bench, deck));
}

fn single_edits(bench: &Bench, deck: &Path) {
    let mut talk = Presentation::open(deck).expect("the deck opens");
    let slides = talk.deck().slides.iter().map(|cell| cell.get());
    let title = slides.rev().find_map(|slide| {
        Some((
            slide.id,
            slide.page.shapes.iter().find(|shape| shape.placeholder.is_some() && !shape.text.is_empty())?.id,
        ))
    });
    let Some((slide, shape)) = title else { return println!("{} has no titles to edit", file_name(deck)) };
    println!("{}", file_name(deck));
    report("  move a shape", milliseconds(1000, |step| apply(&mut talk, moving(slide, shape, step))), "ms");
    let retype =
        |step| Command::Text(slide, TextPlace::Shape(shape), TextCommand::Set(format!("A new title, take {step}")));
    talk.fonts();
    report("  set a title, with autofit", milliseconds(200, |step| apply(&mut talk, retype(step))), "ms");
    report("  undo", milliseconds(1000, |_| assert_eq!(talk.edit().undo(), Ok(true))), "ms");
    let path = bench.path(if talk.format() == kinedeck::Format::Pptx { "saved.pptx" } else { "saved.odp" });
    report("  save to disk", milliseconds(5, |_| drop(talk.save(&path).expect("it saves"))), "ms");
}

fn shared_states() {
    let mut hundred = decks::talk(100);
    let resident_megabytes = || memory_megabytes(std::process::id(), "VmRSS");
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
