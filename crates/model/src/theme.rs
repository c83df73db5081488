/// A palette and a pair of fonts. A theme's fills, lines and effects reach shapes as parent styles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Theme {
    pub name: String,
    /// By the index of the first twelve [`crate::ColorRole`]s.
    pub palette: [[u8; 3]; 12],
    pub heading_fonts: ThemeFonts,
    pub body_fonts: ThemeFonts,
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
