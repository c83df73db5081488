//! Preset and custom geometry.

use kinedeck_model::resolve::Figure;
use kinedeck_model::{Bounds, Emu, Geometry, PathFill};
use kurbo::{PathEl, Point, Size};

use super::{New, angle, around, coordinate};
use crate::pptx::write::part::PartWriter;
use crate::write::Xml;

impl PartWriter<'_> {
    /// A custom geometry is worked out at the size of `bounds`, and from then on stretches with its box.
    pub fn geometry(&self, geometry: &Geometry, bounds: Bounds) -> New {
        let size = Size::new(bounds.width.points(), bounds.height.points());
        match geometry {
            Geometry::Preset { name, adjustments } => {
                preset("a:prstGeom", name, adjustments.iter().map(|(name, value)| (name.as_str(), *value)))
            }
            Geometry::Custom(_) if let Ok(figure) = Figure::evaluate(geometry, size) => custom(&figure, size),
            _ => preset("a:prstGeom", "rect", []),
        }
    }
}

pub fn preset<'a>(element: &str, name: &str, adjustments: impl IntoIterator<Item = (&'a str, f64)>) -> New {
    let guides = adjustments.into_iter().map(|(name, value)| guide(name, format!("val {}", value.round() as i64)));
    around(element, Xml::new("a:avLst").with_children(guides)).with("prst", name)
}

fn guide(name: &str, formula: String) -> New {
    Xml::new("a:gd").with("name", name).with("fmla", formula)
}

fn emu(points: f64) -> i64 {
    coordinate(Emu::from_points(points))
}

/// Connectors glue to the middle of each side, numbered as on a rectangle.
fn custom(figure: &Figure, size: Size) -> New {
    let (width, height, area) = (emu(size.width).max(1), emu(size.height).max(1), figure.text_area);
    let sides = [
        ("l", "w", area.x0, width),
        ("t", "h", area.y0, height),
        ("r", "w", area.x1, width),
        ("b", "h", area.y1, height),
    ];
    let guides =
        sides.map(|(side, axis, at, whole)| guide(&format!("text{side}"), format!("*/ {axis} {} {whole}", emu(at))));
    let text_area = sides.iter().fold(Xml::new("a:rect"), |xml, (side, ..)| xml.with(side, format!("text{side}")));
    let site =
        |(degrees, x, y)| around("a:cxn", Xml::new("a:pos").with("x", x).with("y", y)).with("ang", angle(degrees));
    let sites = [(270.0, "hc", "t"), (180.0, "l", "vc"), (90.0, "hc", "b"), (0.0, "r", "vc")].map(site);
    let paths = figure.paths.iter().map(|path| {
        let fill = match path.fill {
            PathFill::Normal => None,
            PathFill::None => Some("none"),
            PathFill::Lighten => Some("lighten"),
            PathFill::LightenLess => Some("lightenLess"),
            PathFill::Darken => Some("darken"),
            PathFill::DarkenLess => Some("darkenLess"),
        };
        let xml = Xml::new("a:path").with("w", width).with("h", height).with_optional("fill", fill);
        xml.with_optional("stroke", (!path.stroked).then_some(0)).with_children(path.path.iter().map(segment))
    });
    Xml::new("a:custGeom").with_children([
        Xml::new("a:avLst"),
        Xml::new("a:gdLst").with_children(guides),
        Xml::new("a:ahLst"),
        Xml::new("a:cxnLst").with_children(sites),
        text_area,
        Xml::new("a:pathLst").with_children(paths),
    ])
}

fn segment(element: PathEl) -> New {
    let through = |name, points: &[Point]| {
        Xml::new(name)
            .with_children(points.iter().map(|point| Xml::new("a:pt").with("x", emu(point.x)).with("y", emu(point.y))))
    };
    match element {
        PathEl::MoveTo(to) => through("a:moveTo", &[to]),
        PathEl::LineTo(to) => through("a:lnTo", &[to]),
        PathEl::QuadTo(control, to) => through("a:quadBezTo", &[control, to]),
        PathEl::CurveTo(first, second, to) => through("a:cubicBezTo", &[first, second, to]),
        PathEl::ClosePath => Xml::new("a:close"),
    }
}
