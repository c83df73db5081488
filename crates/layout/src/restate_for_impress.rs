//! Restates text that follows PowerPoint's rules in values that come out alike under Impress's, for converting.

use kinedeck_model::{
    Autofit, Emu, Fill, LineSpacing, Paragraph, RunStyle, ScriptClass, Shape, Style, TextRules, TextSize,
};
use kinedeck_picture::kurbo::Vec2;

use crate::context::Context;
use crate::frame::{Frame, Space};
use crate::paint::{fill_of, line_of};
use crate::style::{Chain, TextBox};
use crate::text::{Block, Text};

/// Moves the text up or down through its insets. Gives how much further down it has to go, as they cannot be negative.
pub fn text(paragraphs: &mut [Paragraph], style: &mut Style, area: &Frame, context: Context) -> f64 {
    let text = Text::plain(paragraphs, style);
    let outcome = Block::new(&text, context).in_impress(area);
    let TextBox { insets, autofit, .. } = TextBox::resolve(style, TextRules::PowerPoint);
    let lift = outcome.drop.min(insets.y0.max(0.0)).max(-insets.y1.max(0.0));
    style.text_box.insets.top = Some(Emu::from_points(insets.y0 - lift));
    style.text_box.insets.bottom = Some(Emu::from_points(insets.y1 + lift));
    if let (Autofit::Shrunk { font_scale, spacing_reduction }, true) = (autofit, outcome.is_too_tall) {
        paragraphs.iter_mut().for_each(|paragraph| shrink(paragraph, style, font_scale, spacing_reduction));
        style.text_box.autofit = Some(Autofit::None);
    }
    lift - outcome.drop
}

/// Moves a shape down its own axis, if nothing of it but its text shows.
pub fn shift(shape: &mut Shape, distance: f64) {
    let is_bare = *fill_of(&shape.style) == Fill::None && line_of(&shape.style).fill == Fill::None;
    if is_bare && distance.abs() > 0.5 && shape.content == kinedeck_model::Content::Plain {
        let frame = Space::SLIDE.place(&shape.placement);
        shape.placement = frame.part(frame.own_box() + Vec2::new(0.0, distance)).placement();
    }
}

/// Gives the paragraph the sizes and the spacing that autofit did.
fn shrink(paragraph: &mut Paragraph, style: &Style, font_scale: f64, spacing_reduction: f64) {
    let authored = Paragraph { runs: Vec::new(), ..paragraph.clone() };
    let chain = Chain::of_paragraph(&authored, style);
    if let LineSpacing::Lines(lines) = chain.value(|own| own.line_spacing).unwrap_or(LineSpacing::Lines(1.0)) {
        paragraph.style.line_spacing = Some(LineSpacing::Lines(lines - spacing_reduction));
    }
    let resize = |run: &mut RunStyle| {
        let size = |class| Some(TextSize::Points((chain.of_run(run).face(class).size * font_scale).round().max(1.0)));
        let sizes = [ScriptClass::Latin, ScriptClass::EastAsian, ScriptClass::Complex].map(size);
        [run.latin.size, run.east_asian.size, run.complex.size] = sizes;
    };
    if font_scale < 1.0 {
        paragraph.runs.iter_mut().map(|run| &mut run.style).chain([&mut paragraph.end_style]).for_each(resize);
    }
}
