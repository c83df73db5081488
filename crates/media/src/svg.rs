//! SVG, as vectors.

use std::sync::{Arc, Mutex, PoisonError};

use kinedeck_model::{Limit, Limits};
use kinedeck_picture::kurbo::{Affine, BezPath, Cap, Join, Rect, Shape, Size, Stroke};
use kinedeck_picture::peniko::{Extend, Fill, FontData, Gradient};
use kinedeck_picture::{Color, Filter, Item, Layer, Paint, Picture};
use usvg::tiny_skia_path::{PathSegment, Point};
use usvg::{FontKey, ImageKind, Node};

use crate::{FontRequest, FontSource, Graphic, GraphicContent, MediaError, raster};

const POINTS_PER_PIXEL: f64 = 0.75;
/// Keeps the recursion here and in renderers within a worker thread's stack.
const MOST_DEPTH: u32 = 128;
const MOST_TILES: f64 = 4096.0;

pub fn open(markup: &str, limits: &Limits, fonts: FontSource) -> Result<Graphic, MediaError> {
    // Before parsing, which takes longer than drawing.
    let elements = markup.split('<').skip(1).filter(|tag| !tag.starts_with('/')).count();
    limits.check(Limit::DRAWING_PARTS, elements as u64, "it")?;
    let options = usvg::Options { max_depth: MOST_DEPTH, ..usvg::Options::default() };
    let font = FontResolver { source: fonts, given: Mutex::default() };
    // Only `data:` images load. The library's default would read other files.
    let image_href = usvg::ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
    let resolvers = usvg::Resolvers { image_href, font: &font };
    let tree = usvg::Tree::from_str(markup, &options, &resolvers).map_err(MediaError::damaged)?;
    let mut converter = Converter { limits: *limits, items: 0 };
    let size = Size::new(tree.size().width().into(), tree.size().height().into());
    let layer = Layer::placed(converter.children(tree.root()), Affine::scale(POINTS_PER_PIXEL));
    limits.check(Limit::DRAWING_PARTS, converter.items, "it")?;
    let picture = Picture::new(vec![Item::Layer(layer.clipped(size.to_rect().to_path(0.1), Fill::NonZero))]);
    Ok(Graphic { natural_size: size * POINTS_PER_PIXEL, content: GraphicContent::Vector(picture) })
}

struct FontResolver<'a> {
    source: FontSource<'a>,
    /// A key is an index here.
    given: Mutex<Vec<FontData>>,
}

impl FontResolver<'_> {
    fn find(&self, font: &usvg::Font, covering: Option<char>) -> Option<FontKey> {
        let family = match font.families().first() {
            Some(usvg::FontFamily::Named(name)) => name,
            Some(usvg::FontFamily::Serif) => "Times New Roman",
            Some(usvg::FontFamily::Monospace) => "Courier New",
            _ => "Arial",
        };
        let (bold, italic) = (font.weight() >= 600, font.style() != usvg::FontStyle::Normal);
        let face = (self.source)(FontRequest { family, bold, italic, covering })?;
        let mut given = self.given.lock().unwrap_or_else(PoisonError::into_inner);
        let index = given.iter().position(|known| *known == face).unwrap_or_else(|| {
            given.push(face);
            given.len() - 1
        });
        Some(FontKey(index as u64))
    }
}

