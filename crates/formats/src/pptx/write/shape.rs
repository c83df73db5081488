//! One shape's element: its identity, place, outline, formatting and content.

use kinedeck_model::resolve::{Figure, Frame, Space};
use kinedeck_model::{Bounds, Content, Fill, Geometry, LineStyle, Placeholder, Shape, Style, Warning};
use kurbo::Size;

use super::drawing::{New, angle, around, coordinate, extent, on, unless_empty};
use super::merge::Slots;
use super::numbers::Numbers;
use super::part::PartWriter;
use super::text::Text;
use super::{diagram, flatten};
use crate::outline;
use crate::pptx::drawing::style::LEVELS;
use crate::pptx::{escape, extension};
use crate::write::{Xml, glued_ends};
use crate::xml::Walk;

const LINEAGE_EXTENSION: &str = "{FF2B5EF4-FFF2-40B4-BE49-F238E27FC236}";
/// Points. Less than this is only rounding.
const LEAST_SLANT: f64 = 0.5;

pub struct ShapeWriter<'w> {
    pub part: &'w PartWriter<'w>,
    pub numbers: &'w Numbers<'w>,
}

pub fn has_text(shape: &Shape) -> bool {
    shape.text.iter().any(|paragraph| !paragraph.runs.is_empty())
}

/// Whether it has a fill or a line.
pub fn has_body(shape: &Shape) -> bool {
    let is_seen = |fill: Option<&Fill>| fill.is_some_and(|fill| *fill != Fill::None);
    is_seen(shape.style.chain().find_map(|style| style.fill.as_ref()))
        || is_seen(shape.style.chain().find_map(|style| style.line.fill.as_ref()))
}

