//! Other programs, run as children and never through a shell.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

/// Whether `name` is a file's path, or the name of a program on the `PATH`.
pub fn is_installed(name: impl AsRef<OsStr>) -> bool {
    let name = Path::new(name.as_ref());
    let is_program = |path: &Path| path.is_file() || path.with_extension(std::env::consts::EXE_EXTENSION).is_file();
    if name.components().count() > 1 {
        return is_program(name);
    }
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|folder| is_program(&folder.join(name)))
}

fn ffmpeg_name() -> OsString {
    std::env::var_os("KINEDECK_FFMPEG").unwrap_or_else(|| "ffmpeg".into())
}

pub fn has_ffmpeg() -> bool {
    is_installed(ffmpeg_name())
}

/// ffmpeg, told to print only errors.
pub fn ffmpeg() -> Command {
    let mut command = Command::new(ffmpeg_name());
    command.args(["-hide_banner", "-nostdin", "-v", "error"]);
    command
}

/// How ffmpeg is told of a file, whatever its name looks like.
pub fn ffmpeg_file(path: &Path) -> OsString {
    OsString::from_iter(["file:".as_ref(), path.as_os_str()])
}

/// A child that is ended when dropped. Its errors name it, and quote what it said last.
pub struct Running {
    name: String,
    child: Child,
    /// Its standard error. A file never fills up as a pipe would.
    log: File,
}

const MOST_LOG_BYTES: u64 = 1 << 16;

impl Running {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let name = command.get_program().display().to_string();
        let log = tempfile::tempfile()?;
        let child = command.stderr(log.try_clone()?).spawn();
        let child = child.map_err(|cause| io::Error::new(cause.kind(), format!("cannot run {name}: {cause}")))?;
        Ok(Self { name, child, log })
    }

    /// Writes to its standard input, which must be piped.
    pub fn feed(&mut self, bytes: &[u8]) -> io::Result<()> {
        let written = self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(bytes);
        written.or_else(|_| self.finish(&|| false).and(Err(self.failure())))
    }

    /// Fills `bytes` from its standard output, which must be piped. False if the output ends first.
    pub fn read(&mut self, bytes: &mut [u8]) -> bool {
        self.child.stdout.as_mut().is_some_and(|output| output.read_exact(bytes).is_ok())
    }

    /// Ends its input and waits for it, unless `is_stopped` turns true first.
    pub fn finish(&mut self, is_stopped: &dyn Fn() -> bool) -> io::Result<()> {
        drop(self.child.stdin.take());
        while !is_stopped() {
            match self.child.try_wait()? {
                Some(status) if status.success() => return Ok(()),
                Some(_) => return Err(self.failure()),
                None => std::thread::sleep(Duration::from_millis(2)),
            }
        }
        Err(io::Error::other(format!("{} was stopped", self.name)))
    }

    /// The start of what it has written to its standard error.
    pub fn log(&mut self) -> String {
        let mut bytes = Vec::new();
        // A log that cannot be read only makes a message shorter.
        let _ = self.log.rewind().and_then(|()| (&self.log).take(MOST_LOG_BYTES).read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn failure(&mut self) -> io::Error {
        let log = self.log();
        let last = log.lines().map(str::trim).rfind(|line| !line.is_empty());
        io::Error::other(format!("{} failed: {}", self.name, last.unwrap_or("it gave no reason")))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It has usually ended already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
