//! Lines, arrowheads, cell borders and the effects around a shape, as properties.

use kinedeck_model::resolve::Line;
use kinedeck_model::{ArrowKind, Arrowhead, CompoundLine, Effects, Emu, Fill, LineCap, LineJoin, LineMeasure};
use kurbo::{Affine, BezPath, Shape};

use super::geometry::svg_path;
use super::properties::{GRAPHIC, Properties, Property, Value};
use super::scheme::Scheme;
use super::values::{centimetres, decimal, distance, hex, percent};
use crate::write::Xml;

const START: [&str; 3] = ["draw:marker-start", "draw:marker-start-width", "draw:marker-start-center"];
const END: [&str; 3] = ["draw:marker-end", "draw:marker-end-width", "draw:marker-end-center"];

impl Scheme {
    /// The one colour that stands for the fill of a line or of text, and its opacity.
    pub fn plain_color(&self, fill: &Fill) -> Option<(String, f64)> {
        if !matches!(fill, Fill::None | Fill::Solid(_)) {
            self.approximate("plain-color", "a gradient or pattern on a line or on text becomes a plain colour");
        }
        let color = self.palette.average(fill)?;
        let levels = color.to_rgba8();
        Some((hex([levels.r, levels.g, levels.b]), color.components[3].into()))
    }

    pub fn line(&self, line: &Line) -> Properties {
        let mut properties = Properties::default();
        let Some((color, opacity)) = self.plain_color(&line.fill) else {
            properties.add(GRAPHIC).set("draw:stroke", "none");
            return properties;
        };
        if line.compound != CompoundLine::Single {
            self.approximate("compound-line", "its double or triple line becomes a single one");
        }
        let stroke = properties.add(GRAPHIC);
        match dash(&line.dashes) {
            Some(dash) => stroke.set("draw:stroke", "dash").value("draw:stroke-dash", Value::Definition(dash)),
            None => stroke.set("draw:stroke", "solid"),
        };
        (properties.add(GRAPHIC).set("svg:stroke-color", color).set("svg:stroke-opacity", percent(opacity)))
            .clear(&["loext:stroke-complex-color"]);
        properties.add(GRAPHIC).set("svg:stroke-width", distance(line.width));
        let cap = match line.cap {
            LineCap::Flat => "butt",
            LineCap::Round => "round",
            LineCap::Square => "square",
        };
        let join = match line.join {
            LineJoin::Miter => "miter",
            LineJoin::Round => "round",
            LineJoin::Bevel => "bevel",
        };
        properties.add(GRAPHIC).set("svg:stroke-linecap", cap);
        properties.add(GRAPHIC).set("draw:stroke-linejoin", join);
        arrowhead(&line.start, line.width, START, properties.add(GRAPHIC));
        arrowhead(&line.end, line.width, END, properties.add(GRAPHIC));
        properties
    }

    /// As in CSS.
    pub fn border(&self, line: &Line) -> String {
        let Some((color, _)) = self.plain_color(&line.fill).filter(|(_, opacity)| *opacity > 0.0) else {
            return "none".into();
        };
        let style = match line.dashes.first() {
            Some(LineMeasure::Widths(..=1.5)) => "dotted",
            Some(_) => "dashed",
            None if line.compound == CompoundLine::Single => "solid",
            None => "double",
        };
        format!("{}pt {style} {color}", decimal(line.width.max(0.03), 3))
    }

