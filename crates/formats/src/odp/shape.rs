//! Shapes of every kind: their style, place, outline and text.

use std::sync::Arc;

use kinedeck_model::timing::{Part, Target};
use kinedeck_model::{Anchor, Arrowhead, Content, Group, Placeholder, Shape, ShapeId, TextFlow, Warning};
use kurbo::{Line, Shape as _};

use super::page::PageReader;
use super::sheet::{Key, ROOT_FAMILY};
use super::style::{self, TextHolder};
use super::values::Properties;
use super::{custom_shape, drawing, extrusion, fontwork, placement};
use crate::xml::{Element, Walk};

impl<'a> PageReader<'a> {
    /// The shapes among an element's children, back to front.
    pub fn shapes(&mut self, parent: Element<'a>) -> Vec<Arc<Shape>> {
        let mut shapes = Vec::new();
        for child in parent.elements() {
            let link = Some(child).filter(|child| child.name() == "a");
            for element in link.elements().chain(link.is_none().then_some(child)) {
                let first_warning = self.warnings.len();
                let Some(mut shape) = self.shape(element) else { continue };
                for warning in self.warnings[first_warning..].iter_mut().filter(|warning| warning.shape.is_none()) {
                    *warning = warning.clone().on_shape(&shape.name);
                }
                shape.action = self.click_action(element).or_else(|| self.link(link.text_of("href")?));
                shapes.push((element.value::<usize>("z-index").unwrap_or(shapes.len()), Arc::new(shape)));
            }
        }
        shapes.sort_by_key(|(depth, _)| *depth);
        shapes.into_iter().map(|(_, shape)| shape).collect()
    }

    fn shape(&mut self, element: Element<'a>) -> Option<Shape> {
        if !is_shape(element) {
            return None;
        }
        let sheet = self.sheet;
        let origin = sheet.source.origin(element);
        let description = ["desc", "title"].iter().find_map(|name| element.child(name)?.text());
        let is_hidden = |element: Element| matches!(element.text_of("display"), Some("none" | "printer"));
        let mut shape = Shape {
            id: ShapeId(origin.key()),
            origin: Some(origin),
            name: element.text_of("name").unwrap_or_default().into(),
            description: description.unwrap_or_default().into(),
            hidden: is_hidden(element) || self.layer(element).is_some_and(is_hidden),
            placeholder: self.placeholder(element),
            placement: placement::read(element),
            extension: self.extension(element),
            ..Shape::default()
        };
        self.targets.insert(origin, Target { shape: shape.id, part: Part::Whole });
        if element.name() == "g" {
            let members = self.shapes(element);
            shape.placement = placement::enclosing(members.iter().map(Arc::as_ref));
            shape.content = Content::Group(Group { member_space: None, members });
            return Some(shape);
        }

        let key = self.style_key(element)?;
        let resolved = sheet.resolved(key);
        self.warnings.extend_from_slice(&resolved.warnings);
        shape.style.parent = Some(resolved.style.clone());
        let lineage = sheet.lineage(Some(key));
        let graphic = Properties::of(&lineage, "graphic-properties");
        if let Some((container, holder)) = self.body(element, &graphic, &mut shape) {
            self.shape_text(element, container, &lineage, &mut shape);
            let (wrap, autofit) = style::fitting(&graphic, holder);
            (shape.style.text_box.wrap, shape.style.text_box.autofit) = (Some(wrap), Some(autofit));
            if let Some(geometry) = element.child("enhanced-geometry").filter(|own| own.flag("text-path") == Some(true))
            {
                fontwork::apply(geometry, &mut shape, &mut self.warnings);
            }
        }
        Some(shape)
    }

