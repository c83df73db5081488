//! Runs a command on its own thread, while this one shows progress and keeps the time limit.

use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use kinedeck::{Error, ExportError, Monitor};

use crate::arguments::Arguments;
use crate::{commands, console};

const TICK: Duration = Duration::from_millis(100);
/// How long a stopped job may take to notice, before it is abandoned.
const GRACE_TICKS: u32 = 10;

pub fn run(arguments: Arguments) -> u8 {
    let monitor = Arc::new(Monitor::with_timeout(arguments.timeout));
    let (stopper, watched) = (monitor.clone(), monitor.clone());
    // Without a handler Ctrl-C still stops the program, only less tidily.
    let _ = ctrlc::set_handler(move || stopper.cancel());
    let (quiet, (sender, outcome)) = (arguments.quiet, mpsc::channel());
    // If the thread cannot start, its sender is dropped, and that is reported below.
    let _ = std::thread::Builder::new()
        .stack_size(arguments.limits().stack_bytes())
        .spawn(move || sender.send(commands::run(arguments, &watched)));

    let result = wait(&outcome, &monitor, quiet);
    monitor.warnings().iter().for_each(|warning| console::tell("warning", warning));
    let Err(error) = result else { return 0 };
    let code = match &error {
        Error::Export(ExportError::Write { cause, .. }) if cause.kind() == ErrorKind::BrokenPipe => {
            return 0;
        }
        Error::Export(ExportError::Cancelled) => 130,
        Error::BadCall(_) => 2,
        _ => 1,
    };
    console::tell("error", error);
    code
}

fn wait(outcome: &Receiver<Result<(), Error>>, monitor: &Monitor, quiet: bool) -> Result<(), Error> {
    let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
    if let Ok(style) = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left") {
        bar.set_style(style);
    }
    let mut overdue_ticks = 0;
    let result = loop {
        match outcome.recv_timeout(TICK) {
            // Ctrl-C also reaches a child encoder, whose death is then not the cause.
            Ok(Err(error)) => break Err(monitor.check().err().map_or(error, Error::from)),
            Ok(done) => break done,
            Err(RecvTimeoutError::Disconnected) => {
                break Err(ExportError::Failed("kinedeck failed; this is a bug, please report it".into()).into());
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(stop) = monitor.check() {
            overdue_ticks += 1;
            if overdue_ticks > GRACE_TICKS {
                kinedeck::discard_drafts();
                break Err(stop.into());
            }
        }
        if let (done, total @ 1..) = monitor.progress() {
            bar.set_length(total);
            bar.set_position(done);
        }
    };
    bar.finish_and_clear();
    result
}
