//! Rehearses a score, to leave out what can never play and to find what starts hidden.

use std::collections::{BTreeMap, BTreeSet};

use kinedeck_model::{ShapeId, Slide, Ticks, Warning};

use super::actor::Shapes;
use super::build::absurd_time;
use super::{ActorId, Kind, Piece, Score, Signal};
use crate::schedule::Scheduler;

pub fn finish(score: &mut Score, slide: &Slide) {
    let shapes = Shapes::of(slide);
    let mut cyclic = schedule_insides(score, &shapes);
    let (played, more_cyclic) = rehearse(score);
    cyclic.extend(more_cyclic);
    for &node in &cyclic {
        let message = "an effect is left out: its conditions start it again and again";
        leave_out(score, &shapes, node..score.nodes[node].end, &Warning::dropped("cyclic-effect", message));
    }
    for listeners in score.listeners.values_mut() {
        listeners.retain(|listener| !(listener.starts && cyclic.contains(&listener.node)));
    }
    let played = if cyclic.is_empty() { played } else { rehearse(score).0 };
    let message = "an effect is left out: what it waits for never happens";
    for leaf in (0..score.leaves.len()).filter(|leaf| !played.contains(leaf)) {
        let node = score.leaves[leaf].node;
        leave_out(score, &shapes, node..node + 1, &Warning::dropped("unreachable-effect", message));
    }
    score.hidden_at_first = hidden_at_first(score, &shapes);
}

/// Schedules the inside of each container that bends time, the innermost first. Returns the nodes that cycle.
fn schedule_insides(score: &mut Score, shapes: &Shapes) -> BTreeSet<usize> {
    let mut cyclic = BTreeSet::new();
    for node in (0..score.nodes.len()).rev() {
        let entry = &score.nodes[node];
        if matches!(entry.kind, Kind::Leaf(_)) || !entry.clock.bends_time() {
            continue;
        }
        let mut scheduler = Scheduler::new(score, node);
        scheduler.run_until(score, Ticks::MAX);
        cyclic.extend(scheduler.cyclic());
        // Where something inside is endless, there is no pass to repeat or ease.
        let Some(pass) = scheduler.root_end() else { continue };
        let clock = entry.clock.with_pass(pass);
        if clock.is_absurd() {
            let name = name_of(score, shapes, node..entry.end);
            score.warnings.insert(absurd_time().on_shape(name));
            score.nodes[node].clock = crate::clock::Clock::plain(Ticks::MAX);
        } else {
            (score.nodes[node].inside, score.nodes[node].clock) = (Some(scheduler.plays(score)), clock);
        }
    }
    cyclic
}

/// Makes every click and fires every trigger. Returns the leaves that played and the nodes that cycle.
fn rehearse(score: &Score) -> (BTreeSet<usize>, Vec<usize>) {
    let mut scheduler = Scheduler::new(score, 0);
    let gestures = score.listeners.keys().copied().filter(|signal| matches!(signal, Signal::Gesture(..)));
    // The last click ends what runs until the next one.
    for signal in [Signal::Next].into_iter().chain(gestures).chain([Signal::Next]) {
        for _ in score.listeners(signal) {
            scheduler.run_until(score, Ticks::MAX);
            scheduler.signal(score, signal);
        }
    }
    scheduler.run_until(score, Ticks::MAX);
    (scheduler.plays(score).iter().map(|play| play.leaf).collect(), scheduler.cyclic().collect())
}

fn leaves(score: &Score, nodes: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
    score.nodes[nodes].iter().filter_map(|entry| if let Kind::Leaf(leaf) = entry.kind { Some(leaf) } else { None })
}

fn name_of<'a>(score: &Score, shapes: &Shapes<'a>, nodes: std::ops::Range<usize>) -> &'a str {
    let actor = leaves(score, nodes).find_map(|leaf| score.leaves[leaf].actors.first());
    actor.and_then(|actor| shapes.get(score.actors[*actor].shape)).map_or("", |shape| &shape.name)
}

fn leave_out(score: &mut Score, shapes: &Shapes, nodes: std::ops::Range<usize>, warning: &Warning) {
    for leaf in leaves(score, nodes).collect::<Vec<_>>() {
        let node = score.leaves[leaf].node;
        if !score.leaves[leaf].actors.is_empty() {
            score.warnings.insert(warning.clone().on_shape(name_of(score, shapes, node..node + 1)));
            score.leaves[leaf].actors.clear();
        }
    }
}

/// An actor waits when the first effect on it shows it, unless an earlier one has hidden something around it.
fn hidden_at_first(score: &Score, shapes: &Shapes) -> BTreeSet<ActorId> {
    let mut hidden = BTreeSet::new();
    let mut first_effects = BTreeMap::new();
    let mut decided = BTreeSet::new();
    let mut exits = BTreeMap::<ShapeId, Vec<Piece>>::new();
    for step in &score.leaves {
        let Some(&id) = step.actors.first() else { continue };
        let (actor, effect) = (score.actors[id], score.nodes[step.node].effect);
        let is_first = *first_effects.entry(id).or_insert(effect) == effect;
        let Some(shows) = step.change.visibility() else { continue };
        let has_left = |shape, piece| exits.get(&shape).is_some_and(|gone| gone.iter().any(|gone| gone.covers(piece)));
        if decided.insert(id) && is_first && shows {
            let mut groups = shapes.groups_around(actor.shape);
            if !has_left(actor.shape, actor.piece) && !groups.any(|group| has_left(group, Piece::Whole)) {
                hidden.insert(id);
            }
        } else if !shows {
            exits.entry(actor.shape).or_default().push(actor.piece);
        }
    }
    hidden
}
