use std::sync::Arc;

use kinedeck_edit::*;
use kinedeck_model::{Autofit, Deck, ShapeId, Slide, SlideCell};

use crate::harness::Harness;

fn with_text(text: &str) -> (Harness, ShapeId) {
    let mut harness = Harness::new();
    let shape = harness.add(NewShape::TextBox, Frame { width: Some(300.0), ..Frame::at(0.0, 0.0) });
    harness.on_text(shape, TextCommand::Set(text.into()));
    (harness, shape)
}

fn embolden(harness: &mut Harness, shape: ShapeId, range: std::ops::Range<usize>) {
    let format = TextFormat { bold: Some(true), ..TextFormat::default() };
    harness.on_text(shape, TextCommand::Format { range: Some(range), format });
}

/// With stars around what is bold.
fn marked(harness: &Harness, shape: ShapeId) -> String {
    let paragraphs = view::paragraphs(&harness.deck(), harness.slide, TextPlace::Shape(shape)).expect("it is there");
    let run = |run: view::RunView| if run.bold { format!("*{}*", run.text) } else { run.text };
    paragraphs
        .into_iter()
        .map(|paragraph| paragraph.runs.into_iter().map(run).collect::<String>())
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn replacing_across_runs_keeps_the_formatting() {
    let (mut harness, shape) = with_text("Dear {{näme}}, dear {{näme}}!");
    embolden(&mut harness, shape, 5..9);
    embolden(&mut harness, shape, 26..29);
    harness.apply(Command::Deck(DeckCommand::ReplaceText(vec![
        ("{{näme}}".into(), "<reader> & co".into()),
        ("co".into(), "not again".into()),
    ])));
    assert_eq!(marked(&harness, shape), "Dear *<reader> & co*, dear <reader> & co*!*");
}

#[test]
fn setting_text_keeps_the_formatting_of_words_that_stay() {
    let (mut harness, shape) = with_text("Total: 10 units\nNext");
    embolden(&mut harness, shape, 0..7);
    harness.on_text(shape, TextCommand::Set("Total: 25 boxes\r\nNext\u{b}line".into()));
    assert_eq!(marked(&harness, shape), "*Total: *25 boxes\nNext\u{b}line");
}

#[test]
fn splicing_gives_what_it_would_on_a_plain_string() {
    let (mut harness, shape) = with_text("");
    let (mut expected, mut rng) = (Vec::<char>::new(), fastrand::Rng::with_seed(3));
    for _ in 0..400 {
        let start = rng.usize(..=expected.len());
        let range = start..rng.usize(start..=expected.len().min(start + 5));
        let text: String = (0..rng.u8(..6)).map(|_| ['a', 'é', '😀', ' ', '\n', '\u{b}'][rng.usize(..6)]).collect();
        if rng.u8(..4) == 0 {
            embolden(&mut harness, shape, range.clone());
        }
        expected.splice(range.clone(), text.chars());
        harness.on_text(shape, TextCommand::Splice { range, text });
        assert_eq!(harness.text(shape), String::from_iter(&expected));
    }
}

#[test]
fn paragraph_effects_stay_on_their_paragraphs() {
    let (mut harness, shape) = with_text("one\ntwo\nthree");
    for paragraph in 0..3 {
        harness.animate(shape, "fade-in", Start::OnClick, Some(paragraph));
    }
    let mut animated = |command| {
        harness.on_text(shape, command);
        let text = harness.text(shape);
        let lines: Vec<_> = text.lines().collect();
        harness
            .effects()
            .iter()
            .flat_map(|effect| effect.paragraph)
            .map(|at| lines[at as usize])
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(animated(TextCommand::Splice { range: 0..0, text: "zero\n".into() }), "one two three");
    assert_eq!(animated(TextCommand::Set("zero\none\nhalf\ntwo\nthree!".into())), "one two three!");
    assert_eq!(animated(TextCommand::Set("two\nzero\none\nhalf\nthree!".into())), "one two three!");
    assert_eq!(animated(TextCommand::Splice { range: 0..4, text: String::new() }), "one three!");
    assert_eq!(animated(TextCommand::Set(String::new())), "");
}

#[test]
fn a_text_edit_recomputes_autofit() {
    let (mut harness, shape) = with_text("one");
    let one_line = harness.shape(shape).height;
    harness.on_text(shape, TextCommand::Set("one\ntwo\nthree".into()));
    // Two more lines of 18 pt text at 1.2 times its size.
    assert!((harness.shape(shape).height - one_line - 43.2).abs() < 1.5, "{}", harness.shape(shape).height);

    harness
        .on_text(shape, TextCommand::FormatBox(TextBoxFormat { fit: Some(Fit::Shrink), ..TextBoxFormat::default() }));
    let mut scale = |text: &str| {
        harness.on_text(shape, TextCommand::Set(text.into()));
        match harness.current().page.shapes[0].style.text_box.autofit {
            Some(Autofit::Shrunk { font_scale, .. }) => font_scale,
            other => panic!("{other:?}"),
        }
    };
    assert!((0.4..0.7).contains(&scale("1\n2\n3\n4\n5\n6")));
    assert_eq!(scale("1"), 1.0);
}

#[test]
fn text_typed_beside_or_over_an_equation_is_no_equation() {
    let (mut harness, shape) = with_text("x");
    let (mut deck, mut slide) = (Deck::clone(&harness.deck()), Slide::clone(&harness.current()));
    Arc::make_mut(&mut slide.page.shapes[0]).text[0].runs[0].equation = Some("<math><mi>x</mi></math>".into());
    deck.slides[0] = SlideCell::loaded(slide);
    harness.editor = harness.editor.fork(Arc::new(deck));
    let mut equations = |command| {
        harness.on_text(shape, command);
        harness.current().page.shapes[0].text[0].runs.iter().map(|run| run.equation.is_some()).collect::<Vec<_>>()
    };
    assert_eq!(equations(TextCommand::Splice { range: 1..1, text: " grows".into() }), [true, false]);
    assert_eq!(equations(TextCommand::Set("Plain words".into())), [false]);
}
