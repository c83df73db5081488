//! Links and click actions.

use kinedeck_model::{Action, Warning};

use super::page::PageReader;
use crate::xml::{Element, Walk};

impl PageReader<'_> {
    pub fn click_action(&mut self, shape: Element) -> Option<Action> {
        let listener =
            shape.child("event-listeners").elements().find(|listener| listener.text_of("action").is_some())?;
        Some(match listener.text_of("action")? {
            "next-page" => Action::NextSlide,
            "previous-page" => Action::PreviousSlide,
            "first-page" => Action::FirstSlide,
            "last-page" => Action::LastSlide,
            "last-visited-page" => Action::LastViewedSlide,
            "stop" => Action::EndShow,
            "show" => self.link(listener.text_of("href")?)?,
            "none" => return None,
            other => {
                self.warnings
                    .push(Warning::approximated("click-action", format!("the click action {other:?} does nothing")));
                return None;
            }
        })
    }

    /// An address, or `#` and the name of a slide or of a shape on one.
    pub fn link(&self, href: &str) -> Option<Action> {
        let Some(name) = href.strip_prefix('#') else {
            return (!href.is_empty()).then(|| Action::Url(href.into()));
        };
        Some(match name.strip_prefix("action?jump=") {
            Some("nextslide") => Action::NextSlide,
            Some("previousslide") => Action::PreviousSlide,
            Some("firstslide") => Action::FirstSlide,
            Some("lastslide") => Action::LastSlide,
            Some("endshow") => Action::EndShow,
            _ => Action::GoTo(self.document.slide_linked(name)?),
        })
    }
}
