//! How text sits in a shape or a table cell.

use kinedeck_model::{Anchor, Autofit, Sides, TextBoxStyle, TextFlow};

use super::{New, angle, flag, geometry, short};
use crate::pptx::write::part::PartWriter;
use crate::write::Xml;

impl PartWriter<'_> {
    pub fn body_properties(&self, style: &TextBoxStyle) -> New {
        // Stretching text over its box is PowerPoint's plainest warp.
        let warp =
            style.warp.as_deref().or((style.autofit == Some(Autofit::Stretch)).then_some("textPlain")).map(|name| {
                let names = if style.warp_adjustments[1].is_some() { ["adj1", "adj2"] } else { ["adj", ""] };
                let moved =
                    names.into_iter().zip(style.warp_adjustments).filter_map(|(name, value)| Some((name, value?)));
                geometry::preset("a:prstTxWarp", if name.is_empty() { "textNoShape" } else { name }, moved)
            });
        common("a:bodyPr", style, ["lIns", "tIns", "rIns", "bIns"])
            .with_optional("rot", style.rotation.map(angle))
            .with_optional("spcFirstLastPara", flag(style.outer_spacing))
            .with_optional("wrap", style.wrap.map(|wrap| if wrap { "square" } else { "none" }))
            .with_optional("numCol", style.columns.map(|(count, _)| count.clamp(1, 16)))
            .with_optional("spcCol", style.columns.map(|(_, gap)| short(gap).max(0)))
            .with_optional("upright", flag(style.upright))
            .with_children(warp)
            .with_children(style.autofit.map(|autofit| self.autofit(autofit)))
            .with_children(self.solid(style.solid.as_deref()))
    }

    /// Less its borders and its fill.
    pub fn cell_properties(&self, style: &TextBoxStyle) -> New {
        common("a:tcPr", style, ["marL", "marT", "marR", "marB"])
    }

    fn autofit(&self, autofit: Autofit) -> New {
        match autofit {
            Autofit::None | Autofit::Stretch => Xml::new("a:noAutofit"),
            Autofit::Grow { .. } | Autofit::GrownWhenSaved => Xml::new("a:spAutoFit"),
            Autofit::Shrink => Xml::new("a:normAutofit"),
            Autofit::Shrunk { font_scale, spacing_reduction } => Xml::new("a:normAutofit")
                .with_optional("fontScale", (font_scale < 1.0).then(|| self.percentage(font_scale.max(0.01))))
                .with_optional("lnSpcReduction", (spacing_reduction > 0.0).then(|| self.percentage(spacing_reduction))),
        }
    }
}

fn common(name: &str, style: &TextBoxStyle, inset_names: [&str; 4]) -> New {
    let flow = style.flow.map(|flow| match flow {
        TextFlow::Horizontal => "horz",
        TextFlow::Down => "vert",
        TextFlow::Up => "vert270",
        TextFlow::EastAsianVertical => "eaVert",
        TextFlow::Stacked => "wordArtVert",
    });
    let anchor = style.vertical_anchor.map(|anchor| match anchor {
        Anchor::Start | Anchor::Full => "t",
        Anchor::Middle => "ctr",
        Anchor::End => "b",
    });
    let Sides { left, top, right, bottom } = style.insets;
    let insets = inset_names.into_iter().zip([left, top, right, bottom]);
    insets
        .fold(Xml::new(name), |xml, (side, inset)| xml.with_optional(side, inset.map(short)))
        .with_optional("vert", flow)
        .with_optional("anchor", anchor)
        .with_optional("anchorCtr", flag(style.horizontal_anchor.map(|anchor| anchor == Anchor::Middle)))
}
