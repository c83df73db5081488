//! What effects change, and the arithmetic of their values.

use kinedeck_model::timing::{Attribute, ColorSpace};
use kinedeck_picture::Color;
use kinedeck_picture::peniko::color::{AlphaColor, Hsl};

/// A number, a pair, a colour, a flag as 0 or 1, or the index of a font family.
pub type Quantity = [f64; 4];

/// One thing about an actor that effects compete for. Units are those of [`Attribute`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    X,
    Y,
    Width,
    Height,
    Rotation,
    Scale,
    Translation,
    SkewX,
    SkewY,
    Opacity,
    Visibility,
    /// How far a fade, or a wipe or slide, has got.
    Fade,
    Mask,
    // From here on, a change lays the shape out again.
    FillColor,
    LineColor,
    TextColor,
    Dim,
    FontSize,
    Filled,
    Stroked,
    Bold,
    Italic,
    Underline,
    FontFamily,
}

impl Channel {
    /// The four that formulas name, in the order of [`crate::curve::Frame`].
    pub const FRAME: [Self; 4] = [Self::X, Self::Y, Self::Width, Self::Height];

    pub fn of(attribute: &Attribute) -> Result<Self, &str> {
        Ok(match attribute {
            Attribute::X => Self::X,
            Attribute::Y => Self::Y,
            Attribute::Width => Self::Width,
            Attribute::Height => Self::Height,
            Attribute::Rotation => Self::Rotation,
            Attribute::Scale => Self::Scale,
            Attribute::Translation => Self::Translation,
            Attribute::SkewX => Self::SkewX,
            Attribute::SkewY => Self::SkewY,
            Attribute::Opacity => Self::Opacity,
            Attribute::Visibility => Self::Visibility,
            Attribute::FillColor => Self::FillColor,
            Attribute::Filled => Self::Filled,
            Attribute::Stroked => Self::Stroked,
            Attribute::LineColor => Self::LineColor,
            Attribute::TextColor => Self::TextColor,
            Attribute::Dim => Self::Dim,
            Attribute::FontSize => Self::FontSize,
            Attribute::Bold => Self::Bold,
            Attribute::Italic => Self::Italic,
            Attribute::Underline => Self::Underline,
            Attribute::FontFamily => Self::FontFamily,
            Attribute::Unknown(name) => return Err(name),
        })
    }

    pub fn is_style(self) -> bool {
        self >= Self::FillColor
    }

    pub fn is_color(self) -> bool {
        (Self::FillColor..=Self::Dim).contains(&self)
    }

    /// Its values have nothing in between.
    pub fn is_stepped(self) -> bool {
        self == Self::Visibility || self >= Self::Filled
    }
}

/// What one leaf does to the value that the leaves under it give.
#[derive(Clone, Copy, Debug)]
pub enum Contribution {
    Replace(Quantity),
    Blend {
        to: Quantity,
        share: f64,
        space: ColorSpace,
    },
    Offset(Quantity, ColorSpace),
    /// These two stand alone where no leaf lies under them.
    Sum(Quantity),
    Product(Quantity),
}

impl Contribution {
    /// `under` is `None` where no leaf gives a value.
    pub fn over(self, under: Option<Quantity>, authored: impl FnOnce() -> Quantity) -> Quantity {
        match self {
            Self::Replace(value) => value,
            Self::Blend { to, share, space } => mix(under.unwrap_or_else(authored), to, share, space),
            Self::Offset(by, space) => offset(under.unwrap_or_else(authored), by, space),
            Self::Sum(value) => under.map_or(value, |under| sum(under, value)),
            Self::Product(value) => under.map_or(value, |under| std::array::from_fn(|at| under[at] * value[at])),
        }
    }
}

pub fn number(value: f64) -> Quantity {
    [value, 0.0, 0.0, 0.0]
}

pub fn from_color(color: Color) -> Quantity {
    color.components.map(f64::from)
}

pub fn to_color(value: Quantity) -> Color {
    Color::new(value.map(|channel| channel.clamp(0.0, 1.0) as f32))
}

pub fn sum(first: Quantity, second: Quantity) -> Quantity {
    std::array::from_fn(|at| first[at] + second[at])
}

pub fn times(value: Quantity, factor: f64) -> Quantity {
    value.map(|part| part * factor)
}

/// Exactly `from` at 0 and `to` at 1. Clockwise, hues run from red through green to blue.
pub fn mix(from: Quantity, to: Quantity, share: f64, space: ColorSpace) -> Quantity {
    match space {
        _ if share == 0.0 => from,
        _ if share == 1.0 => to,
        ColorSpace::Rgb => sum(from, times(sum(to, times(from, -1.0)), share)),
        ColorSpace::Hsl { clockwise } => {
            let mut step = sum(to_hsl(to), times(to_hsl(from), -1.0));
            step[0] = if clockwise { step[0].rem_euclid(360.0) } else { -(-step[0]).rem_euclid(360.0) };
            offset(from, times(step, share), space)
        }
    }
}

/// In HSL, `by` is degrees of hue, then saturation and lightness as fractions.
pub fn offset(value: Quantity, by: Quantity, space: ColorSpace) -> Quantity {
    if space == ColorSpace::Rgb {
        return sum(value, by);
    }
    let [hue, saturation, lightness, alpha] = sum(to_hsl(value), by);
    let percent = |share: f64| share.clamp(0.0, 1.0) * 100.0;
    let moved = [hue.rem_euclid(360.0), percent(saturation), percent(lightness), alpha];
    from_color(AlphaColor::<Hsl>::new(moved.map(|part| part as f32)).convert())
}

fn to_hsl(value: Quantity) -> Quantity {
    let [hue, saturation, lightness, alpha] = to_color(value).convert::<Hsl>().components.map(f64::from);
    [hue, saturation / 100.0, lightness / 100.0, alpha]
}
