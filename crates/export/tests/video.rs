use kinedeck::{Encoder, Limits, Monitor, OutputSize, Presentation, RenderOptions, Ticks};
use kinedeck_model::transition::Transition;
use kinedeck_render::Renderer;

use crate::decks::{APPEAR, BLUE, Folder, GREEN, RED, clicks, deck, fading, markup, options, plain, square};
use crate::playback::{frames_with, lacks, pictures, probe, run};

fn three_slides() -> Presentation {
    deck(&[plain("#ff0000"), fading("#0000ff"), plain("#ffffff").with(square(66))])
}

fn with_encoder(encoder: Encoder) -> RenderOptions {
    let mut options = options();
    options.video.encoder = encoder;
    options
}

#[test]
fn every_encoder_shows_each_slide_and_transition_at_a_constant_rate() {
    if lacks("ffmpeg") {
        return;
    }
    let folder = Folder::new();
    for (name, encoder) in [("a.mp4", Encoder::Auto), ("-b %d.mp4", Encoder::Ffmpeg), ("c.webm", Encoder::Auto)] {
        let file = folder.render(&three_slides(), name, &with_encoder(encoder));
        let pictures = pictures(&file);
        assert_eq!(pictures.len(), 40, "{name}");
        assert_eq!(frames_with(&pictures, 80, 40, RED), Vec::from_iter(0..=10), "{name}");
        assert!(pictures[15].is(80, 40, [128, 0, 128]), "{name}");
        assert_eq!(frames_with(&pictures, 80, 40, BLUE), Vec::from_iter(20..30), "{name}");
        assert_eq!(frames_with(&pictures, 76, 76, GREEN), Vec::from_iter(30..40), "{name}");
        let tags = probe(&file, "stream=color_range,color_space,color_transfer,color_primaries,r_frame_rate");
        assert_eq!(tags, "tv,bt709,bt709,bt709,10/1", "{name}");
    }
    assert_eq!(folder.names().len(), 3);
}

#[test]
fn an_effect_repaints_its_own_corner() {
    if lacks("ffmpeg") {
        return;
    }
    let deck = deck(&[plain("#0000ff").with(square(70)).with(clicks(&[APPEAR]))]);
    let folder = Folder::new();
    let pictures = pictures(&folder.render(&deck, "a.mp4", &options()));
    assert_eq!(frames_with(&pictures, 84, 88, GREEN), Vec::from_iter(10..20));
    assert_eq!(frames_with(&pictures, 94, 85, BLUE).len(), 20);
}

#[test]
fn a_gif_has_a_frame_only_for_each_change() {
    let folder = Folder::new();
    let file = std::fs::File::open(folder.render(&three_slides(), "a.gif", &options())).unwrap();
    let frames: Vec<_> = gif::DecodeOptions::new().read_info(file).unwrap().into_iter().map(Result::unwrap).collect();
    let delays: Vec<_> = frames.iter().map(|frame| frame.delay).collect();
    assert_eq!(delays, [110, 10, 10, 10, 10, 10, 10, 10, 10, 10, 100, 100]);
    let color = |frame: &gif::Frame, at: usize| {
        frame.palette.as_ref().unwrap().as_chunks::<3>().0[usize::from(frame.buffer[at])]
    };
    assert_eq!([color(&frames[0], 0), color(&frames[10], 0), color(&frames[11], 76 * 160 + 76)], [RED, BLUE, GREEN]);
}

#[test]
fn a_long_rest_has_key_frames_and_the_index_comes_first() {
    let (folder, mut options) = (Folder::new(), options());
    options.pacing.hold = Ticks::from_millis(65_000);
    options.video.fps = 29.97;
    options.size = OutputSize::Width(125);
    let file = folder.render(&deck(&[plain("#ff0000")]), "a.mp4", &options);
    let bytes = std::fs::read(&file).unwrap();
    let place = |name: &[u8]| bytes.windows(4).position(|window| window == name).unwrap();
    assert!(place(b"moov") < place(b"mdat"));
    assert!(bytes.len() < 40_000);
    if !lacks("ffprobe") {
        assert_eq!(probe(&file, "stream=width,height,r_frame_rate,nb_frames"), "126,70,30000/1001,1948");
        assert_eq!(probe(&file, "packet=flags").matches('K').count(), 4);
        run("ffmpeg", "-i", &file, "-f null -");
    }
}