    /// A placeholder without a style has its master's, and any other shape the standard one.
    fn style_key(&self, element: Element) -> Option<Key> {
        let sheet = self.sheet;
        let is_presentation = |attribute: roxmltree::Attribute| {
            attribute.name() == "style-name" && attribute.namespace().is_some_and(|uri| uri.contains("presentation"))
        };
        let families = if element.attributes().any(is_presentation) {
            ["presentation", "graphic"]
        } else {
            ["graphic", "presentation"]
        };
        families.into_iter().find_map(|family| sheet.referenced(element, "style-name", family)).or_else(|| {
            let role = match element.text_of("class") {
                Some("outline") => "outline1",
                Some(class @ ("title" | "subtitle")) => class,
                _ if element.name() == "frame" => "text-box",
                _ => return sheet.find("graphic", "standard"),
            };
            let master = self.page.text_of("master-page-name").or(self.page.text_of("name")).unwrap_or_default();
            sheet.find("presentation", &format!("{master}-{role}")).or_else(|| sheet.find(ROOT_FAMILY, role))
        })
    }

    /// It is kept in the shape's own style, where Impress carries attributes that it does not know.
    fn extension(&self, shape: Element) -> Option<Arc<str>> {
        self.sheet.element(self.style_key(shape)?).child("graphic-properties").text_of("extension").map(Into::into)
    }

    fn layer(&self, shape: Element) -> Option<Element<'a>> {
        let name = shape.text_of("layer")?;
        self.layers.into_iter().flat_map(Walk::elements).find(|layer| layer.text_of("name") == Some(name))
    }

    fn placeholder(&self, element: Element) -> Option<Placeholder> {
        let is_empty = element.flag("placeholder") == Some(true);
        Some(match element.text_of("class")? {
            "title" => Placeholder::Title,
            "outline" => Placeholder::Body,
            "header" => Placeholder::Header,
            "footer" => Placeholder::Footer,
            "date-time" => Placeholder::DateTime,
            "page-number" => Placeholder::SlideNumber,
            // A master shows these once they are filled.
            _ if self.is_master() && !is_empty => return None,
            "subtitle" => Placeholder::Subtitle,
            _ => Placeholder::Object,
        })
    }

    /// Fills in the geometry and the content. Gives the element that holds the text, if one does.
    fn body(
        &mut self,
        element: Element<'a>,
        graphic: &Properties,
        shape: &mut Shape,
    ) -> Option<(Element<'a>, TextHolder)> {
        let bounds = shape.placement.bounds;
        match element.name() {
            "frame" => return self.frame(element, graphic, shape),
            "custom-shape" => {
                self.custom_shape(element.child("enhanced-geometry"), graphic, shape);
                return Some((element, TextHolder::CustomShape));
            }
            "rect" => shape.geometry = drawing::rectangle(element, bounds),
            "circle" | "ellipse" => shape.geometry = drawing::ellipse(element),
            "regular-polygon" => shape.geometry = drawing::regular_polygon(element),
            "caption" => {
                shape.geometry = drawing::caption(element, bounds);
                return Some((element, TextHolder::TextBox));
            }
            "path" | "polygon" | "polyline" => match drawing::path(element) {
                Some(geometry) => shape.geometry = geometry,
                None => self.drop_shape(shape, Warning::dropped("broken-geometry", "its outline cannot be read")),
            },
            "line" => set_line(shape, drawing::ends(element)),
            "connector" => {
                (shape.placement, shape.geometry) = drawing::stroke(&drawing::route(element));
                let glued =
                    |target, site| Some((self.shape_id(element.text_of(target)?)?, element.value(site).unwrap_or(0)));
                let (start, end) = (glued("start-shape", "start-glue-point"), glued("end-shape", "end-glue-point"));
                shape.content = Content::Connector { start, end };
            }
            "measure" => set_measure(shape, element, graphic),
            "scene" => self.drop_shape(shape, Warning::dropped("3d-scene", "3D objects are not drawn")),
            "control" => self.drop_shape(shape, Warning::dropped("form-control", "form controls are not drawn")),
            _ => self.drop_shape(shape, Warning::dropped("slide-thumbnail", "pictures of other slides are not drawn")),
        }
        Some((element, TextHolder::Drawing))
    }

    fn drop_shape(&mut self, shape: &mut Shape, warning: Warning) {
        shape.content = Content::Unsupported;
        self.warnings.push(warning);
    }

    fn custom_shape(&mut self, geometry: Option<Element>, graphic: &Properties, shape: &mut Shape) {
        let Some(geometry) = geometry else { return };
        let is = |attribute| geometry.flag(attribute) == Some(true);
        // The paths of Fontwork are those that its text follows, and are not drawn.
        if !is("text-path") {
            shape.geometry = custom_shape::read(geometry, graphic, &mut self.warnings);
        }
        shape.placement.flip_horizontal ^= is("mirror-horizontal");
        shape.placement.flip_vertical ^= is("mirror-vertical");
        shape.style.text_box.rotation = geometry.number("text-rotate-angle").map(|angle| -angle);
        shape.style.solid = is("extrusion").then(|| extrusion::read(geometry, graphic).into());
    }

    fn shape_text(&mut self, element: Element, container: Element<'a>, lineage: &[Element<'a>], shape: &mut Shape) {
        // What an empty placeholder holds is its prompt.
        if element.flag("placeholder") == Some(true) && !self.is_master() {
            if shape.placeholder == Some(Placeholder::Body) {
                shape.style.levels = self.list_levels(&shape.style, lineage);
            }
            return;
        }
        // Impress takes only these two from the shape's text style, since paragraphs repeat what they keep of the rest.
        let styles = self.sheet.lineage(self.sheet.referenced(element, "text-style-name", "paragraph"));
        let paragraph = Properties::of(&styles, "paragraph-properties");
        shape.style.text_box.font_independent_spacing = paragraph.flag("font-independent-line-spacing");
        shape.style.text_box.flow = style::flow(&paragraph).filter(|flow| *flow != TextFlow::Horizontal);
        shape.text = self.text(container, &shape.style, lineage);
        for (index, paragraph) in (0..).zip(&mut shape.text) {
            let part = Part::Paragraphs { first: index, last: index };
            self.targets.extend(paragraph.origin.map(|origin| (origin, Target { shape: shape.id, part })));
        }
    }
}

