//! The formatting of a chart's parts, over what its numbered style gives those that say nothing.
//!
//! The 48 styles are a table. A column sets the series' colours, and a row their outlines and the ground.

use std::sync::Arc;

use kinedeck_model::{
    Channel, Color, ColorChange, ColorRole, Emu, FaceStyle, Fill, Font, LineCap, LineStyle, ParagraphStyle, RunStyle,
    ScriptClass, Style, TextBoxStyle, TextSize,
};

use super::Settings;
use crate::chart::{over, solid_line};
use crate::pptx::drawing::{color, effects, fill, line, run};
use crate::pptx::part::Part;
use crate::pptx::theme::Formats;
use crate::pptx::units::Measure;
use crate::xml::{Element, Walk};

/// In EMU.
const THIN: i64 = 9_525;
const FIRST_ACCENT: usize = ColorRole::Accent1 as usize;

pub struct Looks<'r> {
    part: &'r Part<'r>,
    formats: &'r Formats,
    row: usize,
    column: usize,
    /// The text of the whole chart, with no fill and no line.
    root: Arc<Style>,
    has_text_size: bool,
}

impl<'r> Looks<'r> {
    pub fn new(part: &'r Part<'r>, formats: &'r Formats, space: Element) -> Self {
        let holder = space.child("AlternateContent").child("Fallback").or(Some(space));
        let number = (holder.amount("style").unwrap_or(2.0) as usize).clamp(1, 48) - 1;
        let face = |script| FaceStyle { font: Some(Font::Theme { heading: false, script }), ..FaceStyle::default() };
        let run = RunStyle {
            latin: FaceStyle { size: Some(TextSize::Points(10.0)), ..face(ScriptClass::Latin) },
            east_asian: face(ScriptClass::EastAsian),
            complex: face(ScriptClass::Complex),
            fill: Some(Fill::Solid(Color::theme(if number >= 40 { ColorRole::Light1 } else { ColorRole::Text1 }))),
            ..RunStyle::default()
        };
        let usual = Arc::new(lettered(run));
        let own = text_style(part, space.child("txPr"));
        let has_text_size = own.latin.size.is_some();
        Self { part, formats, row: number / 8, column: number % 8, root: over(lettered(own), &usual), has_text_size }
    }

    /// What an element's `c:spPr` and `c:txPr` say, over `base`.
    pub fn styled(&self, element: Option<Element>, base: Style) -> Arc<Style> {
        self.restyled(element, &Arc::new(base))
    }

    pub fn restyled(&self, element: Option<Element>, base: &Arc<Style>) -> Arc<Style> {
        let (shape, text) = (element.child("spPr"), element.child("txPr"));
        let rich = element.child("tx").child("rich");
        if shape.or(text).or(rich).is_none() {
            return base.clone();
        }
        // An angle out of range asks for the automatic one.
        let rotation = rich.or(text).child("bodyPr").degrees("rot").filter(|degrees| degrees.abs() <= 90.0);
        let own = Style {
            fill: fill::read(self.part, shape),
            line: line::read(self.part, shape.child("ln")),
            effects: effects::read(shape).map(Arc::new),
            text_box: TextBoxStyle { rotation, ..TextBoxStyle::default() },
            ..lettered(text_style(self.part, rich.or(text)))
        };
        over(own, base)
    }

    /// Of an element that is only a line, such as `c:majorGridlines`.
    pub fn line(&self, element: Element, usual: LineStyle) -> LineStyle {
        let own = line::read(self.part, element.child("spPr").child("ln"));
        LineStyle { fill: own.fill.clone().or(usual.fill), width: own.width.or(usual.width), ..own }
    }

    pub fn text(&self) -> Style {
        Style { parent: Some(self.root.clone()), ..Style::default() }
    }

    pub fn title(&self) -> Style {
        let mut style = self.axis_title(false);
        let size = if self.has_text_size { TextSize::Relative(1.2) } else { TextSize::Points(18.0) };
        style.paragraph.run.latin.size = Some(size);
        style
    }

    pub fn axis_title(&self, vertical: bool) -> Style {
        let mut style = self.text();
        style.paragraph.run.latin.weight = self.root.paragraph.run.latin.weight.or(Some(700));
        style.text_box.rotation = vertical.then_some(-90.0);
        style
    }

