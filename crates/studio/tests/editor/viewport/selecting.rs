use egui::{Event, Key, Modifiers, PointerButton, vec2};
use kinedeck::edit::{Command, Frame, Paint, ShapeCommand};

use super::Author;

#[test]
fn clicks_and_marquees_select_and_locked_shapes_are_skipped() {
    let mut author = Author::new();
    let [first, second, cover] =
        [("a", 100.0), ("b", 300.0), ("c", 340.0)].map(|(name, x)| author.add_square(name, x, 100.0));
    assert_eq!(author.tap((150.0, 150.0)).chosen(), [first]);
    assert_eq!(author.hold(Modifiers::SHIFT).tap((370.0, 150.0)).chosen(), [first, cover]);
    assert_eq!(author.tap((150.0, 150.0)).hold(Modifiers::NONE).chosen(), [cover]);
    assert_eq!(author.shortcut(Modifiers::COMMAND, Key::L).tap((370.0, 150.0)).chosen(), [second]);
    assert_eq!(author.sweep((50.0, 50.0), (600.0, 260.0)).chosen(), [first, second]);
    assert_eq!(author.sweep((50.0, 50.0), (380.0, 260.0)).chosen(), [first], "only what it holds whole");
    assert_eq!(author.key(Key::Tab).chosen(), [second]);
    assert_eq!(author.tap((700.0, 400.0)).chosen(), []);
    assert_eq!(author.history().len(), 3);
}

#[test]
fn clicks_go_into_a_group_and_escape_comes_out() {
    let mut author = Author::new();
    let members = [100.0, 300.0].map(|x| author.add_square("member", x, 100.0));
    let group = author.add_group(&members);
    assert_eq!(author.tap((150.0, 150.0)).chosen(), [group]);
    assert_eq!(author.tap((150.0, 150.0)).chosen(), [members[0]]);
    author.sweep((350.0, 150.0), (350.0, 360.0)).assert_box(members[1], [300.0, 310.0, 100.0, 100.0]);
    author.assert_box(members[0], [100.0, 100.0, 100.0, 100.0]);
    assert_eq!(author.key(Key::Escape).chosen(), [group]);
    assert_eq!(author.key(Key::Escape).tap_twice((150.0, 150.0)).chosen(), [members[0]]);
}

#[test]
fn an_unfilled_box_does_not_shield_what_lies_behind_it() {
    let mut author = Author::new();
    let [small, veil] = [200.0, 0.0].map(|x| author.add_square("shape", x, 200.0));
    author.set_frame(veil, Frame::new(100.0, 100.0, 600.0, 350.0));
    author.perform(Command::Shape(author.slide(), veil, ShapeCommand::SetFill(Paint::None)));
    assert_eq!(author.tap((550.0, 250.0)).chosen(), [veil]);
    assert_eq!(author.tap((250.0, 250.0)).chosen(), [small]);
    assert_eq!(author.key(Key::Escape).sweep((150.0, 150.0), (400.0, 400.0)).chosen(), [small]);
}

#[test]
fn a_zoom_keeps_the_point_under_the_pointer_and_tools_still_aim_true() {
    let mut author = Author::new();
    let square = author.add_square("square", 100.0, 100.0);
    let (fitted, far) = (author.spot((150.0, 150.0)), author.spot((250.0, 150.0)));
    author.hover(fitted).send(Event::Zoom(2.0)).wait();
    assert!(author.spot((150.0, 150.0)).distance(fitted) < 1.5);
    assert!((author.spot((250.0, 150.0)).x - fitted.x - 2.0 * (far.x - fitted.x)).abs() < 1.5);
    author.button(PointerButton::Middle, true).drag_to(fitted + vec2(60.0, 30.0)).button(PointerButton::Middle, false);
    author.key(Key::H).press(fitted).drag_to(fitted + vec2(40.0, 0.0)).release().key(Key::V);
    assert!(author.spot((150.0, 150.0)).distance(fitted + vec2(100.0, 30.0)) < 2.0);
    author.sweep((150.0, 150.0), (170.0, 180.0)).assert_box(square, [120.0, 130.0, 100.0, 100.0]);
    assert_eq!(author.shortcut(Modifiers::COMMAND, Key::Num0).spot((150.0, 150.0)), fitted);
}

#[test]
fn the_context_menu_is_for_the_shape_under_the_pointer() {
    let mut author = Author::new();
    let [kept, _] = [100.0, 300.0].map(|x| author.add_square("square", x, 100.0));
    let spot = author.tap((150.0, 150.0)).spot((350.0, 150.0));
    author.right_click(spot);
    assert_eq!(author.click("Delete").on_top(), [kept]);
}

#[test]
fn nothing_asks_for_a_repaint_while_the_author_only_looks() {
    let mut author = Author::new();
    author.add_square("square", 100.0, 100.0);
    author.tap_twice((150.0, 150.0)).write("Words").pause().pause().wait();
    assert!(author.workspace().text_selection.is_some());
    assert_eq!(
        author.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay,
        std::time::Duration::MAX
    );
}

#[test]
fn the_keys_of_a_menu_or_a_file_dialog_do_not_reach_the_slide() {
    let mut author = Author::new();
    let square = author.add_square("square", 100.0, 100.0);
    assert_eq!(author.tap((150.0, 150.0)).click("Shapes").key(Key::Escape).chosen(), [square]);
    assert!(author.key(Key::I).key(Key::Delete).key(Key::ArrowLeft).sees("Add a picture"));
    assert!(!author.key(Key::Escape).sees("Add a picture"));
    assert_eq!((author.chosen(), author.history().len()), (vec![square], 1));
}
