//! The spreadsheet behind a chart: a column for each list of values, under its heading.

use kinedeck_model::chart::Numbers;

use super::setting;
use crate::chart::column_name;
use crate::pptx::write::drawing::{New, around};
use crate::write::{Rewrite, Xml};
use crate::xml::escape;

const SCHEMAS: &str = "http://schemas.openxmlformats.org";

/// Each column's cells from the heading down: what follows a cell's address in its XML, or nothing if it is empty.
#[derive(Default)]
pub struct Workbook(Vec<Vec<Option<String>>>);

fn text_cell(text: &str) -> Option<String> {
    let text: String = text.chars().filter(|character| !character.is_control()).collect();
    Some(format!(r#" t="inlineStr"><is><t>{}</t></is></c>"#, escape(&text)))
}

fn points(name: &str, format: Option<&str>, texts: Vec<Option<String>>) -> New {
    let code = format.map(|code| Xml::new("c:formatCode").with_text(if code.is_empty() { "General" } else { code }));
    let point = |(index, text): (usize, &Option<String>)| {
        Some(around("c:pt", Xml::new("c:v").with_text(text.as_ref()?)).with("idx", index))
    };
    Xml::new(name)
        .with_children(code)
        .with_child(setting("ptCount", texts.len()))
        .with_children(texts.iter().enumerate().filter_map(point))
}

pub fn number_cache(name: &str, numbers: &Numbers) -> New {
    points(
        name,
        Some(&numbers.format),
        numbers.values.iter().map(|value| value.map(|value| value.to_string())).collect(),
    )
}

impl Workbook {
    /// To these rows of the column that will be added next.
    fn reference(&self, kind: &str, (first, last): (usize, usize), cache: New) -> New {
        let column = column_name(self.0.len());
        let formula = Xml::new("c:f").with_text(&format!("Sheet1!${column}${first}:${column}${last}"));
        Xml::new(kind).with_children([formula, cache])
    }

    /// The `c:tx` of the series whose values are added next.
    pub fn heading(&self, name: &str) -> New {
        around("c:tx", self.reference("c:strRef", (1, 1), points("c:strCache", None, vec![Some(name.into())])))
    }

    /// A `c:cat`.
    pub fn names(&mut self, names: &[String]) -> New {
        let cache = points("c:strCache", None, names.iter().cloned().map(Some).collect());
        let reference = self.reference("c:strRef", (2, names.len() + 1), cache);
        self.0.push([None].into_iter().chain(names.iter().map(|name| text_cell(name))).collect());
        around("c:cat", reference)
    }

    /// An element such as `c:val`; `None` if there are no numbers.
    pub fn numbers(&mut self, name: &str, heading: &str, numbers: &Numbers) -> Option<New> {
        numbers.values.first()?;
        let reference = self.reference("c:numRef", (2, numbers.values.len() + 1), number_cache("c:numCache", numbers));
        let cells = numbers.values.iter().map(|value| value.map(|value| format!("><v>{value}</v></c>")));
        self.0.push([text_cell(heading)].into_iter().chain(cells).collect());
        Some(around(name, reference))
    }

    pub fn finish(&self) -> Option<Vec<u8>> {
        let row = |index: usize| {
            let cell = |(column, cells): (usize, &Vec<Option<String>>)| {
                Some(format!(r#"<c r="{}{}"{}"#, column_name(column), index + 1, cells.get(index)?.as_ref()?))
            };
            format!(
                r#"<row r="{}">{}</row>"#,
                index + 1,
                self.0.iter().enumerate().filter_map(cell).collect::<String>()
            )
        };
        let rows: String = (0..self.0.iter().map(Vec::len).max()?).map(row).collect();
        let (main, links) =
            (format!("{SCHEMAS}/spreadsheetml/2006/main"), format!("{SCHEMAS}/officeDocument/2006/relationships"));
        let link = |kind, target| {
            let entry = format!(r#"<Relationship Id="rId1" Type="{links}/{kind}" Target="{target}"/>"#);
            format!(r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{entry}</Relationships>"#)
        };
        let own_type = |part, kind| {
            format!(
                r#"<Override PartName="/xl/{part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>"#
            )
        };
        let types = [
            r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#
                .into(),
            own_type("workbook", "sheet.main"),
            own_type("worksheets/sheet1", "worksheet"),
        ];
        let sheets = r#"<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>"#;
        let mut package = Rewrite::blank();
        for (name, text) in [
            (
                "[Content_Types].xml",
                format!(r#"<Types xmlns="{SCHEMAS}/package/2006/content-types">{}</Types>"#, types.concat()),
            ),
            ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
            ("xl/workbook.xml", format!(r#"<workbook xmlns="{main}" xmlns:r="{links}">{sheets}</workbook>"#)),
            ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
            (
                "xl/worksheets/sheet1.xml",
                format!(r#"<worksheet xmlns="{main}"><sheetData>{rows}</sheetData></worksheet>"#),
            ),
        ] {
            package.put(name, text.into_bytes());
        }
        package.finish().ok()
    }
}
