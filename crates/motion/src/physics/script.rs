//! Tells the simulation what the schedule holds.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use kinedeck_model::physics::{Bodies, ShapePhysics, ShapeRole};
use kinedeck_model::{ShapeId, Ticks};
use kinedeck_physics::{Run, Script, Subject, Tie};

use crate::cast::Role;
use crate::quantity::Channel;
use crate::sampler::Sampler;
use crate::score::{Change, Piece};

/// `runs` are the plays of physics effects.
pub fn script(sampler: &Sampler, runs: &[usize]) -> Script {
    let (cast, score) = (&sampler.cast, sampler.score());
    let (size, settings) = (cast.stage.size, &cast.stage.slide.physics);
    let runs: Vec<_> = runs.iter().filter_map(|play| run(sampler, *play)).collect();
    let subject = |shape| score.whole(shape).filter(|actor| cast.figure(*actor).is_some()).map(Subject);
    let ties = settings.joints.iter().filter_map(|joint| {
        let other = joint.other.map_or(Some(None), |other| subject(other).map(Some))?;
        let (at, other_at) = (joint.at.into(), joint.other_at.into());
        Some(Tie { kind: joint.kind, subject: subject(joint.shape)?, at, other, other_at })
    });
    let parent = |actor| Some((Subject(actor), Subject(*cast.figure(actor)?.enclosing.last()?)));
    let joined = settings.joints.iter().flat_map(|joint| joint.other.into_iter().chain([joint.shape])).collect();
    let mut props = Vec::new();
    add_props(&cast.roles, &ShapePhysics::default(), &joined, &mut props);
    // The rig runs after the simulation, which would find these where they no longer are.
    for (_, physics) in props.iter_mut().filter(|(subject, _)| cast.is_driven(subject.0)) {
        physics.role = ShapeRole::Ignored;
    }
    Script {
        size,
        gravity: settings.gravity_on(size.max_side(), score.has_impress_physics()),
        open_edges: settings.open_edges,
        ties: ties.collect(),
        most_steps: score.physics_steps,
        props,
        parents: (0..score.actors.len()).filter_map(parent).collect(),
        busy: busy(sampler),
        runs,
        tracer: cast.tracer.clone(),
    }
}

fn run(sampler: &Sampler, index: usize) -> Option<Run> {
    let (play, step, score) = (&sampler.plays[index], sampler.step(index), sampler.score());
    let Change::Physics(effect) = step.change.as_ref() else { return None };
    let clock = &score.nodes[step.node].clock;
    let (begin, end) = (play.begin(), play.end());
    let is_replayed = play.runs.len() > 1 || clock.bends_time();
    let duration = match clock.pass {
        Ticks::MAX => Ticks::ZERO,
        pass if is_replayed => pass,
        pass => pass.min(end - begin),
    };
    let last_moment = play.progress(score, end).map_or(duration, |at| clock.pass.scaled(at.share.clamp(0.0, 1.0)));
    let subjects = step.actors.iter().copied().filter(|actor| sampler.cast.figure(*actor).is_some()).map(Subject);
    let is_text = |actor: &usize| matches!(score.actors[*actor].piece, Piece::Text(_));
    let is_lettering = !matches!(effect.bodies, Bodies::Whole | Bodies::Paragraphs) && step.actors.iter().any(is_text);
    Some(Run {
        is_lettering,
        effect: effect.clone(),
        subjects: subjects.collect(),
        begin,
        duration,
        end,
        last_moment,
        is_replayed,
    })
}

/// A group is one solid body, unless something tells its members apart.
fn add_props(
    roles: &[Role],
    group: &ShapePhysics,
    joined: &BTreeSet<ShapeId>,
    props: &mut Vec<(Subject, ShapePhysics)>,
) {
    for role in roles {
        let mut physics = role.shape.shape.physics.clone();
        if physics == ShapePhysics::default() {
            physics.material = group.material;
        }
        if physics.role == ShapeRole::Obstacle && group.role == ShapeRole::Ignored {
            physics.role = ShapeRole::Ignored;
        }
        if role.members.iter().any(|member| stands_apart(member, joined)) {
            add_props(&role.members, &physics, joined, props);
        } else {
            props.extend(role.whole.map(|actor| (Subject(actor), physics)));
        }
    }
}

fn stands_apart(role: &Role, joined: &BTreeSet<ShapeId>) -> bool {
    let shape = &role.shape.shape;
    role.is_animated
        || shape.physics != ShapePhysics::default()
        || joined.contains(&shape.id)
        || role.members.iter().any(|member| stands_apart(member, joined))
}

fn busy(sampler: &Sampler) -> BTreeMap<Subject, Vec<Range<Ticks>>> {
    let mut busy = BTreeMap::<_, Vec<_>>::new();
    for (index, play) in sampler.plays.iter().enumerate() {
        let (step, run) = (sampler.step(index), play.runs[0]);
        if step.change.channels().iter().all(|channel| *channel >= Channel::FillColor) {
            continue;
        }
        let holds_still = play.runs.len() == 1 && step.change.is_constant();
        let moving = run.begin..if holds_still { run.begin } else { run.end };
        let moving = (!matches!(*step.change, Change::Physics(_))).then_some(moving);
        let spans = moving.into_iter().chain((run.removed < Ticks::MAX).then_some(run.removed..run.removed));
        for span in spans {
            for &actor in step.actors.iter().chain(&step.bystanders) {
                busy.entry(Subject(actor)).or_default().push(span.clone());
            }
        }
    }
    busy
}
