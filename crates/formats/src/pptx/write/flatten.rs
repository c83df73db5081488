//! Sparse styles laid over one another, for where a file cannot say that one inherits from the other.

use kinedeck_model::{
    BulletStyle, FaceStyle, LineStyle, Paragraph, ParagraphStyle, RunStyle, Sides, Style, TextBoxStyle, TextSize,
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
        text_box: text_box(&over.text_box, &under.text_box),
        levels: under.levels.iter().enumerate().map(|(index, under)| paragraph(&level(over, index), under)).collect(),
        ..Style::default()
    };
    chain.iter().rev().fold(Style { levels: vec![ParagraphStyle::default(); depth], ..Style::default() }, lay)
}

fn either<T: Clone>(over: &Option<T>, under: &Option<T>) -> Option<T> {
    over.as_ref().or(under.as_ref()).cloned()
}

pub fn line(over: &LineStyle, under: &LineStyle) -> LineStyle {
    LineStyle {
        fill: either(&over.fill, &under.fill),
        width: over.width.or(under.width),
        dashes: either(&over.dashes, &under.dashes),
        cap: over.cap.or(under.cap),
        join: over.join.or(under.join),
        compound: over.compound.or(under.compound),
        start: either(&over.start, &under.start),
        end: either(&over.end, &under.end),
    }
}

fn text_box(over: &TextBoxStyle, under: &TextBoxStyle) -> TextBoxStyle {
    TextBoxStyle {
        insets: Sides {
            left: over.insets.left.or(under.insets.left),
            top: over.insets.top.or(under.insets.top),
            right: over.insets.right.or(under.insets.right),
            bottom: over.insets.bottom.or(under.insets.bottom),
        },
        vertical_anchor: over.vertical_anchor.or(under.vertical_anchor),
        horizontal_anchor: over.horizontal_anchor.or(under.horizontal_anchor),
        wrap: over.wrap.or(under.wrap),
        autofit: over.autofit.or(under.autofit),
        flow: over.flow.or(under.flow),
        rotation: over.rotation.or(under.rotation),
        upright: over.upright.or(under.upright),
        columns: over.columns.or(under.columns),
        font_independent_spacing: over.font_independent_spacing.or(under.font_independent_spacing),
        outer_spacing: over.outer_spacing.or(under.outer_spacing),
        warp: either(&over.warp, &under.warp),
        warp_adjustments: if over.warp.is_some() { over.warp_adjustments } else { under.warp_adjustments },
        solid: either(&over.solid, &under.solid),
    }
}

pub fn paragraph(over: &ParagraphStyle, under: &ParagraphStyle) -> ParagraphStyle {
    ParagraphStyle {
        align: over.align.or(under.align),
        right_to_left: over.right_to_left.or(under.right_to_left),
        indent: over.indent.or(under.indent),
        end_indent: over.end_indent.or(under.end_indent),
        first_line_indent: over.first_line_indent.or(under.first_line_indent),
        line_spacing: over.line_spacing.or(under.line_spacing),
        space_before: over.space_before.or(under.space_before),
        space_after: over.space_after.or(under.space_after),
        tab_stops: either(&over.tab_stops, &under.tab_stops),
        tab_interval: over.tab_interval.or(under.tab_interval),
        breaks_korean_words: over.breaks_korean_words.or(under.breaks_korean_words),
        hanging_punctuation: over.hanging_punctuation.or(under.hanging_punctuation),
        bullet: BulletStyle {
            mark: either(&over.bullet.mark, &under.bullet.mark),
            color: either(&over.bullet.color, &under.bullet.color),
            font: either(&over.bullet.font, &under.bullet.font),
            size: over.bullet.size.or(under.bullet.size),
            room: over.bullet.room.or(under.bullet.room),
        },
        run: run(&over.run, &under.run),
    }
}

pub fn run(over: &RunStyle, under: &RunStyle) -> RunStyle {
    RunStyle {
        latin: face(&over.latin, &under.latin),
        east_asian: face(&over.east_asian, &under.east_asian),
        complex: face(&over.complex, &under.complex),
        symbol_font: either(&over.symbol_font, &under.symbol_font),
        fill: either(&over.fill, &under.fill),
        outline: either(&over.outline, &under.outline),
        highlight: either(&over.highlight, &under.highlight),
        underline: over.underline.or(under.underline),
        underline_color: either(&over.underline_color, &under.underline_color),
        strike: over.strike.or(under.strike),
        baseline: over.baseline.or(under.baseline),
        case: over.case.or(under.case),
        letter_spacing: over.letter_spacing.or(under.letter_spacing),
        kerning_from: over.kerning_from.or(under.kerning_from),
        shadow: either(&over.shadow, &under.shadow),
        effects: either(&over.effects, &under.effects),
        link_keeps_color: over.link_keeps_color.or(under.link_keeps_color),
        language: either(&over.language, &under.language),
    }
}

pub fn face(over: &FaceStyle, under: &FaceStyle) -> FaceStyle {
    let size = match (over.size, under.size) {
        (Some(TextSize::Relative(factor)), Some(TextSize::Points(points))) => Some(TextSize::Points(points * factor)),
        (Some(TextSize::Relative(factor)), Some(TextSize::Relative(other))) => Some(TextSize::Relative(other * factor)),
        (over, under) => over.or(under),
    };
    FaceStyle {
        font: either(&over.font, &under.font),
        size,
        weight: over.weight.or(under.weight),
        italic: over.italic.or(under.italic),
    }
}
