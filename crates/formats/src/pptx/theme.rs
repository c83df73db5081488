//! Themes: the palette, the fonts, and the fills, lines and effects that shapes refer to by number.

use std::sync::Arc;

use kinedeck_model::resolve::Palette;
use kinedeck_model::{
    BaseColor, Color, Effects, Fill, Font, LineStyle, Page, Recolor, Relief, ScriptClass, Solid, Style, Theme,
    ThemeFonts, Warning,
};

use super::drawing::{color, effects, fill, line, solid};
use super::part::Part;
use crate::xml::{Element, Walk};

/// Stands in where a deck has lost its theme.
const PLAIN_FONT: &str = "Calibri";
/// Fill references count the background fills from here.
const FIRST_BACKGROUND: usize = 1001;

/// A theme, or an override of one, which may leave out any of the three schemes.
#[derive(Default)]
pub struct ThemePart {
    name: Option<String>,
    palette: Option<[[u8; 3]; 12]>,
    /// For headings, then for the body.
    fonts: Option<[ThemeFonts; 2]>,
    formats: Option<Arc<Formats>>,
    warnings: Vec<Warning>,
}

/// The theme and the formats of a page, each `None` where it has those of its parent.
pub fn of_page(page: &Part, inherited: Option<&Theme>) -> (Option<Arc<Theme>>, Option<Arc<Formats>>) {
    let name = page.relationships.part("themeOverride").or_else(|| page.relationships.part("theme"));
    let load = |name| page.source.themes.get(name, || Part::read(page.source, name, read));
    let Some(own) = name.and_then(|name| page.or_warn("broken-theme", load(name))) else {
        return (inherited.is_none().then(|| Arc::new(plain())), None);
    };
    page.adopt(&own.warnings);
    let base = inherited.cloned().unwrap_or_else(plain);
    let [heading_fonts, body_fonts] = own.fonts.clone().unwrap_or([base.heading_fonts, base.body_fonts]);
    let (name, palette) = (own.name.clone().unwrap_or(base.name), own.palette.unwrap_or(base.palette));
    (Some(Arc::new(Theme { name, palette, heading_fonts, body_fonts })), own.formats.clone())
}

fn plain() -> Theme {
    let fonts = ThemeFonts { latin: PLAIN_FONT.into(), ..ThemeFonts::default() };
    let palette = Theme::default_palette();
    Theme { palette, heading_fonts: fonts.clone(), body_fonts: fonts, ..Theme::default() }
}

fn read(part: &Part, root: Element) -> ThemePart {
    let schemes = root.child("themeElements").unwrap_or(root);
    let palette = schemes.child("clrScheme").map(palette);
    ThemePart {
        name: root.value("name"),
        palette,
        fonts: schemes.child("fontScheme").map(|scheme| ["majorFont", "minorFont"].map(|set| fonts(scheme.child(set)))),
        formats: schemes.child("fmtScheme").map(|scheme| Arc::new(Formats { palette, ..Formats::read(part, scheme) })),
        warnings: part.take_warnings(),
    }
}

fn palette(scheme: Element) -> [[u8; 3]; 12] {
    std::array::from_fn(|index| match color::read(scheme.child(color::ROLES[index].0)).map(|color| color.base) {
        Some(BaseColor::Rgb(rgb)) => rgb,
        _ => Theme::default_palette()[index],
    })
}

fn fonts(set: Option<Element>) -> ThemeFonts {
    let [latin, east_asian, complex] =
        ["latin", "ea", "cs"].map(|script| set.child(script).value("typeface").unwrap_or_default());
    let by_script = set.all("font").filter_map(|font| Some((font.value("script")?, font.value("typeface")?))).collect();
    ThemeFonts { latin, east_asian, complex, by_script }
}

/// A theme's `a:fmtScheme`. Its colours may be [`color::OF_REFERENCE`].
#[derive(Default)]
pub struct Formats {
    palette: Option<[[u8; 3]; 12]>,
    fills: Vec<Fill>,
    backgrounds: Vec<Fill>,
    lines: Vec<LineStyle>,
    effects: Vec<Effects>,
    solids: Vec<Option<Arc<Solid>>>,
}

impl Formats {
    fn read(part: &Part, scheme: Element) -> Self {
        let list = |name| scheme.child(name).elements();
        let fills = |name| list(name).map(|fill| fill::from_element(part, fill).unwrap_or(Fill::None)).collect();
        Self {
            palette: None,
            fills: fills("fillStyleLst"),
            backgrounds: fills("bgFillStyleLst"),
            lines: list("lnStyleLst").map(|line| line::read(part, Some(line))).collect(),
            solids: list("effectStyleLst").map(|style| solid::read(Some(style))).collect(),
            effects: list("effectStyleLst").map(|style| effects::read(Some(style)).unwrap_or_default()).collect(),
        }
    }

    /// For colours that lie between two of the theme's.
    pub fn palette(&self) -> Palette {
        let theme = self.palette.map(|palette| Arc::new(Theme { palette, ..Theme::default() }));
        Palette::of(&Page { theme, ..Page::default() })
    }

