//! A shape's graphic or presentation style.

use std::sync::Arc;

use kinedeck_model::resolve::{Chain, Line, TextBox};
use kinedeck_model::{Align, Anchor, Autofit, Content, Effects, Fill, Shape, Solid, Style, TextRules, View};

use super::Writer;
use super::kind::Kind;
use super::placed::{Around, Placed};
use super::properties::{GRAPHIC, Properties};
use super::values::distance;
use crate::write::Xml;

impl<'a> Writer<'a> {
    /// For a new element, gives the style that its own is built on, if there is one.
    pub fn shape_style(&mut self, xml: &mut Xml<'a>, kind: Kind, old: Option<Placed>, new: Placed) -> Option<Style> {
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
        let is_turned = |view: View| (view.longitude, view.latitude, view.revolution) != (0.0, 0.0, 0.0);
        let is_flat = |pick: fn(&Style) -> &Option<Arc<Solid>>| {
            let solids = || shape.style.chain().filter_map(|style| pick(style).as_deref());
            let relief = solids().find_map(|solid| solid.relief.as_ref());
            !solids().find_map(|solid| solid.view).is_some_and(is_turned)
                && relief.is_none_or(|relief| relief.bevel.is_none() && relief.depth.0 == 0)
        };
        if !is_flat(|style| &style.solid) || !is_flat(|style| &style.text_box.solid) {
            scheme.approximate("three-d-shape", "its bevel, depth or turn in space becomes flat");
        }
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
        properties
    }
}
