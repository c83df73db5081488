//! Decks that are built by editing a blank one. Each takes the number of what it has many of.

#[allow(dead_code)]
#[path = "../../../kinedeck/examples/tour/author.rs"]
mod author;

use kinedeck::edit::{Command, Editor, NewShape, PictureData, SlideCommand, Start};
use kinedeck::model::ShapeId;
use kinedeck::{Pixels, Presentation};

use self::author::{Author, Done, plain};

pub const MIXED_EFFECTS: [&str; 10] =
    ["fade-in", "fly-in", "wipe-in", "zoom-in", "spin", "float-in", "fill-color", "circle-in", "move-circle", "pulse"];

/// In one step.
fn built(build: impl FnOnce(&mut Editor) -> Done) -> Presentation {
    let mut deck = Presentation::blank();
    let blank = deck.deck().slides[0].id();
    let step =
        |editor: &mut Editor| build(editor).and_then(|()| editor.apply(Command::Slide(blank, SlideCommand::Delete)));
    deck.edit().transaction("Build", step).expect("the commands are accepted");
    deck
}

fn words(seed: usize, count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed as u64);
    let word = |_| (0..random.usize(2..9)).map(|_| random.lowercase()).collect::<String>();
    (0..count).map(word).collect::<Vec<_>>().join(" ")
}

fn lines(seed: usize, count: usize) -> String {
    (0..count).map(|line| words(seed * count + line, 7)).collect::<Vec<_>>().join("\n")
}

/// Smooth and grainy, as a photograph is.
fn photograph() -> PictureData {
    let (width, height, mut random) = (800, 600, fastrand::Rng::with_seed(1));
    let pixel = |at: u32| {
        let [x, y, grain] = [at % width / 4, at / width / 3, random.u32(..6)];
        [x + grain, y + grain, x * y / 200 + grain, 255].map(|level| level as u8)
    };
    let pixels = Pixels { width, height, data: (0..width * height).map(pixel).collect() };
    PictureData(kinedeck::encode_png(&pixels).expect("it has a size").into())
}

/// Titles and bullets. Every other slide comes in with a fade or a push, and has a picture or a box that fades in.
pub fn talk(slides: usize) -> Presentation {
    let photograph = photograph();
    built(|editor| {
        (0..slides).try_for_each(|number| {
            let mut slide = Author::new(editor, "Title and Content", "")?;
            slide.placeholder(0, &words(number, 4))?;
            slide.placeholder(1, &lines(number, 6))?;
            let corner = [660.0, 330.0, 260.0, 195.0];
            match number % 4 {
                1 => {
                    slide.add(NewShape::Picture(photograph.clone()), corner)?;
                    slide.transition("fade", 0.5)
                }
                3 => {
                    let aside = slide.figure("roundRect", corner, "#2a6f97")?;
                    slide.write(aside, &words(number, 5), plain(24.0, "#ffffff"))?;
                    slide.animate(aside, "fade-in", Start::OnClick, &[])?;
                    slide.transition("push", 0.5)
                }
                _ => Ok(()),
            }
        })
    })
}

/// Labelled boxes in a grid over the upper part of the slide.
fn boxes(slide: &mut Author, count: usize) -> Done<Vec<ShapeId>> {
    let columns = (2.5 * count as f64).sqrt().ceil() as usize;
    let step = 940.0 / columns as f64;
    let add = |index: usize| {
        let [x, y] = [index % columns, index / columns].map(|place| 10.0 + step * place as f64);
        let shape = slide.figure("roundRect", [x, y, 0.8 * step, 0.8 * step], "#2a6f97")?;
        slide.write(shape, &(index % 10).to_string(), plain(0.4 * step, "#ffffff"))
    };
    (0..count).map(add).collect()
}

pub fn shapes(count: usize) -> Presentation {
    built(|editor| boxes(&mut Author::new(editor, "Blank", "")?, count).map(drop))
}

/// All at once, on at most 200 shapes.
pub fn effects(count: usize) -> Presentation {
    built(|editor| {
        let mut slide = Author::new(editor, "Blank", "")?;
        let shapes = boxes(&mut slide, count.min(200))?;
        let effects = shapes.iter().cycle().zip(MIXED_EFFECTS.iter().cycle()).take(count);
        let options = [("duration", 2.0.into())];
        effects.into_iter().try_for_each(|(shape, name)| slide.animate(*shape, name, Start::WithPrevious, &options))
    })
}

/// In one box.
pub fn paragraphs(count: usize) -> Presentation {
    text_box(&lines(0, count))
}

/// In one paragraph.
pub fn prose(count: usize) -> Presentation {
    text_box(&words(0, count))
}

fn text_box(text: &str) -> Presentation {
    built(|editor| Author::new(editor, "Title and Content", "")?.placeholder(1, text).map(drop))
}

pub fn falling(bodies: usize) -> Presentation {
    built(|editor| {
        let mut slide = Author::new(editor, "Blank", "")?;
        let options = [("duration", 4.0.into())];
        let shapes = boxes(&mut slide, bodies)?;
        shapes.into_iter().try_for_each(|shape| slide.animate(shape, "fall", Start::WithPrevious, &options))
    })
}

/// A slide for each, entered in a second.
pub fn transitions(names: &[&str]) -> Presentation {
    built(|editor| {
        names.iter().enumerate().try_for_each(|(number, name)| {
            let mut slide = Author::new(editor, "Title and Content", "")?;
            slide.placeholder(0, name)?;
            slide.placeholder(1, &lines(number, 6))?;
            slide.transition(name, 1.0)
        })
    })
}

/// One slide that never stands still.
pub fn spinning(seconds: usize) -> Presentation {
    built(|editor| {
        let mut slide = Author::new(editor, "Blank", "")?;
        let star = slide.figure("star", [440.0, 230.0, 80.0, 80.0], "#2a6f97")?;
        slide.animate(star, "spin", Start::WithPrevious, &[("duration", (seconds as f64).into())])
    })
}