    /// Of a `p:style`.
    pub fn style(&self, references: Element) -> Style {
        self.style_in(references, ["fillRef", "lnRef", "effectRef"].map(|name| color::read(references.child(name))))
    }

    /// The same, in other colours.
    pub fn style_in(&self, references: Element, [fill, line, effect]: [Option<Color>; 3]) -> Style {
        let mut style = Style {
            fill: self.fill_in(references.child("fillRef"), fill),
            line: self.line_in(references.child("lnRef"), line).unwrap_or_default(),
            effects: self.effects(references.child("effectRef"), effect.as_ref()).map(Arc::new),
            solid: self.solid(references.child("effectRef"), effect.as_ref()).map(Arc::new),
            ..Style::default()
        };
        apply_font_reference(&mut style, references.child("fontRef"));
        style
    }

    /// Of an `a:fillRef` or `p:bgRef`. Where the theme has no such fill, it is the reference's colour.
    pub fn fill(&self, reference: Option<Element>) -> Option<Fill> {
        self.fill_in(reference, color::read(reference))
    }

    fn fill_in(&self, reference: Option<Element>, color: Option<Color>) -> Option<Fill> {
        let listed = match reference.value::<usize>("idx")? {
            0 | 1000 => return Some(Fill::None),
            index @ FIRST_BACKGROUND.. => self.backgrounds.get(index - FIRST_BACKGROUND),
            index => self.fills.get(index - 1),
        };
        listed.map(|fill| colored(fill, color.as_ref())).or(color.map(Fill::Solid))
    }

    /// The theme's fill of this number, from 1, in a colour.
    pub fn fill_of(&self, number: usize, color: &Color) -> Option<Fill> {
        Some(colored(self.fills.get(number - 1)?, Some(color)))
    }

    pub fn line(&self, reference: Option<Element>) -> Option<LineStyle> {
        self.line_in(reference, color::read(reference))
    }

    fn line_in(&self, reference: Option<Element>, color: Option<Color>) -> Option<LineStyle> {
        let Some(index) = reference.value::<usize>("idx")?.checked_sub(1) else {
            return Some(LineStyle { fill: Some(Fill::None), ..LineStyle::default() });
        };
        let line = self.lines.get(index).cloned().unwrap_or_default();
        let fill = line.fill.as_ref().map(|fill| colored(fill, color.as_ref())).or(color.map(Fill::Solid));
        Some(LineStyle { fill, ..line })
    }

    fn solid(&self, reference: Option<Element>, given: Option<&Color>) -> Option<Solid> {
        let mut solid = self.solids.get(reference.value::<usize>("idx")?.checked_sub(1)?)?.as_deref()?.clone();
        if let Some(Relief { depth_color, contour, .. }) = &mut solid.relief {
            substitute(depth_color.iter_mut().chain(contour.iter_mut().map(|(_, color)| color)), given);
        }
        Some(solid)
    }

    fn effects(&self, reference: Option<Element>, given: Option<&Color>) -> Option<Effects> {
        let mut effects = self.effects.get(reference.value::<usize>("idx")?.checked_sub(1)?)?.clone();
        let Effects { shadow, inner_shadow, glow, .. } = &mut effects;
        let shadows = shadow.iter_mut().chain(inner_shadow).map(|shadow| &mut shadow.color);
        substitute(shadows.chain(glow.iter_mut().map(|(_, color)| color)), given);
        Some(effects)
    }
}

pub fn apply_font_reference(style: &mut Style, reference: Option<Element>) {
    let run = &mut style.paragraph.run;
    run.fill = color::read(reference).map(Fill::Solid);
    if let Some(set @ ("major" | "minor")) = reference.text_of("idx") {
        let font = |script| Some(Font::Theme { heading: set == "major", script });
        run.latin.font = font(ScriptClass::Latin);
        run.east_asian.font = font(ScriptClass::EastAsian);
        run.complex.font = font(ScriptClass::Complex);
    }
}

fn colored(fill: &Fill, given: Option<&Color>) -> Fill {
    let mut fill = fill.clone();
    match &mut fill {
        Fill::Solid(color) => substitute([color], given),
        Fill::Gradient(gradient) => substitute(Arc::make_mut(gradient).stops.iter_mut().map(|(_, color)| color), given),
        Fill::Pattern(pattern) => {
            let pattern = Arc::make_mut(pattern);
            substitute([&mut pattern.foreground, &mut pattern.background], given);
        }
        Fill::Picture(picture) => {
            for recolor in &mut Arc::make_mut(picture).recolor {
                if let Recolor::Duotone { dark, light } = recolor {
                    substitute([dark, light], given);
                }
            }
        }
        _ => {}
    }
    fill
}

/// The theme's changes come on top of the reference's own.
fn substitute<'a>(colors: impl IntoIterator<Item = &'a mut Color>, given: Option<&Color>) {
    let Some(given) = given else { return };
    for color in colors.into_iter().filter(|color| color.base == color::OF_REFERENCE) {
        color.base = given.base;
        color.changes.splice(..0, given.changes.iter().take(color::MOST_CHANGES).copied());
    }
}
