//! Colours, fills, lines and pictures, from a command's terms into the model's.

use std::sync::Arc;

use kinedeck_media::Graphic;
use kinedeck_model::{
    Action, ArrowKind, Arrowhead, Color, Crop, Deck, Emu, Fill, Gradient, GradientForm, LineMeasure, LineStyle, Media,
    PictureFill, PictureFit, Shadow, Sides,
};

use super::{index_of, length, position};
use crate::refusal::{require, within};
use crate::{Dashes, Link, Outline, Paint, PictureData, Refusal, ShapeShadow};

pub fn color(field: &'static str, name: &str) -> Result<Color, Refusal> {
    let message = || format!("{name:?} is not a colour; write one such as \"#0a84ff\", \"tomato\" or \"accent1\"");
    Color::named(name).ok_or_else(|| Refusal::impossible(field, message()))
}

/// `size` is that of the area to fill, in points.
pub fn fill(deck: &Deck, field: &'static str, paint: &Paint, size: (f64, f64)) -> Result<Fill, Refusal> {
    Ok(match paint {
        Paint::None => Fill::None,
        Paint::Solid(name) => Fill::Solid(color(field, name)?),
        Paint::Gradient { colors, angle } => {
            require((2..=10).contains(&colors.len()), "colors", "a gradient has 2 to 10")?;
            let stop =
                |(index, name): (usize, &String)| Ok((index as f64 / (colors.len() - 1) as f64, color(field, name)?));
            let form = match angle {
                Some(angle) => GradientForm::Linear {
                    angle: within("angle", *angle, -360.0, 360.0)?.rem_euclid(360.0),
                    scaled: false,
                },
                None => GradientForm::Circle { center: (0.5, 0.5), to_corner: true },
            };
            let stops = colors.iter().enumerate().map(stop).collect::<Result<_, Refusal>>()?;
            Fill::Gradient(Arc::new(Gradient { form, stops, turns_with_shape: true }))
        }
        Paint::Picture(data) => Fill::Picture(Arc::new(Picture::open(deck, data)?.covering(size))),
    })
}

pub fn outline(line: &mut LineStyle, outline: &Outline) -> Result<(), Refusal> {
    if let Some(name) = &outline.color {
        line.fill = Some(if name == "none" { Fill::None } else { Fill::Solid(color("color", name)?) });
    }
    if let Some(width) = outline.width {
        line.width = Some(Emu::from_points(within("width", width, 0.0, 1584.0)?));
    }
    if let Some(dashes) = outline.dashes {
        let widths: &[f64] = match dashes {
            Dashes::Solid => &[],
            Dashes::Dashed => &[4.0, 3.0],
            Dashes::Dotted => &[1.0, 1.0],
        };
        line.dashes = Some(widths.iter().copied().map(LineMeasure::Widths).collect());
    }
    let arrow = |shown| match shown {
        true => Arrowhead::Preset { kind: ArrowKind::Triangle, width: 3.0, length: 3.0 },
        false => Arrowhead::None,
    };
    line.start = outline.start_arrow.map(arrow).or(line.start.take());
    line.end = outline.end_arrow.map(arrow).or(line.end.take());
    Ok(())
}

pub fn shadow(shadow: &ShapeShadow) -> Result<Shadow, Refusal> {
    let offset = |points| position("offset", points).map(Emu::from_points);
    Ok(Shadow {
        color: color("color", &shadow.color)?,
        offset: (offset(shadow.offset.0)?, offset(shadow.offset.1)?),
        blur: length("blur", shadow.blur)?,
        scale: (1.0, 1.0),
        skew: (0.0, 0.0),
        anchor: (0.5, 1.0),
    })
}

/// `None` for an empty address.
pub fn action(deck: &Deck, link: &Link) -> Result<Option<Action>, Refusal> {
    match link {
        Link::Slide(slide) => index_of(deck, *slide).map(|_| Some(Action::GoTo(*slide))),
        Link::Url(url) if url.is_empty() => Ok(None),
        Link::Url(url) => {
            let action = Action::Url(url.clone());
            require(action.safe_url().is_some(), "link", "an address starts with http:, https: or mailto:")?;
            Ok(Some(action))
        }
    }
}

/// A picture file that has been checked.
pub struct Picture {
    media: Arc<Media>,
    /// Points.
    pub natural_size: (f64, f64),
}

impl Picture {
    pub fn open(deck: &Deck, data: &PictureData) -> Result<Self, Refusal> {
        let opened = kinedeck_media::open(&data.0, &deck.limits, &|_| None);
        let Graphic { natural_size, .. } = opened.map_err(|cause| Refusal::impossible("picture", cause))?;
        require(natural_size.min_side() > 0.0, "picture", "it has no size")?;
        Ok(Self {
            media: Arc::new(Media { name: "picture".into(), bytes: data.0.clone() }),
            natural_size: natural_size.into(),
        })
    }

    pub fn stretched(&self) -> PictureFill {
        PictureFill {
            sources: vec![self.media.clone()],
            crop: Crop::Fractions(Sides::default()),
            fit: PictureFit::Stretch(Sides::default()),
            opacity: 1.0,
            recolor: Vec::new(),
        }
    }

    /// Cropped evenly, so that it fills an area of `size` undistorted.
    pub fn covering(&self, (width, height): (f64, f64)) -> PictureFill {
        let wider_by = (self.natural_size.0 * height) / (self.natural_size.1 * width);
        let cut = |excess: f64| if excess.is_finite() && excess > 1.001 { (1.0 - 1.0 / excess) / 2.0 } else { 0.0 };
        let (across, down) = (cut(wider_by), cut(1.0 / wider_by));
        PictureFill {
            crop: Crop::Fractions(Sides { left: across, top: down, right: across, bottom: down }),
            ..self.stretched()
        }
    }
}
