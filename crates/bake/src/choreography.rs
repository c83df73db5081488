//! Works out the leaves and the helper shapes that show what physics does.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kinedeck_layout::{Stage, StagedShape};
use kinedeck_model::timing::{Condition, Event, FillMode, Node};
use kinedeck_model::{Shape, ShapeId, Ticks, Warning, all_shapes};
use kinedeck_motion::{Played, PlayedKind, Rehearsal};
use kinedeck_picture::kurbo::Size;

use crate::helpers::{Helpers, Parted};
use crate::nodes::{self, INSTANT};
use crate::track::{Mover, Track};

/// Leaves are filed under the authored leaf that they go with.
#[derive(Default)]
pub struct Choreography {
    /// Their delays count from that leaf's start.
    pub in_place: BTreeMap<usize, Vec<Node>>,
    /// The leaves of each companion, with the shape whose unit it is in. Delays count from the effect's start.
    pub companions: BTreeMap<usize, Vec<(ShapeId, Vec<Node>)>>,
    /// By the shape that they lie just in front of.
    pub helpers: BTreeMap<ShapeId, Vec<Arc<Shape>>>,
}

/// Plays that overlap, as one stretch of time. The first is its host.
struct Window<'a> {
    plays: Vec<&'a Played>,
    end: Ticks,
}

struct Choreographer<'a> {
    rehearsal: &'a Rehearsal,
    slide: Size,
    /// The leaves to bake, and whether each may be replaced in place.
    leaves: &'a BTreeMap<usize, bool>,
    result: Choreography,
}

impl Choreography {
    pub fn new(
        rehearsal: &Rehearsal,
        stage: &Stage,
        leaves: &BTreeMap<usize, bool>,
        losses: &mut Vec<Warning>,
    ) -> Self {
        losses.extend(rehearsal.warnings());
        let top_of = |actor| rehearsal.lineage(actor).next().map(|top| rehearsal.shape(top));
        // A leaf that triggers play again is baked as it first plays.
        let (mut plays, mut seen) = (rehearsal.plays(), BTreeSet::new());
        plays.retain(|played| seen.insert((played.source, played.actors.first().copied())));
        let mut by_top = BTreeMap::<_, Vec<_>>::new();
        let mut bodies = BTreeSet::new();
        for played in &plays {
            let mut actors = played.actors.clone();
            if leaves.contains_key(&played.source) {
                let end = played.begin + played.cycle - Ticks(1);
                let has_moved =
                    |actor: &&usize| rehearsal.place(**actor, played.begin) != rehearsal.place(**actor, end);
                actors.extend(played.bystanders.iter().filter(has_moved));
                bodies.extend(actors.iter().copied());
            }
            for top in actors.into_iter().filter_map(top_of).collect::<BTreeSet<_>>() {
                by_top.entry(top).or_default().push(played);
            }
        }

        let mut taken = all_shapes(&stage.slide.page.shapes).map(|shape| shape.id).collect();
        let mut choreographer = Choreographer { rehearsal, slide: stage.size, leaves, result: Self::default() };
        for (staged, plays) in stage.shapes.iter().filter_map(|staged| Some((staged, by_top.get(&staged.shape.id)?))) {
            choreographer.whole(staged, plays);
            let parted = Helpers { rehearsal, bodies: &bodies, taken: &mut taken, losses }.part(staged);
            losses.extend(choreographer.pieces(staged, parted, plays).map(|loss| loss.on_shape(&staged.shape.name)));
        }
        choreographer.result
    }
}

impl<'a> Window<'a> {
    /// `plays` are in the order in which they begin.
    fn all(plays: impl Iterator<Item = &'a Played>) -> Vec<Self> {
        let mut windows: Vec<Self> = Vec::new();
        for played in plays {
            let end = played.begin + played.cycle;
            match windows.last_mut().filter(|last| played.begin < last.end) {
                Some(last) => {
                    last.end = last.end.max(end);
                    last.plays.push(played);
                }
                None => windows.push(Self { plays: vec![played], end }),
            }
        }
        windows
    }

