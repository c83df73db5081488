//! Past a limit comes a refusal that names it, and no output.

use std::path::PathBuf;
use std::sync::Arc;

use kinedeck::edit::{Command, DeckCommand, Fault, SlideCommand, view};
use kinedeck::model::transition::{Effect, Transition};
use kinedeck::{
    Error, Fonts, Format, Limit, Limits, Moment, Monitor, OutputSize, Presentation, RenderOptions, SpeechEngine, Ticks,
};
use kinedeck_layout::Stage;
use tempfile::TempDir;

use crate::instruments::scenes;

const SAMPLE: &str = include_str!("odp/sample.fodp");
const OBJECTS: &str = r#"
<d:frame svg:width="4cm" svg:height="2cm"><d:object><math><mi>x</mi></math></d:object></d:frame>
<d:frame svg:width="8cm" svg:height="6cm"><d:object><o:document xmlns:c="urn:oasis:names:tc:opendocument:xmlns:chart:1.0">
  <o:body><o:chart><c:chart c:class="chart:bar">
    <c:plot-area><c:series c:values-cell-range-address="local-table.$A$1:.$A$1"/></c:plot-area>
    <table:table><table:table-row><table:table-cell o:value="3"/></table:table-row></table:table>
  </c:chart></o:chart></o:body>
</o:document></d:object></d:frame>
<d:frame svg:width="4cm" svg:height="2cm"><d:image xlink:href="drawing.svg"/></d:frame>
<d:frame svg:width="4cm" svg:height="2cm"><d:image xlink:href="photo.png"/></d:frame>
<d:frame svg:width="1cm" svg:height="1cm"><d:plugin xlink:href="sound.wav"/></d:frame>
<d:rect svg:width="4cm" svg:height="2cm"><text:p><text:span text:style-name="Carried">A</text:span></text:p></d:rect>
<presentation:notes>"#;
const FONT: &str = r#"<o:font-face-decls><style:font-face style:name="Tent" svg:font-family="Tent">
<svg:font-face-src><svg:font-face-uri xlink:href="tent.ttf"/></svg:font-face-src></style:font-face></o:font-face-decls>
<o:styles><style:style style:name="Carried" style:family="text"><style:text-properties fo:font-family="Tent"/></style:style>"#;

/// A deck with one of everything, and the files that it links to.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let write = |name, bytes: &[u8]| std::fs::write(folder.path(name), bytes).unwrap();
        write("talk.fodp", SAMPLE.replace("<presentation:notes>", OBJECTS).replace("<o:styles>", FONT).as_bytes());
        write("drawing.svg", br#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="6"><circle r="5"/></svg>"#);
        write("tent.ttf", include_bytes!("../../layout/tests/fonts/tent.ttf"));
        // A tenth of a second of silence, in 8 bits at 8 kHz.
        let header =
            b"RIFF\x44\x03\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x20\x03\0\0";
        write("sound.wav", &[&header[..], &[128; 800]].concat());
        image::GrayImage::new(100, 100).save(folder.path("photo.png")).unwrap();
        std::fs::write(
            folder.path("talk.pptx"),
            folder.open("talk.fodp", Limits::default()).unwrap().to_bytes(Format::Pptx).unwrap().0,
        )
        .unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn open(&self, name: &str, limits: Limits) -> Result<Presentation, Error> {
        let talk = Presentation::open_linked(self.path(name), limits, Some(self.0.path()))?;
        Ok(talk.with_fonts(Arc::new(Fonts::built_in())))
    }

    /// The warnings of a video, or the error that left none.
    fn render(&self, name: &str, limits: Limits, options: &RenderOptions) -> Result<String, String> {
        let (monitor, video) = (Monitor::default(), self.path("talk.mp4"));
        let outcome = self.open(name, limits).and_then(|talk| talk.render(&video, options, &monitor));
        assert_eq!(std::fs::remove_file(video).is_ok(), outcome.is_ok());
        outcome.map_err(|error| error.to_string())?;
        Ok(monitor.warnings().iter().map(ToString::to_string).collect())
    }
}

fn with(limit: Limit, value: u64) -> Limits {
    let mut limits = Limits::default();
    *(limit.field)(&mut limits) = value;
    limits
}

fn small() -> RenderOptions {
    let mut options = RenderOptions { size: OutputSize::Width(32), ..RenderOptions::default() };
    (options.video.fps, options.pacing.hold) = (1.0, Ticks::ZERO);
    options
}

