//! Fills.

use kinedeck_model::{Channel, Color, ColorChange, Fill, Gradient, GradientForm, Hatch, Pattern, Sides};

use super::{New, direction};
use crate::pptx::write::part::PartWriter;
use crate::write::Xml;

impl PartWriter<'_> {
    /// The slide's background is an attribute of a shape, and no fill.
    pub fn fill(&self, fill: &Fill) -> New {
        match fill {
            Fill::None | Fill::SlideBackground => Xml::new("a:noFill"),
            Fill::Solid(color) => self.colored("a:solidFill", color),
            Fill::Gradient(gradient) => self.gradient(gradient),
            Fill::Picture(picture) => self.picture_fill("a:blipFill", picture).unwrap_or_else(|| Xml::new("a:noFill")),
            Fill::Pattern(pattern) => self.pattern(pattern),
            Fill::Hatch(hatch) => {
                self.approximate("hatch", "its hatching becomes the nearest pattern");
                self.pattern(&nearest_pattern(hatch))
            }
            Fill::Group => Xml::new("a:grpFill"),
        }
    }

    /// An element such as `a:srcRect`.
    pub fn insets(&self, name: &str, Sides { left, top, right, bottom }: Sides<f64>) -> New {
        let sides =
            [("l", left), ("t", top), ("r", right), ("b", bottom)].into_iter().filter(|(_, share)| *share != 0.0);
        sides.fold(Xml::new(name), |xml, (side, share)| xml.with(side, self.percentage(share)))
    }

    fn pattern(&self, pattern: &Pattern) -> New {
        let colors = [self.colored("a:fgClr", &pattern.foreground), self.colored("a:bgClr", &pattern.background)];
        Xml::new("a:pattFill").with("prst", &pattern.name).with_children(colors)
    }

    fn gradient(&self, gradient: &Gradient) -> New {
        match &gradient.stops[..] {
            [] => return Xml::new("a:noFill"),
            [(_, only)] => return self.colored("a:solidFill", only),
            _ => {}
        }
        let centered = |path, (x, y): (f64, f64)| {
            let focus = self.insets("a:fillToRect", Sides { left: x, top: y, right: 1.0 - x, bottom: 1.0 - y });
            Xml::new("a:path").with("path", path).with_child(focus)
        };
        let form = match gradient.form {
            GradientForm::Linear { angle, scaled } => {
                Xml::new("a:lin").with("ang", direction(angle)).with("scaled", u8::from(scaled))
            }
            GradientForm::Circle { center, .. } => centered("circle", center),
            GradientForm::Ellipse { center, .. } | GradientForm::Outline { center } => centered("shape", center),
            GradientForm::Rectangle { center, .. } => centered("rect", center),
        };
        if let GradientForm::Ellipse { angle, .. } | GradientForm::Rectangle { angle, .. } = gradient.form
            && angle % 180.0 != 0.0
        {
            self.approximate("gradient", "its centred gradient is no longer turned");
        }
        let stop =
            |(at, color): &(f64, Color)| self.colored("a:gs", color).with("pos", self.percentage(at.clamp(0.0, 1.0)));
        let stops = Xml::new("a:gsLst").with_children(gradient.stops.iter().map(stop));
        Xml::new("a:gradFill").with("rotWithShape", u8::from(gradient.turns_with_shape)).with_children([stops, form])
    }
}

fn nearest_pattern(hatch: &Hatch) -> Pattern {
    let eighth = hatch.angles.first().map_or(0, |angle| ((angle / 45.0).round() as i64).rem_euclid(4));
    let name = match (eighth, hatch.angles.len() > 1) {
        (0, false) => "horz",
        (1, false) => "dnDiag",
        (2, false) => "vert",
        (_, false) => "upDiag",
        (0 | 2, true) => "lgGrid",
        (_, true) => "openDmnd",
    };
    let clear = || Color::rgb([255; 3]).with(ColorChange::Set(Channel::Alpha, 0.0));
    Pattern {
        name: name.into(),
        foreground: hatch.color.clone(),
        background: hatch.background.clone().unwrap_or_else(clear),
    }
}
