//! Preset and custom geometry.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::formula::{Formula, Function};
use kinedeck_model::{
    CoordinateSpace, CustomGeometry, FormulaPoint, Geometry, GeometryPath, PathFill, Segment, Sides, Warning,
};

use crate::pptx::part::Part;
use crate::pptx::units::{self, ANGLE_UNITS_PER_DEGREE, Measure};
use crate::xml::{Element, Walk};

const FULL_TURN: f64 = 360.0 * ANGLE_UNITS_PER_DEGREE;

/// The geometry among a shape's properties.
pub fn read(part: &Part, properties: Option<Element>) -> Option<Geometry> {
    if let Some(preset) = properties.child("prstGeom") {
        return Some(match preset.text_of("prst")? {
            "rect" => Geometry::Rectangle,
            name => Geometry::Preset { name: name.into(), adjustments: adjustments(Some(preset)) },
        });
    }
    let custom = custom(properties.child("custGeom")?);
    if custom.is_none() {
        part.warn(Warning::dropped("broken-geometry", "its outline cannot be read, and is left out"));
    }
    Some(Geometry::Custom(Arc::new(custom.unwrap_or_default())))
}

/// Of a preset shape or warp.
pub fn adjustments(preset: Option<Element>) -> Vec<(String, f64)> {
    let adjustment = |guide: Element| {
        Some((guide.value("name")?, units::number(guide.text_of("fmla")?.trim().strip_prefix("val")?)?))
    };
    preset.child("avLst").elements().filter_map(adjustment).collect()
}

fn custom(element: Element) -> Option<CustomGeometry> {
    let mut names = Names::default();
    let mut guides = Vec::new();
    for guide in element.child("avLst").elements().chain(element.child("gdLst").elements()) {
        // A broken guide matters only if something uses it, and most serve connection sites alone.
        let Some((name, formula)) = guide.text_of("name").zip(guide.text_of("fmla").and_then(|f| names.guide(f)))
        else {
            continue;
        };
        let is_taken = names.0.contains_key(name) || built_in(name).is_some();
        let unique = if is_taken { format!("{name} {}", guides.len()) } else { name.to_owned() };
        names.0.insert(name, Formula::name(&unique));
        guides.push((unique, formula));
    }
    let text_area = element.child("rect").and_then(|area| {
        let [left, top, right, bottom] = ["l", "t", "r", "b"].map(|side| names.attribute(area, side));
        Some((Sides { left: left?, top: top?, right: right?, bottom: bottom? }, CoordinateSpace::default()))
    });
    let paths = element.child("pathLst").all("path").map(|path| names.path(path)).collect::<Option<_>>()?;
    Some(CustomGeometry { guides, paths, text_area })
}

/// The latest meaning of each guide's name. A file may define one again, and the model may not.
#[derive(Default)]
struct Names<'a>(BTreeMap<&'a str, Formula>);