    pub fn effects(&self, effects: &Effects) -> Properties {
        if effects.inner_shadow.is_some() || effects.reflection.is_some() {
            self.drop("shape-effect", "its inner shadow or reflection is left out");
        }
        let mut properties = Properties::default();
        let property = properties.add(GRAPHIC);
        property.set("draw:shadow", if effects.shadow.is_some() { "visible" } else { "hidden" });
        if let Some(shadow) = &effects.shadow {
            let (color, opacity) = self.color(&shadow.color);
            (property.set("draw:shadow-color", color).set("draw:shadow-opacity", percent(opacity)))
                .set("draw:shadow-offset-x", centimetres(shadow.offset.0))
                .set("draw:shadow-offset-y", centimetres(shadow.offset.1))
                .set("loext:shadow-blur", centimetres(shadow.blur));
        }
        let property = properties.add(GRAPHIC);
        property.set_optional("loext:glow-radius", effects.glow.as_ref().map(|(radius, _)| centimetres(*radius)));
        if let Some((color, opacity)) = effects.glow.as_ref().map(|(_, color)| self.color(color)) {
            property.set("loext:glow-color", color).set("loext:glow-transparency", percent(1.0 - opacity));
        }
        properties.add(GRAPHIC).set_optional("loext:softedge-radius", effects.soft_edge.map(centimetres));
        properties
    }
}

/// OpenDocument has two series of equal dashes, and one gap.
fn dash(dashes: &[LineMeasure]) -> Option<Xml<'static>> {
    let measure = |measure: LineMeasure| match measure {
        LineMeasure::Widths(count) => percent(count),
        LineMeasure::Length(length) => centimetres(length),
    };
    let pairs = dashes.as_chunks::<2>().0;
    let [first, gap] = *pairs.first()?;
    let (same, others) = pairs.split_at(pairs.iter().take_while(|[dash, _]| *dash == first).count());
    let dash = Xml::new("draw:stroke-dash").with("draw:style", "rect").with("draw:dots1", same.len());
    Some(
        (dash.with("draw:dots1-length", measure(first)))
            .with_optional("draw:dots2", others.first().map(|_| others.len()))
            .with_optional("draw:dots2-length", others.first().map(|[dash, _]| measure(*dash)))
            .with("draw:distance", measure(gap)),
    )
}

fn arrowhead(
    head: &Arrowhead,
    line_width: f64,
    [name, width_name, center_name]: [&'static str; 3],
    out: &mut Property,
) {
    let (path, width, centered) = match *head {
        Arrowhead::None => {
            out.set(name, "");
            return;
        }
        Arrowhead::Outline { ref path, width, centered } => (path.to_string(), width, centered),
        Arrowhead::Preset { kind, width, length } => {
            // PowerPoint sizes the heads of thinner lines as for 2 pt.
            let unit = line_width.max(2.0);
            let arm = (100.0 * line_width / (width * unit)).clamp(5.0, 40.0);
            let outline = match kind {
                ArrowKind::Triangle => "M50 0L100 100L0 100Z".into(),
                ArrowKind::Stealth => "M50 0L100 100L50 66L0 100Z".into(),
                ArrowKind::Diamond => "M50 0L100 50L50 100L0 50Z".into(),
                ArrowKind::Oval => {
                    "M50 0C78 0 100 22 100 50C100 78 78 100 50 100C22 100 0 78 0 50C0 22 22 0 50 0Z".into()
                }
                ArrowKind::Open => {
                    format!("M50 0L100 90L{} 100L50 {}L{} 100L0 90Z", 100.0 - 0.7 * arm, 1.8 * arm, 0.7 * arm)
                }
            };
            let outline = Affine::scale_non_uniform(width, length) * BezPath::from_svg(&outline).unwrap_or_default();
            let width = width * unit + if kind == ArrowKind::Open { line_width } else { 0.0 };
            (svg_path(&outline), Emu::from_points(width), matches!(kind, ArrowKind::Diamond | ArrowKind::Oval))
        }
    };
    let extent = BezPath::from_svg(&path).unwrap_or_default().bounding_box();
    let view = [extent.x0, extent.y0, extent.width(), extent.height()].map(|number| decimal(number, 0)).join(" ");
    let marker = Xml::new("draw:marker").with("svg:viewBox", view).with("svg:d", path);
    out.value(name, Value::Definition(marker)).set(width_name, centimetres(width)).set(center_name, centered);
}
