//! What a frame of the editor costs us, up to the triangles and textures that the window is handed.
//!
//! `cargo bench --bench editor -- DECK`, with the deck's absolute path.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/editor/harness.rs"]
mod harness;

use std::error::Error;
use std::time::Instant;

use egui::{Event, Key, Modifiers, Pos2, pos2};
use kinedeck::Presentation;
use kinedeck::edit::{Command, ShapeCommand, SlideCommand, Start};
use kinedeck::model::timing::NodeId;

use self::harness::Author;

/// So many slides are tried, spread over the deck.
const SLIDES: usize = 24;
/// In each direction of a drag.
const MOVES: usize = 30;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).ok_or("name a deck")?;
    let start = Instant::now();
    let mut author = Author::of(Presentation::open(path)?);
    println!("open, and draw the first frames: {:.0} ms", start.elapsed().as_secs_f64() * 1e3);

    let [mut turns, mut scrubs, mut bars, mut solids] = [const { Vec::new() }; 4];
    let [mut moves, mut throws, mut shoves] = [const { Vec::new() }; 3];
    let deck = author.deck();
    for cell in deck.slides.iter().step_by(deck.slides.len().div_ceil(SLIDES).max(1)) {
        author.document().select_slide(cell.id());
        turns.push(timed(&mut author, Event::PointerGone));
        scrubs.extend(scrub(&mut author));

        let Some(shape) = cell.get().page.shapes.first().map(|shape| shape.id) else { continue };
        moves.extend(drag_largest_shape(&mut author, "Select tool"));
        throws.extend(drag_largest_shape(&mut author, "Throw tool"));
        let transition = SlideCommand::SetTransition { name: Some("cube-outside".into()), duration: None };
        let effect = ShapeCommand::animate(NodeId(author.document().fresh_id()), "crumble", Start::OnClick);
        author.perform(Command::Slide(cell.id(), transition)).perform(Command::Shape(cell.id(), shape, effect));
        solids.extend(scrub(&mut author));
        shoves.extend(drag_largest_shape(&mut author, "Select tool"));
        author.shortcut(Modifiers::COMMAND, Key::Z).shortcut(Modifiers::COMMAND, Key::Z);

        let bar = author.labels().into_iter().find(|label| label.starts_with("Appear: ") || label.starts_with("Fade"));
        if let Some(from) = bar.map(|label| author.rect_of(&label).center()) {
            bars.extend(drag(&mut author, from, from + egui::vec2(200.0, 0.0)));
        }
    }
    println!("{:<44}{:>7}{:>9}{:>9}{:>9}", "milliseconds", "steps", "median", "99%", "slowest");
    report("turn to a slide", turns);
    report("scrub", scrubs);
    report("scrub, with a cube and a crumble added", solids);
    report("drag an effect", bars);
    report("move a shape", moves);
    report("throw a shape", throws);
    report("move a shape, with a crumble added", shoves);
    Ok(())
}

/// Over the whole of the slide.
fn scrub(author: &mut Author) -> Vec<f64> {
    author.wait_until(|author| !author.studio().panels.slides.thumbnail_work().1);
    let (ruler, studio) = (author.rect_of("Ruler"), author.studio());
    let span = studio.panels.timeline.chart(&mut studio.workspace).map(|chart| chart.span.clone()).unwrap_or_default();
    let [from, to] = [span.start, span.end].map(|time| pos2(studio.panels.timeline.x_of(time), ruler.center().y));
    drag(author, ruler.shrink(6.0).clamp(from), ruler.shrink(6.0).clamp(to))
}

/// By its first line of text, or else by its middle. The deck is left as it was.
fn drag_largest_shape(author: &mut Author, tool: &str) -> Vec<f64> {
    author.studio().workspace.playhead.seek(None);
    let (steps, scene) = (author.history().len(), author.studio().workspace.scene());
    let shapes = scene.iter().flat_map(|scene| &scene.stage.shapes);
    let Some(shape) = shapes.max_by(|a, b| a.size.area().total_cmp(&b.size.area())) else { return Vec::new() };
    let lines = shape.paragraphs.iter().filter(|paragraph| paragraph.picture.bounds().is_some());
    let held = lines.map(|paragraph| paragraph.bounds.center()).next().unwrap_or(shape.center);
    let from = author.ask(tool).studio().panels.viewport.on_screen(held.x, held.y);
    let times = drag(author, from, from + egui::vec2(150.0, 90.0));
    author.ask("Select tool").document().go_to(steps);
    author.studio().workspace.playhead.seek(None);
    times
}

/// There and back. The press counts as a step.
fn drag(author: &mut Author, from: Pos2, to: Pos2) -> Vec<f64> {
    let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
    let press = Event::PointerButton { pos: from, button, pressed: true, modifiers };
    let moves = (1..=MOVES).chain((0..MOVES).rev()).map(|step| from.lerp(to, step as f32 / MOVES as f32));
    author.hover(from);
    let times = [press].into_iter().chain(moves.map(Event::PointerMoved)).map(|event| timed(author, event)).collect();
    author.release();
    times
}

/// Milliseconds for one frame.
fn timed(author: &mut Author, event: Event) -> f64 {
    let start = Instant::now();
    let harness = &author.send(event).harness;
    std::hint::black_box(harness.ctx.tessellate(harness.output().shapes.clone(), harness.output().pixels_per_point));
    start.elapsed().as_secs_f64() * 1e3
}

fn report(name: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let at = |share: f64| times.get(((times.len() as f64 - 1.0) * share) as usize).copied().unwrap_or(f64::NAN);
    println!("{name:<44}{:>7}{:>9.1}{:>9.1}{:>9.1}", times.len(), at(0.5), at(0.99), at(1.0));
}
