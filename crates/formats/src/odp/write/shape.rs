//! Shapes of every kind: which element each is, and what is changed in it.

use std::sync::Arc;

use kinedeck_model::resolve::{Chain, Figure, Frame, Line, Space, TextBox};
use kinedeck_model::{
    Align, Anchor, Autofit, Content, Effects, Fill, Geometry, PathFill, Placeholder, Shape, Style, TextRules,
};
use kurbo::{Affine, BezPath, PathEl};

use super::names::{self, Named};
use super::properties::{GRAPHIC, Properties};
use super::text::{Body, TextJob};
use super::text_style::Setting;
use super::values::{decimal, distance, set_distance};
use super::{Writer, geometry};
use crate::odp::shape::is_shape;
use crate::odp::{drawing, values};
use crate::write::Xml;
use crate::xml::{Element, Walk};

pub const FRAME_ORDER: &[&str] = &[
    "text-box",
    "table",
    "object",
    "object-ole",
    "plugin",
    "image",
    "event-listeners",
    "glue-point",
    "image-map",
    "title",
    "desc",
    "contour-polygon",
    "contour-path",
];
/// Text and a group's members come between glue points and the geometry.
const SHAPE_ORDER: &[&str] = &[
    "title",
    "desc",
    "event-listeners",
    "glue-point",
    "p",
    "list",
    "a",
    "frame",
    "custom-shape",
    "g",
    "line",
    "connector",
    "rect",
    "ellipse",
    "circle",
    "path",
    "polygon",
    "polyline",
    "measure",
    "caption",
    "regular-polygon",
    "enhanced-geometry",
];

/// What a shape takes from the groups around it. OpenDocument's groups have no box or fill, so members are given both.
#[derive(Clone, Copy)]
pub struct Around<'s> {
    space: Option<Space>,
    /// `None` outside any group.
    fill: Option<&'s Fill>,
}

impl<'s> Around<'s> {
    pub const PAGE: Self = Self { space: None, fill: None };

    pub fn place(&self, shape: &'s Shape) -> Placed<'s> {
        let fill = match Chain::new(shape.style.chain()).get(|style| &style.fill) {
            Some(Fill::Group) => self.fill,
            own => own,
        };
        Placed { shape, frame: self.space().place(&shape.placement), fill: fill.unwrap_or(&Fill::None), around: *self }
    }

    fn space(&self) -> Space {
        self.space.unwrap_or(Space::SLIDE)
    }
}

/// A shape on the slide.
#[derive(Clone, Copy)]
pub struct Placed<'s> {
    pub shape: &'s Shape,
    pub frame: Frame,
    fill: &'s Fill,
    around: Around<'s>,
}

impl<'s> Placed<'s> {
    pub fn inside(&self) -> Around<'s> {
        let members = if let Content::Group(group) = &self.shape.content { group.member_space } else { None };
        Around {
            space: members.map(|members| Space::within(&self.frame, members)).or(self.around.space),
            fill: Some(self.fill),
        }
    }

    pub fn is_member(&self) -> bool {
        self.around.fill.is_some()
    }

    fn figure(&self) -> Figure {
        Figure::evaluate(&self.shape.geometry, self.frame.size).unwrap_or_else(|_| Figure::rectangle(self.frame.size))
    }

    /// All of its paths, on the slide.
    pub fn path(&self) -> BezPath {
        self.frame.transform() * self.figure().paths.iter().flat_map(|own| own.path.iter()).collect::<BezPath>()
    }

    fn has_text(&self) -> bool {
        self.shape
            .text
            .iter()
            .flat_map(|paragraph| &paragraph.runs)
            .any(|run| !run.text.is_empty() || run.field.is_some())
    }

    fn is_at(&self, other: &Self) -> bool {
        let close = |a: Affine, b: Affine| a.as_coeffs().iter().zip(b.as_coeffs()).all(|(a, b)| (a - b).abs() < 1e-6);
        close(self.frame.transform(), other.frame.transform())
            && (self.frame.size - other.frame.size).to_vec2().length() < 1e-6
    }
}

/// What an element does with its shape's text and flips.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    TextBox,
    Picture,
    Table,
    /// A frame around something that we only keep.
    Object,
    Custom,
    Line,
    Connector,
    Measure,
    Group,
    /// Rectangles, ellipses, paths and the like.
    Drawing,
}

