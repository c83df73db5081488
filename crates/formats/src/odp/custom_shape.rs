//! `draw:enhanced-geometry`: paths whose coordinates are equations.

use std::sync::Arc;

use kinedeck_model::formula::Formula;
use kinedeck_model::formula::Function::{Abs, Add, Divide, If, Max, Multiply, Remainder, Subtract};
use kinedeck_model::{
    CoordinateSpace, CustomGeometry, FormulaPoint, Geometry, GeometryPath, PathFill, Segment, Sides, Warning,
};
use kurbo::Rect;

use super::drawing::{preset, space, view_box};
use super::values::{EMU_PER_HUNDREDTH_MM, Properties, numbers};
use crate::xml::{Element, Walk};

const DEFAULT_VIEW: Rect = Rect::new(0.0, 0.0, 21_600.0, 21_600.0);

pub fn read(element: Element, graphic: &Properties, warnings: &mut Vec<Warning>) -> Geometry {
    if let Some(geometry) = element.text_of("preset").and_then(saved_preset) {
        return geometry;
    }
    let kind = element.text_of("type").unwrap_or("non-primitive");
    // Impress writes the path twice when it needs commands that the standard lacks. Its own version is exact.
    let paths = element.attributes().filter(|attribute| attribute.name() == "enhanced-path");
    let Some(path) = paths.max_by_key(|path| path.namespace().is_some_and(|uri| uri.contains("openoffice.org"))) else {
        return named_shape(kind).unwrap_or_else(|| {
            warnings.push(Warning::approximated(
                "unknown-geometry",
                format!("the shape type {kind:?} is drawn as a rectangle"),
            ));
            Geometry::Rectangle
        });
    };
    let scope = Scope::new(element, graphic);
    let modifiers =
        scope.modifiers.iter().enumerate().map(|(index, value)| Some((format!("${index}"), (*value).into())));
    let equations = element.all("equation").map(|equation| {
        Some((format!("?{}", equation.text_of("name")?), scope.formula(equation.text_of("formula")?)?))
    });
    let geometry = || {
        Some(CustomGeometry {
            guides: modifiers.chain(equations).collect::<Option<_>>()?,
            paths: scope.paths(path.value(), &numbers(element.text_of("sub-view-size").unwrap_or_default()), kind)?,
            text_area: element.text_of("text-areas").and_then(|areas| scope.text_area(areas)),
        })
    };
    geometry().map(|geometry| Geometry::Custom(Arc::new(geometry))).unwrap_or_else(|| {
        warnings.push(Warning::approximated("broken-geometry", "its outline cannot be read, so a plain one is drawn"));
        named_shape(kind).unwrap_or_default()
    })
}

/// Our own note of the preset that a path was drawn from: `roundRect adj=5000`. Impress drops it when it saves.
fn saved_preset(text: &str) -> Option<Geometry> {
    let mut words = text.split_whitespace();
    let adjustment = |word: &str| {
        let (name, value) = word.split_once('=')?;
        Some((name.into(), value.parse().ok().filter(|value: &f64| value.is_finite())?))
    };
    Some(match words.next()? {
        "rect" => Geometry::Rectangle,
        name => Geometry::Preset { name: name.into(), adjustments: words.map(adjustment).collect::<Option<_>>()? },
    })
}

/// What the names in one geometry's formulas stand for.
struct Scope {
    view: Rect,
    space: CoordinateSpace,
    /// A stretch point makes the space grow with the shape's longer side, so that corners keep their form.
    stretch: [Option<f64>; 2],
    modifiers: Vec<f64>,
    has_stroke: bool,
    has_fill: bool,
}

fn logical(side: &str) -> Formula {
    Formula::call(Divide, [Formula::name(side), EMU_PER_HUNDREDTH_MM.into()])
}

impl Scope {
    fn new(element: Element, graphic: &Properties) -> Self {
        let view = view_box(element).unwrap_or(DEFAULT_VIEW);
        let stretch = ["path-stretchpoint-x", "path-stretchpoint-y"].map(|attribute| element.number(attribute));
        let extent = |size: f64, stretch: Option<f64>, side, other| match stretch {
            _ if size == 0.0 => logical(side),
            Some(_) => {
                let ratio = Formula::call(Divide, [Formula::name(side), Formula::name(other)]);
                Formula::call(Multiply, [size.into(), Formula::call(Max, [ratio, 1.0.into()])])
            }
            None => size.into(),
        };
        let (width, height) = (extent(view.width(), stretch[0], "w", "h"), extent(view.height(), stretch[1], "h", "w"));
        Self {
            view,
            space: CoordinateSpace { width, height, ..space(view) },
            stretch,
            modifiers: numbers(element.text_of("modifiers").unwrap_or_default()),
            has_stroke: graphic.text_of("stroke") != Some("none"),
            has_fill: graphic.text_of("fill") != Some("none"),
        }
    }