impl usvg::FontResolver for FontResolver<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        self.find(font, None)
    }

    fn select_fallback(&self, character: char, font: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        self.find(font, Some(character)).filter(|key| !used.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<usvg::FontData> {
        let given = self.given.lock().unwrap_or_else(PoisonError::into_inner);
        given.get(key.0 as usize).map(|face| usvg::FontData::new(face.data.clone(), face.index))
    }
}

struct Converter {
    limits: Limits,
    /// How many items drawing the result takes. Patterns and masks can hold one another, so their cost multiplies.
    items: u64,
}

impl Converter {
    fn children(&mut self, group: &usvg::Group) -> Arc<Picture> {
        let mut items = Vec::new();
        for node in group.children() {
            self.items += 1;
            match node {
                _ if self.items > self.limits.drawing_parts => break,
                Node::Group(group) => items.push(self.group(group)),
                Node::Text(text) => items.push(self.group(text.flattened())),
                Node::Path(path) if path.is_visible() => items.extend(self.path(path)),
                Node::Image(image) if image.is_visible() => items.extend(self.image(image)),
                _ => {}
            }
        }
        Picture::new(items)
    }

    fn group(&mut self, group: &usvg::Group) -> Item {
        let mut layer = Layer::new(self.children(group));
        if let [filter] = group.filters()
            && let [only] = filter.nodes()
            && let usvg::filtra_types::Primitive::GaussianBlur(blur) = &only.primitive
        {
            layer.filter = Some(Filter::Blur { sigma: blur.std_dev_x.max(0.0).into() });
        }
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            let (mut outline, mut rule) = (BezPath::new(), Fill::NonZero);
            clip_outline(clip.root(), affine(clip.transform()), &mut outline, &mut rule);
            layer = if layer.clip.is_some() { Layer::new(Picture::new(vec![Item::Layer(layer)])) } else { layer };
            layer = layer.clipped(outline, rule);
        }
        layer.mask = group.mask().map(|mask| {
            let picture = self.children(mask.root());
            if mask.kind() == usvg::MaskType::Luminance { luminance_as_alpha(&picture) } else { picture }
        });
        Item::Layer(Layer { transform: affine(group.transform()), opacity: group.opacity().get(), ..layer })
    }

    fn path(&mut self, source: &usvg::Path) -> Vec<Item> {
        let path = bezier(source.data());
        let fill = source.fill().and_then(|fill| match fill.paint() {
            usvg::Paint::Pattern(pattern) => self.pattern(pattern, path.clone(), rule(fill), fill.opacity().get()),
            plain => Some(Item::Fill { path: path.clone(), rule: rule(fill), paint: paint(plain, fill.opacity())? }),
        });
        let stroke = source.stroke().and_then(|line| {
            Some(Item::Stroke { path, stroke: stroke(line), paint: paint(line.paint(), line.opacity())? })
        });
        let order =
            if source.paint_order() == usvg::PaintOrder::FillAndStroke { [fill, stroke] } else { [stroke, fill] };
        order.into_iter().flatten().collect()
    }

    fn pattern(&mut self, pattern: &usvg::Pattern, path: BezPath, rule: Fill, opacity: f32) -> Option<Item> {
        let (tile, transform) = (pattern.rect(), affine(pattern.transform()));
        let (width, height) = (f64::from(tile.width()), f64::from(tile.height()));
        let placement = transform * Affine::translate((f64::from(tile.x()), f64::from(tile.y())));
        let in_tiles = (placement * Affine::scale_non_uniform(width, height)).inverse();
        let span = in_tiles.transform_rect_bbox(path.control_box()).expand();
        if !span.is_finite() || span.area() > MOST_TILES {
            return None;
        }
        let before = self.items;
        let picture = self.children(pattern.root());
        self.items += (self.items - before + 1) * span.area() as u64;
        let tiles = (0..span.area() as u32).map(|index| {
            let (column, row) = (index % span.width() as u32, index / span.width() as u32);
            let corner = ((span.x0 + f64::from(column)) * width, (span.y0 + f64::from(row)) * height);
            let layer = Layer::placed(picture.clone(), placement * Affine::translate(corner));
            Item::Layer(layer.clipped(Rect::new(0.0, 0.0, width, height).to_path(0.1), Fill::NonZero))
        });
        Some(Item::Layer(Layer { opacity, ..Layer::new(Picture::new(tiles.collect())) }.clipped(path, rule)))
    }

    fn image(&mut self, image: &usvg::Image) -> Option<Item> {
        let area = Rect::new(0.0, 0.0, image.size().width().into(), image.size().height().into());
        match image.kind() {
            ImageKind::SVG(tree) => Some(self.group(tree.root())),
            ImageKind::JPEG(bytes) | ImageKind::PNG(bytes) | ImageKind::GIF(bytes) | ImageKind::WEBP(bytes) => {
                Some(Item::image(raster::header(&bytes.as_slice().into(), &self.limits).ok()?, area))
            }
        }
    }
}