impl Names<'_> {
    fn operand(&self, text: &str) -> Option<Formula> {
        units::number(text).map(Formula::Number).or_else(|| self.0.get(text).cloned()).or_else(|| built_in(text))
    }

    fn attribute(&self, element: Element, name: &str) -> Option<Formula> {
        self.operand(element.text_of(name)?).or_else(|| Some(Formula::Number(element.length(name)?.0 as f64)))
    }

    fn guide(&self, text: &str) -> Option<Formula> {
        use Function::*;
        let mut words = text.split_whitespace();
        let operator = words.next()?;
        let [x, y, z] = [(); 3].map(|()| self.operand(words.next()?));
        let one = |function, a| Formula::call(function, [a]);
        let two = |function, a, b| Formula::call(function, [a, b]);
        let radians = |angle| one(Radians, degrees(angle));
        let square = |a: Formula| two(Multiply, a.clone(), a);
        Some(match operator {
            "val" => x?,
            "*/" => two(Divide, two(Multiply, x?, y?), z?),
            "+-" => two(Subtract, two(Add, x?, y?), z?),
            "+/" => two(Divide, two(Add, x?, y?), z?),
            "?:" => Formula::call(If, [x?, y?, z?]),
            "abs" => one(Abs, x?),
            "sqrt" => one(Sqrt, x?),
            "max" => two(Max, x?, y?),
            "min" => two(Min, x?, y?),
            "pin" => two(Max, x?, two(Min, y?, z?)),
            "mod" => one(Sqrt, two(Add, two(Add, square(x?), square(y?)), square(z?))),
            "sin" => two(Multiply, x?, one(Sin, radians(y?))),
            "cos" => two(Multiply, x?, one(Cos, radians(y?))),
            "tan" => two(Multiply, x?, one(Tan, radians(y?))),
            "at2" => two(Multiply, one(Degrees, two(Atan2, y?, x?)), ANGLE_UNITS_PER_DEGREE.into()),
            "cat2" => two(Multiply, x?, one(Cos, two(Atan2, z?, y?))),
            "sat2" => two(Multiply, x?, one(Sin, two(Atan2, z?, y?))),
            _ => return None,
        })
    }

    fn path(&self, path: Element) -> Option<GeometryPath> {
        let [width, height] = ["w", "h"].map(|axis| Formula::Number(path.number(axis).unwrap_or(0.0)));
        Some(GeometryPath {
            space: CoordinateSpace { width, height, ..CoordinateSpace::default() },
            segments: path.elements().map(|command| self.segment(command)).collect::<Option<_>>()?,
            fill: match path.text_of("fill").unwrap_or_default() {
                "none" => PathFill::None,
                "lighten" => PathFill::Lighten,
                "lightenLess" => PathFill::LightenLess,
                "darken" => PathFill::Darken,
                "darkenLess" => PathFill::DarkenLess,
                _ => PathFill::Normal,
            },
            stroked: path.flag("stroke") != Some(false),
        })
    }

    fn segment(&self, command: Element) -> Option<Segment> {
        let mut points = command.elements();
        let mut point = || self.pair(points.next()?, ["x", "y"]);
        Some(match command.name() {
            "moveTo" => Segment::Move(point()?),
            "lnTo" => Segment::Line(point()?),
            "quadBezTo" => Segment::Quadratic(point()?, point()?),
            "cubicBezTo" => Segment::Cubic(point()?, point()?, point()?),
            "arcTo" => {
                let (start, sweep) = self.pair(command, ["stAng", "swAng"])?;
                Segment::Arc { radii: self.pair(command, ["wR", "hR"])?, start: degrees(start), sweep: degrees(sweep) }
            }
            "close" => Segment::Close,
            _ => return None,
        })
    }

    fn pair(&self, element: Element, [first, second]: [&str; 2]) -> Option<FormulaPoint> {
        self.attribute(element, first).zip(self.attribute(element, second))
    }
}

fn degrees(angle: Formula) -> Formula {
    Formula::call(Function::Divide, [angle, ANGLE_UNITS_PER_DEGREE.into()])
}

/// The names that every shape has, in terms of `w` and `h`.
fn built_in(name: &str) -> Option<Formula> {
    let sides = || [Formula::name("w"), Formula::name("h")];
    Some(match name {
        "l" | "t" => Formula::Number(0.0),
        "w" | "r" => Formula::name("w"),
        "h" | "b" => Formula::name("h"),
        "hc" => built_in("wd2")?,
        "vc" => built_in("hd2")?,
        "ss" => Formula::call(Function::Min, sides()),
        "ls" => Formula::call(Function::Max, sides()),
        // Such as `wd4`, a quarter of the width, and `3cd8`, three eighths of a circle.
        _ => {
            let (whole, divisor) = name.rsplit_once('d')?;
            let whole = match whole {
                "w" | "h" | "ss" => built_in(whole)?,
                "c" => FULL_TURN.into(),
                _ => (units::number(whole.strip_suffix('c')?)? * FULL_TURN).into(),
            };
            Formula::call(Function::Divide, [whole, units::number(divisor)?.into()])
        }
    })
}
