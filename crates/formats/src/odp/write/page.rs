//! Slides: their settings, notes and transition, around their shapes and effects.

use std::sync::Arc;

use kinedeck_model::timing::Node;
use kinedeck_model::{Fill, Page, Placeholder, Shape, Slide, Style, Ticks};
use kurbo::Size;

use super::connector::Glue;
use super::names::{self, Named};
use super::placed::Around;
use super::properties::{PAGE, Properties};
use super::scheme::Scheme;
use super::text::{Body, TextJob};
use super::timing::{self, Shapes};
use super::values::iso_duration;
use super::{Writer, simplify};
use crate::odp::transition;
use crate::write::{Originals, Xml, glued_ends};
use crate::xml::Walk;

/// What follows a page's shapes.
pub const PAGE_ORDER: &[&str] = &["animations", "par", "notes", "annotation"];

const FOOTER_SWITCHES: [(&str, Placeholder); 4] = [
    ("presentation:display-header", Placeholder::Header),
    ("presentation:display-footer", Placeholder::Footer),
    ("presentation:display-date-time", Placeholder::DateTime),
    ("presentation:display-page-number", Placeholder::SlideNumber),
];
const TRANSITION_ATTRIBUTES: &[&str] = &[
    "smil:type",
    "smil:subtype",
    "smil:direction",
    "smil:fadeColor",
    "presentation:transition-style",
    "presentation:transition-speed",
    "kinedeck:exact-transition",
];

fn gather<'s>(shapes: &'s [Arc<Shape>], around: Around<'s>, all: &mut Shapes<'s>) {
    for shape in shapes {
        let placed = around.place(shape);
        gather(shape.members(), placed.inside(), all);
        all.insert(shape.id, placed);
    }
}

