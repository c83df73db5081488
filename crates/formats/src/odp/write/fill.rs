//! Fills and pictures as properties.

use kinedeck_model::{
    Color, Crop, Emu, Fill, Gradient, GradientForm, Hatch, Pattern, PictureFill, PictureFit, Recolor, Sides, TileSize,
};
use kurbo::{Rect, Size, Vec2};

use super::properties::{GRAPHIC, Properties, Property, Value};
use super::scheme::Scheme;
use super::values::{centimetres, decimal, distance, percent};
use crate::write::Xml;

/// Newer Impress keeps a theme colour beside the plain one, and prefers it.
const THEME_COLOR: &[&str] =
    &["loext:fill-complex-color", "loext:fill-theme-color", "loext:fill-color-lum-mod", "loext:fill-color-lum-off"];

impl Scheme {
    /// `size` is that of the box that it spans, in points.
    pub fn fill(&self, fill: &Fill, size: Size, property: &mut Property) {
        property.clear(THEME_COLOR).clear(&["loext:fill-use-slide-background", "draw:opacity-name"]);
        match fill {
            Fill::None | Fill::Group => _ = property.set("draw:fill", "none"),
            Fill::SlideBackground => _ = property.set("draw:fill", "none").set("loext:fill-use-slide-background", true),
            Fill::Solid(color) => self.solid(color, property),
            Fill::Gradient(gradient) => self.gradient(gradient, size, property),
            Fill::Hatch(hatch) => self.hatch(hatch, property),
            Fill::Pattern(pattern) => self.pattern(pattern, property),
            Fill::Picture(picture) => self.picture_fill(picture, property),
        }
    }

    fn solid(&self, color: &Color, property: &mut Property) {
        let (color, opacity) = self.color(color);
        property.set("draw:fill", "solid").set("draw:fill-color", color).set("draw:opacity", percent(opacity));
    }

    fn gradient(&self, gradient: &Gradient, size: Size, property: &mut Property) {
        let (mut stops, mut center) = (gradient.stops.clone(), None);
        let (style, angle) = match gradient.form {
            GradientForm::Linear { angle, scaled } => {
                let (down, across) = libm::sincos(angle.to_radians());
                let stretched = libm::atan2(down * size.width, across * size.height).to_degrees();
                let style = if fold_if_symmetric(&mut stops) { "axial" } else { "linear" };
                (style, 90.0 - if scaled && size.area() > 0.0 { stretched } else { angle })
            }
            GradientForm::Circle { center: at, to_corner } => {
                let half = size.to_vec2() / 2.0;
                let reach = half + Vec2::new((at.0 - 0.5).abs() * size.width, (at.1 - 0.5).abs() * size.height);
                let stretch = if to_corner && size.area() > 0.0 { reach.length() / half.length() } else { 1.0 };
                stops.iter_mut().for_each(|(position, _)| *position *= stretch);
                center = Some(at);
                ("radial", 0.0)
            }
            GradientForm::Outline { center: at } => {
                center = Some(at);
                ("ellipsoid", 0.0)
            }
            GradientForm::Ellipse { center: at, angle } | GradientForm::Rectangle { center: at, angle } => {
                center = Some(at);
                (
                    if matches!(gradient.form, GradientForm::Ellipse { .. }) { "ellipsoid" } else { "rectangular" },
                    -angle,
                )
            }
        };
        if center.is_some() {
            // Centred forms start at their rim.
            stops = stops.into_iter().rev().map(|(position, color)| (1.0 - position, color)).collect();
            self.cut_before_start(&mut stops);
        }
        let [(first, start), .., (_, end)] = &stops[..] else {
            return self.fill(&stops.pop().map_or(Fill::None, |(_, color)| Fill::Solid(color)), size, property);
        };
        let border = first.clamp(0.0, 0.99);
        let ((start_color, start_opacity), (end_color, end_opacity)) = (self.color(start), self.color(end));
        let course = |name| {
            (Xml::new(name).with("draw:style", style))
                .with_optional("draw:cx", center.map(|(x, _)| percent(x)))
                .with_optional("draw:cy", center.map(|(_, y)| percent(y)))
                .with("draw:angle", format!("{}deg", decimal(angle.rem_euclid(360.0), 2)))
                .with("draw:border", percent(border))
        };
        let stop = |(position, color): &(f64, Color)| {
            (Xml::new("loext:gradient-stop").with("svg:offset", decimal((position - border) / (1.0 - border), 5)))
                .with("loext:color-type", "rgb")
                .with("loext:color-value", self.color(color).0)
        };
        let colors = (course("draw:gradient").with("draw:start-color", &start_color).with("draw:end-color", end_color))
            .with("draw:start-intensity", "100%")
            .with("draw:end-intensity", "100%")
            .with_children(stops.iter().map(stop));
        property.set("draw:fill", "gradient").set("draw:fill-color", start_color);
        property.value("draw:fill-gradient-name", Value::Definition(colors));
        if start_opacity == end_opacity {
            property.set("draw:opacity", percent(start_opacity));
        } else {
            let fade = course("draw:opacity").with("draw:start", percent(start_opacity));
            property.set("draw:opacity", "100%");
            property.value("draw:opacity-name", Value::Definition(fade.with("draw:end", percent(end_opacity))));
        }
    }

