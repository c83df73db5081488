//! Paragraph, character and text box formatting as properties.

use kinedeck_model::resolve::{Chain, TextBox};
use kinedeck_model::{
    Align, Anchor, Autofit, BaseColor, Case, Color, ColorRole, Fill, Font, LineSpacing, Paragraph, ParagraphStyle, Run,
    RunStyle, ScriptClass, Spacing, Style, TabAlign, TextFlow, TextLine, TextRules, TextShadow,
};

use super::properties::{GRAPHIC, PARAGRAPH, Properties, Property, TEXT, Value};
use super::scheme::Scheme;
use super::values::{centimetres, decimal, distance, percent};
use crate::write::Xml;

/// For each script: the family, what else may name a font, then the size, the weight and the slant.
const FACES: [(ScriptClass, &str, [&str; 3], [&str; 3]); 3] = [
    (
        ScriptClass::Latin,
        "fo:font-family",
        ["style:font-name", "style:font-style-name", "style:font-charset"],
        ["fo:font-size", "fo:font-weight", "fo:font-style"],
    ),
    (
        ScriptClass::EastAsian,
        "style:font-family-asian",
        ["style:font-name-asian", "style:font-style-name-asian", "style:font-charset-asian"],
        ["style:font-size-asian", "style:font-weight-asian", "style:font-style-asian"],
    ),
    (
        ScriptClass::Complex,
        "style:font-family-complex",
        ["style:font-name-complex", "style:font-style-name-complex", "style:font-charset-complex"],
        ["style:font-size-complex", "style:font-weight-complex", "style:font-style-complex"],
    ),
];
const THEME_COLOR: &[&str] =
    &["loext:char-complex-color", "loext:theme-color", "loext:color-lum-mod", "loext:color-lum-off"];
const UNDERLINE: [&str; 3] = ["style:text-underline-style", "style:text-underline-type", "style:text-underline-width"];
const STRIKE: [&str; 3] =
    ["style:text-line-through-style", "style:text-line-through-type", "style:text-line-through-width"];

/// A paragraph in its shape or cell.
pub struct Setting<'s> {
    pub chain: Chain<'s, ParagraphStyle>,
    paragraph: &'s Paragraph,
    text_box: TextBox<'s>,
    rules: TextRules,
    /// Points that are added to its space before.
    pub owed: f64,
}

impl<'s> Setting<'s> {
    pub fn new(paragraph: &'s Paragraph, style: &'s Style, rules: TextRules) -> Self {
        Self {
            chain: Chain::of_paragraph(paragraph, style),
            paragraph,
            text_box: TextBox::resolve(style, rules),
            rules,
            owed: 0.0,
        }
    }

    /// OpenDocument has no place for a saved autofit scale, so the sizes take it.
    pub fn size(&self, points: f64) -> f64 {
        match self.text_box.autofit {
            Autofit::Shrunk { font_scale: scale @ ..1.0, .. } => (points * scale).round().max(1.0),
            _ => points,
        }
    }

    fn spacing_reduction(&self) -> f64 {
        if let Autofit::Shrunk { spacing_reduction, .. } = self.text_box.autofit { spacing_reduction } else { 0.0 }
    }

