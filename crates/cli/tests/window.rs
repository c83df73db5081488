//! `kinedeck play` in a real window.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::room::{PROGRAM, Room, Running, TALK, eventually};

/// The audience's window is put in the screen's corner at this size, and the presenter's beside it.
const WIDTH: usize = 480;
const HEIGHT: usize = 270;

impl Room {
    /// The window whose title ends in `ending`.
    fn window(&self, ending: &str) -> String {
        let search = || self.xdotool(&format!("search --name ^(Slide|End).*{ending}$"));
        eventually("the window opens", || !search().is_empty());
        search()
    }

    fn play(&mut self, options: &str) -> String {
        let show = self.command(PROGRAM, &format!("play talk.fodp --gpu off {options}")).stderr(Stdio::piped()).spawn();
        self.show = Some(Running(show.expect("kinedeck starts")));
        let window = self.window("kinedeck");
        self.xdotool(&format!(
            "windowmove {window} 0 0 windowsize {window} {WIDTH} {HEIGHT} windowfocus --sync {window}"
        ));
        window
    }

    /// Returns its warnings.
    fn leave(&mut self) -> String {
        self.xdotool("key Escape");
        let (mut show, mut warnings) = (self.show.take().expect("a show runs"), String::new());
        eventually("it ends well", || show.0.try_wait().ok().flatten().is_some_and(|status| status.success()));
        show.0.stderr.take().expect("it is piped").read_to_string(&mut warnings).expect("warnings are text");
        warnings
    }

    /// Waits for the audience to see exactly what `kinedeck frame` draws with these options.
    #[track_caller]
    fn shows(&self, options: &str) {
        let words = format!("frame talk.fodp -o frame.png --width {WIDTH} {options}");
        assert!(self.command(PROGRAM, &words).status().expect("kinedeck starts").success());
        let frame = image::open(self.path("frame.png")).expect("it is a PNG").into_rgb8();
        eventually(&format!("the window shows {options}"), || {
            self.screen()[..HEIGHT]
                .iter()
                .zip(frame.chunks(3 * WIDTH))
                .all(|(seen, row)| seen[..WIDTH].as_flattened() == row)
        });
    }
}

#[test]
fn keys_and_a_trigger_show_the_frames_of_the_video() {
    let Some(mut room) = Room::new() else { return };
    room.play("--window --rehearse pace.json");
    room.shows("--slide 1 --time 0");
    room.xdotool("key space Next");
    room.shows("--slide 1 --time 99");
    room.xdotool("mousemove 60 210 click 1");
    room.shows("--slide 1");
    room.xdotool("key b");
    eventually("the screen is black", || room.screen()[100][240] == [0; 3]);
    room.xdotool("key b 3 Return");
    room.shows("--slide 3");
    room.xdotool("key Left");
    room.shows("--slide 2");
    assert_eq!(room.leave(), "");

    let words = "render talk.fodp -o talk.gif --width 64 --fps 2 --slides 1 --timings pace.json";
    assert!(room.command(PROGRAM, words).status().unwrap().success());
    assert!(std::fs::read_to_string(room.path("pace.json")).unwrap().contains("\"click\""));
}

#[test]
fn the_presenters_view_keeps_step() {
    let Some(mut room) = Room::new() else { return };
    let audience = room.play("--presenter");
    let presenter = room.window("presenter");
    room.xdotool(&format!(
        "windowmove {presenter} {WIDTH} 0 windowsize {presenter} 640 380 windowfocus --sync {presenter}"
    ));
    let (red, white, blue) = ([255, 0, 0], [255; 3], [0, 0, 255]);
    // The colours of the places of `first`, `second` and `two`.
    let steps = [
        ("Slide 1 of 4, step 1", [red, white, white]),
        ("Slide 1 of 4, step 2", [red, red, white]),
        ("Slide 2 of 4", [white, white, blue]),
    ];
    let places = [(80, 160), (260, 160), (440, 160)];
    for (index, (status, colors)) in steps.into_iter().enumerate() {
        room.xdotool("key Right");
        eventually(&format!("both show {status}"), || {
            let screen = room.screen();
            places.map(|(x, y)| screen[y / 2][x / 2]) == colors
                && places.map(|(x, y)| screen[40 + y * 5 / 12][WIDTH + 10 + x * 5 / 12]) == colors
        });
        eventually("both say so", || {
            [&audience, &presenter]
                .iter()
                .all(|window| room.xdotool(&format!("getwindowname {window}")).starts_with(status))
        });
        if let Some((_, next)) = steps.get(index + 1) {
            eventually("the next step shows", || {
                places.map(|(x, y)| room.screen()[43 + y * 7 / 32][WIDTH + 420 + x * 7 / 32]) == *next
            });
        }
    }
    room.leave();
}

