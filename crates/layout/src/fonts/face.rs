//! One font file at one point of its variations: its measures, and shaping.

use std::sync::Arc;

use harfrust::{Buffer, Direction, Feature, Font, Language, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use kinedeck_picture::kurbo::Rect;
use kinedeck_picture::peniko::{Blob, FontData};
use skrifa::instance::Size;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

use super::Extents;
use crate::cache::Cache;

/// Lengths are in ems, with y down.
pub struct Face {
    pub data: FontData,
    pub variations: Vec<i16>,
    /// As Impress measures a line.
    pub extents: Extents,
    /// As PowerPoint does.
    pub windows_extents: Extents,
    /// The middle and the thickness of each.
    pub underline: (f64, f64),
    pub strike: (f64, f64),
    /// Holds every glyph.
    pub ink: Rect,
    pub units_per_em: f64,
    font: Font,
    /// A bit for each ASCII character that it has.
    ascii: u128,
    plans: Cache<Shaping, Arc<ShapePlan>>,
}

/// Everything but the text that decides the glyphs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shaping {
    /// ISO 15924.
    pub script: [u8; 4],
    /// Given only where it changes the glyphs' forms.
    pub language: Option<&'static str>,
    pub right_to_left: bool,
    pub features: Features,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Features {
    pub kerning: bool,
    pub ligatures: bool,
    pub vertical: bool,
}

impl Face {
    pub fn new(bytes: Blob<u8>, index: u32, axes: impl Iterator<Item = ([u8; 4], f32)>) -> Option<Self> {
        let tables = FontRef::from_index(bytes.as_ref(), index).ok()?;
        let location = tables.axes().location(axes.map(|(tag, value)| (Tag::new(&tag), value)));
        let metrics = tables.metrics(Size::unscaled(), &location);
        let units_per_em = f64::from(metrics.units_per_em.max(1));
        let em = |units: f32| f64::from(units) / units_per_em;
        let extents = Extents { ascent: em(metrics.ascent), descent: em(metrics.descent).abs() }.or_usual();
        let windows_extents = tables.os2().map_or(extents, |table| {
            Extents { ascent: em(table.us_win_ascent().into()), descent: em(table.us_win_descent().into()) }.or_usual()
        });
        let rule = |line: Option<skrifa::metrics::Decoration>, usual| {
            let line = line.filter(|line| line.thickness > 0.0);
            line.map_or((usual, 0.05), |line| (em(line.thickness / 2.0 - line.offset), em(line.thickness)))
        };
        let body = Rect::new(0.0, -extents.ascent, 1.3, extents.descent);
        let ink = metrics.bounds.map(|all| Rect::new(em(all.x_min), -em(all.y_max), em(all.x_max), -em(all.y_min)));
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(bytes.clone());
        let mut font = Font::new(shared, index)?;
        let is_varied = location.coords().iter().any(|coordinate| coordinate.to_bits() != 0);
        if is_varied {
            font = font.instance_builder().normalized_coords(location.coords().iter().copied()).build();
        }
        let charmap = tables.charmap();
        Some(Self {
            variations: location.coords().iter().filter(|_| is_varied).map(|value| value.to_bits()).collect(),
            extents,
            windows_extents,
            underline: rule(metrics.underline, 0.12),
            strike: rule(metrics.strikeout, -0.27),
            ink: ink.map_or(body, |ink| ink.union(body)).inflate(0.05, 0.05),
            units_per_em,
            font,
            ascii: (0..128_u8).filter(|code| charmap.map(*code).is_some()).fold(0, |bits, code| bits | 1 << code),
            plans: Cache::new(256),
            data: FontData::new(bytes.clone(), index),
        })
    }

    pub fn covers(&self, character: char) -> bool {
        if character.is_ascii() {
            return (self.ascii >> character as u32) & 1 == 1;
        }
        self.font.charmap().map_unicode(character).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// The unkerned advance of each character, in ems.
    pub fn advances(&self, text: &str) -> Vec<f64> {
        let shaper = ShaperFont::new(&self.font);
        let glyph = |character: char| shaper.nominal_glyph(character.into()).unwrap_or_default();
        text.chars().map(|character| f64::from(shaper.glyph_h_advance(glyph(character))) / self.units_per_em).collect()
    }

    /// Turns the text in `buffer` into glyphs, measured in font units. A broken font leaves it empty.
    pub fn shape(&self, buffer: &mut Buffer, shaping: Shaping) {
        let direction = if shaping.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let script = Script::from_iso15924_tag(Tag::new(&shaping.script));
        let language = shaping.language.and_then(Language::new);
        let Features { kerning, ligatures, vertical } = shaping.features;
        let switches = [(b"kern", kerning), (b"liga", ligatures), (b"clig", ligatures), (b"vert", vertical)];
        let features = switches.map(|(tag, on)| Feature::new(Tag::new(tag), on.into(), ..));
        let make_plan = || Arc::new(ShapePlan::new(&self.font, direction, script, language.as_ref(), &features));
        let plan = self.plans.get(shaping, make_plan);
        buffer.set_direction(direction);
        buffer.set_script(script);
        buffer.set_language(language);
        let options = ShapeOptions::new().plan(Some(&plan)).features(&features);
        if harfrust::shape(&ShaperFont::new(&self.font), buffer, options).is_err() {
            buffer.clear();
        }
    }
}
