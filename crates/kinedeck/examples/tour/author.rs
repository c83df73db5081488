//! Short ways to say the commands that the tour uses most.

use kinedeck::edit::{
    Alignment, Command, DeckCommand, Editor, End, Frame, LayoutChoice, NewShape, Outline, Paint, ParagraphFormat,
    Refusal, Route, ShapeCommand, SlideCommand, Start, TextBoxFormat, TextCommand, TextFormat, TextPlace,
    VerticalAnchor, view,
};
use kinedeck::model::physics::{ShapePhysics, ShapeRole};
use kinedeck::model::timing::NodeId;
use kinedeck::model::{ShapeId, SlideId};
use kinedeck::motion::catalogue::Setting;

pub type Done<T = ()> = Result<T, Refusal>;
/// Left, top, width and height, in points.
pub type Area = [f64; 4];

fn frame([x, y, width, height]: Area) -> Frame {
    Frame::new(x, y, width, height)
}

pub fn plain(size: f64, color: &str) -> TextFormat {
    TextFormat { font: Some("Carlito".into()), size: Some(size), color: Some(color.into()), ..TextFormat::default() }
}

pub fn bold(size: f64, color: &str) -> TextFormat {
    TextFormat { bold: Some(true), ..plain(size, color) }
}

pub fn code(size: f64, color: &str) -> TextFormat {
    TextFormat { font: Some("Liberation Mono".into()), ..plain(size, color) }
}

/// One slide, as it is being made.
pub struct Author<'a> {
    editor: &'a mut Editor,
    slide: SlideId,
}

impl<'a> Author<'a> {
    pub fn new(editor: &'a mut Editor, layout: &str, notes: &str) -> Done<Self> {
        let (slide, layout) = (SlideId(editor.fresh_id()), Some(LayoutChoice::Name(layout.into())));
        editor.apply(Command::Deck(DeckCommand::AddSlide { id: slide, layout, at: None }))?;
        editor.apply(Command::Text(slide, TextPlace::Notes, TextCommand::Set(notes.into())))?;
        Ok(Self { editor, slide })
    }

    fn on_slide(&mut self, command: SlideCommand) -> Done {
        self.editor.apply(Command::Slide(self.slide, command))
    }

    fn on_shape(&mut self, shape: ShapeId, command: ShapeCommand) -> Done {
        self.editor.apply(Command::Shape(self.slide, shape, command))
    }

    fn on_text(&mut self, shape: ShapeId, command: TextCommand) -> Done {
        self.editor.apply(Command::Text(self.slide, TextPlace::Shape(shape), command))
    }

    pub fn background(&mut self, color: &str) -> Done {
        self.on_slide(SlideCommand::SetBackground(Some(color.into())))
    }

    pub fn transition(&mut self, name: &str, seconds: f64) -> Done {
        self.on_slide(SlideCommand::SetTransition { name: Some(name.into()), duration: Some(seconds) })
    }

    /// Fills the layout's placeholder at this index.
    pub fn placeholder(&mut self, index: usize, text: &str) -> Done<ShapeId> {
        let shape = view::shapes(self.editor.deck(), self.slide, None)?[index].id;
        self.on_text(shape, TextCommand::Set(text.into())).map(|()| shape)
    }

    pub fn place(&mut self, shape: ShapeId, area: Area) -> Done {
        self.on_shape(shape, ShapeCommand::Place(frame(area)))
    }

    pub fn format(&mut self, shape: ShapeId, format: TextFormat) -> Done {
        self.on_text(shape, TextCommand::Format { range: None, format })
    }

    pub fn add(&mut self, shape: NewShape, area: Area) -> Done<ShapeId> {
        let id = ShapeId(self.editor.fresh_id());
        self.on_slide(SlideCommand::AddShape { id, shape, frame: frame(area), name: None }).map(|()| id)
    }

    pub fn figure(&mut self, name: &str, area: Area, color: &str) -> Done<ShapeId> {
        let shape = self.add(NewShape::Figure(name.into()), area)?;
        self.on_shape(shape, ShapeCommand::SetFill(color.into())).map(|()| shape)
    }

    pub fn disc(&mut self, (x, y): (f64, f64), radius: f64, color: &str) -> Done<ShapeId> {
        self.figure("ellipse", [x - radius, y - radius, 2.0 * radius, 2.0 * radius], color)
    }

    /// An arrow that follows both shapes.
    pub fn connect(&mut self, from: ShapeId, to: ShapeId, color: &str) -> Done {
        let (id, shape) = (
            ShapeId(self.editor.fresh_id()),
            NewShape::Connector { from: End::Shape(from), to: End::Shape(to), route: Route::Straight },
        );
        self.on_slide(SlideCommand::AddShape { id, shape, frame: Frame::default(), name: None })?;
        self.on_shape(
            id,
            ShapeCommand::SetOutline(Outline { color: Some(color.into()), width: Some(3.0), ..Outline::default() }),
        )
    }

    /// Turns a figure into its outline.
    pub fn hollow(&mut self, shape: ShapeId, outline: Outline) -> Done {
        self.on_shape(shape, ShapeCommand::SetFill(Paint::None))?;
        self.on_shape(shape, ShapeCommand::SetOutline(outline))
    }

    pub fn write(&mut self, shape: ShapeId, text: &str, format: TextFormat) -> Done<ShapeId> {
        self.on_text(shape, TextCommand::Set(text.into()))?;
        self.format(shape, format).map(|()| shape)
    }

    /// A text box without insets, so that its text lines up with the titles.
    pub fn text(&mut self, area: Area, text: &str, format: TextFormat) -> Done<ShapeId> {
        let shape = self.add(NewShape::TextBox, area)?;
        let flush =
            TextBoxFormat { insets: Some([0.0; 4]), anchor: Some(VerticalAnchor::Middle), ..Default::default() };
        self.on_text(shape, TextCommand::FormatBox(flush))?;
        self.write(shape, text, format)
    }

    pub fn center(&mut self, shape: ShapeId) -> Done {
        let format = ParagraphFormat { align: Some(Alignment::Center), ..ParagraphFormat::default() };
        self.on_text(shape, TextCommand::FormatParagraphs { range: None, format })
    }

    pub fn group(&mut self, shapes: &[ShapeId]) -> Done<ShapeId> {
        let id = ShapeId(self.editor.fresh_id());
        self.on_slide(SlideCommand::Group { id, shapes: shapes.into(), name: None }).map(|()| id)
    }

    pub fn role(&mut self, shape: ShapeId, role: ShapeRole) -> Done {
        self.on_shape(shape, ShapeCommand::SetPhysics(ShapePhysics { role, ..ShapePhysics::default() }))
    }

    pub fn animate(&mut self, shape: ShapeId, effect: &str, start: Start, options: &[(&str, Setting)]) -> Done {
        let id = NodeId(self.editor.fresh_id());
        let options = options.iter().map(|(name, setting)| ((*name).into(), setting.clone())).collect();
        let command =
            ShapeCommand::Animate { id, effect: effect.into(), start, trigger: None, paragraph: None, options };
        self.on_shape(shape, command)
    }
}