#[test]
fn joined_parts_equal_one_render() {
    let folder = Folder::new();
    let part = |name, slides: &str| {
        folder.render(&three_slides(), name, &RenderOptions { slides: slides.parse().unwrap(), ..options() })
    };
    let (whole, parts) = (part("whole.mp4", "1-3"), [part("a.mp4", "1"), part("b.mp4", "2-3")]);
    kinedeck::join(&parts, folder.path("joined.mp4")).unwrap();
    if !lacks("ffmpeg") {
        let (whole, joined) = (pictures(&whole), pictures(&folder.path("joined.mp4")));
        assert_eq!(joined.len(), whole.len());
        for color in [RED, [128, 0, 128], BLUE] {
            assert_eq!(frames_with(&joined, 9, 9, color), frames_with(&whole, 9, 9, color));
        }
    }

    let refusal = |parts: &[_], name| kinedeck::join(parts, folder.path(name)).unwrap_err().to_string();
    let small =
        folder.render(&three_slides(), "small.mp4", &RenderOptions { size: OutputSize::Width(80), ..options() });
    assert!(refusal(&[&parts[0], &small], "c.mp4").contains("small.mp4: its size"));
    assert!(refusal(&[&parts[0]], "a.mp4").contains("also the output"));
    let bytes = std::fs::read(&parts[0]).unwrap();
    std::fs::write(&small, &bytes[..bytes.len() - 1]).unwrap();
    assert!(refusal(&[&small], "c.mp4").contains("not a whole MP4"));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut spoilt = bytes.clone();
        spoilt[random.usize(..bytes.len())] = random.choice([0, 1, 127, 255]).unwrap();
        std::fs::write(&small, spoilt).unwrap();
        let joined = kinedeck::join(&[&small], folder.path("d.mp4"));
        assert!(joined.is_ok() || joined.is_err_and(|error| error.to_string().starts_with("cannot join")));
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let folder = Folder::new();
    let bytes = |threads: usize| {
        let options = RenderOptions { threads: threads.try_into().ok(), ..options() };
        std::fs::read(folder.render(&three_slides(), "a.mp4", &options)).unwrap()
    };
    assert!(bytes(1) == bytes(3));
}

#[test]
fn a_refused_or_cancelled_video_spoils_nothing() {
    let folder = Folder::new();
    std::fs::write(folder.path("a.mp4"), "old").unwrap();
    let limits = Limits { video_seconds: 1, ..Limits::default() };
    let long = Presentation::from_bytes(markup(&[plain("#ff0000"), plain("#ff0000")]).into_bytes(), limits).unwrap();
    let refusal = long.render(folder.path("a.mp4"), &options(), &Monitor::default()).unwrap_err();
    assert!(refusal.to_string().contains("--limit video-seconds"));

    let monitor = Monitor::default();
    monitor.cancel();
    let refusal = three_slides().render(folder.path("a.mp4"), &options(), &monitor).unwrap_err();
    assert_eq!(refusal.to_string(), "cancelled");
    assert_eq!(folder.names(), ["a.mp4"]);
    assert_eq!(std::fs::read(folder.path("a.mp4")).unwrap(), b"old");
}

#[test]
fn a_transition_repainted_in_part_equals_one_painted_whole() {
    use kinedeck::transitions::{Family, Passage, Side, catalogue};

    let deck = three_slides();
    let side = |index| {
        let sheet = kinedeck_layout::Stage::new(deck.deck(), index, &deck.fonts()).sheet();
        Side { sheet: sheet.into(), backdrop_layers: 1 }
    };
    let mut spared = 0;
    for entry in catalogue().iter().filter(|entry| entry.family == Family::Flat) {
        let transition = Transition { effect: entry.options[0].effect.clone(), duration: Ticks::from_millis(1000) };
        let (passage, mut renderer) = (Passage::new(&transition, side(0), side(2), 1), Renderer::new(160, 90));
        for step in 1..6 {
            let (frame, mut whole) = (passage.frame(f64::from(step) / 6.0), Renderer::new(160, 90));
            let mut patched = renderer.pixels().clone();
            let areas = renderer.draw(&frame).unwrap().areas;
            for area in &areas {
                for row in
                    (area.top..area.bottom).map(|y| (y * 160 + area.left) as usize..(y * 160 + area.right) as usize)
                {
                    patched.data[row.clone()].copy_from_slice(&renderer.pixels().data[row]);
                }
            }
            whole.draw(&frame).unwrap();
            assert!(patched == *whole.pixels() && patched == *renderer.pixels(), "{:?} at {step}", transition.effect);
            spared += usize::from(areas.iter().map(|area| area.pixel_count()).sum::<u64>() < 160 * 60);
        }
    }
    assert!(spared > 0);
}
