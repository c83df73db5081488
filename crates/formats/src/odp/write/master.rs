//! Master pages. OpenDocument has no layouts, so a layout and its master together become one master page.

use std::sync::Arc;

use kinedeck_model::resolve::Palette;
use kinedeck_model::{Autofit, Content, Geometry, Origin, Page, Paragraph, Placeholder, Shape, Slide, Style};

use super::Writer;
use super::kind::Kind;
use super::list::Listing;
use super::placed::Around;
use super::properties::{GRAPHIC, PAGE, PARAGRAPH, Properties, Value};
use super::styles::Shelf;
use super::text_style::Setting;
use super::values::centimetres;
use crate::write::Xml;
use crate::xml::Walk;

const OUTLINE_LEVELS: u8 = 9;

/// A master page that this save adds.
pub struct NewMaster<'a> {
    layout: Option<Origin>,
    /// A slide may show its layout in other colours.
    palette: Palette,
    name: String,
    /// By the ending of their names.
    styles: Vec<(&'static str, Arc<Style>)>,
    pub xml: Option<Xml<'a>>,
}

/// Names allow few characters, and Impress spells the others in hexadecimal.
fn encoded(name: &str) -> String {
    let spell = |(at, letter): (usize, char)| {
        let is_allowed = letter.is_ascii_alphabetic() || (at > 0 && (letter.is_ascii_digit() || letter == '-'));
        if is_allowed { letter.into() } else { format!("_{:x}_", u32::from(letter)) }
    };
    name.char_indices().map(spell).collect()
}

fn placeholder<'p>(page: &'p Page, kinds: &[Placeholder]) -> Option<&'p Arc<Shape>> {
    page.shapes
        .iter()
        .find(|shape| shape.content == Content::Plain && shape.placeholder.is_some_and(|kind| kinds.contains(&kind)))
}

impl<'a> Writer<'a> {
    /// The name of a slide's master page, which is written if the file lacks it.
    pub fn master(&mut self, slide: &Slide) -> String {
        let (layout, palette) = (slide.page.parent.as_ref(), Palette::of(&slide.page));
        let source = &self.sheet.source;
        let mut masters = source.roots().flat_map(|root| root.child("master-styles").all("master-page"));
        let own = masters.find(|master| layout.is_none_or(|layout| layout.origin == Some(source.origin(*master))));
        if let Some(name) = own.text_of("name") {
            return name.into();
        }
        let is_same =
            |master: &&NewMaster| master.layout == layout.and_then(|layout| layout.origin) && master.palette == palette;
        if let Some(master) = self.masters.iter().find(is_same) {
            return master.name.clone();
        }
        let wanted = layout.map(|layout| layout.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Default");
        let mut titles = (1..).map(|count| if count == 1 { wanted.into() } else { format!("{wanted} {count}") });
        let is_free = |title: &String| {
            !self.sheet.defines(&encoded(title)) && self.masters.iter().all(|other| other.name != encoded(title))
        };
        let title = titles.find(is_free).unwrap_or_default();
        let name = encoded(&title);
        self.masters.push(NewMaster {
            layout: layout.and_then(|layout| layout.origin),
            palette,
            name: name.clone(),
            styles: Vec::new(),
            xml: None,
        });

        let slide_number = self.losses.slide.take();
        (self.is_on_master, self.styles.shelf) =
            (true, if self.files.package.is_some() { Shelf::Masters } else { Shelf::Content });
        self.start_page(&slide.page, name.clone());
        let xml = self.master_page(&title, &layout.cloned().unwrap_or_default());
        self.report("");
        (self.is_on_master, self.styles.shelf, self.losses.slide) = (false, Shelf::Content, slide_number);
        self.masters.last_mut().into_iter().for_each(|master| master.xml = Some(xml.clone()));
        name
    }

    /// The presentation style of the page's master for a class of placeholder.
    pub fn placeholder_style(&self, class: &str) -> Option<(String, Arc<Style>)> {
        let ending = if class == "outline" { "outline1" } else { class };
        let name = format!("{}-{ending}", self.master_name);
        let style = match self.masters.iter().find(|master| master.name == self.master_name) {
            Some(master) => &master.styles.iter().find(|(own, _)| *own == ending)?.1,
            None => &self.sheet.resolved(self.sheet.find("presentation", &name)?).style,
        };
        Some((name, style.clone()))
    }

    fn master_page(&mut self, title: &str, layout: &Page) -> Xml<'a> {
        use Placeholder::{Body, DateTime, Footer, Object, SlideNumber, Subtitle, Title};
        let inherited = |kinds: &[Placeholder]| layout.chain().find_map(|page| placeholder(page, kinds));
        let (heading, body) = (inherited(&[Title]), inherited(&[Body, Object]));
        let subtitle = inherited(&[Subtitle]).or(body);
        for (ending, shape) in [("title", heading), ("subtitle", subtitle), ("outline1", body), ("notes", None)] {
            self.presentation_style(title, ending, shape.map_or(&Shape::default(), |shape| shape));
        }

        let shown_pages = layout
            .chain()
            .scan(false, |hidden, page| (!std::mem::replace(hidden, page.hides_parent_shapes)).then_some(page));
        let pages: Vec<_> = shown_pages.collect();
        let mut shapes: Vec<_> = pages
            .iter()
            .rev()
            .flat_map(|page| &page.shapes)
            .filter(|shape| shape.placeholder.is_none())
            .cloned()
            .collect();
        let footers = [DateTime, Footer, SlideNumber].map(|kind| placeholder(layout, &[kind]));
        let frame = |shape: &Arc<Shape>| Arc::new(Shape { geometry: Geometry::Rectangle, ..Shape::clone(shape) });
        shapes.extend([heading, body].into_iter().chain(footers).flatten().map(frame));

        let mut background = Properties::default();
        self.background(layout.chain().find_map(|page| page.background.as_ref()), &mut background);
        background.add(PAGE).set("draw:background-size", "full");
        let paper = Xml::new("style:page-layout-properties").with("fo:margin", "0cm");
        let paper = paper
            .with("fo:page-width", centimetres(self.deck.width))
            .with("fo:page-height", centimetres(self.deck.height));
        let orientation = if self.deck.width < self.deck.height { "portrait" } else { "landscape" };
        let paper = self.automatic_style(
            Xml::new("style:page-layout").with_child(paper.with("style:print-orientation", orientation)),
        );
        let mut xml =
            Xml::new("style:master-page").with("style:name", &self.master_name).with("style:display-name", title);
        xml.set("style:page-layout-name", paper);
        self.restyle(&mut xml, "draw:style-name", "drawing-page", background);
        self.shapes(&mut xml, &[], &shapes, Around::PAGE, &[]);
        xml
    }

