use egui::{Event, Key, Modifiers};
use kinedeck::Format;
use kinedeck::edit::{Command, DeckCommand, Frame, ShapeCommand, Start, TextPlace, view};
use kinedeck::model::SlideId;
use kinedeck::model::timing::NodeId;

use super::Author;

#[test]
fn shapes_align_and_spread_evenly() {
    let mut author = Author::new();
    let shapes = [(100.0, 50.0), (220.0, 150.0), (700.0, 300.0)].map(|(x, y)| author.add_square("square", x, y));
    author.set_frame(shapes[1], Frame::new(220.0, 150.0, 200.0, 40.0)).shortcut(Modifiers::COMMAND, Key::A);
    author.click("Align and distribute").click("Align bottoms").ask("Distribute across");
    author.assert_box(shapes[1], [350.0, 360.0, 200.0, 40.0]);
    author.ask("Flip left to right").assert_box(shapes[0], [700.0, 300.0, 100.0, 100.0]);
    author.tap((750.0, 350.0)).ask("Align centres").assert_box(shapes[0], [430.0, 300.0, 100.0, 100.0]);
}

#[test]
fn shapes_change_order_together_and_group_and_ungroup() {
    let mut author = Author::new();
    let [a, b, c, d] = [50.0, 200.0, 350.0, 500.0].map(|x| author.add_square("square", x, 100.0));
    author.sweep((20.0, 20.0), (320.0, 300.0));
    assert_eq!(author.shortcut(Modifiers::COMMAND, Key::CloseBracket).on_top(), [c, a, b, d]);
    assert_eq!(author.ask("Bring to front").ask("Bring forward").on_top(), [c, d, a, b]);
    assert_eq!(author.ask("Send to back").on_top(), [a, b, c, d]);
    let group = author.shortcut(Modifiers::COMMAND, Key::G).chosen()[0];
    assert_eq!(author.on_top(), [group, c, d]);
    assert_eq!(author.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::G).chosen(), [a, b]);
    let copies = author.shortcut(Modifiers::COMMAND, Key::D).chosen();
    author.assert_box(copies[1], [216.0, 116.0, 100.0, 100.0]);
    assert_eq!(author.key(Key::Delete).on_top(), [a, b, c, d]);
}

#[test]
fn a_shape_cut_from_a_file_is_pasted_on_another_slide_with_its_effect_and_saved() {
    for format in [Format::Pptx, Format::Odp] {
        let mut author = Author::new();
        let (square, effect, id) = (author.add_square("square", 100.0, 100.0), NodeId(7), SlideId(8));
        author.perform(Command::Shape(
            author.slide(),
            square,
            ShapeCommand::animate(effect, "fade-in", Start::OnClick),
        ));
        author.perform(Command::Deck(DeckCommand::AddSlide { id, layout: None, at: None }));

        let mut author = author.reopened(format);
        let text = author.tap((150.0, 150.0)).clip(Event::Cut);
        assert_eq!(author.key(Key::ArrowDown).workspace().document.slide_index(), Some(1));
        author.send(Event::Paste(text.clone())).send(Event::Paste(text));
        author.assert_box(author.chosen()[0], [116.0, 116.0, 100.0, 100.0]);

        let deck = author.reopened(format).deck();
        let effects = deck.slides.iter().map(|slide| view::effects(&deck, slide.id()).unwrap().len());
        assert_eq!(effects.collect::<Vec<_>>(), [0, 2]);
    }
}

#[test]
fn text_from_another_program_is_pasted_as_a_text_box() {
    let mut author = Author::new();
    author.add_square("square", 100.0, 100.0);
    author.tap((150.0, 150.0)).clip(Event::Copy);
    let pasted = author.send(Event::Paste("One\r\nTwo\u{0}\n".into())).chosen()[0];
    assert_eq!(view::text(&author.deck(), author.slide(), TextPlace::Shape(pasted)).unwrap(), "One\nTwo");
}