impl<'a> Writer<'a> {
    /// `old` is the slide as read that it is, or that it copies.
    pub fn slide(&mut self, slide: &Slide, old: Option<&'a Slide>) -> Xml<'a> {
        let source = old.and_then(|old| self.element(old.page.origin?));
        let mut xml = source.map_or_else(|| Xml::new("draw:page"), Xml::of);
        let master = self.master(slide);
        if source.is_none()
            || old.map(|old| old.page.parent.as_ref().map(Arc::as_ptr))
                != Some(slide.page.parent.as_ref().map(Arc::as_ptr))
        {
            xml.set("draw:master-page-name", &master);
            self.use_footers(&mut xml, slide);
        }
        self.start_page(&slide.page, master);
        self.originals = old.map(Originals::of).unwrap_or_default();
        let changes =
            self.page_properties(slide).since(old.map(|old| self.scheme.quietly(|| self.page_properties(old))));
        self.restyle(&mut xml, "draw:style-name", "drawing-page", changes);
        let mut timing = slide.timing.as_deref().cloned();
        timing.iter_mut().for_each(|root| simplify::simplify(root, &self.scheme));
        self.report("");

        let mut shapes = Shapes::new();
        gather(&slide.page.shapes, Around::PAGE, &mut shapes);
        self.plan_names(timing.as_ref(), &shapes);
        self.shapes(&mut xml, old.map_or(&[], |old| &old.page.shapes), &slide.page.shapes, Around::PAGE, PAGE_ORDER);
        if timing.is_some() || old.is_some_and(|old| old.timing.is_some()) {
            self.effects(&mut xml, timing.as_ref(), &shapes);
        }
        if old.and_then(|old| old.transition.as_ref()) != slide.transition.as_ref()
            || (old.is_none() && slide.transition_sound.is_some())
        {
            self.transition(&mut xml, slide);
        }
        if old.map_or(&[][..], |old| &old.notes) != slide.notes {
            self.notes(&mut xml, old, slide);
        }
        names::drop_dangling(&mut xml);
        self.report("");
        xml
    }

    pub fn start_page(&mut self, page: &Page, master: String) {
        (self.scheme, self.master_name) = (Scheme::new(self.deck, page), master);
        (self.glue, self.originals) = (Glue::default(), Originals::default());
        self.names.start_page();
    }

    /// Settles the ids of shapes and nodes, which may be needed before their elements are written.
    fn plan_names(&mut self, timing: Option<&Node>, shapes: &Shapes) {
        self.names.wanted.extend(timing.iter().flat_map(|root| timing::mentions(root, shapes)));
        for placed in shapes.values() {
            let old = self.originals.shape(placed.shape).map(|old| glued_ends(old)).unwrap_or_default();
            for (index, end) in glued_ends(placed.shape).into_iter().enumerate() {
                let Some(target) = end.and_then(|(target, _)| shapes.get(&target)) else { continue };
                self.names.wanted.insert(Named::Shape(target.shape.id));
                if old[index].map(|(_, site)| site) != end.map(|(_, site)| site)
                    || self.original(target.shape).is_none()
                {
                    self.plan_glue((placed.shape.id, index), &placed.path(), target.shape, &target.frame);
                }
            }
        }
        for (id, placed) in shapes {
            let original = self.original(placed.shape);
            if self.names.wanted.contains(&Named::Shape(*id)) && (original.is_some() || self.can_write(placed)) {
                let kept = original.filter(|_| !self.is_copy(placed.shape)).map(|(_, element)| element);
                self.names.reserve(Named::Shape(*id), kept.text_of("id"));
            }
        }
        timing.into_iter().for_each(|root| self.reserve_node_names(root));
    }

    pub fn background(&self, fill: Option<&Fill>, properties: &mut Properties) {
        let size = Size::new(self.deck.width.points(), self.deck.height.points());
        match fill {
            Some(fill) => self.scheme.fill(fill, size, properties.add(PAGE)),
            None => _ = properties.add(PAGE).clear(&["draw:fill", "draw:fill-image-name"]),
        }
    }

    fn page_properties(&self, slide: &Slide) -> Properties {
        let mut properties = Properties::default();
        let (page, advance) = (&slide.page, &slide.advance);
        self.background(page.background.as_ref(), &mut properties);
        properties.add(PAGE).set("presentation:background-visible", page.background != Some(Fill::None));
        properties.add(PAGE).set("presentation:background-objects-visible", !page.hides_parent_shapes);
        properties.add(PAGE).set_optional("presentation:visibility", slide.hidden.then_some("hidden"));
        for (switch, placeholder) in FOOTER_SWITCHES {
            properties.add(PAGE).set(switch, slide.footers.shown.contains(&placeholder));
        }
        (properties.add(PAGE).set_optional("presentation:transition-type", advance.after.map(|_| "automatic")))
            .set_optional("presentation:duration", advance.after.map(iso_duration));
        if advance.ignores_click || !advance.recorded_clicks.is_empty() {
            self.scheme.drop("click-timing", "rehearsed click times, and ignoring clicks, are left out");
        }
        let property = properties.add(PAGE).clear(TRANSITION_ATTRIBUTES);
        if let Some(transition) = &slide.transition {
            let attributes = transition::attributes(transition, &mut self.scheme.lost.borrow_mut());
            for (name, value) in attributes.into_iter().filter(|(name, _)| *name != "smil:dur") {
                property.set(name, value);
            }
            let speed = [(1000, "fast"), (2000, "medium")]
                .into_iter()
                .find(|(most, _)| transition.duration <= Ticks::from_millis(*most));
            property.set("presentation:transition-speed", speed.map_or("slow", |(_, speed)| speed));
        }
        properties.add(PAGE).set_optional("kinedeck:extension", slide.extension.as_ref());
        properties
    }

    /// A new slide's footers show what the document already declares.
    fn use_footers(&self, xml: &mut Xml, slide: &Slide) {
        let footers = &slide.footers;
        for (kind, text) in
            [("header", &footers.header), ("footer", &footers.footer), ("date-time", &footers.date_time)]
        {
            let mut declarations =
                self.presentation.elements().filter(|own| own.name().strip_suffix("-decl") == Some(kind));
            let declaration = declarations.find(|declaration| declaration.text() == Some(text));
            xml.set_optional(&format!("presentation:use-{kind}-name"), declaration.text_of("name"));
        }
    }

    fn effects(&mut self, page: &mut Xml<'a>, root: Option<&Node>, shapes: &Shapes) {
        let old_root = page.source().child("par");
        let mut root = root.and_then(|root| self.node(root, shapes, false));
        if root.as_ref().is_none_or(|root| root.source() != old_root) {
            // The transition lives in the same tree.
            for transition in old_root.elements().filter(|child| timing::is_transition(*child)) {
                root.get_or_insert_with(timing_root).insert_ordered(Xml::of(transition), &["", "seq"]);
            }
        }
        page.replace_child(&["par"], root, PAGE_ORDER);
    }

    fn transition(&mut self, page: &mut Xml<'a>, slide: &Slide) {
        let start = (slide.transition.is_some() || slide.transition_sound.is_some()).then(|| {
            let id = names::id_of(page).map_or_else(|| self.names.fresh(), str::to_owned);
            if names::id_of(page).is_none() {
                page.set("xml:id", &id);
                page.set("draw:id", &id);
            }
            let filter = slide.transition.as_ref().map(|transition| {
                let attributes = transition::attributes(transition, &mut Vec::new()).into_iter();
                attributes.fold(Xml::new("anim:transitionFilter"), |filter, (name, value)| filter.with(name, value))
            });
            // Its sound, if it has one, stays.
            let old = page.source().child("par").elements().find(|child| timing::is_transition(*child));
            let mut start = old.map_or_else(|| Xml::new("anim:par"), Xml::of).with("smil:begin", format!("{id}.begin"));
            start.replace_child(&["transitionFilter"], filter, &["audio", "command"]);
            if let Some(command) = slide.transition_sound.as_ref().filter(|_| old.is_none()) {
                self.transition_sound(command).into_iter().for_each(|sound| start.push(sound));
            }
            start
        });
        let mut root = page.child("par").unwrap_or_else(timing_root);
        root.replace_elements(|child| child.source().is_some_and(timing::is_transition), start, &["par", "seq"]);
        let is_empty = root.elements_mut().next().is_none();
        page.replace_child(&["par"], (!is_empty).then_some(root), PAGE_ORDER);
    }

    fn notes(&mut self, page: &mut Xml<'a>, old: Option<&Slide>, slide: &Slide) {
        let is_notes = |frame: &Xml| {
            matches!(frame.get("presentation:class"), None | Some("notes")) && frame.child("text-box").is_some()
        };
        let on_paper = |name, [x, y, width, height]: [&str; 4]| {
            let xml = Xml::new(name).with("draw:layer", "layout").with("svg:x", x).with("svg:y", y);
            xml.with("svg:width", width).with("svg:height", height)
        };
        let mut notes = page.child("notes").unwrap_or_else(|| {
            let picture = on_paper("draw:page-thumbnail", ["2.1cm", "2.3cm", "16.8cm", "9.45cm"]);
            Xml::new("presentation:notes").with_child(picture.with("presentation:class", "page"))
        });
        let frames: Vec<_> = notes.elements_mut().filter(|frame| is_notes(frame)).map(|frame| frame.clone()).collect();
        let mut frame = frames
            .iter()
            .find(|frame| frame.get("presentation:class").is_some())
            .or(frames.first())
            .cloned()
            .unwrap_or_else(|| {
                let frame =
                    on_paper("draw:frame", ["2.1cm", "13cm", "16.8cm", "14.4cm"]).with("presentation:class", "notes");
                let style = self.placeholder_style("notes").map(|(name, _)| name);
                frame.with_optional("presentation:style-name", style).with_child(Xml::new("draw:text-box"))
            });
        frame.set_optional("presentation:placeholder", slide.notes.is_empty().then_some(true));
        let style = Style::default();
        let old = Body { paragraphs: old.map_or(&[], |old| &old.notes), style: &style };
        let job = TextJob {
            old: Some(old),
            new: Body { paragraphs: &slide.notes, style: &style },
            shape: None,
            is_copy: false,
        };
        frame.child_mut("text-box").into_iter().for_each(|text| self.text(text, job, &[]));
        notes.replace_elements(is_notes, [frame], &[]);
        page.replace_child(&["notes"], Some(notes), PAGE_ORDER);
    }
}

fn timing_root<'a>() -> Xml<'a> {
    Xml::new("anim:par").with("presentation:node-type", "timing-root")
}
