//! The leaves of the timing tree.

use kinedeck_model::Warning;
use kinedeck_model::timing::{Additive, Attribute, Behavior, CalcMode, ColorSpace, Leaf, NodeKind, Value, Values};

use super::{TimingReader, filter, value};
use crate::pptx::recording;
use crate::pptx::units::Measure;
use crate::xml::{Element, Walk};

impl TimingReader<'_> {
    /// A leaf that changes nothing becomes an empty container, which still takes its time.
    pub(super) fn leaf(&self, element: Element) -> Option<NodeKind> {
        let common = element.child("cBhvr").or_else(|| element.child("cMediaNode"));
        let target = common.child("tgtEl");
        // What is aimed at the slide itself only stops sounds.
        let has_effect =
            |behavior: &Behavior| matches!(behavior, Behavior::Media(_)) || target.child("sldTgt").is_none();
        let Some(behavior) = self.behavior(element, common).filter(has_effect) else {
            return Some(NodeKind::Parallel);
        };
        // Diagrams are built by all their nodes, some of which have no shape to show.
        if target.child("spTgt").child("graphicEl").child("dgm").is_some() && self.names_unseen_node(target) {
            return Some(NodeKind::Parallel);
        }
        let additive = match common.text_of("additive") {
            // Growing to 200% and then shrinking to 50% comes back to where it began.
            _ if element.name() == "animScale" && element.child("by").is_some() => Additive::Multiply,
            Some("sum") => Additive::Sum,
            Some("mult") => Additive::Multiply,
            _ => Additive::Replace,
        };
        let accumulate = common.text_of("accumulate") == Some("always");
        Some(NodeKind::Leaf(Box::new(Leaf { target: self.target(target), additive, accumulate, behavior })))
    }

    fn behavior(&self, element: Element, common: Option<Element>) -> Option<Behavior> {
        let name = common.child("attrNameLst").child("attrName").and_then(|name| name.text());
        let attribute = value::attribute(name.unwrap_or_default().trim());
        // A solid kind of fill does not give a shape a fill: only `fill.on` does.
        if name == Some("fill.type") && value::typed(&attribute, element.child("to")) == Some(Value::Flag(true)) {
            return None;
        }
        let behavior = match element.name() {
            "set" => value::typed(&attribute, element.child("to")).map(|to| Behavior::Set { attribute, to }),
            "anim" if name == Some("drawProgress") => Some(filter::replay(element)),
            "anim" => Some(generic(element, attribute)),
            "animClr" => Some(color(element, attribute)),
            "animRot" => Some(linear(Attribute::Rotation, ends(|end| element.degrees(end).map(Value::Number)))),
            "animScale" => Some(linear(Attribute::Scale, ends(|end| scale(element, end)))),
            "animMotion" => motion(element),
            "animEffect" => return filter::read(self.part, element),
            "cmd" | "audio" | "video" => return recording::command(self.part, element).map(Behavior::Media),
            _ => None,
        };
        if behavior.is_none() {
            let message = format!("an effect's {:?} element cannot be read, and is left out", element.name());
            self.part.warn(Warning::dropped("broken-effect", message));
        }
        behavior
    }
}

fn ends(read: impl Fn(&str) -> Option<Value>) -> Values {
    Values { keys: Vec::new(), from: read("from"), to: read("to"), by: read("by") }
}

fn linear(attribute: Attribute, values: Values) -> Behavior {
    Behavior::Animate { attribute, values, calc_mode: CalcMode::Linear, color_space: ColorSpace::Rgb }
}

fn generic(element: Element, attribute: Attribute) -> Behavior {
    let values = Values {
        keys: value::keys(&attribute, element.child("tavLst")),
        ..ends(|end| Some(value::parse(&attribute, element.text_of(end)?)))
    };
    let calc_mode = if element.text_of("calcmode") == Some("discrete") { CalcMode::Discrete } else { CalcMode::Linear };
    Behavior::Animate { attribute, values, calc_mode, color_space: ColorSpace::Rgb }
}

fn color(element: Element, attribute: Attribute) -> Behavior {
    let offset = element.child("by").elements().next();
    let color_space = if element.text_of("clrSpc") == Some("hsl") || offset.name() == "hsl" {
        ColorSpace::Hsl { clockwise: element.text_of("dir") != Some("ccw") }
    } else {
        ColorSpace::Rgb
    };
    let values = Values { by: offset.map(value::color_offset), ..ends(|end| value::color(element.child(end))) };
    Behavior::Animate { attribute, values, calc_mode: CalcMode::Linear, color_space }
}

fn point(element: Option<Element>) -> Option<(f64, f64)> {
    element.fraction("x").zip(element.fraction("y"))
}

/// A `by` of 150% ends at 150%, so the model's `by`, which adds, is 0.5.
fn scale(element: Element, end: &str) -> Option<Value> {
    let (x, y) = point(element.child(end))?;
    Some(if end == "by" { Value::Pair(x - 1.0, y - 1.0) } else { Value::Pair(x, y) })
}

/// `rAng` is only how far the author turned the path in the editor: the saved points are already turned.
fn motion(element: Element) -> Option<Behavior> {
    let written = element.text_of("path").map(|path| path.trim().trim_end_matches(['E', 'e']).trim_end());
    let straight = || {
        let (x, y) = point(element.child("from")).unwrap_or_default();
        let moved = || point(element.child("by")).map(|(across, down)| (x + across, y + down));
        let (end_x, end_y) = point(element.child("to")).or_else(moved)?;
        Some(format!("M {x} {y} L {end_x} {end_y}"))
    };
    Some(Behavior::Motion {
        path: written.filter(|path| !path.is_empty()).map(str::to_owned).or_else(straight)?,
        from_slide_origin: element.text_of("origin") == Some("parent"),
    })
}
