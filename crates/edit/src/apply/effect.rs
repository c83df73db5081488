//! Adding, retiming, reordering and removing effects.

use kinedeck_model::physics::{JointKind, Material, PhysicsEffect, SlidePhysics, Support};
use kinedeck_model::timing::{Behavior, Node, NodeId, NodeKind, Part, Span, Target};
use kinedeck_model::{Deck, Shape, ShapeId, Slide, Ticks};
use kinedeck_motion::catalogue::{self, EffectError, EffectOptions};

use super::{derived_id, position, time};
use crate::refusal::{below, require, within};
use crate::sequence::{self, Effect, Sequences};
use crate::tree::Path;
use crate::{EffectCommand, Fault, Refusal, Start, options, view};

/// The effect's node; with `by: paragraph`, one for each paragraph.
pub fn build(
    deck: &Deck,
    shape: &Shape,
    name: &str,
    paragraph: Option<u32>,
    options: &EffectOptions,
) -> Result<Vec<Node>, Refusal> {
    let mut options = options.clone();
    let is_build = options.get("by") == Some(&"paragraph".into()) && options.remove("by").is_some();
    let targets = match paragraph {
        Some(index) => {
            require(!super::text::is_blank(&shape.text), "paragraph", "the shape has no text")?;
            below("paragraph", index as usize, shape.text.len())?;
            vec![Target { shape: shape.id, part: Part::Paragraphs { first: index, last: index } }]
        }
        None if is_build => catalogue::paragraph_targets(shape),
        None => vec![Target { shape: shape.id, part: Part::Whole }],
    };
    require(!targets.is_empty(), "by", "the shape has no text")?;
    targets.into_iter().map(|target| catalogue::effect(name, &options, target, deck).map_err(refusal)).collect()
}

fn refusal(cause: EffectError) -> Refusal {
    match cause {
        EffectError::BadOption { name, .. } => Refusal::impossible(name, cause),
        EffectError::UnknownOption { .. } => Refusal::new(Fault::UnknownName, "options", cause),
        _ => Refusal::new(Fault::UnknownName, "effect", cause),
    }
}

/// Builds the effect afresh, and takes from that only what the changed options decide.
fn set_options(deck: &Deck, slide: &Slide, effect: &mut Node, changes: &EffectOptions) -> Result<(), Refusal> {
    let (known, mut all) = (options::parameters(effect), view::options_of(deck, slide, effect));
    let mut changed = Vec::new();
    for (name, setting) in changes {
        let name = name.replace('_', "-");
        if !known.iter().any(|parameter| parameter.name == name) {
            return Err(Refusal::unknown("options", &name, known.iter().map(|parameter| parameter.name)));
        }
        changed.extend((all.insert(name.clone(), setting.clone()).as_ref() != Some(setting)).then_some(name));
    }
    let target = effect.leaves().find_map(|leaf| leaf.target);
    let target = target.ok_or_else(|| Refusal::impossible("effect", "it has no target"))?;
    all.insert("duration".into(), sequence::duration(effect).seconds().max(0.001).into());
    let entry = options::entry_of(effect).filter(|_| !changed.iter().all(|name| options::is_common(name)));
    // The common options come out the same for any entry.
    all.retain(|name, _| entry.is_some() || options::is_common(name));
    all.retain(|name, _| changed.contains(name) || !(entry.is_some() && name == "by"));
    let mut built = catalogue::effect(entry.map_or("spin", |entry| entry.name), &all, target, deck).map_err(refusal)?;
    let mut ids = (1 << 32..).map(|which| NodeId(derived_id(effect.id.0, which)));
    sequence::each_node_mut(&mut built, &mut |node| node.id = ids.next().unwrap_or_default());
    let (timing, new) = (&mut effect.timing, &built.timing);
    for name in &changed {
        match name.as_str() {
            "by" | "interval" => effect.kind.clone_from(&built.kind),
            "repeat" => {
                (timing.repeat_count, timing.repeat_duration, timing.end) = (new.repeat_count, None, new.end.clone())
            }
            "auto-reverse" => timing.auto_reverse = new.auto_reverse,
            "ease-in" | "ease-out" => (timing.accelerate, timing.decelerate) = (new.accelerate, new.decelerate),
            "then" => {
                effect.after_effects.clone_from(&built.after_effects);
                let id = NodeId(derived_id(effect.id.0, u64::MAX));
                effect.after_effects.iter_mut().for_each(|(_, after)| after.id = id);
            }
            _ => (effect.preset, effect.children) = (built.preset.clone(), built.children.clone()),
        }
    }
    Ok(())
}

