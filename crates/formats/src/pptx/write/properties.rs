//! The parts that describe the deck: its title, how its show runs, and summaries that an edit makes untrue.

use kinedeck_model::Deck;

use super::drawing::on;
use super::job::Job;
use super::merge::Slots;
use crate::ReadError;
use crate::pptx::blank::{CORE_PROPERTIES, SHOW_PROPERTIES, Stock};
use crate::pptx::escape;
use crate::write::{Pairing, Xml, is_thumbnail_stale};

pub fn write(job: &Job) -> Result<(), ReadError> {
    let (save, old, new) = (job.save, job.save.as_read, job.save.now);
    if old.title != new.title {
        edit_or_add(job, "", CORE_PROPERTIES, |root| {
            root.ensure_child("dc:title", &[]).set_text(&escape::encode(&new.title))
        })?;
    }
    let has_lost_show = old.show.custom_shows.iter().any(|(name, _)| !save.custom_shows.contains_key(name));
    if show(old) != show(new) || has_lost_show {
        edit_or_add(job, &save.main, SHOW_PROPERTIES, |root| patch_show(job, root))?;
    }
    let mut roots = job.links("").unwrap_or_default();
    if let Some(name) = crate::pptx::presentation::application_part(&roots).filter(|_| has_other_titles(job)) {
        // A summary that cannot be read tells no one anything either.
        job.edit(name, |_, root| patch_summary(root, new)).ok();
    }
    if roots.part("thumbnail").is_some() && is_thumbnail_stale(old, new, &save.pairings) {
        roots.0.retain(|_, link| link.kind() != "thumbnail");
        let mut changes = job.changes.borrow_mut();
        changes.relationships.insert(String::new(), roots);
        changes.has_unlinked = true;
    }
    Ok(())
}

/// Edits the part of this kind that `owner` leads to.
fn edit_or_add(job: &Job, owner: &str, stock: Stock, change: impl FnOnce(&mut Xml)) -> Result<(), ReadError> {
    let mut links = job.links(owner)?;
    let name =
        links.part(stock.kind).filter(|name| job.save.package.contains(name)).map(str::to_owned).unwrap_or_else(|| {
            stock.add(&mut job.changes.borrow_mut(), stock.name, &[], job.save.dialect);
            links.0.retain(|_, link| link.kind() != stock.kind);
            links.add(stock.link(stock.name, job.save.dialect));
            job.changes.borrow_mut().relationships.insert(owner.into(), links);
            stock.name.into()
        });
    job.edit(&name, |_, root| change(root))
}

fn show(deck: &Deck) -> Xml<'static> {
    Xml::new("p:showPr")
        .with_optional("loop", on(deck.show.looping))
        .with_optional("useTimings", deck.show.ignore_timings.then_some(0))
}

fn patch_show(job: &Job, root: &mut Xml) {
    let (save, properties) = (job.save, root.entry("p:showPr"));
    properties.merge(&show(save.as_read), &show(save.now));
    // A kiosk always loops.
    if !save.now.show.looping && properties.child_mut("kiosk").is_some() {
        properties.put("kiosk", [Xml::new("p:present")]);
    }
    let chosen = properties.child_mut("custShow").and_then(|show| show.get("id")?.parse::<u32>().ok());
    if chosen.is_some_and(|chosen| save.custom_shows.values().all(|id| *id != chosen)) {
        properties.put("custShow", [Xml::new("p:sldAll")]);
    }
}

fn has_other_titles(job: &Job) -> bool {
    let (old, new) = (&job.save.as_read.slides, &job.save.now.slides);
    let differs = |(index, pairing): (usize, &Pairing)| match *pairing {
        Pairing::Untouched(_) => false,
        Pairing::Changed(was) => old[was].get().title() != new[index].get().title(),
        Pairing::Copy(_) | Pairing::New => true,
    };
    old.len() != new.len() || job.save.pairings.iter().enumerate().any(differs)
}

/// `app.xml` lists the title of every slide. PowerPoint makes the list again when it saves.
fn patch_summary(root: &mut Xml, deck: &Deck) {
    root.retain(|entry| !matches!(entry.name(), "HeadingPairs" | "TitlesOfParts"));
    if let Some(count) = root.child_mut("Slides") {
        count.set_text(&deck.slides.len().to_string());
    }
}
