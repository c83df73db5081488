//! Saving PresentationML.
//!
//! Each slide that changed is a [`Job`], and they run side by side. A job edits the slide's own XML, or a copy of the
//! slide that it duplicates, or an empty slide; [`merge`] puts in what differs. Converting first makes a package of
//! masters and layouts, and then saves every slide into it as a new one.

mod action;
pub mod changes;
mod chart;
mod convert;
mod diagram;
pub mod dialect;
mod drawing;
mod equation;
mod excerpt;
mod flatten;
mod job;
mod merge;
mod notes;
mod numbers;
mod pace;
mod part;
mod presentation;
mod properties;
mod recording;
mod retype;
mod save;
mod shape;
mod shape_tree;
mod slide;
mod table;
mod text;
mod timing;

use changes::{Changes, Graph};
pub use convert::convert;
use job::Job;
use kinedeck_model::Deck;
use rayon::prelude::*;
pub use retype::retype;
use save::Save;

use crate::ReadError;
use crate::package::{Package, lookup_key};
use crate::write::{Losses, Pairing, WriteError};

pub fn patch(package: &Package, as_read: &Deck, now: &Deck, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    patch_with(package, as_read, now, losses, |_| Ok(()))
}

/// `more` changes what the model does not hold.
fn patch_with(
    package: &Package,
    as_read: &Deck,
    now: &Deck,
    losses: &mut Losses,
    more: impl FnOnce(&Job) -> Result<(), ReadError>,
) -> Result<Vec<u8>, WriteError> {
    let save = Save::new(package, as_read, now)?;
    let edited = save.pairings.par_iter().enumerate().filter(|(_, pairing)| !matches!(pairing, Pairing::Untouched(_)));
    let write = |(index, pairing): (usize, &Pairing)| {
        let job = Job::new(&save, index + 1);
        slide::write(&job, now.slides[index].get(), *pairing)?;
        Ok((index + 1, job.changes.take(), job.losses.take()))
    };
    let mut changes = Changes::default();
    for (number, own, lost) in edited.map(write).collect::<Result<Vec<_>, ReadError>>()? {
        changes.absorb(own);
        losses.slide = Some(number);
        lost.into_iter().for_each(|warning| losses.push(warning));
    }

    let job = Job::new(&save, now.slides.len() + 1);
    job.changes.replace(changes);
    presentation::write(&job)?;
    properties::write(&job)?;
    more(&job)?;
    let needs_graph = !save.deleted.is_empty() || job.changes.borrow().has_unlinked;
    let graph = needs_graph.then(|| Graph::read(package).ok()).flatten();
    if let Some(graph) = &graph {
        forget_deleted_slides(&job, graph)?;
    }
    losses.slide = None;
    job.losses.take().into_iter().for_each(|warning| losses.push(warning));
    let changes = job.changes.take();
    let unused = graph.map(|graph| changes.unused(graph)).unwrap_or_default();
    changes.apply(Some(package), &unused)
}

/// Finishing a part drops its mentions of deleted slides, so those that have any are edited with no other change.
fn forget_deleted_slides(job: &Job, graph: &Graph) -> Result<(), ReadError> {
    let (package, deleted) = (job.save.package, &job.save.deleted);
    let done: Vec<_> = job.changes.borrow().relationships.keys().map(|name| lookup_key(name)).collect();
    for (part, links) in graph.0.iter().filter(|(part, _)| !deleted.contains(*part)) {
        if links.parts().any(|target| deleted.contains(&lookup_key(target)))
            && !done.contains(part)
            && let Some(name) = package.stored_name(part)
        {
            job.edit(&name, |_, _| {})?;
        }
    }
    Ok(())
}