impl Kind {
    fn of(element: Element) -> Self {
        match element.name() {
            "frame" => match element.elements().next().name() {
                _ if element.child("text-box").is_some() => Self::TextBox,
                _ if element.child("table").is_some() => Self::Table,
                "image" => Self::Picture,
                _ => Self::Object,
            },
            "custom-shape" => Self::Custom,
            "line" => Self::Line,
            "connector" => Self::Connector,
            "measure" => Self::Measure,
            "g" => Self::Group,
            _ => Self::Drawing,
        }
    }

    /// The best for a shape that has no element yet.
    fn wanted(placed: &Placed, rules: TextRules) -> Option<Self> {
        let shape = placed.shape;
        let is_box = shape.geometry == Geometry::Rectangle;
        let text_box = TextBox::resolve(&shape.style, rules);
        let is_segment = || matches!(&placed.figure().paths[..], [only] if only.fill == PathFill::None && only.path.elements().len() == 2);
        let is_route =
            || placed.path().iter().skip(1).all(|step| !matches!(step, PathEl::MoveTo(_) | PathEl::ClosePath));
        // Only frames grow with their text, shrink it, or can be placeholders.
        let needs_frame = match text_box.autofit {
            _ if shape.placeholder.is_some() => true,
            Autofit::Grow { .. } => true,
            Autofit::Shrink | Autofit::Shrunk { .. } => text_box.wrap && text_box.rotation == 0.0,
            _ => false,
        };
        Some(match &shape.content {
            Content::Group(_) => Self::Group,
            Content::Table(_) => Self::Table,
            _ if shape.recording.is_some() => Self::Picture,
            Content::Picture(_) if is_box => Self::Picture,
            Content::Connector { .. } if is_route() => Self::Connector,
            Content::Plain if is_box && needs_frame && shape.text_placement.is_none() => Self::TextBox,
            Content::Plain if !placed.has_text() && is_segment() => Self::Line,
            Content::Plain | Content::Picture(_) | Content::Connector { .. } => Self::Custom,
            _ => return None,
        })
    }

