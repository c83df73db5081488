use std::sync::{Arc, LazyLock, Mutex};

use kinedeck_edit::view::{self, EffectView, ShapeView};
use kinedeck_edit::*;
use kinedeck_layout::Fonts;
use kinedeck_model::timing::NodeId;
use kinedeck_model::{Deck, Limits, ShapeId, Slide, SlideId};

/// An editor on the blank deck, and the slide that it works on.
pub struct Harness {
    pub editor: Editor,
    pub slide: SlideId,
    events: Arc<Mutex<Vec<Event>>>,
}

impl Harness {
    pub fn new() -> Self {
        static FONTS: LazyLock<Arc<Fonts>> = LazyLock::new(|| Arc::new(Fonts::built_in()));
        let (deck, _) = kinedeck_formats::read(kinedeck_formats::blank(), Limits::default()).expect("the blank deck");
        let slide = deck.slides[0].id();
        let mut editor = Editor::new(deck, Arc::new(|| FONTS.clone()));
        let events = Arc::<Mutex<Vec<Event>>>::default();
        let heard = events.clone();
        editor.subscribe(move |event, _| heard.lock().expect("no listener panics").push(event.clone()));
        Self { editor, slide, events }
    }

    /// Those since the last call.
    pub fn events(&self) -> Vec<Event> {
        std::mem::take(&mut self.events.lock().expect("no listener panics"))
    }

    pub fn deck(&self) -> Arc<Deck> {
        self.editor.deck().clone()
    }

    pub fn current(&self) -> Arc<Slide> {
        let deck = self.editor.deck();
        deck.slides[view::slide_index(deck, self.slide).expect("the slide is there")].get().clone()
    }

    pub fn apply(&mut self, command: Command) {
        self.editor.apply(command).expect("the command is accepted");
    }

    /// Goes on working on the new slide.
    pub fn add_slide(&mut self) -> SlideId {
        self.slide = SlideId(self.editor.fresh_id());
        self.apply(Command::Deck(DeckCommand::AddSlide { id: self.slide, layout: None, at: None }));
        self.slide
    }

    pub fn add(&mut self, shape: NewShape, frame: Frame) -> ShapeId {
        let id = ShapeId(self.editor.fresh_id());
        self.on_slide(SlideCommand::AddShape { id, shape, frame, name: None });
        id
    }

    /// 100 points on a side.
    pub fn square(&mut self, x: f64, y: f64) -> ShapeId {
        self.add(NewShape::Figure("rectangle".into()), Frame::new(x, y, 100.0, 100.0))
    }

    pub fn group(&mut self, shapes: &[ShapeId]) -> ShapeId {
        let id = ShapeId(self.editor.fresh_id());
        self.on_slide(SlideCommand::Group { id, shapes: shapes.to_vec(), name: None });
        id
    }

    pub fn on_slide(&mut self, command: SlideCommand) {
        self.apply(Command::Slide(self.slide, command));
    }

    pub fn on_shape(&mut self, shape: ShapeId, command: ShapeCommand) {
        self.apply(Command::Shape(self.slide, shape, command));
    }

    pub fn on_text(&mut self, shape: ShapeId, command: TextCommand) {
        self.apply(Command::Text(self.slide, TextPlace::Shape(shape), command));
    }

    pub fn on_effect(&mut self, effect: NodeId, command: EffectCommand) {
        self.apply(Command::Effect(self.slide, effect, command));
    }

    pub fn moving(&self, shape: ShapeId, x: f64, y: f64) -> Command {
        Command::Shape(self.slide, shape, ShapeCommand::Place(Frame::at(x, y)))
    }

    pub fn animate(&mut self, shape: ShapeId, effect: &str, start: Start, paragraph: Option<u32>) -> NodeId {
        let (id, options) = (NodeId(self.editor.fresh_id()), Default::default());
        self.on_shape(
            shape,
            ShapeCommand::Animate { id, effect: effect.into(), start, trigger: None, paragraph, options },
        );
        id
    }

    pub fn shape(&self, shape: ShapeId) -> ShapeView {
        view::shape(self.editor.deck(), self.slide, shape).expect("the shape is there")
    }

    pub fn bounds(&self, shape: ShapeId) -> [f64; 4] {
        let shape = self.shape(shape);
        [shape.x, shape.y, shape.width, shape.height]
    }

    pub fn text(&self, shape: ShapeId) -> String {
        view::text(self.editor.deck(), self.slide, TextPlace::Shape(shape)).expect("the shape is there")
    }

    pub fn effects(&self) -> Vec<EffectView> {
        view::effects(self.editor.deck(), self.slide).expect("the slide is there")
    }
}

/// A BMP file.
pub fn picture(width: u32, height: u32) -> PictureData {
    let header = [54 + width * height * 4, 0, 54, 40, width, height, 0x20_0001, 0, 0, 0, 0, 0, 0];
    let pixels = std::iter::repeat_n(200, (width * height * 4) as usize);
    PictureData(b"BM".iter().copied().chain(header.into_iter().flat_map(u32::to_le_bytes)).chain(pixels).collect())
}
