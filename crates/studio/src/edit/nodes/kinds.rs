//! The kinds of node, as the menu offers them.

use egui::Color32;
use egui_phosphor::regular as icons;
use kinedeck::model::ShapeId;
use kinedeck::model::rig::{Datum, Edge, GraphNode, Operation};

use crate::edit::theme::Colors;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Link,
    Shape,
    Input,
    Math,
    Logic,
}

pub struct Kind {
    pub title: &'static str,
    pub icon: &'static str,
    pub family: Family,
    pub help: &'static str,
    /// It takes this many shapes at least.
    pub shapes: usize,
    pub make: fn(&[ShapeId]) -> Operation,
}

const fn kind(
    family: Family,
    (icon, title): (&'static str, &'static str),
    help: &'static str,
    shapes: usize,
    make: fn(&[ShapeId]) -> Operation,
) -> Kind {
    Kind { title, icon, family, help, shapes, make }
}

pub const KINDS: &[Kind] = &[
    kind(Family::Link, (icons::FOOTPRINTS, "Follow"), "one shape keeps its place beside another", 2, |shapes| {
        Operation::Follow { shape: shapes[0], leader: shapes[1], turns: false, offset: None }
    }),
    kind(Family::Link, (icons::COMPASS, "Look at"), "one shape turns to point at another", 2, |shapes| {
        Operation::LookAt { shape: shapes[0], target: shapes[1], angle: 0.0 }
    }),
    kind(Family::Link, (icons::ALIGN_LEFT, "Align"), "shapes stay lined up", 2, |shapes| Operation::Align {
        shapes: shapes.to_vec(),
        edge: Edge::Middle,
    }),
    kind(Family::Link, (icons::DOTS_THREE, "Distribute"), "shapes stay evenly spaced", 3, |shapes| {
        Operation::Distribute { shapes: shapes.to_vec() }
    }),
    kind(Family::Link, (icons::EQUALS, "Equal"), "two values stay in step, both ways", 2, |shapes| Operation::Equal {
        first: (shapes[0], Datum::Width),
        second: (shapes[1], Datum::Width),
        factor: 1.0,
        offset: 0.0,
    }),
    kind(Family::Link, (icons::LINE_SEGMENT, "Connector"), "its ends stay on their shapes", 1, |shapes| {
        Operation::Connector(shapes[0])
    }),
    kind(Family::Shape, (icons::EXPORT, "Read"), "a shape's x, y, angle, size or opacity", 1, |shapes| {
        Operation::Read(shapes[0], Datum::X)
    }),
    kind(Family::Shape, (icons::PENCIL_SIMPLE, "Write"), "sets a shape's angle, place, size or opacity", 1, |shapes| {
        Operation::Write(shapes[0], Datum::Angle)
    }),
    kind(Family::Input, (icons::HASH, "Number"), "a constant", 0, |_| Operation::Number(1.0)),
    kind(Family::Input, (icons::TOGGLE_RIGHT, "Flag"), "on or off", 0, |_| Operation::Flag(true)),
    kind(Family::Input, (icons::TIMER, "Time"), "seconds since the slide began", 0, |_| Operation::Time {
        length: 2.0,
    }),
    kind(Family::Math, (icons::FUNCTION, "Formula"), "such as 40 * sin(t)", 0, |_| Operation::Formula("a * 2".into())),
    kind(Family::Math, (icons::PLUS, "Add"), "a + b", 0, |_| Operation::Add),
    kind(Family::Math, (icons::MINUS, "Subtract"), "a - b", 0, |_| Operation::Subtract),
    kind(Family::Math, (icons::X, "Multiply"), "a * b", 0, |_| Operation::Multiply),
    kind(Family::Math, (icons::DIVIDE, "Divide"), "a / b", 0, |_| Operation::Divide),
    kind(Family::Math, (icons::ARROW_LINE_DOWN, "Minimum"), "the smaller of two", 0, |_| Operation::Min),
    kind(Family::Math, (icons::ARROW_LINE_UP, "Maximum"), "the larger of two", 0, |_| Operation::Max),
    kind(Family::Logic, (icons::GREATER_THAN, "Greater"), "whether a is more than b", 0, |_| Operation::Greater),
    kind(Family::Logic, (icons::PROHIBIT, "Not"), "the opposite of a flag", 0, |_| Operation::Not),
    kind(Family::Logic, (icons::GIT_FORK, "Switch"), "one of two numbers, by a flag", 0, |_| Operation::Switch),
];

impl Kind {
    pub fn of(operation: &Operation) -> &'static Self {
        let is_it = |kind: &&Self| std::mem::discriminant(&kind.sample()) == std::mem::discriminant(operation);
        KINDS.iter().find(is_it).expect("every operation is listed")
    }

    /// On shapes that need not exist.
    pub fn sample(&self) -> Operation {
        (self.make)(&[ShapeId::default(); 3])
    }
}

impl Family {
    pub fn color(self, colors: Colors) -> Color32 {
        match self {
            Self::Link => colors.motion,
            Self::Shape => colors.good,
            Self::Input => colors.weak_text,
            Self::Math => colors.accent,
            Self::Logic => colors.warning,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Link => "Link shapes",
            Self::Shape => "Values of a shape",
            Self::Input => "Inputs",
            Self::Math => "Arithmetic",
            Self::Logic => "Logic",
        }
    }
}

pub fn title(node: &GraphNode) -> &str {
    if node.name.is_empty() { Kind::of(&node.operation).title } else { &node.name }
}

pub fn shapes(node: &GraphNode) -> Vec<ShapeId> {
    node.operation.clone().shapes_mut().into_iter().map(|shape| *shape).collect()
}

pub const DATA: [(Datum, &str); 6] = [
    (Datum::X, "x"),
    (Datum::Y, "y"),
    (Datum::Angle, "angle"),
    (Datum::Width, "width"),
    (Datum::Height, "height"),
    (Datum::Opacity, "opacity"),
];

pub fn datum_name(datum: Datum) -> &'static str {
    DATA.iter().find(|own| own.0 == datum).map_or("", |own| own.1)
}
