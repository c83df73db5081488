use crate::desk::Desk;

#[test]
fn a_bad_file_gets_one_line_and_exit_one_and_spoils_no_old_output() {
    let desk = Desk::new();
    let whole = desk.read("talk.pptx");
    let cases: [(&[u8], &str); 4] = [
        (b"", "empty"),
        (&whole[..whole.len() / 2], "damaged"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1 and so on", ".ppt"),
        (b"%PDF-1.7", "PDF"),
    ];
    desk.write("old.mp4", b"old");
    for (bytes, cause) in cases {
        desk.write("bad.pptx", bytes);
        let (code, message) = desk.outcome("render bad.pptx -o old.mp4");
        assert!(code == Some(1) && message.lines().count() == 1 && message.contains(cause), "{message}");
    }
    assert_eq!((desk.read("old.mp4"), desk.files().len()), (b"old".to_vec(), 3));
}

#[test]
fn a_bad_call_exits_two_and_writes_nothing() {
    let desk = Desk::new();
    desk.write("deck.mp4", &desk.read("talk.pptx"));
    for line in [
        "render talk.pptx -o talk.avi",
        "render talk.pptx -o all.png",
        "render talk.pptx -o talk.mp4 --slides 9",
        "render talk.pptx -o talk.mp4 --fps 0",
        "render talk.pptx -o talk.mp4 --each-click",
        "render talk.pptx -o talk.mp4 --transition cube-outsid",
        "render deck.mp4 -o ./deck.mp4",
        "convert talk.pptx ./talk.pptx",
        "frame talk.pptx --slide 0 -o a.png",
    ] {
        assert_eq!(desk.outcome(line).0, Some(2), "{line}");
    }
    assert_eq!((desk.files().len(), desk.read("deck.mp4")), (2, desk.read("talk.pptx")));
}

#[test]
fn a_missing_glyph_warns_with_its_slide_and_fails_a_strict_run() {
    let desk = Desk::titled("\u{10fffd}");
    let (code, message) = desk.outcome("render talk.pptx -o %d.png --width 64 --strict");
    assert_eq!((code, desk.files().len()), (Some(1), 1), "{message}");
    let (code, message) = desk.outcome("render talk.pptx -o %d.png --width 64");
    assert!(code == Some(0) && message.contains("warning: slide 3"), "{message}");
}

#[test]
fn past_a_limit_comes_a_refusal_that_says_how_to_raise_it() {
    let desk = Desk::new();
    for limit in ["inflated-bytes=100", "nesting=2", "nodes=3", "pixels=100", "video-seconds=1"] {
        let (code, message) = desk.outcome(&format!("render talk.pptx -o talk.mp4 --width 64 --limit {limit}"));
        let advice = format!("--limit {}", limit.trim_end_matches(char::is_numeric));
        assert!(code == Some(1) && message.contains(&advice), "{message}");
    }
    assert_eq!(desk.files(), ["talk.pptx"]);
}