    pub fn first_run(&self) -> Option<&'s Run> {
        self.paragraph.runs.iter().find(|run| super::text::is_shown(run))
    }

    /// Of its first run, in points.
    pub fn first_size(&self) -> f64 {
        let run = self.first_run().map_or(&self.paragraph.end_style, |run| &run.style);
        self.size(self.chain.of_run(run).face(ScriptClass::Latin).size)
    }

    /// In points.
    pub fn gap(&self, spacing: Option<Spacing>) -> f64 {
        match spacing {
            Some(Spacing::Lines(lines)) => (lines * 1.2 * self.first_size()).max(0.0),
            Some(Spacing::Length(length)) => length.points().max(0.0),
            None => 0.0,
        }
    }

    /// All but the indents, which depend on the list that it is in.
    pub fn paragraph(&self) -> Properties {
        let chain = &self.chain;
        let mut properties = Properties::default();
        let right_to_left = chain.value(|own| own.right_to_left).unwrap_or(false);
        let align = chain.value(|own| own.align).unwrap_or(Align::Start);
        // To Impress, the start is the left whichever way the text runs.
        let name = match align {
            Align::Start if right_to_left => "end",
            Align::End if right_to_left => "start",
            Align::Start | Align::Left => "start",
            Align::End | Align::Right => "end",
            Align::Center => "center",
            Align::Justify | Align::Distribute => "justify",
        };
        let last_line = (align == Align::Distribute).then_some("justify");
        properties.add(PARAGRAPH).set("fo:text-align", name).set_optional("fo:text-align-last", last_line);
        properties.add(PARAGRAPH).set("style:writing-mode", if right_to_left { "rl-tb" } else { "lr-tb" });
        let is_spaced = chain.value(|own| own.spaces_scripts).unwrap_or(self.rules == TextRules::Impress);
        properties.add(PARAGRAPH).set("style:text-autospace", if is_spaced { "ideograph-alpha" } else { "none" });
        properties.add(PARAGRAPH).set("fo:margin-right", distance(chain.length(|own| own.end_indent)));
        let spacing =
            properties.add(PARAGRAPH).clear(&["fo:line-height", "style:line-height-at-least", "style:line-spacing"]);
        match chain.value(|own| own.line_spacing).unwrap_or(LineSpacing::Lines(1.0)) {
            LineSpacing::Lines(lines) => {
                spacing.set("fo:line-height", percent((lines - self.spacing_reduction()).max(0.0)))
            }
            LineSpacing::Exactly(height) => spacing.set("fo:line-height", distance(height.points().max(0.0))),
            LineSpacing::AtLeast(height) => spacing.set("style:line-height-at-least", centimetres(height)),
            LineSpacing::Leading(gap) => spacing.set("style:line-spacing", centimetres(gap)),
        };
        let before = self.gap(chain.value(|own| own.space_before));
        properties.add(PARAGRAPH).set("fo:margin-top", distance(before + self.owed));
        properties.add(PARAGRAPH).set("fo:margin-bottom", distance(self.gap(chain.value(|own| own.space_after))));
        let stops = chain.get(|own| &own.tab_stops).into_iter().flatten().map(|(position, align)| {
            let stop = Xml::new("style:tab-stop").with("style:position", centimetres(*position));
            match align {
                TabAlign::Left => stop,
                TabAlign::Center => stop.with("style:type", "center"),
                TabAlign::Right => stop.with("style:type", "right"),
                TabAlign::Decimal => stop.with("style:type", "char").with("style:char", "."),
            }
        });
        properties
            .add(PARAGRAPH)
            .value("style:tab-stops", Value::Child(Xml::new("style:tab-stops").with_children(stops)));
        properties
            .add(PARAGRAPH)
            .set_optional("style:tab-stop-distance", chain.value(|own| own.tab_interval).map(centimetres));
        properties.add(PARAGRAPH).set("style:font-independent-line-spacing", self.text_box.font_independent_spacing);
        properties
    }
}

impl Scheme {
    /// Quoted as CSS wants it. `None` where the name, or the theme's entry, is empty.
    pub fn family(&self, font: &Font) -> Option<String> {
        let name = font.family(self.theme.as_deref(), "")?;
        Some(if name.contains([' ', ',']) { format!("'{}'", name.replace('\'', "")) } else { name.to_string() })
    }

