//! What a leaf acts on.

use kinedeck_model::Warning;
use kinedeck_model::timing::{Part, Target};

use super::TimingReader;
use crate::xml::{Element, Walk};

impl TimingReader<'_> {
    /// Of a `p:tgtEl`.
    pub(super) fn target(&self, element: Option<Element>) -> Option<Target> {
        let named = |element: Option<Element>| self.targets.shapes.get(element.text_of("spid")?).copied();
        let reference = element.elements().next();
        let (shape, detail) = (named(reference)?, reference.elements().next());
        let whole = |shape| Target { shape, part: Part::Whole };
        let part = match detail.name() {
            "bg" => Part::Background,
            "txEl" if self.targets.pictures_of_text.contains(&shape) => {
                let message = "text with equations is shown as one picture, so it does not build by paragraph";
                self.part.warn(Warning::approximated("equation", message));
                Part::Text
            }
            "txEl" => text_range(detail).unwrap_or(Part::Text),
            "subSp" => return named(detail).map(whole),
            "graphicEl" | "oleChartEl" => {
                let node = detail.child("dgm").value("id");
                match node.and_then(|node| self.targets.diagram_members.get(&(shape, node))) {
                    Some(member) => return Some(whole(*member)),
                    None => Part::Graphic,
                }
            }
            _ => Part::Whole,
        };
        Some(Target { shape, part })
    }
}

/// PowerPoint spells "all the text" as a range that starts at the largest index.
fn text_range(text: Option<Element>) -> Option<Part> {
    let range = text.elements().next()?;
    let start: u32 = range.value("st").filter(|start| *start != u32::MAX)?;
    let end = range.value("end").unwrap_or(start).max(start);
    Some(if range.name() == "pRg" {
        Part::Paragraphs { first: start, last: end }
    } else {
        Part::Characters { start, end }
    })
}
