//! New slides, and the picker of their layouts.

use std::sync::Arc;

use kinedeck::edit::{Command, DeckCommand, LayoutChoice};
use kinedeck::model::{Deck, Layout, Placeholder, SlideCell, SlideId};
use kinedeck::{Fonts, Presentation};
use kinedeck_layout::Stage;
use kinedeck_picture::kurbo::Rect;
use kinedeck_picture::{Color, Frame, Item, Layer, Paint, Picture};

use crate::edit::gallery::{self, Card, Film, Gallery, Miniature, Motion, Preview, Tiles};
use crate::edit::widgets::{self, title};
use crate::edit::{Document, Workspace};

pub struct LayoutPicker {
    gallery: Gallery,
    preview: Preview<usize>,
}

/// The index of the current slide's layout, unless that is a title slide's.
pub fn usual(document: &Document) -> Option<usize> {
    let parent = document.slide()?.page.parent.as_ref()?;
    let is_title = |layout: &Layout| placeholders(layout).any(|kind| kind == Placeholder::Subtitle);
    let is_own = |layout: &Layout| layout.slide.page.parent.as_ref().is_some_and(|own| own.origin == parent.origin);
    document.deck().layouts.get().iter().position(|layout| is_own(layout) && !is_title(layout))
}

/// Behind the current slide.
pub fn add_slide(document: &mut Document, layout: Option<usize>) {
    let (id, at) = (SlideId(document.fresh_id()), document.slide_index().map(|index| index + 1));
    let command = DeckCommand::AddSlide { id, layout: layout.map(LayoutChoice::Index), at };
    if document.perform("Add a slide", vec![Command::Deck(command)]) {
        document.select_slide(id);
    }
}

fn placeholders(layout: &Layout) -> impl Iterator<Item = Placeholder> {
    layout.slide.page.shapes.iter().filter_map(|shape| shape.placeholder)
}

impl LayoutPicker {
    pub fn new(document: &Document) -> Option<Self> {
        let card = |layout: &Layout| {
            let kinds: Vec<_> = placeholders(layout).map(kinedeck::edit::view::placeholder_name).collect();
            let summary = if kinds.is_empty() { "Empty".into() } else { title(&kinds.join(", ")) };
            Card { title: layout.name.clone(), summary, group: "Layouts", tint: None }
        };
        let cards: Vec<_> = document.deck().layouts.get().iter().map(card).collect();
        let chosen = usual(document).unwrap_or_default();
        (!cards.is_empty()).then(|| Self { gallery: Gallery::new(cards, chosen), preview: Preview::still() })
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, workspace: &mut Workspace) -> bool {
        let (mut is_taken, mut is_cancelled, document) = (false, false, &mut workspace.document);
        is_cancelled |= widgets::dialog(&workspace.context, "New slide", gallery::WIDTH, |ui| {
            let [mut grid, mut side] = gallery::split(ui, self.gallery.cards.len());
            let aspect = gallery::aspect(document.deck());
            let prepare = |index: usize| {
                let talk: Presentation = document.presentation().copy();
                move || sketch(talk.deck(), index, &talk.fonts())
            };
            let tiles = Tiles { aspect, motion: Motion::None, make: &|index| Miniature::new(prepare(index)) };
            is_taken = self.gallery.show(&mut grid, "Search layouts", &tiles);
            let chosen = self.gallery.chosen;
            self.preview.show(&mut side, aspect, &self.gallery.cards[chosen], chosen, |index| prepare(*index));
            gallery::footer(&mut side, |ui| {
                is_taken |= widgets::primary_button(ui, "Add").clicked();
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        if is_taken {
            add_slide(document, Some(self.gallery.chosen));
        }
        !is_taken && !is_cancelled
    }
}

/// The layout, with a grey box for each placeholder.
fn sketch(deck: &Deck, index: usize, fonts: &Arc<Fonts>) -> Film {
    let slide = &deck.layouts.get()[index].slide;
    let alone = Deck { slides: vec![SlideCell::loaded(slide.clone())], ..deck.clone() };
    let mut sheet = Stage::new(&alone, 0, fonts).sheet();
    let boxes = slide.page.shapes.iter().map(|shape| {
        let bounds = shape.placement.bounds;
        let rect = Rect::from_origin_size(
            (bounds.x.points(), bounds.y.points()),
            (bounds.width.points(), bounds.height.points()),
        );
        let alpha = if shape.placeholder == Some(Placeholder::Title) { 150 } else { 70 };
        Item::fill(&rect.inset(-4.0).to_rounded_rect(8.0), Paint::Solid(Color::from_rgba8(128, 136, 152, alpha)))
    });
    sheet.layers.push(Layer::new(Picture::new(boxes.collect())));
    let sheet = Arc::new(sheet);
    Box::new(move |_| Frame::Sheet(sheet.clone()))
}
