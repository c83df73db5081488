//! The shapes of a page, and what is changed in each.

use std::sync::Arc;

use kinedeck_model::{Content, Placeholder, Shape};

use super::Writer;
use super::kind::{FRAME_ORDER, Kind, SHAPE_ORDER};
use super::names::{self, Named};
use super::placed::{Around, Placed};
use super::properties::{GRAPHIC, Properties};
use super::text::{Body, TextJob};
use crate::odp::shape::is_shape;
use crate::write::Xml;
use crate::xml::Walk;

impl<'a> Writer<'a> {
    /// Makes the shapes among the children of a page or a group these. `order` is that of its other children.
    pub fn shapes(
        &mut self,
        parent: &mut Xml<'a>,
        old: &[Arc<Shape>],
        new: &[Arc<Shape>],
        around: Around,
        order: &[&str],
    ) {
        let mut written: Vec<_> = new.iter().filter_map(|shape| self.shape(shape, around)).collect();
        if old.iter().map(|shape| shape.origin).eq(new.iter().map(|shape| shape.origin))
            && written.iter().all(|xml| xml.source().is_some())
        {
            // The file's own order, which a `draw:z-index` may override.
            written.sort_by_key(|xml| xml.source().map(|source| source.range().start));
        } else {
            for xml in &mut written {
                xml.remove("draw:z-index");
                if xml.name() == "a" {
                    xml.elements_mut().for_each(|linked| linked.remove("draw:z-index"));
                }
            }
        }
        parent.replace_elements(
            |child| child.source().is_some_and(|source| is_shape(source) || source.name() == "a"),
            written,
            order,
        );
    }

