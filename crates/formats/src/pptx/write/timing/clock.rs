//! `p:cTn`: when a node plays, and its labels.

use kinedeck_model::Ticks;
use kinedeck_model::timing::{
    Condition, EndSync, Event, FillMode, Interval, Iterate, Node, NodeId, NodeKind, PresetClass, Restart, Role, Span,
    TextUnit,
};

use super::TimingWriter;
use crate::pptx::write::drawing::{New, around, on, valued};
use crate::pptx::write::merge::Slots;
use crate::pptx::write::numbers::Numbers;
use crate::write::{Xml, presets};

/// Where a node stands, which decides how PowerPoint spells its start.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Root,
    UnderRoot,
    /// A child of the main sequence, or of one that a trigger moves on.
    Group {
        sequence: NodeId,
        is_first: bool,
        is_triggered: bool,
    },
    /// An after-effect of this effect.
    After(NodeId),
    AtNextClick,
    Other,
}

impl Place {
    pub fn of_child(parent: &Node, index: usize) -> Self {
        match parent.role {
            Some(role @ (Role::MainSequence | Role::InteractiveSequence)) => {
                Self::Group { sequence: parent.id, is_first: index == 0, is_triggered: role != Role::MainSequence }
            }
            Some(Role::Root) => Self::UnderRoot,
            _ => Self::Other,
        }
    }
}

pub fn milliseconds(time: Ticks) -> u32 {
    (time.seconds() * 1000.0).round() as u32
}

const fn at_once(event: Event) -> Condition {
    Condition { event, delay: Ticks::ZERO }
}

fn span(span: Span) -> String {
    match span {
        Span::Time(time) => milliseconds(time).to_string(),
        Span::Indefinite => "indefinite".into(),
    }
}

/// Impress gives the trigger to each group of the sequence instead.
fn trigger(sequence: &Node) -> &[Condition] {
    match (&sequence.timing.begin[..], sequence.children.first()) {
        ([], Some(first)) => &first.timing.begin,
        (own, _) => own,
    }
}

fn start(node: &Node, place: Place) -> Vec<Condition> {
    let begin = &node.timing.begin[..];
    match (place, begin) {
        (Place::Group { is_triggered: true, is_first: true, .. }, _) => vec![at_once(Event::Offset)],
        (Place::Group { is_triggered: true, .. }, _)
        | (Place::Group { .. }, [Condition { event: Event::Next, .. }]) => {
            vec![at_once(Event::Never)]
        }
        (
            Place::Group { sequence, is_first: true, .. },
            [] | [Condition { event: Event::Offset, delay: Ticks::ZERO }],
        ) => {
            vec![at_once(Event::Never), at_once(Event::Begin(sequence))]
        }
        (Place::After(effect), []) => vec![at_once(Event::End(effect))],
        _ if node.role == Some(Role::InteractiveSequence) => trigger(node).to_vec(),
        (Place::Group { .. } | Place::Other, []) if matches!(node.kind, NodeKind::Parallel | NodeKind::Iterate(_)) => {
            vec![at_once(Event::Offset)]
        }
        _ => begin.to_vec(),
    }
}

