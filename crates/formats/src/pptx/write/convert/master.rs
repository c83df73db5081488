//! Masters, each with a theme and a few plain layouts.

use std::sync::Arc;

use kinedeck_model::{
    Bounds, Color, Deck, Emu, Fill, Font, Footers, Page, Paragraph, ParagraphStyle, Placeholder, Placement, Run, Shape,
    ShapeId, Style,
};

use super::shape::Adapter;
use crate::ReadError;
use crate::pptx::blank::{LAYOUT, MASTER, THEME};
use crate::pptx::drawing::style::LEVELS;
use crate::pptx::write::drawing::{New, around};
use crate::pptx::write::job::Job;
use crate::pptx::write::merge::Slots;
use crate::pptx::write::part::PartWriter;
use crate::pptx::write::shape::corners;
use crate::pptx::write::shape_tree::TreeWriter;
use crate::write::Xml;

/// The name, the type, and the types of the placeholders.
pub const LAYOUTS: [(&str, &str, &[&str]); 5] = [
    ("Title Slide", "title", &["ctrTitle", "subTitle"]),
    ("Title and Content", "obj", &["title", "obj"]),
    ("Two Content", "twoObj", &["title", "obj", "obj"]),
    ("Title Only", "titleOnly", &["title"]),
    ("Blank", "blank", &[]),
];
/// Masters and layouts share one run of ids, above the blank deck's.
const FIRST_ID: u32 = (1 << 31) + 100;
/// The blank deck has parts of lower numbers.
const FIRST_NUMBER: usize = 11;
/// The colours that Impress gives automatic text, and links.
const COLORS: [(&str, &str); 4] = [("dk1", "000000"), ("lt1", "FFFFFF"), ("hlink", "000080"), ("folHlink", "000080")];

/// Those that slides use, then the others; at least one.
pub fn all(deck: &Deck) -> Vec<Arc<Page>> {
    let pages = deck
        .slides
        .iter()
        .map(|cell| &cell.get().page)
        .chain(deck.layouts.get().iter().map(|layout| &layout.slide.page));
    let mut masters: Vec<Arc<Page>> = Vec::new();
    for master in pages.filter_map(|page| page.parent.as_ref()) {
        if masters.iter().all(|known| known.origin != master.origin) {
            masters.push(master.clone());
        }
    }
    masters.extend(masters.is_empty().then(Arc::default));
    masters
}

/// Those that can take each other's place.
pub fn family(kind: Option<Placeholder>) -> Option<Placeholder> {
    kind.map(|kind| if kind == Placeholder::Object { Placeholder::Body } else { kind })
}

/// An index into [`LAYOUTS`].
pub fn layout_for(page: &Page) -> usize {
    let count = |kind| page.shapes.iter().filter(|shape| family(shape.placeholder) == Some(kind)).count();
    match (count(Placeholder::Subtitle), count(Placeholder::Body), count(Placeholder::Title)) {
        (1.., ..) => 0,
        (_, 1, _) => 1,
        (_, 2.., _) => 2,
        (.., 1..) => 3,
        _ => 4,
    }
}

/// Puts them in the place of the blank deck's.
pub fn write(job: &Job, deck: &Deck, masters: &[Arc<Page>]) -> Result<(), ReadError> {
    let (dialect, step) = (job.save.dialect, LAYOUTS.len() + 1);
    let id = |master: usize, layout: usize| FIRST_ID as usize + master * step + layout;
    let names: Vec<_> = (0..masters.len()).map(|index| MASTER.numbered(FIRST_NUMBER + index)).collect();
    for (index, (master, name)) in masters.iter().zip(&names).enumerate() {
        let theme = if index == 0 { THEME.name.into() } else { job.add(THEME, &[]) };
        let layouts: Vec<_> =
            (0..LAYOUTS.len()).map(|layout| LAYOUT.numbered(FIRST_NUMBER + index * step + layout)).collect();
        let links: Vec<_> =
            layouts.iter().map(|layout| (LAYOUT, layout.as_str())).chain([(THEME, theme.as_str())]).collect();
        MASTER.add(&mut job.changes.borrow_mut(), name, &links, dialect);
        let adapted = Adapted::new(master, deck);
        job.losses.borrow_mut().extend(adapted.losses.iter().cloned());
        adapted.write(job, name, (1..step).map(|layout| id(index, layout)))?;
        job.edit(&theme, |_, root| adapted.patch_theme(root))?;
        for (layout, kind) in layouts.iter().zip(LAYOUTS) {
            LAYOUT.add(&mut job.changes.borrow_mut(), layout, &[(MASTER, name)], dialect);
            job.edit(layout, |_, root| patch_layout(root, kind, adapted.body))?;
        }
    }
    job.edit(&job.save.main, |part, root| {
        let entry = |(index, name): (usize, &String)| {
            Xml::new("p:sldMasterId").with("id", id(index, 0)).with("r:id", part.link_to(MASTER.kind, name, false))
        };
        root.entry("p:sldMasterIdLst").put("sldMasterId", names.iter().enumerate().map(entry).collect::<Vec<_>>());
    })
}

