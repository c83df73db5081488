//! Divides a paragraph into spans of one font, look, script and direction.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use kinedeck_model::{Case, ScriptClass, TextFlow, Warning};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};

use super::look::{FontChoice, Look};
use crate::context::Context;
use crate::fonts::symbols::{self, Encoding};
use crate::fonts::{self, Region, Typeface};

/// Lower-case letters in small capitals are this share of the size.
const SMALL_CAPITALS: f64 = 0.8;

#[derive(Clone)]
pub struct Span {
    /// Bytes of the paragraph's text.
    pub range: Range<usize>,
    pub look: Arc<Look>,
    /// What the run asks for, which sets the line's height even where another font draws the letters.
    pub asked: Arc<Typeface>,
    pub typeface: Arc<Typeface>,
    /// Points, before autofit.
    pub size: f64,
    /// Times `size`, for superscripts and small capitals.
    pub glyph_scale: f64,
    /// Times the face's own width.
    pub stretch: f64,
    pub script: Script,
    pub class: ScriptClass,
    /// The bidirectional embedding level; odd runs right to left.
    pub level: u8,
    /// Stands upright in vertical text.
    pub upright: bool,
}

/// A stretch of text with one formatting.
pub struct Piece<'a> {
    pub text: &'a str,
    pub look: Arc<Look>,
    /// Gives the font for a class of scripts and an ISO 15924 code.
    pub font: &'a dyn Fn(ScriptClass, &str) -> FontChoice,
    pub symbol_family: Option<Arc<str>>,
}

pub struct SpanBuilder<'a> {
    /// One character for each of the source's, as shown.
    pub text: String,
    spans: Vec<Span>,
    flow: TextFlow,
    class: ScriptClass,
    script: Script,
    /// By the advice that they get.
    missing: BTreeMap<&'static str, String>,
    context: Context<'a>,
}

impl<'a> SpanBuilder<'a> {
    pub fn new(flow: TextFlow, context: Context<'a>) -> Self {
        let (class, script) = (ScriptClass::Latin, Script::Latin);
        Self { text: String::new(), spans: Vec::new(), flow, class, script, missing: BTreeMap::new(), context }
    }

    pub fn push(&mut self, piece: &Piece) {
        let look = &piece.look;
        let by_letters = || {
            piece
                .text
                .chars()
                .map(|character| Region::of_script(script_of(character)))
                .fold(Region::Unknown, Region::or)
        };
        let region = if piece.text.is_ascii() { look.region } else { look.region.or(by_letters()) };
        let mut chosen: [Option<(FontChoice, Arc<Typeface>)>; 3] = Default::default();
        let mut characters = piece.text.chars().peekable();
        while let Some(source) = characters.next() {
            let own_script = script_of(source);
            if !matches!(own_script, Script::Common | Script::Inherited | Script::Unknown) {
                self.script = own_script;
            }
            self.class = self.class_of(source, own_script, look.region);
            let (choice, asked) = chosen[self.class as usize].get_or_insert_with(|| {
                let code =
                    if self.class == ScriptClass::EastAsian { region.script_code() } else { self.script.short_name() };
                let choice = (piece.font)(self.class, code);
                let typeface = typeface(&choice, self.context);
                (choice, typeface)
            });
            let symbolic = piece.symbol_family.as_ref().filter(|_| is_symbol_code(source) && asked.encoding.is_none());
            let symbolic =
                symbolic.map(|family| typeface(&FontChoice { family: family.clone(), ..choice.clone() }, self.context));
            let asked = symbolic.as_ref().unwrap_or(asked);

            let cased = self.cased(source, look.case);
            let is_small = look.case == Case::SmallCaps && cased != source;
            let is_joined = own_script == Script::Inherited || self.text.ends_with('\u{200D}');
            let (shown, typeface) = match self.spans.last().filter(|_| is_joined) {
                Some(last) => (cased, last.typeface.clone()),
                None => {
                    let hint =
                        if self.class == ScriptClass::EastAsian { asked.region.or(region) } else { Region::Unknown };
                    self.cover(cased, characters.peek() == Some(&'\u{FE0F}'), asked, choice, hint)
                }
            };
            let start = self.text.len();
            self.text.push(shown);
            let glyph_scale = look.baseline.scale * if is_small { SMALL_CAPITALS } else { 1.0 };
            let upright = match self.flow {
                TextFlow::Stacked => true,
                TextFlow::EastAsianVertical => self.class == ScriptClass::EastAsian,
                _ => false,
            };
            let (size, script) = (choice.size, self.script);
            match self.spans.last_mut() {
                Some(last)
                    if Arc::ptr_eq(&last.look, look)
                        && Arc::ptr_eq(&last.typeface, &typeface)
                        && Arc::ptr_eq(&last.asked, asked)
                        && (last.class == self.class || !self.context.is_impress())
                        && (last.size, last.glyph_scale, last.script, last.upright)
                            == (size, glyph_scale, script, upright) =>
                {
                    last.range.end = self.text.len();
                }
                _ => {
                    let (range, look, asked) = (start..self.text.len(), look.clone(), asked.clone());
                    let is_borrowed = !Arc::ptr_eq(&asked, &typeface) && !upright && !self.context.is_impress();
                    let stretch = typeface.stretch * if is_borrowed { asked.narrowing(script) } else { 1.0 };
                    self.spans.push(Span {
                        range,
                        look,
                        asked,
                        typeface,
                        size,
                        glyph_scale,
                        stretch,
                        script,
                        class: self.class,
                        level: 0,
                        upright,
                    });
                }
            }
        }
    }