/// The first of `effects` gets `id`. Those after a first that starts with the previous one follow each other.
pub fn add(
    slide: &mut Slide,
    id: NodeId,
    effects: Vec<Node>,
    start: Start,
    trigger: Option<ShapeId>,
) -> Result<(), Refusal> {
    check_trigger(slide, trigger)?;
    let is_taken = slide.timing.iter().flat_map(|root| root.nodes()).any(|node| node.id == id);
    require(!is_taken, "id", "another effect has it")?;
    let mut ids = std::iter::once(id).chain((3..).map(|which| NodeId(derived_id(id.0, which))));
    for (index, mut effect) in effects.into_iter().enumerate() {
        sequence::each_node_mut(&mut effect, &mut |node| node.id = ids.next().unwrap_or(id));
        let start = if index > 0 && start == Start::WithPrevious { Start::AfterPrevious } else { start };
        sequence::push(slide, trigger, Effect::new(effect, start));
    }
    Ok(())
}

fn check_trigger(slide: &Slide, trigger: Option<ShapeId>) -> Result<(), Refusal> {
    trigger.map_or(Ok(()), |shape| Path::to(slide, shape).map(drop).map_err(|_| Refusal::stale("trigger")))
}

pub fn apply(deck: &Deck, slide: &mut Slide, id: NodeId, command: &EffectCommand) -> Result<(), Refusal> {
    let mut sequences = Sequences::of(slide);
    let (list, index) = sequences.find(id).ok_or_else(|| Refusal::stale("effect"))?;
    let old_trigger = sequences.lists[list].trigger();
    let effects = &mut sequences.lists[list].effects;
    let effect = &mut effects[index];
    match command {
        EffectCommand::SetStart(start) if *start == effect.start => return Ok(()),
        EffectCommand::SetStart(start) => (effect.start, effect.node.role) = (*start, Some(start.role())),
        EffectCommand::SetDelay(seconds) => sequence::set_delay(&mut effect.node, time("delay", *seconds, 0.0)?),
        EffectCommand::SetDuration(seconds) => stretch(&mut effect.node, time("duration", *seconds, 0.001)?)?,
        EffectCommand::Reorder { to } => {
            let effect = effects.remove(index);
            effects.insert((*to).min(effects.len()), effect);
        }
        EffectCommand::SetTrigger(trigger) if *trigger == old_trigger => return Ok(()),
        EffectCommand::SetTrigger(trigger) => {
            check_trigger(slide, *trigger)?;
            let Effect { node, start, .. } = effects.remove(index);
            sequences.list_mut(*trigger).push(Effect::new(node, start));
        }
        EffectCommand::SetOptions(changes) => set_options(deck, slide, &mut effect.node, changes)?,
        EffectCommand::SetPhysics(physics) => {
            check_physics(physics)?;
            require(sequence::physics_of(&effect.node).is_some(), "effect", "it is not a physics effect")?;
            change_physics(&mut effect.node, |old| old.clone_from(physics));
        }
        EffectCommand::Instrument(command) => super::instrument::apply(slide, &mut effect.node, command)?,
        EffectCommand::Remove => drop(effects.remove(index)),
    }
    sequences.store(slide);
    Ok(())
}

