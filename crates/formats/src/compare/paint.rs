//! Facts about fills, pictures, lines and effects.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use kinedeck_model::resolve::Line;
use kinedeck_model::{Arrowhead, Color, Crop, Effects, Fill, GradientForm, LineMeasure, Media, PictureFill, Sides};
use kurbo::Size;

use super::{Describer, FINE, LENGTH, Subject};

/// Of colours' channels, which go from 0 to 1: a level and a half.
pub const SHADE: f64 = 0.006;

pub fn digest(media: &Media) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(&media.bytes)
}

impl Describer<'_> {
    pub fn color(&self, color: &Color) -> [f32; 4] {
        self.palette.resolve(color).components
    }

    /// One colour for the fill of a line or of text.
    pub fn ink(&self, fill: &Fill) -> Option<[f32; 4]> {
        self.palette.average(fill).map(|color| color.components)
    }

    pub fn fill(&self, subject: &mut Subject, fill: &Fill, size: Size) {
        match fill {
            Fill::Solid(color) => subject.near("fill", self.color(color), SHADE),
            Fill::Gradient(gradient) => {
                let stops: Vec<_> = gradient.stops.iter().map(|(at, color)| (at, self.color(color))).collect();
                subject.near("fill", ("gradient", stops), SHADE);
                match gradient.form {
                    GradientForm::Linear { angle, scaled } => {
                        let (down, across) = libm::sincos(angle.to_radians());
                        let (wide, high) = if scaled && size.area() > 0.0 { size.into() } else { (1.0, 1.0) };
                        subject.near("gradient", libm::sincos(libm::atan2(down * wide, across * high)), FINE);
                    }
                    GradientForm::Circle { center, .. } => subject.near("gradient", ("circle", center), FINE),
                    other => subject.near("gradient", other, FINE),
                }
            }
            Fill::Picture(picture) => {
                subject.exact("fill", ("picture", picture.sources.last().map(|media| digest(media))));
                subject.near("fill's opacity", picture.opacity, SHADE);
            }
            Fill::Hatch(hatch) => subject.near("fill", ("hatch", &hatch.angles, self.color(&hatch.color)), SHADE),
            Fill::Pattern(pattern) => {
                subject.near(
                    "fill",
                    (&pattern.name, self.color(&pattern.foreground), self.color(&pattern.background)),
                    SHADE,
                );
            }
            Fill::None | Fill::SlideBackground | Fill::Group => subject.exact("fill", fill),
        }
    }

    pub fn picture(&self, subject: &mut Subject, picture: &PictureFill) {
        subject.exact("picture", picture.sources.first().map(|media| digest(media)));
        let cut = match picture.crop {
            Crop::Fractions(cut) => cut,
            Crop::Lengths(cut) if cut == Sides::default() => Sides::default(),
            Crop::Lengths(cut) => {
                let open = |media: &Media| kinedeck_media::open(&media.bytes, &self.deck.limits, &|_| None).ok();
                let size = picture
                    .sources
                    .iter()
                    .find_map(|media| open(media))
                    .map_or(Size::new(1.0, 1.0), |open| open.natural_size);
                let [left, right] = [cut.left, cut.right].map(|side| side.points() / size.width);
                let [top, bottom] = [cut.top, cut.bottom].map(|side| side.points() / size.height);
                Sides { left, top, right, bottom }
            }
        };
        subject.near("crop", cut, FINE);
        subject.near("picture's look", (picture.opacity, &picture.recolor), SHADE);
    }

    pub fn line(&self, subject: &mut Subject, line: &Line) {
        subject.near("line", self.ink(&line.fill), SHADE);
        if line.fill == Fill::None {
            return;
        }
        let points = |measure: &LineMeasure| match *measure {
            LineMeasure::Widths(count) => count * line.width,
            LineMeasure::Length(length) => length.points(),
        };
        subject.near("line's width", line.width, LENGTH);
        subject.near("dashes", line.dashes.iter().map(points).collect::<Vec<_>>(), LENGTH);
        subject.exact("line's ends and corners", (line.cap, line.join, line.compound));
        subject.exact("arrowheads", [&line.start, &line.end].map(|head| *head != Arrowhead::None));
    }

    pub fn effects(&self, subject: &mut Subject, effects: &Effects) {
        let shadow = effects.shadow.as_ref();
        subject.near("shadow", shadow.map(|shadow| self.color(&shadow.color)), SHADE);
        let reach = shadow.map(|shadow| [shadow.offset.0, shadow.offset.1, shadow.blur].map(|length| length.points()));
        subject.near("shadow's offset and blur", reach, LENGTH);
        subject.near("glow", effects.glow.as_ref().map(|(radius, color)| (radius.points(), self.color(color))), LENGTH);
        subject.near("soft edge", effects.soft_edge.map(|radius| radius.points()), LENGTH);
        subject.exact("inner shadow and reflection", (effects.inner_shadow.is_some(), effects.reflection.is_some()));
    }
}
