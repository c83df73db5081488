//! `presentation.xml`: the list of slides, their size, the sections and the custom shows.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kinedeck_model::{Deck, Emu, SlideId};

use super::drawing::{around, guid};
use super::job::Job;
use super::merge::Slots;
use super::part::PartWriter;
use crate::ReadError;
use crate::pptx::blank::{NOTES_MASTER, SLIDE, THEME};
use crate::pptx::escape;
use crate::pptx::presentation::{name_of, plain_id};
use crate::write::{Pairing, Xml};
use crate::xml::{Element, Walk};

const SECTIONS_EXTENSION: &str = "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}";
/// What PowerPoint calls the slides before the first section that has a name.
const FIRST_SECTION: &str = "Default Section";
/// The schema's bounds.
const SLIDE_NUMBERS: std::ops::Range<u32> = 256..1 << 31;
const SLIDE_SIZES: (i64, i64) = (914_400, 51_206_400);

pub fn write(job: &Job) -> Result<(), ReadError> {
    let (save, old, new) = (job.save, job.save.as_read, job.save.now);
    let is_in_place = |(index, pairing): (usize, &Pairing)| match pairing {
        Pairing::Untouched(was) => *was == index,
        _ => pairing.kept() == Some(index) && save.old_parts[index].is_some(),
    };
    let keeps_slides = old.slides.len() == new.slides.len() && save.pairings.iter().enumerate().all(is_in_place);
    job.edit(&save.main, |part, root| {
        root.merge(&dimensions(old), &dimensions(new));
        if let Some(name) = save.notes_master.get().filter(|_| part.opened.links.part(NOTES_MASTER.kind).is_none()) {
            let theme = job.add(THEME, &[]);
            NOTES_MASTER.add(&mut job.changes.borrow_mut(), name, &[(THEME, &theme)], save.dialect);
            let entry = Xml::new("p:notesMasterId").with("r:id", part.link_to(NOTES_MASTER.kind, name, false));
            root.put("notesMasterIdLst", [around("p:notesMasterIdLst", entry)]);
        }
        if !keeps_slides || old.sections != new.sections || old.show.custom_shows != new.show.custom_shows {
            let entries = slide_entries(part, root);
            patch_sections(root, new, &entries);
            patch_custom_shows(part, root, &entries);
            root.entry("p:sldIdLst").put("sldId", entries);
        }
    })
}

fn dimensions(deck: &Deck) -> Xml<'static> {
    let side = |length: Emu| length.0.clamp(SLIDE_SIZES.0, SLIDE_SIZES.1);
    around("p:presentation", Xml::new("p:sldSz").with("cx", side(deck.width)).with("cy", side(deck.height)))
        .with_optional("firstSlideNum", (deck.first_slide_number != 1).then_some(deck.first_slide_number))
}

/// A `p:sldId` for each slide.
fn slide_entries<'a>(part: &PartWriter, root: &Xml<'a>) -> Vec<Xml<'a>> {
    let save = part.job.save;
    let old: Vec<_> = root.source().child("sldIdLst").all("sldId").collect();
    let taken: BTreeSet<u32> = old.iter().filter_map(|entry| plain_id(*entry)?.parse().ok()).collect();
    let next = taken.last().map_or(0, |last| last.saturating_add(1)).max(SLIDE_NUMBERS.start);
    let mut free = (next..SLIDE_NUMBERS.end).chain(SLIDE_NUMBERS).filter(|number| !taken.contains(number));
    let entries = save.now.slides.iter().zip(&save.pairings).map(|(cell, pairing)| {
        let mut entry = match pairing.kept() {
            Some(index) => Xml::of(old[index]),
            None => Xml::new("p:sldId").with_optional("id", free.next()),
        };
        if let Some(name) = save.parts.get(&cell.id()).filter(|name| !save.package.contains(name)) {
            entry.set("r:id", part.links.borrow_mut().add(SLIDE.link(name, save.dialect)));
        }
        entry
    });
    entries.collect()
}

/// Sections that the file had with no slides stay, at the end.
fn patch_sections(root: &mut Xml, deck: &Deck, entries: &[Xml]) {
    let list = root.source().child("extLst").elements().find_map(|extension| extension.child("sectionLst"));
    let (empty, mut unused): (Vec<Element>, Vec<Element>) =
        list.all("section").partition(|section| section.child("sldIdLst").elements().next().is_none());
    let mut names: BTreeMap<SlideId, &str> =
        deck.sections.iter().map(|(name, first)| (*first, name.as_str())).collect();
    if let Some(first) = deck.slides.first().filter(|_| !names.is_empty()) {
        names.entry(first.id()).or_insert(FIRST_SECTION);
    }
    let mut sections: Vec<(&str, Vec<Xml>)> = Vec::new();
    for (cell, entry) in deck.slides.iter().zip(entries) {
        sections.extend(names.get(&cell.id()).map(|name| (*name, Vec::new())));
        if let Some((_, members)) = sections.last_mut() {
            members.push(Xml::new("p14:sldId").with_optional("id", entry.get("id")));
        }
    }
    let ids: Vec<_> = list.all("section").map(|section| section.text_of("id")).collect();
    let section = |(index, (name, members)): (usize, (&str, Vec<Xml<'static>>))| {
        let known = unused.iter().position(|section| name_of(*section) == name).map(|at| Xml::of(unused.remove(at)));
        let fresh = || Xml::new("p14:section").with("name", escape::encode(name)).with("id", guid((name, index, &ids)));
        let mut section = known.unwrap_or_else(fresh);
        section.ensure_child("p14:sldIdLst", &["sldIdLst", "extLst"]).put("sldId", members);
        section
    };
    let mut sections: Vec<_> = sections.into_iter().enumerate().map(section).collect();
    let content = (!sections.is_empty()).then(|| {
        sections.extend(empty.into_iter().map(Xml::of));
        let mut list = list.map_or_else(|| Xml::new("p14:sectionLst"), Xml::of);
        list.put("section", sections);
        list
    });
    root.set_extension("p", SECTIONS_EXTENSION, content);
}

fn patch_custom_shows(part: &PartWriter, root: &mut Xml, entries: &[Xml]) {
    let save = part.job.save;
    let links: HashMap<_, _> =
        save.now.slides.iter().zip(entries).map(|(cell, entry)| (cell.id(), entry.get("r:id"))).collect();
    let list = root.source().child("custShowLst");
    let show = |(name, slides): &(String, Vec<SlideId>)| {
        let known = list.all("custShow").find(|show| name_of(*show) == *name).map(Xml::of);
        let fresh = || Xml::new("p:custShow").with("name", escape::encode(name));
        let mut show = known.unwrap_or_else(fresh).with_optional("id", save.custom_shows.get(name));
        let members = slides.iter().filter_map(|slide| Some(Xml::new("p:sld").with("r:id", (*links.get(slide)?)?)));
        show.ensure_child("p:sldLst", &["sldLst", "extLst"]).put("sld", members.collect::<Vec<_>>());
        show
    };
    match &save.now.show.custom_shows[..] {
        [] => root.put("custShowLst", None),
        shows => root.entry("p:custShowLst").put("custShow", shows.iter().map(show).collect::<Vec<_>>()),
    }
}
