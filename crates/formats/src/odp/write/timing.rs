//! The timing tree, as Impress writes it.

use std::collections::BTreeMap;

use kinedeck_model::timing::{
    Behavior, Condition, EndSync, Event, FillMode, Interval, Node, NodeKind, Part, PresetClass, Restart, Role, Span,
    Target, TextUnit,
};
use kinedeck_model::{MediaCommand, ShapeId, Ticks};

use super::Writer;
use super::behavior::Attributes;
use super::names::{self, Named};
use super::placed::Placed;
use super::values::{decimal, iso_duration, seconds};
use crate::write::{Xml, presets};
use crate::xml::{Element, Walk};

/// Every shape of the page.
pub type Shapes<'s> = BTreeMap<ShapeId, Placed<'s>>;

fn first_target(node: &Node) -> Option<Target> {
    node.leaves().find_map(|leaf| leaf.target)
}

/// The element that stands for a target.
fn named(Target { shape, part }: Target, shapes: &Shapes) -> Named {
    match part {
        Part::Paragraphs { first, .. } => Named::Paragraph(shape, first),
        Part::Characters { start, .. } => {
            let paragraphs = shapes.get(&shape).into_iter().flat_map(|placed| &placed.shape.text);
            let ends = paragraphs.scan(0, |end, paragraph| {
                *end += paragraph.plain_text().chars().count() + 1;
                Some(*end)
            });
            Named::Paragraph(shape, ends.take_while(|end| *end <= start as usize).count() as u32)
        }
        _ => Named::Shape(shape),
    }
}

/// What an event comes from, and its name.
fn event_source(event: Event) -> (Option<Named>, &'static str) {
    match event {
        Event::Offset => (None, ""),
        Event::Never => (None, "indefinite"),
        Event::Next => (None, "next"),
        Event::Previous => (None, "previous"),
        Event::StopAudio => (None, "stop-audio"),
        Event::Begin(node) => (Some(Named::Node(node)), "begin"),
        Event::End(node) => (Some(Named::Node(node)), "end"),
        Event::Click(shape) => (Some(Named::Shape(shape)), "click"),
        Event::DoubleClick(shape) => (Some(Named::Shape(shape)), "doubleclick"),
        Event::MouseOver(shape) => (Some(Named::Shape(shape)), "mouseover"),
        Event::MouseOut(shape) => (Some(Named::Shape(shape)), "mouseout"),
    }
}

/// All that a tree refers to.
pub fn mentions(root: &Node, shapes: &Shapes) -> Vec<Named> {
    let of_node = |node: &Node| {
        let target = if let NodeKind::Leaf(leaf) = &node.kind { leaf.target } else { None };
        let sources =
            node.timing.begin.iter().chain(&node.timing.end).filter_map(|condition| event_source(condition.event).0);
        sources.chain(target.map(|target| named(target, shapes))).collect::<Vec<_>>()
    };
    root.nodes().flat_map(of_node).collect()
}

/// The child of the timing root that holds the slide's transition.
pub fn is_transition(element: Element) -> bool {
    let page = element.ancestors().nth(2);
    let is_aimed_at_page =
        |filter: Element| filter.text_of("targetElement").is_none_or(|id| page.text_of("id") == Some(id));
    element.name() == "par"
        && (element.text_of("begin").is_some_and(|begin| begin.ends_with(".begin"))
            || element.child("transitionFilter").is_some_and(is_aimed_at_page))
}

impl<'a> Writer<'a> {
    pub fn reserve_node_names(&mut self, root: &Node) {
        for node in root.nodes().filter(|node| self.names.wanted.contains(&Named::Node(node.id))).collect::<Vec<_>>() {
            let old = self.originals.node(node).filter(|old| old.id == node.id);
            self.names.reserve(Named::Node(node.id), old.and_then(|old| self.element(old.origin?)).text_of("id"));
        }
    }

