//! Names and text files as people write them.

use crate::desk::Desk;

/// The ways in which editors and shells save text.
fn spellings(text: &str) -> [Vec<u8>; 6] {
    let marked = format!("\u{feff}{text}");
    let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    let ended = |end| text.replace('\n', end).into_bytes();
    [ended("\n"), ended("\r\n"), ended("\r"), wide(u16::to_le_bytes), wide(u16::to_be_bytes), marked.clone().into()]
}

#[test]
fn any_name_serves_for_a_deck_a_folder_and_an_output() {
    let desk = Desk::new();
    let run = |words: &[&str]| {
        let mut process = desk.process(words[0]);
        let output = process.args(&words[1..]).output().expect("the program starts");
        assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
    };
    let endings = ["-1.png", "-3.png", ".png", ".gif", ".odp"];
    let outputs = |name: &str| {
        let (deck, stem) = (format!("{name}.PPTX"), format!("{name}/{name}"));
        desk.write(&deck, &desk.read("talk.pptx"));
        for (ending, slides) in [("-%d.png", "1,3"), (".png", "1"), (".gif", "3")] {
            run(&["render", "--width", "32", "--slides", slides, &format!("--output={stem}{ending}"), "--", &deck]);
        }
        run(&["convert", "--", &deck, &format!("{stem}.odp")]);
        endings.map(|ending| desk.read(&format!("{stem}{ending}")))
    };
    let plain = outputs("plain");
    for name in ["my talk", "-v", "50%done", "my%20deck 100%", "Grüße 你好 $HOME & 'more'"] {
        assert!(outputs(name) == plain, "{name}");
    }
}

#[test]
fn timings_are_read_however_they_were_saved() {
    let desk = Desk::new();
    let video = |timings: &str| {
        desk.run(&format!("render talk.pptx -o talk.mp4 --width 32 --fps 2{timings}"));
        desk.read("talk.mp4")
    };
    let pace = "{\"slides\": 3, \"seconds\": 2,\n\"inputs\": [{\"seconds\": 0.5, \"input\": \"next\"}]}\n";
    let videos = spellings(pace).map(|bytes| {
        desk.write("pace.json", &bytes);
        video(" --timings pace.json")
    });
    assert!(videos.iter().all(|own| *own == videos[0]) && videos[0] != video(""));
}

#[test]
fn shaders_are_read_however_they_were_saved() {
    let desk = Desk::new();
    let glsl = "uniform float size; // = 0.5\n// Grüße\nvec4 transition(vec2 uv) { return vec4(size); }\n";
    for (name, text) in [("own.glsl", glsl), ("own.wgsl", include_str!("../../../examples/shaders/ink.wgsl"))] {
        let transitions = spellings(text).map(|bytes| {
            desk.write(name, &bytes);
            kinedeck::transition(&desk.path(name).to_string_lossy()).expect("it compiles")
        });
        assert!(transitions.iter().all(|own| *own == transitions[0]), "{name}");
    }
}
