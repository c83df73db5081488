//! Bullets and numbering.

use kinedeck_model::{Bullet, BulletStyle, Numerals, TextSize};

use super::{color, picture, run};
use crate::pptx::part::Part;
use crate::pptx::units::Measure;
use crate::xml::{Element, Walk};

/// By how the name of a numbering scheme starts; the first match counts.
const NUMERALS: [(&str, Numerals); 10] = [
    ("alphaLc", Numerals::LowerLatin),
    ("alphaUc", Numerals::UpperLatin),
    ("romanLc", Numerals::LowerRoman),
    ("romanUc", Numerals::UpperRoman),
    ("arabicDb", Numerals::FullWidthArabic),
    ("arabic1", Numerals::ArabicLetters),
    ("arabic2", Numerals::ArabicLetters),
    ("circleNum", Numerals::Circled),
    ("ea1", Numerals::Chinese),
    ("hebrew", Numerals::Hebrew),
];

/// By how it ends: what comes before and after the number.
const PUNCTUATION: [(&str, &str, &str); 5] =
    [("ParenBoth", "(", ")"), ("ParenR", "", ")"), ("DbPeriod", "", "．"), ("Period", "", "."), ("Minus", "", "-")];

/// The bullet's part of a paragraph's properties.
pub fn read(part: &Part, properties: Element) -> BulletStyle {
    let mut style = BulletStyle::default();
    for child in properties.elements() {
        match child.name() {
            "buClrTx" => style.color = Some(None),
            "buClr" => style.color = Some(color::read(Some(child))),
            "buFontTx" => style.font = Some(None),
            "buFont" => style.font = Some(run::font(Some(child))),
            "buSzTx" => style.size = Some(TextSize::Relative(1.0)),
            "buSzPct" => style.size = child.fraction("val").map(|share| TextSize::Relative(share.clamp(0.25, 4.0))),
            "buSzPts" => style.size = run::size(child, "val"),
            "buNone" => style.mark = Some(Bullet::None),
            "buChar" => style.mark = child.text_of("char").map(|text| Bullet::Text(text.chars().take(1).collect())),
            "buAutoNum" => style.mark = Some(number(child)),
            "buBlip" => {
                let media = picture::sources(part, child.child("blip")).and_then(|mut sources| sources.pop());
                style.mark =
                    Some(media.map_or(Bullet::Text("•".into()), |media| Bullet::Picture { media, size: None }));
            }
            _ => {}
        }
    }
    style
}

fn number(element: Element) -> Bullet {
    let scheme = element.text_of("type").unwrap_or("arabicPeriod");
    let numerals = NUMERALS.iter().find(|(start, _)| scheme.starts_with(start)).map_or(Numerals::Arabic, |row| row.1);
    let (_, prefix, suffix) = PUNCTUATION.into_iter().find(|(end, ..)| scheme.ends_with(end)).unwrap_or_default();
    let start = element.value::<u16>("startAt").unwrap_or(1).into();
    Bullet::Number { numerals, prefix: prefix.into(), suffix: suffix.into(), start, restart: false }
}