    /// `None` for a leaf that has lost its target, or that cannot be said.
    pub fn node(&mut self, node: &Node, shapes: &Shapes, is_iterated: bool) -> Option<Xml<'a>> {
        let old = self.originals.node(node).and_then(|old| Some((old, self.element(old.origin?)?)));
        let mut xml = match old.filter(|(old, _)| {
            (&old.kind, &old.timing) == (&node.kind, &node.timing) && matches!(old.kind, NodeKind::Leaf(_))
        }) {
            Some((_, element)) => Xml::of(element),
            None => {
                let (name, attributes) = self.node_attributes(node, shapes)?;
                let before = old.and_then(|(old, element)| {
                    Some((self.scheme.quietly(|| self.node_attributes(old, shapes))?, element))
                });
                let before = before.filter(|((old_name, _), _)| *old_name == name);
                let mut xml = before.as_ref().map_or_else(|| Xml::new(name), |(_, element)| Xml::of(*element));
                let before = before.map(|((_, attributes), _)| attributes).unwrap_or_default();
                for (name, _) in before.iter().filter(|(name, _)| attributes.iter().all(|(new, _)| new != name)) {
                    xml.remove(name);
                }
                for (name, value) in attributes.iter().filter(|attribute| !before.contains(attribute)) {
                    xml.set_optional(name, value.as_ref());
                }
                xml
            }
        };
        if old.is_some_and(|(old, _)| old.id != node.id) {
            names::forget(&mut xml);
        }
        self.names.label(Named::Node(node.id), &mut xml, "anim:id");
        // Whatever the old node's conditions were, those that name something must name it as it is now.
        for (attribute, conditions) in [("smil:begin", &node.timing.begin), ("smil:end", &node.timing.end)] {
            let names_something =
                |text: &str| text.split(['.', ';']).skip(1).any(|word| word.starts_with(char::is_alphabetic));
            let spelt = self.conditions(conditions);
            if xml.get(attribute).is_some_and(names_something) || spelt.as_deref().is_some_and(names_something) {
                xml.set_optional(attribute, spelt);
            }
        }
        let is_iterate = matches!(node.kind, NodeKind::Iterate(_));
        let is_leaf = matches!(node.kind, NodeKind::Leaf(_));
        let command = match &node.kind {
            NodeKind::Leaf(leaf) if let Behavior::Media(command) = &leaf.behavior => Some(command),
            _ => None,
        };
        if let Some(command) = command.filter(|_| xml.source().is_none()) {
            self.complete_command(&mut xml, command)?;
        }
        if matches!(command, Some(MediaCommand::Sound(_) | MediaCommand::StopSounds)) {
            return Some(xml);
        }
        if is_iterate || (is_leaf && (!is_iterated || xml.get("smil:targetElement").is_some())) {
            match first_target(node) {
                Some(target) => self.aim(&mut xml, target, shapes, is_iterate)?,
                // One whose target was already missing, or is none that we read, stays as it is.
                None if old.is_none_or(|(old, _)| first_target(old).is_some()) => return None,
                None => {}
            }
        }
        if !is_leaf {
            let children = node.children.iter().filter_map(|child| self.node(child, shapes, is_iterate || is_iterated));
            let children: Vec<_> = children.collect();
            let is_root = node.role == Some(Role::Root);
            xml.replace_elements(|child| !(is_root && child.source().is_some_and(is_transition)), children, &[]);
        }
        Some(xml)
    }

    fn aim(&self, xml: &mut Xml, target: Target, shapes: &Shapes, is_iterate: bool) -> Option<()> {
        xml.set("smil:targetElement", self.names.get(named(target, shapes))?);
        let part = match target.part {
            Part::Whole => xml.get("anim:sub-item").filter(|part| *part == "whole").map(|_| "whole"),
            Part::Background => Some("background"),
            Part::Text => Some("text"),
            Part::Paragraphs { .. } => (is_iterate || xml.get("anim:sub-item").is_some()).then_some("text"),
            _ => {
                self.scheme.approximate("effect-part", "an effect on part of a paragraph or a chart acts on all of it");
                None
            }
        };
        if xml.source().is_none() || !matches!(target.part, Part::Paragraphs { .. }) {
            xml.set_optional("anim:sub-item", part);
        }
        if xml.source().is_none() && shapes.get(&target.shape).is_some_and(Placed::is_member) {
            self.scheme.approximate("effect-in-group", "Impress does not play effects on the members of a group");
        }
        Some(())
    }

    fn conditions(&self, conditions: &[Condition]) -> Option<String> {
        let spell = |condition: &Condition| {
            let event = match event_source(condition.event) {
                (None, "") => return seconds(condition.delay),
                (None, name) => name.into(),
                (Some(source), name) => match self.names.get(source) {
                    Some(id) => format!("{id}.{name}"),
                    None => return "indefinite".into(),
                },
            };
            if condition.delay == Ticks::ZERO { event } else { format!("{event}+{}", seconds(condition.delay)) }
        };
        (!conditions.is_empty()).then(|| conditions.iter().map(spell).collect::<Vec<_>>().join(";"))
    }

    fn node_attributes(&self, node: &Node, shapes: &Shapes) -> Option<(&'static str, Attributes)> {
        let (name, own) = match &node.kind {
            NodeKind::Parallel => ("anim:par", labels(node)),
            NodeKind::Sequence => ("anim:seq", labels(node)),
            NodeKind::Iterate(iterate) => {
                let unit = match iterate.unit {
                    TextUnit::Paragraph => "by-paragraph",
                    TextUnit::Word => "by-word",
                    TextUnit::Letter => "by-letter",
                };
                let interval = if let Interval::Time(time) = iterate.interval { time } else { Ticks::ZERO };
                let own =
                    [("anim:iterate-type", Some(unit.into())), ("anim:iterate-interval", Some(iso_duration(interval)))];
                ("anim:iterate", [labels(node), own.into()].concat())
            }
            NodeKind::Leaf(leaf) => {
                let center = leaf.target.and_then(|target| shapes.get(&target.shape)).map(|placed| placed.frame.center);
                let center = center.unwrap_or_default();
                self.scheme
                    .behavior(leaf, (center.x / self.deck.width.points(), center.y / self.deck.height.points()))?
            }
        };
        Some((name, [self.clock(node, name), own].concat()))
    }

    fn clock(&self, node: &Node, element: &str) -> Attributes {
        let timing = &node.timing;
        let span = |span: Option<Span>| {
            span.map(|span| if let Span::Time(time) = span { seconds(time) } else { "indefinite".into() })
        };
        let share = |share: f64| (share > 0.0).then(|| decimal(share, 6));
        let fill = |fill: FillMode| match fill {
            FillMode::Remove => "remove".into(),
            FillMode::Freeze => "freeze".into(),
            FillMode::Hold => "hold".into(),
            FillMode::Transition => "transition".into(),
            FillMode::Auto => "auto".into(),
        };
        let restart = |restart: Restart| match restart {
            Restart::Always => "always".into(),
            Restart::WhenNotActive => "whenNotActive".into(),
            Restart::Never => "never".into(),
        };
        let end_sync = timing.end_sync.filter(|_| !matches!(node.kind, NodeKind::Leaf(_))).map(|child| match child {
            EndSync::First => "first".into(),
            EndSync::Last => "last".into(),
            EndSync::All => "all".into(),
        });
        let pairs: Vec<_> = timing
            .time_filter
            .iter()
            .map(|(time, done)| format!("{},{}", decimal(*time, 6), decimal(*done, 6)))
            .collect();
        // The standard allows them on few elements, and Impress plays them on none.
        let takes_pairs = matches!(element, "anim:animate" | "anim:animateMotion" | "anim:animateColor");
        vec![
            ("smil:begin", self.conditions(&timing.begin)),
            ("smil:end", self.conditions(&timing.end)),
            ("smil:dur", span(timing.duration)),
            (
                "smil:repeatCount",
                timing
                    .repeat_count
                    .map(|count| if count.is_finite() { decimal(count, 6) } else { "indefinite".into() }),
            ),
            ("smil:repeatDur", span(timing.repeat_duration)),
            ("smil:accelerate", share(timing.accelerate)),
            ("smil:decelerate", share(timing.decelerate)),
            ("smil:autoReverse", timing.auto_reverse.then(|| "true".into())),
            (
                if takes_pairs { "smil:keySplines" } else { "kinedeck:keySplines" },
                (!pairs.is_empty()).then(|| pairs.join(";")),
            ),
            ("smil:fill", timing.fill.map(fill)),
            ("smil:fillDefault", timing.fill_default.map(fill)),
            ("smil:restart", timing.restart.map(restart)),
            ("smil:restartDefault", timing.restart_default.map(restart)),
            ("smil:endsync", end_sync),
        ]
    }
}

/// What an editor calls a container.
fn labels(node: &Node) -> Attributes {
    let role = node.role.map(|role| match role {
        Role::Root => "timing-root",
        Role::MainSequence => "main-sequence",
        Role::InteractiveSequence => "interactive-sequence",
        Role::OnClick => "on-click",
        Role::WithPrevious => "with-previous",
        Role::AfterPrevious => "after-previous",
    });
    let preset = node.preset.as_ref().map(presets::as_impress);
    let class = preset.as_ref().map(|preset| match preset.class {
        PresetClass::Entrance => "entrance",
        PresetClass::Emphasis => "emphasis",
        PresetClass::Exit => "exit",
        PresetClass::Path => "motion-path",
        PresetClass::Media => "media-call",
        PresetClass::Other => "custom",
    });
    let (id, subtype) = preset.map(|preset| (preset.id, preset.subtype)).unzip();
    vec![
        ("presentation:node-type", role.map(Into::into)),
        ("presentation:preset-class", class.map(Into::into)),
        ("presentation:preset-id", id.filter(|id| !id.is_empty())),
        ("presentation:preset-sub-type", subtype.filter(|subtype| !subtype.is_empty())),
    ]
}
