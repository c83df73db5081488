use egui::{Key, Modifiers, vec2};
use kinedeck::edit::{Command, Frame, NewShape, SlideCommand, TextCommand, TextPlace, view};
use kinedeck::model::ShapeId;

use super::harness::Author;

/// From back to front.
fn with_squares<const N: usize>(names: [&str; N]) -> (Author, [ShapeId; N]) {
    let mut author = Author::new();
    let shapes = names.map(|name| author.add_square(name, 10.0, 10.0));
    (author, shapes)
}

fn order(author: &Author, group: Option<ShapeId>) -> String {
    let deck = author.deck();
    view::shapes(&deck, author.slide(), group).expect("it is there").iter().map(|shape| shape.name.clone()).collect()
}

#[test]
fn clicks_and_arrows_select_rows_ranges_and_single_extras() {
    let (mut author, [a, b, c, d]) = with_squares(["a", "b", "c", "d"]);
    assert_eq!(author.click("d").chosen(), [d]);
    assert_eq!(author.hold(Modifiers::SHIFT).click("b").chosen(), [d, c, b]);
    assert_eq!(author.hold(Modifiers::COMMAND).click("c").chosen(), [d, b]);
    assert_eq!(author.hold(Modifiers::NONE).key(Key::ArrowDown).chosen(), [a]);
    assert_eq!(author.shape(a).y, 10.0);
}

#[test]
fn a_dragged_selection_lands_in_the_gap_as_one_step_and_escape_abandons_it() {
    let (mut author, _) = with_squares(["a", "b", "c", "d", "e"]);
    author.click("a").hold(Modifiers::COMMAND).click("c").hold(Modifiers::NONE);
    let (from, gap) = (author.rect_of("a").center(), author.rect_of("e").center_bottom() + vec2(0.0, 3.0));
    author.press(from).drag_to(gap).send(egui::Event::Key {
        key: Key::Escape,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    assert_eq!(order(author.release(), None), "abcde");
    assert_eq!(order(author.press(from).drag_to(gap).release(), None), "bdace");
    assert_eq!(author.history()[5..], ["Reorder shapes"]);
}

#[test]
fn a_member_stays_in_its_group_which_folds_and_opens_for_its_selection() {
    let (mut author, [a, b, _]) = with_squares(["a", "b", "c"]);
    let id = ShapeId(author.document().fresh_id());
    author.perform(Command::Slide(
        author.slide(),
        SlideCommand::Group { id, shapes: vec![a, b], name: Some("G".into()) },
    ));
    let (from, top) = (author.rect_of("a").center(), author.rect_of("c").center_top());
    author.press(from).drag_to(top).release();
    assert_eq!((order(&author, None), order(&author, Some(id))), ("Gc".into(), "ba".into()));
    assert!(!author.click("Collapse G").sees("Hide b"));
    author.document().select_shapes(vec![b]);
    assert!(author.wait().sees("Hide b"));
}

#[test]
fn a_double_click_renames_and_the_icons_hide_and_lock() {
    let (mut author, [a]) = with_squares(["a"]);
    author.click("a").click("a").write("ball").key(Key::Enter);
    assert_eq!(author.shape(a).name, "ball");
    assert_eq!(author.key(Key::F2).write("no").key(Key::Escape).shape(a).name, "ball");
    assert!(author.click("Hide ball").shape(a).hidden);
    let slide = author.slide();
    assert!(author.click("Lock ball").workspace().locked.contains(&(slide, a)));
    assert!(!author.shortcut(Modifiers::COMMAND, Key::Z).sees("Show ball"));
}

#[test]
fn a_search_finds_shapes_by_their_text_and_selects_all_of_them() {
    let (mut author, [_, b]) = with_squares(["a", "b"]);
    author.perform(Command::Text(author.slide(), TextPlace::Shape(b), TextCommand::Set("one\nQuarterly sales".into())));
    let field = author.rect_of("b").center_top() - vec2(0.0, 20.0);
    author.press(field).release().write("SALES").key(Key::Enter);
    assert!(author.sees("Hide b") && !author.sees("Hide a"));
    assert_eq!(author.ask("Select all").chosen(), [b]);
}

#[test]
fn of_many_shapes_only_those_in_sight_are_drawn_and_the_selection_is_scrolled_to() {
    let mut author = Author::new();
    let (slide, ids) = (author.slide(), [(); 500].map(|()| ShapeId(author.document().fresh_id())));
    let add = |(index, id)| {
        let (shape, name) = (NewShape::Figure("rectangle".into()), Some(format!("dot {index}.")));
        Command::Slide(slide, SlideCommand::AddShape { id, shape, frame: Frame::new(0.0, 0.0, 1.0, 1.0), name })
    };
    author.document().perform("Add", ids.into_iter().enumerate().map(add).collect());
    author.document().select_shapes(vec![ids[250]]);
    author.wait().wait().wait();
    assert!(author.sees("Hide dot 250."));
    assert!(author.labels().iter().filter(|label| label.starts_with("Hide dot")).count() < 20);
}