    /// Replaces the stops before 0 with the colour there.
    fn cut_before_start(&self, stops: &mut Vec<(f64, Color)>) {
        let outside = stops.iter().take_while(|(position, _)| *position < 0.0).count();
        if let Some([(from, before), (to, after)]) = outside.checked_sub(1).and_then(|last| stops.get(last..last + 2)) {
            stops.splice(..outside, [(0.0, self.palette.mixed(before, after, -from / (to - from)))]);
        }
    }

    fn hatch(&self, hatch: &Hatch, property: &mut Property) {
        let (color, opacity) = self.color(&hatch.color);
        let turn = -hatch.angles.first().copied().unwrap_or(0.0);
        let lines = Xml::new("draw:hatch")
            .with("draw:style", ["single", "double", "triple"][hatch.angles.len().clamp(1, 3) - 1])
            .with("draw:color", color)
            .with("draw:distance", centimetres(hatch.spacing))
            .with("draw:rotation", decimal(turn.rem_euclid(360.0) * 10.0, 0));
        property.set("draw:fill", "hatch").value("draw:fill-hatch-name", Value::Definition(lines));
        property.set("draw:fill-hatch-solid", hatch.background.is_some()).set("draw:opacity", percent(opacity));
        property.set_optional("draw:fill-color", hatch.background.as_ref().map(|color| self.color(color).0));
    }

    /// Patterns of lines become hatching, and the others the colour that they blur to.
    fn pattern(&self, Pattern { name, foreground, background }: &Pattern, property: &mut Property) {
        self.approximate("pattern-fill", "its pattern becomes hatching or a plain colour");
        let courses: [(&str, &[f64]); 7] = [
            ("diagcross", &[-45.0, -135.0]),
            ("updiag", &[-45.0]),
            ("dndiag", &[45.0]),
            ("horz", &[0.0]),
            ("vert", &[90.0]),
            ("grid", &[0.0, -90.0]),
            ("cross", &[0.0, -90.0]),
        ];
        let Some((_, angles)) = courses.iter().find(|(ending, _)| name.to_lowercase().ends_with(ending)) else {
            let ink = name.strip_prefix("pct").and_then(|digits| digits.parse().ok()).unwrap_or(40.0);
            return self.solid(&self.palette.mixed(background, foreground, ink / 100.0), property);
        };
        let spacing = Emu::from_points(if name.starts_with("wd") || name.starts_with("lg") { 5.0 } else { 2.5 });
        let (color, background) = (foreground.clone(), Some(background.clone()));
        self.hatch(&Hatch { angles: angles.to_vec(), spacing, color, background }, property);
    }

    fn picture_fill(&self, picture: &PictureFill, property: &mut Property) {
        // The last is the one that most applications can show.
        let Some(media) = picture.sources.last() else {
            property.set("draw:fill", "none");
            return;
        };
        property.set("draw:fill", "bitmap").value("draw:fill-image-name", Value::Picture(media.clone()));
        property.set("draw:opacity", percent(picture.opacity));
        if !picture.recolor.is_empty() {
            self.approximate("picture-fill-recolor", "its picture fill keeps its own colours");
        }
        if self.clip(picture).is_some() {
            self.approximate("picture-fill-crop", "a picture that is used as a fill is not cropped");
        }
        let PictureFit::Tile { width, height, anchor, repeat, .. } = picture.fit else {
            property.set("style:repeat", "stretch");
            return;
        };
        let natural = self.natural_size(picture, picture.sources.len() - 1).unwrap_or_default();
        let side = |size, natural: f64| match size {
            TileSize::OfNatural(factor) => distance(natural * factor),
            TileSize::OfBox(share) => percent(share),
            TileSize::Length(length) => centimetres(length),
        };
        let third = |share: f64| (share * 2.0).round().clamp(0.0, 2.0) as usize;
        let points =
            [["top-left", "top", "top-right"], ["left", "center", "right"], ["bottom-left", "bottom", "bottom-right"]];
        (property.set("style:repeat", if repeat { "repeat" } else { "no-repeat" }))
            .set("draw:fill-image-width", side(width, natural.width))
            .set("draw:fill-image-height", side(height, natural.height))
            .set("draw:fill-image-ref-point", points[third(anchor.1)][third(anchor.0)]);
    }

