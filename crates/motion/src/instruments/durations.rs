//! How long gravity takes over a throw to a given apex, or a drop from a given height.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_model::instrument::{Instrument, Throw};
use kinedeck_model::timing::{Behavior, Leaf};
use kinedeck_model::{Deck, Ticks};

use super::Setting;
use super::flight::{Drop, Flight};
use crate::Rehearsal;
use crate::score::{Change, Step};

/// Whether its duration follows from where things are.
pub fn depends_on_layout(leaf: &Leaf) -> bool {
    let Behavior::Instrument(instrument) = &leaf.behavior else { return false };
    match instrument.as_ref() {
        Instrument::Throw(Throw { apex, keeps_time, .. }) => apex.is_some() && !keeps_time,
        Instrument::Bounce(bounce) => !bounce.keeps_time,
        Instrument::Keys(_) => false,
    }
}

/// For each of `leaves`, which are in the stage's own timing tree: how long its flight takes, in whole milliseconds.
/// `None` if it is not a flight, or gravity does not pull down.
pub fn durations(deck: &Deck, stage: &Arc<Stage>, leaves: &[&Leaf]) -> Vec<Option<Ticks>> {
    let performance = Rehearsal::new(deck, stage.clone()).performance;
    let sampler = &performance.sampler;
    let first_plays: BTreeMap<_, _> =
        (0..sampler.plays.len()).rev().map(|play| (sampler.step(play).source, play)).collect();
    let duration = |leaf: &&Leaf| {
        let play = *first_plays.get(&Step::source_of(leaf))?;
        let (step, begin) = (sampler.step(play), sampler.plays[play].begin());
        let (Change::Instrument { instrument, .. }, &[actor]) = (step.change.as_ref(), &step.actors[..]) else {
            return None;
        };
        let figure = sampler.cast.figure(actor)?;
        let seconds = performance.at(begin, |moment| {
            let setting = Setting::new(1.0, moment.at_start_of(play), actor, figure);
            let fall = match instrument {
                Instrument::Throw(throw) => Flight::of(throw, &setting).fall(),
                Instrument::Bounce(bounce) => Drop::new(bounce, &setting).fall(),
                Instrument::Keys(_) => f64::NAN,
            };
            (2.0 * fall / setting.gravity).sqrt()
        });
        seconds.is_finite().then(|| Ticks::nearest_millis(seconds.clamp(0.002, Instrument::LONGEST)))
    };
    leaves.iter().map(duration).collect()
}
