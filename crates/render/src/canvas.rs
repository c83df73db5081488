//! Turns pictures into the rasteriser's commands.

use std::sync::Arc;

use kinedeck_picture::kurbo::{Affine, BezPath, Join, PathEl, Rect, Shape, Stroke};
use kinedeck_picture::peniko::{BlendMode, Compose, Extend, Fill, ImageQuality, ImageSampler, Mix};
use kinedeck_picture::{Color, Filter, Glyphs, Item, Layer, Paint, Picture};
use vello_cpu::{
    Glyph, Image, ImageSource, Pixmap, PixmapMut, RasterizerSettings, RenderContext, ResetOptions, Resources,
    TargetInit,
};

use crate::{Area, bitmaps, filter};

/// Pixels. Past this, 32-bit coordinates mean nothing, and flattening a curve takes too long.
const MOST_EXTENT: f64 = 2e7;
const MOST_DASHES: f64 = 20_000.0;

/// The pixels that ink within `bounds` can touch, with room for hairlines and anti-aliasing.
pub fn device_bounds(bounds: Rect, transform: Affine) -> Rect {
    transform.transform_rect_bbox(bounds).inflate(2.0, 2.0)
}

/// How a picture's coordinates become pixels.
#[derive(Clone, Copy)]
pub struct Place {
    transform: Affine,
    /// The same, were no layer moving it. Bitmaps are made to fit this, so that moving does not make them again.
    at_rest: Affine,
}

impl Place {
    /// For a canvas whose first row is the frame's row `top`.
    pub fn new(scale: Affine, top: f64) -> Self {
        Self { transform: Affine::translate((0.0, -top)) * scale, at_rest: scale }
    }

    /// Layers' magnification as a power of two, rounded so that a bitmap is stretched by a fifth at most.
    fn octave(self) -> i32 {
        ((stretch(self.transform) / stretch(self.at_rest) / 1.2).log2().ceil() as i32).clamp(-8, 16)
    }
}

/// The length of the longer of the two unit vectors after `transform`.
fn stretch(transform: Affine) -> f64 {
    let [a, b, c, d, ..] = transform.as_coeffs();
    (a * a + b * b).max(c * c + d * d).sqrt()
}

pub struct Canvas {
    context: RenderContext,
    resources: Resources,
    window: Area,
    /// Of the bitmaps that this drawing keeps alive. One that is drawn twice counts twice.
    held_bytes: usize,
    broken_pictures: Vec<String>,
}

impl Canvas {
    pub fn new() -> Self {
        let (context, resources) = (RenderContext::new(1, 1), Resources::new());
        Self { context, resources, window: Area::default(), held_bytes: 0, broken_pictures: Vec::new() }
    }

    /// Starts a drawing of which only `window` is wanted.
    pub fn begin(&mut self, width: u32, height: u32, window: Area) {
        self.context.reset_with(ResetOptions { size: Some((width as u16, height as u16)), ..ResetOptions::default() });
        (self.window, self.held_bytes) = (window, 0);
    }

    /// Whether it holds so many bitmaps that more would push the first out of the cache.
    pub fn is_full(&self) -> bool {
        self.held_bytes > bitmaps::BUDGET_BYTES / 2
    }

    /// `pixels` are the window's.
    pub fn finish(&mut self, pixels: &mut [[u8; 4]], target_init: TargetInit) {
        let window = self.window;
        if let Some(target) = PixmapMut::new(window.width() as u16, window.height() as u16, pixels.as_flattened_mut()) {
            let offset = (-(window.left as i32), -(window.top as i32));
            let settings = RasterizerSettings { target_init, offset, ..RasterizerSettings::default() };
            self.context.flush();
            self.context.render_with(target, &mut self.resources, settings);
        }
        // Lets go of the bitmaps.
        self.context.reset();
    }

    pub fn take_broken_pictures(&mut self) -> Vec<String> {
        std::mem::take(&mut self.broken_pictures)
    }

    pub fn layer(&mut self, layer: &Layer, outer: Place) {
        let place = Place { transform: outer.transform * layer.transform, ..outer };
        if let Some(clip) = &layer.clip {
            if !self.shows(clip.path.control_box(), place) {
                return;
            }
            self.context.set_transform(place.transform);
            self.context.set_fill_rule(clip.rule);
            match as_rectangle(&clip.path) {
                Some(rectangle) => self.context.push_clip_rect(&rectangle),
                None => self.context.push_clip_path(&clip.path),
            }
        }
        match (layer.picture.items(), &layer.mask, layer.filter) {
            (_, None, None) if layer.opacity >= 1.0 => self.picture(&layer.picture, place),
            // A blur is one bitmap.
            (_, None, Some(filter @ (Filter::Blur { sigma } | Filter::Silhouette { sigma, .. })))
                if layer.opacity >= 1.0 && sigma > 0.0 =>
            {
                self.filtered(&layer.picture, filter, place);
            }
            // One item cannot overlap itself, so it can be faded without a buffer of its own.
            ([item], None, None) if fades_alone(item) => self.item(item, place, layer.opacity),
            _ => self.buffered_layer(layer, place),
        }
        if layer.clip.is_some() {
            self.context.pop_clip();
        }
    }

