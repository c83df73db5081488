use egui::{CursorIcon, Key, Modifiers};
use kinedeck::edit::{Frame, Stage};

use super::{Author, Place, assert_close};

#[test]
fn a_drag_is_previewed_and_is_one_pass_through_the_six_stages() {
    let mut author = Author::new();
    let square = author.add_square("square", 100.0, 100.0);
    author.grab((150.0, 150.0)).lead_to((250.0, 400.0)).assert_box(square, [200.0, 350.0, 100.0, 100.0]);
    assert_eq!(author.history().len(), 1);
    assert_eq!(author.release().history()[1..], ["Move"]);
    use Stage::*;
    assert_eq!(
        author.document().editor().stages(),
        [SaveOldState, ApplyUpdate, Interpolate, SaveNewState, PushCommand, SendEvent]
    );
    author
        .sweep_with(Modifiers::SHIFT, (250.0, 400.0), (650.0, 430.0))
        .assert_box(square, [600.0, 350.0, 100.0, 100.0]);
}

#[test]
fn escape_abandons_a_drag_with_any_tool() {
    let mut author = Author::new();
    author.add_square("square", 100.0, 300.0);
    for tool in [Key::V, Key::R, Key::T, Key::L, Key::C, Key::W, Key::B, Key::P, Key::J] {
        let before = author.deck();
        author.key(tool).grab((150.0, 350.0)).lead_to((400.0, 100.0));
        assert_ne!(author.deck().slides[0].get(), before.slides[0].get(), "{tool:?}");
        author.key(Key::Escape).lead_to((600.0, 200.0)).release();
        assert!(std::sync::Arc::ptr_eq(&author.deck(), &before), "{tool:?}");
        assert_eq!((author.history().len(), author.workspace().playhead.time), (1, None));
    }
}

#[test]
fn shapes_snap_to_edges_centres_and_even_gaps_unless_alt_is_held() {
    let mut author = Author::new();
    let [_, _, square] = [40.0, 170.0, 700.0].map(|x| author.add_square("square", x, 60.0));
    author.sweep((750.0, 110.0), (353.0, 113.0)).assert_box(square, [300.0, 60.0, 100.0, 100.0]);
    author.sweep((350.0, 110.0), (483.0, 273.0)).assert_box(square, [430.0, 220.0, 100.0, 100.0]);
    author.sweep_with(Modifiers::ALT, (480.0, 270.0), (353.0, 113.0)).assert_box(square, [303.0, 63.0, 100.0, 100.0]);
}

#[test]
fn handles_resize_with_the_usual_keys_and_flip_past_the_far_side() {
    let cases: [(Modifiers, Place, Place, [f64; 4]); 5] = [
        (Modifiers::NONE, (200.0, 200.0), (300.0, 230.0), [100.0, 100.0, 200.0, 130.0]),
        (Modifiers::NONE, (150.0, 100.0), (190.0, 60.0), [100.0, 60.0, 100.0, 140.0]),
        (Modifiers::SHIFT, (200.0, 200.0), (300.0, 230.0), [100.0, 100.0, 200.0, 200.0]),
        (Modifiers::COMMAND, (200.0, 150.0), (230.0, 150.0), [70.0, 100.0, 160.0, 100.0]),
        (Modifiers::NONE, (200.0, 150.0), (40.0, 150.0), [40.0, 100.0, 60.0, 100.0]),
    ];
    let mut author = Author::new();
    let square = author.add_square("square", 100.0, 100.0);
    for (modifiers, from, to, wanted) in cases {
        author.set_frame(square, Frame::new(100.0, 100.0, 100.0, 100.0)).key(Key::Escape).tap((150.0, 150.0));
        author.sweep_with(modifiers, from, to).assert_box(square, wanted);
        assert_eq!(author.shape(square).flip_horizontal, to.0 < 100.0);
    }
}

#[test]
fn a_turned_and_flipped_shape_is_resized_along_its_own_axes() {
    let mut author = Author::new();
    let shape = author.add_square("shape", 0.0, 0.0);
    let frame = Frame { rotation: Some(90.0), flip_horizontal: Some(true), ..Frame::new(100.0, 150.0, 200.0, 100.0) };
    let top = author.set_frame(shape, frame).tap((200.0, 200.0)).spot((200.0, 100.0));
    assert_eq!(author.hover(top).harness.output().platform_output.cursor_icon, CursorIcon::ResizeVertical);
    // It stands from 100 to 300 down the slide, and its lower end stays.
    author.sweep((200.0, 100.0), (200.0, 60.0)).assert_box(shape, [80.0, 130.0, 240.0, 100.0]);
    assert_eq!((author.shape(shape).rotation, author.shape(shape).flip_horizontal), (90.0, true));
}

#[test]
fn several_shapes_are_stretched_and_turned_as_one() {
    let mut author = Author::new();
    let [left, right] = [100.0, 300.0].map(|x| author.add_square("square", x, 200.0));
    author.shortcut(Modifiers::COMMAND, Key::A).sweep((400.0, 250.0), (700.0, 250.0));
    author.assert_box(right, [500.0, 200.0, 200.0, 100.0]);
    let (knob, beside) = (author.spot((400.0, 200.0)) - egui::vec2(0.0, 24.0), author.spot((600.0, 262.0)));
    author.hold(Modifiers::SHIFT).pause().press(knob).drag_to(beside).release();
    author.assert_box(left, [300.0, 0.0, 200.0, 100.0]);
    assert_close(&[author.shape(left).rotation, author.shape(right).rotation], &[90.0, 90.0]);
}

#[test]
fn a_run_of_nudges_is_one_step_and_a_ctrl_drag_copies() {
    let mut author = Author::new();
    let square = author.add_square("square", 100.0, 100.0);
    author.tap((150.0, 150.0)).key(Key::ArrowRight).key(Key::ArrowRight).shortcut(Modifiers::SHIFT, Key::ArrowUp);
    author.sweep_with(Modifiers::COMMAND, (150.0, 150.0), (350.0, 400.0));
    author.assert_box(square, [102.0, 90.0, 100.0, 100.0]);
    author.assert_box(author.chosen()[0], [302.0, 340.0, 100.0, 100.0]);
    assert_eq!(author.history()[1..], ["Nudge", "Duplicate"]);
}
