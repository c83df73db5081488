//! The values that commands carry. In each struct, `None` leaves that property as it is.

use std::fmt;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use kinedeck_model::SlideId;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The box before it is turned; `x` and `y` are its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub flip_horizontal: Option<bool>,
    pub flip_vertical: Option<bool>,
}

impl Frame {
    pub fn at(x: f64, y: f64) -> Self {
        Self { x: Some(x), y: Some(y), ..Self::default() }
    }

    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { width: Some(width), height: Some(height), ..Self::at(x, y) }
    }
}

/// A colour is written as in CSS (`#0a84ff`, `#0a84ff80`, `tomato`), or is one of the theme's: `accent1` to
/// `accent6`, `text1`, `text2`, `background1`, `background2` or `link`.
pub type ColorName = String;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Paint {
    None,
    Solid(ColorName),
    /// Evenly spaced colours along `angle`, clockwise from left-to-right; from the centre outwards without one.
    Gradient {
        colors: Vec<ColorName>,
        angle: Option<f64>,
    },
    Picture(PictureData),
}

impl From<&str> for Paint {
    fn from(color: &str) -> Self {
        Self::Solid(color.into())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outline {
    /// Or `none`.
    pub color: Option<ColorName>,
    pub width: Option<f64>,
    pub dashes: Option<Dashes>,
    pub start_arrow: Option<bool>,
    pub end_arrow: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dashes {
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShapeShadow {
    pub color: ColorName,
    pub offset: (f64, f64),
    pub blur: f64,
}

impl Default for ShapeShadow {
    fn default() -> Self {
        Self { color: "#00000059".into(), offset: (0.0, 4.0), blur: 10.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Link {
    /// Only http, https and mailto.
    Url(String),
    Slide(SlideId),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextFormat {
    pub font: Option<String>,
    pub size: Option<f64>,
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underline: Option<bool>,
    pub strike: Option<bool>,
    pub color: Option<ColorName>,
    pub letter_spacing: Option<f64>,
    /// An empty address removes the link.
    pub link: Option<Link>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ParagraphFormat {
    pub align: Option<Alignment>,
    /// 0 to 8.
    pub level: Option<u8>,
    /// `none`, `number`, or the character to show.
    pub bullet: Option<String>,
    /// 1 is single spacing.
    pub line_spacing: Option<f64>,
    pub space_before: Option<f64>,
    pub space_after: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Alignment {
    Left,
    Center,
    Right,
    Justify,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextBoxFormat {
    pub anchor: Option<VerticalAnchor>,
    pub wrap: Option<bool>,
    pub fit: Option<Fit>,
    /// Left, top, right and bottom.
    pub insets: Option<[f64; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VerticalAnchor {
    Top,
    Middle,
    Bottom,
}

/// What gives way when the text does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    None,
    Shrink,
    Grow,
}

/// The bytes of a picture file. In a command log they are Base64.
#[derive(Clone, PartialEq, Eq)]
pub struct PictureData(pub Arc<[u8]>);

impl fmt::Debug for PictureData {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "PictureData({} bytes)", self.0.len())
    }
}

impl Serialize for PictureData {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for PictureData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PictureVisitor)
    }
}

struct PictureVisitor;

impl Visitor<'_> for PictureVisitor {
    type Value = PictureData;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the bytes of a picture")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<PictureData, E> {
        Ok(PictureData(bytes.into()))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<PictureData, E> {
        Ok(PictureData(STANDARD.decode(text).map_err(E::custom)?.into()))
    }
}
