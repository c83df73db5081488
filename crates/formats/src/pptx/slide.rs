//! A slide: its page, notes, pace and timing.

use std::sync::Arc;

use kinedeck_model::{Advance, Paragraph, Placeholder, Slide, SlideId, Ticks, Warning};

use super::drawing::text;
use super::part::Part;
use super::placeholder::Slot;
use super::source::Source;
use super::units::{self, Measure};
use super::{alternate, extension, page, recording, timing, transition};
use crate::xml::{Element, Walk};

/// A slide that cannot be read is an empty one with a warning, or with a refusal.
pub fn read(source: &Source, id: SlideId, name: Option<&str>) -> Slide {
    let broken = |warning| Slide { id, warnings: vec![warning], ..Slide::default() };
    let Some(name) = name else {
        let message = "the slide is listed, but is not in the file; save the deck again from its application";
        return broken(Warning::dropped("broken-slide", message));
    };
    Part::read(source, name, |part, root| slide(part, root, id))
        .unwrap_or_else(|error| broken(error.into_warning("broken-slide")))
}

fn slide(part: &Part, root: Element, id: SlideId) -> Slide {
    let (template, targets) = page::read(part, root, page::layout_of(part).as_deref());
    let transition = transition::read(root, &mut part.warnings.borrow_mut());
    Slide {
        id,
        page: Arc::unwrap_or_clone(template.page),
        hidden: root.flag("show") == Some(false),
        notes: notes(part).unwrap_or_default(),
        transition,
        transition_sound: recording::of_transition(part, root),
        advance: advance(part, root),
        timing: timing::read(part, root, &targets).map(Arc::new),
        extension: extension::read(Some(root)),
        warnings: part.take_warnings(),
        ..Slide::default()
    }
}

/// Notes are not part of the show, so their problems are not the slide's.
fn notes(part: &Part) -> Option<Vec<Paragraph>> {
    let read = |notes: &Part, root: Element| {
        let is_body = |shape: &Element| Slot::of(*shape).is_some_and(|slot| slot.kind == Placeholder::Body);
        let body = root.child("cSld").child("spTree").elements().find(is_body);
        text::paragraphs(notes, body.child("txBody"))
    };
    part.or_refuse(Part::read(part.source, part.relationships.part("notesSlide")?, read))
}

fn advance(part: &Part, root: Element) -> Advance {
    let transition = alternate::child(Some(root), "transition");
    Advance {
        after: transition.milliseconds("advTm").map(|time| time.max(Ticks::ZERO)),
        ignores_click: transition.flag("advClick") == Some(false),
        recorded_clicks: recorded_clicks(part, root).unwrap_or_default(),
        ..Advance::default()
    }
}

/// A rehearsal leaves a tag such as `|2.9|0.5`: the seconds that passed before each click.
fn recorded_clicks(part: &Part, root: Element) -> Option<Vec<Ticks>> {
    let is_timing = |tag: &Element| tag.text_of("name").is_some_and(|name| name.eq_ignore_ascii_case("TIMING"));
    let read = |_: &Part, tags: Element| {
        let times = tags.all("tag").find(is_timing)?.text_of("val")?.split('|').skip(1);
        // Some locales write a decimal comma.
        times.map(|time| Some(Ticks::from_seconds(units::number(&time.replace(',', "."))?.max(0.0)))).collect()
    };
    let link = root.child("cSld").child("custDataLst").child("tags")?;
    part.or_refuse(Part::read(part.source, part.relationships.part_named_by(link, "id")?, read))?
}
