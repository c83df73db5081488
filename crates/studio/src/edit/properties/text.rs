//! Fonts, paragraphs and the text box.

use std::ops::Range;

use egui::Ui;
use egui_phosphor::regular as icons;
use kinedeck::edit::view::{self, TextView};
use kinedeck::edit::{
    Alignment, Command, Fit, Link, ParagraphFormat, TextBoxFormat, TextCommand, TextFormat, TextPlace, VerticalAnchor,
};

use super::form::{Flag, Form, Several, Sparse, section};
use super::subject::Subject;
use super::{color, shape};
use crate::edit::fields::{self, Number, Shown};

/// The text that the fields show and change.
#[derive(Clone, Default, PartialEq)]
pub struct Target {
    pub places: Vec<TextPlace>,
    /// Only these characters of the one place.
    pub range: Option<Range<usize>>,
}

pub fn read(subject: &Subject, target: &Target) -> Vec<(TextPlace, TextView)> {
    let view = |place: &TextPlace| view::text_formats(&subject.deck, subject.slide.id, *place, target.range.clone());
    target.places.iter().filter_map(|place| Some((*place, view(place).ok()?))).collect()
}

pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    subject: &Subject,
    range: Option<&Range<usize>>,
    texts: &[(TextPlace, TextView)],
) {
    let (slide, views) = (subject.slide.id, || texts.iter().map(|(_, view)| view));
    let each = |command: &dyn Fn(&TextView) -> TextCommand| -> Vec<_> {
        texts.iter().map(|(place, view)| Command::Text(slide, *place, command(view))).collect()
    };
    // With only a caret there is nothing to format but all of the text.
    let characters = range.filter(|range| !range.is_empty()).cloned();
    section(ui, "Font", |ui| {
        let mut runs = Sparse::new(views().flat_map(|view| view.runs.clone()));
        font(ui, form, subject, &mut runs);
        if characters.is_some() {
            let shown = Shown::of(views().flat_map(|view| &view.runs).map(|run| run.link.clone()));
            let link = shape::link(ui, &subject.deck, shown).map(|link| link.unwrap_or(Link::Url(String::new())));
            runs.field("Link", |run| &mut run.link, |_| link);
        }
        if let Some((name, format)) = runs.edit {
            form.set(name, each(&|_| TextCommand::Format { range: characters.clone(), format: format.clone() }));
        }
    });
    section(ui, "Paragraph", |ui| {
        let mut paragraphs = Sparse::new(views().flat_map(|view| view.paragraphs.clone()));
        paragraph(ui, &mut paragraphs);
        if let Some((name, format)) = paragraphs.edit {
            let span = |view: &TextView| range.map(|_| view.span.clone());
            form.set(name, each(&|view| TextCommand::FormatParagraphs { range: span(view), format: format.clone() }));
        }
    });
    section(ui, "Text box", |ui| {
        let mut boxes = Sparse::new(views().map(|view| view.text_box));
        text_box(ui, &mut boxes, texts.iter().all(|(place, _)| matches!(place, TextPlace::Shape(_))));
        if let Some((name, format)) = boxes.edit {
            form.set(name, each(&|_| TextCommand::FormatBox(format)));
        }
        let mut insets = Several::new(views().map(|view| view.text_box.insets.unwrap_or_default()));
        let sides = [("Left inset", "L"), ("Top inset", "T"), ("Right inset", "R"), ("Bottom inset", "B")];
        for (title, pair) in [("Insets", [0, 2]), ("", [1, 3])] {
            fields::row(ui, title, |ui| {
                fields::cells(ui, 2, |ui, index| {
                    let (name, mark) = sides[pair[index]];
                    let number = Number::length(name).unit("").marked(mark).speed(0.2);
                    insets.bare_number(ui, number, |insets| &mut insets[pair[index]]);
                });
            });
        }
        if let Some(name) = insets.changed {
            let format = |insets: [f64; 4]| TextBoxFormat {
                insets: Some(insets.map(|inset| inset.max(0.0))),
                ..TextBoxFormat::default()
            };
            let commands = texts.iter().zip(insets.values);
            form.set(
                name,
                commands
                    .map(|((place, _), insets)| Command::Text(slide, *place, TextCommand::FormatBox(format(insets)))),
            );
        }
    });
}

