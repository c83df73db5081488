//! Where a shape is, and its outline.

use kinedeck_model::resolve::{Figure, Frame};
use kinedeck_model::{Emu, Geometry, PathFill};
use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _, Vec2};

use super::values::{decimal, distance, set_distance};
use crate::odp::values::EMU_PER_HUNDREDTH_MM;
use crate::write::Xml;

/// Impress reads whole numbers in an enhanced path, so its unit is a fine one.
const UNITS_PER_POINT: f64 = 500.0;
const HUNDREDTHS_PER_POINT: f64 = Emu::PER_POINT / EMU_PER_HUNDREDTH_MM;

/// In whole numbers, with every command spelt out, which is also the syntax of an enhanced path.
pub fn svg_path(path: &BezPath) -> String {
    let spell = |command: &str, points: &[Point]| {
        let numbers = points.iter().flat_map(|point| [point.x, point.y]).map(|number| decimal(number, 0));
        std::iter::once(command.to_owned()).chain(numbers).collect::<Vec<_>>().join(" ")
    };
    let elements = path.iter().map(|element| match element {
        PathEl::MoveTo(to) => spell("M", &[to]),
        PathEl::LineTo(to) => spell("L", &[to]),
        PathEl::QuadTo(control, to) => spell("Q", &[control, to]),
        PathEl::CurveTo(first, second, to) => spell("C", &[first, second, to]),
        PathEl::ClosePath => spell("Z", &[]),
    });
    elements.collect::<Vec<_>>().join(" ")
}

/// The box of any shape but a line. A flip in `frame` goes into the transform.
pub fn place(xml: &mut Xml, frame: &Frame) {
    ["svg:cx", "svg:cy", "svg:r"].into_iter().for_each(|attribute| xml.remove(attribute));
    if xml.name() != "rect" {
        ["svg:rx", "svg:ry"].into_iter().for_each(|attribute| xml.remove(attribute));
    }
    set_distance(xml, "svg:width", frame.size.width);
    set_distance(xml, "svg:height", frame.size.height);
    let corner = frame.transform() * Point::ZERO;
    let mut steps = Vec::new();
    if frame.flip != Vec2::new(1.0, 1.0) {
        steps.push(format!("scale ({} {})", frame.flip.x, frame.flip.y));
    }
    if frame.shear != 0.0 {
        steps.push(format!("skewX ({})", decimal(-libm::atan(frame.shear), 10)));
    }
    if frame.rotation % 360.0 != 0.0 {
        steps.push(format!("rotate ({})", decimal(-frame.rotation.to_radians(), 10)));
    }
    if steps.is_empty() {
        xml.remove("draw:transform");
        set_distance(xml, "svg:x", corner.x);
        set_distance(xml, "svg:y", corner.y);
    } else {
        xml.remove("svg:x");
        xml.remove("svg:y");
        xml.set(
            "draw:transform",
            format!("{} translate ({} {})", steps.join(" "), distance(corner.x), distance(corner.y)),
        );
    }
}

/// The ends of a line, a connector or a dimension line, on the slide.
pub fn place_ends(xml: &mut Xml, from: Point, to: Point) {
    xml.remove("draw:transform");
    for (attribute, points) in [("svg:x1", from.x), ("svg:y1", from.y), ("svg:x2", to.x), ("svg:y2", to.y)] {
        set_distance(xml, attribute, points);
    }
}

pub fn ends(path: &BezPath) -> (Point, Point) {
    let mut points = path.iter().filter_map(|element| element.end_point());
    let first = points.next().unwrap_or_default();
    (first, points.last().unwrap_or(first))
}

/// `path` is on the slide.
pub fn route(xml: &mut Xml, path: &BezPath) {
    let (from, to) = ends(path);
    place_ends(xml, from, to);
    let is_curved = path.iter().any(|element| matches!(element, PathEl::CurveTo(..) | PathEl::QuadTo(..)));
    match xml.get("draw:type") {
        None | Some("line") if is_curved => xml.set("draw:type", "curve"),
        None if xml.source().is_none() && path.elements().len() <= 2 => xml.set("draw:type", "line"),
        Some("line") if path.elements().len() > 2 => xml.remove("draw:type"),
        _ => {}
    }
    let path = Affine::scale(HUNDREDTHS_PER_POINT) * path;
    let size = path.bounding_box().size();
    xml.set("svg:d", svg_path(&path));
    xml.set("svg:viewBox", format!("0 0 {} {}", decimal(size.width + 1.0, 0), decimal(size.height + 1.0, 0)));
}

/// The outline as it is at this size. A preset's name goes with it, so that it reopens as that preset.
pub fn enhanced(geometry: &Geometry, figure: &Figure, frame: &Frame, text_area: Rect) -> Xml<'static> {
    let spell = |with_shading: bool| {
        let paths = figure.paths.iter().filter(|own| !own.path.is_empty()).map(|own| {
            let fill = match own.fill {
                PathFill::None => " F",
                PathFill::Darken if with_shading => " H",
                PathFill::DarkenLess if with_shading => " I",
                PathFill::Lighten if with_shading => " J",
                PathFill::LightenLess if with_shading => " K",
                _ => "",
            };
            let stroke = if own.stroked { "" } else { " S" };
            format!("{}{fill}{stroke} N", svg_path(&(Affine::scale(UNITS_PER_POINT) * &own.path)))
        });
        paths.collect::<Vec<_>>().join(" ")
    };
    let units = |points: f64| decimal(points * UNITS_PER_POINT, 0);
    let side = |points: f64| units(points.max(1.0 / UNITS_PER_POINT));
    let (plain, shaded) = (spell(false), spell(true));
    // Impress would not scale the text area of a type that begins with `ooxml-`.
    let (kind, preset) = match geometry {
        Geometry::Rectangle => ("rectangle", Some("rect".into())),
        Geometry::Preset { name, adjustments } => {
            let adjustments: String = adjustments.iter().map(|(name, value)| format!(" {name}={value}")).collect();
            ("non-primitive", Some(format!("{name}{adjustments}")))
        }
        Geometry::Custom(_) => ("non-primitive", None),
    };
    Xml::new("draw:enhanced-geometry")
        .with("svg:viewBox", format!("0 0 {} {}", side(frame.size.width), side(frame.size.height)))
        .with("draw:type", kind)
        .with("draw:text-areas", [text_area.x0, text_area.y0, text_area.x1, text_area.y1].map(units).join(" "))
        .with("draw:enhanced-path", &plain)
        .with_optional("drawooo:enhanced-path", Some(&shaded).filter(|shaded| **shaded != plain))
        .with_optional("kinedeck:preset", preset.filter(|_| text_area == figure.text_area))
}
