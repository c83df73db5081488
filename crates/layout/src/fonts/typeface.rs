//! What a family's name comes to: a face, adjusted to the measures of the family that it stands in for.

use std::sync::Arc;

use unicode_script::Script;

use super::catalog::{Catalog, Match};
use super::face::Face;
use super::stand_in::{self, Advances, StandIn, Width};
use super::{Region, symbols};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Want {
    /// 400 is regular and 700 bold.
    pub weight: u16,
    pub italic: bool,
}

impl Want {
    pub fn is_bold(self) -> bool {
        self.weight >= 600
    }
}

/// Above and below the baseline; both positive.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extents {
    pub ascent: f64,
    pub descent: f64,
}

impl Extents {
    pub fn height(self) -> f64 {
        self.ascent + self.descent
    }

    pub fn max(self, other: Self) -> Self {
        Self { ascent: self.ascent.max(other.ascent), descent: self.descent.max(other.descent) }
    }

    pub(super) fn or_usual(self) -> Self {
        if self.ascent > 0.0 { self } else { Self { ascent: 0.9, descent: 0.2 } }
    }
}

pub struct Typeface {
    pub face: Arc<Face>,
    pub embolden: bool,
    pub slant: bool,
    /// Times the face's own width.
    pub stretch: f64,
    /// In ems, of the family that was asked for: as Impress measures it, and as PowerPoint does.
    pub extents: Extents,
    pub windows_extents: Extents,
    /// The family used, if it is not the one asked for.
    pub substitute: Option<String>,
    /// Set for a missing symbol font, whose codes must be translated.
    pub encoding: Option<symbols::Encoding>,
    /// Where the family asked for comes from, if it is East Asian.
    pub region: Region,
    /// Its widths are only near those of the family asked for.
    pub is_approximate: bool,
    kana_width: f64,
    arabic_width: f64,
    /// The style asked for, with the weight that the family's name gives.
    pub want: Option<Want>,
    /// For printable ASCII: what the missing family's advance has over the stand-in's, in ems. Empty if unknown.
    corrections: Vec<f64>,
}

/// Widths are compared over this text, whose letters are about as common as in English.
const SAMPLE: &str =
    "The results of our second test are shown in this table, and they give a clear picture of what works";
/// Arial's mean advance over [`SAMPLE`], in ems.
const ARIAL_MEAN: f64 = 0.432;

impl Typeface {
    pub(super) fn choose(catalog: &mut Catalog, family: &str, want: Want) -> Self {
        // ODF and SVG may list alternatives.
        let name =
            family.split([';', ',']).next().unwrap_or(family).trim().trim_matches(['\'', '"', '@']).to_lowercase();
        let (base, named_weight, narrow) = split_style(&name);
        let weight = match named_weight {
            Some(named) if want.weight < 600 || named > want.weight => named,
            _ => want.weight,
        };
        let styled = Want { weight, ..want };
        let own =
            catalog.find(&name, styled, narrow).or_else(|| catalog.find(base, styled, narrow).filter(|_| !narrow));
        if let Some(found) = own {
            return Self { region: Region::of_family(&name), ..Self::plain(found) };
        }
        let (key, stand_in) =
            stand_in::find(&name).or_else(|| stand_in::find(base)).unwrap_or_else(|| stand_in::guess(&name));
        let styled = Want { weight: weight.max(stand_in.least_weight), ..want };
        let mut best = |want| {
            let found = stand_in.families.iter().find_map(|family| catalog.find_stand_in(family, want));
            found.unwrap_or_else(|| catalog.last_resort(want))
        };
        // Calibri Light has no bold of its own: PowerPoint thickens it to about regular, and keeps its widths.
        let is_false_bold = key == "calibri light" && want.is_bold();
        let found = best(if is_false_bold { Want { weight: 400, ..want } } else { styled });
        let advances = stand_in::advances(key, !is_false_bold && (want.is_bold() || weight >= 600 && key != name));
        let stretch = match (advances, stand_in.width) {
            (Some(advances), _) if advances.of('e').is_some() => stretch_to_match(advances, &found.face),
            (_, Width::Same) => 1.0,
            (_, Width::Fixed(advance)) => advance / mean_advance(&found.face),
            (_, Width::TimesArial(ratio)) => {
                ratio * ARIAL_MEAN / mean_advance(&best(Want { weight: 400, italic: false }).face)
            }
        };
        let narrowing = if narrow && key != name { 0.82 } else { 1.0 };
        let mut typeface = Self::standing_in(found, stand_in, &name);
        typeface.stretch = (stretch * narrowing).clamp(0.5, 1.5);
        if let Some(copy) = stand_in::postscript_copy(&name).and_then(|copy| catalog.find(copy, styled, false)) {
            typeface.extents = copy.face.extents;
        }
        typeface.want = Some(styled);
        typeface.is_approximate =
            key.is_empty() || advances.is_some() || matches!(stand_in.width, Width::TimesArial(_));
        (typeface.kana_width, typeface.arabic_width) = (stand_in::kana_width(&name), stand_in::arabic_width(&name));
        // Few stand-ins have a style heavier than bold.
        typeface.embolden |= weight >= 800 && !key.is_empty() && stand_in.families.len() == 1;
        if let Some(advances) = advances.filter(|_| narrowing == 1.0) {
            let printable: String = (' '..='~').collect();
            let correction =
                |(character, own)| advances.of(character).map_or(0.0, |wanted| wanted - own * typeface.stretch);
            typeface.corrections = printable.chars().zip(typeface.face.advances(&printable)).map(correction).collect();
        }
        typeface
    }

