//! The values that one leaf gives one channel: keys, formulas, `from`, `to` and `by`.

use kinedeck_model::Color;
use kinedeck_model::formula::Formula;
use kinedeck_model::timing::{Additive, CalcMode, ColorSpace, Leaf, Value, Values};

use crate::clock::Progress;
use crate::quantity::{self, Channel, Contribution, Quantity, mix, number, offset, sum, times};

/// The centre's x and y, the width and the height, as fractions of the slide.
pub type Frame = [f64; 4];

/// What formulas call the authored frame, and the frame as the leaf finds it.
const AUTHORED: [&str; 4] = ["x", "y", "width", "height"];
const FOUND: [&str; 4] = ["ppt_x", "ppt_y", "ppt_w", "ppt_h"];

/// The actor as a leaf finds it when it starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Found {
    pub value: Quantity,
    pub frame: Frame,
}

/// What a curve's values depend on.
pub struct Setting<'a> {
    pub authored: Frame,
    pub found: Found,
    pub color: &'a dyn Fn(&Color) -> kinedeck_picture::Color,
}

#[derive(Debug)]
pub struct Curve {
    pub channel: Channel,
    /// It reads [`Setting::found`].
    pub looks_back: bool,
    /// The names that values of [`Channel::FontFamily`] stand for.
    pub families: Vec<String>,
    form: Form,
    discrete: bool,
    space: ColorSpace,
    additive: Additive,
    accumulate: bool,
}

#[derive(Debug)]
enum Form {
    /// Never empty, and in order of time.
    Keys(Vec<Key>),
    To(Term),
    By {
        from: Option<Term>,
        by: Term,
    },
}

#[derive(Debug)]
struct Key {
    time: f64,
    value: Term,
    formula: Option<Formula>,
}

#[derive(Debug)]
enum Term {
    Fixed(Quantity),
    Formula(Formula),
    Color(Color),
}

impl Curve {
    /// The error says what is wrong with the values.
    pub fn new(
        leaf: &Leaf,
        channel: Channel,
        values: &Values,
        mode: CalcMode,
        space: ColorSpace,
    ) -> Result<Self, String> {
        let mut curve = Self {
            channel,
            looks_back: false,
            families: Vec::new(),
            form: Form::Keys(Vec::new()),
            discrete: mode == CalcMode::Discrete || channel.is_stepped(),
            space: if channel.is_color() { space } else { ColorSpace::Rgb },
            additive: if channel.is_stepped() { Additive::Replace } else { leaf.additive },
            accumulate: leaf.accumulate && !channel.is_stepped() && !channel.is_color(),
        };
        curve.form = curve.form(values)?;
        if let (Form::Keys(keys), CalcMode::Paced) = (&mut curve.form, mode) {
            space_by_distance(keys);
        }
        Ok(curve)
    }

    /// It gives one value for as long as it lasts.
    pub fn is_constant(&self) -> bool {
        matches!(&self.form, Form::Keys(keys) if keys.len() == 1) && !self.accumulate
    }

    /// The value of a constant flag.
    pub fn flag(&self) -> Option<bool> {
        match &self.form {
            Form::Keys(keys) if self.is_constant() => Some(matches!(keys[0].value, Term::Fixed([1.0, ..]))),
            _ => None,
        }
    }

    /// `None` where a formula has no finite value.
    pub fn at(&self, progress: Progress, setting: &Setting) -> Option<Contribution> {
        let repeats = if self.accumulate { progress.repeats } else { 0.0 };
        let share = if self.discrete { (progress.share + 0.5).floor().min(1.0) } else { progress.share };
        let value = match &self.form {
            Form::Keys(keys) if repeats == 0.0 => self.between(keys, progress.share, setting)?,
            Form::Keys(keys) => {
                sum(self.between(keys, progress.share, setting)?, times(self.between(keys, 1.0, setting)?, repeats))
            }
            Form::To(to) if share == 1.0 => return to.value(setting).map(Contribution::Replace),
            Form::To(to) => return Some(Contribution::Blend { to: to.value(setting)?, share, space: self.space }),
            Form::By { from, by } => {
                let step = times(by.value(setting)?, share + repeats);
                match (from, self.additive) {
                    (Some(from), _) => offset(from.value(setting)?, step, self.space),
                    (None, Additive::Replace) => offset(setting.found.value, step, self.space),
                    (None, Additive::Sum) => return Some(Contribution::Offset(step, self.space)),
                    (None, Additive::Multiply) => step.map(|part| 1.0 + part),
                }
            }
        };
        Some(match self.additive {
            Additive::Replace => Contribution::Replace(value),
            Additive::Sum => Contribution::Sum(value),
            Additive::Multiply => Contribution::Product(value),
        })
    }

    fn between(&self, keys: &[Key], share: f64, setting: &Setting) -> Option<Quantity> {
        let passed = keys.partition_point(|key| key.time <= share).saturating_sub(1);
        let first = if self.discrete { passed } else { passed.min(keys.len().saturating_sub(2)) };
        let from = &keys[first];
        let value = match keys.get(first + 1).filter(|_| !self.discrete) {
            None => from.value.value(setting)?,
            Some(to) => {
                let within = if to.time > from.time { (share - from.time) / (to.time - from.time) } else { 1.0 };
                let within = within.clamp(0.0, if share > 1.0 && to.time == 1.0 { f64::INFINITY } else { 1.0 });
                mix(from.value.value(setting)?, to.value.value(setting)?, within, self.space)
            }
        };
        from.formula.as_ref().map_or(Some(value), |formula| evaluate(formula, value[0], setting))
    }