    /// Spaces, marks and shared punctuation have no script, and take their font from what is around them.
    fn class_of(&self, character: char, script: Script, language: Region) -> ScriptClass {
        let impress = self.context.is_impress();
        match (character, script) {
            (_, Script::Inherited) => self.class,
            (' ' | '\u{A0}' | '\t' | '\n', _) if impress || self.class == ScriptClass::Complex => self.class,
            (_, Script::Latin | Script::Greek | Script::Cyrillic) if character < '\u{FF00}' => ScriptClass::Latin,
            ('\0'..='\u{1FFF}', Script::Common) | (_, Script::Armenian | Script::Georgian) => ScriptClass::Latin,
            ('\u{2E80}'..='\u{33FF}' | '\u{FE30}'..='\u{FE4F}' | '\u{FF00}'..='\u{FFEF}', _) => ScriptClass::EastAsian,
            (_, Script::Han | Script::Hiragana | Script::Katakana | Script::Hangul | Script::Yi) => {
                ScriptClass::EastAsian
            }
            (_, Script::Common) if impress => self.class,
            ('\u{2000}'..='\u{27FF}', Script::Common) if language != Region::Unknown => ScriptClass::EastAsian,
            (_, Script::Common | Script::Unknown) => ScriptClass::Latin,
            _ => ScriptClass::Complex,
        }
    }

    /// Keeps letters whose other case is several, so that offsets stay those of the source.
    fn cased(&self, character: char, case: Case) -> char {
        let single = |mut letters: Box<dyn ExactSizeIterator<Item = char>>| {
            if letters.len() == 1 { letters.next().unwrap_or(character) } else { character }
        };
        let starts_word = || self.text.chars().next_back().is_none_or(char::is_whitespace);
        match case {
            Case::Upper | Case::SmallCaps => single(Box::new(character.to_uppercase())),
            Case::Title if starts_word() => single(Box::new(character.to_uppercase())),
            Case::Lower => single(Box::new(character.to_lowercase())),
            Case::Title | Case::AsTyped => character,
        }
    }

