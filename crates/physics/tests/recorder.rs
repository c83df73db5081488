use std::cell::Cell;
use std::sync::Arc;

use kinedeck_physics::Recorder;

fn advance(state: &mut u64, index: usize) -> Arc<[u64]> {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(index as u64);
    [*state; 16].into()
}

#[test]
fn any_order_of_reading_gives_the_played_frames_within_the_budget() {
    let mut state = 1;
    let played: Vec<_> = (0..3000).map(|index| advance(&mut state, index)).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut recorder = Recorder::new(1, 10_000);
    for _ in 0..500 {
        let index = random.usize(..played.len());
        assert_eq!(recorder.frame(index, advance), played[index]);
        let index = random.usize(..played.len());
        assert_eq!(*recorder.state(index, advance), played[index][0]);
        assert!(recorder.bytes() <= 10_000);
    }
}

#[test]
fn a_forgotten_frame_is_replayed_from_a_checkpoint_and_a_kept_one_not_at_all() {
    let steps = Cell::new(0);
    let counted = |state: &mut u64, index| {
        steps.set(steps.get() + 1);
        advance(state, index)
    };
    let mut recorder = Recorder::new(1, 20_000);
    recorder.frame(2999, counted);
    steps.set(0);
    recorder.frame(2950, counted);
    assert_eq!(steps.get(), 0);
    recorder.frame(2500, counted);
    assert!((1..500).contains(&steps.get()), "{}", steps.get());
}
