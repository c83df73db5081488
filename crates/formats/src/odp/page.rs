//! Slides and master pages.

use std::collections::HashMap;
use std::sync::Arc;

use kinedeck_model::timing::Target;
use kinedeck_model::{
    Advance, Fill, Footers, Origin, Page, Paragraph, PastLimit, Placeholder, ShapeId, Slide, SlideId, Style, Warning,
};

use super::document::Document;
use super::sheet::Sheet;
use super::values::{Properties, duration};
use super::{fill, recording, transition};
use crate::census;
use crate::xml::{Element, Walk};

/// The state of reading one page. Each subject adds its methods in its own module.
pub struct PageReader<'a> {
    pub document: &'a Document,
    pub sheet: &'a Sheet,
    pub page: Element<'a>,
    /// The page's own `draw:layer-set`, then the document's.
    pub layers: [Option<Element<'a>>; 2],
    /// Elements by `xml:id` or `draw:id`.
    pub ids: HashMap<&'a str, Origin>,
    /// The shapes and paragraphs read so far.
    pub targets: HashMap<Origin, Target>,
    pub warnings: Vec<Warning>,
    /// Of the formulas read so far, which are documents of their own.
    pub equation_bytes: u64,
}

impl<'a> PageReader<'a> {
    pub fn new(document: &'a Document, page: Element<'a>) -> Self {
        let sheet = &document.sheet;
        let named = |element: Element<'a>| {
            let ids = element.attributes().filter(|attribute| attribute.name() == "id");
            ids.map(move |id| (id.value(), sheet.source.origin(element)))
        };
        Self {
            document,
            sheet,
            page,
            layers: [page.child("layer-set"), sheet.find("layer-set", "").map(|key| sheet.element(key))],
            ids: page.descendants().flat_map(named).collect(),
            targets: HashMap::new(),
            warnings: Vec::new(),
            equation_bytes: 0,
        }
    }

    pub fn is_master(&self) -> bool {
        self.page.name() == "master-page"
    }

    pub fn shape_id(&self, id: &str) -> Option<ShapeId> {
        self.ids.get(id).map(|origin| ShapeId(origin.key()))
    }

    pub fn properties(&self) -> Properties<'a> {
        let styles = self.sheet.lineage(self.sheet.referenced(self.page, "style-name", "drawing-page"));
        Properties::of(&styles, "drawing-page-properties")
    }

    /// What slides and masters have in common. Nothing more may be read from a page that is refused.
    pub fn page(&mut self) -> Result<Page, PastLimit> {
        let what = if self.is_master() { "its master" } else { "it" };
        census::check(self.page, &self.sheet.source.limits, &what)?;
        let properties = self.properties();
        let background =
            Some(fill::read(self.sheet, &properties, &mut self.warnings)).filter(|fill| *fill != Fill::None);
        let hides = |attribute| !self.is_master() && properties.flag(attribute) == Some(false);
        Ok(Page {
            origin: Some(self.sheet.source.origin(self.page)),
            name: self.page.text_of("display-name").or(self.page.text_of("name")).unwrap_or_default().into(),
            hides_parent_shapes: hides("background-objects-visible"),
            background: background.or(hides("background-visible").then_some(Fill::None)),
            shapes: self.shapes(self.page),
            ..Page::default()
        })
    }

    pub fn slide(mut self, id: SlideId) -> Slide {
        let mut page = match self.page() {
            Ok(page) => page,
            Err(refusal) => return Slide { id, warnings: vec![refusal.into()], ..Slide::default() },
        };
        if let Some(master) = self.document.master_of(self.page) {
            page.parent = Some(master.page.clone());
            self.warnings.extend_from_slice(&master.warnings);
        }
        let properties = self.properties();
        let is_automatic = properties.text_of("transition-type") == Some("automatic");
        let after = is_automatic.then(|| properties.text_of("duration").and_then(duration).unwrap_or_default());
        let transition_node = self.page.child("par").elements().find(|node| self.is_slide_transition(*node));
        let mut slide = Slide {
            id,
            page,
            hidden: properties.text_of("visibility") == Some("hidden"),
            footers: self.footers(&properties),
            extension: properties.text_of("extension").map(Into::into),
            notes: self.notes(),
            transition: transition::read(self.page, properties.0.first().copied(), &mut self.warnings),
            transition_sound: recording::of_transition(
                &self.sheet.source,
                transition_node,
                properties.0.first().copied(),
            ),
            advance: Advance { after, counts_from_effects: true, ..Advance::default() },
            timing: self.timing().map(Arc::new),
            warnings: self.warnings,
            ..Slide::default()
        };
        slide.warnings.dedup();
        slide
    }

    pub fn footers(&self, properties: &Properties) -> Footers {
        let declared = |kind: &str| {
            let name = self.page.text_of(&format!("use-{kind}-name"))?;
            let kind = format!("{kind}-decl");
            self.page.parent_element().all(&kind).find(|declaration| declaration.text_of("name") == Some(name))?.text()
        };
        let [header, footer, date_time] =
            ["header", "footer", "date-time"].map(|kind| declared(kind).unwrap_or_default().into());
        let switches = [
            ("display-header", Placeholder::Header, true),
            ("display-footer", Placeholder::Footer, true),
            ("display-date-time", Placeholder::DateTime, true),
            ("display-page-number", Placeholder::SlideNumber, false),
        ];
        let shown = switches.into_iter().filter(|(switch, _, default)| properties.flag(switch).unwrap_or(*default));
        Footers { shown: shown.map(|(_, placeholder, _)| placeholder).collect(), header, footer, date_time }
    }

    fn notes(&mut self) -> Vec<Paragraph> {
        let frames = self.page.child("notes").all("frame").filter(|frame| frame.flag("placeholder") != Some(true));
        let boxes = frames.filter(|frame| matches!(frame.text_of("class"), None | Some("notes")));
        boxes
            .filter_map(|frame| frame.child("text-box"))
            .flat_map(|text| self.text(text, &Style::default(), &[]))
            .collect()
    }
}