    pub fn picture(&mut self, picture: &Picture, place: Place) {
        for item in picture.items() {
            self.item(item, place, 1.0);
        }
    }

    fn buffered_layer(&mut self, layer: &Layer, place: Place) {
        self.context.push_opacity_layer(layer.opacity.min(1.0));
        match layer.filter {
            None => self.picture(&layer.picture, place),
            Some(filter) => self.filtered(&layer.picture, filter, place),
        }
        if let Some(mask) = &layer.mask {
            self.composed(Compose::DestIn, |canvas| canvas.picture(mask, place));
        }
        self.context.pop_layer();
    }

    fn filtered(&mut self, picture: &Arc<Picture>, filter: Filter, place: Place) {
        let Some(bounds) = picture.bounds() else { return };
        if let Filter::Silhouette { color, sigma: 0.0, spread: 0.0 } = filter {
            self.picture(picture, place);
            return self.composed(Compose::SrcIn, |canvas| {
                canvas.context.reset_transform();
                canvas.context.set_paint(color);
                canvas.context.fill_rect(&device_bounds(bounds, place.transform));
            });
        }
        let scale = stretch(place.at_rest) * 2f64.powi(place.octave());
        let grid = filter::Grid::new(bounds, filter, scale);
        let bitmap = bitmaps::filtered(picture, filter, &grid);
        let draw = |canvas: &mut Self| {
            canvas.context.set_transform(place.transform);
            canvas.set_bitmap(bitmap, grid.to_pixels().inverse(), Extend::Pad, 1.0);
            canvas.context.fill_rect(&grid.area());
        };
        let compose = match filter {
            Filter::Blur { .. } | Filter::Silhouette { .. } => return draw(self),
            Filter::SoftEdge { .. } => Compose::DestIn,
            Filter::InnerShadow { .. } | Filter::Bevel { .. } => Compose::SrcAtop,
        };
        self.picture(picture, place);
        self.composed(compose, draw);
    }

    fn composed(&mut self, compose: Compose, draw: impl FnOnce(&mut Self)) {
        self.context.push_blend_layer(BlendMode::new(Mix::Normal, compose));
        draw(self);
        self.context.pop_layer();
    }

    fn shows(&self, bounds: Rect, place: Place) -> bool {
        let placed = device_bounds(bounds, place.transform);
        placed.overlaps(self.window.to_rect()) && placed.width().max(placed.height()) < MOST_EXTENT
    }

    fn item(&mut self, item: &Item, place: Place, opacity: f32) {
        if !item.bounds().is_some_and(|bounds| self.shows(bounds, place)) {
            return;
        }
        self.context.set_transform(place.transform);
        match item {
            Item::Fill { path, rule, paint } if self.set_paint(paint, place, opacity) => {
                self.context.set_fill_rule(*rule);
                match as_rectangle(path) {
                    Some(rectangle) => self.context.fill_rect(&rectangle),
                    None => self.context.fill_path(path),
                }
            }
            Item::Stroke { path, stroke, paint } if self.set_paint(paint, place, opacity) => {
                self.context.set_stroke(drawable_stroke(stroke, path, place));
                self.context.stroke_path(path);
            }
            Item::Glyphs(run) if self.set_paint(&run.paint, place, opacity) => self.glyphs(run),
            Item::Layer(layer) => self.layer(layer, place),
            _ => {}
        }
    }

    fn glyphs(&mut self, run: &Glyphs) {
        let glyphs = run.glyphs.iter().map(|glyph| Glyph { id: glyph.id, x: glyph.x, y: glyph.y });
        self.context.set_fill_rule(Fill::NonZero);
        for stroked in [false, true].into_iter().take(if run.embolden > 0.0 { 2 } else { 1 }) {
            if stroked {
                self.context.set_stroke(Stroke::new(run.embolden.into()).with_join(Join::Bevel));
            }
            let mut builder = (self.context.glyph_run(&mut self.resources, &run.font))
                .font_size(run.size)
                .normalized_coords(&run.variations)
                .hint(false);
            if let Some(transform) = run.glyph_transform {
                builder = builder.glyph_transform(transform);
            }
            let drawn =
                if stroked { builder.stroke_glyphs(glyphs.clone()) } else { builder.fill_glyphs(glyphs.clone()) };
            if drawn.is_err() {
                self.broken_pictures.push(format!("the font cannot draw some of {:?}", run.text));
            }
        }
    }

