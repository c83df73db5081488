//! Ink: the pen strokes of an InkML part, as a group with a line for each run of strokes that share a brush.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::{
    Bounds, Channel, Color, ColorChange, Content, CustomGeometry, Fill, Geometry, Group, Limit, Limits, LineCap,
    LineJoin, LineStyle, PastLimit, PathFill, Placement, Shape, ShapeId, Style, Warning,
};
use kurbo::{BezPath, PathEl, Point, Shape as _};

use super::drawing::color;
use super::part::Part;
use super::shape;
use super::units::{self, emu};
use crate::ReadError;
use crate::outline::geometry_path;
use crate::xml::{Element, Walk};

/// EMU: that of a brush that states none.
const USUAL_WIDTH: f64 = 19_080.0;
const EMU_PER_UNIT: [(&str, f64); 5] =
    [("cm", 360_000.0), ("mm", 36_000.0), ("himetric", 360.0), ("in", 914_400.0), ("pt", 12_700.0)];

/// Of a `p:contentPart`. `None` comes with a warning.
pub fn read(slide: &Part, element: Element) -> Option<Content> {
    let bounds = element.child("xfrm").and_then(shape::placement).unwrap_or_default().bounds;
    let read = |part: &Part, root: Element| Ok(strokes(part, root, &runs(root, &part.source.package.limits)?, bounds));
    let cause = match slide.relationships.part_named_by(element, "id").map(|name| slide.read_related(name, read)?) {
        Some(Ok(Some(content))) => return Some(content),
        Some(Ok(None)) => "it has no strokes".into(),
        Some(Err(ReadError::PastLimit(refusal))) => {
            slide.warn(refusal.into());
            return None;
        }
        Some(Err(error)) => error.to_string(),
        None => "it is not in the file".into(),
    };
    if saved_picture(element).is_none() {
        slide.warn(Warning::dropped("broken-ink", format!("the ink cannot be read: {cause}")));
    }
    None
}

fn strokes(part: &Part, root: Element, runs: &[(Element, BezPath)], bounds: Bounds) -> Option<Content> {
    let brushes: BTreeMap<_, _> =
        root.child("definitions").elements().filter_map(|brush| Some((brush.text_of("id")?, brush))).collect();
    let view = runs.iter().map(|(_, path)| path.bounding_box()).reduce(|a, b| a.union(b))?.inflate(0.5, 0.5);
    let member = |(first, path): &(Element, BezPath)| {
        let paths = vec![geometry_path(path, view, PathFill::None)];
        let line = brush(reference(*first, "brushRef").and_then(|id| brushes.get(id).copied()));
        Arc::new(Shape {
            id: ShapeId(part.origin(*first).key()),
            placement: Placement { bounds, ..Placement::default() },
            geometry: Geometry::Custom(CustomGeometry { paths, ..CustomGeometry::default() }.into()),
            style: Style { fill: Some(Fill::None), line, ..Style::default() },
            ..Shape::default()
        })
    };
    Some(Content::Group(Group { member_space: Some(bounds), members: runs.iter().map(member).collect() }))
}

/// The `p:pic` that stands in for ink in older programs.
pub fn saved_picture(ink: Element) -> Option<Element> {
    ink.parent_element().filter(|branch| branch.name() == "Choice")?.parent_element().child("Fallback").child("pic")
}

/// By the trace itself, or by a group around it.
fn reference<'a>(trace: Element<'a>, attribute: &str) -> Option<&'a str> {
    trace.ancestors().find_map(|holder| holder.text_of(attribute)).map(|id| id.trim_start_matches('#'))
}

/// The first trace of each run, with the path of them all.
fn runs<'a>(root: Element<'a>, limits: &Limits) -> Result<Vec<(Element<'a>, BezPath)>, PastLimit> {
    let (mut runs, mut count): (Vec<(Element, BezPath)>, _) = (Vec::new(), 0);
    for trace in root.descendants().filter(|element| element.name() == "trace") {
        let samples = trace.text().unwrap_or_default();
        count += samples.split(',').count() as u64;
        limits.check(Limit::PATH_POINTS, count, "its ink")?;
        let points = points(samples);
        if runs.last().is_none_or(|(first, _)| reference(*first, "brushRef") != reference(trace, "brushRef")) {
            runs.push((trace, BezPath::new()));
        }
        if let Some(((_, path), start)) = runs.last_mut().zip(points.first()) {
            // A dot is a line that is too short to see, with round ends.
            path.extend([PathEl::MoveTo(*start), PathEl::LineTo(*start + (0.01, 0.0))]);
            path.extend(points.windows(2).map(|pair| PathEl::QuadTo(pair[0], pair[0].midpoint(pair[1]))));
            path.extend(points.last().copied().map(PathEl::LineTo));
        }
        limits.check(Limit::SHAPES, runs.len() as u64, "its ink")?;
    }
    runs.retain(|(_, path)| !path.is_empty());
    Ok(runs)
}

/// A value is absolute after `!`, a difference after `'`, and a difference of differences after `"`. Each channel keeps
/// its mode until it is given another. Office always lists x and y first.
fn points(trace: &str) -> Vec<Point> {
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
    trace.split(',').map_while(point).collect()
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
