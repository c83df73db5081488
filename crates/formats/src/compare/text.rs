//! Facts about text.

use kinedeck_model::resolve::{Chain, TextBox};
use kinedeck_model::{
    Align, Autofit, BaseColor, Bullet, Case, Color, Fill, Font, LineSpacing, Paragraph, ParagraphStyle, Run,
    ScriptClass, Spacing, Style, TextLine,
};

use super::paint::{SHADE, digest};
use super::{Describer, LENGTH, Subject};
use crate::write::is_forbidden;

impl Describer<'_> {
    pub fn text_box(&self, subject: &mut Subject, style: &Style, is_shape: bool) {
        let text_box = TextBox::resolve(style, self.deck.text_rules);
        subject.near("insets", text_box.insets, LENGTH);
        subject.exact("text's anchor", text_box.vertical_anchor);
        if is_shape {
            let autofit = match text_box.autofit {
                Autofit::Grow { height: true, .. } | Autofit::GrownWhenSaved => "grows",
                Autofit::Shrink | Autofit::Shrunk { .. } => "shrinks",
                Autofit::Stretch => "stretches",
                Autofit::None | Autofit::Grow { .. } => "none",
            };
            let wraps = text_box.wrap && !matches!(text_box.autofit, Autofit::Grow { width: true, .. });
            subject.exact("autofit", autofit);
            subject.exact("wrap", wraps);
            subject.near("text's flow", (text_box.flow, text_box.rotation, text_box.columns), LENGTH);
        }
    }

    /// One empty paragraph is the same as none.
    pub fn text(&self, paragraphs: &[Paragraph], style: &Style) -> Vec<Subject> {
        if matches!(paragraphs, [only] if only.runs.iter().all(|run| run.text.is_empty() && run.field.is_none())) {
            return Vec::new();
        }
        (1..).zip(paragraphs).map(|(number, paragraph)| self.paragraph(number, paragraph, style)).collect()
    }

    fn paragraph(&self, number: usize, paragraph: &Paragraph, style: &Style) -> Subject {
        let mut subject = Subject::new(format!("paragraph {number}"));
        let chain = Chain::of_paragraph(paragraph, style);
        let right_to_left = chain.value(|own| own.right_to_left).unwrap_or(false);
        let align = match (chain.value(|own| own.align).unwrap_or(Align::Start), right_to_left) {
            (Align::Start, false) | (Align::End, true) => Align::Left,
            (Align::End, false) | (Align::Start, true) => Align::Right,
            (other, _) => other,
        };
        subject.exact("level", paragraph.level);
        subject.exact("alignment", (align, right_to_left));
        subject.near("indents", [chain.length(|own| own.indent), chain.length(|own| own.first_line_indent)], LENGTH);
        let in_points = |spacing| match spacing {
            Some(Spacing::Length(length)) => length.points(),
            Some(Spacing::Lines(lines)) => {
                let run = paragraph.runs.first().map_or(&paragraph.end_style, |run| &run.style);
                lines * 1.2 * chain.of_run(run).face(ScriptClass::Latin).size
            }
            None => 0.0,
        };
        subject.near(
            "spaces",
            [chain.value(|own| own.space_before), chain.value(|own| own.space_after)].map(in_points),
            LENGTH,
        );
        match chain.value(|own| own.line_spacing).unwrap_or(LineSpacing::Lines(1.0)) {
            LineSpacing::Lines(lines) => subject.near("line spacing", lines, SHADE),
            LineSpacing::Exactly(length) | LineSpacing::AtLeast(length) | LineSpacing::Leading(length) => {
                subject.near("line spacing", ("points", length.points()), LENGTH);
            }
        }
        match chain.get(|own| &own.bullet.mark).unwrap_or(&Bullet::None) {
            Bullet::Picture { media, .. } => subject.exact("bullet", digest(media)),
            other => subject.exact("bullet", other),
        }

        // Neighbours that look alike are one run.
        let mut runs: Vec<(String, Subject)> = Vec::new();
        for run in paragraph.runs.iter().filter(|run| !run.text.is_empty() || run.field.is_some()) {
            let look = self.run(run, &chain);
            let text = match run.field {
                Some(field) if field != kinedeck_model::Field::Saved => format!("<{field:?}>"),
                _ => run.text.replace(['\r', '\u{b}'], "\n").replace(is_forbidden, "\u{fffd}"),
            };
            match runs.last_mut() {
                Some((before, last)) if last.facts.iter().zip(&look.facts).all(|(a, b)| a.agrees_with(b)) => {
                    before.push_str(&text)
                }
                _ => runs.push((text, look)),
            }
        }
        subject.exact("text", runs.iter().map(|(text, _)| text.as_str()).collect::<String>());
        for (text, mut look) in runs {
            look.exact("length", text.chars().count());
            subject.parts.push(Subject { label: format!("run {text:?}"), ..look });
        }
        subject
    }

    fn run(&self, run: &Run, paragraph: &Chain<ParagraphStyle>) -> Subject {
        let mut subject = Subject::default();
        let chain = paragraph.of_run(&run.style);
        let face = chain.face(ScriptClass::Latin);
        let theme = self.page.chain().find_map(|page| page.theme.as_deref());
        let font = face.font.unwrap_or(&Font::Theme { heading: false, script: ScriptClass::Latin });
        subject.exact("font", font.family(theme, "").as_deref().unwrap_or("Liberation Sans"));
        subject.near("size", face.size, LENGTH);
        subject.exact("weight and slant", (face.weight, face.italic));
        let fill = chain
            .get(|own| &own.fill)
            .filter(|fill| !matches!(fill, Fill::Solid(Color { base: BaseColor::Automatic, .. })));
        subject.near("colour", fill.map(|fill| self.ink(fill)), SHADE);
        subject.near(
            "highlight",
            chain.get(|own| &own.highlight).and_then(|color| Some(self.color(color.as_ref()?))),
            SHADE,
        );
        subject.exact(
            "lines",
            [chain.value(|own| own.underline), chain.value(|own| own.strike)]
                .map(|line| line.unwrap_or(TextLine::None)),
        );
        subject.near("rise", chain.value(|own| own.baseline).map_or(0.0, |baseline| baseline.rise), SHADE);
        subject.exact("case", chain.value(|own| own.case).unwrap_or(Case::AsTyped));
        subject.near("letter spacing", chain.length(|own| own.letter_spacing), LENGTH);
        subject.exact("link", self.action(run.link.as_ref()));
        subject
    }
}
