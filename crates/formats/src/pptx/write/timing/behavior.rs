//! The leaves of the timing tree, and what they act on.

use kinedeck_model::timing::{
    Additive, Attribute, Behavior, CalcMode, ColorSpace, Filter, Leaf, Node, NodeKind, Part, Target, Value, Values,
};
use kinedeck_model::{MediaCommand, Warning};
use kurbo::{BezPath, CubicBez, PathEl, Point, QuadBez};

use super::{TimingWriter, value};
use crate::pptx::timing::filter::WIPES;
use crate::pptx::write::drawing::{New, angle, around};
use crate::pptx::write::numbers::Numbers;
use crate::write::Xml;

/// The element that a node is written as; `None` for one that cannot be written anew.
pub fn name(node: &Node) -> Option<&'static str> {
    let leaf = match &node.kind {
        NodeKind::Parallel | NodeKind::Iterate(_) => return Some("p:par"),
        NodeKind::Sequence => return Some("p:seq"),
        NodeKind::Leaf(leaf) => leaf,
    };
    Some(match &leaf.behavior {
        Behavior::Set { .. } => "p:set",
        Behavior::Animate { attribute: Attribute::Scale, .. } => "p:animScale",
        Behavior::Animate { attribute, values, .. } if values.keys.is_empty() => match attribute {
            Attribute::Rotation if ends(values).all(|(_, value)| matches!(value, Value::Number(_))) => "p:animRot",
            _ if value::is_color(attribute) => "p:animClr",
            _ => "p:anim",
        },
        Behavior::Animate { .. } => "p:anim",
        Behavior::Motion { .. } => "p:animMotion",
        Behavior::Filter { .. } => "p:animEffect",
        Behavior::Media(MediaCommand::Play(_) | MediaCommand::TogglePause | MediaCommand::Stop) => "p:cmd",
        Behavior::Media(_) | Behavior::Physics(_) | Behavior::Instrument(_) => return None,
    })
}

/// In the schema's order.
fn ends(values: &Values) -> impl Iterator<Item = (&'static str, &Value)> {
    [("by", &values.by), ("from", &values.from), ("to", &values.to)]
        .into_iter()
        .filter_map(|(end, value)| Some((end, value.as_ref()?)))
}

/// A `p:tgtEl`; `None` for a shape that has no number.
pub fn target(target: Target, numbers: &Numbers) -> Option<New> {
    let range = |name, start, end| around("p:txEl", Xml::new(name).with("st", start).with("end", end));
    let detail = match target.part {
        Part::Background => Some(Xml::new("p:bg")),
        Part::Text => Some(range("p:charRg", u32::MAX, u32::MAX)),
        Part::Paragraphs { first, last } => Some(range("p:pRg", first, last)),
        Part::Characters { start, end } => Some(range("p:charRg", start, end)),
        Part::Graphic { series, category } => {
            let (step, unused) = match (series, category) {
                (None, None) => ("gridLegend", -3),
                (Some(_), None) => ("series", -4),
                (None, Some(_)) => ("category", -4),
                (Some(_), Some(_)) => ("ptInSeries", -4),
            };
            let [series, category] = [series, category].map(|index| index.map_or(unused, i64::from));
            let part =
                Xml::new("a:chart").with("seriesIdx", series).with("categoryIdx", category).with("bldStep", step);
            Some(around("p:graphicEl", part))
        }
        Part::Whole => None,
    };
    Some(around("p:tgtEl", Xml::new("p:spTgt").with("spid", numbers.of(target.shape)?).with_children(detail)))
}

