//! The one resolver of sparse styles: the nearest style that sets a property decides it.

use std::sync::Arc;

use crate::{
    Anchor, Arrowhead, Autofit, CompoundLine, Emu, FaceStyle, Fill, Font, LineCap, LineJoin, LineMeasure, LineStyle,
    Paragraph, ParagraphStyle, RunStyle, ScriptClass, Style, TextBoxStyle, TextFlow, TextRules, TextSize, Theme,
};
use kurbo::Insets;

/// Styles of one kind, nearest first.
pub struct Chain<'a, T>(Vec<&'a T>);

impl<'a, T> Chain<'a, T> {
    pub fn new(styles: impl IntoIterator<Item = &'a T>) -> Self {
        Self(styles.into_iter().collect())
    }

    pub fn get<V>(&self, property: impl Fn(&'a T) -> &'a Option<V>) -> Option<&'a V> {
        self.0.iter().find_map(|style| property(style).as_ref())
    }

    pub fn value<V: Copy + 'a>(&self, property: impl Fn(&'a T) -> Option<V>) -> Option<V> {
        self.0.iter().find_map(|style| property(style))
    }

    /// In points; zero if no style sets it.
    pub fn length(&self, property: impl Fn(&'a T) -> Option<Emu>) -> f64 {
        self.value(property).map_or(0.0, Emu::points)
    }
}

impl<'a> Chain<'a, ParagraphStyle> {
    pub fn of_paragraph(paragraph: &'a Paragraph, style: &'a Style) -> Self {
        let at_level = |style: &'a Style| style.levels.get(usize::from(paragraph.level));
        let inherited = style.chain().flat_map(|style| at_level(style).into_iter().chain([&style.paragraph]));
        Self::new(std::iter::once(&paragraph.style).chain(inherited))
    }

    pub fn of_run(&self, run: &'a RunStyle) -> Chain<'a, RunStyle> {
        Chain::new(std::iter::once(run).chain(self.0.iter().map(|paragraph| &paragraph.run)))
    }
}

/// A [`FaceStyle`] with nothing left to inherit but the theme's fonts.
pub struct FaceChoice<'a> {
    pub font: Option<&'a Font>,
    /// Points.
    pub size: f64,
    pub weight: u16,
    pub italic: bool,
}

impl<'a> Chain<'a, RunStyle> {
    pub fn face(&self, class: ScriptClass) -> FaceChoice<'a> {
        let (inherited, pick): (_, fn(&RunStyle) -> &FaceStyle) = match class {
            ScriptClass::Latin => (FaceChoice { font: None, size: 18.0, weight: 400, italic: false }, |run| &run.latin),
            ScriptClass::EastAsian => (self.face(ScriptClass::Latin), |run| &run.east_asian),
            ScriptClass::Complex => (self.face(ScriptClass::Latin), |run| &run.complex),
        };
        let base = (class == ScriptClass::Latin).then_some(inherited.size);
        let size = self.0.iter().rev().fold(base, |size, run| match pick(run).size {
            Some(TextSize::Points(points)) => Some(points),
            Some(TextSize::Relative(factor)) => size.map(|size| size * factor),
            None => size,
        });
        FaceChoice {
            font: self.get(|run| &pick(run).font).or(inherited.font),
            size: usable_size(size.unwrap_or(inherited.size)),
            weight: self.value(|run| pick(run).weight).unwrap_or(inherited.weight),
            italic: self.value(|run| pick(run).italic).unwrap_or(inherited.italic),
        }
    }
}

impl Font {
    /// `script_code` picks among a theme's fonts. `None` where the name, or the theme's entry, is empty.
    pub fn family(&self, theme: Option<&Theme>, script_code: &str) -> Option<Arc<str>> {
        let name = match self {
            Font::Family(name) => name.clone(),
            Font::Theme { heading, script } => {
                let theme = theme?;
                let fonts = if *heading { &theme.heading_fonts } else { &theme.body_fonts };
                let own = match script {
                    ScriptClass::Latin => &fonts.latin,
                    ScriptClass::EastAsian => &fonts.east_asian,
                    ScriptClass::Complex => &fonts.complex,
                };
                let listed = fonts.by_script.iter().find(|(code, _)| own.is_empty() && code == script_code);
                Arc::from(listed.map_or(own, |(_, family)| family).as_str())
            }
        };
        (!name.is_empty()).then_some(name)
    }
}

