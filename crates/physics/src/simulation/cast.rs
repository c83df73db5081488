//! The state of one episode, and the step that advances it.

use std::sync::Arc;

use kinedeck_model::Ticks;
use kinedeck_model::physics::{JointKind, Material, ShapeRole};

use super::actor::Actor;
use super::hand::Hand;
use super::launch::{Departure, Hold, Launcher, Momentum};
use super::ledger::{Ledger, Offset};
use super::plan::{Episode, Plan, STEP, Span};
use super::queue::Queue;
use super::view::View;
use super::{Run, Scenery, Subject, Touch};
use crate::{Pose, State, Tracer, World};

/// All that a step reads, and the ledger, which it writes to.
pub struct Context<'a> {
    pub plan: &'a Plan,
    pub episode: &'a Episode,
    pub scenery: &'a dyn Scenery,
    pub touches: &'a [Touch],
    /// Those of the episodes before this one.
    pub earlier: &'a [Ledger],
    pub ledger: &'a mut Ledger,
}

impl<'a> Context<'a> {
    /// The scenery at `time`, once `step` steps are done.
    fn view(&self, step: usize, time: Ticks) -> (View<'_>, &'a Tracer) {
        let Self { plan, scenery, earlier, .. } = *self;
        (View { plan, scenery, earlier, ledger: self.ledger, step, time }, &plan.script.tracer)
    }
}

#[derive(Clone)]
pub struct Cast {
    pub world: World,
    /// First one for each prop, and then those that runs have made.
    pub actors: Vec<Actor>,
    /// For each slot, from the start of its span to the end.
    pub roles: Vec<Option<Role>>,
    queue: Queue,
    hand: Hand,
}

#[derive(Clone)]
pub struct Role {
    pub actor: usize,
    /// Its body's pose at the start, in its subject's own terms.
    origin: Pose,
    departure: Option<Departure>,
    hold: Option<Hold>,
}

impl Cast {
    /// `world` has no bodies yet.
    pub fn new(world: World, episode: &Episode) -> Self {
        let roles = vec![None; episode.slots.len()];
        Self { world, actors: Vec::new(), roles, queue: Queue::default(), hand: Hand::Up }
    }

    /// Makes the frame that follows `step` steps.
    pub fn advance(&mut self, step: usize, context: &mut Context) -> Arc<[Option<Offset>]> {
        let Context { plan, episode, .. } = *context;
        let mut frame = vec![None; episode.slots.len()];
        if let Some(from) = step.checked_sub(1) {
            let stepper = episode.stepper(from);
            for (index, span) in episode.spans.iter().enumerate().filter(|(_, span)| span.steps.contains(&from)) {
                // The stepper is the oldest, so all others read poses that are already up to date.
                if stepper == Some(index) {
                    self.step(from, context);
                }
                self.follow(span, step, &mut frame, context);
            }
        } else {
            self.fill(context);
        }
        for span in episode.spans.iter().filter(|span| span.steps.end == step) {
            self.end(span, context);
        }
        for (ordinal, span) in episode.spans.iter().enumerate().filter(|(_, span)| span.steps.start == step) {
            if let Some(run) = span.run {
                self.start(span, &plan.script.runs[run], ordinal, context);
                self.follow(span, step, &mut frame, context);
            }
        }
        if step == episode.steps {
            self.world.destroy_bodies();
            self.actors.clear();
            context.ledger.world = Some(self.world.clone());
        }
        frame.into()
    }

