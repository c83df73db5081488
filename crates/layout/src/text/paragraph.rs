//! A paragraph, resolved and shaped, and ready to be broken into lines at any width and size.

use std::borrow::Cow;
use std::sync::Arc;

use kinedeck_model::{
    Align, Bullet, Emu, Field, LineSpacing, Paragraph, Run, RunStyle, ScriptClass, Spacing, TabAlign, TextFlow,
};
use kinedeck_picture::Color;

use super::Text;
use super::bullet::{Counters, Mark};
use super::look::{self, FontChoice, Look};
use super::shaping::{Habits, ShapedText};
use super::spans::{Piece, SpanBuilder};
use crate::context::Context;
use crate::fonts::{Region, Typeface};
use crate::math;
use crate::style::Chain;
use crate::{TextRestyle, TextSpan};

/// Lengths are points.
pub struct ShapedParagraph {
    pub text: Arc<ShapedText>,
    pub mark: Option<Mark>,
    pub mark_room: Option<f64>,
    /// The mark is a number, and not a symbol or a picture.
    pub is_numbered: bool,
    /// The font and size that give an empty paragraph its height.
    pub empty: (Arc<Typeface>, f64),
    /// The same for the empty line after a final break, where the paragraph says.
    pub after_break: Option<(Arc<Typeface>, f64)>,
    pub color: Color,
    pub align: Align,
    pub right_to_left: bool,
    pub indent: f64,
    pub end_indent: f64,
    pub first_line_indent: f64,
    pub line_spacing: LineSpacing,
    pub space_before: Spacing,
    pub space_after: Spacing,
    pub tab_stops: Vec<(f64, TabAlign)>,
    pub tab_interval: f64,
    pub hanging_punctuation: bool,
}

impl ShapedParagraph {
    pub fn all(text: &Text, flow: TextFlow, context: Context) -> Vec<Self> {
        let mut counters = Counters::default();
        let paragraphs = text.paragraphs.iter().zip(0..);
        paragraphs.map(|(paragraph, index)| Self::new(paragraph, index, &mut counters, text, flow, context)).collect()
    }

