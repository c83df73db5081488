//! New embedded objects: charts, with their data, and formulas.

mod axis;
mod chart;
mod data_style;
mod series;

use std::sync::Arc;

use kinedeck_model::resolve::math::Formula;
use kinedeck_model::resolve::{Chain, TextBox};
use kinedeck_model::{Align, Anchor, Bounds, Content, Emu, Equation, ScriptClass, Shape};

use super::Writer;
use super::files::{FORMULA_TYPE, inline, link_to};
use super::kind::FRAME_ORDER;
use super::names::Named;
use super::placed::Placed;
use crate::write::Xml;

const CHART_TYPE: &str = "application/vnd.oasis.opendocument.chart";

impl<'a> Writer<'a> {
    /// Puts the shape's chart or equation into its frame.
    pub fn object(&mut self, frame: &mut Xml<'a>, placed: Placed) {
        let (media_type, parts, picture) = match &placed.shape.content {
            Content::Chart(own) => (CHART_TYPE, chart::parts(own, placed.frame.size, &self.scheme), &own.picture),
            Content::Equation(own) => (FORMULA_TYPE, vec![("content", own.mathml.as_bytes().to_vec())], &own.picture),
            _ => return,
        };
        let mut children = Vec::new();
        if self.files.package.is_some() {
            let folder = self.files.unused_name("Object ");
            self.files.put_folder(&folder, media_type);
            for (name, bytes) in parts {
                self.files.put(&format!("{folder}/{name}.xml"), "text/xml", bytes);
            }
            children.push(link_to(Xml::new("draw:object"), &format!("./{folder}")));
        } else {
            self.scheme.drop("embedded-object", "its data cannot be added to a flat file; save the deck as .odp");
            let saved = picture.iter().flat_map(|picture| picture.sources.first());
            children.push(Xml::new("draw:image").with_children(saved.map(|media| inline(&media.bytes))));
        }
        frame.replace_elements(|child| matches!(child.name(), "object" | "image"), children, FRAME_ORDER);
    }

    /// Impress has no equations in text. A shape whose text is one equation becomes a formula where that stood.
    pub fn as_formula(&self, shape: &Shape) -> Option<Arc<Shape>> {
        let mut lines = shape.text.iter().filter(|line| !line.runs.is_empty());
        let line = lines.next().filter(|_| lines.next().is_none() && shape.content == Content::Plain)?;
        let mut runs = line.runs.iter().filter(|run| !run.text.trim().is_empty());
        let run = runs.next().filter(|_| runs.next().is_none())?;
        let formula = Formula::new(run.equation.as_ref()?)?;
        if self.names.wanted.iter().any(|named| matches!(*named, Named::Paragraph(id, _) if id == shape.id)) {
            return None;
        }
        let (chain, text_box) =
            (Chain::of_paragraph(line, &shape.style), TextBox::resolve(&shape.style, self.scheme.rules));
        let style = chain.of_run(&run.style);
        let size = formula.frame_size() * style.face(ScriptClass::Latin).size;
        let across = match chain.value(|own| own.align) {
            Some(Align::Center) => 0.5,
            Some(Align::Right | Align::End) => 1.0,
            _ => 0.0,
        };
        let down = match text_box.vertical_anchor {
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
            Anchor::Start | Anchor::Full => 0.0,
        };
        let (outer, insets) = (shape.placement.bounds, text_box.insets);
        let x = outer.x.points() + insets.x0 + across * (outer.width.points() - insets.x_value() - size.width);
        let y = outer.y.points() + insets.y0 + down * (outer.height.points() - insets.y_value() - size.height);
        let [x, y, width, height] = [x, y, size.width, size.height].map(Emu::from_points);
        let color = style
            .get(|own| &own.fill)
            .and_then(|fill| self.scheme.plain_color(fill))
            .unwrap_or(("#000000".into(), 1.0))
            .0;
        let (head, body) = run.equation.as_ref()?.strip_suffix("</math>")?.split_once('>')?;
        let mathml = format!(r#"{head}><mstyle mathcolor="{color}">{body}</mstyle></math>"#).into();
        let content = Content::Equation(Arc::new(Equation { mathml, picture: None }));
        let mut own = Shape { content, text: Vec::new(), placeholder: None, ..shape.clone() };
        own.placement.bounds = Bounds { x, y, width, height };
        Some(Arc::new(own))
    }
}
