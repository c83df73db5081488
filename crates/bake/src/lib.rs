//! Saves what ODP and PPTX cannot hold twice: as ordinary animation, and as parameters in extension text.
//!
//! - [`bake`] gives a slide that the writers can write, and that other applications play as we do.
//! - [`fold`] takes such a slide back to what was authored, unless another application has changed the baked part.
//! - Neither knows a file format, and neither lays out or simulates a slide that has nothing of ours.
//!
//! `docs/file-format.md` describes the extension text.

mod choreography;
mod effects;
mod extension;
mod helpers;
mod instruments;
mod marks;
mod nodes;
mod rig;
mod saved;
mod settings;
mod track;
mod unbake;

use std::sync::Arc;

use kinedeck_layout::{Fonts, Stage};
use kinedeck_model::{Deck, Slide, Warning};

use crate::extension::{Extension, Tags};

pub struct Baked {
    pub slide: Slide,
    /// What other applications will not show as we do.
    pub losses: Vec<Warning>,
}

/// Slide number `index` as it is to be written. `None` if it can be written as it is.
///
/// `keeps_impress_physics` leaves the effects alone that Impress's own `animatePhysics` can say, which suits ODP.
pub fn bake(
    deck: &Deck,
    index: usize,
    fonts: impl FnOnce() -> Arc<Fonts>,
    keeps_impress_physics: bool,
) -> Option<Baked> {
    let authored = deck.slides.get(index)?.get();
    let has_effects = !authored.rig.is_empty()
        || authored.timing.as_deref().is_some_and(|root| effects::has_any(root, keeps_impress_physics));
    if !has_effects && !settings::has_any(authored) {
        return None;
    }
    let mut baked = Baked { slide: (**authored).clone(), losses: Vec::new() };
    let found = Extension::read(authored.extension.as_deref());
    let (mut extension, mut tags) = (found.clone().unwrap_or_default(), Tags::of(authored));
    if has_effects {
        let stage = Arc::new(Stage::new(deck, index, &fonts()));
        extension.add(saved::EFFECTS, &effects::bake(deck, &stage, keeps_impress_physics, &mut tags, &mut baked));
    }
    settings::bake(&mut baked.slide, &mut extension, &mut tags);
    rig::bake(&mut baked.slide, &mut extension, &mut tags);
    if found.is_ok() {
        tags.write(&mut baked.slide);
        baked.slide.extension = Some(extension.text());
    } else {
        let message = "its physics and shader are saved only as ordinary animation, to keep another version's data";
        baked.losses.push(Warning::approximated("foreign-extension", message));
    }
    Some(baked)
}

/// The slide as it was authored. Problems are added to its warnings.
pub fn fold(mut slide: Slide) -> Slide {
    if slide.extension.is_none() {
        return slide;
    }
    let mut extension = match Extension::read(slide.extension.as_deref()) {
        Ok(extension) => extension,
        Err(warning) => {
            slide.warnings.push(warning);
            return slide;
        }
    };
    let tags = Tags::of(&slide);
    let units = extension.take::<Vec<_>>(saved::EFFECTS, &mut slide.warnings);
    let changed = units.map(|units| unbake::fold(&mut slide, &units, &tags)).unwrap_or_default();
    rig::fold(&mut slide, &mut extension, &tags, &changed);
    settings::fold(&mut slide, &mut extension, &tags);
    // What is left may name shapes by their tags.
    slide.extension = (!extension.is_empty()).then(|| extension.text());
    if slide.extension.is_none() {
        Tags::erase(&mut slide);
    }
    slide
}

/// The first id, counting from `count`, that `claim` accepts. Its top bit is set, as in every id that no file gave.
fn fresh_id(count: usize, mut claim: impl FnMut(u64) -> bool) -> u64 {
    ((0xba4e << 48) + count as u64..).find(|id| claim(*id)).unwrap_or_default()
}
