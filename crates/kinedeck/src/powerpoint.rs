//! What a deck needs before it is written as PPTX that takes fonts or drawing, which the writer has neither of.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use kinedeck_layout::Fonts;
use kinedeck_model::{Advance, Content, Deck, Fill, Media, Page, PictureFill, Shape, Slide, SlideCell, TextRules};
use kinedeck_motion::{Clip, Pacing};
use rayon::prelude::*;

/// The longer side of the raster that stands in for a vector picture, in pixels.
const STAND_IN_SIDE: f64 = 1280.0;

/// Slides that are still those of `saved` are left unread.
pub fn prepared(deck: &Deck, saved: Option<&Deck>, fonts: &(dyn Fn() -> Arc<Fonts> + Sync)) -> Deck {
    let stand_ins = StandIns { deck, fonts, drawn: Mutex::default() };
    let page = |page: &Page, index| {
        let restated =
            (deck.text_rules == TextRules::Impress).then(|| kinedeck_layout::restate(page, deck, index, &fonts()));
        let mut page = restated.unwrap_or_else(|| page.clone());
        page.background.iter_mut().for_each(|fill| stand_ins.add_to_fill(fill));
        stand_ins.add_to_shapes(&mut page.shapes, saved.is_none());
        page
    };
    let mut masters = HashMap::new();
    for (index, cell) in deck.slides.iter().enumerate().filter(|_| saved.is_none()) {
        if let Some(master) = &cell.get().page.parent {
            masters.entry(master.origin).or_insert_with(|| Arc::new(page(master, index)));
        }
    }
    let untouched: HashMap<_, _> = saved.iter().flat_map(|deck| &deck.slides).map(|cell| (cell.id(), cell)).collect();
    let slide = |(index, cell): (usize, &Arc<SlideCell>)| {
        if untouched.get(&cell.id()).is_some_and(|old| Arc::ptr_eq(old, cell)) {
            return cell.clone();
        }
        let mut page = page(&cell.get().page, index);
        page.parent = page.parent.map(|master| masters.get(&master.origin).cloned().unwrap_or(master));
        SlideCell::loaded(Slide { page, advance: advance_from_start(deck, cell.get()), ..Slide::clone(cell.get()) })
    };
    Deck { slides: deck.slides.par_iter().enumerate().map(slide).collect(), ..deck.clone() }
}

/// Impress waits for a slide's time after its effects, whereas PowerPoint counts it from the slide's start.
fn advance_from_start(deck: &Deck, slide: &Arc<Slide>) -> Advance {
    let own = slide.advance.clone();
    if !own.counts_from_effects || own.after.is_none() || deck.show.ignore_timings {
        return own;
    }
    Advance { after: Some(Clip::pace_of(deck, slide, &Pacing::default()).length), counts_from_effects: false, ..own }
}

/// PowerPoint wants a raster beside each SVG, for its older versions and for other programs.
struct StandIns<'a> {
    deck: &'a Deck,
    fonts: &'a (dyn Fn() -> Arc<Fonts> + Sync),
    /// By the address of the vector picture.
    drawn: Mutex<HashMap<usize, Option<Arc<Media>>>>,
}

impl StandIns<'_> {
    /// Unless `all` is set, pictures that came with the file stay as they are.
    fn add_to_shapes(&self, shapes: &mut [Arc<Shape>], all: bool) {
        for shape in shapes.iter_mut().filter(|shape| has_bare_vector(shape, all)).map(Arc::make_mut) {
            shape.style.fill.iter_mut().for_each(|fill| self.add_to_fill(fill));
            match &mut shape.content {
                Content::Group(group) => self.add_to_shapes(&mut group.members, all),
                Content::Picture(picture) => self.add_to(picture),
                _ => {}
            }
        }
    }

    fn add_to_fill(&self, fill: &mut Fill) {
        if let Fill::Picture(picture) = fill {
            self.add_to(picture);
        }
    }

    fn add_to(&self, picture: &mut Arc<PictureFill>) {
        let Some(vector) = picture.sources.first().filter(|_| is_bare(picture, true)).cloned() else { return };
        let drawn = || self.drawn.lock().unwrap_or_else(PoisonError::into_inner);
        let (address, known) = (Arc::as_ptr(&vector).addr(), drawn().get(&Arc::as_ptr(&vector).addr()).cloned());
        let raster = known.unwrap_or_else(|| self.draw(&vector));
        drawn().insert(address, raster.clone());
        Arc::make_mut(picture).sources.extend(raster);
    }

    fn draw(&self, vector: &Arc<Media>) -> Option<Arc<Media>> {
        let size = kinedeck_media::open(&vector.bytes, &self.deck.limits, &|_| None).ok()?.natural_size;
        let pixels = size * (STAND_IN_SIDE / size.max_side());
        crate::drawn::fill(
            Fill::Picture(PictureFill::whole(vec![vector.clone()]).into()),
            pixels,
            1.0,
            &Page::default(),
            self.deck,
            &(self.fonts)(),
        )
    }
}

/// The names of a PPTX's own parts start with its folder.
fn is_bare(picture: &PictureFill, all: bool) -> bool {
    picture
        .sources
        .iter()
        .all(|media| kinedeck_media::is_drawn_as_svg(&media.bytes) && (all || !media.name.contains('/')))
}

fn has_bare_vector(shape: &Shape, all: bool) -> bool {
    matches!(&shape.style.fill, Some(Fill::Picture(picture)) if is_bare(picture, all))
        || match &shape.content {
            Content::Picture(picture) => is_bare(picture, all),
            _ => shape.members().iter().any(|member| has_bare_vector(member, all)),
        }
}
