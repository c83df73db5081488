//! Places every sound of a show on one clock.

use std::collections::BTreeMap;

use kinedeck_model::timing::{Behavior, Node, NodeKind};
use kinedeck_model::{Deck, MediaCommand, Slide, Ticks};
use kinedeck_motion::Pace;
use kinedeck_sound::Voice;

use super::playing::{Playing, State, cues, players};
use crate::Job;
use crate::video::narration::Narration;
use crate::video::timeline::{Rate, Turn};

/// How long music goes on past the end of a part that is not the deck's last. Encoders look a little ahead.
const OVERRUN: Ticks = Ticks::from_millis(1000);

/// The slides before the job's first, from the earliest whose sound may still be playing then.
pub fn earlier_slides(job: &Job) -> Vec<usize> {
    let slide = |index: &usize| job.deck.slides[*index].get();
    let before = if job.deck.may_hold_sound { 0..job.slides[0] } else { 0..0 };
    let mut shown: Vec<_> = before.filter(|index| !slide(index).hidden).collect();
    let first = (0..shown.len()).find(|at| reach(slide(&shown[*at])) as usize > shown.len() - at);
    shown.split_off(first.unwrap_or(shown.len()))
}

/// For how many slides a sound of this one may go on.
fn reach(slide: &Slide) -> u32 {
    fn of_command(command: &MediaCommand) -> u32 {
        if let MediaCommand::Sound(recording) = command { recording.slides } else { 0 }
    }
    fn of_node(node: &Node) -> u32 {
        match &node.kind {
            NodeKind::Leaf(leaf) if let Behavior::Media(command) = &leaf.behavior => of_command(command),
            _ => node.children.iter().map(of_node).max().unwrap_or(0),
        }
    }
    let of_shapes = players(&slide.page.shapes).into_iter().map(|(_, recording)| recording.slides);
    let others = [slide.transition_sound.as_ref().map(of_command), slide.timing.as_deref().map(of_node)];
    of_shapes.chain(others.into_iter().flatten()).max().unwrap_or(0)
}

/// `paces` has one for each of `turns`.
pub fn voices(
    deck: &Deck,
    rate: Rate,
    turns: &[Turn],
    paces: &[Pace],
    playing: &BTreeMap<usize, Vec<Playing>>,
    narrations: &BTreeMap<usize, Narration>,
) -> Vec<Voice> {
    // When all sounds are stopped, and when one starts that has no shape.
    let (mut stops, mut starts) = (Vec::new(), Vec::new());
    for (turn, pace) in turns.iter().zip(paces) {
        for (time, _, command) in cues(deck.slides[turn.index].get(), pace) {
            match command {
                MediaCommand::StopSounds => stops.push(rate.time(turn.own_start()) + time),
                MediaCommand::Sound(_) => starts.push(rate.time(turn.own_start()) + time),
                _ => {}
            }
        }
    }
    let first_after = |times: &[Ticks], time| times.iter().copied().find(|own| *own > time).unwrap_or(Ticks::MAX);
    let last = turns.last().map_or(Ticks::ZERO, |last| {
        rate.time(last.end()) + if last.index + 1 < deck.slides.len() { OVERRUN } else { Ticks::ZERO }
    });

    let mut voices = Vec::new();
    for (place, turn) in turns.iter().enumerate() {
        let zero = rate.time(turn.own_start());
        for (time, sound) in narrations.get(&turn.index).into_iter().flat_map(|narration| &narration.sounds) {
            voices.push(Voice { is_speech: true, ..Voice::once(sound.clone(), zero + *time) });
        }
        for own in playing.get(&turn.index).into_iter().flatten() {
            let (recording, Some(sound)) = (&own.recording, &own.opened.sound) else { continue };
            let last_turn = turns[place..].get(recording.slides.saturating_sub(1) as usize);
            let leaves = last_turn.map_or(last, |turn| rate.time(turn.end()));
            for (at, &(time, state)) in own.changes.iter().enumerate() {
                let State::Running(offset) = state else { continue };
                let start = zero + time;
                let ends = [
                    Some(zero + own.end(time, offset)),
                    own.changes.get(at + 1).map(|(next, _)| zero + *next),
                    (!recording.is_video).then(|| first_after(&stops, start)),
                    (recording.looping && own.shape.is_none()).then(|| first_after(&starts, start)),
                ];
                voices.push(Voice {
                    sound: sound.clone(),
                    during: start..ends.into_iter().flatten().fold(leaves, Ticks::min),
                    part: own.part(),
                    offset,
                    fade: recording.fade,
                    volume: recording.volume as f32,
                    is_speech: recording.is_narration,
                });
            }
        }
    }
    voices
}
