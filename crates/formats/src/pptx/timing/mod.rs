//! `p:timing`: the containers of the tree, and when each node plays.

mod behavior;
pub mod filter;
mod target;
pub mod value;

use std::collections::BTreeMap;

use kinedeck_model::timing::{
    AfterEffectStart, Behavior, Condition, EndSync, Event, FillMode, Interval, Iterate, Node, NodeId, NodeKind, Preset,
    PresetClass, Restart, Role, Span, TextUnit, Timing,
};
use kinedeck_model::{Ticks, Warning};

use super::alternate;
use super::part::Part;
use super::shape::Targets;
use super::units::{self, Measure};
use crate::xml::{Element, Walk};

pub fn read(part: &Part, slide: Element, targets: &Targets) -> Option<Node> {
    let list = node_list(slide)?;
    let mut nodes = BTreeMap::new();
    for common in list.descendants().filter(|element| element.name() == "cTn") {
        if let Some(id) = common.text_of("id") {
            nodes.entry(id).or_insert(NodeId(part.origin(common).key()));
        }
    }
    TimingReader { part, targets, nodes }.nodes(Some(list)).into_iter().next()
}

pub fn has_effects(page: Element) -> bool {
    node_list(page).is_some_and(|list| list.descendants().any(|element| element.name() == "cBhvr"))
}

fn is_media(node: &Node) -> bool {
    matches!(&node.kind, NodeKind::Leaf(leaf) if matches!(leaf.behavior, Behavior::Media(_)))
}

fn node_list(page: Element) -> Option<Element> {
    alternate::child(Some(page), "timing").child("tnLst")
}

struct TimingReader<'a> {
    part: &'a Part<'a>,
    targets: &'a Targets<'a>,
    /// By the `id` of their `p:cTn`, which generators repeat or leave out.
    nodes: BTreeMap<&'a str, NodeId>,
}

impl TimingReader<'_> {
    fn nodes(&self, list: Option<Element>) -> Vec<Node> {
        let elements = alternate::children(list);
        let mut nodes = Vec::with_capacity(elements.len());
        nodes.extend(elements.into_iter().filter_map(|element| self.node(element)));
        nodes
    }

    fn node(&self, element: Element) -> Option<Node> {
        let common = common(element)?;
        let kind = match element.name() {
            "par" | "excl" => iterate(common.child("iterate")).map_or(NodeKind::Parallel, NodeKind::Iterate),
            "seq" => NodeKind::Sequence,
            _ => self.leaf(element)?,
        };
        let mut node = Node {
            id: NodeId(self.part.origin(common).key()),
            origin: Some(self.part.origin(element)),
            role: role(common),
            preset: preset(common),
            timing: self.timing(element, common),
            kind,
            children: self.nodes(common.child("childTnLst")),
            after_effects: common.child("subTnLst").elements().filter_map(|sub| self.after_effect(sub)).collect(),
        };
        // An effect's sound is listed with its after-effects, but starts with the effect.
        let sounds = node.after_effects.extract_if(.., |(_, sub)| is_media(sub));
        node.children.extend(sounds.map(|(_, sound)| sound));
        match node.role {
            Some(Role::MainSequence) => spell_main_sequence(&mut node, common),
            Some(Role::InteractiveSequence) if node.timing.begin.iter().all(|begin| begin.event == Event::Never) => {
                let mut conditions = common.child("stCondLst").elements();
                self.part.warn(match conditions.any(|condition| condition.text_of("evt") == Some("onMediaBookmark")) {
                    true => {
                        Warning::dropped("bookmark-trigger", "effects that start at a bookmark in a clip are left out")
                    }
                    false => Warning::dropped("missing-trigger", "the trigger of some effects is not on the slide"),
                });
                return None;
            }
            Some(Role::InteractiveSequence) => node.children.iter_mut().for_each(wait_for_next),
            _ => {}
        }
        Some(node)
    }

    fn after_effect(&self, element: Element) -> Option<(AfterEffectStart, Node)> {
        let mut node = self.node(element)?;
        node.timing.begin.clear();
        match common(element).text_of("masterRel") {
            Some("nextClick") => Some((AfterEffectStart::NextClick, node)),
            _ => Some((AfterEffectStart::EffectEnd, node)),
        }
    }

    fn timing(&self, element: Element, common: Element) -> Timing {
        let conditions = |name| common.child(name).all("cond").map(|condition| self.condition(condition)).collect();
        let share = |element: Element, attribute| element.fraction(attribute).unwrap_or(0.0).clamp(0.0, 1.0);
        Timing {
            begin: conditions("stCondLst"),
            end: conditions("endCondLst"),
            duration: span(common, "dur"),
            repeat_count: match common.text_of("repeatCount") {
                Some("indefinite") => Some(f64::INFINITY),
                _ => common.number("repeatCount").map(|thousandths| thousandths / 1000.0).filter(|count| *count > 0.0),
            },
            repeat_duration: span(common, "repeatDur"),
            accelerate: share(common, "accel"),
            decelerate: share(common, "decel"),
            auto_reverse: common.is_on("autoRev"),
            speed: common.fraction("spd").filter(|speed| *speed != 0.0),
            time_filter: common.text_of("tmFilter").and_then(time_filter).unwrap_or_default(),
            bounce_end: share(element, "bounceEnd"),
            fill: common.text_of("fill").map(|fill| match fill {
                "remove" => FillMode::Remove,
                "freeze" => FillMode::Freeze,
                "transition" => FillMode::Transition,
                _ => FillMode::Hold,
            }),
            restart: common.text_of("restart").map(|restart| match restart {
                "whenNotActive" => Restart::WhenNotActive,
                "never" => Restart::Never,
                _ => Restart::Always,
            }),
            end_sync: common.child("endSync").child("rtn").text_of("val").map(|child| match child {
                "first" => EndSync::First,
                "last" => EndSync::Last,
                _ => EndSync::All,
            }),
            ..Timing::default()
        }
    }

    fn condition(&self, condition: Element) -> Condition {
        let event = self.event(condition).unwrap_or(Event::Never);
        Condition { event, delay: condition.milliseconds("delay").unwrap_or(Ticks::ZERO) }
    }

    fn event(&self, condition: Element) -> Option<Event> {
        if condition.text_of("delay") == Some("indefinite") {
            return None;
        }
        let Some(name) = condition.text_of("evt") else { return Some(Event::Offset) };
        let node = || self.nodes.get(condition.child("tn").text_of("val")?).copied();
        let target = condition.child("tgtEl");
        let shape = || self.targets.shapes.get(target.child("spTgt").text_of("spid")?).copied();
        match name {
            "onNext" => Some(Event::Next),
            "onClick" if target.child("sldTgt").is_some() => Some(Event::Next),
            "onPrev" => Some(Event::Previous),
            "begin" | "onBegin" => node().map(Event::Begin),
            "end" | "onEnd" => node().map(Event::End),
            "onClick" => shape().map(Event::Click),
            "onDblClick" => shape().map(Event::DoubleClick),
            "onMouseOver" => shape().map(Event::MouseOver),
            "onMouseOut" => shape().map(Event::MouseOut),
            "onStopAudio" => Some(Event::StopAudio),
            _ => None,
        }
    }
}

