//! Table styles: the deck's own, or PowerPoint's built-in ones, which a deck may name without defining.

use std::sync::Arc;

use kinedeck_model::{Banding, Fill, LineStyle, PartStyle, Style, Table, TablePart, TableStyle};
use oxml_drawing::table::{CT_TableStyle, CT_TableStyleList};
use roxmltree::Document;

use super::drawing::{color, fill, line, run};
use super::shape::ShapeReader;
use super::theme;
use super::units::Measure;
use crate::xml::{self, Element, Walk};

const PARTS: [(&str, TablePart); 13] = [
    ("wholeTbl", TablePart::Whole),
    ("band1H", TablePart::OddRows),
    ("band2H", TablePart::EvenRows),
    ("band1V", TablePart::OddColumns),
    ("band2V", TablePart::EvenColumns),
    ("firstCol", TablePart::FirstColumn),
    ("lastCol", TablePart::LastColumn),
    ("firstRow", TablePart::FirstRow),
    ("lastRow", TablePart::LastRow),
    ("nwCell", TablePart::TopLeft),
    ("neCell", TablePart::TopRight),
    ("swCell", TablePart::BottomLeft),
    ("seCell", TablePart::BottomRight),
];

/// Gives each cell its parent style and inherited borders. `properties` is the `a:tblPr`.
pub fn apply(reader: &ShapeReader, properties: Option<Element>, table: &mut Table) {
    let source = reader.part.source;
    let Some(id) = properties.child("tableStyleId").and_then(|id| id.text()).map(|id| id.trim().to_uppercase()) else {
        return apply_definition(reader, properties, properties.child("tableStyle"), table);
    };
    let saved = source.table_styles.get_or_init(|| source.package.xml(source.table_styles_name.as_ref()?).ok());
    let saved = saved.as_ref().and_then(|xml| xml.parse(&source.package.limits).ok());
    if let Some(definition) = find(saved.as_ref(), &id) {
        return apply_definition(reader, properties, Some(definition), table);
    }
    let text = built_in(&id).unwrap_or_default();
    apply_definition(reader, properties, find(Document::parse(&text).ok().as_ref(), &id), table);
}

fn find<'a>(list: Option<&'a Document<'a>>, id: &str) -> Option<Element<'a>> {
    list?
        .root_element()
        .elements()
        .find(|style| style.text_of("styleId").is_some_and(|own| own.eq_ignore_ascii_case(id)))
}

/// As the XML of a list of one style, so that both kinds are read alike.
fn built_in(id: &str) -> Option<String> {
    let empty = format!(r#"<a:tblStyleLst xmlns:a="{}" def="{id}"/>"#, oxml_drawing::namespace::A_NS);
    let style = CT_TableStyle::builtin(id)?;
    let mut list = CT_TableStyleList::from_xml(empty.as_bytes()).ok()?;
    list.styles.push(style);
    Some(xml::decode(&list.to_xml().ok()?))
}

fn apply_definition(reader: &ShapeReader, properties: Option<Element>, definition: Option<Element>, table: &mut Table) {
    table.background = table.background.take().or_else(|| themed_fill(reader, definition.child("tblBg")));
    let banding = |flags: [&str; 3]| {
        let [first, last, bands] = flags.map(|flag| properties.is_on(flag));
        Banding { first, last, bands }
    };
    let part = |(name, part): &(&str, TablePart)| Some((*part, part_style(reader, definition.child(name)?)));
    table.style = Some(Arc::new(TableStyle {
        base: reader.text_styles.other.clone(),
        parts: PARTS.iter().filter_map(part).collect(),
        rows: banding(["firstRow", "lastRow", "bandRow"]),
        columns: banding(["firstCol", "lastCol", "bandCol"]),
    }));
    table.apply_style();
}

fn part_style(reader: &ShapeReader, part: Element) -> PartStyle {
    let text = part.child("tcTxStyle");
    let mut style = Style { fill: themed_fill(reader, part.child("tcStyle")), ..Style::default() };
    theme::apply_font_reference(&mut style, text.child("fontRef"));
    let run = &mut style.paragraph.run;
    run.fill = color::read(text).map(Fill::Solid).or(run.fill.take());
    run.latin.weight = text.flag("b").map(run::weight);
    run.latin.italic = text.flag("i");
    for (face, script) in [(&mut run.latin, "latin"), (&mut run.east_asian, "ea"), (&mut run.complex, "cs")] {
        face.font = run::font(text.child("font").child(script)).or(face.font.take());
    }
    let side = |name| part.child("tcStyle").child("tcBdr").child(name).map(|side| border(reader, side));
    PartStyle {
        style,
        level_borders: ["top", "insideH", "bottom"].map(side),
        upright_borders: ["left", "insideV", "right"].map(side),
    }
}

fn themed_fill(reader: &ShapeReader, parent: Option<Element>) -> Option<Fill> {
    fill::read(reader.part, parent.child("fill")).or_else(|| reader.formats.fill(parent.child("fillRef")))
}

fn border(reader: &ShapeReader, side: Element) -> LineStyle {
    reader.formats.line(side.child("lnRef")).unwrap_or_else(|| line::read(reader.part, side.child("ln")))
}