impl TimingWriter<'_> {
    /// Less its id, its build and its children.
    pub(super) fn clock(&self, node: &Node, place: Place, numbers: &Numbers) -> New {
        let timing = &node.timing;
        let share = |share: f64| (share > 0.0).then(|| self.part.percentage(share.min(1.0)));
        let is_endless = place == Place::Root || node.role == Some(Role::MainSequence);
        let is_triggered = node.role == Some(Role::InteractiveSequence);
        let preset = node.preset.as_ref().map(presets::as_powerpoint);
        let class = preset.as_ref().map(|preset| match preset.class {
            PresetClass::Entrance => "entr",
            PresetClass::Emphasis => "emph",
            PresetClass::Exit => "exit",
            PresetClass::Path => "path",
            PresetClass::Media => "mediacall",
            PresetClass::Other => "verb",
        });
        let role = node.role.or((place == Place::Root).then_some(Role::Root)).map(|role| match role {
            Role::Root => "tmRoot",
            Role::MainSequence => "mainSeq",
            Role::InteractiveSequence => "interactiveSeq",
            Role::OnClick => "clickEffect",
            Role::WithPrevious => "withEffect",
            Role::AfterPrevious => "afterEffect",
        });
        let fill = timing.fill.or(is_triggered.then_some(FillMode::Hold)).and_then(|fill| match fill {
            FillMode::Remove => Some("remove"),
            FillMode::Freeze => Some("freeze"),
            FillMode::Hold => Some("hold"),
            FillMode::Transition => Some("transition"),
            FillMode::Auto => None,
        });
        let usual_restart =
            (place == Place::Root).then_some(Restart::Never).or(is_triggered.then_some(Restart::WhenNotActive));
        let restart = timing.restart.or(usual_restart).map(|restart| match restart {
            Restart::Always => "always",
            Restart::WhenNotActive => "whenNotActive",
            Restart::Never => "never",
        });
        let end_sync = timing.end_sync.or(is_triggered.then_some(EndSync::All)).map(|child| {
            let child = match child {
                EndSync::First => "first",
                EndSync::Last => "last",
                EndSync::All => "all",
            };
            around("p:endSync", valued("p:rtn", child)).with("evt", "end").with("delay", 0)
        });
        let repeats = timing.repeat_count.map(|count| {
            if count.is_finite() { ((count * 1000.0).round() as u32).to_string() } else { "indefinite".into() }
        });
        let pairs: Vec<_> = timing.time_filter.iter().map(|(time, progress)| format!("{time},{progress}")).collect();
        let master = match place {
            Place::After(_) => Some("sameClick"),
            Place::AtNextClick => Some("nextClick"),
            _ => None,
        };
        let bounce = node.children.iter().map(|leaf| leaf.timing.bounce_end).fold(0.0, f64::max);
        Xml::new("p:cTn")
            .with("id", "")
            .with_optional("presetID", preset.as_ref().map(|preset| &preset.id))
            .with_optional("presetClass", class)
            .with_optional("presetSubtype", preset.as_ref().map(|preset| preset.subtype.parse().unwrap_or(0)))
            .with_optional("dur", timing.duration.or(is_endless.then_some(Span::Indefinite)).map(span))
            .with_optional("repeatCount", repeats)
            .with_optional("repeatDur", timing.repeat_duration.map(span))
            .with_optional("spd", timing.speed.map(|speed| self.part.percentage(speed)))
            .with_optional("accel", share(timing.accelerate))
            .with_optional("decel", share(timing.decelerate))
            .with_optional("autoRev", on(timing.auto_reverse))
            .with_optional("restart", restart)
            .with_optional("fill", fill)
            .with_optional("tmFilter", (!pairs.is_empty()).then(|| pairs.join("; ")))
            .with_optional("evtFilter", is_triggered.then_some("cancelBubble"))
            .with_optional("display", master.map(|_| 0))
            .with_optional("masterRel", master)
            .with_optional("afterEffect", master.map(|_| 1))
            .with_optional("nodeType", role)
            .with_optional("p14:presetBounceEnd", preset.as_ref().and(share(bounce)))
            .with_children(self.conditions("p:stCondLst", &start(node, place), numbers))
            .with_children(self.conditions("p:endCondLst", &timing.end, numbers))
            .with_children(end_sync)
            .with_children(if let NodeKind::Iterate(iterate) = node.kind { Some(self.iterate(iterate)) } else { None })
    }

    /// What moves a sequence on, and back.
    pub(super) fn patch_sequence(&self, xml: &mut Xml, sequence: &Node) {
        let (previous, next) = match sequence.role {
            Some(Role::MainSequence) => (&[at_once(Event::Previous)][..], &[at_once(Event::Next)][..]),
            Some(Role::InteractiveSequence) => (&[][..], trigger(sequence)),
            _ => return,
        };
        xml.set("concurrent", 1);
        xml.set("nextAc", "seek");
        xml.put("prevCondLst", self.conditions("p:prevCondLst", previous, self.numbers));
        xml.put("nextCondLst", self.conditions("p:nextCondLst", next, self.numbers));
    }

    fn conditions(&self, name: &str, conditions: &[Condition], numbers: &Numbers) -> Option<New> {
        let never = || Xml::new("p:cond").with("delay", "indefinite");
        let each = conditions.iter().map(|condition| self.condition(*condition, numbers).unwrap_or_else(never));
        (!conditions.is_empty()).then(|| Xml::new(name).with_children(each))
    }

    /// `None` if it can never be met.
    fn condition(&self, condition: Condition, numbers: &Numbers) -> Option<New> {
        let slide = || Some(around("p:tgtEl", Xml::new("p:sldTgt")));
        let node = |node| Some(valued("p:tn", self.label(node)));
        let shape = |shape| Some(around("p:tgtEl", Xml::new("p:spTgt").with("spid", numbers.of(shape)?)));
        let (event, subject) = match condition.event {
            Event::Never => return None,
            Event::Offset => (None, None),
            Event::Next => (Some("onNext"), slide()),
            Event::Previous => (Some("onPrev"), slide()),
            Event::StopAudio => (Some("onStopAudio"), slide()),
            Event::Begin(other) => (Some("onBegin"), node(other)),
            Event::End(other) => (Some("end"), node(other)),
            Event::Click(id) => (Some("onClick"), Some(shape(id)?)),
            Event::DoubleClick(id) => (Some("onDblClick"), Some(shape(id)?)),
            Event::MouseOver(id) => (Some("onMouseOver"), Some(shape(id)?)),
            Event::MouseOut(id) => (Some("onMouseOut"), Some(shape(id)?)),
        };
        let xml = Xml::new("p:cond").with_optional("evt", event);
        Some(xml.with("delay", milliseconds(condition.delay)).with_children(subject))
    }

    fn iterate(&self, iterate: Iterate) -> New {
        let unit = match iterate.unit {
            TextUnit::Paragraph => "el",
            TextUnit::Word => "wd",
            TextUnit::Letter => "lt",
        };
        let interval = match iterate.interval {
            Interval::Time(time) => valued("p:tmAbs", milliseconds(time)),
            Interval::ShareOfDuration(share) => valued("p:tmPct", self.part.percentage(share.max(0.0))),
        };
        around("p:iterate", interval).with("type", unit).with_optional("backwards", on(iterate.backwards))
    }
}
