//! Pictures, as shapes and as fills.

use std::sync::Arc;

use kinedeck_model::{Crop, Media, PictureFill, PictureFit, Recolor, TileSize, Warning};

use super::color;
use crate::pptx::part::Part;
use crate::pptx::units::Measure;
use crate::xml::{Element, Walk};

/// Each costs a pass over the pixels; real pictures have up to three.
const MOST_RECOLORINGS: usize = 8;

/// Of an `a:blipFill`. `None` comes with a warning.
pub fn read(part: &Part, element: Option<Element>) -> Option<Arc<PictureFill>> {
    let blip = element.child("blip");
    let fit = match element.child("tile") {
        Some(tile) => tiled(tile),
        None => PictureFit::Stretch(element.child("stretch").child("fillRect").insets()),
    };
    Some(Arc::new(PictureFill {
        crop: Crop::Fractions(element.child("srcRect").insets()),
        fit,
        opacity: blip.child("alphaModFix").fraction("amt").unwrap_or(1.0).clamp(0.0, 1.0),
        recolor: blip.elements().filter_map(recolor).take(MOST_RECOLORINGS).collect(),
        ..PictureFill::whole(sources(part, blip)?)
    }))
}

/// The SVG of an `a:blip`, then its raster picture. `None` comes with a warning.
pub fn sources(part: &Part, blip: Option<Element>) -> Option<Vec<Arc<Media>>> {
    let svg = blip.child("extLst").elements().find_map(|extension| extension.child("svgBlip"));
    let mut problem = Warning::dropped("missing-picture", "it names no picture; insert it again");
    let load = |blip| part.picture(blip, &["embed", "link"]).map_err(|warning| problem = warning).ok();
    let sources: Vec<_> = [svg, blip].into_iter().flatten().filter_map(load).collect();
    if sources.is_empty() {
        part.warn(problem);
        return None;
    }
    Some(sources)
}

fn tiled(tile: Element) -> PictureFit {
    let [width, height] = ["sx", "sy"].map(|axis| TileSize::OfNatural(tile.fraction(axis).unwrap_or(1.0)));
    let offset = ["tx", "ty"].map(|axis| tile.length(axis).unwrap_or_default()).into();
    let mirror = ['x', 'y'].map(|axis| tile.text_of("flip").is_some_and(|axes| axes.contains(axis))).into();
    PictureFit::Tile { width, height, anchor: tile.alignment().unwrap_or_default(), offset, repeat: true, mirror }
}

fn recolor(effect: Element) -> Option<Recolor> {
    let amount = |attribute| effect.fraction(attribute).unwrap_or(0.0).clamp(-1.0, 1.0);
    Some(match effect.name() {
        "grayscl" => Recolor::Grayscale,
        "biLevel" => Recolor::Threshold(amount("thresh")),
        "lum" if effect.attributes().len() > 0 => {
            Recolor::Light { brightness: amount("bright"), contrast: amount("contrast") }
        }
        "duotone" => {
            let mut colors = effect.elements().filter_map(color::from_element);
            Recolor::Duotone { dark: colors.next()?, light: colors.next()? }
        }
        "clrChange" => {
            Recolor::Replace { from: color::read(effect.child("clrFrom"))?, to: color::read(effect.child("clrTo"))? }
        }
        _ => return None,
    })
}