struct Adapted {
    page: Page,
    /// For titles and for the body, by level.
    levels: [Vec<ParagraphStyle>; 2],
    body: Bounds,
    losses: Vec<kinedeck_model::Warning>,
}

impl Adapted {
    fn new(master: &Page, deck: &Deck) -> Self {
        let user = deck
            .slides
            .iter()
            .map(|cell| cell.get())
            .find(|slide| slide.page.parent.as_ref().is_some_and(|own| own.origin == master.origin));
        let footers = user.map_or_else(Footers::default, |slide| slide.footers.clone());
        let mut adapter = Adapter::new(master, &footers, deck);
        let [title, body] =
            [(Placeholder::Title, 0.04, 0.17), (Placeholder::Body, 0.24, 0.64)].map(|(kind, top, height)| {
                let share = |whole: Emu, share: f64| Emu((whole.0 as f64 * share) as i64);
                let (x, width) = (share(deck.width, 0.05), share(deck.width, 0.9));
                let bounds = Bounds { x, y: share(deck.height, top), width, height: share(deck.height, height) };
                let usual = Shape {
                    placeholder: Some(kind),
                    placement: Placement { bounds, ..Placement::default() },
                    ..Shape::default()
                };
                let own =
                    master.shapes.iter().find(|shape| shape.placeholder == Some(kind)).map_or(&usual, Arc::as_ref);
                // No element starts at these offsets of a file, so the ids are free.
                Shape {
                    id: ShapeId(kind as u64),
                    ..adapter.prompt(own, if kind == Placeholder::Title { 1 } else { LEVELS.len() })
                }
            });
        let (levels, place) = ([&title, &body].map(|shape| shape.style.levels.clone()), body.placement.bounds);
        let unlisted =
            |shape: Shape| Arc::new(Shape { style: Style { levels: Vec::new(), ..shape.style.clone() }, ..shape });
        let mut shapes = Vec::new();
        let mut footers = vec![Placeholder::DateTime, Placeholder::Footer, Placeholder::SlideNumber];
        for shape in &master.shapes {
            match shape.placeholder {
                None => shapes.push(adapter.shape(shape, None)),
                Some(kind) if footers.extract_if(.., |footer| *footer == kind).count() > 0 => {
                    shapes.push(
                        Shape { text: adapter.shape(shape, None).text.clone(), ..adapter.prompt(shape, 1) }.into(),
                    );
                }
                Some(_) => {}
            }
        }
        shapes.extend([title, body].map(unlisted));
        let background =
            Some(adapter.background(master.background.as_ref().unwrap_or(&Fill::Solid(Color::rgb([255; 3])))));
        let page = Page { name: master.name.clone(), background, shapes, ..Page::default() };
        Self { page, levels, body: place, losses: adapter.losses }
    }