    fn element(self) -> Xml<'static> {
        match self {
            Self::TextBox => Xml::new("draw:frame").with_child(Xml::new("draw:text-box")),
            Self::Picture | Self::Table | Self::Object => Xml::new("draw:frame"),
            Self::Line => Xml::new("draw:line"),
            Self::Connector => Xml::new("draw:connector"),
            Self::Group => Xml::new("draw:g"),
            Self::Custom | Self::Measure | Self::Drawing => Xml::new("draw:custom-shape"),
        }
    }

    /// Whether the element that `old` was read from can be made to say `new`.
    fn can_hold(self, old: &Shape, new: &Placed, rules: TextRules) -> bool {
        let shape = new.shape;
        let fitting = |shape: &Shape| {
            let text_box = TextBox::resolve(&shape.style, rules);
            (text_box.wrap, text_box.autofit, text_box.rotation)
        };
        let ((wrap, autofit, rotation), fits_as_before) = (fitting(shape), fitting(old) == fitting(shape));
        let same_outline = old.geometry == shape.geometry;
        std::mem::discriminant(&old.content) == std::mem::discriminant(&shape.content)
            && match self {
                Self::Custom => {
                    fits_as_before || !matches!(autofit, Autofit::Grow { .. }) || shape.geometry != Geometry::Rectangle
                }
                Self::Connector | Self::Group | Self::Table | Self::Picture | Self::Measure => true,
                Self::TextBox => {
                    let grows_sideways = matches!(autofit, Autofit::Grow { width: true, .. });
                    same_outline
                        && (fits_as_before
                            || shape.placeholder.is_some()
                            || (wrap != grows_sideways && rotation == 0.0))
                }
                Self::Object => shape.content != Content::Plain || !new.has_text(),
                Self::Line => same_outline,
                Self::Drawing => same_outline && (fits_as_before || shape.content != Content::Plain),
            }
    }

    fn order(self) -> &'static [&'static str] {
        if matches!(self, Self::TextBox | Self::Picture | Self::Table | Self::Object) {
            FRAME_ORDER
        } else {
            SHAPE_ORDER
        }
    }
}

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

    fn new_element(&self, kind: Kind) -> Xml<'a> {
        let layer = if self.is_on_master { "backgroundobjects" } else { "layout" };
        kind.element().with_optional("draw:layer", (kind != Kind::Group).then_some(layer))
    }

    fn write_shape(&mut self, kind: Kind, mut xml: Xml<'a>, old: Option<Placed>, new: Placed) -> Xml<'a> {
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

    /// For a new element, gives the style that its own is built on, if there is one.
    fn shape_style(&mut self, xml: &mut Xml<'a>, kind: Kind, old: Option<Placed>, new: Placed) -> Option<Style> {
        let properties = self.shape_properties(kind, new);
        if let Some(old) = old {
            let changes = properties.clone().since(Some(self.scheme.quietly(|| self.shape_properties(kind, old))));
            match ["presentation:style-name", "draw:style-name"].map(|attribute| xml.get(attribute).is_some()) {
                [true, _] => self.restyle(xml, "presentation:style-name", "presentation", changes),
                [_, true] => self.restyle(xml, "draw:style-name", "graphic", changes),
                _ if changes.is_empty() => {}
                _ => _ = self.new_style(xml, kind, properties, new),
            }
            return None;
        }
        self.new_style(xml, kind, properties, new)
    }

    fn new_style(&mut self, xml: &mut Xml<'a>, kind: Kind, properties: Properties, new: Placed) -> Option<Style> {
        let Some((name, parent)) = xml.get("presentation:class").and_then(|class| self.placeholder_style(class)) else {
            let style = self.derived_style("graphic", None, properties);
            xml.set("draw:style-name", self.automatic_style(style));
            return None;
        };
        // A frame's growth is its own affair, so that is always written.
        let mut bare = Shape {
            style: Style { parent: Some(parent), ..Style::default() },
            placeholder: new.shape.placeholder,
            ..Shape::default()
        };
        bare.style.text_box.autofit = Some(Autofit::Stretch);
        let before = self
            .scheme
            .quietly(|| self.shape_properties(kind, Placed { frame: new.frame, ..Around::PAGE.place(&bare) }));
        let style = self.derived_style("presentation", None, properties.since(Some(before)));
        xml.set("presentation:style-name", self.automatic_style(style.with("style:parent-style-name", name)));
        bare.style.text_box.autofit = None;
        Some(bare.style)
    }

    pub fn shape_properties(&self, kind: Kind, placed: Placed) -> Properties {
        let (scheme, shape, size) = (&self.scheme, placed.shape, placed.frame.size);
        let mut properties = scheme.line(&Line::resolve(shape.style.chain().map(|style| &style.line)));
        match &shape.content {
            Content::Picture(picture) if kind == Kind::Custom => {
                scheme.fill(&Fill::Picture(picture.clone()), size, properties.add(GRAPHIC))
            }
            _ => scheme.fill(placed.fill, size, properties.add(GRAPHIC)),
        }
        if let (Content::Picture(picture), Kind::Picture | Kind::Object) = (&shape.content, kind) {
            properties = properties.and(scheme.picture(picture, placed.frame.flip));
        }
        let effects = shape.style.chain().find_map(|style| style.effects.as_deref());
        properties = properties.and(scheme.effects(effects.unwrap_or(&Effects::default())));
        properties.add(GRAPHIC).set_optional("kinedeck:extension", shape.extension.as_ref());

        let mut text_box = TextBox::resolve(&shape.style, scheme.rules);
        if scheme.rules == TextRules::PowerPoint && !text_box.wrap && text_box.horizontal_anchor == Anchor::Full {
            // PowerPoint lets unwrapped lines run out on the side that they are aligned away from.
            let first = shape.text.iter().find(|paragraph| !paragraph.runs.is_empty());
            text_box.horizontal_anchor =
                match first.and_then(|first| Chain::of_paragraph(first, &shape.style).value(|own| own.align)) {
                    Some(Align::Center) => Anchor::Middle,
                    Some(Align::End | Align::Right) => Anchor::End,
                    _ => Anchor::Start,
                };
        }
        properties = properties.and(scheme.text_box(&text_box, kind == Kind::TextBox));
        // Impress sizes a frame that grows by these, and not by its box.
        if kind == Kind::TextBox && matches!(text_box.autofit, Autofit::Grow { .. } | Autofit::GrownWhenSaved) {
            properties.add(GRAPHIC).set("fo:min-height", distance((size.height - text_box.insets.y_value()).max(0.0)));
        }
        if kind == Kind::TextBox && !text_box.wrap {
            properties.add(GRAPHIC).set("fo:min-width", distance((size.width - text_box.insets.x_value()).max(0.0)));
        }
        // Text has its formatting in its spans. Without any, the shape keeps it for what is typed later.
        if shape.text.is_empty() && shape.content == Content::Plain && shape.placeholder.is_none() {
            let paragraph = Default::default();
            let setting = Setting::new(&paragraph, &shape.style, scheme.rules);
            let mut text = setting.paragraph().and(scheme.quietly(|| scheme.run(&setting, &Default::default(), false)));
            text.0.retain(|property| property.values.iter().all(|(name, _)| *name != "style:writing-mode"));
            properties = properties.and(text);
        }
        properties
    }

    fn placement(&mut self, xml: &mut Xml<'a>, kind: Kind, old: Option<Placed>, new: Placed) {
        let (shape, frame) = (new.shape, new.frame);
        let unflipped = Frame { flip: (1.0, 1.0).into(), ..frame };
        if xml.get("presentation:class").is_some() && !self.is_on_master {
            xml.set("presentation:user-transformed", true);
        }
        match kind {
            Kind::Line => {
                let (from, to) = geometry::ends(&new.path());
                geometry::place_ends(xml, from, to);
            }
            Kind::Connector => geometry::route(xml, &new.path()),
            Kind::Measure => {
                let Some((old, element)) = old.zip(xml.source()) else { return };
                let ratio = |new: f64, old: f64| if old > 0.0 { new / old } else { 1.0 };
                let stretch = Affine::scale_non_uniform(
                    ratio(frame.size.width, old.frame.size.width),
                    ratio(frame.size.height, old.frame.size.height),
                );
                let moved = frame.transform()
                    * stretch
                    * old.frame.transform().inverse()
                    * Affine::scale(1.0 / kinedeck_model::Emu::PER_POINT);
                let line = moved * drawing::ends(element);
                geometry::place_ends(xml, line.p0, line.p1);
            }
            Kind::Custom => {
                geometry::place(xml, &unflipped);
                let outline = xml.child("enhanced-geometry").filter(|outline| {
                    // Ours is drawn for one size.
                    let is_resized = old.is_none_or(|old| old.frame.size != frame.size);
                    old.is_some_and(|old| old.shape.geometry == shape.geometry)
                        && !(is_resized && outline.get("kinedeck:preset").is_some())
                });
                let mut outline = outline.unwrap_or_else(|| self.outline(new));
                for (attribute, factor) in
                    [("draw:mirror-horizontal", frame.flip.x), ("draw:mirror-vertical", frame.flip.y)]
                {
                    if (outline.get(attribute) == Some("true")) != (factor < 0.0) {
                        outline.set(attribute, factor < 0.0);
                    }
                }
                xml.replace_child(&["enhanced-geometry"], Some(outline), SHAPE_ORDER);
            }
            Kind::Picture | Kind::Object | Kind::Table | Kind::Group => geometry::place(xml, &unflipped),
            Kind::Drawing if xml.get("svg:viewBox").is_some() => geometry::place(xml, &frame),
            Kind::TextBox | Kind::Drawing => {
                geometry::place(xml, &frame.unmirrored());
                // The model's corners are a share of the shorter side.
                let radius = xml.get("draw:corner-radius").and_then(values::length).zip(old);
                if let Some((radius, old)) = radius.filter(|(_, old)| old.frame.size.min_side() > 0.0) {
                    set_distance(
                        xml,
                        "draw:corner-radius",
                        radius.points() * frame.size.min_side() / old.frame.size.min_side(),
                    );
                }
            }
        }
    }

    fn outline(&self, placed: Placed) -> Xml<'a> {
        let (shape, figure) = (placed.shape, placed.figure());
        let text_box = TextBox::resolve(&shape.style, self.scheme.rules);
        let (mut area, mut turn) = (figure.text_area, text_box.rotation);
        if let Some(own) = shape.text_placement.map(|placement| placed.around.space().place(&placement)) {
            area = (placed.frame.transform().inverse() * own.transform()).transform_rect_bbox(own.own_box());
            turn += own.unmirrored().rotation - placed.frame.unmirrored().rotation;
        }
        if text_box.upright {
            turn -= placed.frame.unmirrored().rotation;
        }
        geometry::enhanced(&shape.geometry, &figure, &placed.frame, area)
            .with_optional("draw:text-rotate-angle", (turn % 360.0 != 0.0).then(|| decimal(-turn, 4)))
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
