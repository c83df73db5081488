//! `mc:AlternateContent`: the same thing saved for newer and for older readers.

use crate::xml::{Element, Walk};

/// The ends of the namespaces whose choices say more than their fallbacks, in terms that we read.
const UNDERSTOOD: [&str; 4] =
    ["/drawing/2010/main", "/powerpoint/2010/main", "/powerpoint/2012/main", "/powerpoint/2015/09/main"];

/// The child elements, with each `mc:AlternateContent` replaced by the children of its best branch.
pub fn children(parent: Option<Element<'_>>) -> Vec<Element<'_>> {
    let mut found = Vec::new();
    for child in parent.elements() {
        match child.name() {
            "AlternateContent" => found.extend(children(branch(child))),
            _ => found.push(child),
        }
    }
    found
}

pub fn child<'a>(parent: Option<Element<'a>>, name: &str) -> Option<Element<'a>> {
    parent.child(name).or_else(|| children(parent).into_iter().find(|child| child.name() == name))
}

/// Whether this is the picture that stands in for a shape whose text holds equations.
pub fn stands_in_for_equations(shape: Element) -> bool {
    let fallback = shape.parent_element().filter(|parent| parent.name() == "Fallback");
    let alternatives = fallback.and_then(|fallback| fallback.parent_element());
    alternatives.all("Choice").any(|choice| choice.descendants().any(|element| element.name() == "oMath"))
}

fn branch(alternatives: Element) -> Option<Element> {
    (alternatives.all("Choice").find(|choice| is_understood(*choice)))
        .or_else(|| alternatives.child("Fallback"))
        .or_else(|| alternatives.child("Choice"))
}

/// Equations and ink use those namespaces too, but only their fallbacks are pictures.
fn is_understood(choice: Element) -> bool {
    let is_known = |prefix| {
        choice.lookup_namespace_uri(Some(prefix)).is_some_and(|uri| UNDERSTOOD.iter().any(|end| uri.ends_with(end)))
    };
    choice.text_of("Requires").unwrap_or_default().split_whitespace().all(is_known)
        && !choice.descendants().any(|element| matches!(element.name(), "oMath" | "contentPart"))
}