pub fn is_shape(element: Element) -> bool {
    matches!(
        element.name(),
        "frame"
            | "custom-shape"
            | "g"
            | "rect"
            | "circle"
            | "ellipse"
            | "regular-polygon"
            | "caption"
            | "path"
            | "polygon"
            | "polyline"
            | "line"
            | "connector"
            | "measure"
            | "scene"
            | "control"
            | "page-thumbnail"
    )
}

/// A line's text runs along it.
fn set_line(shape: &mut Shape, line: Line) {
    (shape.placement, shape.geometry) = drawing::stroke(&line.to_path(0.0));
    shape.text_placement = Some(placement::along(line.p0, line.p1));
}

/// A dimension line is a group, since only one of its strokes has arrowheads.
fn set_measure(shape: &mut Shape, element: Element, graphic: &Properties) {
    let (line, guides) = drawing::measure(element, graphic);
    // No element starts within another's name, so these ids are free.
    let member = |offset| Shape { id: ShapeId(shape.id.0 + offset), style: shape.style.clone(), ..Shape::default() };
    let mut members = [member(1), member(2)];
    set_line(&mut members[0], line);
    (members[1].placement, members[1].geometry) = drawing::stroke(&guides);
    (members[1].style.line.start, members[1].style.line.end) = (Some(Arrowhead::None), Some(Arrowhead::None));
    shape.placement = placement::enclosing(members.iter());
    shape.text_placement = members[0].text_placement;
    shape.style.text_box.vertical_anchor = Some(Anchor::End);
    shape.style.text_box.horizontal_anchor = Some(Anchor::Middle);
    shape.content = Content::Group(Group { member_space: None, members: members.map(Arc::new).into() });
}
