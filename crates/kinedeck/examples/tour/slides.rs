//! The tour's slides, on a page of 960 by 540 points with margins of 72.

use kinedeck::edit::Start::{AfterPrevious, OnClick, WithPrevious};
use kinedeck::edit::{Editor, Outline, TextFormat};
use kinedeck::model::ShapeId;
use kinedeck::model::physics::ShapeRole;

use crate::author::{Author, Done, bold, code, plain};

pub const ALL: [fn(&mut Editor) -> Done; 10] =
    [opening, command, builds, paths, depth, weight, words, instruments, links, closing];

const NIGHT: &str = "#141b36";
const DUSK: &str = "#232d54";
const MIST: &str = "#a9b4d6";
const SNOW: &str = "#f5f7ff";
const PAPER: &str = "#fff6e9";
const ROYAL: &str = "#2748d8";
const CORAL: &str = "#ff6b5b";
const AMBER: &str = "#ffc145";
const MINT: &str = "#3ddc97";
const SKY: &str = "#4da8ff";
const VIOLET: &str = "#9b7bff";
const BRIGHTS: [&str; 5] = [CORAL, AMBER, MINT, SKY, VIOLET];

/// The title, under a small label in the accent colour.
fn heading(slide: &mut Author, label: &str, title: &str, [accent, ink]: [&str; 2]) -> Done<ShapeId> {
    slide.text([72.0, 50.0, 400.0, 24.0], label, TextFormat { letter_spacing: Some(2.5), ..bold(15.0, accent) })?;
    let title = slide.placeholder(0, title)?;
    slide.format(title, TextFormat { color: Some(ink.into()), ..TextFormat::default() }).map(|()| title)
}

fn opening(editor: &mut Editor) -> Done {
    let notes = "This is kinedeck. It opens a deck, plays everything that moves in it, and writes a video.";
    let slide = &mut Author::new(editor, "Title Slide", notes)?;
    let title = slide.placeholder(0, "kinedeck")?;
    slide.place(title, [66.0, 170.0, 520.0, 130.0])?;
    slide.format(title, bold(116.0, SNOW))?;
    let subtitle = slide.placeholder(1, "Slides that move,\u{b}and video in one command")?;
    slide.place(subtitle, [72.0, 306.0, 480.0, 90.0])?;
    slide.figure("rectangle", [612.0, 440.0, 276.0, 8.0], DUSK)?;
    let pieces = [
        ("rounded-rectangle", [630.0, 324.0, 116.0, 116.0], SKY),
        ("rounded-rectangle", [754.0, 324.0, 116.0, 116.0], VIOLET),
        ("rectangle", [622.0, 298.0, 256.0, 26.0], MINT),
        ("triangle", [634.0, 194.0, 120.0, 104.0], AMBER),
    ];
    for (figure, area, color) in pieces {
        slide.figure(figure, area, color)?;
    }
    let ball = slide.disc((816.0, 246.0), 52.0, CORAL)?;
    let toss =
        [("velocity", (0.0, -820.0).into()), ("spin", 0.0.into()), ("bounce", 0.62.into()), ("delay", 0.3.into())];
    slide.animate(ball, "shoot", WithPrevious, &[&toss[..], &[("duration", 2.2.into())]].concat())
}

