use egui::{Key, Modifiers, pos2, vec2};
use kinedeck::edit::{Command, ShapeCommand, Start};
use kinedeck::model::instrument::{Instrument, KeyInterval, Keys, PoseKey};
use kinedeck::model::timing::NodeId;

use super::Author;

/// A square at (150, 150), with keys at 1, 2 and 3 s.
fn keyed() -> Author {
    let mut author = Author::new();
    let (shape, id) = (author.add_square("a", 100.0, 100.0), NodeId(author.document().fresh_id()));
    let key =
        |(time, x)| PoseKey { time, center: Some((x, 150.0)), interval: KeyInterval::Linear, ..PoseKey::default() };
    let keys = Keys { keys: [(1.0, 300.0), (2.0, 400.0), (3.0, 800.0)].map(key).into(), ..Keys::default() };
    let (instrument, start) = (Instrument::Keys(keys), Start::WithPrevious);
    let add = ShapeCommand::AddInstrument { id, instrument, start, trigger: None, duration: None };
    author.perform(Command::Shape(author.slide(), shape, add));
    author
}

fn keys(author: &mut Author) -> Vec<PoseKey> {
    let Some(Instrument::Keys(keys)) = author.effect_list().remove(0).instrument else { panic!("there are no keys") };
    keys.keys
}

fn times(author: &mut Author) -> Vec<f64> {
    keys(author).iter().map(|key| key.time).collect()
}

fn pull_key(author: &mut Author, number: usize, seconds: f64) -> Vec<f64> {
    let key = author.rect_of(&format!("Key {number} of Keys: a"));
    times(author.pull(key.center(), seconds).release())
}

#[test]
fn a_key_is_dragged_up_to_its_neighbour_or_takes_the_later_ones_along() {
    let mut author = keyed();
    assert_eq!(pull_key(&mut author, 1, -0.4), [0.6, 2.0, 3.0]);
    assert_eq!(author.playhead_seconds(), Some(0.6));
    assert_eq!(pull_key(&mut author, 1, 2.0), [1.99, 2.0, 3.0]);
    author.ask("Undo").hold(Modifiers::SHIFT);
    assert_eq!(pull_key(&mut author, 2, 0.5), [0.6, 2.5, 3.5]);
}

#[test]
fn several_keys_move_and_are_deleted_together() {
    let mut author = keyed();
    author.click("Key 1 of Keys: a").hold(Modifiers::SHIFT).click("Key 2 of Keys: a").hold(Modifiers::NONE);
    assert_eq!(pull_key(&mut author, 2, 0.3), [1.3, 2.3, 3.0]);
    assert_eq!(times(author.key(Key::Delete)), [3.0]);
    assert!(author.click("Key 1 of Keys: a").key(Key::Delete).effect_list().is_empty());
}

#[test]
fn a_double_click_adds_a_key_on_the_path() {
    let mut author = keyed();
    let at = pos2(author.on_ruler(2.5).x, author.rect_of("Key 1 of Keys: a").center().y);
    let added = &keys(author.click_twice(at))[2];
    assert_eq!((added.time, added.center.map(|(x, y)| (x.round(), y.round()))), (2.5, Some((600.0, 150.0))));
    assert_eq!((added.angle, added.interval), (None, KeyInterval::Linear));
}

#[test]
fn on_a_curve_a_key_changes_its_value_and_an_interval_its_kind() {
    let mut author = keyed();
    author.click("Track of a").ask("Curves");
    let (from, to) = (author.rect_of("X 2 of Keys: a").center(), author.rect_of("X 3 of Keys: a").center());
    let raised = &keys(author.press(from).drag_to(pos2(from.x + 2.0, to.y)).release())[1];
    assert_eq!((raised.time, raised.center), (2.0, Some((800.0, 150.0))));
    let intervals: Vec<_> =
        keys(author.click("Linear to key 3").click("Step")).iter().map(|key| key.interval).collect();
    assert_eq!(intervals, [KeyInterval::Linear, KeyInterval::Step, KeyInterval::Linear]);
}

#[test]
fn the_tween_slider_pulls_a_key_to_its_neighbours_and_springs_back() {
    let mut author = keyed();
    let (steps, slider) = (author.history().len(), author.click("Key 2 of Keys: a").rect_of("Tween machine"));
    assert_eq!(
        keys(author.press(slider.center()).drag_to(slider.left_center() - vec2(9.0, 0.0)))[1].center,
        Some((300.0, 150.0))
    );
    assert_eq!(keys(author.drag_to(slider.right_center() + vec2(9.0, 0.0)).release())[1].center, Some((800.0, 150.0)));
    assert_eq!(author.history()[steps..], ["Tween keys"]);
}
