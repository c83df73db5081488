//! Turns "until at rest" into stored durations, so that scheduling never has to simulate.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_model::timing::{Behavior, Event, Node, NodeKind, Span};
use kinedeck_model::{Deck, Slide, Ticks};

use super::Physics;
use crate::cast::Cast;
use crate::clock::INSTANT;
use crate::sampler::Sampler;
use crate::score::{Score, Step};
use crate::timeline::Timeline;

/// What has not come to rest by then stops where it is.
const LONGEST: Ticks = Ticks::from_millis(10_000);
const SHORTEST: Ticks = Ticks::from_millis(100);

/// Whether some effect of the slide lasts until its bodies are at rest.
pub fn needs_settling(slide: &Slide) -> bool {
    slide.timing.as_deref().is_some_and(|root| !open_leaves(root).is_empty())
}

/// The slide's timing with the duration of each such effect worked out, or `None` if it has them all already.
///
/// Effects that overlap end together. `retime` brings the offsets of a tree up to date with its durations.
pub fn settle(deck: &Deck, stage: &Arc<Stage>, retime: impl Fn(&mut Node)) -> Option<Node> {
    let authored = stage.slide.timing.as_deref()?;
    let mut durations = vec![None; open_leaves(authored).len()];
    let timed = |durations: &[Option<Ticks>]| {
        let mut root = authored.clone();
        set_durations(&mut root, &mut durations.iter().copied());
        retime(&mut root);
        root
    };
    let mut earlier = None;
    while durations.contains(&None) {
        let probe: Vec<_> = durations.iter().map(|known| known.or(Some(LONGEST))).collect();
        let root = Arc::new(timed(&probe));
        let score = Arc::new(Score::new(deck, &Slide { timing: Some(root.clone()), ..(*stage.slide).clone() }));
        let plays = Timeline::rehearsed(score.clone()).plays();
        let sampler = Sampler::new(Arc::new(Cast::new(stage.clone(), score)), plays);
        let Some(physics) = Physics::new(&sampler) else { break };
        if let Some((earlier, time)) = &earlier {
            physics.inherit(earlier, *time);
        }
        let leaves: BTreeMap<_, _> = open_leaves(&root).into_iter().zip(0..).collect();
        let runs = &physics.simulation.script().runs;
        let leaf_of = |run: usize| leaves.get(&sampler.step(physics.scenery.runs[run]).source).copied();
        let open = (0..runs.len()).filter_map(|run| Some((run, leaf_of(run)?)));
        let mut open: Vec<(usize, usize)> = open.filter(|(_, leaf)| durations[*leaf].is_none()).collect();
        let Some(begin) = open.iter().map(|(run, _)| runs[*run].begin).min() else { break };
        open.retain(|(run, _)| runs[*run].begin < begin + LONGEST);
        let together: Vec<_> = open.iter().map(|(run, _)| *run).collect();
        let rest = physics.simulation.rest(&together, &physics.scenery).unwrap_or(begin);
        for (run, leaf) in open {
            durations[leaf].get_or_insert((rest - runs[run].begin).clamp(SHORTEST, LONGEST));
        }
        earlier = Some((physics, begin));
    }
    let root = (!durations.is_empty()).then(|| timed(&durations))?;
    (root != *authored).then_some(root)
}

fn is_open(node: &Node) -> bool {
    matches!(&node.kind, NodeKind::Leaf(leaf) if matches!(&leaf.behavior, Behavior::Physics(effect) if effect.until_rest))
}

/// In document order, as [`Step::source`] names them.
fn open_leaves(node: &Node) -> Vec<usize> {
    match &node.kind {
        NodeKind::Leaf(leaf) if is_open(node) => vec![Step::source_of(leaf)],
        _ => node.children.iter().flat_map(open_leaves).collect(),
    }
}

/// What closes an effect, such as a fade or a return, keeps its distance from the end of the fall.
fn set_durations(node: &mut Node, durations: &mut impl Iterator<Item = Option<Ticks>>) {
    let offset =
        |node: &Node| node.timing.begin.iter().find(|begin| begin.event == Event::Offset).map(|begin| begin.delay);
    let length = |node: &Node| if let Some(Span::Time(time)) = node.timing.duration { time } else { Ticks::ZERO };
    for index in 0..node.children.len() {
        let child = &mut node.children[index];
        if !is_open(child) {
            set_durations(child, durations);
            continue;
        }
        let Some(duration) = durations.next().flatten() else { continue };
        let (begin, gain) = (offset(child).unwrap_or_default(), duration - length(child));
        let end = begin + length(child);
        child.timing.duration = Some(Span::Time(duration));
        for sibling in node.children.iter_mut().filter(|sibling| matches!(sibling.kind, NodeKind::Leaf(_))) {
            if offset(sibling).is_some_and(|own| own > begin && own + length(sibling) + INSTANT >= end)
                && !is_open(sibling)
            {
                for condition in sibling.timing.begin.iter_mut().filter(|begin| begin.event == Event::Offset) {
                    condition.delay = (condition.delay + gain).max(begin + INSTANT);
                }
            }
        }
    }
}
