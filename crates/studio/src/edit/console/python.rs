//! The user's Python, as a child process. It holds a copy of the deck, and answers each run with its commands.
//!
//! Each side writes lines of JSON. The other half is `kinedeck._console` in the Python package.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};

use egui::Context;
use kinedeck::edit::Entry;
use serde::Deserialize;
use serde_json::json;

use crate::edit::{Document, EditOptions};

/// The ids that one run may give to new things. The editor gives later ones, so that editing can go on meanwhile.
const IDS_FOR_A_RUN: u64 = 1 << 24;
const USUAL_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// The package is there, in this version.
    Ready(String),
    Print(String),
    Done(Vec<kinedeck::edit::Command>),
    /// With the traceback.
    Failed(String),
    #[serde(skip)]
    Exited,
}

pub struct Python {
    child: Child,
    requests: Sender<Vec<u8>>,
    pub answers: Receiver<Answer>,
    entries_sent: usize,
}

impl Python {
    pub fn program(options: &EditOptions) -> &Path {
        options.python.as_deref().unwrap_or(Path::new(USUAL_PYTHON))
    }

    pub fn start(context: &Context, options: &EditOptions, document: &Document) -> io::Result<Self> {
        let mut command = Command::new(Self::program(options));
        // -P: nothing is imported from the working folder, which may have come with the deck.
        command.args(["-P", "-m", "kinedeck._console"]).env("PYTHONIOENCODING", "utf-8");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut input, output), errors) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;

        let (requests, queued) = mpsc::channel::<Vec<u8>>();
        let (deck, words) = (document.presentation().opened_bytes().clone(), options.opener_words.clone());
        std::thread::spawn(move || {
            writeln!(input, "{}", json!({ "deck_bytes": deck.len(), "words": words }))?;
            input.write_all(&deck)?;
            queued.iter().try_for_each(|request| input.write_all(&request))
        });

        // Bounded, so that a script that prints without end waits for the window.
        let (sender, answers) = mpsc::sync_channel(4096);
        let context = context.clone();
        let tell = move |answer| {
            _ = sender.send(answer);
            context.request_repaint();
        };
        let print = tell.clone();
        std::thread::spawn(move || lines(errors).for_each(|line| print(Answer::Print(line + "\n"))));
        std::thread::spawn(move || {
            let read = |line: String| serde_json::from_str(&line).unwrap_or_else(|_| Answer::Print(line + "\n"));
            lines(output).map(read).chain([Answer::Exited]).for_each(tell);
        });
        Ok(Self { child, requests, answers, entries_sent: 0 })
    }

    /// `file` is what a traceback calls the code.
    pub fn run(&mut self, code: &str, file: &str, document: &mut Document) {
        // The selection may name what only the last step adds.
        document.finish_solving();
        let journal = document.editor().journal();
        let entries: &[Entry] = &journal[std::mem::replace(&mut self.entries_sent, journal.len())..];
        let selection = document.selection();
        let request = json!({
            "journal": entries,
            "ids_given": document.editor().ids_given(),
            "slide": selection.slide,
            "shapes": selection.shapes,
            "code": code,
            "file": file,
        });
        document.skip_ids(IDS_FOR_A_RUN);
        _ = self.requests.send(format!("{request}\n").into_bytes());
    }
}

impl Drop for Python {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    BufReader::new(pipe).split(b'\n').map_while(Result::ok).map(|line| String::from_utf8_lossy(&line).into_owned())
}
