//! The paragraphs and runs of a text body.

use kinedeck_model::{Field, Paragraph, Run, Warning};

use super::style::LEVELS;
use super::{paragraph, run};
use crate::pptx::part::Part;
use crate::pptx::{action, alternate};
use crate::xml::{Element, Walk};

/// Of a `p:txBody` or `a:txBody`.
pub fn paragraphs(part: &Part, body: Option<Element>) -> Vec<Paragraph> {
    let paragraph = |element: Element| {
        let properties = element.child("pPr");
        Paragraph {
            origin: Some(part.origin(element)),
            level: properties.value::<usize>("lvl").unwrap_or(0).min(LEVELS.len() - 1) as u8,
            style: paragraph::read(part, properties),
            runs: alternate::children(Some(element)).into_iter().filter_map(|child| read_run(part, child)).collect(),
            end_style: run::read(part, element.child("endParaRPr")),
        }
    };
    alternate::children(body).into_iter().filter(|child| child.name() == "p").map(paragraph).collect()
}

fn read_run(part: &Part, element: Element) -> Option<Run> {
    let mut properties = element.child("rPr");
    let text = match element.name() {
        "r" | "fld" => element.child("t").and_then(|text| text.text()).unwrap_or_default().to_owned(),
        "br" => "\n".to_owned(),
        "m" => {
            part.warn(Warning::approximated("equation", "an equation with no saved picture is shown as plain text"));
            properties = element.descendants().find(|inner| inner.name() == "rPr" && inner.text_of("lang").is_some());
            element.descendants().filter(|inner| inner.name() == "t").filter_map(|inner| inner.text()).collect()
        }
        _ => return None,
    };
    let field = (element.name() == "fld").then(|| match element.text_of("type") {
        Some("slidenum") => Field::SlideNumber,
        // LibreOffice writes these two.
        Some("slidecount") => Field::SlideCount,
        Some("slidename") => Field::SlideName,
        _ => Field::Saved,
    });
    let (style, link) = (run::read(part, properties), action::read(part, properties));
    Some(Run { origin: Some(part.origin(element)), text, field, style, link })
}
