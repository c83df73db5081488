//! The effects of the catalogue as the picker shows them: sorted into groups, and played on a sample.

use std::sync::{Arc, LazyLock};

use kinedeck::edit::{
    Alignment, Command, Fit, Frame, NewShape, Outline, Paint, ParagraphFormat, ShapeCommand, SlideCommand, Start,
    TextBoxFormat, TextCommand, TextFormat, TextPlace, VerticalAnchor,
};
use kinedeck::model::timing::{Behavior, NodeId, NodeKind, Part, PresetClass, Target};
use kinedeck::model::{Deck, ShapeId};
use kinedeck::motion::catalogue::{self, EffectOptions, Entry};
use kinedeck::{Fonts, Presentation, Ticks};

use super::bars::tint;
use crate::edit::Scene;
use crate::edit::gallery::{Card, Film, Miniature};
use crate::edit::theme::Colors;
use crate::edit::widgets::title;

const GROUPS: [&str; 6] = ["Physics", "Instruments", "Entrance", "Emphasis", "Exit", "Paths"];
/// Seconds of rest before and after an effect in a preview, and the most that an endless one is shown for.
const LEAD: f64 = 0.4;
const TAIL: f64 = 0.7;
const ENDLESS: f64 = 4.0;
/// These show best on bare text.
const ON_TEXT: [&str; 9] =
    ["crumble", "scatter", "assemble", "typewriter", "wave", "font-color", "bold", "bold-flash", "underline"];

pub fn cards(deck: &Deck, colors: &Colors) -> (Vec<&'static Entry>, Vec<Card>) {
    let card = |entry: &'static Entry| {
        let target = Target { shape: ShapeId(0), part: Part::Whole };
        let leaves = catalogue::effect(entry.name, &EffectOptions::new(), target, deck).unwrap_or_default().children;
        let is_solved = leaves.iter().any(|leaf| leaf.instrument().is_some());
        let is_simulated = (leaves.iter())
            .any(|leaf| matches!(&leaf.kind, NodeKind::Leaf(leaf) if matches!(leaf.behavior, Behavior::Physics(_))));
        let (class, group) = match entry.class {
            PresetClass::Entrance => ("entrance", 2),
            PresetClass::Exit => ("exit", 4),
            PresetClass::Path => ("path", 5),
            _ => ("emphasis", 3),
        };
        let group = GROUPS[[is_simulated, is_solved].into_iter().position(|is| is).unwrap_or(group)];
        let (summary, tint) = (title(entry.summary), Some(tint(colors, class, is_simulated, is_solved)));
        (entry, Card { title: title(entry.name), summary, group, tint })
    };
    let mut cards: Vec<_> = catalogue::entries().map(card).collect();
    cards.sort_by_key(|(_, card)| GROUPS.iter().position(|group| *group == card.group));
    cards.into_iter().unzip()
}

/// When the effects that are wanted play, with a rest on either side.
pub fn span(scene: &Scene, is_wanted: impl Fn(NodeId) -> bool) -> Option<(f64, f64)> {
    let own = scene.clip().effect_spans().into_iter().filter(|(id, _)| is_wanted(*id)).map(|(_, span)| {
        (span.begin.seconds(), if span.end == Ticks::MAX { span.begin.seconds() + ENDLESS } else { span.end.seconds() })
    });
    let (begin, end) = own.reduce(|(begin, end), own| (begin.min(own.0), end.max(own.1)))?;
    Some((begin - LEAD, end + TAIL))
}

/// Loops over the effects that `commands` add to the slide with this index.
pub fn film(mut talk: Presentation, index: usize, commands: Vec<Command>) -> Film {
    let effects = kinedeck::edit::view::effects(talk.deck(), talk.deck().slides[index].id()).unwrap_or_default();
    // What is refused shows as a slide that stands still.
    let _ = talk.edit().transaction("", |editor| commands.into_iter().try_for_each(|command| editor.apply(command)));
    let scene = Scene::new(talk.editor().deck().clone(), index, talk.fonts(), None);
    let span = span(&scene, |id| effects.iter().all(|old| old.id != id));
    Box::new(move |time| {
        scene.frame(span.map(|(begin, end)| Ticks::from_seconds((begin + time % (end - begin)).max(0.0))))
    })
}

