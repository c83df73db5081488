//! A slide's notes, which are a part of their own.

use kinedeck_model::{Paragraph, Placeholder};

use super::merge::Slots;
use super::part::PartWriter;
use super::text::Text;
use crate::ReadError;
use crate::pptx::blank::{NOTES, NOTES_MASTER, SLIDE};
use crate::pptx::placeholder::Slot;
use crate::write::Xml;

pub fn patch(slide: &PartWriter, old: &[Paragraph], new: &[Paragraph]) -> Result<(), ReadError> {
    if old == new {
        return Ok(());
    }
    let job = slide.job;
    let is_body = |shape: &Xml| shape.source().and_then(Slot::of).is_some_and(|slot| slot.kind == Placeholder::Body);
    let write = |name: &str, old| {
        job.edit(name, |part, root| {
            let shape = root.entry("p:cSld").entry("p:spTree").elements_mut().find(|shape| is_body(shape))?;
            let body = shape.entry("p:txBody");
            body.entry("a:bodyPr");
            part.patch_text(body, Text::of(old), Text::of(new));
            Some(())
        })
    };
    let known = slide.links.borrow().part(NOTES.kind).map(str::to_owned);
    if known.is_some_and(|name| write(&name, old) == Ok(Some(()))) {
        return Ok(());
    }
    // Notes that are damaged, or have no place for text, give way to new ones.
    let unused =
        || (1..usize::MAX).map(|number| NOTES_MASTER.numbered(number)).find(|name| !job.save.package.contains(name));
    let master = job.save.notes_master.get_or_init(|| unused().unwrap_or_default());
    let name = job.add(NOTES, &[(NOTES_MASTER, master), (SLIDE, slide.opened.name())]);
    let mut links = slide.links.borrow_mut();
    links.0.retain(|_, link| link.kind() != NOTES.kind);
    links.add(NOTES.link(&name, job.save.dialect));
    write(&name, &[]).map(drop)
}
