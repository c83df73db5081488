//! Text, with its styles resolved and Impress's habits spelt out, less what it inherits in the new file.

use kinedeck_model::resolve::color::is_dark;
use kinedeck_model::resolve::{Chain, Palette};
use kinedeck_model::{
    Align, BaseColor, Baseline, Bullet, BulletStyle, Case, Color, Emu, FaceStyle, Field, Fill, Footers, LineSpacing,
    Paragraph, ParagraphStyle, Run, RunStyle, ScriptClass, Spacing, Style, TabAlign, TextLine, TextShadow, TextSize,
};

use crate::pptx::drawing::run::SCRIPT_SCALE;
use crate::pptx::drawing::style::LEVELS;
use crate::pptx::write::flatten::{self, Differing};

/// A picture bullet of 100% is this share of the font size high.
const PICTURE_HEIGHT: f64 = 0.7;
/// How much further in each level stands that a master says nothing of.
const LEVEL_STEP: Emu = Emu(432_000);

/// What the text of one shape or cell is set in.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub style: &'a Style,
    pub footers: &'a Footers,
    pub palette: Palette,
    pub is_on_dark: bool,
    /// What autofit shrinks it by.
    pub font_scale: f64,
}

/// What holds in both applications where nothing is said.
fn unsaid() -> ParagraphStyle {
    let none = Some(Spacing::Length(Emu(0)));
    ParagraphStyle {
        align: Some(Align::Left),
        right_to_left: Some(false),
        end_indent: Some(Emu(0)),
        first_line_indent: Some(Emu(0)),
        line_spacing: Some(LineSpacing::Lines(1.0)),
        space_before: none,
        space_after: none,
        tab_stops: Some(Vec::new()),
        bullet: BulletStyle {
            mark: Some(Bullet::None),
            color: Some(None),
            font: Some(None),
            size: Some(TextSize::Relative(1.0)),
            room: None,
        },
        run: RunStyle {
            latin: FaceStyle { weight: Some(400), italic: Some(false), ..FaceStyle::default() },
            underline: Some(TextLine::None),
            strike: Some(TextLine::None),
            baseline: Some(Baseline { rise: 0.0, scale: 1.0 }),
            case: Some(Case::AsTyped),
            letter_spacing: Some(Emu(0)),
            shadow: Some(TextShadow::None),
            ..RunStyle::default()
        },
        ..ParagraphStyle::default()
    }
}

/// What text outside placeholders need not say.
pub fn deck_defaults() -> Style {
    Style { levels: vec![unsaid(); LEVELS.len()], ..Style::default() }
}

/// Notes keep their emphasis and their links, and otherwise take the look of the notes page.
pub fn notes(paragraphs: &[Paragraph]) -> Vec<Paragraph> {
    let run = |run: &Run| {
        let latin =
            FaceStyle { weight: run.style.latin.weight, italic: run.style.latin.italic, ..FaceStyle::default() };
        Run {
            origin: None,
            style: RunStyle { latin, underline: run.style.underline, ..RunStyle::default() },
            ..run.clone()
        }
    };
    let paragraph = |own: &Paragraph| Paragraph {
        level: own.level,
        runs: own.runs.iter().map(run).collect(),
        ..Paragraph::default()
    };
    paragraphs.iter().map(paragraph).collect()
}