    fn formula(&self, text: &str) -> Option<Formula> {
        let space = &self.space;
        Some(Formula::parse(text).ok()?.substitute(&|name| {
            Some(match name {
                "left" => space.left.clone(),
                "top" => space.top.clone(),
                "right" => Formula::call(Add, [space.left.clone(), space.width.clone()]),
                "bottom" => Formula::call(Add, [space.top.clone(), space.height.clone()]),
                "width" => self.view.width().into(),
                "height" => self.view.height().into(),
                "logwidth" => logical("w"),
                "logheight" => logical("h"),
                "xstretch" => self.stretch[0].unwrap_or(0.0).into(),
                "ystretch" => self.stretch[1].unwrap_or(0.0).into(),
                "hasstroke" => f64::from(self.has_stroke).into(),
                "hasfill" => f64::from(self.has_fill).into(),
                _ if name.strip_prefix('$')?.parse::<usize>().ok()? >= self.modifiers.len() => 0.0.into(),
                _ => return None,
            })
        }))
    }

    /// A coordinate on the far edge of the view box stays on that edge when the space stretches.
    fn point(&self, pair: &[Formula]) -> FormulaPoint {
        let stretched = |value: &Formula, size: f64, extent: &Formula| {
            if size != 0.0 && *value == Formula::Number(size) { extent.clone() } else { value.clone() }
        };
        (
            stretched(&pair[0], self.view.width(), &self.space.width),
            stretched(&pair[1], self.view.height(), &self.space.height),
        )
    }

    fn text_area(&self, areas: &str) -> Option<(Sides<Formula>, CoordinateSpace)> {
        let values: Vec<_> = tokens(areas).take(4).map(|token| self.formula(token)).collect::<Option<_>>()?;
        let ((left, top), (right, bottom)) = (self.point(values.get(..2)?), self.point(values.get(2..4)?));
        Some((Sides { left, top, right, bottom }, self.space.clone()))
    }

    /// `sizes` holds a width and a height for each path that has a space of its own.
    fn paths(&self, data: &str, sizes: &[f64], kind: &str) -> Option<Vec<GeometryPath>> {
        let new_path = |index: usize| {
            let mut space = self.space.clone();
            if let Some(&[width, height]) = sizes.get(2 * index..2 * index + 2).filter(|size| size != &[0.0; 2]) {
                space = super::drawing::space(Rect::new(0.0, 0.0, width, height));
            }
            let fill = shading(kind).get(index).copied().unwrap_or(PathFill::Normal);
            GeometryPath { space, segments: Vec::new(), fill, stroked: true }
        };
        let mut paths = Vec::new();
        let mut path = new_path(0);
        let mut tokens = tokens(data).peekable();
        while let Some(command) = tokens.next() {
            let arguments = std::iter::from_fn(|| tokens.next_if(|token| !is_command(token)));
            let arguments: Vec<_> = arguments.map(|token| self.formula(token)).collect::<Option<_>>()?;
            match command {
                "Z" => path.segments.push(Segment::Close),
                "N" => {
                    let next = new_path(paths.len() + 1);
                    paths.push(std::mem::replace(&mut path, next));
                }
                "F" => path.fill = PathFill::None,
                "S" => path.stroked = false,
                "H" => path.fill = PathFill::Darken,
                "I" => path.fill = PathFill::DarkenLess,
                "J" => path.fill = PathFill::Lighten,
                "K" => path.fill = PathFill::LightenLess,
                _ => path.segments.extend(self.segments(command, &arguments)?),
            }
        }
        paths.push(path);
        paths.retain(|path| !path.segments.is_empty());
        Some(paths)
    }

    /// A command repeats for as long as it has arguments.
    fn segments(&self, command: &str, arguments: &[Formula]) -> Option<Vec<Segment>> {
        let count = match command {
            "M" | "L" | "X" | "Y" => 2,
            "Q" | "G" => 4,
            "C" | "T" | "U" => 6,
            "A" | "B" | "W" | "V" => 8,
            _ => return None,
        };
        let segment = |(index, values): (usize, &[Formula])| {
            let point = |pair: usize| self.point(&values[2 * pair..]);
            let plain = |pair: usize| (values[2 * pair].clone(), values[2 * pair + 1].clone());
            match command {
                "M" if index == 0 => Segment::Move(point(0)),
                "M" | "L" => Segment::Line(point(0)),
                "X" | "Y" => Segment::Quadrant { to: point(0), horizontal: (command == "X") == (index % 2 == 0) },
                "Q" => Segment::Quadratic(point(0), point(1)),
                "C" => Segment::Cubic(point(0), point(1), point(2)),
                "G" => Segment::Arc { radii: plain(0), start: values[2].clone(), sweep: values[3].clone() },
                "T" | "U" => {
                    let (start, end) = plain(2);
                    let sweep = clockwise_sweep(start.clone(), end);
                    Segment::EllipseArc { center: point(0), radii: plain(1), start, sweep, connect: command == "T" }
                }
                _ => Segment::BoxArc {
                    corners: [point(0), point(1)],
                    from: point(2),
                    to: point(3),
                    clockwise: matches!(command, "W" | "V"),
                    connect: matches!(command, "A" | "W"),
                },
            }
        };
        Some(arguments.chunks_exact(count).enumerate().map(segment).collect())
    }
}

