//! The sounds, clips and GIFs of a show, on a clock that waits for the decoders.

use std::sync::Arc;
use std::time::Duration;

use kinedeck::model::{Deck, Recording, Slide, SlideCell};
use kinedeck::motion::{Input, InputLog, Player};
use kinedeck::{Fonts, Pacing, Ticks};
use kinedeck_export::video::LiveMedia;
use kinedeck_render::Renderer;
use kinedeck_sound::Voice;

use crate::decks::{APPEAR, BLUE, Folder, GREEN, Page, RED, clicks, fading, plain, square};
use crate::media::{blink, command, film, frame};
use crate::playback::{beeps, lacks};

struct Talk {
    player: Player,
    media: LiveMedia,
    voices: Vec<Voice>,
}

impl Talk {
    /// `change` is made to every recording that has a shape.
    fn new(folder: &Folder, pages: &[Page], change: impl Fn(&mut Recording)) -> Self {
        let deck = folder.linked(pages).deck().clone();
        let changed = deck.slides.iter().map(|cell| {
            let mut slide = Slide::clone(cell.get());
            let recordings = slide.page.shapes.iter_mut().filter_map(|shape| Arc::make_mut(shape).recording.as_mut());
            recordings.for_each(|recording| change(Arc::make_mut(recording)));
            SlideCell::loaded(slide)
        });
        let media = LiveMedia::new(&Deck { slides: changed.collect(), ..deck.clone() }, false);
        let fonts = Arc::new(Fonts::built_in());
        let player = Player::new(media.dressed().clone(), fonts, &Pacing::default(), InputLog::default());
        let mut talk = Self { player, media, voices: Vec::new() };
        talk.media.set_pixels((160, 90));
        talk.seen(0.0);
        talk
    }

    /// The colour in the right half, once nothing is still on its way.
    fn seen(&mut self, seconds: f64) -> [u8; 3] {
        let time = Ticks::from_seconds(seconds);
        let is_waiting = |until: Ticks| [8, 15].map(Ticks::from_millis).contains(&(until - time));
        let mut frames = std::iter::repeat_with(|| self.media.frame(&mut self.player, time)).take(10_000);
        let (frame, _) = frames
            .find(|(_, until)| {
                std::thread::sleep(Duration::from_millis(3));
                !is_waiting(*until)
            })
            .expect("the decoders catch up");
        self.voices = self.media.take_voices().unwrap_or(std::mem::take(&mut self.voices));
        let mut renderer = Renderer::new(160, 90);
        renderer.draw(&frame).expect("it draws");
        let [red, green, blue, _] = renderer.pixels().at(120, 40);
        [red, green, blue].map(|value| if value > 127 { 255 } else { 0 })
    }

    fn at(&mut self, seconds: f64, input: Input) -> &mut Self {
        self.player.input(Ticks::from_seconds(seconds), input);
        self.seen(seconds);
        self
    }

    /// From and until when each voice sounds, and from how far in, in tenths of a second.
    fn heard(&self) -> Vec<[i64; 3]> {
        let tenths = |time: Ticks| (time.seconds().min(999.0) * 10.0).round() as i64;
        self.voices.iter().map(|voice| [voice.during.start, voice.during.end, voice.offset].map(tenths)).collect()
    }
}