    fn host(&self) -> &'a Played {
        self.plays[0]
    }

    /// Makes its keys repeat and hold as the physics in it does.
    fn keys(&self, track: &Track, zero: Ticks, slide: Size, is_complete: bool) -> Vec<Node> {
        let mut leaves = track.leaves(zero, slide, is_complete);
        let spans_it =
            |played: &&&Played| played.kind == PlayedKind::Physics && played.begin + played.cycle == self.end;
        let Some(played) = self.plays.iter().find(spans_it) else { return leaves };
        for Node { timing, .. } in &mut leaves {
            timing.repeat_count = Some(played.cycles).filter(|cycles| *cycles > 1.0);
            timing.end.extend(played.ends_on_click.then_some(Condition { event: Event::Next, delay: Ticks::ZERO }));
            timing.fill = Some(if played.holds { FillMode::Hold } else { FillMode::Remove });
        }
        leaves
    }
}

impl Choreographer<'_> {
    fn accompany(&mut self, host: &Played, top: ShapeId, leaves: Vec<Node>) {
        if !leaves.is_empty() {
            self.result.companions.entry(host.source).or_default().push((top, leaves));
        }
    }

    /// A shape of the slide that physics moves as one. `plays` are all that concern it.
    fn whole(&mut self, staged: &StagedShape, plays: &[&Played]) {
        let (shape, Some(actor)) = (staged.shape.id, self.rehearsal.whole(staged.shape.id)) else { return };
        let mover = Mover::of(staged, shape, actor);
        let baked = || plays.iter().copied().filter(|played| self.leaves.contains_key(&played.source));
        let own =
            baked().filter(|played| played.actors == [actor]).flat_map(|played| Window::all([played].into_iter()));
        let woken = Window::all(baked().filter(|played| played.bystanders.contains(&actor)));
        let is_move = |played: &&&Played| played.kind == PlayedKind::Move && played.actors == [actor];
        let moves: BTreeSet<_> = plays.iter().filter(is_move).map(|played| played.begin + INSTANT).collect();

        for window in own.chain(woken).collect::<Vec<_>>() {
            let host = window.host();
            let is_in_place = host.actors == [actor] && self.leaves[&host.source];
            let zero = if is_in_place { host.begin } else { host.effect_begin };
            // Other applications show the move that began last, so the keys start again just after each.
            let restarts =
                moves.range(host.begin + INSTANT..).take_while(|time| **time < window.end && host.cycles <= 1.0);
            let ends: Vec<_> = [host.begin].into_iter().chain(restarts.copied()).chain([window.end]).collect();
            let mut leaves = Vec::new();
            for ends in ends.windows(2) {
                let track = Track::new(self.rehearsal, mover, ends[0], ends[1]);
                if host.actors == [actor] || !track.is_still() {
                    leaves.extend(window.keys(&track, zero, self.slide, plays.len() > 1));
                }
            }
            if is_in_place {
                self.result.in_place.insert(host.source, leaves);
            } else {
                self.accompany(host, shape, leaves);
            }
        }
    }

    /// From the moment that its pieces come loose until they are all back, helpers show them. Returns what is lost.
    fn pieces(&mut self, staged: &StagedShape, parted: Parted, plays: &[&Played]) -> Option<Warning> {
        let (rehearsal, top) = (self.rehearsal, staged.shape.id);
        let whole = rehearsal.whole(top)?;
        let loosens = |played: &Played| {
            self.leaves.contains_key(&played.source)
                && played
                    .actors
                    .iter()
                    .chain(&played.bystanders)
                    .any(|actor| *actor != whole && rehearsal.lineage(*actor).next() == Some(whole))
        };
        if parted.helpers.is_empty() {
            let message = "other applications do not show the physics of its background or of a part of its chart";
            return plays.iter().any(|played| loosens(played)).then(|| Warning::dropped("baked-part", message));
        }
        let windows: Vec<_> = Window::all(plays.iter().copied())
            .into_iter()
            .map(|window| {
                (window.plays.iter().copied().find(|played| loosens(played)).map(|played| played.begin), window)
            })
            .collect();
        let (mut is_apart, mut loss) = (false, None);
        for (loosening, window) in windows {
            let host = window.host();
            let Some(from) = (if is_apart { Some(host.begin) } else { loosening }) else { continue };
            let zero = host.effect_begin;
            let is_back = |(_, mover): &(Shape, Mover)| {
                let [own, around] =
                    [mover.actor, whole].map(|actor| rehearsal.place(actor, window.end).transform * mover.center);
                own.distance(around) < 0.01
            };
            let is_over = window.plays.iter().all(|played| played.cycles <= 1.0) && parted.helpers.iter().all(is_back);
            // Within the window, and not as it ends, where the next effect may begin.
            let until = is_over.then_some(window.end - INSTANT);
            if window.plays.iter().any(|played| played.kind == PlayedKind::Other && played.begin >= from) {
                let message = "in other applications, its loose pieces follow only moves, turns, fades and visibility";
                loss = Some(Warning::approximated("baked-pieces", message));
            }
            for &(target, actor) in &parted.hidden {
                let shows = |played: &&&Played| {
                    played.kind == PlayedKind::Visibility && rehearsal.place(actor, played.begin).is_visible
                };
                let shown_again =
                    window.plays.iter().filter(shows).map(|played| played.begin).filter(|time| *time >= from);
                // A moment later, since Impress does not keep the order of leaves that begin together.
                let shown_again = shown_again.map(|time| time + INSTANT + INSTANT);
                let times: BTreeSet<_> = shown_again.chain((!is_apart).then_some(from)).collect();
                self.accompany(
                    host,
                    top,
                    times.into_iter().map(|time| nodes::visibility(target, time - zero, false)).collect(),
                );
                let back = until.filter(|time| rehearsal.place(actor, *time).is_visible);
                self.accompany(
                    host,
                    top,
                    Vec::from_iter(back.map(|time| nodes::visibility(target, time - zero, true))),
                );
            }
            for (_, mover) in &parted.helpers {
                let is_first = !self.result.helpers.contains_key(&top);
                let leaves = self.follow(*mover, &window, from, is_apart, until, is_first);
                self.accompany(host, top, leaves);
            }
            self.result
                .helpers
                .entry(top)
                .or_insert_with(|| parted.helpers.iter().map(|(shape, _)| Arc::new(shape.clone())).collect());
            is_apart = !is_over;
        }
        loss
    }

    /// What one helper does in a window: it takes over at `from`, unless it `is_out` already, and leaves at `until`.
    fn follow(
        &self,
        mover: Mover,
        window: &Window,
        from: Ticks,
        is_out: bool,
        until: Option<Ticks>,
        is_first: bool,
    ) -> Vec<Node> {
        let (rehearsal, zero) = (self.rehearsal, window.host().effect_begin);
        let shows = |time| until.is_none_or(|until| time < until) && rehearsal.place(mover.actor, time).is_visible;
        let changes =
            window.plays.iter().filter(|played| played.kind == PlayedKind::Visibility).map(|played| played.begin);
        let times: BTreeSet<_> = changes.filter(|time| *time > from).chain([from]).chain(until).collect();
        // A helper waits unseen only if its first effect shows it.
        let mut is_shown = is_first || (is_out && shows(from - Ticks(1)));
        let mut leaves = Vec::from_iter(is_first.then(|| nodes::visibility(mover.target, from - zero, true)));
        for time in times {
            if std::mem::replace(&mut is_shown, shows(time)) != is_shown {
                leaves.push(nodes::visibility(mover.target, time - zero, is_shown));
            }
        }
        let track = Track::new(rehearsal, mover, from, window.end);
        if !is_out || !track.is_still() || window.plays.iter().any(|played| played.kind == PlayedKind::Move) {
            leaves.extend(window.keys(&track, zero, self.slide, !is_first));
        }
        for played in window.plays.iter().filter(|played| played.begin + played.cycle > from) {
            if let PlayedKind::Filter { reveals } = played.kind
                && rehearsal.lineage(mover.actor).any(|actor| played.actors == [actor])
            {
                leaves.push(nodes::fade(mover.target, played.begin - zero, played.cycle, reveals));
            }
        }
        leaves
    }
}
