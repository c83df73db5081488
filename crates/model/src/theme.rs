/// A palette and a pair of fonts. A theme's fills, lines and effects reach shapes as parent styles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Theme {
    pub name: String,
    /// By the index of the first twelve [`crate::ColorRole`]s.
    pub palette: [[u8; 3]; 12],
    pub heading_fonts: ThemeFonts,
    pub body_fonts: ThemeFonts,
}

impl Theme {
    /// Office's own palette, for a page with no theme and for the colours that a theme lacks.
    pub fn default_palette() -> [[u8; 3]; 12] {
        let colors: [u32; 12] = [
            0x000000, 0xFFFFFF, 0x44546A, 0xE7E6E6, 0x4472C4, 0xED7D31, 0xA5A5A5, 0xFFC000, 0x5B9BD5, 0x70AD47,
            0x0563C1, 0x954F72,
        ];
        colors.map(|rgb| [16, 8, 0].map(|shift| (rgb >> shift) as u8))
    }
}

/// Family names; empty where the theme gives none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ThemeFonts {
    pub latin: String,
    pub east_asian: String,
    pub complex: String,
    /// ISO 15924 script code (`Jpan`, `Hang`, `Arab`) and family.
    pub by_script: Vec<(String, String)>,
}
