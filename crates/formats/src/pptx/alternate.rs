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

fn branch(alternatives: Element) -> Option<Element> {
    (alternatives.all("Choice").find(|choice| is_understood(*choice)))
        .or_else(|| alternatives.child("Fallback"))
        .or_else(|| alternatives.child("Choice"))
}

fn is_understood(choice: Element) -> bool {
    let is_known = |prefix| {
        choice.lookup_namespace_uri(Some(prefix)).is_some_and(|uri| UNDERSTOOD.iter().any(|end| uri.ends_with(end)))
    };
    choice.text_of("Requires").unwrap_or_default().split_whitespace().all(is_known)
}