    fn form(&mut self, values: &Values) -> Result<Form, String> {
        let mut keys = Vec::new();
        let mut time = 0.0;
        for key in &values.keys {
            time = key.time.max(time).min(1.0);
            let formula = key.formula.as_deref().map(|text| self.formula(text)).transpose()?;
            keys.push(Key { time, value: self.term(&key.value)?, formula });
        }
        if !keys.is_empty() {
            return Ok(Form::Keys(keys));
        }
        let [from, to, by] =
            [&values.from, &values.to, &values.by].map(|value| value.as_ref().map(|value| self.term(value)));
        let key = |time, value| Key { time, value, formula: None };
        Ok(match (from.transpose()?, to.transpose()?, by.transpose()?) {
            (Some(from), Some(to), _) => {
                Form::Keys(vec![key(0.0, from), key(if self.discrete { 0.5 } else { 1.0 }, to)])
            }
            (None, Some(to), _) if self.channel.is_stepped() => Form::Keys(vec![key(0.0, to)]),
            (None, Some(to), _) => Form::To(to),
            (from, None, Some(by)) => {
                self.looks_back |= from.is_none() && self.additive == Additive::Replace;
                Form::By { from, by }
            }
            (Some(from), None, None) => Form::Keys(vec![key(0.0, from)]),
            (None, None, None) => return Err("it has no values".into()),
        })
    }

    fn term(&mut self, value: &Value) -> Result<Term, String> {
        let fixed = match (value, self.channel) {
            (Value::Text(name), Channel::FontFamily) => {
                self.families.push(name.clone());
                number(self.families.len() as f64 - 1.0)
            }
            (Value::Color(color), channel) if channel.is_color() => return Ok(Term::Color(color.clone())),
            (&Value::ColorOffset([first, second, third]), channel) if channel.is_color() => [first, second, third, 0.0],
            (Value::Text(text), _) => return Err(format!("the value {text:?} cannot be read")),
            (_, channel) if channel.is_color() => return Err("a value is not a colour".into()),
            (Value::Formula(text), _) => return self.formula(text).map(Term::Formula),
            (&Value::Number(value), _) => [value, value, 0.0, 0.0],
            (&Value::Pair(x, y), _) => [x, y, 0.0, 0.0],
            (&Value::Flag(on), _) => number(f64::from(on)),
            (Value::Color(_) | Value::ColorOffset(_), _) => return Err("a colour stands where a number should".into()),
        };
        fixed.iter().all(|part| part.is_finite()).then_some(Term::Fixed(fixed)).ok_or("a value is not finite".into())
    }

    fn formula(&mut self, text: &str) -> Result<Formula, String> {
        let formula = Formula::parse(text).map_err(|error| error.to_string())?;
        let mut is_ever_finite = false;
        for probe in [0.37, 0.81] {
            let value = formula.evaluate(&mut |name| {
                self.looks_back |= FOUND.contains(&name);
                (name == "$" || AUTHORED.contains(&name) || FOUND.contains(&name)).then_some(probe)
            });
            is_ever_finite |= value.map_err(|error| error.to_string())?.is_finite();
        }
        is_ever_finite.then_some(formula).ok_or_else(|| format!("the formula {text:?} has no finite value"))
    }
}

impl Term {
    fn value(&self, setting: &Setting) -> Option<Quantity> {
        match self {
            Self::Fixed(value) => Some(*value),
            Self::Formula(formula) => evaluate(formula, 0.0, setting),
            Self::Color(color) => Some(quantity::from_color((setting.color)(color))),
        }
    }
}

fn evaluate(formula: &Formula, interpolated: f64, setting: &Setting) -> Option<Quantity> {
    let value = formula.evaluate(&mut |name| {
        let part = |names: [&str; 4], frame: Frame| names.iter().position(|known| *known == name).map(|at| frame[at]);
        part(AUTHORED, setting.authored).or_else(|| part(FOUND, setting.found.frame)).or(Some(interpolated))
    });
    value.ok().filter(|value| value.is_finite()).map(|value| [value, value, 0.0, 0.0])
}

/// Gives the keys the times at which the value changes at an even rate. Formulas have no distance, and keep theirs.
fn space_by_distance(keys: &mut [Key]) {
    let point = |key: &Key| if let Term::Fixed([x, y, ..]) = key.value { Some((x, y)) } else { None };
    let Some(points) = keys.iter().map(point).collect::<Option<Vec<_>>>() else { return };
    let mut distances = vec![0.0];
    for pair in points.windows(2) {
        distances.push(distances[distances.len() - 1] + libm::hypot(pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
    }
    let total = distances[distances.len() - 1];
    if total.is_normal() {
        keys.iter_mut().zip(distances).for_each(|(key, distance)| key.time = distance / total);
    }
}