/// Scales every time within the effect. Steps that take no time, such as becoming visible, still take none.
fn stretch(effect: &mut Node, duration: Ticks) -> Result<(), Refusal> {
    let (instant, old, delay) = (Ticks::from_millis(1), sequence::duration(effect), sequence::delay(effect));
    require(old > instant || duration == instant, "duration", "this effect happens at once")?;
    let factor = duration.seconds() / old.max(instant).seconds();
    let scaled = |time: Ticks| Ticks::nearest_millis(time.seconds() * factor);
    let after_effects = std::mem::take(&mut effect.after_effects);
    sequence::each_node_mut(effect, &mut |node| {
        let start = sequence::delay(node);
        match &mut node.timing.duration {
            Some(Span::Time(time)) if *time > instant => {
                *time = (scaled(start + *time) - scaled(start)).max(instant);
                sequence::set_delay(node, scaled(start));
            }
            // One that ended with the effect still does.
            Some(Span::Time(_)) if start + instant >= old => sequence::set_delay(node, duration - instant),
            _ => sequence::set_delay(node, scaled(start)),
        }
    });
    effect.after_effects = after_effects;
    sequence::set_delay(effect, delay);
    change_physics(effect, |physics| physics.until_rest = false);
    super::instrument::keep_time(effect)
}

fn change_physics(effect: &mut Node, change: impl Fn(&mut PhysicsEffect)) {
    sequence::each_node_mut(effect, &mut |node| {
        if let NodeKind::Leaf(leaf) = &mut node.kind
            && let Behavior::Physics(physics) = &mut leaf.behavior
        {
            change(physics);
        }
    });
}

/// Points a second, or degrees a second: a slide's width in a hundredth of a second.
const FASTEST: f64 = 100_000.0;

fn check_all<const N: usize>(checks: [(&'static str, f64, f64, f64); N]) -> Result<(), Refusal> {
    checks.into_iter().try_for_each(|(field, value, least, most)| within(field, value, least, most).map(drop))
}

pub fn check_material(material: &Material) -> Result<(), Refusal> {
    check_all([
        ("density", material.density, 0.0, 1e6),
        ("friction", material.friction, 0.0, 100.0),
        ("bounce", material.bounce, 0.0, 1.0),
    ])
}

fn check_physics(physics: &PhysicsEffect) -> Result<(), Refusal> {
    check_material(&physics.material)?;
    if let Support::Hinge(x, y) = physics.support {
        check_all([("support", x, -100.0, 100.0), ("support", y, -100.0, 100.0)])?;
    }
    let launch = &physics.launch;
    check_all([
        ("gravity_scale", physics.gravity_scale, -100.0, 100.0),
        ("damping", physics.damping, 0.0, 1000.0),
        ("velocity", launch.velocity.0, -FASTEST, FASTEST),
        ("velocity", launch.velocity.1, -FASTEST, FASTEST),
        ("spin", launch.spin, -FASTEST, FASTEST),
        ("burst", launch.burst, -FASTEST, FASTEST),
        ("random_speed", launch.random_speed, 0.0, FASTEST),
        ("random_spin", launch.random_spin, 0.0, FASTEST),
        ("stagger", launch.stagger.seconds(), 0.0, 3600.0),
    ])
}

pub fn check_slide_physics(physics: &SlidePhysics) -> Result<(), Refusal> {
    within("gravity", physics.gravity.unwrap_or_default(), -FASTEST, FASTEST)?;
    for joint in &physics.joints {
        require(joint.other != Some(joint.shape), "other", "a shape cannot be tied to itself")?;
        [joint.at.0, joint.at.1, joint.other_at.0, joint.other_at.1]
            .into_iter()
            .try_for_each(|at| position("at", at).map(drop))?;
        if let JointKind::Rope { length: Some(length) } | JointKind::Spring { length: Some(length), .. } = joint.kind {
            super::length("length", length)?;
        }
        if let JointKind::Spring { frequency, damping, .. } = joint.kind {
            check_all([("frequency", frequency, 0.01, 100.0), ("damping", damping, 0.0, 100.0)])?;
        }
    }
    Ok(())
}