pub fn sample(entry: &'static Entry, fonts: Arc<Fonts>, is_dark: bool) -> Miniature {
    static BLANK: LazyLock<Presentation> = LazyLock::new(Presentation::blank);
    Miniature::new(move || {
        let mut talk = BLANK.copy().with_fonts(fonts);
        let (slide, id) = (talk.deck().slides[0].id(), ShapeId(talk.edit().fresh_id()));
        let (paper, ink) = if is_dark { ("#17181d", "#e4e6eb") } else { ("#eef0f4", "#1d2027") };
        let has = |name| entry.parameters.iter().any(|parameter| parameter.name == name);
        let (is_text, mut options) = (ON_TEXT.contains(&entry.name), EffectOptions::new());
        let frame = match entry.name {
            _ if is_text => Frame::new(80.0, 110.0, 800.0, 280.0),
            "topple" | "tip-over" => Frame::new(300.0, 140.0, 190.0, 300.0),
            "fall" | "shoot" => Frame::new(200.0, 60.0, 240.0, 180.0),
            _ if has("offset") || has("to") || has("path") => Frame::new(90.0, 220.0, 240.0, 180.0),
            _ if has("size") => Frame::new(330.0, 60.0, 200.0, 150.0),
            _ => Frame::new(290.0, 140.0, 380.0, 260.0),
        };
        // Distances are made large enough for a tile.
        let larger = [
            ("offset", (520.0, if entry.name == "move-turn" { 130.0 } else { 0.0 }).into()),
            ("to", (750.0, 310.0).into()),
            ("size", 270.0.into()),
            ("distance", 40.0.into()),
            ("path", "M 0 0 C 300 -400 300 300 520 -100".into()),
            ("color", "#ff9f43".into()),
        ];
        options.extend(larger.into_iter().filter(|(name, _)| has(name)).map(|(name, setting)| (name.into(), setting)));

        let text = |command| Command::Text(slide, TextPlace::Shape(id), command);
        let shape = if is_text { NewShape::TextBox } else { NewShape::Figure("roundRect".into()) };
        let (size, color) = if is_text { (220.0, ink) } else { (frame.width.unwrap_or_default() * 0.42, "white") };
        let format = TextFormat { size: Some(size), color: Some(color.into()), ..TextFormat::default() };
        let centred = ParagraphFormat { align: Some(Alignment::Center), ..ParagraphFormat::default() };
        let (anchor, wrap, fit) = (Some(VerticalAnchor::Middle), Some(false), Some(Fit::None));
        let line = if entry.name == "line-color" { ink } else { "none" };
        let outline = Outline { color: Some(line.into()), width: Some(24.0), ..Outline::default() };
        let (effect, start) = (NodeId(talk.edit().fresh_id()), Start::OnClick);
        let animate = ShapeCommand::Animate {
            id: effect,
            effect: entry.name.into(),
            start,
            trigger: None,
            paragraph: None,
            options,
        };
        let commands = vec![
            Command::Slide(slide, SlideCommand::SetBackground(Some(paper.into()))),
            Command::Slide(slide, SlideCommand::AddShape { id, shape, frame, name: None }),
            Command::Shape(slide, id, ShapeCommand::SetFill(if is_text { Paint::None } else { "#4c8dff".into() })),
            Command::Shape(slide, id, ShapeCommand::SetOutline(outline)),
            text(TextCommand::FormatBox(TextBoxFormat { anchor, wrap, fit, insets: None })),
            text(TextCommand::Set(if is_text { "Words" } else { "Aa" }.into())),
            text(TextCommand::Format { range: None, format }),
            text(TextCommand::FormatParagraphs { range: None, format: centred }),
            Command::Shape(slide, id, animate),
        ];
        film(talk, 0, commands)
    })
}
