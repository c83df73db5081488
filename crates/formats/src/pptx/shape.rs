//! The tree of shapes on a page.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::{Autofit, Bounds, Content, Emu, Fill, Group, Placeholder, Placement, Shape, ShapeId, Style};

use super::drawing::{effects, fill, geometry, line, picture, solid, style, text, text_box};
use super::page::TextStyles;
use super::part::Part;
use super::placeholder::{Inheritance, Placeholders, Slot};
use super::theme::Formats;
use super::units::Measure;
use super::{action, alternate, escape, extension, frame, ink, recording};
use crate::xml::{Element, Walk};

/// How connectors and effects name the shapes of a page.
#[derive(Default)]
pub struct Targets<'a> {
    /// By `id`. Where a producer repeats one, the first shape has it.
    pub shapes: BTreeMap<&'a str, ShapeId>,
    /// The shapes of diagrams, by the diagram and their `modelId`.
    pub diagram_members: BTreeMap<(ShapeId, String), ShapeId>,
}

pub struct ShapeReader<'r, 'a> {
    pub part: &'r Part<'r>,
    pub formats: &'r Formats,
    pub text_styles: &'r TextStyles,
    inherited: &'r Placeholders,
    pub targets: Targets<'a>,
    /// Those met so far.
    pub placeholders: Placeholders,
}

impl<'r, 'a> ShapeReader<'r, 'a> {
    pub fn new(part: &'r Part, formats: &'r Formats, text_styles: &'r TextStyles, inherited: &'r Placeholders) -> Self {
        Self {
            part,
            formats,
            text_styles,
            inherited,
            targets: Targets::default(),
            placeholders: Placeholders::default(),
        }
    }

