//! A talk without its windows. In `talk.fodp`, slide 1 has two clicks, a trigger and two links; slide 3 enters on a
//! cube; and a stone falls on slide 4.

use std::sync::Arc;

use kinedeck::motion::Clip;
use kinedeck::{Fonts, Limits, Pacing, Presentation, Ticks};
use kinedeck_layout::Stage;
use kinedeck_picture::Frame;
use kinedeck_picture::kurbo::{Point, Size};
use kinedeck_render::{Pixels, Renderer};
use kinedeck_studio::play::{PlayOptions, Pointer, Show, View, Wish, current_slide_area};
use winit::keyboard::{Key, NamedKey as Named};

const TALK: &str = include_str!("talk.fodp");
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

fn open(text: &str) -> Presentation {
    Presentation::from_bytes(text.as_bytes(), Limits::default())
        .expect("the fixture opens")
        .with_fonts(Arc::new(Fonts::built_in()))
}

/// A tenth of the frame's size.
fn drawn(frame: &Frame, size: Size) -> Pixels {
    let mut renderer = Renderer::new(size.width as u32 / 10, size.height as u32 / 10);
    renderer.draw(frame).expect("it draws");
    renderer.pixels().clone()
}

/// Does one thing every `pace`.
struct Speaker {
    show: Show,
    now: Ticks,
    pace: Ticks,
}

impl Speaker {
    fn with(options: &PlayOptions) -> Self {
        let talk = open(TALK);
        let show = Show::new(talk.deck(), &talk.fonts(), options).expect("it has slides");
        Self { show, now: Ticks::ZERO, pace: Ticks::from_millis(5000) }
    }

    fn new() -> Self {
        Self::with(&PlayOptions::default())
    }

    fn act(&mut self, deed: impl FnOnce(&mut Show, Ticks) -> Option<Wish>) -> Option<Wish> {
        let wish = deed(&mut self.show, self.now);
        self.now += self.pace;
        wish
    }

    fn press(&mut self, key: Named) -> Option<Wish> {
        self.act(|show, now| show.press(now, &Key::Named(key)))
    }

    fn write(&mut self, text: &str) {
        for letter in text.chars() {
            self.act(|show, now| show.press(now, &Key::Character(letter.to_string().into())));
        }
    }

    fn point(&mut self, pointer: Pointer) -> Option<Wish> {
        self.act(|show, now| show.point(now, View::Audience, pointer))
    }

    fn click(&mut self, x: f64, y: f64) -> Option<Wish> {
        self.point(Pointer::Move(Point::new(x, y)));
        [self.point(Pointer::Press), self.point(Pointer::Release)].into_iter().flatten().next()
    }

    /// The slide's number, and the clicks made on it.
    fn place(&mut self) -> (usize, usize) {
        let position = self.show.position(self.now);
        (position.slide + 1, position.clicks)
    }

    fn seen(&mut self) -> Pixels {
        drawn(&self.show.views(self.now, None).0, self.show.size(View::Audience))
    }
}

#[test]
fn every_usual_key_goes_on_or_back() {
    let back = [Named::ArrowLeft, Named::ArrowUp, Named::PageUp, Named::Backspace];
    let on = [Named::Space, Named::ArrowRight, Named::ArrowDown, Named::PageDown, Named::Enter];
    let mut speaker = Speaker::new();
    for (on, back) in on.into_iter().zip(back.into_iter().cycle()) {
        speaker.press(on);
        assert_eq!((speaker.place(), speaker.seen().at(8, 8)), ((1, 1), RED), "{on:?}");
        speaker.press(back);
        assert_eq!((speaker.place(), speaker.seen().at(8, 8)), ((1, 0), WHITE), "{back:?}");
    }
    speaker.press(Named::End);
    assert_eq!(speaker.place(), (4, 0));
    speaker.press(Named::Home);
    assert_eq!(speaker.place(), (1, 0));
    assert_eq!(speaker.press(Named::Escape), Some(Wish::Close));
}

#[test]
fn a_number_and_enter_go_to_that_slide() {
    let mut speaker = Speaker::new();
    for (typed, key, slide) in [
        ("3", Named::Enter, 3),
        ("99", Named::Enter, 3),
        ("0", Named::Enter, 3),
        ("1", Named::Escape, 3),
        ("02", Named::Enter, 2),
    ] {
        speaker.write(typed);
        assert_eq!((speaker.press(key), speaker.place()), (None, (slide, 0)), "{typed}");
    }
}

#[test]
fn mashed_keys_pass_every_step_once() {
    let mut speaker = Speaker { pace: Ticks::from_millis(7), ..Speaker::new() };
    let mut steps = vec![speaker.place()];
    while speaker.press(Named::Space).is_none() {
        steps.push(speaker.place());
    }
    steps.dedup();
    assert_eq!(steps, [(1, 0), (1, 1), (1, 2), (2, 0), (3, 0), (4, 0), (4, 1)]);
}

#[test]
fn a_blank_screen_costs_no_step() {
    let mut speaker = Speaker::new();
    let slide = speaker.seen();
    for (key, color) in [("b", [0, 0, 0, 255]), ("W", WHITE)] {
        speaker.write(key);
        assert!(speaker.seen().data.iter().all(|pixel| *pixel == color));
        speaker.press(Named::Space);
        assert!(speaker.seen() == slide && speaker.place() == (1, 0));
    }
}

