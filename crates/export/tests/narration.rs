use kinedeck::{Chapters, Monitor, RenderOptions, SpeechEngine, Ticks};

use crate::decks::{APPEAR, BLUE, Folder, GREEN, Page, clicks, deck, fading, notes, options, plain, square};
use crate::playback::{beeps, frames_with, generate, heard, lacks, pictures, probe, run, sound};

fn narrated(folder: &Folder) -> RenderOptions {
    let mut options = options();
    options.video.sound.narration = Some(folder.path(""));
    options
}

fn with_click(text: &str) -> Page {
    plain("#ff0000").with(square(0)).with(clicks(&[APPEAR])).with(notes(text))
}

#[test]
fn a_slide_lasts_as_long_as_its_narration_and_a_breath() {
    if lacks("ffmpeg") {
        return;
    }
    let folder = Folder::new();
    folder.write("slide 01.wav", beeps(22_050, 1.5, |time| (0.2..0.4).contains(&time)));
    let tone = "aevalsrc=0.5*sin(6283*t)*gt(t\\,0.1)*lt(t\\,0.3):d=0.5:s=44100";
    ["2.mp3", "Slide4.m4a", "5.opus"].into_iter().for_each(|name| generate(&folder.path(name), tone));
    let deck = deck(&[with_click(""), fading("#0000ff"), plain("#ffffff"), plain("#000000"), plain("#000000")]);
    for name in ["a.m4v", "a.webm"] {
        let videos = Folder::new();
        let file = videos.render(&deck, name, &narrated(&folder));
        assert_eq!(heard(&sound(&file, "")), [(20, 40), (310, 330), (510, 530), (610, 630)], "{name}");
        let pictures = pictures(&file);
        assert_eq!(pictures.len(), 70);
        assert_eq!(frames_with(&pictures, 9, 9, GREEN), Vec::from_iter(10..=20));
        assert_eq!(frames_with(&pictures, 9, 9, BLUE), Vec::from_iter(30..40));
    }

    folder.write("3.wav", "RIFF, and then nothing");
    let refusal = deck.render(folder.path("b.m4v"), &narrated(&folder), &Monitor::default()).unwrap_err();
    assert!(refusal.to_string().contains("3.wav: it is damaged"), "{refusal}");
}

#[test]
fn a_beep_and_a_flash_agree_at_the_start_and_after_an_hour() {
    if lacks("ffmpeg") {
        return;
    }
    let folder = Folder::new();
    let mut pages = vec![plain("#000000"); 10];
    for number in [2, 10] {
        pages[number - 1] = plain("#0000ff");
        folder.write(&format!("{number}.wav"), beeps(44_100, 0.5, |time| time < 0.2));
    }
    folder.write("1.wav", beeps(8000, 0.51, |_| false));
    let mut options = narrated(&folder);
    (options.video.fps, options.pacing.hold) = (29.97, Ticks::from_millis(515_015));
    let file = folder.render(&deck(&pages), "a.m4v", &options);
    for from in [0, 3605] {
        let input = format!("-ss {from} -t 4");
        let found = run(
            "ffmpeg",
            &format!("{input} -i"),
            &file,
            "-v error -an -vf scale=1:1 -fps_mode passthrough -enc_time_base 1/1000 -pix_fmt gray -f framecrc -",
        );
        let frames: Vec<Vec<_>> = str::from_utf8(&found)
            .unwrap()
            .lines()
            .filter(|line| !line.starts_with('#'))
            .map(|line| line.split(',').collect())
            .collect();
        let flash: f64 = frames.iter().find(|frame| frame[5] != frames[0][5]).unwrap()[2].trim().parse().unwrap();
        let beep = sound(&file, &input).iter().position(|value| value.abs() > 0.15).unwrap() as f64 / 48.0;
        assert!((beep - flash).abs() < 2.0, "from {from} s: a beep at {beep} ms, a flash at {flash} ms");
    }
}

