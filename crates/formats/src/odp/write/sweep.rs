//! Removes what an edit has left unused: styles, picture fills, footers' text, pictures and embedded objects.
//!
//! What was unused already stays, since it is not ours to judge.

use std::collections::BTreeSet;

use super::files::Files;
use crate::write::Xml;

/// A shape names a style, which names a picture fill, which names a file.
const LONGEST_CHAIN: usize = 3;
const NAMES: [&str; 3] = ["style:name", "draw:name", "presentation:name"];

#[derive(Default)]
pub struct References {
    pub names: BTreeSet<String>,
    files: BTreeSet<String>,
}

impl References {
    pub fn of<'x>(roots: impl IntoIterator<Item = &'x Xml<'x>>) -> Self {
        let mut found = Self::default();
        for root in roots {
            root.each_attribute(&mut |attribute, value| {
                let (set, value) = match attribute {
                    "href" => {
                        (&mut found.files, value.trim_start_matches("./").trim_start_matches('#').trim_end_matches('/'))
                    }
                    "display-name" => return,
                    _ if attribute.ends_with("-name") || attribute == "style-override" => (&mut found.names, value),
                    _ => return,
                };
                if !set.contains(value) {
                    set.insert(value.into());
                }
            });
        }
        found
    }
}

/// `parts` are the roots of the content and, in a package, of the styles.
pub fn sweep(parts: &mut [Xml], files: &mut Files) {
    let originals: Vec<_> = parts.iter().filter_map(Xml::source).map(Xml::of).collect();
    let (before, content_before) = (References::of(&originals), References::of(originals.first()));
    for _ in 0..LONGEST_CHAIN {
        let (after, content_after) = (References::of(&*parts), References::of(parts.first()));
        let mut is_done = true;
        let mut remove = |section: Option<&mut Xml>, kinds: &[&str], before: &References, after: &References| {
            let is_unused = |name: &str| before.names.contains(name) && !after.names.contains(name);
            let is_named = |child: &Xml| NAMES.iter().find_map(|name| child.get(name)).is_some_and(is_unused);
            let goes = |child: &Xml| kinds.contains(&child.name()) && is_named(child);
            if let Some(section) = section {
                is_done &= !section.elements_mut().any(|child| goes(child));
                section.retain(|child| !goes(child));
            }
        };
        if let Some(content) = parts.first_mut() {
            remove(content.child_mut("automatic-styles"), &["style", "list-style"], &content_before, &content_after);
            let presentation = content.child_mut("body").and_then(|body| body.child_mut("presentation"));
            remove(presentation, &["header-decl", "footer-decl", "date-time-decl"], &content_before, &content_after);
        }
        for part in parts.iter_mut() {
            remove(part.child_mut("styles"), &["fill-image"], &before, &after);
        }
        if is_done {
            break;
        }
    }
    for name in before.files.difference(&References::of(&*parts).files) {
        files.remove(name);
        files.remove(&format!("ObjectReplacements/{name}"));
    }
}
