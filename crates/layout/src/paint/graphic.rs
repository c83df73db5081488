//! Pictures: opened, cropped, and stretched or tiled.

use std::sync::{Arc, Mutex, Weak};

use kinedeck_media::{FontRequest, Graphic, GraphicContent, MediaError};
use kinedeck_model::{Crop, Media, PictureFill, PictureFit, Recolor, Sides, TileSize, Warning};
use kinedeck_picture::kurbo::{Affine, BezPath, Rect, Shape, Size};
use kinedeck_picture::peniko::Extend;
use kinedeck_picture::{Adjustment, Image, Item, Layer, Paint};

use super::{clipped, faded, filled};
use crate::cache::lock;
use crate::context::Context;
use crate::frame::{Frame, onto};

/// Only vector and cropped tiles are placed one by one.
const MOST_TILES: f64 = 1024.0;
const MOST_REMEMBERED: usize = 64;

/// The vector pictures opened last, by their bytes, so that a master's logo is parsed once.
#[derive(Default)]
pub struct OpenedGraphics(Mutex<Vec<(Weak<[u8]>, Graphic)>>);

fn open(media: &Media, context: Context) -> Result<Graphic, MediaError> {
    let fonts = &context.setting.fonts;
    let key = Arc::downgrade(&media.bytes);
    if let Some((_, known)) = lock(&fonts.graphics.0).iter().find(|(bytes, _)| bytes.ptr_eq(&key)) {
        return Ok(known.clone());
    }
    let source = |request: FontRequest| fonts.data_for(request);
    let graphic = kinedeck_media::open(&media.bytes, &context.setting.limits, &source)?;
    // A raster image has only had its header read, and shares the file's bytes.
    if matches!(graphic.content, GraphicContent::Vector(_)) {
        let mut opened = lock(&fonts.graphics.0);
        opened.retain(|(bytes, _)| bytes.strong_count() > 0);
        if opened.len() >= MOST_REMEMBERED {
            opened.remove(0);
        }
        opened.push((key, graphic.clone()));
    }
    Ok(graphic)
}

/// The first of `sources` that opens; if none does, a warning.
pub fn open_first(sources: &[Arc<Media>], context: Context) -> Option<Graphic> {
    let mut failure = None;
    for media in sources {
        match open(media, context) {
            Ok(graphic) => return Some(graphic),
            // A drawing that is too large costs only itself.
            Err(MediaError::TooLarge(refusal)) if kinedeck_media::is_raster(&media.bytes) => {
                failure = Some(refusal.into());
            }
            Err(error) => {
                let message = format!("the picture {:?} is left out: {error}", media.name);
                failure = Some(Warning::dropped("unreadable-picture", message));
            }
        }
    }
    context.warn(failure?);
    None
}

/// `to_slide` places the unit square, which the graphic fills.
pub fn place(graphic: &Graphic, to_slide: Affine) -> Item {
    match &graphic.content {
        GraphicContent::Raster(image) => {
            let paint = Paint::Image { image: image.clone(), transform: to_slide, extend: Extend::Pad };
            filled(to_slide * Rect::new(0.0, 0.0, 1.0, 1.0).to_path(0.0), paint)
        }
        GraphicContent::Vector(picture) => {
            let to_unit = onto(graphic.natural_size.to_rect()).inverse();
            Item::Layer(Layer::placed(picture.clone(), to_slide * to_unit))
        }
    }
}

/// Draws the picture within `path`, which is on the slide.
pub fn draw(fill: &PictureFill, path: &BezPath, frame: &Frame, context: Context) -> Vec<Item> {
    let Some(fitted) = Fitted::new(fill, frame, context) else { return Vec::new() };
    let item = match fitted.paint(frame) {
        Some(paint) if fitted.is_one_paint(frame) => filled(path.clone(), paint),
        _ => clipped(fitted.tiles(frame, context), path.clone()),
    };
    faded(vec![item], fill.opacity as f32)
}

/// A raster picture as a paint for text or lines.
pub fn paint(fill: &PictureFill, frame: &Frame, context: Context) -> Option<Paint> {
    let stand_in = Paint::Solid(kinedeck_picture::Color::BLACK);
    Some(Fitted::new(fill, frame, context).and_then(|fitted| fitted.paint(frame)).unwrap_or(stand_in))
}

/// A graphic in a frame's own coordinates.
struct Fitted {
    graphic: Graphic,
    /// Where the part that is left after cropping goes.
    window: Rect,
    /// Where that puts the whole graphic.
    whole: Rect,
    repeats: bool,
    mirror: (bool, bool),
}

