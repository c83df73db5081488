//! Ink: the pen strokes of an InkML part, as a group with a line for each run of strokes that share a brush.

use std::sync::Arc;

use kinedeck_model::{
    Channel, Color, ColorChange, Content, CustomGeometry, Fill, Geometry, Group, LineCap, LineJoin, LineStyle,
    PathFill, Placement, Shape, ShapeId, Style, Warning,
};
use kurbo::{BezPath, PathEl, Point, Shape as _};

use super::drawing::color;
use super::part::Part;
use super::shape;
use super::units::{self, emu};
use crate::outline::geometry_path;
use crate::xml::{Element, Walk};

/// A slide that is covered in handwriting has a tenth of this.
const MOST_POINTS: usize = 200_000;
const MOST_RUNS: usize = 1000;
/// EMU: that of a brush that states none.
const USUAL_WIDTH: f64 = 19_080.0;
const EMU_PER_UNIT: [(&str, f64); 5] =
    [("cm", 360_000.0), ("mm", 36_000.0), ("himetric", 360.0), ("in", 914_400.0), ("pt", 12_700.0)];

/// Of a `p:contentPart`. `None` comes with a warning.
pub fn read(slide: &Part, element: Element) -> Option<Content> {
    let bounds = element.child("xfrm").and_then(shape::placement).unwrap_or_default().bounds;
    let read = |part: &Part, root: Element| {
        let runs = runs(part, root);
        let view = runs.iter().map(|(_, path)| path.bounding_box()).reduce(|a, b| a.union(b))?.inflate(0.5, 0.5);
        let member = |(first, path): &(Element, BezPath)| {
            let paths = vec![geometry_path(path, view, PathFill::None)];
            Arc::new(Shape {
                id: ShapeId(part.origin(*first).key()),
                placement: Placement { bounds, ..Placement::default() },
                geometry: Geometry::Custom(CustomGeometry { paths, ..CustomGeometry::default() }.into()),
                style: Style { fill: Some(Fill::None), line: brush(referred(*first, "brushRef")), ..Style::default() },
                ..Shape::default()
            })
        };
        Some(Content::Group(Group { member_space: Some(bounds), members: runs.iter().map(member).collect() }))
    };
    let cause = match slide.relationships.part_named_by(element, "id").map(|name| slide.read_related(name, read)) {
        Some(Ok(Some(content))) => return Some(content),
        Some(Ok(None)) => "it has no strokes".into(),
        Some(Err(error)) => error.to_string(),
        None => "it is not in the file".into(),
    };
    if saved_picture(element).is_none() {
        slide.warn(Warning::dropped("broken-ink", format!("the ink cannot be read: {cause}")));
    }
    None
}

/// The `p:pic` that stands in for ink in older programs.
pub fn saved_picture(ink: Element) -> Option<Element> {
    ink.parent_element().filter(|branch| branch.name() == "Choice")?.parent_element().child("Fallback").child("pic")
}

/// By the trace itself, or by a group around it.
fn reference<'a>(trace: Element<'a>, attribute: &str) -> Option<&'a str> {
    trace.ancestors().find_map(|holder| holder.text_of(attribute)).map(|id| id.trim_start_matches('#'))
}

fn referred<'a>(trace: Element<'a>, attribute: &str) -> Option<Element<'a>> {
    let (id, root) = (reference(trace, attribute)?, trace.document().root_element());
    root.child("definitions").elements().take(MOST_RUNS).find(|definition| definition.text_of("id") == Some(id))
}

/// The first trace of each run, with the path of them all.
fn runs<'a>(part: &Part, root: Element<'a>) -> Vec<(Element<'a>, BezPath)> {
    let (mut runs, mut allowed): (Vec<(Element, BezPath)>, _) = (Vec::new(), MOST_POINTS);
    for trace in root.descendants().filter(|element| element.name() == "trace") {
        let points = points(trace.text().unwrap_or_default(), allowed);
        allowed -= points.len();
        if runs.last().is_none_or(|(first, _)| reference(*first, "brushRef") != reference(trace, "brushRef")) {
            runs.push((trace, BezPath::new()));
        }
        if let Some(((_, path), start)) = runs.last_mut().zip(points.first()) {
            // A dot is a line that is too short to see, with round ends.
            path.extend([PathEl::MoveTo(*start), PathEl::LineTo(*start + (0.01, 0.0))]);
            path.extend(points.windows(2).map(|pair| PathEl::QuadTo(pair[0], pair[0].midpoint(pair[1]))));
            path.extend(points.last().copied().map(PathEl::LineTo));
        }
        if allowed == 0 || runs.len() > MOST_RUNS {
            part.warn(Warning::dropped("huge-ink", "its ink has too many strokes; the rest is left out"));
            break;
        }
    }
    runs.retain(|(_, path)| !path.is_empty());
    runs
}

/// A value is absolute after `!`, a difference after `'`, and a difference of differences after `"`. Each channel keeps
/// its mode until it is given another. Office always lists x and y first.
fn points(trace: &str, most: usize) -> Vec<Point> {
    let mut channels = [('!', 0.0, 0.0); 2];
    let point = |sample: &str| {
        let mut rest = sample;
        for (mode, value, step) in &mut channels {
            rest = rest.trim_start();
            if let Some(given) = rest.chars().next().filter(|sign| matches!(sign, '!' | '\'' | '"')) {
                (*mode, rest) = (given, rest[1..].trim_start());
            }
            let digits = rest.strip_prefix('-').unwrap_or(rest);
            let after = digits.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
            let number = units::number(&rest[..rest.len() - after.len()]).filter(|number| number.abs() < 1e10)?;
            *step = match mode {
                '!' => number - *value,
                '\'' => number,
                _ => *step + number,
            };
            (*value, rest) = (*value + *step, after);
        }
        Some(Point::new(channels[0].1, channels[1].1))
    };
    trace.split(',').take(most).map_while(point).collect()
}

fn brush(brush: Option<Element>) -> LineStyle {
    let property = |name| brush.elements().find(|property| property.text_of("name") == Some(name));
    let length = |name| {
        let unit = EMU_PER_UNIT.iter().find(|(unit, _)| property(name).text_of("units") == Some(unit));
        Some(property(name).number("value")? * unit.unwrap_or(&EMU_PER_UNIT[0]).1)
    };
    // A highlighter has a tall, flat tip, and is drawn along a line of text.
    let is_flat = property("tip").text_of("value") == Some("rectangle");
    let width = length(if is_flat { "height" } else { "width" }).unwrap_or(USUAL_WIDTH);
    let rgb = property("color").text_of("value").and_then(color::hexadecimal).unwrap_or_default();
    let clearness = property("transparency").number("value").unwrap_or(0.0).clamp(0.0, 255.0) / 255.0;
    let color = match clearness {
        0.0 => Color::rgb(rgb),
        _ => Color::rgb(rgb).with(ColorChange::Set(Channel::Alpha, 1.0 - clearness)),
    };
    LineStyle {
        fill: Some(Fill::Solid(color)),
        width: Some(emu(width.clamp(0.0, 20_116_800.0))),
        cap: Some(if is_flat { LineCap::Flat } else { LineCap::Round }),
        join: Some(LineJoin::Round),
        ..LineStyle::default()
    }
}
