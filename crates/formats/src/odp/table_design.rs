//! The table designs that Impress has built in, and that its older files name without defining them.

/// Each design's name, the stem of its cell styles' names, and the colours of its body, its bands and its headings.
const DESIGNS: [(&str, &str, [u32; 3]); 11] = [
    ("default", "gray", [0xE6E6E6, 0xCCCCCC, 0xB3B3B3]),
    ("bw", "bw", [0xFFFFFF, 0xE6E6E6, 0x000000]),
    ("orange", "orange", [0xFFCC99, 0xFF9966, 0xFF6633]),
    ("turquoise", "turquoise", [0x47B8B8, 0x33A3A3, 0x198A8A]),
    ("blue", "blue", [0x99CCFF, 0x0099FF, 0x0066CC]),
    ("sun", "sun", [0xE6E6FF, 0xCCCCFF, 0x9999FF]),
    ("earth", "earth", [0xFFFFCC, 0xFFCC99, 0xCC6633]),
    ("green", "green", [0xFFFFCC, 0x94BD5E, 0x5C8526]),
    ("seetang", "seetang", [0xCCFFFF, 0x47B8B8, 0x33A3A3]),
    ("lightblue", "lightblue", [0xFFFFFF, 0xE6E6FF, 0x9999CC]),
    ("yellow", "yellow", [0xFFFFCC, 0xFFFF99, 0xFFCC99]),
];
/// Each with the number of its cell style.
const REGIONS: [(&str, u8); 7] = [
    ("body", 1),
    ("odd-rows", 2),
    ("odd-columns", 2),
    ("first-row", 3),
    ("last-row", 3),
    ("first-column", 3),
    ("last-column", 3),
];

/// Their templates and cell styles, to stand among the built-in styles.
pub fn definitions() -> String {
    let design = |(name, stem, colors): (&str, &str, [u32; 3])| {
        let style = |(color, number): (u32, u8)| {
            let properties = format!(r##"<graphic-properties fill="solid" fill-color="#{color:06x}"/>"##);
            format!(
                r#"<style name="{stem}{number}" family="table-cell" parent-style-name="default">{properties}</style>"#
            )
        };
        let styles: String = colors.into_iter().zip(1..).map(style).collect();
        let regions = REGIONS.map(|(region, number)| format!(r#"<{region} style-name="{stem}{number}"/>"#)).concat();
        format!(r#"{styles}<table-template name="{name}">{regions}</table-template>"#)
    };
    DESIGNS.map(design).concat()
}
