use kinedeck_edit::*;
use kinedeck_model::timing::NodeId;
use kinedeck_model::{ShapeId, Ticks};

use crate::harness::Harness;

/// A square that falls until it rests, and then spins.
fn falling_from(y: f64) -> (Harness, ShapeId, NodeId) {
    let mut harness = Harness::new();
    let square = harness.square(400.0, y);
    let fall = harness.animate(square, "fall", Start::OnClick, None);
    harness.animate(square, "spin", Start::AfterPrevious, None);
    (harness, square, fall)
}

fn start_of_the_spin(harness: &Harness) -> Ticks {
    let slide = harness.current();
    slide.timing.as_ref().expect("it has effects").children[0].children[0].children[1].timing.begin[0].delay
}

#[test]
fn stage_three_stores_the_time_to_rest_and_starts_what_follows_then() {
    let (mut harness, square, _) = falling_from(0.0);
    let from_the_top = harness.effects()[0].duration;
    // 440 points at 2000 a second squared take 0.66 s before the first bounce.
    assert!((0.66..3.0).contains(&from_the_top), "{from_the_top}");
    harness.apply(harness.moving(square, 400.0, 430.0));
    let from_near_the_floor = harness.effects()[0].duration;
    assert!(from_near_the_floor < from_the_top - 0.5, "{from_near_the_floor}");
    assert!((start_of_the_spin(&harness).seconds() - from_near_the_floor).abs() < 0.001);
}

#[test]
fn solving_after_each_edit_equals_one_full_solve() {
    let (mut edited, square, _) = falling_from(300.0);
    for y in [200.0, 100.0, 50.0] {
        edited.apply(edited.moving(square, 400.0, y));
    }
    assert_eq!(edited.current().timing, falling_from(50.0).0.current().timing);
}

#[test]
fn a_duration_set_by_hand_is_kept() {
    let (mut harness, square, fall) = falling_from(0.0);
    harness.on_effect(fall, EffectCommand::SetDuration(0.25));
    harness.apply(harness.moving(square, 400.0, 100.0));
    assert_eq!(harness.effects()[0].duration, 0.25);
}

#[test]
fn a_solution_from_another_thread_serves_only_the_commands_that_it_was_made_for() {
    let mut harness = Harness::new();
    let square = harness.square(100.0, 400.0);
    harness.animate(square, "fall", Start::OnClick, None);
    let (low, lift) = (harness.effects()[0].duration, harness.moving(square, 100.0, 0.0));
    let solve = |harness: &mut Harness| {
        let solver = harness.editor.solver(vec![lift.clone()]);
        harness.editor.offer(std::thread::spawn(solver).join().unwrap().unwrap());
    };
    solve(&mut harness);
    harness.apply(harness.moving(square, 300.0, 400.0));
    assert_eq!(harness.bounds(square)[..2], [300.0, 400.0]);
    solve(&mut harness);
    harness.apply(lift.clone());
    assert!(harness.bounds(square)[1] == 0.0 && harness.effects()[0].duration > low);
}