    fn new<'a>(
        source: &'a Paragraph,
        index: u32,
        counters: &mut Counters<'a>,
        text: &Text<'a>,
        flow: TextFlow,
        context: Context,
    ) -> Self {
        let style = Chain::of_paragraph(source, text.style);
        let right_to_left = style.value(|own| own.right_to_left).unwrap_or(false);
        let plain = |run: &RunStyle| {
            let (chain, change) = (style.of_run(run), change_at(text, index, 0).0);
            let font = FontChoice::new(&chain, ScriptClass::Latin, "", &change, context);
            (Look::new(&chain, None, &change, text, context), font)
        };

        let mut builder = SpanBuilder::new(flow, context);
        let mut offset = 0;
        for run in &source.runs {
            let chain = style.of_run(&run.style);
            let symbol_family = chain.get(|own| &own.symbol_font).and_then(|font| look::family(font, "", context));
            let formula = run.equation.as_ref().and_then(|mathml| math::set(mathml, context)).map(Arc::new);
            let shown = if formula.is_some() { "\u{FFFC}".into() } else { shown_text(run, context) };
            let mut rest = &*shown;
            while !rest.is_empty() {
                let (change, lasts) = change_at(text, index, offset);
                let (piece, after) = rest.split_at(rest.char_indices().nth(lasts).map_or(rest.len(), |(at, _)| at));
                let look = Look::new(&chain, run.link.as_ref(), &change, text, context);
                builder.push(&Piece {
                    text: piece,
                    look: Arc::new(Look { formula: formula.clone(), ..look }),
                    font: &|class, script_code| FontChoice::new(&chain, class, script_code, &change, context),
                    symbol_family: symbol_family.clone(),
                });
                offset = offset.saturating_add(piece.chars().count() as u32);
                rest = after;
            }
        }
        let (shown, spans) = builder.finish(right_to_left);

        let first_run = source.runs.iter().find(|run| !shown_text(run, context).is_empty());
        let (first_look, first_font) = plain(first_run.map_or(&source.end_style, |run| &run.style));
        let has_end_style = !context.is_impress() && shown.ends_with('\n') && source.end_style != RunStyle::default();
        let after_break =
            has_end_style.then(|| plain(&source.end_style).1).map(|font| (font.typeface(context), font.size));
        let mark = first_run.and_then(|_| {
            let number = counters.count(source.level, style.get(|own| &own.bullet.mark));
            Mark::new(&style, number, (&first_look, &first_font), right_to_left, text, context)
        });
        let mut tab_stops: Vec<_> = style
            .get(|own| &own.tab_stops)
            .into_iter()
            .flatten()
            .take(256)
            .map(|(at, align)| (at.points(), *align))
            .collect();
        tab_stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_korean = spans.iter().any(|span| span.look.region == Region::Korea);
        let habits = Habits {
            is_impress: context.is_impress(),
            spaces_scripts: context.is_impress() && style.value(|own| own.spaces_scripts) != Some(false),
            keeps_korean_words: context.is_impress()
                || is_korean && style.value(|own| own.breaks_korean_words) != Some(true),
        };
        let usual_interval = if context.is_impress() { 35.43 } else { 72.0 };
        Self {
            color: spans.first().map_or(first_look.color, |span| span.look.color),
            text: Arc::new(ShapedText::new(shown, spans, habits)),
            mark,
            mark_room: style.value(|own| own.bullet.room).map(Emu::points),
            is_numbered: matches!(style.get(|own| &own.bullet.mark), Some(Bullet::Number { .. })),
            empty: (first_font.typeface(context), first_font.size),
            after_break,
            align: style.value(|own| own.align).unwrap_or(Align::Start),
            right_to_left,
            indent: style.length(|own| own.indent),
            end_indent: style.length(|own| own.end_indent),
            first_line_indent: style.length(|own| own.first_line_indent),
            line_spacing: style.value(|own| own.line_spacing).unwrap_or(LineSpacing::Lines(1.0)),
            space_before: style.value(|own| own.space_before).unwrap_or(Spacing::Length(Emu(0))),
            space_after: style.value(|own| own.space_after).unwrap_or(Spacing::Length(Emu(0))),
            tab_stops,
            hanging_punctuation: style.value(|own| own.hanging_punctuation).unwrap_or(false),
            tab_interval: Some(style.length(|own| own.tab_interval))
                .filter(|length| *length > 0.0)
                .unwrap_or(usual_interval),
        }
    }
}

pub(super) fn shown_text<'a>(run: &'a Run, context: Context<'a>) -> Cow<'a, str> {
    let setting = context.setting;
    let footers = &setting.slide.footers;
    match run.field {
        None | Some(Field::Saved) => Cow::from(&run.text),
        Some(Field::SlideNumber) => setting.slide_number.to_string().into(),
        Some(Field::SlideCount) => setting.slide_count.to_string().into(),
        Some(Field::SlideName) if setting.slide.page.name.is_empty() => {
            format!("Slide {}", setting.slide_number).into()
        }
        Some(Field::SlideName) => Cow::from(&setting.slide.page.name),
        Some(Field::Header) => Cow::from(&footers.header),
        Some(Field::Footer) => Cow::from(&footers.footer),
        Some(Field::DateTime) => Cow::from(&footers.date_time),
    }
}

/// What effects have changed at a character, and for how many characters that holds.
fn change_at(text: &Text, paragraph: u32, offset: u32) -> (TextRestyle, usize) {
    let (mut sum, mut lasts) = (TextRestyle::default(), usize::MAX);
    for (span, change) in &text.changes.text {
        let applies = match span {
            TextSpan::All => true,
            TextSpan::Paragraph(index) => *index == paragraph,
            TextSpan::Characters { paragraph: index, .. } if *index != paragraph => false,
            TextSpan::Characters { range, .. } => {
                let next_edge = [range.start, range.end].into_iter().find(|edge| *edge > offset);
                lasts = next_edge.map_or(lasts, |edge| lasts.min((edge - offset) as usize));
                range.contains(&offset)
            }
        };
        if applies {
            sum = TextRestyle {
                color: change.color.or(sum.color),
                size_factor: change.size_factor.or(sum.size_factor),
                bold: change.bold.or(sum.bold),
                italic: change.italic.or(sum.italic),
                underline: change.underline.or(sum.underline),
                family: change.family.clone().or(sum.family),
            };
        }
    }
    (sum, lasts)
}
