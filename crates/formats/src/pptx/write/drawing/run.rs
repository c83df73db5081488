//! Character properties.

use kinedeck_model::{
    Case, Channel, Color, ColorChange, Effects, Emu, Font, RunStyle, ScriptClass, Shadow, TextLine, TextShadow,
    TextSize,
};

use super::{New, around, flag, hundredths_of_a_point};
use crate::pptx::write::part::PartWriter;
use crate::write::Xml;

impl PartWriter<'_> {
    /// An `a:rPr`, `a:defRPr` or `a:endParaRPr`, less its link.
    pub fn run_properties(&self, name: &str, style: &RunStyle) -> New {
        let underline = style.underline.map(|line| match line {
            TextLine::None => "none",
            TextLine::Single => "sng",
            TextLine::Double => "dbl",
            TextLine::Heavy => "heavy",
            TextLine::Dotted => "dotted",
            TextLine::Dashed => "dash",
            TextLine::Wavy => "wavy",
        });
        let strike = style.strike.map(|line| match line {
            TextLine::None => "noStrike",
            TextLine::Double => "dblStrike",
            _ => "sngStrike",
        });
        let case = style.case.map(|case| match case {
            Case::Upper => "all",
            Case::SmallCaps => "small",
            Case::AsTyped => "none",
            Case::Lower | Case::Title => {
                self.approximate("letter-case", "text in lower or title case shows as it was typed");
                "none"
            }
        });
        let points = style.latin.size.and_then(|size| match size {
            TextSize::Points(points) => Some(points),
            TextSize::Relative(_) => None,
        });
        let kerning = style
            .kerning_from
            .map(|from| if from.is_finite() { ((from * 100.0).round() as i32).clamp(1, 400_000) } else { 0 });
        let underline_fill = style.underline_color.as_ref().map(|color| match color {
            Some(color) => around("a:uFill", self.colored("a:solidFill", color)),
            None => Xml::new("a:uFillTx"),
        });
        let children = [
            style.outline.as_ref().and_then(|outline| self.line("a:ln", outline)),
            style.fill.as_ref().map(|fill| self.fill(fill)),
            (style.shadow.is_some() || style.effects.is_some()).then(|| self.effects(&text_effects(style, points))),
            style.highlight.as_ref().and_then(Option::as_ref).map(|color| self.colored("a:highlight", color)),
            underline_fill,
            style.latin.font.as_ref().map(|family| font("a:latin", family)),
            style.east_asian.font.as_ref().map(|family| font("a:ea", family)),
            style.complex.font.as_ref().map(|family| font("a:cs", family)),
            style.symbol_font.as_ref().map(|family| font("a:sym", family)),
        ];
        Xml::new(name)
            .with_optional("lang", style.language.as_ref())
            .with_optional("sz", points.map(size))
            .with_optional("b", flag(style.latin.weight.map(|weight| weight >= 600)))
            .with_optional("i", flag(style.latin.italic))
            .with_optional("u", underline)
            .with_optional("strike", strike)
            .with_optional("kern", kerning)
            .with_optional("cap", case)
            .with_optional("spc", style.letter_spacing.map(|gap| hundredths_of_a_point(gap).clamp(-400_000, 400_000)))
            .with_optional("baseline", style.baseline.map(|baseline| self.percentage(baseline.rise)))
            .with_children(children.into_iter().flatten())
    }
}

fn text_effects(style: &RunStyle, points: Option<f64>) -> Effects {
    let shadow = match &style.shadow {
        None | Some(TextShadow::None) => None,
        Some(TextShadow::Custom(shadow)) => Some(Shadow::clone(shadow)),
        Some(TextShadow::Automatic) => {
            let offset = Emu::from_points(points.unwrap_or(24.0) / 24.0);
            let color = Color::rgb([0; 3]).with(ColorChange::Set(Channel::Alpha, 0.5));
            let (scale, skew, anchor) = ((1.0, 1.0), (0.0, 0.0), (0.0, 0.0));
            Some(Shadow { color, offset: (offset, offset), blur: Emu(0), scale, skew, anchor })
        }
    };
    Effects { shadow, ..style.effects.as_deref().cloned().unwrap_or_default() }
}

/// In hundredths of a point, within the schema's bounds.
pub fn size(points: f64) -> i32 {
    ((points * 100.0).round() as i32).clamp(100, 400_000)
}

pub fn font(name: &str, font: &Font) -> New {
    match font {
        Font::Family(family) => Xml::new(name).with("typeface", family),
        Font::Theme { heading, script } => {
            let script = match script {
                ScriptClass::Latin => "lt",
                ScriptClass::EastAsian => "ea",
                ScriptClass::Complex => "cs",
            };
            Xml::new(name).with("typeface", format!("+{}-{script}", if *heading { "mj" } else { "mn" }))
        }
    }
}
