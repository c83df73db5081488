//! Our geometry and colours in the PDF library's types.

use std::sync::Arc;

use kinedeck_picture::Color;
use kinedeck_picture::kurbo::{self, Affine, BezPath, Cap, Join, PathEl, Point};
use kinedeck_picture::peniko::color::Srgb;
use kinedeck_picture::peniko::{self, Extend, GradientKind};
use krilla::color::rgb;
use krilla::geom::{self, PathBuilder, Transform};
use krilla::num::NormalizedF32;
use krilla::paint::{self, FillRule, LineCap, LineJoin, SpreadMethod, Stop, StrokeDash};

pub fn data(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> krilla::Data {
    (Arc::new(bytes) as Arc<dyn AsRef<[u8]> + Send + Sync>).into()
}

pub fn gradient(source: &peniko::Gradient, transform: Transform) -> Option<paint::Paint> {
    let stop = |stop: &peniko::ColorStop| {
        let color = stop.color.to_alpha_color::<Srgb>();
        Stop { offset: share(stop.offset), color: opaque(color).into(), opacity: share(color.components[3]) }
    };
    let stops = Some(source.stops.iter().map(stop).collect::<Vec<_>>()).filter(|stops| !stops.is_empty())?;
    let spread_method = match source.extend {
        Extend::Pad => SpreadMethod::Pad,
        Extend::Repeat => SpreadMethod::Repeat,
        Extend::Reflect => SpreadMethod::Reflect,
    };
    let narrow = |point: Point| (point.x as f32, point.y as f32);
    Some(match source.kind {
        GradientKind::Linear(line) => {
            let ((x1, y1), (x2, y2)) = (narrow(line.start), narrow(line.end));
            paint::LinearGradient { x1, y1, x2, y2, transform, spread_method, stops, anti_alias: false }.into()
        }
        GradientKind::Radial(rings) => {
            let ((fx, fy), (cx, cy)) = (narrow(rings.start_center), narrow(rings.end_center));
            let (fr, cr) = (rings.start_radius, rings.end_radius);
            paint::RadialGradient { fx, fy, fr, cx, cy, cr, transform, spread_method, stops, anti_alias: false }.into()
        }
        GradientKind::Sweep(_) => return None,
    })
}

pub fn stroke(line: &kurbo::Stroke, (paint, opacity): (paint::Paint, NormalizedF32)) -> paint::Stroke {
    let array: Vec<_> = line.dash_pattern.iter().map(|length| *length as f32).collect();
    paint::Stroke {
        paint,
        opacity,
        width: line.width as f32,
        miter_limit: line.miter_limit as f32,
        line_cap: match line.start_cap {
            Cap::Butt => LineCap::Butt,
            Cap::Square => LineCap::Square,
            Cap::Round => LineCap::Round,
        },
        line_join: match line.join {
            Join::Bevel => LineJoin::Bevel,
            Join::Miter => LineJoin::Miter,
            Join::Round => LineJoin::Round,
        },
        dash: (array.iter().sum::<f32>() > 0.0).then_some(StrokeDash { array, offset: line.dash_offset as f32 }),
    }
}

pub fn path(source: &BezPath) -> Option<geom::Path> {
    let mut builder = PathBuilder::new();
    for element in source.elements() {
        match *element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => builder.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

pub fn transform(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|coefficient| coefficient as f32);
    Transform::from_row(a, b, c, d, e, f)
}

pub fn rule(rule: peniko::Fill) -> FillRule {
    if rule == peniko::Fill::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero }
}

pub fn opaque(color: Color) -> rgb::Color {
    let bytes = color.to_rgba8();
    rgb::Color::new(bytes.r, bytes.g, bytes.b)
}

pub fn share(value: f32) -> NormalizedF32 {
    NormalizedF32::new(value.clamp(0.0, 1.0)).unwrap_or(NormalizedF32::ONE)
}
