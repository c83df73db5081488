//! Random edits, for testing whatever must hold after any of them. The same seed gives the same edits.

use fastrand::Rng;
use kinedeck_model::timing::NodeId;
use kinedeck_model::{Content, Deck, Shape, ShapeId, Slide, SlideId, all_shapes};

use crate::{
    Alignment, Command, Dashes, DeckCommand, Editor, EffectCommand, End, Fit, Frame, LayoutChoice, Link, NewShape,
    Outline, Paint, ParagraphFormat, PictureData, Route, ShapeCommand, ShapeShadow, SlideCommand, Start, TableCommand,
    TextBoxFormat, TextCommand, TextFormat, TextPlace, VerticalAnchor, view,
};

const TEXTS: [&str; 7] = [
    "Plain words",
    "First\nSecond\nThird",
    "<b>&amp; \"quoted\" ]]> _x0041_",
    "  two  spaces\tand a tab ",
    "a line\u{b}break",
    "שלום 你好 😀",
    "",
];
const COLORS: [&str; 5] = ["#d7263d", "navy", "accent2", "text1", "#1b998b80"];
const STARTS: [Start; 3] = [Start::OnClick, Start::WithPrevious, Start::AfterPrevious];
const TRANSITIONS: [&str; 4] = ["fade", "push", "cube-outside", "wipe"];
const EFFECTS: [&str; 6] = ["fade-in", "fly-in", "spin", "fade-out", "appear", "wipe-in"];

/// Applies `count` random commands, each as a step of its own, and returns them. Refused ones are not counted.
pub fn scramble(editor: &mut Editor, seed: u64, count: usize) -> Vec<Command> {
    let mut rng = Rng::with_seed(seed);
    let attempts = (0..count * 50).filter_map(|_| {
        let (id, deck) = (editor.fresh_id(), editor.deck().clone());
        Dice { rng: &mut rng, deck: &deck, id }.command().filter(|command| editor.apply(command.clone()).is_ok())
    });
    attempts.take(count).collect()
}

struct Dice<'a> {
    rng: &'a mut Rng,
    deck: &'a Deck,
    id: u64,
}

