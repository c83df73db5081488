use std::path::PathBuf;
use std::process::{Command as Process, Output};

use kinedeck::Presentation;
use kinedeck::edit::{
    Command, DeckCommand, Frame, NewShape, ShapeCommand, SlideCommand, Start, TextCommand, TextPlace,
};
use kinedeck::model::timing::NodeId;
use kinedeck::model::{ShapeId, SlideId};
use tempfile::TempDir;

/// A folder with `talk.pptx`: a red square that fades in on a click, a hidden slide, and a slide titled `title`.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self::titled("The end")
    }

    pub fn titled(title: &str) -> Self {
        let mut talk = Presentation::blank();
        let (first, square) = (talk.deck().slides[0].id(), ShapeId(talk.edit().fresh_id()));
        let (hidden, last, effect) =
            (SlideId(talk.edit().fresh_id()), SlideId(talk.edit().fresh_id()), NodeId(talk.edit().fresh_id()));
        let (shape, frame) = (NewShape::Figure("rectangle".into()), Frame::new(0.0, 0.0, 480.0, 270.0));
        let commands = [
            Command::Slide(first, SlideCommand::AddShape { id: square, shape, frame, name: Some("=a, \"b\"".into()) }),
            Command::Shape(first, square, ShapeCommand::SetFill("red".into())),
            Command::Shape(first, square, ShapeCommand::animate(effect, "fade-in", Start::OnClick)),
            Command::Deck(DeckCommand::AddSlide { id: hidden, layout: None, at: None }),
            Command::Slide(hidden, SlideCommand::SetHidden(true)),
            Command::Deck(DeckCommand::AddSlide { id: last, layout: None, at: None }),
        ];
        commands.into_iter().for_each(|command| talk.edit().apply(command).expect("it is accepted"));
        let heading = TextPlace::Shape(talk.deck().slides[2].get().page.shapes[0].id);
        talk.edit().apply(Command::Text(last, heading, TextCommand::Set(title.into()))).expect("it is accepted");
        let desk = Self(tempfile::tempdir().expect("a temporary folder"));
        talk.save(desk.path("talk.pptx")).expect("it saves");
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).expect("the file is there")
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        std::fs::write(self.path(name), bytes).expect("the folder is ours");
    }

    /// Hidden ones too, sorted.
    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).expect("the folder is there").flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.sort();
        names
    }

    pub fn process(&self, line: &str) -> Process {
        let mut process = Process::new(env!("CARGO_BIN_EXE_kinedeck"));
        process.args(line.split(' ')).current_dir(self.0.path());
        process
    }

    fn output(&self, line: &str) -> Output {
        self.process(line).output().expect("the program starts")
    }

    /// Its standard output.
    pub fn run(&self, line: &str) -> String {
        let output = self.output(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Its exit status and standard error.
    pub fn outcome(&self, line: &str) -> (Option<i32>, String) {
        let output = self.output(line);
        (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
    }

    pub fn picture(&self, name: &str) -> image::RgbImage {
        image::load_from_memory(&self.read(name)).expect("it is a picture").to_rgb8()
    }
}
