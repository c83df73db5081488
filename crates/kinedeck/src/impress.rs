//! What a PowerPoint deck needs before it is written as ODP that takes fonts or drawing, which the writer has neither of.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use kinedeck_layout::Fonts;
use kinedeck_media::GraphicContent;
use kinedeck_model::resolve::Palette;
use kinedeck_model::{
    Content, Crop, Deck, Emu, Fill, Geometry, Media, Page, PictureFill, PictureFit, Recolor, Shape, Sides, Slide,
    SlideCell, TileSize,
};
use kinedeck_picture::kurbo::Size;
use rayon::prelude::*;

use crate::powerpoint::drawn;

/// The most pixels along a side of a picture that is drawn anew.
const LONGEST_SIDE: f64 = 1600.0;

pub fn prepared(deck: &Deck, fonts: &Arc<Fonts>) -> Deck {
    let painter = Painter { deck, fonts, painted: Mutex::default() };
    let mut layouts = HashMap::new();
    for (index, cell) in deck.slides.iter().enumerate() {
        if let Some(layout) = &cell.get().page.parent {
            layouts.entry(layout.origin).or_insert_with(|| painter.template(layout, index));
        }
    }
    let slide = |(index, cell): (usize, &Arc<SlideCell>)| {
        let mut page = painter.page(&cell.get().page, index);
        page.parent = page.parent.and_then(|layout| layouts.get(&layout.origin).cloned());
        SlideCell::loaded(Slide { page, ..Slide::clone(cell.get()) })
    };
    Deck { slides: deck.slides.par_iter().enumerate().map(slide).collect(), ..deck.clone() }
}

/// Draws pictures as they show, where OpenDocument cannot recolour or crop them.
struct Painter<'a> {
    deck: &'a Deck,
    fonts: &'a Arc<Fonts>,
    painted: Mutex<Vec<Painted>>,
}

type Painted = (PictureFill, Palette, Option<Arc<Media>>);

impl Painter<'_> {
    /// A layout and its master, as the slide at `index` shows them.
    fn template(&self, page: &Page, index: usize) -> Arc<Page> {
        let mut prepared = self.page(page, index);
        // What placeholders hand down stays as it is, so that slides differ from it no more than they did.
        for (new, old) in prepared.shapes.iter_mut().zip(&page.shapes).filter(|(_, old)| old.placeholder.is_some()) {
            new.clone_from(old);
        }
        prepared.parent = page.parent.as_ref().map(|master| self.template(master, index));
        Arc::new(prepared)
    }

    fn page(&self, page: &Page, index: usize) -> Page {
        let (mut page, slide) =
            (kinedeck_layout::restate(page, self.deck, index, self.fonts), self.deck.slides[index].get());
        page.background = self.fill(page.background.as_ref(), &slide.page).or(page.background);
        self.shapes(&mut page.shapes, &slide.page);
        page
    }

    fn shapes(&self, shapes: &mut [Arc<Shape>], slide: &Page) {
        for shape in shapes.iter_mut().map(Arc::make_mut) {
            let fill = self.fill(shape.style.chain().find_map(|style| style.fill.as_ref()), slide);
            shape.style.fill = fill.or(shape.style.fill.take());
            match &mut shape.content {
                Content::Group(group) => self.shapes(&mut group.members, slide),
                Content::Picture(picture) => {
                    // Any other outline makes the picture a fill.
                    let painted = self.picture(picture, shape.geometry != Geometry::Rectangle, slide);
                    painted.into_iter().for_each(|painted| *picture = painted);
                }
                _ => {}
            }
        }
    }

    fn fill(&self, fill: Option<&Fill>, slide: &Page) -> Option<Fill> {
        let Fill::Picture(picture) = fill? else { return None };
        self.picture(picture, true, slide).map(Fill::Picture)
    }

    /// `None` if it can stay as it is. A fill can be neither cropped nor recoloured.
    fn picture(&self, picture: &PictureFill, is_fill: bool, slide: &Page) -> Option<Arc<PictureFill>> {
        let whole = PictureFill::whole(picture.sources.clone());
        let is_tiled = matches!(picture.fit, PictureFit::Tile { .. });
        let fit = if is_tiled { whole.fit } else { picture.fit };
        let is_cropped = picture.crop != Crop::Fractions(Sides::default()) || fit != whole.fit;
        let is_beyond_impress =
            |recolor: &Recolor| is_fill || matches!(recolor, Recolor::Duotone { .. } | Recolor::Replace { .. });
        if !(is_fill && is_cropped || picture.recolor.iter().any(is_beyond_impress)) {
            return None;
        }
        let graphic = kinedeck_media::open(&picture.sources.last()?.bytes, &self.deck.limits, &|_| None).ok()?;
        // Vector pictures keep their own colours here too.
        let GraphicContent::Raster(image) = &graphic.content else { return None };
        let pixels = Size::new(image.width.into(), image.height.into());
        let (shown, palette) = (PictureFill { fit, opacity: 1.0, ..picture.clone() }, Palette::of(slide));
        let painted = || self.painted.lock().unwrap_or_else(PoisonError::into_inner);
        let known = painted()
            .iter()
            .find(|(old, colors, _)| *old == shown && *colors == palette)
            .map(|(.., media)| media.clone());
        let media = known.unwrap_or_else(|| {
            let size = pixels * (LONGEST_SIDE / pixels.max_side()).min(1.0);
            let media = drawn(shown.clone(), size, slide, self.deck, self.fonts);
            painted().push((shown, palette, media.clone()));
            media
        })?;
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
