//! The bullet and the indents that a list style gives a paragraph.

use kinedeck_model::{Bullet, BulletStyle, Emu, Fill, Numerals, Paragraph, ParagraphStyle, Style, TextSize};

use super::page::PageReader;
use super::text_style;
use super::values::{Properties, Values};
use crate::xml::{Element, Walk};

/// Where a paragraph stands in a list.
#[derive(Clone, Copy)]
pub struct ListPlace<'a> {
    pub style: Option<Element<'a>>,
    pub level: u8,
    /// The `text:list-item` that the paragraph opens. Headers and an item's further paragraphs have no bullet.
    pub item: Option<Element<'a>>,
}

impl PageReader<'_> {
    /// The bullets and indents that text typed into an empty outline gets, by level.
    pub fn list_levels(&mut self, shape: &Style, lineage: &[Element]) -> Vec<ParagraphStyle> {
        let style = Properties::of(lineage, "graphic-properties").child("list-style");
        let level = |level| {
            let mut paragraph = Paragraph::default();
            self.apply_list(&mut paragraph, ListPlace { style, level, item: style }, shape);
            paragraph.style
        };
        (0..=super::text::DEEPEST_LEVEL).map(level).collect()
    }

    pub fn apply_list(&mut self, paragraph: &mut Paragraph, place: ListPlace, shape: &Style) {
        paragraph.level = place.level;
        let level =
            place.style.elements().find(|level| level.value::<u16>("level") == Some(u16::from(place.level) + 1));
        let bullet = place.item.zip(level).map(|(item, level)| self.bullet(level, item)).unwrap_or_default();
        let has_bullet = !matches!(bullet.mark, None | Some(Bullet::None));

        // The list's indents add to the paragraph's own.
        let inherited =
            shape.chain().flat_map(|style| [style.levels.get(usize::from(place.level)), Some(&style.paragraph)]);
        let styles = std::iter::once(&paragraph.style).chain(inherited.flatten());
        let indent = styles.clone().find_map(|style| style.indent).unwrap_or_default();
        let first_line = { styles }.find_map(|style| style.first_line_indent).unwrap_or_default();
        let properties = level.child("list-level-properties");
        let [before, label] =
            ["space-before", "min-label-width"].map(|name| properties.length(name).unwrap_or_default());
        paragraph.style.indent = Some(Emu(indent.0 + before.0 + label.0));
        paragraph.style.first_line_indent = Some(Emu(first_line.0 - if has_bullet { label.0 } else { 0 }));
        paragraph.style.bullet = BulletStyle { room: Some(label), ..bullet };
    }

    fn bullet(&mut self, level: Element, item: Element) -> BulletStyle {
        let text = |attribute| level.text_of(attribute).unwrap_or_default().to_owned();
        let mark = match level.name() {
            "list-level-style-bullet" => Some(text("bullet-char")).filter(|mark| !mark.is_empty()).map(Bullet::Text),
            "list-level-style-number" => numerals(&text("num-format")).map(|numerals| Bullet::Number {
                numerals,
                prefix: text("num-prefix"),
                suffix: text("num-suffix"),
                start: item.value("start-value").or_else(|| level.value("start-value")).unwrap_or(1),
                restart: item.text_of("start-value").is_some(),
            }),
            _ => {
                let size = level.child("list-level-properties");
                let media = self.sheet.source.picture(level).map_err(|warning| self.warnings.push(warning));
                media.ok().map(|media| Bullet::Picture { media, size: size.length("width").zip(size.length("height")) })
            }
        };
        let run = text_style::run(self.sheet, &[level]);
        let own_color = level.child("text-properties").flag("use-window-font-color") != Some(true);
        let is_number = matches!(mark, Some(Bullet::Number { .. }));
        BulletStyle {
            mark: Some(mark.unwrap_or(Bullet::None)),
            color: Some(match run.fill {
                Some(Fill::Solid(color)) if own_color => Some(color),
                _ => None,
            }),
            font: Some(run.latin.font.filter(|_| !is_number)),
            size: level.percentage("bullet-relative-size").map(TextSize::Relative).or(run.latin.size),
            ..BulletStyle::default()
        }
    }
}

/// A format is given by its first numerals; an empty one shows nothing.
fn numerals(format: &str) -> Option<Numerals> {
    Some(match format.chars().next()? {
        'a' => Numerals::LowerLatin,
        'A' => Numerals::UpperLatin,
        'i' => Numerals::LowerRoman,
        'I' => Numerals::UpperRoman,
        '１' => Numerals::FullWidthArabic,
        '①' => Numerals::Circled,
        '一' | '壹' => Numerals::Chinese,
        'א' => Numerals::Hebrew,
        'أ' | 'ا' => Numerals::ArabicLetters,
        _ => Numerals::Arabic,
    })
}
