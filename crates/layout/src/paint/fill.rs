use kinedeck_model::{Fill, GradientForm, Hatch};
use kinedeck_picture::kurbo::{BezPath, Shape, Stroke};
use kinedeck_picture::{Item, Paint};

use super::{clipped, filled, gradient, graphic, pattern};
use crate::context::Context;
use crate::frame::{Frame, direction};

/// Finer hatching than this is a tint, and a file must not decide how much work it is.
const MOST_HATCH_LINES: f64 = 2000.0;

/// Fills `path`, which is on the slide. `frame` is the box that gradients and pictures span.
pub fn draw(fill: &Fill, path: &BezPath, frame: &Frame, context: Context) -> Vec<Item> {
    match fill {
        Fill::Picture(picture) => graphic::draw(picture, path, frame, context),
        Fill::Hatch(hatch) => draw_hatch(hatch, path, frame, context),
        Fill::Gradient(source)
            if matches!(source.form, GradientForm::Rectangle { .. } | GradientForm::Outline { .. }) =>
        {
            vec![clipped(gradient::wedges(source, path, frame, context), path.clone())]
        }
        Fill::SlideBackground => background(path, context),
        _ => paint(fill, frame, context).map(|paint| filled(path.clone(), paint)).into_iter().collect(),
    }
}

/// The slide's background within `path`, over white.
pub fn background(path: &BezPath, context: Context) -> Vec<Item> {
    let fill = &context.setting.background;
    let is_opaque = matches!(fill, Fill::Solid(color) if context.color(color).components[3] == 1.0);
    let mut items = Vec::new();
    if !is_opaque {
        items.push(filled(path.clone(), Paint::Solid(kinedeck_picture::Color::WHITE)));
    }
    if *fill != Fill::SlideBackground {
        items.extend(draw(fill, path, &Frame::upright(context.setting.size.to_rect()), context));
    }
    items
}

/// The nearest single paint to a fill, as lines and text need. `None` if nothing shows.
pub fn paint(fill: &Fill, frame: &Frame, context: Context) -> Option<Paint> {
    let solid = |color| Some(context.color(color)).filter(|color| color.components[3] > 0.0).map(Paint::Solid);
    match fill {
        Fill::None | Fill::Group => None,
        Fill::Solid(color) => solid(color),
        Fill::Gradient(source) => gradient::paint(source, frame, context),
        Fill::Picture(picture) => graphic::paint(picture, frame, context),
        Fill::Pattern(source) => Some(pattern::paint(source, context)),
        Fill::Hatch(hatch) => solid(&hatch.color),
        Fill::SlideBackground => context.setting.palette.average(&context.setting.background).map(Paint::Solid),
    }
}

fn draw_hatch(hatch: &Hatch, path: &BezPath, frame: &Frame, context: Context) -> Vec<Item> {
    let area = path.bounding_box();
    let radius = area.size().to_vec2().length() / 2.0;
    let spacing = hatch.spacing.points().max(2.0 * radius / MOST_HATCH_LINES).max(0.5);
    let each_side = (radius / spacing) as i32;
    let mut lines = BezPath::new();
    for angle in hatch.angles.iter().take(4) {
        let along = direction(angle + frame.rotation);
        for index in -each_side..=each_side {
            let middle = area.center() + along.turn_90() * spacing * f64::from(index);
            lines.move_to(middle - along * radius);
            lines.line_to(middle + along * radius);
        }
    }
    let lines =
        Item::Stroke { path: lines, stroke: Stroke::new(0.0), paint: Paint::Solid(context.color(&hatch.color)) };
    let ground = hatch.background.as_ref().map(|color| filled(path.clone(), Paint::Solid(context.color(color))));
    ground.into_iter().chain([clipped(vec![lines], path.clone())]).collect()
}
