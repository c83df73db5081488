//! `p:timing`. Each node that was read keeps its XML, under whichever container now holds it.

mod behavior;
mod builds;
mod clock;
mod lower;
mod value;

use std::collections::{HashMap, HashSet};

use builds::Builds;
use clock::Place;
pub use clock::milliseconds;
use kinedeck_model::timing::{AfterEffectStart, Behavior, Event, Node, NodeId, NodeKind, Role, Target};
use kinedeck_model::{MediaCommand, ShapeId, Slide, Warning};

use super::drawing::{New, around};
use super::merge::{self, Slots};
use super::numbers::Numbers;
use super::part::PartWriter;
use crate::pptx::alternate;
use crate::pptx::timing::common;
use crate::write::{Originals, Xml};
use crate::xml::{Element, Walk};

struct TimingWriter<'a> {
    part: &'a PartWriter<'a>,
    originals: Originals<'a>,
    old_numbers: &'a Numbers<'a>,
    numbers: &'a Numbers<'a>,
    /// The numbers of deleted shapes.
    gone: HashSet<&'a str>,
    /// The `id` that the file gives each node, and where the nodes that were read start.
    ids: HashMap<NodeId, &'a str>,
    starts: HashSet<usize>,
    builds: Builds,
}

/// Each pair is the slide as read, then as it is now.
pub fn patch<'a>(
    part: &'a PartWriter,
    root: &mut Xml<'a>,
    [old, new]: [&'a Slide; 2],
    [old_numbers, numbers]: [&'a Numbers; 2],
) {
    let is_retargeted = |node: &Node| {
        node.nodes().filter_map(target).any(|target| old_numbers.of(target.shape) != numbers.of(target.shape))
    };
    if old.timing == new.timing && numbers.keeps(old_numbers) && !new.timing.as_deref().is_some_and(is_retargeted) {
        return;
    }
    let source = alternate::child(root.source(), "timing");
    let read = || old.timing.as_deref().into_iter().flat_map(Node::nodes);
    let id = |node: &Node| Some((node.id, common(part.opened.element(node.origin?.start)?).text_of("id")?));
    let mut writer = TimingWriter {
        part,
        originals: Originals::of(old),
        old_numbers,
        numbers,
        gone: numbers.gone(old_numbers),
        ids: read().filter_map(id).collect(),
        starts: read().filter_map(|node| Some(node.origin?.start as usize)).collect(),
        builds: Builds::of(source),
    };
    let tree = new.timing.as_deref().map(|node| writer.node(node, Place::Root)).unwrap_or_default();
    if tree.is_empty() {
        return root.put("timing", None);
    }
    let mut timing = source.map_or_else(|| Xml::new("p:timing"), Xml::of);
    timing.entry("p:tnLst").put("par", tree);
    writer.builds.patch(&mut timing, &writer.gone);
    renumber(&mut timing);
    place(root, timing);
}

/// The shapes that triggers and new effects name, which need numbers of their own.
pub fn newly_named(slide: &Slide) -> HashSet<ShapeId> {
    let all = || slide.timing.as_deref().into_iter().flat_map(Node::nodes);
    let triggers = all().flat_map(|node| &node.timing.begin).filter_map(|begin| match begin.event {
        Event::Click(shape) => Some(shape),
        _ => None,
    });
    all().filter(|node| node.origin.is_none()).filter_map(target).map(|target| target.shape).chain(triggers).collect()
}

fn target(node: &Node) -> Option<Target> {
    if let NodeKind::Leaf(leaf) = &node.kind { leaf.target } else { None }
}

/// The `p:cTn` of any kind of node.
fn clock_of<'x, 'a>(node: &'x mut Xml<'a>) -> &'x mut Xml<'a> {
    behavior_of(node).entry("p:cTn")
}

/// The `p:cBhvr` or `p:cMediaNode` of a leaf; a container itself.
fn behavior_of<'x, 'a>(node: &'x mut Xml<'a>) -> &'x mut Xml<'a> {
    match node.name() {
        "par" | "seq" | "excl" => node,
        "audio" | "video" => node.entry("p:cMediaNode"),
        _ => node.entry("p:cBhvr"),
    }
}

impl<'a> TimingWriter<'a> {
    /// What conditions call a node until all are numbered.
    fn label(&self, node: NodeId) -> String {
        self.ids.get(&node).map_or_else(|| format!("new {}", node.0), |id| (*id).into())
    }

    fn mentions_deleted(&self, element: Element) -> bool {
        element.descendants().any(|inner| inner.text_of("spid").is_some_and(|number| self.gone.contains(number)))
    }

    /// Nothing, if there is nothing left for it to act on. A leaf that PresentationML lacks may take several.
    fn node(&mut self, node: &Node, place: Place) -> Vec<Xml<'a>> {
        let old = self.originals.node(node);
        let source = old.and_then(|old| Some((old, self.part.opened.element(old.origin?.start)?)));
        let source = source.filter(|(old, _)| behavior::name(old) == behavior::name(node));
        match lower::leaves(node).filter(|_| source.is_none_or(|(old, _)| old.kind != node.kind)) {
            Some(leaves) => leaves.iter().filter_map(|leaf| self.element(None, leaf, place)).collect(),
            None => self.element(source, node, place).into_iter().collect(),
        }
    }

    fn element(&mut self, source: Option<(&Node, Element<'a>)>, node: &Node, place: Place) -> Option<Xml<'a>> {
        let mut xml = self.without_children(source, node, place)?;
        let old_clock = source.and_then(|(_, element)| common(element));
        let mut children = Vec::new();
        for (index, child) in node.children.iter().enumerate() {
            // In a copied effect, what the reader made of a leaf that only prepares for the next is made anew with that.
            let is_prepared = node.children.get(index + 1).is_some_and(|next| lower::leaves(next).is_some());
            if child.origin.is_some() || child.kind != NodeKind::Parallel || !child.children.is_empty() || !is_prepared
            {
                children.extend(self.node(child, Place::of_child(node, index)));
            }
        }
        let is_sequence = matches!(node.role, Some(Role::MainSequence | Role::InteractiveSequence));
        if children.is_empty() && (is_sequence || !node.children.is_empty()) {
            return None;
        }
        // An effect's sound is read as one of its children.
        let is_subordinate = |child: &mut Xml| child.source().and_then(|own| own.parent_element()).name() == "subTnLst";
        let mut later: Vec<_> = children.extract_if(.., is_subordinate).collect();
        for (start, leaf) in &node.after_effects {
            let place = if *start == AfterEffectStart::NextClick { Place::AtNextClick } else { Place::After(node.id) };
            later.extend(self.node(leaf, place));
        }
        for (name, mut nodes) in [("p:childTnLst", children), ("p:subTnLst", later)] {
            // What the reader left out, such as a sound, stays.
            let is_unread =
                |child: &Element| !self.starts.contains(&child.range().start) && !self.mentions_deleted(*child);
            nodes.extend(alternate::children(old_clock.child(&name[2..])).into_iter().filter(is_unread).map(Xml::of));
            if nodes.is_empty() {
                clock_of(&mut xml).put(name, None);
            } else {
                clock_of(&mut xml).entry(name).replace_before(|_| true, nodes, |_| false);
            }
        }
        if node.preset.is_some() || matches!(node.role, Some(Role::OnClick | Role::WithPrevious | Role::AfterPrevious))
        {
            self.finish_effect(&mut xml, source.map(|(old, _)| old), node);
        }
        Some(xml)
    }

    #[inline(never)]
    fn without_children(&self, source: Option<(&Node, Element<'a>)>, node: &Node, place: Place) -> Option<Xml<'a>> {
        let aim = target(node).and_then(|target| behavior::target(target, self.numbers));
        let mut xml = match source {
            Some((old, element)) => {
                let is_container = matches!(element.name(), "par" | "seq" | "excl");
                if !is_container && aim.is_none() && (target(old) != target(node) || self.mentions_deleted(element)) {
                    return None;
                }
                let mut xml = Xml::of(element);
                if old.kind != node.kind || old.timing.bounce_end != node.timing.bounce_end {
                    xml.merge(&self.behavior(old)?, &self.behavior(node)?);
                }
                // What starts a group depends on its place, which the old one may not have had.
                let mut before = self.clock(old, place, self.old_numbers);
                if matches!(place, Place::Group { .. }) {
                    before.put("stCondLst", None);
                }
                clock_of(&mut xml).merge(&before, &self.clock(node, place, self.numbers));
                if aim.is_some() && aim != target(old).and_then(|target| behavior::target(target, self.old_numbers)) {
                    behavior_of(&mut xml).put("tgtEl", aim);
                }
                xml
            }
            None => {
                let (mut xml, aim) = self.fresh(node, place, aim)?;
                behavior_of(&mut xml).put("tgtEl", aim);
                behavior_of(&mut xml).put("cTn", [self.clock(node, place, self.numbers)]);
                xml
            }
        };
        clock_of(&mut xml).set("id", self.label(node.id));
        if xml.name() == "seq"
            && source.is_none_or(|(old, _)| old.timing.begin != node.timing.begin || old.role != node.role)
        {
            self.patch_sequence(&mut xml, node);
        }
        Some(xml)
    }

    /// A new element, and its `p:tgtEl` if it is a leaf. `None` comes with a loss.
    fn fresh(&self, node: &Node, place: Place, aim: Option<New>) -> Option<(New, Option<New>)> {
        let NodeKind::Leaf(leaf) = &node.kind else { return Some((self.behavior(node)?, None)) };
        let recording = leaf.target.and_then(|target| self.numbers.shape(target.shape)?.recording.as_ref());
        match (&leaf.behavior, recording) {
            (Behavior::Media(MediaCommand::Sound(_) | MediaCommand::StopSounds), _) => {
                self.part.sound_leaf(node).map(|(xml, aim)| (xml, Some(aim)))
            }
            (Behavior::Media(_), Some(recording)) if place == Place::UnderRoot => {
                Some((self.part.player(recording), aim))
            }
            _ if aim.is_some() => Some((self.behavior(node)?, aim)),
            _ => {
                self.part.lose(Warning::dropped("missing-target", "an effect has no shape to act on, and is left out"));
                None
            }
        }
    }

    /// Gives an effect its build. If it has gone to another shape, so do those of its leaves that the model lacks.
    fn finish_effect(&mut self, xml: &mut Xml, old: Option<&Node>, effect: &Node) {
        let Some(aim) = effect.nodes().find_map(target) else { return };
        let Some((number, shape)) = self.numbers.of(aim.shape).zip(self.numbers.shape(aim.shape)) else { return };
        let old_aim = old.and_then(|old| old.nodes().find_map(target));
        let old_number = old_aim.and_then(|aim| self.old_numbers.of(aim.shape));
        if old_number.is_some_and(|old_number| old_number != number) {
            xml.visit(&mut |element| {
                if element.get("spid") == old_number {
                    element.set("spid", number);
                }
            });
        }
        let is_kept = old.is_some_and(|old| old.id == effect.id)
            && old_number == Some(number)
            && old_aim.is_some_and(|old| std::mem::discriminant(&old.part) == std::mem::discriminant(&aim.part));
        if !is_kept {
            clock_of(xml).set_optional("grpId", self.builds.assign(number, shape, effect, aim.part));
        }
    }
}

/// PowerPoint numbers the nodes from 1, in the order in which they are written.
fn renumber(timing: &mut Xml) {
    let (mut numbers, mut count) = (HashMap::new(), 0);
    timing.visit(&mut |element| {
        if element.name() == "cTn" {
            count += 1;
            numbers.entry(element.get("id").unwrap_or_default().to_owned()).or_insert(count);
            element.set("id", count);
        }
    });
    timing.visit(&mut |condition| {
        let Some(node) = condition.child_mut("tn") else { return };
        match node.get("val").and_then(|label| numbers.get(label)) {
            Some(number) => node.set("val", number),
            None => *condition = Xml::new(&format!("p:{}", condition.name())).with("delay", "indefinite"),
        }
    });
}

/// Puts the tree in every form that the slide offers, so that it never has two. The fallback lacks the bounces.
fn place<'a>(root: &mut Xml<'a>, timing: Xml<'a>) {
    let (mut plain, mut bounces) = (timing.clone(), false);
    plain.visit(&mut |element| {
        for name in ["p14:bounceEnd", "p14:presetBounceEnd"] {
            bounces |= element.get(name).is_some();
            element.remove(name);
        }
    });
    let mut holders = root.elements_mut().filter(|child| child.name() == "AlternateContent");
    if let Some(holder) = holders.find(|holder| merge::kind(holder) == "timing") {
        for branch in holder.elements_mut() {
            branch.put("timing", [if branch.name() == "Choice" { timing.clone() } else { plain.clone() }]);
        }
        return;
    }
    drop(holders);
    let forms =
        |timing| [around("mc:Choice", timing).declaring("p14").with("Requires", "p14"), around("mc:Fallback", plain)];
    root.put("timing", [if bounces { Xml::new("mc:AlternateContent").with_children(forms(timing)) } else { timing }]);
}
