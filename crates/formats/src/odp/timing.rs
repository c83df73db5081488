//! The containers of the timing tree, and every node's clock.
//!
//! After-effects stay where the file puts them: ordinary leaves that begin at another node's end, or in the next group.

use kinedeck_model::timing::{
    Behavior, Condition, EndSync, Event, FillMode, Interval, Iterate, Leaf, Node, NodeId, NodeKind, Part, Preset,
    PresetClass, Restart, Role, Span, Target, TextUnit, Timing,
};
use kinedeck_model::{Ticks, Warning};

use super::page::PageReader;
use super::values::{duration, numbers};
use super::{behavior, recording};
use crate::xml::{Element, Walk};

impl PageReader<'_> {
    pub fn timing(&mut self) -> Option<Node> {
        if self.page.child("animations").elements().next().is_some() {
            let message = "effects in the form of OpenOffice 1 are not played; save the deck again from Impress";
            self.warnings.push(Warning::dropped("legacy-effects", message));
        }
        let mut root = self.node(self.page.child("par")?, None)?;
        root.role = Some(Role::Root);
        root.children
            .iter()
            .any(|child| !child.children.is_empty() || matches!(child.kind, NodeKind::Leaf(_)))
            .then_some(root)
    }

    /// `outer_target` is that of an enclosing `anim:iterate`.
    fn node(&mut self, element: Element, outer_target: Option<Target>) -> Option<Node> {
        let origin = self.sheet.source.origin(element);
        let target = if element.text_of("targetElement").is_some() { self.target(element) } else { outer_target };
        let kind = match element.name() {
            "par" => NodeKind::Parallel,
            "seq" => NodeKind::Sequence,
            "iterate" => NodeKind::Iterate(iterate(element)),
            _ => NodeKind::Leaf(Box::new(Leaf {
                target,
                additive: behavior::additive(element),
                accumulate: element.text_of("accumulate") == Some("sum"),
                behavior: match recording::command(&self.sheet.source, element) {
                    Some(command) => Behavior::Media(command),
                    None => behavior::read(element).map_err(|warning| self.warnings.push(warning)).ok()?,
                },
            })),
        };
        let mut node = Node {
            id: NodeId(origin.key()),
            origin: Some(origin),
            role: role(element),
            preset: preset(element),
            timing: self.clock(element),
            kind,
            ..Node::default()
        };
        if !matches!(node.kind, NodeKind::Leaf(_)) {
            let children: Vec<_> = element.elements().filter(|child| !self.is_slide_transition(*child)).collect();
            node.children = children.into_iter().filter_map(|child| self.node(child, target)).collect();
        }
        if matches!(node.role, Some(Role::MainSequence | Role::InteractiveSequence)) {
            spell_clicks(&mut node);
        }
        Some(node)
    }

    /// The transition is a child of the root that begins with the page.
    pub fn is_slide_transition(&self, element: Element) -> bool {
        let is_page = |id: Option<&str>| id.is_some() && id == self.page.text_of("id");
        let in_root = element.parent().and_then(|parent| parent.parent()) == Some(self.page);
        in_root
            && element.name() == "par"
            && (element.text_of("begin").is_some_and(|begin| begin.ends_with(".begin"))
                || is_page(element.child("transitionFilter").text_of("targetElement")))
    }

    fn target(&self, element: Element) -> Option<Target> {
        let mut target = *self.targets.get(self.ids.get(element.text_of("targetElement")?)?)?;
        match element.text_of("sub-item") {
            Some("background") if target.part == Part::Whole => target.part = Part::Background,
            Some("text") if target.part == Part::Whole => target.part = Part::Text,
            _ => {}
        }
        Some(target)
    }

    fn clock(&mut self, element: Element) -> Timing {
        let span = |attribute| match element.text_of(attribute)? {
            "indefinite" => Some(Span::Indefinite),
            time => duration(time).map(Span::Time),
        };
        let share = |attribute| element.number(attribute).unwrap_or(0.0).clamp(0.0, 1.0);
        let fill = |attribute| match element.text_of(attribute)? {
            "remove" => Some(FillMode::Remove),
            "freeze" => Some(FillMode::Freeze),
            "hold" => Some(FillMode::Hold),
            "transition" => Some(FillMode::Transition),
            "auto" => Some(FillMode::Auto),
            _ => None,
        };
        let restart = |attribute| match element.text_of(attribute)? {
            "always" => Some(Restart::Always),
            "whenNotActive" => Some(Restart::WhenNotActive),
            "never" => Some(Restart::Never),
            _ => None,
        };
        let endless = (element.text_of("repeatCount") == Some("indefinite")).then_some(f64::INFINITY);
        // Despite their name, Impress's key splines are pairs of time and progress.
        let pairs = element.text_of("keySplines").unwrap_or_default().split(';').map(numbers);
        Timing {
            begin: self.conditions(element, "begin"),
            end: self.conditions(element, "end"),
            duration: span("dur"),
            repeat_count: endless.or(element.number("repeatCount")),
            repeat_duration: span("repeatDur"),
            accelerate: share("accelerate"),
            decelerate: share("decelerate"),
            eases_each_leaf: true,
            auto_reverse: element.flag("autoReverse") == Some(true),
            time_filter: pairs.filter(|pair| pair.len() == 2).map(|pair| (pair[0], pair[1])).collect(),
            fill: fill("fill"),
            fill_default: fill("fillDefault"),
            restart: restart("restart"),
            restart_default: restart("restartDefault"),
            end_sync: element.text_of("endsync").map(|child| match child {
                "first" => EndSync::First,
                "all" => EndSync::All,
                _ => EndSync::Last,
            }),
            ..Timing::default()
        }
    }

    fn conditions(&mut self, element: Element, attribute: &str) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for text in
            element.text_of(attribute).unwrap_or_default().split(';').map(str::trim).filter(|text| !text.is_empty())
        {
            match self.condition(text) {
                Some(condition) => conditions.push(condition),
                None => self.warnings.push(Warning::approximated(
                    "broken-condition",
                    format!("an effect's {attribute} condition {text:?} cannot be met, and is ignored"),
                )),
            }
        }
        conditions
    }

    /// An offset, or an event with an optional offset: `2s`, `next`, `id3.click+0.5s`.
    fn condition(&self, text: &str) -> Option<Condition> {
        if let Some(delay) = duration(text) {
            return Some(Condition { event: Event::Offset, delay });
        }
        let (event, delay) = match text.split_once('+') {
            Some((event, delay)) => (event.trim(), duration(delay)?),
            None => (text, Ticks::ZERO),
        };
        let (source, name) = event.rsplit_once('.').unwrap_or(("", event));
        let node = || self.ids.get(source).map(|origin| NodeId(origin.key()));
        let event = match name {
            "indefinite" => Event::Never,
            "next" => Event::Next,
            "previous" => Event::Previous,
            "stop-audio" => Event::StopAudio,
            "begin" | "beginEvent" => Event::Begin(node()?),
            "end" | "endEvent" => Event::End(node()?),
            "click" => Event::Click(self.shape_id(source)?),
            "doubleclick" => Event::DoubleClick(self.shape_id(source)?),
            "mouseover" => Event::MouseOver(self.shape_id(source)?),
            "mouseout" => Event::MouseOut(self.shape_id(source)?),
            _ => return None,
        };
        Some(Condition { event, delay })
    }
}

