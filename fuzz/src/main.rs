//! What libFuzzer calls. `fuzz/run` builds and starts it.

#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use fastrand::Rng;
use kinedeck_fuzz::{Mutator, Target, Vocabulary, exercise};
use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target, fuzzer_mutate};

static MUTATOR: LazyLock<Mutator> = LazyLock::new(|| {
    let name = std::env::var("KINEDECK_FUZZ").unwrap_or_default();
    let target = Target::ALL.into_iter().find(|target| target.name() == name);
    let target = target.expect("the targets are pptx, odp, formulas and geometry");
    Mutator { target, vocabulary: Vocabulary::of_sources(target.sources()), change_bytes }
});

fn change_bytes(_: &mut Rng, bytes: &mut Vec<u8>) {
    let length = bytes.len();
    bytes.resize(length + 16, 0);
    let length = fuzzer_mutate(bytes, length, length + 16);
    bytes.truncate(length);
}

fn write_seeds() {
    let Some(folder) = std::env::var_os("KINEDECK_CORPUS").map(PathBuf::from) else { return };
    if folder.join("seed-0").exists() {
        return;
    }
    for (number, seed) in MUTATOR.target.seeds().into_iter().enumerate() {
        std::fs::write(folder.join(format!("seed-{number}")), seed).expect("the corpus can be written");
    }
}

/// Puts a child of the two decks into `room`, and gives its length.
fn breed(deck: &[u8], donor: &[u8], room: &mut [u8], seed: u32) -> usize {
    let child = MUTATOR.mutated(&mut Rng::with_seed(seed.into()), deck, donor, 10);
    let child = child.as_deref().filter(|child| child.len() <= room.len()).unwrap_or(deck);
    let length = child.len().min(room.len());
    room[..length].copy_from_slice(&child[..length]);
    length
}

fuzz_target!(init: write_seeds(), |deck: &[u8]| exercise(deck));

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let deck = data[..size].to_vec();
    breed(&deck, &deck, &mut data[..most], seed)
});

fuzz_crossover!(|deck: &[u8], donor: &[u8], room: &mut [u8], seed: u32| { breed(deck, donor, room, seed) });
