//! Pictures as PDF drawing commands.

use std::collections::HashMap;

use kinedeck_model::Warning;
use kinedeck_picture::kurbo::{self, Affine, BezPath, Point};
use kinedeck_picture::peniko::{self, Extend};
use kinedeck_picture::{Glyphs, Image, Item, Layer, Paint, Picture, Sheet};
use krilla::geom;
use krilla::mask::{Mask, MaskType};
use krilla::num::NormalizedF32;
use krilla::paint::{self, FillRule};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use skrifa::MetadataProvider;

use super::bitmaps::{Filtered, Images};
use super::convert::{data, gradient, opaque, path, rule, share, stroke, transform};

/// Points. Zero would be the device's thinnest line, which vanishes in print.
const HAIRLINE: f64 = 0.4;

/// Keeps each font, so that the file holds it once.
pub struct Artist<'a> {
    fonts: HashMap<(u64, u32, Vec<i16>), Option<Font>>,
    images: &'a Images,
    /// Of the sheets that are being drawn.
    pub filtered: Filtered,
    warnings: Vec<Warning>,
}

impl<'a> Artist<'a> {
    pub fn new(images: &'a Images) -> Self {
        Self { fonts: HashMap::new(), images, filtered: Filtered::default(), warnings: Vec::new() }
    }

    pub fn sheet(&mut self, surface: &mut Surface, sheet: &Sheet) {
        sheet.layers.iter().for_each(|layer| self.layer(surface, layer));
    }

    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    fn layer(&mut self, surface: &mut Surface, layer: &Layer) {
        if layer.bounds().is_none() {
            return;
        }
        surface.push_transform(&transform(layer.transform));
        let clip = layer.clip.as_ref().and_then(|clip| Some((path(&clip.path)?, rule(clip.rule))));
        let pushed = 1 + usize::from(clip.is_some()) + usize::from(layer.mask.is_some());
        if let Some((outline, rule)) = clip {
            surface.push_clip_path(&outline, &rule);
        }
        if let Some(mask) = &layer.mask {
            let stream = self.stream(surface, |artist, surface| artist.picture(surface, mask));
            surface.push_mask(Mask::new(stream, MaskType::Alpha));
        }
        surface.push_opacity(share(layer.opacity));
        if layer.filter.is_none() {
            self.picture(surface, &layer.picture);
        } else if let Some((image, area)) = self.filtered.get(layer) {
            place_image(surface, image, Affine::new([area.width(), 0.0, 0.0, area.height(), area.x0, area.y0]));
        }
        (0..=pushed).for_each(|_| surface.pop());
    }

    fn stream(&mut self, surface: &mut Surface, draw: impl FnOnce(&mut Self, &mut Surface)) -> krilla::stream::Stream {
        let mut builder = surface.stream_builder();
        draw(self, &mut builder.surface());
        builder.finish()
    }

    fn picture(&mut self, surface: &mut Surface, picture: &Picture) {
        for item in picture.items() {
            match item {
                Item::Fill { path, rule, paint } => self.fill(surface, path, *rule, paint),
                Item::Stroke { path, stroke, paint } => self.stroke(surface, path, stroke, paint),
                Item::Glyphs(run) => self.glyphs(surface, run),
                Item::Layer(layer) => self.layer(surface, layer),
            }
        }
    }

    fn fill(&mut self, surface: &mut Surface, outline: &BezPath, fill_rule: peniko::Fill, source: &Paint) {
        let (Some(outline), rule) = (path(outline), rule(fill_rule)) else { return };
        if let Paint::Image { image, transform, extend: Extend::Pad } = source {
            surface.push_clip_path(&outline, &rule);
            self.draw_image(surface, image, *transform);
            return surface.pop();
        }
        let fill =
            self.paint(surface, source, Affine::IDENTITY).map(|(paint, opacity)| paint::Fill { paint, opacity, rule });
        if fill.is_some() {
            surface.set_fill(fill);
            surface.set_stroke(None);
            surface.draw_path(&outline);
        }
    }

    fn stroke(&mut self, surface: &mut Surface, outline: &BezPath, line: &kurbo::Stroke, source: &Paint) {
        let (Some(outline), Some(paint)) = (path(outline), self.paint(surface, source, Affine::IDENTITY)) else {
            return;
        };
        let ctm = surface.ctm();
        let least = HAIRLINE / f64::from(ctm.sx().hypot(ctm.ky()));
        surface.set_fill(None);
        surface.set_stroke(Some(stroke(&kurbo::Stroke { width: line.width.max(least), ..line.clone() }, paint)));
        surface.draw_path(&outline);
    }

