use std::sync::Arc;

use kinedeck_edit::*;
use kinedeck_model::timing::NodeId;
use kinedeck_model::{ShapeId, SlideId};

use crate::harness::{Harness, picture};

#[test]
fn a_stale_id_or_an_impossible_value_is_refused_whole_and_names_its_field() {
    let mut harness = Harness::new();
    let (slide, square) = (harness.slide, harness.square(0.0, 0.0));
    let effect = harness.animate(square, "fade-in", Start::OnClick, None);
    let shape = |command| Command::Shape(slide, square, command);
    let text = |command| Command::Text(slide, TextPlace::Shape(square), command);
    let add =
        |id, shape| Command::Slide(slide, SlideCommand::AddShape { id, shape, frame: Frame::default(), name: None });
    let half_good = TextFormat { bold: Some(true), size: Some(0.0), ..TextFormat::default() };
    let cases = [
        (Command::Slide(SlideId(7), SlideCommand::Delete), "slide", Fault::Stale),
        (Command::Shape(slide, ShapeId(7), ShapeCommand::Delete), "shape", Fault::Stale),
        (Command::Effect(slide, NodeId(7), EffectCommand::Remove), "effect", Fault::Stale),
        (Command::Effect(slide, effect, EffectCommand::SetTrigger(Some(ShapeId(7)))), "trigger", Fault::Stale),
        (Command::Effect(slide, effect, EffectCommand::SetDuration(0.0)), "duration", Fault::Impossible),
        (Command::Slide(slide, SlideCommand::Move { to: 1 }), "to", Fault::Impossible),
        (shape(ShapeCommand::Place(Frame::new(1.0, 1.0, -1.0, 1.0))), "width", Fault::Impossible),
        (shape(ShapeCommand::Place(Frame::at(1.0, f64::INFINITY))), "y", Fault::Impossible),
        (shape(ShapeCommand::SetFill("reddish".into())), "fill", Fault::Impossible),
        (shape(ShapeCommand::SetLink(Some(Link::Url("file:///notes.txt".into())))), "link", Fault::Impossible),
        (shape(ShapeCommand::ReplacePicture(picture(2, 2))), "shape", Fault::Impossible),
        (text(TextCommand::Splice { range: 0..1, text: "x".into() }), "range", Fault::Impossible),
        (text(TextCommand::Format { range: None, format: half_good }), "size", Fault::Impossible),
        (add(square, NewShape::TextBox), "id", Fault::Impossible),
        (add(ShapeId(7), NewShape::Picture(PictureData(Arc::new(*b"no picture")))), "picture", Fault::Impossible),
        (add(ShapeId(7), NewShape::Table { rows: 0, columns: 2 }), "rows", Fault::Impossible),
        (add(ShapeId(7), NewShape::Figure("elipse".into())), "shape", Fault::UnknownName),
    ];
    let before = harness.deck();
    for (command, field, fault) in cases {
        let refusal = harness.editor.apply(command.clone()).expect_err("it is refused");
        assert_eq!((refusal.field, refusal.fault), (field, fault), "{command:?}");
        assert!(fault != Fault::UnknownName || refusal.message.contains("\"ellipse\""));
        assert!(Arc::ptr_eq(harness.editor.deck(), &before));
    }
}

#[test]
fn refusals_within_a_transaction_keep_its_other_commands_and_none_of_their_own() {
    let half_good = TextFormat { bold: Some(true), size: Some(0.0), ..TextFormat::default() };
    let built = |with_refusals: bool| {
        let mut harness = Harness::new();
        harness.editor.begin("Many");
        for step in 0..6 {
            let square = harness.square(10.0 * f64::from(step), 0.0);
            harness.on_text(square, TextCommand::Set("Text".into()));
            harness.animate(square, "fade-in", Start::OnClick, None);
            let format = TextCommand::Format { range: None, format: half_good.clone() };
            let refused = Command::Text(harness.slide, TextPlace::Shape(square), format);
            assert!(!with_refusals || harness.editor.apply(refused).is_err());
            if step == 2 {
                harness.editor.rewind();
            }
        }
        harness.editor.commit().expect("it holds");
        harness.current()
    };
    assert_eq!(built(true).page.shapes.len(), 3);
    assert_eq!(built(true), built(false));
}
