//! Formatting runs, paragraphs and text boxes.

use std::ops::Range;

use kinedeck_model::{
    Align, Anchor, Autofit, Bullet, Deck, Emu, Fill, Font, LineSpacing, Numerals, Paragraph, ParagraphStyle, RunStyle,
    Sides, Spacing, Style, TextBoxStyle, TextLine, TextRules, TextSize, Theme,
};

use super::{length, paint, text};
use crate::refusal::{require, within};
use crate::{Alignment, Fit, ParagraphFormat, Refusal, TextBoxFormat, TextFormat, VerticalAnchor};

pub fn runs(
    deck: &Deck,
    paragraphs: &mut Vec<Paragraph>,
    range: Option<Range<usize>>,
    format: &TextFormat,
) -> Result<(), Refusal> {
    if paragraphs.is_empty() {
        paragraphs.push(Paragraph::default());
    }
    let everything = ((0, 0), (paragraphs.len() - 1, usize::MAX));
    let ((first, start), (last, end)) = range.map_or(Ok(everything), |range| text::locate_range(paragraphs, &range))?;
    let link = format.link.as_ref().map(|link| paint::action(deck, link)).transpose()?;
    restyle(&mut RunStyle::default(), format)?;
    for (index, paragraph) in paragraphs.iter_mut().enumerate().take(last + 1).skip(first) {
        let (start, end) = (if index == first { start } else { 0 }, if index == last { end } else { usize::MAX });
        let mut chosen = text::cut(paragraph, start..end);
        for run in &mut chosen {
            restyle(&mut run.style, format)?;
            run.link = link.clone().unwrap_or(run.link.take());
        }
        if paragraph.runs.is_empty() {
            restyle(&mut paragraph.end_style, format)?;
        } else if !chosen.is_empty() {
            let (head, tail) = (text::cut(paragraph, 0..start), text::cut(paragraph, end..usize::MAX));
            paragraph.runs = text::joined(head.into_iter().chain(chosen).chain(tail));
        }
    }
    Ok(())
}

fn restyle(style: &mut RunStyle, format: &TextFormat) -> Result<(), Refusal> {
    if let Some(family) = &format.font {
        require(!family.trim().is_empty(), "font", "it needs a name")?;
        style.latin.font = Some(Font::Family(family.as_str().into()));
    }
    let size = format.size.map(|size| within("size", size, 1.0, 4000.0)).transpose()?;
    for face in [&mut style.latin, &mut style.east_asian, &mut style.complex] {
        face.size = size.map(|size| TextSize::Points((size * 100.0).round() / 100.0)).or(face.size);
        face.weight = format.bold.map(|bold| if bold { 700 } else { 400 }).or(face.weight);
        face.italic = format.italic.or(face.italic);
    }
    let line = |drawn| if drawn { TextLine::Single } else { TextLine::None };
    style.underline = format.underline.map(line).or(style.underline);
    style.strike = format.strike.map(line).or(style.strike);
    if let Some(color) = &format.color {
        style.fill = Some(Fill::Solid(paint::color("color", color)?));
    }
    if let Some(spacing) = format.letter_spacing {
        style.letter_spacing = Some(Emu::from_points(within("letter_spacing", spacing, -1000.0, 1000.0)?));
    }
    Ok(())
}

/// The family's name, under `theme`.
pub fn font_of(font: &Font, theme: Option<&Theme>) -> Option<String> {
    match font {
        Font::Family(family) => Some(family.to_string()),
        Font::Theme { heading: true, .. } => Some(theme?.heading_fonts.latin.clone()),
        Font::Theme { heading: false, .. } => Some(theme?.body_fonts.latin.clone()),
    }
}

/// Points that a level indents by, and that a bullet hangs by, where no style says.
const INDENT: f64 = 24.0;

