//! The labels of points.

use std::sync::Arc;

use kinedeck_model::chart::{LABEL_FIELDS, Label, LabelPart, LabelPlace};
use kinedeck_model::{Paragraph, Style};

use super::{ChartReader, Settings, axis, data, pair};
use crate::chart::{plain_text, short};
use crate::pptx::drawing::text;
use crate::xml::{Element, Walk};

/// Each part's switch, and the type of the field that shows it.
pub const PARTS: [(&str, &str, LabelPart); 5] = [
    ("showSerName", "SERIESNAME", LabelPart::Series),
    ("showCatName", "CATEGORYNAME", LabelPart::Category),
    ("showVal", "VALUE", LabelPart::Value),
    ("showPercent", "PERCENTAGE", LabelPart::Percentage),
    ("showBubbleSize", "BUBBLESIZE", LabelPart::Size),
];
pub const PLACES: [(&str, LabelPlace); 9] = [
    ("ctr", LabelPlace::Center),
    ("inEnd", LabelPlace::InsideEnd),
    ("inBase", LabelPlace::InsideBase),
    ("outEnd", LabelPlace::OutsideEnd),
    ("l", LabelPlace::Left),
    ("r", LabelPlace::Right),
    ("t", LabelPlace::Above),
    ("b", LabelPlace::Below),
    ("bestFit", LabelPlace::BestFit),
];

impl ChartReader<'_> {
    /// Of a `c:dLbls`, or of a `c:dLbl` in one whose label has the style `base`.
    pub(super) fn label(&self, element: Option<Element>, base: &Arc<Style>) -> Option<Arc<Label>> {
        let own = element.filter(|element| !element.has("delete"))?;
        let group = own.parent_element().filter(|parent| parent.name() == "dLbls");
        let setting = |name| if own.child(name).is_some() { Some(own) } else { group };
        let parts: Vec<_> = PARTS.iter().filter(|(name, ..)| setting(name).has(name)).map(|(.., part)| *part).collect();
        let text = self.label_text(own);
        let usual_separator = if parts == [LabelPart::Category, LabelPart::Percentage] { "\n" } else { ", " };
        let separator = setting("separator").child("separator").and_then(|separator| separator.text());
        let label = Label {
            separator: short(separator.unwrap_or(usual_separator)),
            format: axis::number_format(setting("numFmt")),
            place: setting("dLblPos").choice("dLblPos", &PLACES),
            offset: pair(element, ["x", "y"]).unwrap_or_default(),
            style: self.looks.restyled(element, base),
            parts,
            text,
        };
        (!label.parts.is_empty() || !label.text.is_empty()).then(|| Arc::new(label))
    }

    /// What the author typed. Its fields are saved as prompts in the author's language.
    fn label_text(&self, label: Element) -> Vec<Paragraph> {
        let Some(rich) = label.child("tx").child("rich") else {
            let linked = data::name(label.child("tx"));
            return if linked.is_empty() { Vec::new() } else { plain_text(&linked) };
        };
        let mut paragraphs = text::paragraphs(self.part, Some(rich));
        let runs = paragraphs.iter_mut().flat_map(|paragraph| &mut paragraph.runs).filter(|run| run.field.is_some());
        for (run, field) in runs.zip(rich.all("p").flat_map(|paragraph| paragraph.all("fld"))) {
            let kind = field.text_of("type").map(|kind| if kind == "YVALUE" { "VALUE" } else { kind });
            let kind = kind.map(|kind| if kind == "XVALUE" { "CATEGORYNAME" } else { kind });
            let part = PARTS.iter().find(|(_, name, _)| Some(*name) == kind).map(|(.., part)| *part);
            if let Some((prompt, _)) = LABEL_FIELDS.iter().find(|(_, known)| Some(*known) == part) {
                run.text = (*prompt).into();
            } else if kind == Some("CELLRANGE") {
                run.text = short(listed_text(label).unwrap_or_default());
            }
        }
        paragraphs
    }
}

/// The label's cell in the range that its series takes labels from.
fn listed_text<'a>(label: Element<'a>) -> Option<&'a str> {
    let extensions = label.parent_element()?.parent_element().child("extLst").elements();
    let cache = extensions.filter_map(|extension| extension.child("datalabelsRange").child("dlblRangeCache")).next();
    let index = label.child("idx").value("val")?;
    data::cells(cache).find(|(own, _)| *own == index).map(|(_, text)| text)
}
