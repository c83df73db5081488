//! Flat ODP decks of 16 x 9 cm, rendered 160 pixels wide.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use kinedeck::{Fonts, Limits, Monitor, OutputSize, Presentation, RenderOptions, Ticks};
use tempfile::TempDir;

/// One slide of one colour, which is `#rrggbb`.
#[derive(Clone, Default)]
pub struct Page {
    pub color: &'static str,
    /// It fades in over one second.
    pub fades: bool,
    /// The markup of shapes, timing and notes.
    pub body: String,
}

pub fn plain(color: &'static str) -> Page {
    Page { color, ..Page::default() }
}

pub fn fading(color: &'static str) -> Page {
    Page { fades: true, ..plain(color) }
}

impl Page {
    pub fn with(self, markup: impl AsRef<str>) -> Self {
        Self { body: self.body + markup.as_ref(), ..self }
    }
}

/// A green square of 20 pixels, named `square`, this many pixels from the top left.
pub fn square(offset: u32) -> String {
    format!(
        r#"<draw:rect xml:id="square" draw:style-name="green" svg:x="{offset}mm" svg:y="{offset}mm" svg:width="2cm" svg:height="2cm"/>"#
    )
}

/// A main sequence with a click for each of `effects`.
pub fn clicks(effects: &[&str]) -> String {
    let click = |effect| {
        format!(
            r#"<anim:par smil:begin="next"><anim:par smil:begin="0s"><anim:par smil:begin="0s" smil:fill="hold" presentation:node-type="on-click">{effect}</anim:par></anim:par></anim:par>"#
        )
    };
    let clicks: String = effects.iter().map(click).collect();
    format!(
        r#"<anim:par presentation:node-type="timing-root"><anim:seq presentation:node-type="main-sequence">{clicks}</anim:seq></anim:par>"#
    )
}

pub fn markup(pages: &[Page]) -> String {
    let namespaces = [
        ("office", "office"),
        ("style", "style"),
        ("text", "text"),
        ("draw", "drawing"),
        ("presentation", "presentation"),
        ("anim", "animation"),
        ("smil", "smil-compatible"),
        ("svg", "svg-compatible"),
        ("fo", "xsl-fo-compatible"),
    ];
    let namespaces = namespaces
        .map(|(prefix, name)| format!(r#"xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0""#));
    let (mut styles, mut body) = (String::new(), String::new());
    for (number, page) in pages.iter().enumerate() {
        let fade = if page.fades {
            r#"smil:type="fade" smil:subtype="crossfade" presentation:transition-speed="fast""#
        } else {
            ""
        };
        styles += &format!(
            r#"<style:style style:name="p{number}" style:family="drawing-page"><style:drawing-page-properties draw:fill="solid" draw:fill-color="{}" {fade}/></style:style>"#,
            page.color
        );
        body +=
            &format!(r#"<draw:page draw:style-name="p{number}" draw:master-page-name="m">{}</draw:page>"#, page.body);
    }
    format!(
        r##"<office:document {} xmlns:xlink="http://www.w3.org/1999/xlink" office:mimetype="application/vnd.oasis.opendocument.presentation">
        <office:automatic-styles>{styles}
          <style:page-layout style:name="l"><style:page-layout-properties fo:page-width="16cm" fo:page-height="9cm"/></style:page-layout>
          <style:style style:name="green" style:family="graphic"><style:graphic-properties draw:fill="solid" draw:fill-color="#00ff00" draw:stroke="none"/></style:style>
        </office:automatic-styles>
        <office:master-styles><style:master-page style:name="m" style:page-layout-name="l"/></office:master-styles>
        <office:body><office:presentation>{body}</office:presentation></office:body></office:document>"##,
        namespaces.join(" ")
    )
}

pub fn with_fonts(deck: Presentation) -> Presentation {
    static FONTS: LazyLock<Arc<Fonts>> = LazyLock::new(|| Arc::new(Fonts::built_in()));
    deck.with_fonts(FONTS.clone())
}

pub fn deck(pages: &[Page]) -> Presentation {
    with_fonts(Presentation::from_bytes(markup(pages).into_bytes(), Limits::default()).expect("the deck opens"))
}

/// Ten frames a second, and a second a slide.
pub fn options() -> RenderOptions {
    let mut options = RenderOptions { size: OutputSize::Width(160), ..RenderOptions::default() };
    options.video.fps = 10.0;
    options.pacing.hold = Ticks::from_millis(1000);
    options
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().expect("a scratch folder"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().expect("a scratch folder").flatten();
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    }

    /// There must be no warning.
    pub fn render(&self, deck: &Presentation, name: &str, options: &RenderOptions) -> PathBuf {
        let monitor = Monitor::default();
        deck.render(self.path(name), options, &monitor).expect("the deck renders");
        assert_eq!(monitor.warnings(), []);
        self.path(name)
    }
}

pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
/// An effect that shows the [`square`].
pub const APPEAR: &str = r#"<anim:set smil:dur="0.001s" smil:fill="hold" smil:targetElement="square" smil:attributeName="visibility" smil:to="visible"/>"#;

/// `text` is markup.
pub fn notes(text: &str) -> String {
    format!(
        r#"<presentation:notes><draw:frame presentation:class="notes"><draw:text-box><text:p>{text}</text:p></draw:text-box></draw:frame></presentation:notes>"#
    )
}

impl Folder {
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), bytes).expect("a scratch file");
        self.path(name)
    }

    /// A deck whose links lead into this folder.
    pub fn linked(&self, pages: &[Page]) -> Presentation {
        let file = self.write("deck.fodp", markup(pages));
        with_fonts(Presentation::open_linked(file, Limits::default(), Some(self.0.path())).expect("the deck opens"))
    }
}
