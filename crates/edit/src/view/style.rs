//! How a shape and its text look, with all that they inherit.

use std::ops::Range;

use kinedeck_model::resolve::{Chain, Line, Palette, TextBox};
use kinedeck_model::{
    Anchor, Arrowhead, Autofit, Color, Content, Crop, Deck, Fill, GradientForm, LineMeasure, LineSpacing, Paragraph,
    PictureFill, Run, ShapeId, Slide, SlideId, Spacing, Style, THEME_COLORS, TextLine,
};

use super::{color_name, find, paragraph, rounded};
use crate::apply;
use crate::tree::Path;
use crate::{
    Dashes, Fit, Outline, Paint, ParagraphFormat, PictureData, Refusal, ShapeShadow, TextBoxFormat, TextFormat,
    TextPlace, VerticalAnchor,
};

#[derive(Clone, Debug, PartialEq)]
pub struct StyleView {
    /// `None` for one that no command makes, such as a pattern.
    pub fill: Option<Paint>,
    /// Only the colour can be `None`: that of a line with a gradient.
    pub outline: Outline,
    pub shadow: Option<ShapeShadow>,
    /// Only of a picture.
    pub crop: Option<[f64; 4]>,
}

pub fn style(deck: &Deck, slide: SlideId, id: ShapeId) -> Result<StyleView, Refusal> {
    let slide = find(deck, slide)?;
    let shape = Path::to(slide, id)?.shape(slide);
    let line = Line::resolve(shape.style.chain().map(|style| &style.line));
    let outline = Outline {
        color: match &line.fill {
            Fill::None => Some("none".into()),
            other => super::fill_name(slide, Some(other)),
        },
        width: Some(rounded(line.width)),
        dashes: Some(match line.dashes.first() {
            None => Dashes::Solid,
            Some(LineMeasure::Widths(dash)) if *dash < 2.0 => Dashes::Dotted,
            Some(LineMeasure::Length(dash)) if dash.points() < 2.0 * line.width.max(0.75) => Dashes::Dotted,
            Some(_) => Dashes::Dashed,
        }),
        start_arrow: Some(line.start != Arrowhead::None),
        end_arrow: Some(line.end != Arrowhead::None),
    };
    let shadow = shape.style.chain().find_map(|style| style.effects.as_ref()).and_then(|all| all.shadow.as_ref());
    let shadow = shadow.map(|shadow| ShapeShadow {
        color: color_name(slide, &shadow.color),
        offset: (rounded(shadow.offset.0.points()), rounded(shadow.offset.1.points())),
        blur: rounded(shadow.blur.points()),
    });
    let crop = match (&shape.content, &shape.style.fill) {
        (Content::Picture(picture), _) | (Content::Plain, Some(Fill::Picture(picture))) => crop(deck, picture),
        _ => None,
    };
    Ok(StyleView { fill: fill_of(slide, &shape.style), outline, shadow, crop })
}

fn crop(deck: &Deck, picture: &PictureFill) -> Option<[f64; 4]> {
    match picture.crop {
        Crop::Fractions(cut) => Some([cut.left, cut.top, cut.right, cut.bottom]),
        Crop::Lengths(cut) => {
            let cuts = [cut.left, cut.top, cut.right, cut.bottom].map(|cut| cut.points());
            if cuts == [0.0; 4] {
                return Some(cuts);
            }
            let open = |media: &std::sync::Arc<kinedeck_model::Media>| {
                kinedeck_media::open(&media.bytes, &deck.limits, &|_| None).ok()
            };
            let size = picture.sources.iter().find_map(open)?.natural_size;
            Some([cuts[0] / size.width, cuts[1] / size.height, cuts[2] / size.width, cuts[3] / size.height])
        }
    }
}

fn fill_of(slide: &Slide, style: &Style) -> Option<Paint> {
    paint(slide, style.chain().find_map(|style| style.fill.as_ref()).unwrap_or(&Fill::None))
}

fn paint(slide: &Slide, fill: &Fill) -> Option<Paint> {
    Some(match fill {
        Fill::None => Paint::None,
        Fill::Solid(color) => Paint::Solid(color_name(slide, color)),
        Fill::Gradient(gradient) => Paint::Gradient {
            colors: gradient.stops.iter().map(|(_, color)| color_name(slide, color)).collect(),
            angle: if let GradientForm::Linear { angle, .. } = gradient.form { Some(angle) } else { None },
        },
        Fill::Picture(picture) => Paint::Picture(PictureData(picture.sources.first()?.bytes.clone())),
        _ => return None,
    })
}

/// As [`StyleView::fill`], and whether it is the slide's own rather than its layout's.
pub fn background(deck: &Deck, slide: SlideId) -> Result<(Option<Paint>, bool), Refusal> {
    let slide = find(deck, slide)?;
    let fill = slide.page.chain().find_map(|page| page.background.as_ref());
    Ok((paint(slide, fill.unwrap_or(&Fill::None)), slide.page.background.is_some()))
}