impl Setting<'_> {
    /// The styles of a master's placeholder, from the first paragraph that it has at each level.
    pub fn levels(&self, text: &[Paragraph], depth: usize) -> Vec<ParagraphStyle> {
        let mut levels: Vec<ParagraphStyle> = Vec::new();
        for level in 0..depth as u8 {
            let sample = text.iter().find(|paragraph| paragraph.level == level);
            levels.push(match (sample, levels.last()) {
                (None, Some(above)) => {
                    ParagraphStyle { indent: above.indent.map(|indent| Emu(indent.0 + LEVEL_STEP.0)), ..above.clone() }
                }
                _ => {
                    let paragraph = self.resolved(sample.unwrap_or(&Paragraph::default()));
                    let run = paragraph.runs.first().map_or(&paragraph.end_style, |run| &run.style);
                    ParagraphStyle {
                        run: RunStyle { highlight: None, outline: None, ..run.clone() },
                        ..paragraph.style
                    }
                }
            });
        }
        levels
    }

    /// `inherited` is by level.
    pub fn paragraphs(&self, text: &[Paragraph], inherited: &[ParagraphStyle]) -> Vec<Paragraph> {
        // PowerPoint goes on with a list only while its items name the same first number.
        let mut restarts = [None; LEVELS.len()];
        let adapt = |paragraph| {
            let mut paragraph = self.resolved(paragraph);
            let level = usize::from(paragraph.level);
            restarts[level + 1..].fill(None);
            match &mut paragraph.style.bullet.mark {
                Some(Bullet::Number { start, restart: true, .. }) => restarts[level] = Some(*start),
                Some(Bullet::Number { start, .. }) => *start = restarts[level].unwrap_or(*start),
                _ => restarts[level] = None,
            }
            if let Some(inherited) = inherited.get(level) {
                paragraph.style = flatten::paragraph_by::<Differing>(&paragraph.style, inherited);
                for style in paragraph.runs.iter_mut().map(|run| &mut run.style).chain([&mut paragraph.end_style]) {
                    *style = flatten::run_by::<Differing>(style, &inherited.run);
                }
            }
            paragraph
        };
        text.iter().map(adapt).collect()
    }

    /// With every value on the paragraph or on its runs.
    fn resolved(&self, paragraph: &Paragraph) -> Paragraph {
        let depth = usize::from(paragraph.level) + 1;
        let inherited = flatten::style(self.style, depth).levels.pop().unwrap_or_default();
        let own = flatten::paragraph(&paragraph.style, &inherited);
        let mut style = flatten::paragraph(&own, &unsaid());
        let chain = Chain::of_paragraph(paragraph, self.style);
        let run_style =
            |run: &RunStyle, class| self.run_style(flatten::run(run, &style.run), &chain.of_run(run), class);
        let mut runs = Vec::new();
        for run in &paragraph.runs {
            let (text, field) = match run.field {
                Some(Field::Header) => (&self.footers.header, None),
                Some(Field::Footer) => (&self.footers.footer, None),
                Some(Field::DateTime) => (&self.footers.date_time, None),
                field => (&run.text, field),
            };
            let first = runs.len();
            for (piece, class) in by_script(text) {
                let style = run_style(&run.style, class);
                match &mut runs[first..] {
                    [.., Run { text, style: last, .. }] if *last == style || field.is_some() => text.push_str(piece),
                    _ => runs.push(Run { origin: None, text: piece.into(), field, style, ..run.clone() }),
                }
            }
        }
        let end_style =
            if runs.is_empty() { run_style(&paragraph.end_style, ScriptClass::Latin) } else { RunStyle::default() };

        let is_reversed = style.right_to_left == Some(true);
        style.align = Some(match (own.align.unwrap_or(Align::Start), is_reversed) {
            (Align::Start, false) | (Align::End, true) => Align::Left,
            (Align::Start, true) | (Align::End, false) => Align::Right,
            (other, _) => other,
        });
        let size = paragraph.runs.first().map(|run| chain.of_run(&run.style).face(ScriptClass::Latin).size);
        self.adapt_bullet(&mut style.bullet, size);
        self.adapt_lengths(&mut style, paragraph.runs.iter().any(|run| run.text.contains('\t')));
        let level = paragraph.level.min(LEVELS.len() as u8 - 1);
        Paragraph { origin: None, level, style: ParagraphStyle { run: RunStyle::default(), ..style }, runs, end_style }
    }

    fn scaled(&self, length: Emu) -> Emu {
        Emu((length.0 as f64 * self.font_scale).round() as i64)
    }

    fn adapt_bullet(&self, bullet: &mut BulletStyle, text_size: Option<f64>) {
        bullet.size = match (&bullet.mark, bullet.size, text_size) {
            (Some(Bullet::Picture { size: Some((_, height)), .. }), _, Some(points)) => {
                Some(TextSize::Relative(height.points() / (points * PICTURE_HEIGHT)))
            }
            (_, Some(TextSize::Points(points)), _) => Some(TextSize::Points(points * self.font_scale)),
            (_, other, _) => other,
        };
        if let Some(Some(color)) = &mut bullet.color {
            settle(color, self.is_on_dark);
        }
    }

    /// Impress counts tabs from the indent, and PowerPoint from the side of the box.
    fn adapt_lengths(&self, style: &mut ParagraphStyle, has_tabs: bool) {
        let indent = style.indent.unwrap_or_default();
        let mut stops = style.tab_stops.take().filter(|_| has_tabs).unwrap_or_default();
        if let Some(interval) =
            style.tab_interval.filter(|interval| has_tabs && interval.0 > 0 && indent.0 % interval.0 != 0)
        {
            let next = stops.iter().map(|(at, _)| at.0 / interval.0 + 1).max().unwrap_or(1);
            stops.extend((next..next + 24).map(|count| (Emu(count.saturating_mul(interval.0)), TabAlign::Left)));
        }
        style.tab_stops = Some(
            stops.into_iter().map(|(at, align)| (self.scaled(Emu(at.0.saturating_add(indent.0))), align)).collect(),
        );
        style.indent = Some(indent);
        let lengths = [&mut style.indent, &mut style.end_indent, &mut style.first_line_indent, &mut style.tab_interval];
        lengths.into_iter().flatten().for_each(|length| *length = self.scaled(*length));
        for spacing in [&mut style.space_before, &mut style.space_after] {
            if let Some(Spacing::Length(length)) = spacing {
                *length = self.scaled(*length);
            }
        }
        if let Some(LineSpacing::Exactly(length)) = &mut style.line_spacing {
            *length = self.scaled(*length);
        }
    }

    /// PowerPoint has one size, weight and slant for all scripts, and one size for superscripts.
    fn run_style(&self, mut style: RunStyle, chain: &Chain<RunStyle>, class: ScriptClass) -> RunStyle {
        let face = chain.face(class);
        let Baseline { rise, scale } = style.baseline.unwrap_or(Baseline { rise: 0.0, scale: 1.0 });
        let (usual_scale, scale) = (if rise == 0.0 { 1.0 } else { SCRIPT_SCALE }, scale.clamp(0.01, 10.0));
        style.baseline = Some(Baseline { rise: rise * usual_scale / scale, scale: usual_scale });
        let points = (face.size * self.font_scale * scale / usual_scale * 100.0).round() / 100.0;
        style.latin = FaceStyle {
            size: Some(TextSize::Points(points)),
            weight: Some(if face.weight >= 600 { 700 } else { 400 }),
            italic: Some(face.italic),
            ..style.latin
        };
        for other in [&mut style.east_asian, &mut style.complex] {
            *other = FaceStyle { font: other.font.take().or(style.latin.font.clone()), ..FaceStyle::default() };
        }
        let highlight = style.highlight.as_ref().and_then(Option::as_ref);
        let is_on_dark = highlight.map_or(self.is_on_dark, |color| is_dark(self.palette.resolve(color)));
        if let Fill::Solid(color) =
            style.fill.get_or_insert(Fill::Solid(Color { base: BaseColor::Automatic, changes: Vec::new() }))
        {
            settle(color, is_on_dark);
        }
        style
    }
}

fn settle(color: &mut Color, is_on_dark: bool) {
    if color.base == BaseColor::Automatic {
        color.base = BaseColor::Rgb([if is_on_dark { 255 } else { 0 }; 3]);
    }
}

/// At least one piece. Spaces and signs go with what is before them.
fn by_script(text: &str) -> Vec<(&str, ScriptClass)> {
    let class_of = |letter: char| match letter {
        '\u{590}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFE}' => {
            Some(ScriptClass::Complex)
        }
        '\u{1100}'..='\u{11FF}' | '\u{2E80}'..='\u{D7FF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FFEF}' => {
            Some(ScriptClass::EastAsian)
        }
        '!'..='\u{58F}' => Some(ScriptClass::Latin),
        _ => None,
    };
    let (mut pieces, mut start) = (Vec::new(), 0);
    let mut class = text.chars().find_map(class_of).unwrap_or(ScriptClass::Latin);
    for (at, letter) in text.char_indices() {
        if let Some(next) = class_of(letter).filter(|next| *next != class) {
            pieces.push((&text[start..at], class));
            (start, class) = (at, next);
        }
    }
    pieces.push((&text[start..], class));
    pieces
}
