//! Sparse styles laid over one another, for where a file cannot say that one inherits from the other.

use kinedeck_model::{
    Align, Bullet, BulletStyle, Emu, FaceStyle, LineSpacing, LineStyle, Paragraph, ParagraphStyle, RunStyle, Sides,
    Spacing, Style, TextBoxStyle, TextSize,
};

use crate::pptx::drawing::style::LEVELS;

/// How many outline levels some text reaches into; at least one.
pub fn depth(text: &[Paragraph]) -> usize {
    text.iter().map(|paragraph| usize::from(paragraph.level) + 1).max().unwrap_or(1).min(LEVELS.len())
}

/// A style's own levels, over its own defaults for them all, of which there are then at least `depth`.
pub fn own_levels(style: &Style, depth: usize) -> Vec<ParagraphStyle> {
    if style.paragraph == ParagraphStyle::default() {
        return style.levels.clone();
    }
    (0..depth.max(style.levels.len())).map(|index| level(style, index)).collect()
}

/// A style that has no parent, saying outright what it means by silence. In a file it would inherit the deck's defaults.
pub fn outright(style: &Style) -> Style {
    if style.parent.is_some() || style.paragraph == ParagraphStyle::default() {
        return style.clone();
    }
    let (none, no_space) = (Some(Emu(0)), Some(Spacing::Length(Emu(0))));
    let mut silence = ParagraphStyle {
        align: Some(Align::Start),
        indent: none,
        first_line_indent: none,
        line_spacing: Some(LineSpacing::Lines(1.0)),
        space_before: no_space,
        space_after: no_space,
        ..ParagraphStyle::default()
    };
    (silence.bullet.mark, silence.run.latin.weight, silence.run.latin.italic) =
        (Some(Bullet::None), Some(400), Some(false));
    Style { paragraph: paragraph(&style.paragraph, &silence), ..style.clone() }
}

fn level(style: &Style, index: usize) -> ParagraphStyle {
    style.levels.get(index).map_or_else(|| style.paragraph.clone(), |own| paragraph(own, &style.paragraph))
}

/// With no parent, and `depth` levels.
pub fn style(style: &Style, depth: usize) -> Style {
    let chain: Vec<_> = style.chain().collect();
    let lay = |under: Style, over: &&Style| Style {
        fill: over.fill.clone().or(under.fill),
        line: line(&over.line, &under.line),
        effects: over.effects.clone().or(under.effects),
        solid: over.solid.clone().or(under.solid),
        text_box: text_box_by::<Nearest>(&over.text_box, &under.text_box),
        levels: under.levels.iter().enumerate().map(|(index, under)| paragraph(&level(over, index), under)).collect(),
        ..Style::default()
    };
    chain.iter().rev().fold(Style { levels: vec![ParagraphStyle::default(); depth], ..Style::default() }, lay)
}

/// How each value of a style is combined with the one that it would inherit.
pub trait Rule {
    fn pick<T: Clone + PartialEq>(over: &Option<T>, under: &Option<T>) -> Option<T>;
}

/// Gives the value that holds.
struct Nearest;

impl Rule for Nearest {
    fn pick<T: Clone + PartialEq>(over: &Option<T>, under: &Option<T>) -> Option<T> {
        over.as_ref().or(under.as_ref()).cloned()
    }
}

/// Gives only what has to be said.
pub struct Differing;

impl Rule for Differing {
    fn pick<T: Clone + PartialEq>(over: &Option<T>, under: &Option<T>) -> Option<T> {
        over.as_ref().filter(|_| over != under).cloned()
    }
}

pub fn line(over: &LineStyle, under: &LineStyle) -> LineStyle {
    line_by::<Nearest>(over, under)
}

pub fn paragraph(over: &ParagraphStyle, under: &ParagraphStyle) -> ParagraphStyle {
    paragraph_by::<Nearest>(over, under)
}

pub fn run(over: &RunStyle, under: &RunStyle) -> RunStyle {
    run_by::<Nearest>(over, under)
}

pub fn line_by<R: Rule>(over: &LineStyle, under: &LineStyle) -> LineStyle {
    LineStyle {
        fill: R::pick(&over.fill, &under.fill),
        width: R::pick(&over.width, &under.width),
        dashes: R::pick(&over.dashes, &under.dashes),
        cap: R::pick(&over.cap, &under.cap),
        join: R::pick(&over.join, &under.join),
        compound: R::pick(&over.compound, &under.compound),
        start: R::pick(&over.start, &under.start),
        end: R::pick(&over.end, &under.end),
    }
}