#[test]
fn a_save_reloads_and_a_broken_file_leaves_the_last_good_deck() {
    let Some(mut room) = Room::new() else { return };
    room.play("--watch --slide 2");
    room.shows("--slide 2");
    std::fs::write(room.path("talk.fodp"), TALK.replace("#0000ff", "#00ffff")).unwrap();
    room.shows("--slide 2");
    let good = room.screen();
    std::fs::write(room.path("talk.fodp"), &TALK[..900]).unwrap();
    let mut warning = String::new();
    BufReader::new(room.show.as_mut().unwrap().0.stderr.as_mut().unwrap()).read_line(&mut warning).unwrap();
    assert!(warning.contains("last good version"), "{warning}");
    assert!(room.screen() == good);
    room.leave();
}

impl Room {
    /// The first click of the talk then plays a linked sound: 0.3 s at a quarter of the full level.
    fn add_sound(&self) {
        let format = [16, 0x1_0001, 48_000, 96_000, 0x10_0002].map(u32::to_le_bytes).concat();
        let (data, size) = (8192_i16.to_le_bytes().repeat(14_400), 28_800_u32);
        let wave = [b"RIFF", &(36 + size).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &size.to_le_bytes(), &data];
        let talk = TALK.replacen("<anim:set ", r#"<anim:audio xlink:href="../ding.wav"/><anim:set "#, 1);
        let written = std::fs::write(self.path("ding.wav"), wave.concat());
        written.and_then(|()| std::fs::write(self.path("talk.fodp"), talk)).expect("the folder can be written");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_click_is_heard_and_then_the_device_rests() {
    let Some(mut room) = Room::new() else { return };
    room.add_sound();
    let mut server = room.command("pulseaudio", "-n --exit-idle-time=-1 --use-pid-file=no --disable-shm -L");
    server.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", room.path("sound").display()));
    server.args(["-L", "module-null-sink rate=48000 norewinds=1"]).env_remove("DISPLAY").stderr(Stdio::null());
    let Ok(_server) = server.env("HOME", room.path("")).env("XDG_RUNTIME_DIR", room.path("")).spawn().map(Running)
    else {
        assert!(std::env::var_os("KINEDECK_TEST_ALL").is_none(), "pulseaudio is needed");
        return eprintln!("skipped: pulseaudio is needed");
    };
    let list = |room: &Room, what: &str| {
        let output = room.command("pactl", &format!("list {what}")).env("LC_ALL", "C").output();
        String::from_utf8_lossy(&output.expect("pactl runs").stdout).into_owned()
    };
    eventually("the sound server is up", || list(&room, "short sources").contains("null.monitor"));
    let mut recorder = room.command("parec", "-d null.monitor --raw --rate=48000 --channels=1 --latency-msec=20");
    let _recorder = Running(recorder.stdout(std::fs::File::create(room.path("heard")).unwrap()).spawn().unwrap());
    let loud = |room: &Room| {
        let heard = std::fs::read(room.path("heard")).unwrap();
        heard.as_chunks().0.iter().filter(|sample| i16::from_le_bytes(**sample).abs_diff(8192) < 100).count()
    };

    room.play("--window --linked-files .");
    room.shows("--slide 1 --time 0");
    assert_eq!((list(&room, "sink-inputs"), loud(&room)), (String::new(), 0));
    room.xdotool("key space");
    eventually("the device rests", || loud(&room) > 0 && list(&room, "sink-inputs").contains("Corked: yes"));
    // A busy machine may keep the device waiting, and the sound then skips so as to keep its place.
    assert!((4800..=14_400).contains(&loud(&room)), "{}", loud(&room));
    assert_eq!(room.leave(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_sound_device_the_talk_goes_on_and_says_so_once() {
    let Some(mut room) = Room::new() else { return };
    room.add_sound();
    room.play("--window --linked-files .");
    room.xdotool("key space");
    let errors = BufReader::with_capacity(1, room.show.as_mut().unwrap().0.stderr.as_mut().unwrap());
    // ALSA has its own say first.
    let warning = errors.lines().map(Result::unwrap).find(|line| !line.starts_with("ALSA lib"));
    assert_eq!(warning.unwrap(), "warning: there is no sound device, so the show goes on without sound");
    room.xdotool("key Left space space");
    room.shows("--slide 1 --time 99");
    assert_eq!(room.leave(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_points_to_render() {
    let deck = concat!(env!("CARGO_MANIFEST_DIR"), "/../studio/tests/talk.fodp");
    let output = Command::new(PROGRAM)
        .args(["play", deck])
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("kinedeck render"));
}