    pub fn run(&self, setting: &Setting, style: &RunStyle, is_link: bool) -> Properties {
        let chain = setting.chain.of_run(style);
        let mut properties = Properties::default();
        let body_font = Font::Theme { heading: false, script: ScriptClass::Latin };
        for (class, family_name, other_names, [size, weight, slant]) in FACES {
            let face = chain.face(class);
            let fonts = [face.font, chain.face(ScriptClass::Latin).font, Some(&body_font)];
            let family = fonts.into_iter().flatten().find_map(|font| self.family(font));
            properties.add(TEXT).set(family_name, family.unwrap_or("'Liberation Sans'".into())).clear(&other_names);
            properties.add(TEXT).set(size, format!("{}pt", decimal(setting.size(face.size), 3)));
            match face.weight.clamp(100, 900) / 100 {
                4 => properties.add(TEXT).set(weight, "normal"),
                7 => properties.add(TEXT).set(weight, "bold"),
                hundreds => properties.add(TEXT).set(weight, hundreds * 100),
            };
            properties.add(TEXT).set(slant, if face.italic { "italic" } else { "normal" });
        }
        self.text_color(&chain, is_link, properties.add(TEXT));
        let optional = |color: Option<&Option<Color>>| color?.as_ref().map(|color| self.color(color).0);
        properties
            .add(TEXT)
            .set("fo:background-color", optional(chain.get(|run| &run.highlight)).unwrap_or("transparent".into()));
        let underline_color = optional(chain.get(|run| &run.underline_color)).unwrap_or("font-color".into());
        let is_underlined_link = is_link && self.rules == TextRules::PowerPoint;
        let underline = chain.value(|run| run.underline).filter(|line| *line != TextLine::None);
        text_line(underline.or(is_underlined_link.then_some(TextLine::Single)), UNDERLINE, properties.add(TEXT))
            .set("style:text-underline-color", underline_color);
        text_line(chain.value(|run| run.strike), STRIKE, properties.add(TEXT));
        let (rise, scale) = chain.value(|run| run.baseline).map_or((0.0, 1.0), |own| (own.rise, own.scale));
        properties.add(TEXT).set("style:text-position", format!("{} {}", percent(rise), percent(scale)));
        let (transform, variant) = match chain.value(|run| run.case).unwrap_or(Case::AsTyped) {
            Case::AsTyped => ("none", "normal"),
            Case::Upper => ("uppercase", "normal"),
            Case::Lower => ("lowercase", "normal"),
            Case::Title => ("capitalize", "normal"),
            Case::SmallCaps => ("none", "small-caps"),
        };
        properties.add(TEXT).set("fo:text-transform", transform).set("fo:font-variant", variant);
        let spacing = chain.length(|run| run.letter_spacing);
        properties.add(TEXT).set("fo:letter-spacing", if spacing == 0.0 { "normal".into() } else { distance(spacing) });
        let is_kerned =
            chain.value(|run| run.kerning_from).unwrap_or(0.0) <= setting.size(chain.face(ScriptClass::Latin).size);
        properties.add(TEXT).set("style:letter-kerning", is_kerned);
        let shadow = chain.get(|run| &run.shadow).unwrap_or(&TextShadow::None);
        if matches!(shadow, TextShadow::Custom(_)) {
            self.approximate("text-shadow", "the shadow of its text becomes Impress's plain one");
        }
        properties.add(TEXT).set("fo:text-shadow", if *shadow == TextShadow::None { "none" } else { "1pt 1pt" });
        if chain.get(|run| &run.outline).is_some_and(|line| line.fill.as_ref().is_some_and(|fill| *fill != Fill::None))
        {
            self.drop("text-outline", "the outline of its letters is left out");
        }
        if chain.get(|run| &run.effects).is_some_and(|effects| **effects != Default::default()) {
            self.drop("text-effect", "the glow or reflection of its letters is left out");
        }
        let mut tags = chain.get(|run| &run.language).map_or("", |tag| tag).split('-');
        let is_code =
            |code: &&str| (2..=3).contains(&code.len()) && code.bytes().all(|letter| letter.is_ascii_alphabetic());
        if let Some(language) = tags.next().filter(is_code) {
            properties.add(TEXT).set("fo:language", language).set("fo:country", tags.find(is_code).unwrap_or("none"));
        }
        properties
    }

    fn text_color(&self, chain: &Chain<RunStyle>, is_link: bool, property: &mut Property) {
        let themed = |role| (self.rules == TextRules::PowerPoint).then(|| Fill::Solid(Color::theme(role)));
        let takes_link_color = is_link && chain.value(|run| run.link_keeps_color) != Some(true);
        let fill = (themed(ColorRole::Link).filter(|_| takes_link_color))
            .or_else(|| chain.get(|run| &run.fill).cloned())
            .or_else(|| themed(ColorRole::Text1));
        property.clear(THEME_COLOR);
        match fill {
            None | Some(Fill::Solid(Color { base: BaseColor::Automatic, .. })) => {
                property.set("style:use-window-font-color", true).clear(&["fo:color", "loext:opacity"]);
            }
            Some(fill) => {
                let (color, opacity) = self.plain_color(&fill).unwrap_or(("#ffffff".into(), 0.0));
                property.set("fo:color", color).set("loext:opacity", percent(opacity));
                property.clear(&["style:use-window-font-color"]);
            }
        }
    }