    /// The shapes among the children of a `p:spTree`.
    pub fn tree(&mut self, elements: &[Element<'a>]) -> Vec<Arc<Shape>> {
        self.register(elements);
        self.shapes(elements)
    }

    pub fn id(&self, element: Element) -> ShapeId {
        ShapeId(self.part.origin(element).key())
    }

    /// Comes first, because a connector may be glued to a shape in front of it.
    fn register(&mut self, elements: &[Element<'a>]) {
        for &element in elements.iter().filter(|element| is_shape(**element)) {
            let id = self.id(element);
            if let Some(name) = identity(element).text_of("id") {
                self.targets.shapes.entry(name).or_insert(id);
            }
            if element.name() == "grpSp" {
                self.register(&alternate::children(Some(element)));
            }
        }
    }

    fn shapes(&mut self, elements: &[Element<'a>]) -> Vec<Arc<Shape>> {
        let part = self.part;
        (elements.iter().filter(|element| is_shape(**element)))
            .map(|&element| {
                let name = identity(element).text_of("name").unwrap_or_default();
                part.on_shape(name, || self.shape(element))
            })
            .collect()
    }

    fn shape(&mut self, element: Element<'a>) -> Arc<Shape> {
        let content = match element.name() {
            "grpSp" => Content::Group(Group {
                member_space: member_space(element.child("grpSpPr").child("xfrm")),
                members: self.shapes(&alternate::children(Some(element))),
            }),
            "pic" => self.picture(element),
            "cxnSp" => self.connector(element),
            "graphicFrame" => frame::content(self, element),
            "contentPart" => return self.ink(element),
            _ => Content::Plain,
        };
        self.shape_with(element, content)
    }

    #[inline(never)]
    fn ink(&mut self, element: Element<'a>) -> Arc<Shape> {
        let strokes = ink::read(self.part, element);
        let picture = ink::saved_picture(element).filter(|_| strokes.is_none());
        let content = strokes.or(picture.map(|picture| self.picture(picture))).unwrap_or(Content::Unsupported);
        let mut shape = self.shape_with(element, content);
        // The picture's box holds the width of the pen too.
        if let Some(placement) = picture.child("spPr").child("xfrm").and_then(placement) {
            Arc::make_mut(&mut shape).placement = placement;
        }
        shape
    }

    /// Kept out of line, so that its large locals are not on the stack once for each level of groups.
    #[inline(never)]
    fn shape_with(&mut self, element: Element<'a>, content: Content) -> Arc<Shape> {
        let (id, identity, slot) = (self.id(element), identity(element), Slot::of(element));
        let inherited = slot.and_then(|slot| self.inherited.find(slot));
        let properties = element.child("spPr").or_else(|| element.child("grpSpPr"));
        let own_placement = properties.child("xfrm").or_else(|| element.child("xfrm")).and_then(placement);
        let placement = own_placement.or(inherited.map(|from| from.placement)).unwrap_or_default();
        let geometry = geometry::read(self.part, properties).or_else(|| Some(inherited?.geometry.clone()));
        let geometry = geometry.unwrap_or_default();
        let style = self.style(element, properties, self.base_style(slot, inherited));

        let creation = identity.child("extLst").elements().find_map(|extension| extension.child("creationId"));
        let shape = Shape {
            id,
            origin: Some(self.part.origin(element)),
            name: escape::decode(identity.text_of("name").unwrap_or_default()),
            description: escape::decode(identity.text_of("descr").unwrap_or_default()),
            lineage: creation.value("id"),
            hidden: identity.is_on("hidden"),
            placeholder: slot.map(|slot| slot.kind),
            placement,
            geometry,
            style,
            content,
            text: text::paragraphs(self.part, element.child("txBody")),
            text_placement: text_placement(element, &placement),
            action: action::read(self.part, identity),
            recording: recording::of_shape(self.part, element),
            extension: extension::read(element.elements().find_map(|child| child.child("nvPr"))),
            ..Shape::default()
        };
        if let Some(slot) = slot {
            self.placeholders.add(slot, &shape);
        }
        Arc::new(shape)
    }

    fn base_style(&self, slot: Option<Slot>, inherited: Option<&Inheritance>) -> Arc<Style> {
        let styles = self.text_styles;
        let listed = match slot.map(Slot::family) {
            None => &styles.free,
            Some(Placeholder::Title) => &styles.title,
            Some(Placeholder::Body) => &styles.body,
            Some(_) => &styles.free,
        };
        inherited.map_or(listed, |from| &from.style).clone()
    }

    /// The shape's own formatting, over its references to the theme, over `base`.
    fn style(&self, element: Element, properties: Option<Element>, base: Arc<Style>) -> Style {
        let body = element.child("txBody");
        let mut text_box = text_box::read(body.child("bodyPr"));
        // A saved scale fits the text of one shape, so it is not handed down.
        let inherited_autofit = base.chain().find_map(|style| style.text_box.autofit);
        if text_box.autofit.is_none() && matches!(inherited_autofit, Some(Autofit::Shrunk { .. })) {
            text_box.autofit = Some(Autofit::Shrunk { font_scale: 1.0, spacing_reduction: 0.0 });
        }
        let parent = match element.child("style") {
            Some(references) => Arc::new(Style { parent: Some(base), ..self.formats.style(references) }),
            None => base,
        };
        Style {
            parent: Some(parent),
            fill: if element.is_on("useBgFill") {
                Some(Fill::SlideBackground)
            } else {
                fill::read(self.part, properties)
            },
            line: line::read(self.part, properties.child("ln")),
            effects: effects::read(properties).map(Arc::new),
            solid: solid::read(properties),
            text_box,
            ..style::list(self.part, body.child("lstStyle"))
        }
    }

    /// Of a `p:pic`, which is also how a clip shows its poster.
    pub fn picture(&self, element: Element) -> Content {
        picture::read(self.part, alternate::child(Some(element), "blipFill"))
            .map_or(Content::Unsupported, Content::Picture)
    }

    fn connector(&self, element: Element) -> Content {
        let [start, end] = ["stCxn", "endCxn"].map(|name| {
            let glue = element.child("nvCxnSpPr").child("cNvCxnSpPr").child(name);
            Some((*self.targets.shapes.get(glue.text_of("id")?)?, glue.value("idx")?))
        });
        Content::Connector { start, end }
    }
}

pub fn is_shape(element: Element) -> bool {
    matches!(element.name(), "sp" | "pic" | "cxnSp" | "grpSp" | "graphicFrame" | "contentPart")
}

/// The `p:cNvPr` of any kind of shape.
pub fn identity(shape: Element) -> Option<Element> {
    shape.elements().find_map(|child| child.child("cNvPr"))
}

fn bounds(offset: Option<Element>, extent: Element) -> Bounds {
    let [x, y] = ["x", "y"].map(|axis| offset.length(axis).unwrap_or_default());
    let [width, height] = ["cx", "cy"].map(|axis| extent.length(axis).unwrap_or_default());
    // Generators write a negative size for a line that runs backwards.
    let start = |at: Emu, size: Emu| Emu(at.0 + size.0.min(0));
    Bounds { x: start(x, width), y: start(y, height), width: Emu(width.0.abs()), height: Emu(height.0.abs()) }
}

/// Of an `a:xfrm`.
pub fn placement(transform: Element) -> Option<Placement> {
    let extent = transform.child("ext")?;
    let is_negative = |axis| extent.length(axis).is_some_and(|size| size.0 < 0);
    Some(Placement {
        bounds: bounds(transform.child("off"), extent),
        rotation: transform.degrees("rot").unwrap_or(0.0),
        flip_horizontal: transform.is_on("flipH") != is_negative("cx"),
        flip_vertical: transform.is_on("flipV") != is_negative("cy"),
        ..Placement::default()
    })
}

fn member_space(transform: Option<Element>) -> Option<Bounds> {
    let space = bounds(transform.child("chOff"), transform.child("chExt")?);
    (space.width.0 > 0 || space.height.0 > 0).then_some(space)
}

/// The shapes of a diagram place their text apart, and turn it on top of their own turn.
fn text_placement(element: Element, shape: &Placement) -> Option<Placement> {
    let text = placement(element.child("txXfrm")?)?;
    Some(Placement { rotation: shape.rotation + text.rotation, ..text })
}
