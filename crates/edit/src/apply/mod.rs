//! Stage 2: a command changes a deck. It copies only those parts on its way that another state shares.

mod arrange;
mod clipboard;
mod create;
mod deck;
mod effect;
mod ends;
mod format;
mod instrument;
mod paint;
mod shape;
mod slide;
mod table;
mod taken;
mod text;

use std::sync::Arc;

pub(crate) use clipboard::Clipping;
pub(crate) use ends::{ends_of, rerouted};
pub(crate) use format::font_of;
use kinedeck_model::{Deck, Emu, Limits, Slide, SlideCell, SlideId, Ticks};
pub(crate) use paint::{Picture, color};
pub(crate) use shape::apply as to_shape;
pub(crate) use taken::Taken;
pub(crate) use text::{cut, locate_range, matches, paragraphs_at, plain_text};

use crate::editor::FRESH;
use crate::refusal::within;
use crate::{Command, Refusal, SlideCommand};

/// A refusal may leave `deck` half changed.
pub fn apply(
    deck: &mut Deck,
    command: &Command,
    clipboard: &mut Option<Clipping>,
    taken: &mut Taken,
) -> Result<(), Refusal> {
    let id = match command {
        Command::Deck(command) => return deck::apply(deck, command),
        Command::Slide(id, _)
        | Command::Shape(id, ..)
        | Command::Text(id, ..)
        | Command::Table(id, ..)
        | Command::Effect(id, ..) => *id,
    };
    let index = index_of(deck, id)?;
    match command {
        Command::Slide(_, SlideCommand::Duplicate { id }) => {
            whole_slide(deck, index)?;
            deck::duplicate_slide(deck, index, *id)?;
        }
        Command::Slide(_, SlideCommand::Move { to }) => deck::move_slide(deck, index, *to)?,
        Command::Slide(_, SlideCommand::Delete) => deck::delete_slide(deck, index),
        Command::Slide(_, SlideCommand::Copy(shapes)) => {
            *clipboard = Some(Clipping::of(deck.slides[index].get().clone(), shapes)?)
        }
        _ => {
            whole_slide(deck, index)?;
            let mut known = taken.before(command, &deck.slides[index]);
            // With the deck's own pointer gone, a slide that no other state shares need not be copied.
            let slide = std::mem::replace(&mut deck.slides[index], SlideCell::lazy(id, Slide::default)).get().clone();
            let mut slide = Arc::unwrap_or_clone(slide);
            match command {
                Command::Slide(_, SlideCommand::Paste { id, shift }) => {
                    let nothing = || Refusal::impossible("clipboard", "no shapes have been copied");
                    clipboard.as_ref().ok_or_else(nothing)?.paste(deck, &mut slide, *id, *shift)?;
                }
                Command::Slide(_, command) => slide::apply(deck, &mut slide, &mut known, command)?,
                Command::Shape(_, shape, command) => shape::apply(deck, &mut slide, *shape, command)?,
                Command::Text(_, place, command) => text::apply(deck, &mut slide, *place, command)?,
                Command::Table(_, shape, command) => table::apply(deck, &mut slide, *shape, command)?,
                Command::Effect(_, effect, command) => effect::apply(deck, &mut slide, *effect, command)?,
                Command::Deck(_) => {}
            }
            slide.rig.fits(&deck.limits).map_err(|refusal| Refusal::impossible("rig", refusal))?;
            deck.slides[index] = SlideCell::loaded(slide);
            *taken = known.after(&deck.slides[index]);
        }
    }
    Ok(())
}

pub(crate) fn index_of(deck: &Deck, id: SlideId) -> Result<usize, Refusal> {
    deck.slides.iter().position(|cell| cell.id() == id).ok_or_else(|| Refusal::stale("slide"))
}

/// Refuses a slide that is past a limit, of which the model holds only a part or nothing.
pub(crate) fn whole_slide(deck: &Deck, index: usize) -> Result<&Slide, Refusal> {
    let slide = deck.slides[index].get();
    match slide.refusal() {
        Some(refusal) => Err(Refusal::new(crate::Fault::PastLimit, "slide", refusal)),
        None => Ok(slide),
    }
}

/// An id for something that a command makes along the way. The same command always gives the same.
pub(crate) fn derived_id(from: u64, which: u64) -> u64 {
    FRESH | fastrand::Rng::with_seed(fastrand::Rng::with_seed(from).u64(..) ^ which).u64(..)
}

/// Points. PowerPoint keeps lengths in 32 bits of EMU, and calls a file with longer ones damaged.
const FARTHEST: f64 = 80_000.0;

fn position(field: &'static str, points: f64) -> Result<f64, Refusal> {
    within(field, points, -FARTHEST, FARTHEST)
}

fn length(field: &'static str, points: f64) -> Result<Emu, Refusal> {
    within(field, points, 0.0, FARTHEST).map(Emu::from_points)
}

/// In whole milliseconds, as files hold times.
fn time(field: &'static str, seconds: f64, least: f64) -> Result<Ticks, Refusal> {
    within(field, seconds, least, Limits::default().video_seconds as f64).map(Ticks::nearest_millis)
}
