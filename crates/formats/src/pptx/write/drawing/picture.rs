//! Pictures, as shapes and as fills.

use std::sync::Arc;

use kinedeck_model::{Crop, Media, PictureFill, PictureFit, Recolor, Sides, TileSize, Warning};

use super::{New, alignment, around, coordinate};
use crate::pptx::write::part::PartWriter;
use crate::write::{Xml, picture_kind};

const SVG_EXTENSION: &str = "{96DAC541-7B7A-43D3-8B79-37D633B846F1}";

impl PartWriter<'_> {
    /// `None` comes with a loss.
    pub fn picture_fill(&self, name: &str, picture: &PictureFill) -> Option<New> {
        let opacity = (picture.opacity < 1.0)
            .then(|| Xml::new("a:alphaModFix").with("amt", self.percentage(picture.opacity.max(0.0))));
        let effects = picture.recolor.iter().map(|recolor| self.recolor(recolor)).chain(opacity);
        let crop = match picture.crop {
            Crop::Fractions(sides) => sides,
            Crop::Lengths(sides) => {
                if sides != Sides::default() {
                    self.approximate("crop", "its picture is no longer cropped");
                }
                Sides::default()
            }
        };
        let parts = [self.blip(&picture.sources, effects)?, self.insets("a:srcRect", crop), self.fit(picture.fit)];
        Some(Xml::new(name).with_children(parts))
    }

    /// The best picture that PowerPoint shows, with an SVG beside it if there is one.
    pub fn blip(&self, sources: &[Arc<Media>], effects: impl IntoIterator<Item = New>) -> Option<New> {
        let of_kind = |test: fn(&str) -> bool| sources.iter().find(|media| test(picture_kind(&media.bytes).0));
        let svg = of_kind(|kind| kind == "svg");
        let plain =
            of_kind(|kind| !matches!(kind, "svg" | "svm" | "pdf" | "bin")).or_else(|| of_kind(|kind| kind == "bin"));
        if svg.is_none() && plain.is_none() {
            self.lose(Warning::dropped("picture-format", "its picture is of a kind that PowerPoint cannot show"));
            return None;
        }
        let extension = svg.map(|svg| {
            let link = Xml::new("asvg:svgBlip").with("r:embed", self.picture(svg));
            around("a:extLst", around("a:ext", link).with("uri", SVG_EXTENSION))
        });
        let blip = Xml::new("a:blip").with_optional("r:embed", plain.map(|media| self.picture(media)));
        Some(blip.with_children(effects).with_children(extension))
    }

    fn fit(&self, fit: PictureFit) -> New {
        match fit {
            PictureFit::Stretch(insets) => around("a:stretch", self.insets("a:fillRect", insets)),
            PictureFit::Tile { width, height, anchor, offset, repeat, mirror } => {
                let scale = |size| match size {
                    TileSize::OfNatural(share) if repeat => self.percentage(share),
                    _ => {
                        self.approximate("tile", "its picture is tiled at its natural size");
                        self.percentage(1.0)
                    }
                };
                let tile = Xml::new("a:tile").with("tx", coordinate(offset.0)).with("ty", coordinate(offset.1));
                tile.with("sx", scale(width))
                    .with("sy", scale(height))
                    .with("flip", ["none", "x", "y", "xy"][usize::from(mirror.0) + 2 * usize::from(mirror.1)])
                    .with("algn", alignment(anchor))
            }
        }
    }

    fn recolor(&self, recolor: &Recolor) -> New {
        let amount = |amount: f64| self.percentage(amount.clamp(-1.0, 1.0));
        match recolor {
            Recolor::Grayscale => Xml::new("a:grayscl"),
            Recolor::Threshold(level) => Xml::new("a:biLevel").with("thresh", amount(level.max(0.0))),
            Recolor::Light { brightness, contrast } => {
                Xml::new("a:lum").with("bright", amount(*brightness)).with("contrast", amount(*contrast))
            }
            Recolor::Duotone { dark, light } => self.colored("a:duotone", dark).with_child(self.color(light)),
            Recolor::Replace { from, to } => {
                Xml::new("a:clrChange").with_children([self.colored("a:clrFrom", from), self.colored("a:clrTo", to)])
            }
        }
    }
}