/// Degrees from one angle to the other; a whole turn between different angles that point the same way.
fn clockwise_sweep(start: Formula, end: Formula) -> Formula {
    let difference = Formula::call(Subtract, [end, start]);
    let within_turn = |angle| Formula::call(Remainder, [angle, 360.0.into()]);
    let sweep = within_turn(Formula::call(Add, [within_turn(difference.clone()), 360.0.into()]));
    let whole = Formula::call(If, [Formula::call(Abs, [difference]), 360.0.into(), 0.0.into()]);
    let formula = Formula::call(If, [sweep.clone(), sweep, whole]);
    formula.evaluate(&mut |_| None).map_or(formula, Formula::Number)
}

fn is_command(token: &str) -> bool {
    token.starts_with(|letter: char| letter.is_ascii_uppercase())
}

/// Commands, numbers and references. A command needs no space around it.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    let is_separator = |letter: char| letter.is_whitespace() || letter == ',';
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_separator);
        let is_reference = rest.starts_with('?');
        let ends_token =
            |letter: char| is_separator(letter) || (!is_reference && letter.is_ascii_uppercase() && letter != 'E');
        let length = if is_command(rest) { 1 } else { rest.find(ends_token).unwrap_or(rest.len()) };
        let token;
        (token, rest) = rest.split_at(length);
        (!token.is_empty()).then_some(token)
    })
}

/// Impress shades the faces of some shapes by their type alone.
fn shading(kind: &str) -> &'static [PathFill] {
    use PathFill::{Darken, DarkenLess, Lighten, LightenLess, Normal};
    match kind {
        "can" => &[Normal, Lighten],
        "cube" => &[Normal, LightenLess, DarkenLess],
        "quad-bevel" => &[Normal, LightenLess, Darken, DarkenLess, Lighten],
        "paper" | "smiley" => &[Normal, DarkenLess],
        "vertical-scroll" | "horizontal-scroll" => &[Normal, DarkenLess, DarkenLess],
        _ => &[],
    }
}

/// The nearest preset, for a type that comes without a path.
fn named_shape(kind: &str) -> Option<Geometry> {
    if let Some(name) = kind.strip_prefix("ooxml-").filter(|name| *name != "non-primitive") {
        return Some(preset(name));
    }
    let camel_case = |words: &str| -> String {
        let letters = |word: &str| {
            word.char_indices()
                .map(|(at, letter)| if at == 0 { letter.to_ascii_uppercase() } else { letter })
                .collect::<String>()
        };
        words.split('-').map(letters).collect()
    };
    if let Some(name) = kind.strip_prefix("flowchart-") {
        return Some(preset(&format!("flowChart{}", camel_case(if name == "data" { "input-output" } else { name }))));
    }
    Some(preset(match kind {
        "rectangle" | "mso-spt1" | "mso-spt202" => return Some(Geometry::Rectangle),
        "ellipse" | "diamond" | "parallelogram" | "trapezoid" | "pentagon" | "hexagon" | "octagon" | "can" | "cube"
        | "heart" | "sun" | "moon" | "cloud" | "chevron" | "frame" | "star4" | "star5" | "star6" | "star8"
        | "star12" | "star24" => kind,
        "round-rectangle" => "roundRect",
        "isosceles-triangle" => "triangle",
        "right-triangle" => "rtTriangle",
        "cross" => "plus",
        "ring" => "donut",
        "smiley" => "smileyFace",
        "forbidden" => "noSmoking",
        "lightning" => "lightningBolt",
        "paper" => "foldedCorner",
        "quad-bevel" => "bevel",
        "pentagon-right" => "homePlate",
        "rectangular-callout" => "wedgeRectCallout",
        "round-rectangular-callout" => "wedgeRoundRectCallout",
        "round-callout" => "wedgeEllipseCallout",
        "mso-spt32" => "line",
        "left-arrow"
        | "right-arrow"
        | "up-arrow"
        | "down-arrow"
        | "left-right-arrow"
        | "up-down-arrow"
        | "quad-arrow"
        | "notched-right-arrow"
        | "striped-right-arrow"
        | "circular-arrow"
        | "block-arc"
        | "left-brace"
        | "right-brace"
        | "left-bracket"
        | "right-bracket"
        | "brace-pair"
        | "bracket-pair"
        | "cloud-callout"
        | "vertical-scroll"
        | "horizontal-scroll" => {
            let (first, rest) = kind.split_once('-')?;
            return Some(preset(&format!("{first}{}", camel_case(rest))));
        }
        _ => return None,
    }))
}