fn command(editor: &mut Editor) -> Done {
    let notes =
        "One command turns a PowerPoint or Impress deck into a video, a PDF or pictures. No office suite is needed.";
    let slide = &mut Author::new(editor, "Title Only", notes)?;
    slide.transition("push", 0.7)?;
    heading(slide, "RENDER", "A deck goes in, a video comes out", [MINT, SNOW])?;
    slide.figure("rectangle", [72.0, 180.0, 816.0, 190.0], "#0a0f22")?;
    slide.figure("rectangle", [72.0, 180.0, 816.0, 36.0], DUSK)?;
    for (index, color) in (0..).zip([CORAL, AMBER, MINT]) {
        slide.disc((96.0 + 20.0 * f64::from(index), 198.0), 6.0, color)?;
    }
    slide.text([104.0, 244.0, 30.0, 44.0], "$", code(29.0, MINT))?;
    let typed = slide.text([138.0, 244.0, 730.0, 44.0], "kinedeck render talk.pptx -o talk.mp4", code(29.0, SNOW))?;
    slide.animate(typed, "typewriter", AfterPrevious, &[("interval", 0.03.into())])?;
    slide.figure("rectangle", [104.0, 320.0, 752.0, 10.0], DUSK)?;
    let progress = slide.figure("rectangle", [104.0, 320.0, 752.0, 10.0], MINT)?;
    slide.animate(progress, "wipe-in", AfterPrevious, &[("direction", "left".into()), ("duration", 0.6.into())])?;
    for (index, (format, color)) in (0..).zip(["MP4", "WebM", "GIF", "PDF", "PNG"].into_iter().zip(BRIGHTS)) {
        let chip = slide.figure("rounded-rectangle", [72.0 + 167.0 * f64::from(index), 400.0, 148.0, 64.0], color)?;
        slide.write(chip, format, bold(27.0, NIGHT))?;
        let start = if index == 0 { AfterPrevious } else { WithPrevious };
        slide.animate(
            chip,
            "float-in",
            start,
            &[("delay", (0.08 * f64::from(index)).into()), ("duration", 0.45.into())],
        )?;
    }
    Ok(())
}

fn builds(editor: &mut Editor) -> Done {
    let notes = "Text arrives as its author set it: a paragraph, a word or a letter at a time. In a video, the clicks are paced for you.";
    let slide = &mut Author::new(editor, "Title and Content", notes)?;
    slide.background(PAPER)?;
    slide.transition("cube-outside", 1.1)?;
    heading(slide, "BUILDS", "Text keeps its timing", ["#d9412f", NIGHT])?;
    let points = slide
        .placeholder(1, "Each click brings a point\nEffects follow one another\nVideos pace the clicks for you")?;
    slide.place(points, [72.0, 256.0, 420.0, 200.0])?;
    slide.format(points, plain(27.0, NIGHT))?;
    slide.animate(points, "float-in", OnClick, &[("by", "paragraph".into()), ("duration", 0.4.into())])?;
    slide.figure("rectangle", [520.0, 180.0, 368.0, 284.0], NIGHT)?;
    let by_word = slide.text([562.0, 252.0, 320.0, 70.0], "Word by word,", bold(46.0, AMBER))?;
    slide.animate(
        by_word,
        "float-in",
        AfterPrevious,
        &[("by", "word".into()), ("interval", 0.2.into()), ("duration", 0.4.into())],
    )?;
    let by_letter = slide.text([562.0, 320.0, 320.0, 70.0], "letter by letter.", bold(46.0, MINT))?;
    slide.animate(
        by_letter,
        "zoom-in",
        AfterPrevious,
        &[("by", "letter".into()), ("interval", 0.05.into()), ("duration", 0.3.into())],
    )
}

fn paths(editor: &mut Editor) -> Done {
    const SUN: (f64, f64) = (672.0, 270.0);
    let notes = "Shapes follow motion paths: lines, arcs, circles, or any curve that you draw.";
    let slide = &mut Author::new(editor, "Title Only", notes)?;
    slide.background(ROYAL)?;
    slide.transition("rochade", 1.2)?;
    let title = heading(slide, "MOTION", "Anything can\u{b}follow a path", [AMBER, SNOW])?;
    slide.place(title, [72.0, 80.0, 340.0, 130.0])?;
    slide.text(
        [72.0, 400.0, 310.0, 64.0],
        "Lines, arcs and curves of your own, eased and repeated.",
        plain(24.0, "#c9d4ff"),
    )?;
    slide.disc(SUN, 46.0, AMBER)?;
    for (orbit, size, turns, color) in [(96.0, 13.0, 3.0, MINT), (156.0, 22.0, 2.0, CORAL), (216.0, 16.0, 1.0, SNOW)] {
        let ring = slide.disc(SUN, orbit, color)?;
        slide.hollow(ring, Outline { color: Some("#6f89f2".into()), width: Some(2.0), ..Outline::default() })?;
        let planet = slide.disc((SUN.0, SUN.1 - orbit), size, color)?;
        let pace = [("duration", (4.0_f64 / turns).into()), ("repeat", turns.into()), ("size", (2.0 * orbit).into())];
        let steady = [("ease-in", 0.0.into()), ("ease-out", 0.0.into())];
        slide.animate(planet, "move-circle", WithPrevious, &[&pace[..], &steady].concat())?;
    }
    Ok(())
}

