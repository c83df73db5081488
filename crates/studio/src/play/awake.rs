//! Keeps the screen awake for as long as the value lives. Where the system offers no way, the talk goes on without.

#[cfg(any(windows, target_os = "macos"))]
pub fn keep_awake() -> impl Sized {
    keepawake::Builder::default().display(true).idle(true).reason("Presenting").app_name("kinedeck").create().ok()
}

/// Each desktop has its own way, so all are tried. The inhibitors hold while `cat` waits for input that never comes,
/// so they end with this process, however that ends.
#[cfg(not(any(windows, target_os = "macos")))]
pub fn keep_awake() -> impl Sized {
    use std::process::{Command, Stdio};
    use std::sync::mpsc::{self, RecvTimeoutError};
    use std::time::Duration;

    const INHIBITORS: [&str; 3] = [
        "gnome-session-inhibit --app-id kinedeck --reason Presenting --inhibit idle cat",
        "kde-inhibit --screenSaver --power cat",
        "systemd-inhibit --what=idle --who=kinedeck --why=Presenting cat",
    ];
    /// For X11's own saver, whose shortest wait is a minute.
    const NUDGE: (&str, Duration) = ("xset s reset", Duration::from_secs(50));

    let start = |line: &str| {
        let mut words = line.split(' ');
        Command::new(words.next()?)
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()
    };
    let (guard, dropped) = mpsc::channel::<()>();
    let _ = std::thread::Builder::new().spawn(move || {
        let inhibitors: Vec<_> = INHIBITORS.into_iter().filter_map(start).collect();
        while dropped.recv_timeout(NUDGE.1) == Err(RecvTimeoutError::Timeout) {
            let _ = start(NUDGE.0).map(|mut nudge| nudge.wait());
        }
        // Waiting closes their input.
        inhibitors.into_iter().for_each(|mut inhibitor| drop(inhibitor.wait()));
    });
    guard
}
