//! Bullets and numbering.

use std::sync::Arc;

use kinedeck_media::Graphic;
use kinedeck_model::{Baseline, Bullet, Case, Fill, ParagraphStyle, TextFlow, TextLine, TextSize};
use kinedeck_picture::kurbo::Size;

use super::look::{self, FontChoice, Look};
use super::shaping::{Habits, ShapedText};
use super::spans::{Piece, SpanBuilder};
use super::{Text, numerals};
use crate::context::Context;
use crate::fonts::{LAST_RESORT, Want};
use crate::paint::graphic;
use crate::style::{Chain, usable_size};

/// A picture bullet with no size of its own is this share of the font size high.
const PICTURE_HEIGHT: f64 = 0.7;

pub enum Mark {
    Text(Arc<ShapedText>),
    /// With its size in points, before autofit.
    Picture(Graphic, Size),
}

/// The numbered list that is open at each level, and its last number.
#[derive(Default)]
pub struct Counters<'a>(Vec<Option<(&'a Bullet, u32)>>);

impl<'a> Counters<'a> {
    /// The number of the next paragraph that has text.
    pub fn count(&mut self, level: u8, bullet: Option<&'a Bullet>) -> u32 {
        let level = usize::from(level);
        self.0.resize(level + 1, None);
        self.0[level] = match (bullet, self.0[level]) {
            (Some(new @ Bullet::Number { restart: false, .. }), Some((old, last))) if continues(old, new) => {
                Some((new, last.saturating_add(1)))
            }
            (Some(new @ Bullet::Number { start, .. }), _) => Some((new, *start)),
            _ => None,
        };
        self.0[level].map_or(0, |(_, number)| number)
    }
}

fn continues(old: &Bullet, new: &Bullet) -> bool {
    match (old, new) {
        (
            Bullet::Number { numerals, suffix, start, restart, .. },
            Bullet::Number { numerals: new_numerals, suffix: new_suffix, start: new_start, .. },
        ) => numerals == new_numerals && suffix == new_suffix && (start == new_start || *restart),
        _ => false,
    }
}

impl Mark {
    /// `first` is the paragraph's first run, which the bullet takes after.
    pub fn new(
        style: &Chain<ParagraphStyle>,
        number: u32,
        first: (&Look, &FontChoice),
        right_to_left: bool,
        text: &Text,
        context: Context,
    ) -> Option<Self> {
        let (first_look, first_font) = first;
        let size = usable_size(match style.value(|own| own.bullet.size) {
            Some(TextSize::Points(points)) => points,
            Some(TextSize::Relative(factor)) => first_font.size * factor,
            None => first_font.size,
        });
        let (label, is_number) = match style.get(|own| &own.bullet.mark)? {
            Bullet::None => return None,
            Bullet::Text(label) => (label.clone(), false),
            Bullet::Number { numerals, prefix, suffix, .. } => {
                (format!("{prefix}{}{suffix}", numerals::spell(number, *numerals)), true)
            }
            Bullet::Picture { media, size: own_size } => {
                match graphic::open_first(std::slice::from_ref(media), context) {
                    Some(graphic) => {
                        let usual = graphic.natural_size * (size * PICTURE_HEIGHT / graphic.natural_size.height);
                        let size = own_size.map_or(usual, |(width, height)| Size::new(width.points(), height.points()));
                        return size.is_finite().then_some(Self::Picture(graphic, size));
                    }
                    None => ("•".to_owned(), false),
                }
            }
        };
        let own_color = style.get(|own| &own.bullet.color).and_then(Option::as_ref);
        let fill = own_color.map(|color| look::settled(Some(&Fill::Solid(color.clone())), text.behind, context));
        let fill = fill.unwrap_or_else(|| first_look.fill.clone());
        let look = Arc::new(Look {
            color: context.setting.palette.average(&fill).unwrap_or(first_look.color),
            fill,
            highlight: None,
            underline: TextLine::None,
            strike: TextLine::None,
            link: None,
            baseline: Baseline { rise: 0.0, scale: 1.0 },
            case: Case::AsTyped,
            letter_spacing: 0.0,
            ..first_look.clone()
        });
        let own_family = style.get(|own| &own.bullet.font).and_then(|font| look::family(font.as_ref()?, "", context));
        // Numbers keep the text's font, which spares them a symbol font left over from a bullet.
        let font = match own_family.filter(|_| !is_number) {
            Some(family) => FontChoice { family, size, want: Want { weight: 400, italic: false } },
            None => FontChoice { size, ..first_font.clone() },
        };
        let spanned = |label: &str, font: &FontChoice| {
            let mut builder = SpanBuilder::new(TextFlow::Horizontal, context);
            builder.push(&Piece { text: label, look: look.clone(), font: &|_, _| font.clone(), symbol_family: None });
            builder
        };
        let mut builder = spanned(&label, &font);
        if !builder.is_covered() && !is_number {
            let message = format!("no font has the bullet {label:?}, so a plain one is shown");
            context.warn(kinedeck_model::Warning::approximated("missing-bullet", message));
            builder = spanned("•", &FontChoice { family: LAST_RESORT.into(), ..font });
        }
        let (label, spans) = builder.finish(right_to_left);
        Some(Self::Text(Arc::new(ShapedText::new(label, spans, Habits::default()))))
    }
}