fn depth(editor: &mut Editor) -> Done {
    let notes = "Slides turn, fold and ripple in three dimensions, with or without a graphics card.";
    let slide = &mut Author::new(editor, "Title Only", notes)?;
    slide.background(CORAL)?;
    slide.transition("tiles", 1.4)?;
    heading(slide, "TRANSITIONS", "Slides turn in three dimensions", [NIGHT, NIGHT])?;
    let figures = [("cube", "Cubes"), ("wave", "Ripples"), ("hexagon", "Honeycombs"), ("foldedCorner", "Page curls")];
    for (index, ((figure, name), color)) in (0..).zip(figures.into_iter().zip([SKY, MINT, AMBER, VIOLET])) {
        let left = 72.0 + 210.0 * f64::from(index);
        let card = slide.figure("rectangle", [left, 190.0, 186.0, 274.0], NIGHT)?;
        let icon = slide.figure(figure, [left + 35.0, 238.0, 116.0, 108.0], color)?;
        let label = slide.text([left, 386.0, 186.0, 40.0], name, bold(24.0, SNOW))?;
        slide.center(label)?;
        let card = slide.group(&[card, icon, label])?;
        slide.animate(
            card,
            "float-in",
            WithPrevious,
            &[("delay", (0.12 * f64::from(index)).into()), ("duration", 0.5.into())],
        )?;
    }
    Ok(())
}

fn weight(editor: &mut Editor) -> Done {
    const FLOOR: f64 = 476.0;
    const BLOCK: f64 = 52.0;
    let notes =
        "Shapes have weight. Throw one, and the others are knocked over. Nobody drew these paths: they are simulated.";
    let slide = &mut Author::new(editor, "Title Only", notes)?;
    slide.transition("fall", 1.1)?;
    heading(slide, "PHYSICS", "Shapes have weight", [SKY, SNOW])?;
    slide.figure("rectangle", [0.0, FLOOR, 960.0, 540.0 - FLOOR], DUSK)?;
    for (row, color) in (0..5).zip([VIOLET, SKY, MINT, AMBER, SNOW]) {
        for column in 0..5 - row {
            let left = 440.0 + (BLOCK + 4.0) * (f64::from(column) + f64::from(row) / 2.0);
            let block =
                slide.figure("rounded-rectangle", [left, FLOOR - BLOCK * f64::from(row + 1), BLOCK, BLOCK], color)?;
            slide.role(block, ShapeRole::WokenByHit)?;
        }
    }
    let ball = slide.disc((112.0, FLOOR - 40.0), 40.0, CORAL)?;
    let throw = [
        ("velocity", (1350.0, -620.0).into()),
        ("density", 4.0.into()),
        ("bounce", 0.3.into()),
        ("duration", 3.0.into()),
    ];
    slide.animate(ball, "shoot", OnClick, &throw)
}

fn words(editor: &mut Editor) -> Done {
    let notes = "So do letters. The fall is saved as ordinary animation, so it plays in Impress and PowerPoint too.";
    let slide = &mut Author::new(editor, "Title Only", notes)?;
    slide.background(AMBER)?;
    slide.transition("turn-around", 1.2)?;
    heading(slide, "PHYSICS", "And so do words", [NIGHT, NIGHT])?;
    slide.figure("rectangle", [0.0, 476.0, 960.0, 64.0], NIGHT)?;
    let phrase = slide.text([68.0, 170.0, 820.0, 150.0], "Gravity wins", bold(140.0, ROYAL))?;
    slide.animate(phrase, "crumble", OnClick, &[("duration", 2.6.into())])
}