/// The `p:cTn` of any kind of node.
pub fn common(node: Element) -> Option<Element> {
    node.child("cTn").or_else(|| node.elements().find_map(|child| child.child("cTn")))
}

/// Each group waits for a click. The first starts with the slide if it says so, or if its first effect does.
fn spell_main_sequence(sequence: &mut Node, common: Element) {
    let first_effect = common.descendants().skip(1).find_map(role);
    for (index, group) in sequence.children.iter_mut().enumerate() {
        let starts_itself = group.timing.begin.iter().any(|begin| matches!(begin.event, Event::Begin(_)))
            || matches!(first_effect, Some(Role::WithPrevious | Role::AfterPrevious));
        if group.timing.begin.iter().all(|begin| begin.event != Event::Never) {
            continue;
        } else if index == 0 && starts_itself {
            group.timing.begin = vec![Condition { event: Event::Offset, delay: Ticks::ZERO }];
        } else {
            wait_for_next(group);
        }
    }
}

fn wait_for_next(group: &mut Node) {
    group.timing.begin = vec![Condition { event: Event::Next, delay: Ticks::ZERO }];
}

fn span(common: Element, attribute: &str) -> Option<Span> {
    match common.text_of(attribute)? {
        "indefinite" => Some(Span::Indefinite),
        _ => common.milliseconds(attribute).map(Span::Time),
    }
}

/// Such as `0,0; .5,1; 1,1`.
fn time_filter(text: &str) -> Option<Vec<(f64, f64)>> {
    let pair =
        |pair: &str| pair.split_once(',').and_then(|(time, value)| units::number(time).zip(units::number(value)));
    text.split(';').filter(|pair| !pair.trim().is_empty()).map(pair).collect()
}

fn role(common: Element) -> Option<Role> {
    match common.text_of("nodeType")? {
        "tmRoot" => Some(Role::Root),
        "mainSeq" => Some(Role::MainSequence),
        "interactiveSeq" => Some(Role::InteractiveSequence),
        "clickEffect" => Some(Role::OnClick),
        "withEffect" => Some(Role::WithPrevious),
        "afterEffect" => Some(Role::AfterPrevious),
        _ => None,
    }
}

fn preset(common: Element) -> Option<Preset> {
    let class = match common.text_of("presetClass")? {
        "entr" => PresetClass::Entrance,
        "emph" => PresetClass::Emphasis,
        "exit" => PresetClass::Exit,
        "path" => PresetClass::Path,
        "mediacall" => PresetClass::Media,
        _ => PresetClass::Other,
    };
    let [id, subtype] = ["presetID", "presetSubtype"].map(|attribute| common.value(attribute).unwrap_or_default());
    Some(Preset { class, id, subtype })
}

/// An interval of zero is how PowerPoint saves "all at once".
fn iterate(element: Option<Element>) -> Option<Iterate> {
    let time = element.child("tmAbs").milliseconds("val").filter(|time| *time > Ticks::ZERO);
    let share = element.child("tmPct").fraction("val").filter(|share| *share > 0.0);
    Some(Iterate {
        unit: match element.text_of("type") {
            Some("lt") => TextUnit::Letter,
            Some("wd") => TextUnit::Word,
            _ => TextUnit::Paragraph,
        },
        interval: time.map(Interval::Time).or(share.map(Interval::ShareOfDuration))?,
        backwards: element.is_on("backwards"),
        body_takes_a_turn: false,
    })
}
