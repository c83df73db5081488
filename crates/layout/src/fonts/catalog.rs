//! The families that are at hand: installed, in given folders, and built in.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use fontique::{
    Blob, Collection, CollectionOptions, FamilyId, FamilyInfo, FontInfoOverride, FontStyle, FontWeight, FontWidth,
    GenericFamily, SourceCache,
};

use super::Want;
use super::face::Face;

/// The built-in family that is always there.
pub const LAST_RESORT: &str = "Liberation Sans";

/// Searched where there is no fontconfig to list the installed fonts.
const USUAL_FOLDERS: [&str; 2] = ["/usr/share/fonts", "/usr/local/share/fonts"];

/// A face, and what must be faked to make it the style that was wanted.
#[derive(Clone)]
pub struct Match {
    pub face: Arc<Face>,
    pub family: String,
    pub embolden: bool,
    pub slant: bool,
}

pub struct Catalog {
    installed: Collection,
    built_in: Collection,
    sources: SourceCache,
    matches: HashMap<(FamilyId, Want, bool), Option<Match>>,
}

impl Catalog {
    pub fn new(uses_installed: bool, folders: &[PathBuf]) -> Self {
        let mut installed = Collection::new(CollectionOptions { shared: false, system_fonts: uses_installed });
        if uses_installed && installed.family_names().next().is_none() {
            installed.load_fonts_from_paths(USUAL_FOLDERS);
        }
        installed.load_fonts_from_paths(folders);
        let mut built_in = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        for (family, bytes) in oxml_layout::bundled_fonts::bundled_font_data() {
            // These hold a few dozen characters, which would leave a word in two fonts or half missing.
            if !matches!(family, "Noto Sans SC" | "Noto Sans JP" | "Noto Sans KR" | "Noto Sans Hebrew") {
                let name = FontInfoOverride { family_name: Some(family), ..Default::default() };
                built_in.register_fonts(Blob::new(Arc::new(bytes)), Some(name));
            }
        }
        Self { installed, built_in, sources: SourceCache::default(), matches: HashMap::new() }
    }

    pub fn families(&mut self) -> Vec<String> {
        self.installed.family_names().chain(self.built_in.family_names()).map(str::to_owned).collect()
    }

    /// Names match in any case.
    pub fn find(&mut self, family: &str, want: Want, narrow: bool) -> Option<Match> {
        let installed = self.installed.family_by_name(family).and_then(|info| self.best(&info, want, narrow));
        installed.or_else(|| self.built_in.family_by_name(family).and_then(|info| self.best(&info, want, narrow)))
    }

    /// The built-in copy comes first here: some systems' Caladea no longer has Cambria's widths.
    pub fn find_stand_in(&mut self, family: &str, want: Want) -> Option<Match> {
        let built_in = self.built_in.family_by_name(family).and_then(|info| self.best(&info, want, false));
        built_in.or_else(|| self.find(family, want, false))
    }

    pub fn last_resort(&mut self, want: Want) -> Match {
        self.find(LAST_RESORT, want, false).expect("the built-in fonts are compiled in, and valid")
    }

    /// The system's choice for a script, then enough families to cover all that any installed font does.
    pub fn installed_fallbacks(&mut self, script: [u8; 4]) -> Vec<String> {
        let mut ids: Vec<FamilyId> = self.installed.fallback_families(fontique::Script::from_bytes(script)).collect();
        ids.extend(self.installed.generic_families(GenericFamily::SansSerif));
        let mut names: Vec<String> =
            ids.into_iter().filter_map(|id| self.installed.family_name(id).map(str::to_owned)).collect();
        if names.is_empty() {
            names.extend(self.installed.family_names().map(str::to_owned));
            names.sort();
        }
        names
    }

    fn best(&mut self, family: &FamilyInfo, want: Want, narrow: bool) -> Option<Match> {
        let load = || {
            let width = if narrow { FontWidth::CONDENSED } else { FontWidth::NORMAL };
            let style = if want.italic { FontStyle::Italic } else { FontStyle::Normal };
            let weight = FontWeight::new(f32::from(want.weight));
            let font = family.match_font(width, style, weight, true)?;
            let synthesis = font.synthesis(width, style, weight);
            let axes = synthesis.variation_settings().iter().map(|(tag, value)| (tag.to_be_bytes(), *value));
            // The high bits of an index name an instance of a variable font.
            let face = Face::new(font.load(Some(&mut self.sources))?, font.index() & 0xFFFF, axes)?;
            Some(Match {
                face: Arc::new(face),
                family: family.name().to_owned(),
                embolden: !font.has_weight_axis() && want.weight >= 600 && font.weight().value() < 600.0,
                slant: synthesis.skew().is_some(),
            })
        };
        self.matches.entry((family.id(), want, narrow)).or_insert_with(load).clone()
    }
}