pub fn paragraphs(
    paragraphs: &mut Vec<Paragraph>,
    inherited: Option<&Style>,
    range: Option<Range<usize>>,
    format: &ParagraphFormat,
) -> Result<(), Refusal> {
    if paragraphs.is_empty() {
        paragraphs.push(Paragraph::default());
    }
    let (count, range) = (paragraphs.len(), range.unwrap_or(0..paragraphs.len()));
    let refusal = Refusal::impossible("range", format!("{range:?} is not within the {count} paragraphs"));
    for paragraph in paragraphs.get_mut(range).ok_or(refusal)? {
        let old_level = paragraph.level;
        if let Some(level) = format.level {
            paragraph.level = within("level", level.into(), 0.0, 8.0)? as u8;
        }
        reformat(&mut paragraph.style, format)?;
        let of_level = inherited
            .into_iter()
            .flat_map(Style::chain)
            .filter_map(|style| style.levels.get(usize::from(paragraph.level)));
        let (indents, hangs) = of_level.fold((false, false), |(indents, hangs), level| {
            (indents || level.indent.is_some(), hangs || level.first_line_indent.is_some_and(|first| first < Emu(0)))
        });
        let style = &mut paragraph.style;
        let has_bullet = style.bullet.mark.as_ref().is_some_and(|mark| *mark != Bullet::None);
        let steps = |extra| Some(Emu::from_points(INDENT * f64::from(paragraph.level + extra)));
        if has_bullet && !hangs && (format.bullet.is_some() || paragraph.level != old_level) {
            (style.indent, style.first_line_indent) = (steps(1), Some(Emu::from_points(-INDENT)));
        } else if format.bullet.is_some() && !has_bullet {
            (style.indent, style.first_line_indent) = (steps(0), Some(Emu(0)));
        } else if paragraph.level != old_level {
            style.indent = if indents { None } else { steps(0) };
        }
    }
    Ok(())
}

fn reformat(style: &mut ParagraphStyle, format: &ParagraphFormat) -> Result<(), Refusal> {
    let align = |alignment| match alignment {
        Alignment::Left => Align::Left,
        Alignment::Center => Align::Center,
        Alignment::Right => Align::Right,
        Alignment::Justify => Align::Justify,
    };
    style.align = format.align.map(align).or(style.align);
    if let Some(bullet) = &format.bullet {
        style.bullet.mark = Some(match bullet.as_str() {
            "none" => Bullet::None,
            "number" => Bullet::Number {
                numerals: Numerals::Arabic,
                prefix: String::new(),
                suffix: ".".into(),
                start: 1,
                restart: false,
            },
            mark if mark.chars().count() == 1 && !mark.contains(char::is_control) => Bullet::Text(mark.into()),
            _ => return Err(Refusal::impossible("bullet", "give \"none\", \"number\" or one character")),
        });
        // An inherited symbol font would draw another character.
        style.bullet.font = Some(None);
    }
    if let Some(lines) = format.line_spacing {
        style.line_spacing =
            Some(LineSpacing::Lines((within("line_spacing", lines, 0.1, 100.0)? * 100.0).round() / 100.0));
    }
    let space =
        |field, points| within(field, points, 0.0, 1584.0).map(|points| Spacing::Length(Emu::from_points(points)));
    style.space_before =
        format.space_before.map(|points| space("space_before", points)).transpose()?.or(style.space_before);
    style.space_after =
        format.space_after.map(|points| space("space_after", points)).transpose()?.or(style.space_after);
    Ok(())
}

pub fn text_box(deck: &Deck, style: &mut TextBoxStyle, format: &TextBoxFormat) -> Result<(), Refusal> {
    let anchor = |anchor| match anchor {
        VerticalAnchor::Top => Anchor::Start,
        VerticalAnchor::Middle => Anchor::Middle,
        VerticalAnchor::Bottom => Anchor::End,
    };
    style.vertical_anchor = format.anchor.map(anchor).or(style.vertical_anchor);
    style.wrap = format.wrap.or(style.wrap);
    style.autofit = format.fit.map(|fit| autofit(deck.text_rules, fit)).or(style.autofit);
    if let Some(insets) = format.insets {
        let [left, top, right, bottom] = insets.map(|inset| length("insets", inset).map(Some));
        style.insets = Sides { left: left?, top: top?, right: right?, bottom: bottom? };
    }
    Ok(())
}

/// PowerPoint saves the outcome of fitting, which stage 3 works out. Impress fits as it draws.
pub fn autofit(rules: TextRules, fit: Fit) -> Autofit {
    match (fit, rules) {
        (Fit::None, _) => Autofit::None,
        (Fit::Shrink, TextRules::PowerPoint) => Autofit::Shrunk { font_scale: 1.0, spacing_reduction: 0.0 },
        (Fit::Shrink, TextRules::Impress) => Autofit::Shrink,
        (Fit::Grow, TextRules::PowerPoint) => Autofit::GrownWhenSaved,
        (Fit::Grow, TextRules::Impress) => Autofit::Grow { width: false, height: true },
    }
}
