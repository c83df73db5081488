//! A few seeded mutations for each target.

use std::panic::catch_unwind;

use fastrand::Rng;
use kinedeck_fuzz::{Mutator, Target, Vocabulary, exercise};

fn change_bytes(rng: &mut Rng, bytes: &mut Vec<u8>) {
    bytes.insert(rng.usize(..=bytes.len()), rng.u8(..));
}

#[test]
fn mutated_decks_never_panic() {
    let mut failures = Vec::new();
    for target in Target::ALL {
        // With no vocabulary, the cases stay the same when the readers' source changes.
        let (seeds, mutator) = (target.seeds(), Mutator { target, vocabulary: Vocabulary::default(), change_bytes });
        let mutated = |case| {
            let rng = &mut Rng::with_seed(case);
            let [deck, donor] = [(); 2].map(|()| &seeds[rng.usize(..seeds.len())]);
            mutator.mutated(rng, deck, donor, 20)
        };
        let decks: Vec<_> = (0..60).filter_map(mutated).take(12).collect();
        assert_eq!(decks.len(), 12);
        for (case, deck) in decks.iter().enumerate().filter(|(_, deck)| catch_unwind(|| exercise(deck)).is_err()) {
            failures.push(format!("{}/{}-{case}", env!("CARGO_TARGET_TMPDIR"), target.name()));
            std::fs::write(&failures[failures.len() - 1], deck).expect("the folder is ours");
        }
    }
    assert!(failures.is_empty(), "these decks panic: {failures:#?}");
}