    fn write(&self, job: &Job, name: &str, layout_ids: impl Iterator<Item = usize>) -> Result<(), ReadError> {
        let (empty, others) = (kinedeck_model::Slide::default(), Default::default());
        let slide = kinedeck_model::Slide { page: self.page.clone(), ..empty.clone() };
        let opened = job.open(name)?;
        let (part, mut root) = (PartWriter::new(job, &opened), Xml::of(opened.root()));
        root.merge(&part.page("p:sldMaster", &empty.page, false), &part.page("p:sldMaster", &self.page, false));
        let tree = TreeWriter::new(&part, &empty, &slide, &others);
        tree.patch(root.entry("p:cSld"));
        root.visit(&mut |slot| {
            if slot.name() == "ph" && slot.get("type") == Some("body") {
                slot.set("idx", 1);
            }
        });
        let entry = |(id, number)| Xml::new("p:sldLayoutId").with("id", id).with("r:id", format!("rId{number}"));
        root.put("sldLayoutIdLst", [Xml::new("p:sldLayoutIdLst").with_children(layout_ids.zip(1..).map(entry))]);
        for (list, levels) in ["p:titleStyle", "p:bodyStyle"].into_iter().zip(&self.levels) {
            let level = |(style, name)| part.paragraph_properties(&format!("a:{name}"), style);
            root.entry("p:txStyles").put(list, [Xml::new(list).with_children(levels.iter().zip(LEVELS).map(level))]);
        }
        // The stock master lists more layouts than this one has, and its next relationship is the theme's.
        let theme = opened.links.part(THEME.kind).map(|theme| THEME.link(theme, job.save.dialect));
        part.links.borrow_mut().0.retain(|_, link| link.kind() != THEME.kind);
        part.links.borrow_mut().0.extend(theme.map(|link| ("rIdTheme".into(), link)));
        part.finish(root);
        Ok(())
    }

    fn patch_theme(&self, root: &mut Xml) {
        root.set_optional("name", Some(&self.page.name).filter(|name| !name.is_empty()));
        let elements = root.entry("a:themeElements");
        for (role, color) in COLORS {
            elements.entry("a:clrScheme").entry(role).entry("a:srgbClr").set("val", color);
        }
        for (set, levels) in ["a:majorFont", "a:minorFont"].into_iter().zip(&self.levels) {
            if let Some(Font::Family(family)) = levels.first().and_then(|level| level.run.latin.font.as_ref()) {
                elements.entry("a:fontScheme").entry(set).entry("a:latin").set("typeface", family);
            }
        }
    }
}

/// Of the blank layout, which has the footers alone.
fn patch_layout(root: &mut Xml, (name, kind, slots): (&str, &str, &[&str]), body: Bounds) {
    root.remove("showMasterSp");
    root.set("type", kind);
    root.entry("p:cSld").set("name", name);
    let placeholder = |(index, slot): (usize, &&str)| {
        let half = Bounds { width: Emu(body.width.0 * 49 / 100), ..body };
        let half = if index == 2 { Bounds { x: Emu(body.x.0 + body.width.0 - half.width.0), ..half } } else { half };
        let place =
            (index > 0 && slots.len() > 2).then(|| Xml::new("a:xfrm").with_children(corners(["a:off", "a:ext"], half)));
        layout_placeholder(slot, index, place)
    };
    let new = slots.iter().enumerate().map(placeholder);
    root.entry("p:cSld").entry("p:spTree").replace_before(|_| false, new, |child| child.name() == "sp");
}

fn layout_placeholder(slot: &str, index: usize, place: Option<New>) -> New {
    let name = if index == 0 { "Title" } else { "Text" };
    let identity = Xml::new("p:nvSpPr").with_children([
        Xml::new("p:cNvPr").with("id", 10 + index).with("name", name),
        around("p:cNvSpPr", Xml::new("a:spLocks").with("noGrp", 1)),
        around("p:nvPr", Xml::new("p:ph").with("type", slot).with_optional("idx", (index > 0).then_some(index))),
    ]);
    let plain = around("a:lvl1pPr", Xml::new("a:buNone")).with("marL", 0).with("indent", 0).with("algn", "ctr");
    let body = Xml::new("p:txBody").with_children([
        Xml::new("a:bodyPr"),
        Xml::new("a:lstStyle").with_children((slot == "subTitle").then_some(plain)),
        around("a:p", around("a:r", Xml::new("a:t").with_text(name))),
    ]);
    Xml::new("p:sp").with_children([identity, Xml::new("p:spPr").with_children(place), body])
}

/// The text of a master's title or body.
pub fn prompt_text(depth: usize) -> Vec<Paragraph> {
    let paragraph = |level: u8| {
        let text = if depth == 1 { "Title".into() } else { format!("Level {}", level + 1) };
        Paragraph { level, runs: vec![Run { text, ..Run::default() }], ..Paragraph::default() }
    };
    (0..depth.min(5) as u8).map(paragraph).collect()
}
