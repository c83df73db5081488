use egui::{Event, Key, Modifiers, vec2};
use kinedeck::edit::Start::{AfterPrevious, OnClick, WithPrevious};
use kinedeck::edit::{Command, EffectCommand, Stage, Start};

use super::Author;

/// Half a second of fading for each.
fn with(starts: &[(&str, Start)]) -> Author {
    let mut author = Author::new();
    starts.iter().for_each(|(name, start)| _ = author.add_animated(name, "fade-in", *start));
    author
}

#[track_caller]
fn assert_sequence(author: &mut Author, expected: &[(&str, Start, f64)]) {
    let actual = author.sequence();
    assert_eq!(actual.iter().map(|(name, start, delay)| (name.as_str(), *start, *delay)).collect::<Vec<_>>(), expected);
}

fn pull_bar(author: &mut Author, shape: &str, seconds: f64) {
    let bar = author.rect_of(&format!("Fade in: {shape}"));
    author.pull(bar.center(), seconds).release();
}

#[test]
fn dragging_a_bar_delays_it_in_one_scene_update() {
    let mut author = with(&[("a", OnClick)]);
    let steps = author.history().len();
    pull_bar(&mut author, "a", 0.31);
    assert_sequence(&mut author, &[("a", OnClick, 0.3)]);
    assert_eq!(author.history()[steps..], ["Move an effect"]);
    assert_eq!(author.document().editor().stages().len(), Stage::SendEvent as usize + 1);

    author.hold(Modifiers::ALT);
    pull_bar(&mut author, "a", 0.113);
    assert_sequence(&mut author, &[("a", OnClick, 0.413)]);
}

#[test]
fn an_effect_that_happens_at_once_is_dragged_by_its_label() {
    let mut author = Author::new();
    author.add_animated("a", "appear", OnClick);
    let label = author.rect_of("Appear: a").right_center() + vec2(20.0, 0.0);
    assert_sequence(author.pull(label, 0.5).release(), &[("a", OnClick, 0.5)]);
}

#[test]
fn escape_abandons_a_drag_that_was_previewed() {
    let mut author = with(&[("a", OnClick)]);
    let (steps, bar) = (author.history(), author.rect_of("Fade in: a"));
    assert_eq!(author.pull(bar.center(), 1.0).effect_list()[0].delay, 1.0);
    author.key(Key::Escape).drag_to(bar.center() + vec2(90.0, 0.0)).release();
    assert_eq!((author.effect_list()[0].delay, author.history()), (0.0, steps));
}

#[test]
fn either_end_stretches_a_bar() {
    let mut author = with(&[("a", OnClick), ("b", AfterPrevious)]);
    let (bar, follower) = (author.rect_of("Fade in: a"), author.rect_of("Fade in: b"));
    author.pull(bar.right_center(), 0.7);
    assert!(author.rect_of("Fade in: b").left() > follower.left() + 50.0, "what follows moves during the drag");
    assert_eq!(author.release().effect_list()[0].duration, 1.2);
    let bar = author.rect_of("Fade in: a");
    let effect = &author.pull(bar.left_center(), 0.2).release().effect_list()[0];
    assert_eq!((effect.delay, effect.duration), (0.2, 1.0));
}

#[test]
fn a_bar_is_pulled_over_the_one_before_and_pushed_out_behind_it() {
    let mut author = with(&[("a", OnClick), ("b", AfterPrevious)]);
    pull_bar(&mut author, "b", -0.3);
    assert_sequence(&mut author, &[("a", OnClick, 0.0), ("b", WithPrevious, 0.2)]);
    pull_bar(&mut author, "b", 0.29);
    assert_sequence(&mut author, &[("a", OnClick, 0.0), ("b", AfterPrevious, 0.0)]);
}

