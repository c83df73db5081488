//! Theme colours and the changes made to them.

use crate as model;
use crate::{BaseColor, Channel, ColorChange, ColorMap, Fill, Page, Theme};
use oxml_drawing::color::{linear_to_srgb, srgb_to_linear};
use peniko::Color;

/// The colour of each role on one slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette([[u8; 3]; 16]);

impl Palette {
    pub fn of(page: &Page) -> Self {
        let theme = page.chain().find_map(|page| page.theme.as_deref());
        let map = page.chain().find_map(|page| page.color_map).unwrap_or_default();
        let entries = theme.map_or_else(Theme::default_palette, |theme| theme.palette);
        // The second look-up settles a map that names one of the four roles which hold no colour.
        Self(map.0.map(|role| entries[ColorMap::default().0[role as usize] as usize]))
    }

    /// An automatic colour is black here; text decides for itself.
    pub fn resolve(&self, color: &model::Color) -> Color {
        let base = match color.base {
            BaseColor::Rgb(rgb) => rgb,
            BaseColor::Theme(role) => self.0[role as usize],
            BaseColor::Automatic => [0; 3],
        };
        let start = Working { rgb: base.map(|level| f64::from(level) / 255.0), alpha: 1.0 };
        let Working { rgb: [red, green, blue], alpha } = color.changes.iter().fold(start, Working::changed);
        Color::new([red, green, blue, alpha].map(|level| if level.is_nan() { 0.0 } else { level as f32 }))
    }

    /// The colour that is `share` of the way from one to the other.
    pub fn mixed(&self, from: &model::Color, to: &model::Color, share: f64) -> model::Color {
        authored(mix(self.resolve(from), self.resolve(to), share as f32))
    }

    /// One colour that stands for a fill; `None` where it has none, as for pictures.
    pub fn average(&self, fill: &Fill) -> Option<Color> {
        match fill {
            Fill::Solid(color) => Some(self.resolve(color)),
            Fill::Gradient(gradient) => {
                Some(mix(self.resolve(&gradient.stops.first()?.1), self.resolve(&gradient.stops.last()?.1), 0.5))
            }
            Fill::Pattern(pattern) => {
                Some(mix(self.resolve(&pattern.foreground), self.resolve(&pattern.background), 0.5))
            }
            Fill::Hatch(hatch) => hatch.background.as_ref().map(|color| self.resolve(color)),
            Fill::None | Fill::Picture(_) | Fill::SlideBackground | Fill::Group => None,
        }
    }
}

pub fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::new(std::array::from_fn(|index| from.components[index] * (1.0 - share) + to.components[index] * share))
}

/// Where Impress turns automatic text white.
pub fn is_dark(color: Color) -> bool {
    let [red, green, blue, _] = color.components;
    0.299 * red + 0.587 * green + 0.114 * blue <= 62.5 / 255.0
}

/// A fill of a colour that has already been resolved.
pub fn solid(color: Color) -> Fill {
    Fill::Solid(authored(color))
}

fn authored(color: Color) -> model::Color {
    let rgba = color.to_rgba8();
    let alpha = ColorChange::Set(Channel::Alpha, f64::from(color.components[3]));
    model::Color::rgb([rgba.r, rgba.g, rgba.b]).with(alpha)
}

/// sRGB from 0 to 1.
#[derive(Clone, Copy)]
struct Working {
    rgb: [f64; 3],
    alpha: f64,
}

impl Working {
    fn changed(self, change: &ColorChange) -> Self {
        match *change {
            ColorChange::Set(channel, amount) => self.with_channel(channel, |_| amount),
            ColorChange::Multiply(channel, amount) => self.with_channel(channel, |value| value * amount),
            ColorChange::Add(channel, amount) => self.with_channel(channel, |value| value + amount),
            ColorChange::Tint(amount) => self.in_linear_light(|_, level| 1.0 - (1.0 - level) * amount),
            ColorChange::Shade(amount) => self.in_linear_light(|_, level| level * amount),
            ColorChange::Complement => self.with_channel(Channel::Hue, |hue| hue + 180.0),
            ColorChange::Invert => self.in_linear_light(|_, level| 1.0 - level),
            ColorChange::Gray => {
                Self { rgb: [0.2126 * self.rgb[0] + 0.7152 * self.rgb[1] + 0.0722 * self.rgb[2]; 3], ..self }
            }
        }
    }

    fn in_linear_light(self, change: impl Fn(usize, f64) -> f64) -> Self {
        let changed = |index| linear_to_srgb(change(index, srgb_to_linear(self.rgb[index])).clamp(0.0, 1.0));
        Self { rgb: std::array::from_fn(changed), ..self }
    }

    fn with_channel(self, channel: Channel, change: impl Fn(f64) -> f64) -> Self {
        let primary = |wanted| self.in_linear_light(|index, level| if index == wanted { change(level) } else { level });
        let [hue, saturation, luminance] = to_hsl(self.rgb);
        let hsl = match channel {
            Channel::Alpha => return Self { alpha: change(self.alpha).clamp(0.0, 1.0), ..self },
            Channel::Red => return primary(0),
            Channel::Green => return primary(1),
            Channel::Blue => return primary(2),
            Channel::Hue => [change(hue), saturation, luminance],
            // PowerPoint lets saturation pass 1, and clips only the result.
            Channel::Saturation => [hue, change(saturation).max(0.0), luminance],
            Channel::Luminance => [hue, saturation, change(luminance).clamp(0.0, 1.0)],
        };
        Self { rgb: from_hsl(hsl), ..self }
    }
}

fn to_hsl([red, green, blue]: [f64; 3]) -> [f64; 3] {
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let (chroma, luminance) = (most - least, (most + least) / 2.0);
    if chroma < 1e-9 {
        return [0.0, 0.0, luminance];
    }
    let sixths = if most == red {
        (green - blue) / chroma
    } else if most == green {
        (blue - red) / chroma + 2.0
    } else {
        (red - green) / chroma + 4.0
    };
    [(sixths * 60.0).rem_euclid(360.0), chroma / (1.0 - (2.0 * luminance - 1.0).abs()), luminance]
}

fn from_hsl([hue, saturation, luminance]: [f64; 3]) -> [f64; 3] {
    let reach = saturation * luminance.min(1.0 - luminance);
    [0.0, 8.0, 4.0].map(|offset| {
        let twelfths = (offset + hue / 30.0).rem_euclid(12.0);
        (luminance - reach * (twelfths - 3.0).min(9.0 - twelfths).clamp(-1.0, 1.0)).clamp(0.0, 1.0)
    })
}