impl Fitted {
    fn new(fill: &PictureFill, frame: &Frame, context: Context) -> Option<Self> {
        let mut graphic = open_first(&fill.sources, context)?;
        let adjustments: Vec<_> = fill.recolor.iter().map(|recolor| adjustment(recolor, context)).collect();
        match &mut graphic.content {
            GraphicContent::Raster(image) => image.adjustments.extend(adjustments),
            GraphicContent::Vector(_) if adjustments.is_empty() => {}
            GraphicContent::Vector(picture) => *picture = kinedeck_media::recolored(picture, &adjustments),
        }
        let natural = graphic.natural_size;
        let kept = match fill.crop {
            Crop::Fractions(sides) => inside(sides),
            Crop::Lengths(sides) => inside(Sides {
                left: sides.left.points() / natural.width,
                top: sides.top.points() / natural.height,
                right: sides.right.points() / natural.width,
                bottom: sides.bottom.points() / natural.height,
            }),
        };
        let (window, repeats, mirror) = match fill.fit {
            PictureFit::Stretch(insets) => {
                (onto(frame.own_box()).transform_rect_bbox(inside(insets)), false, (false, false))
            }
            PictureFit::Tile { width, height, anchor, offset, repeat, mirror } => {
                let length = |size, natural: f64, own: f64| match size {
                    TileSize::OfNatural(factor) => natural * factor,
                    TileSize::OfBox(factor) => own * factor,
                    TileSize::Length(length) => length.points(),
                };
                let tile = Size::new(
                    length(width, natural.width * kept.width(), frame.size.width),
                    length(height, natural.height * kept.height(), frame.size.height),
                );
                let spare = frame.size - tile;
                let origin = (spare.width * anchor.0 + offset.0.points(), spare.height * anchor.1 + offset.1.points());
                (Rect::from_origin_size(origin, tile), repeat, mirror)
            }
        };
        let whole = (onto(window) * onto(kept).inverse()).transform_rect_bbox(inside(Sides::default()));
        (whole.is_finite() && whole.area() > 0.0).then_some(Self { graphic, window, whole, repeats, mirror })
    }

    fn paint(&self, frame: &Frame) -> Option<Paint> {
        let GraphicContent::Raster(image) = &self.graphic.content else { return None };
        let extend = match (self.repeats, self.mirror) {
            (false, _) => Extend::Pad,
            (true, (false, false)) => Extend::Repeat,
            (true, _) => Extend::Reflect,
        };
        Some(Paint::Image { image: Image::clone(image), transform: frame.transform() * onto(self.whole), extend })
    }

    /// Whether the paint alone is right all over the box, which spares the renderer a clip.
    fn is_one_paint(&self, frame: &Frame) -> bool {
        let covers = |outer: Rect, inner: Rect| outer.inflate(0.01, 0.01).contains_rect(inner);
        if self.repeats {
            covers(self.window, self.whole) && self.mirror == (false, false)
                || frame.size.area() / self.window.area() > MOST_TILES
        } else {
            covers(self.whole.intersect(self.window), frame.own_box())
        }
    }

    fn tiles(&self, frame: &Frame, context: Context) -> Vec<Item> {
        let step = self.window.size();
        let indices = |start: f64, step: f64, length: f64| {
            if self.repeats { (-start / step).floor() as i64..((length - start) / step).ceil() as i64 } else { 0..1 }
        };
        let columns = indices(self.window.x0, step.width, frame.size.width);
        let rows = indices(self.window.y0, step.height, frame.size.height);
        if self.repeats && frame.size.area() / step.area() > MOST_TILES {
            context.warn(Warning::approximated("too-many-tiles", "its tiled picture covers only part of it"));
        }
        let is_cut = !self.window.inflate(0.01, 0.01).contains_rect(self.whole);
        let tile = |(column, row): (i64, i64)| {
            let to_slide =
                frame.transform() * Affine::translate((column as f64 * step.width, row as f64 * step.height));
            let sign = |mirrored: bool, index: i64| if mirrored && index % 2 != 0 { -1.0 } else { 1.0 };
            let middle = Affine::translate(self.window.center().to_vec2());
            let flip = Affine::scale_non_uniform(sign(self.mirror.0, column), sign(self.mirror.1, row));
            let item = place(&self.graphic, to_slide * middle * flip * middle.inverse() * onto(self.whole));
            if is_cut { clipped(vec![item], to_slide * self.window.to_path(0.0)) } else { item }
        };
        let most = 2 * MOST_TILES as usize;
        rows.take(most).flat_map(|row| columns.clone().map(move |column| (column, row))).take(most).map(tile).collect()
    }
}

/// What is left of the unit square.
fn inside(cut: Sides<f64>) -> Rect {
    Rect::new(cut.left, cut.top, 1.0 - cut.right, 1.0 - cut.bottom)
}

fn adjustment(recolor: &Recolor, context: Context) -> Adjustment {
    match recolor {
        Recolor::Grayscale => Adjustment::Grayscale,
        Recolor::Threshold(level) => Adjustment::Threshold(*level as f32),
        Recolor::Light { brightness, contrast } => {
            Adjustment::Light { brightness: *brightness as f32, contrast: *contrast as f32 }
        }
        Recolor::Duotone { dark, light } => {
            Adjustment::Duotone { dark: context.color(dark), light: context.color(light) }
        }
        Recolor::Replace { from, to } => Adjustment::Replace { from: context.color(from), to: context.color(to) },
    }
}