/// Keeps a font size within what PowerPoint accepts.
pub fn usable_size(points: f64) -> f64 {
    if points.is_nan() { 18.0 } else { points.clamp(0.1, 4000.0) }
}

/// A line that is drawn.
#[derive(Clone, PartialEq)]
pub struct Line {
    pub fill: Fill,
    /// Points.
    pub width: f64,
    pub dashes: Vec<LineMeasure>,
    pub cap: LineCap,
    pub join: LineJoin,
    pub compound: CompoundLine,
    pub start: Arrowhead,
    pub end: Arrowhead,
}

impl Line {
    /// Its `fill` may be [`Fill::None`].
    pub fn resolve<'a>(styles: impl IntoIterator<Item = &'a LineStyle>) -> Self {
        let chain = Chain::new(styles);
        Self {
            fill: chain.get(|line| &line.fill).cloned().unwrap_or(Fill::None),
            width: chain.value(|line| line.width).map_or(0.75, Emu::points).clamp(0.0, 1584.0),
            dashes: chain.get(|line| &line.dashes).cloned().unwrap_or_default(),
            cap: chain.value(|line| line.cap).unwrap_or(LineCap::Flat),
            join: chain.value(|line| line.join).unwrap_or(LineJoin::Round),
            compound: chain.value(|line| line.compound).unwrap_or(CompoundLine::Single),
            start: chain.get(|line| &line.start).cloned().unwrap_or(Arrowhead::None),
            end: chain.get(|line| &line.end).cloned().unwrap_or(Arrowhead::None),
        }
    }
}

/// A [`TextBoxStyle`] with every value set. Lengths are points.
pub struct TextBox<'a> {
    pub insets: Insets,
    pub vertical_anchor: Anchor,
    pub horizontal_anchor: Anchor,
    pub wrap: bool,
    pub autofit: Autofit,
    pub flow: TextFlow,
    pub rotation: f64,
    pub upright: bool,
    pub columns: usize,
    pub column_gap: f64,
    pub font_independent_spacing: bool,
    pub outer_spacing: bool,
    pub warp: Option<(&'a str, [Option<f64>; 2])>,
}

impl<'a> TextBox<'a> {
    pub fn resolve(style: &'a Style, rules: TextRules) -> Self {
        let chain: Chain<TextBoxStyle> = Chain::new(style.chain().map(|style| &style.text_box));
        let powerpoint = rules == TextRules::PowerPoint;
        let (across, down) = if powerpoint { (7.2, 3.6) } else { (0.0, 0.0) };
        let (columns, column_gap) = chain.value(|own| own.columns).unwrap_or((1, Emu(0)));
        Self {
            insets: Insets::new(
                chain.value(|own| own.insets.left).map_or(across, Emu::points),
                chain.value(|own| own.insets.top).map_or(down, Emu::points),
                chain.value(|own| own.insets.right).map_or(across, Emu::points),
                chain.value(|own| own.insets.bottom).map_or(down, Emu::points),
            ),
            vertical_anchor: chain.value(|own| own.vertical_anchor).unwrap_or(Anchor::Start),
            horizontal_anchor: chain.value(|own| own.horizontal_anchor).unwrap_or(Anchor::Full),
            wrap: chain.value(|own| own.wrap).unwrap_or(true),
            autofit: chain.value(|own| own.autofit).unwrap_or(Autofit::None),
            flow: chain.value(|own| own.flow).unwrap_or(TextFlow::Horizontal),
            rotation: chain.value(|own| own.rotation).filter(|degrees| degrees.is_finite()).unwrap_or(0.0),
            upright: chain.value(|own| own.upright).unwrap_or(false),
            columns: usize::from(columns.clamp(1, 16)),
            column_gap: column_gap.points().max(0.0),
            font_independent_spacing: chain.value(|own| own.font_independent_spacing).unwrap_or(powerpoint),
            outer_spacing: chain.value(|own| own.outer_spacing).unwrap_or(false),
            warp: (style
                .chain()
                .find_map(|style| Some((style.text_box.warp.as_deref()?, style.text_box.warp_adjustments))))
            .filter(|(name, _)| !matches!(*name, "" | "textNoShape")),
        }
    }
}
