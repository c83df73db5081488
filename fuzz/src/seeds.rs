//! The four targets, and the decks that each starts from. Most have one slide, so that a run is short.

#[path = "../../crates/kinedeck/examples/instruments/scenes.rs"]
mod instruments;

use kinedeck::edit::scramble::scramble;
use kinedeck::edit::{Command, Frame, NewShape, ShapeCommand, SlideCommand, Start};
use kinedeck::model::ShapeId;
use kinedeck::model::timing::NodeId;
use kinedeck::{Format, Limits, Presentation};

use crate::exercise::FONTS;
use crate::package::{packed, unpacked};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Pptx,
    Odp,
    /// The values, formulas and key frames of effects.
    Formulas,
    /// Outlines, their guides and equations, and motion paths.
    Geometry,
}

impl Target {
    pub const ALL: [Self; 4] = [Self::Pptx, Self::Odp, Self::Formulas, Self::Geometry];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn is_whole_format(self) -> bool {
        matches!(self, Self::Pptx | Self::Odp)
    }

    /// The elements within which most mutations fall, if that is not everywhere.
    pub fn subjects(self) -> &'static [&'static str] {
        match self {
            Self::Pptx | Self::Odp => &[],
            Self::Formulas => &["anim", "animate", "animateTransform", "animateColor", "set"],
            Self::Geometry => {
                &["spPr", "animMotion", "custom-shape", "path", "polygon", "connector", "ellipse", "animateMotion"]
            }
        }
    }

    /// The code that reads its inputs, under `crates`.
    pub fn sources(self) -> &'static [&'static str] {
        match self {
            Self::Pptx => &["formats/src/pptx"],
            Self::Odp => &["formats/src/odp"],
            Self::Formulas => &[
                "model/src/formula.rs",
                "formats/src/pptx/timing",
                "formats/src/odp/behavior.rs",
                "motion/src/quantity.rs",
            ],
            Self::Geometry => &[
                "model/src/formula.rs",
                "model/src/resolve/geometry",
                "formats/src/pptx/drawing/geometry.rs",
                "formats/src/odp/custom_shape.rs",
                "formats/src/odp/drawing.rs",
                "formats/src/odp/placement.rs",
            ],
        }
    }

    pub fn seeds(self) -> Vec<Vec<u8>> {
        let formulas =
            [pptx_with(include_str!("../seeds/formulas.xml")), odp_with(include_str!("../seeds/formulas-page.xml"))];
        let geometry =
            [pptx_with(include_str!("../seeds/geometry.xml")), odp_with(include_str!("../seeds/geometry-page.xml"))];
        let format = match self {
            Self::Formulas => return formulas.into(),
            Self::Geometry => return geometry.into(),
            Self::Pptx => Format::Pptx,
            Self::Odp => Format::Odp,
        };
        let written = [
            pptx_with(include_str!("../seeds/objects.xml")),
            pptx_with(
                include_str!("../../crates/formats/tests/pptx/talk.xml").replace("\"photo\"", "\"image\"").as_str(),
            ),
            pptx_with(include_str!("../seeds/diagram.xml")),
            odp_with(include_str!("../seeds/objects-page.xml")),
            include_bytes!("../../crates/kinedeck/tests/odp/sample.fodp").into(),
        ];
        let written: Vec<_> = written.into_iter().chain(formulas).chain(geometry).collect();
        let mut scrambled = open(&Presentation::blank_bytes());
        scramble(scrambled.edit(), 5, 80);
        let tour = open(include_bytes!("../../examples/tour.odp"));
        let long = [tour, instruments::deck().expect("the scenes are sound").with_fonts(FONTS.clone())];
        let slides = long.iter().flat_map(|talk| single_slides(&open(&saved(talk, format))));
        let talks = written.iter().map(|bytes| open(bytes)).chain(effects()).chain(slides).chain([scrambled]);
        let flat = written.iter().filter(|bytes| format == Format::Odp && bytes.starts_with(b"<")).cloned();
        talks.map(|talk| saved(&talk, format)).chain(flat).collect()
    }
}

