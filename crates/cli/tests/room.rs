//! An X server of our own, for tests that drive real windows with xdotool.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

pub const TALK: &str = include_str!("../../studio/tests/talk.fodp");
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_kinedeck");
const SCREEN_WIDTH: usize = 1120;
const SCREEN_HEIGHT: usize = 700;

/// Ends with the test, however that ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Room {
    pub show: Option<Running>,
    _server: Running,
    display: String,
    folder: TempDir,
}

/// The limit is only there to end a test that has failed.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let held = (0..1500).any(|_| {
        std::thread::sleep(Duration::from_millis(40));
        holds()
    });
    assert!(held, "it never came true that {what}");
}

impl Room {
    /// `None` skips the test.
    pub fn new() -> Option<Self> {
        let folder = TempDir::new().expect("there is a temporary folder");
        std::fs::write(folder.path().join("talk.fodp"), TALK).expect("the folder can be written");
        std::fs::write(folder.path().join("alsa.conf"), "").expect("the folder can be written");
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{SCREEN_WIDTH}x{SCREEN_HEIGHT}x24"),
            "-fbdir",
        ]);
        let server = server.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map(Running);
        let (Ok(mut server), Ok(_)) = (server, Command::new("xdotool").arg("version").output()) else {
            assert!(std::env::var_os("KINEDECK_TEST_ALL").is_none(), "Xvfb and xdotool are needed");
            eprintln!("skipped: Xvfb and xdotool are needed");
            return None;
        };
        let number =
            BufReader::new(server.0.stdout.take()?).lines().next().expect("Xvfb starts").expect("it prints a number");
        Some(Self { show: None, _server: server, display: format!(":{number}"), folder })
    }

    pub fn command(&self, program: &str, words: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(words.split(' '))
            .current_dir(self.folder.path())
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_DATA_HOME", self.path("data"))
            // No sound reaches the machine's own devices.
            .env("PULSE_SERVER", format!("unix:{}", self.path("sound").display()))
            .env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn xdotool(&self, words: &str) -> String {
        String::from_utf8_lossy(&self.command("xdotool", words).output().expect("xdotool runs").stdout).trim().into()
    }

    /// In rows, from the XWD file that the server draws into.
    pub fn screen(&self) -> Vec<Vec<[u8; 3]>> {
        let file = std::fs::read(self.path("Xvfb_screen0")).expect("the server has a screen");
        let rows = file[file.len() - 4 * SCREEN_WIDTH * SCREEN_HEIGHT..].chunks(4 * SCREEN_WIDTH);
        rows.map(|row| row.chunks(4).map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect()).collect()
    }
}
