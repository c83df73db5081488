use crate::desk::Desk;

/// Minutes of frames that all differ.
const LONG: &str =
    "render talk.pptx -o old.mp4 --width 4000 --fps 240 --transition vortex --slides 1,3,1,3,1,3,1,3,1,3";

#[test]
fn a_timeout_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("old.mp4", b"old");
    let (code, message) = desk.outcome(&format!("{LONG} --timeout 0.3"));
    assert_eq!((code, desk.read("old.mp4"), desk.files().len()), (Some(1), b"old".to_vec(), 2), "{message}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("old.mp4", b"old");
    let mut child = desk.process(LONG).spawn().expect("it starts");
    while desk.files().len() == 2 {
        assert!(child.try_wait().is_ok_and(|status| status.is_none()), "it ended before it made its draft");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().expect("sh starts");
    let code = child.wait().expect("it ends").code();
    assert_eq!((code, desk.read("old.mp4"), desk.files().len()), (Some(130), b"old".to_vec(), 2));
}

#[cfg(unix)]
#[test]
fn a_save_that_runs_out_of_room_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("old.pptx", b"old");
    // A limit on the size of files fails a write just as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" convert talk.pptx old.pptx";
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_kinedeck")])
        .current_dir(desk.path(""))
        .output()
        .expect("sh starts");
    assert!(String::from_utf8_lossy(&output.stderr).contains("old.pptx"));
    assert_eq!((output.status.code(), desk.read("old.pptx"), desk.files().len()), (Some(1), b"old".to_vec(), 2));
}
