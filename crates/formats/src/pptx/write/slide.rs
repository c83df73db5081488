//! A slide: its page, pace, timing and notes.

use kinedeck_model::{Page, Slide};

use super::drawing::{New, around};
use super::excerpt::Excerpt;
use super::job::{Job, Opened};
use super::merge::Slots;
use super::part::PartWriter;
use super::shape_tree::{self, TreeWriter};
use super::{notes, numbers, pace, timing};
use crate::ReadError;
use crate::pptx::blank::{LAYOUT, SLIDE};
use crate::pptx::{escape, extension};
use crate::write::{Pairing, Xml};

/// Hold what belongs to one slide alone: the id that tells it from its copies, and the link to its comments.
const CREATION_EXTENSION: &str = "{BB962C8B-B14F-4D97-AF65-F5344CB8AC3E}";
const COMMENTS_EXTENSION: &str = "{6950BFC3-D8DA-4A85-94F7-54DA5524770B}";

pub fn write(job: &Job, new: &Slide, pairing: Pairing) -> Result<(), ReadError> {
    let (save, empty) = (job.save, Slide::default());
    let Some(name) = save.parts.get(&new.id) else { return Ok(()) };
    // A slide that could not be read starts again from nothing.
    let source = |index: usize| {
        let slide = save.as_read.slides[index].get().as_ref();
        Some((slide, save.old_parts.get(index)?.as_ref()?)).filter(|_| slide.page.origin.is_some())
    };
    let old = match pairing {
        Pairing::Untouched(index) | Pairing::Changed(index) | Pairing::Copy(index)
            if let Some((old, part)) = source(index) =>
        {
            if part != name {
                job.copy(part, name)?;
            }
            old
        }
        _ => {
            let layout = layout_name(job, &new.page);
            let links: Vec<_> = layout.iter().map(|layout| (LAYOUT, layout.as_str())).collect();
            SLIDE.add(&mut job.changes.borrow_mut(), name, &links, save.dialect);
            &empty
        }
    };

    // Any shape may link to a slide that is gone.
    if matches!(pairing, Pairing::Changed(_))
        && save.deleted.is_empty()
        && let Some(excerpt) = Excerpt::of(old, new)
        && let Some(opened) = job.open_excerpt(name, &excerpt)
    {
        return patch(job, &opened, [&excerpt.old, &excerpt.new], pairing);
    }
    patch(job, &job.open(name)?, [old, new], pairing)
}

fn patch(job: &Job, opened: &Opened, [old, new]: [&Slide; 2], pairing: Pairing) -> Result<(), ReadError> {
    let others = shape_tree::other_homes(job, old, new);
    let (part, mut root) = (PartWriter::new(job, opened), Xml::of(opened.root()));
    root.merge(&part.page("p:sld", &old.page, old.hidden), &part.page("p:sld", &new.page, new.hidden));
    if old.page.origin.is_some()
        && old.page.parent != new.page.parent
        && let Some(layout) = layout_name(job, &new.page)
    {
        let mut links = part.links.borrow_mut();
        links.0.values_mut().filter(|link| link.kind() == LAYOUT.kind).for_each(|link| link.target.clone_from(&layout));
    }
    if let Pairing::Copy(_) = pairing {
        root.entry("p:cSld").set_extension("p", CREATION_EXTENSION, None);
        root.set_extension("p", COMMENTS_EXTENSION, None);
        part.links.borrow_mut().0.retain(|_, link| link.kind() != "comments");
    }
    let tree = TreeWriter::new(&part, old, new, &others);
    tree.patch(root.entry("p:cSld"));
    if numbers::order(&old.page.shapes) != numbers::order(&new.page.shapes) || tree.has_replaced.get() {
        part.drop_unused_drawings(&mut root);
    }
    pace::patch(&part, &mut root, old, new)?;
    timing::patch(&part, &mut root, [old, new], [&tree.old_numbers, &tree.numbers]);
    if old.extension != new.extension {
        root.set_extension("p", extension::URI, new.extension.as_deref().map(extension::write));
    }
    notes::patch(&part, &old.notes, &new.notes)?;
    part.finish(root);
    Ok(())
}

/// The page's own layout if this package has it, and otherwise the first.
fn layout_name(job: &Job, page: &Page) -> Option<String> {
    let origin = |page: &Page| page.parent.as_ref()?.origin;
    let mut offered = job.save.as_read.layouts.get().iter().filter_map(|layout| origin(&layout.slide.page));
    let found = offered.clone().find(|offered| Some(*offered) == origin(page)).or_else(|| offered.next());
    job.save.package.name_at(found.or(origin(page))?.part)
}

impl PartWriter<'_> {
    /// What slides, layouts and masters have in common, less their shapes.
    pub fn page(&self, name: &str, page: &Page, hidden: bool) -> New {
        let background = page
            .background
            .as_ref()
            .map(|fill| around("p:bg", Xml::new("p:bgPr").with_children([self.fill(fill), Xml::new("a:effectLst")])));
        let mapping = page.color_map.map(|map| around("p:clrMapOvr", self.color_map("a:overrideClrMapping", &map)));
        let content =
            Xml::new("p:cSld").with_optional("name", (!page.name.is_empty()).then(|| escape::encode(&page.name)));
        Xml::new(name)
            .with_optional("showMasterSp", page.hides_parent_shapes.then_some(0))
            .with_optional("show", hidden.then_some(0))
            .with_child(content.with_children(background))
            .with_children(mapping)
    }
}