    /// What shapes and cells share.
    pub fn text_area(&self, text_box: &TextBox, section: &'static str) -> Properties {
        let mut properties = Properties::default();
        let insets = text_box.insets;
        let sides = ["fo:padding-left", "fo:padding-top", "fo:padding-right", "fo:padding-bottom"];
        for (side, inset) in sides.into_iter().zip([insets.x0, insets.y0, insets.x1, insets.y1]) {
            properties.add(section).set(side, distance(inset.max(0.0)));
        }
        let anchor = match text_box.vertical_anchor {
            Anchor::Start | Anchor::Full => "top",
            Anchor::Middle => "middle",
            Anchor::End => "bottom",
        };
        properties.add(section).set("draw:textarea-vertical-align", anchor);
        properties.add(PARAGRAPH).set("style:font-independent-line-spacing", text_box.font_independent_spacing);
        properties
    }

    /// A frame wraps its text unless it grows sideways; any other shape has a switch for that.
    pub fn text_box(&self, text_box: &TextBox, is_frame: bool) -> Properties {
        let mut properties = self.text_area(text_box, GRAPHIC);
        let anchor = match text_box.horizontal_anchor {
            Anchor::Start => "left",
            Anchor::Middle => "center",
            Anchor::End => "right",
            Anchor::Full => "justify",
        };
        properties.add(GRAPHIC).set("draw:textarea-horizontal-align", anchor);
        let (wider, taller) = match text_box.autofit {
            Autofit::Grow { width, height } => (width, height),
            other => (false, other == Autofit::GrownWhenSaved),
        };
        (properties.add(GRAPHIC).set("fo:wrap-option", if text_box.wrap { "wrap" } else { "no-wrap" }))
            .set("draw:auto-grow-width", wider || (is_frame && !text_box.wrap))
            .set("draw:auto-grow-height", taller)
            .set("draw:fit-to-size", text_box.autofit == Autofit::Stretch)
            .set("style:shrink-to-fit", matches!(text_box.autofit, Autofit::Shrink | Autofit::Shrunk { .. }));
        let (mode, extended) = match text_box.flow {
            TextFlow::Horizontal => ("lr-tb", None),
            TextFlow::Down => ("tb-rl", Some("tb-rl90")),
            TextFlow::Up => ("lr-tb", Some("bt-lr")),
            TextFlow::EastAsianVertical | TextFlow::Stacked => ("tb-rl", None),
        };
        properties
            .0
            .push(Property { section: PARAGRAPH, values: vec![("style:writing-mode", Value::Text(mode.into()))] });
        properties.add(GRAPHIC).set_optional("loext:writing-mode", extended).clear(&["style:writing-mode"]);
        let columns = Xml::new("style:columns").with("fo:column-count", text_box.columns);
        let columns = columns.with("fo:column-gap", distance(text_box.column_gap));
        properties
            .add(GRAPHIC)
            .value("style:columns", if text_box.columns > 1 { Value::Child(columns) } else { Value::Absent });
        if text_box.warp.is_some_and(|(warp, _)| warp != "textPlain") {
            self.approximate("text-warp", "its warped text becomes straight");
        }
        properties
    }
}

fn text_line<'p>(line: Option<TextLine>, names: [&'static str; 3], property: &'p mut Property) -> &'p mut Property {
    let values = match line.unwrap_or(TextLine::None) {
        TextLine::None => ["none", "none", "auto"],
        TextLine::Single => ["solid", "single", "auto"],
        TextLine::Double => ["solid", "double", "auto"],
        TextLine::Heavy => ["solid", "single", "bold"],
        TextLine::Dotted => ["dotted", "single", "auto"],
        TextLine::Dashed => ["dash", "single", "auto"],
        TextLine::Wavy => ["wave", "single", "auto"],
    };
    property.set(names[0], values[0]).set(names[1], values[1]).set(names[2], values[2])
}
