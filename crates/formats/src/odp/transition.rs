use kinedeck_model::Warning;
use kinedeck_model::transition::Transition;

use crate::xml::Element;

/// A `draw:page`'s transition, from its timing root or else from its style's `style:drawing-page-properties`.
pub fn read(_page: Element, _properties: Option<Element>, _warnings: &mut Vec<Warning>) -> Option<Transition> {
    None
}
