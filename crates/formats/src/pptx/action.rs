//! Hyperlinks and click actions.

use kinedeck_model::Action;

use super::part::Part;
use crate::package::lookup_key;
use crate::xml::{Element, Walk};

/// Of the `a:hlinkClick` in a shape's or a run's properties. Macros and programs are never run, so they give `None`.
pub fn read(part: &Part, properties: Option<Element>) -> Option<Action> {
    let link = properties.child("hlinkClick")?;
    let action = link.text_of("action").unwrap_or_default();
    let (verb, query) = action.split_once('?').unwrap_or((action, ""));
    let parameter = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    match verb.trim_start_matches("ppaction://") {
        "" | "hlinkfile" | "hlinkpres" | "hlinksldjump" => {
            let relationship = part.relationships.named_by(link, "id")?;
            match relationship.part() {
                Some(slide) => part.source.slides.get(&lookup_key(slide)).copied().map(Action::GoTo),
                None => Some(Action::Url(relationship.target.clone())),
            }
        }
        "hlinkshowjump" => match parameter("jump")? {
            "nextslide" => Some(Action::NextSlide),
            "previousslide" => Some(Action::PreviousSlide),
            "firstslide" => Some(Action::FirstSlide),
            "lastslide" => Some(Action::LastSlide),
            "lastslideviewed" => Some(Action::LastViewedSlide),
            "endshow" => Some(Action::EndShow),
            _ => None,
        },
        "customshow" => Some(Action::CustomShow {
            name: part.source.custom_shows.get(parameter("id")?)?.clone(),
            then_return: parameter("return") == Some("true"),
        }),
        _ => None,
    }
}
