//! Text and its sparse formatting: `None` inherits.

use std::sync::Arc;

use crate::{Action, Color, Effects, Emu, Fill, LineStyle, Media, Origin, Shadow, Sides, Solid};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paragraph {
    pub origin: Option<Origin>,
    /// Outline level, from 0.
    pub level: u8,
    pub style: ParagraphStyle,
    pub runs: Vec<Run>,
    /// Sizes the paragraph when it is empty.
    pub end_style: RunStyle,
}

impl Paragraph {
    pub fn plain_text(&self) -> String {
        self.runs.iter().map(|run| run.text.as_str()).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub origin: Option<Origin>,
    /// `\n` breaks the line and `\t` is a tab. For a field, the text that was last saved.
    pub text: String,
    pub field: Option<Field>,
    pub style: RunStyle,
    pub link: Option<Action>,
    /// MathML that is shown instead of `text`, which then holds its characters.
    pub equation: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    SlideNumber,
    SlideCount,
    SlideName,
    /// These three show the slide's [`crate::Footers`].
    Header,
    Footer,
    DateTime,
    /// Shown as saved, so that output never depends on the clock or the file's name.
    Saved,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ParagraphStyle {
    pub align: Option<Align>,
    pub right_to_left: Option<bool>,
    /// From the side on which lines start.
    pub indent: Option<Emu>,
    pub end_indent: Option<Emu>,
    /// Where the first line, or its bullet, starts, relative to `indent`.
    pub first_line_indent: Option<Emu>,
    pub line_spacing: Option<LineSpacing>,
    pub space_before: Option<Spacing>,
    pub space_after: Option<Spacing>,
    pub tab_stops: Option<Vec<(Emu, TabAlign)>>,
    pub tab_interval: Option<Emu>,
    /// Lines may break inside Korean words.
    pub breaks_korean_words: Option<bool>,
    /// An East Asian comma or full stop may pass the end of the line.
    pub hanging_punctuation: Option<bool>,
    /// A thin space parts East Asian text from the other scripts. Impress does so unless it is told not to.
    pub spaces_scripts: Option<bool>,
    pub bullet: BulletStyle,
    /// Defaults for the paragraph's runs.
    pub run: RunStyle,
}

/// `Start` is the left in left-to-right paragraphs and the right in the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Start,
    End,
    Left,
    Center,
    Right,
    Justify,
    Distribute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TabAlign {
    Left,
    Center,
    Right,
    Decimal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineSpacing {
    /// 1 is single spacing.
    Lines(f64),
    Exactly(Emu),
    AtLeast(Emu),
    Leading(Emu),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    Lines(f64),
    Length(Emu),
}

/// `Some(None)` in `color` and `font` follows the paragraph's first run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BulletStyle {
    pub mark: Option<Bullet>,
    pub color: Option<Option<Color>>,
    pub font: Option<Option<Font>>,
    pub size: Option<TextSize>,
    /// The least distance from its start to the text. With none, the text starts at the indent.
    pub room: Option<Emu>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Bullet {
    None,
    Text(String),
    /// Counts consecutive paragraphs of one level and numbering; `restart` begins again at `start`.
    Number {
        numerals: Numerals,
        prefix: String,
        suffix: String,
        start: u32,
        restart: bool,
    },
    /// Without a `size`, it is as tall as a text bullet.
    Picture {
        media: Arc<Media>,
        size: Option<(Emu, Emu)>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numerals {
    Arabic,
    FullWidthArabic,
    Circled,
    LowerLatin,
    UpperLatin,
    LowerRoman,
    UpperRoman,
    Chinese,
    Hebrew,
    ArabicLetters,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextSize {
    Points(f64),
    /// Times the inherited size; for a bullet, times the size of its text.
    Relative(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Font {
    Family(Arc<str>),
    Theme { heading: bool, script: ScriptClass },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptClass {
    Latin,
    EastAsian,
    Complex,
}

/// The properties that may differ by [`ScriptClass`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FaceStyle {
    pub font: Option<Font>,
    pub size: Option<TextSize>,
    /// 400 is regular and 700 bold.
    pub weight: Option<u16>,
    pub italic: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunStyle {
    pub latin: FaceStyle,
    /// What no style in the chain sets here or in `complex` comes from `latin`.
    pub east_asian: FaceStyle,
    pub complex: FaceStyle,
    /// For private-use characters from U+F020 to U+F0FF.
    pub symbol_font: Option<Font>,
    pub fill: Option<Fill>,
    pub outline: Option<Arc<LineStyle>>,
    pub highlight: Option<Option<Color>>,
    pub underline: Option<TextLine>,
    pub underline_color: Option<Option<Color>>,
    pub strike: Option<TextLine>,
    pub baseline: Option<Baseline>,
    pub case: Option<Case>,
    pub letter_spacing: Option<Emu>,
    /// Pairs are kerned from this size in points up; infinite for never.
    pub kerning_from: Option<f64>,
    pub shadow: Option<TextShadow>,
    /// Glow, reflection, inner shadow and soft edge. The outer shadow is `shadow`.
    pub effects: Option<Arc<Effects>>,
    /// A link is drawn in the run's own colour, rather than in the colour of links.
    pub link_keeps_color: Option<bool>,
    /// A BCP 47 tag.
    pub language: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextLine {
    None,
    Single,
    Double,
    Heavy,
    Dotted,
    Dashed,
    Wavy,
}

/// Superscript and subscript, both as fractions of the font size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Baseline {
    pub rise: f64,
    pub scale: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    AsTyped,
    Upper,
    Lower,
    Title,
    SmallCaps,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TextShadow {
    None,
    /// A hard shadow whose offset and colour follow from the text's size and colour.
    Automatic,
    Custom(Arc<Shadow>),
}

/// How text sits in its shape.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextBoxStyle {
    pub insets: Sides<Option<Emu>>,
    pub vertical_anchor: Option<Anchor>,
    /// Where the block of text, as wide as its longest line, sits. `Full` gives it the whole width.
    pub horizontal_anchor: Option<Anchor>,
    pub wrap: Option<bool>,
    pub autofit: Option<Autofit>,
    pub flow: Option<TextFlow>,
    /// Degrees clockwise, on top of the shape's own.
    pub rotation: Option<f64>,
    /// Stays level when the shape turns.
    pub upright: Option<bool>,
    /// Their number and the gap between them.
    pub columns: Option<(u16, Emu)>,
    /// Whether single spacing is 1.2 times the font size whatever the font, rather than the font's own line height.
    pub font_independent_spacing: Option<bool>,
    /// Whether the first paragraph's space before and the last one's space after count.
    pub outer_spacing: Option<bool>,
    /// The name of a DrawingML text warp, such as `textArchUp`; empty for none.
    pub warp: Option<String>,
    /// The warp's first and second handles in DrawingML's units, where they have been moved.
    pub warp_adjustments: [Option<f64>; 2],
    /// Of the text alone.
    pub solid: Option<Arc<Solid>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Autofit {
    None,
    /// The shape grows to hold its text; the saved size is the least.
    Grow {
        width: bool,
        height: bool,
    },
    /// The shape was last sized to its text when saved, and keeps that size until the text is edited.
    GrownWhenSaved,
    /// The fractions that the authoring application worked out and saved.
    Shrunk {
        font_scale: f64,
        spacing_reduction: f64,
    },
    /// The file holds no scale: find the largest that fits.
    Shrink,
    /// The text is stretched to fill the shape.
    Stretch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextFlow {
    Horizontal,
    /// Turned 90 degrees clockwise.
    Down,
    /// Turned 90 degrees anticlockwise.
    Up,
    /// As `Down`, with East Asian letters upright.
    EastAsianVertical,
    /// Upright letters, one under another.
    Stacked,
}

/// Whose habits text follows where the file formats leave room: spacing, bullets, link colours and autofit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextRules {
    #[default]
    PowerPoint,
    Impress,
}