    fn shape(&mut self, shape: &Arc<Shape>, around: Around) -> Option<Xml<'a>> {
        let (placed, rules) = (around.place(shape), self.scheme.rules);
        let original = self.original(shape).filter(|(old, element)| Kind::of(*element).can_hold(old, &placed, rules));
        let Some((old, element)) = original else {
            if let Some(xml) = self.fontwork(&placed) {
                self.report(&shape.name);
                return Some(xml);
            }
            let formula = self.as_formula(shape);
            let placed = formula.as_ref().map_or(placed, |formula| around.place(formula));
            let kind = Kind::wanted(&placed, rules);
            if kind.is_none() {
                self.scheme.drop("unsupported-shape", "it cannot be written as OpenDocument, and is left out");
            }
            let xml = kind.map(|kind| self.write_shape(kind, self.new_element(kind), None, placed));
            self.report(&shape.name);
            return xml;
        };
        let is_simple = shape.members().is_empty() && !matches!(shape.content, Content::Connector { .. });
        let is_named = self
            .names
            .wanted
            .iter()
            .any(|named| matches!(*named, Named::Shape(id) | Named::Paragraph(id, _) if id == shape.id));
        let mut xml = Xml::of(element);
        if !(Arc::ptr_eq(old, shape) && around.space.is_none() && is_simple && !is_named && !self.is_copy(shape)) {
            xml = self.write_shape(Kind::of(element), xml, Some(Around::PAGE.place(old)), placed);
            self.report(&shape.name);
        }
        match element.parent_element().filter(|parent| parent.name() == "a" && old.action == shape.action) {
            Some(link) => {
                let mut link = Xml::of(link);
                link.replace_elements(|_| true, [xml], &[]);
                Some(link)
            }
            None => Some(xml),
        }
    }

    pub fn can_write(&self, placed: &Placed) -> bool {
        Kind::wanted(placed, self.scheme.rules).is_some()
    }

    pub fn new_element(&self, kind: Kind) -> Xml<'a> {
        let layer = if self.is_on_master { "backgroundobjects" } else { "layout" };
        kind.element().with_optional("draw:layer", (kind != Kind::Group).then_some(layer))
    }

    pub fn write_shape(&mut self, kind: Kind, mut xml: Xml<'a>, old: Option<Placed>, new: Placed) -> Xml<'a> {
        let (shape, old_shape) = (new.shape, old.map(|old| old.shape));
        let is_copy = old.is_some() && self.is_copy(shape);
        if is_copy && kind == Kind::Group {
            names::forget(&mut xml);
        } else if is_copy {
            xml.visit(&mut names::forget);
            self.copy_objects(&mut xml);
        }
        self.identity(&mut xml, kind, old_shape, shape);
        self.report(&shape.name);
        if kind == Kind::Group {
            let mut changes = Properties::default();
            if old_shape.and_then(|old| old.extension.as_ref()) != shape.extension.as_ref() {
                changes.add(GRAPHIC).set_optional("kinedeck:extension", shape.extension.as_ref());
            }
            self.restyle(&mut xml, "draw:style-name", "graphic", changes);
            self.shapes(&mut xml, old_shape.map_or(&[], Shape::members), shape.members(), new.inside(), &[]);
            return xml;
        }
        let inherited = self.shape_style(&mut xml, kind, old, new);
        if old.is_none_or(|old| !old.is_at(&new) || old.shape.geometry != shape.geometry) {
            self.placement(&mut xml, kind, old, new);
        }
        match (&shape.content, old_shape.map(|old| &old.content)) {
            (Content::Connector { .. }, _) if kind == Kind::Connector => self.glue_connector(&mut xml, shape),
            (Content::Table(table), Some(Content::Table(old))) if table == old => {}
            (Content::Table(table), Some(Content::Table(old))) => self.table(&mut xml, Some(old), table, is_copy),
            (Content::Table(table), _) => self.table(&mut xml, None, table, is_copy),
            (Content::Chart(_) | Content::Equation(_), None) => self.object(&mut xml, new),
            (Content::Picture(picture), Some(Content::Picture(old))) if picture.sources == old.sources => {}
            (Content::Picture(picture), _) if kind != Kind::Custom => {
                // The first holds the frame's text.
                let mut first = xml.child("image");
                first.iter_mut().for_each(|image| {
                    ["draw:mime-type", "loext:mime-type"].into_iter().for_each(|name| image.remove(name))
                });
                let images = picture
                    .sources
                    .iter()
                    .map(|media| self.files.embed(first.take().unwrap_or_else(|| Xml::new("draw:image")), media));
                let images: Vec<_> = images.collect();
                xml.replace_elements(
                    |child| matches!(child.name(), "image" | "object" | "object-ole" | "plugin"),
                    images,
                    FRAME_ORDER,
                );
            }
            _ => {}
        }
        if let Some(recording) = shape.recording.as_ref().filter(|_| old.is_none()) {
            self.plugin(&mut xml, recording);
        }
        let old_body = match (old_shape, &inherited) {
            (Some(old), _) => Some(Body { paragraphs: &old.text, style: &old.style }),
            (None, style) => style.as_ref().map(|style| Body { paragraphs: &[], style }),
        };
        let job = TextJob {
            old: old_body,
            new: Body { paragraphs: &shape.text, style: &shape.style },
            shape: Some(shape.id),
            is_copy,
        };
        self.shape_text(&mut xml, kind, job, new);
        xml
    }

    /// Its name, description, visibility, link and role.
    fn identity(&mut self, xml: &mut Xml<'a>, kind: Kind, old: Option<&Shape>, shape: &Shape) {
        let blank = Shape::default();
        let before = old.unwrap_or(&blank);
        if before.name != shape.name {
            xml.set_optional("draw:name", Some(&shape.name).filter(|name| !name.is_empty()));
        }
        if before.description != shape.description {
            let description =
                (!shape.description.is_empty()).then(|| Xml::new("svg:desc").with_text(&shape.description));
            xml.replace_child(
                if description.is_some() { &["desc"] } else { &["title", "desc"] },
                description,
                kind.order(),
            );
        }
        if before.hidden != shape.hidden {
            xml.remove("draw:display");
            xml.set_optional("drawooo:display", shape.hidden.then_some("none"));
            // It may have been hidden by its layer.
            if !shape.hidden && xml.get("draw:layer").is_some() {
                xml.set("draw:layer", "layout");
            }
        }
        if before.action != shape.action {
            self.click_action(xml, shape.action.as_ref(), kind.order());
        }
        self.names.label(Named::Shape(shape.id), xml, "draw:id");
        self.add_glue_points(xml, shape.id, kind.order());
        if (old.is_none() || before.placeholder != shape.placeholder) && kind.order() == FRAME_ORDER {
            let class = shape.placeholder.map(|placeholder| match (placeholder, kind) {
                (_, Kind::Picture) => "graphic",
                (_, Kind::Table) => "table",
                (_, Kind::Object) => "object",
                (Placeholder::Title, _) => "title",
                (Placeholder::Subtitle, _) => "subtitle",
                (Placeholder::Body | Placeholder::Object, _) => "outline",
                (Placeholder::Header, _) => "header",
                (Placeholder::Footer, _) => "footer",
                (Placeholder::DateTime, _) => "date-time",
                (Placeholder::SlideNumber, _) => "page-number",
            });
            xml.set_optional("presentation:class", class);
        }
    }

    pub fn copy_objects(&mut self, frame: &mut Xml<'a>) {
        for object in frame.elements_mut().filter(|child| child.name().starts_with("object")) {
            if let Some(href) = object.get("xlink:href").and_then(|href| self.files.copy_object(href)) {
                object.set("xlink:href", href);
            }
        }
    }

    fn shape_text(&mut self, xml: &mut Xml<'a>, kind: Kind, job: TextJob, placed: Placed) {
        if kind == Kind::TextBox && placed.shape.placeholder.is_some() {
            let is_footer = !matches!(xml.get("presentation:class"), Some("title" | "subtitle" | "outline"));
            let is_empty = if self.is_on_master { !is_footer } else { !placed.has_text() };
            let was_empty = xml.get("presentation:placeholder") == Some("true");
            if is_empty != was_empty
                && (xml.source().is_none() || job.old.is_some_and(|old| old.paragraphs != job.new.paragraphs))
            {
                xml.set_optional("presentation:placeholder", is_empty.then_some(true));
                xml.child_mut("text-box").into_iter().for_each(|text| text.set_text(""));
            }
            if xml.get("presentation:placeholder") == Some("true") {
                return;
            }
        }
        let (container, order) = match kind {
            Kind::TextBox => (xml.child_mut("text-box"), &[][..]),
            Kind::Picture | Kind::Object => (xml.child_mut("image"), &[][..]),
            Kind::Table | Kind::Group => (None, &[][..]),
            _ => (Some(xml), SHAPE_ORDER),
        };
        if let Some(container) = container {
            self.text(container, job, order);
        }
    }
}