/// Renderers mask by alpha, so the mask's plain colours and gradients carry their lightness there.
fn luminance_as_alpha(picture: &Picture) -> Arc<Picture> {
    let lightness = |[red, green, blue, _]: [f32; 4]| 0.2125 * red + 0.7154 * green + 0.0721 * blue;
    let mut items = picture.items().to_vec();
    for item in &mut items {
        match item {
            Item::Layer(layer) => layer.picture = luminance_as_alpha(&layer.picture),
            Item::Fill { paint, .. } | Item::Stroke { paint, .. } => match paint {
                Paint::Solid(color) => *color = color.multiply_alpha(lightness(color.components)),
                Paint::Gradient { gradient, .. } => {
                    for stop in Arc::make_mut(gradient).stops.iter_mut() {
                        *stop = stop.multiply_alpha(lightness(stop.color.components));
                    }
                }
                Paint::Image { .. } => {}
            },
            Item::Glyphs(_) => {}
        }
    }
    Picture::new(items)
}

fn clip_outline(group: &usvg::Group, transform: Affine, outline: &mut BezPath, fill_rule: &mut Fill) {
    for node in group.children() {
        match node {
            Node::Group(inner) => clip_outline(inner, transform * affine(inner.transform()), outline, fill_rule),
            Node::Text(text) => clip_outline(text.flattened(), transform, outline, fill_rule),
            Node::Path(path) => {
                *fill_rule = path.fill().filter(|_| outline.is_empty()).map_or(Fill::NonZero, rule);
                outline.extend(transform * bezier(path.data()));
            }
            Node::Image(_) => {}
        }
    }
}

fn affine(matrix: usvg::Transform) -> Affine {
    Affine::new([matrix.sx, matrix.ky, matrix.kx, matrix.sy, matrix.tx, matrix.ty].map(f64::from))
}

fn bezier(source: &usvg::tiny_skia_path::Path) -> BezPath {
    let point = |point: Point| (point.x, point.y);
    let mut path = BezPath::new();
    for segment in source.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(point(to)),
            PathSegment::LineTo(to) => path.line_to(point(to)),
            PathSegment::QuadTo(control, to) => path.quad_to(point(control), point(to)),
            PathSegment::CubicTo(first, second, to) => path.curve_to(point(first), point(second), point(to)),
            PathSegment::Close => path.close_path(),
        }
    }
    path
}

fn rule(fill: &usvg::Fill) -> Fill {
    if fill.rule() == usvg::FillRule::EvenOdd { Fill::EvenOdd } else { Fill::NonZero }
}

fn stroke(line: &usvg::Stroke) -> Stroke {
    let cap = match line.linecap() {
        usvg::LineCap::Butt => Cap::Butt,
        usvg::LineCap::Round => Cap::Round,
        usvg::LineCap::Square => Cap::Square,
    };
    let join = match line.linejoin() {
        usvg::LineJoin::Round => Join::Round,
        usvg::LineJoin::Bevel => Join::Bevel,
        _ => Join::Miter,
    };
    let dashes = line.dasharray().unwrap_or_default().iter().map(|length| f64::from(*length));
    (Stroke::new(line.width().get().into()).with_caps(cap).with_join(join))
        .with_miter_limit(line.miterlimit().get().into())
        .with_dashes(line.dashoffset().into(), dashes)
}

fn paint(source: &usvg::Paint, opacity: usvg::Opacity) -> Option<Paint> {
    let color = |color: usvg::Color| Color::from_rgb8(color.red, color.green, color.blue).with_alpha(opacity.get());
    let (shape, base): (_, &usvg::BaseGradient) = match source {
        usvg::Paint::Color(plain) => return Some(Paint::Solid(color(*plain))),
        usvg::Paint::Pattern(_) => return None,
        usvg::Paint::LinearGradient(line) => {
            (Gradient::new_linear((line.x1(), line.y1()), (line.x2(), line.y2())), line)
        }
        usvg::Paint::RadialGradient(rings) => {
            let (focus, center) = ((rings.fx(), rings.fy()), (rings.cx(), rings.cy()));
            (Gradient::new_two_point_radial(focus, rings.fr().get(), center, rings.r().get()), rings)
        }
    };
    let stop = |stop: &usvg::Stop| (stop.offset().get(), color(stop.color()).multiply_alpha(stop.opacity().get()));
    let extend = match base.spread_method() {
        usvg::SpreadMethod::Pad => Extend::Pad,
        usvg::SpreadMethod::Reflect => Extend::Reflect,
        usvg::SpreadMethod::Repeat => Extend::Repeat,
    };
    let gradient = shape.with_stops(base.stops().iter().map(stop).collect::<Vec<_>>().as_slice()).with_extend(extend);
    Some(Paint::Gradient { gradient: Arc::new(gradient), transform: affine(base.transform()) })
}
