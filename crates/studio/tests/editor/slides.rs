//! The Slides and Notes panels and their pickers, by gestures.

use egui::{Event, Key, Modifiers, vec2};
use kinedeck::Presentation;
use kinedeck::edit::{Command, DeckCommand, SlideCommand, TextCommand, TextFormat, TextPlace, view};
use kinedeck::model::SlideId;
use kinedeck_studio::edit::PanelKind;

use super::harness::Author;

/// With slides named "1", "2" and so on, read from a file.
fn with_slides(count: usize) -> Author {
    let mut talk = Presentation::blank();
    let add = |editor: &mut kinedeck::edit::Editor, index: usize| {
        let id = if index == 0 { editor.deck().slides[0].id() } else { SlideId(editor.fresh_id()) };
        if index > 0 {
            editor.apply(Command::Deck(DeckCommand::AddSlide { id, layout: None, at: None }))?;
        }
        editor.apply(Command::Slide(id, SlideCommand::Rename((index + 1).to_string())))
    };
    talk.edit().transaction("", |editor| (0..count).try_for_each(|index| add(editor, index))).expect("it is accepted");
    let (bytes, _) = talk.to_bytes(kinedeck::Format::Pptx).expect("it is accepted");
    Author::of(Presentation::from_bytes(bytes, kinedeck::Limits::default()).expect("it is accepted"))
}

fn views(author: &Author) -> Vec<view::SlideView> {
    let deck = author.deck();
    deck.slides.iter().map(|cell| view::slide(&deck, cell.id()).expect("it is accepted")).collect()
}

/// A copy has no name.
fn order(author: &Author) -> String {
    views(author).iter().map(|slide| if slide.name.is_empty() { "+" } else { &slide.name }).collect()
}

fn thumbnails_drawn(author: &mut Author) -> usize {
    author.wait_until(|author| !author.studio().panels.slides.thumbnail_work().1);
    author.studio().panels.slides.thumbnail_work().0
}

#[test]
fn only_slides_in_sight_are_read_and_only_a_changed_one_is_drawn_again() {
    let mut author = with_slides(60);
    let drawn = thumbnails_drawn(&mut author);
    let read = author.deck().slides.iter().filter(|cell| cell.is_loaded()).count();
    assert!((5..15).contains(&drawn) && read == drawn, "{drawn} drawn, {read} read");
    author.perform(Command::Text(author.slide(), TextPlace::Notes, TextCommand::Set("unseen".into())));
    assert_eq!(thumbnails_drawn(&mut author), drawn);
    author.add_square("a", 10.0, 10.0);
    assert_eq!(thumbnails_drawn(&mut author), drawn + 1);
    assert!(author.key(Key::End).sees("Slide 60") && !author.deck().slides[30].is_loaded());
}

#[test]
fn selected_slides_are_dragged_to_a_gap_unless_escape_is_pressed() {
    let mut author = with_slides(5);
    author.click("Slide 1").hold(Modifiers::COMMAND).click("Slide 3").hold(Modifiers::NONE);
    let (from, to) = (author.rect_of("Slide 3").center(), author.rect_of("Slide 5").center_top() + vec2(0.0, 9.0));
    assert_eq!(order(author.press(from).drag_to(to).key(Key::Escape).release()), "12345");
    assert_eq!(order(author.press(from).drag_to(to).release()), "24135");
    assert_eq!(author.history(), ["Move slides"]);
}

#[test]
fn a_range_of_slides_is_duplicated_hidden_and_deleted() {
    let mut author = with_slides(4);
    author.click("Slide 2").shortcut(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(order(author.shortcut(Modifiers::COMMAND, Key::D)), "123++4");
    let hidden: Vec<_> = views(author.click("Hide the slide")).iter().map(|slide| slide.hidden).collect();
    assert_eq!(hidden, [false, false, false, true, true, false]);
    assert!(author.sees("Slide 4: Hidden"));
    assert_eq!(
        order(author.click("Slide 1").hold(Modifiers::SHIFT).click("Slide 3").hold(Modifiers::NONE).key(Key::Delete)),
        "++4"
    );
    author.shortcut(Modifiers::COMMAND, Key::A).key(Key::Delete);
    assert!(author.sees("No slides yet"));
    assert_eq!(author.click("New slide").deck().slides.len(), 1);
}

#[test]
fn a_cut_slide_moves_when_it_is_pasted() {
    let mut author = with_slides(3);
    let paste = || Event::Paste("kinedeck slides".into());
    assert_eq!(order(author.click("Slide 1").send(Event::Cut).click("Slide 3").send(paste())), "231");
    assert_eq!(order(author.click("Slide 1").send(paste())), "2+31");
}

#[test]
fn a_new_slide_follows_the_current_one_on_the_chosen_layout() {
    let mut author = with_slides(2);
    let layout = author.deck().layouts.get()[0].name.clone();
    author.click("New slide from a layout…").click(&layout).click("Add");
    assert_eq!((views(&author)[1].layout.as_str(), author.document().slide_index()), (layout.as_str(), Some(1)));
    author.click("Slide 3").shortcut(Modifiers::COMMAND, Key::M);
    assert_eq!(views(&author)[3].layout, views(&author)[2].layout);
}

#[test]
fn typed_notes_are_one_step_and_spare_the_formatting() {
    let mut author = with_slides(2);
    let (slide, format) = (author.slide(), TextFormat { bold: Some(true), ..TextFormat::default() });
    author.reveal(PanelKind::Notes).click("The slide's notes").write("Say").write(" it").key(Key::Enter).write("now");
    assert_eq!(author.history(), ["Write notes"]);
    author
        .perform(Command::Text(slide, TextPlace::Notes, TextCommand::Format { range: Some(0..3), format }))
        .write("!");
    assert_eq!(view::text(&author.deck(), slide, TextPlace::Notes).unwrap(), "Say it\nnow!");
    let runs = &view::paragraphs(&author.deck(), slide, TextPlace::Notes).unwrap()[0].runs;
    assert!(runs[0].bold && !runs[1].bold);
}

#[test]
fn the_picker_sets_a_transition_with_its_direction_and_previews_it() {
    let mut author = with_slides(3);
    author.click("Slide 2").ask("Transition…").write("cube").click("Direction").click("Up").click("Moves on by itself");
    let slide = views(author.click("Apply")).remove(1);
    assert_eq!((slide.transition.as_deref(), slide.advance), (Some("cube-outside:up"), Some(5.0)));
    assert!(author.sees("Slide 2: Cube outside: up") && author.studio().workspace.playhead.is_playing);

    let all = views(author.ask("Transition…").click("Apply to all"));
    assert!(all.iter().all(|own| (&own.transition, own.transition_duration) == (&slide.transition, Some(2.0))));
    assert_eq!((all[0].advance, author.history().len()), (None, 2), "timings that were not touched are left alone");
}