impl TimingWriter<'_> {
    /// A node's element, less its clock and its target. `None` comes with a loss.
    pub(super) fn behavior(&self, node: &Node) -> Option<New> {
        let Some(name) = name(node) else {
            self.part.lose(Warning::dropped("effect", "a simulation is left out"));
            return None;
        };
        let NodeKind::Leaf(leaf) = &node.kind else { return Some(Xml::new(name)) };
        let bounce = (node.timing.bounce_end > 0.0).then(|| self.part.percentage(node.timing.bounce_end));
        let xml = around(name, common(name, leaf)).with_optional("p14:bounceEnd", bounce);
        Some(match &leaf.behavior {
            Behavior::Set { attribute, to } => xml.with_child(around("p:to", self.variant(attribute, to))),
            Behavior::Animate { attribute, values, calc_mode, color_space } => match name {
                "p:animRot" => ends(values).fold(xml, |xml, (end, value)| {
                    xml.with_optional(
                        end,
                        if let Value::Number(degrees) = value { Some(angle(*degrees)) } else { None },
                    )
                }),
                "p:animScale" => xml.with_children(ends(values).filter_map(|(end, value)| self.scale(end, value))),
                "p:animClr" => self.color_change(xml, values, *color_space),
                _ => self.animation(xml, attribute, values, *calc_mode),
            },
            Behavior::Motion { path, from_slide_origin } => {
                let origin = if *from_slide_origin { "parent" } else { "layout" };
                xml.with("origin", origin).with("path", motion_path(path)).with("pathEditMode", "relative")
            }
            Behavior::Filter { filter, reveals } => {
                xml.with("transition", if *reveals { "in" } else { "out" }).with("filter", self.filter(filter))
            }
            Behavior::Media(command) => xml.with("type", "call").with("cmd", call(command)),
            Behavior::Physics(_) | Behavior::Instrument(_) => xml,
        })
    }

    /// The model's `by` adds, and PowerPoint's multiplies.
    fn scale(&self, end: &str, value: &Value) -> Option<New> {
        let Value::Pair(x, y) = *value else { return None };
        let factor = |amount: f64| self.part.percentage(if end == "by" { amount + 1.0 } else { amount });
        Some(Xml::new(&format!("p:{end}")).with("x", factor(x)).with("y", factor(y)))
    }

    fn color_change(&self, xml: New, values: &Values, space: ColorSpace) -> New {
        let share = |amount: f64| self.part.percentage(amount.clamp(-1.0, 1.0));
        let end = |(end, value): (&str, &Value)| match (end, value) {
            ("by", &Value::ColorOffset([first, second, third])) => Some(around(
                "p:by",
                match space {
                    ColorSpace::Rgb => {
                        Xml::new("p:rgb").with("r", share(first)).with("g", share(second)).with("b", share(third))
                    }
                    _ => Xml::new("p:hsl").with("h", angle(first)).with("s", share(second)).with("l", share(third)),
                },
            )),
            ("from" | "to", Value::Color(color)) => Some(self.part.colored(&format!("p:{end}"), color)),
            _ => None,
        };
        xml.with("clrSpc", if space == ColorSpace::Rgb { "rgb" } else { "hsl" })
            .with("dir", if space == (ColorSpace::Hsl { clockwise: false }) { "ccw" } else { "cw" })
            .with_children(ends(values).filter_map(end))
    }

    fn animation(&self, xml: New, attribute: &Attribute, values: &Values, mode: CalcMode) -> New {
        let keys = values.keys.iter().map(|key| {
            around("p:tav", around("p:val", self.variant(attribute, &key.value)))
                .with("tm", self.part.percentage(key.time.clamp(0.0, 1.0)))
                .with_optional("fmla", key.formula.as_deref().map(value::formula))
        });
        ends(values)
            .fold(xml, |xml, (end, value)| xml.with(end, value::text(attribute, value)))
            .with("calcmode", if mode == CalcMode::Discrete { "discrete" } else { "lin" })
            .with("valueType", value::kind(attribute))
            .with_children((!values.keys.is_empty()).then(|| Xml::new("p:tavLst").with_children(keys)))
    }

    fn filter(&self, filter: &Filter) -> &'static str {
        let wipe = match *filter {
            Filter::Fade => return "fade",
            Filter::Slide(x, y) if x.abs() > y.abs() => {
                return if x < 0.0 { "slide(fromLeft)" } else { "slide(fromRight)" };
            }
            Filter::Slide(_, y) => return if y < 0.0 { "slide(fromTop)" } else { "slide(fromBottom)" },
            Filter::Wipe(ref wipe) => wipe,
        };
        let mut of_kind = WIPES.iter().filter(|(_, _, kind, _)| *kind == wipe.kind);
        let exact = of_kind.clone().find(|(.., subtype)| *subtype == wipe.subtype || wipe.kind == "dissolve");
        if exact.is_none_or(|(_, backward, ..)| wipe.reverse && backward.is_empty()) {
            self.part
                .approximate("effect-wipe", format!("the wipe {:?} becomes the nearest of PowerPoint's", wipe.kind));
        }
        match exact.or_else(|| of_kind.next()) {
            Some((forward, backward, ..)) => {
                if wipe.reverse && !backward.is_empty() {
                    backward
                } else {
                    forward
                }
            }
            None if wipe.kind.contains("lock") || wipe.kind.contains("Sweep") => "wheel(1)",
            None => "dissolve",
        }
    }
}