/// The kind of relationship, the name under `ppt` and the content of each part that a slide may use.
const RELATED: [(&str, &str, &str); 5] = [
    ("chart", "charts/chart1.xml", include_str!("../../crates/formats/tests/chart.xml")),
    ("diagramData", "diagrams/data1.xml", include_str!("../seeds/diagram-data.xml")),
    ("diagramLayout", "diagrams/layout1.xml", include_str!("../seeds/diagram-layout.xml")),
    ("customXml", "ink/ink1.xml", include_str!("../seeds/ink.xml")),
    (
        "image",
        "media/photo.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="6"><circle r="5"/></svg>"#,
    ),
];

/// The blank deck, with this as the content of its slide. It may use the kind of a related part as that part's id.
fn pptx_with(content: &str) -> Vec<u8> {
    let (mut parts, mut links) = (unpacked(&Presentation::blank_bytes()), String::new());
    for (kind, name, text) in RELATED.into_iter().filter(|(kind, ..)| content.contains(&format!("=\"{kind}\""))) {
        let uri = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        links += &format!(r#"<Relationship Id="{kind}" Type="{uri}" Target="../{name}"/>"#);
        parts.push((format!("ppt/{name}"), text.into()));
    }
    for (name, bytes) in &mut parts {
        let text = String::from_utf8_lossy(bytes);
        if let Some((head, _)) = text.split_once("<p:cSld>").filter(|_| name == "ppt/slides/slide1.xml") {
            *bytes = format!("{head}{content}</p:sld>").into();
        } else if name == "ppt/slides/_rels/slide1.xml.rels" {
            *bytes = text.replace("</Relationships>", &format!("{links}</Relationships>")).into();
        }
    }
    packed(&parts).expect("the names are distinct")
}

/// A flat deck, with this as the content of its page.
fn odp_with(content: &str) -> Vec<u8> {
    include_str!("../seeds/frame.fodp").replace("<!-- content -->", content).into()
}

fn open(bytes: &[u8]) -> Presentation {
    Presentation::from_bytes(bytes, Limits::default()).expect("a seed opens").with_fonts(FONTS.clone())
}

fn saved(talk: &Presentation, format: Format) -> Vec<u8> {
    packed(&unpacked(&talk.to_bytes(format).expect("a seed saves").0)).expect("the names are distinct")
}

fn single_slides(talk: &Presentation) -> Vec<Presentation> {
    let ids = || talk.deck().slides.iter().map(|cell| cell.id());
    let alone = |kept| {
        let mut copy = talk.copy();
        for id in ids().filter(|id| *id != kept) {
            copy.edit().apply(Command::Slide(id, SlideCommand::Delete)).expect("a slide can be deleted");
        }
        copy
    };
    ids().map(alone).collect()
}

/// Every effect of the catalogue that needs no options, a few to a deck.
fn effects() -> Vec<Presentation> {
    let names: Vec<_> = kinedeck::motion::catalogue::entries().map(|entry| entry.name).collect();
    let deck = |names: &[&str]| {
        let mut talk = open(&Presentation::blank_bytes());
        let (slide, editor) = (talk.deck().slides[0].id(), talk.edit());
        for (name, place) in names.iter().zip(0..) {
            let (id, effect) = (ShapeId(editor.fresh_id()), NodeId(editor.fresh_id()));
            let (shape, frame) = (NewShape::Figure("star".into()), Frame::new(f64::from(place * 90), 99.0, 70.0, 50.0));
            _ = editor.apply(Command::Slide(slide, SlideCommand::AddShape { id, shape, frame, name: None }));
            _ = editor.apply(Command::Shape(slide, id, ShapeCommand::animate(effect, name, Start::WithPrevious)));
        }
        talk
    };
    names.chunks(10).map(deck).collect()
}