/// PowerPoint's ODP files start a click group at `indefinite`, as its own format does.
fn spell_clicks(sequence: &mut Node) {
    // Older files give the main sequence a length of zero, which Impress ignores.
    sequence.timing.duration = sequence.timing.duration.filter(|duration| *duration == Span::Indefinite);
    let conditions = sequence.children.iter_mut().flat_map(|group| &mut group.timing.begin);
    for condition in conditions.filter(|condition| condition.event == Event::Never) {
        condition.event = Event::Next;
    }
}

fn role(element: Element) -> Option<Role> {
    Some(match element.text_of("node-type")? {
        "timing-root" => Role::Root,
        "main-sequence" => Role::MainSequence,
        "interactive-sequence" => Role::InteractiveSequence,
        "on-click" => Role::OnClick,
        "with-previous" => Role::WithPrevious,
        "after-previous" => Role::AfterPrevious,
        _ => return None,
    })
}

fn preset(element: Element) -> Option<Preset> {
    let class = match element.text_of("preset-class")? {
        "entrance" => PresetClass::Entrance,
        "emphasis" => PresetClass::Emphasis,
        "exit" => PresetClass::Exit,
        "motion-path" => PresetClass::Path,
        "media-call" => PresetClass::Media,
        _ => PresetClass::Other,
    };
    let [id, subtype] = ["preset-id", "preset-sub-type"].map(|name| element.text_of(name).unwrap_or_default().into());
    Some(Preset { class, id, subtype })
}

fn iterate(element: Element) -> Iterate {
    Iterate {
        unit: match element.text_of("iterate-type") {
            Some("by-letter") => TextUnit::Letter,
            Some("by-word") => TextUnit::Word,
            _ => TextUnit::Paragraph,
        },
        interval: Interval::Time(element.text_of("iterate-interval").and_then(duration).unwrap_or_default()),
        backwards: false,
        body_takes_a_turn: true,
    }
}
