//! Paragraph properties, with bullets and numbering.

use kinedeck_model::{
    Align, Bullet, BulletStyle, Emu, LineSpacing, Numerals, ParagraphStyle, Spacing, TabAlign, TextSize,
};

use super::{New, around, flag, hundredths_of_a_point, run, short, unless_empty, valued};
use crate::pptx::write::part::PartWriter;
use crate::write::Xml;

/// The schema's bounds.
const WIDEST_MARGIN: i64 = 51_206_400;
const MOST_TABS: usize = 32;

impl PartWriter<'_> {
    /// An `a:pPr`, or one level of a list of styles.
    pub fn paragraph_properties(&self, name: &str, style: &ParagraphStyle) -> New {
        let is_reversed = style.right_to_left == Some(true);
        let align = style.align.map(|align| match align {
            Align::Start if is_reversed => "r",
            Align::End if is_reversed => "l",
            Align::Left | Align::Start => "l",
            Align::Right | Align::End => "r",
            Align::Center => "ctr",
            Align::Justify => "just",
            Align::Distribute => "dist",
        });
        let line_spacing = style.line_spacing.map(|spacing| match spacing {
            LineSpacing::Lines(lines) => Spacing::Lines(lines),
            LineSpacing::Exactly(length) => Spacing::Length(length),
            LineSpacing::AtLeast(_) | LineSpacing::Leading(_) => {
                self.approximate("line-spacing", "a least line height or a leading becomes single spacing");
                Spacing::Lines(1.0)
            }
        });
        let spacings = [("a:lnSpc", line_spacing), ("a:spcBef", style.space_before), ("a:spcAft", style.space_after)];
        let tabs = |stops: &Vec<_>| Xml::new("a:tabLst").with_children(stops.iter().take(MOST_TABS).map(tab_stop));
        let margin = |length: Option<Emu>, least| length.map(|length| length.0.clamp(least, WIDEST_MARGIN));
        Xml::new(name)
            .with_optional("marL", margin(style.indent, 0))
            .with_optional("marR", margin(style.end_indent, 0))
            .with_optional("indent", margin(style.first_line_indent, -WIDEST_MARGIN))
            .with_optional("algn", align)
            .with_optional("defTabSz", style.tab_interval.map(short))
            .with_optional("rtl", flag(style.right_to_left))
            .with_optional("latinLnBrk", flag(style.breaks_korean_words))
            .with_optional("hangingPunct", flag(style.hanging_punctuation))
            .with_children(
                spacings.into_iter().filter_map(|(name, spacing)| Some(around(name, self.spacing(spacing?)))),
            )
            .with_children(self.bullet(&style.bullet).into_iter().flatten())
            .with_children(style.tab_stops.as_ref().map(tabs))
            .with_children(unless_empty(self.run_properties("a:defRPr", &style.run)))
    }

    fn spacing(&self, spacing: Spacing) -> New {
        match spacing {
            Spacing::Lines(lines) => valued("a:spcPct", self.percentage(lines.clamp(0.0, 132.0))),
            Spacing::Length(length) => valued("a:spcPts", hundredths_of_a_point(length).clamp(0, 158_400)),
        }
    }

    fn bullet(&self, style: &BulletStyle) -> [Option<New>; 4] {
        let color = style.color.as_ref().map(|color| match color {
            Some(color) => self.colored("a:buClr", color),
            None => Xml::new("a:buClrTx"),
        });
        let size = style.size.map(|size| match size {
            TextSize::Relative(1.0) => Xml::new("a:buSzTx"),
            TextSize::Relative(share) => valued("a:buSzPct", self.percentage(share.clamp(0.25, 4.0))),
            TextSize::Points(points) => valued("a:buSzPts", run::size(points)),
        });
        let font = style
            .font
            .as_ref()
            .map(|font| font.as_ref().map_or(Xml::new("a:buFontTx"), |font| run::font("a:buFont", font)));
        let character = |text: &str| Xml::new("a:buChar").with("char", text);
        let mark = style.mark.as_ref().map(|mark| match mark {
            Bullet::Text(text) if !text.is_empty() => character(text),
            Bullet::None | Bullet::Text(_) => Xml::new("a:buNone"),
            Bullet::Number { numerals, prefix, suffix, start, .. } => Xml::new("a:buAutoNum")
                .with("type", self.numbering(*numerals, prefix, suffix))
                .with_optional("startAt", (*start != 1).then(|| (*start).clamp(1, 32_767))),
            Bullet::Picture { media, .. } => self
                .blip(std::slice::from_ref(media), None)
                .map_or_else(|| character("•"), |blip| around("a:buBlip", blip)),
        });
        [color, size, font, mark]
    }

    fn numbering(&self, numerals: Numerals, prefix: &str, suffix: &str) -> String {
        const WESTERN: &[&str] = &["Period", "ParenR", "ParenBoth"];
        let (stem, endings) = match numerals {
            Numerals::Arabic => ("arabic", &["Period", "ParenR", "ParenBoth", "Plain"][..]),
            Numerals::LowerLatin => ("alphaLc", WESTERN),
            Numerals::UpperLatin => ("alphaUc", WESTERN),
            Numerals::LowerRoman => ("romanLc", WESTERN),
            Numerals::UpperRoman => ("romanUc", WESTERN),
            Numerals::FullWidthArabic => ("arabicDb", &["Period", "Plain"][..]),
            Numerals::Circled => ("circleNumDb", &["Plain"][..]),
            Numerals::Chinese => ("ea1Chs", &["Period", "Plain"][..]),
            Numerals::Hebrew => ("hebrew2", &["Minus"][..]),
            Numerals::ArabicLetters => ("arabic1", &["Minus"][..]),
        };
        let wanted = match (prefix.trim(), suffix.trim()) {
            ("(", ")") => "ParenBoth",
            ("", ")") => "ParenR",
            ("", "." | "．") => "Period",
            ("", "-") => "Minus",
            ("", "") => "Plain",
            _ => "",
        };
        if endings.contains(&wanted) {
            return format!("{stem}{wanted}");
        }
        self.approximate("numbering", "the numbers of a list get PowerPoint's nearest punctuation");
        format!("{stem}{}", endings[0])
    }
}

fn tab_stop((position, align): &(Emu, TabAlign)) -> New {
    let align = match align {
        TabAlign::Left => "l",
        TabAlign::Center => "ctr",
        TabAlign::Right => "r",
        TabAlign::Decimal => "dec",
    };
    Xml::new("a:tab").with("pos", short(*position)).with("algn", align)
}
