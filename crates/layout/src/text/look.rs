//! A run's formatting, resolved.

use std::sync::Arc;

use kinedeck_model::resolve::math::Formula;
use kinedeck_model::{
    self as model, Action, BaseColor, Baseline, Case, ColorRole, Effects, Fill, Font, RunStyle, ScriptClass, TextLine,
    TextShadow, Warning,
};
use kinedeck_picture::Color;

use super::Text;
use crate::TextRestyle;
use crate::context::Context;
use crate::fonts::{LAST_RESORT, Region, Typeface, Want};
use crate::paint::color::{is_dark, solid};
use crate::style::{Chain, Line, usable_size};

const IMPRESS_LINK: [u8; 3] = [0, 0, 0x80];

/// What a run looks like, whatever its script.
#[derive(Clone)]
pub struct Look {
    pub fill: Fill,
    /// One colour that stands for `fill`.
    pub color: Color,
    pub outline: Option<Line>,
    pub highlight: Option<Color>,
    pub underline: TextLine,
    pub underline_color: Option<Color>,
    pub strike: TextLine,
    pub shadow: TextShadow,
    pub effects: Option<Arc<Effects>>,
    pub link: Option<Action>,
    pub baseline: Baseline,
    pub case: Case,
    /// Points.
    pub letter_spacing: f64,
    pub kerning_from: f64,
    pub region: Region,
    /// Stands in the place of the run's one character.
    pub formula: Option<Arc<Formula>>,
}

impl Look {
    pub fn new(
        chain: &Chain<RunStyle>,
        link: Option<&Action>,
        change: &TextRestyle,
        text: &Text,
        context: Context,
    ) -> Self {
        let optional = |color: Option<&Option<model::Color>>| color?.as_ref().map(|color| context.color(color));
        let highlight = optional(chain.get(|run| &run.highlight));
        let fill = match (change.color, link) {
            (Some(color), _) => solid(color),
            (None, Some(_)) if !chain.value(|run| run.link_keeps_color).unwrap_or(false) => {
                Fill::Solid(if context.is_impress() {
                    model::Color::rgb(IMPRESS_LINK)
                } else {
                    model::Color::theme(ColorRole::Link)
                })
            }
            _ => settled(chain.get(|run| &run.fill), highlight.or(text.behind), context),
        };
        let underline = match (change.underline, chain.value(|run| run.underline)) {
            (Some(false), _) => TextLine::None,
            (Some(true), _) => TextLine::Single,
            (None, None | Some(TextLine::None)) if link.is_some() && !context.is_impress() => TextLine::Single,
            (None, authored) => authored.unwrap_or(TextLine::None),
        };
        let shadow = match (chain.get(|run| &run.shadow), text.shadow) {
            (None | Some(TextShadow::None), Some(of_shape)) => TextShadow::Custom(Arc::new(of_shape.clone())),
            (own, _) => own.cloned().unwrap_or(TextShadow::None),
        };
        let outline = chain.get(|run| &run.outline).map(|line| Line::resolve([&**line]));
        let is_usable = |baseline: &Baseline| baseline.rise.abs() <= 10.0 && (0.01..=10.0).contains(&baseline.scale);
        Self {
            color: context.setting.palette.average(&fill).unwrap_or(Color::BLACK),
            fill,
            outline: outline.filter(|line| line.fill != Fill::None),
            highlight,
            underline,
            underline_color: optional(chain.get(|run| &run.underline_color)),
            strike: chain.value(|run| run.strike).unwrap_or(TextLine::None),
            shadow,
            effects: chain.get(|run| &run.effects).filter(|own| ***own != Effects::default()).cloned(),
            link: link.cloned(),
            baseline: chain.value(|run| run.baseline).filter(is_usable).unwrap_or(Baseline { rise: 0.0, scale: 1.0 }),
            case: chain.value(|run| run.case).unwrap_or(Case::AsTyped),
            letter_spacing: chain.length(|run| run.letter_spacing),
            kerning_from: (chain.value(|run| run.kerning_from).filter(|_| !context.setting.old_mac_text))
                .unwrap_or(if context.is_impress() { 0.0 } else { f64::INFINITY }),
            region: chain.get(|run| &run.language).map_or(Region::Unknown, |tag| Region::of_language(tag)),
            formula: None,
        }
    }
}

/// Decides an automatic colour by what lies behind the text.
pub fn settled(fill: Option<&Fill>, behind: Option<Color>, context: Context) -> Fill {
    let automatic = |changes| {
        let behind = behind.or_else(|| context.setting.palette.average(&context.setting.background));
        let level = if behind.is_some_and(is_dark) { 255 } else { 0 };
        Fill::Solid(model::Color { base: BaseColor::Rgb([level; 3]), changes })
    };
    match fill {
        Some(Fill::Solid(model::Color { base: BaseColor::Automatic, changes })) => automatic(changes.clone()),
        Some(fill) => fill.clone(),
        None if context.is_impress() => automatic(Vec::new()),
        None => Fill::Solid(model::Color::theme(ColorRole::Text1)),
    }
}

/// The font that a run asks for in one script.
#[derive(Clone)]
pub struct FontChoice {
    pub family: Arc<str>,
    /// Points.
    pub size: f64,
    pub want: Want,
}

impl FontChoice {
    /// An installed font, else one that the deck carries, else a stand-in.
    pub fn typeface(&self, context: Context) -> Arc<Typeface> {
        let fonts = &context.setting.fonts;
        let usual = fonts.typeface(&self.family, self.want);
        let carried =
            context.setting.embedded_fonts.iter().filter(|font| font.family.eq_ignore_ascii_case(&self.family));
        let nearest = carried.min_by_key(|font| (font.italic != self.want.italic, font.bold != self.want.is_bold()));
        let Some(font) = nearest.filter(|_| usual.substitute.is_some()) else { return usual };
        fonts.embedded.typeface(font, self.want, &context.setting.limits).unwrap_or_else(|cause| {
            let message = format!("the embedded font {:?} is replaced by a stand-in: {cause}", font.family);
            context.warn(Warning::approximated("unreadable-font", message));
            usual
        })
    }

    /// `script_code` picks among a theme's fonts.
    pub fn new(
        chain: &Chain<RunStyle>,
        class: ScriptClass,
        script_code: &str,
        change: &TextRestyle,
        context: Context,
    ) -> Self {
        let face = chain.face(class);
        let family = (change.family.as_deref().map(Arc::from))
            .or_else(|| family(face.font?, script_code, context))
            .or_else(|| family(chain.face(ScriptClass::Latin).font?, script_code, context))
            .or_else(|| family(&Font::Theme { heading: false, script: ScriptClass::Latin }, script_code, context))
            .unwrap_or_else(|| Arc::from(LAST_RESORT));
        let weight = change.bold.map_or(face.weight, |bold| if bold { 700 } else { 400 });
        Self {
            family,
            size: usable_size(face.size * change.size_factor.unwrap_or(1.0)),
            want: Want { weight: weight.clamp(100, 900), italic: change.italic.unwrap_or(face.italic) },
        }
    }
}

pub fn family(font: &Font, script_code: &str, context: Context) -> Option<Arc<str>> {
    font.family(context.setting.theme.as_deref(), script_code)
}
