//! What an entry builds its leaves from, and the effect's node around them.

use std::collections::BTreeMap;

use kinedeck_model::timing::{
    Additive, AfterEffectStart, Attribute, Behavior, CalcMode, ColorSpace, Condition, Event, FillMode, Interval,
    Iterate, Key, Leaf, Node, NodeKind, Preset, PresetClass, Role, Span, Target, TextUnit, Timing, Value, Values,
};
use kinedeck_model::{Color, Deck, Ticks};
use kinedeck_picture::kurbo::Size;

use super::options::{EffectOptions, ParameterKind, Setting};
use super::{EffectError, Entry};
use crate::clock::{Clock, INSTANT};

const DIMMED: [u8; 3] = [0xa6; 3];

/// An entry with checked options. Asking for an option that it lacks gives zero or nothing.
pub struct Recipe {
    pub target: Target,
    /// In points.
    pub slide: Size,
    pub duration: Ticks,
    entry: &'static Entry,
    settings: BTreeMap<&'static str, Setting>,
}

impl Recipe {
    pub(super) fn new(
        entry: &'static Entry,
        options: &EffectOptions,
        target: Target,
        deck: &Deck,
    ) -> Result<Self, EffectError> {
        let effect = entry.name;
        let mut settings: BTreeMap<_, _> =
            entry.all_parameters().filter_map(|own| Some((own.name, own.usual()?))).collect();
        for (name, setting) in options {
            let Some(parameter) = entry.all_parameters().find(|own| own.name == name.replace('_', "-")) else {
                let known = entry.all_parameters().map(|own| own.name).collect();
                return Err(EffectError::UnknownOption { effect, name: name.clone(), known });
            };
            if !parameter.accepts(setting) {
                return Err(EffectError::BadOption { effect, name: parameter.name, expected: parameter.expected() });
            }
            settings.insert(parameter.name, setting.clone());
        }
        let slide = Size::new(deck.width.points(), deck.height.points());
        let mut recipe = Self { target, slide, duration: INSTANT, entry, settings };
        recipe.duration = Ticks::from_seconds(recipe.optional("duration").unwrap_or(entry.seconds));
        if Clock::new(&recipe.timing(), recipe.duration).is_absurd() {
            return Err(EffectError::BadOption { effect, name: "repeat", expected: "over within an hour".into() });
        }
        Ok(recipe)
    }

    pub fn optional(&self, name: &str) -> Option<f64> {
        if let Some(Setting::Number(number)) = self.settings.get(name) { Some(*number) } else { None }
    }

    pub fn number(&self, name: &str) -> f64 {
        self.optional(name).unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.settings.get(name) == Some(&Setting::Flag(true))
    }

    pub fn pair(&self, name: &str) -> Option<(f64, f64)> {
        if let Some(&Setting::Pair(x, y)) = self.settings.get(name) { Some((x, y)) } else { None }
    }

    pub fn text(&self, name: &str) -> &str {
        if let Some(Setting::Text(text)) = self.settings.get(name) { text } else { "" }
    }

    pub fn color(&self, name: &str) -> Value {
        Value::Color(Color::named(self.text(name)).unwrap_or(Color::rgb([0; 3])))
    }

    /// A leaf on the target that lasts the whole duration, and holds its last value.
    pub fn leaf(&self, behavior: Behavior) -> Node {
        let leaf = Leaf { target: Some(self.target), additive: Additive::Replace, accumulate: false, behavior };
        let timing =
            Timing { duration: Some(Span::Time(self.duration)), fill: Some(FillMode::Hold), ..Timing::default() };
        Node { timing, kind: NodeKind::Leaf(Box::new(leaf)), ..Node::default() }
    }

    /// Moves a leaf to this span of the duration, given as shares.
    pub fn during(&self, from: f64, to: f64, mut leaf: Node) -> Node {
        let (begin, end) = (self.duration.scaled(from), self.duration.scaled(to));
        (leaf.timing.begin, leaf.timing.duration) = (after(begin), Some(Span::Time((end - begin).max(INSTANT))));
        leaf
    }

    pub fn set(&self, attribute: Attribute, to: Value) -> Node {
        self.leaf(Behavior::Set { attribute, to })
    }

    /// Shows the target at the start, or hides it at the end.
    pub fn visibility(&self, shown: bool) -> Node {
        let mut leaf = self.during(0.0, 0.0, self.set(Attribute::Visibility, Value::Flag(shown)));
        leaf.timing.begin = after(if shown { Ticks::ZERO } else { self.duration - INSTANT });
        leaf
    }

    pub fn to(&self, attribute: Attribute, to: Value) -> Node {
        self.animate(attribute, Values { to: Some(to), ..Values::default() })
    }

    pub fn by(&self, attribute: Attribute, by: Value) -> Node {
        self.animate(attribute, Values { by: Some(by), ..Values::default() })
    }