    /// The run is drawn in the space of its glyph transform, where each glyph is plain.
    fn glyphs(&mut self, surface: &mut Surface, run: &Glyphs) {
        let space = run.glyph_transform.unwrap_or_default();
        let (Some(font), Some((paint, opacity))) = (self.font(run), self.paint(surface, &run.paint, space.inverse()))
        else {
            return;
        };
        let origins: Vec<_> =
            run.glyphs.iter().map(|glyph| space.inverse() * Point::new(glyph.x.into(), glyph.y.into())).collect();
        let Some(&start) = origins.first().filter(|start| start.is_finite() && run.size > 0.0) else { return };
        let last_advance = |id: u32| {
            let face = skrifa::FontRef::from_index(run.font.data.data(), run.font.index).ok()?;
            face.glyph_metrics(skrifa::instance::Size::new(1.0), skrifa::instance::LocationRef::default())
                .advance_width(id.into())
        };
        let glyphs: Vec<_> = (run.glyphs.iter().zip(&origins).enumerate())
            .map(|(index, (glyph, origin))| {
                let advance = origins.get(index + 1).map(|next| (next.x - origin.x) as f32 / run.size);
                let advance = advance.or_else(|| last_advance(glyph.id)).unwrap_or(0.0);
                let text = Some(glyph.text.start as usize..glyph.text.end as usize)
                    .filter(|at| run.text.get(at.clone()).is_some());
                let rise = (start.y - origin.y) as f32 / run.size;
                KrillaGlyph::new(GlyphId::new(glyph.id), advance, 0.0, rise, 0.0, text.unwrap_or(0..0), None)
            })
            .collect();
        let bold = kurbo::Stroke::new(run.embolden.into());
        surface.set_stroke((run.embolden > 0.0).then(|| stroke(&bold, (paint.clone(), opacity))));
        surface.set_fill(Some(paint::Fill { paint, opacity, rule: FillRule::NonZero }));
        surface.push_transform(&transform(space));
        surface.draw_glyphs(
            geom::Point::from_xy(start.x as f32, start.y as f32),
            &glyphs,
            font,
            &run.text,
            run.size,
            false,
        );
        surface.pop();
    }

    fn font(&mut self, run: &Glyphs) -> Option<Font> {
        let load = || {
            let face = skrifa::FontRef::from_index(run.font.data.data(), run.font.index).ok()?;
            let setting = |(axis, coordinate): (skrifa::Axis, &i16)| {
                let (share, middle) = (f32::from(*coordinate) / 16384.0, axis.default_value());
                let end = if share < 0.0 { axis.min_value() } else { axis.max_value() };
                (Tag::new(&axis.tag().to_be_bytes()), middle + share.abs() * (end - middle))
            };
            let settings: Vec<_> = face.axes().iter().zip(&run.variations).map(setting).collect();
            Font::new_variable(data(run.font.data.clone()), run.font.index, &settings)
        };
        let font = self.fonts.entry((run.font.data.id(), run.font.index, run.variations.clone())).or_insert_with(load);
        if font.is_none() {
            self.warnings
                .push(Warning::dropped("pdf-font", format!("the font of {:?} cannot go into a PDF", run.text)));
        }
        font.clone()
    }

    /// `into` takes the picture's coordinates to those now drawn in.
    fn paint(&mut self, surface: &mut Surface, source: &Paint, into: Affine) -> Option<(paint::Paint, NormalizedF32)> {
        let paint = match source {
            Paint::Solid(color) => return Some((opaque(*color).into(), share(color.components[3]))),
            Paint::Gradient { gradient: colors, transform: placement } => {
                gradient(colors, transform(into * *placement))?
            }
            Paint::Image { image, transform: placement, .. } => {
                let stream =
                    self.stream(surface, |artist, surface| artist.draw_image(surface, image, Affine::IDENTITY));
                paint::Pattern { stream, transform: transform(into * *placement), width: 1.0, height: 1.0 }.into()
            }
        };
        Some((paint, NormalizedF32::ONE))
    }

    fn draw_image(&mut self, surface: &mut Surface, image: &Image, unit_square: Affine) {
        match self.images.get(image) {
            Some(embedded) => place_image(surface, embedded, unit_square),
            None => self.warnings.push(Warning::dropped("broken-picture", "a damaged picture is left out")),
        }
    }
}

fn place_image(surface: &mut Surface, image: krilla::image::Image, unit_square: Affine) {
    if let Some(unit) = geom::Size::from_wh(1.0, 1.0) {
        surface.push_transform(&transform(unit_square));
        surface.draw_image(image, unit);
        surface.pop();
    }
}
