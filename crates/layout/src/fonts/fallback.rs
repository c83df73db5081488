//! Fonts for characters that a run's own font lacks.

use unicode_script::{Script, UnicodeScript};

use super::Want;
use super::catalog::Catalog;

/// Whose forms of the shared ideographs to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Region {
    Unknown,
    Japan,
    Korea,
    China,
    Taiwan,
}

impl Region {
    /// From a BCP 47 tag.
    pub fn of_language(tag: &str) -> Self {
        match tag.split('-').next() {
            Some("ja") => Self::Japan,
            Some("ko") => Self::Korea,
            Some("zh") if ["TW", "HK", "MO", "Hant"].iter().any(|part| tag.contains(part)) => Self::Taiwan,
            Some("zh") => Self::China,
            _ => Self::Unknown,
        }
    }

    /// From a family's name in lower case.
    pub fn of_family(name: &str) -> Self {
        let hints = [
            (Self::Japan, "meiryo,メイリオ,ゴシック,明朝,mincho,yu gothic,ms gothic,ms pgothic,hiragino, jp"),
            (Self::Korea, "malgun,고딕,gulim,굴림,dotum,돋움,batang,바탕,nanum, kr"),
            (Self::Taiwan, "jhenghei,體,mingliu, tc"),
            (Self::China, "yahei,雅黑,体,等线,dengxian,simsun,simhei,pingfang,cjk sc"),
        ];
        let named = hints.iter().find(|(_, words)| words.split(',').any(|word| name.contains(word)));
        named.map_or(Self::Unknown, |(region, _)| *region)
    }

    pub fn of_script(script: Script) -> Self {
        match script {
            Script::Hiragana | Script::Katakana => Self::Japan,
            Script::Hangul => Self::Korea,
            Script::Bopomofo => Self::Taiwan,
            _ => Self::Unknown,
        }
    }

    #[must_use]
    pub fn or(self, other: Self) -> Self {
        if self == Self::Unknown { other } else { self }
    }

    /// The ISO 15924 code under which a theme lists its font.
    pub fn script_code(self) -> &'static str {
        match self {
            Self::Japan => "Jpan",
            Self::Korea => "Hang",
            Self::Taiwan => "Hant",
            Self::China | Self::Unknown => "Hans",
        }
    }

    fn families(self) -> &'static [&'static str] {
        match self {
            Self::Japan => &["Noto Sans CJK JP", "Noto Sans JP", "Yu Gothic", "Hiragino Sans", "IPAPGothic"],
            Self::Korea => &["Noto Sans CJK KR", "Noto Sans KR", "Malgun Gothic", "Apple SD Gothic Neo", "NanumGothic"],
            Self::Taiwan => &["Noto Sans CJK TC", "Noto Sans TC", "Microsoft JhengHei", "PingFang TC"],
            Self::China | Self::Unknown => &["Noto Sans CJK SC", "Noto Sans SC", "Microsoft YaHei", "PingFang SC"],
        }
    }
}

const EMOJI: &[&str] = &["Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji"];
const GENERAL: &[&str] = &[
    "Liberation Sans",
    "Segoe UI Symbol",
    "DejaVu Sans",
    "OpenSymbol",
    "Noto Sans Symbols 2",
    "Noto Sans Symbols2",
    "Noto Sans Symbols",
    "Noto Sans Math",
    "Cambria Math",
    "Carlito",
    "Liberation Serif",
    "Liberation Mono",
];

/// The blocks whose characters are pictures by default, and the selector that asks for a picture.
fn is_emoji(character: char) -> bool {
    matches!(character, '\u{1F1E6}'..='\u{1F1FF}' | '\u{1F300}'..='\u{1FAFF}' | '✅' | '❌' | '⭐' | '⚡' | '❓' | '❗' | '✨')
}

fn is_east_asian(character: char) -> bool {
    character.script() == Script::Han
        || Region::of_script(character.script()) != Region::Unknown
        || matches!(character, '\u{2E80}'..='\u{33FF}' | '\u{FE30}'..='\u{FE4F}' | '\u{FF00}'..='\u{FFEF}')
}

/// The name of a family that has `character`.
pub fn family(catalog: &mut Catalog, character: char, want: Want, region: Region) -> Option<String> {
    let script = character.script();
    let by_script = format!("Noto Sans {}", script.full_name().replace('_', " "));
    let mut candidates: Vec<&str> = Vec::new();
    if is_emoji(character) {
        candidates.extend(EMOJI);
    } else if is_east_asian(character) || region != Region::Unknown {
        candidates.extend(Region::of_script(script).or(region).families());
    } else if !matches!(script, Script::Common | Script::Latin | Script::Greek | Script::Cyrillic | Script::Hebrew) {
        candidates.push(&by_script);
    }
    candidates.extend(GENERAL.iter().chain(EMOJI));
    let covers = |catalog: &mut Catalog, family: &str| {
        catalog.find(family, want, false).is_some_and(|found| found.face.covers(character))
    };
    if let Some(family) = candidates.into_iter().find(|family| covers(catalog, family)) {
        return Some(family.to_owned());
    }
    // A private-use code means something else in each font.
    let installed = if script == Script::Unknown {
        Vec::new()
    } else {
        catalog.installed_fallbacks(script.as_iso15924_tag().to_be_bytes())
    };
    installed.into_iter().find(|family| covers(catalog, family))
}

/// What to install to get `character`.
pub fn advice(character: char) -> &'static str {
    if is_emoji(character) {
        "an emoji font such as Noto Color Emoji (Debian: fonts-noto-color-emoji)"
    } else if is_east_asian(character) {
        "an East Asian font such as Noto Sans CJK (Debian: fonts-noto-cjk)"
    } else if character.script() == Script::Unknown {
        "the symbol font that the deck names"
    } else {
        "the Noto fonts (Debian: fonts-noto-core)"
    }
}
