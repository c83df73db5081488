//! What a drag of a bar comes to. All is worked out on the chart as it was when the drag began.

use kinedeck::Ticks;
use kinedeck::edit::view::EffectView;
use kinedeck::edit::{EffectCommand, Start};
use kinedeck::model::timing::NodeId;

use super::chart::{Bar, Chart, Opener};
use super::snap::Snap;

/// Seconds. No bar is squeezed to less.
const SHORTEST: f64 = 0.02;

pub type Edits = Vec<(NodeId, EffectCommand)>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proposal {
    pub edits: Edits,
    /// How far the grabbed bar moves, in seconds.
    pub shift: f64,
    /// The time that it snapped to.
    pub guide: Option<f64>,
    pub hint: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Begin,
    End,
}

/// Within its own step a bar takes a delay, and in another a place. With `stays`, it never leaves its own.
pub fn shift(chart: &Chart, grabbed: &Bar, moved: &[NodeId], by: f64, snap: &Snap, stays: bool) -> Proposal {
    let time = grabbed.begin + by;
    let from = chart.steps[grabbed.step].time - chart.pause / 4.0;
    let until = chart.steps.get(grabbed.step + 1).map_or(f64::INFINITY, |next| next.time - chart.pause / 8.0);
    let places = places(chart, moved).into_iter().filter(|place| place.step != grabbed.step);
    let nearest = places.min_by(|a, b| (a.time - time).abs().total_cmp(&(b.time - time).abs()));
    match nearest.filter(|_| !stays && (time >= until || (time < from && grabbed.step > 0))) {
        Some(place) => Proposal {
            edits: move_to(chart, moved, &place),
            shift: place.time - grabbed.begin,
            guide: Some(place.time),
            hint: place.hint,
        },
        None => delay(chart, grabbed, moved, by, snap),
    }
}

fn delay(chart: &Chart, grabbed: &Bar, moved: &[NodeId], by: f64, snap: &Snap) -> Proposal {
    let (id, mut start, mut anchor) = (grabbed.effect.id, grabbed.effect.start, grabbed.anchor());
    let groups = chart.groups(grabbed.step);
    let own = groups.iter().position(|group| group.iter().any(|bar| bar.effect.id == id)).unwrap_or_default();
    let time = grabbed.begin + by;

    // A lone bar can be pulled over the ones that it follows, and pushed out behind them again.
    if let ([_], Some([before @ .., last])) = (moved, groups.get(own).map(Vec::as_slice)) {
        let after = end_of(before);
        if start == Start::AfterPrevious && own > 0 && time < anchor - snap.reach {
            (start, anchor) = (Start::WithPrevious, groups[own - 1][0].anchor());
        } else if last.effect.id == id && after > anchor + SHORTEST && (time - after).abs() < snap.reach {
            (start, anchor) = (Start::AfterPrevious, after);
        }
    }
    let (snapped, guide) = snap.span(time, grabbed.end - grabbed.begin, anchor);
    let wait = millis((snapped - anchor).max(0.0));
    let mut edits = vec![(id, EffectCommand::SetStart(start)), (id, EffectCommand::SetDelay(wait))];
    if moved.len() > 1 {
        // Later groups are pushed along by the first that moves.
        let firsts = (0..chart.steps.len()).filter_map(|step| {
            chart.groups(step).into_iter().find(|group| group.iter().any(|bar| moved.contains(&bar.effect.id)))
        });
        let delayed = |bar: &Bar| millis((bar.effect.delay + wait - grabbed.effect.delay).max(0.0));
        let bars = firsts.flatten().filter(|bar| moved.contains(&bar.effect.id));
        edits = bars.map(|bar| (bar.effect.id, EffectCommand::SetDelay(delayed(bar)))).collect();
    }
    let lead = super::chart::start_name(start);
    Proposal {
        edits,
        shift: anchor + wait - grabbed.begin,
        guide: guide.filter(|_| snapped >= anchor),
        hint: if wait > 0.0 { format!("{lead}, delay {wait:.2} s") } else { lead.into() },
    }
}

pub fn stretch(bar: &Bar, edge: Edge, by: f64, snap: &Snap) -> Proposal {
    let (effect, length) = (&bar.effect, bar.end - bar.begin);
    let (begin, end, guide) = match edge {
        Edge::Begin => {
            let (time, guide) = snap.time(bar.begin + by, bar.anchor());
            (time.min(bar.end - SHORTEST).max(bar.anchor()), bar.end, guide)
        }
        Edge::End => {
            let (time, guide) = snap.time(bar.end + by, bar.begin);
            (bar.begin, time, guide)
        }
    };
    // Repeats multiply the duration, while turns through text only add to it.
    let passes = length / effect.duration;
    let passes = if (passes - passes.round()).abs() < 0.01 { passes.round().max(1.0) } else { 1.0 };
    let duration = millis((effect.duration + (end - begin - length) / passes).max(SHORTEST));
    let mut edits = vec![(effect.id, EffectCommand::SetDuration(duration))];
    edits.extend((edge == Edge::Begin).then(|| (effect.id, EffectCommand::SetDelay(millis(begin - bar.anchor())))));
    Proposal { edits, shift: begin - bar.begin, guide, hint: format!("Duration {duration:.2} s") }
}

