//! Position, size and `draw:transform`.

use kinedeck_model::{Bounds, Emu, Placement, Shape};
use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::values::{Values, emu, length, quantity, words};
use crate::xml::{Element, Walk};

/// A pair of length attributes, in EMU.
pub fn point(element: Element, x: &str, y: &str) -> Point {
    let [x, y] = [x, y].map(|attribute| element.length(attribute).unwrap_or_default().0 as f64);
    Point::new(x, y)
}

pub fn bounds(rectangle: Rect) -> Bounds {
    Bounds {
        x: emu(rectangle.x0),
        y: emu(rectangle.y0),
        width: emu(rectangle.width()),
        height: emu(rectangle.height()),
    }
}

fn rotation(radians: f64) -> Affine {
    let (sin, cos) = libm::sincos(radians);
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}

/// Unlike SVG's, the steps apply from left to right, and angles are radians anticlockwise.
pub fn transform(element: Element) -> Affine {
    let steps = element.text_of("transform").unwrap_or_default().split(')').filter_map(|step| step.split_once('('));
    steps.fold(Affine::IDENTITY, |before, (name, arguments)| {
        let number = |index| words(arguments).nth(index).and_then(quantity).map(|(number, _)| number);
        let distance = |index| words(arguments).nth(index).and_then(length).unwrap_or(Emu(0)).0 as f64;
        let first = number(0).unwrap_or(0.0);
        let step = match words(name).last() {
            Some("rotate") => rotation(-first),
            Some("translate") => Affine::translate((distance(0), distance(1))),
            Some("scale") => Affine::scale_non_uniform(first, number(1).unwrap_or(first)),
            Some("skewX") => Affine::skew(-libm::tan(first), 0.0),
            Some("skewY") => Affine::skew(0.0, -libm::tan(first)),
            Some("matrix") => {
                let [b, c, d] = [1, 2, 3].map(|index| number(index).unwrap_or(0.0));
                Affine::new([first, b, c, d, distance(4), distance(5)])
            }
            _ => Affine::IDENTITY,
        };
        Some(step * before).filter(Affine::is_finite).unwrap_or(before)
    })
}

pub fn read(element: Element) -> Placement {
    let area = if element.text_of("cx").is_some() {
        let radius = point(element, "r", "r").to_vec2() + point(element, "rx", "ry").to_vec2();
        Rect::from_center_size(point(element, "cx", "cy"), (2.0 * radius).to_size())
    } else {
        Rect::from_origin_size(point(element, "x", "y"), point(element, "width", "height").to_vec2().to_size())
    };
    transformed(area, transform(element))
}

fn transformed(area: Rect, transform: Affine) -> Placement {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let (stretch, determinant) = (libm::hypot(a, b), transform.determinant());
    if !determinant.is_normal() {
        return Placement { bounds: bounds(area), ..Placement::default() };
    }
    let size = Size::new(area.width() * stretch, area.height() * determinant.abs() / stretch);
    let shear = (a * c + b * d) / determinant;
    Placement {
        bounds: bounds(Rect::from_center_size(transform * area.center(), size)),
        rotation: libm::atan2(b, a).to_degrees(),
        shear: if shear.is_finite() && shear.abs() > 1e-9 { shear } else { 0.0 },
        flip_horizontal: false,
        flip_vertical: determinant < 0.0,
    }
}

/// A box of no height that runs along a line.
pub fn along(from: Point, to: Point) -> Placement {
    let course = to - from;
    let area = Rect::from_center_size(from.midpoint(to), (course.length(), 0.0));
    Placement { bounds: bounds(area), rotation: libm::atan2(course.y, course.x).to_degrees(), ..Placement::default() }
}

/// The upright box around these shapes.
pub fn enclosing<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Placement {
    let extent = |shape: &Shape| {
        let Placement { bounds, rotation: degrees, shear, .. } = shape.placement;
        let size = Size::new(bounds.width.0 as f64, bounds.height.0 as f64);
        let center = Vec2::new(bounds.x.0 as f64, bounds.y.0 as f64) + size.to_vec2() / 2.0;
        let transform = Affine::translate(center) * rotation(degrees.to_radians()) * Affine::skew(shear, 0.0);
        transform.transform_rect_bbox(Rect::from_center_size(Point::ZERO, size))
    };
    let area = shapes.map(extent).reduce(|all, next| all.union(next));
    Placement { bounds: bounds(area.unwrap_or_default()), ..Placement::default() }
}
