//! Spans become clusters of glyphs, in the order of the text, with the places where lines may break.

use std::ops::Range;

use harfrust::Buffer;
use unicode_script::{Script, UnicodeScript};

use super::impress;
use super::spans::{Span, is_blank};
use crate::fonts::{Features, Region, Shaping};

/// Upright Latin letters, one under another, are this far apart in ems.
const STACKED_ADVANCE: f64 = 1.17;

#[derive(Default)]
pub struct ShapedText {
    pub text: String,
    pub spans: Vec<Span>,
    pub clusters: Vec<Cluster>,
    pub glyphs: Vec<ShapedGlyph>,
}

/// The least piece of text that has a place of its own.
pub struct Cluster {
    pub text: Range<usize>,
    pub span: usize,
    pub glyphs: Range<usize>,
    /// Ems.
    pub advance: f64,
    pub kind: ClusterKind,
    pub may_break_after: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClusterKind {
    Ink,
    /// Takes no room at the end of a line, and stretches in justified ones.
    Space,
    Tab,
    LineBreak,
}

/// Placed in ems from the left end of its cluster, with y down.
pub struct ShapedGlyph {
    pub id: u32,
    pub x: f64,
    pub y: f64,
}

/// How an application and a paragraph want text shaped and broken.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// PowerPoint makes no optional ligatures, and breaks no Western word except after a hyphen.
    pub is_impress: bool,
    pub keeps_korean_words: bool,
    pub spaces_scripts: bool,
}

impl ShapedText {
    pub fn new(text: String, spans: Vec<Span>, habits: Habits) -> Self {
        let (clusters, glyphs) = (Vec::with_capacity(text.len()), Vec::with_capacity(text.len()));
        let mut shaped = Self { text, spans: Vec::new(), clusters, glyphs };
        let mut buffer = Buffer::new();
        for (index, span) in spans.iter().enumerate() {
            shaped.shape(index, span, habits.is_impress, &mut buffer);
        }
        shaped.spans = spans;
        shaped.mark_breaks(habits);
        if habits.spaces_scripts {
            impress::space_scripts(&mut shaped);
        }
        shaped
    }

    fn shape(&mut self, index: usize, span: &Span, ligatures: bool, buffer: &mut Buffer) {
        let (look, face) = (&span.look, &span.typeface.face);
        if let Some(formula) = &look.formula {
            let (text, advance, kind) = (span.range.clone(), formula.width, ClusterKind::Ink);
            return self.clusters.push(Cluster {
                text,
                span: index,
                glyphs: 0..0,
                advance,
                kind,
                may_break_after: false,
            });
        }
        let is_cursive = matches!(span.script, Script::Arabic | Script::Syriac | Script::Mongolian);
        let shaping = Shaping {
            script: span.script.as_iso15924_tag().to_be_bytes(),
            language: match look.region {
                Region::Japan => Some("ja"),
                Region::Korea => Some("ko"),
                _ => None,
            },
            right_to_left: span.level % 2 == 1,
            features: Features {
                kerning: span.size >= look.kerning_from && !span.upright,
                ligatures: is_cursive || ligatures && look.letter_spacing == 0.0 && !span.upright,
                vertical: span.upright,
            },
        };
        buffer.clear();
        buffer.push_str(&self.text[span.range.clone()]);
        if is_cursive {
            buffer.set_pre_context(&self.text[..span.range.start]);
            buffer.set_post_context(&self.text[span.range.end..]);
        }
        face.shape(buffer, shaping);
        if shaping.right_to_left {
            buffer.reverse_clusters();
        }

        let across = span.stretch / face.units_per_em;
        let (infos, mut positions) = (buffer.glyph_infos(), buffer.glyph_positions().iter());
        let mut groups = infos.chunk_by(|a, b| a.cluster == b.cluster).peekable();
        while let Some(group) = groups.next() {
            let start = span.range.start + group[0].cluster as usize;
            let end = groups.peek().map_or(span.range.end, |next| span.range.start + next[0].cluster as usize);
            let Some(text) = self.text.get(start..end) else { continue };
            let first = text.chars().next().unwrap_or(' ');
            let kind = match first {
                '\n' => ClusterKind::LineBreak,
                '\t' => ClusterKind::Tab,
                _ if text.chars().all(is_blank) => ClusterKind::Space,
                _ => ClusterKind::Ink,
            };
            let first_glyph = self.glyphs.len();
            let mut pen = 0.0;
            for (info, position) in group.iter().zip(positions.by_ref()) {
                let (x, y) = (f64::from(position.x_offset) * across, f64::from(position.y_offset) / face.units_per_em);
                if kind == ClusterKind::Ink || first == ' ' {
                    self.glyphs.push(ShapedGlyph { id: info.glyph_id, x: pen + x, y: -y });
                }
                pen += f64::from(position.x_advance) * across;
            }
            let natural = if first.is_control() || first == '\u{FFFC}' { 0.0 } else { pen };
            let mut advance = natural;
            if span.upright {
                // The line is turned clockwise later, and each glyph back again, so its width lies along y.
                advance = if natural >= 0.9 { 1.0 } else { STACKED_ADVANCE };
                for glyph in &mut self.glyphs[first_glyph..] {
                    (glyph.x, glyph.y) = (advance / 2.0 + 0.38 + glyph.y, natural / 2.0 - 0.38 - glyph.x);
                }
            } else if text.len() == first.len_utf8() {
                advance = span.asked.original_advance(first, natural);
                self.glyphs[first_glyph..].iter_mut().for_each(|glyph| glyph.x += (advance - natural) / 2.0);
            }
            let glyphs = first_glyph..self.glyphs.len();
            self.clusters.push(Cluster {
                text: start..end,
                span: index,
                glyphs,
                advance,
                kind,
                may_break_after: false,
            });
        }
    }

    fn mark_breaks(&mut self, habits: Habits) {
        let is_korean = |character: Option<char>| {
            character.is_some_and(|letter| letter >= 'ᄀ' && letter.script() == Script::Hangul)
        };
        let mut clusters = self.clusters.iter_mut().peekable();
        for (offset, _) in unicode_linebreak::linebreaks(&self.text) {
            let (before, after) = (self.text[..offset].chars().next_back(), self.text[offset..].chars().next());
            // Both applications keep paths whole.
            let is_in_word = before.is_some_and(|before| !is_blank(before)) && (is_korean(before) || is_korean(after));
            let is_western = |character: Option<char>| {
                character.is_some_and(|own| own < '\u{2000}' && own != '\u{AD}' && !own.is_whitespace())
            };
            let is_joined = !habits.is_impress && is_western(before) && is_western(after) && before != Some('-');
            let is_in_path =
                before == Some('/') && !(habits.is_impress && impress::breaks_after_slash(&self.text[..offset]));
            if is_in_path || is_in_word && habits.keeps_korean_words || is_joined {
                continue;
            }
            while clusters.next_if(|cluster| cluster.text.end < offset).is_some() {}
            if let Some(cluster) = clusters.next_if(|cluster| cluster.text.end == offset) {
                cluster.may_break_after = true;
            }
        }
        if habits.is_impress && self.spans.iter().any(|span| span.look.link.is_some()) {
            impress::keep_links_whole(self);
        }
    }
}
