//! What has to survive the way to PPTX and back.

use kinedeck_formats::Format;
use kinedeck_model::{Action, MediaCommand};

use super::fixture::{Fixture, open};
use crate::charts::converted;
use crate::pptx::fixture::shape;

fn there_and_back(fixture: &Fixture) -> Vec<u8> {
    converted(converted(fixture.bytes().into(), Format::Pptx), Format::Odp).to_vec()
}

#[test]
fn a_link_finds_a_slide_whose_name_has_to_be_escaped() {
    for name in ["50% done", "Plan [draft]", "#1", "100%25"] {
        let mut fixture =
            Fixture::of(&format!(r##"<draw:a xlink:href="#{name}"><draw:rect draw:name="Go"/></draw:a>"##));
        fixture.pages += &format!(r#"<draw:page draw:name="{name}" draw:master-page-name="Plain"/>"#);
        let deck = open(there_and_back(&fixture)).unwrap();
        assert_eq!(shape(deck.slides[0].get(), "Go").action, Some(Action::GoTo(deck.slides[1].id())), "{name}");
    }
}

#[test]
fn a_recording_of_any_kind_is_still_heard() {
    for name in ["Media/talk.opus", "Media/talk.amr"] {
        let frame = format!(r#"<draw:frame draw:name="Talk"><draw:plugin xlink:href="{name}"/></draw:frame>"#);
        let deck = open(converted(Fixture::of(&frame).with_part(name, "voice").bytes().into(), Format::Pptx).to_vec())
            .unwrap();
        assert!(deck.may_hold_sound, "{name}");
        let recording = shape(deck.slides[0].get(), "Talk").recording.as_ref().unwrap();
        assert_eq!(*recording.file.load().unwrap().bytes, *b"voice");
    }
}

#[test]
fn a_slide_keeps_its_sound_without_a_transition() {
    let start = r#"<anim:par smil:begin="page.begin"><anim:audio xlink:href="Media/bell.wav"/></anim:par>"#;
    let fixture = Fixture::of(&format!("<anim:par>{start}</anim:par>")).with_part("Media/bell.wav", "RIFF");
    let deck = open(there_and_back(&fixture)).unwrap();
    let slide = deck.slides[0].get();
    let Some(MediaCommand::Sound(sound)) = &slide.transition_sound else { panic!("{slide:?}") };
    assert_eq!((&slide.transition, &*sound.file.load().unwrap().bytes), (&None, &b"RIFF"[..]));
}
