//! When a slide's sounds and clips are told what to do.

use std::sync::Arc;

use kinedeck_model::timing::{Additive, Behavior, Leaf, Part, Target};
use kinedeck_model::{MediaCommand, Ticks};

use crate::playback::Cue;
use crate::score::{Change, Gesture, Score, Signal};
use crate::timeline::Timeline;

/// One run of a leaf that controls a recording.
#[derive(Clone, Copy, PartialEq)]
struct Call<'a> {
    index: usize,
    leaf: &'a Leaf,
    /// In the slide's time.
    begin: Ticks,
    is_triggered: bool,
}

/// Every command that `cues` lead to, in order. The first `skipped` cues only bring the slide to where it is taken up,
/// so what they pass over stays silent. A step back takes back the commands of its click.
pub(crate) fn commands(score: &Arc<Score>, cues: &[(Ticks, Cue)], skipped: usize) -> Vec<(Ticks, Leaf)> {
    let mut all: Vec<_> = cues.iter().filter_map(|&(time, cue)| Some((time, toggle(score, cue)?))).collect();
    if !score.leaves.iter().any(|step| matches!(*step.change, Change::Media(_))) {
        return all;
    }
    let mut timeline = Timeline::new(score.clone(), Ticks::ZERO);
    let (mut passed, mut made) = (Vec::new(), Vec::new());
    if skipped > 0 {
        let mut opening = calls(score, &timeline);
        opening.retain(|call| {
            call.begin == Ticks::ZERO && !matches!(call.leaf.behavior, Behavior::Media(MediaCommand::Sound(_)))
        });
        cues[..skipped].iter().for_each(|&(time, cue)| timeline.cue(time, cue));
        passed = calls(score, &timeline);
        passed.retain(|call| !opening.contains(call));
    }
    for &(time, cue) in cues[skipped..].iter().chain([&(Ticks::MAX, Cue::Previous)]) {
        if cue == Cue::Previous {
            for call in calls(score, &timeline).into_iter().filter(|call| !passed.contains(call)) {
                let due = timeline.show_time(call.begin);
                if due <= time {
                    all.push((due, call.leaf.clone()));
                    made.push(call);
                }
            }
        }
        if time == Ticks::MAX {
            break;
        }
        timeline.cue(time, cue);
        if cue == Cue::Previous {
            passed = calls(score, &timeline);
            let is_undone = |call: &mut Call| !call.is_triggered && passed.iter().all(|kept| kept.index != call.index);
            let undone: Vec<_> = made.extract_if(.., is_undone).collect();
            all.extend(undone.iter().rev().filter_map(|call| Some((time, opposite(call.leaf)?))));
        }
    }
    all.sort_by_key(|(time, _)| *time);
    all
}

fn calls<'a>(score: &'a Score, timeline: &Timeline) -> Vec<Call<'a>> {
    let plays = timeline.plays().into_iter();
    let calls = plays.filter_map(|play| {
        let Change::Media(leaf) = score.leaves[play.leaf].change.as_ref() else { return None };
        let is_triggered = score.nodes[play.runs[0].node].triggered;
        Some(Call { index: play.leaf, leaf, begin: play.begin(), is_triggered })
    });
    calls.collect()
}

/// A click that no trigger hears can only have been on a recording, which it starts or pauses.
fn toggle(score: &Score, cue: Cue) -> Option<Leaf> {
    let Cue::Gesture(Gesture::Click, shape) = cue else { return None };
    score.listeners(Signal::Gesture(Gesture::Click, shape)).is_empty().then_some(Leaf {
        target: Some(Target { shape, part: Part::Whole }),
        additive: Additive::default(),
        accumulate: false,
        behavior: Behavior::Media(MediaCommand::TogglePause),
    })
}

fn opposite(leaf: &Leaf) -> Option<Leaf> {
    let command = match leaf.behavior {
        Behavior::Media(MediaCommand::Play(_)) => MediaCommand::Stop,
        Behavior::Media(MediaCommand::TogglePause) => MediaCommand::TogglePause,
        _ => return None,
    };
    Some(Leaf { behavior: Behavior::Media(command), ..leaf.clone() })
}