#[test]
fn a_bar_that_is_dropped_in_another_click_takes_a_place_there() {
    // The clicks are at 0.5, 1.5 and 2.5 s.
    for (seconds, start) in [(-2.0, WithPrevious), (-1.5, AfterPrevious), (-1.25, OnClick)] {
        let mut author = with(&[("a", OnClick), ("b", OnClick), ("c", OnClick)]);
        pull_bar(&mut author, "c", seconds);
        assert_sequence(&mut author, &[("a", OnClick, 0.0), ("c", start, 0.0), ("b", OnClick, 0.0)]);
    }
    let mut author = with(&[("a", OnClick), ("b", WithPrevious), ("c", OnClick)]);
    pull_bar(&mut author, "a", 1.8);
    assert_sequence(&mut author, &[("b", OnClick, 0.0), ("c", OnClick, 0.0), ("a", OnClick, 0.0)]);
    author.hold(Modifiers::SHIFT);
    pull_bar(&mut author, "b", 1.3);
    assert_eq!(author.sequence()[0], ("b".into(), OnClick, 1.3));
}

#[test]
fn a_triggered_effect_has_a_step_of_its_own_and_can_be_dragged_out_of_it() {
    let mut author = with(&[("a", OnClick)]);
    let (shape, id) = author.add_animated("b", "fade-in", OnClick);
    author.perform(Command::Effect(author.slide(), id, EffectCommand::SetTrigger(Some(shape))));
    assert!((author.rect_of("Fade in: b").left() - author.on_ruler(1.5).x).abs() < 1.0);
    pull_bar(&mut author, "b", -1.0);
    assert_eq!((author.effect_list()[1].trigger, author.effect_list()[1].start), (None, WithPrevious));
}

#[test]
fn a_band_selects_bars_which_then_move_and_go_together() {
    let mut author = with(&[("a", OnClick), ("b", WithPrevious), ("c", WithPrevious)]);
    let (first, second) = (author.rect_of("Fade in: a"), author.rect_of("Fade in: b"));
    author.press(first.right_top() + vec2(60.0, 2.0)).drag_to(second.center()).release();
    pull_bar(&mut author, "b", 0.2);
    assert_sequence(&mut author, &[("a", OnClick, 0.2), ("b", WithPrevious, 0.2), ("c", WithPrevious, 0.0)]);
    assert_sequence(author.key(Key::Delete), &[("c", OnClick, 0.0)]);
    assert!(author.click("Track of c").key(Key::Delete).sees("Track of c"), "the Timeline never deletes a shape");
}

#[test]
fn a_double_click_on_the_ruler_selects_a_whole_click_to_move() {
    let mut author = with(&[("a", OnClick), ("b", OnClick), ("c", AfterPrevious)]);
    let second = author.on_ruler(1.8);
    pull_bar(author.click_twice(second), "b", -1.25);
    assert_sequence(&mut author, &[("b", OnClick, 0.0), ("c", AfterPrevious, 0.0), ("a", OnClick, 0.0)]);
}

#[test]
fn the_toolbar_and_the_menu_change_starts_and_order() {
    let mut author = with(&[("a", OnClick), ("b", OnClick)]);
    author.click("Fade in: b").click("Start after previous");
    assert_sequence(&mut author, &[("a", OnClick, 0.0), ("b", AfterPrevious, 0.0)]);
    author.right_click(author.rect_of("Fade in: b").center());
    assert_eq!(author.click("Play the effect earlier").sequence()[0].0, "b");
}

#[test]
fn zooming_keeps_the_time_under_the_pointer() {
    let mut author = with(&[("a", OnClick), ("b", OnClick), ("c", OnClick), ("d", OnClick)]);
    let before = author.rect_of("Fade in: b");
    let after = author.hover(before.left_center()).send(Event::Zoom(2.0)).wait().rect_of("Fade in: b");
    assert!((after.left() - before.left()).abs() < 1.0 && (after.width() - 2.0 * before.width()).abs() < 1.0);
    assert_eq!(author.click("Fit the whole slide").rect_of("Fade in: b"), before);
}
