use egui::{Event, ImeEvent, Key, Modifiers};
use kinedeck::edit::{Command, DeckCommand, TextPlace, view};
use kinedeck::model::{ShapeId, SlideId};

use super::Author;

fn text(author: &Author, shape: ShapeId) -> String {
    view::text(&author.deck(), author.slide(), TextPlace::Shape(shape)).expect("it is accepted")
}

fn paragraphs(author: &Author, shape: ShapeId) -> Vec<view::ParagraphView> {
    view::paragraphs(&author.deck(), author.slide(), TextPlace::Shape(shape)).expect("it is accepted")
}

/// A text box from 100 to 400 across, with the caret after `words`.
fn typed(words: &str) -> (Author, ShapeId) {
    let mut author = Author::new();
    let shape = author.key(Key::T).sweep((100.0, 100.0), (400.0, 130.0)).write(words).chosen()[0];
    (author, shape)
}

#[test]
fn keys_move_the_caret_select_and_delete_and_letters_are_no_shortcuts() {
    let (mut author, shape) = typed("one two");
    author.key(Key::R).key(Key::Enter).write("three").key(Key::Home).key(Key::ArrowUp).write("<");
    author.key(Key::End).shortcut(Modifiers::CTRL | Modifiers::COMMAND | Modifiers::SHIFT, Key::ArrowLeft).write("2");
    assert_eq!(text(&author, shape), "<one 2\nthree");
    author.key(Key::Delete).key(Key::Backspace).shortcut(Modifiers::SHIFT, Key::Enter);
    assert_eq!(text(&author, shape), "<one \u{b}three");
    assert_eq!(author.key(Key::Escape).chosen(), [shape]);
    assert_eq!(author.key(Key::Delete).on_top(), []);
}

#[test]
fn the_pointer_places_the_caret_and_selects_words_to_cut_and_paste() {
    let (mut author, shape) = typed("alpha beta");
    assert_eq!(author.tap_twice((120.0, 114.0)).clip(Event::Cut), "alpha");
    author.tap((380.0, 114.0)).send(Event::Paste("!\r\nnext".into()));
    assert_eq!(text(&author, shape), " beta!\nnext");
    assert_eq!(author.sweep((380.0, 136.0), (380.0, 114.0)).clip(Event::Copy), "\nnext");
}

#[test]
fn bold_and_italic_go_to_the_selection_the_word_or_what_is_typed_next() {
    let (mut author, shape) = typed("plain ");
    author.shortcut(Modifiers::COMMAND, Key::B).write("bold").shortcut(Modifiers::COMMAND, Key::B).write(" end");
    author.key(Key::ArrowLeft).shortcut(Modifiers::COMMAND, Key::I);
    let looks = |author: &Author| {
        paragraphs(author, shape)[0].runs.iter().map(|run| (run.text.clone(), run.bold, run.italic)).collect::<Vec<_>>()
    };
    let wanted = [("plain ", false, false), ("bold", true, false), (" ", false, false), ("end", false, true)];
    assert_eq!(looks(&author), wanted.map(|(text, bold, italic)| (text.to_owned(), bold, italic)));
    author.key(Key::Escape).shortcut(Modifiers::COMMAND, Key::B);
    assert!(looks(&author).iter().all(|(_, bold, _)| *bold));
}

#[test]
fn an_input_method_composes_in_place_and_is_told_where_the_caret_is() {
    let (mut author, shape) = typed("a");
    let compose = |text: &str| Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None });
    assert_eq!(text(author.send(compose("n")).send(compose("にほ")).key(Key::Backspace), shape), "aにほ");
    author.send(compose("")).send(Event::Ime(ImeEvent::Commit("日本".into()))).send(compose("x")).send(compose(""));
    assert_eq!(text(&author, shape), "a日本");
    let output = author.harness.output().platform_output.ime.unwrap();
    assert!(!output.should_interrupt_composition);
    let caret = output.cursor_rect.center();
    assert!(egui::Rect::from_two_pos(author.spot((110.0, 100.0)), author.spot((170.0, 130.0))).contains(caret));
}

#[test]
fn undo_takes_back_a_run_of_typing_and_the_caret_goes_there() {
    let (mut author, shape) = typed("first ");
    author.write("second").key(Key::Home).key(Key::Delete).key(Key::Delete).key(Key::End);
    author.shortcut(Modifiers::COMMAND, Key::Z).write("-");
    assert_eq!(text(&author, shape), "fi-rst second");
}

#[test]
fn a_text_box_that_is_left_empty_goes_and_one_that_is_clicked_grows_with_its_words() {
    let mut author = Author::new();
    author.key(Key::T).tap((100.0, 100.0)).tap((600.0, 400.0));
    assert!(author.on_top().is_empty() && author.history().is_empty());
    let shape = author.key(Key::T).tap((100.0, 100.0)).write("Several words on one line").chosen()[0];
    assert!(author.shape(shape).width > 150.0 && author.shape(shape).height < 35.0);
}

#[test]
fn a_click_on_a_prompt_types_into_its_placeholder_and_tab_indents() {
    let (mut author, id) = (Author::new(), SlideId(9));
    author.perform(Command::Deck(DeckCommand::AddSlide { id, layout: None, at: None })).document().select_slide(id);
    let body = author.wait().on_top()[1];
    let area = author.shape(body);
    author.tap((area.x + 80.0, area.y + 20.0)).write("Point").key(Key::Enter).key(Key::Tab).write("Detail");
    assert_eq!(text(&author, body), "Point\nDetail");
    assert_eq!(paragraphs(&author, body).iter().map(|own| own.level).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn in_text_that_runs_from_the_right_the_left_arrow_goes_onwards() {
    let (mut author, shape) = typed("אבג");
    assert_eq!(text(author.key(Key::Home).key(Key::ArrowLeft).write("ד"), shape), "אדבג");
}