/// Somewhere in a sequence that effects can go.
struct Place<'a> {
    step: usize,
    time: f64,
    /// `None` is the start of the slide's own sequence.
    after: Option<&'a Bar>,
    start: Start,
    hint: String,
}

fn places<'a>(chart: &'a Chart, moved: &[NodeId]) -> Vec<Place<'a>> {
    let (mut places, mut last) = (Vec::new(), None);
    for (step, own) in chart.steps.iter().enumerate() {
        let mut end = own.time;
        let mut add = |time, after, start, hint| places.push(Place { step, time, after, start, hint });
        let mut groups = chart.groups(step);
        groups.iter_mut().for_each(|group| group.retain(|bar| !moved.contains(&bar.effect.id)));
        groups.retain(|group| !group.is_empty());
        if groups.is_empty() && own.opener == Opener::Slide {
            add(own.time, None, Start::WithPrevious, "As the slide starts".into());
        }
        for group in &groups {
            (last, end) = (group.last().copied(), end.max(end_of(group)));
            add(group[0].anchor(), last, Start::WithPrevious, format!("With {}", group[0].name));
            if end > group[0].anchor() + SHORTEST {
                add(end, last, Start::AfterPrevious, format!("After {}", group[group.len() - 1].name));
            }
        }
        let next = chart.steps.get(step + 1).map_or(end + chart.pause, |next| next.time);
        add(next - chart.pause / 2.0, last, Start::OnClick, "On a click of its own".into());
    }
    places
}

fn move_to(chart: &Chart, moved: &[NodeId], place: &Place) -> Edits {
    let trigger = place.after.and_then(|bar| bar.effect.trigger);
    let (going, staying): (Vec<_>, Vec<_>) = chart.bars.iter().partition(|bar| moved.contains(&bar.effect.id));
    let is_before = |bar: &&&Bar| {
        bar.effect.trigger == trigger && place.after.is_some_and(|after| bar.effect.order <= after.effect.order)
    };
    let first = staying.iter().filter(is_before).count();
    let mut edits = hand_over(chart.bars.iter().map(|bar| &bar.effect), moved);
    for id in going.iter().map(|bar| bar.effect.id) {
        edits.extend([(id, EffectCommand::SetTrigger(trigger)), (id, EffectCommand::Reorder { to: usize::MAX })]);
    }
    for (at, bar) in going.iter().enumerate() {
        let (id, start) = (bar.effect.id, if at == 0 { place.start } else { bar.effect.start });
        edits.extend([(id, EffectCommand::Reorder { to: first + at }), (id, EffectCommand::SetStart(start))]);
        edits.extend((at == 0).then_some((id, EffectCommand::SetDelay(0.0))));
    }
    edits
}

pub fn remove(effects: &[EffectView], gone: &[NodeId]) -> Edits {
    [hand_over(effects, gone), gone.iter().map(|id| (*id, EffectCommand::Remove)).collect()].concat()
}

/// Effects that start with one that leaves take over its click, or its turn, and so stay where they are.
fn hand_over<'a>(effects: impl IntoIterator<Item = &'a EffectView>, leaving: &[NodeId]) -> Edits {
    let rank = |start| [Start::WithPrevious, Start::AfterPrevious, Start::OnClick].iter().position(|own| *own == start);
    let (mut edits, mut vacant) = (Edits::new(), Start::WithPrevious);
    for effect in effects {
        let own = effect.start;
        let start = if effect.order > 0 && rank(vacant) > rank(own) { vacant } else { own };
        vacant = Start::WithPrevious;
        if leaving.contains(&effect.id) {
            vacant = start;
        } else if start != own {
            edits.push((effect.id, EffectCommand::SetStart(start)));
        }
    }
    edits
}

/// An endless bar holds nothing up.
fn end_of(bars: &[&Bar]) -> f64 {
    bars.iter().map(|bar| if bar.is_endless { bar.begin + bar.effect.duration } else { bar.end }).fold(0.0, f64::max)
}

/// Files hold whole milliseconds.
pub fn millis(seconds: f64) -> f64 {
    Ticks::nearest_millis(seconds).seconds()
}