    /// The style that a class of placeholder inherits from. That of the outline is one for each level.
    fn presentation_style(&mut self, title: &str, ending: &'static str, shape: &Shape) {
        let mut style = Style { parent: Some(Arc::new(shape.style.clone())), ..Style::default() };
        style.text_box.autofit = Some(Autofit::None);
        let bare =
            Shape { style, placement: shape.placement, placeholder: Some(Placeholder::Body), ..Shape::default() };
        let is_outline = ending == "outline1";
        let paragraphs: Vec<_> = (0..if is_outline { OUTLINE_LEVELS } else { 1 })
            .map(|level| Paragraph { level, ..Paragraph::default() })
            .collect();
        let settings: Vec<_> =
            paragraphs.iter().map(|paragraph| Setting::new(paragraph, &bare.style, self.scheme.rules)).collect();
        let mut parent = None;
        for (level, setting) in (1..).zip(&settings) {
            let ending = if is_outline { format!("outline{level}") } else { ending.into() };
            let name = format!("{}-{ending}", self.master_name);
            let mut xml = (Xml::new("style:style")
                .with("style:name", &name)
                .with("style:display-name", format!("{title}-{ending}")))
            .with("style:family", "presentation")
            .with_optional("style:parent-style-name", parent.replace(name));
            let mut properties =
                self.scheme.quietly(|| setting.paragraph().and(self.scheme.run(setting, &Default::default(), false)));
            properties.add(PARAGRAPH).set("fo:margin-left", "0cm").set("fo:text-indent", "0cm");
            if level == 1 {
                properties = properties
                    .and(self.scheme.quietly(|| self.shape_properties(Kind::TextBox, Around::PAGE.place(&bare))));
                properties.add(GRAPHIC).value("fo:min-width", Value::Absent);
            }
            self.apply(&mut xml, properties);
            if level == 1 && is_outline {
                let levels: Vec<_> =
                    (0..).zip(&settings).map(|(level, setting)| Listing::new(level, setting, &self.scheme)).collect();
                let list = self.list_style(levels.iter()).with("style:name", format!("{}-{ending}", self.master_name));
                xml.ensure_child(GRAPHIC, &[]).push(list);
            }
            self.styles.add(Shelf::Common, xml);
        }
        self.masters
            .last_mut()
            .into_iter()
            .for_each(|master| master.styles.push((ending, Arc::new(bare.style.clone()))));
    }
}
