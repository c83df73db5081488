use kinedeck_model::Warning;
use kinedeck_model::transition::Transition;

use crate::xml::Element;

/// The effect of a slide's `p:transition`, which may sit in `mc:AlternateContent`.
pub fn read(_slide: Element, _warnings: &mut Vec<Warning>) -> Option<Transition> {
    None
}
