//! Every built-in transition on the CPU, the first drawing of its two slides included.

use std::sync::Arc;

use kinedeck::motion::Clip;
use kinedeck::transitions::{Family, catalogue};
use kinedeck::{Limits, Pacing, Presentation};
use kinedeck_layout::Stage;

use crate::{Bench, frame_rate, report};

const DECK: &[u8] = include_bytes!("../../../../examples/two-slides.fodp");
const FRAMES: usize = 24;

pub fn run(_: &Bench) {
    let talk = Presentation::from_bytes(DECK, Limits::default()).expect("the example opens");
    let stages = [0, 1].map(|index| Arc::new(Stage::new(talk.deck(), index, &talk.fonts())));
    let rate = |name: &str| {
        let pacing = Pacing { transition: kinedeck::transition(name).ok(), ..Pacing::default() };
        let [old, new] = stages.clone().map(|stage| Clip::new(talk.deck(), stage, &pacing));
        let entrance = new.entrance(Some(&old));
        frame_rate(FRAMES, |index| entrance.frame((index as f64 + 0.5) / FRAMES as f64))
    };
    // Options that only turn or mirror a transition cost the same; these do not.
    let others = ["glitter:right-diamonds", "ripple:up-left", "shred:in-particles", "morph:letter"];
    let entries = catalogue().iter().map(|entry| (entry.name.as_str(), entry.family));
    let mut rates = Vec::new();
    for (name, family) in entries.chain(others.map(|name| (name, Family::PowerPoint))) {
        let rate = rate(name);
        if matches!(family, Family::Impress | Family::PowerPoint) {
            report(name, rate, "frames/s");
        }
        rates.push((rate, name, family));
    }
    rates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let impress: Vec<_> = rates.iter().filter(|(.., family)| *family == Family::Impress).collect();
    report(&format!("median of Impress's {}", impress.len()), impress[impress.len() / 2].0, "frames/s");
    report(&format!("slowest of all {}: {}", rates.len(), rates[0].1), rates[0].0, "frames/s");
}