fn instruments(editor: &mut Editor) -> Done {
    const FLOOR: f64 = 476.0;
    let notes = "Say where a shape should land, and the throw is solved for you, spin and all. Move the mark, and it is solved again.";
    let slide = &mut Author::new(editor, "Title Only", notes)?;
    slide.background(ROYAL)?;
    slide.transition("push", 0.7)?;
    heading(slide, "INSTRUMENTS", "You set the landing", [AMBER, SNOW])?;
    slide.figure("rectangle", [72.0, FLOOR, 816.0, 8.0], NIGHT)?;
    for (index, (figure, color)) in (0..).zip([("rectangle", SKY), ("rectangle", MINT), ("triangle", AMBER)]) {
        let step = f64::from(index);
        let piece = slide.figure(figure, [72.0 + 92.0 * (2.0 - step), FLOOR - 72.0, 72.0, 72.0], color)?;
        let to = (800.0, FLOOR - 36.0 - 72.0 * step);
        let throw = [("to", to.into()), ("apex", (220.0 - 60.0 * step).into()), ("turns", 1.0.into())];
        slide.animate(piece, "throw", AfterPrevious, &throw)?;
    }
    let ball = slide.disc((690.0, FLOOR - 30.0), 30.0, CORAL)?;
    slide.animate(ball, "bounce-in", AfterPrevious, &[("across", (-260.0).into())])
}

fn links(editor: &mut Editor) -> Done {
    let notes = "Connectors stay on their shapes through every effect, so a diagram can move and still make sense.";
    let slide = &mut Author::new(editor, "Title Only", notes)?;
    slide.transition("push", 0.7)?;
    heading(slide, "LINKS", "Diagrams hold together", [MINT, SNOW])?;
    let mut boxes = Vec::new();
    for (index, (name, color)) in (0..).zip([("Deck", SKY), ("Frames", AMBER), ("Video", MINT)]) {
        let shape = slide.figure("rounded-rectangle", [72.0 + 328.0 * f64::from(index), 290.0, 160.0, 72.0], color)?;
        boxes.push(slide.write(shape, name, bold(27.0, NIGHT))?);
    }
    for pair in boxes.windows(2) {
        slide.connect(pair[0], pair[1], MIST)?;
    }
    for (shape, to) in [(1, (480.0, 200.0)), (2, (808.0, 440.0)), (0, (152.0, 440.0))] {
        slide.animate(boxes[shape], "spring-to", AfterPrevious, &[("to", to.into())])?;
    }
    Ok(())
}

fn closing(editor: &mut Editor) -> Done {
    let notes = "Try it on a deck of your own: render it, play it, or edit it.";
    let slide = &mut Author::new(editor, "Title Only", notes)?;
    slide.transition("ripple", 1.4)?;
    heading(slide, "YOUR TURN", "Try it on a deck of your own", [VIOLET, SNOW])?;
    let rows = [
        ("kinedeck render talk.pptx -o talk.mp4", "Make a video", CORAL),
        ("kinedeck convert talk.pptx talk.odp", "Change its format", AMBER),
        ("kinedeck info talk.pptx", "See what is in it", MINT),
    ];
    for (index, (command, purpose, color)) in (0..).zip(rows) {
        let top = 190.0 + 96.0 * f64::from(index);
        let parts = [
            slide.figure("rectangle", [72.0, top, 816.0, 80.0], DUSK)?,
            slide.figure("rectangle", [72.0, top, 8.0, 80.0], color)?,
            slide.text([104.0, top, 200.0, 80.0], purpose, plain(24.0, MIST))?,
            slide.text([320.0, top, 550.0, 80.0], command, code(23.0, SNOW))?,
        ];
        let row = slide.group(&parts)?;
        slide.animate(
            row,
            "float-in",
            WithPrevious,
            &[("delay", (0.15 * f64::from(index)).into()), ("duration", 0.5.into())],
        )?;
    }
    Ok(())
}
