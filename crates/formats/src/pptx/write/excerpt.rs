//! A slide less all that an edit left alone. Scripts change a text box or two on each of many slides, and parsing the
//! rest of them again would be most of the save.

use std::ops::Range;
use std::sync::Arc;

use kinedeck_model::{Content, Origin, Page, Shape, Slide};

use super::job::Opened;
use crate::pptx::shape::identity;
use crate::xml::{Element, Walk};

/// Stands where something was cut out. The writer keeps it in its place, as it does any comment.
const MARK: &str = "<!--cut-->";

/// The slide as read and as it is now, with only the shapes that differ and no timing.
pub struct Excerpt {
    pub old: Slide,
    pub new: Slide,
    /// In the order of the file.
    left_out: Vec<Origin>,
    has_timing: bool,
}

/// The text of a part, and what was cut from it.
pub struct Cuts {
    pub whole: String,
    /// Each with the number of spaces that follow its mark.
    ranges: Vec<(Range<usize>, usize)>,
}

impl Excerpt {
    /// `None` unless all that changed lies within plain shapes, which name no others.
    pub fn of(old: &Slide, new: &Slide) -> Option<Self> {
        let with_shapes = |slide: &Slide, shapes| Slide {
            page: Page { shapes, ..slide.page.clone() },
            timing: None,
            ..slide.clone()
        };
        let (mut before, mut after, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for (was, is) in old.page.shapes.iter().zip(&new.page.shapes) {
            let identity = |shape: &Shape| (shape.id, shape.origin, shape.placeholder);
            if was == is {
                left_out.push(was.origin?);
            } else if identity(was) == identity(is) && was.content == Content::Plain && is.content == Content::Plain {
                before.push(Arc::clone(was));
                after.push(Arc::clone(is));
            } else {
                return None;
            }
        }
        if let Some(root) = &old.timing {
            left_out.push(root.origin?);
        }
        let part = old.page.origin?.part;
        let is_local = (old.page.shapes.len(), &old.timing) == (new.page.shapes.len(), &new.timing)
            && with_shapes(old, Vec::new()) == with_shapes(new, Vec::new())
            && left_out.iter().all(|origin| origin.part == part);
        let (has_timing, old, new) = (old.timing.is_some(), with_shapes(old, before), with_shapes(new, after));
        is_local.then_some(Self { old, new, left_out, has_timing })
    }

    /// The text to parse. Spaces keep the shapes that are left where their origins say.
    pub fn cut(&self, whole: String) -> Option<(String, Cuts)> {
        let last_kept =
            self.old.page.shapes.iter().filter_map(|shape| shape.origin).map(|origin| origin.start).max()?;
        let (mut text, mut ranges, mut at) = (String::new(), Vec::new(), 0);
        for origin in &self.left_out {
            let range = origin.start as usize..origin.end as usize;
            let spaces = if origin.start < last_kept { range.len().checked_sub(MARK.len())? } else { 0 };
            text.extend([whole.get(at..range.start)?, MARK, &" ".repeat(spaces)]);
            at = range.end;
            ranges.push((range, spaces));
        }
        text.push_str(whole.get(at..)?);
        (text.matches(MARK).count() == ranges.len()).then_some((text, Cuts { whole, ranges }))
    }

    /// Whether each shape stands for itself. One that comes in several forms needs its neighbours.
    pub fn suffices(&self, opened: &Opened) -> bool {
        let tree = opened.root().child("cSld").child("spTree");
        let marks =
            tree.iter().flat_map(Element::children).filter(|node| &node.document().input_text()[node.range()] == MARK);
        let is_plain = |element: Element| {
            element.name() == "sp" && element.parent_element() == tree && identity(element).text_of("id").is_some()
        };
        marks.count() + usize::from(self.has_timing) == self.left_out.len()
            && self
                .old
                .page
                .shapes
                .iter()
                .all(|shape| shape.origin.and_then(|origin| opened.element(origin.start)).is_some_and(is_plain))
    }
}

impl Cuts {
    /// What was written of the excerpt, with all that was cut put back.
    pub fn restore(&self, written: &str) -> String {
        let (mut text, mut pieces) = (String::with_capacity(self.whole.len() + written.len()), written.split(MARK));
        text.extend(pieces.next());
        for ((range, spaces), piece) in self.ranges.iter().zip(pieces) {
            text.extend([&self.whole[range.clone()], &piece[*spaces..]]);
        }
        text
    }
}
