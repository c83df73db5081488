/// A colour as authored: a base and the changes made to it, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Color {
    pub base: BaseColor,
    pub changes: Vec<ColorChange>,
}

impl Color {
    pub fn rgb(rgb: [u8; 3]) -> Self {
        Self { base: BaseColor::Rgb(rgb), changes: Vec::new() }
    }

    pub fn theme(role: ColorRole) -> Self {
        Self { base: BaseColor::Theme(role), changes: Vec::new() }
    }

    #[must_use]
    pub fn with(mut self, change: ColorChange) -> Self {
        self.changes.push(change);
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BaseColor {
    Rgb([u8; 3]),
    Theme(ColorRole),
    /// Text that is black, or white where what lies behind it is dark.
    Automatic,
}

/// A place in a theme's palette. The first twelve hold colours; a [`ColorMap`] sends the last four to those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorRole {
    Dark1,
    Light1,
    Dark2,
    Light2,
    Accent1,
    Accent2,
    Accent3,
    Accent4,
    Accent5,
    Accent6,
    Link,
    FollowedLink,
    Text1,
    Background1,
    Text2,
    Background2,
}

/// For each [`ColorRole`], by its index, the palette entry that it shows on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColorMap(pub [ColorRole; 16]);

impl Default for ColorMap {
    fn default() -> Self {
        use ColorRole::*;
        Self([
            Dark1,
            Light1,
            Dark2,
            Light2,
            Accent1,
            Accent2,
            Accent3,
            Accent4,
            Accent5,
            Accent6,
            Link,
            FollowedLink,
            Dark1,
            Light1,
            Dark2,
            Light2,
        ])
    }
}

/// DrawingML's colour transforms. Amounts are fractions (1 is 100%); hues are degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColorChange {
    Set(Channel, f64),
    Multiply(Channel, f64),
    Add(Channel, f64),
    Tint(f64),
    Shade(f64),
    Complement,
    Invert,
    Gray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Alpha,
    Hue,
    Saturation,
    Luminance,
    Red,
    Green,
    Blue,
}
