//! Commands that reach past one slide.

use std::sync::Arc;

use kinedeck_model::{
    Action, Content, Deck, Layout, Paragraph, Placeholder, Shape, Slide, SlideCell, SlideId, all_shapes, change_shapes,
};

use super::text;
use crate::refusal::{below, require};
use crate::{DeckCommand, LayoutChoice, Refusal};

pub fn apply(deck: &mut Deck, command: &DeckCommand) -> Result<(), Refusal> {
    match command {
        DeckCommand::SetTitle(title) => deck.title.clone_from(title),
        DeckCommand::AddSlide { id, layout, at } => {
            let slide = Slide { id: *id, ..choose(deck.layouts.get(), layout.as_ref())?.slide.clone() };
            insert(deck, at.unwrap_or(deck.slides.len()), slide)?;
        }
        DeckCommand::ReplaceText(pairs) => {
            require(pairs.iter().all(|(old, _)| !old.is_empty()), "old", "there is nothing to look for")?;
            change_slides(deck, |slide| text::replace_all(slide, pairs));
            (0..deck.slides.len()).try_for_each(|index| super::whole_slide(deck, index).map(drop))?;
        }
    }
    Ok(())
}

fn choose<'a>(layouts: &'a [Layout], choice: Option<&LayoutChoice>) -> Result<&'a Layout, Refusal> {
    match choice {
        Some(LayoutChoice::Index(index)) => Ok(&layouts[below("layout", *index, layouts.len())?]),
        Some(LayoutChoice::Name(name)) => (layouts.iter().find(|layout| layout.name.eq_ignore_ascii_case(name)))
            .ok_or_else(|| Refusal::unknown("layout", name, layouts.iter().map(|layout| layout.name.as_str()))),
        None => {
            let is_usual = |layout: &&Layout| {
                let has = |kind| layout.slide.page.shapes.iter().any(|shape| shape.placeholder == Some(kind));
                has(Placeholder::Title) && (has(Placeholder::Object) || has(Placeholder::Body))
            };
            let usual = layouts.iter().find(is_usual).or(layouts.first());
            usual.ok_or_else(|| Refusal::impossible("layout", "the deck has no layouts; duplicate a slide instead"))
        }
    }
}

fn insert(deck: &mut Deck, at: usize, slide: Slide) -> Result<(), Refusal> {
    require(deck.slides.iter().all(|cell| cell.id() != slide.id), "id", "another slide has it")?;
    put(deck, below("at", at, deck.slides.len() + 1)?, SlideCell::loaded(slide));
    Ok(())
}

pub fn duplicate_slide(deck: &mut Deck, index: usize, id: SlideId) -> Result<(), Refusal> {
    let mut copy = Slide { id, ..Slide::clone(deck.slides[index].get()) };
    // ODP links to slides by name, so no two may share one.
    copy.page.name.clear();
    insert(deck, index + 1, copy)
}

pub fn move_slide(deck: &mut Deck, index: usize, to: usize) -> Result<(), Refusal> {
    if below("to", to, deck.slides.len())? != index {
        let cell = take(deck, index);
        put(deck, to, cell);
    }
    Ok(())
}

pub fn delete_slide(deck: &mut Deck, index: usize) {
    let id = take(deck, index).id();
    for (_, slides) in &mut deck.show.custom_shows {
        slides.retain(|slide| *slide != id);
    }
    change_slides(deck, |slide| without_links_to(slide, id));
}

/// The slide joins the section of the one before it.
fn put(deck: &mut Deck, at: usize, cell: Arc<SlideCell>) {
    if let (0, Some((_, first))) = (at, deck.sections.first_mut()) {
        *first = cell.id();
    }
    deck.slides.insert(at, cell);
}

/// A section that it began passes to the next slide, or ends if that begins another.
fn take(deck: &mut Deck, index: usize) -> Arc<SlideCell> {
    let cell = deck.slides.remove(index);
    let next = deck.slides.get(index).map(|next| next.id());
    let heir = next.filter(|next| deck.sections.iter().all(|(_, first)| first != next));
    deck.sections.retain_mut(|(_, first)| {
        *first != cell.id() || heir.is_some_and(|heir| std::mem::replace(first, heir) != heir)
    });
    cell
}

/// Reads every slide. `change` gives `None` for one that it leaves alone.
fn change_slides(deck: &mut Deck, change: impl Fn(&Slide) -> Option<Slide> + Sync) {
    crate::view::load_all(deck);
    for cell in &mut deck.slides {
        if let Some(changed) = change(cell.get()) {
            *cell = SlideCell::loaded(changed);
        }
    }
}

fn without_links_to(slide: &Slide, target: SlideId) -> Option<Slide> {
    let dead = Some(Action::GoTo(target));
    let in_text = |text: &[Paragraph]| text.iter().flat_map(|paragraph| &paragraph.runs).any(|run| run.link == dead);
    let in_shape = |shape: &Shape| {
        let in_table = matches!(&shape.content, Content::Table(table)
            if table.rows.iter().flat_map(|row| &row.cells).any(|cell| in_text(&cell.text)));
        shape.action == dead || in_table || in_text(&shape.text)
    };
    if !all_shapes(&slide.page.shapes).any(|shape| in_shape(shape)) && !in_text(&slide.notes) {
        return None;
    }
    let unlink = |text: &mut Vec<Paragraph>| {
        for run in text.iter_mut().flat_map(|paragraph| &mut paragraph.runs) {
            run.link.take_if(|link| Some(&*link) == dead.as_ref());
        }
    };
    let mut slide = slide.clone();
    unlink(&mut slide.notes);
    change_shapes(&mut slide.page.shapes, &in_shape, &mut |shape| {
        shape.action.take_if(|action| Some(&*action) == dead.as_ref());
        unlink(&mut shape.text);
        if let Content::Table(table) = &mut shape.content {
            Arc::make_mut(table).rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| unlink(&mut cell.text));
        }
    });
    Some(slide)
}