#[test]
fn every_limit_is_enforced_named_and_listed() {
    let folder = Folder::new();
    scenes::deck().unwrap().save(folder.path("rigged.odp")).unwrap();
    for name in ["talk.fodp", "talk.pptx"] {
        assert_eq!(folder.render(name, Limits::default(), &small()), Ok(String::new()), "{name}");
    }
    for limit in Limit::ALL {
        assert!(include_str!("../../../docs/limits.md").contains(&format!("| `{}` |", limit.name)), "{}", limit.name);
        let (mut options, mut decks) = (small(), &["talk.fodp", "talk.pptx"][..]);
        match limit.name {
            // Neither deck can hold SmartArt, so the reader's own tests have this one.
            "diagram-parts" => continue,
            "graph-nodes" | "graph-links" => decks = &["rigged.odp"],
            // Converting leaves fonts out, and gives each drawing a raster picture to fall back on.
            "font-bytes" | "drawing-bytes" | "drawing-parts" => decks = &["talk.fodp"],
            "speech-bytes" => options.video.sound.speak = Some(SpeechEngine::Espeak(None)),
            "shader-bytes" => {
                let effect =
                    Effect::Shader { file: "own.wgsl".into(), source: " ".into(), fallback: Effect::Fade.into() };
                options.pacing.transition = Some(Transition { effect, duration: Ticks::from_millis(1000) });
            }
            _ => {}
        }
        let costs_only_itself =
            ["chart-values", "chart-series", "drawing-bytes", "drawing-parts", "font-bytes"].contains(&limit.name);
        for name in decks {
            let outcome = folder.render(name, with(limit, 0), &options);
            let (Ok(message) | Err(message)) = &outcome;
            assert!(message.contains(&format!("--limit {}=N", limit.name)), "{name}, {}: {outcome:?}", limit.name);
            assert_eq!(outcome.is_ok(), costs_only_itself, "{name}: {outcome:?}");
        }
    }
}

#[test]
fn what_just_reaches_a_limit_passes() {
    let folder = Folder::new();
    for (limit, reached) in [(Limit::SLIDES, 3), (Limit::TABLE_CELLS, 4), (Limit::PIXELS, 100 * 100)] {
        for name in ["talk.fodp", "talk.pptx"] {
            assert_eq!(folder.render(name, with(limit, reached), &small()), Ok(String::new()), "{name}");
            assert!(folder.render(name, with(limit, reached - 1), &small()).unwrap_err().contains(limit.name));
        }
    }
}

#[test]
fn a_refused_slide_is_never_lost_and_spares_the_others() {
    let folder = Folder::new();
    for (name, other) in [("talk.fodp", Format::Pptx), ("talk.pptx", Format::Odp)] {
        let mut talk = folder.open(name, with(Limit::TABLE_CELLS, 1)).unwrap();
        let [first, refused] = [0, 1].map(|index| talk.deck().slides[index].id());
        let frame = |number| talk.frame(number, Moment::Authored, &small(), &Monitor::default());
        assert!(frame(1).is_ok() && frame(2).is_err_and(|error| error.to_string().starts_with("slide 2: ")));
        assert!(talk.info(&small()).is_err() && talk.to_bytes(other).is_err());
        assert!(Stage::new(talk.deck(), 1, &talk.fonts()).master.bounds().is_some(), "a window shows why");

        assert_eq!(view::slide(talk.deck(), refused).unwrap_err().fault, Fault::PastLimit);
        let replace = Command::Deck(DeckCommand::ReplaceText(vec![("2020".into(), "2021".into())]));
        for command in [Command::Slide(refused, SlideCommand::SetHidden(true)), replace] {
            assert_eq!(talk.edit().apply(command).unwrap_err().fault, Fault::PastLimit);
        }
        talk.edit().apply(Command::Slide(first, SlideCommand::SetHidden(true))).unwrap();
        talk.edit().apply(Command::Slide(refused, SlideCommand::Move { to: 0 })).unwrap();
        let reopened = Presentation::from_bytes(talk.to_bytes(talk.format()).unwrap().0, Limits::default()).unwrap();
        let whole = folder.open(name, Limits::default()).unwrap();
        let count = |talk: &Presentation, index: usize| talk.deck().slides[index].get().page.shapes.len();
        assert_eq!(count(&reopened, 0), count(&whole, 1), "{name}");
    }
}

#[test]
fn crowds_of_attributes_and_prefixes_count_as_nodes() {
    let many = |each: &dyn Fn(usize) -> String| (0..60_000).map(each).collect::<String>();
    let prefixes: String = (0..5000).map(|at| format!(r#" xmlns:n{at}="urn:{at}""#)).collect();
    let crowds = [
        format!("<x{}/>", many(&|at| format!(r#" a{at}="""#))),
        format!("<x{prefixes}>{}</x>", many(&|_| r#"<x xmlns:y="urn:y"/>"#.into())),
    ];
    for crowd in crowds {
        let text = SAMPLE.replace("<o:styles>", &format!("{crowd}<o:styles>"));
        let refusal = Presentation::from_bytes(text.into_bytes(), Limits::default()).err().unwrap();
        assert!(refusal.to_string().contains("--limit nodes=N"), "{refusal}");
    }
}