    /// Whether there is anything to paint with.
    fn set_paint(&mut self, paint: &Paint, place: Place, opacity: f32) -> bool {
        match paint {
            Paint::Solid(color) => {
                self.context.set_paint(color.multiply_alpha(opacity));
                *color != Color::TRANSPARENT
            }
            Paint::Gradient { gradient, transform } => {
                self.context.set_paint((**gradient).clone().multiply_alpha(opacity));
                self.context.set_paint_transform(*transform);
                is_invertible(*transform)
            }
            Paint::Image { transform, .. } if !is_invertible(*transform) => false,
            Paint::Image { image, transform, extend } => {
                let at_rest = place.at_rest * *transform;
                let at_rest = if *extend == Extend::Pad { snapped_to_pixels(at_rest) } else { at_rest };
                let [a, b, c, d, ..] = at_rest.as_coeffs();
                match bitmaps::decoded(image, (a.hypot(b), c.hypot(d)), place.octave()) {
                    Ok(bitmap) => {
                        let (width, height) = (f64::from(bitmap.width()), f64::from(bitmap.height()));
                        let unit = Affine::scale_non_uniform(1.0 / width, 1.0 / height);
                        self.set_bitmap(bitmap, place.at_rest.inverse() * at_rest * unit, *extend, opacity);
                        true
                    }
                    Err(cause) => {
                        self.broken_pictures.push(cause);
                        false
                    }
                }
            }
        }
    }

    fn set_bitmap(&mut self, bitmap: Arc<Pixmap>, transform: Affine, extend: Extend, alpha: f32) {
        self.held_bytes += 4 * usize::from(bitmap.width()) * usize::from(bitmap.height());
        let sampler = ImageSampler { x_extend: extend, y_extend: extend, quality: ImageQuality::Medium, alpha };
        self.context.set_paint(Image { image: ImageSource::Pixmap(bitmap), sampler });
        self.context.set_paint_transform(transform);
    }
}

fn fades_alone(item: &Item) -> bool {
    match item {
        Item::Fill { paint, .. } | Item::Stroke { paint, .. } => !matches!(paint, Paint::Image { .. }),
        // Colour glyphs ignore the paint.
        Item::Glyphs(run) => run.embolden == 0.0 && run.text.is_ascii() && matches!(run.paint, Paint::Solid(_)),
        Item::Layer(_) => false,
    }
}

fn is_invertible(transform: Affine) -> bool {
    transform.is_finite() && transform.determinant().abs() > 1e-12
}

/// An upright image that starts and ends on whole pixels is copied, not resampled, and so stays sharp.
fn snapped_to_pixels(unit_square: Affine) -> Affine {
    let [width, b, c, height, x, y] = unit_square.as_coeffs();
    if b != 0.0 || c != 0.0 || width.abs().min(height.abs()) < 8.0 {
        return unit_square;
    }
    Affine::new([(x + width).round() - x.round(), 0.0, 0.0, (y + height).round() - y.round(), x.round(), y.round()])
}

fn as_rectangle(path: &BezPath) -> Option<Rect> {
    use PathEl::{ClosePath, LineTo, MoveTo};
    let (a, b, c, d) = match *path.elements() {
        [MoveTo(a), LineTo(b), LineTo(c), LineTo(d), ClosePath] => (a, b, c, d),
        [MoveTo(a), LineTo(b), LineTo(c), LineTo(d), LineTo(end), ClosePath] if end == a => (a, b, c, d),
        _ => return None,
    };
    let across_first = a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x;
    let down_first = a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y;
    (across_first || down_first).then(|| Rect::from_points(a, c))
}

/// At least a pixel wide, and with no more dashes than could be seen.
fn drawable_stroke(stroke: &Stroke, path: &BezPath, place: Place) -> Stroke {
    let mut stroke = stroke.clone();
    let pixel = 1.0 / stretch(place.transform);
    if stroke.width < pixel {
        (stroke.width, stroke.join) = (pixel, Join::Bevel);
    }
    if !stroke.dash_pattern.is_empty() {
        let period: f64 = stroke.dash_pattern.iter().sum();
        let countable = period > 0.0 && path.perimeter(1.0) / period < MOST_DASHES;
        if !countable || stroke.dash_pattern.iter().any(|length| *length < 0.0) {
            stroke.dash_pattern.clear();
        }
    }
    stroke
}