#[test]
fn clicks_fire_triggers_and_open_only_safe_links() {
    let mut speaker = Speaker::new();
    assert_eq!((speaker.click(120.0, 420.0), speaker.place(), speaker.seen().at(30, 42)), (None, (1, 0), BLUE));
    assert_eq!(speaker.point(Pointer::Move(Point::new(660.0, 420.0))), None);
    assert_eq!(speaker.click(660.0, 420.0), Some(Wish::Open("https://example.org/".into())));
    assert_eq!(speaker.click(840.0, 420.0), None);
    let (_, clicks) = speaker.place();
    speaker.click(600.0, 100.0);
    assert_eq!(speaker.place(), (1, clicks + 1));
}

#[test]
fn ink_stays_on_its_slide_until_erased() {
    let mut speaker = Speaker::with(&PlayOptions { slide: Some(2), ..PlayOptions::default() });
    let clean = speaker.seen();
    speaker.write("p");
    for pointer in [
        Pointer::Move(Point::new(100.0, 305.0)),
        Pointer::Press,
        Pointer::Move(Point::new(300.0, 305.0)),
        Pointer::Release,
    ] {
        speaker.point(pointer);
    }
    assert!(speaker.seen().at(20, 30) != WHITE && speaker.place() == (2, 0));
    speaker.press(Named::Space);
    assert_eq!(speaker.seen().at(20, 30), WHITE);
    speaker.press(Named::Backspace);
    assert!(speaker.seen() != clean);
    speaker.write("e");
    assert!(speaker.seen() == clean);
    speaker.write("l");
    assert!(speaker.seen().at(30, 30) != WHITE);
    assert_eq!(speaker.press(Named::Escape), None);
    assert!(speaker.seen() == clean);
}

#[test]
fn the_overview_picks_a_slide_out_of_the_audiences_sight() {
    let mut speaker = Speaker::new();
    let slide = speaker.seen();
    speaker.write("g");
    assert!(speaker.seen() != slide);
    speaker.click(600.0, 60.0);
    assert_eq!(speaker.place(), (3, 0));

    speaker.show.private = View::Presenter;
    let slide = speaker.seen();
    speaker.write("g?");
    speaker.press(Named::ArrowLeft);
    assert!(speaker.seen() == slide);
    speaker.press(Named::Enter);
    assert_eq!(speaker.place(), (2, 0));
}

#[test]
fn the_presenter_sees_the_audiences_step() {
    let (mut speaker, mut random) = (Speaker::new(), fastrand::Rng::with_seed(4));
    let area = current_slide_area(speaker.show.size(View::Audience));
    for _ in 0..20 {
        speaker.press(if random.u8(..3) == 0 { Named::PageUp } else { Named::PageDown });
        let (audience, presenter) = speaker.show.views(speaker.now, Some("12:00"));
        let presenter = drawn(&presenter.expect("it was asked for"), speaker.show.size(View::Presenter));
        let audience = drawn(&audience, speaker.show.size(View::Audience));
        for (x, y) in [(12, 15), (30, 12), (48, 15), (48, 30)] {
            let [own_x, own_y] = [(area.x0, x), (area.y0, y)]
                .map(|(start, place)| (start / 10.0 + f64::from(place) * area.width() / 960.0) as u32);
            assert_eq!(presenter.at(own_x, own_y), audience.at(x, y), "{:?}", speaker.place());
        }
    }
}

#[test]
fn a_reload_stays_on_the_slide_and_step() {
    let mut speaker = Speaker::new();
    speaker.press(Named::Space);
    speaker.show.reload(speaker.now, open(&TALK.replace("#ff0000", "#0000ff")).deck()).unwrap();
    assert_eq!((speaker.place(), speaker.seen().at(8, 8), speaker.seen().at(30, 12)), ((1, 1), BLUE, WHITE));
    assert!(speaker.show.reload(speaker.now, &Default::default()).is_err());
    assert_eq!(speaker.seen().at(8, 8), BLUE);
}

#[test]
fn a_loop_starts_again_and_a_still_slide_asks_for_no_frames() {
    let mut speaker = Speaker::with(&PlayOptions { slide: Some(4), looping: true, ..PlayOptions::default() });
    speaker.press(Named::Space);
    speaker.press(Named::Space);
    assert_eq!((speaker.place(), speaker.show.still_until(speaker.now)), ((1, 0), Ticks::MAX));
}

#[test]
fn a_video_replays_a_rehearsals_trigger_and_throw() {
    let mut speaker = Speaker::new();
    speaker.click(120.0, 420.0);
    speaker.press(Named::End);
    let zero = speaker.now - speaker.pace;
    speaker.pace = Ticks::from_millis(20);
    speaker.press(Named::Space);
    speaker.point(Pointer::Move(Point::new(480.0, 130.0)));
    speaker.point(Pointer::Press);
    for step in 1..20 {
        speaker.point(Pointer::Move(Point::new(480.0 - 15.0 * f64::from(step), 130.0)));
    }
    speaker.point(Pointer::Release);
    let (thrown, moment) = (speaker.seen(), speaker.now - zero);
    assert!((0..54).any(|y| thrown.at(24, y) == RED) && speaker.place() == (4, 1));

    let talk = open(TALK);
    let rehearsed = speaker.show.rehearsal(speaker.now + Ticks::from_millis(1000)).scripts(&talk).unwrap();
    let pacing = Pacing { rehearsed, ..Pacing::default() };
    let video = |index, time| {
        let sheet =
            Clip::new(talk.deck(), Arc::new(Stage::new(talk.deck(), index, &talk.fonts())), &pacing).sheet(time);
        drawn(&Frame::Sheet(sheet), Size::new(960.0, 540.0))
    };
    assert_eq!([4900, 5100].map(|millis| video(0, Ticks::from_millis(millis)).at(30, 42)), [WHITE, BLUE]);
    assert!(video(3, moment) == thrown);
}
