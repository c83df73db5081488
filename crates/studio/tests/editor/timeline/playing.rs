use egui::Key;
use kinedeck::edit::{Command, SlideCommand, Start};
use kinedeck::{Limits, Presentation};
use kinedeck_picture::Frame;
use kinedeck_render::{Pixels, Renderer};

use super::Author;

fn picture(author: &mut Author) -> (bool, Pixels) {
    let workspace = &mut author.studio().workspace;
    let (frame, mut renderer) =
        (workspace.scene().expect("it is there").frame(workspace.playhead.time), Renderer::new(96, 54));
    renderer.draw(&frame).expect("it is accepted");
    (matches!(frame, Frame::Scene(_)), renderer.pixels().clone())
}

fn with_transition(author: &mut Author) {
    let command = SlideCommand::SetTransition { name: Some("cube-outside".into()), duration: Some(1.0) };
    author.perform(Command::Slide(author.slide(), command));
}

#[test]
fn scrubbing_shows_the_same_both_ways_through_the_transition_and_physics() {
    let mut author = Author::new();
    author.add_animated("a", "fall", Start::OnClick);
    with_transition(&mut author);
    let start = author.on_ruler(0.0);
    author.press(start);
    let mut scrub = |seconds: f64| {
        let at = author.on_ruler(seconds);
        assert_eq!(author.hover(at).playhead_seconds(), Some(seconds));
        picture(&mut author)
    };
    let times = [-0.7, -0.3, 0.2, 0.8, 1.0];
    let forwards = times.map(&mut scrub);
    assert!(forwards[0].0 && !forwards[2].0 && forwards.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(times.into_iter().zip(forwards).rev().all(|(time, seen)| scrub(time) == seen));
}

#[test]
fn a_click_within_one_frame_moves_the_playhead_even_past_the_end() {
    let mut author = Author::new();
    let (pos, button, modifiers) = (author.on_ruler(2.0), egui::PointerButton::Primary, egui::Modifiers::NONE);
    let click = [true, false].map(|pressed| egui::Event::PointerButton { pos, button, pressed, modifiers });
    author.hover(pos).harness.input_mut().events.extend(click);
    assert_eq!(author.wait().playhead_seconds(), Some(2.0));
}

#[test]
fn the_transition_is_stretched_by_its_start() {
    let mut author = Author::new();
    with_transition(&mut author);
    let bar = author.rect_of("Transition: Cube outside: left");
    author.pull(bar.left_center(), 0.4).release();
    assert_eq!(author.document().slide().unwrap().transition.as_ref().unwrap().duration.seconds(), 0.6);
}

#[test]
fn keys_step_by_click_and_by_frame() {
    let mut author = Author::new();
    author.add_animated("a", "fade-in", Start::OnClick);
    author.add_animated("b", "spin", Start::OnClick);
    let keys = [Key::CloseBracket, Key::CloseBracket, Key::CloseBracket, Key::Comma, Key::OpenBracket, Key::Period];
    assert_eq!(keys.map(|key| author.key(key).playhead_seconds().unwrap()), [0.0, 1.0, 2.5, 2.467, 1.0, 1.033]);
    assert_eq!(author.click("Back to the layout").playhead_seconds(), None);
}

#[test]
fn playing_stops_at_the_end_unless_it_loops_and_then_the_editor_is_idle() {
    let mut author = Author::new();
    author.add_animated("a", "fade-in", Start::WithPrevious);
    author.click("Loop").key(Key::Space).harness.run_steps(40);
    assert!(author.sees("Pause") && author.playhead_seconds() < Some(0.9));
    author.click("Loop").harness.run_steps(40);
    assert_eq!((author.sees("Pause"), author.playhead_seconds()), (false, Some(1.0)));
    author.hover(egui::Pos2::ZERO).wait_until(|author| !author.studio().panels.slides.thumbnail_work().1);
    author.harness.run_steps(10);
    assert!(!author.harness.ctx.has_requested_repaint());
}

/// A slide that plays `beep.wav`, and whose shape is called "speaker".
const SOUNDING: &str = r#"<?xml version="1.0"?><office:document
  xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"
  xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"
  xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"
  office:mimetype="application/vnd.oasis.opendocument.presentation"><office:body><office:presentation><draw:page>
  <draw:frame draw:name="speaker" svg:x="1cm" svg:y="1cm" svg:width="2cm" svg:height="2cm">
  <draw:plugin xlink:href="beep.wav" draw:mime-type="audio/wav"/></draw:frame>
  </draw:page></office:presentation></office:body></office:document>"#;

#[test]
fn a_sound_lies_on_its_shapes_track_for_as_long_as_it_plays() {
    let folder = tempfile::tempdir().unwrap();
    // Two seconds of 8-bit mono, at 8 kHz.
    let header = b"RIFF\xa4\x3e\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x80\x3e\0\0";
    std::fs::write(folder.path().join("beep.wav"), [&header[..], &[90, 166].repeat(8000)].concat()).unwrap();
    let talk = Presentation::from_bytes_linked(SOUNDING.as_bytes(), Limits::default(), Some(folder.path())).unwrap();
    let mut author = Author::of(talk);
    let bar = author.wait_until(|author| author.sees("beep.wav")).rect_of("beep.wav");
    assert!(author.rect_of("Track of speaker").y_range().contains(bar.center().y));
    assert!((bar.left() - author.on_ruler(0.0).x).abs() < 1.0 && (bar.right() - author.on_ruler(2.0).x).abs() < 1.0);
}