impl ShapeWriter<'_> {
    /// A new element, less the members of a group. `slot` is the `p:ph` that the shape had.
    #[inline(never)]
    pub fn fresh(&self, shape: &Shape, slot: Option<New>) -> New {
        let stand_in = self.stand_in(shape);
        let shape = stand_in.as_ref().unwrap_or(shape);
        let locks = |name: &str, lock: &str| Xml::new(name).with(lock, 1);
        let (name, kind, own) = match &shape.content {
            Content::Picture(_) => {
                ("p:pic", "Pic", Xml::new("p:cNvPicPr").with_child(locks("a:picLocks", "noChangeAspect")))
            }
            Content::Connector { .. } => ("p:cxnSp", "CxnSp", Xml::new("p:cNvCxnSpPr")),
            Content::Group(_) => ("p:grpSp", "GrpSp", Xml::new("p:cNvGrpSpPr")),
            Content::Table(_) | Content::Chart(_) => {
                ("p:graphicFrame", "GraphicFrame", around("p:cNvGraphicFramePr", locks("a:graphicFrameLocks", "noGrp")))
            }
            _ => {
                let is_text_box = shape.placeholder.is_none()
                    && shape.geometry == Geometry::Rectangle
                    && has_text(shape)
                    && !has_body(shape);
                ("p:sp", "Sp", Xml::new("p:cNvSpPr").with_optional("txBox", on(is_text_box)))
            }
        };
        let slot =
            shape.placeholder.filter(|_| name != "p:grpSp").map(|kind| slot.unwrap_or_else(|| unmatched_slot(kind)));
        let identity =
            [Xml::new("p:cNvPr").with("id", 0).with("name", ""), own, Xml::new("p:nvPr").with_children(slot)];
        let mut xml = around(name, Xml::new(&format!("p:nv{kind}Pr")).with_children(identity));
        if let Content::Table(_) = shape.content {
            let uri = self.part.job.save.dialect.graphic("table");
            xml.push(around("a:graphic", around("a:graphicData", Xml::new("a:tbl")).with("uri", uri)));
        }
        if let Content::Chart(chart) = &shape.content {
            xml.push(around("a:graphic", self.part.chart(chart)));
        }
        self.patch(&mut xml, None, shape, true);
        if let Some(recording) = shape.recording.as_ref().filter(|_| name == "p:pic") {
            self.part.attach_recording(&mut xml, recording);
        }
        xml
    }

    /// The nearest shape that PresentationML can hold, if that is not the shape itself.
    fn stand_in(&self, shape: &Shape) -> Option<Shape> {
        let filled = |fill, line: Option<Fill>| {
            let line = LineStyle { fill: line.or(shape.style.line.fill.clone()), ..shape.style.line.clone() };
            Shape {
                content: Content::Plain,
                style: Style { fill: Some(fill), line, ..shape.style.clone() },
                ..shape.clone()
            }
        };
        match &shape.content {
            Content::Picture(picture) if has_text(shape) || self.part.picture_fill("p:blipFill", picture).is_none() => {
                Some(filled(Fill::Picture(picture.clone()), None))
            }
            Content::Plain if has_text(shape) && shape.text_placement.is_some() => {
                Some(diagram::with_text_inside(shape))
            }
            Content::Plain if is_slanted(shape) && !has_text(shape) => Some(with_slanted_outline(shape)),
            Content::Connector { start, end } if has_text(shape) => {
                if start.or(*end).is_some() {
                    self.part.approximate("connector-text", "a connector that has text is no longer glued");
                }
                Some(filled(Fill::None, None))
            }
            Content::Equation(own) if let Some(text_box) = super::equation::text_box(shape, own) => Some(text_box),
            Content::Plain
            | Content::Chart(_)
            | Content::Picture(_)
            | Content::Connector { .. }
            | Content::Table(_)
            | Content::Group(_) => None,
            // An unseen box keeps the clicks that its effects take.
            _ => {
                self.part
                    .lose(Warning::dropped("unsupported-content", "its content cannot be written, and is left out"));
                Some(filled(Fill::None, Some(Fill::None)))
            }
        }
    }

    /// Of an element that holds `old`, or that is empty.
    pub fn patch(&self, xml: &mut Xml, old: Option<&Shape>, new: &Shape, must_place: bool) {
        let empty = Shape::default();
        let was = old.unwrap_or(&empty);
        self.patch_identity(xml, was, new);
        if must_place || was.placement != new.placement || member_space(was) != member_space(new) {
            self.place(xml, new);
        }
        match (&was.content, &new.content) {
            (before, Content::Table(table)) if old.is_none() || before != &new.content => {
                let before = if let Content::Table(before) = before { Some(before.as_ref()) } else { None };
                let data = xml.child_mut("graphic").and_then(|graphic| graphic.child_mut("graphicData"));
                if let Some(element) = data.and_then(|data| data.child_mut("tbl")) {
                    self.part.patch_table(element, before, table);
                }
            }
            (Content::Group(_), _) if xml.name() == "graphicFrame" => self.part.resize_diagram(xml, was, new),
            (before, Content::Picture(_)) if before != &new.content => {
                let picture = |content: &Content| {
                    let fill = if let Content::Picture(picture) = content {
                        self.part.picture_fill("p:blipFill", picture)
                    } else {
                        None
                    };
                    Xml::new("p:pic").with_children(fill)
                };
                let (before, after) = (picture(before), picture(&new.content));
                if after.child("blipFill").is_some() {
                    xml.merge(&before, &after);
                }
            }
            _ => {}
        }
        if matches!(xml.name(), "graphicFrame" | "contentPart") {
            return;
        }
        if xml.name() != "grpSp" && (old.is_none() || was.geometry != new.geometry) {
            xml.entry("p:spPr").put("prstGeom", [self.part.geometry(&new.geometry, new.placement.bounds)]);
        }
        let depth = flatten::depth(&new.text);
        let is_reparented = was.style.parent != new.style.parent;
        if is_reparented || was.style != new.style || depth > flatten::depth(&was.text) {
            // What a shape can no longer inherit, it has to say itself.
            let [before, after] = [&was.style, &new.style].map(|style| {
                let style = flatten::outright(style);
                if is_reparented { flatten::style(&style, depth) } else { style }
            });
            let [before, after] = [before, after].map(|style| self.formatting(xml.name(), &style, depth));
            xml.merge(&before, &after);
        }
        if xml.name() == "sp" && (!new.text.is_empty() || xml.child_mut("txBody").is_some()) {
            let body = xml.entry("p:txBody");
            body.entry("a:bodyPr");
            self.part.patch_text(body, Text::of(&was.text), Text::of(&new.text));
        }
    }

    fn patch_identity(&self, xml: &mut Xml, old: &Shape, new: &Shape) {
        let Some(properties) = xml.elements_mut().next() else { return };
        let identity = |shape: &Shape| {
            Xml::new("p:cNvPr")
                .with("name", escape::encode(&shape.name))
                .with_optional("descr", (!shape.description.is_empty()).then(|| escape::encode(&shape.description)))
                .with_optional("hidden", on(shape.hidden))
                .with_children(self.part.action(shape.action.as_ref()))
        };
        let own = properties.entry("p:cNvPr");
        own.set_optional("id", self.numbers.of(new.id));
        own.merge(&identity(old), &identity(new));
        if old.lineage != new.lineage {
            let creation = new.lineage.as_ref().map(|id| Xml::new("a16:creationId").with("id", id));
            own.set_extension("a", LINEAGE_EXTENSION, creation);
        }
        if old.extension != new.extension {
            properties.entry("p:nvPr").set_extension(
                "p",
                extension::URI,
                new.extension.as_deref().map(extension::write),
            );
        }
        let ends = glued_ends(old).into_iter().zip(glued_ends(new));
        for (name, (before, after)) in ["a:stCxn", "a:endCxn"].into_iter().zip(ends) {
            if before.or(after).is_some()
                && let Some(glue) = properties.child_mut("cNvCxnSpPr")
            {
                match after.and_then(|(shape, site)| Some((self.numbers.of(shape)?, site))) {
                    Some((number, site)) => {
                        glue.entry(name).set("id", number);
                        glue.entry(name).set("idx", site);
                    }
                    None => glue.put(name, None),
                }
            }
        }
    }

    fn place(&self, xml: &mut Xml, shape: &Shape) {
        let placement = shape.placement;
        if is_slanted(shape) {
            self.part.approximate("shear", "it is no longer slanted");
        }
        let transform = |name: &str| {
            Xml::new(name)
                .with_optional("rot", Some(angle(placement.rotation % 3600.0)).filter(|angle| *angle != 0))
                .with_optional("flipH", on(placement.flip_horizontal))
                .with_optional("flipV", on(placement.flip_vertical))
                .with_children(corners(["a:off", "a:ext"], placement.bounds))
        };
        match xml.name() {
            "grpSp" => {
                let space = corners(["a:chOff", "a:chExt"], member_space(shape).unwrap_or(placement.bounds));
                xml.entry("p:grpSpPr").put("xfrm", [transform("a:xfrm").with_children(space)]);
            }
            "graphicFrame" => {
                xml.put("xfrm", [transform("p:xfrm")]);
                // The picture of an embedded object repeats the frame's place.
                if xml.source().is_some_and(|frame| frame.descendants().any(|inner| inner.name() == "oleObj")) {
                    xml.visit(&mut |inner| {
                        if inner.name() == "spPr" {
                            inner.put("xfrm", [transform("a:xfrm")]);
                        }
                    });
                }
            }
            "contentPart" => xml.put("xfrm", [transform("p14:xfrm")]),
            _ => xml.entry("p:spPr").put("xfrm", [transform("a:xfrm")]),
        }
    }

    /// As much of a style as the element can hold. `depth` counts the levels that its text uses.
    fn formatting(&self, element: &str, style: &Style, depth: usize) -> New {
        let part = self.part;
        let shows_background = element == "sp" && style.fill == Some(Fill::SlideBackground);
        let properties = Xml::new(if element == "grpSp" { "p:grpSpPr" } else { "p:spPr" })
            .with_children(style.fill.as_ref().filter(|_| !shows_background).map(|fill| part.fill(fill)))
            .with_children(part.line("a:ln", &style.line).filter(|_| element != "grpSp"))
            .with_children(style.effects.as_ref().map(|effects| part.effects(effects)))
            .with_children(
                part.solid(style.solid.as_deref()).into_iter().filter(|own| element != "grpSp" || own.name() != "sp3d"),
            );
        let body = (element == "sp").then(|| {
            let levels = flatten::own_levels(style, depth);
            let level = |(style, name)| unless_empty(part.paragraph_properties(&format!("a:{name}"), style));
            let list = Xml::new("a:lstStyle").with_children(levels.iter().zip(LEVELS).filter_map(level));
            Xml::new("p:txBody").with_children([part.body_properties(&style.text_box), list])
        });
        Xml::new(&format!("p:{element}"))
            .with_optional("useBgFill", on(shows_background))
            .with_child(properties)
            .with_children(body)
    }
}

