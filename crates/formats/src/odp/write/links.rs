//! Links and click actions. OpenDocument links to a slide by its name.

use std::collections::{HashMap, HashSet};

use kinedeck_model::{Action, Deck, SlideId};

use super::{Writer, files};
use crate::write::{Pairing, Xml};
use crate::xml::{Element, Walk};

/// Impress calls a slide `page3` until its author names it.
fn is_default(name: &str) -> bool {
    name.is_empty() || name.strip_prefix("page").is_some_and(|rest| rest.parse::<u32>().is_ok())
}

fn is_in_a_show(deck: &Deck, slide: SlideId) -> bool {
    deck.show.custom_shows.iter().any(|(_, slides)| slides.contains(&slide))
}

/// Every slide's name, each different. A slide that has its old name has first claim to it.
pub fn slide_names(now: &Deck, pairings: &[Pairing], pages: &[Element]) -> HashMap<SlideId, String> {
    let old_name = |pairing: &Pairing| pages[pairing.kept()?].text_of("name").filter(|name| !name.is_empty());
    let mut names = HashMap::new();
    for (cell, pairing) in now.slides.iter().zip(pairings) {
        let is_kept = |name: &&str| matches!(pairing, Pairing::Untouched(_)) || cell.get().page.name == *name;
        names.extend(old_name(pairing).filter(is_kept).map(|name| (cell.id(), name.to_owned())));
    }
    let mut taken: HashSet<String> = now.slides.iter().filter_map(|cell| names.get(&cell.id()).cloned()).collect();
    for (index, (cell, pairing)) in now.slides.iter().zip(pairings).enumerate() {
        names.entry(cell.id()).or_insert_with(|| {
            let wanted = if matches!(pairing, Pairing::Untouched(_)) { "" } else { &cell.get().page.name };
            // Impress would read a comma as the end of the name, and leave the slide out of its custom shows.
            let wanted = &if is_in_a_show(now, cell.id()) { wanted.replace(',', ";") } else { wanted.into() };
            let mut candidates = (0..).map(|attempt| match attempt {
                _ if is_default(wanted) => format!("page{}", index + 1 + attempt),
                0 => wanted.into(),
                _ => format!("{wanted} ({})", attempt + 1),
            });
            candidates.find(|name| taken.insert(name.clone())).unwrap_or_default()
        });
    }
    names
}

impl<'a> Writer<'a> {
    /// A slide that had no name gets one only if it needs one.
    pub fn name_pages(&self, pages: &mut [Xml]) {
        let mut linked = HashSet::new();
        for page in pages.iter() {
            page.each_attribute(&mut |name, value| {
                linked.extend(value.strip_prefix('#').filter(|_| name == "href").map(str::to_owned))
            });
        }
        for (page, cell) in pages.iter_mut().zip(&self.deck.slides) {
            let Some(name) = self.slide_names.get(&cell.id()) else { continue };
            let has_name = page.get("draw:name").is_some() || page.source().is_none() || !is_default(name);
            if has_name || linked.contains(name) || is_in_a_show(self.deck, cell.id()) {
                page.set("draw:name", name);
            }
        }
    }

    pub fn href(&self, action: &Action) -> Option<String> {
        let jump = match action {
            Action::Url(url) => return Some(as_uri(url)),
            Action::GoTo(slide) => {
                return Some(format!("#{}", as_uri(self.slide_names.get(slide)?).replace('#', "%23")));
            }
            Action::NextSlide => "nextslide",
            Action::PreviousSlide => "previousslide",
            Action::FirstSlide => "firstslide",
            Action::LastSlide => "lastslide",
            Action::EndShow => "endshow",
            Action::LastViewedSlide | Action::CustomShow { .. } => {
                self.scheme.drop("link", "a link to a custom show or to the slide last seen is left out");
                return None;
            }
        };
        Some(format!("#action?jump={jump}"))
    }

    pub fn click_action(&self, xml: &mut Xml<'a>, action: Option<&Action>, order: &[&str]) {
        let listener = |action| {
            Xml::new("presentation:event-listener")
                .with("script:event-name", "dom:click")
                .with("presentation:action", action)
        };
        let listener = action.and_then(|action| {
            Some(match action {
                Action::NextSlide => listener("next-page"),
                Action::PreviousSlide => listener("previous-page"),
                Action::FirstSlide => listener("first-page"),
                Action::LastSlide => listener("last-page"),
                Action::LastViewedSlide => listener("last-visited-page"),
                Action::EndShow => listener("stop"),
                _ => files::link_to(listener("show"), &self.href(action)?).with("xlink:actuate", "onRequest"),
            })
        });
        let listeners = listener.map(|listener| Xml::new("office:event-listeners").with_child(listener));
        xml.replace_child(&["event-listeners"], listeners, order);
    }

    /// Keeps the source's links on their slides when those are moved or renamed, and removes links to deleted ones.
    pub fn follow_slides(&self, page: &mut Xml<'a>) {
        let mut has_links = false;
        page.each_attribute(&mut |name, value| has_links |= name == "href" && value.starts_with('#'));
        if !has_links {
            return;
        }
        page.visit(&mut |xml| {
            let href = xml.source().text_of("href").filter(|href| xml.get("xlink:href") == Some(href));
            let Some(name) = href.and_then(|href| href.strip_prefix('#')) else { return };
            let Some(slide) = self.document.slide_linked(name) else { return };
            match self.slide_names.get(&slide) {
                Some(new_name) if *new_name == name.replace("%20", " ") => {}
                Some(_) => xml.set_optional("xlink:href", self.href(&Action::GoTo(slide))),
                None if xml.name() == "event-listener" => {
                    files::unlink(xml);
                    xml.set("presentation:action", "none");
                }
                None if matches!(xml.source().and_then(|link| link.parent_element()).name(), "p" | "h" | "span") => {
                    xml.attributes().iter().for_each(|(name, _)| xml.remove(name));
                    xml.rename("text:span");
                }
                None => xml.set("xlink:href", ""),
            }
        });
    }
}

/// Escapes what would make an address invalid, and nothing else.
fn as_uri(text: &str) -> String {
    let mut uri = String::new();
    let first_hash = text.find('#');
    for (at, letter) in text.char_indices() {
        let is_escape =
            text.as_bytes().get(at + 1..at + 3).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
        match letter {
            '%' if is_escape => uri.push(letter),
            '#' if first_hash == Some(at) => uri.push(letter),
            '%' | '#' | '[' | ']' | '\0'..='\x1f' => uri.push_str(&format!("%{:02X}", letter as u8)),
            _ => uri.push(letter),
        }
    }
    uri
}