/// As [`StyleView::fill`], of a shape or a cell.
pub fn fill(deck: &Deck, slide: SlideId, place: TextPlace) -> Result<Option<Paint>, Refusal> {
    let slide = find(deck, slide)?;
    Ok(apply::paragraphs_at(slide, place)?.1.and_then(|style| fill_of(slide, style)))
}

pub fn theme_color_names() -> impl Iterator<Item = &'static str> {
    THEME_COLORS.iter().map(|(name, _)| *name)
}

/// Red, green, blue and alpha of a [`crate::ColorName`] under the slide's theme.
pub fn rgba(slide: &Slide, name: &str) -> Result<[u8; 4], Refusal> {
    let color: Color = apply::color("color", name)?;
    Ok(Palette::of(&slide.page).resolve(&color).to_rgba8().to_u8_array())
}

/// The formats that some text has. Each list has at least one entry, and no two neighbours alike.
#[derive(Clone, Debug, PartialEq)]
pub struct TextView {
    pub runs: Vec<TextFormat>,
    /// A spacing that is not given in the command's unit is `None`.
    pub paragraphs: Vec<ParagraphFormat>,
    /// The paragraphs that the range touches.
    pub span: Range<usize>,
    pub text_box: TextBoxFormat,
}

/// Of the characters in `range`, or of all.
pub fn text_formats(
    deck: &Deck,
    slide: SlideId,
    place: TextPlace,
    range: Option<Range<usize>>,
) -> Result<TextView, Refusal> {
    let (slide, bare, empty) = (find(deck, slide)?, Style::default(), [Paragraph::default()]);
    let (all, style) = apply::paragraphs_at(slide, place)?;
    let (all, style) = (if all.is_empty() { &empty[..] } else { all }, style.unwrap_or(&bare));
    let whole = ((0, 0), (all.len() - 1, usize::MAX));
    let ((first, start), (last, end)) = range.map_or(Ok(whole), |range| apply::locate_range(all, &range))?;
    let (mut runs, mut blank, mut paragraphs) = (Vec::new(), Vec::new(), Vec::new());
    for (index, own) in all.iter().enumerate().take(last + 1).skip(first) {
        let chosen =
            apply::cut(own, if index == first { start } else { 0 }..if index == last { end } else { usize::MAX });
        let (list, chosen) = match chosen.is_empty() {
            true => {
                let style = own.runs.first().map_or(&own.end_style, |run| &run.style).clone();
                (&mut blank, vec![Run { style, ..Run::default() }])
            }
            false => (&mut runs, chosen),
        };
        let chosen = Paragraph { runs: chosen, ..own.clone() };
        let (view, chain) = (paragraph(slide, &chosen, style), Chain::of_paragraph(&chosen, style));
        list.extend(view.runs.into_iter().zip(&chosen.runs).map(|(view, run)| {
            let chain = chain.of_run(&run.style);
            TextFormat {
                font: view.font,
                size: Some(rounded(view.size)),
                bold: Some(view.bold),
                italic: Some(view.italic),
                underline: Some(view.underline),
                strike: Some(chain.value(|run| run.strike).is_some_and(|line| line != TextLine::None)),
                color: view.color,
                letter_spacing: Some(rounded(chain.length(|run| run.letter_spacing))),
                link: view.link,
            }
        }));
        let space = |spacing| match spacing {
            None => Some(0.0),
            Some(Spacing::Length(length)) => Some(rounded(length.points())),
            Some(Spacing::Lines(lines)) => (lines == 0.0).then_some(0.0),
        };
        paragraphs.push(ParagraphFormat {
            align: Some(view.align),
            level: Some(view.level),
            bullet: Some(view.bullet),
            line_spacing: match chain.value(|style| style.line_spacing) {
                None => Some(1.0),
                Some(LineSpacing::Lines(lines)) => Some(rounded(lines)),
                Some(_) => None,
            },
            space_before: space(chain.value(|style| style.space_before)),
            space_after: space(chain.value(|style| style.space_after)),
        });
    }
    let mut runs = if runs.is_empty() { blank } else { runs };
    runs.dedup();
    paragraphs.dedup();
    Ok(TextView { runs, paragraphs, span: first..last + 1, text_box: text_box(deck, style) })
}

fn text_box(deck: &Deck, style: &Style) -> TextBoxFormat {
    let TextBox { insets, vertical_anchor, wrap, autofit, .. } = TextBox::resolve(style, deck.text_rules);
    TextBoxFormat {
        anchor: Some(match vertical_anchor {
            Anchor::Start | Anchor::Full => VerticalAnchor::Top,
            Anchor::Middle => VerticalAnchor::Middle,
            Anchor::End => VerticalAnchor::Bottom,
        }),
        wrap: Some(wrap),
        fit: Some(match autofit {
            Autofit::None | Autofit::Stretch => Fit::None,
            Autofit::Shrink | Autofit::Shrunk { .. } => Fit::Shrink,
            Autofit::Grow { .. } | Autofit::GrownWhenSaved => Fit::Grow,
        }),
        insets: Some([insets.x0, insets.y0, insets.x1, insets.y1].map(rounded)),
    }
}