fn is_slanted(shape: &Shape) -> bool {
    shape.placement.shear.abs() * shape.placement.bounds.height.points() > LEAST_SLANT
}

/// A box cannot be slanted, but the outline in it can.
fn with_slanted_outline(shape: &Shape) -> Shape {
    let frame = Space::SLIDE.place(&shape.placement);
    let size = Size::new(frame.size.width + frame.shear.abs() * frame.size.height, frame.size.height);
    let upright = Frame { size, shear: 0.0, ..frame };
    let mut figure = Figure::evaluate(&shape.geometry, frame.size).unwrap_or_else(|_| Figure::rectangle(frame.size));
    figure.paths.iter_mut().for_each(|own| own.path.apply_affine(upright.transform().inverse() * frame.transform()));
    Shape { placement: upright.placement(), geometry: outline::of_figure(&figure, size), ..shape.clone() }
}

fn member_space(shape: &Shape) -> Option<Bounds> {
    if let Content::Group(group) = &shape.content { group.member_space } else { None }
}

pub fn corners([offset, size]: [&str; 2], bounds: Bounds) -> [New; 2] {
    [
        Xml::new(offset).with("x", coordinate(bounds.x)).with("y", coordinate(bounds.y)),
        Xml::new(size).with("cx", extent(bounds.width)).with("cy", extent(bounds.height)),
    ]
}

/// A `p:ph` for a placeholder that no layout offered. Footers get their usual indices; the others match only the master's.
fn unmatched_slot(kind: Placeholder) -> New {
    let (name, index) = match kind {
        Placeholder::Title => return Xml::new("p:ph").with("type", "title"),
        Placeholder::Subtitle => ("subTitle", u32::MAX),
        Placeholder::Body => ("body", u32::MAX),
        Placeholder::Object => ("obj", u32::MAX),
        Placeholder::Header => ("hdr", u32::MAX),
        Placeholder::DateTime => ("dt", 10),
        Placeholder::Footer => ("ftr", 11),
        Placeholder::SlideNumber => ("sldNum", 12),
    };
    Xml::new("p:ph").with("type", name).with("idx", index)
}
