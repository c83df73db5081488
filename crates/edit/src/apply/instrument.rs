//! Adding and changing instruments, nodes of the update graph, and links.

use kinedeck_model::instrument::{Instrument, Keys, OutOfRange};
use kinedeck_model::rig::{GraphNode, Operation, RigId};
use kinedeck_model::timing::{Behavior, Leaf, Node, NodeKind, Span};
use kinedeck_model::{Content, Deck, Shape, ShapeId, Slide, all_shapes};
use kinedeck_motion::rig;

use super::{derived_id, effect, time};
use crate::refusal::{below, require, within};
use crate::tree::Path;
use crate::{InstrumentCommand, Refusal, RigCommand, sequence};

impl From<OutOfRange> for Refusal {
    fn from(OutOfRange { field, value, least, most }: OutOfRange) -> Self {
        Self::impossible(field, format!("{value} is not from {least} to {most}"))
    }
}

/// An effect that holds `instrument`. Without a `duration`, keys take their own time and gravity decides the rest.
pub fn build(deck: &Deck, shape: &Shape, instrument: &Instrument, duration: Option<f64>) -> Result<Vec<Node>, Refusal> {
    let name = if matches!(instrument, Instrument::Bounce(_)) { "bounce-in" } else { "throw" };
    let mut effects = effect::build(deck, shape, name, None, &Default::default())?;
    for effect in &mut effects {
        change(effect, |old| {
            old.clone_from(instrument);
            Ok(())
        })?;
        if let Some(seconds) = duration {
            let duration = time("duration", within("duration", seconds, 0.002, Instrument::LONGEST)?, 0.002)?;
            sequence::each_node_mut(effect, &mut |node| {
                if node.instrument().is_some() {
                    node.timing.duration = Some(Span::Time(duration));
                }
            });
            keep_time(effect)?;
        }
    }
    Ok(effects)
}

/// After the author has set the duration: the instrument fits that from now on.
pub fn keep_time(effect: &mut Node) -> Result<(), Refusal> {
    let seconds =
        effect.nodes().find(|node| node.instrument().is_some()).map(|node| sequence::duration(node).seconds());
    let Some(seconds) = seconds else { return Ok(()) };
    change(effect, |instrument| {
        match instrument {
            Instrument::Keys(keys) => *keys = keys.fitted(seconds),
            Instrument::Throw(throw) => throw.keeps_time = true,
            Instrument::Bounce(bounce) => bounce.keeps_time = true,
        }
        Ok(())
    })
}

pub fn apply(slide: &Slide, effect: &mut Node, command: &InstrumentCommand) -> Result<(), Refusal> {
    let target = effect.leaves().find_map(|leaf| leaf.target).and_then(|target| Path::to(slide, target.shape).ok());
    let center = target.map(|path| path.frame(slide).center).unwrap_or_default();
    change(effect, |instrument| {
        match command {
            InstrumentCommand::Set(new) => instrument.clone_from(new),
            InstrumentCommand::SetKey(key) => {
                within("time", key.time, 0.0, Instrument::LONGEST)?;
                kinedeck_motion::set_key(keys_of(instrument, 0)?, key.clone());
            }
            InstrumentCommand::RemoveKey { key } => drop(keys_of(instrument, *key)?.keys.remove(*key)),
            InstrumentCommand::Tween { key, toward, amount } => {
                let amount = within("amount", *amount, -2.0, 2.0)?;
                kinedeck_motion::tween(keys_of(instrument, *key)?, *key, *toward, amount, center);
            }
            InstrumentCommand::Retime { first, last, duration } => {
                require(first < last, "last", "it must come after the first")?;
                let seconds = within("duration", *duration, 0.001, Instrument::LONGEST)?;
                kinedeck_motion::retime(keys_of(instrument, *last)?, *first, *last, seconds);
            }
        }
        Ok(())
    })
}

/// They must reach as far as `key`.
fn keys_of(instrument: &mut Instrument, key: usize) -> Result<&mut Keys, Refusal> {
    instrument.check()?;
    let Instrument::Keys(keys) = instrument else { return Err(Refusal::impossible("effect", "it has no pose keys")) };
    below("key", key, keys.keys.len()).map(|_| keys)
}

