//! A slide as its author works on it: every click, then every trigger, and when each effect really plays.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::Ticks;
use kinedeck_model::timing::NodeId;

use crate::score::{Score, Signal};
use crate::timeline::Timeline;
use crate::{Cue, Script};

/// From an effect's start, after its delay, to the end of its last repeat or turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectSpan {
    pub begin: Ticks,
    /// `Ticks::MAX` if it never ends.
    pub end: Ticks,
}

/// Each cue comes `pause` after all before it has played once, so retiming an effect moves only the cues after it.
pub(crate) fn script(score: &Arc<Score>, pause: Ticks) -> Script {
    let mut timeline = Timeline::new(score.clone(), Ticks::ZERO);
    let mut script = Script { cues: Vec::new(), length: timeline.played_once() + pause };
    let mut give = |timeline: &mut Timeline, cue| {
        timeline.cue(script.length, cue);
        script.cues.push((script.length, cue));
        script.length = timeline.played_once().max(script.length) + pause;
    };
    timeline.rest();
    while timeline.awaits_click() {
        give(&mut timeline, Cue::Next);
        timeline.rest();
    }
    for (signal, listeners) in &score.listeners {
        if let Signal::Gesture(gesture, shape) = *signal {
            for _ in listeners.iter().filter(|listener| listener.starts) {
                give(&mut timeline, Cue::Gesture(gesture, shape));
            }
        }
    }
    script
}

/// Of the effects that play on `timeline`.
pub(crate) fn spans(score: &Score, timeline: &Timeline) -> BTreeMap<NodeId, EffectSpan> {
    let scheduler = timeline.played_out();
    let mut spans = BTreeMap::new();
    for play in scheduler.plays(score) {
        let mut around = std::iter::successors(Some(score.leaves[play.leaf].node), |node| score.nodes[*node].parent);
        let Some((&effect, id)) = around.find_map(|node| score.effect_ids.get_key_value(&node)) else { continue };
        let begin = timeline.show_time(scheduler.began(effect).map_or(play.begin(), |own| own.min(play.begin())));
        let span = spans.entry(*id).or_insert(EffectSpan { begin, end: begin });
        *span = EffectSpan { begin: span.begin.min(begin), end: span.end.max(timeline.show_time(play.end())) };
    }
    spans
}
