//! What a leaf acts on.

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
            "txEl" => text_range(detail).unwrap_or(Part::Text),
            "subSp" => return named(detail).map(whole),
            // A node that has no shape of its own has nothing to show.
            "graphicEl" if detail.child("dgm").is_some() => {
                let node = detail.child("dgm").value("id")?;
                return self.targets.diagram_members.get(&(shape, node)).copied().map(whole);
            }
            "graphicEl" => chart_part(detail.child("chart")),
            _ => Part::Whole,
        };
        Some(Target { shape, part })
    }

    /// Whether the diagram that a `p:tgtEl` names is on the slide, but has no shape for its node.
    pub(super) fn names_unseen_node(&self, element: Option<Element>) -> bool {
        let diagram = element.child("spTgt").text_of("spid");
        diagram.is_some_and(|diagram| self.targets.shapes.contains_key(diagram)) && self.target(element).is_none()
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

/// Of an `a:chart`. The indices that its step does not use are negative.
fn chart_part(chart: Option<Element>) -> Part {
    let (series, category) = (chart.value("seriesIdx"), chart.value("categoryIdx"));
    match chart.text_of("bldStep") {
        Some("gridLegend") => Part::Graphic { series: None, category: None },
        Some("series") => Part::Graphic { series, category: None },
        Some("category") => Part::Graphic { series: None, category },
        Some("ptInSeries" | "ptInCategory") => Part::Graphic { series, category },
        _ => Part::Whole,
    }
}
