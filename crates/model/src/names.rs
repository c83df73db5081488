//! Names as users type them.

use crate::{Channel, Color, ColorChange, ColorRole};

pub const THEME_COLORS: [(&str, ColorRole); 11] = [
    ("accent1", ColorRole::Accent1),
    ("accent2", ColorRole::Accent2),
    ("accent3", ColorRole::Accent3),
    ("accent4", ColorRole::Accent4),
    ("accent5", ColorRole::Accent5),
    ("accent6", ColorRole::Accent6),
    ("text1", ColorRole::Text1),
    ("text2", ColorRole::Text2),
    ("background1", ColorRole::Background1),
    ("background2", ColorRole::Background2),
    ("link", ColorRole::Link),
];

impl Color {
    /// One of [`THEME_COLORS`], or a colour as CSS writes it.
    pub fn named(name: &str) -> Option<Self> {
        if let Some((_, role)) = THEME_COLORS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            return Some(Self::theme(*role));
        }
        let css: svgtypes::Color = name.parse().ok()?;
        let opaque = Self::rgb([css.red, css.green, css.blue]);
        // Whole percent, which is what ODP keeps.
        let alpha = (f64::from(css.alpha) / 2.55).round() / 100.0;
        Some(if css.alpha == u8::MAX { opaque } else { opaque.with(ColorChange::Set(Channel::Alpha, alpha)) })
    }
}

/// The three of `known` that a misspelt `name` most likely stands for, the nearest first.
pub fn nearest_names<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let name = name.to_lowercase();
    // One word of a longer name counts nearly as much as the whole.
    let likeness = |known: &str| {
        let words = known.split('-').map(|word| 0.95 * strsim::jaro_winkler(&name, word));
        words.fold(strsim::jaro_winkler(&name, known), f64::max)
    };
    let known = known.into_iter().filter(|known| !known.is_empty());
    let mut ranked: Vec<_> = known.map(|known| (likeness(&known.to_lowercase()), known)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    ranked.dedup();
    ranked.into_iter().take(3).map(|(_, known)| known).collect()
}