    /// The character to show, and the font that has it.
    fn cover(
        &mut self,
        source: char,
        as_emoji: bool,
        asked: &Arc<Typeface>,
        choice: &FontChoice,
        region: Region,
    ) -> (char, Arc<Typeface>) {
        let character = match (source, asked.encoding) {
            ('\u{B}' | '\r' | '\u{2028}' | '\u{2029}', _) => '\n',
            (_, Some(encoding)) => encoding.translate(source).unwrap_or(source),
            _ => source,
        };
        let fonts = &self.context.setting.fonts;
        let emoji = as_emoji.then(|| fonts.fallback('😀', choice.want, Region::Unknown)).flatten();
        if let Some(emoji) = emoji.filter(|emoji| emoji.face.covers(character)) {
            return (character, emoji);
        }
        // Arrows and dots are full width in the East Asian family that a Western one stands in for.
        let is_wide = asked.region != Region::Unknown && region != Region::Unknown && asked.substitute.is_some();
        if is_wide
            && matches!(character, '…' | '←'..='⯿')
            && !self.context.is_impress()
            && let Some(wide) = fonts.fallback(character, choice.want, region)
        {
            return (character, wide);
        }
        let find = |character: char| match asked.face.covers(character) {
            true => Some((character, asked.clone())),
            // An embedded font may hold only the letters that the deck had when it was saved.
            false => {
                let stand_in =
                    Some(fonts.typeface(&choice.family, choice.want)).filter(|own| own.face.covers(character));
                Some((
                    character,
                    stand_in.or_else(|| fonts.fallback(character, asked.want.unwrap_or(choice.want), region))?,
                ))
            }
        };
        if is_blank(character) && !matches!(character, ' ' | '\u{3000}') {
            return (character, asked.clone());
        }
        // A symbol code in a font that is not symbolic: both applications show it in Wingdings.
        let guessed =
            Some(character).filter(|code| is_symbol_code(*code)).and_then(|code| Encoding::Wingdings.translate(code));
        let character = if asked.face.covers(character) { character } else { guessed.unwrap_or(character) };
        find(character).or_else(|| find(symbols::look_alike(character)?)).unwrap_or_else(|| {
            if !is_blank(character) {
                let listed = self.missing.entry(fonts::advice(character)).or_default();
                if listed.chars().count() < 8 && !listed.contains(character) {
                    listed.push(character);
                }
            }
            (character, asked.clone())
        })
    }

    /// Whether every character so far has a glyph.
    pub fn is_covered(&self) -> bool {
        self.missing.is_empty()
    }

    /// Splits the spans where the direction changes, and reports the characters that no font has.
    pub fn finish(self, right_to_left: bool) -> (String, Vec<Span>) {
        for (advice, characters) in &self.missing {
            let message = format!("no font has the characters {characters:?}; install {advice}");
            self.context.warn(Warning::dropped("missing-glyph", message));
        }
        if !right_to_left && self.text.chars().all(|character| character < '\u{590}') {
            return (self.text, self.spans);
        }
        let base = if right_to_left { Level::rtl() } else { Level::ltr() };
        let levels = ParagraphBidiInfo::new(&self.text, Some(base)).levels;
        let mut spans = Vec::with_capacity(self.spans.len());
        for span in &self.spans {
            let mut start = span.range.start;
            for same in levels[span.range.clone()].chunk_by(PartialEq::eq) {
                spans.push(Span { range: start..start + same.len(), level: same[0].number(), ..span.clone() });
                start += same.len();
            }
        }
        (self.text, spans)
    }
}

/// Finds the font, and records it if it is a stand-in.
pub fn typeface(choice: &FontChoice, context: Context) -> Arc<Typeface> {
    let typeface = choice.typeface(context);
    if let Some(used) = &typeface.substitute {
        let substitutions = &mut context.report.borrow_mut().substitutions;
        if !substitutions.iter().take(64).any(|(asked, _)| **asked == *choice.family) {
            substitutions.insert((choice.family.to_string(), used.clone()));
        }
    }
    typeface
}

fn script_of(character: char) -> Script {
    match character {
        'a'..='z' | 'A'..='Z' => Script::Latin,
        '\0'..='\x7F' => Script::Common,
        _ => character.script(),
    }
}

fn is_symbol_code(character: char) -> bool {
    ('\u{F020}'..='\u{F0FF}').contains(&character)
}

/// Spaces and controls, which have no ink in any font.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(character, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFC}')
}
