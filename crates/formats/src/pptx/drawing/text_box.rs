//! How text sits in a shape or a table cell.

use kinedeck_model::{Anchor, Autofit, Sides, TextBoxStyle, TextFlow};

use super::{geometry, solid};
use crate::pptx::units::Measure;
use crate::xml::{Element, Walk};

/// Of an `a:bodyPr`.
pub fn read(properties: Option<Element>) -> TextBoxStyle {
    let gap = properties.length("spcCol").unwrap_or_default();
    let warp = properties.child("prstTxWarp").text_of("prst");
    TextBoxStyle {
        wrap: properties.text_of("wrap").map(|wrap| wrap != "none"),
        autofit: properties.elements().find_map(autofit),
        rotation: properties.degrees("rot"),
        upright: properties.flag("upright"),
        columns: properties.value::<u16>("numCol").map(|count| (count.clamp(1, 16), gap)),
        outer_spacing: properties.flag("spcFirstLastPara"),
        warp: warp.map(|name| if name == "textNoShape" { String::new() } else { name.into() }),
        warp_adjustments: match geometry::adjustments(properties.child("prstTxWarp"))[..] {
            [(ref name, second)] if name == "adj2" => [None, Some(second)],
            ref all => [0, 1].map(|index| Some(all.get(index)?.1)),
        },
        solid: solid::read(properties),
        ..common(properties, ["lIns", "tIns", "rIns", "bIns"])
    }
}

/// Of an `a:tcPr`.
pub fn of_cell(properties: Option<Element>) -> TextBoxStyle {
    common(properties, ["marL", "marT", "marR", "marB"])
}

fn common(properties: Option<Element>, insets: [&str; 4]) -> TextBoxStyle {
    let [left, top, right, bottom] = insets.map(|side| properties.length(side));
    TextBoxStyle {
        insets: Sides { left, top, right, bottom },
        vertical_anchor: properties.text_of("anchor").map(|anchor| match anchor {
            "t" => Anchor::Start,
            "b" => Anchor::End,
            _ => Anchor::Middle,
        }),
        horizontal_anchor: (properties.flag("anchorCtr"))
            .map(|centered| if centered { Anchor::Middle } else { Anchor::Full }),
        flow: properties.text_of("vert").map(|flow| match flow {
            "vert" => TextFlow::Down,
            "vert270" => TextFlow::Up,
            "eaVert" | "mongolianVert" => TextFlow::EastAsianVertical,
            "wordArtVert" | "wordArtVertRtl" => TextFlow::Stacked,
            _ => TextFlow::Horizontal,
        }),
        ..TextBoxStyle::default()
    }
}

/// PowerPoint fits text when it is edited, and otherwise shows what was saved.
fn autofit(element: Element) -> Option<Autofit> {
    match element.name() {
        "noAutofit" => Some(Autofit::None),
        "spAutoFit" => Some(Autofit::GrownWhenSaved),
        "normAutofit" => Some(Autofit::Shrunk {
            font_scale: element.fraction("fontScale").unwrap_or(1.0).clamp(0.01, 1.0),
            spacing_reduction: element.fraction("lnSpcReduction").unwrap_or(0.0).clamp(0.0, 1.0),
        }),
        _ => None,
    }
}