    pub fn area(&self) -> Style {
        let ground = match self.row {
            4 => Some(ColorRole::Light1),
            5 => Some(ColorRole::Dark1),
            _ => None,
        };
        Style { fill: ground.map(|role| Fill::Solid(Color::theme(role))), ..self.text() }
    }

    pub fn wall(&self) -> Style {
        let color = match (self.row, self.column) {
            (4, 0 | 1) => Some(Color::theme(ColorRole::Dark1).with(ColorChange::Tint(0.2))),
            (4, column) => Some(accent(column - 2).with(ColorChange::Tint(0.2))),
            (5, _) => Some(Color::theme(ColorRole::Dark1).with(ColorChange::Tint(0.95))),
            _ => None,
        };
        Style { fill: color.map(Fill::Solid), ..self.text() }
    }

    /// For axes and gridlines; a smaller `strength` is fainter.
    pub fn rule(&self, strength: f64) -> LineStyle {
        solid_line(Color::theme(ColorRole::Text1).with(ColorChange::Tint(strength)), THIN)
    }

    pub fn ruled(&self) -> Style {
        Style { line: self.rule(0.75), ..self.text() }
    }

    /// Of series or point `index`, out of `count`.
    pub fn color(&self, index: usize, count: usize) -> Color {
        match self.column {
            0 => {
                Color::theme(ColorRole::Dark1).with(ColorChange::Tint([0.885, 0.55, 0.75, 0.985, 0.3, 0.6][index % 6]))
            }
            1 => {
                // Each further round of the six accents is darker or lighter.
                let rounds = [(1.0, 0.0), (0.6, 0.0), (0.8, 0.2), (0.8, 0.0), (0.6, 0.4), (0.5, 0.0), (0.7, 0.3)];
                match rounds[index / 6 % rounds.len()] {
                    (1.0, _) => accent(index),
                    (factor, offset) => (accent(index).with(ColorChange::Multiply(Channel::Luminance, factor)))
                        .with(ColorChange::Add(Channel::Luminance, offset)),
                }
            }
            column => {
                let lightness = 1.4 * (index as f64 + 1.0) / (count.max(index) as f64 + 1.0) - 0.7;
                let change = if lightness < 0.0 { ColorChange::Shade } else { ColorChange::Tint };
                accent(column - 2).with(change((1.0 - lightness.abs()).max(0.0)))
            }
        }
    }

    /// For bars, slices, areas and bubbles.
    pub fn filled(&self, color: &Color) -> Style {
        let intense = self.formats.fill_of(3, color).filter(|_| matches!(self.row, 2 | 3 | 5));
        let line = match self.row {
            1 => solid_line(Color::theme(ColorRole::Light1), THIN),
            4 => solid_line(color.clone().with(ColorChange::Shade(0.5)), THIN),
            _ => LineStyle::default(),
        };
        Style { fill: intense.or(Some(Fill::Solid(color.clone()))), line, ..self.text() }
    }

    pub fn stroked(&self, color: &Color) -> Style {
        let width = THIN * [3, 5, 5, 7, 5, 5][self.row];
        Style { line: LineStyle { cap: Some(LineCap::Round), ..solid_line(color.clone(), width) }, ..self.text() }
    }

    pub fn marker(&self, color: &Color) -> Style {
        Style { line: solid_line(color.clone(), THIN), ..self.filled(color) }
    }

    /// For a bar that shows a negative value by having no colour.
    pub fn inverted(&self, base: &Arc<Style>) -> Arc<Style> {
        let line = LineStyle { width: Some(Emu(THIN)), ..self.rule(1.0) };
        over(Style { fill: Some(Fill::Solid(Color::rgb([255; 3]))), line, ..Style::default() }, base)
    }
}

fn accent(index: usize) -> Color {
    Color::theme(color::ROLES[FIRST_ACCENT + index % 6].1)
}

fn text_style(part: &Part, body: Option<Element>) -> RunStyle {
    run::read(part, body.child("p").child("pPr").child("defRPr"))
}

fn lettered(run: RunStyle) -> Style {
    Style { paragraph: ParagraphStyle { run, ..ParagraphStyle::default() }, ..Style::default() }
}
