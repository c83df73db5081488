//! Fonts and text records.

use std::fmt::Write;

use kinedeck_picture::kurbo::Affine;

use super::stream::Stream;

/// Characters. The name is repeated for each text record, so a huge one would multiply.
const LONGEST_FAMILY: usize = 128;

const UNICODE: u16 = 0xffff;
const SEMIBOLD: u16 = 7;

/// How a text record spaces its letters.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    Natural,
    Listed,
    Stretched,
}

#[derive(Clone, Default)]
pub struct Font {
    family: String,
    height: f64,
    wide_strings: bool,
    bold: bool,
    italic: bool,
    underlined: bool,
    /// Degrees anticlockwise.
    angle: f64,
}

impl Font {
    pub fn read(record: &mut Stream) -> Option<Self> {
        let mut block = record.block()?;
        let (families, _style, size) = (block.byte_string()?, block.byte_string()?, block.size()?);
        let [charset, _, _, weight, underline, _, slant, _, _, tenths] = block.code_units(10)?.try_into().ok()?;
        Some(Self {
            family: families.split(';').next()?.replace(['\'', '\\'], "").chars().take(LONGEST_FAMILY).collect(),
            height: size.height.abs(),
            wide_strings: charset == UNICODE,
            bold: weight >= SEMIBOLD,
            italic: matches!(slant, 1 | 2),
            underlined: !matches!(underline, 0 | 4),
            angle: f64::from(tenths.cast_signed()) / 10.0,
        })
    }

    /// The record as a `text` element. `align` is 0 for the top of the line, 1 for its baseline and 2 for its bottom.
    pub fn text(&self, record: &mut Stream, spacing: Spacing, map: Affine, color: &str, align: u16) -> Option<String> {
        let origin = record.point()?;
        let mut units = if self.wide_strings {
            record.long().and_then(|count| record.code_units(count as usize))?
        } else {
            record.byte_string()?.encode_utf16().collect()
        };
        let width = if spacing == Spacing::Stretched { record.number()? } else { 0.0 };
        let (start, count) = (record.word()?, record.word()?);
        let listed = if spacing == Spacing::Listed { record.long()? } else { 0 };
        let ends = (0..listed).map(|_| record.number()).collect::<Option<Vec<_>>>()?;
        if record.version >= 2 {
            units = record.word().and_then(|count| record.code_units(count.into()))?;
        }
        let units: Vec<_> = units.into_iter().skip(start.into()).take(count.into()).collect();
        let text = escaped(&String::from_utf16_lossy(&units));

        let placement = super::player::matrix(map * Affine::translate(origin.to_vec2()));
        let baseline = [0.9, 0.0, -0.21].get(usize::from(align)).map_or(0.0, |ems| ems * self.height);
        let (family, height, angle) = (escaped(&self.family), self.height, -self.angle);
        let mut element = format!(
            r#"<text xml:space="preserve" transform="{placement} rotate({angle})" y="{baseline}" fill="{color}" font-family="'{family}'" font-size="{height}""#
        );
        let styles = [
            (self.bold, r#" font-weight="bold""#),
            (self.italic, r#" font-style="italic""#),
            (self.underlined, r#" text-decoration="underline""#),
        ];
        element.extend(styles.iter().filter(|(on, _)| *on).map(|(_, attribute)| *attribute));
        // Fitting the whole run, rather than placing each letter, keeps shaping and reads well in a stand-in font.
        let length = ends.last().copied().unwrap_or(width);
        if length > 0.0 && units.len() > 1 {
            write!(element, r#" textLength="{length}" lengthAdjust="spacingAndGlyphs""#).ok()?;
        }
        Some(format!("{element}>{text}</text>"))
    }
}

fn escaped(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;"))
        .replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), " ")
}
