//! Solid, gradient, hatch and picture fills.

use std::sync::Arc;

use kinedeck_model::resolve::Palette;
use kinedeck_model::{
    Channel, Color, ColorChange, Crop, Emu, Fill, Gradient, GradientForm, Hatch, Page, PictureFill, PictureFit, Sides,
    TileSize, Warning,
};

use super::sheet::Sheet;
use super::values::{Properties, Values, rgb};
use crate::xml::{Element, Walk};

pub fn with_opacity(color: Color, opacity: Option<f64>) -> Color {
    match opacity {
        Some(opacity) if opacity < 1.0 => color.with(ColorChange::Set(Channel::Alpha, opacity.max(0.0))),
        _ => color,
    }
}

pub fn read(sheet: &Sheet, properties: &Properties, warnings: &mut Vec<Warning>) -> Fill {
    let named = |kind, attribute| sheet.named(kind, properties.text_of(attribute));
    let opacity = properties.percentage("opacity");
    let fade = named("opacity", "opacity-name");
    let color = properties.color("fill-color").unwrap_or(Color::rgb([0x72, 0x9f, 0xcf]));
    let solid = || match fade {
        Some(fade) => gradient(fade, vec![(0.0, color.clone()), (1.0, color.clone())], Some(fade), None),
        None => Fill::Solid(with_opacity(color.clone(), opacity)),
    };
    match properties.text_of("fill") {
        Some("solid") => solid(),
        Some("gradient") => named("gradient", "fill-gradient-name").map_or_else(solid, |form| {
            gradient(form, stepped(stops(form), properties.value("gradient-step-count")), fade, opacity)
        }),
        Some("hatch") => named("hatch", "fill-hatch-name").map_or_else(solid, |lines| {
            let background = (properties.flag("fill-hatch-solid") == Some(true)).then(|| color.clone());
            hatch(lines, background, opacity)
        }),
        Some("bitmap") => match named("fill-image", "fill-image-name").map(|image| sheet.source.picture(image)) {
            Some(Ok(media)) => Fill::Picture(Arc::new(PictureFill {
                sources: vec![media],
                crop: Crop::Fractions(Sides::default()),
                fit: picture_fit(properties),
                opacity: opacity.unwrap_or(1.0).clamp(0.0, 1.0),
                recolor: Vec::new(),
            })),
            missing => {
                warnings.extend(missing.and_then(Result::err));
                Fill::None
            }
        },
        _ if properties.flag("fill-use-slide-background") == Some(true) => Fill::SlideBackground,
        _ => Fill::None,
    }
}

/// From the start colour to the end colour.
fn stops(gradient: Element) -> Vec<(f64, Color)> {
    let stop = |stop: Element| Some((stop.number("offset")?.clamp(0.0, 1.0), stop.color("color-value")?));
    let mut stops: Vec<_> = gradient.all("gradient-stop").filter_map(stop).collect();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    if stops.len() >= 2 {
        return stops;
    }
    let end = |color, intensity| {
        let intensity = gradient.percentage(intensity).unwrap_or(1.0);
        let channels = gradient.text_of(color).and_then(rgb).unwrap_or_default();
        Color::rgb(channels.map(|channel| (f64::from(channel) * intensity).round() as u8))
    };
    vec![(0.0, end("start-color", "start-intensity")), (1.0, end("end-color", "end-intensity"))]
}

/// As so many bands of plain colour, if there is a `count`.
fn stepped(stops: Vec<(f64, Color)>, count: Option<u8>) -> Vec<(f64, Color)> {
    let (Some(count @ 2..), [(_, start), (_, end)]) = (count, &stops[..]) else { return stops };
    let (palette, count) = (Palette::of(&Page::default()), u32::from(count));
    let edge = |band: u32, side: u32| {
        (f64::from(band + side) / f64::from(count), palette.mixed(start, end, f64::from(band) / f64::from(count - 1)))
    };
    (0..count).flat_map(|band| [edge(band, 0), edge(band, 1)]).collect()
}

/// `fade` is an opacity gradient, which is laid along the same course as the colours.
fn gradient(form: Element, mut stops: Vec<(f64, Color)>, fade: Option<Element>, opacity: Option<f64>) -> Fill {
    let border = form.percentage("border").unwrap_or(0.0).clamp(0.0, 1.0);
    for (position, color) in &mut stops {
        let faded = fade.map(|fade| {
            let [start, end] = ["start", "end"].map(|end| fade.percentage(end).unwrap_or(1.0));
            start + (end - start) * *position
        });
        *color = with_opacity(color.clone(), faded.or(opacity));
        *position = border + *position * (1.0 - border);
    }
    // Angles turn anticlockwise from top-to-bottom, and centred forms start at their rim.
    let angle = -form.angle("angle").unwrap_or(0.0);
    let center = (form.percentage("cx").unwrap_or(0.5), form.percentage("cy").unwrap_or(0.5));
    let linear = GradientForm::Linear { angle: (90.0 + angle).rem_euclid(360.0), scaled: false };
    let reversed = stops.iter().rev().map(|(position, color)| (1.0 - position, color.clone()));
    let (form, stops) = match form.text_of("style") {
        Some("axial") => {
            let outward = reversed.map(|(position, color)| (0.5 + position / 2.0, color));
            (linear, stops.iter().map(|(position, color)| (position / 2.0, color.clone())).chain(outward).collect())
        }
        Some("radial") => (GradientForm::Circle { center, to_corner: false }, reversed.collect()),
        Some("ellipsoid") => (GradientForm::Ellipse { center, angle }, reversed.collect()),
        Some("square" | "rectangular") => (GradientForm::Rectangle { center, angle }, reversed.collect()),
        _ => (linear, stops),
    };
    Fill::Gradient(Arc::new(Gradient { form, stops, turns_with_shape: true }))
}

fn hatch(lines: Element, background: Option<Color>, opacity: Option<f64>) -> Fill {
    let turns: &[f64] = match lines.text_of("style") {
        Some("double") => &[0.0, 90.0],
        Some("triple") => &[0.0, 90.0, 45.0],
        _ => &[0.0],
    };
    let angle = lines.angle("rotation").unwrap_or(0.0);
    Fill::Hatch(Arc::new(Hatch {
        angles: turns.iter().map(|turn| -(angle + turn)).collect(),
        spacing: lines.length("distance").unwrap_or(Emu(36_000)),
        color: with_opacity(lines.color("color").unwrap_or(Color::rgb([0; 3])), opacity),
        background: background.map(|color| with_opacity(color, opacity)),
    }))
}

fn picture_fit(properties: &Properties) -> PictureFit {
    let repeat = match properties.text_of("repeat") {
        Some("stretch") => return PictureFit::Stretch(Sides::default()),
        other => other != Some("no-repeat"),
    };
    let size = |attribute| match (properties.percentage(attribute), properties.length(attribute)) {
        (Some(share), _) if share > 0.0 => TileSize::OfBox(share),
        (_, Some(length)) if length.0 > 0 => TileSize::Length(length),
        _ => TileSize::OfNatural(1.0),
    };
    let point = properties.text_of("fill-image-ref-point").unwrap_or("center");
    let along = |start, end| 0.5 + 0.5 * (f64::from(point.contains(end)) - f64::from(point.contains(start)));
    PictureFit::Tile {
        width: size("fill-image-width"),
        height: size("fill-image-height"),
        anchor: (along("left", "right"), along("top", "bottom")),
        offset: Default::default(),
        repeat,
        mirror: (false, false),
    }
}
