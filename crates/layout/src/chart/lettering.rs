//! The short texts of a chart, set once and then placed, and the numbers in them.

use std::sync::Arc;

use kinedeck_model::chart::{Caption, Chart};
use kinedeck_model::{Align, Emu, Paragraph, ParagraphStyle, Run, ScriptClass, Sides, Style, TextBoxStyle};
use kinedeck_picture::kurbo::{Affine, Point, Rect, Shape as _, Size};
use kinedeck_picture::{Item, Layer, Picture};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::canvas;
use crate::context::Context;
use crate::frame::{Frame, turn};
use crate::style::Chain;
use crate::text::{Block, Text};

/// Wider than any label.
pub const UNWRAPPED: f64 = 1e5;

#[derive(Clone)]
pub struct Lettering {
    /// Centred on the origin.
    pub picture: Arc<Picture>,
    /// Before it is turned.
    pub level_size: Size,
    /// Degrees clockwise.
    pub rotation: f64,
}

impl Lettering {
    /// Centred lines, at most `width` long.
    pub fn new(paragraphs: &[Paragraph], style: &Arc<Style>, width: f64, context: Context) -> Self {
        let none = Some(Emu(0));
        let text_box = TextBoxStyle {
            insets: Sides { left: none, top: none, right: none, bottom: none },
            rotation: Some(0.0),
            ..TextBoxStyle::default()
        };
        let paragraph = ParagraphStyle { align: Some(Align::Center), ..ParagraphStyle::default() };
        let level = Style { parent: Some(style.clone()), text_box, paragraph, ..Style::default() };
        let text = Text::plain(paragraphs, &level);
        let area = Frame::upright(Rect::from_center_size(Point::ZERO, (width, 0.0)));
        let set = Block::new(&text, context).place(&area, context).paragraphs;
        let bounds = set.iter().map(|paragraph| paragraph.bounds).reduce(|a, b| a.union(b)).unwrap_or_default();
        let centered = Affine::translate(-bounds.center().to_vec2());
        let layers = set.into_iter().map(|paragraph| Item::Layer(Layer::placed(paragraph.picture, centered)));
        Self {
            picture: Picture::new(layers.collect()),
            level_size: bounds.size(),
            rotation: rotation_of(style).unwrap_or(0.0),
        }
    }

    pub fn plain(text: &str, style: &Arc<Style>, width: f64, context: Context) -> Self {
        let runs = vec![Run { text: text.into(), ..Run::default() }];
        Self::new(&[Paragraph { runs, ..Paragraph::default() }], style, width, context)
    }

    /// Both applications pad a title, and place it by the padded box.
    pub fn of_caption(caption: &Caption, width: f64, context: Context) -> Self {
        let mut lettering = Self::new(&caption.text, &caption.style, width, context);
        lettering.level_size +=
            if context.is_impress() { Size::new(0.36, 0.6) * font_size(&caption.style) } else { Size::new(6.0, 6.0) };
        lettering
    }

    /// Of the upright box around it.
    pub fn size(&self) -> Size {
        turn(self.rotation).transform_rect_bbox(self.level_size.to_rect()).size()
    }

    fn placing(&self, center: Point) -> Affine {
        Affine::translate(center.to_vec2()) * turn(self.rotation)
    }

    pub fn at(&self, center: Point) -> Item {
        Item::Layer(Layer::placed(self.picture.clone(), self.placing(center)))
    }

    /// On the fill and within the line of `style`.
    pub fn boxed(&self, center: Point, style: &Style, context: Context) -> Vec<Item> {
        let outline = self.placing(center) * Rect::from_center_size(Point::ZERO, self.level_size).to_path(0.0);
        let mut items = canvas::painted(outline, style, context);
        items.push(self.at(center));
        items
    }
}

pub fn rotation_of(style: &Style) -> Option<f64> {
    style.chain().find_map(|style| style.text_box.rotation)
}

/// In points.
pub fn font_size(style: &Style) -> f64 {
    Chain::new(style.chain().map(|style| &style.paragraph.run)).face(ScriptClass::Latin).size
}

pub fn date_system(chart: &Chart) -> DateSystem {
    if chart.dates_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 }
}

/// `value` in a spreadsheet's number format; in `General` if the code is empty or makes no sense.
pub fn spell(value: f64, code: &str, chart: &Chart) -> String {
    // A fraction's denominator is searched for among as many digits as the code has places for.
    let is_sane = !code.is_empty() && !code.contains("?????") && !code.contains("0000000000");
    // The library panics on some codes that end in a bracket and this word.
    let is_general = code.contains(']') && code.trim_end().to_lowercase().ends_with("general");
    let format = Some(code).filter(|_| is_sane && !is_general).and_then(|code| NumberFormat::parse(code).ok());
    let options = FormatOptions { date_system: date_system(chart), ..FormatOptions::default() };
    let spelled = format.or_else(|| NumberFormat::parse("General").ok()).map(|format| format.format(value, &options));
    spelled.unwrap_or_default().trim().to_owned()
}
