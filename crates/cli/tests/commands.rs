use serde_json::Value;

use crate::desk::Desk;

#[test]
fn stills_are_numbered_as_in_the_file_without_hidden_slides() {
    let desk = Desk::new();
    desk.run("render talk.pptx -o %02d.png --width 96");
    desk.run("render talk.pptx -o named%d.png --width 96 --slides 2,3-9");
    assert_eq!(desk.files(), ["01.png", "03.png", "named2.png", "named3.png", "talk.pptx"]);
    let first = desk.picture("01.png");
    assert_eq!((first.dimensions(), first[(9, 9)].0, first[(90, 9)].0), ((96, 54), [255, 0, 0], [255; 3]));
}

#[test]
fn each_click_gives_a_picture_before_the_first_click_and_after_each() {
    let desk = Desk::new();
    desk.run("render talk.pptx -o %d.png --height 54 --each-click");
    assert_eq!(["1.png", "2.png", "3.png"].map(|name| desk.picture(name)[(2, 2)].0), [[255; 3], [255, 0, 0], [255; 3]]);
    desk.run("render talk.pptx -o talk.pdf --each-click");
    let pdf = String::from_utf8_lossy(&desk.read("talk.pdf")).replace(' ', "");
    assert!(pdf.contains("/Count3") && pdf.contains("/ToUnicode"));
}

#[test]
fn a_frame_is_taken_at_a_time_or_within_the_transition() {
    let desk = Desk::new();
    // The click comes after one pause, and the fade takes half a second.
    desk.run("frame talk.pptx --slide 1 --width 96 --hold 0 --time 1.25 -o half.png");
    desk.run("frame talk.pptx --slide 1 --width 96 --transition fade --progress 0 -o start.png");
    assert!(desk.picture("half.png")[(9, 9)].0[1].abs_diff(128) < 3);
    assert_eq!(desk.picture("start.png")[(90, 9)].0, [0; 3]);
}

#[test]
fn a_trace_is_csv_in_which_names_stay_text() {
    let table = Desk::new().run("trace talk.pptx --slide 1 --hold 0 --fps 4");
    let rows: Vec<Vec<String>> =
        csv::Reader::from_reader(table.as_bytes()).deserialize().collect::<Result<_, _>>().expect("CSV");
    assert!(
        table.starts_with("t,shape,x,y,angle,opacity\n")
            && rows[0][1].ends_with("=a, \"b\"")
            && !rows[0][1].starts_with('=')
    );
    let numbers = |row: &Vec<String>| [0, 2, 3, 5].map(|column| row[column].parse::<f64>().expect("a number"));
    assert_eq!(
        rows[4..7].iter().map(numbers).collect::<Vec<_>>(),
        [[1.0, 0.25, 0.25, 0.0], [1.25, 0.25, 0.25, 0.5], [1.5, 0.25, 0.25, 1.0]]
    );
}

#[test]
fn info_counts_clicks_and_survives_converting() {
    let desk = Desk::new();
    for name in ["talk.odp", "talk.fodp", "talk.ppsx"] {
        desk.run(&format!("convert talk.pptx {name}"));
        // The format is chosen by content.
        desk.write("misnamed.pptx", &desk.read(name));
        let info: Value = serde_json::from_str(&desk.run("info misnamed.pptx --json")).expect("JSON");
        assert_eq!(
            (info["slides"].as_array().map(Vec::len), &info["slides"][0]["clicks"]),
            (Some(3), &1.into()),
            "{name}"
        );
    }
}

#[test]
fn paths_may_hold_spaces_a_percent_sign_or_a_leading_dash() {
    let desk = Desk::new();
    desk.write("-100% talk.pptx", &desk.read("talk.pptx"));
    for output in ["-50% off.mp4", "-50% off.gif", "-50% off.pdf"] {
        let arguments = [&format!("--output={output}"), "--", "-100% talk.pptx"];
        assert!(desk.process("render --width 64 --hold 0.2").args(arguments).status().expect("it starts").success());
        assert!(desk.read(output).len() > 200);
    }
}

#[test]
fn the_tour_renders_whole_with_nothing_installed() {
    let desk = Desk::new();
    let tour = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tour.odp");
    let output = desk
        .process("render --strict --width 320 --fps 5 -o tour.mp4")
        .arg(tour)
        .env("PATH", "")
        .output()
        .expect("it starts");
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    let video = desk.read("tour.mp4");
    let place = |name: &[u8]| video.windows(4).position(|window| window == name).expect("the box is there");
    assert!(place(b"moov") < place(b"mdat"));
}