fn change(effect: &mut Node, edit: impl FnOnce(&mut Instrument) -> Result<(), Refusal>) -> Result<(), Refusal> {
    let node = effect.children.iter_mut().find(|node| node.instrument().is_some());
    let node = node.ok_or_else(|| Refusal::impossible("effect", "it is not an instrument"))?;
    if let NodeKind::Leaf(leaf) = &mut node.kind
        && let Leaf { behavior: Behavior::Instrument(instrument), .. } = leaf.as_mut()
    {
        edit(instrument)?;
        instrument.check()?;
    }
    node.fit_to_instrument();
    Ok(())
}

pub fn apply_to_rig(slide: &mut Slide, command: &RigCommand) -> Result<(), Refusal> {
    let mut rig = std::mem::take(&mut slide.rig);
    match command {
        RigCommand::SetNode(node) => {
            rig::inputs(&node.operation).map_err(|cause| Refusal::impossible("formula", cause))?;
            node.operation.clone().shapes_mut().into_iter().try_for_each(|shape| Path::to(slide, *shape).map(drop))?;
            put(&mut rig.nodes, node, |old| old.id == node.id);
        }
        RigCommand::Wire { node, input, from } => {
            let node = rig.nodes.iter_mut().find(|own| own.id == *node).ok_or_else(|| Refusal::stale("node"))?;
            let ports = rig::inputs(&node.operation).unwrap_or_default();
            if !ports.iter().any(|(name, _)| name == input) {
                return Err(Refusal::unknown("input", input, ports.iter().map(|(name, _)| name.as_str())));
            }
            match from {
                Some(source) => node.inputs.insert(input.clone(), *source),
                None => node.inputs.remove(input),
            };
        }
        RigCommand::SetLink(link) => {
            link.kind.clone().shapes_mut().into_iter().try_for_each(|shape| Path::to(slide, *shape).map(drop))?;
            let is_loop = link.kind.ends().is_some_and(|[first, second]| first.shape == second.shape);
            require(!is_loop, "ends", "a link joins two different things")?;
            put(&mut rig.links, link, |old| old.id == link.id);
        }
        RigCommand::Remove(id) => {
            let count = rig.nodes.len() + rig.links.len();
            rig.nodes.retain(|node| node.id != *id);
            rig.links.retain(|link| link.id != *id);
            (rig.nodes.len() + rig.links.len() < count).then_some(()).ok_or_else(|| Refusal::stale("node"))?;
            rig.forget(|_| false);
        }
        RigCommand::SetConnectorsFollow(false) => {
            rig.nodes.retain(|node| !matches!(node.operation, Operation::Connector(_)))
        }
        RigCommand::SetConnectorsFollow(true) => {
            let follows = |node: &GraphNode| rig.nodes.iter().any(|old| old.operation == node.operation);
            let added: Vec<_> = all_shapes(&slide.page.shapes)
                .map(AsRef::as_ref)
                .filter_map(connector_node)
                .filter(|node| !follows(node))
                .collect();
            rig.nodes.extend(added);
        }
    }
    rig.check()?;
    let is_known = |source: &RigId| rig.nodes.iter().any(|node| node.id == *source);
    rig.nodes
        .iter()
        .flat_map(|node| node.inputs.values())
        .all(is_known)
        .then_some(())
        .ok_or_else(|| Refusal::stale("node"))?;
    slide.rig = rig;
    Ok(())
}

/// A connector that is drawn here follows its shapes, unless the graph has no room for it.
pub fn follow_if_connector(slide: &mut Slide, shape: ShapeId, limits: &kinedeck_model::Limits) {
    let node = Path::to(slide, shape).ok().and_then(|path| connector_node(path.shape(slide)));
    let Some(node) = node.filter(|node| slide.rig.nodes.iter().all(|old| old.operation != node.operation)) else {
        return;
    };
    let mut rig = slide.rig.clone();
    rig.nodes.push(node);
    if rig.fits(limits).is_ok() && rig.check().is_ok() {
        slide.rig = rig;
    }
}

/// The node that makes a glued connector follow its shapes.
fn connector_node(shape: &Shape) -> Option<GraphNode> {
    let is_glued = matches!(shape.content, Content::Connector { start, end } if start.or(end).is_some());
    is_glued.then(|| GraphNode::new(RigId(derived_id(shape.id.0, 0)), &shape.name, Operation::Connector(shape.id)))
}

fn put<T: Clone>(list: &mut Vec<T>, new: &T, is_same: impl Fn(&T) -> bool) {
    match list.iter_mut().find(|old| is_same(old)) {
        Some(old) => old.clone_from(new),
        None => list.push(new.clone()),
    }
}