    /// Gives every foreground shape a body where it now is.
    fn fill(&mut self, context: &mut Context) {
        let Context { plan, episode, .. } = *context;
        let (view, tracer) = context.view(0, episode.begin);
        for &(prop, ref physics) in &plan.script.props {
            let ink = if physics.role == ShapeRole::Ignored { Vec::new() } else { view.unclaimed_ink(prop) };
            let mut actor =
                Actor::new(prop, view.placement(prop), &ink, physics.material, false, &mut self.world, tracer);
            actor.busy = plan.busy(prop, episode);
            let mut claims: Vec<_> = plan.claims(prop).map(|(claim, _)| [claim.start, claim.end]).collect();
            claims.dedup();
            actor.busy.extend(claims.into_iter().flatten().map(|time| time..time + STEP));
            if episode.slot(None, prop).is_some() {
                self.world.wake_on_hit(actor.body);
            }
            self.actors.push(actor);
        }
        let body_of = |subject| plan.prop_of(subject).map(|prop| self.actors[prop].body);
        for tie in &plan.script.ties {
            let (Some(body), other) = (body_of(tie.subject), tie.other.map(body_of)) else { continue };
            if other == Some(None) || other == Some(Some(body)) {
                continue;
            }
            let mut kind = tie.kind;
            if let JointKind::Rope { length } | JointKind::Spring { length, .. } = &mut kind {
                length.get_or_insert(tie.at.distance(tie.other_at));
            }
            let other_at = tie.other.map_or(tie.other_at, |other| view.placement(other).transform * tie.other_at);
            self.world.join(kind, body, view.placement(tie.subject).transform * tie.at, other.flatten(), other_at);
        }
    }

    /// Takes the world from `from` to the next step.
    fn step(&mut self, from: usize, context: &mut Context) {
        let Context { plan, episode, touches, .. } = *context;
        let times = episode.time(from)..episode.time(from + 1);
        // What begins just as the step ends belongs to the next one.
        let (view, tracer) = context.view(from, times.end - Ticks(1));
        for (index, actor) in self.actors.iter_mut().enumerate().filter(|(_, actor)| actor.is_busy(&times)) {
            let is_free = self.world.body(actor.body).state() == State::Free;
            actor.report_move(&view, &mut self.queue);
            let ink = match plan.script.props.get(index) {
                Some((_, physics)) if physics.role == ShapeRole::Ignored && !is_free => Vec::new(),
                Some(_) => view.unclaimed_ink(actor.subject),
                None => view.ink(actor.subject, &[]),
            };
            actor.report_look(&ink, tracer, &mut self.queue);
        }
        self.hand.report(touches, times.start, &self.world, &mut self.queue);
        self.queue.drain_into(&mut self.world);
        self.world.step();
    }

    fn start(&mut self, span: &Span, run: &Run, ordinal: usize, context: &mut Context) {
        let Context { plan, episode, .. } = *context;
        let (view, tracer) = context.view(span.steps.start, run.begin);
        let subjects = &episode.slots[span.slots.clone()];
        let momenta = subjects.iter().map(|subject| self.momentum(*subject, run, &view)).collect();
        let mut starts = Vec::new();
        for &subject in subjects {
            let placement = view.placement(subject);
            let Some(&prop) = plan.props.get(&subject).filter(|_| !span.is_loose) else {
                let mut ink = view.ink(subject, &[]);
                // A film is shown at other times than it is simulated, so what happens to it now says nothing.
                ink.iter_mut().for_each(|ink| ink.is_shown |= run.is_replayed);
                let mut actor = Actor::new(
                    subject,
                    placement,
                    &ink,
                    run.effect.material,
                    run.is_lettering,
                    &mut self.world,
                    tracer,
                );
                if !run.is_replayed {
                    actor.busy = plan.busy(subject, episode);
                }
                starts.push((self.actors.len(), placement.own));
                self.actors.push(actor);
                continue;
            };
            let actor = &mut self.actors[prop];
            if plan.script.props[prop].1.role == ShapeRole::Ignored {
                actor.placement = placement;
                actor.report_look(&view.ink(subject, &[]), tracer, &mut self.queue);
                self.queue.drain_into(&mut self.world);
            }
            // Its body is ahead of the scenery if a hit has woken it, or if the run begins between two steps.
            let pose = self.world.body(actor.body).pose().wound_near(placement.on_slide().angle);
            let is_in_place = (pose - placement.on_slide()).size() < 0.01;
            starts.push((prop, if is_in_place { placement.own } else { placement.within(pose) }));
        }
        let bodies: Vec<_> = starts.iter().map(|(actor, _)| self.actors[*actor].body).collect();
        let launcher = Launcher { run, momenta, gravity: plan.script.gravity, ordinal: ordinal as u64 };
        let departures = launcher.departures(&self.world, &bodies);
        for ((slot, (actor, start)), departure) in span.slots.clone().zip(starts).zip(departures) {
            context.ledger.starts[slot] = start;
            self.roles[slot] = Some(Role { departure: Some(departure), ..self.role(actor) });
        }
    }

