use kinedeck::{Monitor, Presentation};

use crate::decks::{APPEAR, BLUE, Folder, GREEN, RED, clicks, deck, fading, options, plain, square};
use crate::playback::{beeps, frames_with, generate, heard, lacks, pictures, probe, sound};

pub fn frame(content: &str) -> String {
    format!(
        r#"<draw:frame xml:id="clip" draw:name="Film" svg:x="8cm" svg:y="0cm" svg:width="8cm" svg:height="9cm">{content}</draw:frame>"#
    )
}

pub fn command(name: &str) -> String {
    format!(r#"<anim:command smil:targetElement="clip" anim:command="{name}"/>"#)
}

fn warnings(folder: &Folder, deck: &Presentation) -> Vec<String> {
    let monitor = Monitor::default();
    deck.render(folder.path("warned.mp4"), &options(), &monitor).expect("the deck renders");
    monitor.warnings().iter().map(ToString::to_string).collect()
}

/// Red, green and blue for a second each. It beeps for the first half of the green.
pub fn film(folder: &Folder) -> Vec<u8> {
    let colors = "color=s=32x32:r=25:d=3,format=gbrp,geq=r=255*lt(T\\,1):g=255*eq(floor(T)\\,1):b=255*gte(T\\,2)";
    let beep = "aevalsrc=0.5*sin(6283*t)*between(t\\,1\\,1.5):d=3";
    generate(&folder.path("my film.mp4"), &format!("{colors} -f lavfi -i {beep} -pix_fmt yuv420p"));
    std::fs::read(folder.path("my film.mp4")).expect("the film was made")
}

/// A GIF that is red for 0.2 s and green for 0.3 s, over and over.
pub fn blink(folder: &Folder) -> String {
    let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &[RED, GREEN].concat()).expect("it starts");
    encoder.set_repeat(gif::Repeat::Infinite).expect("it loops");
    for (color, delay) in [(0, 20), (1, 30)] {
        let frame = gif::Frame { width: 1, height: 1, delay, buffer: vec![color].into(), ..Default::default() };
        encoder.write_frame(&frame).expect("it is written");
    }
    folder.write("Blink.GIF", encoder.into_inner().expect("it ends"));
    frame(r#"<draw:image xlink:href="file:///C:/elsewhere/blink.gif"/>"#)
}

#[test]
fn a_gif_loops_and_stays_as_it_was_while_its_slide_leaves() {
    let folder = Folder::new();
    let blink = blink(&folder);
    let file = folder.render(&folder.linked(&[plain("#0000ff").with(blink), fading("#0000ff")]), "a.mp4", &options());
    if !lacks("ffmpeg") {
        let pictures = pictures(&file);
        assert_eq!(frames_with(&pictures, 120, 40, RED), [0, 1, 5, 6]);
        assert_eq!(frames_with(&pictures, 120, 40, GREEN), [2, 3, 4, 7, 8, 9, 10]);
    }
}

#[test]
fn a_clip_plays_pauses_and_stops_with_its_sound() {
    if lacks("ffmpeg") {
        return;
    }
    let folder = Folder::new();
    film(&folder);
    let clip = plain("#ffffff").with(frame(r#"<draw:plugin xlink:href="../my%20film.mp4"/>"#));
    let file = folder.render(&folder.linked(std::slice::from_ref(&clip)), "a.mp4", &options());
    let shown = pictures(&file);
    assert_eq!(
        [RED, GREEN, BLUE].map(|color| frames_with(&shown, 120, 40, color)),
        [0..10, 10..20, 20..30].map(Vec::from_iter)
    );
    assert_eq!(heard(&sound(&file, "")), [(100, 150)]);
    let length = folder.linked(std::slice::from_ref(&clip)).info(&options()).unwrap().length();
    assert!((length.seconds() - 3.0).abs() < 0.05, "{length:?}");

    let mut options = options();
    options.pacing.click_pause = kinedeck::Ticks::from_millis(1200);
    let commands = ["play", "toggle-pause", "toggle-pause", "stop"].map(command);
    let deck = folder.linked(&[clip.with(clicks(&commands.each_ref().map(String::as_str)))]);
    let file = folder.render(&deck, "b.mp4", &options);
    let shown = pictures(&file);
    assert_eq!([GREEN, BLUE].map(|color| frames_with(&shown, 120, 40, color)), [22..44, 44..49].map(Vec::from_iter));
    assert_eq!(frames_with(&shown, 120, 40, RED).len(), 22 + 11);
    assert_eq!(heard(&sound(&file, "")), [(220, 240), (360, 390)]);

    options.video.sound.no_media = true;
    assert_eq!(probe(&folder.render(&deck, "c.mp4", &options), "stream=codec_type"), "video");
}

#[test]
fn a_looping_sound_is_listed_until_the_next_sound_cuts_it_off() {
    let folder = Folder::new();
    folder.write("hum.wav", beeps(8000, 0.3, |_| true));
    let effects = [r#"smil:repeatCount="indefinite""#, ""]
        .map(|repeat| format!(r#"{APPEAR}<anim:audio xlink:href="../hum.wav" {repeat}/>"#));
    let page = plain("#ffffff").with(square(0)).with(clicks(&effects.each_ref().map(String::as_str)));
    let talk = folder.linked(&[page]);
    let pace = kinedeck_motion::Clip::pace_of(talk.deck(), talk.deck().slides[0].get(), &options().pacing);
    let spans = talk.recordings(1, &pace, &Monitor::default()).unwrap();
    let [looping, next] = &spans[..] else { panic!("two sounds are due: {spans:?}") };
    assert_eq!(looping.during.end, next.during.start);
}

#[test]
fn a_linked_sound_plays_only_from_the_named_folder() {
    let folder = Folder::new();
    let file = folder.write("ding.wav", beeps(8000, 0.3, |_| true));
    let effect = format!(r#"{APPEAR}<anim:audio xlink:href="{}"/>"#, file.display());
    let pages = [plain("#ffffff").with(square(0)).with(clicks(&[&effect]))];
    let [warning] = &warnings(&folder, &deck(&pages))[..] else { panic!("one warning is due") };
    assert!(
        warning.starts_with("slide 1:") && warning.ends_with("holds \"ding.wav\" with --linked-files"),
        "{warning}"
    );
    assert!(warnings(&folder, &Folder::new().linked(&pages))[0].ends_with("holds no \"ding.wav\""));
    let file = folder.render(&folder.linked(&pages), "a.mp4", &options());
    if !lacks("ffmpeg") {
        assert_eq!(heard(&sound(&file, "")), [(100, 130)]);
    }
}

#[test]
fn a_playlist_is_a_damaged_clip_and_leads_nowhere() {
    if lacks("ffmpeg") {
        return;
    }
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let private = elsewhere.path("private.ts");
    generate(&private, "color=s=32x32:d=1");
    let playlists = [
        format!("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nfile:{}\n#EXT-X-ENDLIST\n", private.display()),
        format!("ffconcat version 1.0\nfile {}\n", private.display()),
    ];
    for playlist in playlists {
        folder.write("film.avi", playlist);
        let deck = folder.linked(&[plain("#ffffff").with(frame(r#"<draw:plugin xlink:href="film.avi"/>"#))]);
        let expected =
            "slide 1: shape \"Film\": the recording \"film.avi\" is not played: it is damaged, or is not a clip";
        assert_eq!(warnings(&folder, &deck), [expected]);
    }
}

#[test]
fn without_ffmpeg_sound_still_plays_and_a_clip_is_refused() {
    let folder = Folder::new();
    // The variable holds for a whole process, so the test runs again in one of its own.
    if kinedeck_media::program::has_ffmpeg() {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let output = again.arg("without_ffmpeg").env("KINEDECK_FFMPEG", folder.path("absent")).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains("ok. 1 passed"), "{report}");
    }
    folder.write("ding.wav", beeps(8000, 0.3, |_| true));
    folder.write("film.mp4", "never looked at");
    let playing =
        |name| folder.linked(&[plain("#ffffff").with(frame(&format!(r#"<draw:plugin xlink:href="{name}"/>"#)))]);
    let video = std::fs::read(folder.render(&playing("ding.wav"), "a.mp4", &options())).unwrap();
    assert!(video.windows(4).any(|name| name == b"mp4a"));

    let refusal = |name| playing("film.mp4").render(folder.path(name), &options(), &Monitor::default()).unwrap_err();
    let advice = "slide 1: \"film.mp4\" needs ffmpeg; install it, or leave out sound and clips with --no-media";
    assert_eq!(refusal("b.mp4").to_string(), advice);
    assert!(refusal("b.webm").to_string().starts_with("WebM needs ffmpeg"));
    assert!(!folder.path("b.mp4").exists());
    let mut options = options();
    options.video.sound.no_media = true;
    folder.render(&playing("film.mp4"), "b.mp4", &options);
}