fn plugin(name: &str) -> String {
    frame(&format!(r#"<draw:plugin xlink:href="{name}"/>"#))
}

#[test]
fn a_gif_moves_and_a_still_slide_sleeps() {
    let folder = Folder::new();
    let mut talk = Talk::new(&folder, &[plain("#0000ff").with(blink(&folder)), fading("#0000ff")], |_| {});
    assert_eq!([0.1, 0.3, 0.6, 0.8].map(|time| talk.seen(time)), [RED, GREEN, RED, GREEN]);
    assert_eq!(talk.media.frame(&mut talk.player, Ticks::from_millis(800)).1, Ticks::from_millis(1000));
    assert_eq!(talk.at(0.9, Input::Next).seen(1.05), GREEN);
    assert_eq!(talk.media.frame(&mut talk.player, Ticks::from_millis(3000)).1, Ticks::MAX);
}

#[test]
fn a_clip_obeys_its_commands_and_a_step_back_takes_one_back() {
    if lacks("ffmpeg") {
        return;
    }
    let folder = Folder::new();
    film(&folder);
    let commands = ["play", "toggle-pause", "stop"].map(command);
    let page = plain("#ffffff").with(plugin("my film.mp4")).with(clicks(&commands.each_ref().map(String::as_str)));
    let mut talk = Talk::new(&folder, &[page], |_| {});
    assert_eq!((talk.seen(9.0), talk.heard()), (RED, vec![]));
    assert_eq!(talk.at(10.0, Input::Next).seen(11.3), GREEN);
    assert_eq!((talk.at(11.5, Input::Next).seen(19.0), talk.heard()), (GREEN, vec![[100, 115, 0]]));
    assert_eq!(talk.media.frame(&mut talk.player, Ticks::from_millis(19_000)).1, Ticks::MAX);
    assert_eq!(talk.at(20.0, Input::Previous).seen(20.8), BLUE);
    assert_eq!((talk.at(21.0, Input::Previous).seen(21.0), talk.heard()[1]), (RED, [200, 210, 15]));
    assert_eq!((talk.at(30.0, Input::Next).seen(40.0), talk.heard()[2]), (BLUE, [300, 330, 0]));
}

#[test]
fn a_clip_that_nothing_starts_answers_clicks_and_keeps_its_trim_and_loop() {
    if lacks("ffmpeg") {
        return;
    }
    let folder = Folder::new();
    film(&folder);
    let mut talk = Talk::new(&folder, &[plain("#ffffff").with(plugin("my film.mp4"))], |clip| {
        (clip.plays_itself, clip.looping, clip.trim.0) = (false, true, Ticks::from_millis(1000));
    });
    let click = Input::Click { x: 340.0, y: 100.0 };
    assert_eq!(talk.seen(5.0), RED);
    talk.at(10.0, click);
    assert_eq!([10.5, 11.5, 12.5].map(|time| talk.seen(time)), [GREEN, BLUE, GREEN]);
    assert_eq!((talk.at(13.5, click).seen(14.5), talk.heard()), (BLUE, vec![[100, 135, 0]]));
}

#[test]
fn music_lasts_for_its_slides_and_is_never_heard_twice() {
    let folder = Folder::new();
    folder.write("tune.wav", beeps(8000, 1.0, |_| true));
    let white = || plain("#ffffff");
    let mut talk = Talk::new(&folder, &[white(), white().with(plugin("tune.wav")), white(), white()], |tune| {
        (tune.looping, tune.slides) = (true, 2);
    });
    assert_eq!(talk.at(1.0, Input::Next).at(2.0, Input::Next).heard(), [[10, 9990, 0]]);
    assert_eq!(talk.at(3.0, Input::Previous).at(4.0, Input::Next).heard(), [[10, 9990, 0]]);
    assert!(talk.at(5.0, Input::Next).heard().is_empty());
    assert!(talk.at(6.0, Input::Previous).heard().is_empty());
    assert_eq!(talk.at(7.0, Input::Previous).heard(), [[70, 9990, 0]]);
    assert!(talk.at(8.0, Input::Previous).heard().is_empty());
}

#[test]
fn an_effect_sounds_on_its_click_and_not_on_the_way_back() {
    let folder = Folder::new();
    folder.write("ding.wav", beeps(8000, 0.5, |_| true));
    let effect = format!(r#"{APPEAR}<anim:audio xlink:href="ding.wav"/>"#);
    let pages = [plain("#ffffff").with(square(0)).with(clicks(&[&effect])), plain("#ffffff").with(plugin("lost.wav"))];
    let mut talk = Talk::new(&folder, &pages, |_| {});
    assert_eq!(talk.at(1.0, Input::Next).heard(), [[10, 15, 0]]);
    let warning = talk.at(2.0, Input::Next).media.take_warnings()[0].to_string();
    assert!(warning.starts_with("slide 2: shape \"Film\"") && warning.contains("lost.wav"), "{warning}");
    assert!(talk.at(3.0, Input::Previous).at(4.0, Input::Previous).heard().is_empty());
    assert_eq!(talk.at(5.0, Input::Next).heard(), [[50, 55, 0]]);
}
