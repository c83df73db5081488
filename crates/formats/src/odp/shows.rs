//! Custom shows. OpenDocument lists their slides by name, between commas, and has no escape for a comma in a name.

use std::collections::HashMap;

use kinedeck_model::SlideId;

/// A name is sought across at most so many parts of the list, which keeps the search linear.
const MOST_PARTS: usize = 16;

/// The slides in a `presentation:pages`. The longest name in `with_commas` that fits goes before what `named` finds.
pub fn slides(
    mut list: &str,
    with_commas: &HashMap<&str, SlideId>,
    named: impl Fn(&str) -> Option<SlideId>,
) -> Vec<SlideId> {
    let mut slides = Vec::new();
    while !list.is_empty() {
        let ends: Vec<_> = list.match_indices(',').map(|(at, _)| at).chain([list.len()]).take(MOST_PARTS).collect();
        let whole = ends[1..].iter().rev().find_map(|end| Some((*end, Some(*with_commas.get(&list[..*end])?))));
        let (end, slide) = whole.unwrap_or_else(|| (ends[0], named(&list[..ends[0]])));
        slides.extend(slide);
        list = list.get(end + 1..).unwrap_or_default();
    }
    slides
}