fn call(command: &MediaCommand) -> String {
    match command {
        MediaCommand::Play(Some(from)) => format!("playFrom({:?})", from.seconds()),
        MediaCommand::Play(None) => "play".into(),
        MediaCommand::TogglePause => "togglePause".into(),
        _ => "stop".into(),
    }
}

/// The `p:cBhvr`, less its clock and its target.
fn common(element: &str, leaf: &Leaf) -> New {
    let attribute = match &leaf.behavior {
        Behavior::Set { attribute, .. } | Behavior::Animate { attribute, .. } if element != "p:animScale" => {
            Some(attribute)
        }
        _ => None,
    };
    let names = match leaf.behavior {
        Behavior::Motion { .. } => vec!["ppt_x", "ppt_y"],
        _ => attribute.map(|attribute| value::name(attribute, element)).into_iter().collect(),
    };
    let additive = match leaf.additive {
        Additive::Sum => Some("sum"),
        Additive::Multiply if element != "p:animScale" => Some("mult"),
        _ => matches!(attribute, Some(Attribute::X | Attribute::Y)).then_some("base"),
    };
    let list = Xml::new("p:attrNameLst").with_children(names.iter().map(|name| Xml::new("p:attrName").with_text(name)));
    Xml::new("p:cBhvr")
        .with_optional("additive", additive)
        .with_optional("accumulate", leaf.accumulate.then_some("always"))
        .with_optional("override", attribute.is_some_and(value::is_of_text).then_some("childStyle"))
        .with_children((!names.is_empty()).then_some(list))
}

/// PowerPoint knows only `M`, `L`, `C` and `Z`, each set off by spaces, and ends a path with `E`.
fn motion_path(path: &str) -> String {
    let is_known =
        |word: &str| word.parse::<f64>().is_ok() || matches!(word, "M" | "L" | "C" | "Z" | "m" | "l" | "c" | "z");
    if path.split_whitespace().all(is_known) {
        return format!("{path} E");
    }
    let (mut written, mut at) = (String::new(), Point::ZERO);
    for element in BezPath::from_svg(path).unwrap_or_default() {
        let (letter, points) = match element {
            PathEl::MoveTo(to) => ("M", vec![to]),
            PathEl::LineTo(to) => ("L", vec![to]),
            PathEl::QuadTo(control, to) => {
                let CubicBez { p1, p2, p3, .. } = QuadBez::new(at, control, to).raise();
                ("C", vec![p1, p2, p3])
            }
            PathEl::CurveTo(first, second, to) => ("C", vec![first, second, to]),
            PathEl::ClosePath => ("Z", Vec::new()),
        };
        at = points.last().copied().unwrap_or(at);
        let short = |number: f64| (number * 1e6).round() / 1e6;
        written += &points
            .iter()
            .fold(format!("{letter} "), |text, point| format!("{text}{} {} ", short(point.x), short(point.y)));
    }
    written + "E"
}