    pub(super) fn plain(found: Match) -> Self {
        Self {
            embolden: found.embolden,
            slant: found.slant,
            stretch: 1.0,
            extents: found.face.extents,
            windows_extents: found.face.windows_extents,
            substitute: None,
            encoding: None,
            region: Region::Unknown,
            is_approximate: false,
            kana_width: 1.0,
            arabic_width: 1.0,
            want: None,
            corrections: Vec::new(),
            face: found.face,
        }
    }

    fn standing_in(found: Match, stand_in: &StandIn, name: &str) -> Self {
        Self {
            extents: stand_in.extents.unwrap_or(found.face.extents),
            windows_extents: stand_in.extents.unwrap_or(found.face.windows_extents),
            substitute: Some(found.family.clone()),
            encoding: symbols::Encoding::of_family(name),
            region: Region::of_family(name),
            ..Self::plain(found)
        }
    }

    /// How much to narrow the letters of `script` that another font draws for this one.
    pub fn narrowing(&self, script: Script) -> f64 {
        match script {
            Script::Hiragana | Script::Katakana => self.kana_width,
            Script::Arabic => self.arabic_width,
            _ => 1.0,
        }
    }

    /// The advance in ems that the missing family would give `character`, where its stand-in gives `own`. The
    /// stand-in's kerning is kept.
    pub fn original_advance(&self, character: char, own: f64) -> f64 {
        match character {
            // Free fonts set Hangul narrower than Microsoft's do.
            '\u{AC00}'..='\u{D7A3}' if self.substitute.is_some() => 1.0,
            _ => own + self.corrections.get((character as usize).wrapping_sub(' ' as usize)).unwrap_or(&0.0),
        }
    }
}

fn mean_advance(face: &Face) -> f64 {
    (face.advances(SAMPLE).iter().sum::<f64>() / SAMPLE.len() as f64).max(0.01)
}

fn stretch_to_match(advances: &Advances, face: &Face) -> f64 {
    let letters = SAMPLE.chars().zip(face.advances(SAMPLE)).filter(|(character, _)| *character != ' ');
    let pairs = letters.filter_map(|(character, own)| Some((advances.of(character)?, own)));
    let (wanted, own) = pairs.fold((0.0, 0.0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
    wanted / f64::max(own, 0.01)
}

/// Windows lists each weight and width as a family, such as `segoe ui semibold`: its base, weight and narrowness.
fn split_style(name: &str) -> (&str, Option<u16>, bool) {
    let (mut base, mut weight, mut narrow) = (name, None, false);
    while let Some((rest, word)) = base.rsplit_once([' ', '-']) {
        match word {
            "thin" | "hairline" => weight = Some(100),
            "extralight" | "ultralight" => weight = Some(200),
            "light" => weight = Some(300),
            "semilight" => weight = Some(350),
            "regular" | "book" | "extra" | "ultra" | "semi" => {}
            "medium" => weight = Some(500),
            "semibold" | "demibold" | "demi" => weight = Some(600),
            "bold" => weight = Some(700),
            "extrabold" | "ultrabold" => weight = Some(800),
            "black" | "heavy" => weight = Some(900),
            "narrow" | "condensed" | "cond" => narrow = true,
            _ => break,
        }
        base = rest;
    }
    (base, weight, narrow)
}