impl Dice<'_> {
    fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.rng.usize(..N)]
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.rng.bool().then(|| make(self))
    }

    fn points(&mut self, least: u32, most: u32) -> f64 {
        self.rng.u32(least..most).into()
    }

    fn shape<'s>(&mut self, slide: &'s Slide) -> Option<&'s Shape> {
        self.rng.choice(all_shapes(&slide.page.shapes).collect::<Vec<_>>()).map(AsRef::as_ref)
    }

    fn command(&mut self) -> Option<Command> {
        let count = self.deck.slides.len();
        if count == 0 || self.rng.u8(..25) == 0 {
            return Some(Command::Deck(self.on_deck()));
        }
        // Half of the edits fall on a few slides, so that they meet each other.
        let reach = if self.rng.bool() { count.min(3) } else { count };
        let slide = self.deck.slides[self.rng.usize(..reach)].get();
        Some(match self.rng.u8(..20) {
            0..3 => Command::Slide(slide.id, self.on_slide(slide)?),
            3..6 => Command::Slide(slide.id, self.new_shape(slide)?),
            6..12 => Command::Shape(slide.id, self.shape(slide)?.id, self.on_shape(slide)?),
            12..16 => self.on_text(slide)?,
            16 => self.on_table(slide)?,
            _ => self.on_effect(slide)?,
        })
    }

    fn on_deck(&mut self) -> DeckCommand {
        match self.rng.u8(..6) {
            0 => DeckCommand::SetTitle(self.pick([TEXTS[0], TEXTS[2], TEXTS[5]]).into()),
            1 => DeckCommand::ReplaceText(vec![(self.pick(["the ", "Second", "ing"]).into(), self.pick(TEXTS).into())]),
            _ => DeckCommand::AddSlide {
                id: SlideId(self.id),
                layout: Some(LayoutChoice::Index(self.rng.usize(..self.deck.layouts.get().len().max(1)))),
                at: self.maybe(|dice| dice.rng.usize(..=dice.deck.slides.len())),
            },
        }
    }

    fn on_slide(&mut self, slide: &Slide) -> Option<SlideCommand> {
        Some(match self.rng.u8(..10) {
            0 => SlideCommand::Duplicate { id: SlideId(self.id) },
            1 => SlideCommand::Move { to: self.rng.usize(..self.deck.slides.len()) },
            2 if self.deck.slides.len() > 1 => SlideCommand::Delete,
            3 => SlideCommand::SetHidden(self.rng.bool()),
            4 => SlideCommand::SetBackground(self.maybe(Self::paint).filter(|paint| *paint != Paint::None)),
            5 => SlideCommand::SetTransition {
                name: self.maybe(|dice| dice.pick(TRANSITIONS).into()),
                duration: self.maybe(|dice| dice.pick([0.5, 1.25, 2.0])),
            },
            6 => SlideCommand::SetAdvance(self.maybe(|dice| dice.points(1, 9))),
            7 => SlideCommand::Rename(format!("Slide <{}>", self.id % 100_000)),
            _ => SlideCommand::Group {
                id: ShapeId(self.id),
                shapes: vec![self.shape(slide)?.id, self.shape(slide)?.id],
                name: None,
            },
        })
    }

    fn new_shape(&mut self, slide: &Slide) -> Option<SlideCommand> {
        let shape = match self.rng.u8(..7) {
            0 => NewShape::TextBox,
            1 => NewShape::Picture(self.picture()),
            2 => NewShape::Table { rows: self.rng.usize(1..5), columns: self.rng.usize(1..5) },
            3 => NewShape::Connector {
                from: End::Shape(self.shape(slide)?.id),
                to: if self.rng.bool() {
                    End::Shape(self.shape(slide)?.id)
                } else {
                    End::Point(self.points(0, 700), 50.0)
                },
                route: self.pick([Route::Straight, Route::Elbow, Route::Curved]),
            },
            _ => NewShape::Figure(self.pick(["rectangle", "ellipse", "star", "rounded-rectangle", "chevron"]).into()),
        };
        let frame = Frame::new(self.points(0, 500), self.points(0, 300), self.points(40, 300), self.points(40, 200));
        Some(SlideCommand::AddShape { id: ShapeId(self.id), shape, frame, name: None })
    }

    fn picture(&mut self) -> PictureData {
        const HEADERS: [u32; 13] = [62, 0, 54, 40, 2, 1, 0x18_0001, 0, 8, 2835, 2835, 0, 0];
        // A BMP of two pixels.
        let pixels = std::iter::repeat_with(|| self.rng.u8(..)).take(8);
        PictureData(b"BM".iter().copied().chain(HEADERS.into_iter().flat_map(u32::to_le_bytes)).chain(pixels).collect())
    }

    fn paint(&mut self) -> Paint {
        match self.rng.u8(..8) {
            0 => Paint::None,
            1 => Paint::Gradient {
                colors: vec![COLORS[0].into(), COLORS[1].into()],
                angle: Some(self.pick([0.0, 90.0])),
            },
            2 => Paint::Picture(self.picture()),
            _ => self.pick(COLORS).into(),
        }
    }

    fn link(&mut self) -> Link {
        match self.rng.bool() {
            true => Link::Url("https://example.com/?a=1&b=2".into()),
            false => Link::Slide(self.deck.slides[self.rng.usize(..self.deck.slides.len())].id()),
        }
    }

    fn on_shape(&mut self, slide: &Slide) -> Option<ShapeCommand> {
        Some(match self.rng.u8(..20) {
            0..4 => ShapeCommand::Place(Frame {
                x: self.maybe(|dice| dice.points(0, 600)),
                y: self.maybe(|dice| dice.points(0, 400)),
                width: self.maybe(|dice| dice.points(20, 400)),
                height: self.maybe(|dice| dice.points(20, 300)),
                ..Frame::default()
            }),
            4 => ShapeCommand::Place(Frame { rotation: Some(self.points(0, 360)), ..Frame::default() }),
            5 => ShapeCommand::Rename(self.pick([TEXTS[0], TEXTS[2], TEXTS[5]]).into()),
            6 => ShapeCommand::SetHidden(self.rng.bool()),
            7 => ShapeCommand::SetFill(self.paint()),
            8 => ShapeCommand::SetOutline(Outline {
                color: self.maybe(|dice| dice.pick(COLORS).into()),
                width: self.maybe(|dice| dice.points(1, 8)),
                dashes: self.maybe(|dice| dice.pick([Dashes::Solid, Dashes::Dashed, Dashes::Dotted])),
                ..Outline::default()
            }),
            9 => ShapeCommand::SetShadow(self.maybe(|_| ShapeShadow::default())),
            10 => ShapeCommand::SetLink(self.maybe(Self::link)),
            11 => ShapeCommand::ReplacePicture(self.picture()),
            12 => ShapeCommand::Reorder { to: self.rng.usize(..6) },
            13 => ShapeCommand::Duplicate { id: ShapeId(self.id), name: None },
            14 => ShapeCommand::Ungroup,
            15 => ShapeCommand::Delete,
            16 => ShapeCommand::Describe(self.pick(TEXTS).replace('\u{b}', " ")),
            _ => ShapeCommand::Animate {
                id: NodeId(self.id),
                effect: self.pick(EFFECTS).into(),
                start: self.pick(STARTS),
                trigger: if self.rng.u8(..6) == 0 { Some(self.shape(slide)?.id) } else { None },
                paragraph: (self.rng.u8(..4) == 0).then(|| self.rng.u32(..3)),
                options: Default::default(),
            },
        })
    }

    fn on_text(&mut self, slide: &Slide) -> Option<Command> {
        let shape = self.shape(slide)?;
        let place = match shape.content {
            _ if self.rng.u8(..8) == 0 => TextPlace::Notes,
            Content::Table(_) => TextPlace::Cell(shape.id, self.rng.usize(..3), self.rng.usize(..3)),
            _ => TextPlace::Shape(shape.id),
        };
        let length = view::text(self.deck, slide.id, place).ok()?.chars().count();
        let start = self.rng.usize(..=length);
        let range = start..self.rng.usize(start..=length);
        let command = match self.rng.u8(..if place == TextPlace::Notes { 4 } else { 8 }) {
            0..2 => TextCommand::Set(self.pick(TEXTS).into()),
            2..4 => TextCommand::Splice { range, text: self.pick(TEXTS).into() },
            4..6 => TextCommand::Format {
                range: self.maybe(|_| range),
                format: TextFormat {
                    font: self.maybe(|_| "Caladea".into()),
                    size: self.maybe(|dice| dice.points(10, 40)),
                    bold: self.maybe(|dice| dice.rng.bool()),
                    underline: self.maybe(|dice| dice.rng.bool()),
                    color: self.maybe(|dice| dice.pick(COLORS).into()),
                    link: (self.rng.u8(..6) == 0).then(|| self.link()),
                    ..TextFormat::default()
                },
            },
            6 => TextCommand::FormatParagraphs {
                range: self.maybe(|_| 0..1),
                format: ParagraphFormat {
                    align: self.maybe(|dice| dice.pick([Alignment::Left, Alignment::Center, Alignment::Right])),
                    level: self.maybe(|dice| dice.rng.u8(..3)),
                    bullet: self.maybe(|dice| dice.pick(["none", "number", "•"]).into()),
                    line_spacing: self.maybe(|_| 1.5),
                    ..ParagraphFormat::default()
                },
            },
            _ => TextCommand::FormatBox(TextBoxFormat {
                anchor: self.maybe(|dice| dice.pick([VerticalAnchor::Top, VerticalAnchor::Bottom])),
                fit: self.maybe(|dice| dice.pick([Fit::None, Fit::Shrink, Fit::Grow])),
                insets: self.maybe(|_| [4.0; 4]),
                wrap: None,
            }),
        };
        Some(Command::Text(slide.id, place, command))
    }

    fn on_table(&mut self, slide: &Slide) -> Option<Command> {
        let table = all_shapes(&slide.page.shapes).find(|shape| matches!(shape.content, Content::Table(_)))?;
        let (row, column) = (self.rng.usize(..3), self.rng.usize(..3));
        let command = match self.rng.u8(..8) {
            0 => TableCommand::InsertRow { at: row },
            1 => TableCommand::InsertColumn { at: column },
            2 => TableCommand::DeleteRow { at: row },
            3 => TableCommand::DeleteColumn { at: column },
            4 => TableCommand::SetRowHeight { row, height: self.points(20, 60) },
            5 => TableCommand::SetColumnWidth { column, width: self.points(40, 200) },
            6 => TableCommand::SetCellFill { row, column, fill: self.pick(COLORS).into() },
            _ => TableCommand::Merge { row, column, rows: self.rng.usize(1..3), columns: self.rng.usize(1..3) },
        };
        Some(Command::Table(slide.id, table.id, command))
    }

    fn on_effect(&mut self, slide: &Slide) -> Option<Command> {
        let effect = self.rng.choice(view::effects(self.deck, slide.id).ok()?)?;
        let command = match self.rng.u8(..6) {
            0 => EffectCommand::SetStart(self.pick(STARTS)),
            1 => EffectCommand::SetDelay(self.pick([0.0, 0.25, 1.0])),
            2 => EffectCommand::SetDuration(self.pick([0.3, 1.0, 2.5])),
            3 => EffectCommand::Reorder { to: self.rng.usize(..5) },
            4 => EffectCommand::SetTrigger(if self.rng.bool() { Some(self.shape(slide)?.id) } else { None }),
            _ => EffectCommand::Remove,
        };
        Some(Command::Effect(slide.id, effect.id, command))
    }
}