pub fn text_box_by<R: Rule>(over: &TextBoxStyle, under: &TextBoxStyle) -> TextBoxStyle {
    TextBoxStyle {
        insets: Sides {
            left: R::pick(&over.insets.left, &under.insets.left),
            top: R::pick(&over.insets.top, &under.insets.top),
            right: R::pick(&over.insets.right, &under.insets.right),
            bottom: R::pick(&over.insets.bottom, &under.insets.bottom),
        },
        vertical_anchor: R::pick(&over.vertical_anchor, &under.vertical_anchor),
        horizontal_anchor: R::pick(&over.horizontal_anchor, &under.horizontal_anchor),
        wrap: R::pick(&over.wrap, &under.wrap),
        autofit: R::pick(&over.autofit, &under.autofit),
        flow: R::pick(&over.flow, &under.flow),
        rotation: R::pick(&over.rotation, &under.rotation),
        upright: R::pick(&over.upright, &under.upright),
        columns: R::pick(&over.columns, &under.columns),
        font_independent_spacing: R::pick(&over.font_independent_spacing, &under.font_independent_spacing),
        outer_spacing: R::pick(&over.outer_spacing, &under.outer_spacing),
        warp: R::pick(&over.warp, &under.warp),
        warp_adjustments: if over.warp.is_some() { over.warp_adjustments } else { under.warp_adjustments },
        solid: R::pick(&over.solid, &under.solid),
    }
}

pub fn paragraph_by<R: Rule>(over: &ParagraphStyle, under: &ParagraphStyle) -> ParagraphStyle {
    ParagraphStyle {
        align: R::pick(&over.align, &under.align),
        right_to_left: R::pick(&over.right_to_left, &under.right_to_left),
        indent: R::pick(&over.indent, &under.indent),
        end_indent: R::pick(&over.end_indent, &under.end_indent),
        first_line_indent: R::pick(&over.first_line_indent, &under.first_line_indent),
        line_spacing: R::pick(&over.line_spacing, &under.line_spacing),
        space_before: R::pick(&over.space_before, &under.space_before),
        space_after: R::pick(&over.space_after, &under.space_after),
        tab_stops: R::pick(&over.tab_stops, &under.tab_stops),
        tab_interval: R::pick(&over.tab_interval, &under.tab_interval),
        breaks_korean_words: R::pick(&over.breaks_korean_words, &under.breaks_korean_words),
        spaces_scripts: R::pick(&over.spaces_scripts, &under.spaces_scripts),
        hanging_punctuation: R::pick(&over.hanging_punctuation, &under.hanging_punctuation),
        bullet: BulletStyle {
            mark: R::pick(&over.bullet.mark, &under.bullet.mark),
            color: R::pick(&over.bullet.color, &under.bullet.color),
            font: R::pick(&over.bullet.font, &under.bullet.font),
            size: R::pick(&over.bullet.size, &under.bullet.size),
            room: R::pick(&over.bullet.room, &under.bullet.room),
        },
        run: run_by::<R>(&over.run, &under.run),
    }
}

pub fn run_by<R: Rule>(over: &RunStyle, under: &RunStyle) -> RunStyle {
    RunStyle {
        latin: face::<R>(&over.latin, &under.latin),
        east_asian: face::<R>(&over.east_asian, &under.east_asian),
        complex: face::<R>(&over.complex, &under.complex),
        symbol_font: R::pick(&over.symbol_font, &under.symbol_font),
        fill: R::pick(&over.fill, &under.fill),
        outline: R::pick(&over.outline, &under.outline),
        highlight: R::pick(&over.highlight, &under.highlight),
        underline: R::pick(&over.underline, &under.underline),
        underline_color: R::pick(&over.underline_color, &under.underline_color),
        strike: R::pick(&over.strike, &under.strike),
        baseline: R::pick(&over.baseline, &under.baseline),
        case: R::pick(&over.case, &under.case),
        letter_spacing: R::pick(&over.letter_spacing, &under.letter_spacing),
        kerning_from: R::pick(&over.kerning_from, &under.kerning_from),
        shadow: R::pick(&over.shadow, &under.shadow),
        effects: R::pick(&over.effects, &under.effects),
        link_keeps_color: R::pick(&over.link_keeps_color, &under.link_keeps_color),
        language: R::pick(&over.language, &under.language),
    }
}

fn face<R: Rule>(over: &FaceStyle, under: &FaceStyle) -> FaceStyle {
    let size = match (over.size, under.size) {
        (Some(TextSize::Relative(factor)), Some(TextSize::Points(points))) => Some(TextSize::Points(points * factor)),
        (Some(TextSize::Relative(factor)), Some(TextSize::Relative(other))) => Some(TextSize::Relative(other * factor)),
        (over, under) => R::pick(&over, &under),
    };
    FaceStyle {
        font: R::pick(&over.font, &under.font),
        size,
        weight: R::pick(&over.weight, &under.weight),
        italic: R::pick(&over.italic, &under.italic),
    }
}
