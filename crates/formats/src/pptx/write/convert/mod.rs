//! Converting another format's deck: first a package of its masters is made, and then each slide is saved into that.
//!
//! On the way, every value is restated as one that PowerPoint has. Placeholders stay placeholders, and say only
//! where they differ from their master's.

mod connector;
mod fonts;
mod master;
mod picture;
mod shape;
mod text;
mod timing;

use std::sync::Arc;

use kinedeck_model::{Deck, Layout, Page, Placeholder, Slide, SlideCell, Ticks, Warning};
use rayon::prelude::*;
use shape::Adapter;

use super::job::Job;
use crate::package::Package;
use crate::write::{Losses, WriteError};

pub fn convert(deck: &Deck, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    deck.slides.par_iter().for_each(|cell| {
        cell.get();
    });
    let masters = master::all(deck);
    let (package, blank) = open(crate::blank(), deck)?;
    let sized = Deck { slides: Vec::new(), width: deck.width, height: deck.height, ..blank.clone() };
    let add_masters = |job: &Job| master::write(job, deck, &masters).and_then(|()| fonts::write(job, deck));
    let (package, template) = open(super::patch_with(&package, &blank, &sized, losses, add_masters)?.into(), deck)?;

    let layouts: Vec<_> = template.layouts.get().chunks(master::LAYOUTS.len()).collect();
    let adapt = |cell: &Arc<SlideCell>| {
        let origin = cell.get().page.parent.as_ref().map(|master| master.origin);
        let index = masters.iter().position(|master| Some(master.origin) == origin).unwrap_or(0);
        slide(cell.get(), deck, layouts[index])
    };
    let (slides, lost): (Vec<_>, Vec<_>) = deck.slides.par_iter().map(adapt).unzip();
    for (index, warnings) in lost.into_iter().enumerate() {
        losses.slide = Some(index + 1);
        warnings.into_iter().for_each(|warning| losses.push(warning));
    }
    super::patch(&package, &template, &Deck { slides, layouts: template.layouts.clone(), ..deck.clone() }, losses)
}

fn open(bytes: Arc<[u8]>, deck: &Deck) -> Result<(Arc<Package>, Deck), WriteError> {
    let package = Arc::new(Package::open(bytes, deck.limits)?);
    Ok((package.clone(), crate::pptx::read(package)?))
}

/// `layouts` are those of its master.
fn slide(slide: &Slide, deck: &Deck, layouts: &[Layout]) -> (Arc<SlideCell>, Vec<Warning>) {
    let layout = &layouts[master::layout_for(&slide.page)].slide.page;
    let mut adapter = Adapter::new(&slide.page, &slide.footers, deck);
    let mut offered = layout.shapes.clone();
    let is_shown = |kind: Placeholder| slide.footers.shown.contains(&kind) && !slide.page.hides_parent_shapes;
    let inherited = slide.page.parent.iter().flat_map(|master| &master.shapes);
    let mut shapes: Vec<_> = inherited
        .filter(|shape| shape.placeholder.is_some_and(is_shown))
        .filter_map(|shape| adapter.footer(shape))
        .collect();
    for shape in &slide.page.shapes {
        let slot =
            offered.iter().position(|slot| master::family(slot.placeholder) == master::family(shape.placeholder));
        shapes.push(adapter.shape(shape, slot.map(|index| offered.remove(index)).as_deref()));
    }
    let timing = slide.timing.as_deref().map(|root| timing::adapt(root, &mut shapes));
    let timing = timing::with_players(timing, &shapes).map(Arc::new);
    let is_numbered = slide.page.name.strip_prefix("page").is_some_and(|number| number.parse::<u32>().is_ok());
    let page = Page {
        name: if is_numbered { String::new() } else { slide.page.name.clone() },
        hides_parent_shapes: slide.page.hides_parent_shapes,
        background: slide.page.background.as_ref().map(|fill| adapter.background(fill)),
        shapes,
        ..layout.clone()
    };
    if slide.advance.counts_from_effects && slide.advance.after > Some(Ticks::ZERO) && slide.timing.is_some() {
        adapter
            .lose(Warning::approximated("advance", "its time counts from its start, not from the end of its effects"));
    }
    let notes = text::notes(&slide.notes);
    let mut losses = adapter.losses;
    // What could not be read is not converted either.
    losses.extend(slide.warnings.iter().cloned());
    (SlideCell::loaded(Slide { page, notes, timing, ..slide.clone() }), losses)
}