    /// In points, of the first source from `first` on that opens.
    fn natural_size(&self, picture: &PictureFill, first: usize) -> Option<Size> {
        let mut opened = picture.sources.iter().skip(first);
        opened.find_map(|media| Some(kinedeck_media::open(&media.bytes, &self.limits, &|_| None).ok()?.natural_size))
    }

    /// OpenDocument crops by lengths on the picture at its natural size, and has no insets but a negative crop.
    fn clip(&self, picture: &PictureFill) -> Option<String> {
        let insets = if let PictureFit::Stretch(insets) = picture.fit { insets } else { Sides::default() };
        let cut = match picture.crop {
            Crop::Lengths(cut) if cut == Sides::default() => return None,
            Crop::Lengths(cut) => [cut.top, cut.right, cut.bottom, cut.left].map(Emu::points),
            Crop::Fractions(cut) if cut == Sides::default() && insets == Sides::default() => return None,
            Crop::Fractions(cut) => {
                let inside = |cut: Sides<f64>| Rect::new(cut.left, cut.top, 1.0 - cut.right, 1.0 - cut.bottom);
                let (kept, window) = (inside(cut), inside(insets));
                let (across, down) = (kept.width() / window.width(), kept.height() / window.height());
                let natural = self.natural_size(picture, 0)?;
                [
                    (cut.top - insets.top * down) * natural.height,
                    (cut.right - insets.right * across) * natural.width,
                    (cut.bottom - insets.bottom * down) * natural.height,
                    (cut.left - insets.left * across) * natural.width,
                ]
            }
        };
        Some(format!("rect({})", cut.map(distance).join(", ")))
    }

    /// Of a picture in a frame of its own.
    pub fn picture(&self, picture: &PictureFill, flip: Vec2) -> Properties {
        let (mut mode, mut light) = ("standard", (0.0, 0.0));
        for recolor in &picture.recolor {
            match *recolor {
                Recolor::Grayscale => mode = "greyscale",
                Recolor::Threshold(_) => mode = "mono",
                Recolor::Light { brightness, contrast } => light = (brightness, contrast),
                Recolor::Duotone { .. } | Recolor::Replace { .. } => {
                    self.approximate("picture-recolor", "its picture keeps its own colours");
                }
            }
        }
        let mirror = match (flip.x < 0.0, flip.y < 0.0) {
            (false, false) => "none",
            (true, false) => "horizontal",
            (false, true) => "vertical",
            (true, true) => "vertical horizontal",
        };
        let mut properties = Properties::default();
        properties.add(GRAPHIC).set("fo:clip", self.clip(picture).unwrap_or("rect(0cm, 0cm, 0cm, 0cm)".into()));
        properties.add(GRAPHIC).set("draw:image-opacity", percent(picture.opacity));
        properties.add(GRAPHIC).set("style:mirror", mirror);
        (properties.add(GRAPHIC).set("draw:color-mode", mode))
            .set("draw:luminance", percent(light.0))
            .set("draw:contrast", percent(light.1));
        properties
    }
}

/// Keeps the first half of stops that are the same from both ends, spread over the whole course.
fn fold_if_symmetric(stops: &mut Vec<(f64, Color)>) -> bool {
    let mirrors = |(a, b): (&(f64, Color), &(f64, Color))| (a.0 + b.0 - 1.0).abs() < 1e-3 && a.1 == b.1;
    let is_symmetric = stops.len() > 2 && stops.iter().zip(stops.iter().rev()).all(mirrors);
    if is_symmetric {
        stops.truncate(stops.len().div_ceil(2));
        stops.iter_mut().for_each(|(position, _)| *position *= 2.0);
    }
    is_symmetric
}