    /// Through `values`, each at its share of the duration.
    pub fn keys(&self, attribute: Attribute, values: impl IntoIterator<Item = (f64, Value)>) -> Node {
        let keys = values.into_iter().map(|(time, value)| Key { time, value, formula: None }).collect();
        self.animate(attribute, Values { keys, ..Values::default() })
    }

    /// By a formula of `$`, which runs from 0 to 1.
    pub fn formula(&self, attribute: Attribute, formula: &str) -> Node {
        let key = |time, formula| Key { time, value: Value::Number(time), formula };
        let keys = vec![key(0.0, Some(formula.into())), key(1.0, None)];
        self.animate(attribute, Values { keys, ..Values::default() })
    }

    fn animate(&self, attribute: Attribute, values: Values) -> Node {
        let is_flag = matches!(values.keys.first(), Some(Key { value: Value::Flag(_), .. }));
        let calc_mode = if is_flag { CalcMode::Discrete } else { CalcMode::Linear };
        let color_space = match values.by {
            Some(Value::ColorOffset(_)) => ColorSpace::Hsl { clockwise: true },
            _ => ColorSpace::Rgb,
        };
        self.leaf(Behavior::Animate { attribute, values, calc_mode, color_space })
    }

    pub fn class(&self) -> PresetClass {
        self.entry.class
    }

    /// PowerPoint's number for the choices made.
    pub fn subtype(&self) -> u32 {
        let chosen = self.entry.parameters.iter().filter_map(|parameter| match parameter.kind {
            ParameterKind::Choice(choices) => choices.iter().find(|(name, _)| *name == self.text(parameter.name)),
            _ => None,
        });
        chosen.map(|(_, subtype)| subtype).sum()
    }

    pub(super) fn effect(&self) -> Node {
        let role = match self.text("start") {
            "with-previous" => Role::WithPrevious,
            "after-previous" => Role::AfterPrevious,
            _ => Role::OnClick,
        };
        let subtype = self.subtype().to_string();
        Node {
            role: Some(role),
            preset: Some(Preset { class: self.entry.class, id: self.entry.preset.into(), subtype }),
            timing: self.timing(),
            kind: self.iteration().map_or(NodeKind::Parallel, NodeKind::Iterate),
            children: (self.entry.build)(self),
            after_effects: self.after_effect().into_iter().collect(),
            ..Node::default()
        }
    }

    fn timing(&self) -> Timing {
        let (ease_in, ease_out) = (self.number("ease-in"), self.number("ease-out"));
        let until_click =
            (self.text("repeat") == "until-click").then_some(Condition { event: Event::Next, delay: Ticks::ZERO });
        Timing {
            begin: after(Ticks::from_seconds(self.number("delay"))),
            end: until_click.into_iter().collect(),
            repeat_count: Some(self.optional("repeat").unwrap_or(f64::INFINITY)).filter(|count| *count != 1.0),
            accelerate: ease_in / (ease_in + ease_out).max(1.0),
            decelerate: ease_out / (ease_in + ease_out).max(1.0),
            auto_reverse: self.flag("auto-reverse"),
            fill: Some(FillMode::Hold),
            ..Timing::default()
        }
    }

    fn iteration(&self) -> Option<Iterate> {
        let (unit, usual_seconds) = match self.text("by") {
            "paragraph" => (TextUnit::Paragraph, self.duration.seconds().max(0.5)),
            "word" => (TextUnit::Word, 0.15),
            "letter" => (TextUnit::Letter, 0.05),
            _ => return None,
        };
        let interval = Interval::Time(Ticks::from_seconds(self.optional("interval").unwrap_or(usual_seconds)));
        Some(Iterate { unit, interval, backwards: false, body_takes_a_turn: false })
    }

    fn after_effect(&self) -> Option<(AfterEffectStart, Node)> {
        let hide = || self.set(Attribute::Visibility, Value::Flag(false));
        let (start, mut leaf) = match self.text("then") {
            "hide" => (AfterEffectStart::EffectEnd, hide()),
            "hide-on-click" => (AfterEffectStart::NextClick, hide()),
            "dim-on-click" => (AfterEffectStart::NextClick, self.to(Attribute::Dim, Value::Color(Color::rgb(DIMMED)))),
            _ => return None,
        };
        leaf.timing.duration = Some(Span::Time(INSTANT));
        Some((start, leaf))
    }
}

fn after(delay: Ticks) -> Vec<Condition> {
    vec![Condition { event: Event::Offset, delay }]
}

/// The leaf builds on what lies under it.
pub fn combined(additive: Additive, mut node: Node) -> Node {
    if let NodeKind::Leaf(leaf) = &mut node.kind {
        leaf.additive = additive;
    }
    node
}

/// The leaf's value goes when it ends.
pub fn passing(mut node: Node) -> Node {
    node.timing.fill = Some(FillMode::Remove);
    node
}
