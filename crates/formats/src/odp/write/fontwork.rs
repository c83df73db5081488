//! Warped text as Fontwork, whose letters take the shape's fill and line.

use kinedeck_model::resolve::{Chain, Line, TextBox};
use kinedeck_model::{Align, Anchor, Autofit, Content, Effects, Fill, Geometry, LineStyle, Shape, TextShadow};

use super::Writer;
use super::kind::{Kind, SHAPE_ORDER};
use super::placed::Placed;
use super::text_style::Setting;
use crate::odp::fontwork::type_of;
use crate::write::Xml;

impl<'a> Writer<'a> {
    /// `None` for a shape whose text is not warped, or that has a fill or a line of its own.
    pub fn fontwork(&mut self, placed: &Placed) -> Option<Xml<'a>> {
        let (shape, geometry) = self.as_fontwork(placed)?;
        let own = placed.around.place(&shape);
        let mut xml = self.write_shape(Kind::Custom, self.new_element(Kind::Custom), None, own);
        xml.replace_child(&["enhanced-geometry"], Some(geometry), SHAPE_ORDER);
        // Impress takes the font from the shape's style, and not from the text.
        let first = shape.text.iter().find(|paragraph| !paragraph.runs.is_empty())?;
        let font = self.scheme.run(&Setting::new(first, &shape.style, self.scheme.rules), &first.runs[0].style, false);
        let style = self.derived_style("graphic", None, self.shape_properties(Kind::Custom, own).and(font));
        Some(xml.with("draw:style-name", self.automatic_style(style)))
    }

    /// The shape that has to be written for it, and its `draw:enhanced-geometry`.
    fn as_fontwork(&self, placed: &Placed) -> Option<(Shape, Xml<'static>)> {
        let shape = placed.shape;
        let kind = type_of(TextBox::resolve(&shape.style, self.scheme.rules).warp?.0)?;
        let line = Line::resolve(shape.style.chain().map(|style| &style.line));
        let first = shape.text.iter().find(|paragraph| !paragraph.runs.is_empty())?;
        if shape.content != Content::Plain || *placed.fill != Fill::None || line.fill != Fill::None {
            return None;
        }
        let run = Chain::of_paragraph(first, &shape.style).of_run(&first.runs[0].style);
        let mut own = Shape { placeholder: None, geometry: Geometry::Rectangle, text_placement: None, ..shape.clone() };
        own.style.fill = run.get(|run| &run.fill).cloned();
        let outline = run.get(|run| &run.outline).map(|line| LineStyle::clone(line)).unwrap_or_default();
        own.style.line = LineStyle { fill: outline.fill.clone().or(Some(Fill::None)), ..outline };
        if let Some(TextShadow::Custom(shadow)) = run.get(|run| &run.shadow) {
            own.style.effects = Some(Effects { shadow: Some((**shadow).clone()), ..Effects::default() }.into());
        }
        (own.style.text_box.warp, own.style.text_box.autofit) = (Some(String::new()), Some(Autofit::None));
        // Impress places the text on its path by the anchor, and not by the paragraph's alignment.
        if Chain::of_paragraph(first, &shape.style).value(|paragraph| paragraph.align) == Some(Align::Center) {
            own.style.text_box.horizontal_anchor = Some(Anchor::Middle);
        }
        let plain = own.style.fill.as_ref().and_then(|fill| self.scheme.palette.average(fill));
        for run in own.text.iter_mut().flat_map(|paragraph| &mut paragraph.runs).map(|run| &mut run.style) {
            run.fill = Some(plain.map_or(Fill::None, kinedeck_model::resolve::color::solid));
            (run.outline, run.shadow) = (Some(Default::default()), Some(TextShadow::None));
        }
        // Text along a single curve is not stretched.
        let keeps_size = kind.ends_with("-curve");
        // Impress knows the paths of each type.
        let geometry = Xml::new("draw:enhanced-geometry")
            .with("svg:viewBox", "0 0 21600 21600")
            .with("draw:type", kind)
            .with("draw:text-path", true)
            .with("draw:text-path-mode", "shape")
            .with("draw:text-path-scale", if keeps_size { "shape" } else { "path" })
            .with("draw:text-path-same-letter-heights", false);
        Some((own, geometry))
    }
}
