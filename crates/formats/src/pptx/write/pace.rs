//! How a slide enters and leaves: its transition, its advance and its recorded clicks.

use kinedeck_model::{Slide, Ticks};

use super::merge::{self, Slots};
use super::part::PartWriter;
use super::timing::milliseconds;
use crate::ReadError;
use crate::pptx::blank::TAGS;
use crate::pptx::{alternate, transition};
use crate::write::Xml;
use crate::xml::Walk;

pub fn patch(part: &PartWriter, root: &mut Xml, old: &Slide, new: &Slide) -> Result<(), ReadError> {
    let advance = |slide: &Slide| (slide.advance.after, slide.advance.ignores_click);
    if (&old.transition, &old.transition_sound, advance(old)) != (&new.transition, &new.transition_sound, advance(new))
    {
        patch_transition(part, root, old, new);
    }
    if old.advance.recorded_clicks != new.advance.recorded_clicks {
        patch_clicks(part, root, &new.advance.recorded_clicks)?;
    }
    Ok(())
}

fn patch_transition(part: &PartWriter, root: &mut Xml, old: &Slide, new: &Slide) {
    let has_new_sound = old.transition_sound != new.transition_sound;
    let sound = match &new.transition_sound {
        _ if !has_new_sound => alternate::child(root.source(), "transition").child("sndAc").map(Xml::of),
        sound => sound.as_ref().and_then(|sound| part.transition_sound(sound)),
    };
    let is_replaced = old.transition != new.transition;
    let kept = root.elements_mut().find(|child| !is_replaced && merge::kind(child) == "transition").cloned();
    let written = || {
        let (markup, loss) = transition::write(new.transition.as_ref()?);
        loss.into_iter().for_each(|loss| part.lose(loss));
        Xml::parse(&markup)
    };
    let mut xml = kept.or_else(written).unwrap_or_else(|| Xml::new("p:transition"));
    xml.visit(&mut |form| {
        if form.name() == "transition" {
            form.set_optional("advClick", new.advance.ignores_click.then_some(0));
            form.set_optional("advTm", new.advance.after.map(milliseconds));
            if is_replaced || has_new_sound {
                form.replace_child(&["sndAc"], sound.clone(), &["sndAc", "extLst"]);
            }
        }
    });
    let says_nothing = xml.attributes().is_empty() && xml.elements_mut().next().is_none();
    root.put("transition", (!says_nothing).then_some(xml));
}

fn patch_clicks(part: &PartWriter, root: &mut Xml, clicks: &[Ticks]) -> Result<(), ReadError> {
    let link = root.entry("p:cSld").entry("p:custDataLst").entry("p:tags");
    let known = link.get("r:id").and_then(|id| Some(part.links.borrow().by_id(id)?.part()?.to_owned()));
    let name = known.unwrap_or_else(|| part.job.add(TAGS, &[]));
    link.set("r:id", part.link_to(TAGS.kind, &name, false));
    let times: String = clicks.iter().map(|time| format!("|{}", f64::from(milliseconds(*time)) / 1000.0)).collect();
    let tag = (!clicks.is_empty()).then(|| Xml::new("p:tag").with("name", "TIMING").with("val", times));
    let is_timing = |tag: &Xml| tag.get("name").is_some_and(|name| name.eq_ignore_ascii_case("TIMING"));
    part.job.edit(&name, |_, tags| tags.replace_before(is_timing, tag, |_| false))
}
