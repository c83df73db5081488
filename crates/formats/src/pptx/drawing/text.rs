//! The paragraphs and runs of a text body.

use kinedeck_model::{Align, Field, Paragraph, ParagraphStyle, Run, Warning};

use super::style::LEVELS;
use super::{paragraph, run};
use crate::pptx::part::Part;
use crate::pptx::{action, alternate, equation, escape};
use crate::xml::{Element, Walk};

/// Of a `p:txBody` or `a:txBody`.
pub fn paragraphs(part: &Part, body: Option<Element>) -> Vec<Paragraph> {
    let paragraph = |element: Element| {
        let properties = element.child("pPr");
        let style = paragraph::read(part, properties);
        // Runs and paragraphs are large and mostly alone, whereas a list that grows starts with room for four.
        let mut children = alternate::children(Some(element));
        children.retain(|child| !matches!(child.name(), "pPr" | "endParaRPr"));
        let mut runs = Vec::with_capacity(children.len());
        runs.extend(children.into_iter().filter_map(|child| read_run(part, child)));
        Paragraph {
            origin: Some(part.origin(element)),
            level: properties.value::<usize>("lvl").unwrap_or(0).min(LEVELS.len() - 1) as u8,
            style: ParagraphStyle { align: equation_alignment(element).or(style.align), ..style },
            runs,
            end_style: run::read(part, element.child("endParaRPr")),
        }
    };
    let mut children = alternate::children(body);
    children.retain(|child| child.name() == "p");
    children.into_iter().map(paragraph).collect()
}

fn read_run(part: &Part, element: Element) -> Option<Run> {
    let properties = element.child("rPr");
    let text = match element.name() {
        "r" | "fld" => {
            let pieces = element.child("t").into_iter().flat_map(|text| text.children()).filter(Element::is_text);
            escape::decode(&pieces.filter_map(|piece| piece.text()).collect::<String>())
        }
        "br" => "\n".to_owned(),
        "m" => return Some(equation_run(part, element)),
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
    Some(Run { origin: Some(part.origin(element)), text, field, style, link, equation: None })
}

/// Of an `a14:m`. The equation takes the size and the colour of its first letters.
fn equation_run(part: &Part, element: Element) -> Run {
    let equation = element.elements().next().map(equation::mathml);
    if equation.is_none() {
        part.warn(Warning::approximated("equation", "an empty equation is shown as plain text"));
    }
    let first = element.descendants().find(|inner| inner.name() == "r");
    let properties = first
        .all("rPr")
        .find(|properties| properties.tag_name().namespace() != first.and_then(|run| run.tag_name().namespace()));
    let (text, style) = (equation::plain_text(element), run::read(part, properties));
    Run { origin: Some(part.origin(element)), text, style, equation: equation.map(Into::into), ..Run::default() }
}

/// An equation that has a paragraph to itself is centred, unless it says otherwise.
fn equation_alignment(paragraph: Element) -> Option<Align> {
    let equation =
        alternate::child(Some(paragraph), "m").child("oMathPara").filter(|_| paragraph.child("r").is_none())?;
    Some(match equation.child("oMathParaPr").child("jc").text_of("val") {
        Some("left") => Align::Left,
        Some("right") => Align::Right,
        _ => Align::Center,
    })
}