fn font(ui: &mut Ui, form: &Form, subject: &Subject, runs: &mut Sparse<TextFormat>) {
    let families = || {
        let theme = subject.slide.page.chain().find_map(|page| page.theme.as_deref());
        let own = theme.into_iter().flat_map(|theme| [&theme.heading_fonts.latin, &theme.body_fonts.latin]);
        let mut names: Vec<_> = own.filter(|name| !name.is_empty()).cloned().collect();
        names.dedup();
        let installed = form.workspace.document.editor().fonts().families();
        let others: Vec<_> = installed.into_iter().filter(|name| !names.contains(name)).collect();
        names.into_iter().chain(others).map(|name| (name.clone(), name)).collect()
    };
    runs.field(
        "Font",
        |run| &mut run.font,
        |shown| {
            fields::list(ui, "Font", shown.common().map_or(shown.absence(), String::as_str), shown.common(), families)
        },
    );
    let styles: [(Flag<TextFormat>, _, _); 4] = [
        (|run| &mut run.bold, icons::TEXT_B, "Bold"),
        (|run| &mut run.italic, icons::TEXT_ITALIC, "Italic"),
        (|run| &mut run.underline, icons::TEXT_UNDERLINE, "Underline"),
        (|run| &mut run.strike, icons::TEXT_STRIKETHROUGH, "Strike through"),
    ];
    let size = Number::length("Font size").within(1.0, 4000.0).speed(0.25).marked(icons::TEXT_AA);
    fields::cells(ui, 2, |ui, index| match index {
        0 => runs.field(size.name, |run| &mut run.size, |shown| size.show(ui, shown)),
        _ => runs.toggles(ui, &styles),
    });
    let name = "Text colour";
    runs.field(name, |run| &mut run.color, |shown| color::color_row(ui, &subject.slide, name, shown));
    runs.number(ui, Number::length("Letter spacing").within(-1000.0, 1000.0).speed(0.05), |run| {
        &mut run.letter_spacing
    });
}

fn paragraph(ui: &mut Ui, paragraphs: &mut Sparse<ParagraphFormat>) {
    let alignments = [
        (Alignment::Left, icons::TEXT_ALIGN_LEFT, "Flush left"),
        (Alignment::Center, icons::TEXT_ALIGN_CENTER, "Centred"),
        (Alignment::Right, icons::TEXT_ALIGN_RIGHT, "Flush right"),
        (Alignment::Justify, icons::TEXT_ALIGN_JUSTIFY, "Justified"),
    ];
    paragraphs.field("Alignment", |own| &mut own.align, |shown| fields::one_of(ui, &alignments, shown));
    let lists = [
        ("none", "None", "No list"),
        ("•", icons::LIST_BULLETS, "Bullets"),
        ("number", icons::LIST_NUMBERS, "Numbers"),
    ];
    paragraphs.field(
        "List",
        |own| &mut own.bullet,
        |shown| {
            let kind =
                shown.common().map(|mark| if matches!(mark.as_str(), "none" | "number") { mark.as_str() } else { "•" });
            fields::row(ui, "List", |ui| fields::segments(ui, &lists, |own| kind == Some(own))).map(str::to_owned)
        },
    );
    paragraphs.field(
        "Level",
        |own| &mut own.level,
        |shown| {
            let shown = Shown { first: shown.first.map(|level| f64::from(level) + 1.0), is_mixed: shown.is_mixed };
            fields::row(ui, "Level", |ui| Number::whole("Level", 1.0, 9.0).speed(0.05).show(ui, shown))
                .map(|level| level as u8 - 1)
        },
    );
    paragraphs.number(ui, Number::new("Line spacing", 0.1, 100.0, 0.01).unit("×"), |own| &mut own.line_spacing);
    let space = |name| Number::length(name).within(0.0, 1584.0).speed(0.2);
    paragraphs.number(ui, space("Space before"), |own| &mut own.space_before);
    paragraphs.number(ui, space("Space after"), |own| &mut own.space_after);
}

fn text_box(ui: &mut Ui, boxes: &mut Sparse<TextBoxFormat>, are_shapes: bool) {
    let anchors = [
        (VerticalAnchor::Top, icons::ALIGN_TOP_SIMPLE, "Text at the top"),
        (VerticalAnchor::Middle, icons::ALIGN_CENTER_VERTICAL_SIMPLE, "Text in the middle"),
        (VerticalAnchor::Bottom, icons::ALIGN_BOTTOM_SIMPLE, "Text at the bottom"),
    ];
    boxes.field(
        "Anchor",
        |own| &mut own.anchor,
        |shown| fields::row(ui, "Anchor", |ui| fields::one_of(ui, &anchors, shown)),
    );
    if are_shapes {
        let fits = [(Fit::None, "Let it overflow"), (Fit::Shrink, "Shrink the text"), (Fit::Grow, "Grow the box")];
        boxes.field(
            "Fit",
            |own| &mut own.fit,
            |shown| fields::row(ui, "If too long", |ui| fields::choice(ui, "Fit", &fits, shown)),
        );
        boxes.field("Wrap lines", |own| &mut own.wrap, |shown| fields::switch(ui, "Wrap lines", shown));
    }
}