#[cfg(unix)]
#[test]
fn notes_reach_the_engine_as_data_and_each_sentence_is_spoken_once() {
    let folder = Folder::new();
    folder.write("said.wav", beeps(16_000, 0.75, |_| true));
    let script = folder.write("say.sh", r#"cd "$(dirname "$0")" && cat >> log && cat said.wav"#);
    let mut options = options();
    let sound_options = &mut options.video.sound;
    sound_options.speak = Some(SpeechEngine::Command(format!("sh '{}'", script.display())));
    sound_options.speech_cache = Some(folder.path("cache"));
    sound_options.subtitle_files = vec![folder.path("a.srt"), folder.path("a.vtt")];
    (sound_options.subtitle_track, sound_options.chapters) = (true, Some(Chapters::Titles));

    let risky = "-w $(touch made) `x` &lt;b&gt; --&gt; it's.";
    let pages = |last: &str| deck(&[with_click(&format!("{risky} [click] Two.")), plain("#0000ff").with(notes(last))]);
    let file = folder.render(&pages("Three."), "a.mp4", &options);
    let webm = folder.render(&pages("Three."), if lacks("ffmpeg") { "b.mp4" } else { "b.webm" }, &options);
    let read = |name| std::fs::read_to_string(folder.path(name)).unwrap();
    assert!(
        read("a.srt")
            .ends_with("2\n00:00:01,000 --> 00:00:01,750\nTwo.\n\n3\n00:00:02,300 --> 00:00:03,050\nThree.\n\n")
    );
    assert!(read("a.vtt").starts_with(&format!("WEBVTT\n\n1\n00:00:00.000 --> 00:00:00.750\n{risky}\n\n")));
    folder.render(&pages("Four."), "c.mp4", &options);
    let mut said: Vec<_> = read("log").lines().map(str::to_owned).collect();
    said.sort();
    assert_eq!(said, ["-w $(touch made) `x` <b> --> it's.", "Four.", "Three.", "Two."]);
    assert!(!folder.path("made").exists());

    kinedeck::join(&[&file], folder.path("joined.mp4")).unwrap();
    for file in [file, webm, folder.path("joined.mp4")].iter().filter(|_| !lacks("ffmpeg")) {
        assert_eq!(heard(&sound(file, "")), [(0, 75), (100, 175), (230, 305)]);
        assert_eq!(frames_with(&pictures(file), 9, 9, GREEN), Vec::from_iter(10..23));
        assert_eq!(probe(file, "chapter=start_time:chapter_tags=title"), "0.000000,Slide 1\n2.300000,Slide 2");
        let track = String::from_utf8(run("ffmpeg", "-i", file, "-map 0:s -f webvtt -")).unwrap();
        assert!(track.lines().rev().nth(1).unwrap().starts_with("00:02.3") && track.ends_with("Three.\n"), "{track}");
    }

    options.video.sound.speak = Some(SpeechEngine::Command("sh -c 'echo no voice >&2; exit 1'".into()));
    let refusal = pages("").render(folder.path("d.mp4"), &options, &Monitor::default()).unwrap_err();
    assert_eq!(refusal.to_string(), "cannot speak the notes: sh failed: no voice");
}

#[test]
fn espeak_speaks_and_a_mark_places_the_click() {
    if lacks("espeak-ng") || lacks("ffmpeg") {
        return;
    }
    let (folder, mut options) = (Folder::new(), options());
    options.video.sound.speak = Some(SpeechEngine::for_voice(None));
    options.video.sound.speech_cache = Some(folder.path("cache"));
    let file =
        folder.render(&deck(&[with_click("A square is about to come into view. [click] There.")]), "a.mp4", &options);
    let (heard, shown) = (heard(&sound(&file, "")), frames_with(&pictures(&file), 9, 9, GREEN));
    let (before, after): (Vec<_>, Vec<_>) = heard.into_iter().partition(|(_, end)| *end < shown[0] * 10);
    assert!(before.last().unwrap().1 > 120 && after.last().unwrap().1 - after[0].0 < 60, "{before:?} {after:?}");
}

#[test]
fn long_sentences_become_subtitles_of_two_short_lines() {
    let (folder, mut options) = (Folder::new(), options());
    options.video.sound.subtitle_files = vec![folder.path("a.srt")];
    let sentence = "many words and no stop ".repeat(9) + &"字".repeat(90);
    folder.render(&deck(&[plain("#ffffff").with(notes(&sentence))]), "a.gif", &options);
    let text = std::fs::read_to_string(folder.path("a.srt")).unwrap();
    let screens: Vec<Vec<_>> = text.trim().split("\n\n").map(|entry| entry.lines().skip(2).collect()).collect();
    assert!(screens.iter().all(|lines| lines.len() <= 2 && lines.iter().all(|line| line.chars().count() <= 42)));
    assert_eq!(screens.concat().concat().replace(' ', ""), sentence.replace(' ', ""));
}
