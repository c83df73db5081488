//! What is done with each deck.

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use kinedeck::edit::scramble::scramble;
use kinedeck::motion::Clip;
use kinedeck::{
    Error, Fonts, Format, GpuUse, Limits, Moment, Monitor, OutputSize, Presentation, ReadError, RenderOptions, Ticks,
};

pub static FONTS: LazyLock<Arc<Fonts>> = LazyLock::new(|| Arc::new(Fonts::built_in()));

/// Reads, lays out, samples, draws, edits and saves. Errors are fine, but whatever is saved must open.
pub fn exercise(bytes: &[u8]) {
    // Simulation is long by design, and would crowd out the rest.
    let limits = Limits { physics_steps: 1000, ..Limits::default() };
    let Ok(talk) = Presentation::from_bytes(bytes, limits) else { return };
    let (mut talk, mut rng) = (talk.with_fonts(FONTS.clone()), Rng::with_seed(bytes.len() as u64));
    if !talk.deck().slides.is_empty() {
        play(&talk, &mut rng);
    }
    scramble(talk.edit(), rng.u64(..), rng.usize(1..3));
    // Converting takes several times as long as all the rest, so most decks keep their format.
    let format = *[Format::Pptx, Format::Odp, Format::FlatOdp].get(rng.usize(..10)).unwrap_or(&talk.format());
    if let Ok((saved, _)) = talk.to_bytes(format) {
        match Presentation::from_bytes(saved, limits) {
            Ok(_) | Err(Error::BadDeck { cause: ReadError::PastLimit(_), .. }) => {}
            Err(error) => panic!("saved as {format:?}, it does not open: {error}"),
        }
    }
}

fn play(talk: &Presentation, rng: &mut Rng) {
    let (size, threads) = (OutputSize::Within(96, 96), Some(NonZeroUsize::MIN));
    let options = RenderOptions { size, threads, gpu: GpuUse::Off, ..RenderOptions::default() };
    let (deck, monitor) = (talk.deck(), Monitor::default());
    let index = rng.usize(..deck.slides.len());
    let length = Clip::pace_of(deck, deck.slides[index].get(), &options.pacing).length;
    _ = talk.trace(index + 1, 12.0 / length.seconds(), std::io::sink(), &options, &monitor);
    let early = Moment::Time(Ticks::from_millis(rng.i64(0..2000)));
    let moments = [early, Moment::Time(length.scaled(rng.f64())), Moment::Progress(rng.f64()), Moment::Authored];
    _ = talk.frame(index + 1, moments[rng.usize(..4)], &options, &monitor);
}
