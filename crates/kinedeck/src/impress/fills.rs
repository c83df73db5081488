//! Pictures and patterns drawn as they show, where OpenDocument cannot recolour, crop or name them.

use std::sync::{Arc, Mutex, PoisonError};

use kinedeck_layout::Fonts;
use kinedeck_media::GraphicContent;
use kinedeck_model::resolve::Palette;
use kinedeck_model::{
    Content, Crop, Deck, Emu, Fill, Geometry, Media, Page, PictureFill, PictureFit, Recolor, Shape, Sides, TileSize,
};
use kinedeck_picture::kurbo::Size;

use crate::drawn;

/// The most pixels along a side of a picture that is drawn anew.
const LONGEST_SIDE: f64 = 1600.0;
/// A tile of a pattern holds four of its repeats each way, which spares Impress seams. In points, and in pixels.
const PATTERN_SIDE: f64 = 24.0;
const PATTERN_PIXELS: f64 = 128.0;

pub struct Painter<'a> {
    pub deck: &'a Deck,
    pub fonts: &'a (dyn Fn() -> Arc<Fonts> + Sync),
    pub painted: Mutex<Vec<Painted>>,
}

type Painted = (Fill, Palette, Option<Arc<Media>>);

impl Painter<'_> {
    /// In the colours of `slide`. Says whether anything has changed.
    pub fn page(&self, page: &mut Page, slide: &Page) -> bool {
        let (background, shapes) = (self.fill(page.background.as_ref(), slide), self.shapes(&page.shapes, slide));
        let has_changed = background.is_some() || shapes.is_some();
        page.background = background.or(page.background.take());
        shapes.into_iter().for_each(|shapes| page.shapes = shapes);
        has_changed
    }

    /// Each of these gives `None` for what can stay as it is.
    fn shapes(&self, shapes: &[Arc<Shape>], slide: &Page) -> Option<Vec<Arc<Shape>>> {
        let painted: Vec<_> = shapes.iter().map(|shape| self.shape(shape, slide)).collect();
        let has_changed = painted.iter().any(Option::is_some);
        has_changed
            .then(|| painted.into_iter().zip(shapes).map(|(new, old)| new.map_or(old.clone(), Arc::new)).collect())
    }

    fn shape(&self, shape: &Shape, slide: &Page) -> Option<Shape> {
        let fill = self.fill(shape.style.chain().find_map(|style| style.fill.as_ref()), slide);
        let content = match &shape.content {
            Content::Group(group) => self
                .shapes(&group.members, slide)
                .map(|members| Content::Group(kinedeck_model::Group { members, ..*group })),
            // Any other outline makes the picture a fill.
            Content::Picture(own) => {
                self.picture(own, shape.geometry != Geometry::Rectangle, slide).map(Content::Picture)
            }
            _ => None,
        };
        let mut shape = (fill.is_some() || content.is_some()).then(|| shape.clone())?;
        shape.style.fill = fill.or(shape.style.fill);
        shape.content = content.unwrap_or(shape.content);
        Some(shape)
    }

    fn fill(&self, fill: Option<&Fill>, slide: &Page) -> Option<Fill> {
        match fill? {
            Fill::Picture(picture) => self.picture(picture, true, slide).map(Fill::Picture),
            pattern @ Fill::Pattern(_) => {
                let media = self.painted(
                    pattern.clone(),
                    Size::new(PATTERN_SIDE, PATTERN_SIDE),
                    PATTERN_PIXELS / PATTERN_SIDE,
                    slide,
                )?;
                let (side, none) = (TileSize::Length(Emu::from_points(PATTERN_SIDE)), Default::default());
                let fit = PictureFit::Tile {
                    width: side,
                    height: side,
                    anchor: (0.0, 0.0),
                    offset: none,
                    repeat: true,
                    mirror: (false, false),
                };
                Some(Fill::Picture(PictureFill { fit, ..PictureFill::whole(vec![media]) }.into()))
            }
            _ => None,
        }
    }

    fn painted(&self, fill: Fill, size: Size, scale: f64, slide: &Page) -> Option<Arc<Media>> {
        let (palette, painted) = (Palette::of(slide), || self.painted.lock().unwrap_or_else(PoisonError::into_inner));
        let known = painted()
            .iter()
            .find(|(old, colors, _)| *old == fill && *colors == palette)
            .map(|(.., media)| media.clone());
        known.unwrap_or_else(|| {
            let media = drawn::fill(fill.clone(), size, scale, slide, self.deck, &(self.fonts)());
            painted().push((fill, palette, media.clone()));
            media
        })
    }

    /// A fill can be neither cropped nor recoloured.
    fn picture(&self, picture: &PictureFill, is_fill: bool, slide: &Page) -> Option<Arc<PictureFill>> {
        let whole = PictureFill::whole(picture.sources.clone());
        let is_tiled = matches!(picture.fit, PictureFit::Tile { .. });
        let fit = if is_tiled { whole.fit } else { picture.fit };
        let is_cropped = ![whole.crop, Crop::Lengths(Sides::default())].contains(&picture.crop) || fit != whole.fit;
        let is_beyond_impress =
            |recolor: &Recolor| is_fill || matches!(recolor, Recolor::Duotone { .. } | Recolor::Replace { .. });
        if !(is_fill && is_cropped || picture.recolor.iter().any(is_beyond_impress)) {
            return None;
        }
        let graphic = kinedeck_media::open(&picture.sources.last()?.bytes, &self.deck.limits, &|_| None).ok()?;
        let pixels = match &graphic.content {
            GraphicContent::Raster(image) => Size::new(image.width.into(), image.height.into()),
            GraphicContent::Vector(_) => graphic.natural_size * (LONGEST_SIDE / graphic.natural_size.max_side()),
        };
        let shown = Fill::Picture(PictureFill { fit, opacity: 1.0, ..picture.clone() }.into());
        let media = self.painted(shown, pixels * (LONGEST_SIDE / pixels.max_side()).min(1.0), 1.0, slide)?;
        let mut result = PictureFill { opacity: picture.opacity, ..PictureFill::whole(vec![media]) };
        if is_tiled {
            result.fit = picture.fit;
        }
        if let PictureFit::Tile { width, height, .. } = &mut result.fit {
            for (side, natural) in [(width, graphic.natural_size.width), (height, graphic.natural_size.height)] {
                if let TileSize::OfNatural(factor) = *side {
                    *side = TileSize::Length(Emu::from_points(natural * factor));
                }
            }
        }
        Some(Arc::new(result))
    }
}