    fn role(&self, actor: usize) -> Role {
        let origin = self.world.body(self.actors[actor].body).pose();
        Role { actor, origin: self.actors[actor].placement.within(origin), departure: None, hold: None }
    }

    /// From a fall that is going on or has just ended, or else from ordinary effects.
    fn momentum(&self, subject: Subject, run: &Run, view: &View) -> Momentum {
        if !run.effect.launch.keeps_momentum || run.is_replayed {
            return Momentum::default();
        }
        let View { plan, earlier, ledger, step, .. } = *view;
        let before = earlier.last().map(|ledger| (ledger, &plan.episodes[earlier.len() - 1]));
        let before = before.filter(|(_, episode)| run.begin <= episode.end() + STEP);
        for whole in plan.script.lineage(subject) {
            let body = plan.props.get(&whole).map(|prop| self.actors[*prop].body);
            let falling =
                body.filter(|body| self.world.body(*body).is_live()).map(|body| Momentum::of(&self.world, body));
            let ended = ledger.momenta.get(&(step, whole));
            let ended = ended.or(before.and_then(|(ledger, episode)| ledger.momenta.get(&(episode.steps, whole))));
            if let Some(momentum) = falling.or(ended.copied()) {
                return momentum;
            }
        }
        let interval = Ticks::from_millis(2);
        let [late, middle, early] =
            [1.0, 2.0, 3.0].map(|count| view.pose_at(subject, run.begin - interval.scaled(count)));
        // A jump is not a speed.
        let is_steady = ((late - middle) - (middle - early)).size() < (late - middle).size() / 2.0;
        let velocity = if is_steady { (late - middle) * interval.seconds().recip() } else { Pose::default() };
        Momentum { velocity, at: late.position.to_point() }
    }

    /// Writes a span's poses into `frame`, and lets go of the bodies whose time has come.
    fn follow(&mut self, span: &Span, step: usize, frame: &mut [Option<Offset>], context: &mut Context) {
        for slot in span.slots.clone() {
            if span.run.is_none() && self.roles[slot].is_none() {
                let prop = context.plan.props[&context.episode.slots[slot]];
                if self.world.body(self.actors[prop].body).state() == State::Free {
                    let role = self.role(prop);
                    (context.ledger.starts[slot], self.roles[slot]) = (role.origin, Some(role));
                }
            }
            let Some(role) = &mut self.roles[slot] else { continue };
            let Actor { body, placement, .. } = &self.actors[role.actor];
            frame[slot] = Some((placement.within(self.world.body(*body).pose()) - role.origin).into());
            if step == span.last_shown {
                context.ledger.ends[slot] = frame[slot];
            }
            if let Some(departure) = role.departure.take_if(|departure| departure.delay <= step - span.steps.start) {
                role.hold = departure.go(&mut self.world, *body);
            }
            if let Some(hold) = role.hold.take_if(|hold| hold.is_over(&self.world, *body)) {
                self.world.unjoin(hold.joint);
            }
        }
    }

    /// Its bodies stop where they are, even in mid-air.
    fn end(&mut self, span: &Span, context: &mut Context) {
        for role in self.roles[span.slots.clone()].iter_mut().filter_map(Option::take) {
            let actor = &mut self.actors[role.actor];
            if self.world.body(actor.body).is_live() {
                context.ledger.momenta.insert((span.steps.end, actor.subject), Momentum::of(&self.world, actor.body));
            }
            if span.steps.end == context.episode.steps {
                continue;
            }
            if let Some(hold) = role.hold {
                self.world.unjoin(hold.joint);
            }
            let prop = context.plan.script.props.get(role.actor).map(|(_, physics)| physics);
            self.world.freeze(actor.body, prop.map_or_else(Material::default, |physics| physics.material));
            actor.pose = self.world.body(actor.body).pose();
            if prop.is_none_or(|physics| physics.role == ShapeRole::Ignored) {
                actor.report_visibility(false, &mut self.queue);
            }
            if prop.is_none() {
                actor.busy.clear();
            }
        }
    }
}
